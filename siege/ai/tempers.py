"""The numbers that make a computer player's character in a campaign."""

from typing import NamedTuple

ALWAYS = 1000
"""Bolder than any odds."""


class Temper(NamedTuple):
    ample: int = 8
    """The lead in strength that the Senate seeks on each front."""
    least: int = 2
    """The lead without which it offers no battle."""
    cushion: int = 20
    """The talents that it keeps against a new war."""
    bold: int = 2
    """The most by which the Senate's best army may exceed his, for a rebel to march while he could still wait."""


TEMPERS = {
    "easy": Temper(ample=1, least=-4, cushion=0, bold=ALWAYS),
    "normal": Temper(),
    "hard": Temper(least=6, cushion=60),
}
