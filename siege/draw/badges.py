"""The upright tag that gives an element's code."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect, Surface

from siege.battle.forces import Element, Side
from siege.draw import svg
from siege.draw.camera import Camera
from siege.draw.elements import Look
from siege.draw.fonts import Weight, lettering
from siege.draw.models import rasterise
from siege.draw.palette import COMMANDS, GOLD, INK, LIVERY, SHAKEN, css, liveried, mix
from siege.table.bases import Pose
from siege.table.measures import BW
from siege.table.shapes import heading

SMALLEST = 10
"""The least text size, in pixels, that reads easily."""

_CROWDED = 0.2
"""Below this scale a tag with a command's numeral drops the count of figures, to fit its base."""

_CROWN = (-0.42 + 0.36j, -0.5 - 0.36j, -0.2 - 0.02j, -0.46j, 0.2 - 0.02j, 0.5 - 0.36j, 0.42 + 0.36j)


def badge(element: Element, scale: float, big: bool = False, size: float = 1) -> Surface:
    """The attacker's is dark and square-cornered, the defender's pale and rounded. A general's has a star.

    In a `big` battle it starts with its command's numeral, and the commander in chief's is gold, with a crown. A
    demoralised element's is struck through. It grows with the `size` of the window's text, though more slowly.
    """
    look, growth = Look.of(element, big), max(size, 1) ** 0.9
    if big and scale < _CROWDED * growth:
        look = look._replace(code=look.code.lstrip("0123456789"))
    return _badge(look, round(max(SMALLEST, min(SMALLEST * growth, BW * scale / 3), 7 + 11 * scale)))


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


@liveried
@lru_cache(maxsize=512)
def _badge(look: Look, size: int) -> Surface:
    livery = LIVERY[look.side]
    ground, colour = (GOLD, INK) if look.chief else (livery.badge, livery.letters)
    if look.demoralised:
        ground = mix(ground, SHAKEN, 0.4)
    letters = lettering(look.code, size, colour, Weight.BOLD)
    ink = letters.get_bounding_rect()
    capitals = lettering("B", size, colour, Weight.BOLD).get_bounding_rect()
    pad = 2 if look.command is not None and size == SMALLEST else max(2, round(size / 4))
    height, stroke = capitals.height + 2 * pad, max(size // 8, 1)
    tab = 0 if look.command is None else 2 * stroke * (look.command + 1) + stroke + 4
    sign = height - 2 if look.general else 0
    width = tab + ink.width + 2 * pad + (0 if tab else 2) + sign
    corner = height / 2.2 if look.side is Side.DEFENDER else 0
    edge = INK if look.chief else mix(livery.badge, livery.front, 0.7)
    shapes = (
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="{corner}" fill="{css(ground)}"'
        f' stroke="{css(edge)}"/>'
    )
    if look.command is not None:
        shapes += svg.area(svg.oblong(complex(tab, height) / 2, tab - 2, height - 2), css(COMMANDS[look.command]))
        numeral = [complex(2 + stroke * (1.5 + 2 * bar), height / 2) for bar in range(look.command + 1)]
        shapes += svg.areas([svg.oblong(bar, stroke, capitals.height) for bar in numeral], css(INK))
    centre = complex(tab + pad + sign / 2 - 0.5, height / 2 + 0.3)
    if look.chief:
        shapes += svg.area([centre + point * sign for point in _CROWN], css(INK))
    elif look.general:
        points = [centre + heading(36 * n - 90) * sign * (0.22 if n % 2 else 0.52) for n in range(10)]
        shapes += svg.area(points, css(GOLD if look.side is Side.ATTACKER else mix(GOLD, INK, 0.35)))
    sprite = rasterise(shapes, (width, height))
    sprite.blit(letters, (width - pad - 1 - ink.width - ink.x, pad - capitals.y))
    if look.demoralised:
        sprite.fill(colour, (tab, height // 2, width - tab, stroke))
    return sprite
