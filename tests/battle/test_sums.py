"""Support, overlaps, the general and the ground, in close combat."""

import pytest

from siege.battle.events import Lost
from tests.staging import HERE, THERE, patch, stage

rule = pytest.mark.rule
LEFT, RIGHT = HERE.go(left=160), HERE.go(left=-160)
FOES = ["El", "3Kn", "3Cv", "2LH", "SCh", "3Cm", "4Bd", "4Sp", "4Pk", "4Ax", "4Bw", "2Ps", "4Wb", "7Hd", "Art"]
MOUNTED = FOES[:6]
DEEP_RANKS_HELP = [foe for foe in FOES if foe not in ("3Cv", "2LH", "SCh", "4Bw", "2Ps")]


def added(code, friends, foe, **staging):
    """What the friends add to the element in front."""
    alone = stage({HERE: code}, {THERE: foe}, **staging).factors(HERE)[0]
    return stage({HERE: code, **friends}, {THERE: foe}, **staging).factors(HERE)[0] - alone


@rule("rear-support")
@pytest.mark.parametrize(
    ("code", "value", "foes"),
    [("4Pk", 3, DEEP_RANKS_HELP), ("4Wb", 1, DEEP_RANKS_HELP), ("4Sp", 1, ["3Kn", "4Sp"]), ("4Bd", 0, [])],
)
def test_a_second_rank_helps_against_some_foes_only(code, value, foes):
    found = {foe: added(code, {HERE.behind(code): code}, foe) for foe in FOES}
    assert found == {foe: value * (foe in foes) for foe in FOES}


@rule("rear-support")
def test_a_second_rank_is_of_the_same_type_and_lined_up():
    assert added("4Wb", {HERE.go(-60): "5Wb"}, "4Bd") == 1
    assert added("4Pk", {HERE.go(-60): "4Sp"}, "4Bd") == 0
    assert added("4Pk", {HERE.go(-61): "4Pk"}, "4Bd") == 0
    assert added("4Pk", {HERE.go(-60, left=5): "4Pk"}, "4Bd") == 0
    assert added("4Pk", {HERE.go(-120, turn=180): "4Pk"}, "4Bd") == 0


@rule("rear-support")
@pytest.mark.parametrize("code", ["4Pk", "4Wb", "4Sp"])
@pytest.mark.parametrize("rough", [patch("rough", 800, 1300, 1200, 1400), patch("rough", 800, 1460, 1200, 1500)])
def test_both_ranks_must_be_in_good_going(code, rough):
    assert added(code, {HERE.behind(code): code}, "4Sp", terrain=[rough]) == 0


@rule("rear-support")
def test_an_element_has_one_rear_support_at_most():
    assert added("4Pk", {HERE.go(-60): "4Pk", HERE.go(-120): "4Pk"}, "4Bd") == 3
    friends = {HERE.go(-60): "4Sp", LEFT.go(0): "4Sp", LEFT.go(-60): "2Ps"}
    assert added("4Sp", friends, "3Kn") == 1


@rule("psiloi-support")
@pytest.mark.parametrize("code", ["4Sp", "4Bd", "4Ax", "4Pk", "4Wb", "4Bw"])
def test_psiloi_back_spears_blades_and_auxilia_against_mounted_or_warband(code):
    found = [foe for foe in FOES if added(code, {HERE.behind(code): "2Ps"}, foe) == 1]
    assert found == ([*MOUNTED, "4Wb"] if code in ("4Sp", "4Bd", "4Ax") else [])


@rule("psiloi-support")
@pytest.mark.parametrize("beside", [LEFT, RIGHT])
def test_psiloi_also_help_from_behind_a_like_neighbour(beside):
    assert added("4Bd", {beside: "4Bd", beside.go(-60): "2Ps"}, "4Wb") == 1
    assert added("4Bd", {beside: "4Sp", beside.go(-60): "2Ps"}, "4Wb") == 0
    assert added("4Bd", {beside.go(-60): "2Ps"}, "4Wb") == 0
    assert added("4Bd", {beside: "4Bd", beside.go(-60): "2Ps", HERE.go(-60): "2Ps"}, "4Wb") == 1


@rule("supporter-lost")
@pytest.mark.parametrize(
    ("code", "behind", "foe", "lost"),
    [
        ("4Wb", "4Wb", "3Kn", True),
        ("4Sp", "4Sp", "3Kn", True),
        ("4Bd", "2Ps", "4Wb", True),
        ("4Pk", "4Pk", "El", False),
        ("4Wb", "4Wb", "SCh", False),
        ("4Bd", "4Bd", "4Wb", False),
    ],
)
def test_a_supporter_that_gave_one_from_directly_behind_dies_with_the_front_rank(code, behind, foe, lost):
    scene = stage({HERE: code, HERE.go(-60): behind}, {THERE: foe}).beat(HERE)
    assert [event.rule for event in scene.told(Lost)] == ["outcomes", "supporter-lost"][: 1 + lost]
    assert scene.destroyed(HERE.go(-60)) is lost


