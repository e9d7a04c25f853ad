"""The table itself: its size and its four edges."""

from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from siege.table.measures import BW, TOUCH
from siege.table.shapes import Convex, Point, dot, strip


class Edge(StrEnum):
    SOUTH = "south"
    NORTH = "north"
    WEST = "west"
    EAST = "east"

    @property
    def inward(self) -> Point:
        """The direction from this edge across the table."""
        return _INWARD[self]

    @property
    def opposite(self) -> "Edge":
        return next(edge for edge in Edge if edge.inward == -self.inward)


_INWARD = {Edge.SOUTH: 1j, Edge.NORTH: -1j, Edge.WEST: 1 + 0j, Edge.EAST: -1 + 0j}


class Table(Struct, frozen=True, dict=True):
    """The origin is the south-west corner."""

    width: float
    depth: float

    @property
    def centre(self) -> Point:
        return complex(self.width, self.depth) / 2

    def length(self, edge: Edge) -> float:
        return self.width if edge.inward.imag else self.depth

    def across(self, edge: Edge) -> float:
        """From this edge to the opposite one."""
        return self.depth if edge.inward.imag else self.width

    def middle(self, edge: Edge) -> Point:
        return self.centre - edge.inward * (self.across(edge) / 2)

    def distance(self, point: Point, edge: Edge) -> float:
        """How far a point is in from an edge; negative beyond it."""
        return dot(point - self.middle(edge), edge.inward)

    def holds(self, shape: Convex) -> bool:
        return (
            shape.west > -TOUCH
            and shape.south > -TOUCH
            and shape.east < self.width + TOUCH
            and shape.north < self.depth + TOUCH
        )

    @cached_property
    def surround(self) -> tuple[Convex, ...]:
        """What lies beyond each edge, as obstacles."""
        return tuple(strip(self.middle(edge), -edge.inward, 8 * BW, self.length(edge) + 16 * BW) for edge in Edge)
