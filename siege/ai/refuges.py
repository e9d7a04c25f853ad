"""Ideas for saving an element that the enemy is about to fall on."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from siege.ai.blows import may_reach
from siege.ai.dangers import risk
from siege.ai.ideas import Idea
from siege.ai.marching import furthest
from siege.ai.outlook import Outlook
from siege.ai.reckoning import Reckoner
from siege.battle.actions import Move
from siege.battle.choices import backings, entries, strides
from siege.battle.forces import Element
from siege.battle.position import Position, face
from siege.table.bases import Pose, fronting
from siege.table.measures import BW
from siege.table.shapes import heading, unit

KEPT = 5
"""How many of the safest places are offered."""
NEAREST = 3
"""How many friends are asked to help."""


def refuges(outlook: Outlook, reckoner: Reckoner, element: Element) -> list[Idea]:
    """The safest few of many places within its move. Each guess is what it would still risk there."""
    position, found = outlook.position, []
    here = outlook.routes.whereabouts(element)[1] if element.on_ground else outlook.home
    for pose in _about(outlook, element) if element.on_ground else _below(outlook, element):
        there = replace(element, place=pose)
        if position.is_free(there.base, (element.id,)) and outlook.routes.whereabouts(there)[1] is here:
            after = position.with_elements(there)
            found.append(Idea(risk(outlook, after, there) - reckoner.peril(after, there), [Move(element.id, pose)]))
    return sorted(found, key=lambda idea: -round(idea.guess, 6))[:KEPT]


def _about(outlook: Outlook, element: Element) -> Iterator[Pose]:
    """In eight directions, facing as it does or toward the nearest enemy."""
    base = element.base
    foe = min([point for _, point, _ in outlook.foes()], key=lambda point: round(abs(point - base.centre)))
    for facing in (base.facing, unit(foe - base.centre)):
        for way in [base.facing * heading(45 * eighth) for eighth in range(8)]:
            most = furthest(base, facing, way, element.troop.move.good)
            yield from (Pose(base.centre + way * most * share, facing) for share in (0.99, 0.4))


def _below(outlook: Outlook, garrison: Element) -> Iterator[Pose]:
    """A full move from its post, facing the wall or along it."""
    assert garrison.post is not None
    troop = garrison.troop
    for start, end in pairwise(face(outlook.position.posts[garrison.post], outlook.home)):
        out = unit(end - start) * -1j
        for along in (0.15, 0.5, 0.85):
            for turn, half in ((-1, troop.depth / 2), (1j, BW / 2), (-1j, BW / 2)):
                yield Pose(start + (end - start) * along + out * (troop.move.good - half) * 0.99, out * turn)


def _nearest(outlook: Outlook, element: Element, free: list[Element]) -> list[Element]:
    return sorted(free, key=lambda friend: round(abs(outlook.position.centre(friend) - element.base.centre)))[:NEAREST]


def supports(outlook: Outlook, element: Element, free: list[Element]) -> Iterator[Idea]:
    """A friend into line, on either side of it."""
    base, friends = element.base, _nearest(outlook, element, [friend for friend in free if friend is not element])
    for turn in (1j, -1j):
        places = [(f, fronting(base.front + base.facing * turn * BW, base.facing, f.troop.depth)) for f in friends]
        yield Idea(0, [Move(friend.id, pose) for friend, pose in places if may_reach(outlook.position, friend, pose)])


def last_resorts(outlook: Outlook, element: Element, free: list[Element]) -> Iterator[Idea]:
    """Any plain move by those nearest to it, which may block the enemy's way or give it room to recoil."""
    for friend in _nearest(outlook, element, free):
        yield from plain_moves(outlook.position, friend)


def plain_moves(position: Position, element: Element) -> Iterator[Idea]:
    behind = [order for order, _ in backings(position, element)]
    for rank, order in enumerate([*entries(position, element), *behind, *strides(position, element)]):
        yield Idea(-rank, [order])
