"""Groups and columns."""

from itertools import combinations, pairwise
from math import radians, sin

import pytest

from siege.battle.actions import Advance, Leg
from siege.battle.columns import as_column
from siege.battle.groups import not_a_group
from siege.table.shapes import heading, nearest_on_line
from tests.staging import DEFENDER, EAST, HERE, SOUTH, THERE, Spot, at, patch, stage

rule = pytest.mark.rule


def line(count, first=HERE):
    """From left to right."""
    return [first.go(left=-160 * n) for n in range(count)]


def file(count, first=HERE, depth=60):
    return [first.go(-depth * n) for n in range(count)]


def blades(spots):
    return dict.fromkeys(spots, "4Bd")


def none_overlap(scene):
    return not any(a.base.overlaps(b.base) for a, b in combinations(scene.position.on_ground, 2))


@rule("group")
@pytest.mark.parametrize(
    ("other", "refusal"),
    [
        (HERE.go(0, 160), None),
        (HERE.go(-60), None),
        (HERE.go(0, 161), "group"),
        (HERE.go(-10, 160), "group"),
        (HERE.go(-60, 10), "group"),
        (HERE.go(-60, 160), "group"),
        (HERE.go(-60, 160, 180), "group"),
    ],
)
def test_a_group_faces_one_way_edge_to_edge_with_corners_touching(other, refusal):
    scene = stage(blades([HERE, other]))
    assert scene.refusal(scene.advance([HERE, other], 100)) == refusal


@rule("group")
def test_a_group_is_joined_through_its_own_members_and_none_is_in_contact():
    a, b, c = line(3)
    scene = stage(blades([a, b, c]))
    assert scene.refusal(scene.advance([a, c], 100)) == "group"
    scene = stage(blades([a, b, c]), {THERE: "4Bd"})
    assert (scene.refusal(scene.advance([a, b, c], 50)), scene.refusal(scene.advance([b, c], 50))) == ("group", None)


@rule("group")
def test_two_side_by_side_at_37_degrees_are_still_a_group_after_twenty_advances():
    pair = line(2, at(400, 1000, 37))
    scene = stage({pair[0]: "4Bd general", pair[1]: "4Bd"}, nightfall=30)
    for _ in range(20):
        scene.play(scene.advance(pair, 53.7)).next_bound().next_bound()
    assert not_a_group(scene.position, [scene[spot] for spot in pair]) is None and none_overlap(scene)
    assert all(scene.stands(spot, spot.go(20 * 53.7)) for spot in pair)


@rule("group-move")
def test_a_group_goes_forward_at_the_pace_of_its_slowest():
    a, b = line(2)
    scene = stage({a: "3Cv", b: "4Ax"})
    assert scene.refusal(scene.advance([a, b], 301)) == "move-distance"
    assert scene.refusal(scene.advance([a, b], -50)) == "group-move"
    assert scene.play(scene.advance([a, b], 300)).stands(a, a.go(300)) and scene.stands(b, b.go(300))
    assert scene.battle.bound.pips == (5,)


@rule("group-move")
@pytest.mark.parametrize(("degrees", "pivot"), [(30, 920 + 1500j), (-30, 1560 + 1500j)])
def test_four_wheel_as_one_body_and_the_outer_corner_sets_the_distance(degrees, pivot):
    four = line(4)
    slow = stage(dict.fromkeys(four, "4Ax"))
    assert 300 < 2 * 640 * sin(radians(15)) < 400
    assert slow.refusal(slow.advance(four, wheel=degrees)) == "move-distance"
    assert slow.refusal(slow.advance(four, wheel=degrees * 26 / 30)) is None
    scene = stage(dict.fromkeys(four, "3Cv"))
    scene.play(scene.advance(four, wheel=degrees))
    turn = heading(degrees)
    assert all(scene.stands(spot, Spot(pivot + (spot.front - pivot) * turn, spot.facing * turn)) for spot in four)


@rule("group-move")
def test_the_legs_of_a_move_add_up():
    pair = line(2)
    scene = stage(blades(pair))
    ids = scene.advance(pair).elements
    assert scene.refusal(Advance(ids, (Leg(0, 100), Leg(10, 0), Leg(0, 40)))) is None
    assert scene.refusal(Advance(ids, (Leg(0, 100), Leg(10, 0), Leg(0, 50)))) == "move-distance"


@rule("group-move")
@pytest.mark.parametrize(
    ("offset", "ahead", "refusal"), [(80, 200, None), (-80, 100, None), (81, 200, "group-move"), (40, 30, "group-move")]
)
def test_a_group_slides_half_a_base_width_to_line_up_with_enemy_close_ahead(offset, ahead, refusal):
    pair = line(2)
    scene = stage(blades(pair), {HERE.go(200, offset, 180): "4Bd"})
    assert scene.refusal(scene.advance(pair, ahead, slide=offset)) == refusal


@rule("group-move", "threat-zone")
def test_a_group_neither_slides_for_nothing_nor_enters_a_zone_out_of_line():
    pair = line(2)
    scene = stage(blades(pair), {HERE.go(300, 40, 180): "4Bd"})
    assert scene.refusal(scene.advance(pair, 200, slide=20)) == "group-move"
    assert scene.refusal(scene.advance(pair, 200)) == "threat-zone"


@rule("group-move")
def test_a_group_cannot_jump_or_go_round_a_friend():
    pair = line(2)
    scene = stage(dict.fromkeys(pair, "3Cv") | {HERE.go(100, 150): "4Bd"})
    assert scene.refusal(scene.advance(pair, 400)) == "group-move"


