"""The figures that can be typed or chosen, for the table and for each part of a layout."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple
from unicodedata import normalize

from msgspec.structs import replace

from siege.files.maps import ALIASES, LONGEST_NAME, tidy
from siege.sheets.scale_plan import taped_edges
from siege.table.shapes import Point, heading
from siege.table.surface import Edge, Table
from siege.table.terrain import TerrainKind
from siege.table.units import Scale, Unit
from siege.ui.workshop.draft import Draft, Unfit
from siege.ui.workshop.grips import SMALLEST, with_points
from siege.works.editing import gate_on, points_of, with_gate_at
from siege.works.forms import SLACK, Circle, Form, Outline, Rectangle
from siege.works.layout import (
    BIG,
    STANDARD,
    TABLE_SIDES,
    Bastion,
    Feature,
    Layout,
    Part,
    Route,
    Within,
    from_edge,
    side_edges,
)

KINDS = {kind: kind.replace("-", " ").capitalize() for kind in TerrainKind}
_SHAPES: dict[type[Form], str] = {Rectangle: "Rectangle", Circle: "Round", Outline: "Polygon"}
_WITHIN = {Within.ANY_PART: "Any part will do", Within.WHOLLY: "Wholly within"}
_NUMBER = re.compile(r"([-+]?)\s*(?:(?:(\d+)\s+)?(\d+/0*[1-9]\d*)|(\d+[.,]?\d*|[.,]\d+))\s*(\D*)")
_DECIMALS = {Unit.PACES: 1, Unit.MM: 1, Unit.CM: 2, Unit.IN: 3}
"""Finer than a tape can be read, and enough for eighths of an inch."""
_FURTHEST = TABLE_SIDES[1]


class Field(NamedTuple):
    """`put` gives the layout with that typed in, or chosen from the `options`. It raises `Unfit`."""

    label: str
    value: Any
    put: Callable[[Any], Layout]
    options: Mapping[Any, str] | None = None


Row = tuple[Field, ...]


def _number(text: str) -> tuple[float, str]:
    """And the word after it."""
    plain = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text[:40]).replace("″", '"').replace("−", "-")
    found = _NUMBER.fullmatch(normalize("NFKC", plain).replace("\N{FRACTION SLASH}", "/").strip())
    if not found:
        raise Unfit(f"“{text[:40]}” is not a figure.")
    sign, whole, fraction, decimal, word = found.groups()
    if decimal and re.fullmatch(r"[1-9]\d{0,2},\d{3}", decimal):
        raise Unfit(
            f"“{decimal}” could be {decimal.replace(',', '')} or {decimal.replace(',', '.')}: type one of those."
        )
    size = float(decimal.replace(",", ".")) if decimal else int(whole or 0) + float(Fraction(fraction))
    return -size if sign == "-" else size, word.casefold().rstrip(".")


def length(text: str, scale: Scale, least: float = -_FURTHEST, most: float = _FURTHEST) -> float:
    """In paces, from such as `600`, `150 mm`, `15,5 cm` or `6 1/2"`."""
    size, word = _number(text)
    try:
        unit = Unit({'"': "in", "": scale.unit, **ALIASES}.get(word, word))
    except ValueError:
        raise Unfit(f"“{word}” is not a unit: use p, mm, cm or in.") from None
    paces = replace(scale, unit=unit).to_paces(size)
    if not least - SLACK <= paces <= most + SLACK:
        raise Unfit(f"It must be from {scale.show(least)} to {scale.show(most)}.")
    return paces


def _angle(text: str) -> float:
    size, word = _number(text)
    if word not in ("", "°", "deg", "degrees"):
        raise Unfit("An angle is in degrees, anticlockwise.")
    return size % 360


def _name(text: str, needed: bool = True) -> str:
    name = tidy(text)
    if len(name) > LONGEST_NAME or (needed and not name):
        raise Unfit(f"A name has from 1 to {LONGEST_NAME} characters.")
    return name


def _measured(label: str, paces: float, scale: Scale, put: Callable[[float], Layout], *limits: float) -> Field:
    shown = f"{round(scale.from_paces(paces), _DECIMALS[scale.unit]) + 0.0:.10g}"
    return Field(label, shown, lambda text: put(length(text, scale, *limits)))


def rows(draft: Draft) -> list[Row]:
    """For what is selected, or else for the table."""
    layout, ref, scale = draft.layout, draft.selected, draft.scale
    if ref is None:
        return _table_rows(layout, scale, draft.keeps_kind)
    part, put = layout.part(ref), partial(layout.replaced, ref)
    found: list[Row] = [(Field("Name", part.name, lambda text: put(replace(part, name=_name(text)))),)]
    if isinstance(part, Route):
        found.append((Field("Gate name", part.gate, lambda text: put(replace(part, gate=_name(text, False)))),))
        found += _gate_rows(draft, ref.index)
    else:
        found += _form_rows(layout, part, scale, put)
    if isinstance(part, Route) or draft.corner is not None:
        found[4:5] = [_point_row(part, draft.corner or 0, scale, put)]
    return found


def _table_rows(layout: Layout, scale: Scale, keeps_kind: bool) -> list[Row]:
    table, change = layout.table, partial(replace, layout)
    named = {STANDARD: "Standard", BIG: "Big"}
    tables = {
        each: name for each, name in named.items() if not keeps_kind or Layout(table=each).is_big == layout.is_big
    }
    tables.setdefault(table, "Other")
    bases = {40: "40 mm", 60: "60 mm"}
    return [
        (Field("Name", layout.name, lambda text: change(name=_name(text))),),
        (
            Field("Table", table, lambda chosen: change(table=chosen), tables),
            Field("Bases", scale.base_width, lambda mm: change(scale=replace(layout.scale, base_width=mm)), bases),
        ),
        (
            _measured("Width", table.width, scale, lambda to: change(table=Table(to, table.depth)), *TABLE_SIDES),
            _measured("Depth", table.depth, scale, lambda to: change(table=Table(table.width, to)), *TABLE_SIDES),
        ),
        (Field("End bastions near edges", layout.within, lambda chosen: change(within=chosen), _WITHIN),),
        (_measured("Gaps may differ by", layout.spacing_tolerance, scale, lambda to: change(spacing_tolerance=to), 0),),
    ]


def _gate_rows(draft: Draft, road: int) -> list[Row]:
    layout, base = draft.layout, draft.verdict.base_edge
    if not base or (gate := gate_on(layout, road)) is None:
        return []
    edge = next(edge for edge in taped_edges(layout, gate) if edge in side_edges(base))
    slide = partial(with_gate_at, layout, road, edge)
    return [(_measured(f"Gate's middle from {edge}", layout.table.distance(gate, edge), draft.scale, slide, 0),)]


def _place_row(labels: tuple[str, str], point: Point, scale: Scale, put: Callable[[Point], Layout]) -> Row:
    return (
        _measured(labels[0], point.real, scale, lambda x: put(complex(x, point.imag))),
        _measured(labels[1], point.imag, scale, lambda y: put(complex(point.real, y))),
    )


def _point_row(part: Part, corner: int, scale: Scale, put: Callable[[Part], Layout]) -> Row:
    points = points_of(part)

    def moved(to: Point) -> Layout:
        return put(with_points(part, (*points[:corner], to, *points[corner + 1 :])))

    return _place_row((f"Point {corner + 1} x", f"Point {corner + 1} y"), points[corner], scale, moved)


def _form_rows(layout: Layout, part: Bastion | Feature, scale: Scale, put: Callable[[Part], Layout]) -> list[Row]:
    form = part.form

    def reform(to: Form) -> Layout:
        return put(replace(part, form=to))

    def taped(edge: Edge) -> Field:
        now = from_edge(form, layout.table, edge)
        return _measured(f"From {edge}", now, scale, lambda to: put(part.shifted(edge.inward * (to - now))))

    shape = next(kind for kind in _SHAPES if isinstance(form, kind))
    choices = [Field("Shape", shape, lambda chosen: reform(form if chosen is shape else _as(chosen, form)), _SHAPES)]
    if isinstance(part, Feature):
        choices.append(Field("Kind", part.kind, lambda kind: put(_rekinded(layout, part, kind)), KINDS))
    return [
        tuple(choices),
        _place_row(("Centre x", "Centre y"), form.centre, scale, lambda to: reform(form.at(to))),
        tuple(map(taped, taped_edges(layout, form.centre))),
        *_size_rows(form, scale, reform),
    ]


def _size_rows(form: Form, scale: Scale, put: Callable[[Form], Layout]) -> list[Row]:
    if isinstance(form, Rectangle):
        width, depth = form.size
        return [
            (
                _measured("Width", width, scale, lambda to: put(replace(form, size=(to, depth))), SMALLEST),
                _measured("Depth", depth, scale, lambda to: put(replace(form, size=(width, to))), SMALLEST),
            ),
            (Field("Angle", f"{round(form.angle, 2):g}°", lambda text: put(replace(form, angle=_angle(text)))),),
        ]
    across = _measured("Across", form.box[0], scale, lambda to: put(form.scaled(to / form.box[0])), SMALLEST)
    if isinstance(form, Circle):
        return [(across,)]
    return [(across,), (Field("Turn by", "0°", lambda text: put(form.turned(_angle(text)))),)]


def _as(shape: type[Form], form: Form) -> Form:
    """Another shape of about the same size."""
    long, short = (float(max(round(side), SMALLEST)) for side in form.box)
    if shape is Circle:
        return Circle(form.centre, (long + short) / 2)
    if shape is Rectangle:
        return Rectangle(form.centre, (long, short))
    hexagon = [form.centre + heading(angle) * long / 2 for angle in range(0, 360, 60)]
    return Outline.through(hexagon if isinstance(form, Circle) else form.corners)


def _rekinded(layout: Layout, piece: Feature, kind: TerrainKind) -> Feature:
    """A name that only says what it is follows its kind."""
    is_plain = kind is not piece.kind and re.fullmatch(rf"{KINDS[piece.kind]} \d+", piece.name)
    return replace(piece, kind=kind, name=layout.fresh_name(KINDS[kind]) if is_plain else piece.name)
