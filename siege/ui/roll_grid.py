"""The 36 rolls of two dice as a picture, for a fight or the pursuit."""

import pygame
from pygame import Rect, Surface

from siege.battle.forces import Side
from siege.draw import marks
from siege.draw.fonts import Weight, lettering
from siege.draw.palette import GOLD, INK, LIVERY, Colour
from siege.game.dice import FACES
from siege.ui.theme import DIM

Square = tuple[str, Colour, Colour]
"""Its letters, its ground, and the colour of the letters."""

NO_RESULT: Square = "–", (58, 52, 47), DIM


def die(side: Side, pips: int, size: int) -> Surface:
    return marks.die_face(pips, size, LIVERY[side].badge, LIVERY[side].letters)


def roll_grid(side: Side, rows: list[list[Square]], rolled: tuple[int, int] | None, cell: int, letters: int) -> Surface:
    """That side's die runs down, and its enemy's across. `cell` and `letters` are sizes in pixels."""
    margin, ring = cell // 12, 4 + cell // 24
    surface = Surface((7 * cell + ring, 7 * cell + ring), pygame.SRCALPHA)
    for pips in FACES:
        surface.blit(die(side, pips, cell - 2 * margin), (1, pips * cell + margin))
        surface.blit(die(side.enemy, pips, cell - 2 * margin), (pips * cell + margin, 1))
    for mine, row in zip(FACES, rows, strict=True):
        for theirs, (text, ground, colour) in zip(FACES, row, strict=True):
            box = Rect(theirs * cell + 1, mine * cell + 1, cell - 2, cell - 2)
            surface.fill(ground, box)
            sprite = lettering(text, letters, colour, Weight.BOLD)
            surface.blit(sprite, sprite.get_rect(center=box.center))
    if rolled:
        box = Rect(rolled[1] * cell, rolled[0] * cell, cell, cell).inflate(ring, ring)
        pygame.draw.rect(surface, INK, box, ring)
        pygame.draw.rect(surface, GOLD, box, ring - 1)
    return surface
