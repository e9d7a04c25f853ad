"""All that a player can ask of a battle."""

from msgspec import Struct

from siege.battle.forces import Place, Side
from siege.battle.state import Fight
from siege.game.terms import Roll
from siege.table.bases import Pose
from siege.table.shapes import Point


class _Action(Struct, frozen=True, tag=True):
    pass


class Deploy(_Action, frozen=True):
    """Set down, or move, any of the deploying side's elements: each is an id and its place."""

    places: tuple[tuple[int, Place], ...]


class PitchCamp(_Action, frozen=True):
    """Move the camp along its base edge to be as near as it can to a point."""

    near: Point


class Rank(_Action, frozen=True):
    """The commands that are not allies, from the one that is to take the highest PIP die."""

    commands: tuple[int, ...]


class Swap(_Action, frozen=True):
    """Two elements change places, each with its front edge where the other's was."""

    one: int
    other: int


class Ready(_Action, frozen=True):
    pass


class Move(_Action, frozen=True):
    """One element, to the ground or to a post.

    Ending flush with a post that must be fought for attacks it, even without moving. From one post to the next is a
    walk along the wall if that is empty, and an attack if it is held.
    """

    element: int
    to: Place


class Leg(Struct, frozen=True):
    """A wheel of so many degrees to the left (negative for the right), and then so many paces straight ahead."""

    wheel: float = 0.0
    ahead: float = 0.0


class Advance(_Action, frozen=True):
    """A group, as one body. `slide` is a last shift to the left (negative for the right) to line up with enemy."""

    elements: tuple[int, ...]
    legs: tuple[Leg, ...]
    slide: float = 0.0


class March(_Action, frozen=True):
    """A column, or a group that forms one. The first element leads, to `to`; the rest follow in the order given."""

    elements: tuple[int, ...]
    to: Pose


class HoldFast(_Action, frozen=True):
    """Keep a demoralised element or group from fleeing in this bound."""

    elements: tuple[int, ...]


class EndMoves(_Action, frozen=True):
    pass


class Choose(_Action, frozen=True):
    fight: Fight


class Exert(_Action, frozen=True):
    now: bool


class Follow(_Action, frozen=True):
    through: bool


class CallOff(_Action, frozen=True):
    pass


class PutDown(_Action, frozen=True):
    """The umpire sets any element down, from wherever it was, wherever there is room."""

    element: int
    place: Place


class TakeOff(_Action, frozen=True):
    """The umpire has an element off the table: as a loss, or only set aside."""

    element: int
    lost: bool = False


class Recast(_Action, frozen=True):
    """The umpire changes an element's troop type."""

    element: int
    code: str


class HandOver(_Action, frozen=True):
    """The umpire says who controls a post, whether it has been taken, which opens a gate, and if it has civilians."""

    post: int
    side: Side
    taken: bool = False
    civilians: bool = False


class GiveMove(_Action, frozen=True):
    """The umpire has a side give orders now, with these PIPs for each command."""

    side: Side
    pips: tuple[int, ...]


class LoadDice(_Action, frozen=True):
    """The umpire fixes the dice of the next fights: for each, the attacker's and then the defender's."""

    dice: tuple[tuple[int, int], ...]


Change = PutDown | TakeOff | Recast | HandOver | GiveMove | LoadDice
Order = Move | Advance | March
Action = (
    Deploy | PitchCamp | Rank | Swap | Ready | Order | HoldFast | EndMoves | Choose | Exert | Follow | CallOff | Roll
) | Change
