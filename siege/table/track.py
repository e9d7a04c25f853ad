"""A line that bases follow: a road, or the path of a column's leader."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import sqrt

from siege.table.bases import Pose, fronting
from siege.table.measures import TOUCH, ranked
from siege.table.shapes import Line, Point, nearest_on_segment, unit


class Track:
    """Places on it are *marks*: paces from its first point. It carries straight on beyond both ends."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points: Line = (points[0], *(b for a, b in pairwise(points) if abs(b - a) > TOUCH))
        self.marks = [0.0, *accumulate(abs(b - a) for a, b in pairwise(self.points))]

    @property
    def length(self) -> float:
        return self.marks[-1]

    def reversed(self) -> "Track":
        return Track(self.points[::-1])

    def _leg(self, mark: float) -> int:
        return min(max(bisect_right(self.marks, mark) - 1, 0), len(self.points) - 2)

    def point(self, mark: float) -> Point:
        leg = self._leg(mark)
        return self.points[leg] + unit(self.points[leg + 1] - self.points[leg]) * (mark - self.marks[leg])

    def locate(self, point: Point) -> tuple[float, float]:
        """The mark nearest to a point, and how far the point is from it."""
        nearest = [nearest_on_segment(point, a, b) for a, b in pairwise(self.points)]
        leg = min(range(len(nearest)), key=lambda leg: ranked(abs(nearest[leg] - point)))
        return self.marks[leg] + abs(nearest[leg] - self.points[leg]), abs(nearest[leg] - point)

    def between(self, start: float, end: float) -> Line:
        """The bends from one mark to a later one."""
        return tuple(point for point, mark in zip(self.points, self.marks, strict=True) if start < mark < end)

    def pose(self, mark: float, depth: float) -> Pose:
        """A base with the middle of its front at the mark, and the middle of its rear on the track behind."""
        front = self.point(mark)
        leg = self._leg(mark)
        while leg and abs(self.points[leg] - front) < depth:
            leg -= 1
        along = unit(self.points[leg + 1] - self.points[leg])
        aside = ((front - self.points[leg]) / along).imag
        return fronting(front, unit(along * complex(sqrt(max(depth**2 - aside**2, 0)), aside)), depth)
