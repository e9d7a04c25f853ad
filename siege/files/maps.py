"""Reading maps."""

import re
from pathlib import Path
from typing import Annotated, Literal
from unicodedata import normalize

from msgspec import Meta, Struct

from siege.files.shipped import locate, shipped
from siege.reading import Document, Illegal, Keys, legible, read_text
from siege.table.shapes import Line, Point
from siege.table.surface import Edge, Table
from siege.table.terrain import TerrainKind
from siege.table.units import Scale, Unit
from siege.works.building import build
from siege.works.fields import field_of
from siege.works.forms import SLACK, Circle, Form, Outline, Rectangle
from siege.works.ground import Ground
from siege.works.layout import (
    BIG,
    MOST_PARTS,
    MOST_POINTS,
    STANDARD,
    TABLE_SIDES,
    Bastion,
    Feature,
    Layout,
    Route,
    Source,
    Within,
    from_edge,
)

TABLES = {"standard": STANDARD, "big": BIG}
LONGEST_NAME = 200
ALIASES = {
    "centre": "center",
    "bastions": "bastion",
    "roads": "road",
    "unit": "units",
    **dict.fromkeys(("p", "pace"), "paces"),
    **dict.fromkeys(("inch", "inches"), "in"),
    **dict.fromkeys(("millimetres", "millimeters"), "mm"),
    **dict.fromkeys(("centimetres", "centimeters"), "cm"),
    "woods": "wood",
}

_Number = Annotated[float, Meta(ge=-100_000, le=100_000)]
_Length = Annotated[float, Meta(ge=0.01, le=100_000)]
_Pair = tuple[_Number, _Number]
_Name = Annotated[str, Meta(max_length=LONGEST_NAME)]


class _Tape(Struct):
    west: _Number | None = None
    east: _Number | None = None
    south: _Number | None = None
    north: _Number | None = None


class _Shape(Struct, kw_only=True):
    name: _Name = ""
    center: _Pair | None = None
    from_edges: _Tape | None = None
    size: tuple[_Length, _Length] | None = None
    diameter: _Length | None = None
    angle: _Number = 0.0
    outline: Annotated[list[_Pair], Meta(min_length=3, max_length=MOST_POINTS)] | None = None


class _Terrain(_Shape, kw_only=True):
    kind: TerrainKind


class _Road(Struct):
    points: Annotated[list[_Pair], Meta(min_length=2, max_length=MOST_POINTS)]
    name: _Name = ""
    gate: _Name = ""


class _Options(Struct):
    within: Within = Within.ANY_PART
    spacing_tolerance: Annotated[float, Meta(ge=0, le=100_000)] | None = None


class _Map(Struct):
    bastion: Annotated[list[_Shape], Meta(max_length=MOST_PARTS)]
    name: _Name = ""
    units: Unit = Unit.PACES
    base_width: float = 40
    table: Literal["standard", "big"] | tuple[_Length, _Length] = "standard"
    options: _Options | None = None
    road: Annotated[list[_Road], Meta(max_length=MOST_PARTS)] | None = None
    terrain: Annotated[list[_Terrain], Meta(max_length=MOST_PARTS)] | None = None


class _Field(_Map):
    bastion: Annotated[list[_Shape], Meta(max_length=MOST_PARTS)] = []


def shipped_maps() -> tuple[str, ...]:
    """Their names, `standard` and `big` first."""
    return tuple(sorted(shipped(), key=lambda name: (name != "standard", name != "big")))


def read_map(name_or_path: str | Path) -> Layout:
    """Legal or not. A map without a name takes its file's."""
    path = locate(name_or_path)
    return parse_map(read_text(path), str(name_or_path), path.stem)


def read_ground(name_or_path: str | Path) -> Ground:
    """Raises `Illegal` if the layout breaks a rule."""
    layout = read_map(name_or_path)
    try:
        return build(layout)
    except ValueError as error:
        raise Illegal(name_or_path, "", f"the layout is illegal. {error}") from None


def read_field(name_or_path: str | Path) -> Ground:
    """For a field battle, so it needs no bastions."""
    path = locate(name_or_path)
    return field_of(parse_map(read_text(path), str(name_or_path), path.stem, _Field))


