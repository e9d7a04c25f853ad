"""What the placement rules report: the distances that they measure, and the breaches that they find."""

from msgspec import Struct

from siege.table.shapes import Line, Point
from siege.table.surface import Edge
from siege.works.layout import Group, Ref


class Breach(Struct, frozen=True):
    """One thing at fault under one rule.

    `subjects` names what is at fault and `parts` refers to it, followed by any other bastion that has a hand in it.
    `by` is the distance past the limit, where there is one. `marks` are lines to draw; one that ends where it began is
    an area. `move` is the least shift of the first part that would mend it, where that is plain.
    """

    rule: str
    subjects: tuple[str, ...]
    by: float | None
    message: str
    parts: tuple[Ref, ...] = ()
    marks: tuple[Line, ...] = ()
    move: Point | None = None


class Limit(Struct, frozen=True):
    """A rule's bound on a bastion's distance from an edge. `value` is what a tape finds, to that `part` of it."""

    rule: str
    edge: Edge
    part: str
    value: float
    bound: float
    at_most: bool

    @property
    def excess(self) -> float:
        return self.value - self.bound if self.at_most else self.bound - self.value

    @property
    def move(self) -> Point:
        """The shift that brings it exactly to the limit."""
        return self.edge.inward * (self.bound - self.value)


class Measure(Struct, frozen=True):
    """A distance that a rule measures, where a tape would lie."""

    rule: str
    parts: tuple[Ref, ...]
    start: Point
    end: Point
    value: float
    passes: bool


def bastion_refs(*indexes: int) -> tuple[Ref, ...]:
    return tuple(Ref(Group.BASTION, index) for index in dict.fromkeys(indexes))


def ring(outline: Line) -> Line:
    return (*outline, outline[0])
