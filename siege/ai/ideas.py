"""An order that might be worth giving, and asking the engine about it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from siege.battle.actions import Order
from siege.battle.orders import Plan, judge, movers
from siege.battle.state import Battle

OUT_OF_COMMAND = ("command-range", "general-hidden")
"""Refusals for want of PIPs, which any other order to the same elements would meet too."""


class Idea(Struct, frozen=True):
    """`guess` is a hopeful estimate of the gain. Of `orders`, which may be lazy, the first that is legal is meant."""

    guess: float
    orders: Iterable[Order]


class Scout:
    """It counts the orders that it has `tried`, and does not ask twice about elements that no order can reach."""

    def __init__(self, battle: Battle) -> None:
        self._battle, self.tried = battle, 0
        self._too_dear: list[tuple[int, ...]] = []

    def legal(self, idea: Idea) -> Iterator[tuple[Order, Plan]]:
        for order in idea.orders:
            if movers(order) in self._too_dear:
                return
            self.tried += 1
            plan = judge(self._battle, order)
            if isinstance(plan, Plan):
                yield order, plan
            elif plan.rule in OUT_OF_COMMAND:
                self._too_dear.append(movers(order))
