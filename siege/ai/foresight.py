"""The next order of a player that looks ahead: each command's council sits in turn."""

from math import inf

from msgspec.structs import replace

from siege.ai.commander import commands
from siege.ai.council import Council
from siege.ai.outlook import Outlook
from siege.ai.war_council import WarCouncil
from siege.ai.weights import Weights
from siege.battle.actions import Order
from siege.battle.forces import Element
from siege.battle.state import Battle


def foresee(battle: Battle, weights: Weights) -> Order | None:
    """None when it is best to give no more."""
    if not any(battle.bound.pips):
        return None
    if battle.is_big:
        # Three commands share the bound's time.
        weights = replace(weights, lines=2, depth=2, breadth=4, patience=weights.patience // 3, desperate=inf)
    outlook = Outlook(battle, battle.bound.side, weights)
    return next((best.order for army in commands(outlook) if (best := council(outlook, army).best())), None)


def council(outlook: Outlook, army: list[Element]) -> Council:
    return (WarCouncil if outlook.weights.besieges else Council)(outlook, army)
