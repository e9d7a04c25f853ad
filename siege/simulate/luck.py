"""How a side's dice compare with the odds."""

from collections.abc import Iterable
from itertools import product
from math import sqrt
from statistics import fmean, pvariance

from msgspec import Struct

from siege.battle.events import Event, Fought, PipsRolled
from siege.battle.forces import Side
from siege.battle.position import Position
from siege.game.dice import FACES

AVERAGE_DIE = fmean(FACES)


class Luck(Struct, frozen=True):
    """A fight is won by the higher total, whatever comes of it.

    `swing` is how far wins less defeats, and PIPs, together lie from what the odds gave, in standard deviations.
    """

    fights: int
    won: int
    expected: float
    pip_dice: int
    pips: int
    swing: float


def luck(told: Iterable[tuple[Position, Event]], side: Side) -> Luck:
    """With each event comes any position of its battle, to say whose each element is."""
    fights = won = 0
    expected = surplus = variance = 0.0
    pips: list[int] = []
    for position, event in told:
        if isinstance(event, PipsRolled) and event.side is side:
            pips += event.pips
        elif isinstance(event, Fought):
            own = 0 if position.elements[event.fight.element].side is side else 1
            lead = event.sums[own].factor - event.sums[1 - own].factor
            possible = [_sign(lead + mine - theirs) for mine, theirs in product(FACES, FACES)]
            actual = _sign(lead + event.dice[own] - event.dice[1 - own])
            fights += 1
            won += actual > 0
            expected += possible.count(1) / len(possible)
            mean = fmean(possible)
            surplus += actual - mean
            variance += fmean(map(abs, possible)) - mean**2
    # Each PIP die weighs about as much as one even fight.
    surplus += (sum(pips) - AVERAGE_DIE * len(pips)) / sqrt(pvariance(FACES))
    variance += len(pips)
    return Luck(fights, won, expected, len(pips), sum(pips), surplus / sqrt(variance) if variance else 0.0)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
