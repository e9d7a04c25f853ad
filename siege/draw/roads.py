"""Paved roads."""

from collections.abc import Iterable
from functools import lru_cache

from pygame import Surface

from siege.draw import marks, svg
from siege.draw.camera import Camera
from siege.draw.models import Model
from siege.table.shapes import Line, unit
from siege.table.terrain import ROAD_WIDTH
from siege.table.track import Track

_COURSES = (
    (-24, "#b9b09a", "19 2 13 2 24 2 16 2"),
    (-8, "#b1a995", "14 2 23 2 17 2 21 2"),
    (8, "#bdb49d", "25 2 15 2 12 2 19 2"),
    (24, "#aea692", "12 2 20 2 26 2 15 2"),
)
"""Each row of paving stones: how far it lies from the crown of the road, its colour, and its stones and joints."""

_KERB, _PLAIN = (146, 136, 112), (176, 168, 146)

_FINEST = 0.45
"""The least scale at which single stones are worth shading."""


def paint_roads(surface: Surface, camera: Camera, roads: Iterable[Line], quick: bool = False) -> None:
    """Each road is its centre line. `quick` leaves out the paving, for use in a drag."""
    for points in roads:
        if quick:
            for colour, width in ((_KERB, ROAD_WIDTH), (_PLAIN, ROAD_WIDTH - 12)):
                marks.line(surface, camera, points, colour, width * camera.scale)
        elif len(points := Track(points).points) > 1:
            start = points[0]
            _road(svg.shifted(points, -start), camera.scale >= _FINEST).stamp(surface, camera, start)


@lru_cache(maxsize=128)
def _road(points: Line, fine: bool) -> Model:
    # Run on past the ends, so that a road that meets the table's edge at a slant leaves no gap.
    line = (
        points[0] - unit(points[1] - points[0]) * 28,
        *points[1:-1],
        points[-1] + unit(points[-1] - points[-2]) * 28,
    )
    shapes = [svg.line(line, "#a8966a", ROAD_WIDTH + verge, 0.3) for verge in (30, 14)]
    shapes += [svg.line(line, "#7e7460", ROAD_WIDTH), svg.line(line, "#999078", ROAD_WIDTH - 13)]
    for number, (left, colour, stones) in enumerate(_COURSES):
        course = svg.alongside(line, left)
        shapes.append(svg.line(course, colour, 14.2, dash=stones))
        if fine:
            first, *rest = map(int, stones.split())
            gap = sum(rest) + (first + sum(rest)) * (1 + number % 2)
            shapes.append(svg.line(course, svg.SHADOW, 14.2, 0.09, f"{first} {gap}"))
    shapes.append(svg.lines([svg.alongside(line, left) for left in (-37, 37)], "#c8bea4", 5, dash="27 2"))
    shapes.append(svg.lines([svg.alongside(line, left) for left in (-15, 15)], "#544830", 6, 0.1))
    return Model(shapes, line, ROAD_WIDTH)
