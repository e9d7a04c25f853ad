import errno
import json
import os
import random
from dataclasses import replace
from itertools import islice

import pytest

from siege.battle.actions import Advance, March, Move
from siege.files import saves
from siege.files.saves import Writer, is_save, load, save
from siege.game.history import play_on
from siege.game.terms import Game
from siege.reading import InputError
from siege.words.banner import heading, prompt
from siege.words.story import sentences
from tests.played import COMPUTERS, NAMES, played


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def record(history):
    return history.first, history.seed, history.cursor, [(s.action, s.events, s.state) for s in history.steps]


def after_two_orders():
    steps = played().steps
    is_order = [isinstance(step.action, Move | Advance | March) for step in steps]
    return played(steps=next(n for n in range(2, len(steps)) if is_order[n - 2] and is_order[n - 1]))


@pytest.mark.parametrize("gauls", [False, True])
def test_a_whole_game_comes_back_exactly(path, gauls):
    history = played(gauls=gauls)
    save(path, history, NAMES)
    saved = load(path)
    assert record(saved.history) == record(history)
    assert saved.players == NAMES


@pytest.mark.parametrize("share", [0, 0.4, 0.8])
def test_saving_and_loading_changes_nothing_that_follows(path, share):
    whole = played()
    save(path, played(steps=int(share * len(whole.steps))), NAMES)
    history = load(path).history
    list(play_on(history, COMPUTERS))
    assert record(history) == record(whole)


def test_move_twice_save_load_undo_twice_redo(path):
    original = after_two_orders()
    save(path, original, NAMES)
    history = load(path).history
    history.undo()
    history.undo()
    assert history.state == original.state_after(original.cursor - 2)
    save(path, history, NAMES)
    history = load(path).history
    history.redo()
    assert history.state == original.state_after(original.cursor - 1)
    assert history.can_redo


def test_loading_runs_no_rule_and_shares_the_ground(path, monkeypatch):
    save(path, played(), NAMES)
    monkeypatch.setattr(saves, "KINDS", [replace(kind, game=Game(apply=None)) for kind in saves.KINDS])
    history = load(path).history
    assert history.state.ending is not None
    assert history.state.position.ground is history.first.position.ground


def test_a_writer_forgets_steps_that_were_undone_and_played_over(path):
    history = after_two_orders()
    writer = Writer(history)
    writer.write(path, NAMES)
    history.undo()
    history.undo()
    history.play(played().steps[history.cursor].action)
    writer.write(path, NAMES)
    assert record(load(path).history) == record(history)
    list(islice(play_on(history, COMPUTERS), 5))
    writer.write(path, NAMES)
    assert record(load(path).history) == record(history)


def test_a_game_that_was_loaded_is_saved_without_being_compared_again(path, monkeypatch):
    save(path, played(steps=30), NAMES)
    written, history = path.read_bytes(), load(path).history
    monkeypatch.setattr(saves, "diff", None)
    save(path, history, NAMES)
    assert path.read_bytes() == written


def test_a_step_that_follows_another_state_is_compared_again(path):
    history = played(steps=30)
    save(path, history, NAMES)
    del history.steps[20:25]
    history.cursor = 25
    save(path, history, NAMES)
    assert record(load(path).history) == record(history)


def test_a_save_that_an_editor_has_reformatted_loads_the_same(path):
    save(path, played(steps=30), NAMES)
    text = json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True)
    path.write_bytes(("\ufeff" + text.replace("\n", "\r\n")).encode())
    assert record(load(path).history) == record(played(steps=30))


def test_a_full_disk_keeps_the_old_file(path, monkeypatch):
    save(path, played(steps=5), NAMES)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"game\.json: .*No space left"):
        save(path, played(), NAMES)
    assert load(path).history.cursor == 5
    assert list(path.parent.iterdir()) == [path]


