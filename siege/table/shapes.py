"""Points, lines and convex shapes, in plain numbers because a game asks about them a million times.

A point or direction is a complex number, x east and y north: `abs(a - b)` is a distance, multiplying by a unit
direction turns, and multiplying by `1j` turns a quarter to the left.
"""

from cmath import rect
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf, radians

from siege.table.measures import TOUCH, ranked

Point = complex
Line = tuple[Point, ...]
"""Points joined in order. An outline is a line that runs anticlockwise and does not repeat its first point."""


def heading(degrees: float) -> Point:
    """The direction that lies so many degrees anticlockwise from east."""
    return rect(1.0, radians(degrees))


def unit(vector: Point) -> Point:
    return vector / abs(vector)


def dot(a: Point, b: Point) -> float:
    return a.real * b.real + a.imag * b.imag


def cross(a: Point, b: Point) -> float:
    """Positive when `b` points to the left of `a`."""
    return a.real * b.imag - a.imag * b.real


def length_of(line: Sequence[Point]) -> float:
    return sum(abs(b - a) for a, b in pairwise(line))


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    run = end - start
    if not run:
        return start
    share = ((point - start) / run).real
    return start if share <= 0 else end if share >= 1 else start + run * share


def nearest_on_line(point: Point, line: Sequence[Point]) -> Point:
    if len(line) == 2:
        return nearest_on_segment(point, line[0], line[1])
    best, least = line[0], inf
    for start, end in pairwise(line):
        near = nearest_on_segment(point, start, end)
        if (distance := abs(near - point)) < least:
            best, least = near, distance
    return best


def shortest_link(one: Sequence[Point], other: Sequence[Point]) -> tuple[Point, Point]:
    """The nearest points of two lines that do not cross. Where they run parallel, the middle of that stretch."""
    links = [(point, nearest_on_line(point, other)) for point in one]
    links += [(nearest_on_line(point, one), point) for point in other]
    least = min(abs(a - b) for a, b in links)
    tied = [(a, b) for a, b in links if abs(a - b) < least + TOUCH / 100]
    first = tied[0]
    last = max(tied, key=lambda link: ranked(abs(link[0] - first[0])))
    return (first[0] + last[0]) / 2, (first[1] + last[1]) / 2


def segments_cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    run, other = b - a, d - c
    return cross(run, c - a) * cross(run, d - a) < 0 and cross(other, a - c) * cross(other, b - c) <= 0


class Convex:
    """A convex shape. It is hashed by identity, so what is worked out about one can be cached cheaply."""

    __slots__ = ("corners", "east", "north", "sides", "south", "west")

    def __init__(self, corners: Line) -> None:
        """`corners` run anticlockwise."""
        self.corners = corners
        # A point lies `(point * turn).real - offset` outside a side.
        self.sides = [(turn := (unit(b - a) * -1j).conjugate(), (a * turn).real) for a, b in pairwise(self.ring)]
        xs = [corner.real for corner in corners]
        ys = [corner.imag for corner in corners]
        self.west, self.east, self.south, self.north = min(xs), max(xs), min(ys), max(ys)

    @property
    def ring(self) -> Line:
        """The outline as a closed line."""
        return (*self.corners, self.corners[0])

    def holds(self, point: Point, margin: float = 0.0) -> bool:
        for turn, offset in self.sides:  # noqa: SIM110 (a generator takes twice as long)
            if (point * turn).real - offset > margin:
                return False
        return True

    def may_be_within(self, other: "Convex", distance: float) -> bool:
        """A quick test that never says no wrongly."""
        return (
            self.west - distance < other.east
            and other.west - distance < self.east
            and self.south - distance < other.north
            and other.south - distance < self.north
        )

    def overlaps(self, other: "Convex") -> bool:
        """Whether the two share more than a touch."""
        if self.west >= other.east or other.west >= self.east or self.south >= other.north or other.south >= self.north:
            return False
        for shape, corners in ((self, other.corners), (other, self.corners)):
            for turn, offset in shape.sides:
                limit = offset - TOUCH
                for corner in corners:
                    if (corner * turn).real < limit:
                        break
                else:
                    return False
        return True

    def distance(self, other: "Convex") -> float:
        if self.overlaps(other):
            return 0.0
        a, b = link_between(self, other)
        return abs(a - b)

    def clip(self, start: Point, end: Point, margin: float = -TOUCH) -> tuple[Point, Point] | None:
        """The part of a segment that lies within the shape, grown by `margin`."""
        enter, leave = 0.0, 1.0
        for turn, offset in self.sides:
            a = (start * turn).real - offset - margin
            b = (end * turn).real - offset - margin
            if a >= 0:
                if b >= 0:
                    return None
                enter = max(enter, a / (a - b))
            elif b > 0:
                leave = min(leave, a / (a - b))
        return (start + (end - start) * enter, start + (end - start) * leave) if enter < leave else None

    def cuts(self, start: Point, end: Point) -> bool:
        if (start.real < self.west > end.real) or (start.real > self.east < end.real):
            return False
        if (start.imag < self.south > end.imag) or (start.imag > self.north < end.imag):
            return False
        return self.clip(start, end) is not None

    def span(self, origin: Point, direction: Point, width: float) -> tuple[float, float] | None:
        """How far along a lane the shape begins and ends, or None if it lies beside it.

        The lane is centred on `origin` and endless both ways, so either figure may be negative.
        """
        turn = direction.conjugate()
        half = (width - TOUCH) / 2
        found = []
        last = (self.corners[-1] - origin) * turn
        for corner in self.corners:
            here = (corner - origin) * turn
            if -half <= here.imag <= half:
                found.append(here.real)
            for kerb in (-half, half):
                if (last.imag - kerb) * (here.imag - kerb) < 0:
                    found.append(last.real + (here.real - last.real) * (kerb - last.imag) / (here.imag - last.imag))
            last = here
        return (min(found), max(found)) if found else None


class Box(Convex):
    """A rectangle. Nearly every shape is one, and it is three times as quick to make."""

    __slots__ = ()

    def __init__(self, centre: Point, facing: Point, depth: float, width: float) -> None:
        ahead, aside = facing * (depth / 2), facing * 1j * (width / 2)
        front, rear = centre + ahead, centre - ahead
        self.corners = front - aside, front + aside, rear + aside, rear - aside
        turn = facing.conjugate()
        seen = centre * turn
        self.sides = [
            (turn, depth / 2 + seen.real),
            (turn * -1j, width / 2 + seen.imag),
            (-turn, depth / 2 - seen.real),
            (turn * 1j, width / 2 - seen.imag),
        ]
        across, up = abs(ahead.real) + abs(aside.real), abs(ahead.imag) + abs(aside.imag)
        self.west, self.east = centre.real - across, centre.real + across
        self.south, self.north = centre.imag - up, centre.imag + up


@lru_cache(maxsize=1024)
def link_between(one: Convex, other: Convex) -> tuple[Point, Point]:
    return shortest_link(one.ring, other.ring)


def strip(start: Point, direction: Point, length: float, width: float) -> Convex:
    """The rectangle that runs `length` from the middle of one end."""
    return Box(start + direction * (length / 2), direction, length, width)


def hull(points: Sequence[Point]) -> Convex | None:
    """The convex shape around a handful of points, or None if they lie in a line."""
    ordered = sorted(points, key=lambda point: (point.real, point.imag))
    corners: list[Point] = []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in sweep:
            while len(chain) > 1 and cross(chain[-1] - chain[-2], point - chain[-2]) <= 1e-6:
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return Convex(tuple(corners)) if len(corners) > 2 else None
