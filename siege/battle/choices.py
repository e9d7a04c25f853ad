"""A finite set of sensible orders for an element: for the computer to weigh, and for the window to mark.

The lists are cheap and unjudged. Some of what they hold will be refused.
"""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from siege.battle.actions import Move
from siege.battle.draft import Draft
from siege.battle.engagement import assault_by, close_combats, in_close_combat, is_fighting_to_front, turn_to_face
from siege.battle.forces import Element
from siege.battle.moves import BREAK_OFF
from siege.battle.odds import Odds, odds
from siege.battle.orders import Plan, judge
from siege.battle.position import Approach, Position
from siege.battle.posts import approach_of, flush_poses, flush_posts, must_fight, unfit_to_attack, unfit_to_hold
from siege.battle.state import Battle, Fight
from siege.game.terms import Refusal
from siege.table.bases import Aspect, Pose, fronting
from siege.table.measures import BW
from siege.table.shapes import Convex, heading, nearest_on_line
from siege.works.posts import THICKNESS, Kind


def _in_reach(position: Position, element: Element, shape: Convex) -> bool:
    return position.shape(element).may_be_within(shape, element.troop.move.road + THICKNESS)


def _enemies_in_reach(position: Position, element: Element) -> list[Element]:
    return [e for e in position.on_ground if e.side is not element.side and _in_reach(position, element, e.base)]


def charges(position: Position, element: Element) -> Iterator[tuple[Move, Element, Aspect]]:
    """Into contact with each edge of each enemy on the ground near it."""
    for enemy in _enemies_in_reach(position, element):
        for aspect in Aspect:
            yield Move(element.id, enemy.base.contact_pose(aspect, element.troop.depth)), enemy, aspect


def storm_poses(position: Position, element: Element, post: int, approach: Approach) -> list[Pose]:
    """The best few places from which to attack a post: where it already stands, square on a gate, or the nearest."""
    if element.on_ground and post in flush_posts(position, element.base):
        return [element.base.pose]
    target = position.posts[post]
    wishes = [target.centre] if target.kind is Kind.GATE else []
    wishes.append(position.centre(element))
    return [pose for wish in wishes for pose in flush_poses(position, element, post, approach, wish)[:3]]


def assaults(position: Position, element: Element) -> Iterator[tuple[Move, int]]:
    """Against each post near it that it may attack, from the ground or along the wall."""
    approach = approach_of(position, element)
    if element.post is not None and approach is Approach.ALONG:
        near = position.neighbours(element.post)
    else:
        near = [post for post in range(len(position.posts)) if _in_reach(position, element, position.posts[post].shape)]
    for post in near:
        if must_fight(position, element.side, post, approach) and not unfit_to_attack(
            position, element, post, approach
        ):
            places = [post] if approach is Approach.ALONG else storm_poses(position, element, post, approach)
            yield from ((Move(element.id, place), post) for place in places)


def entries(position: Position, element: Element) -> Iterator[Move]:
    """Into each post near it that needs no fight."""
    approach = approach_of(position, element)
    for post in range(len(position.posts)) if element.post is None else position.neighbours(element.post):
        if (
            _in_reach(position, element, position.posts[post].shape)
            and not must_fight(position, element.side, post, approach)
            and not unfit_to_hold(position, element, post)
        ):
            yield Move(element.id, post)


def overlaps(position: Position, element: Element) -> Iterator[tuple[Move, Element]]:
    """Corner to corner with each enemy near it that is fighting to its front."""
    for enemy in _enemies_in_reach(position, element):
        if is_fighting_to_front(position, enemy):
            facing = enemy.base.contact_pose(Aspect.FRONT, element.troop.depth)
            for side in (1j, -1j):
                yield Move(element.id, facing.shifted(enemy.base.facing * side * BW)), enemy


def backings(position: Position, element: Element) -> Iterator[tuple[Move, Element]]:
    """Lined up behind each friend near it."""
    for friend in position.on_ground:
        if friend.side is element.side and friend.id != element.id and _in_reach(position, element, friend.base):
            yield Move(element.id, friend.base.contact_pose(Aspect.REAR, element.troop.depth)), friend


