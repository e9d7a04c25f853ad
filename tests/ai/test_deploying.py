from itertools import islice

import pytest
from msgspec.structs import replace

from benchmarks.soak import KINDS, random_battle
from siege.ai.deploying import good_deployment
from siege.ai.players import PLAYERS
from siege.battle.actions import Ready
from siege.battle.armies import army_lists
from siege.battle.forces import Side
from siege.battle.play import BATTLE, apply
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.game.terms import Refusal
from siege.works.posts import Kind
from tests.invariants import faults
from tests.staging import patch


def deployed(battle, seed=0):
    for _ in Side:
        for action in (good_deployment(battle, seed), Ready()):
            outcome = apply(battle, action)
            assert not isinstance(outcome, Refusal), outcome
            battle = outcome[0]
    return battle.position


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_any_army_can_be_deployed_on_any_table(kind, seed):
    position = deployed(random_battle(seed, kind), seed)
    assert all(element.place is not None for element in position.elements)
    assert not faults(position)


def test_the_defender_puts_blades_in_the_strongpoints_and_mans_every_wall_and_keeps_a_reserve():
    position = deployed(read_scenario("rome", "standard").battle())
    for number, post in enumerate(position.ground.works.posts):
        assert position.garrisons[number].arm in (("Wb", "Bd") if post.kind is Kind.WALL else ("Bd",))
    assert sum(element.on_ground for element in position.army(Side.DEFENDER)) >= 3


def test_a_deployment_can_be_offered_again_over_one_already_made():
    battle = read_scenario("rome").battle()
    offer = good_deployment(battle, 1)
    assert good_deployment(apply(battle, offer)[0], 1) == offer


@pytest.mark.parametrize("player", ["normal", "random"])
def test_artillery_that_has_only_woods_to_stand_in_does_not_hold_up_the_battle(player):
    scenario = read_scenario("rome", "standard")
    wooded = replace(scenario.ground, terrain=(patch("wood", 0, 1000, 2400, 2400),))
    guns = army_lists()["II/49"].muster().with_artillery(2)
    history = History(BATTLE, replace(scenario.with_muster(Side.ATTACKER, guns), ground=wooded).battle(), 0)
    *_, last = islice(play_on(history, dict.fromkeys(Side, PLAYERS[player])), 4)
    assert last.state.bound.number == 1
    assert {element.code for element in last.state.position.elements if element.place is None} == {"Art"}