def test_a_folder_that_cannot_be_made_is_an_error(path):
    path.write_text("in the way")
    with pytest.raises(InputError, match="cannot be written"):
        save(path / "game.json", played(steps=1), NAMES)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut off"),
        (lambda text: text.replace(b'"version":1', b'"version":999'), "version 999"),
        (lambda text: b"", "empty"),
        (lambda text: b"[[bastion]]", "not a saved game"),
        (lambda text: b'{"name": "other"}', "not a saved game"),
        (lambda text: text.replace(b'"first":{', b'"first":{{'), "damaged: JSON is malformed"),
        (lambda text: text + b" " * saves.MOST_BYTES, "larger than the limit of 16 MB"),
        (lambda text: b'{"first":' + b"[" * 100_000, "damaged"),
        (lambda text: text.replace(b'"steps":[', b'"steps":[' + b"0," * 100_000), "limit of 2,000"),
        (lambda text: text.replace(b'"players":{', b'"players":{' + b'"a":"",' * 100_000), "limit of 2,000"),
        (lambda text: text.replace(b'"steps":[', b'"steps":[' + b'{"a":0},' * 50_000), "the limit is 50,000"),
    ],
)
def test_each_way_of_spoiling_a_file_has_its_own_message(path, spoil, message):
    save(path, played(steps=30), NAMES)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(InputError, match=rf"game\.json: .*{message}"):
        load(path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "chess"}, "no game 'chess'"),
        ({"cursor": 9999}, "cursor: .*past the last"),
        ({"players": {"attacker": "human"}}, "players: .*attacker and defender"),
        ({"players": {"attacker": "human", "defender": "genius"}}, "players: .*'genius'"),
    ],
)
def test_an_edited_header_is_refused(path, change, message):
    save(path, played(steps=3), NAMES)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    with pytest.raises(InputError, match=message):
        load(path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"position.elements.3.place": 99}, "no post 99"),
        ({"position.elements.3.place": -1}, "no post -1"),
        ({"position.elements.3.place": 0, "position.elements.4.place": 0}, "one post holds two"),
        ({"position.elements.3.code": "9Zz"}, "no troop type '9Zz'"),
        ({"position.elements.3.id": 7}, "element 3 has the id 7"),
        ({"position.elements.99.code": "4Bd"}, 'no "99"'),
        ({"position.elements.3.place": {"centre": [9, 9], "facing": [0, 0]}}, "faces no direction"),
        ({"position.elements.3.place": {"centre": [-500, 9], "facing": [0, 1]}}, "off the table"),
        ({f"position.elements.{n}.place": {"centre": [9, 9], "facing": [0, 1]} for n in (3, 4)}, "in one place"),
        ({"bound.number": 0, "position.elements.3.place": None, "position.elements.3.fate": "destroyed"}, "is lost"),
        ({"bound.moved": [24]}, "no element 24"),
        ({"attacker.name": "\0"}, "cannot be shown"),
        ({"bound.pips": []}, "PIPs"),
        ({"bound.moved": [0] * 2001}, "limit of 2,000"),
        ({"bound.aims": [{"element": 0, "opponent": None, "post": 0}] * 257, "bound.aims.0.post": 1}, 'no "0"'),
        ({"waiting": {"type": "Chance", "dice": 1, "purpose": "x" * 2001}}, "limit of 2,000"),
        ({"waiting": {"type": "Chance", "dice": 1, "purpose": "\0"}}, "cannot be shown"),
        ({"waiting": {"type": "Over"}}, "has and has not ended"),
    ],
)
def test_an_edited_step_is_refused_by_its_number(path, change, message):
    history = after_two_orders()
    save(path, history, NAMES)
    written = json.loads(path.read_bytes())
    written["steps"][-1]["diff"] |= change
    path.write_text(json.dumps(written))
    with pytest.raises(InputError, match=f"step {history.cursor}: .*{message}"):
        load(path)


def test_a_save_in_which_friends_would_fight_is_refused(path):
    history = after_two_orders()
    save(path, history, NAMES)
    post, garrison = next(iter(history.state.position.garrisons.items()))
    friend = next(each for each in history.state.position.army(garrison.side) if each.id != garrison.id)
    written = json.loads(path.read_bytes())
    written["steps"][-1]["diff"][f"position.elements.{friend.id}.attacking"] = post
    path.write_text(json.dumps(written))
    with pytest.raises(InputError, match="a post that a friend holds"):
        load(path)


def slots(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from slots(item)


def test_a_save_edited_at_random_is_refused_or_can_be_played_on(path):
    chance, refused = random.Random(1), 0
    whole = played(gauls=True)
    fights = [n for n, step in enumerate(whole.steps) if step.state.bound.fight]
    save(path, played(steps=fights[len(fights) // 2] + 1, gauls=True), NAMES)
    text = path.read_bytes()
    for _ in range(100):
        written = json.loads(text)
        holder, key = chance.choice([*slots(written["first"]), *list(slots(written["steps"][-8:])) * 2])
        holder[key] = chance.choice([-1, 0, 1, 5, 23, 99, None, "", "attacker", [], [0, 0], True])
        path.write_text(json.dumps(written))
        try:
            history = load(path).history
        except InputError:
            refused += 1
            continue
        list(islice(play_on(history, COMPUTERS), 6))
        assert heading(history.state) and prompt(history.state) and all(sentences(history))
    assert 30 < refused < 100


def test_a_save_is_known_by_its_name_or_its_first_character(tmp_path):
    save(tmp_path / "game", played(steps=1), NAMES)
    (tmp_path / "map.toml").write_text("[[bastion]]")
    assert is_save(tmp_path / "game") and is_save(tmp_path / "missing.JSON")
    assert not is_save(tmp_path / "map.toml") and not is_save(tmp_path)
