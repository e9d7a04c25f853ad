import re
from importlib.resources import files
from pathlib import Path
from random import Random

import pytest

from siege.ai.players import PLAYERS
from siege.battle.actions import EndMoves, Move
from siege.game.terms import Chance, Refusal
from siege.lessons.attempts import BattleAttempt, RoundAttempt
from siege.lessons.course import lessons, read_track, tracks
from siege.lessons.progress import note_answer, note_finished, read_progress
from siege.lessons.quiz import TOPICS, question_on
from siege.lessons.staging import stage
from siege.reading import InputError
from siege.rulebook import rule, rules

PAGES = {f"{id}-{n}": page for id, (_, lesson) in lessons().items() for n, page in enumerate(lesson.page, 1)}
BATTLES = [name for name, page in PAGES.items() if not (page.layout or page.round)]
TAUGHT = {id for track, lesson in lessons().values() if not track.optional for id in lesson.teaches}

PLACEMENT = """bastion-count on-table bastion-size near-two-edges common-edge even-spacing room-for-gate own-half
city-room road-per-pair road-across gate-fits wall-sections clear-ground"""
SIEGE = """under-the-walls pursuit pursuit-routed rome-falls attackers-choice blockade starvation mob holding-out
assault-setup siege-train denizens one-per-post post-modifier captured-posts wall-faces-out open-gate control lost-post
assault-contact assailants no-mounted-escalade empty-post garrison-stands driven-down no-support-across along-the-wall
street-fighting wall-walk up-and-down through-the-gate follow-through-gate wall-blocks assault-ends works-taken"""


def test_every_rule_of_the_siege_and_of_placement_is_taught_or_asked():
    listed = {*PLACEMENT.split(), *SIEGE.split()}
    chapters = {rule(id).chapter for id in listed}
    asked = {note.rule for topic in TOPICS for seed in range(25) for note in question_on(topic, seed).working}
    assert listed | {each.id for each in rules() if each.chapter in chapters} <= TAUGHT | asked


def test_the_tracks_that_ship_pass_the_checks_on_anyones_own():
    paths = Path(str(files("siege.assets")), "lessons").glob("track-*.toml")
    assert sorted(map(read_track, paths), key=lambda track: track.order) == list(tracks())
    assert len(lessons()) == sum(len(track.lesson) for track in tracks())


def minutes(pages):
    """At 200 words a minute, and ten seconds a task."""
    words = sum(len(re.sub(r"\]\([\w-]+\)|[+=]", "", page.prose).split()) for page in pages)
    return words / 200 + sum(len(page.task) for page in pages) / 6


def test_a_newcomer_has_twenty_minutes_to_read_and_a_dba_player_five():
    course = [page for track, lesson in lessons().values() if not track.optional for page in lesson.page]
    assert minutes(course) <= 20
    assert minutes(lessons()["summary"][1].page) <= 5


def attempt_at(name):
    staged = stage(PAGES[name])
    return BattleAttempt.at(PAGES[name], staged), staged.ids


@pytest.mark.parametrize("name", BATTLES)
def test_random_legal_moves_always_end_in_success_or_a_reason(name):
    for seed in range(6):
        (attempt, _), chance = attempt_at(name), Random(seed)
        history = attempt.history
        assert not (any(attempt.done) or attempt.obstacle)
        while not (all(attempt.done) or attempt.obstacle):
            assert not attempt.time_is_up
            waiting = history.state.waiting
            roll = isinstance(waiting, Chance) and history.roll(waiting)
            assert not isinstance(history.play(roll or PLAYERS["random"](history.state, chance.random())), Refusal)


def step_aside(attempt, element):
    pose = attempt.history.state.position.elements[element].base.pose
    assert not isinstance(attempt.history.play(Move(element, pose.advanced(-100))), Refusal)


def test_spending_every_pip_on_something_else_is_noticed_and_undoing_it_mends_it():
    attempt, ids = attempt_at("pips-1")
    step_aside(attempt, ids["cavalry"])
    assert "PIPs are spent" in attempt.obstacle
    attempt.history.undo()
    assert not attempt.obstacle


