"""Runs of wall, and the gatehouses in them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random

from pygame import Surface

from siege.draw import svg
from siege.draw.camera import Camera
from siege.draw.models import Model
from siege.draw.plants import stone
from siege.table.measures import BW
from siege.table.shapes import Line, Point, cross, nearest_on_segment, unit
from siege.works.posts import THICKNESS

JOINT = "#3c342e"
PARAPET = "#70675a"
MERLON = "#e0d6bc"
KERB = "#bfb59e"
PAVING = "#9c9484"
TERRACOTTA = (190, 96, 58)

GATE_TOWER = 58.0
"""The width of the tower on each side of a gate."""

_HALF = THICKNESS / 2


def paint_walls(
    surface: Surface, camera: Camera, line: Line, outward: Point, joints: Sequence[Point] = (), quick: bool = False
) -> None:
    """The wall along a centre line, with its battlements toward `outward`, and divided at any `joints` on it."""
    if line and cross(line[-1] - line[0], outward) < 0:
        line = line[::-1]
    for start, end in pairwise(line):
        paint_wall(surface, camera, start, end, joints, quick)


def paint_wall(
    surface: Surface, camera: Camera, start: Point, end: Point, joints: Sequence[Point] = (), quick: bool = False
) -> None:
    """One straight run, with its battlements on the left. `quick` leaves out fine detail, for use in a drag."""
    if abs(end - start) > 1:
        mine = tuple(joint for joint in joints if abs(nearest_on_segment(joint, start, end) - joint) < 1)
        _wall(start, end, mine, quick).stamp(surface, camera)


def paint_gate(surface: Surface, camera: Camera, centre: Point, outward: Point, broken: bool = False) -> None:
    """A gatehouse over its wall. A broken one hides a shut one that is already painted there."""
    _gate(outward, broken).stamp(surface, camera, centre)


def battlements(line: Sequence[Point], dash: str = "22 13") -> str:
    """Merlons along the centre line of a parapet."""
    return svg.line(svg.shifted(line, -svg.SUNWARD * 4), svg.SHADOW, 16, 0.45, dash) + svg.line(
        line, MERLON, 16, 1, dash
    )


@lru_cache(maxsize=128)
def _wall(start: Point, end: Point, joints: Line, quick: bool) -> Model:
    along = unit(end - start)
    start, end = start - along * 28, end + along * 28

    def course(out: float) -> Line:
        return start + along * 1j * out, end + along * 1j * out

    if quick:
        shapes = [svg.line(course(-9), "#968e7e", THICKNESS - 18), svg.line(course(30), PARAPET, 20)]
        shapes += [svg.line(course(-_HALF), JOINT, 5), svg.line(course(30), MERLON, 16, dash="22 13")]
    else:
        shapes = [svg.line(course(12), "#94825a", THICKNESS + worn, 0.2) for worn in (76, 48)]
        shapes.append(svg.shadow((*course(-_HALF), *course(_HALF)), 40, 0.55))
        shapes += [svg.line(course(0), JOINT, THICKNESS + 2), svg.line(course(0), "#847c6e", THICKNESS - 4)]
        for out, colour, flags in (
            (-22, PAVING, "31 2 24 2"),
            (-5, "#a49c8a", "19 2 34 2 27 2"),
            (12, "#989080", "28 2"),
        ):
            shapes.append(svg.line(course(out), colour, 15.4, dash=flags))
        shapes.append(svg.lines((course(18), course(-29)), svg.SHADOW, 7, 0.2))
        shapes += [svg.line(course(-34.5), KERB, 7, dash="40 1.5"), svg.line(course(30), PARAPET, 17)]
        shapes.append(battlements(course(30)))
    for joint in joints:
        pier = svg.oblong(joint, 28, THICKNESS + 12, along)
        shapes += [svg.shadow(pier, 9), svg.area(pier, MERLON, 1, JOINT, 4)]
        shapes.append(svg.roof(joint, THICKNESS + 2, 17, along * 1j, TERRACOTTA))
    return Model(shapes, (start, end), 48 if quick else 92)


@lru_cache(maxsize=64)
def _gate(outward: Point, broken: bool) -> Model:
    along = outward * -1j
    shapes = _gateway(along) if broken else _gatehouse(along)
    chance = Random(390)
    for side in (-1, 1):
        at = along * side * (BW + GATE_TOWER) / 2
        tower = svg.oblong(at, GATE_TOWER, THICKNESS + 20, along)
        shapes += [] if broken else [svg.shadow(tower, 30, 0.45)]
        shapes.append(svg.area(tower, "#8c8478" if broken else MERLON, 1, JOINT, 3))
        if broken:
            shapes.append(svg.area(svg.oblong(at, GATE_TOWER - 14, THICKNESS + 6, along), "#1c1614"))
            rafters = [
                (at + complex(-22, y) * along, at + complex(22, y + chance.uniform(-16, 16)) * along)
                for y in (-26, 0, 26)
            ]
            shapes += [svg.disc(spot, 3, "#e8782c", 0.9) for spot in svg.blob(at, 13, chance, 5, 0.5)]
            shapes.append(svg.lines(rafters, "#54402e", 4.5))
        else:
            shapes.append(svg.roof(at, THICKNESS + 8, GATE_TOWER - 12, outward, TERRACOTTA))
    return Model(shapes, svg.oblong(0, BW + 2 * GATE_TOWER, THICKNESS + 60, along), 34)


def _gatehouse(along: Point) -> list[str]:
    doors = (-BW / 2 + 30j) * along, (BW / 2 + 30j) * along
    return [
        svg.area(svg.oblong(0, BW, THICKNESS + 2, along), JOINT),
        svg.line(doors, "#7a4e28", 19, dash="11.8 1.6"),
        svg.lines([svg.shifted(doors, along * 1j * out) for out in (-4.5, 4.5)], "#241c18", 3),
        svg.line(doors, "#e0b858", 3, dash="3 10.4"),
        svg.line((20j * along, 41j * along), "#140f0c", 4),
        svg.area(svg.oblong(-10j * along, BW, 59, along), MERLON),
        svg.roof(-10j * along, BW, 50, along, TERRACOTTA, 0),
    ]


def _gateway(along: Point) -> list[str]:
    chance = Random(410)
    shapes = [svg.area(svg.oblong(0, BW, THICKNESS + 6, along), "#c4b898")]
    shapes += [
        svg.line(((x - 43j) * along, (x + 43j) * along), "#d6ccb2", 14, dash=f"{15 + x % 7} 2")
        for x in (-24, -8, 8, 24)
    ]
    for side in (-1, 1):
        hinge = complex(side * 70, 18) * along
        leaf = hinge, hinge + complex(-side * 14 - 8, 54) * along
        shapes += [svg.line(leaf, "#241c18", 15), svg.line(leaf, "#7a4e28", 11, dash="10 1.6")]
        for _ in range(9):
            spot = complex(side * chance.uniform(50, 78), chance.uniform(-52, 20)) * along
            shapes.append(stone(spot, chance.uniform(4, 9), chance))
    return shapes
