"""Turning a drag into the order that the player means. This knows no rule: it tries orders, and asks `judge`."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from msgspec import Struct

from siege.battle.actions import Action, Deploy, Move, Order, Swap
from siege.battle.choices import storm_poses
from siege.battle.deployment import deploy, swap
from siege.battle.engagement import in_close_combat
from siege.battle.forces import Element, Place
from siege.battle.moves import BREAK_OFF
from siege.battle.orders import Plan, judge
from siege.battle.position import Approach, Position, face
from siege.battle.posts import approach_of, flush_poses, must_fight, unfit_to_attack
from siege.battle.state import Battle
from siege.battle.ways import Going, allowance
from siege.game.terms import Refusal
from siege.table.bases import Aspect, Base, Pose, fronting
from siege.table.measures import BW, TOUCH
from siege.table.shapes import Point, dot, nearest_on_line, unit
from siege.works.posts import THICKNESS, Kind

PULL = 48.0
"""How near a ghost comes to a place before it snaps there."""

SHORTEST = 8.0
"""A move that would stop within this many paces is not worth a PIP."""

IN_THE_WAY = ("move-distance", "clear-way", "wall-blocks", "threat-zone", "group-move", "column", "contact", "terrain")
"""Refusals that a shorter move may not meet."""

Places = dict[int, Place]


class Proposal(Struct, frozen=True):
    """What letting go would do: `action`, which leaves elements at `places`; or nothing.

    If the drag asked for something illegal, that is `refused`, for `refusal`, and any action stops short of it.
    """

    action: Action | None = None
    places: Places = {}
    plan: Plan | None = None
    refusal: Refusal | None = None
    refused: Places = {}

    def short_of(self, refusal: Refusal, refused: Places) -> "Proposal":
        """If this is itself refused, that is the deeper reason."""
        return Proposal(self.action, self.places, self.plan, self.refusal or refusal, refused)


class Arbiter:
    """Judges orders in one battle, each only once, however long a drag dwells on it."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self.position = battle, battle.position
        self._verdicts: dict[Order, Proposal] = {}

    def ask(self, order: Order) -> Proposal:
        if order not in self._verdicts:
            plan = judge(self.battle, order)
            if isinstance(plan, Refusal):
                self._verdicts[order] = Proposal(refusal=plan)
            else:
                places = {mover: plan.position.elements[mover].place for mover in plan.ways}
                self._verdicts[order] = Proposal(order, {m: p for m, p in places.items() if p is not None}, plan)
        return self._verdicts[order]

    def first(self, orders: Iterable[Order]) -> Proposal | None:
        return next((found for order in orders if (found := self.ask(order)).action), None)

    def furthest(self, order_at: Callable[[float], Order], most: float) -> Proposal | None:
        """The legal order that goes furthest, to within `SHORTEST`, among those from nothing to `most`.

        If the trouble is not the distance, such as a want of PIPs, it gives that refusal.
        """
        if most < SHORTEST:
            return None
        if (best := self.ask(order_at(most))).action:
            return best
        # Always the same steps, so that the next movement of the mouse asks what has been answered.
        reached, step = 0.0, 32 * SHORTEST
        while step >= SHORTEST:
            if reached + step < most:
                found = self.ask(order_at(reached + step))
                reached += step * bool(found.action)
                best = found if found.action or not _settles(best) else best
            step /= 2
        return best if _settles(best) else None


def _settles(found: Proposal) -> bool:
    return not found.refusal or found.refusal.rule not in IN_THE_WAY


def post_at(position: Position, point: Point) -> int | None:
    return next((number for number, post in enumerate(position.posts) if post.shape.holds(point)), None)


