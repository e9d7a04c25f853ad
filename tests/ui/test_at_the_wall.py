"""Fights at the wall, as the player is told of them and as they are saved."""

from itertools import product

import pytest

from siege.battle.actions import Choose, EndMoves
from siege.battle.events import Captured, Fought, Result
from siege.battle.play import BATTLE
from siege.battle.state import Choosing, Ordering
from siege.battle.victory import losses
from siege.files.saves import load, save
from siege.game.history import History
from siege.game.terms import Roll
from siege.words.fights import sum_lines
from tests.played import NAMES
from tests.staging import DEFENDER, stage, storming
from tests.ui.driver import Driver


def fight_next(history, dice, post=None):
    waiting = history.state.waiting
    if isinstance(waiting, Choosing):
        history.play(Choose(next(fight for fight in waiting.fights if post in (None, fight.post))))
    history.play(Roll(dice))


def told(history, kind):
    return [event for step in history.played for event in step.events if isinstance(event, kind)]


def test_saved_between_two_fights_each_is_fought_once_and_the_lost_gate_counts_once(tmp_path):
    scene = stage({storming("gate 1"): "4Bd", storming("wall 2"): "4Bd"}, {"gate 1": "4Ax", "wall 2": "4Bd"})
    gate, wall, history = scene.post("gate 1"), scene.post("wall 2"), History(BATTLE, scene.battle, 1)
    history.play(EndMoves())
    fight_next(history, (6, 1), gate)
    save(tmp_path / "game.json", history, NAMES)
    history = load(tmp_path / "game.json").history
    assert len(told(history, Fought)) == 1
    fight_next(history, (3, 1))
    history.play(Roll((4,)))
    assert history.state.waiting == Ordering(DEFENDER)
    assert [event.fight.post for event in told(history, Fought)] == [gate, wall]
    assert [event.post for event in told(history, Captured)] == [gate]
    # The garrison, and two for the gate.
    assert losses(history.state, DEFENDER).total == 3


@pytest.mark.parametrize("post", ["wall 2", "gate 1", "quirinal"])
def test_the_lines_shown_add_up_to_the_totals_that_decide_a_fight_at_any_post(post):
    for code, garrison, inside in product(("4Bd", "4Wb", "4Sp"), ("4Sp", "4Wb", "Art", None), (False, True)):
        if garrison or not inside:
            spot = storming(post, inside)
            scene = stage({spot: code}, {post: garrison} if garrison else {})
            shown = [
                [int(line.split()[0].replace("−", "-")) for line in sum_lines(each)[:-1]] for each in scene.sums(spot)
            ]
            mine, theirs = map(sum, shown)
            # Dice that make up the difference between the lines shown must draw.
            fought = scene.roll(spot, 1 + max(theirs - mine, 0), 1 + max(mine - theirs, 0))
            assert fought.result is Result.EQUAL, (code, garrison, inside)


def test_an_assault_that_is_lost_to_bad_dice_is_set_against_the_odds():
    scene = stage({storming("wall 2"): "4Bd"}, {"wall 2": "4Wb"}, lost=(3, 0))
    history = History(BATTLE, scene.battle, 1)
    history.play(EndMoves())
    fight_next(history, (1, 6))
    player = Driver(history)
    player.settle()
    # Five against five: 15 of the 36 rolls win.
    assert "Rome holds" in player.text() and "won 0 of 1 combat roll" in player.text()
    assert "where the odds gave 0.4" in player.text()
