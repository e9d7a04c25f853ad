"""Ideas for this bound's fighting: charges, assaults, overlaps, rear support and breaking off."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from siege.ai.ideas import Idea
from siege.ai.outlook import Outlook, remembered
from siege.ai.prospects import fights_in_pairs, in_the_open
from siege.ai.staff import backing
from siege.battle.actions import March, Move, Order
from siege.battle.choices import storm_poses
from siege.battle.engagement import front_opponent, in_close_combat, is_fighting_to_front
from siege.battle.forces import Element
from siege.battle.moves import BREAK_OFF
from siege.battle.orders import Plan, may_move_again
from siege.battle.position import Approach, Position, face
from siege.battle.posts import must_fight, shut_out, unfit_to_attack, unfit_to_hold
from siege.battle.state import Battle
from siege.table.bases import Aspect, Base, Pose, fronting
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
    for post, approach in _posts_in_reach(outlook, element):
        yield from _at_a_post(outlook, element, post, approach)
    if (
        fights_in_pairs(element.code)
        and element.id not in outlook.paired
        and element.id not in outlook.battle.bound.moved
    ):
        yield from _pair_up(outlook, element, kept)
    for idea in _on_the_ground(outlook, element):
        yield Idea(idea.guess - kept, idea.orders)


def _pair_up(outlook: Outlook, element: Element, kept: float) -> Iterator[Idea]:
    for friend in outlook.army:
        if friend.arm is element.arm and friend.on_ground and friend is not element and friend.id not in outlook.paired:
            pose = friend.base.contact_pose(Aspect.REAR, element.troop.depth)
            if outlook.position.shape(element).holds(pose.centre, element.troop.move.good):
                yield Idea(outlook.weights.unpaired - kept, [Move(element.id, pose)])


def _break_off(outlook: Outlook, element: Element) -> Iterator[Idea]:
    if element.on_ground and (enemy := front_opponent(outlook.position, element)):
        yield Idea(-(outlook.charge(enemy, element) or 0), [Move(element.id, element.base.pose.advanced(-BREAK_OFF))])


@remembered
def _posts_in_reach(outlook: Outlook, element: Element) -> list[tuple[int, Approach]]:
    theirs = [number for number, hold in enumerate(outlook.position.holds) if hold.side is not outlook.side]
    return posts_within_a_move(outlook, element, theirs)


def posts_within_a_move(outlook: Outlook, element: Element, among: Iterable[int]) -> list[tuple[int, Approach]]:
    """With the side from which each would be approached. For a garrison, they are the next on either hand."""
    position, move = outlook.position, element.troop.move
    centre, approach = outlook.routes.whereabouts(element)
    if element.post is not None:
        return [(post, approach) for post in position.neighbours(element.post)]
    return [
        (number, approach)
        for number in among
        if (post := position.posts[number]).shape.may_be_within(
            element.base, reach := move.road if number in position.gates else move.good
        )
        and (line := face(post, approach))
        and abs(nearest_on_line(centre, line) - centre) <= reach + element.troop.depth / 2 + TOUCH
    ]


def _at_a_post(outlook: Outlook, element: Element, post: int, approach: Approach) -> Iterator[Idea]:
    position = outlook.position
    if not must_fight(position, outlook.side, post, approach):
        if position.holds[post].side is not outlook.side and not unfit_to_hold(position, element, post):
            yield Idea(outlook.guard(element, post), [Move(element.id, post)])
    elif (
        worth := outlook.storm(element, post, approach, position.garrisons.get(post)) or 0
    ) > 0 and not unfit_to_attack(position, element, post, approach):
        orders = assaults_on(outlook, element, post, approach)
        if outlook.weights.looks_ahead:
            yield from (Idea(worth, [order]) for order in dict.fromkeys(orders))
        else:
            yield Idea(worth, orders)


@remembered
def _enemies_in_reach(outlook: Outlook, element: Element) -> list[tuple[Element, float, float]]:
    """Each that it could fight, what that would be worth, and the paces of a gateway between that cost nothing."""
    centre, reach = outlook.routes.whereabouts(element)[0], element.troop.move.good + 1.5 * BW
    if element.post is not None:
        reach += abs(outlook.position.posts[element.post].outline[0] - centre)
    return [
        (enemy, alone, 0.0 if route.via is None else THICKNESS)
        for enemy, point, side in outlook.foes()
        if enemy.on_ground
        and (element.post is None or not shut_out(outlook.position, element, element.post, side))
        and abs(point - centre) <= reach
        and (route := outlook.routes.to(element, point, side))
        and route.length <= reach
        and (alone := outlook.charge(element, enemy)) is not None
    ]


def assaults_on(outlook: Outlook, element: Element, post: int, approach: Approach) -> Iterator[Order]:
    if approach is Approach.ALONG:
        yield Move(element.id, post)
    else:
        yield from (Move(element.id, pose) for pose in storm_poses(outlook.position, element, post, approach))


def _on_the_ground(outlook: Outlook, element: Element) -> Iterator[Idea]:
    position, hope, depth = outlook.position, outlook.weights.hope, element.troop.depth

    def to(pose: Pose) -> Iterator[Move]:
        if position.is_free(Base(pose, depth), (element.id,)):
            yield Move(element.id, pose)

    for enemy, alone, through in _enemies_in_reach(outlook, element):
        ahead, *sides = _places_about(enemy.base, depth)
        if enemy.id in outlook.engaged and is_fighting_to_front(position, enemy):
            prize = SURROUNDED * outlook.loss[enemy.id]
            for pose in sides:
                if may_reach(position, element, pose, max(through, BW / 4)):
                    yield Idea(prize + hope, to(pose))
            for turn in (1j, -1j):
                if may_reach(position, element, pose := ahead.shifted(enemy.base.facing * turn * BW), through):
                    yield Idea(prize / 3 + hope, to(pose))
            yield from _in_support(outlook, element, enemy)
        elif poses := [pose for pose in (ahead, *sides) if may_reach(position, element, pose, through)]:
            second = outlook.second(element)
            backed = backing(outlook, second, element, enemy) if second else 0.0
            for pose in poses:
                # An enemy that has to turn often finds no room to recoil.
                yield Idea(alone + backed + hope + SURROUNDED * (pose is not ahead), to(pose))
            if second and backed > 0:
                yield Idea(alone + backed + hope, [March((element.id, second.id), pose) for pose in poses])


@lru_cache(maxsize=256)
def _places_about(base: Base, depth: float) -> list[Pose]:
    """Against its front, and then its other edges."""
    return [base.contact_pose(aspect, depth) for aspect in Aspect]


def _in_support(outlook: Outlook, element: Element, enemy: Element) -> Iterator[Idea]:
    position = outlook.position
    if (friend := front_opponent(position, enemy)) and (gain := backing(outlook, element, friend, enemy)) > 0:
        pose = friend.base.contact_pose(Aspect.REAR, element.troop.depth)
        if may_reach(position, element, pose):
            yield Idea(gain + outlook.weights.hope, [Move(element.id, pose)])


def may_reach(position: Position, element: Element, pose: Pose, spare: float = 0.0) -> bool:
    """A quick test, which spares the engine most of the moves that are too far."""
    if element.post is not None:
        return position.shape(element).holds(pose.centre, element.troop.move.good - element.troop.depth / 2 + TOUCH)
    return abs(pose.centre - element.base.centre) <= element.troop.move.good + spare + TOUCH


def helpers(battle: Battle, plan: Plan) -> Iterator[list[tuple[Element, Pose]]]:
    """Once a plan is carried out: the ways of helping each fight that it starts, by rear, flank or overlap."""
    position, bound = battle.position, battle.bound
    for contact in position.contacts:
        leader, enemy = contact.element, contact.enemy
        if leader.id not in plan.ways:
            continue
        friends = [
            friend
            for friend in position.army(leader.side)
            if friend.command == leader.command
            and (friend.id not in bound.moved or may_move_again(friend, bound))
            and position.shape(friend).may_be_within(enemy.base, friend.troop.move.good + BW)
            and not in_close_combat(position, friend)
        ]
        alone = in_the_open(leader, enemy)
        backers = [friend for friend in friends if in_the_open(leader, enemy, support=friend) != alone]
        yield [(f, leader.base.contact_pose(Aspect.REAR, f.troop.depth)) for f in backers]
        for aspect in Aspect:
            if aspect is not contact.aspect:
                yield [(f, enemy.base.contact_pose(aspect, f.troop.depth)) for f in friends]
        for turn in (1j, -1j):
            corner = leader.base.front + leader.base.facing * turn * BW
            yield [(f, fronting(corner, leader.base.facing, f.troop.depth)) for f in friends]
