"""Ideas for moving a group as one body."""

from cmath import phase
from collections.abc import Iterator, Sequence
from math import degrees

from siege.ai.errands import Errand, Task
from siege.ai.ideas import Idea
from siege.ai.marching import ARRIVED, earned, waypoint
from siege.ai.outlook import Outlook
from siege.battle.actions import Advance, Leg, Order
from siege.battle.forces import Element
from siege.battle.groups import SLIDE, front_corners, joined_to, stages
from siege.battle.position import Position
from siege.battle.ways import crosses_bad_going
from siege.table.bases import Base, same_way
from siege.table.measures import BW, TOUCH
from siege.table.shapes import Convex, dot, strip, unit

LEAST_WHEEL = 12.0
"""Degrees. A group that is still far off does not wheel for less."""


def advances(outlook: Outlook, marchers: Sequence[Element], errands: dict[int, Errand]) -> Iterator[Idea]:
    for group in _groups(outlook.position, marchers, errands):
        pace = min(member.troop.move.good for member in group)
        guess = 0.0
        for member in group:
            errand = errands[member.id]
            left = errand.remaining(outlook.position, member)
            guess += earned(outlook, member, errand, min(left, pace))
        yield Idea(guess, _approaches(outlook.position, group, errands, pace))
        if blow := sum([_blow(outlook, member, errands[member.id], pace) for member in group]):
            yield Idea(guess + blow, _onsets(outlook.position, group, errands, pace))


