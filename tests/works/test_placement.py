from math import sqrt

import pytest

from siege.rulebook import rule
from siege.table.shapes import heading
from siege.table.surface import Table
from siege.table.terrain import TerrainKind
from siege.works.forms import Circle, Outline, Rectangle
from siege.works.layout import BIG, Feature, Within
from siege.works.measures import measures
from siege.works.placement import check
from tests.works.drafting import CASES, EAST, WEST, case, chain, faults, laid, northward

LEGAL = {
    "worked-case": ("south", "240 B 560 G 560 B 240"),
    "exactly-600": ("south", "600 B 200 G 200 B 600"),
    "exactly-600-in-inches": ("south", "600 B 200 G 200 B 600"),
    "east-edge-in-mm": ("east", "B 635 G 635 B 190"),
    "slanted-and-turned": ("north", "177 B 585 G 585 B 207"),
    "big-even": ("south", "B 460 G 460 B 460 G 460 B 460 G 460 B"),
    "big-bowed": ("south", "B 477 G 477 B 470 G 470 B 477 G 477 B"),
    "gate-off-centre": ("south", "240 B 160 G 640 320 B 240"),
    "short-remainder": ("south", "240 B 360 G 760 B 240"),
}
ILLEGAL = {
    "one-pace-too-far": (None, {"near-two-edges"}),
    "not-wholly-within": (None, {"near-two-edges"}),
    "opposite-corners": (None, {"common-edge"}),
    "same-corner": (None, {"common-edge"}),
    "one-bastion": (None, {"bastion-count"}),
    "no-city": ("south", {"city-room", "gate-fits"}),
    "off-the-table-and-too-small": ("south", {"bastion-size", "on-table"}),
    "big-uneven": ("south", {"even-spacing"}),
    "big-with-two": ("south", {"bastion-count"}),
    "gate-against-bastion": ("south", {"gate-fits"}),
    "road-through-flank-wall": ("south", {"road-per-pair"}),
}


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.toml")))
def test_each_sample_layout_gets_its_right_answer(name):
    verdict = check(case(name))
    found = chain(verdict.layout) if name in LEGAL else {rule(breach.rule).id for breach in verdict.breaches}
    assert (verdict.legal, (verdict.base_edge, found)) == (name in LEGAL, (LEGAL | ILLEGAL)[name])


@pytest.mark.rule("bastion-count")
def test_a_table_half_as_long_again_as_it_is_wide_needs_four_bastions():
    assert faults(laid(WEST, 3200 + 600j, table=Table(3599, 2400))) == []
    assert faults(laid(WEST, 3200 + 600j, table=Table(3600, 2400))) == [("bastion-count", "", None)]
    assert faults(laid()) == [("bastion-count", "", None)]


@pytest.mark.rule("on-table")
def test_a_bastion_may_touch_an_edge_but_not_hang_over_it():
    assert faults(laid(160 + 600j, EAST)) == []
    assert faults(laid(Rectangle(160 + 600j, angle=45), EAST)) == [("on-table", "A", round(160 * sqrt(2) - 160, 3))]


@pytest.mark.rule("bastion-size")
@pytest.mark.parametrize("angle", [0, 37])
@pytest.mark.parametrize(
    ("size", "by"),
    [((160, 160), 0), ((159, 200), 1), ((320, 160), 0), ((330, 160), 10), ((960, 480), 0), ((725, 720), 5)],
)
def test_a_bastion_is_neither_small_thin_nor_large_at_any_angle(size, by, angle):
    box = Rectangle(WEST, size, angle)
    for form in (box, Outline.through(box.corners)):
        assert faults(laid(form, EAST), "bastion-size") == [("bastion-size", "A", by)] * bool(by)


@pytest.mark.rule("near-two-edges")
def test_the_nearest_part_of_an_end_is_within_600_of_two_edges():
    assert faults(laid(795 + 600j, EAST)) == [("near-two-edges", "A", 35)]
    assert "move it 35 p west" in check(laid(795 + 600j, EAST)).breaches[0].message
    assert faults(laid(Circle(760 + 760j), EAST)) == []
    assert faults(laid(Circle(760 + 760.01j), EAST)) == [("near-two-edges", "A", 0.01)]


@pytest.mark.rule("near-two-edges")
def test_exactly_600_is_legal_at_any_angle():
    for angle in range(90):
        reach = 160 * (heading(angle).real + heading(angle).imag)
        assert faults(laid(Rectangle(400 + (600 + reach) * 1j, angle=angle), EAST)) == []


