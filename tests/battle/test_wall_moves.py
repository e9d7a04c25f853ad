"""Walking the wall, going up and down, gates, and fighting in the streets."""

import pytest

from siege.battle.actions import Follow
from siege.battle.events import Lost
from siege.battle.play import BATTLE
from siege.battle.state import Following
from siege.game.history import History
from tests.staging import ATTACKER, DEFENDER, NORTH, SOUTH, at, facing_post, stage

rule = pytest.mark.rule
WITHIN = at(1200, 540, NORTH)
"""On the road, just inside the gate."""


@rule("wall-walk")
def test_a_garrison_walks_to_the_next_post_of_any_kind_instead_of_a_move():
    scene = stage(defender={"wall 2": "4Bd"}, side=DEFENDER)
    assert [scene.bars("wall 2", post) for post in ("capitoline", "gate 1", "wall 3", "wall 1", "wall 2")] == [
        None, None, "wall-walk", "wall-walk", "wall-walk",
    ]  # fmt: skip
    assert scene.move("wall 2", "gate 1").stands("wall 2", "gate 1")
    assert scene.bars("wall 2", "wall 3") == "further-moves"
    assert (
        stage({"wall 4": "4Bd"}).bars("wall 4", "camp") == stage({"camp": "4Bd"}).bars("camp", "wall 4") == "wall-walk"
    )


@rule("up-and-down")
@pytest.mark.parametrize("side", [ATTACKER, DEFENDER])
def test_a_normal_move_from_the_face_goes_down_inside_or_up(side):
    def staged(key):
        return stage(**{side.value: {key: "4Bd"}}, side=side)

    assert staged("wall 2").bars("wall 2", at(700, 360, SOUTH)) is None
    assert staged("wall 2").bars("wall 2", at(700, 359, SOUTH)) == "move-distance"
    assert staged(at(700, 420)).bars(at(700, 420), "wall 2") is None
    assert staged(at(700, 419)).bars(at(700, 419), "wall 2") == "move-distance"


@rule("up-and-down")
def test_only_attackers_use_the_outside_of_a_wall_and_crossing_it_takes_two_moves():
    outside, inside = at(840, 700, SOUTH), at(840, 450, SOUTH)
    assert stage({"wall 2": "4Bd"}).bars("wall 2", outside) is None
    assert stage(defender={"wall 2": "4Bd"}, side=DEFENDER).bars("wall 2", outside) == "up-and-down"
    assert stage(defender={outside: "4Bd"}, side=DEFENDER).bars(outside, "wall 2") == "up-and-down"
    scene = stage({"wall 2": "4Bd"}, {outside: "4Bd"}, side=DEFENDER)
    assert scene.bars(outside, facing_post("wall 2")) == "up-and-down"
    scene = stage({outside: "4Ax"}, taken=["wall 2"])
    assert scene.bars(outside, inside) == "wall-blocks"
    assert scene.move(outside, "wall 2").bars(outside, inside) == "further-moves"


@rule("up-and-down")
def test_defenders_outside_may_enter_or_attack_a_gate_and_the_way_up_must_be_clear():
    road = at(1200, 700, SOUTH)
    assert stage(defender={road: "4Bd"}, side=DEFENDER).bars(road, "gate 1") is None
    assert stage({"gate 1": "4Bd"}, {road: "4Bd"}, side=DEFENDER).bars(road, facing_post("gate 1")) is None
    crowd = {at(x, 560): "4Bd" for x in (640, 800, 960, 1120)}
    assert stage(defender={at(840, 480): "4Ax"} | crowd, side=DEFENDER).bars(at(840, 480), "wall 2") == "clear-way"


@rule("through-the-gate")
@pytest.mark.parametrize("garrison", [{}, {"gate 1": "4Sp"}])
def test_defenders_pass_a_shut_gate_for_one_more_pip_and_its_width_is_no_distance(garrison):
    scene = stage(defender={WITHIN: "4Bd"} | garrison, side=DEFENDER, road=(2300, 2300 + 100j))
    assert scene.bars(WITHIN, WITHIN.go(281)) == "move-distance"
    assert scene.move(WITHIN, WITHIN.go(280)).battle.bound.pips == (4,)
    back = at(1200, 660, SOUTH)
    assert (
        stage(defender={back: "4Bd"} | garrison, side=DEFENDER, pips=1).bars(back, back.go(250)) == "through-the-gate"
    )


@rule("through-the-gate")
def test_the_gates_pip_is_on_top_of_others_and_is_paid_to_step_outside_from_it():
    scene = stage(defender={WITHIN: "7Hd general", "gate 1": "4Bd"}, side=DEFENDER, bound=2)
    assert scene.cost(scene.to(WITHIN, WITHIN.go(280))) == 3
    scene = stage(defender={"gate 1": "4Bd"}, side=DEFENDER)
    assert [scene.cost(scene.to("gate 1", end)) for end in (at(1200, 750), at(1040, 520))] == [2, 1]


@rule("through-the-gate", "open-gate")
def test_attackers_pass_only_an_open_gate_which_is_free_to_anyone_whose_enemy_is_not_in_it():
    road = at(1200, 660, SOUTH)
    assert stage({road: "4Bd"}).bars(road, road.go(250)) == "through-the-gate"
    assert stage({road: "4Bd"}, {"gate 1": "4Bd"}, opened=["gate 1"]).bars(road, road.go(250)) == "through-the-gate"
    for scene in (
        stage({road: "4Bd"}, opened=["gate 1"]),
        stage({road: "4Bd", "gate 1": "4Bd"}),
        stage(defender={road: "4Bd"}, taken=["gate 1"], side=DEFENDER),
    ):
        assert scene.cost(scene.to(road, road.go(250))) == 1