def _groups(position: Position, marchers: Sequence[Element], errands: dict[int, Errand]) -> list[list[Element]]:
    """Each whole body, and each part of one that shares a purpose. Those with bad going just ahead are left out."""
    bodies = _bodies([element for element in marchers if not _is_mired(position, element)])
    found = {tuple(sorted(member.id for member in body)): body for body in bodies}
    for body in bodies:
        parts: dict[tuple[Task, int], list[Element]] = {}
        for member in body:
            task, target = errands[member.id].task, errands[member.id].target
            parts.setdefault((task, 0 if task is Task.ENGAGE else target), []).append(member)
        splits = [*parts.values(), [e for e in body if not e.troop.mounted], [e for e in body if e.troop.mounted]]
        if len(body) > 5:
            abreast = sorted(body, key=lambda member: round(body[0].base.local(member.base.front).imag))
            splits += [abreast[: len(body) // 2], abreast[len(body) // 2 :]]
        for split in splits:
            if 1 < len(split) < len(body):
                found |= {tuple(sorted(member.id for member in part)): part for part in _bodies(split)}
    return list(found.values())


def _is_mired(position: Position, element: Element) -> bool:
    base = element.base
    return bool(position.ground.bad_going) and crosses_bad_going(
        position, (), (strip(base.rear, base.facing, base.depth + BW / 2, BW),)
    )


def _bodies(elements: Sequence[Element]) -> list[list[Element]]:
    found, rest = [], list(elements)
    while rest:
        body = joined_to(rest[0], rest)
        ids = [member.id for member in body]
        rest = [other for other in rest if other.id not in ids]
        if len(body) > 1:
            found.append(body)
    return found


def _blow(outlook: Outlook, member: Element, errand: Errand, pace: float) -> float:
    """A hopeful guess at the fight that a member would start by going straight on."""
    position = outlook.position
    if errand.via is not None or abs(errand.point - member.base.front) > pace + TOUCH:
        return 0.0
    if errand.task is Task.STORM:
        return max(outlook.storm(member, errand.target, errand.approach, position.garrisons.get(errand.target)) or 0, 0)
    if errand.task is Task.ENGAGE:
        return max((outlook.charge(member, position.elements[errand.target]) or 0) + outlook.weights.hope, 0.01)
    return 0.0


def _wheel(position: Position, group: Sequence[Element], errands: dict[int, Errand], pace: float) -> tuple[float, bool]:
    """The degrees that the group should turn, and whether that is to face its errand squarely at the end."""
    facing = group[0].base.facing
    goals = [(waypoint(position, member, errands[member.id]), member) for member in group]
    run = sum([point - member.base.front for (point, _), member in goals]) / len(goals)
    (point, wanted), nearest = min(goals, key=lambda goal: round(abs(goal[0][0] - goal[1].base.front)))
    if abs(point - nearest.base.front) < 1.5 * pace or abs(run) < TOUCH:
        return degrees(phase(wanted / facing)), True
    turn = degrees(phase(unit(run) / facing))
    return turn * (abs(turn) > LEAST_WHEEL * max(len(group) / 3, 1)), False


def _wheeled(group: Sequence[Element], wheel: float, pace: float) -> tuple[float, list[Base], float]:
    """As much of a wheel as one move allows: the degrees, where it leaves the group, and the paces left."""
    bases = [member.base for member in group]
    if abs(wheel) < 1e-4:
        return 0.0, bases, pace
    pivot = front_corners(bases)[wheel < 0]
    most = degrees(pace / max(abs(corner - pivot) for base in bases for corner in base.corners))
    wheel = min(max(wheel, -most), most)
    ends = stages(bases, Leg(wheel))[-1]
    return wheel, ends, pace - max(start.travel(end) for start, end in zip(bases, ends, strict=True))


def _gap(bases: Sequence[Base], things: Sequence[Convex], most: float) -> float:
    """How far the bases can go straight ahead."""
    gap = most
    for base in bases:
        lane = strip(base.front, base.facing, most, BW)
        for thing in things:
            if lane.overlaps(thing) and (span := thing.span(base.front, base.facing, BW)):
                gap = min(gap, max(span[0], 0))
    return gap


def _rough(position: Position) -> list[Convex]:
    return [part for piece in position.ground.bad_going for part in piece.pieces]


def _in_the_way(position: Position, group: Sequence[Element]) -> tuple[list[Convex], list[Base]]:
    """What is solid or friendly, and the enemy."""
    ids, side = [member.id for member in group], group[0].side
    friends = [e.base for e in position.on_ground if e.side is side and e.id not in ids]
    return [*friends, *position.impassable], [e.base for e in position.on_ground if e.side is not side]


def _approaches(
    position: Position, group: Sequence[Element], errands: dict[int, Errand], pace: float
) -> Iterator[Order]:
    """Toward their errands, stopping short of any fight."""
    ids = tuple(member.id for member in group)
    things, enemies = _in_the_way(position, group)
    for wish in dict.fromkeys((_wheel(position, group, errands, pace)[0], 0.0)):
        wheel, bases, left = _wheeled(group, wish, pace)
        wanted = [
            dot(waypoint(position, member, errands[member.id])[0] - base.front, base.facing)
            for member, base in zip(group, bases, strict=True)
        ]
        clear = min(_gap(bases, things, left + ARRIVED) - ARRIVED, _gap(bases, enemies, left + BW + 5) - BW - 5)
        ahead = max(min(clear, max(wanted), _gap(bases, _rough(position), left + 1) - 1), 0)
        for share in (1, 0.5):
            if wheel or ahead * share > ARRIVED:
                yield Advance(ids, (Leg(wheel, ahead * share),))


def _onsets(position: Position, group: Sequence[Element], errands: dict[int, Errand], pace: float) -> Iterator[Order]:
    """Up against whatever is ahead, sliding to line up with an enemy."""
    ids = tuple(member.id for member in group)
    things, enemies = _in_the_way(position, group)
    for wish in dict.fromkeys((_wheel(position, group, errands, pace)[0], 0.0)):
        wheel, bases, left = _wheeled(group, wish, pace)
        offsets = [
            (round(seen.real), abs(seen.imag), seen.imag)
            for base in bases
            for enemy in enemies
            if same_way(base.facing, -enemy.facing)
            and (seen := base.local(enemy.front)).real > -TOUCH
            and abs(seen.imag) <= SLIDE + TOUCH
            and seen.real <= left + TOUCH
        ]
        ahead = _gap(bases, (*things, *enemies), left + 1)
        if ahead <= left + TOUCH:
            yield Advance(ids, (Leg(wheel, ahead),), min(offsets)[2] if offsets else 0.0)
