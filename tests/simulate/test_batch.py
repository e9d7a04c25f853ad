from collections import Counter

import pytest

from siege.battle.forces import Side
from siege.battle.state import Ending
from siege.simulate.batch import Tally, interval, play_games, simulate
from tests.played import played

NORMAL = dict.fromkeys(Side, "normal")


@pytest.mark.parametrize(("hits", "games", "ends"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))])
def test_the_interval_is_wilsons(hits, games, ends):
    assert interval(hits, games) == pytest.approx(ends, abs=1e-4)


def test_night_and_a_called_off_assault_are_wins_for_the_defender():
    tally = Tally(Counter({Ending.NIGHTFALL: 1, Ending.CALLED_OFF: 2})) + Tally(Counter({Ending.WORKS_TAKEN: 4}))
    assert (tally.games, tally.wins(Side.ATTACKER), tally.wins(Side.DEFENDER)) == (7, 4, 3)


def test_a_game_depends_on_its_number_and_not_on_those_before_it():
    first = played(steps=0).first
    *_, together = simulate(first, NORMAL, 2, seed=9)
    apart = play_games(first, NORMAL, 9, range(1, 2)) + play_games(first, NORMAL, 9, range(1))
    assert (together.games, together.endings, together.bounds) == (2, apart.endings, apart.bounds)
