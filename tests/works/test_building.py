from itertools import pairwise

import pytest
import shapely
from msgspec.structs import replace

from siege.table.shapes import cross, dot, nearest_on_line, unit
from siege.table.terrain import TerrainKind, linestring, polygon
from siege.works.building import build
from siege.works.forms import Circle, Rectangle
from siege.works.layout import Feature, Route
from siege.works.placement import check
from siege.works.scatter import random_layout
from siege.works.sections import sections
from tests.works.drafting import EAST, WEST, case, chain, laid, northward
from tests.works.trials import table_for, unaccounted_wall


@pytest.mark.rule("wall-sections")
@pytest.mark.parametrize(("widths", "half"), [(9, "640"), (9.5, "680"), (10, "720"), (11, "160 640")])
def test_a_stretch_is_cut_from_the_gate_outward(widths, half):
    layout = laid(160 + 600j, 480 + widths * 160 + 600j)
    assert chain(layout).startswith(f"B {half} G {' '.join(half.split()[::-1])} B")
    assert unaccounted_wall(layout) == pytest.approx(0, abs=0.001)


@pytest.mark.rule("wall-sections")
def test_less_than_a_base_width_with_nothing_to_join_is_blank():
    assert chain(laid(319 + 600j, 2080 + 600j, roads=[northward(700)])) == "B G 640 500 B 160"
    assert (sections(159.9), sections(159.9999), sections(799)) == ([], [159.9999], [799])


def test_the_worked_case_has_its_faces_and_names():
    works = build(laid(WEST, EAST)).works
    assert [post.name for post in works.posts] == ["Wall 1", "A", "Wall 2", "Gate 1", "Wall 3", "B", "Wall 4"]
    assert works.posts[1].outer == pytest.approx((560 + 640j, 560 + 760j, 240 + 760j, 240 + 640j))
    assert works.posts[1].inner == pytest.approx((240 + 560j, 240 + 440j, 560 + 440j, 560 + 560j))
    assert works.posts[3].outer == pytest.approx((1280 + 640j, 1120 + 640j))


def test_a_road_may_name_its_gate():
    layout = replace(laid(WEST, EAST), roads=(Route("Via Salaria", (1200 + 2400j, 1200 + 0j), "Colline Gate"),))
    ground = build(layout)
    assert (ground.works.posts[3].name, ground.roads[0].points) == ("Colline Gate", (1200, 1200 + 2400j))


def test_an_illegal_layout_is_not_built_but_can_be_drawn():
    with pytest.raises(ValueError, match="even-spacing"):
        build(case("big-uneven"))
    verdict = check(case("big-uneven"))
    assert (len(verdict.roads), len(verdict.posts)) == (3, 13)


@pytest.mark.parametrize("seed", range(40))
def test_any_legal_layout_builds_sound_works(seed):
    layout = random_layout(seed, table_for(seed))
    ground = build(layout)
    works = ground.works
    assert unaccounted_wall(layout) == pytest.approx(0, abs=0.01)
    assert polygon(works.city).exterior.is_ccw
    for post in works.posts:
        assert polygon(post.outline).exterior.is_ccw
        for face, inside in ((post.outer, False), (post.inner, True)):
            for a, b in pairwise(face):
                ground_beside = (a + b) / 2 - unit(b - a) * 1j
                assert not post.shape.holds(ground_beside)
                assert abs(nearest_on_line(a, post.shape.ring) - a) < 1
                assert works.is_inside(ground_beside) == inside or not 0 < ground_beside.real < ground.table.width
    for road in ground.roads:
        assert ground.table.distance(road.points[0], works.base_edge) == pytest.approx(0, abs=0.001)
        assert ground.table.distance(road.points[-1], works.base_edge.opposite) == pytest.approx(0, abs=0.001)


def with_its_roads_listed(layout):
    return replace(layout, roads=tuple(Route(road.name, road.points) for road in build(layout).roads))


@pytest.mark.rule("road-per-pair")
def test_a_laid_road_leaves_its_gate_square_and_would_be_legal_if_listed():
    for seed in range(40):
        layout = replace(random_layout(seed, table_for(seed)), roads=())
        if check(layout).legal:
            assert check(with_its_roads_listed(layout)).legal
    ground = build(case("slanted-and-turned"))
    gate, (_, inner, outer, _) = ground.works.posts[3], ground.roads[0].points
    assert cross(gate.outward, outer - inner) == pytest.approx(0, abs=0.001)
    assert min(dot(outer - gate.centre, gate.outward), dot(gate.centre - inner, gate.outward)) >= 320


@pytest.mark.rule("road-per-pair")
def test_a_laid_road_goes_round_what_is_in_its_way():
    # The first stretch is so steep that its gate looks at the river, and has the middle bastion ahead of it.
    river = Feature("Tiber", Rectangle(150 + 1700j, (300, 1400)), TerrainKind.WATERWAY)
    places = Circle(300 + 330j, 160), Circle(480 + 1040j, 300), Circle(2200 + 400j, 160)
    layout = laid(*places, spacing_tolerance=2000, terrain=(river,))
    assert check(with_its_roads_listed(layout)).legal
    assert shapely.distance(linestring(build(layout).roads[0].points), polygon(river.form.corners)) > 0


def test_random_layouts_repeat_and_vary():
    layouts = [random_layout(seed) for seed in range(30)]
    assert layouts[7] == random_layout(7)
    assert len({check(layout).base_edge for layout in layouts}) == 4
    assert len({type(bastion.form) for layout in layouts for bastion in layout.bastions}) == 3
    assert len({(bool(layout.roads), bool(layout.terrain)) for layout in layouts}) == 4
