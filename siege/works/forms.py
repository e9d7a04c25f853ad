"""The shapes that a map is drawn with, and the exact distances between them.

Each is a convex *core* grown by a `radius`, so a circle is a point with a radius and is never approximated in a check.
"""

from abc import abstractmethod
from cmath import phase
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import sqrt, tau
from typing import Self

import numpy as np
import shapely
from msgspec import Struct
from msgspec.structs import replace

from siege.table.shapes import Convex, Line, Point, cross, dot, heading, hull, nearest_on_segment, shortest_link, unit
from siege.table.terrain import linestring, outline_of, polygon
from siege.works.bounds import Bounds

SLACK = 0.001
"""What every placement limit allows for floating point."""

ROUND_CORNERS = 48
FEW = 16
"""The points of a line that is quick to draw as it is."""


class Form(Struct, frozen=True, dict=True, cache_hash=True):
    centre: Point

    @property
    def radius(self) -> float:
        return 0.0

    @property
    @abstractmethod
    def core(self) -> Line:
        """Convex and anticlockwise, measured from the centre."""

    @property
    @abstractmethod
    def box(self) -> tuple[float, float]:
        """The length and width of the rectangle around it that has the least of both together."""

    @abstractmethod
    def turned(self, degrees: float) -> Self: ...

    @abstractmethod
    def scaled(self, factor: float) -> Self: ...

    def at(self, centre: Point) -> Self:
        return replace(self, centre=centre)

    @cached_property
    def corners(self) -> Line:
        """The outline on the table, to draw or build."""
        return tuple(self.centre + corner for corner in self.core)

    @cached_property
    def extent(self) -> float:
        """From the centre to the furthest part."""
        return max(map(abs, self.core)) + self.radius

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.around(self.core, self.radius).shifted(self.centre)

    def reach(self, direction: Point) -> float:
        """How far it stands out from its centre that way."""
        turn = direction.conjugate()
        return max([(corner * turn).real for corner in self.core]) + self.radius

    def face(self, direction: Point) -> Line:
        """The ends of the side that stands out furthest that way; both the same for a corner or a curve."""
        most = self.reach(direction) - self.radius - SLACK
        ends = sorted((c for c in self.core if dot(c, direction) >= most), key=lambda c: cross(direction, c))
        shift = self.centre + direction * self.radius
        return ends[0] + shift, ends[-1] + shift

    def exit(self, direction: Point, aside: float = 0.0) -> float:
        """How far a line runs before it comes out, if it starts level with the centre and so far to its left."""
        return sqrt(self.radius**2 - aside**2) if self.radius else _exit(self.core, direction, aside)

    def is_cut_by(self, line: Sequence[Point]) -> bool:
        """Whether a line passes through it, and does not merely touch."""
        return any(
            abs(nearest_on_segment(self.centre, a, b) - self.centre) < self.extent - SLACK
            and (self.radius or self._convex.clip(a, b, -SLACK))
            for a, b in pairwise(line)
        )

    @cached_property
    def _convex(self) -> Convex:
        return Convex(self.corners)


class Rectangle(Form, frozen=True, dict=True):
    """`size` is east-west by north-south, before it is turned `angle` degrees anticlockwise."""

    size: tuple[float, float] = (320.0, 320.0)
    angle: float = 0.0

    @cached_property
    def core(self) -> Line:
        half, turn = complex(*self.size) / 2, heading(self.angle)
        return -half * turn, half.conjugate() * turn, half * turn, -half.conjugate() * turn

    @property
    def box(self) -> tuple[float, float]:
        return max(self.size), min(self.size)

    def turned(self, degrees: float) -> Self:
        return replace(self, angle=(self.angle + degrees) % 360)

    def scaled(self, factor: float) -> Self:
        return replace(self, size=(self.size[0] * factor, self.size[1] * factor))


class Circle(Form, frozen=True, dict=True):
    diameter: float = 320.0

    @property
    def radius(self) -> float:
        return self.diameter / 2

    @property
    def core(self) -> Line:
        return (0j,)

    @property
    def box(self) -> tuple[float, float]:
        return self.diameter, self.diameter

    @cached_property
    def corners(self) -> Line:
        return tuple(self.centre + heading(360 * n / ROUND_CORNERS) * self.radius for n in range(ROUND_CORNERS))

    def turned(self, degrees: float) -> Self:
        return self

    def scaled(self, factor: float) -> Self:
        return replace(self, diameter=self.diameter * factor)


