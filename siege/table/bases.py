"""Where an element stands, the base that it stands on, and the ways in which two bases touch."""

from enum import StrEnum

from msgspec import Struct

from siege.table.measures import BW, TOUCH
from siege.table.shapes import Box, Point, dot, unit


class Pose(Struct, frozen=True):
    """The centre of a base, and the unit direction that it faces."""

    centre: Point
    facing: Point

    def shifted(self, by: Point) -> "Pose":
        return Pose(self.centre + by, self.facing)

    def advanced(self, paces: float) -> "Pose":
        return Pose(self.centre + self.facing * paces, self.facing)

    def turned(self, turn: Point, about: Point) -> "Pose":
        """Swung about a point; `turn` is the heading that east would come to."""
        return Pose(about + (self.centre - about) * turn, unit(self.facing * turn))


def fronting(point: Point, facing: Point, depth: float) -> Pose:
    """The pose of a base that has the middle of its front edge at `point`."""
    return Pose(point - facing * (depth / 2), facing)


def same_way(a: Point, b: Point) -> bool:
    """Whether two directions differ by less than a touch across a base."""
    return abs(a - b) < TOUCH / BW


class Aspect(StrEnum):
    FRONT = "front"
    LEFT = "left"
    RIGHT = "right"
    REAR = "rear"


class Base(Box):
    __slots__ = ("centre", "depth", "facing", "front", "front_left", "front_right", "rear", "rear_left", "rear_right")

    def __init__(self, pose: Pose, depth: float) -> None:
        self.centre, self.facing, self.depth = pose.centre, pose.facing, depth
        super().__init__(pose.centre, pose.facing, depth, BW)
        ahead = pose.facing * (depth / 2)
        self.front, self.rear = pose.centre + ahead, pose.centre - ahead
        self.front_right, self.front_left, self.rear_left, self.rear_right = self.corners

    @property
    def pose(self) -> Pose:
        return Pose(self.centre, self.facing)

    def local(self, point: Point) -> Point:
        """A point as seen from the middle of the front edge: so far ahead (real) and so far to the left (imaginary)."""
        return (point - self.front) * self.facing.conjugate()

    def edge(self, aspect: Aspect) -> tuple[Point, Point]:
        """The ends of an edge, in anticlockwise order."""
        match aspect:
            case Aspect.FRONT:
                return self.front_right, self.front_left
            case Aspect.LEFT:
                return self.front_left, self.rear_left
            case Aspect.REAR:
                return self.rear_left, self.rear_right
            case Aspect.RIGHT:
                return self.rear_right, self.front_right

    def contact_pose(self, aspect: Aspect, depth: float) -> Pose:
        """Where another base stands to be lined up against that edge, front corner to front corner on a flank."""
        left = self.facing * 1j
        match aspect:
            case Aspect.FRONT:
                return fronting(self.front, -self.facing, depth)
            case Aspect.REAR:
                return fronting(self.rear, self.facing, depth)
            case Aspect.LEFT:
                return fronting(self.front_left - self.facing * (BW / 2), -left, depth)
            case Aspect.RIGHT:
                return fronting(self.front_right - self.facing * (BW / 2), left, depth)

    def contacts(self, other: "Base") -> Aspect | None:
        """The edge of the other base that this one's front is lined up against."""
        if abs(self.front_left - other.front_right) < TOUCH and abs(self.front_right - other.front_left) < TOUCH:
            return Aspect.FRONT
        if abs(self.front_left - other.rear_left) < TOUCH and abs(self.front_right - other.rear_right) < TOUCH:
            return Aspect.REAR
        if abs(self.front_left - other.front_left) < TOUCH and same_way(self.facing * 1j, other.facing):
            return Aspect.LEFT
        if abs(self.front_right - other.front_right) < TOUCH and same_way(self.facing * -1j, other.facing):
            return Aspect.RIGHT
        return None

    def shares_edge(self, mine: Aspect, other: "Base", theirs: Aspect) -> bool:
        """Whether two edges lie against each other for any length, lined up or not."""
        a, b = self.edge(mine)
        turn = unit(b - a).conjugate()
        c, d = other.edge(theirs)
        c, d = (c - a) * turn, (d - a) * turn
        return abs(c.imag) < TOUCH and abs(d.imag) < TOUCH and min(c.real, abs(b - a)) - max(d.real, 0) > TOUCH

    def presses(self, other: "Base") -> bool:
        """Whether this front lies against any edge of the other, lined up or not."""
        return self.may_be_within(other, TOUCH) and any(self.shares_edge(Aspect.FRONT, other, edge) for edge in Aspect)

    def is_behind(self, other: "Base") -> bool:
        return abs(self.front - other.rear) < TOUCH and self.contacts(other) is Aspect.REAR

    def is_beside(self, other: "Base") -> bool:
        """Facing the same way and side by side, with a pair of corners touching."""
        return same_way(self.facing, other.facing) and (
            abs(self.front_left - other.front_right) < TOUCH
            or abs(self.front_right - other.front_left) < TOUCH
            or abs(self.rear_left - other.rear_right) < TOUCH
            or abs(self.rear_right - other.rear_left) < TOUCH
        )

    def is_lined_up_facing(self, other: "Base") -> bool:
        """Squarely opposite the other's front, at any distance."""
        seen = other.local(self.front)
        return same_way(self.facing, -other.facing) and abs(seen.imag) < TOUCH and seen.real > -TOUCH

    def is_parallel(self, other: "Base") -> bool:
        """Facing the same or the opposite way."""
        return same_way(self.facing, other.facing if dot(self.facing, other.facing) > 0 else -other.facing)

    def travel(self, end: "Base", less: Point = 0j) -> float:
        """How far the corner that goes furthest goes, leaving out a shift that costs nothing."""
        return max(
            abs(end.front_left - less - self.front_left),
            abs(end.front_right - less - self.front_right),
            abs(end.rear_left - less - self.rear_left),
            abs(end.rear_right - less - self.rear_right),
        )
