"""The quick reference: one sheet, both sides, to keep beside a real table."""

from collections.abc import Sequence
from io import BytesIO

from reportlab.lib.colors import HexColor, linearlyInterpolatedColor, white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, KeepInFrame, Spacer, Table

from siege.battle.odds import ROLLS
from siege.battle.trial import Vacancy
from siege.reference.data import crib
from siege.reference.storming import ASSAULTS, storming
from siege.reference.tables import Chart, outcome_chart, pursuit_chart, troop_chart
from siege.sheets.paper import BOLD, FAINT, INK, PAPERS, RED, REGULAR, TITLE, load_fonts, text

_MARGIN, _GUTTER, _SIZE = 11 * mm, 12.0, 7.6
_WHOLE = (0, 0), (-1, -1)
_TIGHT = [(f"{side}PADDING", *_WHOLE, 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
_CERTAIN = HexColor("#e9a878")
_VACANCIES: dict[str, str] = {Vacancy.EMPTY: "none", Vacancy.DENIZENS: "den."}


def quick_reference(paper: str = "a4") -> bytes:
    """A PDF of two pages. `paper` is "a4" or "letter"."""
    load_fonts()
    file = BytesIO()
    canvas = Canvas(file, PAPERS[paper], invariant=True)
    canvas.setTitle("The siege of Rome: quick reference")
    canvas.setCreator("siege")
    canvas.setAuthor("")
    width, height = (side - 2 * _MARGIN for side in PAPERS[paper])
    for page in (_rules(width), _odds(width)):
        Frame(_MARGIN, _MARGIN, width, height, 0, 0, 0, 0).add(KeepInFrame(width, height, page, mode="shrink"), canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _heading(words: str) -> list[Flowable]:
    return [Spacer(0, 5), text(words, 9.5, TITLE, RED)]


def _beside(width: float, *columns: Sequence[Flowable]) -> Table:
    table = Table([[list(column) for column in columns]], [width / len(columns)] * len(columns), hAlign="LEFT")
    table.setStyle([*_TIGHT, ("VALIGN", *_WHOLE, "TOP"), ("RIGHTPADDING", (0, 0), (-2, -1), _GUTTER)])
    return table


def _rules(width: float) -> list[Flowable]:
    briefs = [
        [*_heading(title), *(part for line in lines for part in (text(line.words, _SIZE), Spacer(0, 1.5)))]
        for title, lines in crib().items()
    ]
    half = len(briefs) // 2
    columns = ([part for brief in some for part in brief] for some in (briefs[:half], briefs[half:]))
    return [
        text("The siege of Rome: quick reference", 16, TITLE),
        text("For DBA 2.2, with our rulings; unofficial. A base width is 160 p. 100 p is 25 mm, or 1 inch.", _SIZE),
        _beside(width, *columns),
        *_chart(troop_chart(), width),
        *_chart(outcome_chart(), width),
    ]


def _chart(chart: Chart, width: float) -> list[Flowable]:
    cells = [[text(head, _SIZE, BOLD) for head in chart.heads]]
    cells += [[text(row[0], _SIZE, BOLD), *(text(cell, _SIZE) for cell in row[1:])] for row in chart.rows]
    table = Table(cells, [width * share / sum(chart.shares) for share in chart.shares], hAlign="LEFT")
    table.setStyle(
        [
            *_TIGHT,
            ("FONT", *_WHOLE, REGULAR),
            ("VALIGN", *_WHOLE, "TOP"),
            ("RIGHTPADDING", *_WHOLE, 4),
            ("BOTTOMPADDING", *_WHOLE, 1.4),
            ("LINEBELOW", *_WHOLE, 0.3, FAINT),
            ("LINEBELOW", (0, 0), (-1, 0), 0.8, INK),
        ]
    )
    return [*_heading(chart.title), text(chart.note, _SIZE), table]


def _odds(width: float) -> list[Flowable]:
    *small, shut, opened = ASSAULTS
    key = (
        "Down: the assailant. Across: the defender's garrison, or none, or denizens. Each cell gives the rolls of"
        f" {ROLLS} on which the post falls / on which the assailant is destroyed. Neither is a general, and the ground"
        " behind both is clear."
    )
    rows = [
        _beside(width, *(_assault(title, width / 2 - _GUTTER) for title in pair)) for pair in (small[:2], small[2:])
    ]
    gates = (*_assault(shut, width), *_assault(opened, width))
    return [text("The odds at the works", 16, TITLE), text(key, _SIZE), *rows, *gates, *_chart(pursuit_chart(), width)]


def _assault(title: str, width: float) -> list[Flowable]:
    found = storming(*ASSAULTS[title])
    garrisons = list(next(iter(found.values())))
    cells = [["", *(_VACANCIES.get(name, str(name)) for name in garrisons)]]
    shades = []
    for y, (assailant, row) in enumerate(found.items(), 1):
        cells.append([str(assailant), *(f"{row[name].falls}/{row[name].destroyed}" for name in garrisons)])
        for x, name in enumerate(garrisons, 1):
            shade = linearlyInterpolatedColor(white, _CERTAIN, 0, ROLLS, row[name].falls)
            shades.append(("BACKGROUND", (x, y), (x, y), shade))
    table = Table(cells, [width / len(cells[0])] * len(cells[0]), [10.8] * len(cells), hAlign="LEFT")
    table.setStyle(
        [
            *_TIGHT,
            *shades,
            ("FONT", *_WHOLE, REGULAR, 7.3, 9.2),
            ("FONT", (0, 0), (-1, 0), BOLD, 7.3, 9.2),
            ("FONT", (0, 0), (0, -1), BOLD, 7.3, 9.2),
            ("ALIGN", (1, 0), (-1, -1), "CENTER"),
            ("VALIGN", *_WHOLE, "MIDDLE"),
            ("LINEBELOW", *_WHOLE, 0.3, FAINT),
            ("LINEBELOW", (0, 0), (-1, 0), 0.8, INK),
        ]
    )
    return [*_heading(title), table]