class Outline(Form, frozen=True, dict=True):
    """`offsets` run anticlockwise, and are measured from the centroid. Only terrain may be other than convex."""

    offsets: Line

    @classmethod
    def through(cls, points: Sequence[Point], convex: bool = False) -> "Outline":
        """From points on the table, listed either way round. Raises ValueError, with the cause, if they will not do."""
        kept = [b for a, b in pairwise((*points[-1:], *points)) if abs(b - a) > SLACK]
        if len(kept) < 3 or polygon(kept).convex_hull.area < 1:
            raise ValueError("an outline needs three corners or more that are not in a line")
        area = polygon(kept)
        if not area.is_valid or area.area < 1:
            raise ValueError("the outline crosses itself; list its corners in order round it")
        if convex:
            # A dent of half a pace is only rounding in the figures typed.
            dents = shapely.distance(shapely.points(area.exterior.coords), shapely.boundary(area.convex_hull))
            if dents.max() > 0.5:
                raise ValueError("a bastion must be convex, and this outline has a dent in it")
            area = shapely.Polygon(shapely.get_coordinates(area.convex_hull)) if dents.max() else area
        centre = complex(area.centroid.x, area.centroid.y)
        return cls(centre, tuple(point - centre for point in outline_of(area)))

    @cached_property
    def core(self) -> Line:
        return _hull(self.offsets)

    @cached_property
    def corners(self) -> Line:
        return tuple(self.centre + offset for offset in self.offsets)

    @property
    def box(self) -> tuple[float, float]:
        return _least_box(self.core)

    def turned(self, degrees: float) -> Self:
        return replace(self, offsets=tuple(offset * heading(degrees) for offset in self.offsets))

    def scaled(self, factor: float) -> Self:
        return replace(self, offsets=tuple(offset * factor for offset in self.offsets))


@lru_cache(maxsize=1024)
def _exit(core: Line, direction: Point, aside: float) -> float:
    start = direction * 1j * aside
    return min([cross(a - start, run) / slope for a, run in _sides(core) if (slope := cross(direction, run)) > 1e-12])


@lru_cache(maxsize=1024)
def band(start: Point, end: Point, width: float) -> Outline:
    """The rectangle so wide that has a segment for its centre line."""
    half = (end - start or SLACK) / 2
    left = unit(half) * 1j * (width / 2)
    return _Band(start + half, (half - left, half + left, left - half, -half - left))


class _Band(Outline, frozen=True, dict=True):
    @cached_property
    def core(self) -> Line:
        return self.offsets


@lru_cache(maxsize=4096)
def separation(one: Form, other: Form) -> tuple[float, Point]:
    """The gap between two convex shapes, negative by the depth of an overlap, and the way from one to the other."""
    point = other.centre - one.centre
    sides = _difference(one.core, other.core)
    if not sides:
        return abs(point) - one.radius - other.radius, unit(point or 1 + 0j)
    outside = [((point - start) / normal).real for start, _, normal in sides]
    deepest = max(outside)
    way = sides[outside.index(deepest)][2]
    if deepest > 1e-9:
        # The nearest point is on a side that it lies furthest outside, and sides in one line tie for that.
        facing = [side for side, by in zip(sides, outside, strict=True) if by > deepest - 1e-6]
        line = min((point - nearest_on_segment(point, start, end) for start, end, _ in facing), key=abs)
        deepest, way = abs(line), unit(line)
    return deepest - one.radius - other.radius, way


def clearance(one: Form, other: Form) -> float:
    """Their separation if they might touch, and otherwise some lesser gap that is quicker to find."""
    at_least = abs(one.centre - other.centre) - one.extent - other.extent
    return at_least if at_least > 1 else separation(one, other)[0]


@lru_cache(maxsize=256)
def link(one: Form, other: Form) -> tuple[Point, Point]:
    """Where a tape would be held to measure the gap."""
    _, way = separation(one, other)
    return shortest_link(one.face(way), other.face(-way))


@lru_cache(maxsize=1024)
def _difference(one: Line, other: Line) -> list[tuple[Point, Point, Point]]:
    """The sides, with their normals, of the shape traced by the second core's centre as it slides round the first."""
    runs = [run for _, run in _sides(one)] + [-run for _, run in _sides(other)]
    if not runs:
        return []
    runs.sort(key=phase)
    # Start from the corner that looks into the widest angle between sides, where rounding cannot pick a wrong one.
    turns = [(phase(b) - phase(a)) % tau for a, b in pairwise((runs[-1], *runs))]
    first = turns.index(max(turns))
    out = unit(unit(runs[first - 1]) - unit(runs[first]))
    corner = max(one, key=lambda c: dot(c, out)) - min(other, key=lambda c: dot(c, out))
    sides = []
    for run in runs[first:] + runs[:first]:
        sides.append((corner, corner + run, unit(run) * -1j))
        corner += run
    return sides


@lru_cache(maxsize=512)
def thinned(line: Line, paces: float) -> Line:
    """Without the points that make less difference than that."""
    if len(line) <= FEW:
        return line
    kept = shapely.get_coordinates(shapely.simplify(linestring(line), paces))
    return tuple(complex(x, y) for x, y in kept.tolist())


def _sides(core: Line) -> list[tuple[Point, Point]]:
    return [(a, b - a) for a, b in pairwise((*core, core[0])) if a != b]


@lru_cache(maxsize=256)
def _hull(points: Line) -> Line:
    around = hull(points)
    return around.corners if around else points


@lru_cache(maxsize=256)
def _least_box(core: Line) -> tuple[float, float]:
    """One side of the least box lies along a side of the shape. Of equal boxes, the squarest."""
    corners = np.array(core)
    runs = np.roll(corners, -1) - corners
    seen = np.outer(runs.conjugate() / abs(runs), corners)
    sizes = zip(np.ptp(seen.real, axis=1).tolist(), np.ptp(seen.imag, axis=1).tolist(), strict=True)
    boxes = [(max(size), min(size)) for size in sizes]
    least = min(map(sum, boxes))
    return min(box for box in boxes if sum(box) < least + SLACK)
