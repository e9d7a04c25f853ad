"""The city behind the wall."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from siege.draw.camera import Camera
from siege.draw.houses import BLOCK, BLOCKS, COTTAGES
from siege.draw.models import Shelf
from siege.draw.noise import Cloth
from siege.draw.sowing import Numbers, Points, distance, lattice, luck, sow
from siege.table.shapes import Line
from siege.table.surface import Table
from siege.table.terrain import ROAD_WIDTH
from siege.works.posts import THICKNESS

EARTH = Cloth(((160, 146, 112), (172, 156, 122), (182, 166, 132)), nap=0.07, seed=5)

BEHIND_WALL = 100.0
"""The width of the open strip inside the wall."""

_WOVEN = Shelf(9_000_000)


def paint_city(
    surface: Surface,
    camera: Camera,
    outline: Line,
    wall: Line = (),
    bastions: Sequence[Line] = (),
    roads: Sequence[Line] = (),
) -> None:
    """Streets and houses inside an outline, clear of the wall's centre line, the bastions' outlines and the roads."""
    if len(outline) < 3:
        return
    _pave(surface, camera, outline)
    blocks, cottages = _lots(camera.table, outline, wall, tuple(bastions), tuple(roads))
    sow(surface, camera, blocks, BLOCKS)
    sow(surface, camera, cottages, COTTAGES)


def _pave(surface: Surface, camera: Camera, outline: Line) -> None:
    corners = [camera.to_screen(point) for point in outline]
    xs, ys = zip(*corners, strict=True)
    seen = camera.table_rect.clip(camera.viewport)
    if box := Rect(min(xs) - 1, min(ys) - 1, max(xs) - min(xs) + 3, max(ys) - min(ys) + 3).clip(seen):
        key = (camera.scale, camera.origin, *seen)
        earth = _WOVEN.get(key) or _WOVEN.keep(key, EARTH.woven(camera, seen))
        cut = Surface(box.size, pygame.SRCALPHA)
        pygame.draw.polygon(cut, "white", [(round(x) - box.x, round(y) - box.y) for x, y in corners])
        cut.blit(earth, (0, 0), box.move(-seen.x, -seen.y), pygame.BLEND_RGBA_MIN)
        surface.blit(cut, box)


@lru_cache(maxsize=2)
def _lots(
    table: Table, outline: Line, wall: Line, bastions: tuple[Line, ...], roads: tuple[Line, ...]
) -> tuple[Points, Points]:
    """Where whole blocks stand, and where there is room only for cottages."""
    kept_clear = [(wall, THICKNESS / 2 + BEHIND_WALL)]
    kept_clear += [((*bastion, bastion[0]), BEHIND_WALL / 2) for bastion in bastions]
    kept_clear += [(road, ROAD_WIDTH / 2 + 8) for road in roads]

    def room(points: Points) -> Numbers:
        least = np.minimum(table.width - points.real, table.depth - points.imag)
        for line, margin in kept_clear:
            least = np.minimum(least, distance(points, line, margin + BLOCK) - margin)
        return least

    middles = lattice(table, outline, BLOCK, 0.07)
    whole = (room(middles) > BLOCK * 0.45) & (luck(middles, 4) < 0.88)
    quarters = (middles[~whole, None] + np.array([-1 + 1j, 1 + 1j, -1 - 1j, 1 - 1j]) * BLOCK * 0.23).ravel()
    return middles[whole], quarters[room(quarters) > BLOCK * 0.2]