@rule("column")
def test_only_a_column_crosses_bad_going_or_has_the_good_of_a_road():
    rough, pair, column = [patch("rough", 600, 1550, 1400, 1570)], line(2), file(3)
    scene = stage(blades(pair), terrain=rough)
    assert scene.refusal(scene.advance(pair, 200)) == "column"
    scene = stage(blades(column), terrain=rough)
    scene.play(scene.march(column, HERE.go(200)))
    assert all(scene.stands(spot, spot.go(200)) for spot in column) and scene.battle.bound.pips == (5,)
    pair, column = line(2, at(1200, 1200)), file(3, at(1200, 1200))
    scene = stage(blades(pair))
    assert scene.refusal(scene.advance(pair, 400)) == "move-distance"
    scene = stage(blades(column))
    assert scene.play(scene.march(column, column[0].go(400))).stands(column[2], column[2].go(400))


@rule("column")
def test_a_column_goes_forward_at_the_pace_of_its_slowest():
    column = [HERE, HERE.go(-120)]
    scene = stage({column[0]: "3Cv", column[1]: "4Bd"})
    assert [scene.refusal(scene.march(column, HERE.go(paces))) for paces in (200, 201, -50)] == [
        None, "move-distance", "column",
    ]  # fmt: skip


@rule("column", "road-move")
@pytest.mark.parametrize("bend", [-90, -45, 20, 60])
@pytest.mark.parametrize(("code", "depth"), [("4Bd", 60), ("3Cv", 120)])
def test_a_column_follows_a_road_round_a_bend_and_is_still_a_column(bend, code, depth):
    corner, onward = 1200 + 1400j, heading(90 + bend)
    road = (1200, corner, corner + onward * 1200)
    column = file(4, at(1200, 1300), depth)
    scene = stage(dict.fromkeys(column, code), road=road)
    for paces in (150, 350, 550, 750, 900):
        scene.play(scene.march(column, Spot(corner + onward * paces, onward)))
        bases = [scene[spot].base for spot in column]
        assert all(abs(nearest_on_line(p, road) - p) < 0.1 for base in bases for p in (base.front, base.rear))
        assert none_overlap(scene) and all(a.distance(b) < 1 for a, b in pairwise(bases))
        assert as_column(scene.position, [scene[spot] for spot in column]) == tuple(scene.ids[s] for s in column)
    assert scene.stands(column[3], Spot(corner + onward * (900 - 3 * depth), onward))


@rule("column")
def test_off_the_road_a_column_follows_its_leader():
    column = file(3)
    scene = stage(blades(column))
    scene.play(scene.march(column, HERE.go(120, -40, -30)))
    assert as_column(scene.position, [scene[spot] for spot in column]) == tuple(scene.ids[s] for s in column)
    assert none_overlap(scene) and scene[column[2]].base.front.imag > 1400


@rule("column", "through-the-gate")
@pytest.mark.parametrize("paces", [130, 180, 300])
def test_a_column_passes_a_shut_gate_for_one_more_pip_and_may_stop_astride_it(paces):
    column = file(4, at(1200, 540))
    scene = stage(defender=blades(column) | {"gate 1": "4Sp"}, side=DEFENDER)
    scene.play(scene.march(column, column[0].go(paces + 80)))
    assert scene.battle.bound.pips == (4,) and none_overlap(scene)
    assert all(scene.position.is_free(scene[spot].base, [scene.ids[spot]]) for spot in column)
    scene.play(scene.march(column, column[0].go(paces + 380)))
    assert all(scene.stands(spot, spot.go(paces + 380)) for spot in column)


@rule("column")
def test_a_line_forms_a_column_those_that_can_falling_in_and_the_rest_edging_toward_it():
    a, b, c = line(3)
    scene = stage(blades([a, b, c]))
    scene.play(scene.march([a, b, c], a.go(100)))
    assert scene.stands(a, a.go(100)) and scene.stands(b, a.go(40)) and scene.stands(c, b)
    assert scene.battle.bound.pips == (5,)


@rule("column", "group")
def test_scattered_elements_cannot_form_a_column():
    apart = [HERE, HERE.go(-100)]
    scene = stage(blades(apart))
    assert scene.refusal(scene.march(apart, HERE.go(50))) == "group"


@rule("further-moves")
def test_a_line_of_warband_charges_on_a_second_move_if_one_of_it_makes_contact():
    three = line(3, HERE.go(-380))
    scene = stage(dict.fromkeys(three, "4Wb"), {THERE: "4Bd"})
    scene.play(scene.advance(three, 200))
    assert scene.refusal(scene.advance(three, 10)) == "further-moves"
    assert scene.play(scene.advance(three, 180)).factors(three[0]) == (3, 4)


@rule("assault-contact")
def test_a_line_that_reaches_the_wall_attacks_each_section_once():
    three = line(3, at(1040, 800, SOUTH))
    scene = stage(blades(three))
    scene.play(scene.advance(three, 160))
    assert [scene[spot].attacking for spot in three] == [scene.post("wall 2"), None, None]


@rule("wall-blocks")
def test_a_group_cannot_march_over_the_wall():
    pair = line(2, at(1500, 700, SOUTH))
    scene = stage(dict.fromkeys(pair, "3Cv"))
    assert scene.refusal(scene.advance(pair, 400)) == "group-move"
    pair = line(2, at(2300, 1500, EAST))
    scene = stage(blades(pair))
    assert scene.refusal(scene.advance(pair, 101)) == "clear-way"
