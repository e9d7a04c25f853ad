"""The set-up sheet, from which to lay out a real table: one page, unless its lists would be too small to read."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, KeepInFrame, Spacer, Table

from siege.sheets.paper import BOLD, FAINT, INK, PAPERS, RED, REGULAR, TITLE, load_fonts, text
from siege.sheets.scale_plan import scale_plan, taped_edges
from siege.table.shapes import Point
from siege.table.units import Scale, Unit
from siege.words import placement as words
from siege.works.forms import Form, Outline
from siege.works.layout import Layout, from_edge
from siege.works.placement import Verdict
from siege.works.posts import THICKNESS, Kind

_MARGIN = 13 * mm
_LEAST_PLAN, _LEAST_SHRINK = 0.42, 0.75
"""Of the page that the plan takes, and of their full size that the lists may be."""
_MOST_POINTS = 8
"""Of a road or an outline. Any more are read off the plan."""


def setup_sheet(verdict: Verdict, paper: str = "a4") -> bytes:
    """A PDF, in the layout's own scale. `paper` is "a4" or "letter". An illegal layout has its breaches listed."""
    load_fonts()
    layout, file = verdict.layout, BytesIO()
    canvas = Canvas(file, PAPERS[paper], invariant=True)
    canvas.setTitle(f"{layout.name}: set-up sheet")
    canvas.setCreator("siege")
    canvas.setAuthor("")
    width, height = (side - 2 * _MARGIN for side in PAPERS[paper])
    head, lists = _head(verdict), list(_lists(verdict, width))
    taken = sum(each.wrapOn(canvas, width, height)[1] for each in (*head, *lists))
    runs_on = taken * _LEAST_SHRINK > height * (1 - _LEAST_PLAN)
    plan, scale = scale_plan(
        verdict, width, height * 0.85 if runs_on else max(height - taken - 30, height * _LEAST_PLAN)
    )
    ratio = Scale(Unit.MM, layout.scale.base_width).from_paces(1) * mm / scale
    unit = "inches" if layout.scale.unit is Unit.IN else layout.scale.unit
    key = "B is a bastion, G a gate, W a wall section and T terrain. Blank wall is a thin line."
    note = text(f"Scale 1:{ratio:.1f} when printed at full size. Figures are in {unit}. {key}", 7.5)
    top = _MARGIN + height
    for flowable in (*head, Spacer(0, 4), plan, note):
        across, down = flowable.wrapOn(canvas, width, height)
        top -= down
        flowable.drawOn(canvas, _MARGIN + (width - across) / 2, top)
    if not runs_on:
        lists = [KeepInFrame(width, top - _MARGIN, lists, mode="shrink")]
    while lists := _poured(lists, Frame(_MARGIN, _MARGIN, width, top - _MARGIN, 0, 0, 0, 0), canvas):
        canvas.showPage()
        top = _MARGIN + height
    canvas.save()
    return file.getvalue()


def _poured(flowables: list[Flowable], frame: Frame, canvas: Canvas) -> list[Flowable]:
    """Fills the frame, and gives what is left over."""
    for number, flowable in enumerate(flowables):
        if not frame.add(flowable, canvas):
            first, *rest = frame.split(flowable, canvas) or [flowable]
            return [*[first] * (not frame.add(first, canvas)), *rest, *flowables[number + 1 :]]
    return []


def _head(verdict: Verdict) -> list[Flowable]:
    layout = verdict.layout
    facts = f"{words.table_words(layout)}, for {layout.scale.base_width} mm bases. {words.base_edge_words(verdict)}"
    judgement = f"{words.headline(verdict)}. {words.manning(verdict) if verdict.legal else ''}"
    return [
        text(layout.name or "Set-up sheet", 18 if len(layout.name) < 50 else 11, TITLE),
        text(facts, 9),
        text(judgement, 9, BOLD, INK if verdict.legal else RED),
    ]


