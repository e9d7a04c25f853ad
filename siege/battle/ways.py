"""How one element gets from here to there: how far it is, how far it may go, and whether the way is clear."""

from collections.abc import Container, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from siege.battle.forces import Element
from siege.battle.position import Approach, Position, face
from siege.battle.posts import barred_by_gate, mouth
from siege.battle.troops import Arm
from siege.game.terms import Refusal
from siege.table.bases import Base
from siege.table.measures import BW, TOUCH, ranked
from siege.table.shapes import Convex, Line, Point, length_of, nearest_on_line, nearest_on_segment, strip, unit
from siege.table.terrain import ROAD_WIDTH, Road
from siege.table.track import Track
from siege.table.way import clear_way
from siege.works.posts import THICKNESS

ON_ROAD = ROAD_WIDTH / 4
"""How near to a road's centre line the middles of a base's front and rear must be."""

DOORSTEP = 1.0
"""How far from the face of a post a string ends."""

BLOCKED = Refusal("clear-way", "There is no clear way there within its move: it needs a gap of a base width.")


class Going(StrEnum):
    GOOD = "good"
    BAD = "bad"
    ROAD = "road"


class Way(NamedTuple):
    """`path` is the string. `length` is the travel of the corner that goes furthest."""

    path: Line
    length: float
    going: Going = Going.GOOD
    gate: int | None = None


def allowance(element: Element, going: Going = Going.GOOD) -> float:
    pace = element.troop.move
    return pace.good if going is Going.GOOD else pace.bad if going is Going.BAD else pace.road


def too_far(element: Element, length: float, going: Going) -> Refusal | None:
    limit = allowance(element, going)
    if length <= limit + TOUCH:
        return None
    if not limit:
        return Refusal("move-distance", "Artillery crosses bad going only on a road.")
    where = {Going.GOOD: "", Going.BAD: " in bad going", Going.ROAD: " on a road"}[going]
    shown = max(round(length), round(limit) + 1)
    return Refusal("move-distance", f"Too far: {shown} p, and a move for {element.troop.name} is {limit:.0f} p{where}.")


def passes_through(element: Element, other: Element, base: Base) -> bool:
    """Whether an element, facing as `base` does, may move through another."""
    yields = element.arm is Arm.Ps or (element.troop.mounted and other.arm is Arm.Ps)
    return yields and other.side is element.side and base.is_parallel(other.base)


def obstacles(position: Position, element: Element, base: Base, away: Container[int]) -> list[Convex]:
    """The bases that it must go round, of those near enough to its move to matter."""
    centre, reach = base.centre, element.troop.move.road + THICKNESS + 3 * BW
    return [
        other.base
        for side in position.centres.values()
        for spot, other in side
        if abs(spot - centre) < reach and other.id not in away and not passes_through(element, other, base)
    ]


def solids(position: Position) -> tuple[Convex, ...]:
    return (*position.impassable, *position.ground.table.surround)


def no_room(position: Position, end: Base, away: Container[int]) -> Refusal | None:
    if position.is_free(end, away):
        return None
    if not position.ground.table.holds(end):
        return Refusal("clear-way", "That is off the table.")
    if any(end.overlaps(solid) for solid in position.ground.works.masonry):
        return Refusal("wall-blocks", "A base cannot stand across the works.")
    if any(end.overlaps(water) for water in position.ground.water):
        return Refusal("terrain", "A waterway is impassable.")
    return Refusal("clear-way", "There is no room to stand there.")


def is_on(road: Road, *points: Point) -> bool:
    return all(_is_on(road.track, point) for point in points)


@lru_cache(maxsize=1024)
def _is_on(track: Track, point: Point) -> bool:
    return abs(nearest_on_line(point, track.points) - point) <= ON_ROAD


def _going(
    position: Position, element: Element, base: Base, other: Sequence[Point], length: float, saved: float = 0.0
) -> Going | Refusal:
    """By road, if a base and the other end of its move are on one and near enough along it; else across country."""
    by_road = None
    for road in position.ground.roads:
        if is_on(road, base.front, base.rear, *other):
            along = abs(road.track.locate(base.front)[0] - road.track.locate(other[0])[0])
            if not (by_road := too_far(element, max(along - saved, length), Going.ROAD)):
                return Going.ROAD
    across_country = too_far(element, length, Going.GOOD)
    return (by_road or across_country) if across_country else Going.GOOD


def crosses_bad_going(position: Position, path: Line, shapes: Sequence[Convex]) -> bool:
    return any(
        any(piece.overlaps(shape) for shape in shapes) or any(piece.cuts(a, b) for a, b in pairwise(path))
        for piece in position.ground.bad_going
    )


