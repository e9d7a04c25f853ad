"""The order of battle of a campaign's muster, with room to write down the result."""

from collections import Counter
from io import BytesIO

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, SimpleDocTemplate, Spacer, Table, TableStyle

from siege.battle.armies import army_lists
from siege.battle.forces import Side
from siege.battle.troops import TROOPS
from siege.campaign import muster
from siege.campaign.state import Campaign
from siege.campaign.strengths import worth
from siege.rome.state import Rome
from siege.sheets.paper import BLUE, BOLD, FAINT, INK, PAPERS, RED, TITLE, load_fonts, text
from siege.words.campaign import UPSHOTS, in_a_line
from siege.words.phrases import capitalised, counted

MARGIN = 16 * mm
_RULED = TableStyle([("GRID", (0, 0), (-1, -1), 0.4, FAINT), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")])


def muster_sheet(campaign: Campaign, paper: str = "a4") -> bytes:
    """A PDF. The campaign must be on the table; the armies are shown as they stand between battles."""
    rome = campaign.table
    assert rome
    load_fonts()
    title, width = f"{campaign.settings.name}: order of battle", PAPERS[paper][0] - 2 * MARGIN - 12
    opening = "The Senate is shut in Rome." if campaign.shut_in else "The armies meet under the walls."
    story: list[Flowable] = [
        text(title, 17, TITLE),
        text(f"Turn {campaign.turn}. {opening} The rebel is the attacker.", 10),
    ]
    story += [KeepTogether(_army(campaign, rome, side, width)) for side in Side]
    story.append(KeepTogether(_result(campaign, width)))
    file = BytesIO()
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), MARGIN)
    SimpleDocTemplate(file, pagesize=PAPERS[paper], title=title, **margins).build(story)  # type: ignore[arg-type]
    return file.getvalue()


def _table(head: tuple[str, ...], rows: list[tuple[str, ...]], widths: list[float]) -> Table:
    cells = [[text(cell, font=BOLD) for cell in head], *([text(cell) for cell in row] for row in rows)]
    return Table(cells, widths, style=_RULED, repeatRows=1, spaceBefore=2 * mm)


def _army(campaign: Campaign, rome: Rome, side: Side, width: float) -> list[Flowable]:
    roster, strength = rome.roster(side), muster.strength(campaign, side)
    rows: list[tuple[str, ...]] = [
        (
            str(number),
            str(count),
            f"{unit.code}, {TROOPS[unit.code].name}{' (general)' if unit.general else ''}",
            army_lists()[unit.list].title,
            f"+{TROOPS[unit.code].against.foot} / +{TROOPS[unit.code].against.mounted}",
        )
        for number, company in enumerate(roster.companies, 1)
        for unit, count in Counter(company.units).items()
    ]
    heading = f"{roster.name}: strength {worth(strength)}, {counted(len(roster.units), 'element')}"
    head = ("Command", "Elements", "Troops", "Army list", "Foot / mounted")
    return [
        Spacer(0, 4 * mm),
        text(heading, 12, TITLE, RED if side is Side.ATTACKER else BLUE),
        text(in_a_line(strength)),
        _table(head, rows, [share * width for share in (0.12, 0.12, 0.3, 0.29, 0.17)]),
    ]


def _result(campaign: Campaign, width: float) -> list[Flowable]:
    losses: list[tuple[str, ...]] = [
        (f"{campaign.player(levy.side)}: {army_lists()[levy.list].title}", str(levy.elements), "")
        for levy in campaign.levies
    ]
    endings: list[tuple[str, ...]] = [(capitalised(words), "") for words in UPSHOTS.values()]
    return [
        Spacer(0, 4 * mm),
        text("The result, to be typed in", 12, TITLE, INK),
        _table(("Elements", "Fielded", "Destroyed or starved"), losses, [0.6 * width, 0.15 * width, 0.25 * width]),
        _table(("How the round ended", "Tick one"), endings, [0.75 * width, 0.25 * width]),
        _table(("And", "Yes or no"), [("The Senate's general was lost", "")], [0.75 * width, 0.25 * width]),
    ]