@pytest.mark.rule("near-two-edges")
def test_wholly_within_measures_to_the_furthest_part():
    assert faults(laid(440 + 440j, 1960 + 441j, within=Within.WHOLLY)) == [("near-two-edges", "B", 1)]


@pytest.mark.rule("common-edge")
def test_a_big_table_is_held_from_a_long_edge():
    assert faults(laid(400 + 400j, 400 + 2000j, table=BIG), "common-edge") == [("common-edge", "A+B", None)]


@pytest.mark.rule("common-edge")
def test_a_tie_for_furthest_apart_is_a_breach():
    corners = laid(400 + 400j, 2000 + 400j, 400 + 2000j, 2000 + 2000j)
    assert faults(corners) == [("common-edge", "A+B+C+D", None)]


@pytest.mark.rule("even-spacing")
def test_gaps_between_outlines_differ_by_40_at_most():
    assert faults(laid(WEST, 1220 + 600j, EAST)) == []
    assert faults(laid(WEST, 1221 + 600j, EAST)) == [("even-spacing", "A+B+C", 2)]
    assert faults(laid(WEST, 1221 + 600j, EAST, spacing_tolerance=42)) == []
    assert faults(laid(Circle(WEST, 200), 1200 + 600j, EAST)) == [("even-spacing", "A+B+C", 20)]


@pytest.mark.rule("even-spacing")
def test_bastions_level_with_each_other_are_a_breach():
    level = laid(WEST, 1200 + 400j, 1201 + 1000j, EAST, spacing_tolerance=1000)
    assert faults(level, "even-spacing") == [("even-spacing", "B+C", None)]


@pytest.mark.rule("room-for-gate")
def test_neighbours_leave_a_base_width_between_them():
    def pair(width):
        return laid(Rectangle(700 + 700j, (840, 480)), Rectangle(1700 + 700j, (width, 480)))

    assert faults(pair(840)) == []
    assert faults(pair(860)) == [("room-for-gate", "A+B", 10)]
    assert check(pair(860)).works is None


@pytest.mark.rule("room-for-gate")
def test_bastions_that_are_not_neighbours_may_not_overlap_either():
    crowd = laid(WEST, 1100 + 400j, 1200 + 1000j, 1400 + 400j, EAST)
    assert faults(crowd, "room-for-gate") == [("room-for-gate", "B+D", 20)]


@pytest.mark.rule("own-half")
def test_no_part_of_a_bastion_is_past_the_centre_line():
    assert faults(laid(WEST, 1200 + 1040j, EAST), "own-half") == []
    assert faults(laid(WEST, 1200 + 1050j, EAST), "own-half") == [("own-half", "B", 10)]


@pytest.mark.rule("city-room")
def test_the_city_needs_room_behind_each_bastion_and_its_centre():
    assert faults(laid(400 + 320j, EAST)) == []
    assert faults(laid(Circle(400 + 310j, 200), EAST)) == [("city-room", "A", 10)]
    assert faults(laid(Circle(400 + 330j, 400), EAST)) == [("city-room", "A", 30)]


@pytest.mark.rule("road-per-pair")
@pytest.mark.parametrize(
    ("roads", "at_fault"),
    [
        ([(1200 + 2400j, 1200 + 600j, 1200)], []),
        ([northward(900), northward(1500)], ["A+B"]),
        ([northward(1200), northward(400)], ["Road 2"]),
        ([northward(1200), northward(100)], ["Road 2"]),
        ([(900, 900 + 900j, 1200 + 300j, 1500 + 2400j)], ["Road 1"]),
        ([(900, 900 + 600j, 1200 + 600j, 1200 + 2400j)], ["Road 1"]),
        ([(1200, 1200 + 1000j, 300 + 700j, 300 + 2400j)], ["Road 1"]),
    ],
)
def test_one_road_crosses_each_stretch_once_and_nothing_else(roads, at_fault):
    assert faults(laid(WEST, EAST, roads=roads)) == [("road-per-pair", name, None) for name in at_fault]


