"""Marks laid over the table. Places are in paces; widths and text sizes are in pixels."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor

import pygame
from pygame import Rect, Surface

from siege.draw import svg
from siege.draw.camera import Camera
from siege.draw.fonts import Weight, lettering
from siege.draw.models import clipped, rasterise
from siege.draw.palette import GOLD, INK, PAPER, Colour, css, mix
from siege.table.shapes import Point, unit

_PIPS = {
    1: (0j,),
    2: (-1 + 1j, 1 - 1j),
    3: (-1 + 1j, 0j, 1 - 1j),
    4: (-1 - 1j, -1 + 1j, 1 - 1j, 1 + 1j),
    5: (-1 - 1j, -1 + 1j, 0j, 1 - 1j, 1 + 1j),
    6: (-1 - 1j, -1, -1 + 1j, 1 - 1j, 1, 1 + 1j),
}


def area(surface: Surface, camera: Camera, points: Sequence[Point], colour: Colour, alpha: int = 70) -> None:
    """A translucent wash over an outline."""
    if len(points) < 3:
        return
    pixels = [camera.to_screen(point) for point in points]
    xs, ys = zip(*pixels, strict=True)
    box = Rect(min(xs) - 1, min(ys) - 1, max(xs) - min(xs) + 4, max(ys) - min(ys) + 4).clip(camera.viewport)
    if box:
        wash = Surface(box.size, pygame.SRCALPHA)
        corners = [(x - box.x, y - box.y) for x, y in pixels]
        pygame.draw.aalines(wash, (*colour, alpha), True, corners)
        pygame.draw.polygon(wash, (*colour, alpha), corners)
        surface.blit(wash, box)


def line(surface: Surface, camera: Camera, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
    with clipped(surface, camera.viewport):
        for start, end in pairwise(_pixels(camera, points)):
            _stroke(surface, start, end, colour, width)


def outline(surface: Surface, camera: Camera, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
    line(surface, camera, (*points, *points[:1]), colour, width)


def dashed(
    surface: Surface,
    camera: Camera,
    points: Sequence[Point],
    colour: Colour,
    width: float = 2,
    dash: float = 8,
    closed: bool = False,
) -> None:
    period, gone = dash * 1.75, 0.0
    near = camera.viewport.inflate(4 * period, 4 * period)
    with clipped(surface, camera.viewport):
        for start, end in pairwise(_pixels(camera, (*points, *points[:1]) if closed else points)):
            length = abs(end - start)
            if length and (seen := near.clipline(start.real, start.imag, end.real, end.imag)):
                along = (end - start) / length
                first, last = sorted(abs(complex(*pixel) - start) + gone for pixel in seen)
                for number in range(floor(first / period), ceil(last / period)):
                    on, off = max(number * period - gone, 0), min(number * period - gone + dash, length)
                    if on < off:
                        _stroke(surface, start + along * on, start + along * off, colour, width)
            gone += length


def arrow(surface: Surface, camera: Camera, points: Sequence[Point], colour: Colour, width: float = 3) -> None:
    """A line with a head at its last point."""
    legs = [(start, end) for start, end in pairwise(_pixels(camera, points)) if abs(end - start) > 0.5]
    if not legs:
        return
    start, tip = legs.pop()
    head = unit(tip - start) * min(5 + 3 * width, abs(tip - start))
    with clipped(surface, camera.viewport):
        for a, b in (*legs, (start, tip - head * 0.7)):
            _stroke(surface, a, b, colour, width)
        _solid(surface, (tip, tip - head * (1 + 0.5j), tip - head * 0.75, tip - head * (1 - 0.5j)), colour)


def label(
    surface: Surface,
    camera: Camera,
    at: Point,
    text: str,
    colour: Colour = PAPER,
    ground: Colour = INK,
    size: int = 14,
    offset: tuple[float, float] = (0, 0),
) -> Rect:
    """Text in a pill, centred `offset` pixels from a point and kept inside the viewport. Gives its pixels."""
    sprite = pill(text, colour, ground, size)
    x, y = camera.to_screen(at)
    rect = sprite.get_rect(center=(round(x + offset[0]), round(y + offset[1])))
    if camera.viewport.collidepoint(x, y):
        rect.clamp_ip(camera.viewport)
    with clipped(surface, camera.viewport):
        surface.blit(sprite, rect)
    return rect


@lru_cache(maxsize=256)
def pill(text: str, colour: Colour = PAPER, ground: Colour = INK, size: int = 14) -> Surface:
    letters = lettering(text, size, colour, Weight.BOLD)
    sprite = _blank_pill(letters.width + size + 2, letters.height + 4, size, colour, ground).copy()
    sprite.blit(letters, letters.get_rect(center=sprite.get_rect().center))
    return sprite


@lru_cache(maxsize=128)
def _blank_pill(width: int, height: int, size: int, colour: Colour, ground: Colour) -> Surface:
    """A figure that changes in a drag keeps its width."""
    return rasterise(
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="{min(size * 0.8, height / 2)}"'
        f' fill="{css(ground)}" fill-opacity=".92" stroke="{css(mix(ground, colour, 0.5))}"/>',
        (width, height),
    )


def tape(surface: Surface, camera: Camera, start: Point, end: Point, text: str, size: int = 14) -> None:
    """A tape measure with a tick at each 100 paces, and its reading."""
    if length := abs(end - start):
        along = (end - start) / length
        aside = along * 1j * size / 4 / camera.scale
        line(surface, camera, (start, end), INK, size / 2 + 2)
        line(surface, camera, (start, end), GOLD, size / 2)
        for paces in range(100, ceil(length), 100):
            line(surface, camera, (start + along * paces - aside, start + along * paces + aside), INK, 1)
        for stop in (start, end):
            line(surface, camera, (stop - 2 * aside, stop + 2 * aside), PAPER, 2)
    label(surface, camera, (start + end) / 2, text, INK, PAPER, size, (0, -1.4 * size))


def die(
    surface: Surface, camera: Camera, at: Point, pips: int, size: int = 32, body: Colour = PAPER, spots: Colour = INK
) -> None:
    sprite = die_face(pips, size, body, spots)
    with clipped(surface, camera.viewport):
        surface.blit(sprite, sprite.get_rect(center=camera.to_screen(at)))


@lru_cache(maxsize=64)
def die_face(pips: int, size: int = 32, body: Colour = PAPER, spots: Colour = INK) -> Surface:
    """For the table or a panel. The surface is shared: do not draw on it."""
    # A dark die would be lost on a dark panel without a pale edge.
    edge = INK if sum(body) > sum(spots) else mix(body, spots, 0.45)
    shapes = (
        f'<rect x="3" y="3" width="94" height="94" rx="20" fill="{css(mix(body, INK, 0.3))}" stroke="{css(edge)}"'
        f' stroke-width="4"/><rect x="6" y="6" width="85" height="85" rx="18" fill="{css(body)}"/>'
    )
    shapes += "".join(svg.disc(49 + 49j + pip * 23, 9, css(spots)) for pip in _PIPS[pips])
    return rasterise(f'<g transform="scale({size / 100})">{shapes}</g>', (size, size))


def _pixels(camera: Camera, points: Sequence[Point]) -> list[complex]:
    return [complex(*camera.to_screen(point)) for point in points]


def _stroke(surface: Surface, start: complex, end: complex, colour: Colour, width: float) -> None:
    if width <= 1:
        pygame.draw.aaline(surface, colour, (start.real, start.imag), (end.real, end.imag))
    elif start != end:
        # The smoothed edge adds half a pixel on each side.
        aside = unit(end - start) * 1j * (width - 1) / 2
        _solid(surface, (start + aside, end + aside, end - aside, start - aside), colour)


def _solid(surface: Surface, corners: Sequence[complex], colour: Colour) -> None:
    pygame.draw.polygon(surface, colour, [(round(corner.real), round(corner.imag)) for corner in corners])
    pygame.draw.aalines(surface, colour, True, [(corner.real, corner.imag) for corner in corners])