def _lists(verdict: Verdict, width: float) -> Iterator[Flowable]:
    layout, scale = verdict.layout, verdict.layout.scale
    yield Spacer(0, 4)
    for breach in verdict.breaches:
        yield text(f"{breach.message} ({breach.rule})", colour=RED)
    shaped = [(f"B{n}", part.name, part.form) for n, part in enumerate(layout.bastions, 1)]
    shaped += [(f"T{n}", f"{part.name} ({part.kind})", part.form) for n, part in enumerate(layout.terrain, 1)]
    rows = [
        (mark, name, _taped(layout, form), _located(layout, form.centre), _shape(layout, form))
        for mark, name, form in shaped
    ]
    gates = [post for post in verdict.posts if post.kind is Kind.GATE]
    rows[len(layout.bastions) : len(layout.bastions)] = [
        (f"G{n}", gate.name, "", _located(layout, gate.centre), f"{scale.show(gate.length)} wide")
        for n, gate in enumerate(gates, 1)
    ]
    heads = ("", "Place", "Edge to nearest part", "Edge to centre", "Shape")
    yield _table(heads, rows, [width * share for share in (0.045, 0.17, 0.24, 0.24, 0.305)])
    walls = [post for post in verdict.posts if post.kind is Kind.WALL]
    notes = []
    if walls:
        lengths = [f"W{n}\xa0{scale.show(post.length)}" for n, post in enumerate(walls, 1)]
        # A row cannot run on to another page.
        *earlier, last = (", ".join(lengths[first : first + 60]) for first in range(0, len(lengths), 60))
        laid = f"The wall is {scale.show(THICKNESS)} thick. Run string from centre to centre, and on to each side edge."
        notes += [("Wall sections", row) for row in (*earlier, f"{last}. {laid}")]
    notes += [(road.name, _points(layout, road.points)) for road in verdict.roads]
    if notes:
        titles = (
            "Walls and roads",
            "A pair of figures is a point: so far from the west edge, and so far from the south",
        )
        yield _table(titles, notes, [width * 0.215, width * 0.785])


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]], widths: list[float]) -> Table:
    cells = [[text(head, 8, BOLD) for head in heads], *([text(cell, 8) for cell in row] for row in rows)]
    table = Table(cells, widths, hAlign="LEFT", repeatRows=1)
    whole = (0, 0), (-1, -1)
    table.setStyle(
        [
            ("FONT", *whole, REGULAR),
            ("VALIGN", *whole, "TOP"),
            ("LEFTPADDING", *whole, 0),
            ("RIGHTPADDING", *whole, 4),
            ("TOPPADDING", *whole, 1.5),
            ("BOTTOMPADDING", *whole, 2.5),
            ("TOPPADDING", (0, 0), (-1, 0), 8),
            ("LINEBELOW", *whole, 0.3, FAINT),
            ("LINEBELOW", (0, 0), (-1, 0), 0.8, INK),
        ]
    )
    return table


def _taped(layout: Layout, form: Form) -> str:
    edges = taped_edges(layout, form.centre)
    return ", ".join(f"{edge} {layout.scale.show(from_edge(form, layout.table, edge))}" for edge in edges)


def _located(layout: Layout, point: Point) -> str:
    edges = taped_edges(layout, point)
    return ", ".join(f"{edge} {layout.scale.show(layout.table.distance(point, edge))}" for edge in edges)


def _shape(layout: Layout, form: Form) -> str:
    if isinstance(form, Outline) and len(form.corners) <= _MOST_POINTS:
        return f"corners {_points(layout, form.corners)}"
    return words.form_words(form, layout.scale)


def _points(layout: Layout, points: Sequence[Point]) -> str:
    figure = layout.scale.figure
    pairs = [f"({figure(point.real)},\xa0{figure(point.imag)})" for point in points]
    return " ".join(pairs if len(pairs) <= _MOST_POINTS else (pairs[0], "and as on the plan to", pairs[-1]))
