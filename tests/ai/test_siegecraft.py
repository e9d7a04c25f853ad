"""How `hard` gets into the city. The wall of the staged table runs along y = 600, with the city to the south."""

import pytest
from msgspec.structs import replace

from siege.ai import outlook as outlooks
from siege.ai.hints import Reason, hint
from siege.ai.outlook import Outlook
from siege.ai.players import PLAYERS
from siege.ai.weights import HARD_HUNT
from siege.battle.actions import EndMoves
from siege.battle.forces import Side
from siege.battle.pips import in_command
from siege.battle.play import BATTLE
from siege.battle.position import Approach
from siege.battle.shooting import shots
from siege.battle.state import Fight
from siege.battle.ways import is_on
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.words.hints import hint_line
from tests.staging import ATTACKER, EAST, NORTH, SOUTH, at, facing_post, stage

STRONG = dict.fromkeys(("capitoline", "gate 1", "quirinal"), "4Bd")


def give_orders(scene):
    while not isinstance(order := PLAYERS["hard"](scene.battle, 0), EndMoves):
        scene.play(order)


def march(scene, bounds, pips):
    """While the enemy stands still, and nothing is fought."""
    for _ in range(bounds):
        bound = replace(scene.battle.bound, moved=(), pips=(pips,))
        scene.battle = replace(scene.battle, bound=bound)
        give_orders(scene)


def test_it_storms_an_empty_wall_that_counts_for_nothing_to_reach_the_prey_behind_it():
    blades = facing_post("wall 2").go(-100)
    scene = stage(attacker={blades: "4Bd"}, defender={**STRONG, "gate 1": "4Bd general", at(840, 200): "4Ax"}, pips=1)
    give_orders(scene)
    assert scene[blades].attacking == scene.post("wall 2")


def test_it_goes_along_the_wall_into_an_empty_bastion_which_from_there_needs_no_fight():
    scene = stage(attacker={"wall 2": "4Ax"}, defender={"gate 1": "4Bd general", "quirinal": "4Bd"}, pips=2)
    give_orders(scene)
    assert scene["wall 2"].post == scene.post("capitoline")


def test_it_climbs_a_wall_that_it_has_won_and_says_that_this_is_only_a_way_in():
    blades = facing_post("wall 2").go(-100)
    defender = {"gate 1": "4Bd general", "quirinal": "4Bd", at(840, 200): "4Ax"}
    scene = stage(attacker={blades: "4Bd"}, defender=defender, taken=["capitoline", "wall 2"], pips=1)
    found = hint(scene.battle)
    assert (found.reason, found.target) == (Reason.CROSS, scene.post("wall 2"))
    assert hint_line(scene.battle, found).endswith("on the way to something better.")


def test_its_general_comes_up_until_its_orders_carry_over_the_wall():
    general, inside = at(840, 2000, SOUTH), at(700, 300, EAST)
    troops = {general: "3Cv general", inside: "4Bd"}
    scene = stage(attacker=troops, defender={**STRONG, at(1100, 200): "4Ax general"}, bound=2)
    assert not in_command(scene.position, scene[general], scene[inside])
    march(scene, bounds=4, pips=1)
    assert in_command(scene.position, scene[general], scene[inside])


def test_it_takes_its_general_out_of_range_of_artillery():
    general = at(1000, 1000, SOUTH)
    defender = {"gate 1": "Art", "capitoline": "4Bd general", "quirinal": "4Bd"}
    scene = stage(attacker={general: "2LH general"}, defender=defender, pips=1)
    assert shots(scene.position, scene["gate 1"])
    give_orders(scene)
    assert not shots(scene.position, scene["gate 1"])


def test_it_sees_that_one_driven_back_to_the_wall_will_have_no_room_in_the_next_round():
    # Of 36 rolls, blades double spears on 2 and beat them on 19. On the other 15 the spears keep their room.
    spears = at(840, 430, SOUTH)
    scene = stage(attacker={spears.opposite: "4Bd"}, defender={spears: "4Sp"})
    outlook = Outlook(scene.battle, ATTACKER, replace(HARD_HUNT, rounds=2, recoil=0))
    outlook.loss = [float(element.side is Side.DEFENDER) for element in scene.position.elements]
    fight = Fight(scene[spears.opposite].id, scene[spears].id)
    assert outlook.fight(scene.position, fight, ()) == pytest.approx((2 + 19 * 21 / 36 + 15 * 2 / 36) / 36)


def test_psiloi_who_can_only_be_put_to_flight_try_an_empty_bastion_first():
    auxilia, psiloi = (facing_post("capitoline", left=left).go(-100) for left in (-80, 80))
    scene = stage(attacker={auxilia: "4Ax", psiloi: "2Ps"}, defender={"gate 1": "4Bd general"}, pips=2)
    give_orders(scene)
    scene.play(EndMoves())
    assert len(scene.battle.waiting.fights) == 2
    assert PLAYERS["hard"](scene.battle, 0).fight.element == scene[psiloi].id


def test_it_passes_an_open_gate_to_charge_one_that_is_cornered_beyond():
    horse, prey = at(1200, 800, SOUTH), at(1200, 90, NORTH)
    defender = {prey: "2Ps", "capitoline": "4Bd general", "quirinal": "4Bd"}
    scene = stage(attacker={horse: "3Cv"}, defender=defender, taken=["gate 1"])
    march(scene, bounds=2, pips=1)
    assert scene.position.approach(scene[horse].base.centre) is Approach.INSIDE
    assert scene[horse].base.contacts(scene[prey].base)


@pytest.mark.parametrize("name", ["big", "five-bastions"])
def test_on_a_wide_table_it_draws_up_on_one_front_with_its_general_on_a_road(name):
    game = History(BATTLE, read_scenario("rome", name).battle(), 0)
    players = {Side.ATTACKER: PLAYERS["hard"], Side.DEFENDER: PLAYERS["normal"]}
    position = next(step for step in play_on(game, players) if step.state.position.army(ATTACKER)).state.position
    general = position.general(ATTACKER, 0)
    assert all(in_command(position, general, element) for element in position.army(ATTACKER))
    assert any(is_on(road, general.base.front, general.base.rear) for road in position.ground.roads)


def test_what_it_remembers_of_the_ways_in_changes_none_of_its_orders():
    def checked(battle, seed):
        action = PLAYERS["hard"](battle, seed)
        outlooks._notebook.cache_clear()
        assert PLAYERS["hard"](battle, seed) == action
        return action

    game = History(BATTLE, read_scenario("rome").battle(), 1)
    assert list(play_on(game, {Side.ATTACKER: checked, Side.DEFENDER: PLAYERS["random"]}))[-1].state.ending
