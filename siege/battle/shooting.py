"""Who can shoot at whom, and how the shots join into volleys."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from siege.battle.engagement import has_joined_in
from siege.battle.forces import Element
from siege.battle.position import Position
from siege.battle.state import Aiming, Bound, Fight
from siege.battle.troops import Arm
from siege.table.bases import Aspect
from siege.table.measures import BW, TOUCH, ranked
from siege.table.shapes import Convex, Line, cross, hull, shortest_link, strip, unit
from siege.table.terrain import TerrainKind

MOST_AT_A_TARGET = 3


def arc(shooter: Element) -> Convex:
    """The ground that a shooter on the ground covers, before its range rounds off the far corners."""
    return strip(shooter.base.front, shooter.base.facing, shooter.troop.range + 2 * TOUCH, 3 * BW)


def shots(position: Position, shooter: Element) -> dict[Fight, float]:
    """Each target that an element could shoot at from where it is, with the range."""
    if not shooter.troop.range or shooter.place is None or has_joined_in(position, shooter):
        return {}
    targets = [Fight(shooter.id, enemy.id, enemy.post, shot=True) for enemy in position.army(shooter.side.enemy)]
    targets += [
        Fight(shooter.id, None, post, shot=True)
        for post, hold in enumerate(position.holds)
        if hold.civilians and hold.side is not shooter.side and post not in position.garrisons
    ]
    return {shot: distance for shot in targets if (distance := range_of(position, shooter, shot)) is not None}


def range_of(position: Position, shooter: Element, shot: Fight) -> float | None:
    """None if the target is out of range, masked or fighting."""
    target = None if shot.opponent is None else position.elements[shot.opponent]
    shape = position.shape(target) if target else position.posts[shot.post or 0].shape
    if not position.shape(shooter).may_be_within(shape, shooter.troop.range + TOUCH):
        return None
    if has_joined_in(position, target) if target else position.assailants(shot.post or 0):
        return None
    for distance, space in sorted(_lines_of_fire(position, shooter, shape, shot), key=lambda line: ranked(line[0])):
        if distance <= shooter.troop.range + TOUCH and not _is_masked(position, shooter, shot, space):
            return ranked(distance)
    return None


def _lines_of_fire(position: Position, shooter: Element, shape: Convex, shot: Fight) -> Iterator[tuple[float, Line]]:
    """For each edge that can be shot at, the range and the corners of the space between. A post counts as a point."""
    if not shooter.on_ground and shot.post is not None:
        link = shortest_link(position.shape(shooter).ring, shape.ring)
        yield abs(link[1] - link[0]), link
        return
    origin: Line = shooter.base.edge(Aspect.FRONT) if shooter.on_ground else position.shape(shooter).ring
    found = []
    for edge in pairwise(shape.ring):
        seen = arc(shooter).clip(*edge) if shooter.on_ground else edge
        if seen:
            start, end = shortest_link(origin, seen)
            if cross(unit(edge[1] - edge[0]), (shooter.base.front if shooter.on_ground else start) - edge[0]) < TOUCH:
                near = origin if shooter.on_ground else (start,)
                found.append((abs(end - start), (*near, *(edge if shot.post is None else (end,)))))
    yield from found if shot.post is None else sorted(found, key=lambda line: ranked(line[0]))[:1]


def _is_masked(position: Position, shooter: Element, shot: Fight, corners: Line) -> bool:
    run = corners[-1] - corners[0]
    space = hull(corners) or (strip(corners[0], unit(run), abs(run), 4 * TOUCH) if abs(run) > TOUCH else None)
    if not space:
        return False
    things = [other.base for other in position.on_ground if other.id not in (shooter.id, shot.opponent)]
    camps = range(len(position.ground.works.posts), len(position.posts))
    screens = [position.posts[camp].shape for camp in camps if camp not in (shooter.post, shot.post)]
    if shooter.on_ground and shot.post is None:
        screens += position.ground.works.masonry
    return any(space.overlaps(thing) for thing in (*things, *screens)) or any(
        piece.overlaps(space) if piece.kind is TerrainKind.WOOD else piece.kind.is_hill and space.cuts(*piece.crest)
        for piece in position.ground.terrain
    )


def _target(shot: Fight) -> tuple[int | None, int | None]:
    return shot.opponent, shot.post


def has_forgone_its_shot(shooter: Element, moved: Container[int]) -> bool:
    return shooter.arm is Arm.Art and shooter.id in moved


def take_aim(position: Position, bound: Bound) -> tuple[tuple[Fight, ...], Aiming | None]:
    """`bound.aims` with every forced shot added, up to the first shooter whose owner has a choice."""
    options = {
        shooter.id: found
        for shooter in position.elements
        if shooter.troop.range
        and not has_forgone_its_shot(shooter, bound.moved)
        and (found := shots(position, shooter))
    }
    aims = {aim.element: aim for aim in bound.aims}
    by_range = sorted((shot for found in options.values() for shot in found), key=lambda s: options[s.element][s])
    for shot in by_range:
        if shot.opponent in options and shot.element not in aims and shot.opponent not in aims:
            for reply in options[shot.opponent]:
                if reply.opponent == shot.element:
                    aims |= {shot.element: shot, reply.element: reply}
    for number in dict.fromkeys(shot.element for shot in by_range):
        shooter = position.elements[number]
        if number in aims or (shooter.arm is Arm.Art and shooter.side is not bound.side):
            continue
        taken = [_target(aim) for aim in aims.values()]
        open_shots = tuple(shot for shot in options[number] if taken.count(_target(shot)) < MOST_AT_A_TARGET)
        if len(open_shots) > 1:
            return tuple(aims.values()), Aiming(shooter.side, open_shots)
        if open_shots:
            aims[number] = open_shots[0]
    return tuple(aims.values()), None


def volleys(position: Position, bound: Bound) -> list[Fight]:
    """The aims that can still be shot, joined by target. Two that shoot at each other make one volley."""
    ranges = {aim: shots(position, position.elements[aim.element]).get(aim) for aim in bound.aims}
    live = sorted((aim for aim in ranges if ranges[aim] is not None), key=lambda aim: (ranges[aim], aim.element))
    found = []
    for target in dict.fromkeys(_target(aim) for aim in live):
        joined = [aim for aim in live if _target(aim) == target]
        answered = next((aim.opponent for aim in live if aim.element == target[0]), None)
        lead = next((aim for aim in joined if aim.element == answered), joined[0])
        if lead.element != answered:
            found.append(replace(lead, joined_by=_others(joined, lead.element)))
        elif position.elements[lead.element].side is bound.side:
            assert lead.opponent is not None
            replies = _others([aim for aim in live if aim.opponent == lead.element], lead.opponent)
            found.append(replace(lead, joined_by=_others(joined, lead.element), answered_by=(lead.opponent, *replies)))
    return found


def _others(aims: Sequence[Fight], lead: int) -> tuple[int, ...]:
    return tuple(aim.element for aim in aims if aim.element != lead)
