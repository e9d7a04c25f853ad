"""What only a big battle has: ranked PIP dice, demoralised commands, and the commander in chief's one effort."""

from collections.abc import Sequence

from msgspec.structs import replace

from siege.battle.actions import HoldFast
from siege.battle.draft import Draft
from siege.battle.engagement import in_close_combat
from siege.battle.events import Demoralised, Sum
from siege.battle.flight import flee
from siege.battle.forces import Army, Element, Side
from siege.battle.groups import not_a_group
from siege.battle.outcomes import compare
from siege.battle.position import Position
from siege.battle.state import Battle, Bound, Fight
from siege.battle.sums import sums
from siege.battle.victory import losses
from siege.game.terms import Modifier, Refusal
from siege.table.measures import ranked

EFFORT = Modifier(+1, "chiefs-effort", "the commander in chief's effort")


def ranking(army: Army) -> tuple[int, ...]:
    """The commands that share their dice, from the one that takes the highest."""
    own = [number for number, command in enumerate(army.commands) if not command.allied]
    return tuple(sorted(own, key=lambda number: army.commands[number].rank))


def rank(army: Army, order: Sequence[int]) -> Army | Refusal:
    if sorted(order) != sorted(ranking(army)):
        return Refusal("command-dice", "Rank each command once, leaving out any ally: an ally keeps its own die.")
    ranks = {number: place for place, number in enumerate(order)}
    return replace(army, commands=tuple(replace(c, rank=ranks.get(n, 0)) for n, c in enumerate(army.commands)))


def share_out(army: Army, dice: Sequence[int]) -> tuple[int, ...]:
    """Each command's PIPs, from one die rolled for each."""
    order = ranking(army)
    shared = dict(zip(order, sorted((dice[number] for number in order), reverse=True), strict=True))
    return tuple(shared.get(number, die) for number, die in enumerate(dice))


def demoralise(draft: Draft, battle: Battle) -> None:
    for general in battle.position.elements if battle.is_big else ():
        side, command = general.side, general.command
        if general.general and not general.demoralised and losses(battle, side, command).is_broken:
            shaken = [replace(element, demoralised=True) for element in draft.position.command(side, command)]
            draft.position = draft.position.with_elements(*shaken)
            draft.events.append(Demoralised(side, command))


def wavering(position: Position, bound: Bound) -> list[Element]:
    """Those that will flee when this bound's moves end, unless they are held."""
    return [
        element
        for element in position.on_ground
        if element.demoralised
        and element.side is bound.side
        and element.id not in bound.held
        and not in_close_combat(position, element)
    ]


def cannot_hold(position: Position, bound: Bound, action: HoldFast) -> Refusal | None:
    waverers = {element.id: element for element in wavering(position, bound)}
    if not action.elements or len(set(action.elements) & set(waverers)) < len(action.elements):
        return Refusal("demoralised", "Only demoralised elements that are about to flee can be held in place.")
    members = [waverers[element] for element in action.elements]
    if any(member.command != members[0].command for member in members):
        return Refusal("group", "A group is all of one command.")
    return not_a_group(position, members) or (
        None if bound.pips[members[0].command] else Refusal("pips", "No PIPs are left.")
    )


def rout(draft: Draft, bound: Bound) -> None:
    """Those nearest home go first, and so leave room for the rest."""
    position = draft.position
    home = position.base_edge(bound.side)
    for element in sorted(
        wavering(position, bound), key=lambda e: ranked(position.ground.table.distance(e.base.centre, home))
    ):
        flee(draft, element.id, -home.inward)


def _chief_in(position: Position, fight: Fight, side: Side) -> int | None:
    """Which of the fight's two is that side's commander in chief."""
    chief = position.general(side, 0).id
    return next((n for n, element in enumerate((fight.element, fight.opponent)) if element == chief), None)


def sums_with_efforts(position: Position, fight: Fight, efforts: Sequence[Side]) -> tuple[Sum, Sum]:
    both = list(sums(position, fight))
    for side in efforts:
        if (chief := _chief_in(position, fight, side)) is not None:
            both[chief] = Sum((*both[chief].modifiers, EFFORT))
    return both[0], both[1]


def effort_would_tell(battle: Battle, fight: Fight, dice: Sequence[int], efforts: Sequence[Side], side: Side) -> bool:
    """Whether that side's commander in chief still has his +1, and it would change this result."""
    if not battle.is_big or side in battle.efforts_spent or _chief_in(battle.position, fight, side) is None:
        return False
    before, after = (sums_with_efforts(battle.position, fight, made) for made in (efforts, (*efforts, side)))
    return compare(before[0].factor + dice[0], before[1].factor + dice[1]) is not compare(
        after[0].factor + dice[0], after[1].factor + dice[1]
    )
