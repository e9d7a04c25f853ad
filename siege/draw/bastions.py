"""A bastion: a great tower of any convex outline."""

from functools import lru_cache
from itertools import pairwise
from math import ceil
from random import Random

from pygame import Surface

from siege.draw import svg
from siege.draw.camera import Camera
from siege.draw.models import Model
from siege.draw.palette import css
from siege.draw.walls import JOINT, KERB, MERLON, PARAPET, TERRACOTTA, battlements
from siege.table.shapes import Convex, Line, Point, dot, heading, hull, length_of, unit
from siege.table.track import Track

_FLAGSTONE = 26.0
_MOST_FLAGSTONES = 40
"""Across one bastion; a huge one gets larger stones."""


def paint_bastion(surface: Surface, camera: Camera, outline: Line) -> None:
    """It is drawn once for each shape, so dragging it about costs only a blit."""
    model, middle = _centred(outline)
    if model:
        model.stamp(surface, camera, middle)


@lru_cache(maxsize=128)
def _centred(outline: Line) -> tuple[Model | None, Point]:
    middle = sum(outline) / len(outline)
    shape = tuple(complex(round(point.real, 1), round(point.imag, 1)) for point in svg.shifted(outline, -middle))
    return _bastion(shape), middle


@lru_cache(maxsize=128)
def _bastion(outline: Line) -> Model | None:
    if not (shape := hull(outline)):
        return None
    shapes = [svg.area(shape.corners, "#94825a", 0.2, "#94825a", worn) for worn in (44, 22)]
    shapes += [svg.shadow(shape.corners, 58, 0.55), svg.area(shape.corners, PARAPET, 1, JOINT, 4)]
    if (parapet := _inset(shape, 10.5)) and (floor := _inset(shape, 20)):
        shapes += _flagged(floor, "#8e8678")
        shapes.append(svg.line(parapet.ring, svg.SHADOW, 19, 0.15))
        around = length_of(parapet.ring)
        step = around / ceil(around / 35)
        shapes.append(battlements(parapet.ring, f"{step * 0.63:.2f} {step * 0.37:.2f}"))
        large = _inset(shape, 135) is not None
        if large and (keep := _inset(shape, 62)) and (top := _inset(shape, 70)):
            shapes += [svg.shadow(keep.corners, 18), svg.area(keep.corners, KERB, 1, JOINT, 2.5)]
            shapes += _flagged(top, "#a69e8c")
        radius = 33 if large else 22
        shapes += [_turret(at, radius) for at in _turret_places(shape, radius)]
    return Model(shapes, outline, 64)


def _inset(shape: Convex, by: float) -> Convex | None:
    """What is left of a shape when so much is pared from every side."""
    corners = list(shape.corners)
    for turn, offset in shape.sides[:: len(shape.sides) // 100 + 1]:
        kept = []
        for a, b in pairwise((*corners, *corners[:1])):
            out_a, out_b = (a * turn).real - offset + by, (b * turn).real - offset + by
            if out_a <= 0:
                kept.append(a)
            if out_a * out_b < 0:
                kept.append(a + (b - a) * out_a / (out_a - out_b))
        corners = kept
    return hull(corners)


def _flagged(floor: Convex, colour: str) -> list[str]:
    """Paving laid along the longest side."""
    along = unit(max((b - a for a, b in pairwise(floor.ring)), key=abs))
    middle = sum(floor.corners) / len(floor.corners)
    reach = max(abs(corner - middle) for corner in floor.corners)
    size = max(_FLAGSTONE, 2 * reach / _MOST_FLAGSTONES)
    rows = range(-ceil(reach / size), ceil(reach / size) + 1)
    joints = []
    for way in (along, along * 1j):
        for row in rows:
            origin = middle + way * 1j * size * (row + 0.5)
            if span := floor.span(origin, way, 1):
                joints.append((origin + way * span[0], origin + way * span[1]))
    chance = Random(len(joints))
    spots = [middle + complex(x, y) * size * along for x in rows for y in rows if chance.random() < 0.4]
    odd = [svg.oblong(spot, size, size, along) for spot in spots if floor.holds(spot, -size * 0.55)]
    return [
        svg.area(floor.corners, colour, 1, "#5c5448", 2),
        svg.areas(odd[::2], "#fff4d8", 0.1),
        svg.areas(odd[1::2], svg.SHADOW, 0.07),
        svg.lines(joints, JOINT, 1.3, 0.35),
    ]


def _turret_places(shape: Convex, radius: float) -> list[Point]:
    """In the corners; or, where there are none to speak of, evenly around."""
    if not (ring := _inset(shape, radius * 0.82)):
        return []
    corners = ring.corners
    turns = zip((corners[-1], *corners), corners, (*corners[1:], corners[0]), strict=False)
    sharp = [at for before, at, after in turns if dot(unit(at - before), unit(after - at)) < 0.8]
    track = Track(ring.ring)
    return sharp or [track.point(track.length * (number + 0.5) / 4) for number in range(4)]


def _turret(at: Point, radius: float) -> str:
    rim = [at + heading(degrees) * radius for degrees in range(0, 360, 20)]
    shapes = [svg.shadow(rim, radius * 0.7), svg.disc(at, radius, MERLON, 1, JOINT, 2.5)]
    shapes.append(svg.disc(at, radius * 0.82, css(TERRACOTTA), 1, "#6c3420", 1.5))
    for degrees in range(0, 360, 30):
        slope = (at, at + heading(degrees - 15) * radius * 0.82, at + heading(degrees + 15) * radius * 0.82)
        shapes.append(svg.area(slope, svg.lit(TERRACOTTA, heading(degrees), 0.33)))
    shapes += [svg.disc(at, radius * share, "none", 0.15, svg.SHADOW) for share in (0.3, 0.48, 0.66)]
    return "".join(shapes) + svg.disc(at, 2.6, "#f0d078")
