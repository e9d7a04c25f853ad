"""The top of the window: whose bound it is, what to do next, and each side's losses."""

import pygame
from pygame import Rect, Surface

from siege.battle.forces import Side
from siege.battle.state import Battle
from siege.battle.victory import Losses, losses
from siege.draw import marks
from siege.draw.fonts import Weight, lettering
from siege.draw.palette import COMMANDS, GOLD, INK, LIVERY, PAPER, SHAKEN, mix
from siege.ui.kit import Kit
from siege.ui.theme import BRONZE, DIM, PLATE, WELL
from siege.words.banner import heading
from siege.words.ending import losses_line, standing_line


def _track(lost: Losses, side: Side, cell: int) -> Surface:
    """A square for each loss up to the breaking point. Those for a post or a camp are diamonds, and stand apart."""
    marked = ["element"] * lost.elements + ["post"] * (lost.camp + lost.posts)
    cells = (marked + [""] * (lost.limit - len(marked)))[: lost.limit + 2]
    step, gap = cell * 5 // 4, cell // 2
    surface = Surface((step * len(cells) + 2 * gap, cell + 2), pygame.SRCALPHA)
    x = 1
    for number, kind in enumerate(cells):
        x += gap * (number > 0 and (kind == "post") != (cells[number - 1] == "post"))
        box, width = Rect(x, 1, cell, cell), max(cell // 8, 1)
        if kind == "post":
            pygame.draw.polygon(surface, GOLD, (box.midtop, box.midright, box.midbottom, box.midleft))
        else:
            pygame.draw.rect(surface, LIVERY[side].main if kind else WELL, box)
            pygame.draw.rect(surface, PAPER if kind else DIM, box, width)
            cross = box.inflate(-cell // 2, -cell // 2)
            for ends in ((cross.topleft, cross.bottomright), (cross.bottomleft, cross.topright)) if kind else ():
                pygame.draw.line(surface, PAPER, *ends, width + 1)
        x += step
    return surface


def tally(kit: Kit, box: Rect, battle: Battle, side: Side, player: str) -> None:
    """Each command's losses against its breaking point."""
    if not kit.renew((battle, player)):
        return
    commands = [losses(battle, side, command) for command in range(len(battle.army(side).commands))]
    count, _, detail = losses_line(battle, side).partition(": ")
    detail = standing_line(battle, side) if battle.is_big else detail or f"{side.title()} · {player}"
    kit.plate(box)
    kit.plate((box.x + 1, box.y + 1, 6, box.h - 2), LIVERY[side].main, None)
    left, width = box.x + 16, box.w - 20
    kit.label((left, box.y + 3, width, 22), battle.army(side).name, "name")
    kit.label((left, box.y + 45, width, 19), detail, "dim")
    if len(commands) == 1:
        kit.label((left, box.y + 25, 96, 20), count)
        left, width = left + 96, width - 96
    share = width // len(commands)
    for number, lost in enumerate(commands):
        track = _track(lost, side, kit.px(min(14, share / (1.25 * lost.limit + 3.5))))
        x = left + share * number
        if len(commands) > 1:
            shaken = battle.position.general(side, number).demoralised
            kit.plate((x, box.y + 28, 5, 14), SHAKEN if shaken else COMMANDS[number], None)
            x += 7
        kit.image((x, box.y + 25, round(track.width / kit.scale), 20), track)


def _pips(rolled: tuple[int, ...], left: tuple[int, ...], size: int) -> Surface:
    """For each command, its die and then what is left of it."""
    figures = [lettering(str(pips), size * 3 // 4, GOLD if pips else DIM, Weight.TITLE) for pips in left]
    step = size * 3 // 2
    surface = Surface((step * len(left), size), pygame.SRCALPHA)
    for number, (die, figure) in enumerate(zip(rolled, figures, strict=True)):
        face = marks.die_face(die, size * 3 // 4, PAPER, INK)
        surface.blit(face, face.get_rect(midleft=(number * step, size // 2)))
        if len(left) > 1:
            surface.fill(COMMANDS[number], (number * step, size - size // 12, step - size // 8, size // 12))
        surface.blit(figure, figure.get_rect(center=(number * step + size * 9 // 8, size // 2)))
    return surface


def banner(kit: Kit, box: Rect, battle: Battle, rolled: tuple[int, ...], advice: str) -> None:
    """`advice` is markup, and `rolled` this bound's PIP dice."""
    title, pips = heading(battle), () if battle.ending else battle.bound.pips
    if not kit.renew((title, pips, rolled, advice)):
        return
    colour = BRONZE if battle.ending else LIVERY[battle.bound.side].main
    kit.plate(box, mix(PLATE, colour, 0.2))
    kit.plate((box.x + 1, box.bottom - 4, box.w - 2, 3), colour, None)
    room = 66 * len(pips) + 20 if pips and len(pips) == len(rolled) else 0
    kit.label((box.x + 14, box.y + 2, box.w - 28 - room, 25), title, "heading")
    kit.text((box.x + 14, box.y + 26, box.w - 28 - room, 40), advice)
    if room:
        kit.image((box.right - room, box.y + 3, room - 10, 42), _pips(rolled, pips, kit.px(42)))
        kit.label((box.right - room // 2 - 28, box.y + 43, 56, 19), "PIPs left", "dim")
