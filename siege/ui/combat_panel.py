"""One fight: both sums line by line, the result of each of the 36 rolls, and then the dice."""

from collections import Counter
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from siege.battle.events import Fought, Outcome, Sum
from siege.battle.forces import Side
from siege.battle.odds import Odds
from siege.battle.position import Position
from siege.battle.state import Fight
from siege.draw import marks
from siege.draw.fonts import Weight, lettering
from siege.draw.palette import GOLD, INK, LIVERY, PAPER, Colour, mix
from siege.game.dice import FACES
from siege.ui.kit import Kit, plain, rule_link, tinted
from siege.ui.overlays import percent
from siege.ui.theme import DIM, WELL
from siege.words.fights import fight_title, outcomes_line, signed
from siege.words.names import capitalised, opponent_name, short_name

Pair = tuple[Outcome, Outcome]

_LETTERS = {Outcome.NOTHING: "", Outcome.RECOILS: "R", Outcome.FLEES: "F", Outcome.DESTROYED: "D"}
_KEY = "<b>R</b> recoils<br><b>F</b> flees<br><b>D</b> destroyed or taken"


def _die(side: Side, pips: int, size: int) -> Surface:
    return marks.die_face(pips, size, LIVERY[side].badge, LIVERY[side].letters)


def _cell(side: Side, outcomes: Pair) -> tuple[str, Colour, Colour]:
    """The loser's fate, in the winner's colours: the stronger, the worse that fate."""
    mine, theirs = outcomes
    if mine is theirs is Outcome.NOTHING:
        return "–", (58, 52, 47), DIM
    winner, fate = (side, theirs) if theirs is not Outcome.NOTHING else (side.enemy, mine)
    livery, final = LIVERY[winner], fate is Outcome.DESTROYED
    if winner is Side.ATTACKER:
        return _LETTERS[fate], livery.main if final else livery.shade, PAPER
    return _LETTERS[fate], livery.light if final else mix(livery.light, PAPER, 0.65), INK


@lru_cache(maxsize=32)
def _grid(side: Side, rows: tuple[tuple[Pair, ...], ...], rolled: tuple[int, int] | None, cell: int) -> Surface:
    surface = Surface((7 * cell + 2, 7 * cell + 2), pygame.SRCALPHA)
    for pips in FACES:
        surface.blit(_die(side, pips, cell - 4), (1, pips * cell + 2))
        surface.blit(_die(side.enemy, pips, cell - 4), (pips * cell + 2, 1))
    for mine, row in zip(FACES, rows, strict=True):
        for theirs, outcomes in zip(FACES, row, strict=True):
            letter, ground, colour = _cell(side, outcomes)
            box = Rect(theirs * cell + 1, mine * cell + 1, cell - 2, cell - 2)
            surface.fill(ground, box)
            sprite = lettering(letter, cell // 2, colour, Weight.BOLD)
            surface.blit(sprite, sprite.get_rect(center=box.center))
    if rolled:
        box = Rect(rolled[1] * cell, rolled[0] * cell, cell, cell).inflate(4, 4)
        pygame.draw.rect(surface, INK, box, cell // 6 + 1)
        pygame.draw.rect(surface, GOLD, box, cell // 6)
    return surface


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
    lines = sum(1 + (len(line.label) > 20) for line in max(odds.sums, key=lambda total: len(total.modifiers)).modifiers)
    height = 34 + 17 * min(max(lines + 1, 4), 7)
    for number, (side, name, total) in enumerate(zip(sides, names, fought.sums if fought else odds.sums, strict=True)):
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
        for number, (side, total, die) in enumerate(zip(sides, fought.sums, fought.dice, strict=True)):
            y = beside.y + 26 + 48 * number
            kit.image((beside.x, y, 42, 42), _die(side, die, kit.px(42)))
            kit.label((beside.x + 47, y, beside.w - 40, 42), f"+ {total.factor} = {total.factor + die}", "heading")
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
