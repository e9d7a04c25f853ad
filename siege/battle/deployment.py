"""Setting the armies down."""

from collections.abc import Iterator

from msgspec.structs import replace

from siege.battle.actions import Deploy, Swap
from siege.battle.forces import Element, Place, Side
from siege.battle.orders import is_a_place
from siege.battle.position import Approach, Camp, Position
from siege.battle.posts import unfit_to_hold
from siege.battle.ways import Going, allowance, crosses_bad_going, no_room
from siege.game.terms import Refusal
from siege.table.bases import Base, fronting
from siege.table.measures import BW, TOUCH
from siege.table.shapes import Convex, Point, dot, strip
from siege.table.surface import Edge, Table
from siege.works.posts import Kind, Post

STAND_OFF = 600.0
"""How far from the works the attacker deploys."""

FIELD_DEPTH = 600.0
FIELD_FLANK = 300.0
SWAPS = 2


def field_zone(table: Table, edge: Edge) -> Convex:
    """Where the side with that base edge deploys for a field battle."""
    return strip(table.middle(edge), edge.inward, FIELD_DEPTH, table.length(edge) - 2 * FIELD_FLANK)


def _setting_up(position: Position) -> str:
    return "field-setup" if position.ground.is_field else "assault-setup"


def camp_on(table: Table, edge: Edge, near: Point, side: Side) -> Camp:
    along, room = edge.inward * 1j, table.length(edge) / 2 - BW
    middle = table.middle(edge) + along * min(max(dot(near - table.middle(edge), along), -room), room)
    front_right, front_left, rear_left, rear_right = outline = strip(middle, edge.inward, BW, 2 * BW).corners
    return Camp(side, Post(Kind.CAMP, "Camp", outline, (rear_right, front_right, front_left, rear_left), ()))


def pitch_camp(position: Position, side: Side, near: Point) -> Position | Refusal:
    if all(camp.side is not side for camp in position.camps):
        return Refusal("assault-setup", "The defender has no camp.")
    new = camp_on(position.ground.table, position.base_edge(side), near, side)
    if not replace(position, camps=tuple(c for c in position.camps if c.side is not side)).is_free(new.post.shape):
        return Refusal("camp", "There is no room for the camp there.")
    return replace(position, camps=tuple(new if camp.side is side else camp for camp in position.camps))


def deploy(position: Position, side: Side, action: Deploy) -> Position | Refusal:
    """All are lifted before any is set down, so two may change places."""
    ids = [element for element, _ in action.places]
    own = [element.id for element in position.elements if element.side is side]
    if len(set(ids)) < len(ids) or not all(element in own for element in ids):
        return Refusal(_setting_up(position), f"Only the {side}'s elements deploy now, each in one place.")
    position = position.with_elements(*(replace(position.elements[element], place=None) for element in ids))
    for number, place in action.places:
        element = position.elements[number]
        if not is_a_place(position, place):
            return Refusal(_setting_up(position), "There is no such place.")
        if refusal := _not_its_place(position, element, place):
            return refusal
        position = position.with_elements(replace(element, place=place))
    return position


def _not_its_place(position: Position, element: Element, place: Place) -> Refusal | None:
    if isinstance(place, int):
        return _not_its_post(position, element, place) or unfit_to_hold(position, element, place)
    base = Base(place, element.troop.depth)
    return no_room(position, base, ()) or _not_its_ground(position, element, base)


def _not_its_post(position: Position, element: Element, post: int) -> Refusal | None:
    if position.holds[post].side is not element.side:
        return Refusal(_setting_up(position), f"{position.posts[post].name} is the enemy's.")
    return None


def _not_its_ground(position: Position, element: Element, base: Base) -> Refusal | None:
    if not allowance(element, Going.BAD) and crosses_bad_going(position, (), (base,)):
        return Refusal("terrain", "Artillery cannot deploy in bad going.")
    if position.ground.is_field:
        zone = field_zone(position.ground.table, position.base_edge(element.side))
        if all(zone.holds(corner, TOUCH) for corner in base.corners):
            return None
        return Refusal(
            "field-setup",
            f"Deploy within {FIELD_DEPTH:.0f} p of your base edge, and {FIELD_FLANK:.0f} p from the sides.",
        )
    inside = position.approach(base.centre) is Approach.INSIDE
    if element.side is Side.DEFENDER:
        return None if inside else Refusal("assault-setup", "The defender deploys in the posts, or inside the city.")
    if inside:
        return Refusal("assault-setup", "The attacker deploys outside the city.")
    near = [solid for solid in position.ground.works.masonry if base.may_be_within(solid, STAND_OFF)]
    if (gap := min((base.distance(solid) for solid in near), default=STAND_OFF)) < STAND_OFF - TOUCH:
        return Refusal("assault-setup", f"Too near: {int(gap)} p from the works, and it must be {STAND_OFF:.0f} p.")
    return None


def swap(position: Position, side: Side, action: Swap) -> Position | Refusal:
    own = {element.id: element for element in position.army(side)}
    if action.one == action.other or action.one not in own or action.other not in own:
        return Refusal("field-setup", f"Swap two of the {side}'s own elements.")
    pair = own[action.one], own[action.other]
    places = tuple(
        (
            mover.id,
            fronting(other.base.front, other.base.facing, mover.troop.depth) if other.post is None else other.post,
        )
        for mover, other in (pair, pair[::-1])
    )
    return deploy(position, side, Deploy(places))


def _undeployed(position: Position, side: Side) -> list[Element]:
    return [element for element in position.elements if element.side is side and element.place is None]


def _places(position: Position, element: Element) -> Iterator[Place]:
    """Every post, and then the ground at each half base width, from its own edge outward."""
    yield from range(len(position.posts))
    table, edge, depth = position.ground.table, position.base_edge(element.side), element.troop.depth
    for rank in range(int(table.across(edge) // (BW / 2))):
        for file in range(1, int(table.length(edge) // (BW / 2))):
            front = complex(rank * BW / 2 + depth, file * BW / 2 - table.length(edge) / 2)
            yield fronting(table.middle(edge) + edge.inward * front, edge.inward, depth)


def vacancy(position: Position, side: Side) -> tuple[int, Place] | None:
    """An element that has yet to deploy and a place for it, while there is room for any."""
    for element in {element.code: element for element in reversed(_undeployed(position, side))}.values():
        for place in _places(position, element):
            if not _not_its_place(position, element, place):
                return element.id, place
    return None


def not_ready(position: Position, side: Side) -> Refusal | None:
    """Those for whom no room is left stay out of the battle, which could otherwise never begin."""
    waiting = len(_undeployed(position, side))
    return Refusal(_setting_up(position), f"{waiting} still to deploy.") if vacancy(position, side) else None
