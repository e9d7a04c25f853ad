"""Whole games of `rome`, played once and shared by the tests that only read them."""

from functools import cache

from siege.ai.players import PLAYERS
from siege.battle.armies import army_lists
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on

NAMES = {Side.ATTACKER: "human", Side.DEFENDER: "normal"}
COMPUTERS = dict.fromkeys(Side, PLAYERS["normal"])


@cache
def _finished(seed, gauls):
    scenario = read_scenario("rome")
    if gauls:
        scenario = scenario.with_muster(Side.ATTACKER, army_lists()["II/11"].muster().with_artillery(2))
    history = History(BATTLE, scenario.battle(), seed)
    for _ in play_on(history, COMPUTERS):
        pass
    return history


def played(seed=1, steps=None, gauls=False):
    """A history of its own, to the end or of so many steps. The Gauls bring artillery, and meet denizens."""
    whole = _finished(seed, gauls)
    return History(BATTLE, whole.first, seed, whole.steps[:steps])
