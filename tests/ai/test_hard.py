"""What sets `hard` apart, each in a position where one thing is plainly right."""

import pytest

from siege.ai.outlook import Outlook
from siege.ai.players import PLAYERS
from siege.ai.reckoning import Reckoner
from siege.ai.weights import HARD_DEFENCE, NORMAL
from siege.battle.actions import EndMoves
from siege.battle.engagement import flankers, front_opponent, in_close_combat
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.position import Approach
from siege.battle.setup import open_battle
from siege.battle.state import LostPost, Options
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from tests.staging import ATTACKER, DEFENDER, NORTH, SOUTH, at, facing_post, stage

MANNED = dict.fromkeys(("capitoline", "gate 1", "quirinal"), "4Bd")
OPEN = at(800, 1500, NORTH)


def give_orders(scene):
    while not isinstance(order := PLAYERS["hard"](scene.battle, 0), EndMoves):
        scene.play(order)


def peril(scene, spot):
    """In elements, counting none of the enemy's own risk."""
    outlook = Outlook(scene.battle, DEFENDER, NORMAL)
    outlook.loss = [-1.0 * (element.side is DEFENDER) for element in scene.position.elements]
    return Reckoner(outlook, 0).peril(scene.position, scene[spot])


@pytest.mark.parametrize(("gap", "rolls"), [(190, 6), (230, 0)])
def test_it_sees_a_blow_from_a_move_away_and_no_further(gap, rolls):
    # Blades double auxilia, 5 against 3, on 6 rolls.
    scene = stage(attacker={OPEN.go(gap).opposite: "4Bd"}, defender={OPEN: "4Ax"})
    assert peril(scene, OPEN) == pytest.approx(rolls / 36, abs=1e-5)


def test_it_sees_that_an_element_with_its_back_to_the_wall_dies_if_beaten():
    cornered = at(840, 730, NORTH)
    scene = stage(attacker={cornered.go(190).opposite: "4Bd"}, defender={cornered: "4Ax"})
    assert peril(scene, cornered) == pytest.approx(26 / 36, abs=1e-5)


def test_it_sees_a_second_enemy_close_on_the_flank_if_there_are_two_pips():
    # 5 against 2, and beaten is destroyed: 30 rolls, on five PIP dice of six.
    scene = stage(attacker={OPEN.go(170).opposite: "4Bd", OPEN.left_flank.go(-150): "4Bd"}, defender={OPEN: "4Ax"})
    assert peril(scene, OPEN) == pytest.approx(30 / 36 * 5 / 6, abs=1e-5)


def test_it_takes_psiloi_from_where_a_flight_would_leave_the_table():
    psiloi = at(840, 250, NORTH)
    scene = stage(attacker={psiloi.go(180).opposite: "4Bd"}, defender={psiloi: "2Ps", **MANNED}, side=DEFENDER, pips=1)
    assert peril(scene, psiloi) > 0
    give_orders(scene)
    assert peril(scene, psiloi) == 0


def test_it_guards_its_general():
    enemies = {OPEN.go(190).opposite: "4Bd", OPEN.left_flank.go(-150): "4Bd"}
    scene = stage(attacker=enemies, defender={OPEN: "4Ax general", **MANNED}, side=DEFENDER, pips=1)
    give_orders(scene)
    assert not in_close_combat(scene.position, scene[OPEN])
    assert peril(scene, OPEN) == 0


def test_it_brings_a_flank_attack_with_a_charge_that_would_be_even_alone():
    target = OPEN.opposite
    troops = {OPEN.go(-170): "4Bd", target.left_flank.go(-150): "4Bd"}
    scene = stage(attacker=troops, defender={target: "4Bd", **MANNED}, pips=2)
    give_orders(scene)
    assert front_opponent(scene.position, scene[target])
    assert flankers(scene.position, scene[target])


def test_it_masses_against_the_weak_post_and_leaves_the_general_in_the_gate_alone():
    # 5 against 8 wins on 3 rolls and dies on 4; 5 against 9 wins on 1 and dies on 6.
    troops = {facing_post("capitoline", left=left).go(-100): "4Bd" for left in (-150, 10)}
    troops[facing_post("gate 1").go(-100)] = "4Bd"
    scene = stage(attacker=troops, defender={**MANNED, "gate 1": "4Bd general"})
    give_orders(scene)
    assert len(scene.position.assailants(scene.post("capitoline"))) == 2
    assert not scene.position.assailants(scene.post("gate 1"))


@pytest.mark.parametrize(("prey", "sallies"), [("2Ps", True), ("4Sp", False)])
def test_it_sallies_when_that_pays(prey, sallies):
    # Cavalry destroy psiloi that they beat, and can do nothing to spears.
    horse = at(1200, 540, NORTH)
    defender = {horse: "3Cv", **MANNED, "gate 1": "4Bd general"}
    scene = stage(attacker={at(1200, 850, SOUTH): prey}, defender=defender, side=DEFENDER)
    give_orders(scene)
    assert (scene.position.approach(scene[horse].base.centre) is Approach.OUTSIDE) == sallies


@pytest.mark.parametrize(("lost_post", "held"), [(LostPost.TWO, 1), (LostPost.EACH, 3), (LostPost.CUMULATIVE, 3)])
def test_it_gives_up_the_bastions_only_if_the_score_can_bear_it(lost_post, held):
    rome = read_scenario("rome").battle()
    game = History(BATTLE, open_battle(rome.position.ground, rome.attacker, rome.defender, Options(16, lost_post)), 0)
    list(play_on(game, {Side.DEFENDER: PLAYERS["hard"]}))
    position = game.state.position
    assert sum(position.posts[post].kind != "wall" for post in position.garrisons) == held
    assert position.garrisons[position.gates[0]].general


def test_it_takes_every_empty_strongpoint_though_only_the_first_counts_as_losses():
    troops = {facing_post(name).go(-100): "4Bd" for name in ("gate 1", "quirinal")}
    scene = stage(attacker={"capitoline": "4Bd", **troops}, side=ATTACKER, pips=2)
    give_orders(scene)
    assert all(scene.position.assailants(scene.post(name)) for name in ("gate 1", "quirinal"))


def test_what_it_made_of_a_wall_with_friends_below_does_not_linger_once_they_have_gone():
    def guard(y, bound):
        below = {at(x, y): "4Bd" for x in (640, 800, 960, 1120)}
        troops = {"wall 2": "4Bd", "gate 1": "4Bd general", **below}
        scene = stage(attacker={facing_post("wall 2").go(-100): "4Bd"}, defender=troops, side=DEFENDER, bound=bound)
        return Outlook(scene.battle, DEFENDER, HARD_DEFENCE).guard(scene["wall 2"], scene.post("wall 2"))

    # Nothing is remembered from one bound to another.
    guard(555, bound=2)
    assert guard(255, bound=2) == guard(255, bound=3)
