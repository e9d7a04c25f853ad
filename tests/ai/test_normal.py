"""What a person would expect of an opponent, each in a position where one thing is plainly right."""

from siege.ai.players import PLAYERS
from siege.battle.actions import Advance, EndMoves
from siege.battle.engagement import flankers, front_opponent, in_close_combat, is_supporting
from siege.battle.shooting import shots
from tests.staging import DEFENDER, NORTH, SOUTH, at, facing_post, stage

MANNED = dict.fromkeys(("capitoline", "gate 1", "quirinal"), "4Bd")
"""So that no empty strongpoint is a better prize than the one in question."""


def give_orders(scene):
    given = []
    while not isinstance(order := PLAYERS["normal"](scene.battle, 0), EndMoves):
        scene.play(order)
        given.append(order)
    return given


def test_one_pip_sends_a_whole_party_against_a_bastion():
    party = {facing_post("capitoline", left=left).go(-100): "4Bd" for left in (-150, 10)}
    scene = stage(attacker=party, defender={"capitoline": "5Wb"}, pips=1)
    assert isinstance(give_orders(scene)[0], Advance)
    assert len(scene.position.assailants(scene.post("capitoline"))) == len(party)


def test_it_storms_the_weaker_of_two_posts():
    scene = stage(attacker={at(1100, 760, SOUTH): "4Bd"}, defender={"gate 1": "2Ps", "wall 2": "4Bd"}, pips=1)
    give_orders(scene)
    assert scene.position.assailants(scene.post("gate 1"))


def test_it_rolls_along_the_wall():
    scene = stage(attacker={"wall 2": "4Bd"}, defender={"gate 1": "2Ps", "capitoline": "4Bd"}, pips=1)
    give_orders(scene)
    assert scene["wall 2"].attacking == scene.post("gate 1")


def test_it_goes_down_into_the_city_after_the_enemy():
    scene = stage(attacker={"wall 2": "4Bd"}, defender={at(840, 420): "3Ax", at(1700, 200): "4Bd general", **MANNED})
    give_orders(scene)
    assert front_opponent(scene.position, scene["wall 2"])


def test_the_reserve_plugs_an_empty_wall():
    reserve = at(840, 500)
    scene = stage(attacker={at(840, 800, SOUTH): "4Bd"}, defender={reserve: "5Wb", "gate 1": "4Bd"}, side=DEFENDER)
    give_orders(scene)
    assert scene.stands(reserve, "wall 2")


def test_the_defender_storms_a_lost_wall():
    scene = stage(attacker={"wall 2": "4Ax"}, defender={at(840, 460): "4Bd", **MANNED}, side=DEFENDER)
    give_orders(scene)
    assert scene.position.assailants(scene.post("wall 2"))


def test_warband_backs_warband():
    front = at(800, 400, NORTH)
    second = front.go(-200, 100)
    scene = stage(
        attacker={front.opposite: "4Bd"}, defender={front: "3Wb", second: "3Wb", **MANNED}, side=DEFENDER, pips=1
    )
    give_orders(scene)
    assert is_supporting(scene.position, scene[second])


def test_an_overlap_closes_onto_the_flank():
    front = at(800, 1500, SOUTH)
    scene = stage(attacker={front: "4Bd", front.go(0, 160): "4Bd"}, defender={front.opposite: "4Bd", **MANNED}, pips=1)
    give_orders(scene)
    assert flankers(scene.position, scene[front.opposite])


def test_a_general_is_not_thrown_into_a_losing_fight():
    general = at(800, 1500, SOUTH)
    scene = stage(attacker={general: "4Ax general"}, defender={general.go(180).opposite: "4Bd"})
    give_orders(scene)
    assert not in_close_combat(scene.position, scene[general])


def test_artillery_comes_into_range_and_then_stands_to_shoot():
    engine = at(840, 1250, SOUTH)
    scene = stage(attacker={engine: "Art"}, defender={"wall 2": "5Wb"})
    give_orders(scene)
    assert shots(scene.position, scene[engine])
    place = scene[engine].place
    scene.next_bound().next_bound()
    give_orders(scene)
    assert scene[engine].place == place


def test_bad_odds_are_refused_by_day_and_taken_as_night_comes_on():
    def attacks(bound):
        troops = {facing_post("wall 2").go(-100): "4Bd", at(840, 1200, SOUTH): "3Cv general"}
        scene = stage(attacker=troops, defender={"wall 2": "5Wb", **MANNED}, bound=bound)
        give_orders(scene)
        return bool(scene.position.assailants(scene.post("wall 2")))

    assert not attacks(2)
    assert attacks(15)
