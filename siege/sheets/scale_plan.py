"""A layout as a line drawing, to scale, that still reads from a printer with one ink."""

from collections.abc import Sequence
from typing import Any

from reportlab.graphics.shapes import Drawing, Group, Polygon, PolyLine, String
from reportlab.lib.colors import Color, HexColor, white
from reportlab.pdfbase.pdfmetrics import stringWidth

from siege.sheets.paper import BLUE, BOLD, FAINT, INK, RED, REGULAR
from siege.table.shapes import Point, cross
from siege.table.surface import Edge
from siege.table.terrain import ROAD_WIDTH, TerrainKind
from siege.works.bounds import Bounds
from siege.works.forms import Form
from siege.works.layout import Layout, from_edge
from siege.works.placement import Verdict
from siege.works.posts import THICKNESS, Kind

MARGIN = 16.0
"""Round the table, for the names of its edges."""

_CITY, _ROAD, _STONE = HexColor("#f4eee0"), HexColor("#d9cfb8"), HexColor("#a8a090")
_LAND = {TerrainKind.WATERWAY: "#cfe2f0", TerrainKind.WOOD: "#cfe0c0", TerrainKind.MARSH: "#d4e4dc"}


def taped_edges(layout: Layout, centre: Point) -> tuple[Edge, Edge]:
    """The two edges that something is best measured from."""
    middle = layout.table.centre
    return (
        Edge.EAST if centre.real > middle.real + 1 else Edge.WEST,
        Edge.NORTH if centre.imag > middle.imag + 1 else Edge.SOUTH,
    )


def scale_plan(verdict: Verdict, width: float, height: float) -> tuple[Drawing, float]:
    """As large as fits, and its scale in points to a pace."""
    layout, table = verdict.layout, verdict.layout.table
    pen = _Pen(min((width - 2 * MARGIN) / table.width, (height - 2 * MARGIN) / table.depth), layout)
    if verdict.works:
        pen.area(verdict.works.city, _CITY, None)
    for piece in verdict.terrain:
        pen.area(piece.outline, HexColor(_LAND.get(piece.kind, "#e8dfc8")), FAINT)
    for road in verdict.roads:
        pen.line(road.points, _ROAD, ROAD_WIDTH * pen.scale)
    if verdict.works:
        pen.line(verdict.works.line, INK, THICKNESS * pen.scale / 3)
    for post in verdict.posts:
        if post.kind is not Kind.BASTION:
            pen.area(post.outline, INK if post.kind is Kind.GATE else _STONE, INK)
    for bastion in layout.bastions:
        pen.area(bastion.form.corners, white, INK, 1.4)
    for breach in verdict.breaches:
        for mark in breach.marks:
            pen.line(mark, RED, 2, dashed=True)
    _letter(pen, verdict)
    drawing = Drawing(table.width * pen.scale + 2 * MARGIN, table.depth * pen.scale + 2 * MARGIN, hAlign="CENTER")
    drawing.add(pen.shapes)
    _frame(pen, verdict)
    drawing.add(pen.words)
    return drawing, pen.scale


def _letter(pen: "_Pen", verdict: Verdict) -> None:
    layout, figure = verdict.layout, verdict.layout.scale.figure
    for number, bastion in enumerate(layout.bastions, 1):
        pen.label(bastion.form.centre, f"B{number}", 9, BOLD)
    for number, piece in enumerate(layout.terrain, 1):
        pen.label(piece.form.centre, f"T{number}", 7, BOLD)
    for kind in (Kind.GATE, Kind.WALL):
        for number, post in enumerate((post for post in verdict.posts if post.kind is kind), 1):
            beyond = post.outward * (THICKNESS / 2 + (6 + 8 * abs(post.outward.real)) * pen.fineness / pen.scale)
            pen.label(post.centre + beyond, f"{kind[0].upper()}{number}", 7, BOLD, away=post.outward)
            if kind is Kind.WALL:
                pen.label(post.centre - beyond, figure(post.length), 7, away=-post.outward)
    for bastion in layout.bastions:
        for edge in taped_edges(layout, bastion.form.centre):
            if edge is verdict.base_edge or from_edge(bastion.form, layout.table, edge) < 800:
                _tape(pen, layout, bastion.form, edge, verdict.base_edge)


