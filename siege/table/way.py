"""A clear way is a piece of string, bent only at the corners of obstacles, that passes through no narrow gap."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import sqrt
from typing import NamedTuple

from siege.table.measures import BW, TOUCH, ranked
from siege.table.shapes import Convex, Line, Point, dot, hull, nearest_on_line, segments_cross, strip, unit

SEAM = 0.25
"""Obstacles are grown by this much, so that a string cannot slip between two that touch."""


class _Plug(NamedTuple):
    """What fills a gap under 1 BW: the short lines across it, and the area that they span."""

    lines: tuple[tuple[Point, Point], ...]
    area: Convex | None


@lru_cache(maxsize=4096)
def _plug(one: Convex, other: Convex) -> _Plug:
    lines = []
    for shape, facing in ((one, other), (other, one)):
        ring = facing.ring
        for corner in shape.corners:
            if facing.holds(corner, BW):
                near = nearest_on_line(corner, ring)
                if abs(near - corner) < BW - TOUCH:
                    lines.append((corner, near))
    area = hull([point for line in lines for point in line])
    return _Plug(tuple(line for line in lines if abs(line[0] - line[1]) > SEAM), area)


@lru_cache(maxsize=1024)
def _stand_apart(one: Convex, other: Convex) -> bool:
    """Solids that join make a corner, not a gap: a plug there would hide the face of a wall."""
    return one.distance(other) > SEAM


def _gaps(bases: Sequence[Convex], solids: Sequence[Convex], centres: Sequence[Point]) -> list[tuple[Point, Point]]:
    """The lines of every plug, but for those in which the mover starts or ends."""
    lines: list[tuple[Point, Point]] = []
    things = (*bases, *solids)
    for index, one in enumerate(things):
        for other in things[index + 1 :]:
            if one.may_be_within(other, BW) and (index < len(bases) or _stand_apart(one, other)):
                plug = _plug(one, other)
                if not (plug.area and any(plug.area.holds(centre, TOUCH) for centre in centres)):
                    lines += plug.lines
    return lines


@lru_cache(maxsize=1024)
def _bends(shape: Convex) -> Line:
    """A point just clear of each corner."""
    normals = [turn.conjugate() for turn, _ in shape.sides]
    return tuple(
        corner + (before + after) * (2 * SEAM / (1 + dot(before, after)))
        for corner, before, after in zip(shape.corners, [normals[-1], *normals[:-1]], normals, strict=True)
    )


def clear_way(
    start: Point,
    end: Point,
    limit: float,
    bases: Sequence[Convex],
    solids: Sequence[Convex],
    centres: Sequence[Point],
    fences: Sequence[Convex] = (),
) -> Line | None:
    """The shortest string from `start` to `end`, if there is one no longer than `limit`.

    Any two `bases` or `solids` may leave a narrow gap; `fences` are only to be kept out of. `centres` are
    where the mover stands before and after: it may always leave or enter the gap that it stands in.
    """
    straight = abs(end - start)
    if straight > limit + TOUCH:
        return None
    if straight < TOUCH:
        return start, end
    corridor = strip(start, unit(end - start), straight, BW)
    if not any(map(corridor.overlaps, (*bases, *solids))) and not any(f.cuts(start, end) for f in fences):
        return start, end

    stray = sqrt(max(limit**2 - straight**2, 0)) / 2
    bases = [base for base in bases if corridor.may_be_within(base, stray + BW)]
    solids = [solid for solid in solids if corridor.may_be_within(solid, stray + BW)]
    obstacles = [thing for thing in (*bases, *solids, *fences) if corridor.may_be_within(thing, stray + SEAM)]
    bends = [
        bend
        for thing in obstacles
        for bend in _bends(thing)
        if abs(bend - start) + abs(end - bend) <= limit + TOUCH and not any(o.holds(bend, SEAM) for o in obstacles)
    ]
    return _shortest(start, end, limit, bends, obstacles, _gaps(bases, solids, centres))


def _shortest(
    start: Point,
    end: Point,
    limit: float,
    bends: list[Point],
    obstacles: list[Convex],
    gaps: list[tuple[Point, Point]],
) -> Line | None:
    """A* that looks at a leg only when it is the best hope, since most never are."""
    points = [end, *bends]
    unreached = dict(enumerate(points))
    strings: list[Line] = []
    hopes: list[tuple[float, int, int, float]] = []

    def go_on(string: Line, used: float) -> None:
        strings.append(string)
        for index, point in unreached.items():
            so_far = used + abs(point - string[-1])
            if (least := so_far + abs(end - point)) <= limit + TOUCH:
                heappush(hopes, (ranked(least), index, len(strings) - 1, so_far))

    go_on((start,), 0.0)
    while hopes:
        _, index, number, used = heappop(hopes)
        if index not in unreached:
            continue
        last, point = strings[number][-1], points[index]
        if any(thing.clip(last, point, SEAM) for thing in obstacles):
            continue
        if any(segments_cross(last, point, a, b) for a, b in gaps):
            continue
        if index == 0:
            return (*strings[number], end)
        del unreached[index]
        go_on((*strings[number], point), used)
    return None
