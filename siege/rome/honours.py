"""What Rome thinks of its conqueror."""

from enum import StrEnum

from siege.battle.forces import Side
from siege.rome.state import Rome

TRIUMPH = 100
OVATION = 50


class Honour(StrEnum):
    TRIUMPH = "triumph"
    OVATION = "ovation"
    VICTORY = "victory"
    INFAMY = "infamy"


def honour(rome: Rome) -> Honour | None:
    """By prestige, for an attacker who has taken the city."""
    if not rome.ending or rome.ending.winner is not Side.ATTACKER:
        return None
    if rome.prestige >= TRIUMPH and not rome.blockaded:
        return Honour.TRIUMPH
    return Honour.OVATION if rome.prestige >= OVATION else Honour.VICTORY if rome.prestige >= 0 else Honour.INFAMY