def parse_map(text: str, file: str = "map", name: str = "", kind: type[_Map] = _Map) -> Layout:
    document, name = Document(file, text, ALIASES), tidy(legible(name))
    listed = document.read(kind)
    if listed.base_width not in (40, 60):
        raise document.error(("base_width",), f"bases are 40 or 60 mm wide, not {listed.base_width:g}")
    reader = _Reader(document, Scale(listed.units, int(listed.base_width)), listed.table)
    options = listed.options or _Options()
    tolerance = options.spacing_tolerance
    return Layout(
        tidy(listed.name) or name,
        reader.table,
        tuple(reader.bastion(index, entry) for index, entry in enumerate(listed.bastion)),
        tuple(reader.road(index, entry) for index, entry in enumerate(listed.road or ())),
        tuple(reader.terrain(index, entry) for index, entry in enumerate(listed.terrain or ())),
        options.within,
        Layout().spacing_tolerance if tolerance is None else reader.scale.to_paces(tolerance),
        reader.scale,
        Source(text, name),
    )


def default_name(kind: str, index: int) -> str:
    return f"{kind.replace('-', ' ').capitalize()} {index + 1}"


def tidy(name: str) -> str:
    """On one line, with accents joined to their letters, and without codes that a terminal would obey."""
    return re.sub(r"[\x00-\x20\x7f-\x9f]+", " ", normalize("NFC", name)).strip()


class _Reader:
    """Turns what a file lists, in its units, into parts in paces."""

    def __init__(self, document: Document, scale: Scale, table: str | tuple[float, float]) -> None:
        self.error, self.scale = document.error, scale
        self.table = TABLES[table] if isinstance(table, str) else Table(*map(scale.to_paces, table))
        least, most = TABLE_SIDES
        for side in (self.table.width, self.table.depth):
            if not least - SLACK <= side <= most + SLACK:
                limits = f"{scale.show(least)} to {scale.show(most)}"
                raise self.error(("table",), f"each side must be {limits}, and one is {scale.show(side)}")

    def bastion(self, index: int, entry: _Shape) -> Bastion:
        form = self._form(("bastion", index), entry, convex=True)
        return Bastion(tidy(entry.name) or default_name("bastion", index), form, entry=index)

    def terrain(self, index: int, entry: _Terrain) -> Feature:
        form = self._form(("terrain", index), entry, convex=False)
        name = tidy(entry.name) or default_name(entry.kind, index)
        return Feature(name, form, entry.kind, entry=index)

    def road(self, index: int, entry: _Road) -> Route:
        points = self._points(entry.points)
        if all(abs(point - points[0]) < 1 for point in points):
            raise self.error(("road", index, "points"), "a road needs two points that are apart")
        return Route(tidy(entry.name) or default_name("road", index), points, tidy(entry.gate), entry=index)

    def _points(self, pairs: list[tuple[float, float]]) -> Line:
        return tuple(complex(self.scale.to_paces(x), self.scale.to_paces(y)) for x, y in pairs)

    def _form(self, keys: Keys, entry: _Shape, convex: bool) -> Form:
        for rivals in (("outline", "center", "from_edges"), ("outline", "size", "diameter")):
            given = [key for key in rivals if getattr(entry, key) is not None]
            if len(given) > 1:
                raise self.error((*keys, given[1]), f'give "{given[0]}" or "{given[1]}", not both')
        if entry.outline:
            try:
                return Outline.through(self._points(entry.outline), convex).turned(entry.angle)
            except ValueError as error:
                raise self.error((*keys, "outline"), str(error)) from None
        paces = self.scale.to_paces
        form: Form = Rectangle(0j, angle=entry.angle)
        if entry.diameter:
            form = Circle(0j, paces(entry.diameter))
        elif entry.size:
            form = Rectangle(0j, (paces(entry.size[0]), paces(entry.size[1])), entry.angle)
        if entry.from_edges:
            return form.at(self._taped((*keys, "from_edges"), entry.from_edges, form))
        if entry.center is None:
            raise self.error(keys, 'it has no place: give "center", "from_edges" or "outline"')
        return form.at(self._points([entry.center])[0])

    def _taped(self, keys: Keys, tape: _Tape, form: Form) -> Point:
        given = {edge: length for edge in Edge if (length := getattr(tape, edge)) is not None}
        if len(given) != 2 or not sum(edge.inward for edge in given):
            raise self.error(keys, "give two edges: one of west and east, and one of south and north")
        return sum(
            edge.inward * (self.scale.to_paces(length) - from_edge(form, self.table, edge))
            for edge, length in given.items()
        )
