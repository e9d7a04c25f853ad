"""Roads and pieces of terrain."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property

import shapely
from msgspec import Struct

from siege.table.measures import TOUCH
from siege.table.shapes import Convex, Line, Point, cross, unit
from siege.table.track import Track

ROAD_WIDTH = 80.0


def polygon(outline: Sequence[Point]) -> shapely.Polygon:
    return shapely.polygons([(point.real, point.imag) for point in outline])


def linestring(line: Sequence[Point]) -> shapely.LineString:
    return shapely.linestrings([(point.real, point.imag) for point in line])


def outline_of(area: shapely.Polygon) -> Line:
    """The outer ring of a Shapely polygon, as an outline."""
    ring = [complex(x, y) for x, y in shapely.get_coordinates(area.exterior).tolist()[:-1]]
    return tuple(ring if area.exterior.is_ccw else reversed(ring))


class Road(Struct, frozen=True, dict=True):
    name: str
    points: Line

    @cached_property
    def track(self) -> Track:
        return Track(self.points)


class TerrainKind(StrEnum):
    WOOD = "wood"
    STEEP_HILL = "steep-hill"
    MARSH = "marsh"
    ROUGH = "rough"
    GENTLE_HILL = "gentle-hill"
    WATERWAY = "waterway"

    @property
    def is_bad_going(self) -> bool:
        return self not in (TerrainKind.GENTLE_HILL, TerrainKind.WATERWAY)

    @property
    def is_hill(self) -> bool:
        return self in (TerrainKind.STEEP_HILL, TerrainKind.GENTLE_HILL)


class Terrain(Struct, frozen=True, dict=True):
    """A piece of terrain. Its outline need not be convex."""

    kind: TerrainKind
    name: str
    outline: Line

    @cached_property
    def pieces(self) -> tuple[Convex, ...]:
        """The terrain as convex shapes, to stand as obstacles."""
        area = polygon(self.outline)
        around = area.convex_hull
        whole = around.area - area.area < 1
        parts = shapely.get_parts(around if whole else shapely.constrained_delaunay_triangles(area))
        return tuple(Convex(outline_of(part)) for part in parts if part.area > 1)

    @cached_property
    def crest(self) -> tuple[Point, Point]:
        """The ends of the long axis of the smallest rectangle around it."""
        area = polygon(self.outline)
        a, b, c, _ = outline_of(shapely.Polygon(shapely.get_coordinates(shapely.oriented_envelope(area))))
        along, across = (b - a, c - b) if abs(b - a) >= abs(c - b) else (c - b, b - a)
        return a + across / 2, a + across / 2 + along

    @cached_property
    def _core(self) -> shapely.Polygon | shapely.MultiPolygon:
        core = polygon(self.outline).buffer(-TOUCH, join_style="mitre")
        shapely.prepare(core)
        return core

    @cached_property
    def _bounds(self) -> Convex:
        return Convex(outline_of(shapely.box(*polygon(self.outline).bounds)))

    def holds(self, point: Point) -> bool:
        return bool(shapely.contains_xy(self._core, point.real, point.imag))

    def overlaps(self, shape: Convex) -> bool:
        return self._bounds.may_be_within(shape, 0) and any(part.overlaps(shape) for part in self.pieces)

    def cuts(self, start: Point, end: Point) -> bool:
        return self._bounds.cuts(start, end) and self._core.intersects(linestring((start, end)))

    def off_crest(self, point: Point) -> float:
        """How far a point is from the line of the crest: positive on one slope, negative on the other."""
        start, end = self.crest
        return cross(unit(end - start), point - start)
