"""Recoiling, fleeing and following up."""

from cmath import phase
from math import degrees

import pytest

from siege.battle.events import Lost
from siege.battle.forces import Fate
from siege.battle.troops import TROOPS
from tests.staging import EAST, HERE, NORTH, SOUTH, THERE, at, patch, stage

rule = pytest.mark.rule
CODES = ["El", "3Kn", "3Cv", "2LH", "SCh", "3Cm", "4Bd", "4Sp", "4Pk", "4Ax", "4Bw", "2Ps", "4Wb", "7Hd", "Art"]


def beaten(code, friends=(), enemies=(), spot=HERE, by="4Sp", **staging):
    """Spears kill nothing but artillery and chariots on a bare win, and do not follow up."""
    return stage({spot: code, **dict(friends)}, {spot.opposite: by, **dict(enemies)}, **staging).beat(spot)


@rule("recoil")
@pytest.mark.parametrize(("code", "paces"), [("4Bd", 60), ("3Bd", 80), ("3Cv", 120), ("5Wb", 120), ("El", 160)])
def test_a_recoil_is_straight_back_by_the_depth_of_the_base(code, paces):
    assert beaten(code).stands(HERE, HERE.go(-paces))


@rule("recoil")
@pytest.mark.parametrize(
    ("code", "passes"),
    [
        *((code, [c for c in CODES if c not in ("4Pk", "El")]) for code in ("3Kn", "3Cv", "2LH", "3Cm")),
        ("4Bd", ["4Bd", "4Sp"]),
        ("4Pk", ["4Bd"]),
        ("4Bw", ["4Bd"]),
        ("2Ps", [c for c in CODES if c != "2Ps"]),
        ("4Sp", []),
        ("4Ax", []),
        ("4Wb", []),
    ],
)
def test_a_recoil_passes_some_friends_and_pushes_the_rest_but_elephants(code, passes):
    second, depth = HERE.behind(code), TROOPS[code].depth
    for friend in CODES:
        scene = beaten(code, {second: friend})
        if friend in passes:
            assert scene.stands(HERE, second.behind(friend)) and scene.stands(second, second), friend
        elif friend == "El":
            assert scene.destroyed(HERE) and scene.stands(second, second)
        else:
            assert scene.stands(HERE, second) and scene.stands(second, second.go(-depth)), friend


@rule("recoil")
def test_with_no_room_beyond_a_friend_it_pushes_however_many_there_are():
    ranks = [HERE.go(-60 * rank) for rank in range(1, 5)]
    scene = beaten("4Bd", dict.fromkeys(ranks, "4Bd"))
    assert all(scene.stands(rank, rank.go(-60)) for rank in (HERE, *ranks))


@rule("recoil")
def test_friends_are_pushed_only_as_far_as_is_needed_even_if_not_lined_up():
    left, right, clear = HERE.go(-80, 100), HERE.go(-100, -100), HERE.go(-220, 100)
    scene = beaten("4Sp", {left: "4Sp", right: "4Sp", clear: "4Sp"})
    assert scene.stands(left, left.go(-40)) and scene.stands(right, right.go(-20)) and scene.stands(clear, clear)


@rule("recoil")
def test_a_recoil_does_not_slip_through_an_enemy_beside_the_friend_that_it_passes():
    friend, enemy = HERE.go(-120, 100), HERE.go(-190, -100, 180)
    assert beaten("3Cv", {friend: "LCh"}, {enemy: "4Bd"}).destroyed(HERE)


@rule("recoil")
@pytest.mark.parametrize("friend", [HERE.go(-130, turn=180), HERE.go(-90, turn=10), HERE.go(-160, turn=90)])
def test_a_friend_facing_another_way_can_be_neither_passed_nor_pushed(friend):
    scene = beaten("4Bd", {friend: "4Bd"})
    assert [(lost.element, lost.rule) for lost in scene.told(Lost)] == [(scene.ids[HERE], "recoil")]


@rule("recoil")
def test_a_friend_that_has_nowhere_to_go_cannot_be_pushed():
    scene = beaten("4Sp", {HERE.go(-60): "4Pk"}, terrain=[patch("waterway", 0, 1200, 2400, 1350)])
    assert scene.destroyed(HERE) and scene.stands(HERE.go(-60), HERE.go(-60))


@rule("recoil")
@pytest.mark.parametrize("enemy", [HERE.left_flank, HERE.right_flank, HERE.behind("4Bd")])
def test_an_enemy_front_on_flank_or_rear_destroys_a_recoil(enemy):
    scene = beaten("4Bd", enemies={enemy: "4Ax"})
    assert scene.destroyed(HERE) and not scene.destroyed(enemy)


