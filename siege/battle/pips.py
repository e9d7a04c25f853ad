"""What an order costs."""

from collections.abc import Sequence

from siege.battle.forces import Element
from siege.battle.moves import Ways
from siege.battle.position import Approach, Position
from siege.battle.posts import is_shut_gate
from siege.battle.troops import Arm
from siege.game.terms import Modifier
from siege.table.measures import TOUCH
from siege.table.shapes import Point, link_between, segments_cross
from siege.table.terrain import TerrainKind
from siege.works.posts import Kind

HARD_TO_MOVE = (Arm.El, Arm.Hd, Arm.Art)
COMMAND_RANGE = 1200.0
HIDDEN_RANGE = 600.0
"""With the wall, a crest, a wood, a camp or a bastion between."""


def costs(before: Position, after: Position, ways: Ways, first_bound: bool) -> tuple[Modifier, ...]:
    movers = [before.elements[mover] for mover in ways]
    moves = [(mover, after.elements[mover.id]) for mover in movers]
    if all(start.place == end.place for start, end in moves):
        return (Modifier(1, "pips", "an attack"),)
    found = [Modifier(1, "pips", "a move")]
    if any(_uses_shut_gate(before, start, end, ways[start.id].gate) for start, end in moves):
        found.append(Modifier(1, "through-the-gate", "a shut gate"))
    if first_bound:
        return tuple(found)
    if slow := next((mover for mover in movers if mover.arm in HARD_TO_MOVE), None):
        found.append(Modifier(1, "hard-to-move", f"moving {slow.troop.name}"))
    elif any(start.post != end.post and _is_in(before, e, Kind.BASTION) for start, end in moves for e in (start, end)):
        found.append(Modifier(1, "hard-to-move", "entering or leaving a bastion"))
    general = before.general(movers[0].side, movers[0].command)
    if general.place is None:
        found.append(Modifier(1, "command-range", "having no general"))
    elif general.id not in ways:
        if not any(in_command(before, general, mover) for mover in movers):
            found.append(Modifier(1, "command-range", "being far from the general"))
        if hiding := hiding_place(before, general):
            found.append(Modifier(1, "general-hidden", f"a general in a {hiding}"))
    return tuple(found)


def _is_in(position: Position, element: Element, kind: Kind) -> bool:
    return element.post is not None and position.posts[element.post].kind is kind


def _uses_shut_gate(position: Position, start: Element, end: Element, passed: int | None) -> bool:
    """Passing right through it, or between it and the outside."""
    if passed is not None:
        return is_shut_gate(position, passed)
    return any(
        one.post is not None
        and is_shut_gate(position, one.post)
        and other.on_ground
        and position.approach(other.base.centre) is Approach.OUTSIDE
        for one, other in ((start, end), (end, start))
    )


def hiding_place(position: Position, general: Element) -> str | None:
    if general.post is not None:
        kind = position.posts[general.post].kind
        return kind if kind in (Kind.BASTION, Kind.CAMP) else None
    dense = (TerrainKind.WOOD, TerrainKind.MARSH)
    return next((p.kind for p in position.ground.terrain if p.kind in dense and p.overlaps(general.base)), None)


def in_command(position: Position, general: Element, element: Element) -> bool:
    if abs(position.centre(general) - position.centre(element)) <= HIDDEN_RANGE:
        return True
    start, end = link_between(position.shape(general), position.shape(element))
    distance = abs(end - start) - TOUCH
    return distance <= HIDDEN_RANGE or (
        distance <= COMMAND_RANGE and not _is_screened(position, (general, element), start, end)
    )


def _is_screened(position: Position, pair: Sequence[Element], start: Point, end: Point) -> bool:
    on_the_works = any(e.post is not None and position.camp_side(e.post) is None for e in pair)
    if not on_the_works and len({position.approach(position.centre(element)) for element in pair}) > 1:
        return True
    own = [element.post for element in pair]
    return any(
        post.kind in (Kind.BASTION, Kind.CAMP) and number not in own and post.shape.cuts(start, end)
        for number, post in enumerate(position.posts)
    ) or any(
        piece.cuts(start, end)
        if piece.kind is TerrainKind.WOOD
        else piece.kind.is_hill and segments_cross(start, end, *piece.crest)
        for piece in position.ground.terrain
    )