@pytest.mark.rule("road-across")
def test_a_road_runs_from_the_base_edge_to_the_opposite_one():
    assert faults(laid(WEST, EAST, roads=[(1200, 1200 + 2300j)])) == [("road-across", "Road 1", 100)]
    assert faults(laid(WEST, EAST, roads=[(1200, 1200 + 1500j, 2400 + 1500j)])) == [("road-across", "Road 1", 900)]
    assert faults(laid(WEST, EAST, roads=[(1200, 1200 + 1000j, -50 + 2000j, 9 + 2400j)])) == [
        ("road-across", "Road 1", 50)
    ]
    overshooting = check(laid(WEST, EAST, roads=[(1200 + 2500j, 1200 - 100j)]))
    assert overshooting.legal
    assert overshooting.roads[0].points == pytest.approx((1200, 1200 + 2400j))


@pytest.mark.rule("gate-fits")
def test_a_gate_and_a_base_at_each_face_are_clear_of_the_bastions():
    assert faults(laid(WEST, EAST, roads=[northward(640)])) == []
    assert faults(laid(WEST, EAST, roads=[northward(639)])) == [("gate-fits", "Road 1", 1)]
    # The wall leaves this one at x = 560, but a corner further out leans over the square.
    leaning = Outline.through([240 + 440j, 480 + 440j, 640 + 760j, 160 + 760j])
    level = leaning.centre.imag * 1j
    assert [fault[0] for fault in faults(laid(leaning, 2000 + level, roads=[northward(670)]))] == ["gate-fits"]


@pytest.mark.rule("clear-ground")
@pytest.mark.parametrize(
    ("kind", "form", "by"),
    [
        ("wood", Circle(1000 + 1000j, 400), []),
        ("wood", Circle(1000 + 990j, 400), [10]),
        ("wood", Circle(400 + 1100j, 400), [20]),
        ("marsh", Circle(900 + 150j, 100), [None]),
        ("waterway", Rectangle(150 + 1200j, (300, 2400)), []),
        ("waterway", Rectangle(2245 + 1200j, (310, 2400)), [10]),
    ],
)
def test_terrain_keeps_clear_of_the_city_and_the_works(kind, form, by):
    layout = laid(WEST, EAST, terrain=(Feature("It", form, TerrainKind(kind)),))
    assert faults(layout) == [("clear-ground", "It", each) for each in by]


@pytest.mark.rule("clear-ground")
def test_no_road_touches_a_waterway():
    river = Feature("Tiber", Rectangle(150 + 1200j, (300, 2400)), TerrainKind.WATERWAY)
    layout = laid(WEST, EAST, roads=[(1200, 1200 + 1000j, 300 + 2400j)], terrain=(river,))
    assert faults(layout) == [("clear-ground", "Tiber", None)]


def test_the_measures_are_what_a_tape_finds():
    found = measures(check(laid(795 + 600j, EAST)))
    assert sorted((each.value, each.passes) for each in found) == [
        (240, True),
        (440, True),
        (440, True),
        (635, False),
        (885, True),
    ]
    assert all(abs(each.end - each.start) == pytest.approx(each.value) for each in found)


@pytest.mark.rule("near-two-edges")
def test_a_bastion_is_sent_to_a_corner_and_never_to_two_opposite_edges():
    assert faults(laid(WEST, 2500 + 600j, table=BIG), "near-two-edges") == [("near-two-edges", "B", 2140 - 600)]
    (breach,) = check(laid(WEST, 1200 + 1200j)).breaches
    assert "move it 440 p south and 440 p east" in breach.message


@pytest.mark.rule("near-two-edges")
def test_an_end_is_sent_to_a_corner_that_shares_one_edge_with_the_other_end():
    (breach,) = check(laid(1100 + 2000j, EAST)).breaches
    assert (breach.by, breach.move) == (940 - 600, 1140 - 600)
    assert "940 p from the west edge" in breach.message and "move it 540 p east, to the corner" in breach.message
    (breach,) = check(laid(1100 + 2000j, EAST, roads=[(1400, 1400 + 2400j)])).breaches
    assert breach.move == -340 - 1240j
    for ends in ((1000 + 900j, 1500 + 1600j), (WEST, 900 + 1000j), (WEST, 1500 + 1900j)):
        moves = {breach.parts[0].index: breach.move for breach in check(laid(*ends)).breaches}
        assert check(laid(*(end + moves.get(number, 0) for number, end in enumerate(ends)))).survey.base_edge


def test_terrain_that_overlaps_a_bastion_is_not_told_that_one_base_width_will_clear_it():
    (breach,) = check(laid(WEST, EAST, terrain=(Feature("Wood", Circle(400 + 800j, 200), TerrainKind.WOOD),))).breaches
    assert breach.message == "Wood runs into the works: move it until it is 160 p clear."