def magnets(position: Position, element: Element, wish: Pose, turned: bool, away: Container[int]) -> list[Pose]:
    """The places near a wish that mean something, nearest first. If the player has `turned` it, none far round."""
    lined_up = [
        pose
        for other in position.on_ground
        if other.id not in away and abs(other.base.centre - wish.centre) < 2.5 * BW
        for pose in (_by_a_friend if other.side is element.side else _by_an_enemy)(element, other.base)
    ]
    tiers = lined_up, list(_by_the_works(position, element, wish)), list(on_roads(position, element, wish))
    near = [
        (rank * PULL / 2 + abs(pose.centre - wish.centre) + 4 * abs(pose.facing - wish.facing), pose)
        for rank, tier in enumerate(tiers)
        for pose in tier
        if abs(pose.centre - wish.centre) <= PULL and (not turned or dot(pose.facing, wish.facing) > 0.97)
    ]
    return [pose for _, pose in sorted(near, key=lambda pair: pair[0])]


def _by_a_friend(element: Element, friend: Base) -> Iterator[Pose]:
    depth = element.troop.depth
    for side in (1j, -1j):
        yield fronting(friend.front + friend.facing * side * BW, friend.facing, depth)
    yield friend.contact_pose(Aspect.REAR, depth)
    yield fronting(friend.front + friend.facing * depth, friend.facing, depth)


def _by_an_enemy(element: Element, enemy: Base) -> Iterator[Pose]:
    depth = element.troop.depth
    yield from (enemy.contact_pose(aspect, depth) for aspect in Aspect)
    for side in (1j, -1j):
        yield enemy.contact_pose(Aspect.FRONT, depth).shifted(enemy.facing * side * BW)


def _by_the_works(position: Position, element: Element, wish: Pose) -> Iterator[Pose]:
    """Fronting a post that is the enemy's; or, on coming down from one, with its back to it."""
    approach = position.approach(wish.centre)
    for number, post in enumerate(position.posts):
        if post.shape.holds(wish.centre, element.troop.depth / 2 + PULL):
            hostile = must_fight(position, element.side, number, approach)
            if hostile or number == element.post:
                for pose in flush_poses(position, element, number, approach, wish.centre)[:1]:
                    yield pose if hostile else Pose(pose.centre, -pose.facing)


def on_roads(position: Position, element: Element, wish: Pose) -> Iterator[Pose]:
    """On each road at its nearest, going the way that the wish faces."""
    depth = element.troop.depth
    for road in position.ground.roads:
        poses = [t.pose(t.locate(wish.centre)[0] + depth / 2, depth) for t in (road.track, road.track.reversed())]
        yield max(poses, key=lambda pose: dot(pose.facing, wish.facing))


def drag_element(arbiter: Arbiter, element: Element, pointer: Point, grip: Point = 0j, turn: Point = 1) -> Proposal:
    """`grip` is from the element's centre to where it is held, and `turn` how far the player has turned it."""
    position = arbiter.position
    post = post_at(position, pointer)
    if post is not None:
        return Proposal() if post == element.post else _at_a_post(arbiter, element, post, pointer)
    enemy = next((e for e in position.on_ground if e.side is not element.side and e.base.holds(pointer)), None)
    if enemy:
        poses = [enemy.base.contact_pose(aspect, element.troop.depth) for aspect in _nearest_edges(enemy.base, pointer)]
        return _at_a_target(arbiter, element, poses, poses[0].centre)
    centre = pointer - grip
    wish = Pose(complex(round(centre.real), round(centre.imag)), unit(_facing(position, element, pointer) * turn))
    if not element.on_ground:
        return _on_the_ground(arbiter, element, wish, turn != 1)
    if turn == 1 and abs(wish.centre - element.base.centre) < PULL / 2:
        return Proposal()
    if in_close_combat(position, element) and (back := -dot(centre - element.base.centre, element.base.facing)) > 0:
        pose = element.base.pose.advanced(-min(max(round(back), BREAK_OFF), allowance(element)))
        return _as_asked(arbiter, element, pose)
    return _on_the_ground(arbiter, element, wish, turn != 1)


