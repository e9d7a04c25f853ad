"""How `hard` gets into the city. The wall of the staged table runs along y = 600, with the city to the south."""

import pytest
from msgspec.structs import replace

from siege.ai import outlook as outlooks
from siege.ai.hints import Reason, hint
from siege.ai.outlook import Outlook
from siege.ai.players import PLAYERS
from siege.ai.war_council import WarCouncil
from siege.ai.weights import HARD_HUNT
from siege.battle.actions import EndMoves, Move
from siege.battle.events import Outcome
from siege.battle.forces import People, Side
from siege.battle.orders import judge
from siege.battle.pips import hiding_place, in_command
from siege.battle.play import BATTLE
from siege.battle.position import Approach
from siege.battle.shooting import shots
from siege.battle.state import Fight
from siege.battle.ways import is_on
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.table.measures import BW
from siege.words.hints import hint_line
from tests.ai.besieging import deployed, give_orders, march
from tests.staging import ATTACKER, EAST, HERE, NORTH, SOUTH, WEST, at, facing_post, patch, stage

STRONG = dict.fromkeys(("capitoline", "gate 1", "quirinal"), "4Bd")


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


@pytest.mark.parametrize(("bound", "joins"), [(2, False), (15, True)])
def test_it_leaves_denizens_to_psiloi_who_risk_nothing_until_night_is_near(bound, joins):
    auxilia, psiloi = (facing_post("capitoline", left=left).go(-100) for left in (-80, 80))
    troops = {auxilia: "4Ax", psiloi: "2Ps", at(400, 1300, SOUTH): "3Cv general"}
    defender = {"gate 1": "4Bd general", "quirinal": "4Bd", "wall 1": "4Bd", "wall 2": "4Bd"}
    scene = stage(attacker=troops, defender=defender, people=People.FOREIGN, bound=bound, pips=2, lost=(2, 0))
    give_orders(scene)
    assert scene[psiloi].attacking == scene.post("capitoline")
    assert (scene[auxilia].attacking is not None) is joins


def test_it_passes_an_open_gate_to_charge_one_that_is_cornered_beyond():
    horse, prey = at(1200, 800, SOUTH), at(1200, 90, NORTH)
    defender = {prey: "2Ps", "capitoline": "4Bd general", "quirinal": "4Bd"}
    scene = stage(attacker={horse: "3Cv"}, defender=defender, taken=["gate 1"])
    march(scene, bounds=2, pips=1)
    assert scene.position.approach(scene[horse].base.centre) is Approach.INSIDE
    assert scene[horse].base.contacts(scene[prey].base)


def test_its_general_rides_through_an_open_gate_toward_prey_that_cannot_hurt_it():
    general, prey = at(1200, 760, SOUTH), at(2000, 200, EAST)
    defender = {prey: "2Ps", "capitoline": "4Bd general", "quirinal": "4Bd"}
    scene = stage(attacker={general: "3Cv general"}, defender=defender, taken=["gate 1"], pips=1)
    give_orders(scene)
    assert scene[general].on_ground
    assert scene.position.approach(scene[general].base.centre) is Approach.INSIDE
    assert scene[general].base.centre.real > 1200 + BW / 4


def test_it_attacks_along_the_wall_a_garrison_whose_friends_leave_it_no_room_below():
    # At 3 against 3, auxilia double pikes on 2 rolls of 36 and beat them on 13.
    crowd = {facing_post("wall 2", inside=True, left=left): "4Bd" for left in (-160, 0, 160)}
    defender = {**crowd, "wall 2": "4Pk", "quirinal": "4Bd general"}
    scene = stage(attacker={"gate 1": "4Ax"}, defender=defender, taken=["wall 3"], pips=1)
    found = hint(scene.battle)
    assert (found.reason, found.target) == (Reason.FIGHT, scene.post("wall 2"))
    assert found.odds.rolls(theirs=Outcome.DESTROYED) == 15


def test_it_sees_that_a_friend_coming_up_behind_deep_bases_would_leave_its_general_no_room():
    gun, horse = at(1000, 1500, WEST), at(300, 1560, NORTH)
    troops = {gun.opposite: "LCh general", horse: "3Cv"}
    scene = stage(attacker=troops, defender={gun: "Art", "gate 1": "4Bd general"})
    outlook = Outlook(scene.battle, ATTACKER, HARD_HUNT)
    across = judge(scene.battle, Move(scene[horse].id, at(610, 1560, NORTH).pose("3Cv")))
    appraiser = WarCouncil(outlook, outlook.army)._appraiser
    # Chariots at 4 are beaten by artillery at 2 on 6 rolls.
    assert appraiser.gain(across) < 5 / 36 * outlook.loss[scene[gun.opposite].id]


def test_its_general_is_no_dearer_than_another_once_any_loss_would_beat_it():
    def dearness(lost):
        scene = stage(attacker={HERE: "4Ax"}, defender=STRONG, lost=(lost, 0))
        loss = Outlook(scene.battle, ATTACKER, HARD_HUNT).loss
        return loss[scene.position.general(ATTACKER, 0).id] / loss[scene[HERE].id]

    assert dearness(0) > dearness(1) > dearness(2) > dearness(3) == 1


def test_it_does_not_draw_its_general_up_in_a_wood_on_the_road():
    position = deployed(("4Bd",) * 3, {"gate 1": "4Bd general"}, terrain=[patch("wood", 1000, 1350, 1400, 1900)])
    assert not hiding_place(position, position.general(ATTACKER, 0))


def test_with_every_strongpoint_taken_and_no_enemy_to_be_got_at_it_ends_its_moves():
    troops, taken = {HERE: "4Bd", at(1600, 1500): "Art"}, ["capitoline", "gate 1", "quirinal"]
    scene = stage(attacker=troops, taken=taken)
    gone = replace(scene.position.general(Side.DEFENDER, 0), place=None)
    assert PLAYERS["hard"](replace(scene.battle, position=scene.position.with_elements(gone)), 0) == EndMoves()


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
