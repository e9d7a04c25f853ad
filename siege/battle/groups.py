"""A group's move: straight ahead and wheeling, as one body."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from siege.battle.actions import Advance, Leg
from siege.battle.draft import Draft
from siege.battle.engagement import in_close_combat
from siege.battle.events import How
from siege.battle.forces import Element
from siege.battle.moves import Ways, begin_assault, miscontact
from siege.battle.position import Position
from siege.battle.ways import Going, Way, crosses_bad_going, no_room, obstacles, solids, too_far
from siege.battle.zones import pinned, threats
from siege.game.terms import Refusal
from siege.table.bases import Base, Pose
from siege.table.measures import BW, TOUCH
from siege.table.shapes import Convex, Point, heading, hull

SLIDE = BW / 2
WHEEL_STEP = 15.0
"""Degrees of a wheel that are swept as one straight piece."""


def are_joined(one: Base, other: Base) -> bool:
    return one.may_be_within(other, TOUCH) and (one.is_beside(other) or one.is_behind(other) or other.is_behind(one))


def is_free_to_group(position: Position, element: Element) -> bool:
    return element.on_ground and not in_close_combat(position, element)


def joined_to(first: Element, others: Sequence[Element]) -> list[Element]:
    """`first`, and those of the others that are joined to it, directly or through each other."""
    group, rest = [first], [other for other in others if other.id != first.id]
    for member in group:
        found = [other for other in rest if are_joined(member.base, other.base)]
        group += found
        rest = [other for other in rest if not any(other is new for new in found)]
    return group


def group_of(position: Position, element: Element) -> list[Element]:
    """The element, and all that could move with it as a group."""
    if not is_free_to_group(position, element):
        return [element]
    return joined_to(
        element, [e for e in position.command(element.side, element.command) if is_free_to_group(position, e)]
    )


def not_a_group(position: Position, members: Sequence[Element]) -> Refusal | None:
    if not all(is_free_to_group(position, member) for member in members):
        return Refusal("group", "Garrisons and elements in close combat cannot move in a group.")
    if len(joined_to(members[0], members)) < len(members):
        return Refusal("group", "To move as a group they must all face alike, and touch along an edge and at a corner.")
    return None


def front_corners(bases: Sequence[Base]) -> tuple[Point, Point]:
    """The left and right front corners of a group, on which it wheels."""
    first = bases[0]
    fronts = [first.local(base.front) for base in bases]
    ahead = max(front.real for front in fronts)
    left, right = max(front.imag for front in fronts) + BW / 2, min(front.imag for front in fronts) - BW / 2
    return first.front + complex(ahead, left) * first.facing, first.front + complex(ahead, right) * first.facing


def stages(bases: Sequence[Base], leg: Leg) -> list[list[Base]]:
    """The group's bases at each stage of one leg, ending with where it leaves them."""
    pivot = front_corners(bases)[leg.wheel < 0]
    steps = ceil(abs(leg.wheel) / WHEEL_STEP)
    turns = [heading(leg.wheel * step / steps) for step in range(1, steps + 1)]
    found = [[Base(base.pose.turned(turn, pivot), base.depth) for base in bases] for turn in turns]
    wheeled = found[-1] if found else bases
    return [*found, [Base(base.pose.advanced(leg.ahead), base.depth) for base in wheeled]]


def advance(draft: Draft, order: Advance) -> Ways | Refusal:
    position = draft.position
    members = [draft[member] for member in order.elements]
    if refusal := not_a_group(position, members):
        return refusal
    if not all(leg.ahead >= 0 and abs(leg.wheel) <= 180 for leg in order.legs):
        return Refusal("group-move", "A group only goes forward: straight ahead, or wheeling on a front corner.")
    route = [[member.base for member in members]]
    length = 0.0
    for leg in order.legs:
        before = route[-1]
        route += stages(before, leg)
        length += max(start.travel(end) for start, end in zip(before, route[-1], strict=True))
    if refusal := too_far(min(members, key=lambda member: member.troop.move.good), length, Going.GOOD):
        return refusal
    faced: list[int] = []
    if abs(order.slide) > TOUCH:
        route.append([Base(base.pose.shifted(base.facing * 1j * order.slide), base.depth) for base in route[-1]])
        faced = _lined_up_with(position, members[0], route[-1])
        if abs(order.slide) > SLIDE + TOUCH or not faced:
            return Refusal("group-move", "A group slides half a base width at most, to line up with enemy just ahead.")
    elif length < TOUCH:
        return Refusal("move-distance", "It is there already.")

    ways = {}
    for index, member in enumerate(members):
        way = _member_way(position, member, [stage[index] for stage in route], length, order.elements, faced)
        if isinstance(way, Refusal):
            return way
        ways[member.id] = way
    return arrive_together(draft, ways, {member.id: end.pose for member, end in zip(members, route[-1], strict=True)})


def arrive_together(draft: Draft, ways: Ways, ends: dict[int, Pose]) -> Ways | Refusal:
    """Those that end flush with a post attack it if they may; the others only stand there."""
    for member, way in ways.items():
        draft.move(member, How.MOVES, ends[member], way.path[1:-1], way.gate)
    for member in ways:
        if refusal := miscontact(draft.position, draft[member]):
            return refusal
        begin_assault(draft, draft[member])
    return ways


def _lined_up_with(position: Position, member: Element, bases: Sequence[Base]) -> list[int]:
    return [
        enemy.id
        for enemy in position.on_ground
        if enemy.side is not member.side
        for base in bases
        if base.contacts(enemy.base)
        or (base.is_lined_up_facing(enemy.base) and abs(base.front - enemy.base.front) <= BW + TOUCH)
    ]


def _member_way(
    position: Position, member: Element, route: list[Base], length: float, away: Sequence[int], faced: Sequence[int]
) -> Way | Refusal:
    """Only the front edge sweeps the ground: rear corners may brush a neighbour in a wheel, as on a real table."""
    end = route[-1]
    fronts = [(a.front_left, a.front_right, b.front_left, b.front_right) for a, b in pairwise(route)]
    swept: list[Convex] = [area for corners in fronts if (area := hull(corners))]
    things = (*obstacles(position, member, member.base, away), *solids(position))
    if refusal := no_room(position, end, away):
        return refusal
    if any(area.overlaps(thing) for area in swept for thing in things):
        return Refusal("group-move", "Something is in the group's way.")
    path = tuple(base.centre for base in route)
    if crosses_bad_going(position, (), (member.base, end, *swept)):
        return Refusal("column", "Only a column can cross bad going.")
    # A slide that lines one member up with an enemy carries its neighbour out of that enemy's zone.
    met = [
        t for t in threats(position, member.side, member.base, end, path, away) if t.ended or t.enemy.id not in faced
    ]
    return pinned(met, end, False) or Way(path, length)
