import pytest
from pygame import Surface

from siege.draw.camera import Camera
from siege.draw.palette import ILLEGAL
from siege.draw.plan import Plan
from siege.draw.plan_marks import PlanMarks
from siege.works.layout import STANDARD, Group, Ref
from siege.works.measures import measures
from siege.works.placement import check
from siege.works.region import Area, Region
from tests.works.drafting import CASES, EAST, WEST, case, laid

VIEW = (20, 20, 300, 300)
CAMERA = Camera.fit(STANDARD, VIEW)


def colour(surface, point):
    return tuple(surface.get_at([round(each) for each in CAMERA.to_screen(point)]))[:3]


def test_only_the_bastion_at_fault_is_marked():
    surface = Surface((340, 340))
    PlanMarks(surface, CAMERA, check(laid(795 + 600j, EAST)), 14).breaches()
    assert (colour(surface, 795 + 760j), colour(surface, 2000 + 760j)) == (ILLEGAL, (0, 0, 0))


def test_shading_leaves_its_holes_bare():
    surface = Surface((340, 340))
    area = Area((0j, 2000, 2000 + 2000j, 2000j), ((500 + 500j, 1500 + 500j, 1000 + 1500j),))
    Plan().shade(surface, CAMERA, Region((area,)))
    assert [any(colour(surface, point)) for point in (200 + 200j, 1000 + 900j, 2200 + 2200j)] == [True, False, False]


def test_a_sketch_follows_the_wall_as_a_bastion_moves():
    surface, plan, seen = Surface((340, 340)), Plan(), []
    for depth in (600j, 400j):
        plan.sketch(surface, CAMERA, check(laid(WEST.real + depth, EAST.real + depth)))
        seen.append(colour(surface, 1200 + 600j))
    assert seen[0] != seen[1]


@pytest.mark.parametrize("path", sorted(CASES.glob("*.toml")), ids=lambda path: path.stem)
def test_any_layout_is_drawn_within_the_viewport(path):
    verdict, surface = check(case(path.stem)), Surface((340, 340))
    camera = Camera.fit(verdict.layout.table, VIEW)
    Plan().sketch(surface, camera, verdict)
    notes = PlanMarks(surface, camera, verdict, 14)
    notes.breaches()
    notes.names()
    notes.tapes(measures(verdict, Ref(Group.BASTION, 0)))
    notes.letter()
    surface.set_colorkey((0, 0, 0))
    assert surface.get_bounding_rect() == VIEW
