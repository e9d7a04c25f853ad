"""The wall line that a row of bastions makes, and where roads cross it."""

from functools import cached_property, lru_cache
from itertools import pairwise

import shapely
from msgspec import Struct

from siege.table.measures import BW
from siege.table.shapes import Line, Point, cross, unit
from siege.table.surface import Edge
from siege.table.terrain import polygon
from siege.works.bounds import Bounds
from siege.works.forms import SLACK, Form, band
from siege.works.layout import Layout, Route, along, side_edges
from siege.works.posts import THICKNESS

Core = shapely.Point | shapely.Polygon


class Run(Struct, frozen=True):
    """A straight piece of the wall line. What stands outside the bastions begins at `start` and is `length` long."""

    bastions: tuple[int, ...]
    start: Point
    direction: Point
    length: float
    outward: Point

    @property
    def is_flank(self) -> bool:
        return len(self.bastions) == 1

    def point(self, mark: float) -> Point:
        return self.start + self.direction * mark

    def crossings(self, road: Line) -> list[float]:
        """The marks where a road crosses. To come up to the line and go back, or to run along it, is to cross twice."""
        marks: list[float] = []
        last: Point | None = None
        on: list[float] = []
        for point in road:
            seen = (point - self.start) / self.direction
            if abs(seen.imag) <= SLACK:
                on.append(seen.real)
                continue
            if last is not None:
                over = last.imag * seen.imag < 0
                if on:
                    marks += on[:1] if over and max(on) - min(on) <= SLACK else [on[0], on[-1]]
                elif over:
                    marks.append(last.real + (seen.real - last.real) * last.imag / (last.imag - seen.imag))
            last, on = seen, []
        return [mark for mark in marks if -SLACK <= mark <= self.length + SLACK]


class Gate(Struct, frozen=True):
    """`run` is its place in the wall's runs, and `road` in the layout's roads, if it lists any."""

    run: int
    mark: float
    road: int | None


class Wall(Struct, frozen=True, dict=True):
    """`chain` lists the bastions from west to east, or from south to north."""

    layout: Layout
    base_edge: Edge
    chain: tuple[int, ...]

    @cached_property
    def forms(self) -> list[Form]:
        return [self.layout.bastions[index].form for index in self.chain]

    @cached_property
    def line(self) -> Line:
        table, (first, last) = self.layout.table, side_edges(self.base_edge)
        centres = [form.centre for form in self.forms]
        # A bastion that is centred off the table still gets a stub of flank wall, to give the line a direction.
        start = centres[0] - first.inward * max(table.distance(centres[0], first), 1)
        end = centres[-1] - last.inward * max(table.distance(centres[-1], last), 1)
        return (start, *centres, end)

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        """A flank wall, each stretch, and the other flank wall."""
        out = 1j if cross(along(self.base_edge), self.base_edge.inward) > 0 else -1j
        runs = []
        for n, (a, b) in enumerate(pairwise(self.line)):
            way = unit(b - a or 1)
            head = self.forms[n - 1].exit(way) if n else 0.0
            tail = self.forms[n].exit(-way) if n < len(self.chain) else 0.0
            runs.append(
                Run(self.chain[max(n - 1, 0) : n + 1], a + way * head, way, abs(b - a) - head - tail, way * out)
            )
        return tuple(runs)

    @cached_property
    def bands(self) -> list[Form]:
        """The ground that each run covers, from centre to centre."""
        return [band(a, b, THICKNESS) for a, b in pairwise(self.line)]

    @cached_property
    def crossings(self) -> list[Gate]:
        """Every place where a listed road crosses, whether or not a gate may stand there."""
        roads = self.layout.roads
        return [Gate(n, mark, road) for n, run in enumerate(self.runs) for road, mark in _crossings(run, roads)]

    @cached_property
    def gates(self) -> list[Gate]:
        """One for each stretch that is crossed just once."""
        stretches = range(1, len(self.chain))
        if not self.layout.roads:
            return [Gate(n, self.runs[n].length / 2, None) for n in stretches]
        found = ([gate for gate in self.crossings if gate.run == n] for n in stretches)
        return [gates[0] for gates in found if len(gates) == 1]

    def squares(self, gate: Gate) -> list[Form]:
        """Where a base stands against a gate, outside and inside."""
        run = self.runs[gate.run]
        middle, near = run.point(gate.mark), THICKNESS / 2
        return [band(middle + way * near, middle + way * (near + BW), BW) for way in (run.outward, -run.outward)]

    @cached_property
    def city(self) -> Line:
        table, inward = self.layout.table, self.base_edge.inward
        feet = [end - inward * table.distance(end, self.base_edge) for end in (self.line[-1], self.line[0])]
        ring = (*self.line, *feet)
        return ring[::-1] if cross(along(self.base_edge), inward) > 0 else ring

    @cached_property
    def city_area(self) -> shapely.Polygon:
        return polygon(self.city)

    @cached_property
    def bounds(self) -> Bounds:
        """Of the city and all the works."""
        return Bounds.around(self.city, max(THICKNESS, *(form.extent for form in self.forms)))

    @cached_property
    def masonry(self) -> list[tuple[tuple[int, ...], Form]]:
        """Each solid thing, after the bastions that hold it in place."""
        holders = [*((index,) for index in self.chain), *(run.bastions for run in self.runs)]
        return list(zip(holders, self.forms + self.bands, strict=True))


@lru_cache(maxsize=512)
def _crossings(run: Run, roads: tuple[Route, ...]) -> list[tuple[int, float]]:
    """Each road that crosses, and where. A drag moves only two runs, so the rest are remembered."""
    bounds = Bounds.around((run.start, run.point(run.length)))
    near = [(index, road) for index, road in enumerate(roads) if bounds.meets(road.bounds)]
    return [(index, mark) for index, road in near for mark in run.crossings(road.points)]


@lru_cache(maxsize=512)
def core_of(form: Form) -> Core:
    """Distances from this, less the form's radius, are exact."""
    return shapely.points(form.centre.real, form.centre.imag) if form.radius else polygon(form.corners)