def _tape(pen: "_Pen", layout: Layout, form: Form, edge: Edge, base: Edge | None) -> None:
    distance = from_edge(form, layout.table, edge)
    # From the corner of a flat face, which keeps it off the flank wall.
    end = max(form.face(-edge.inward), key=lambda corner: abs(corner - layout.table.centre))
    start = end - edge.inward * distance
    along_flank_wall = base and edge is not base and abs(cross(edge.inward, end - form.centre)) < THICKNESS
    if distance * pen.scale > 2 and not along_flank_wall:
        pen.line((start, end), BLUE, 0.6)
        aside = edge.inward * 1j / pen.scale
        pen.line((end - aside * 2.5, end + aside * 2.5), BLUE, 0.6)
        outward = aside if abs(end + aside - form.centre) > abs(end - aside - form.centre) else -aside
        at = (start + end) / 2 + outward * (10 if edge.inward.imag else 5) * pen.fineness
        pen.label(at, layout.scale.figure(distance), 7, colour=BLUE, away=-edge.inward)


def _frame(pen: "_Pen", verdict: Verdict) -> None:
    """The edges and their names, with whatever ran over them painted out."""
    table = verdict.layout.table
    half = MARGIN / 2
    for beyond, colour, width in ((half / pen.scale, white, MARGIN), (0.0, INK, 1.0)):
        x, y = table.width / 2 + beyond, table.depth / 2 + beyond
        pen.area(
            [table.centre + complex(*corner) for corner in ((-x, -y), (x, -y), (x, y), (-x, y))], None, colour, width
        )
    for edge in Edge:
        words = edge.upper() + (" · DEFENDER’S BASE EDGE" if edge is verdict.base_edge else "")
        name = Group(String(0, -2.5, words, fontName=BOLD, fontSize=7, textAnchor="middle", fillColor=INK))
        name.translate(*pen.place(table.middle(edge) - edge.inward * half / pen.scale))
        name.rotate(90 * edge.inward.real)
        pen.words.add(name)


class _Pen:
    """Draws in paces. Lettering is kept apart, to go on top."""

    def __init__(self, scale: float, layout: Layout) -> None:
        self.scale, self.shapes, self.words = scale, Group(), Group()
        self.fineness = min(max(scale / 0.08, 0.7), 1)
        """Lettering is smaller on the plan of a very large table."""
        self._table, self._lettered = layout.table, list[Bounds]()

    def place(self, point: Point) -> tuple[float, float]:
        """What is far off the table is drawn at the edge of the margin."""
        x, y = MARGIN + point.real * self.scale, MARGIN + point.imag * self.scale
        width, depth = (side * self.scale + 2 * MARGIN - 2 for side in (self._table.width, self._table.depth))
        return min(max(x, 2), width), min(max(y, 2), depth)

    def _flat(self, points: Sequence[Point]) -> list[float]:
        return [figure for point in points for figure in self.place(point)]

    def area(self, outline: Sequence[Point], fill: Color | None, edge: Color | None, width: float = 0.5) -> None:
        self.shapes.add(Polygon(self._flat(outline), fillColor=fill, strokeColor=edge, strokeWidth=width))

    def line(self, points: Sequence[Point], colour: Color, width: float, dashed: bool = False) -> None:
        style: dict[str, Any] = {"strokeDashArray": [4, 2]} if dashed else {}
        self.shapes.add(PolyLine(self._flat(points), strokeColor=colour, strokeWidth=width, strokeLineJoin=1, **style))

    def label(
        self, at: Point, words: str, size: float, font: str = REGULAR, colour: Color = INK, away: Point = 1j
    ) -> None:
        """If other lettering is there it goes a little `away`, or else is left to the lists."""
        size *= self.fineness
        half = complex(stringWidth(words, font, size) / 2, size * 0.36)
        for step in range(3):
            middle = complex(*self.place(at + away * step * size / self.scale))
            box, corner = Bounds.around((middle - half, middle + half)), middle - half
            if not any(box.meets(other) for other in self._lettered):
                self._lettered.append(box)
                self.words.add(String(corner.real, corner.imag, words, fontName=font, fontSize=size, fillColor=colour))
                return