@rule("supporter-lost")
def test_psiloi_behind_a_neighbour_survive_and_so_does_a_supporter_whose_friend_only_recoils():
    scene = stage({HERE: "4Bd", LEFT: "4Bd", LEFT.go(-60): "2Ps"}, {THERE: "4Wb"}).beat(HERE)
    assert scene.destroyed(HERE) and not scene.destroyed(LEFT.go(-60))
    assert not stage({HERE: "4Wb", HERE.go(-60): "4Wb"}, {THERE: "4Bd"}).beat(HERE).told(Lost)


@rule("general")
def test_the_generals_element_adds_one():
    assert stage({HERE: "4Bd general"}, {THERE: "4Sp"}).factors(HERE) == (6, 4)
    assert stage({HERE: "4Bd"}, {THERE: "4Sp general"}).factors(HERE) == (5, 5)


@rule("overlap")
@pytest.mark.parametrize(
    ("friends", "penalty"),
    [
        ([LEFT], 1),
        ([RIGHT], 1),
        ([LEFT, RIGHT], 2),
        ([LEFT.go(-1)], 0),
        ([LEFT.go(left=1)], 0),
        ([LEFT.go(30)], 1),
        ([THERE.go(-20, left=160)], 1),
        ([LEFT.go(121)], 0),
        ([THERE.left_flank], 1),
        ([THERE.right_flank, LEFT], 1),
        ([THERE.right_flank, RIGHT], 2),
        ([THERE.behind("4Sp")], 1),
        ([LEFT, RIGHT, THERE.behind("4Sp")], 3),
    ],
)
def test_one_is_taken_off_for_each_flank_and_the_rear(friends, penalty):
    scene = stage({HERE: "4Bd"} | dict.fromkeys(friends, "4Bd"), {THERE: "4Sp"})
    assert scene.factors(HERE) == (5, 4 - penalty)


@rule("overlap")
def test_an_element_fighting_to_its_front_overlaps_side_to_side_but_not_corner_to_corner():
    assert stage({HERE: "4Bd", LEFT: "4Bd"}, {THERE: "4Sp", LEFT.opposite: "4Sp"}).factors(HERE) == (5, 4)
    ahead = LEFT.go(60)
    assert stage({HERE: "4Bd", ahead: "4Bd"}, {THERE: "4Sp", ahead.opposite: "4Sp"}).factors(HERE) == (5, 3)


@rule("overlap")
def test_an_element_freed_by_one_fight_overlaps_in_the_next():
    scene = stage({HERE: "4Bd", LEFT: "4Bd"}, {THERE: "4Sp", LEFT.opposite: "4Sp"}).win(LEFT)
    assert scene.factors(HERE) == (5, 3)


@rule("uphill")
@pytest.mark.parametrize(
    ("south", "north", "factors"),
    [(1300, 1500, (4, 3)), (1200, 1600, (4, 3)), (1400, 1800, (3, 4)), (1300, 1700, (3, 3)), (1000, 1300, (3, 3))],
)
@pytest.mark.parametrize("kind", ["gentle-hill", "steep-hill"])
def test_the_element_nearer_the_crest_is_uphill(kind, south, north, factors):
    assert stage({HERE: "4Ax"}, {THERE: "4Ax"}, terrain=[patch(kind, 600, south, 1400, north)]).factors(HERE) == factors


@rule("bad-going")
@pytest.mark.parametrize("code", FOES)
def test_bad_going_costs_two_once_only(code):
    def penalty(south, north):
        rough = stage({HERE: code}, {THERE: "4Ax"}, terrain=[patch("rough", 800, south, 1200, north)])
        return stage({HERE: code}, {THERE: "4Ax"}).factors(HERE)[0] - rough.factors(HERE)[0]

    at_home = code in ("4Ax", "4Bw", "4Wb", "2Ps")
    assert penalty(1300, 1500) == penalty(1300, 1700) == (0 if at_home else 2)
    assert penalty(1500, 1700) == (2 if code in MOUNTED else 0)


@rule("terrain")
@pytest.mark.parametrize(
    ("kind", "factor"), [("wood", 3), ("steep-hill", 3), ("marsh", 3), ("rough", 3), ("gentle-hill", 5)]
)
def test_one_corner_in_bad_going_is_enough(kind, factor):
    assert (
        stage({HERE: "4Bd"}, {THERE: "4Ax"}, terrain=[patch(kind, 1075, 1200, 1400, 1445)]).factors(HERE)[0] == factor
    )