def test_moving_the_needed_element_the_wrong_way_is_noticed_with_pips_still_left():
    attempt, ids = attempt_at("sally-1")
    step_aside(attempt, ids["cavalry"])
    assert "has had its move" in attempt.obstacle


def test_ending_the_moves_too_soon_is_noticed_before_the_dice():
    attempt, _ = attempt_at("overlaps-1")
    attempt.history.play(EndMoves())
    assert "ended your moves" in attempt.obstacle


@pytest.mark.parametrize(
    ("choice", "counts"),
    [
        ("Assault the walls", False),
        ("Do neither", False),
        ("Blockade the grain", True),
        ("Blockade, then assault", True),
    ],
)
@pytest.mark.parametrize("name", ["blockade-1", "blockade-2"])
def test_each_course_either_blockades_or_gives_a_reason(name, choice, counts):
    attempt = RoundAttempt(PAGES[name], PAGES[name].round.rome())
    attempt.choose(choice)
    assert (all(attempt.done), choice.lower() in attempt.obstacle) == (counts, not counts)


def test_progress_is_kept_and_a_damaged_record_starts_afresh(home):
    note_finished("pips")
    for topic, right in (("pursuit", False), ("grain", False), ("pursuit", True)):
        note_answer(topic, right)
    progress = read_progress()
    assert (progress.finished, progress.missed, progress.asked, progress.right) == (["pips"], ["grain"], 3, 1)
    (home / "learning.json").write_text('{"finished": [1')
    assert read_progress().finished == []


OWN = """title = "Club night"
[[lesson]]
id = "gate"
title = "The gate"
[[lesson.page]]
say = "A gate gives [+3](post-modifier)."
attacker.blades = { troop = "4Bd", at = [1200, 790] }
task = [{ do = "Attack it.", deed = "attack", who = "blades", post = "gate 1", to = "gate 1" }]
"""


def test_lessons_saved_by_notepad_or_in_other_case_read_the_same(tmp_path):
    (tmp_path / "a.toml").write_text(OWN)
    messy = OWN.replace("\n", " \r\n").replace("troop", "Troop").replace('"attack"', '"ATTACK"')
    (tmp_path / "b.toml").write_bytes(messy.encode("utf-8-sig"))
    assert read_track(tmp_path / "a.toml") == read_track(tmp_path / "b.toml")


def test_a_pages_map_is_found_beside_its_file(tmp_path):
    (tmp_path / "ours.toml").write_text('name = "Ours"\n[[bastion]]\ncenter=[400,600]\n[[bastion]]\ncenter=[2000,600]')
    (tmp_path / "own.toml").write_text(OWN.replace("say =", 'map = "ours.toml"\nsay ='))
    assert stage(read_track(tmp_path / "own.toml").lesson[0].page[0]).battle.position.ground.name == "Ours"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("post-modifier", "post-modifer", 'did you mean "post-modifier"'),
        ("4Bd", "4Bx", "not a troop type"),
        ("790", "620", "across the works"),
        ('who = "blades"', 'who = "blade"', 'did you mean "blades"'),
        ('to = "gate 1"', 'to = "gate 9"', "no post 'gate 9'"),
        ('"attack"', '"pursue"', "cannot be done on this page"),
        (", at = [1200, 790]", "", "needs"),
        ("say =", "lost = [12, 0]\nsay =", "more than 12"),
        ("say =", 'map = "nowhere"\nsay =', "no such file"),
    ],
)
def test_a_faulty_page_is_refused_with_its_place_and_cause(tmp_path, old, new, cause):
    (tmp_path / "own.toml").write_text(OWN.replace(old, new))
    with pytest.raises(InputError, match=r"own\.toml: line 5, lesson 1, page, item 1") as caught:
        read_track(tmp_path / "own.toml")
    assert cause in str(caught.value)
