"""An umpire's changes. They keep to no rule of play, but leave only positions that could stand on a table."""

from msgspec.structs import replace

from siege.battle.actions import Change, GiveMove, HandOver, LoadDice, PutDown, Recast, TakeOff
from siege.battle.draft import Draft
from siege.battle.events import Event, Umpired
from siege.battle.forces import Fate, Place, Side
from siege.battle.moves import begin_assault
from siege.battle.orders import is_a_place
from siege.battle.position import Hold, Position
from siege.battle.posts import approach_of, must_fight, unfit_to_hold
from siege.battle.state import Battle, Bound, Ordering
from siege.battle.troops import TROOPS
from siege.battle.ways import no_room
from siege.game.dice import FACES
from siege.game.terms import Refusal
from siege.table.bases import Base, fronting
from siege.works.posts import Kind

MOST_LOADED = 12
"""Fights for which dice can be fixed at once."""


def intervene(battle: Battle, change: Change, events: list[Event]) -> Battle | Refusal:
    changed = malformed(battle.position, change) or _changed(battle, change)
    if not isinstance(changed, Refusal):
        events.append(Umpired(change))
    return changed


def as_loaded(battle: Battle, dice: tuple[int, ...]) -> tuple[Battle, tuple[int, ...]]:
    """The dice that count: for a fight, the next that the umpire has fixed, if there are any."""
    fight = battle.bound.fight
    if not (fight and battle.loaded):
        return battle, dice
    attacker_first = battle.position.elements[fight.element].side is Side.ATTACKER
    return replace(battle, loaded=battle.loaded[1:]), battle.loaded[0][:: 1 if attacker_first else -1]


def malformed(position: Position, change: Change) -> Refusal | None:
    """Whether it names something that does not exist."""
    match change:
        case PutDown() | TakeOff() | Recast() if not 0 <= change.element < len(position.elements):
            return Refusal("bound", "There is no such element.")
        case PutDown(_, place) | HandOver(place) if not is_a_place(position, place):
            return Refusal("clear-way", "There is no such place.")
        case Recast(_, code) if code not in TROOPS:
            return Refusal("factor", "There is no such troop type.")
        case GiveMove(_, pips) if not (pips and all(0 <= left <= max(FACES) for left in pips)):
            return Refusal("pips", f"A command has from 0 to {max(FACES)} PIPs.")
        case LoadDice(dice) if len(dice) > MOST_LOADED or not all(die in FACES for pair in dice for die in pair):
            return Refusal("bound", f"Dice are from 1 to 6, and can be fixed for {MOST_LOADED} fights at most.")
    return None


def _changed(battle: Battle, change: Change) -> Battle | Refusal:
    if isinstance(change, LoadDice):
        return replace(battle, loaded=change.dice)
    if isinstance(change, GiveMove):
        return _give_move(battle, change)
    if not isinstance(battle.waiting, Ordering):
        return Refusal("bound", "The table is changed only while a side is moving. Give one the move first.")
    match change:
        case PutDown(element, place):
            position = put_down(battle.position, element, place)
        case TakeOff(element, lost):
            gone = replace(battle.position.elements[element], place=None, attacking=None)
            position = battle.position.with_elements(replace(gone, fate=Fate.DESTROYED if lost else None))
        case Recast():
            position = _recast(battle.position, change)
        case HandOver():
            position = _hand_over(battle.position, change)
    return position if isinstance(position, Refusal) else replace(battle, position=_without_idle_assaults(position))


def _give_move(battle: Battle, change: GiveMove) -> Battle | Refusal:
    """To the side that is already moving, this only sets its PIPs."""
    commands = len(battle.army(change.side).commands)
    if len(change.pips) != commands:
        return Refusal("pips", f"The {change.side} needs PIPs for each of its commands, and has {commands}.")
    moving = battle.waiting == Ordering(change.side)
    bound = battle.bound if moving else Bound(max(battle.bound.number, 1), change.side)
    return replace(battle, bound=replace(bound, pips=change.pips), waiting=Ordering(change.side))


def put_down(position: Position, number: int, place: Place) -> Position | Refusal:
    """In a post, it takes that post. Flush with one that it could attack, it attacks."""
    element = replace(position.elements[number], place=place, attacking=None, fate=None)
    if isinstance(place, int):
        refusal = unfit_to_hold(position, element, place)
    else:
        refusal = no_room(position, Base(place, element.troop.depth), (number,))
    if refusal:
        return refusal
    draft = Draft(position.with_elements(element))
    if isinstance(place, int):
        draft.capture(place, element.side)
    else:
        begin_assault(draft, element)
    return draft.position


def _recast(position: Position, change: Recast) -> Position | Refusal:
    """Its front edge stays where it was."""
    old = position.elements[change.element]
    recast = position.with_elements(replace(old, code=change.code))
    if old.place is None:
        return recast
    place = fronting(old.base.front, old.base.facing, TROOPS[change.code].depth) if old.on_ground else old.place
    return put_down(recast, old.id, place)


def _hand_over(position: Position, change: HandOver) -> Position | Refusal:
    post, garrison = position.posts[change.post], position.garrisons.get(change.post)
    if garrison and garrison.side is not change.side:
        return Refusal("control", f"The {garrison.side} has an element in {post.name}. Move it out first.")
    lost = change.side is not (position.camp_side(change.post) or Side.DEFENDER)
    if change.civilians and (lost or post.kind not in (Kind.BASTION, Kind.CAMP)):
        return Refusal("denizens", "Civilians hold only their own side's bastions and camps.")
    return position.with_hold(change.post, Hold(change.side, change.taken or lost, change.civilians))


def _without_idle_assaults(position: Position) -> Position:
    """Nobody goes on attacking a post that no longer has to be fought for."""
    idle = [
        replace(element, attacking=None)
        for element in position.elements
        if element.attacking is not None
        and not must_fight(position, element.side, element.attacking, approach_of(position, element))
    ]
    return position.with_elements(*idle)