@rule("through-the-gate")
def test_nobody_passes_a_gate_whose_far_side_is_blocked():
    scene = stage(defender={WITHIN: "3Cv", at(1300, 700): "4Bd"}, side=DEFENDER)
    assert scene.bars(WITHIN, WITHIN.go(400)) == "clear-way"


def test_passing_a_gate_and_undoing_it_three_times_leaves_all_as_it_was():
    scene = stage(defender={WITHIN: "4Bd", "gate 1": "4Sp"}, side=DEFENDER)
    history = History(BATTLE, scene.battle, seed=1)
    for _ in range(3):
        assert history.play(scene.to(WITHIN, WITHIN.go(250))).state.bound.pips == (4,)
        history.undo()
        assert history.state == stage(defender={WITHIN: "4Bd", "gate 1": "4Sp"}, side=DEFENDER).battle


def sally(code="4Bd", spot=None, others=(), **staging):
    """Spears with their backs to the gate lose to an attacker."""
    spot = spot or at(1200, 720)
    scene = stage(
        {spot.opposite: code}, {spot: "4Ax" if code == "4Wb" else "4Sp", "gate 1": "4Bd", **dict(others)}, **staging
    )
    return scene.beat(spot), spot


@rule("follow-through-gate")
@pytest.mark.parametrize(
    ("spot", "passes"),
    [
        (at(1200, 720), True),
        (at(1279, 720), True),
        (at(1281, 720), False),
        (at(1200, 720, 65).go(15), True),
        (at(1200, 720, 115).go(15), True),
    ],
)
def test_a_recoil_whose_rear_meets_the_gate_ends_square_on_the_far_side(spot, passes):
    scene, spot = sally(spot=spot)
    assert scene.stands(spot, at(1200, 560)) if passes else scene.told(Lost)[0].rule == "recoil"


@rule("follow-through-gate")
@pytest.mark.parametrize(("degrees", "passes"), [(46, True), (44, False)])
def test_a_recoil_finds_the_gate_only_within_45_degrees_of_square(degrees, passes):
    spot = at(1200, 640, degrees).go(120 + 90)
    scene = stage({spot.opposite: "4Sp"}, {spot: "3Cv"}).beat(spot)
    assert scene.stands(spot, at(1200, 560)) if passes else scene.destroyed(spot)


@rule("follow-through-gate")
def test_a_recoil_dies_at_a_gate_that_it_could_not_use_or_with_no_room_beyond():
    scene, spot = sally(others={at(1300, 520): "4Bd"})
    assert scene.told(Lost)[0].rule == "follow-through-gate"
    assert stage({spot: "4Sp"}, {spot.opposite: "4Bd"}).beat(spot).destroyed(spot)
    assert stage({spot: "4Sp"}, {spot.opposite: "4Bd"}, taken=["gate 1"]).beat(spot).stands(spot, at(1200, 560))


@rule("follow-through-gate")
def test_the_opponent_may_follow_past_the_garrison_without_taking_the_gate():
    scene, spot = sally()
    assert isinstance(scene.battle.waiting, Following) and scene.battle.waiting.side is ATTACKER
    scene.play(Follow(through=True))
    assert scene.stands(spot.opposite, at(1200, 500, SOUTH)) and scene.stands(spot, at(1200, 500, NORTH))
    assert scene.stands("gate 1", "gate 1") and not scene.hold("gate 1").taken
    scene, spot = sally()
    assert scene.play(Follow(through=False)).stands(spot.opposite, spot.opposite)


@rule("follow-through-gate")
def test_warband_must_follow_through_if_there_is_room_for_both():
    scene, spot = sally("4Wb", at(1200, 740))
    assert scene.stands(spot.opposite, at(1200, 500, SOUTH))
    scene, spot = sally("4Wb", at(1200, 740), {at(1200, 460): "4Bd"})
    assert scene.stands(spot.opposite, at(1200, 680, SOUTH)) and scene.stands(spot, at(1200, 560))


@rule("street-fighting")
@pytest.mark.parametrize("winner", [ATTACKER, DEFENDER])
@pytest.mark.parametrize(("y", "paces"), [(300, 60), (1300, 0)])
def test_inside_the_city_every_winner_follows_up(winner, y, paces):
    spot = at(840, y, SOUTH)
    scene = stage(**{winner.value: {spot: "4Bd"}, winner.enemy.value: {spot.opposite: "4Sp"}})
    assert scene.win(spot).stands(spot, spot.go(paces))


@rule("street-fighting", "wall-blocks")
def test_a_recoil_into_the_works_is_fatal_and_the_follow_up_stops_there_and_attacks_nothing():
    spot = at(840, 480, NORTH)
    scene = stage({spot: "3Cv"}, {spot.opposite: "4Sp", "wall 2": "4Bd"}).win(spot)
    assert scene.destroyed(spot.opposite) and scene.stands(spot, at(840, 560)) and scene.combats() == []


@rule("wall-blocks")
def test_the_works_stop_a_flight_and_cannot_be_stood_on():
    spot = at(840, 1000, NORTH)
    assert stage({spot: "2Ps"}, {spot.opposite: "4Bd"}).double(spot).stands(spot, at(840, 640, SOUTH))
    assert stage({spot: "3Cv"}).bars(spot, at(840, 700)) == "wall-blocks"


@rule("wall-blocks")
def test_no_threat_zone_crosses_the_wall_and_a_garrison_has_none():
    ladder = at(840, 650, SOUTH)
    scene = stage({ladder: "4Bd"}, {at(840, 560): "4Bd", "wall 2": "4Bd"})
    assert scene.bars(ladder, ladder.go(0, 150)) is None
