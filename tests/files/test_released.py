"""Saves that released versions wrote. Add to them at each release, and never make one again: players have the like."""

import gzip
import json
from functools import partial
from itertools import islice
from pathlib import Path

import pytest

from siege.files.saves import KINDS, load, save
from siege.game.history import play_on
from siege.reading import InputError
from siege.ui.games import decide
from siege.words.story import heading, sentences
from tests.ui.driver import Driver

RELEASED = sorted((Path(__file__).parent / "released").iterdir())


def written(packed):
    return gzip.decompress(packed.read_bytes())


def test_every_kind_of_game_has_a_save_here():
    assert {json.loads(written(packed))["game"] for packed in RELEASED} == {kind.name for kind in KINDS}


@pytest.mark.parametrize("packed", RELEASED, ids=lambda packed: packed.name)
def test_a_released_save_opens_whole_is_put_into_words_and_plays_on(packed, tmp_path):
    path, raw = tmp_path / "game.json", json.loads(written(packed))
    path.write_bytes(written(packed))
    saved = load(path)
    history = saved.history
    assert (history.cursor, history.seed, saved.players) == (raw["cursor"], raw["seed"], raw["players"])
    assert [len(step.events) for step in history.steps] == [len(step["events"]) for step in raw["steps"]]
    assert heading(history.state) and sentences(history) and all(sentences(history))
    assert "Menu" in Driver(load(path).history, saved.players).text()
    assert len(list(islice(play_on(history, dict.fromkeys(saved.players, partial(decide, "normal"))), 20))) == 20
    save(path, history, saved.players)
    assert load(path).history.state == history.state


def spoilt(name, tmp_path, spoil):
    raw = json.loads(written(next(packed for packed in RELEASED if name in packed.name)))
    spoil([event for step in raw["steps"] for event in step["events"]])
    (tmp_path / "game.json").write_text(json.dumps(raw), encoding="utf-8")
    return tmp_path / "game.json"


def test_a_battles_event_before_there_is_a_battle_is_refused(tmp_path):
    def spoil(events):
        events[0].clear()
        events[0].update(type="PipsRolled", side="defender", pips=[4])

    with pytest.raises(InputError, match=r"step 1: .*told of no battle"):
        load(spoilt("big-battle", tmp_path, spoil))


def test_a_line_of_a_sum_that_would_link_to_no_rule_is_refused(tmp_path):
    with pytest.raises(InputError, match="there is no rule 'x'"):
        load(
            spoilt(
                "campaign", tmp_path, lambda told: next(e for e in told if e.get("lines"))["lines"][0].update(rule="x")
            )
        )
