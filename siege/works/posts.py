"""The works as built: one chain of posts from side edge to side edge."""

from collections.abc import Callable
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import pairwise

import shapely
from msgspec import Struct

from siege.table.shapes import Convex, Line, Point, strip, unit
from siege.table.surface import Edge
from siege.table.terrain import polygon

THICKNESS = 80.0
"""Of walls and gates."""


class Kind(StrEnum):
    WALL = "wall"
    GATE = "gate"
    BASTION = "bastion"
    CAMP = "camp"


class Post(Struct, frozen=True, dict=True):
    """A place for exactly one element.

    `outer` and `inner` are the parts of the outline that look away from the city and into it. Both run anticlockwise,
    so the open ground is on their right. On a wall section or gate each is two points; a camp has no inner face.
    """

    kind: Kind
    name: str
    outline: Line
    outer: Line
    inner: Line

    @cached_property
    def shape(self) -> Convex:
        return Convex(self.outline)

    @cached_property
    def centre(self) -> Point:
        centroid = polygon(self.outline).centroid
        return complex(centroid.x, centroid.y)

    @property
    def length(self) -> float:
        """Of a wall section or gate, along the wall."""
        return abs(self.outer[-1] - self.outer[0])

    @cached_property
    def outward(self) -> Point:
        """The direction in which the outer face looks, taken as a whole."""
        return unit(self.outer[-1] - self.outer[0]) * -1j


class Works(Struct, frozen=True, dict=True):
    """`line` is the wall's centre line, through each bastion's centre, and `city` the outline of the ground behind it.

    Both `line` and `posts` run from west to east, or from south to north. Blank wall is on the line but is no post.
    In a field battle the wall stands off the table, behind the base edge, and all three are empty.
    """

    base_edge: Edge
    line: Line = ()
    city: Line = ()
    posts: tuple[Post, ...] = ()

    @cached_property
    def masonry(self) -> tuple[Convex, ...]:
        """All that is solid: each straight run of wall with its gate, then each bastion."""
        runs = [strip(a, unit(b - a), abs(b - a), THICKNESS) for a, b in pairwise(self.line)]
        return (*runs, *(post.shape for post in self.posts if post.kind is Kind.BASTION))

    @cached_property
    def _encloses(self) -> Callable[[Point], bool]:
        """It remembers, since most who are asked about have not moved."""
        city = polygon(self.city)
        shapely.prepare(city)
        return lru_cache(maxsize=512)(lambda point: bool(shapely.intersects_xy(city, point.real, point.imag)))

    def is_inside(self, point: Point) -> bool:
        return bool(self.city) and self._encloses(point)
