"""The painted ground, kept in squares so that a pan or a zoom paints only what comes into view."""

from collections.abc import Callable
from math import inf
from time import perf_counter

import pygame
from pygame import Rect, Surface

from siege.draw.camera import BORDER, OUTSKIRTS, Camera
from siege.draw.palette import BACKDROP

TILE = 256
PATIENCE = 0.012
"""Seconds of painting in one frame, after which the rest is stretched from earlier views for now."""

Painter = Callable[[Surface, Camera], None]
View = tuple[Surface, Camera]


class Tiles:
    """Shows what a painter paints. The first view is painted in full; later ones may take a few frames to sharpen.

    Given a `rough` view to start from, it paints the first over that, a little in each frame.
    """

    def __init__(self, paint: Painter, rough: View | None = None) -> None:
        self.sharp = rough is None
        self._paint = paint
        self._tiles: dict[tuple[int, int], Surface] = {}
        self._scale: float | None = None
        self._first = self._last = rough

    def draw(self, surface: Surface, camera: Camera) -> None:
        if self._last is None or self._last[1] != camera or not self.sharp:
            self._last = self._compose(camera), camera
            self._first = self._first or self._last
        surface.blit(self._last[0], camera.viewport)

    def sketch(self, frame: Surface, camera: Camera) -> None:
        """Fills a surface the size of the viewport from the first view, and paints nothing."""
        frame.fill(BACKDROP)
        if self._first:
            stretch(self._first, frame, camera)

    def prepare(self, camera: Camera, patience: float = PATIENCE) -> bool:
        """Paints some more of a view without showing it, and says whether it is now whole."""
        deadline, places = perf_counter() + patience, _places(camera)
        if self._scale != camera.scale or len(self._tiles) > 3 * len(places):
            kept = places if self._scale == camera.scale else ()
            self._tiles, self._scale = {key: self._tiles[key] for key in kept if key in self._tiles}, camera.scale
        for key in places:
            if key not in self._tiles:
                self._tiles[key] = self._tile(camera, *key)
                if perf_counter() > deadline:
                    break
        return all(key in self._tiles for key in places)

    def _compose(self, camera: Camera) -> Surface:
        self.sharp = self.prepare(camera, PATIENCE if self._last else inf)
        if self._last and self._last[1] == camera:
            frame = self._last[0]
        else:
            frame = Surface(camera.viewport.size, depth=32)
            frame.fill(BACKDROP)
            if not self.sharp and self._first and self._last:
                stretch(self._first, frame, camera)
                stretch(self._last, frame, camera)
        frame.fblits([(self._tiles[key], place) for key, place in _places(camera).items() if key in self._tiles])
        return frame

    def _tile(self, camera: Camera, column: int, row: int) -> Surface:
        tile = Surface((TILE, TILE), depth=32)
        centre = complex(column + 0.5, -row - 0.5) * TILE / camera.scale
        self._paint(tile, Camera(camera.table, tile.get_rect(), centre, camera.scale, camera.rome))
        return tile


def _places(camera: Camera) -> dict[tuple[int, int], tuple[int, int]]:
    """Where in the viewport each tile in view goes, from the middle outward."""
    view, (x, y) = camera.viewport, camera.origin
    rim = 2 * (BORDER + OUTSKIRTS * bool(camera.rome)) * camera.scale + 2
    seen = view.clip(camera.table_rect.inflate(rim, rim)).move(-x, -y)
    keys = [
        (column, row)
        for column in range(seen.left // TILE, (seen.right - 1) // TILE + 1)
        for row in range(seen.top // TILE, (seen.bottom - 1) // TILE + 1)
    ]
    keys.sort(key=lambda key: abs((complex(*key) + 0.5 + 0.5j) * TILE - complex(*seen.center)))
    return {(column, row): (x + column * TILE - view.x, y + row * TILE - view.y) for column, row in keys}


def stretch(view: View, frame: Surface, camera: Camera) -> None:
    """Copy into a frame as much of an earlier view as shows the same ground."""
    old, was = view
    if part := _seen_by(was, camera, frame.get_rect()).inflate(2, 2).clip(old.get_rect()):
        place = _seen_by(camera, was, part)
        frame.blit(pygame.transform.scale(old.subsurface(part), place.size), place)


def _seen_by(camera: Camera, other: Camera, rect: Rect) -> Rect:
    """A part of another camera's frame, as a part of this one's."""
    x, y = camera.to_screen(other.to_table(rect.move(other.viewport.topleft).topleft))
    ratio = camera.scale / other.scale
    return Rect(round(x) - camera.viewport.x, round(y) - camera.viewport.y, rect.w * ratio, rect.h * ratio)
