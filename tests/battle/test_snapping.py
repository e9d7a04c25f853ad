"""A drag becomes the order that the player means."""

from cmath import phase
from math import degrees, hypot, radians, sin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from siege.battle.actions import Advance, March
from siege.battle.orders import Plan, judge
from siege.battle.snapping import SHORTEST, Arbiter, drag_element, set_down
from siege.battle.steering import drag_group, form_column, wheel_group
from siege.table.shapes import heading
from tests.staging import DEFENDER, HERE, SOUTH, THERE, at, facing_post, stage, storming

LINE = [HERE.go(left=160 * number) for number in range(4)]


def drag(scene, key, to, **how):
    return drag_element(Arbiter(scene.battle), scene[key], to, **how)


def steer(scene, keys, to, by=drag_group):
    return by(Arbiter(scene.battle), [scene[key] for key in keys], to)


def test_a_drag_within_reach_goes_where_it_is_let_go():
    scene = stage(attacker={HERE: "4Bd"})
    found = drag(scene, HERE, 900 + 1600j)
    assert (found.action.to.centre, found.refusal, found.plan.pips) == (900 + 1600j, None, 1)


def test_a_drag_that_goes_too_far_stops_at_a_full_move_and_says_why():
    scene = stage(attacker={HERE: "4Bd"})
    found = drag(scene, HERE, 1000 + 2100j)
    assert found.refusal.rule == "move-distance"
    assert scene.play(found.action).stands(HERE, HERE.go(200))


def test_a_drag_into_the_wall_stops_before_it():
    start = facing_post("wall 2").go(-150)
    scene = stage(attacker={start: "3Cv"})
    found = drag(scene, start, start.go(500).front)
    assert 150 - SHORTEST <= found.plan.length <= 150


def test_with_no_pips_a_long_drag_is_refused_for_want_of_them():
    found = drag(stage(attacker={HERE: "4Bd"}, pips=0), HERE, 1000 + 2100j)
    assert (found.action, found.refusal.rule) == (None, "pips")


def test_a_drag_that_comes_back_to_where_it_began_is_no_order():
    scene = stage(attacker={HERE: "4Bd"})
    found = drag(scene, HERE, scene[HERE].base.centre + 5)
    assert found.action is found.refusal is None


def test_a_turned_ghost_keeps_its_turn():
    scene = stage(attacker={HERE: "4Bd"})
    assert drag(scene, HERE, 1000 + 1560j, turn=heading(30)).action.to.facing == pytest.approx(heading(120))


def test_it_snaps_corner_to_corner_beside_a_friend():
    start = HERE.go(-150, 170)
    scene = stage(attacker={HERE: "4Bd", start: "4Ax"})
    assert scene.play(drag(scene, start, HERE.go(-20, 185).front).action).stands(start, HERE.go(left=160))


@pytest.mark.parametrize(("start", "point", "end"), [
    (HERE.go(-170, 30), THERE.go(-30), HERE),
    (THERE.left_flank.go(-100), THERE.go(-30, 75), THERE.left_flank),
])  # fmt: skip
def test_pointing_at_an_enemy_makes_contact_with_the_edge_meant(start, point, end):
    scene = stage(attacker={start: "3Cv"}, defender={THERE: "4Bd"})
    assert scene.play(drag(scene, start, point.front).action).stands(start, end)


def test_in_a_threat_zone_it_lines_up_with_the_enemy():
    start = HERE.go(-220, 30)
    scene = stage(attacker={start: "4Bd"}, defender={THERE: "4Bd"})
    assert scene.play(drag(scene, start, HERE.go(-130, 30).front).action).stands(start, HERE.go(-100))


def test_pointing_at_a_post_attacks_it():
    start = facing_post("wall 2").go(-100)
    scene = stage(attacker={start: "4Bd"}, defender={"wall 2": "5Wb"})
    scene.play(drag(scene, start, 840 + 600j).action)
    assert scene[start].attacking == scene.post("wall 2")


def test_cavalry_pointed_at_a_wall_are_refused_however_far_off():
    found = drag(stage(attacker={HERE: "3Cv"}), HERE, 840 + 600j)
    assert (found.action, found.refusal.rule) == (None, "no-mounted-escalade")


def test_a_garrison_dragged_into_the_city_comes_down_facing_it():
    scene = stage(attacker={"wall 2": "4Bd"})
    base = scene.play(drag(scene, "wall 2", 840 + 100j).action)["wall 2"].base
    assert (base.facing, base.front.imag) == (pytest.approx(-1j), pytest.approx(560 - 200, abs=SHORTEST))


