"""The exact odds of a fight, from the code that fights it."""

from collections import Counter
from collections.abc import Container
from functools import cache

from msgspec import Struct

from siege.battle.combat import resolve
from siege.battle.events import Outcome, Result, Sum
from siege.battle.outcomes import compare
from siege.battle.position import Position
from siege.battle.state import Fight
from siege.battle.sums import sums
from siege.game.dice import FACES

ROLLS = len(FACES) ** 2


@cache
def grid(factor: int, against: int) -> tuple[tuple[Result, ...], ...]:
    """The result for each of the element's dice (rows) and its opponent's (columns)."""
    return tuple(tuple(compare(factor + mine, against + theirs) for theirs in FACES) for mine in FACES)


@cache
def chances(factor: int, against: int) -> tuple[tuple[Result, int], ...]:
    """Each result that can come up, and on how many rolls."""
    return tuple(Counter(result for row in grid(factor, against) for result in row).items())


class Odds(Struct, frozen=True):
    """Each pair is the fight's element and then its opponent. `outcomes` has each result that can come up."""

    sums: tuple[Sum, Sum]
    outcomes: dict[Result, tuple[Outcome, Outcome]]

    @property
    def grid(self) -> tuple[tuple[Result, ...], ...]:
        return grid(self.sums[0].factor, self.sums[1].factor)

    def rolls(self, mine: Outcome | None = None, theirs: Outcome | None = None) -> int:
        """On how many of the 36 rolls that finally happens. None stands for any outcome."""
        return sum(
            count
            for result, count in chances(self.sums[0].factor, self.sums[1].factor)
            if mine in (None, self.outcomes[result][0]) and theirs in (None, self.outcomes[result][1])
        )

    @property
    def no_result(self) -> int:
        return self.rolls(Outcome.NOTHING, Outcome.NOTHING)


def odds(position: Position, fight: Fight, moved: Container[int] = ()) -> Odds:
    """`moved` are the elements that moved in this bound."""
    both = sums(position, fight)
    results = chances(both[0].factor, both[1].factor)
    return Odds(both, {result: resolve(position, fight, result, moved).outcomes for result, _ in results})
