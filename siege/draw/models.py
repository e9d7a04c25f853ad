"""A model is a vector drawing of something on the table. It is turned into pixels once for each scale."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from math import ceil, floor

import pygame
from pygame import Rect, Surface

from siege.draw.camera import Camera
from siege.table.shapes import Point

LARGEST_WHOLE = 500_000
"""Pixels. Of a larger model, only the part in view is painted."""


class Shelf:
    """Surfaces kept for reuse, up to a number of pixels. The longest unused go first."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.pixels = 0
        self._kept: OrderedDict[Hashable, Surface] = OrderedDict()

    def get(self, key: Hashable) -> Surface | None:
        if (surface := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
        return surface

    def keep(self, key: Hashable, surface: Surface) -> Surface:
        self._kept[key] = surface
        self.pixels += surface.width * surface.height
        while self.pixels > self.room:
            _, old = self._kept.popitem(last=False)
            self.pixels -= old.width * old.height
        return surface


_SPRITES = Shelf(12_000_000)


def rasterise(drawing: str, size: tuple[int, int]) -> Surface:
    """SVG shapes, measured in pixels, on a clear ground."""
    page = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">{drawing}</svg>'
    loaded = pygame.image.load_sized_svg(BytesIO(page.encode()), size)
    # In the screen's own byte order it blits several times faster.
    return pygame.image.frombytes(pygame.image.tobytes(loaded, "BGRA"), loaded.size, "BGRA")


@contextmanager
def clipped(surface: Surface, rect: Rect) -> Iterator[None]:
    before = surface.get_clip()
    surface.set_clip(before.clip(rect))
    try:
        yield
    finally:
        surface.set_clip(before)


class Model:
    """SVG shapes that reach no further than `margin` beyond the box around some points."""

    __slots__ = ("drawing", "east", "north", "south", "west")

    def __init__(self, shapes: Iterable[str], points: Iterable[Point], margin: float = 0) -> None:
        self.drawing = "".join(shapes)
        xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
        self.west, self.east = min(xs) - margin, max(xs) + margin
        self.south, self.north = min(ys) - margin, max(ys) + margin

    def box(self, scale: float) -> Rect:
        """Its pixels, counted from its own origin."""
        left, top = floor(self.west * scale) - 1, floor(-self.north * scale) - 1
        return Rect(left, top, ceil(self.east * scale) + 1 - left, ceil(-self.south * scale) + 1 - top)

    def sprite(self, scale: float, box: Rect) -> Surface:
        """That part of it. The surface is shared: do not draw on it."""
        key = (self.drawing, scale, *box)
        if (sprite := _SPRITES.get(key)) is not None:
            return sprite
        drawing = f'<g transform="matrix({scale:.7f} 0 0 {-scale:.7f} {-box.x} {-box.y})">{self.drawing}</g>'
        return _SPRITES.keep(key, rasterise(drawing, box.size))

    def stamp(self, surface: Surface, camera: Camera, at: Point = 0j, alpha: int = 255) -> None:
        """Draw it with its origin at a point of the table."""
        x, y = camera.to_screen(at)
        x, y = round(x), round(y)
        box = self.box(camera.scale)
        seen = box.clip(camera.viewport.move(-x, -y))
        if seen:
            painted = seen if box.w * box.h > LARGEST_WHOLE else box
            sprite = faded(self.sprite(camera.scale, painted), alpha)
            surface.blit(sprite, (x + seen.x, y + seen.y), seen.move(-painted.x, -painted.y))


def faded(sprite: Surface, alpha: int) -> Surface:
    if alpha >= 255:
        return sprite
    ghost = sprite.copy()
    ghost.set_alpha(max(alpha, 0))
    return ghost
