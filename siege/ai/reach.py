"""Who could come up against an element in its enemy's next bound.

This is a sketch, made thousands of times a game. It looks at distances, threat zones and room, and judges no order.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from siege.ai.outlook import GIVES_WAY
from siege.ai.routes import Routes
from siege.battle.events import Outcome
from siege.battle.following import pace_back
from siege.battle.forces import Element
from siege.battle.position import Approach, Position
from siege.battle.troops import Arm
from siege.battle.ways import crosses_bad_going
from siege.battle.zones import square_before
from siege.table.bases import Aspect, Base, same_way
from siege.table.measures import BW
from siege.table.shapes import Point, nearest_on_line, strip

SLACK = 4.0
THINNEST = 60.0
"""The depth of the base for which room is looked for."""
LEFT, RIGHT = 1j, -1j

Spot = Aspect | complex
"""Against an edge, or in overlap to the `LEFT` or `RIGHT`."""


class Mover(NamedTuple):
    element: Element
    reach: float
    approach: Approach
    held_by: tuple[int, ...]
    """The enemies in whose threat zones it stands."""


class Step(NamedTuple):
    """One element's part in a blow. Those that have the same `march` go as a group, and pay its PIPs once."""

    element: Element
    march: Hashable
    pips: int


def charge_reach(element: Element) -> float:
    """How far off it could begin a fight, with a warband's second move."""
    return element.troop.move.good * (2 if element.arm is Arm.Wb else 1)


def movers_of(position: Position, routes: Routes, elements: list[Element]) -> Iterator[Mover]:
    for element in elements:
        if element.demoralised or element.arm is Arm.Art or element.attacking is not None:
            continue
        if element.on_ground:
            base = element.base
            near = [enemy for spot, enemy in position.centres[element.side.enemy] if abs(spot - base.centre) < 2.2 * BW]
            held_by = tuple([enemy.id for enemy in near if base.overlaps(square_before(enemy.base))])
            yield Mover(element, charge_reach(element), routes.whereabouts(element)[1], held_by)
        elif routes.whereabouts(element)[1] is Approach.ALONG:
            yield Mover(element, element.troop.move.good, Approach.INSIDE, ())


def is_near(position: Position, mover: Mover, centre: Point) -> bool:
    if mover.element.on_ground:
        return abs(mover.element.base.centre - centre) < mover.reach + 1.3 * BW
    return position.shape(mover.element).holds(centre, mover.reach + BW / 2)


@lru_cache(maxsize=512)
def spots_about(base: Base) -> dict[Spot, Base]:
    ahead = base.contact_pose(Aspect.FRONT, THINNEST)
    spots: dict[Spot, Base] = {aspect: Base(base.contact_pose(aspect, THINNEST), THINNEST) for aspect in Aspect}
    return spots | {turn: Base(ahead.shifted(base.facing * turn * BW), THINNEST) for turn in (LEFT, RIGHT)}


def steps_to(position: Position, target: Element, spot: Spot, near: list[Mover]) -> list[Step]:
    """Of all that could get there, if there is room."""
    end = spots_about(target.base)[spot]
    steps = [
        step
        for mover in near
        if (
            step := _across(position, mover, target, spot, end)
            if mover.element.on_ground
            else _down(position, mover, end)
        )
    ]
    return steps if steps and position.is_free(end, [step.element.id for step in steps]) else []


def _down(position: Position, mover: Mover, end: Base) -> Step | None:
    element = mover.element
    assert element.post is not None
    face, back = position.posts[element.post].inner, end.facing * element.troop.depth
    corners = (end.front_left, end.front_right, end.front_left - back, end.front_right - back)
    reaches = all(abs(nearest_on_line(corner, face) - corner) <= mover.reach + SLACK for corner in corners)
    return Step(element, element.id, 1) if reaches else None


def _across(position: Position, mover: Mover, target: Element, spot: Spot, end: Base) -> Step | None:
    element, base = mover.element, mover.element.base
    run, swing = end.front - base.front, (end.facing - base.facing) * BW * 0.5j
    length = max(abs(run + swing), abs(run - swing))
    if length < 1:
        # It is fighting there now, and will most likely have to close again.
        return Step(element, element.id, int(spot is Aspect.FRONT))
    if spot in (Aspect.LEFT, Aspect.RIGHT):
        overlap = spots_about(target.base)[LEFT if spot is Aspect.LEFT else RIGHT]
        if abs(overlap.front - base.front) < 1 and same_way(overlap.facing, base.facing):
            return Step(element, element.id, 1)
    if length > mover.reach + SLACK:
        return None
    ahead, square = run / base.facing, abs(swing) < 1
    if not _may_go(mover, target, spot, square and abs(ahead.imag) < 1) or _is_hindered(position, mover, end, length):
        return None
    march = (round(ahead.real), round(ahead.imag)) if square and abs(ahead.imag) <= BW / 2 else element.id
    return Step(element, march, 1 + (length > element.troop.move.good + SLACK))


def _may_go(mover: Mover, target: Element, spot: Spot, straight_on: bool) -> bool:
    """For the threat zones that it stands in, and the target's."""
    if not isinstance(spot, Aspect):
        return not mover.held_by or (straight_on and target.id not in mover.held_by)
    if spot is Aspect.FRONT:
        return not mover.held_by or target.id in mover.held_by
    seen = target.base.local(mover.element.base.front)
    if spot is Aspect.REAR:
        return not mover.held_by and seen.real <= -BW / 4
    aside = seen.imag if spot is Aspect.LEFT else -seen.imag
    return not mover.held_by and aside >= (0.9 * BW if seen.real > 0 else 0)


def _is_hindered(position: Position, mover: Mover, end: Base, length: float) -> bool:
    """By bad going, or by a base that it has not the paces to go round."""
    element, start = mover.element, mover.element.base.centre
    slowed = mover.reach * element.troop.move.bad / element.troop.move.good
    if length > slowed + SLACK and crosses_bad_going(position, (start, end.centre), (end,)):
        return True
    return length > mover.reach - 0.75 * BW and any(
        abs(centre - start) < length + BW and other is not element and other.base.cuts(start, end.centre)
        for side in position.centres.values()
        for centre, other in side
    )


def fatal_to(position: Position, element: Element, aspect: Aspect, friends: list[Element]) -> tuple[Outcome, ...]:
    """What would be the end of one that is attacked on that edge, besides being destroyed."""
    if _is_cornered(position, element, aspect, friends):
        return GIVES_WAY
    return (Outcome.FLEES,) * _is_on_the_brink(position, element, aspect)


def _is_cornered(position: Position, element: Element, aspect: Aspect, friends: list[Element]) -> bool:
    """Whether it and its file, having turned to an attack on that edge, would have no room to recoil."""
    touch = element.base.contact_pose(aspect, 0)
    file = [friend for friend in friends if friend.base.is_behind(element.base)]
    in_step = [friend for friend in friends if same_way(friend.base.facing, -touch.facing)]
    length = sum([member.troop.depth for member in (element, *file)]) + pace_back(element)
    lane = strip(touch.centre, touch.facing, length, BW)
    return not position.is_free(lane, [other.id for other in (element, *file, *in_step)])


def _is_on_the_brink(position: Position, element: Element, aspect: Aspect) -> bool:
    """Whether a flight from an attack on that edge would take it off the table."""
    touch, troop = element.base.contact_pose(aspect, 0), element.troop
    flight = strip(touch.centre, touch.facing, troop.depth + pace_back(element) + troop.move.good, BW)
    return not position.ground.table.holds(flight)
