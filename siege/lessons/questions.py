"""What a question is, and the pieces from which every kind is put together."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

import msgspec

from siege.battle.position import Position
from siege.rome.state import Rome
from siege.table.shapes import Point
from siege.works.placement import Verdict

MOST_OPTIONS = 4


class Note(NamedTuple):
    """A line of working or of reference, with the id of its rule if it has one."""

    words: str
    rule: str = ""


class Question(NamedTuple):
    """`exhibit` is what is on the table, with `labels` and an `arrow` drawn on it.

    `working` is the engine's, and `card` what an umpire would have to hand: the same for any answer.
    """

    exhibit: Position | Verdict | Rome
    facts: str
    asks: str
    options: tuple[str, ...]
    answer: str
    working: tuple[Note, ...]
    card: tuple[Note, ...]
    labels: tuple[tuple[Point, str], ...] = ()
    arrow: tuple[Point, Point] | None = None


Setter = Callable[[Random], Question | None]
"""Makes up a question; or nothing, if what it drew would not make a fair one."""


@cache
def _crib() -> dict[str, str]:
    return msgspec.toml.decode(files("siege.assets").joinpath("lessons", "crib.toml").read_bytes(), type=dict[str, str])


def card(*rules: str) -> tuple[Note, ...]:
    return tuple(Note(_crib()[rule], rule) for rule in rules)


def among(chance: Random, answer: str, others: Iterable[str]) -> tuple[str, ...]:
    """The answer and a few of the others, in an order that gives nothing away."""
    wrong = [other for other in dict.fromkeys(others) if other != answer]
    options = [answer, *chance.sample(wrong, min(len(wrong), MOST_OPTIONS - 1))]
    chance.shuffle(options)
    return tuple(options)


def numbers_round(chance: Random, answer: int, least: int = 0) -> Sequence[int]:
    """A run of numbers that has the answer anywhere in it."""
    first = max(answer - chance.randrange(MOST_OPTIONS), least)
    return range(first, first + MOST_OPTIONS)
