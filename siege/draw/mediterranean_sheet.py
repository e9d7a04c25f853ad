"""The Mediterranean as a sheet from an old atlas, with each province tinted and hatched by its state."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from random import Random

import numpy as np
import pygame
from pygame import Rect, Surface

from siege.draw import svg
from siege.draw.fonts import Weight, lettering
from siege.draw.mediterranean import Projection, atlas, coast, evenly, meandering, rounded
from siege.draw.models import rasterise
from siege.draw.noise import Grid, mottle
from siege.draw.palette import Colour, css
from siege.table.shapes import Point, heading

VELLUM: Colour = (238, 224, 188)
SEA: Colour = (190, 206, 196)
SHALLOWS: Colour = (136, 170, 168)
SEPIA: Colour = (74, 52, 34)
FADED: Colour = (140, 116, 84)


class Standing(StrEnum):
    DEVELOPED = "Developed"
    UNDEVELOPED = "Undeveloped"
    REBEL = "In revolt"
    ALLY = "Ally of a war"
    WAR = "War Province"
    FOREIGN = "Not yet Roman"


_TINTS: dict[Standing, tuple[Colour, float]] = {
    Standing.DEVELOPED: ((66, 104, 176), 0.56),
    Standing.UNDEVELOPED: ((66, 104, 176), 0.16),
    Standing.REBEL: ((186, 34, 38), 0.34),
    Standing.ALLY: ((62, 112, 48), 0.24),
    Standing.WAR: ((70, 52, 44), 0.2),
    Standing.FOREIGN: (FADED, 0.0),
}


def _cover(body: str, size: tuple[int, int]) -> Grid:
    """How much of each pixel some shapes cover, by column and then row."""
    return pygame.surfarray.array_alpha(rasterise(body, size)).astype(np.float32) / np.float32(255)


def _nearness(points: Iterable[Point], size: tuple[int, int], reach: int) -> Grid:
    """1 on any of the points, falling to 0 at `reach` pixels from them all."""
    offsets = np.arange(-reach, reach + 1)
    heights = (255 - 255 * np.hypot(offsets[:, None], offsets) / reach).clip(0).astype(np.uint8)
    cone, field = Surface(heights.shape, depth=32), Surface(size, depth=32)
    pygame.surfarray.blit_array(cone, np.dstack([heights] * 3))
    corners = dict.fromkeys((round(point.real) - reach, round(point.imag) - reach) for point in points)
    field.fblits([(cone, corner) for corner in corners], pygame.BLEND_RGB_MAX)
    return pygame.surfarray.array_red(field).astype(np.float32) / np.float32(255)


def _shores(view: Projection) -> list[list[Point]]:
    return [view.shore(ring + ring[:2]) for ring in (*coast().land, *coast().lakes)]


@lru_cache(maxsize=2)
def _land(view: Projection) -> Grid:
    return _cover(svg.areas(_shores(view), "#fff").replace("<path", '<path fill-rule="evenodd"'), view.size)


def _inked(picture: Grid, colour: Colour, share: Grid) -> None:
    picture += (np.array(colour, np.float32) - picture) * share[..., None]


def _hills(view: Projection) -> str:
    chance, shapes = Random(1), []
    ridges = (evenly(view.along(ridge), 7 * view.unit) for ridge in atlas().mountains)
    feet = [at + complex(chance.gauss(0, 1.2), chance.gauss(2, 2)) * view.unit for ridge in ridges for at in ridge]
    for foot in sorted(feet, key=lambda foot: foot.imag):
        size = chance.uniform(3.6, 5.6) * view.unit
        left, peak, right = foot - size, foot - 1.15j * size, foot + size
        shapes.append(svg.area((left, peak, right), css(VELLUM), 0.9))
        shapes.append(svg.area((peak, right, foot + 0.15 * size), css(FADED), 0.55))
        shapes.append(svg.line((left, peak, right), css(SEPIA), 0.6 * view.unit, 0.6))
    return "".join(shapes)


def _compass(view: Projection) -> str:
    centre, unit = view.at((-7.6, 48.3)), view.unit
    shapes = [svg.disc(centre, radius * unit, "none", 0.7, css(SEPIA), 0.7 * unit) for radius in (15, 17)]
    for degrees, length in (*((45 + 90 * n, 17) for n in range(4)), *((90 * n, 27) for n in range(4))):
        way = heading(degrees) * unit
        for side, colour in ((1 + 1j, SEPIA), (1 - 1j, VELLUM)):
            shapes.append(
                svg.area((centre, centre + way * length, centre + way * side * 3.6), css(colour), 1, css(SEPIA), 0.5)
            )
    return "".join(shapes)


def _rhumbs(view: Projection) -> str:
    roses = view.at((-7.6, 48.3)), view.at((18.3, 35)), view.at((34, 43.3))
    rays = ((rose, rose + heading(22.5 * n) * view.width * view.zoom) for rose in roses for n in range(16))
    return svg.lines(rays, "#fff", 0.6 * view.unit, 0.13)


@lru_cache(maxsize=2)
def _engraving(view: Projection) -> Surface:
    """All that never changes."""
    land, shores, reach = _land(view), _shores(view), round(17 * view.unit)
    page = Rect(0, 0, *view.size).inflate(2 * reach, 2 * reach)
    points = (at for shore in shores for at in evenly(shore, 2) if page.collidepoint(at.real, at.imag))
    near = _nearness(points, view.size, reach)
    picture = np.empty((*view.size, 3), np.float32)
    picture[:] = SEA
    ripples = sum((1 - abs(near - level) * reach / 0.9).clip(0) * level for level in (0.82, 0.6, 0.32))
    _inked(picture, SHALLOWS, near * near * 0.7)
    _inked(picture, (60, 92, 100), np.asarray(ripples, np.float32) * 0.3)
    _inked(picture, SEPIA, _cover(_rhumbs(view), view.size))
    _inked(picture, VELLUM, land)
    _inked(picture, (206, 176, 120), land * near**3 * 0.5)
    xs, ys = (np.arange(length, dtype=np.float32) for length in view.size)
    stains = mottle(xs, ys, ((170 * view.unit, 0.03), (43 * view.unit, 0.018), (9, 0.01), (1.4, 0.018))).T
    edges = np.maximum(abs(2 * xs / view.width - 1)[:, None], abs(2 * ys / view.height - 1))
    _inked(picture, (150, 110, 60), edges**8 * 0.22)
    picture *= 1 + stains[..., None]
    sheet = Surface(view.size, depth=32)
    pygame.surfarray.blit_array(sheet, picture.clip(0, 255).astype(np.uint8))
    rivers = (rounded(view.along(meandering(river))[::2]) for river in atlas().rivers)
    marks = svg.lines(rivers, "#5c8690", 0.9 * view.unit, 0.8) + _hills(view) + _compass(view)
    sheet.blit(rasterise(marks + svg.lines(shores, css(SEPIA), 0.8 * view.unit, 0.85), view.size))
    for names, size, colour in ((atlas().seas, 11, (70, 100, 106)), (atlas().lands, 10, (164, 140, 104))):
        for name, spot in names.items():
            words, at = lettering(" ".join(name.upper()), round(size * view.unit), colour, Weight.ITALIC), view.at(spot)
            sheet.blit(words, words.get_rect(center=(at.real, at.imag)))
    return sheet


def _hatching(standing: Standing, size: tuple[int, int], unit: float) -> Grid:
    """A pattern for each state, so that none depends on its hue."""
    x, y = np.indices(size, np.float32)
    pitch = round(6 * unit)

    def ruled(across: Grid, width: float) -> Grid:
        return (width * unit - abs(across % pitch - pitch / 2) + 0.5).clip(0, 1).astype(np.float32)

    match standing:
        case Standing.UNDEVELOPED:
            return ruled(x + y, 1.1) * ruled(x - y, 1.1)
        case Standing.REBEL:
            return ruled(x + y, 1.1)
        case Standing.ALLY:
            return ruled(y, 0.7)
        case Standing.WAR:
            return np.maximum(ruled(x + y, 0.6), ruled(x - y, 0.6))
    return np.zeros(size, np.float32)


def _tinted(standing: Standing, alpha: Grid) -> Surface:
    wash = Surface((alpha.shape[0], alpha.shape[1]), pygame.SRCALPHA)
    wash.fill(_TINTS[standing][0])
    pygame.surfarray.pixels_alpha(wash)[:] = (alpha.clip(0, 1) * 255).astype(np.uint8)
    return wash


def _body(standing: Standing, size: tuple[int, int], unit: float) -> Grid:
    return _hatching(standing, size, unit) * np.float32(0.55) + np.float32(_TINTS[standing][1])


@lru_cache(maxsize=32)
def swatch(standing: Standing, size: tuple[int, int], unit: float) -> Surface:
    sample = Surface(size, depth=32)
    sample.fill(VELLUM)
    sample.blit(_tinted(standing, _body(standing, size, unit)))
    pygame.draw.rect(sample, SEPIA, sample.get_rect(), 1)
    return sample


def _box(view: Projection, name: str) -> Rect:
    """Round as much of a region as is in view."""
    border = view.border(atlas().named(name))
    xs, ys = [at.real for at in border], [at.imag for at in border]
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(8, 8).clip((0, 0, *view.size))


@lru_cache(maxsize=40)
def _cut_out(view: Projection, name: str) -> tuple[Rect, list[Point], Grid, Grid]:
    """A region's box, and within that its border, its land, and all the land."""
    box = _box(view, name)
    border = [at - complex(*box.topleft) for at in view.border(atlas().named(name))]
    land = _land(view)[box.left : box.right, box.top : box.bottom]
    return box, border, _cover(svg.area(border, "#fff"), box.size) * land, land


