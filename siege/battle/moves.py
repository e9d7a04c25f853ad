"""One element's move: across the ground, up into a post, down from one, or along the wall."""

from collections.abc import Callable, Container, Sequence
from functools import partial

from siege.battle.actions import Move
from siege.battle.draft import Draft
from siege.battle.engagement import (
    flankers,
    front_opponent,
    in_close_combat,
    is_fighting_to_front,
    nearby,
    overlapped_flank,
)
from siege.battle.events import How
from siege.battle.following import follow_up, is_impetuous
from siege.battle.forces import Element
from siege.battle.position import Approach, Position
from siege.battle.posts import flush_posts, must_fight, shut_out, unfit_to_attack, unfit_to_hold
from siege.battle.troops import Arm
from siege.battle.ways import Way, find_stairs, find_way, no_room, obstacles
from siege.battle.zones import is_straight_back, pinned, threats
from siege.game.terms import Refusal
from siege.table.bases import Base, Pose
from siege.table.measures import BW, TOUCH
from siege.table.shapes import Convex, strip

BREAK_OFF = 200.0

Ways = dict[int, Way]
"""How each element of an order went."""


def move(draft: Draft, order: Move) -> Ways | Refusal:
    element = draft[order.element]
    if element.post is not None and in_close_combat(draft.position, element):
        return Refusal("assault-contact", "It is fighting at the wall, and can neither move nor start an attack.")
    way: Way | Refusal
    if isinstance(order.to, Pose):
        end = Base(order.to, element.troop.depth)
        if element.post is not None:
            way = _come_down(draft, element, element.post, end)
        elif in_close_combat(draft.position, element):
            way = _break_off(draft, element, end)
        else:
            way = _cross_ground(draft, element, end)
    elif element.post is not None:
        way = _along_the_wall(draft, element, element.post, order.to)
    else:
        way = _go_up(draft, element, order.to)
    return way if isinstance(way, Refusal) else {element.id: way}


def unthreatened(
    position: Position,
    element: Element,
    end: Base | None,
    find: Callable[[Sequence[Convex]], Way | Refusal],
    away: Container[int],
    straight_back: bool = False,
) -> Way | Refusal:
    """The way that `find` gives, if threat zones allow it; or a longer one round those that it only crosses."""
    start = element.base if element.on_ground else None
    way = find(())
    if isinstance(way, Refusal):
        return way
    found = threats(position, element.side, start, end, way.path, away)
    refusal = pinned(found, end, straight_back)
    if refusal and not any(threat.began or threat.ended for threat in found):
        detour = find([threat.zone for threat in found])
        if isinstance(detour, Way) and not threats(position, element.side, start, end, detour.path, away):
            return detour
    return refusal or way


def miscontact(position: Position, element: Element) -> Refusal | None:
    """Whether an element has ended its move against the enemy in a way that is not allowed."""
    enemies = [enemy.base for enemy in nearby(position, element, element.side.enemy)]
    if not any(element.base.presses(enemy) for enemy in enemies):
        return None
    if element.arm is Arm.Art:
        return Refusal("contact", "Artillery never moves into contact.")
    if not any(element.base.contacts(enemy) for enemy in enemies):
        return Refusal("contact", "Contact must be lined up: corner to corner, or front corners together on a flank.")
    return None


def begin_assault(draft: Draft, element: Element) -> Refusal | None:
    """An element that has ended flush with a post that must be fought for attacks it, if it may."""
    position, refusal = draft.position, None
    for post in flush_posts(position, element.base):
        approach = position.approach(element.base.centre)
        if must_fight(position, element.side, post, approach):
            refusal = unfit_to_attack(position, element, post, approach)
            if not refusal:
                draft.attack(element.id, post)
                break
    return refusal


def _arrive(draft: Draft, element: Element, end: Base, way: Way) -> Way | Refusal:
    draft.move(element.id, How.MOVES, end.pose, way.path[1:-1], way.gate)
    arrived = draft[element.id]
    return miscontact(draft.position, arrived) or begin_assault(draft, arrived) or way


