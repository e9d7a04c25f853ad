"""Who may hold, enter, attack and pass through a post, and what it is worth to them."""

from itertools import pairwise

from siege.battle.forces import Element, Side
from siege.battle.position import Approach, Position, face
from siege.battle.troops import Arm
from siege.game.terms import Modifier, Refusal
from siege.table.bases import Base, Pose, fronting
from siege.table.measures import BW, TOUCH, ranked
from siege.table.shapes import Point, dot, nearest_on_line, strip, unit
from siege.works.posts import Kind, Post

MOST_AT_A_BASTION = 3


def is_open_gate(position: Position, post: int) -> bool:
    return position.posts[post].kind is Kind.GATE and position.holds[post].taken


def is_shut_gate(position: Position, post: int) -> bool:
    return position.posts[post].kind is Kind.GATE and not position.holds[post].taken


def may_hold(element: Element, post: Post) -> bool:
    return not element.troop.mounted or post.kind in (Kind.GATE, Kind.CAMP)


def unfit_to_hold(position: Position, element: Element, post: int) -> Refusal | None:
    if not may_hold(element, position.posts[post]):
        return Refusal("one-per-post", "Mounted troops can hold only a gate or a camp.")
    if position.garrisons.get(post, element).id != element.id:
        return Refusal("one-per-post", f"{position.posts[post].name} already holds an element.")
    return None


def post_modifier(position: Position, post: int, garrison: Element | None, approach: Approach) -> Modifier | None:
    """What the works add to whoever holds them. With no garrison that is the civilians, or the bare masonry."""
    if garrison and garrison.troop.mounted:
        return None
    side = position.holds[post].side
    match position.posts[post].kind:
        case Kind.GATE if position.holds[post].taken:
            return Modifier(+2, "open-gate", "in an open gate")
        case Kind.GATE | Kind.BASTION as kind:
            return Modifier(+3, "post-modifier", f"in a {kind}")
        case Kind.WALL if side is Side.DEFENDER and approach is Approach.OUTSIDE:
            return Modifier(+2, "post-modifier", "on the wall")
        case Kind.CAMP if side is position.camp_side(post):
            return Modifier(+2, "camp", "in their own camp")
    return None


def approach_of(position: Position, element: Element) -> Approach:
    """Where a post is threatened from, by an element where it now is."""
    if element.post is None:
        return position.approach(element.base.centre)
    return Approach.ALONG if position.camp_side(element.post) is None else Approach.OUTSIDE


def must_fight(position: Position, side: Side, post: int, approach: Approach) -> bool:
    """Whether a side has to win a fight to get into a post."""
    if garrison := position.garrisons.get(post):
        return garrison.side is not side
    hold = position.holds[post]
    if hold.side is side:
        return False
    scaled = position.posts[post].kind in (Kind.WALL, Kind.BASTION) or is_shut_gate(position, post)
    return hold.civilians or (side is Side.ATTACKER and approach is Approach.OUTSIDE and scaled)


def shut_out(position: Position, element: Element, post: int, approach: Approach) -> Refusal | None:
    """Defenders have no ladders: outside, they can use only the gates."""
    scaled = position.posts[post].kind in (Kind.WALL, Kind.BASTION)
    if element.side is Side.DEFENDER and approach is Approach.OUTSIDE and scaled:
        return Refusal("up-and-down", "Defenders leave and come back only by a gate.")
    return None


def unfit_to_attack(position: Position, element: Element, post: int, approach: Approach) -> Refusal | None:
    target = position.posts[post]
    if not may_hold(element, target):
        return Refusal("no-mounted-escalade", f"Mounted troops may attack a gate, but not a {target.kind}.")
    if element.troop.mounted and approach is Approach.ALONG:
        return Refusal("along-the-wall", "Only foot may attack along the wall.")
    if element.arm is Arm.Art:
        return Refusal("contact", "Artillery never moves into contact.")
    if refusal := shut_out(position, element, post, approach):
        return refusal
    others = [other for other in position.assailants(post) if other.id != element.id]
    if target.kind is Kind.BASTION:
        if len(others) >= MOST_AT_A_BASTION:
            return Refusal("assault-contact", f"{MOST_AT_A_BASTION} are already attacking {target.name}.")
    elif target.kind is Kind.CAMP:
        if others:
            return Refusal("camp", "Only one element at a time may attack a camp.")
    elif approach is not Approach.ALONG and any(approach_of(position, other) is approach for other in others):
        return Refusal("assault-contact", f"{target.name} is already under attack from the {approach}.")
    return None


def barred_by_gate(position: Position, element: Element, gate: int) -> Refusal | None:
    name = position.posts[gate].name
    if is_shut_gate(position, gate) and element.side is Side.ATTACKER:
        return Refusal("through-the-gate", f"{name} is shut: it must be taken first.")
    if position.garrisons.get(gate, element).side is not element.side:
        return Refusal("through-the-gate", f"The enemy holds {name}.")
    return None


def mouth(gate: Post, approach: Approach) -> tuple[Point, Point]:
    """The middle of one face of a gate or wall section, and the direction in which that face looks."""
    start, end = face(gate, approach)
    return (start + end) / 2, unit(end - start) * -1j


def flush_posts(position: Position, base: Base) -> list[int]:
    """The posts that have the middle of this front edge on their face: two at the joint between sections."""
    near = [number for number, post in enumerate(position.posts) if base.may_be_within(post.shape, TOUCH)]
    if not near:
        return near
    approach = position.approach(base.centre)
    lines = {number: face(position.posts[number], approach) for number in near}
    return [n for n, line in lines.items() if line and abs(nearest_on_line(base.front, line) - base.front) < TOUCH]


def flush_poses(position: Position, element: Element, post: int, approach: Approach, near: Point) -> list[Pose]:
    """On each straight part of a face, the free place nearest to a point at which an element fronts it; best first."""
    depth = element.troop.depth
    others = [other.base for other in position.on_ground if other.id != element.id]
    things, outline = (*others, *position.impassable, *position.ground.table.surround), position.posts[post].shape
    things = tuple([thing for thing in things if outline.may_be_within(thing, BW + depth)])
    poses = []
    for start, end in pairwise(face(position.posts[post], approach)):
        along, length = unit(end - start), abs(end - start)
        lane = start + along * -1j * (depth / 2)
        reach = strip(lane - along * BW, along, length + 2 * BW, depth)
        blocked = [span for thing in things if reach.overlaps(thing) and (span := thing.span(lane, along, depth))]
        # Keep off the very ends, where it would be unclear which post is meant.
        margin = min(1.0, length / 2)
        wish = min(max(dot(near - start, along), margin), length - margin)
        marks = [wish, *(edge for low, high in blocked for edge in (low - BW / 2, high + BW / 2))]
        free = [
            mark
            for mark in marks
            if margin <= mark <= length - margin
            and not any(low - BW / 2 + TOUCH / 2 < mark < high + BW / 2 - TOUCH / 2 for low, high in blocked)
        ]
        if free:
            mark = min(free, key=lambda mark: ranked(abs(mark - wish)))
            poses.append(fronting(start + along * mark, along * 1j, depth))
    return sorted(poses, key=lambda pose: ranked(abs(pose.centre - near)))
