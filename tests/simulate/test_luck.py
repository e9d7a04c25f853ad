from itertools import product

import pytest

from siege.battle.events import Fought, Outcome, PipsRolled, Result, Sum
from siege.battle.forces import Side
from siege.battle.state import Fight
from siege.files.scenarios import read_scenario
from siege.game.terms import Modifier
from siege.simulate.luck import luck

POSITION = read_scenario("rome").battle().position


def lucky(events, side):
    return luck(((POSITION, event) for event in events), side)


def at_a_wall(dice):
    sums = tuple(Sum((Modifier(factor, "factor", ""),)) for factor in (5, 7))
    return Fought(Fight(1, 13), sums, dice, Result.EQUAL, (Outcome.NOTHING, Outcome.NOTHING))


@pytest.mark.parametrize(("side", "wins"), [(Side.ATTACKER, 6), (Side.DEFENDER, 26)])
def test_every_roll_once_is_no_luck_at_all(side, wins):
    events = [*map(at_a_wall, product(range(1, 7), repeat=2)), *(PipsRolled(side, (die,)) for die in range(1, 7))]
    found = lucky(events, side)
    assert (found.fights, found.won, found.pips) == (36, wins, 21)
    assert (found.expected, found.swing) == pytest.approx((wins, 0))


def test_one_sides_luck_in_a_fight_is_the_others_misfortune():
    attacker, defender = (lucky([at_a_wall((6, 1))] * 3, side) for side in Side)
    assert attacker.swing == pytest.approx(-defender.swing)
    assert attacker.swing > 2


def test_pips_count_only_for_the_side_that_rolled_them():
    attacker, defender = (lucky([PipsRolled(Side.ATTACKER, (1,))] * 4, side) for side in Side)
    assert attacker.swing == pytest.approx(-10 / (4 * 35 / 12) ** 0.5)
    assert (defender.pip_dice, defender.swing) == (0, 0)