def _cross_ground(draft: Draft, element: Element, end: Base) -> Way | Refusal:
    position, start, away = draft.position, element.base, (element.id,)
    if start.travel(end) < TOUCH:
        refusal = begin_assault(draft, element)
        if draft[element.id].attacking is None:
            return refusal or Refusal("move-distance", "It is there already.")
        return Way((start.centre, start.centre), 0.0)
    if refusal := no_room(position, end, away):
        return refusal
    if _swings_onto_flank(position, element, end):
        swing = Way((start.centre, end.centre), start.travel(end))
        way = pinned(threats(position, element.side, start, end, (end.centre,), away), end, False) or swing
    else:
        find = partial(find_way, position, element, end, away)
        way = unthreatened(position, element, end, find, away, _backs_straight(position, element, end))
    return way if isinstance(way, Refusal) else _arrive(draft, element, end, way)


def _backs_straight(position: Position, element: Element, end: Base) -> bool:
    """A string may bend round what stands behind; a move straight back may not."""
    start = element.base
    if not is_straight_back(start, end):
        return False
    by_gate = any(position.posts[gate].shape.cuts(start.centre, end.centre) for gate in position.gates)
    things = (*obstacles(position, element, start, (element.id,)), *(() if by_gate else position.impassable))
    lane = strip(start.rear, -start.facing, start.travel(end), BW)
    return not any(lane.overlaps(thing) for thing in things)


def _swings_onto_flank(position: Position, element: Element, end: Base) -> bool:
    return any(
        (flank := end.contacts(enemy.base)) and flank is overlapped_flank(position, element, enemy)
        for enemy in nearby(position, element, element.side.enemy)
    )


def _break_off(draft: Draft, element: Element, end: Base) -> Way | Refusal:
    position, start, away = draft.position, element.base, (element.id,)
    if flankers(position, element) or not is_fighting_to_front(position, element):
        return Refusal("breaking-off", "It is contacted on a flank or the rear, and cannot break off.")
    if not _backs_straight(position, element, end) or start.travel(end) < BREAK_OFF - TOUCH:
        return Refusal(
            "breaking-off", f"It is in close combat: it can only go at least {BREAK_OFF:.0f} p straight back."
        )
    find = partial(find_way, position, element, end, away)
    way = no_room(position, end, away) or unthreatened(position, element, end, find, away, straight_back=True)
    if isinstance(way, Way):
        draft.move(element.id, How.BREAKS_OFF, end.pose, way.path[1:-1], way.gate)
        opponent = front_opponent(position, element)
        if opponent and is_impetuous(opponent):
            follow_up(draft, opponent, element.troop)
    return way


def _come_down(draft: Draft, element: Element, post: int, end: Base) -> Way | Refusal:
    position, away = draft.position, (element.id,)
    find = partial(find_stairs, position, element, end, post)
    way = (
        shut_out(position, element, post, position.approach(end.centre))
        or no_room(position, end, away)
        or unthreatened(position, element, end, find, away)
    )
    if isinstance(way, Refusal):
        return way
    return _arrive(draft, element, end, way._replace(path=(position.posts[post].centre, *way.path[::-1])))


def _go_up(draft: Draft, element: Element, post: int) -> Way | Refusal:
    position, base = draft.position, element.base
    approach = position.approach(base.centre)
    if in_close_combat(position, element):
        return Refusal("breaking-off", "It is in close combat, and must fight or break off.")
    if must_fight(position, element.side, post, approach):
        rule = "assault-contact" if post in position.garrisons else "empty-post"
        fight = Refusal(rule, f"{position.posts[post].name} must be fought for: bring the front edge up against it.")
        return unfit_to_attack(position, element, post, approach) or fight
    find = partial(find_stairs, position, element, base, post)
    behind = position.posts[post].shape.cuts(base.centre, base.centre - base.facing * element.troop.move.road)
    way = (
        unfit_to_hold(position, element, post)
        or shut_out(position, element, post, approach)
        or unthreatened(position, element, None, find, (element.id,), behind)
    )
    if isinstance(way, Way):
        draft.move(element.id, How.MOVES, post, way.path[1:])
    return way


def _along_the_wall(draft: Draft, element: Element, start: int, post: int) -> Way | Refusal:
    position = draft.position
    if post not in position.neighbours(start):
        return Refusal("wall-walk", "A garrison moves along the wall only to the next post.")
    if must_fight(position, element.side, post, Approach.ALONG):
        if refusal := unfit_to_attack(position, element, post, Approach.ALONG):
            return refusal
        draft.attack(element.id, post)
    else:
        if refusal := unfit_to_hold(position, element, post):
            return refusal
        draft.move(element.id, How.MOVES, post)
    return Way((position.posts[start].centre, position.posts[post].centre), 0.0)
