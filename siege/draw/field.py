"""The bare table: its grass, and the wooden rim around it."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from siege.draw.camera import Camera
from siege.draw.models import clipped
from siege.draw.noise import Cloth
from siege.draw.palette import BACKDROP, mix
from siege.draw.plants import TUFTS
from siege.draw.sowing import Points, lattice, luck, sow
from siege.table.surface import Table

GRASS = Cloth(((70, 104, 52), (88, 120, 56), (106, 134, 62), (126, 144, 72), (152, 148, 88)), nap=0.13, seed=1)

RIM = 30.0
_WOOD = (98, 62, 38)
_MOULDING = (-0.7, -0.25, 0.0, -0.08, 0.04, -0.05, 0.02, 0.2, 0.1, -0.6)
"""How light or dark the rim is, from its outside in."""


def paint_field(surface: Surface, camera: Camera) -> None:
    """Fills the viewport. This is slow, so keep what it paints."""
    if seen := camera.table_rect.clip(camera.viewport):
        surface.blit(GRASS.woven(camera, seen), seen)
        sow(surface, camera, _tufts(camera.table), TUFTS)
    paint_rim(surface, camera)


def paint_rim(surface: Surface, camera: Camera) -> None:
    """Everything beyond the table's edge. Painted last, it trims the ends of walls and roads."""
    table, view = camera.table_rect, camera.viewport
    if table.contains(view):
        return
    width = max(round(RIM * camera.scale), 3)
    with clipped(surface, view):
        for beyond in (
            Rect(view.left, view.top, view.w, table.top - view.top),
            Rect(view.left, table.bottom, view.w, view.bottom - table.bottom),
            Rect(view.left, view.top, table.left - view.left, view.h),
            Rect(table.right, view.top, view.right - table.right, view.h),
        ):
            if beyond.w > 0 and beyond.h > 0:
                surface.fill(BACKDROP, beyond.clip(view))
        for step in range(width):
            light = _MOULDING[round(step / (width - 1) * (len(_MOULDING) - 1))] + 0.025 * (step * 7 % 3 - 1)
            colour = mix(_WOOD, (236, 190, 130), light) if light > 0 else mix(_WOOD, (16, 10, 8), -light)
            pygame.draw.rect(surface, colour, table.inflate(2 * (width - step), 2 * (width - step)), 1)


@lru_cache(maxsize=2)
def _tufts(table: Table) -> Points:
    points = lattice(table, (0j, table.width + 0j, complex(table.width, table.depth), table.depth * 1j), 64, 1)
    kept: Points = points[luck(points, 3) < 0.5]
    return kept
