"""One element's move: how far, by what way, past whom, and into what contact."""

import pytest

from siege.battle.actions import EndMoves
from siege.battle.orders import judge
from tests.staging import HERE, SOUTH, THERE, at, patch, stage

rule = pytest.mark.rule
ON_ROAD = at(1200, 1200)


@rule("move-distance")
@pytest.mark.parametrize(("code", "paces"), [("4Bd", 200), ("4Ax", 300), ("3Cv", 400), ("2LH", 500)])
def test_one_element_goes_its_move_in_any_direction(code, paces):
    scene = stage({HERE: code})
    for ahead, left in [(1, 0), (-1, 0), (0, 1), (-0.6, -0.8)]:
        assert scene.bars(HERE, HERE.go(ahead * paces, left * paces)) is None
        assert scene.bars(HERE, HERE.go(ahead * (paces + 1), left * (paces + 1))) == "move-distance"
    assert scene.move(HERE, HERE.go(50, 20, 30)).stands(HERE, HERE.go(50, 20, 30))


@rule("move-distance")
def test_the_corner_that_goes_furthest_is_measured():
    """Turning about, a front corner goes 160 p across, so it may go 120 p along."""
    scene = stage({HERE: "4Bd"})
    assert scene.bars(HERE, HERE.go(-120, turn=180)) is None
    assert scene.bars(HERE, HERE.go(-121, turn=180)) == "move-distance"


@rule("move-distance")
@pytest.mark.parametrize("south", [1300, 1540, 1690], ids=["starts in it", "crosses it", "ends in it"])
def test_any_bad_going_limits_the_whole_move(south):
    rough = [patch("rough", 600, south, 1400, south + (100 if south == 1300 else 20))]
    assert stage({HERE: "3Cv"}, terrain=rough).bars(HERE, HERE.go(200)) is None
    assert stage({HERE: "3Cv"}, terrain=rough).bars(HERE, HERE.go(201)) == "move-distance"
    assert stage({HERE: "4Ax"}, terrain=rough).bars(HERE, HERE.go(300)) is None


@rule("move-distance")
def test_artillery_enters_bad_going_only_by_road():
    scene = stage({HERE: "Art", ON_ROAD: "Art"}, terrain=[patch("rough", 600, 1520, 1400, 1900)])
    assert scene.bars(HERE, HERE.go(30)) == "move-distance"
    assert scene.bars(ON_ROAD, ON_ROAD.go(400)) is None


@rule("terrain")
def test_a_waterway_is_impassable_and_a_gentle_hill_is_good_going():
    scene = stage(
        {HERE: "3Cv"}, terrain=[patch("waterway", 0, 1550, 2400, 1650), patch("gentle-hill", 0, 900, 2400, 1300)]
    )
    assert scene.bars(HERE, HERE.go(100)) == "terrain"
    assert scene.bars(HERE, HERE.go(400)) == "clear-way"
    assert scene.bars(HERE, HERE.go(-400)) is None


@rule("road-move")
@pytest.mark.parametrize(("code", "paces"), [("4Bd", 400), ("3Kn", 400), ("2LH", 500)])
def test_a_road_move_ignores_the_going(code, paces):
    scene = stage({ON_ROAD: code}, terrain=[patch("wood", 900, 1000, 1500, 1900)])
    assert scene.bars(ON_ROAD, ON_ROAD.go(paces)) is None
    assert scene.bars(ON_ROAD, ON_ROAD.go(paces + 1)) == "move-distance"


@rule("road-move")
def test_a_road_move_starts_and_ends_within_twenty_paces_of_the_centre_line():
    assert stage({ON_ROAD: "4Bd"}).bars(ON_ROAD, ON_ROAD.go(300, 19)) is None
    assert stage({ON_ROAD: "4Bd"}).bars(ON_ROAD, ON_ROAD.go(300, 21)) == "move-distance"
    assert stage({ON_ROAD.go(0, 21): "4Bd"}).bars(ON_ROAD.go(0, 21), ON_ROAD.go(300)) == "move-distance"


