"""Where a bastion may go, given everything else. The checker itself is asked, so no rule is written twice."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from math import inf
from time import perf_counter

import shapely
from msgspec import Struct

from siege.table.measures import BW
from siege.table.shapes import Line, Point
from siege.table.terrain import outline_of, polygon
from siege.works.effort import Effort, heft
from siege.works.findings import Breach
from siege.works.layout import Group, Layout, Ref, side_edges
from siege.works.placement import breaches, check
from siege.works.settling import space_evenly
from siege.works.survey import Survey, edge_limits, on_table, suits
from siege.works.tracing import GRAIN, Cell, Tracer, cells, joined

ROUGH = 3.0
"""The grain of the first look, in paces: about a pixel when a whole big table is shown."""
NODES = 300_000
"""Thirty times what a big table takes."""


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

    def nearest(self, point: Point) -> Point | None:
        if not self.areas:
            return None
        return complex(*shapely.shortest_line(self._whole, shapely.Point(point.real, point.imag)).coords[0])


def standing(layout: Layout, index: int) -> frozenset[tuple[str, Ref]]:
    """The breaches that this bastion has no hand in. With everything but its centre, they settle its region."""
    me = Ref(Group.BASTION, index)
    return frozenset(
        (each.rule, each.parts[0]) for each in check(layout).breaches if each.parts and me not in each.parts
    )


def objection(layout: Layout, index: int) -> Callable[[Point], Breach | None]:
    """A test for the first breach that moving this bastion's centre to a point would cause.

    A move causes a breach that the bastion has a hand in, or that is not there already. No move causes the wrong
    number of bastions, or one of the wrong size.
    """
    me, already = Ref(Group.BASTION, index), standing(layout, index)

    def first(centre: Point) -> Breach | None:
        for breach in breaches(Survey(layout.placed(index, centre))):
            movable = breach.rule not in ("bastion-count", "bastion-size")
            if movable and (me in breach.parts or (breach.rule, breach.parts[0]) not in already):
                return breach
        return None

    return first


class Search:
    """Finds a region a little at a time, so that a window can spread the work over frames.

    It spreads out from the likeliest places, so nearly all of the region is found at the very start. The rest of the
    time goes on its exact outline, and on making sure that there is no more. On a very crowded table it is `done`
    before it is sure, once its `effort` is spent.
    """

    def __init__(self, layout: Layout, index: int) -> None:
        self.region, self.done = Region(()), False
        self.objection = objection(layout, index) if len(layout.bastions) > 1 else partial(_as_an_end, layout)
        self._tracer = Tracer(self._ask)
        self._deadline, self._has_asked = inf, False
        self.effort, self._heft = Effort(NODES), heft(layout)
        self._found: dict[Cell, list[Line]] = {}
        self._fresh = False
        self._steps = self._spread(grid_for(layout, index), _likely(layout, index))

    def advance(self, seconds: float) -> None:
        """Work for about so long, and bring `region` up to date."""
        self._deadline, self._has_asked = perf_counter() + seconds, False
        going = (perf_counter() < self._deadline and not self.effort.is_spent for _ in self._steps)
        self.done = all(going) or self.effort.is_spent
        if self._fresh:
            areas = joined(piece for pieces in self._found.values() for piece in pieces)
            self.region, self._fresh = Region(tuple(map(_area, areas))), False

    def _ask(self, centre: Point) -> Hashable:
        if self._has_asked and perf_counter() > self._deadline:
            raise TimeoutError
        self._has_asked = True
        self.effort.affords(self._heft)
        return reason(self.objection(centre))

    def _spread(self, grid: list[Cell], likely: list[Point]) -> Iterator[None]:
        """Neighbours of a cell that has something in it jump the queue."""
        rows = sum(low.real == grid[0][0].real for low, _ in grid)
        middles = [(low + high) / 2 for low, high in grid]
        everywhere = range(len(grid))
        seeds = [min(everywhere, key=lambda n: abs(middles[n] - point)) for point in likely if grid]
        eager, rest, seen = deque(seeds), deque(everywhere), set[int]()
        self._tracer.grain = ROUGH
        while eager or rest:
            if (number := (eager or rest).popleft()) not in seen and number in everywhere:
                seen.add(number)
                yield from self._trace(grid[number])
                if grid[number] in self._found or number in seeds[:2]:
                    eager.extend(number + across + up for across in (0, -rows, rows) for up in (0, -1, 1))
        self._tracer.grain, asked = GRAIN, -1
        while asked < len(self._tracer.asked):
            asked = len(self._tracer.asked)
            for cell in dict.fromkeys((*self._found, *grid)):
                yield from self._trace(cell)

    def _trace(self, cell: Cell) -> Iterator[None]:
        """One cell of a large layout takes many frames. The tracer remembers its answers, so it is just begun again."""
        pieces = None
        while pieces is None:
            with suppress(TimeoutError):
                pieces = list(filter(None, self._tracer.pieces(cell)))
            yield None
        if pieces != self._found.get(cell, []):
            self._found[cell], self._fresh = pieces, True


def _as_an_end(layout: Layout, centre: Point) -> Breach | None:
    """The only bastion breaks no rule in the middle of the table, but no second one could make a wall with it there."""
    form = layout.bastions[0].form.at(centre)
    fits = any(suits(layout, form, base, side) for base in layout.base_edges for side in side_edges(base))
    return None if fits else Breach("near-two-edges", (), None, "")


def _likely(layout: Layout, index: int) -> list[Point]:
    """Where it is, where even spacing would have it, and the four corners."""
    table, inset = layout.table, 3 * BW
    corners = [complex(x, y) for x in (inset, table.width - inset) for y in (inset, table.depth - inset)]
    return [layout.bastions[index].form.centre, space_evenly(layout).bastions[index].form.centre, *corners]


def _area(area: shapely.Polygon) -> Area:
    return Area(outline_of(area), tuple(outline_of(shapely.Polygon(hole)) for hole in area.interiors))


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
