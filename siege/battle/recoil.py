"""Giving ground: a recoil on the table, and being driven down from a wall."""

from math import sqrt
from typing import NamedTuple

from siege.battle.draft import Draft
from siege.battle.engagement import FLANKS, nearby
from siege.battle.events import How
from siege.battle.following import pace_back
from siege.battle.forces import Element, Side
from siege.battle.position import Approach, Position
from siege.battle.posts import approach_of, barred_by_gate, flush_poses, mouth
from siege.battle.troops import Arm
from siege.battle.ways import solids
from siege.table.bases import Aspect, Base, fronting, same_way
from siege.table.measures import BW, TOUCH, ranked
from siege.table.shapes import dot, nearest_on_segment, strip
from siege.works.posts import THICKNESS


class _Met(NamedTuple):
    """Something in the way of a recoil, after so many paces: an element, or else something solid."""

    after: float
    element: Element | None


def _behind(position: Position, base: Base, distance: float) -> list[_Met]:
    lane = strip(base.rear, -base.facing, distance, BW)
    things = [*((other.base, other) for other in position.on_ground), *((solid, None) for solid in solids(position))]
    met = [
        _Met(max(span[0], 0.0), element)
        for shape, element in things
        if lane.overlaps(shape) and (span := shape.span(base.rear, -base.facing, BW))
    ]
    return sorted(met, key=lambda thing: ranked(thing.after))


def recoil(draft: Draft, recoiler: int) -> int | None:
    """Recoil, or be destroyed. Gives the gate that it went through, if it did."""
    position, element = draft.position, draft[recoiler]
    base, distance = element.base, pace_back(element)
    enemies = nearby(position, element, element.side.enemy)
    if any(e.base.shares_edge(Aspect.FRONT, base, edge) for e in enemies for edge in (*FLANKS, Aspect.REAR)):
        draft.lose(recoiler, "recoil")
        return None
    met = _behind(position, base, distance)
    gate = _gate_behind(position, element, distance)
    if gate is not None and not any(thing.element for thing in met):
        _through_gate(draft, element, gate)
        return gate
    if element.arm is Arm.El:
        _trample(draft, element, met)
    elif beyond := _passing_through(position, element, met):
        draft.move(recoiler, How.RECOILS, beyond.pose)
    elif (shifts := _pushing(position, element, distance)) is not None:
        for pushed, shift in shifts.items():
            draft.move(
                pushed, How.RECOILS if pushed == recoiler else How.PUSHED, draft[pushed].base.pose.advanced(-shift)
            )
    else:
        _crash(draft, element, met)
    return None


def _gate_behind(position: Position, element: Element, distance: float) -> int | None:
    base = element.base
    for gate in position.gates:
        middle, out = mouth(position.posts[gate], position.approach(base.centre))
        squareness = dot(base.facing, out)
        if squareness >= sqrt(0.5) - TOUCH / BW and not barred_by_gate(position, element, gate):
            gap = dot(base.rear - middle, out) / squareness
            if -TOUCH < gap < distance - TOUCH and abs(base.rear - base.facing * gap - middle) <= BW / 2 + TOUCH:
                return gate
    return None


def _through_gate(draft: Draft, element: Element, gate: int) -> None:
    post, depth = draft.position.posts[gate], element.troop.depth
    middle, out = mouth(post, draft.position.approach(element.base.centre))
    pose = fronting(middle - out * THICKNESS, out, depth)
    if draft.position.is_free(Base(pose, depth)):
        draft.move(element.id, How.RECOILS, pose, (post.centre,), gate)
    else:
        draft.lose(element.id, "follow-through-gate")


def _is_in_step(element: Element, other: Element) -> bool:
    return other.side is element.side and same_way(other.base.facing, element.base.facing)


def _gives_way(element: Element, friend: Element) -> bool:
    if element.troop.mounted:
        return friend.arm not in (Arm.Pk, Arm.El)
    match element.arm:
        case Arm.Bd:
            return friend.arm in (Arm.Bd, Arm.Sp)
        case Arm.Pk | Arm.Bw:
            return friend.arm is Arm.Bd
    return element.arm is Arm.Ps and friend.arm is not Arm.Ps


def _passing_through(position: Position, element: Element, met: list[_Met]) -> Base | None:
    """The place just behind the friends that it meets first, if it may pass them and there is room."""
    first = [thing.element for thing in met if thing.after < met[0].after + TOUCH]
    friends = [other for other in first if other and _is_in_step(element, other) and _gives_way(element, other)]
    if not friends or len(friends) < len(first):
        return None
    back = min(element.base.local(friend.base.rear).real for friend in friends)
    on_the_way = [thing.element for thing in _behind(position, element.base, -back - element.troop.depth)]
    if not all(other and _is_in_step(element, other) and _gives_way(element, other) for other in on_the_way):
        return None
    beyond = Base(element.base.pose.advanced(back), element.troop.depth)
    return beyond if position.is_free(beyond, (element.id,)) else None


def _pushing(position: Position, element: Element, distance: float) -> dict[int, float] | None:
    """How far it and each friend behind it go back, if they all can."""
    shifts = {element.id: distance}
    for after, other in _behind(position, element.base, distance):
        if not other or not _is_in_step(element, other) or other.arm is Arm.El:
            return None
        further = _pushing(position, other, distance - after)
        if further is None:
            return None
        shifts |= {pushed: max(shift, shifts.get(pushed, 0.0)) for pushed, shift in further.items()}
    return shifts


def _trample(draft: Draft, elephants: Element, met: list[_Met]) -> None:
    for index, (_, other) in enumerate(met):
        if not other or other.side is not elephants.side:
            _crash(draft, elephants, met[index:])
            return
        draft.lose(other.id, "recoil")
        if other.arm is Arm.El:
            draft.lose(elephants.id, "recoil")
            return
    draft.move(elephants.id, How.RECOILS, elephants.base.pose.advanced(-pace_back(elephants)))


def _crash(draft: Draft, element: Element, met: list[_Met]) -> None:
    """It is destroyed, and so is an enemy that it runs into from behind, or with only a corner on the side."""
    draft.lose(element.id, "recoil")
    stopped = Base(element.base.pose.advanced(-met[0].after), element.troop.depth)
    for after, other in met:
        if other and other.side is not element.side and after < met[0].after + TOUCH:
            both_elephants = element.arm is other.arm is Arm.El
            if both_elephants or _is_caught(stopped, other.base):
                draft.lose(other.id, "recoil")


def _is_caught(recoiler: Base, enemy: Base) -> bool:
    if recoiler.shares_edge(Aspect.REAR, enemy, Aspect.REAR):
        return True
    if any(recoiler.shares_edge(Aspect.REAR, enemy, edge) for edge in Aspect):
        return False
    # A steep meeting stretches the tolerance along the edge.
    return any(
        abs(nearest_on_segment(corner, *enemy.edge(edge)) - corner) < 2 * TOUCH
        for corner in recoiler.edge(Aspect.REAR)
        for edge in (*FLANKS, Aspect.REAR)
    )


def drive_down(draft: Draft, garrison: Element, post: int) -> None:
    """It goes down on its own side of the wall, as near to the middle of its section as there is room."""
    position = draft.position
    home = Approach.INSIDE if garrison.side is Side.DEFENDER else Approach.OUTSIDE
    cut_off = any(approach_of(position, enemy) is home for enemy in position.assailants(post))
    poses = flush_poses(position, garrison, post, home, position.posts[post].centre)
    if cut_off or not poses:
        draft.lose(garrison.id, "driven-down")
    else:
        draft.move(garrison.id, How.DRIVEN_DOWN, poses[0])
