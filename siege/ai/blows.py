"""Ideas for this bound's fighting: charges, assaults, overlaps, rear support and breaking off."""

from collections.abc import Iterator

from siege.ai.ideas import Idea
from siege.ai.outlook import Outlook
from siege.ai.staff import backing
from siege.battle.actions import March, Move, Order
from siege.battle.choices import storm_poses
from siege.battle.engagement import front_opponent, is_fighting_to_front
from siege.battle.forces import Element
from siege.battle.moves import BREAK_OFF
from siege.battle.position import Approach, face
from siege.battle.posts import must_fight, unfit_to_attack, unfit_to_hold
from siege.table.bases import Aspect, Pose
from siege.table.measures import BW, TOUCH
from siege.table.shapes import nearest_on_line
from siege.works.posts import THICKNESS

SURROUNDED = 0.3
"""A first guess at what it adds to fall on the flank or rear of an enemy that cannot turn."""


def blows(outlook: Outlook, element: Element) -> Iterator[Idea]:
    if element.id in outlook.engaged:
        yield from _break_off(outlook, element)
        return
    # Going down to fight gives up a post, which attacking along the wall does not.
    kept = 0.0 if element.post is None else outlook.guard(element, element.post)
    yield from _at_posts(outlook, element)
    for idea in _on_the_ground(outlook, element):
        yield idea._replace(guess=idea.guess - kept)


def _break_off(outlook: Outlook, element: Element) -> Iterator[Idea]:
    if element.on_ground and (enemy := front_opponent(outlook.position, element)):
        yield Idea(-(outlook.charge(enemy, element) or 0), [Move(element.id, element.base.pose.advanced(-BREAK_OFF))])


def _at_posts(outlook: Outlook, element: Element) -> Iterator[Idea]:
    position = outlook.position
    centre, approach = outlook.routes.whereabouts(element)
    pace = element.troop.move.road if position.ground.roads else element.troop.move.good
    if element.post is not None:
        near = position.neighbours(element.post)
    else:
        near = [number for number, post in enumerate(position.posts) if post.shape.may_be_within(element.base, pace)]
    for post in near:
        if element.on_ground:
            line = face(position.posts[post], approach)
            reach = pace if post in position.gates else element.troop.move.good
            if not line or abs(nearest_on_line(centre, line) - centre) > reach + element.troop.depth / 2 + TOUCH:
                continue
        if not must_fight(position, outlook.side, post, approach):
            if position.holds[post].side is not outlook.side and not unfit_to_hold(position, element, post):
                yield Idea(outlook.guard(element, post), [Move(element.id, post)])
        elif not unfit_to_attack(position, element, post, approach):
            worth = outlook.storm(element, post, approach, position.garrisons.get(post))
            if worth and worth > 0:
                yield Idea(worth, _assaults(outlook, element, post, approach))


def _assaults(outlook: Outlook, element: Element, post: int, approach: Approach) -> Iterator[Order]:
    if approach is Approach.ALONG:
        yield Move(element.id, post)
    else:
        yield from (Move(element.id, pose) for pose in storm_poses(outlook.position, element, post, approach))


def _on_the_ground(outlook: Outlook, element: Element) -> Iterator[Idea]:
    position, hope, depth = outlook.position, outlook.weights.hope, element.troop.depth
    centre, side = outlook.routes.whereabouts(element)
    pace = element.troop.move.good
    if element.post is not None:
        pace += abs(position.posts[element.post].outline[0] - centre)

    def reaches(pose: Pose, spare: float = 0.0) -> bool:
        return abs(pose.centre - centre) <= pace + spare + TOUCH

    for enemy in outlook.enemies:
        if not enemy.on_ground or abs(enemy.base.centre - centre) > pace + 2 * BW:
            continue
        route = outlook.routes.to(element, *outlook.routes.whereabouts(enemy))
        if not route or route.length > pace + 2 * BW or (alone := outlook.charge(element, enemy)) is None:
            continue
        through = 0.0 if route.via is None else THICKNESS
        ahead = enemy.base.contact_pose(Aspect.FRONT, depth)
        sides = [enemy.base.contact_pose(aspect, depth) for aspect in (Aspect.LEFT, Aspect.RIGHT, Aspect.REAR)]
        if is_fighting_to_front(position, enemy):
            prize = outlook.loss[enemy.id]
            for pose in sides:
                if reaches(pose, max(through, BW / 4)):
                    yield Idea(SURROUNDED * prize + hope, [Move(element.id, pose)])
            for turn in (1j, -1j):
                if reaches(pose := ahead.shifted(enemy.base.facing * turn * BW), through):
                    yield Idea(SURROUNDED * prize / 3 + hope, [Move(element.id, pose)])
            friend = front_opponent(position, enemy)
            if friend and reaches(pose := friend.base.contact_pose(Aspect.REAR, depth)):
                yield Idea(2 * backing(outlook, element, friend, enemy), [Move(element.id, pose)])
            continue
        poses = [pose for pose in (ahead, *sides) if reaches(pose, through)]
        for pose in poses:
            # An enemy that has to turn often finds no room to recoil.
            yield Idea(alone + hope + SURROUNDED * (pose is not ahead), [Move(element.id, pose)])
        if side is not Approach.ALONG and element.on_ground and poses and (second := _behind(outlook, element)):
            gain = backing(outlook, second, element, enemy)
            if gain > 0:
                yield Idea(alone + gain + hope, [March((element.id, second.id), pose) for pose in poses])


def _behind(outlook: Outlook, element: Element) -> Element | None:
    return next((e for e in outlook.army if e.on_ground and e.base.is_behind(element.base)), None)
