"""The picture beside the main menu."""

from functools import lru_cache

import pygame
from pygame import Surface

from siege.ai.deploying import good_deployment
from siege.battle.actions import Ready
from siege.battle.play import BATTLE
from siege.battle.position import Position
from siege.draw.camera import Camera
from siege.draw.palette import BACKDROP, liveried
from siege.draw.scene import Scene
from siege.files.scenarios import read_scenario
from siege.game.history import History


def _arrayed() -> Position:
    history = History(BATTLE, read_scenario().battle(), 0)
    for _ in range(2):
        history.play(good_deployment(history.state, 0))
        history.play(Ready())
    return history.state.position


@liveried
@lru_cache(maxsize=1)
def menu_picture(size: tuple[int, int]) -> Surface:
    """The armies drawn up at the gate, fading into the dark on the left."""
    position, surface, scene = _arrayed(), Surface(size, depth=32), Scene()
    table, gate = position.ground.table, position.posts[position.gates[0]]
    camera = Camera(table, surface.get_rect(), gate.centre + gate.outward * 330, max(size[0] / 2000, size[1] / 1500))
    scene.draw_ground(surface, camera, position)
    scene.draw_elements(surface, camera, position)
    dusk = Surface((6, 1), pygame.SRCALPHA)
    for x, alpha in enumerate((255, 110, 50, 40, 40, 70)):
        dusk.set_at((x, 0), (*BACKDROP, alpha))
    surface.blit(pygame.transform.smoothscale(dusk, size))
    return surface
