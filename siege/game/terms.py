"""What every game says to those who play it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct


class Refusal(Struct, frozen=True):
    """Why something may not be done: the rule's id, and a sentence with the figures."""

    rule: str
    message: str


class Modifier(Struct, frozen=True):
    """One line of a sum: its value, the rule's id, and a few words."""

    value: int
    rule: str
    label: str


class Decision(Struct, frozen=True, tag=True):
    """The game waits for one of its players, who is named by `side`."""

    side: Any


class Chance(Struct, frozen=True, tag=True):
    """The game waits for so many six-sided dice. `purpose` says what for, where the state does not show it."""

    dice: int
    purpose: str = ""


class Roll(Struct, frozen=True, tag=True):
    """The action that answers `Chance`."""

    dice: tuple[int, ...]


class Lot(Struct, frozen=True, tag=True):
    """The game waits for `count` of `items` to be drawn blind, none of them twice."""

    items: tuple[str, ...]
    count: int
    purpose: str


class Drawn(Struct, frozen=True, tag=True):
    """The action that answers `Lot`, with indices among its items."""

    picks: tuple[int, ...]


class Over(Struct, frozen=True, tag=True):
    """The game waits for nothing more."""


class State(Protocol):
    @property
    def waiting(self) -> Decision | Chance | Lot | Over: ...


S = TypeVar("S", bound=State)
A = TypeVar("A")
E = TypeVar("E")


@dataclass(frozen=True)
class Game(Generic[S, A, E]):
    """A game's one way forward. `apply` runs on to the next decision, and never changes the state that it is given."""

    apply: Callable[[S, A | Roll], tuple[S, tuple[E, ...]] | Refusal]