def _facing(position: Position, element: Element, toward: Point) -> Point:
    """As it stands; or, from a post, away from it."""
    if element.post is None:
        return element.base.facing
    post, approach = position.posts[element.post], position.approach(toward)
    if post.kind in (Kind.WALL, Kind.GATE):
        return post.outward if approach is Approach.OUTSIDE else -post.outward
    away = toward - nearest_on_line(toward, post.shape.ring)
    return unit(away) if abs(away) > TOUCH else unit(toward - post.centre)


def _nearest_edges(base: Base, point: Point) -> list[Aspect]:
    """The middle of a base means its front."""
    seen = base.local(point)
    nearness = {
        Aspect.FRONT: 0.6,
        Aspect.REAR: -2 * seen.real / base.depth - 1,
        Aspect.LEFT: 2 * seen.imag / BW,
        Aspect.RIGHT: -2 * seen.imag / BW,
    }
    return sorted(Aspect, key=lambda aspect: -nearness[aspect])


def _as_asked(arbiter: Arbiter, element: Element, place: Place) -> Proposal:
    found = arbiter.ask(Move(element.id, place))
    return found.short_of(found.refusal, {element.id: place}) if found.refusal else found


def _at_a_post(arbiter: Arbiter, element: Element, post: int, pointer: Point) -> Proposal:
    position = arbiter.position
    approach = approach_of(position, element)
    places: list[Place] = [post]
    if approach is not Approach.ALONG and must_fight(position, element.side, post, approach):
        places[:0] = storm_poses(position, element, post, approach)
        if refusal := unfit_to_attack(position, element, post, approach):
            return Proposal(refusal=refusal, refused={element.id: places[0]})
    line = face(position.posts[post], approach)
    return _at_a_target(arbiter, element, places, nearest_on_line(pointer, line) if line else pointer)


def _at_a_target(arbiter: Arbiter, element: Element, places: Sequence[Place], toward: Point) -> Proposal:
    """The first that is legal. If it is only too far off, a move toward it."""
    if found := arbiter.first(Move(element.id, place) for place in places):
        return found
    asked = _as_asked(arbiter, element, places[0])
    assert asked.refusal
    if asked.refusal.rule != "move-distance" or not element.on_ground:
        return asked
    start = element.base.pose
    nearer = _stop_short(arbiter, element, Pose(toward, start.facing))
    return nearer.short_of(asked.refusal, asked.refused) if nearer else asked


def _on_the_ground(arbiter: Arbiter, element: Element, wish: Pose, turned: bool) -> Proposal:
    position = arbiter.position
    poses = magnets(position, element, wish, turned, (element.id,))[:3]
    if element.on_ground and not turned:
        start = element.base
        seen = (wish.centre - start.centre) / start.facing
        if abs(seen.imag) < max(PULL / 3, abs(seen.real) / 12):
            wish = start.pose.advanced(round(seen.real))
    if found := arbiter.first(Move(element.id, pose) for pose in (*poses, wish)):
        return found
    asked = _as_asked(arbiter, element, wish)
    assert asked.refusal
    if asked.refusal.rule not in IN_THE_WAY:
        return asked
    if asked.refusal.rule == "threat-zone" and (found := arbiter.first(_facing_up(position, element, wish))):
        return found
    nearer = _stop_short(arbiter, element, wish)
    return nearer.short_of(asked.refusal, asked.refused) if nearer else asked


def _facing_up(position: Position, element: Element, wish: Pose) -> Iterator[Move]:
    """Squarely opposite each enemy that has the wish just before it; or straight back, if that is the way."""
    depth = element.troop.depth
    if element.on_ground and (seen := (wish.centre - element.base.centre) / element.base.facing).real < -abs(seen.imag):
        yield Move(element.id, element.base.pose.advanced(round(seen.real)))
    for enemy in sorted(position.on_ground, key=lambda other: abs(other.base.front - wish.centre)):
        seen = enemy.base.local(wish.centre)
        if enemy.side is not element.side and 0 < seen.real < BW + depth and abs(seen.imag) < BW:
            gap = min(max(round(seen.real - depth / 2), 0), BW)
            yield Move(element.id, enemy.base.contact_pose(Aspect.FRONT, depth).advanced(-gap))


