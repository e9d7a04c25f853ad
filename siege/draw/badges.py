"""The upright tag that gives an element's code."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect, Surface

from siege.battle.forces import Element, Side
from siege.draw import svg
from siege.draw.camera import Camera
from siege.draw.fonts import Weight, lettering
from siege.draw.models import rasterise
from siege.draw.palette import GOLD, INK, LIVERY, css, mix
from siege.table.bases import Pose
from siege.table.measures import BW
from siege.table.shapes import heading

SMALLEST = 10
"""The least text size, in pixels, that reads easily."""


def badge(element: Element, scale: float) -> Surface:
    """The attacker's is dark and square-cornered, the defender's pale and rounded. A general's has a star."""
    return _badge(element.code, element.side, element.general, max(SMALLEST, round(7 + 11 * scale)))


def badge_place(camera: Camera, sprite: Surface, pose: Pose, depth: float, taken: Sequence[Rect] = ()) -> Rect:
    """Astride the rear edge, where it hides least; slid along that edge if another is in the way."""
    # Its middle stays on its own base, or in a column it would seem to name the next one.
    rear = pose.centre - pose.facing * depth * (0.48 - 0.26 * pose.facing.real**2)
    rect = sprite.get_rect()
    for aside in (0, 0.3, -0.3, 0):
        x, y = camera.to_screen(rear + pose.facing * 1j * BW * aside)
        rect.center = round(x), round(y)
        if rect.inflate(-2, -2).collidelist(taken) < 0:
            break
    return rect


@lru_cache(maxsize=512)
def _badge(code: str, side: Side, general: bool, size: int) -> Surface:
    livery = LIVERY[side]
    letters = lettering(code, size, livery.letters, Weight.BOLD)
    ink = letters.get_bounding_rect()
    capitals = lettering("B", size, livery.letters, Weight.BOLD).get_bounding_rect()
    pad = max(2, round(size / 4))
    height = capitals.height + 2 * pad
    star = height - 2 if general else 0
    width = ink.width + 2 * pad + 2 + star
    corner = height / 2.2 if side is Side.DEFENDER else 0
    edge = mix(livery.badge, livery.front, 0.7)
    shapes = (
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="{corner}" fill="{css(livery.badge)}"'
        f' stroke="{css(edge)}"/>'
    )
    if general:
        centre = complex(pad + star / 2 - 0.5, height / 2 + 0.3)
        points = [centre + heading(36 * n - 90) * star * (0.22 if n % 2 else 0.52) for n in range(10)]
        shapes += svg.area(points, css(GOLD if side is Side.ATTACKER else mix(GOLD, INK, 0.35)))
    sprite = rasterise(shapes, (width, height))
    sprite.blit(letters, (pad + 1 + star - ink.x, pad - capitals.y))
    return sprite
