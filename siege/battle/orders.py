"""Judging an order: whether it may be given, what it costs, and where it leaves everyone."""

from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from siege.battle.actions import Advance, March, Move, Order
from siege.battle.columns import march
from siege.battle.draft import Draft
from siege.battle.engagement import has_joined_in, in_close_combat
from siege.battle.events import Event
from siege.battle.forces import Element, Place
from siege.battle.groups import advance
from siege.battle.moves import Ways, move
from siege.battle.pips import costs
from siege.battle.position import Position
from siege.battle.state import Battle, Bound, Ordering
from siege.battle.troops import Arm
from siege.battle.ways import Going, Way
from siege.game.terms import Modifier, Refusal
from siege.table.measures import BW, TOUCH
from siege.table.shapes import Convex, strip, unit

BEYOND_ANY_TABLE = 1e6
"""Larger figures are refused before they can overflow."""
MOST_LEGS = 32


class Plan(Struct, frozen=True):
    """A legal order: the position that it leaves, how each element goes, and the PIPs line by line."""

    position: Position
    events: tuple[Event, ...]
    ways: Ways
    costs: tuple[Modifier, ...]

    @property
    def pips(self) -> int:
        return sum([cost.value for cost in self.costs])

    @property
    def length(self) -> float:
        return max(way.length for way in self.ways.values())


def movers(order: Order) -> tuple[int, ...]:
    return (order.element,) if isinstance(order, Move) else order.elements


def is_a_place(position: Position, place: Place) -> bool:
    if isinstance(place, int):
        return 0 <= place < len(position.posts)
    parts = place.centre.real, place.centre.imag, place.facing.real, place.facing.imag
    return all(abs(part) < BEYOND_ANY_TABLE for part in parts) and abs(abs(place.facing) - 1) < 1e-9


def judge(battle: Battle, order: Order) -> Plan | Refusal:
    return _judge(_Itself(battle), order)


class _Itself:
    """Equal only to the very same battle, which is quick to tell."""

    __slots__ = ("battle",)

    def __init__(self, battle: Battle) -> None:
        self.battle = battle

    def __hash__(self) -> int:
        return id(self.battle)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Itself) and other.battle is self.battle


@lru_cache(maxsize=64)
def _judge(same: _Itself, order: Order) -> Plan | Refusal:
    """It remembers, because an order is nearly always given just after it has been asked about."""
    battle = same.battle
    position, bound = battle.position, battle.bound
    if not isinstance(battle.waiting, Ordering):
        return Refusal("bound", "Orders are given after the PIPs are rolled, and before the fighting.")
    if refusal := _malformed(position, bound, order):
        return refusal
    draft = Draft(position)
    match order:
        case Move():
            ways = move(draft, order)
        case Advance():
            ways = advance(draft, order)
        case March():
            ways = march(draft, order)
    if isinstance(ways, Refusal):
        return ways
    if refusal := _no_further_move(position, draft.position, bound, ways):
        return refusal
    plan = Plan(draft.position, tuple(draft.events), ways, costs(position, draft.position, ways, bound.number == 1))
    left = bound.pips[position.elements[movers(order)[0]].command]
    if plan.pips <= left:
        return plan
    if not left:
        return Refusal("pips", "No PIPs are left.")
    extras = " and ".join(cost.label for cost in plan.costs[1:])
    verb = "costs one more" if len(plan.costs) == 2 else "cost one more each"
    return Refusal(plan.costs[1].rule, f"Needs {plan.pips} PIPs, {left} left: {extras} {verb}.")


def _malformed(position: Position, bound: Bound, order: Order) -> Refusal | None:
    ids = movers(order)
    if not ids or len(set(ids)) < len(ids) or not all(0 <= mover < len(position.elements) for mover in ids):
        return Refusal("group", "An order names each of its elements once.")
    members = [position.elements[mover] for mover in ids]
    if any(member.side is not bound.side or member.place is None for member in members):
        return Refusal("bound", f"Only the {bound.side}'s elements on the table can move in this bound.")
    if any(member.command != members[0].command for member in members):
        return Refusal("group", "A group is all of one command.")
    if members[0].demoralised:
        return Refusal("demoralised", "Its command is demoralised: a PIP can only hold it in place.")
    if not isinstance(order, Move) and len(ids) < 2:
        return Refusal("group", "A group is at least two elements.")
    if not isinstance(order, Advance):
        exists = is_a_place(position, order.to)
    elif len(order.legs) > MOST_LEGS:
        return Refusal("group-move", f"A group's move has {MOST_LEGS} legs at most.")
    else:
        exists = all(abs(paces) < BEYOND_ANY_TABLE for paces in (order.slide, *(leg.ahead for leg in order.legs)))
    return None if exists else Refusal("clear-way", "There is no such place.")


def moves_again_only_to_fight(element: Element) -> bool:
    return element.arm in (Arm.Wb, Arm.SCh)


def may_move_again(element: Element, bound: Bound) -> bool:
    """Whether it has a further move of its own kind. Anything else has one only along a road."""
    if moves_again_only_to_fight(element):
        return bound.moved.count(element.id) < 2
    return element.arm is Arm.LH or (element.arm is Arm.Ps and bound.number == 1)


def _no_further_move(before: Position, after: Position, bound: Bound, ways: Ways) -> Refusal | None:
    for mover, way in ways.items():
        if mover not in bound.moved:
            continue
        element = before.elements[mover]
        if in_close_combat(before, element):
            return Refusal("further-moves", "It has already moved into close combat.")
        if way.going is Going.ROAD and not any(in_close_combat(after, after.elements[other]) for other in ways):
            continue
        if not may_move_again(element, bound):
            return Refusal("further-moves", "It has moved. It can move again only along a road, and not into contact.")
        if element.arm is Arm.LH and not _keeps_its_distance(before, element, after.shape(after.elements[mover]), way):
            return Refusal(
                "further-moves", "Light horse move again only if they stay over a base width from the enemy."
            )
        if moves_again_only_to_fight(element) and not any(
            has_joined_in(after, after.elements[other]) for other in ways
        ):
            return Refusal("further-moves", "Its second move must end in contact, in overlap or as rear support.")
    return None


def _keeps_its_distance(position: Position, element: Element, end: Convex, way: Way) -> bool:
    lanes = [strip(a, unit(b - a), abs(b - a), BW) for a, b in pairwise(way.path) if abs(b - a) > TOUCH]
    enemies = [position.shape(enemy) for enemy in position.army(element.side.enemy)]
    return not any(
        shape.may_be_within(enemy, BW + TOUCH) and shape.distance(enemy) <= BW + TOUCH
        for shape in (position.shape(element), end, *lanes)
        for enemy in enemies
    )