@lru_cache(maxsize=64)
def _wash(view: Projection, name: str, standing: Standing) -> Surface:
    box, border, inside, land = _cut_out(view, name)
    foreign, unit = standing is Standing.FOREIGN, view.unit
    rim = _nearness(evenly(border, 2), box.size, round(7 * unit)) * np.float32(0.16 if foreign else 0.4)
    dash = f"{1.5 * unit} {2.5 * unit}" if foreign else ""
    line = _cover(svg.line(border, "#fff", 1.2 * unit, dash=dash), box.size) * land
    return _tinted(standing, (_body(standing, box.size, unit) + rim) * inside + line)


@lru_cache(maxsize=16)
def glow(view: Projection, name: str) -> tuple[Surface, Rect]:
    """To be added to the pixels of a region that is pointed at."""
    box, _, inside, _ = _cut_out(view, name)
    light = Surface(box.size, depth=32)
    pygame.surfarray.blit_array(light, (inside > 0.5) * np.uint32(light.map_rgb((34, 28, 8))))
    return light, box


def sheet(view: Projection, standings: Mapping[str, Standing]) -> Surface:
    picture = _engraving(view).copy()
    for region in atlas().region:
        if box := _box(view, region.name):
            picture.blit(_wash(view, region.name, standings.get(region.name, Standing.FOREIGN)), box)
    return picture