def strides(position: Position, element: Element) -> Iterator[Move]:
    """Plain moves: down from a post on either side; back out of a fight; or a turn, or a step in eight directions."""
    depth = element.troop.depth
    if element.post is not None:
        for approach in (Approach.INSIDE, Approach.OUTSIDE):
            for pose in flush_poses(position, element, element.post, approach, position.centre(element))[:2]:
                yield Move(element.id, Pose(pose.centre, -pose.facing))
    elif in_close_combat(position, element):
        yield Move(element.id, element.base.pose.advanced(-BREAK_OFF))
    else:
        base = element.base
        for eighth in range(8):
            for share in (1, 0.5):
                shift = base.facing * heading(45 * eighth) * element.troop.move.good * share
                yield Move(element.id, base.pose.shifted(shift))
        yield from (Move(element.id, Pose(base.centre, base.facing * turn)) for turn in (1j, -1j, -1))
        for road in position.ground.roads:
            if abs(nearest_on_line(base.front, road.points) - base.front) < BW:
                for track in (road.track, road.track.reversed()):
                    yield Move(element.id, track.pose(track.locate(base.front)[0] + element.troop.move.road, depth))
        for enemy in _enemies_in_reach(position, element):
            yield Move(element.id, fronting(enemy.base.front + enemy.base.facing * (BW / 2), -enemy.base.facing, depth))


def sensible_moves(position: Position, element: Element) -> list[Move]:
    return [
        *(order for order, _, _ in charges(position, element)),
        *(order for order, _ in assaults(position, element)),
        *entries(position, element),
        *(order for order, _ in overlaps(position, element)),
        *(order for order, _ in backings(position, element)),
        *strides(position, element),
    ]


class Target(Struct, frozen=True):
    """A legal order that starts or joins a fight. The element is one of the fight's two, or else on a flank of it."""

    order: Move
    plan: Plan
    fight: Fight
    odds: Odds


def fights_after(battle: Battle, plan: Plan) -> tuple[Position, list[Fight]]:
    """The position once everyone has turned to face, and its close combats, were this the last order of the bound."""
    draft, moved = Draft(plan.position), (*battle.bound.moved, *plan.ways)
    turn_to_face(draft, moved)
    return draft.position, close_combats(draft.position, battle.bound.side, moved)


def as_target(battle: Battle, order: Move, plan: Plan) -> Target | None:
    mover = plan.position.elements[order.element]
    if not is_fighting_to_front(plan.position, mover):
        return None
    position, fights = fights_after(battle, plan)
    involved = [mover.id, *(contact.enemy.id for contact in position.contacts if contact.element.id == mover.id)]
    fight = next((f for who in involved for f in fights if who in (f.element, f.opponent)), None)
    return Target(order, plan, fight, odds(position, fight, (*battle.bound.moved, mover.id))) if fight else None


def targets(battle: Battle, element: Element) -> list[Target]:
    """Every edge and post that an element can attack now, once each, with the odds."""
    position = battle.position
    orders: list[tuple[Move, object]] = [(order, (e.id, aspect)) for order, e, aspect in charges(position, element)]
    found: dict[object, Target] = {}
    for order, what in (*orders, *assaults(position, element)):
        if (
            what not in found
            and isinstance(plan := judge(battle, order), Plan)
            and (t := as_target(battle, order, plan))
        ):
            found[what] = t
    return list(found.values())


def imagine_assault(position: Position, element: Element, post: int) -> tuple[Position, Fight] | Refusal:
    """The fight if an element, however far off, attacked a post from the side of the wall that it is on."""
    approach = approach_of(position, element)
    if approach is Approach.ALONG and element.post is not None and post not in position.neighbours(element.post):
        return Refusal("along-the-wall", "An attack along the wall reaches only the next post.")
    if not must_fight(position, element.side, post, approach):
        return Refusal("empty-post", f"No fight is needed for {position.posts[post].name}.")
    if refusal := unfit_to_attack(position, element, post, approach):
        return refusal
    places = [element.place] if approach is Approach.ALONG else storm_poses(position, element, post, approach)
    if not places:
        return Refusal("assault-contact", f"There is no room to attack {position.posts[post].name}.")
    assailant = replace(element, place=places[0], attacking=post)
    return position.with_elements(assailant), assault_by(position, assailant)
