"""Ideas for bringing one element, or a column, nearer to its errand."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import sqrt

from siege.ai.errands import Errand, Task
from siege.ai.ideas import Idea
from siege.ai.outlook import Outlook
from siege.battle.actions import March, Move, Order
from siege.battle.forces import Element
from siege.battle.position import Approach, Position, face
from siege.battle.posts import flush_poses, mouth, shut_out
from siege.battle.shooting import shots
from siege.battle.ways import is_on
from siege.battle.zones import threats
from siege.table.bases import Base, Pose, fronting
from siege.table.measures import BW
from siege.table.shapes import Point, cross, dot, heading, nearest_on_line, unit
from siege.works.posts import THICKNESS

ARRIVED = BW / 8
"""Nearer than this to its errand, or gaining less, an element stays where it is."""
SWERVES = [heading(degrees) for degrees in (0, 25, -25, 50, -50, 75, -75)]


def earned(outlook: Outlook, element: Element, errand: Errand, paces: float) -> float:
    """What so many paces toward its errand are worth."""
    return outlook.weights.march * errand.worth * paces / element.troop.move.good


def steps(outlook: Outlook, element: Element, errand: Errand) -> Iterator[Idea]:
    position = outlook.position
    if errand.is_done_by(element):
        return
    left, pace = errand.remaining(position, element), element.troop.move.good
    if errand.task is Task.HOLD and errand.via is None and (left <= pace or element.post is not None):
        yield Idea(errand.worth, [Move(element.id, errand.target)])
    if left < ARRIVED and element.post is None:
        return
    guess = earned(outlook, element, errand, min(left, pace))
    if element.post is not None:
        yield Idea(
            guess - min(outlook.guard(element, element.post), 0), _descents(position, element, element.post, errand)
        )
    else:
        yield Idea(guess, _paces(position, element, errand))


def waypoint(position: Position, element: Element, errand: Errand) -> tuple[Point, Point]:
    """Where one on the ground is to bring its front next, and facing which way."""
    front = element.base.front
    if errand.via is not None:
        approach, post = position.approach(element.base.centre), position.posts[errand.via]
        if errand.via in position.gates:
            point, back = mouth(post, approach)
            return point + back * ARRIVED, -back
        point = nearest_on_line(front, face(post, approach) or post.outer)
        facing = unit(point - element.base.centre)
        return point - facing * ARRIVED, facing
    gap = abs(errand.point - front)
    keep = errand.slack * 0.9 or ARRIVED * (errand.task is Task.HOLD)
    return (errand.point + (front - errand.point) * keep / gap if gap > keep else front), errand.facing


def _descents(position: Position, element: Element, post: int, errand: Errand) -> Iterator[Order]:
    """With its back to the wall, and as far toward its errand as it can get."""
    approach = errand.approach if errand.via is None else Approach.INSIDE
    if shut_out(position, element, post, approach) or (errand.task is Task.SHOOT and shots(position, element)):
        return
    spare = element.troop.move.good - element.troop.depth
    for flush in flush_poses(position, element, post, approach, errand.point)[:2]:
        for ahead in (spare, 0):
            yield Move(element.id, Pose(flush.centre, -flush.facing).advanced(ahead))


def _paces(position: Position, element: Element, errand: Errand) -> Iterator[Move]:
    base, troop = element.base, element.troop
    if errand.task is Task.SHOOT and shots(position, element):
        return
    if threats(position, element.side, base, None, (base.centre,), (element.id,)):
        return
    point, facing = waypoint(position, element, errand)
    if errand.via is not None and abs(point - base.front) < troop.move.road:
        if errand.via in position.gates:
            for spare in (troop.move.good - troop.depth - abs(point - base.front) - ARRIVED, 0):
                beyond = ARRIVED + THICKNESS + troop.depth + max(spare, 0)
                yield Move(element.id, fronting(point + facing * beyond, facing, troop.depth))
        yield Move(element.id, errand.via)
    goal = fronting(point, facing, troop.depth)
    run = goal.centre - base.centre
    if abs(run) <= troop.move.road:
        yield Move(element.id, goal)
    if abs(run) < ARRIVED:
        return
    if abs(run) > 2 * troop.move.good:
        facing = unit(run)
    if dot(facing, base.facing) > 0.95 and abs(run) > troop.move.good:
        facing = base.facing
    paces = dict.fromkeys((troop.move.good, troop.move.bad if position.ground.bad_going else troop.move.good))
    for swerve in SWERVES:
        direction = unit(run) * swerve
        for pace in paces:
            length = min(furthest(base, facing, direction, pace), abs(run) * swerve.real)
            if length > ARRIVED:
                yield Move(element.id, Pose(base.centre + direction * length, facing))
            elif pace:
                yield Move(element.id, base.pose.shifted(direction * min(pace, abs(run))))
    yield Move(element.id, Pose(base.centre + unit(run) * min(abs(run), troop.move.good) / 2, base.facing))


def furthest(base: Base, facing: Point, direction: Point, pace: float) -> float:
    """How far a base can go in a direction, if it also turns to a new facing and no corner goes over `pace`."""
    swings = [(corner - base.centre) * (facing / base.facing - 1) for corner in base.corners]
    return min(sqrt(max(pace**2 - cross(swing, direction) ** 2, 0)) - dot(swing, direction) for swing in swings)


def columns(outlook: Outlook, marchers: Sequence[Element], errands: dict[int, Errand]) -> Iterator[Idea]:
    """Along a road, for those that stand on one and whose errands lie that way; and in file, anywhere."""
    position = outlook.position
    for road in position.ground.roads:
        on_road = [e for e in marchers if is_on(road, e.base.front, e.base.rear)]
        for leader in on_road:
            base, errand = leader.base, errands[leader.id]
            outward = road.track.locate(base.front)[0] > road.track.locate(base.rear)[0]
            track = road.track if outward else road.track.reversed()
            through = errand.via in position.gates and is_on(road, position.posts[errand.via or 0].centre)
            mark = track.locate(base.front)[0]
            goal = track.locate(errand.point if through else waypoint(position, leader, errand)[0])[0]
            length = min(goal - mark, leader.troop.move.road)
            gained = errand.remaining(position, leader) - errand.left(track.point(mark + length), errand.facing)
            if length > BW / 2 and gained > length / 2:
                poses = [track.pose(mark + length * share, leader.troop.depth) for share in (1, 0.75, 0.5)]
                yield from _in_file(outlook, _file(outlook, leader, on_road), errands, poses, min(gained, length))
    moved = outlook.battle.bound.moved
    fresh = [element for element in marchers if element.id not in moved]
    followers = [second.id for element in fresh if (second := outlook.second(element))]
    for leader in fresh:
        errand = errands[leader.id]
        if leader.id in followers and (errand.leader is not None or not outlook.second(leader)):
            continue
        file = _file(outlook, leader, fresh)
        if len(file) > 1 and (left := errand.remaining(position, leader)) > BW / 2:
            for part in (file, file[:2]) if len(file) > 2 else (file,):
                length = min(left, *(member.troop.move.good for member in part))
                guess = sum([earned(outlook, member, errands[member.id], length) for member in part])
                yield Idea(guess, _following(part, _paces(position, leader, errand)))


def _following(file: Sequence[Element], steps: Iterable[Move]) -> Iterator[Order]:
    ids = tuple(member.id for member in file)
    return (March(ids, step.to) for step in islice(steps, 5) if isinstance(step.to, Pose))


def _file(outlook: Outlook, leader: Element, others: Sequence[Element]) -> list[Element]:
    file, rest = [leader], [other.id for other in others if other is not leader]
    while (second := outlook.second(file[-1])) and second.id in rest:
        file.append(second)
        rest.remove(second.id)
    return file


def _in_file(
    outlook: Outlook, file: list[Element], errands: dict[int, Errand], poses: list[Pose], gained: float
) -> Iterator[Idea]:
    gains = [earned(outlook, member, errands[member.id], gained) for member in file]
    yield Idea(gains[0], [Move(file[0].id, pose) for pose in poses])
    if len(file) > 1:
        yield Idea(sum(gains), [March(tuple(member.id for member in file), pose) for pose in poses])