@rule("road-move")
def test_a_road_is_measured_round_its_bends():
    start, road = at(1200, 1300), (1200, 1200 + 1400j, 1500 + 1400j, 1500 + 1500j, 1200 + 1500j, 1200 + 2400j)
    assert stage({start: "4Bd"}, road=road).bars(start, start.go(350)) == "move-distance"


@rule("clear-way")
def test_an_element_backs_out_of_a_line_and_goes_round_a_friends_corner():
    scene = stage({HERE: "4Ax", HERE.go(left=160): "4Ax", HERE.go(left=-160): "4Ax"})
    assert scene.bars(HERE, HERE.go(-200)) is None
    assert scene.bars(HERE, HERE.go(-80, 160)) is None
    assert scene.bars(HERE, HERE.go(-40, 80)) == "clear-way"


@rule("clear-way")
@pytest.mark.parametrize(("gap", "refusal"), [(160, None), (144, "clear-way"), (0, "clear-way")])
def test_a_gap_must_be_a_base_width(gap, refusal):
    line = {HERE.go(100, side * (gap / 2 + 80 + 160 * n)): "4Bd" for side in (1, -1) for n in range(2)}
    assert stage({HERE: "3Cv", **line}).bars(HERE, HERE.go(300)) == refusal


@rule("clear-way")
@pytest.mark.parametrize(("gap", "refusal"), [(160, None), (120, "clear-way")])
def test_a_gap_between_water_and_the_table_edge_must_be_a_base_width_too(gap, refusal):
    start = at(80, 1500)
    scene = stage({start: "2LH"}, terrain=[patch("waterway", gap, 1550, 1000, 1700)])
    assert scene.bars(start, start.go(400)) == refusal


@rule("clear-way")
def test_nobody_moves_off_the_table_or_through_an_enemy():
    assert stage({at(100, 1500): "4Bd"}).bars(at(100, 1500), at(79, 1500)) == "clear-way"
    line = {HERE.go(100, left): "2Ps" for left in (-160, 0, 160)}
    assert stage({HERE: "2Ps"}, line).bars(HERE, HERE.go(280, 0)) == "clear-way"


@rule("through-friends")
@pytest.mark.parametrize(
    ("code", "friend", "passes"),
    [
        ("3Cv", "2Ps", True),
        ("El", "2Ps", True),
        ("2Ps", "4Bd", True),
        ("2Ps", "3Kn", True),
        ("2Ps", "2Ps", True),
        ("4Ax", "2Ps", False),
        ("3Cv", "4Bd", False),
        ("3Cv", "2LH", False),
    ],
)
@pytest.mark.parametrize("turn", [0, 180])
def test_mounted_pass_through_psiloi_and_psiloi_through_anything(code, friend, passes, turn):
    line = {HERE.go(10 if turn else 130, left, turn): friend for left in (-160, 0, 160)}
    assert stage({HERE: code, **line}).bars(HERE, HERE.go(300)) == (None if passes else "clear-way")


@rule("through-friends")
def test_passing_through_needs_a_parallel_friend_and_room_beyond():
    sideways = {HERE.go(100, left, 90): "El" for left in (-80, 80, 240)}
    assert stage({HERE: "2Ps", **sideways}).bars(HERE, HERE.go(290)) == "clear-way"
    assert stage({HERE: "2Ps", HERE.go(60): "4Bd"}).bars(HERE, HERE.go(139)) == "clear-way"


@rule("threat-zone")
def test_an_element_in_a_threat_zone_fights_lines_up_or_goes_straight_back():
    start = HERE.go(-100, 40)
    scene = stage({start: "4Ax"}, {THERE: "4Bd"})
    assert [scene.bars(start, end) for end in (HERE, HERE.go(-90), start.go(-20), start.go(-250))] == [None] * 4
    for end in (start.go(0, 200), start.go(-200, 10), start.go(20), start.go(-200, turn=10)):
        assert scene.bars(start, end) == "threat-zone"