def _measured(position: Position, element: Element, way: Way, bases: Sequence[Base]) -> Way | Refusal:
    """The way, unless bad going along it shortens the move by too much."""
    if way.going is Going.ROAD or not crosses_bad_going(position, way.path, bases):
        return way
    string = length_of(way.path) - (0 if way.gate is None else THICKNESS)
    return too_far(element, max(way.length, string), Going.BAD) or way._replace(going=Going.BAD)


def find_way(
    position: Position, element: Element, end: Base, away: Container[int], fences: Sequence[Convex] = ()
) -> Way | Refusal:
    """From where it stands on the ground to `end`, through a gate if need be. `away` includes the element itself."""
    start = element.base
    approach = position.approach(start.centre)
    if position.approach(end.centre) is not approach:
        return _through_gate(position, element, end, approach, away, fences)
    length = start.travel(end)
    going = _going(position, element, start, (end.front, end.rear), length)
    if isinstance(going, Refusal):
        return going
    centres = start.centre, end.centre
    bases = obstacles(position, element, start, away)
    path = clear_way(*centres, allowance(element, going), bases, solids(position), centres, fences)
    return _measured(position, element, Way(path, length, going), (start, end)) if path else BLOCKED


def _through_gate(
    position: Position, element: Element, end: Base, approach: Approach, away: Container[int], fences: Sequence[Convex]
) -> Way | Refusal:
    start = element.base
    centres = start.centre, end.centre

    def detour(gate: int) -> float:
        return ranked(sum(abs(centre - position.posts[gate].centre) for centre in centres))

    gate = min(position.gates, key=detour)
    if detour(gate) > allowance(element, Going.ROAD) + THICKNESS + BW:
        return Refusal("wall-blocks", "The wall is in the way: go through a gate, or up onto it first.")
    if refusal := barred_by_gate(position, element, gate):
        return refusal
    near, back = mouth(position.posts[gate], approach)
    far = near - back * THICKNESS
    length = start.travel(end, less=far - near)
    going = _going(position, element, start, (end.front, end.rear), length, THICKNESS)
    if isinstance(going, Refusal):
        return going
    bases = obstacles(position, element, start, away)
    passage = strip(near + back * DOORSTEP, -back, THICKNESS + 2 * DOORSTEP, BW)
    if any(passage.overlaps(base) for base in bases):
        return Refusal("clear-way", f"An element is standing in the way of {position.posts[gate].name}.")
    limit = allowance(element, going) - 2 * DOORSTEP
    before = clear_way(start.centre, near + back * DOORSTEP, limit, bases, solids(position), centres, fences)
    if not before:
        return BLOCKED
    limit -= length_of(before)
    after = clear_way(far - back * DOORSTEP, end.centre, limit, bases, solids(position), centres, fences)
    return _measured(position, element, Way(before + after, length, going, gate), (start, end)) if after else BLOCKED


def find_stairs(
    position: Position, element: Element, base: Base, post: int, fences: Sequence[Convex] = ()
) -> Way | Refusal:
    """From a base on the ground to the face of a post. Coming down is the same way, backwards."""
    line = face(position.posts[post], position.approach(base.centre))
    if not line:
        return Refusal("wall-blocks", "The wall is in the way.")
    length = max(abs(nearest_on_line(corner, line) - corner) for corner in base.corners)
    if post in position.gates:
        going = _going(position, element, base, (position.posts[post].centre,), length, THICKNESS / 2)
    else:
        going = too_far(element, length, Going.GOOD) or Going.GOOD
    if isinstance(going, Refusal):
        return going
    bases = obstacles(position, element, base, (element.id,))
    for door in _doors(line, base.centre):
        path = clear_way(base.centre, door, allowance(element, going), bases, solids(position), (base.centre,), fences)
        if path:
            return _measured(position, element, Way(path, length, going), (base,))
    return BLOCKED


def _doors(line: Line, near: Point) -> list[Point]:
    """Places just off a face at which to try to reach it, nearest first."""
    doors: list[Point] = []
    for start, end in pairwise(line):
        steps = max(round(abs(end - start) / (BW / 2)), 1)
        spots = [start + (end - start) * (step + 0.5) / steps for step in range(steps)]
        doors += [spot + unit(end - start) * -1j * DOORSTEP for spot in (nearest_on_segment(near, start, end), *spots)]
    spread: list[Point] = []
    for door in sorted(doors, key=lambda door: ranked(abs(door - near))):
        if all(abs(door - other) > BW / 4 for other in spread):
            spread.append(door)
    return spread