def stretch(picture: Surface, box: Rect, was: Projection, onto: Surface, view: Projection) -> None:
    """Copy a picture, which fills `box` in one view, to the same places in another."""

    def seen(rect: Rect, one: Projection, other: Projection) -> Rect:
        first, last = other.along(one.spot_at(complex(*corner)) for corner in (rect.topleft, rect.bottomright))
        return Rect(round(first.real), round(first.imag), round((last - first).real), round((last - first).imag))

    if part := seen(onto.get_rect(), view, was).inflate(4, 4).clip(box):
        place = seen(part, was, view)
        onto.blit(pygame.transform.scale(picture.subsurface(part.move(-box.x, -box.y)), place.size), place)


def frame(picture: Surface, view: Projection) -> None:
    """A border ruled in degrees."""
    band, step = round(4 * view.unit), round(2 * view.degree)
    pygame.draw.rect(picture, VELLUM, picture.get_rect(), band + 1)
    for start in range(0, max(view.size), 2 * step):
        for bar in ((start, 0, step, band), (start, view.height - band, step, band)):
            picture.fill(SEPIA, bar)
        for bar in ((0, start, band, step), (view.width - band, start, band, step)):
            picture.fill(SEPIA, bar)
    pygame.draw.rect(picture, SEPIA, picture.get_rect().inflate(-2 * band, -2 * band), 1)
