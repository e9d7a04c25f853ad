"""An order that might be worth giving, before the engine has been asked about it."""

from collections.abc import Iterable

from msgspec import Struct

from siege.battle.actions import Order


class Idea(Struct, frozen=True):
    """`guess` is a hopeful estimate of the gain. Of `orders`, which may be lazy, the first that is legal is meant."""

    guess: float
    orders: Iterable[Order]
