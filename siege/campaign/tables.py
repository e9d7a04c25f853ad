"""The printed tables, and the exact odds of a roll on the combat table."""

from collections import Counter
from collections.abc import Collection
from enum import StrEnum
from itertools import product

from msgspec import Struct

from siege.campaign.cards import printed
from siege.game.dice import FACES

ROLLS = 216
THREE_DICE = dict(sorted(Counter(map(sum, product(FACES, repeat=3))).items()))
"""How many of the 216 rolls give each total."""


class Fortune(StrEnum):
    """How a battle went for the side that attacked."""

    VICTORY = "victory"
    STALEMATE = "stalemate"
    STANDOFF = "standoff"
    DISASTER = "disaster"
    DEFEAT = "defeat"


class CombatRow(Struct, frozen=True):
    """With `losses` of None, everything is lost."""

    total: int
    result: Fortune
    losses: int | None = None


class RepublicRow(Struct, frozen=True):
    total: int
    unrest: int
    shortage: bool = False
    no_recruitment: bool = False
    mob: bool = False
    people_revolt: bool = False


class Omen(StrEnum):
    PRETENDER = "pretender"
    DROUGHT = "drought"
    INTERNAL_DISORDER = "internal-disorder"
    MANPOWER_SHORTAGE = "manpower-shortage"


_COMBAT = {row.total: row for row in printed("tables", "combat", list[CombatRow])}
_REPUBLIC = {row.total: row for row in printed("tables", "republic", list[RepublicRow])}
OMENS = printed("tables", "events", dict[int, Omen])


def combat_row(total: int) -> CombatRow:
    return _COMBAT[min(max(total, min(_COMBAT)), max(_COMBAT))]


def republic_row(total: int) -> RepublicRow:
    return _REPUBLIC[min(max(total, min(_REPUBLIC)), max(_REPUBLIC))]


def fortune(
    roll: int, difference: int, disasters: Collection[int] = (), standoffs: Collection[int] = (), supported: bool = True
) -> Fortune:
    """Without its fleet support a province cannot win (2.2.51)."""
    if roll in disasters:
        return Fortune.DISASTER
    if roll in standoffs:
        return Fortune.STANDOFF
    result = combat_row(roll + difference).result
    return Fortune.STALEMATE if result is Fortune.VICTORY and not supported else result


def war_odds(
    difference: int, disasters: Collection[int] = (), standoffs: Collection[int] = (), supported: bool = True
) -> dict[Fortune, int]:
    """Of the 216 rolls."""
    odds = dict.fromkeys(Fortune, 0)
    for roll, ways in THREE_DICE.items():
        odds[fortune(roll, difference, disasters, standoffs, supported)] += ways
    return odds