@rule("threat-zone")
@pytest.mark.parametrize(
    ("start", "pinned"), [((-159, 0), True), ((-160, 0), False), ((-50, 159), True), ((-50, 160), False)]
)
def test_the_zone_is_a_square_of_one_base_width(start, pinned):
    spot = HERE.go(*start)
    assert stage({spot: "4Ax"}, {THERE: "4Bd"}).bars(spot, spot.go(0, 100)) == ("threat-zone" if pinned else None)


@rule("threat-zone")
def test_an_element_entering_a_zone_must_line_up_and_cannot_cross_it():
    start = HERE.go(-20, 170)
    scene = stage({start: "3Cv"}, {THERE: "4Bd"})
    assert scene.bars(start, HERE.go(-20)) is None
    assert scene.bars(start, HERE.go(-20, 30)) == "threat-zone"
    assert scene.bars(start, HERE.go(-20, -170)) == "threat-zone"
    assert stage({start: "2LH"}, {THERE: "4Bd"}).bars(start, HERE.go(-20, -170)) is None, "it has the move to go round"


@rule("threat-zone")
def test_the_zone_reaches_only_the_first_element_in_it():
    second = HERE.go(-80, 20)
    assert stage({HERE.go(-10): "4Bd", second: "4Ax"}, {THERE: "4Bd"}).bars(second, second.go(0, 200)) is None


@rule("threat-zone")
def test_an_element_answers_an_enemy_that_threatened_it_at_the_start():
    start, next_along = HERE.go(-50), THERE.go(0, 160)
    assert stage({start: "4Ax"}, {THERE: "4Bd", next_along: "4Bd"}).bars(start, next_along.opposite) == "threat-zone"
    between = HERE.go(-50, -10)
    assert stage({between: "4Ax"}, {THERE: "4Bd", next_along: "4Bd"}).bars(between, next_along.opposite) is None


@rule("threat-zone")
def test_outcome_moves_ignore_threat_zones():
    watcher = HERE.go(-160, 150, -90)
    assert stage({HERE: "4Bd"}, {THERE: "4Sp", watcher: "4Sp"}).beat(HERE).stands(HERE, HERE.go(-60))


@rule("threat-zone", "breaking-off")
@pytest.mark.parametrize(("start", "refusal"), [(HERE.go(-50), "threat-zone"), (HERE, "breaking-off")])
def test_going_straight_back_is_not_going_round_a_friend(start, refusal):
    assert stage({start: "3Cv", start.go(-130): "4Bd"}, {THERE: "4Bd"}).bars(start, start.go(-250)) == refusal
    assert stage({start: "3Cv", start.go(-130): "2Ps"}, {THERE: "4Bd"}).bars(start, start.go(-250)) is None


@rule("contact")
@pytest.mark.parametrize("contact", [HERE, THERE.left_flank, THERE.right_flank, THERE.behind("3Cv")])
def test_contact_is_lined_up_on_the_front_a_flank_or_the_rear(contact):
    start = contact.go(-170)
    scene = stage({start: "4Bd"}, {THERE: "3Cv"})
    for left in (-20, 20):
        assert scene.bars(start, contact.go(0, left)) == ("threat-zone" if contact == HERE else "contact")
    assert len(scene.move(start, contact).combats()) == 1


@rule("contact")
def test_artillery_never_moves_into_contact():
    assert stage({HERE.go(-170): "Art"}, {THERE: "4Bd"}).bars(HERE.go(-170), HERE) == "contact"


@rule("swing-to-flank")
def test_an_overlap_swings_onto_the_flank_however_far_its_corners_go():
    overlap = HERE.go(left=160)
    assert stage({HERE: "4Bd", overlap: "4Bd"}, {THERE: "4Sp"}).bars(overlap, THERE.right_flank) is None
    short = overlap.go(-1)
    assert stage({HERE: "4Bd", short: "4Bd"}, {THERE: "4Sp"}).bars(short, THERE.right_flank) == "move-distance"