def test_any_drag_backward_out_of_a_fight_breaks_off():
    spot = storming("wall 2")
    scene = stage(attacker={spot: "4Bd"}, defender={"wall 2": "4Bd"})
    assert scene.play(drag(scene, spot, spot.go(-120, 25).front).action).stands(spot, spot.go(-200))


def test_along_a_road_it_goes_a_road_move():
    start = at(1200, 1800, SOUTH)
    scene = stage(attacker={start: "4Bd"})
    assert scene.play(drag(scene, start, 1230 + 900j).action).stands(start, start.go(400))


def test_a_group_goes_at_the_pace_of_its_slowest():
    scene = stage(attacker={LINE[0]: "3Cv", LINE[1]: "4Bd"})
    assert scene.play(steer(scene, LINE[:2], 950 + 2200j).action).stands(LINE[0], LINE[0].go(200))


def test_a_group_slides_into_contact():
    enemy = HERE.go(150, 50).opposite
    scene = stage(attacker=dict.fromkeys(LINE[:2], "4Bd"), defender={enemy: "4Bd"})
    found = steer(scene, LINE[:2], 950 + 1900j)
    assert found.action.slide == pytest.approx(50)
    assert scene.play(found.action).stands(HERE, enemy.opposite)


def test_a_group_a_little_askew_squares_up_to_the_wall():
    first = facing_post("wall 2").go(-120, -80, 8)
    line = [first, first.go(left=160)]
    scene = stage(attacker=dict.fromkeys(line, "4Bd"))
    scene.play(steer(scene, line, 840 + 600j).action)
    assert scene.post("wall 2") in [scene[key].attacking for key in line]


def test_a_corner_wheels_the_group_and_sets_its_distance():
    scene = stage(attacker=dict.fromkeys(LINE, "3Cv"))
    right = HERE.go(left=-80).front
    found = wheel_group(Arbiter(scene.battle), [scene[key] for key in LINE], 0, right + 640 * heading(150))
    assert found.plan.length == pytest.approx(2 * hypot(640, 120) * sin(radians(15)))
    scene.play(found.action)
    assert [degrees(phase(scene[key].base.facing)) for key in LINE] == pytest.approx([60] * 4)
    assert scene[HERE].base.front_right == pytest.approx(right)


def test_elements_that_are_no_group_are_refused():
    scene = stage(attacker={LINE[0]: "4Bd", LINE[2]: "4Bd"})
    assert steer(scene, LINE[::2], 900 + 1700j).refusal.rule == "group"


def test_a_column_follows_the_road_out_through_a_gate():
    file = [at(1200, 500), at(1200, 440)]
    scene = stage(defender=dict.fromkeys(file, "4Bd"), side=DEFENDER)
    found = steer(scene, file, 1210 + 1400j)
    assert (type(found.action), found.plan.pips) == (March, 2)
    assert scene.play(found.action).stands(file[0], file[0].go(400 + 80))


def test_a_line_forms_column_behind_the_element_pointed_at():
    scene = stage(attacker=dict.fromkeys(LINE[:2], "4Bd"))
    scene.play(steer(scene, LINE[:2], LINE[1].go(120).front, form_column).action)
    assert scene.stands(LINE[1], LINE[1].go(120)) and scene.stands(LINE[0], LINE[1].go(60))


def test_in_deployment_one_put_on_a_friend_changes_places():
    scene = stage(defender={"wall 2": "4Bd", "gate 1": "5Wb"})
    found = set_down(scene.position, scene["wall 2"], [], 1200 + 600j)
    assert found.places == {scene.ids["wall 2"]: scene.post("gate 1"), scene.ids["gate 1"]: scene.post("wall 2")}


@given(x=st.floats(-200, 2600), y=st.floats(-200, 2600), turn=st.sampled_from([0, 15, -90, 180]))
def test_whatever_is_proposed_is_legal(x, y, turn):
    column = [at(1200, 900, SOUTH), at(1200, 960, SOUTH)]
    attacker = {**dict.fromkeys((*LINE, *column), "4Bd"), "wall 3": "4Ax", storming("wall 2"): "4Bd"}
    scene = stage(attacker=attacker, defender={HERE.go(180, 30).opposite: "5Wb", "wall 2": "4Bd"})
    arbiter, point = Arbiter(scene.battle), complex(x, y)
    found = [drag_element(arbiter, scene[key], point, turn=heading(turn)) for key in attacker]
    found += [drag_group(arbiter, [scene[key] for key in keys], point, turn) for keys in (LINE, column)]
    for each in found:
        assert each.action is None or isinstance(judge(scene.battle, each.action), Plan)
        assert not isinstance(each.action, Advance) or each.places.keys() == set(each.action.elements)
