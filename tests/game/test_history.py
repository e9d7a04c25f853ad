"""Dice, undo and the loop."""

from collections import Counter

import pytest

from siege.battle.actions import EndMoves, Ready
from siege.battle.play import BATTLE
from siege.battle.state import Ending, Ordering
from siege.game.dice import nth_roll
from siege.game.history import History, PlayerError, play_on
from siege.game.terms import Chance, Refusal, Roll
from tests.staging import ATTACKER, DEFENDER, HERE, stage


def passive(state, seed):
    return EndMoves()


def test_all_36_rolls_are_about_as_likely():
    counts = Counter(nth_roll(7, number, Chance(2)).dice for number in range(7200))
    assert sorted(counts) == [(a, b) for a in range(1, 7) for b in range(1, 7)]
    # Chi-squared with 35 degrees of freedom passes 66.6 once in a thousand.
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 66.6


def test_undo_goes_back_to_the_last_die_and_a_new_action_ends_redo():
    scene = stage({HERE: "2LH"}, side=DEFENDER).end_moves()
    history = History(BATTLE, scene.battle, seed=1)
    rolled = history.play(Roll((6,))).state
    moved = history.play(scene.to(HERE, HERE.go(50))).state
    history.undo()
    history.undo()
    assert history.state is rolled and not history.can_undo
    assert isinstance(history.play(Ready()), Refusal) and history.state is rolled
    history.redo()
    assert history.state is moved
    history.undo()
    history.play(EndMoves())
    assert not history.can_redo and len(history.steps) == 2


def test_the_dice_depend_only_on_the_seed_and_on_how_many_have_been_rolled():
    def rolls(seed, fidget=False):
        scene = stage({HERE: "4Bd"})
        history = History(BATTLE, scene.battle, seed)
        if fidget:
            history.play(scene.to(HERE, HERE.go(50)))
        steps = list(play_on(history, {ATTACKER: passive, DEFENDER: passive}))
        assert history.state.ending is Ending.NIGHTFALL
        resumed = History(BATTLE, history.first, seed, history.steps)
        assert resumed.roll(Chance(2)) == history.roll(Chance(2))
        return [step.action for step in steps if isinstance(step.action, Roll)]

    assert rolls(1) == rolls(1, fidget=True) != rolls(2)
    assert len(set(rolls(1))) > 1


def test_the_loop_stops_for_a_side_without_a_player_and_reports_an_illegal_choice():
    history = History(BATTLE, stage().battle, seed=1)
    assert len(list(play_on(history, {ATTACKER: passive}))) == 2 and history.state.waiting == Ordering(DEFENDER)
    with pytest.raises(PlayerError, match="Seed 1, step 2"):
        list(play_on(history, {DEFENDER: lambda state, seed: Ready()}))