def _stop_short(arbiter: Arbiter, element: Element, wish: Pose) -> Proposal | None:
    position = arbiter.position
    if element.post is not None:
        edge = nearest_on_line(wish.centre, position.posts[element.post].shape.ring)
        start = edge + wish.facing * (element.troop.depth / 2)
    else:
        start = element.base.centre
        if (found := _along_a_road(arbiter, element, wish)) and found.action:
            return found
    distance = abs(wish.centre - start)
    if distance < SHORTEST:
        return None
    along = (wish.centre - start) / distance
    limit = allowance(element) - (0 if element.on_ground else element.troop.depth)
    most = min(distance, limit - TOUCH / 2)
    return arbiter.furthest(lambda paces: Move(element.id, Pose(start + along * paces, wish.facing)), most)


def _along_a_road(arbiter: Arbiter, element: Element, wish: Pose) -> Proposal | None:
    found = road_ahead(arbiter.position, element, wish.centre)
    return found and arbiter.furthest(lambda paces: Move(element.id, found[0](paces)), found[1])


def road_ahead(position: Position, element: Element, to: Point) -> tuple[Callable[[float], Pose], float] | None:
    """If an element and a point ahead of it are by one road: its pose so many paces on, and the most worth trying."""
    base = element.base
    for road in position.ground.roads:
        for track in (road.track, road.track.reversed()):
            (start, off), (end, wide) = track.locate(base.front), track.locate(to)
            if off < PULL / 2 and wide < BW / 2 and end > start > track.locate(base.rear)[0]:
                most = allowance(element, Going.ROAD)
                gated = position.approach(track.point(start + most)) is not position.approach(base.centre)
                most = min(round(end - start + base.depth / 2), most + THICKNESS * gated)
                return (lambda paces: track.pose(start + paces, base.depth)), most  # noqa: B023 (returned at once)
    return None


def set_down(
    position: Position, held: Element, others: Sequence[Element], pointer: Point, grip: Point = 0j, turn: Point = 1
) -> Proposal:
    """In deployment: one element, with any others on the ground carried along. One put on a friend changes places."""
    others = [other for other in others if other.on_ground and held.on_ground and other.id != held.id]
    facing = held.base.facing if held.on_ground else position.base_edge(held.side).inward
    wish = Pose(pointer - grip, unit(facing * turn))
    tries: list[Places] = []
    post = post_at(position, pointer)
    friend = next((e for e in position.army(held.side) if e.id != held.id and position.shape(e).holds(pointer)), None)
    if friend and not others:
        return change_places(position, held, friend)
    if not others and post is not None:
        tries.append({held.id: post})
    else:
        away = [held.id, *(other.id for other in others)]
        for pose in (*magnets(position, held, wish, turn != 1, away)[:2], wish):
            carried = {
                other.id: other.base.pose.turned(pose.facing / facing, held.base.centre).shifted(
                    pose.centre - held.base.centre
                )
                for other in others
            }
            tries.append({held.id: pose, **carried})
    for places in tries:
        action = Deploy(tuple(places.items()))
        verdict = deploy(position, held.side, action)
        if not isinstance(verdict, Refusal):
            unmoved = all(position.elements[number].place == place for number, place in places.items())
            return Proposal() if unmoved else Proposal(action, places)
    assert isinstance(verdict, Refusal)
    return Proposal(refusal=verdict, refused=tries[-1])


def change_places(position: Position, one: Element, other: Element) -> Proposal:
    """Its action is a `Deploy`, which does what a `Swap` of the two would."""
    swapped = swap(position, one.side, Swap(one.id, other.id))
    if isinstance(swapped, Refusal):
        return Proposal(refusal=swapped, refused={} if other.place is None else {one.id: other.place})
    places = {n: place for n in (one.id, other.id) if (place := swapped.elements[n].place) is not None}
    return Proposal(Deploy(tuple(places.items())), places)
