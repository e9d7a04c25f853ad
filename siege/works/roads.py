"""The roads of a layout: those that it lists, or else one laid through each gate."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise

import shapely

from siege.table.measures import BW, TOUCH
from siege.table.shapes import Line, Point, nearest_on_segment
from siege.table.surface import Edge
from siege.table.terrain import Road, TerrainKind, linestring, polygon
from siege.works.bounds import Bounds
from siege.works.layout import Layout
from siege.works.posts import THICKNESS
from siege.works.wall import Gate, Wall, core_of
from siege.works.wall_rules import outward_bound

_STUBS = tuple(THICKNESS / 2 + BW * share for share in (2, 1.5, 1, 0.5))
"""How far from the wall line a road may run square before it bends, the best first."""
_BERTHS = (BW / 2, BW / 4, 1.0)
"""How wide of the works it may keep, the best first: at half a base width, a column passes."""


def listed_roads(layout: Layout, base: Edge | None) -> tuple[Road, ...]:
    lines = [outward_bound(road.points, layout.table, base) if base else () for road in layout.roads]
    # Of a road that is wholly off the table, nothing is left to draw but what was listed.
    return tuple(
        Road(road.name, line if len(line) > 1 else road.points) for road, line in zip(layout.roads, lines, strict=True)
    )


def laid_roads(wall: Wall) -> tuple[Road, ...]:
    return tuple(Road(f"Road {number}", road_through(wall, gate)) for number, gate in enumerate(wall.gates, 1))


def road_through(wall: Wall, gate: Gate) -> Line:
    """From the base edge outward."""
    run = wall.runs[gate.run]
    middle = run.point(gate.mark)
    inside = _leg(wall, middle, -run.outward, wall.base_edge)
    points = [*inside[::-1], *_leg(wall, middle, run.outward, wall.base_edge.opposite)]
    kept = points[:1]
    for point, following in pairwise(points[1:]):
        if abs(nearest_on_segment(point, kept[-1], following) - point) > 1e-6:
            kept.append(point)
    return (*kept, points[-1])


def _leg(wall: Wall, gate: Point, way: Point, edge: Edge) -> Line:
    """Square out of the gate, then on to an edge."""
    table = wall.layout.table
    water = [piece.form for piece in wall.layout.terrain if piece.kind is TerrainKind.WATERWAY]
    solid = [*(form for _, form in wall.masonry), *water]

    def is_clear(*line: Point) -> bool:
        around = Bounds.around(line, BW / 2)
        near = [form for form in solid if around.meets(form.bounds)]
        return all(core_of(form).distance(linestring(line)) - form.radius > BW / 2 - TOUCH for form in near)

    porch = gate + way * _STUBS[-1]
    bends = [gate + way * stub for stub in _STUBS]
    bends = [at for at in bends if min(at.real, at.imag, table.width - at.real, table.depth - at.imag) > BW / 2 - TOUCH]
    for bend in bends:
        if is_clear(porch, bend, foot := _foot(wall, bend, edge)):
            return bend, foot
    start = next((bend for bend in bends if is_clear(porch, bend)), porch)
    # Water that covers the gate itself cannot be avoided.
    for obstacles in (solid, solid[: len(wall.masonry)]):
        for berth in _BERTHS:
            grown = [core_of(form).buffer(form.radius + berth - 0.5, 3) for form in obstacles]
            if detour := _detour(wall, start, edge, grown):
                return detour
    return start, _foot(wall, start, edge)


def _foot(wall: Wall, point: Point, edge: Edge) -> Point:
    return point - edge.inward * wall.layout.table.distance(point, edge)


def _detour(wall: Wall, start: Point, edge: Edge, obstacles: Sequence[shapely.Geometry]) -> Line | None:
    """The shortest way to an edge, bending only at the obstacles' corners."""
    table = wall.layout.table
    free = polygon((0j, table.width, complex(table.width, table.depth), table.depth * 1j)) - shapely.union_all(
        obstacles
    )
    corners = [complex(x, y) for x, y in shapely.get_coordinates(free.simplify(0.1)).tolist()]
    room = free.buffer(0.2, join_style="mitre")
    shapely.prepare(room)
    left = dict.fromkeys([start, *corners])
    queue: list[tuple[float, int, float, Line]] = [(0.0, 0, 0.0, (start,))]
    pushed = 0
    while queue:
        _, _, gone, path = heappop(queue)
        here = path[-1]
        if here not in left:
            continue
        del left[here]
        targets = [_foot(wall, here, edge), *left]
        seen = shapely.covers(
            room, shapely.linestrings([[(here.real, here.imag), (to.real, to.imag)] for to in targets])
        )
        if seen[0]:
            return (*path, targets[0])
        for target, visible in zip(targets, seen, strict=True):
            if visible:
                pushed += 1
                far = gone + abs(target - here)
                heappush(queue, (far + table.distance(target, edge), pushed, far, (*path, target)))
    return None
