"""Biding their time: a post that the besiegers can have at no risk before night is not worth an element now."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from siege.ai.legs import Figures
from siege.ai.outlook import Outlook
from siege.ai.stakes import stakes
from siege.battle.victory import strongpoints, taken_strongpoints

IN_HAND = 2
"""The bounds before night that are not counted on."""
PACE = 1.5
"""The bounds that a move takes, since there is not always a PIP for it."""
LASTING = 0.87
"""The chance that a way stays open for another move."""
SOMEHOW, AT_LEISURE = 0.7, 6
"""How likely it is that some cheap way into a first bastion or gate will turn up, given so many bounds to spare."""


class SafeWay(NamedTuple):
    """After so many moves, one of ours can try for a post in every bound, and lose nothing by failing."""

    post: int
    chance: float
    moves: float


def to_be_had_safely(outlook: Outlook, ways: Iterable[SafeWay]) -> Figures:
    """By post, the part of its prize that waiting would bring."""
    battle, prizes = outlook.battle, np.array(outlook.prizes)
    chances, spare = np.zeros(len(prizes)), battle.options.nightfall - battle.bound.number - IN_HAND
    for post, chance, moves in ways:
        in_time = 1 - (1 - chance) ** max(spare - PACE * moves, 0)
        chances[post] = max(chances[post], in_time * LASTING ** max(moves - 1, 0))
    found: Figures = prizes * chances
    if not taken_strongpoints(battle.position):
        # For what the first counts toward defeat, any of them will do.
        every = strongpoints(battle.position)
        shared = np.array(stakes(battle, outlook.weights).posts)[every]
        somehow = max(chances[every].max(), SOMEHOW * min(max(spare - IN_HAND, 0) / AT_LEISURE, 1))
        found[every] += shared * (somehow - chances[every])
    return outlook.weights.bide * found
