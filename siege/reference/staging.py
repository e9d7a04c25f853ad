"""A diagram set out on the real table, and the engine's answer to all that is tried in it."""

from msgspec import Struct
from msgspec.structs import replace

from siege.battle.actions import Action, Advance, Choose, EndMoves, Follow, Leg, Move, Order
from siege.battle.engagement import close_combats
from siege.battle.events import Event, Sum
from siege.battle.forces import Army, Command, Element, People, Place, Side
from siege.battle.orders import Plan, judge
from siege.battle.play import apply
from siege.battle.position import Hold, Position
from siege.battle.setup import open_battle
from siege.battle.shooting import shots
from siege.battle.state import Battle, Bound, Choosing, Fight, Following, Options, Ordering
from siege.battle.sums import sums
from siege.battle.troops import TROOPS
from siege.files.maps import read_ground
from siege.game.terms import Refusal, Roll
from siege.lessons.staging import post_named
from siege.reference.diagrams import Attempt, Clash, Diagram, Piece, Spot
from siege.table.bases import fronting
from siege.table.shapes import heading, unit
from siege.table.surface import Table
from siege.table.terrain import Terrain
from siege.works.forms import Rectangle
from siege.works.layout import Bastion, Layout
from siege.works.placement import Verdict, check

_OUT_OF_SIGHT = {Side.ATTACKER: (2320.0, 2340.0, 270.0), Side.DEFENDER: (80.0, 60.0, 90.0)}
"""Where a general stands if the diagram has no use for him."""


class Tried(Struct, frozen=True):
    order: Order
    answer: Plan | Refusal


class Weighed(Struct, frozen=True):
    """`sums` begin with that of `element`, whichever side of the fight it is."""

    element: int
    fight: Fight
    sums: tuple[Sum, ...]


class Staged(Struct, frozen=True):
    """`after` is the position that the dice leave, if any are rolled, and `events` how it came about."""

    position: Position
    ids: dict[str, int]
    tried: tuple[Tried, ...]
    weighed: tuple[Weighed, ...]
    shots: dict[int, tuple[Fight, ...]]
    after: Position | None
    events: tuple[Event, ...]


def verdict_on(diagram: Diagram) -> Verdict:
    bastions = tuple(Bastion(f"Bastion {n}", Rectangle(complex(*at))) for n, at in enumerate(diagram.bastions, 1))
    return check(Layout(table=Table(diagram.width, 2400), bastions=bastions))


def staged(diagram: Diagram) -> Staged:
    battle, ids = _set_out(diagram)
    position = battle.position
    orders = [_order(position, ids, attempt) for attempt in diagram.attempts]
    weighed = tuple(_weighed(battle, ids[clash.who]) for clash in diagram.clashes)
    rolled = [_rolled(battle, each, clash) for each, clash in zip(weighed, diagram.clashes, strict=True) if clash.dice]
    aims = {ids[name]: tuple(shots(position, position.elements[ids[name]])) for name in diagram.shoots}
    tried = tuple(Tried(order, judge(battle, order)) for order in orders)
    after, events = rolled[0] if rolled else (None, ())
    return Staged(position, ids, tried, weighed, aims, after, events)


def _place(position: Position, spot: Spot, code: str) -> Place:
    if spot.post:
        return post_named(position, spot.post)
    if spot.at:
        front, facing = complex(*spot.at[:2]), heading(spot.at[2])
    else:
        post = position.posts[post_named(position, spot.storms)]
        face = post.inner if spot.inside else post.outer
        start, end = face[len(face) // 2 - 1], face[len(face) // 2]
        facing = unit(end - start) * 1j
        front = (start + end) / 2 + facing * 1j * spot.left
    return fronting(front, facing, TROOPS[code].depth)


def _set_out(diagram: Diagram) -> tuple[Battle, dict[str, int]]:
    pieces: dict[str, Piece] = {}
    armies = []
    for side, own in zip(Side, (diagram.attacker, diagram.defender), strict=True):
        generals = {name: piece for name, piece in own.items() if piece.general}
        own = (generals or {side.value: Piece(code="4Bd", at=_OUT_OF_SIGHT[side])}) | own
        general, *troops = (piece.code for piece in own.values())
        people = People.FOREIGN if diagram.denizens and side is Side.ATTACKER else People.ROMAN
        armies.append(Army(side.title(), people, (Command("", general, tuple(troops)),)))
        pieces |= own
    terrain = tuple(
        Terrain(kind, kind, tuple(complex(x, y) + heading(30 * step) * radius for step in range(12)))
        for kind, x, y, radius in diagram.terrain
    )
    battle = open_battle(replace(read_ground("standard"), terrain=terrain), armies[0], armies[1], Options())
    position = battle.position
    for element, piece in zip(position.elements, pieces.values(), strict=True):
        position = _with_piece(position, element, piece)
    battle = replace(battle, position=position, bound=Bound(1, diagram.side, (6,)), waiting=Ordering(diagram.side))
    return battle, {name: number for number, name in enumerate(pieces)}


def _with_piece(position: Position, element: Element, piece: Piece) -> Position:
    attacking = post_named(position, piece.storms) if piece.storms else None
    element = replace(element, place=_place(position, piece, piece.code), attacking=attacking)
    if element.post is not None and element.side is Side.ATTACKER:
        position = position.with_hold(element.post, Hold(element.side, taken=True))
    return position.with_elements(element)


def _order(position: Position, ids: dict[str, int], attempt: Attempt) -> Order:
    first, *rest = (ids[name] for name in attempt.who)
    if rest:
        return Advance((first, *rest), (Leg(attempt.wheel, attempt.ahead),))
    return Move(first, _place(position, attempt, position.elements[first].code))


def _weighed(battle: Battle, element: int) -> Weighed:
    fights = close_combats(battle.position, battle.bound.side, ())
    fight = next(fight for fight in fights if element in (fight.element, fight.opponent))
    return Weighed(element, fight, sums(battle.position, fight)[:: 1 if fight.element == element else -1])


def _rolled(battle: Battle, weighed: Weighed, clash: Clash) -> tuple[Position, tuple[Event, ...]]:
    told: list[Event] = []

    def play(action: Action) -> Battle:
        outcome = apply(battle, action)
        assert not isinstance(outcome, Refusal), outcome
        told.extend(outcome[1])
        return outcome[0]

    assert clash.dice
    battle = play(EndMoves())
    if isinstance(battle.waiting, Choosing):
        battle = play(Choose(weighed.fight))
    battle = play(Roll(clash.dice[:: 1 if weighed.fight.element == weighed.element else -1]))
    if isinstance(battle.waiting, Following):
        battle = play(Follow(through=True))
    return battle.position, tuple(told)