@rule("recoil")
def test_an_overlap_does_not_hinder_a_recoil():
    assert beaten("4Bd", enemies={THERE.go(40, 160): "4Ax"}).stands(HERE, HERE.go(-60))


@rule("recoil")
@pytest.mark.parametrize("room", [59, 60])
def test_a_recoil_dies_at_the_table_edge_a_camp_or_water(room):
    assert beaten("4Bd", spot=at(60 + room, 1500, EAST)).destroyed(at(60 + room, 1500, EAST)) is (room < 60)
    assert beaten("4Bd", spot=at(1680, 2180 - room, SOUTH)).destroyed(at(1680, 2180 - room, SOUTH)) is (room < 60)
    assert beaten("4Bd", terrain=[patch("waterway", 0, 1200, 2400, 1440 - room)]).destroyed(HERE) is (room < 60)


@rule("recoil")
@pytest.mark.parametrize(
    ("enemy", "caught"),
    [
        pytest.param(HERE.go(-150, turn=180), True, id="its rear"),
        pytest.param(HERE.go(-170, 30, turn=160), True, id="its rear, aslant"),
        pytest.param(HERE.go(-130, 155, turn=60), True, id="its side, with a corner"),
        pytest.param(HERE.go(-170, 30, turn=90), False, id="its side, squarely"),
        pytest.param(HERE.go(-90), False, id="its front"),
        pytest.param(HERE.go(-90, 70, turn=-20), False, id="its front, with a corner"),
    ],
)
def test_a_recoil_into_an_enemy_is_fatal_and_sometimes_to_both(enemy, caught):
    scene = beaten("4Bd", enemies={enemy: "4Bd"})
    assert (scene.destroyed(HERE), scene.destroyed(enemy)) == (True, caught)


@rule("recoil")
def test_recoiling_elephants_trample_the_friends_that_they_meet():
    first, second, beyond = HERE.go(-160), HERE.go(-280, turn=180), HERE.go(-320)
    scene = beaten("El", {first: "4Bd", second: "4Bd", beyond: "4Bd"})
    assert scene.stands(HERE, first) and scene.stands(beyond, beyond)
    assert scene.destroyed(first) and scene.destroyed(second)


@rule("recoil")
def test_two_elephants_destroy_each_other():
    behind = HERE.go(-200)
    for scene in (beaten("El", {behind: "El"}), beaten("El", enemies={behind: "El"})):
        assert scene.destroyed(HERE) and scene.destroyed(behind)


@rule("flankers-recoil")
@pytest.mark.parametrize(("code", "lose"), [("4Ax", "beat"), ("4Ax", "double"), ("2Ps", "double")])
def test_flank_and_rear_attackers_recoil_with_their_friend_in_front(code, lose):
    flank, rear, overlap = THERE.left_flank, THERE.behind("4Bd"), HERE.go(left=160)
    scene = stage({HERE: code, flank: "4Bd", overlap: "4Bd"}, {THERE: "4Bd general"})
    assert getattr(scene, lose)(HERE).stands(flank, flank.go(-60)) and scene.stands(overlap, overlap)
    scene = stage({HERE: code, rear: "4Bd"}, {THERE: "4Bd general"})
    assert getattr(scene, lose)(HERE).stands(rear, rear.go(-60))


@rule("flankers-recoil")
def test_a_flank_attacker_stays_after_a_draw_or_when_hordes_stand():
    flank = THERE.left_flank
    assert stage({HERE: "4Ax", flank: "4Bd"}, {THERE: "4Bd"}).draw(HERE).stands(flank, flank)
    assert stage({HERE: "7Hd", flank: "4Bd"}, {THERE: "4Bd"}).beat(HERE).stands(flank, flank)


FAR = at(1000, 1900)


def fled(code, friends=(), enemies=(), spot=FAR, **staging):
    """Doubled by spears, cavalry, light horse and psiloi all flee."""
    return stage({spot: code, **dict(friends)}, {spot.opposite: "4Sp general", **dict(enemies)}, **staging).double(spot)


def swerve(scene):
    return round(degrees(phase(scene[FAR].place.facing / -FAR.facing)))


@rule("flight")
@pytest.mark.parametrize(("code", "depth", "move"), [("2Ps", 80, 300), ("3Cv", 120, 400), ("2LH", 120, 500)])
def test_flight_is_a_recoil_an_about_turn_and_a_full_move(code, depth, move):
    assert fled(code).stands(FAR, FAR.go(-2 * depth - move, turn=180))


