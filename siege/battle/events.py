"""What happened, for the log, the animation and the statistics. No rule reads an event."""

from enum import StrEnum

from msgspec import Struct

from siege.battle.actions import Change
from siege.battle.forces import Fate, Place, Side
from siege.battle.state import Ending, Fight
from siege.game.terms import Modifier
from siege.table.shapes import Line


class Result(StrEnum):
    """How one total compares with the other."""

    DOUBLES = "doubles"
    BEATS = "beats"
    EQUAL = "equal"
    BEATEN = "beaten"
    DOUBLED = "doubled"


class Outcome(StrEnum):
    """What finally becomes of one side of a fight. An empty post that is taken counts as destroyed."""

    NOTHING = "nothing"
    RECOILS = "recoils"
    FLEES = "flees"
    DESTROYED = "destroyed"


class Sum(Struct, frozen=True):
    """All that one side adds to its die."""

    modifiers: tuple[Modifier, ...]

    @property
    def factor(self) -> int:
        return sum([modifier.value for modifier in self.modifiers])


class How(StrEnum):
    MOVES = "moves"
    BREAKS_OFF = "breaks-off"
    TURNS = "turns"
    RECOILS = "recoils"
    PUSHED = "pushed"
    FLEES = "flees"
    FOLLOWS_UP = "follows-up"
    DRIVEN_DOWN = "driven-down"
    STORMS_IN = "storms-in"


class _Event(Struct, frozen=True, tag=True):
    pass


class Deployed(_Event, frozen=True):
    side: Side


class BoundBegan(_Event, frozen=True):
    number: int
    side: Side


class PipsRolled(_Event, frozen=True):
    """For each command."""

    side: Side
    pips: tuple[int, ...]


class Ordered(_Event, frozen=True):
    """PIPs were spent. What the elements did follows."""

    elements: tuple[int, ...]
    costs: tuple[Modifier, ...]


class Moved(_Event, frozen=True):
    """`via` is where the centre went between the two places, and `gate` the one that it passed through."""

    element: int
    how: How
    start: Place
    end: Place
    via: Line = ()
    gate: int | None = None


class Held(_Event, frozen=True):
    """A PIP kept demoralised elements in place."""

    elements: tuple[int, ...]


class Attacked(_Event, frozen=True):
    """An element began to storm a post."""

    element: int
    post: int


class Fought(_Event, frozen=True):
    """Each pair is the fight's element and then its opponent; `result` is the element's. Outcome moves follow."""

    fight: Fight
    sums: tuple[Sum, Sum]
    dice: tuple[int, int]
    result: Result
    outcomes: tuple[Outcome, Outcome]


class Lost(_Event, frozen=True):
    """`rule` is the id of the rule that cost it its place."""

    element: int
    place: Place
    fate: Fate
    rule: str


class CiviliansLost(_Event, frozen=True):
    post: int
    surrendered: bool


class Captured(_Event, frozen=True):
    """A post changed hands."""

    post: int
    side: Side


class Demoralised(_Event, frozen=True):
    side: Side
    command: int


class Ended(_Event, frozen=True):
    ending: Ending


class Umpired(_Event, frozen=True):
    change: Change


Event = (
    Deployed
    | BoundBegan
    | PipsRolled
    | Ordered
    | Moved
    | Held
    | Attacked
    | Fought
    | Lost
    | CiviliansLost
    | Captured
    | Demoralised
    | Ended
    | Umpired
)
