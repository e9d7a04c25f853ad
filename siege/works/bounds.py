"""The box round a shape, to rule out at a glance what is nowhere near it."""

from collections.abc import Sequence
from typing import NamedTuple

from siege.table.shapes import Point


class Bounds(NamedTuple):
    west: float
    east: float
    south: float
    north: float

    @classmethod
    def around(cls, points: Sequence[Point], margin: float = 0.0) -> "Bounds":
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return cls(min(xs) - margin, max(xs) + margin, min(ys) - margin, max(ys) + margin)

    def shifted(self, by: Point) -> "Bounds":
        return Bounds(self.west + by.real, self.east + by.real, self.south + by.imag, self.north + by.imag)

    def meets(self, other: "Bounds", margin: float = 1.0) -> bool:
        """False only if what they hold is more than `margin` apart."""
        west, east, south, north = other
        return (
            self.west - margin <= east
            and west - margin <= self.east
            and self.south - margin <= north
            and south - margin <= self.north
        )