@rule("flight")
@pytest.mark.parametrize("side", [1, -1])
def test_flight_swerves_as_little_as_it_can(side):
    """The nearest corner is 300 p on and 40 p aside: clearing it by half a base width takes 7.7 degrees."""
    blocker = FAR.go(-480, 120 * side)
    assert swerve(fled("3Cv", {blocker: "4Bd"})) == 10 * side
    assert swerve(fled("3Cv", enemies={blocker: "2Ps"})) == 10 * side
    assert swerve(fled("3Cv", {blocker: "2Ps"})) == 0
    assert swerve(fled("2Ps", {FAR.go(-240): "4Bd"})) == 0


@rule("flight")
@pytest.mark.parametrize(
    ("code", "kind", "swerves"),
    [
        ("3Cv", "wood", True),
        ("3Cv", "steep-hill", True),
        ("3Cv", "marsh", False),
        ("2LH", "wood", False),
        ("2Ps", "steep-hill", False),
        ("2Ps", "waterway", True),
    ],
)
def test_flight_avoids_water_and_unless_light_troops_woods_and_steep_hills(code, kind, swerves):
    assert (swerve(fled(code, terrain=[patch(kind, 600, 1300, 960, 1520)])) != 0) is swerves


@rule("flight")
def test_flight_through_bad_going_is_a_bad_going_move():
    assert fled("2LH", terrain=[patch("rough", 600, 1500, 1400, 1600)]).stands(FAR, FAR.go(-440, turn=180))


@rule("flight")
def test_flight_stops_where_it_is_blocked():
    water = [
        patch("waterway", *box) for box in [(0, 1300, 2400, 1500), (600, 1500, 800, 2000), (1200, 1500, 1400, 2000)]
    ]
    assert fled("2LH", terrain=water).stands(FAR, at(1000, 1500, SOUTH))


@rule("flight")
def test_flight_off_the_table_is_a_loss_and_one_that_cannot_recoil_is_destroyed():
    near_edge = at(1000, 2000, SOUTH)
    assert fled("2Ps", spot=near_edge)[near_edge].fate is Fate.FLED
    assert fled("2Ps", enemies={FAR.left_flank: "4Bd"}).destroyed(FAR)


@rule("follow-up")
@pytest.mark.parametrize("code", [*CODES, "5Wb", "HCh"])
def test_only_knights_chariots_warband_and_hordes_follow_up_and_by_their_own_depth(code):
    paces = {"3Kn": 120, "HCh": 160, "SCh": 160, "4Wb": 60, "5Wb": 120, "7Hd": 120}.get(code, 0)
    assert stage({HERE: code}, {THERE: "Art"}).win(HERE).stands(HERE, HERE.go(paces))
    assert stage({THERE: "Art"}, {HERE: code}).win(HERE).stands(HERE, HERE.go(paces))


@rule("follow-up")
def test_a_follow_up_comes_after_a_recoil_a_flight_or_a_breaking_off():
    assert stage({HERE: "5Wb"}, {THERE: "4Ax"}).win(HERE).stands(HERE, HERE.go(80))
    assert stage({HERE: "5Wb"}, {THERE: "2Ps"}).double(THERE).stands(HERE, HERE.go(120))
    assert stage({HERE: "4Ax"}, {THERE: "5Wb"}).move(HERE, HERE.go(-200)).stands(THERE, THERE.go(120))
    assert stage({HERE: "4Ax"}, {THERE: "4Bd"}).move(HERE, HERE.go(-200)).stands(THERE, THERE)


@rule("follow-up")
def test_a_supporting_warband_follows_up_too():
    second = HERE.go(-60)
    assert stage({HERE: "4Wb", second: "3Wb"}, {THERE: "4Bd"}).win(HERE).stands(second, HERE)
    assert stage({HERE: "4Wb", second: "3Wb"}, {THERE: "3Cv"}).win(HERE).stands(second, second)


@rule("follow-up")
@pytest.mark.parametrize(("kind", "paces"), [("wood", 0), ("steep-hill", 0), ("rough", 60)])
def test_nobody_follows_up_into_a_wood_or_a_steep_hill(kind, paces):
    scene = stage({HERE: "4Wb"}, {THERE: "4Ax"}, terrain=[patch(kind, 600, 1520, 1400, 1900)]).win(HERE)
    assert scene.stands(HERE, HERE.go(paces))


@rule("follow-up")
def test_nobody_follows_up_off_the_table():
    spot = at(1000, 2330, NORTH)
    assert stage({spot: "5Wb"}, {spot.opposite: "4Bd"}).win(spot).stands(spot, spot.go(70))
