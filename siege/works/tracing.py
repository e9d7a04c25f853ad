"""Finding the outline of where a test passes, by asking the test and nothing else.

The ground is cut into triangles. One whose corners disagree is crossed by the boundary, which is found on its sides by
halving, and the triangle is split until that boundary is straight. The test says *why* a point fails, so between two
points that fail for different reasons there is a search for a strip that passes.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import pairwise, product
from math import ceil

import shapely

from siege.table.shapes import Line, Point, cross, nearest_on_line, unit
from siege.table.terrain import polygon
from siege.works.effort import Effort

GRAIN = 0.25
"""How closely the boundary is found, in paces."""
_STEP = 120.0
_MOST_STEPS = 40
"""Along a side of the table."""
_INSET = 0.01

Cell = tuple[Point, Point]
"""The south-west and north-east corners of a rectangle."""


def cells(xs: Iterable[float], ys: Iterable[float]) -> list[Cell]:
    """A grid that stops just short of each of those lines, so that a boundary known to lie on one costs nothing."""
    return [(complex(w, s), complex(e, n)) for (w, e), (s, n) in product(_spans(xs), _spans(ys))]


def _spans(cuts: Iterable[float]) -> Iterator[tuple[float, float]]:
    lines = sorted(cuts)
    for low, high in pairwise(lines):
        if (length := high - low - 2 * _INSET) > 0:
            steps = ceil(length / max(_STEP, (lines[-1] - lines[0]) / _MOST_STEPS))
            yield from pairwise(low + _INSET + length * n / steps for n in range(steps + 1))


class Tracer:
    """`fault` gives None where a point passes, and otherwise the reason. A coarser `grain` is quicker."""

    def __init__(self, fault: Callable[[Point], Hashable]) -> None:
        self._fault, self.grain = fault, GRAIN
        self.asked: dict[Point, Hashable] = {}

    def fault(self, point: Point) -> Hashable:
        if point not in self.asked:
            self.asked[point] = self._fault(point)
        return self.asked[point]

    def passes(self, point: Point) -> bool:
        return self.fault(point) is None

    def pieces(self, cell: Cell) -> Iterator[Line]:
        """What passes of each triangle in a cell, which may be nothing.

        Asking again after its neighbours may find a corner that pokes in from one.
        """
        low, high = cell
        yield from self._triangle(low, complex(high.real, low.imag), high)
        yield from self._triangle(low, high, complex(low.real, high.imag))

    def nearest(self, origin: Point, grid: list[Cell], within: float, effort: Effort) -> Point | None:
        """The nearest point that passes, if there is one that near and it is found before the effort is spent."""

        def distance(cell: Cell) -> float:
            low, high = (corner - origin for corner in cell)
            return abs(complex(max(low.real, -high.real, 0), max(low.imag, -high.imag, 0)))

        best = None
        for cell in sorted(grid, key=distance) * 2:
            for piece in filter(None, self.pieces(cell)) if distance(cell) < within and not effort.is_spent else ():
                near, middle = nearest_on_line(origin, (*piece, piece[0])), sum(piece) / len(piece)
                inward = (middle - near) / max(abs(middle - near), 2 * self.grain)
                for point in (near, near + inward * self.grain, near + inward * 2 * self.grain, *piece):
                    if abs(point - origin) < within and self.passes(point):
                        best, within = point, abs(point - origin)
        return best

    def _triangle(self, a: Point, b: Point, c: Point) -> Iterator[Line]:
        sides = (a, b), (b, c), (c, a)
        piece: list[Point] = []
        chord: list[Point] = []
        for start, end in sides:
            piece += [start] * self.passes(start)
            if self.passes(start) != self.passes(end):
                chord.append(self._boundary(start, end))
                piece.append(chord[-1])
        start, end = max(sides, key=lambda side: abs(side[1] - side[0]))
        if abs(end - start) > 4 * self.grain and (
            any(self._hides_something(*side) for side in sides) or (chord and not self._is_straight(chord, (a, b, c)))
        ):
            middle, apex = (start + end) / 2, next(corner for corner in (a, b, c) if corner not in (start, end))
            yield from self._triangle(start, middle, apex)
            yield from self._triangle(middle, end, apex)
        else:
            yield tuple(piece)

    def _boundary(self, a: Point, b: Point) -> Point:
        good, bad = (a, b) if self.passes(a) else (b, a)
        while abs(good - bad) > self.grain:
            middle = (good + bad) / 2
            good, bad = (middle, bad) if self.passes(middle) else (good, middle)
        return good

    def _hides_something(self, a: Point, b: Point) -> bool:
        """Whether the boundary crosses a side more often than its ends let on."""
        middle = (a + b) / 2
        suspect = not (self.passes(a) or self.passes(b)) and self.fault(a) != self.fault(b)
        if abs(b - a) <= 4 * self.grain or not (suspect or middle in self.asked):
            return False
        if self.passes(a) == self.passes(b) != self.passes(middle):
            return True
        return self._hides_something(a, middle) or self._hides_something(middle, b)

    def _is_straight(self, chord: list[Point], corners: Line) -> bool:
        start, end = chord
        if abs(end - start) < 2 * self.grain:
            return True
        outside = max((c for c in corners if not self.passes(c)), key=lambda c: abs(cross(end - start, c - start)))
        out = unit(end - start) * (1j if cross(end - start, outside - start) > 0 else -1j) * self.grain
        probes = [start + (end - start) * share for share in ((0.5,) if abs(end - start) < 30 else (0.3, 0.7))]
        return all(self.passes(probe - out) and not self.passes(probe + 2 * out) for probe in probes)


def joined(pieces: Iterable[Line]) -> list[shapely.Polygon]:
    """The pieces as whole areas, with the hairlines between them closed."""
    grown = shapely.buffer([polygon(piece).convex_hull for piece in pieces], 5 * _INSET, quad_segs=1)
    whole = shapely.union_all(grown).buffer(-5 * _INSET, join_style="mitre").simplify(GRAIN / 2)
    return [part for part in shapely.get_parts(whole) if part.area > GRAIN]
