"""Many records, summed up in a space that does not grow with their number."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from siege.battle.forces import Side
from siege.simulate.records import Record


@dataclass
class Tally:
    """`breached` counts, by post, the games in which it was taken; `first_breach` those in which it was the first."""

    endings: Counter[tuple[Side | None, str]] = field(default_factory=Counter)
    rounds: int = 0
    bounds: int = 0
    losses: Counter[Side] = field(default_factory=Counter)
    breached: Counter[int] = field(default_factory=Counter)
    first_breach: Counter[int] = field(default_factory=Counter)

    def add(self, record: Record) -> None:
        self.endings[record.winner, record.ending] += 1
        self.rounds += record.rounds
        self.bounds += record.bounds
        self.losses.update({Side.ATTACKER: record.attacker_losses, Side.DEFENDER: record.defender_losses})
        self.breached.update(record.breaches)
        self.first_breach.update(record.breaches[:1])

    @property
    def games(self) -> int:
        return self.endings.total()

    def wins(self, side: Side | None) -> int:
        return sum(count for (winner, _), count in self.endings.items() if winner is side)

    def mean(self, total: int) -> float:
        return total / max(self.games, 1)


def interval(hits: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which stays honest near 0 and 1."""
    z = NormalDist().inv_cdf(0.975)
    middle = (hits + z**2 / 2) / (games + z**2)
    half = z * sqrt(hits * (games - hits) / games + z**2 / 4) / (games + z**2)
    return max(middle - half, 0.0), min(middle + half, 1.0)