@rule("swing-to-flank")
def test_the_swing_is_onto_that_flank_only_needs_room_and_heeds_threat_zones():
    overlap = HERE.go(left=160)
    army = {HERE: "4Bd", overlap: "4Bd"}
    assert stage(army, {THERE: "4Sp"}).bars(overlap, THERE.left_flank) == "move-distance"
    assert stage(army | {overlap.go(200): "4Bd"}, {THERE: "4Sp"}).bars(overlap, THERE.right_flank) == "clear-way"
    watcher = overlap.go(0, 200, -90)
    assert stage(army, {THERE: "4Sp", watcher: "4Sp"}).bars(overlap, THERE.right_flank) == "threat-zone"


@rule("turn-to-face")
@pytest.mark.parametrize("contact", [THERE.left_flank, THERE.right_flank, THERE.behind("4Sp")])
def test_an_element_contacted_only_in_flank_or_rear_turns_when_moving_is_over(contact):
    scene = stage({contact.go(-50): "4Bd"}, {THERE: "4Sp"}).move(contact.go(-50), contact)
    assert scene.stands(THERE, THERE)
    assert scene.end_moves().stands(THERE, contact.opposite) and scene.factors(THERE) == (4, 5)


@rule("turn-to-face")
def test_an_element_fighting_to_its_front_does_not_turn():
    assert stage({HERE: "4Bd", THERE.left_flank: "4Bd"}, {THERE: "4Sp"}).end_moves().stands(THERE, THERE)


@rule("turn-to-face", "overlap")
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (THERE.left_flank, THERE.right_flank),
        (THERE.right_flank, THERE.left_flank),
        (THERE.left_flank, THERE.behind("4Sp")),
        (THERE.behind("4Sp"), THERE.right_flank),
    ],
)
def test_it_faces_the_first_enemy_that_touched_it_and_the_second_still_counts(first, second):
    scene = stage({first.go(-50): "4Bd", second.go(-50): "4Bd"}, {THERE: "4Sp"})
    scene.move(first.go(-50), first).move(second.go(-50), second).end_moves()
    assert scene.stands(THERE, first.opposite)
    assert scene.factors(THERE) == (3, 5)
    assert scene.beat(THERE).destroyed(THERE)


@rule("turn-to-face")
def test_two_contacted_in_flank_by_one_both_turn_the_second_behind_the_first():
    flank, second = THERE.left_flank, THERE.behind("4Pk")
    scene = stage({flank: "4Bd"}, {THERE: "4Pk", second: "4Pk"}).end_moves()
    assert scene.stands(THERE, flank.opposite) and scene.stands(second, flank.opposite.behind("4Pk"))
    assert scene.factors(THERE) == (6, 5)


@rule("turn-to-face")
def test_with_no_room_to_turn_it_fights_where_it_stands_and_cannot_recoil():
    scene = stage({THERE.left_flank: "4Bd"}, {THERE: "4Sp"}, terrain=[patch("waterway", 600, 1600, 1070, 1800)])
    assert scene.end_moves().stands(THERE, THERE)
    assert scene.beat(THERE).destroyed(THERE)


@rule("breaking-off")
def test_breaking_off_is_at_least_200_paces_straight_back():
    scene = stage({HERE: "3Cv"}, {THERE: "4Bd"})
    assert [scene.bars(HERE, HERE.go(-paces)) for paces in (199, 200, 400, 401)] == [
        "breaking-off", None, None, "move-distance",
    ]  # fmt: skip
    assert scene.bars(HERE, HERE.go(-250, 10)) == scene.bars(HERE, HERE.go(-250, turn=10)) == "breaking-off"
    assert scene.move(HERE, HERE.go(-200)).play(EndMoves()).due() == []


