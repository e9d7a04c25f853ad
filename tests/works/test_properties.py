from random import Random

import pytest
import shapely

from siege.works.forms import link, separation
from siege.works.layout import BIG
from siege.works.region import objection
from siege.works.scatter import random_form
from siege.works.wall import core_of
from tests.works.drafting import CASES, EAST, WEST, case, laid, northward
from tests.works.trials import disguises, nudged, region, restated, same_verdict, strewn, wrongly_shaded


@pytest.mark.parametrize("seed", [*range(7), 91])
def test_turning_mirroring_reordering_and_other_units_change_no_verdict(seed):
    for layout in (nudged(seed)[0], strewn(seed)):
        assert all(same_verdict(layout, other) for other in (*disguises(layout), *restated(layout)))


def test_nor_do_they_for_layouts_that_are_exactly_on_a_limit():
    for path in CASES.glob("*.toml"):
        layout = case(path.stem)
        assert all(same_verdict(layout, other) for other in (*disguises(layout), *restated(layout))), path.stem


def test_gaps_agree_with_shapely():
    chance = Random(1)
    for _ in range(300):
        one, other = (random_form(chance).at(complex(chance.uniform(0, 900), chance.uniform(0, 900))) for _ in "ab")
        gap = shapely.distance(core_of(one), core_of(other)) - one.radius - other.radius
        assert max(separation(one, other)[0], 0) == pytest.approx(max(gap, 0), abs=1e-6)
        if gap > 0:
            a, b = link(one, other)
            assert abs(a - b) == pytest.approx(gap, abs=0.01)


def box_of(area):
    xs, ys = [point.real for point in area.outline], [point.imag for point in area.outline]
    return tuple(round(figure) for figure in (min(xs), min(ys), max(xs), max(ys)))


def test_an_end_may_go_in_either_corner_next_to_the_other_ends():
    assert sorted(map(box_of, region(laid(WEST, EAST), 0).areas)) == [(160, 320, 760, 760), (1640, 1640, 2080, 2240)]


def test_a_listed_road_keeps_a_bastion_back_from_its_gate():
    shaded = region(laid(WEST, EAST, roads=[northward(800)]), 0)
    assert (shaded.holds(559 + 600j), shaded.holds(561 + 600j), len(shaded.areas)) == (True, False, 1)


def test_a_breach_that_is_there_anyway_does_not_empty_the_shading():
    assert region(laid(WEST, 2300 + 600j), 0).holds(WEST)
    assert region(laid(WEST, 4400 + 600j, table=BIG), 0).holds(WEST)


def test_making_another_bastion_an_end_is_a_breach_that_the_move_causes():
    assert objection(laid(WEST, 1200 + 600j, EAST), 0)(1600 + 1000j).subjects == ("B",)


@pytest.mark.parametrize("seed", [1, 2, 12])
def test_a_point_is_shaded_if_and_only_if_the_checker_has_no_objection(seed):
    shaded, wrong = wrongly_shaded(nudged(seed)[0], seed % 2, 200)
    assert shaded > 10
    assert wrong == []
