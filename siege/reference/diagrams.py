"""A diagram as data: a position or a layout, what is tried in it, and what it claims that the engine will say."""

from functools import cache

from msgspec import Struct

from siege.battle.forces import Side
from siege.reference.data import read
from siege.table.terrain import TerrainKind


class Spot(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """In a `post`; against the face of one that it `storms`, so far to the `left` of the middle; or on the ground.

    `at` is the middle of the front edge, and the way that it faces in degrees from east.
    """

    at: tuple[float, float, float] | None = None
    post: str = ""
    storms: str = ""
    inside: bool = False
    left: float = 0


class Piece(Spot, frozen=True, kw_only=True):
    code: str
    general: bool = False


class Attempt(Spot, frozen=True, kw_only=True):
    """An order for one element to go to the spot, or for a group to `wheel` and go `ahead`.

    It claims to cost so many `pips`, or to be `refused` by that rule.
    """

    who: tuple[str, ...]
    wheel: float = 0
    ahead: float = 0
    pips: int | None = None
    refused: str | None = None


class Clash(Struct, frozen=True, forbid_unknown_fields=True):
    """The fight of `who`, whose factor and die come first. `then` claims all that the dice do to each element."""

    who: str
    factors: tuple[int, int]
    dice: tuple[int, int] | None = None
    then: dict[str, str] = {}


class Diagram(Struct, frozen=True, forbid_unknown_fields=True):
    """On the standard map, with `side` to move in its first bound. `view` is the centre and width of what is shown.

    `shoots` claims whom an element can hit. One with `bastions` is instead a layout, which claims the rules that it
    `breaks`, and the lengths of its wall `sections`.
    """

    rules: tuple[str, ...]
    caption: str
    view: tuple[float, float, float]
    attacker: dict[str, Piece] = {}
    defender: dict[str, Piece] = {}
    side: Side = Side.ATTACKER
    terrain: tuple[tuple[TerrainKind, float, float, float], ...] = ()
    denizens: bool = False
    zones: tuple[str, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    clashes: tuple[Clash, ...] = ()
    shoots: dict[str, tuple[str, ...]] = {}
    bastions: tuple[tuple[float, float], ...] = ()
    width: float = 2400
    breaks: tuple[str, ...] = ()
    sections: tuple[int, ...] = ()

    @property
    def words(self) -> str:
        return " ".join(self.caption.split())


@cache
def diagrams() -> dict[str, Diagram]:
    return read("diagrams", dict[str, Diagram])


def diagram_of(rule: str) -> str | None:
    """The name of the one that shows a rule."""
    return next((name for name, diagram in diagrams().items() if rule in diagram.rules), None)
