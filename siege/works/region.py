"""Where a bastion may go, given everything else. The checker itself is asked, so no rule is written twice."""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property

import shapely
from msgspec import Struct

from siege.table.shapes import Line, Point
from siege.table.terrain import outline_of, polygon
from siege.works.findings import Breach
from siege.works.layout import Group, Layout, Ref, side_edges
from siege.works.placement import breaches, check
from siege.works.survey import Survey, edge_limits, on_table
from siege.works.tracing import Cell, Tracer, cells, joined


class Area(Struct, frozen=True):
    outline: Line
    holes: tuple[Line, ...]


class Region(Struct, frozen=True, dict=True):
    """Where a bastion's centre may be, to within a pace."""

    areas: tuple[Area, ...]

    @cached_property
    def _whole(self) -> shapely.MultiPolygon:
        rings = [[polygon(ring).exterior for ring in (area.outline, *area.holes)] for area in self.areas]
        return shapely.MultiPolygon([shapely.Polygon(outer, holes) for outer, *holes in rings])

    def holds(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self._whole, point.real, point.imag))


def objection(layout: Layout, index: int) -> Callable[[Point], Breach | None]:
    """A test for the first breach that moving this bastion's centre to a point would cause.

    A move causes a breach that the bastion has a hand in, or that is not there already. No move causes the wrong
    number of bastions, or one of the wrong size.
    """
    me = Ref(Group.BASTION, index)
    standing = {(each.rule, each.parts[0]) for each in check(layout).breaches if each.parts and me not in each.parts}

    def first(centre: Point) -> Breach | None:
        for breach in breaches(Survey(layout.placed(index, centre))):
            movable = breach.rule not in ("bastion-count", "bastion-size")
            if movable and (me in breach.parts or (breach.rule, breach.parts[0]) not in standing):
                return breach
        return None

    return first


def region(layout: Layout, index: int) -> Region:
    """Takes some tenths of a second, and holds good while that bastion alone is dragged."""
    return next(found for found in region_in_steps(layout, index) if found is not None)


def region_in_steps(layout: Layout, index: int) -> Iterator[Region | None]:
    """The same, a little at a time so that a window can spread it over frames: None until it is done."""
    test = objection(layout, index)
    tracer = Tracer(lambda centre: reason(test(centre)))
    grid = grid_for(layout, index)
    asked, pieces = -1, list[Line]()
    while asked < len(tracer.asked):
        asked, pieces = len(tracer.asked), []
        for cell in grid:
            for piece in tracer.pieces(cell):
                pieces.append(piece)
                yield None
            yield None
    yield Region(
        tuple(
            Area(outline_of(area), tuple(outline_of(shapely.Polygon(hole)) for hole in area.interiors))
            for area in joined(pieces)
        )
    )


def reason(breach: Breach | None) -> Hashable:
    """What tells one failure from another, for a tracer."""
    return breach and (breach.rule, breach.parts)


def grid_for(layout: Layout, index: int, rings: tuple[float, ...] = ()) -> list[Cell]:
    """Cut along every line that an edge rule draws, through the bastion's centre, and at those distances from it."""
    form = layout.bastions[index].form
    inside = [form.centre + limit.move for limit in on_table(layout, form)]
    south, north, west, east = inside[0].imag, inside[1].imag, inside[2].real, inside[3].real
    cuts = [form.centre + ring * sign * (1 + 1j) for ring in (0, *rings) for sign in (1, -1)]
    for base in layout.base_edges:
        cuts += [form.centre + each.move for side in side_edges(base) for each in edge_limits(layout, form, base, side)]
    xs = {cut.real for cut in cuts if west <= cut.real <= east}
    ys = {cut.imag for cut in cuts if south <= cut.imag <= north}
    return cells(xs, ys)
