"""Turning the drag of a group into an advance, a wheel or a column's march. As in `snapping`, `judge` decides."""

from cmath import phase
from collections.abc import Iterator, Sequence
from math import asin, copysign, degrees, inf

from siege.battle.actions import Advance, Leg, March
from siege.battle.columns import as_column
from siege.battle.forces import Element
from siege.battle.groups import SLIDE, front_corners, not_a_group, stages
from siege.battle.position import Position
from siege.battle.snapping import IN_THE_WAY, PULL, SHORTEST, Arbiter, Places, Proposal, road_ahead
from siege.battle.ways import allowance, solids
from siege.table.bases import Base, Pose, fronting, same_way
from siege.table.measures import BW, TOUCH
from siege.table.shapes import dot, heading
from siege.works.posts import Kind

SQUARING = 25.0
"""The most degrees that a group wheels unasked, to meet an enemy or a wall squarely."""

DEGREES_A_STEP = 5.0
"""Of a wheel that the player has not set."""


def drag_group(arbiter: Arbiter, members: Sequence[Element], front: complex, wheel: float = 0.0) -> Proposal:
    """`front` is where the player wants the front edge, and `wheel` the degrees to the left that they have turned it.

    A group wheels by itself toward a point that lies wide of it. A column follows its leader there.
    """
    position = arbiter.position
    if column := as_column(position, members):
        return _march(arbiter, [position.elements[member] for member in column], front, wheel)
    if refusal := not_a_group(position, members):
        return Proposal(refusal=refusal)
    bases = [member.base for member in members]
    left, right = front_corners(bases)
    facing = bases[0].facing
    seen = (front - left) / facing
    wide = seen.imag > 0 or (seen := (front - right) / facing).imag < 0
    if wide and not wheel and seen.real > -BW:
        wheel = max(min(round(degrees(phase(seen)) / DEGREES_A_STEP) * DEGREES_A_STEP, 90), -90)
    wheeled = stages(bases, Leg(wheel))[-1]
    ahead = round(dot(front - front_corners(wheeled)[0], wheeled[0].facing))
    if not wheel and abs(ahead) < SHORTEST:
        return Proposal()
    return _advance(arbiter, members, Leg(wheel, max(ahead, 0) if wheel else ahead))


def wheel_group(arbiter: Arbiter, members: Sequence[Element], corner: int, pointer: complex) -> Proposal:
    """Dragging the left (0) or right (1) front corner forward, round the other."""
    if refusal := not_a_group(arbiter.position, members):
        return Proposal(refusal=refusal)
    bases = [member.base for member in members]
    corners = front_corners(bases)
    pivot = corners[1 - corner]
    angle = degrees(phase((pointer - pivot) / (corners[corner] - pivot)))
    if (angle if corner else -angle) < 1:
        return Proposal()
    near = [square for square in _squarings(arbiter.position, members, 180) if abs(square - angle) < 3]
    return _advance(arbiter, members, Leg(near[0] if near else round(angle)))


def form_column(arbiter: Arbiter, members: Sequence[Element], front: complex) -> Proposal:
    """Behind whichever of the front rank is in line with the point, going as near to it as the others can follow."""
    if refusal := not_a_group(arbiter.position, members):
        return Proposal(refusal=refusal)
    leader = min(members, key=lambda m: (round(abs(m.base.local(front).imag) / BW), m.base.local(front).real))
    file = tuple(m.id for m in sorted(members, key=lambda m: round(abs(m.base.centre - leader.base.centre))))
    wish = min(max(round(leader.base.local(front).real, -1), leader.troop.depth), allowance(leader))
    tries = sorted({wish, *range(20, int(allowance(leader)) + 1, 20)}, key=lambda paces: abs(paces - wish))
    orders = [March(file, leader.base.pose.advanced(paces)) for paces in tries]
    return arbiter.first(orders) or Proposal(refusal=arbiter.ask(orders[0]).refusal, refused={leader.id: orders[0].to})


def _advance(arbiter: Arbiter, members: Sequence[Element], wish: Leg) -> Proposal:
    ids, bases = tuple(member.id for member in members), [member.base for member in members]
    pace = min(allowance(member) for member in members)
    left, right = front_corners(bases)
    radius = max(abs(corner - pivot) for base in bases for corner in base.corners for pivot in (left, right))
    most = degrees(2 * asin(min(pace / radius / 2, 1))) - 0.01
    wheel = copysign(min(abs(wish.wheel), most), wish.wheel)
    found = None
    if wish.ahead > 0:
        wheels = (*(square for square in _squarings(arbiter.position, members, SQUARING) if not wheel), wheel)
        found = arbiter.first(o for w in wheels for o in _closings(arbiter.position, members, Leg(w, wish.ahead), pace))
    if found:
        return found
    room = pace - _travel(bases, wheel)
    within = wheel == wish.wheel and wish.ahead <= room
    asked = arbiter.ask(Advance(ids, (wish if within else Leg(wish.wheel, min(wish.ahead, 2 * pace)),)))
    if not asked.refusal:
        return asked
    refused: Places = {member: base.pose for member, base in zip(ids, stages(bases, wish)[-1], strict=True)}
    if asked.refusal.rule in IN_THE_WAY and wish.ahead >= 0:
        if wheel and not arbiter.ask(Advance(ids, (Leg(wheel),))).action:
            turn = copysign(DEGREES_A_STEP / SHORTEST, wheel)
            found = arbiter.furthest(lambda steps: Advance(ids, (Leg(turn * steps),)), wheel / turn)
        else:
            found = arbiter.furthest(lambda paces: Advance(ids, (Leg(wheel, paces),)), min(wish.ahead, room))
            found = found or (arbiter.ask(Advance(ids, (Leg(wheel),))) if wheel else None)
    return (found or Proposal()).short_of(asked.refusal, refused)


