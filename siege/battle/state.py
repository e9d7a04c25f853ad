"""A battle at one moment, and what it waits for."""

from enum import StrEnum

from msgspec import Struct

from siege.battle.forces import Army, Side
from siege.battle.position import Position
from siege.game.terms import Chance, Decision, Over


class LostPost(StrEnum):
    """What the attacker's bastions and gates count against each defending command."""

    TWO = "two"
    EACH = "each"
    CUMULATIVE = "cumulative"


class Options(Struct, frozen=True):
    nightfall: int = 16
    """Bounds for each side."""
    lost_post: LostPost = LostPost.TWO


class Fight(Struct, frozen=True):
    """A close combat or, if `shot`, a volley, in which `element` rolls the first die.

    At a post, `element` is the assailant or shooter and `opponent` the garrison: None for civilians or an empty post.
    """

    element: int
    opponent: int | None
    post: int | None = None
    shot: bool = False
    joined_by: tuple[int, ...] = ()
    """The other shooters of a volley."""
    answered_by: tuple[int, ...] = ()
    """If the target shoots back: itself, and then those that join it."""


class Bound(Struct, frozen=True):
    """One side's turn. `number` counts each side's bounds from 1, and is 0 during deployment."""

    number: int
    side: Side
    pips: tuple[int, ...] = ()
    """Left to each command."""
    moved: tuple[int, ...] = ()
    """An element's id for each move that it made, in order."""
    held: tuple[int, ...] = ()
    """Demoralised elements that have been held in place."""
    aims: tuple[Fight, ...] = ()
    """Each shooter that has yet to shoot, with its target."""
    fights: tuple[Fight, ...] = ()
    """The close combats yet to be fought."""
    fight: Fight | None = None
    """What the awaited dice are for. With none, they are for PIPs."""


class Deploying(Decision, frozen=True):
    """Answered by `Deploy`, `PitchCamp` and `Rank`, as often as liked, and then `Ready`."""

    side: Side


class Swapping(Decision, frozen=True):
    """In the field the defender may still exchange `left` pairs of elements. Answered by `Swap`, or `Ready`."""

    side: Side
    left: int


class Ordering(Decision, frozen=True):
    """Answered by orders and `HoldFast`, and then `EndMoves`; or by the attacker's `CallOff`."""

    side: Side


class Aiming(Decision, frozen=True):
    """One shooter has several targets. Answered by `Choose`."""

    side: Side
    fights: tuple[Fight, ...]


class Choosing(Decision, frozen=True):
    """Which volley or close combat comes next. Answered by `Choose`."""

    side: Side
    fights: tuple[Fight, ...]


class Following(Decision, frozen=True):
    """`element` may follow `enemy`, which recoiled through `gate`. Answered by `Follow`."""

    side: Side
    element: int
    enemy: int
    gate: int


class Exerting(Decision, frozen=True):
    """The commander in chief's +1 would change what these dice did in `bound.fight`. Answered by `Exert`.

    `efforts` holds the other side if it has just added its own, and `declined` if it has just chosen not to.
    """

    side: Side
    dice: tuple[int, ...]
    efforts: tuple[Side, ...] = ()
    declined: tuple[Side, ...] = ()


Waiting = Deploying | Swapping | Ordering | Aiming | Choosing | Exerting | Following | Chance | Over


class Ending(StrEnum):
    DEFENDER_DEFEATED = "defender-defeated"
    WORKS_TAKEN = "works-taken"
    ATTACKER_DEFEATED = "attacker-defeated"
    CALLED_OFF = "called-off"
    NIGHTFALL = "nightfall"

    @property
    def winner(self) -> Side:
        return Side.ATTACKER if self in (Ending.DEFENDER_DEFEATED, Ending.WORKS_TAKEN) else Side.DEFENDER

    @property
    def rule(self) -> str:
        return "works-taken" if self is Ending.WORKS_TAKEN else "assault-ends"


class Battle(Struct, frozen=True):
    attacker: Army
    defender: Army
    options: Options
    position: Position
    bound: Bound
    waiting: Waiting
    post_losses: int = 0
    """What the `cumulative` option has added for good."""
    ending: Ending | None = None
    efforts_spent: tuple[Side, ...] = ()
    loaded: tuple[tuple[int, int], ...] = ()
    """The dice that the umpire has fixed for the next fights: the attacker's and the defender's."""

    @property
    def is_big(self) -> bool:
        return len(self.attacker.commands) > 1 or len(self.defender.commands) > 1

    def army(self, side: Side) -> Army:
        return self.attacker if side is Side.ATTACKER else self.defender
