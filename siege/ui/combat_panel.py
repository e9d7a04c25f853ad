"""One fight: both sums line by line, the result of each of the 36 rolls, and then the dice."""

from collections import Counter
from functools import lru_cache

from pygame import Rect, Surface

from siege.battle.events import Fought, Outcome, Sum
from siege.battle.forces import Side
from siege.battle.odds import Odds
from siege.battle.position import Position
from siege.battle.state import Fight
from siege.draw.palette import GOLD, INK, LIVERY, PAPER, liveried, mix
from siege.ui.kit import Kit, plain, rule_link, tinted
from siege.ui.overlays import percent
from siege.ui.roll_grid import NO_RESULT, Square, die, roll_grid
from siege.ui.theme import DIM, WELL
from siege.words.fights import fight_title, outcomes_line
from siege.words.names import opponent_name, short_name
from siege.words.phrases import capitalised, signed

Pair = tuple[Outcome, Outcome]

_LETTERS = {Outcome.NOTHING: "", Outcome.RECOILS: "R", Outcome.FLEES: "F", Outcome.DESTROYED: "D"}
_KEY = "<b>R</b> recoils<br><b>F</b> flees<br><b>D</b> destroyed or taken"


def _cell(side: Side, outcomes: Pair) -> Square:
    """The loser's fate, in the winner's colours: the stronger, the worse that fate."""
    mine, theirs = outcomes
    if mine is theirs is Outcome.NOTHING:
        return NO_RESULT
    winner, fate = (side, theirs) if theirs is not Outcome.NOTHING else (side.enemy, mine)
    livery, final = LIVERY[winner], fate is Outcome.DESTROYED
    if winner is Side.ATTACKER:
        return _LETTERS[fate], livery.main if final else livery.shade, PAPER
    return _LETTERS[fate], livery.light if final else mix(livery.light, PAPER, 0.65), INK


@liveried
@lru_cache(maxsize=32)
def _grid(side: Side, rows: tuple[tuple[Pair, ...], ...], rolled: tuple[int, int] | None, cell: int) -> Surface:
    return roll_grid(side, [[_cell(side, outcomes) for outcomes in row] for row in rows], rolled, cell, cell // 2)


def _sum(total: Sum) -> str:
    lines = [f"<b>{signed(line.value)}</b> {rule_link(line.rule, line.label)}" for line in total.modifiers]
    return "<br>".join((*lines, f"<b>= {total.factor}</b> and a die"))


def combat_panel(kit: Kit, box: Rect, position: Position, fight: Fight, odds: Odds, fought: Fought | None) -> None:
    """`position` is the one in which it is fought."""
    element = position.elements[fight.element]
    sides = element.side, element.side.enemy
    opponent = None if fight.opponent is None else short_name(position, position.elements[fight.opponent])
    names = short_name(position, element), opponent or opponent_name(position, fight).removeprefix("the ")
    kit.text((box.x, box.y, box.w, 42), f"<b>{plain(fight_title(position, fight))}</b>")
    half = box.w // 2 - 3
    zoom = kit.text_scale / kit.scale
    lines = max(sum(1 + (len(line.label) * zoom > 20) for line in total.modifiers) for total in odds.sums)
    height = 34 + round(17 * min(max(lines + 1, 4) * zoom, 7))
    columns = zip(sides, names, fought.sums if fought else odds.sums, strict=True)
    with kit.alike():
        for number, (side, name, total) in enumerate(columns):
            column = Rect(box.x + number * (half + 6), box.y + 44, half, height)
            kit.plate(column, WELL, None)
            kit.plate((*column.topleft, half, 3), LIVERY[side].main, None)
            kit.label((column.x + 6, column.y + 4, half - 12, 22), capitalised(name), "name")
            kit.text((column.x + 6, column.y + 26, half - 8, height - 26), _sum(total), "small")

    top = box.y + 52 + height
    rows = tuple(tuple(odds.outcomes[result] for result in row) for row in odds.grid)
    kit.image((box.x, top, 184, 184), _grid(element.side, rows, fought and fought.dice, kit.px(26)))
    beside, below = Rect(box.x + 194, top, box.w - 194, 184), Rect(box.x, top + 190, box.w, box.bottom - top - 190)
    if fought:
        for number, (side, total, pips) in enumerate(zip(sides, fought.sums, fought.dice, strict=True)):
            y = beside.y + 26 + 48 * number
            kit.image((beside.x, y, 42, 42), die(side, pips, kit.px(42)))
            kit.label((beside.x + 47, y, beside.w - 40, 42), f"+ {total.factor} = {total.factor + pips}", "heading")
        kit.text((beside.x, beside.y + 124, beside.w, 64), tinted(_KEY, DIM), "small")
        outcome = plain(outcomes_line(position, fight, fought.outcomes))
        kit.text(below, f"<b>{outcome}</b><br>{rule_link('outcomes', 'Why?')}", "prose")
        return
    key = "Each square is one roll, in the winner's colour.<br><br>"
    kit.text(beside.move(0, 20).inflate(0, -20), tinted(key + _KEY, DIM), "small")
    counts = Counter(outcomes for row in reversed(rows) for outcomes in row)
    chances = [
        f"{tinted(f'<b>{percent(rolls)}</b>', GOLD)} · {plain(outcomes_line(position, fight, outcomes))}"
        for outcomes, rolls in counts.items()
    ]
    kit.text(below, "<br>".join(chances), "small")
