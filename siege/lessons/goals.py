"""What a lesson can ask for, and whether a step of a game did it."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from siege.battle import events
from siege.battle.engagement import is_fighting_to_front, is_overlapping
from siege.battle.events import How
from siege.battle.forces import Side
from siege.battle.position import Approach, Position
from siege.battle.state import Battle
from siege.game.history import Step
from siege.rome import events as round_events
from siege.table.bases import Aspect


class Deed(StrEnum):
    MOVE = "move"
    CONTACT = "contact"
    OVERLAP = "overlap"
    FLANK = "flank"
    ATTACK = "attack"
    ENTER = "enter"
    GO_IN = "go-in"
    GO_OUT = "go-out"

    FIGHT = "fight"
    FOLLOW = "follow"
    DESTROY = "destroy"
    TAKE = "take"
    HOLD = "hold"
    WIN = "win"

    SITE = "site"

    PURSUE = "pursue"
    BLOCKADE = "blockade"
    DESPOIL = "despoil"

    @property
    def is_an_order(self) -> bool:
        """Whether it is done by moving, and so costs a PIP."""
        return self in ORDERS


ORDERS = (Deed.MOVE, Deed.CONTACT, Deed.OVERLAP, Deed.FLANK, Deed.ATTACK, Deed.ENTER, Deed.GO_IN, Deed.GO_OUT)
IN_BATTLE = (*ORDERS, Deed.FIGHT, Deed.FOLLOW, Deed.DESTROY, Deed.TAKE, Deed.HOLD, Deed.WIN)
IN_THE_ROUND = {
    Deed.PURSUE: round_events.Pursued,
    Deed.BLOCKADE: round_events.Blockaded,
    Deed.DESPOIL: round_events.Despoiled,
}


class Goal(Struct, frozen=True):
    """A deed for `side` to do: if they are given, with that element, at that post, and with so many in one order."""

    deed: Deed
    side: Side
    element: int | None = None
    post: int | None = None
    together: int = 1


def is_met(goal: Goal, step: Step[Battle, Any, events.Event], time_is_up: bool = False) -> bool:
    battle, position = step.state, step.state.position
    if goal.deed is Deed.WIN:
        return bool(battle.ending and battle.ending.winner is goal.side)
    if goal.deed is Deed.HOLD:
        beaten = battle.ending and battle.ending.winner is not goal.side
        return time_is_up and not beaten and goal.post is not None and position.holds[goal.post].side is goal.side
    return any(_shows(goal, position, event) for event in step.events)


def _shows(goal: Goal, position: Position, event: events.Event) -> bool:
    def is_meant(number: int | None) -> bool:
        return number is not None and position.elements[number].side is goal.side and goal.element in (None, number)

    match goal.deed, event:
        case _, events.Ordered(elements) if goal.deed.is_an_order:
            arrived = (_has_arrived(goal, position, number) for number in elements if is_meant(number))
            return len(elements) >= goal.together and any(arrived)
        case Deed.FIGHT, events.Fought(fight):
            return (is_meant(fight.element) or is_meant(fight.opponent)) and goal.post in (None, fight.post)
        case Deed.FOLLOW, events.Moved(element, How.FOLLOWS_UP):
            return is_meant(element)
        case Deed.DESTROY, events.Lost(element):
            return position.elements[element].side is not goal.side
        case Deed.TAKE, events.Captured(post, side):
            return side is goal.side and goal.post in (None, post)
    return False


def _has_arrived(goal: Goal, position: Position, number: int) -> bool:
    element = position.elements[number]
    match goal.deed:
        case Deed.CONTACT:
            return element.attacking is None and is_fighting_to_front(position, element)
        case Deed.OVERLAP:
            return is_overlapping(position, element)
        case Deed.FLANK:
            return any(c.element.id == number and c.aspect is not Aspect.FRONT for c in position.contacts)
        case Deed.ATTACK:
            return element.attacking is not None and goal.post in (None, element.attacking)
        case Deed.ENTER:
            return element.post is not None and goal.post in (None, element.post)
        case Deed.GO_IN | Deed.GO_OUT:
            wanted = Approach.INSIDE if goal.deed is Deed.GO_IN else Approach.OUTSIDE
            return element.on_ground and position.approach(element.base.centre) is wanted
    return True
