import pytest
from msgspec.structs import replace

from siege.files.maps import read_map
from siege.table.terrain import TerrainKind
from siege.words.repair import repair_words
from siege.works.forms import Circle, Rectangle
from siege.works.layout import BIG, Feature, Within
from siege.works.placement import check
from siege.works.repair import fix
from siege.works.scatter import random_layout
from siege.works.settling import space_evenly
from tests.works.drafting import CASES, EAST, WEST, case, laid, northward
from tests.works.trials import is_fixed_by_moves, nudged, scrawled, strewn
from tests.works.wide import scrambled


def changes(layout):
    repair = fix(layout)
    assert check(repair.layout).legal
    return [(change.name, change.deed, change.shift) for change in repair.changes]


def test_a_legal_layout_is_left_alone():
    for layout in map(random_layout, range(10)):
        assert (fix(layout).layout, fix(layout).changes) == (layout, ())


def test_a_bastion_35_too_far_moves_35():
    assert changes(laid(795 + 600j, EAST)) == [("A", "moved", -35)]


def test_uneven_gaps_are_brought_just_within_the_tolerance():
    # The gaps are 980, 1180 and 1080. Each pace east takes two off the difference of 200, until that is 40.
    assert changes(case("big-uneven")) == [("Bastion 2", "moved", 80)]


@pytest.mark.parametrize("path", sorted(CASES.glob("*.toml")), ids=lambda path: path.stem)
def test_every_sample_layout_can_be_repaired(path):
    assert check(fix(case(path.stem)).layout).legal


@pytest.mark.parametrize("seed", range(12))
def test_bastions_strewn_anywhere_are_made_legal_by_moving_them(seed):
    assert is_fixed_by_moves(strewn(seed))


@pytest.mark.parametrize("seed", range(10, 30))
def test_a_nudge_is_undone_for_no_more_than_it_cost(seed):
    layout, distance = nudged(seed)
    repair = fix(layout)
    assert check(repair.layout).legal
    assert repair.cost <= distance + 1


@pytest.mark.parametrize("seed", [1, 2, 17])
def test_any_scrawl_is_repaired(seed):
    assert check(fix(scrawled(seed)).layout).legal


def test_bastions_on_one_spot_are_pulled_apart():
    assert len(changes(laid(WEST, WEST, WEST, roads=[(-5j, 100 - 5j)]))) == 4


def test_a_road_slides_when_that_is_the_least_move():
    assert changes(laid(WEST, EAST, roads=[northward(100)])) == [("Road 1", "moved", 540)]


def test_roads_are_finished_added_and_removed_as_needed():
    assert changes(laid(WEST, EAST, roads=[(1200 + 100j, 1200 + 2000j)])) == [("Road 1", "relaid", 0)]
    assert changes(laid(WEST, EAST, roads=[northward(900), northward(1500)])) == [("Road 2", "removed", 0)]
    assert changes(laid(WEST, 1200 + 600j, EAST, roads=[northward(800)])) == [("Road 2", "added", 0)]


def test_terrain_moves_out_of_the_way():
    wood = Feature("Wood", Circle(1200 + 970j, 400), TerrainKind.WOOD)
    assert changes(laid(WEST, EAST, terrain=(wood,))) == [("Wood", "moved", 30j)]


def test_what_no_move_can_cure_is_resized_or_added():
    assert fix(laid(Rectangle(WEST, (500, 200)), EAST)).layout.bastions[0].form == Rectangle(WEST, (400, 200))
    assert [deed for _, deed, _ in changes(case("big-with-two"))] == ["added", "added"]
    assert len(changes(laid())) == 2
    assert [each[:2] for each in changes(laid(Circle(WEST, 600), 2000 + 400j, within=Within.WHOLLY))] == [
        ("A", "resized")
    ]


def test_more_bastions_than_fit_cannot_be_repaired():
    crowd = laid(WEST, EAST)
    assert fix(replace(crowd, bastions=crowd.bastions * 10)) is None


def test_spacing_evenly_keeps_the_ends_and_the_bow():
    spaced = space_evenly(laid(300 + 600j, 4500 + 600j, 900 + 900j, 2000 + 900j, table=BIG))
    assert [bastion.form.centre for bastion in spaced.bastions] == pytest.approx(
        [300 + 600j, 4500 + 600j, 1700 + 900j, 3100 + 900j]
    )


def test_terrain_in_the_city_leaves_it_by_the_shortest_way():
    # The wall's outer face is at 640, so the wood's centre must come to 640 + 160 + 200.
    wood = Feature("Wood", Circle(1200 + 300j, 400), TerrainKind.WOOD)
    ((_, _, shift),) = changes(laid(WEST, EAST, terrain=(wood,)))
    assert shift == pytest.approx(700j, abs=1)


def test_a_search_that_runs_out_still_gives_a_legal_layout_and_says_so():
    layout = scrambled(read_map("bowed"), 0)
    hurried, whole = fix(layout, nodes=50), fix(layout)
    assert check(hurried.layout).legal
    assert "cut short" in repair_words(hurried, layout.scale)[-1]
    assert not whole.cut_short
