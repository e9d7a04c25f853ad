"""The last table, or else the walls, in the dusk behind a step of the round."""

from functools import cache

import pygame
from pygame import Surface

from siege.battle.position import Position
from siege.draw.camera import Camera
from siege.draw.palette import liveries
from siege.draw.scene import Scene
from siege.draw.scenery import paint_ground
from siege.files.scenarios import read_scenario
from siege.rome.state import Rome
from siege.works.ground import Ground

DUSK = (150, 136, 128)

_last: list[tuple[Position | Ground, object, Surface]] = []
"""Slow to paint, and the same behind several steps in a row."""


@cache
def _usual_walls() -> Ground:
    return read_scenario().ground


def backdrop(rome: Rome, size: tuple[int, int]) -> Surface:
    subject = rome.battle.position if rome.battle else rome.works or rome.terms.works or _usual_walls()
    if not _last or _last[0][0] is not subject or _last[0][1] != (size, liveries()):
        _last[:] = [(subject, (size, liveries()), _paint(subject, size))]
    return _last[0][2]


def _paint(subject: Position | Ground, size: tuple[int, int]) -> Surface:
    surface = Surface(size, depth=32)
    ground = subject.ground if isinstance(subject, Position) else subject
    table, posts = ground.table, ground.works.posts
    scale = max(size[0] / table.width, size[1] / table.depth)
    spare = table.depth / 2 - size[1] / scale / 2
    walls = sum(post.centre.imag for post in posts) / len(posts) - table.centre.imag if posts else 0
    camera = Camera(table, surface.get_rect(), table.centre + 1j * max(min(walls, spare), -spare), scale)
    if isinstance(subject, Position):
        scene = Scene()
        scene.draw_ground(surface, camera, subject)
        scene.draw_elements(surface, camera, subject)
    else:
        paint_ground(surface, camera, ground)
    surface.fill(DUSK, special_flags=pygame.BLEND_RGB_MULT)
    return surface
