"""Running away."""

from collections.abc import Sequence

from siege.battle.draft import Draft
from siege.battle.events import How
from siege.battle.following import thickets
from siege.battle.forces import Element, Fate
from siege.battle.position import Position
from siege.battle.troops import Arm
from siege.battle.ways import Going, allowance, crosses_bad_going, obstacles
from siege.table.bases import Base, Pose
from siege.table.measures import BW, TOUCH, ranked
from siege.table.shapes import Convex, Point, dot, heading, strip

SWERVES = range(0, 91, 5)
"""Degrees."""


def flee(draft: Draft, fugitive: int, direction: Point) -> None:
    """A full move in that direction, swerving as little as it can. Of two equal swerves, the one toward its army."""
    position, element = draft.position, draft[fugitive]
    army = sum(position.centre(friend) - element.base.centre for friend in position.army(element.side))
    start = Base(Pose(element.base.centre, direction), element.troop.depth)
    avoided = [*obstacles(position, element, start, (fugitive,)), *position.ground.water]
    avoided += [camp.post.shape for camp in position.camps]
    if element.arm not in (Arm.Ps, Arm.LH):
        avoided += [part for piece in thickets(position, element.base) for part in piece.pieces]
    avoided = [thing for thing in avoided if thing.may_be_within(start, allowance(element) + BW)]

    for swerve in SWERVES:
        turns = sorted((heading(swerve), heading(-swerve)), key=lambda turn: ranked(-dot(direction * turn, army)))
        for turn in turns:
            base = Base(Pose(start.centre, direction * turn), start.depth)
            full = _full_move(position, element, base)
            if (
                _room(base, full, avoided) >= full - TOUCH
                and (full > TOUCH or not swerve)
                and _run(draft, element, base, full)
            ):
                return
    if not _run(draft, element, start, _room(start, _full_move(position, element, start), avoided)):
        draft.move(fugitive, How.FLEES, Pose(start.centre, -element.base.facing))


def _full_move(position: Position, element: Element, base: Base) -> float:
    """The works stop a flight; it does not swerve round them."""
    distance = _room(base, allowance(element), position.ground.works.masonry)
    if crosses_bad_going(position, (), (strip(base.rear, base.facing, distance + base.depth, BW),)):
        return min(distance, allowance(element, Going.BAD))
    return distance


def _room(base: Base, distance: float, things: Sequence[Convex]) -> float:
    lane = strip(base.front, base.facing, max(distance, 2 * TOUCH), BW)
    spans = [span for thing in things if lane.overlaps(thing) and (span := thing.span(base.front, base.facing, BW))]
    return max(min([distance, *(near for near, _ in spans)]), 0.0)


def _run(draft: Draft, element: Element, base: Base, distance: float) -> bool:
    """Go that far, or stop short of a friend that it cannot get right through. False if it fits nowhere."""
    position = draft.position
    things = [*(other.base for other in position.on_ground if other.id != element.id), *position.impassable]
    spans = [span for thing in things if (span := thing.span(base.front, base.facing, BW))]
    for stop in sorted([distance, *(near for near, _ in spans if 0 <= near < distance)], reverse=True):
        end = Base(base.pose.advanced(stop), base.depth)
        if not any(end.overlaps(thing) for thing in things):
            draft.move(element.id, How.FLEES, end.pose)
            if not position.ground.table.holds(end):
                draft.lose(element.id, "flight", Fate.FLED)
            return True
    return False
