"""A map as it is drawn, legal or not. All lengths are in paces, and every edit gives a new layout."""

from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import count
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from siege.table.shapes import Line, Point
from siege.table.surface import Edge, Table
from siege.table.terrain import TerrainKind
from siege.table.units import Scale
from siege.works.bounds import Bounds
from siege.works.forms import SLACK, Form

STANDARD = Table(2400.0, 2400.0)
BIG = Table(4800.0, 2400.0)
TABLE_SIDES = (2400.0, 9600.0)
"""The shortest and longest that a side of a table may be."""
MOST_PARTS = 64
"""Of each kind."""
MOST_POINTS = 1000


class Within(StrEnum):
    ANY_PART = "any-part"
    WHOLLY = "wholly"


class Listed(Struct, frozen=True, kw_only=True):
    entry: int | None = None
    """Its place in the file that it was read from, so that its comments follow it."""


class Bastion(Listed, frozen=True):
    name: str
    form: Form

    def shifted(self, by: Point) -> Self:
        return replace(self, form=self.form.at(self.form.centre + by))


class Feature(Listed, frozen=True):
    """A piece of terrain."""

    name: str
    form: Form
    kind: TerrainKind

    def shifted(self, by: Point) -> Self:
        return replace(self, form=self.form.at(self.form.centre + by))


class Route(Listed, frozen=True, dict=True, cache_hash=True):
    """A road as it is listed, from either end. `gate` names the gate that it makes."""

    name: str
    points: Line
    gate: str = ""

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.around(self.points)

    def shifted(self, by: Point) -> Self:
        return replace(self, points=tuple(point + by for point in self.points))


Part = Bastion | Route | Feature


class Group(StrEnum):
    BASTION = "bastion"
    ROAD = "road"
    TERRAIN = "terrain"


class Ref(Struct, frozen=True, order=True):
    """Which part of a layout: names need not be unique."""

    group: Group
    index: int


_FIELDS = {Group.BASTION: "bastions", Group.ROAD: "roads", Group.TERRAIN: "terrain"}


class Source(Struct, frozen=True):
    """The text that a layout was read from, and the name that it takes if the text gives none."""

    text: str = ""
    name: str = ""


class Layout(Struct, frozen=True):
    """`scale` is what its author measures in."""

    name: str = ""
    table: Table = STANDARD
    bastions: tuple[Bastion, ...] = ()
    roads: tuple[Route, ...] = ()
    terrain: tuple[Feature, ...] = ()
    within: Within = Within.ANY_PART
    spacing_tolerance: float = 40.0
    scale: Scale = Scale()
    source: Source = Source()

    @property
    def is_big(self) -> bool:
        sides = self.table.width, self.table.depth
        return max(sides) >= 1.5 * min(sides) - SLACK

    @property
    def base_edges(self) -> tuple[Edge, ...]:
        """The edges that could be the defender's."""
        table = self.table
        return tuple(edge for edge in Edge if not self.is_big or table.length(edge) > table.across(edge))

    @property
    def refs(self) -> tuple[Ref, ...]:
        return tuple(Ref(group, index) for group in Group for index in range(len(self.parts(group))))

    def parts(self, group: Group) -> tuple[Part, ...]:
        parts: tuple[Part, ...] = getattr(self, _FIELDS[group])
        return parts

    def part(self, ref: Ref) -> Part:
        return self.parts(ref.group)[ref.index]

    def fresh_name(self, stem: str) -> str:
        """The first of "Bastion 1", "Bastion 2" and so on that is free."""
        taken = {self.part(ref).name for ref in self.refs}
        return next(name for number in count(1) if (name := f"{stem} {number}") not in taken)

    def added(self, part: Part) -> "Layout":
        """The new part comes last in its group."""
        group = Group.BASTION if isinstance(part, Bastion) else Group.ROAD if isinstance(part, Route) else Group.TERRAIN
        return self._with(group, (*self.parts(group), replace(part, entry=None)))

    def removed(self, ref: Ref) -> "Layout":
        parts = self.parts(ref.group)
        return self._with(ref.group, parts[: ref.index] + parts[ref.index + 1 :])

    def replaced(self, ref: Ref, part: Part) -> "Layout":
        parts = self.parts(ref.group)
        return self._with(ref.group, (*parts[: ref.index], part, *parts[ref.index + 1 :]))

    def shifted(self, ref: Ref, by: Point) -> "Layout":
        return self.replaced(ref, self.part(ref).shifted(by))

    def reformed(self, ref: Ref, form: Form) -> "Layout":
        """A bastion or piece of terrain given another shape, as from a form's `at`, `turned` or `scaled`."""
        return self.replaced(ref, replace(self.part(ref), form=form))

    def placed(self, bastion: int, centre: Point) -> "Layout":
        return self.reformed(Ref(Group.BASTION, bastion), self.bastions[bastion].form.at(centre))

    def _with(self, group: Group, parts: tuple[Part, ...]) -> "Layout":
        return replace(self, **{_FIELDS[group]: parts})


def along(base_edge: Edge) -> Point:
    """The way that the chain of posts runs: east, or north."""
    return 1 + 0j if base_edge.inward.imag else 1j


def side_edges(base_edge: Edge) -> tuple[Edge, Edge]:
    """Where the chain of posts starts and ends."""
    return (Edge.WEST, Edge.EAST) if base_edge.inward.imag else (Edge.SOUTH, Edge.NORTH)


@lru_cache(maxsize=2048)
def from_edge(form: Form, table: Table, edge: Edge) -> float:
    """What a tape finds from an edge to the nearest part; negative if it hangs over."""
    return table.distance(form.centre, edge) - form.reach(-edge.inward)