def _travel(bases: Sequence[Base], wheel: float) -> float:
    return max(start.travel(end) for start, end in zip(bases, stages(bases, Leg(wheel))[-1], strict=True))


def _squarings(position: Position, members: Sequence[Element], most: float) -> list[float]:
    """The wheels that would leave a group parallel to an enemy or a wall just ahead of it, least first."""
    facing = members[0].base.facing
    reach = min(allowance(member) for member in members) + BW
    facings = [(e.base, -e.base.facing) for e in position.on_ground if e.side is not members[0].side]
    walls = [(post.shape, post.outward * way) for post in position.posts if post.kind is Kind.WALL for way in (1, -1)]
    angles = {
        round(degrees(phase(square / facing)), 6)
        for shape, square in (*facings, *walls)
        if dot(square, facing) > 0
        and not same_way(square, facing)
        and any(m.base.may_be_within(shape, reach) and shape.span(m.base.front, facing, BW) for m in members)
    }
    return sorted((angle for angle in angles if abs(angle) <= most), key=abs)[:2]


def _closings(position: Position, members: Sequence[Element], wish: Leg, pace: float) -> Iterator[Advance]:
    """Up against the first thing ahead, or lined up with an enemy short of that, with the slide that it takes."""
    ids, start = tuple(member.id for member in members), [member.base for member in members]
    bases = stages(start, Leg(wish.wheel))[-1]
    room = pace - _travel(start, wish.wheel)
    reach = min(wish.ahead + PULL, room + TOUCH)
    others = [other for other in position.on_ground if other.id not in ids]
    stop = inf
    for base in bases:
        for thing in (*(other.base for other in others), *solids(position)):
            if base.may_be_within(thing, reach) and (span := thing.span(base.front, base.facing, BW)):
                stop = min(stop, max(span[0], 0)) if span[1] > TOUCH else stop
    ahead = stop if stop <= reach else min(wish.ahead, room)
    seen = [
        base.local(other.base.front)
        for other in others
        for base in bases
        if other.side is not members[0].side and same_way(other.base.facing, -base.facing)
    ]
    near = [at for at in seen if abs(at.imag) <= SLIDE + TOUCH and -TOUCH < at.real - ahead <= BW]
    for at in sorted(near, key=lambda at: (round(at.real), abs(at.imag)))[:2]:
        if abs(at.imag) > TOUCH or wish.wheel:
            yield Advance(ids, (Leg(wish.wheel, ahead),), at.imag)
    if stop <= reach:
        yield Advance(ids, (Leg(wish.wheel, ahead),))


def _march(arbiter: Arbiter, file: Sequence[Element], front: complex, wheel: float) -> Proposal:
    leader, ids = file[0], tuple(member.id for member in file)
    base = leader.base
    seen = base.local(front)
    if abs(seen) < PULL / 2 and not wheel:
        return Proposal()
    if not wheel and (road := road_ahead(arbiter.position, leader, front - base.facing * base.depth / 2)):
        pose_at, most = road
        if (found := arbiter.furthest(lambda paces: March(ids, pose_at(paces)), most)) and found.action:
            return found
    in_lane = abs(seen.imag) < BW / 2 or bool(wheel)
    straight = None
    if in_lane and not not_a_group(arbiter.position, file):
        straight = _advance(arbiter, file, Leg(wheel, round(seen.real)))
        if wheel or not straight.refusal:
            return straight
    way = base.facing * (1 if in_lane else heading(round(degrees(phase(seen)) / DEGREES_A_STEP) * DEGREES_A_STEP))
    distance = round(dot(front - base.front, way))

    def order(paces: float) -> March:
        return March(ids, pose(paces))

    def pose(paces: float) -> Pose:
        return fronting(base.front + way * paces, way, base.depth)

    asked = arbiter.ask(order(distance))
    if not asked.refusal:
        return asked
    if straight and straight.action:
        return straight
    found = arbiter.furthest(order, min(distance, allowance(leader))) if asked.refusal.rule in IN_THE_WAY else None
    return (found or Proposal()).short_of(asked.refusal, {leader.id: pose(distance)})