@rule("breaking-off")
@pytest.mark.parametrize("enemy", [HERE.left_flank, HERE.right_flank])
def test_an_element_contacted_in_flank_cannot_break_off(enemy):
    assert stage({HERE: "3Cv"}, {THERE: "4Bd", enemy: "4Bd"}).bars(HERE, HERE.go(-200)) == "breaking-off"


@rule("further-moves")
@pytest.mark.parametrize(
    ("code", "bound", "again"),
    [("4Bd", 1, False), ("3Cv", 1, False), ("2Ps", 1, True), ("2Ps", 2, False), ("2LH", 2, True)],
)
def test_light_horse_move_again_and_psiloi_in_their_first_bound(code, bound, again):
    scene = stage({HERE: f"{code} general"}, bound=bound).move(HERE, HERE.go(100))
    assert scene.bars(HERE, HERE.go(200)) == (None if again else "further-moves")
    if again:
        assert scene.move(HERE, HERE.go(200)).move(HERE, HERE.go(300)).battle.bound.pips == (3,)


@rule("further-moves")
@pytest.mark.parametrize(("aside", "refusal"), [(321, None), (319, "further-moves")])
@pytest.mark.parametrize("enemy_at", [0, 280, 560], ids=["start", "middle", "end"])
def test_light_horse_moving_again_stay_over_a_base_width_from_the_enemy(aside, refusal, enemy_at):
    scene = stage({HERE.go(-10): "2LH"}, {HERE.go(enemy_at - 60, aside): "4Bd"}).move(HERE.go(-10), HERE)
    assert scene.bars(HERE.go(-10), HERE.go(500)) == refusal


@rule("further-moves")
@pytest.mark.parametrize("code", ["4Wb", "SCh"])
def test_warband_and_chariots_move_again_once_to_join_a_fight(code):
    start, overlap = HERE.go(-380), HERE.go(0, 160)
    scene = stage({start: code}, {THERE: "4Bd"}).move(start, HERE.go(-180))
    assert (scene.bars(start, HERE), scene.bars(start, HERE.go(-170))) == (None, "further-moves")
    scene = stage({HERE: "4Bd", overlap.go(-300): code}, {THERE: "4Bd"}).move(overlap.go(-300), overlap.go(-150))
    assert scene.move(overlap.go(-300), overlap).bars(overlap.go(-300), THERE.right_flank) == "further-moves"


@rule("further-moves")
@pytest.mark.parametrize(("front", "refusal"), [("4Wb", None), ("4Bd", "further-moves")])
def test_warband_move_again_to_give_rear_support(front, refusal):
    start = HERE.go(-400)
    scene = stage({HERE: front, start: "4Wb"}, {THERE: "4Bd"}).move(start, HERE.go(-200))
    assert scene.bars(start, HERE.go(-60)) == refusal


@rule("further-moves")
def test_anything_moves_again_along_a_road_but_not_into_contact():
    enemy = at(1200, 2100, SOUTH)
    scene = stage({ON_ROAD: "4Bd"}, {enemy: "4Bd"}).move(ON_ROAD, ON_ROAD.go(400)).move(ON_ROAD, ON_ROAD.go(600))
    assert scene.bars(ON_ROAD, ON_ROAD.go(700)) is None
    assert scene.bars(ON_ROAD, enemy.opposite) == scene.bars(ON_ROAD, ON_ROAD.go(650, 50)) == "further-moves"


@rule("further-moves")
def test_a_charge_is_not_taken_back():
    start = HERE.go(-200)
    assert stage({start: "2Ps"}, {THERE: "4Bd"}).move(start, HERE).bars(start, start) == "further-moves"


@pytest.mark.rule("road-move")
def test_too_far_along_a_road_is_told_with_the_road_distance():
    start = at(1200, 1500)
    scene = stage({start: "4Bd"})
    assert "is 400 p on a road" in judge(scene.battle, scene.to(start, start.go(450))).message
