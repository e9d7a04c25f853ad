"""One computer-played game, boiled down to what the statistics need."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from siege.ai.campaigning import CAMPAIGN_PLAYERS
from siege.ai.rounds import ROME_PLAYERS
from siege.battle.events import BoundBegan, Captured, Lost
from siege.battle.forces import Side
from siege.campaign.pieces import SENATE
from siege.campaign.play import CAMPAIGN
from siege.campaign.state import Campaign
from siege.game.history import History, Step, play_on
from siege.rome.play import ROME
from siege.rome.state import Rome


class Record(Struct, frozen=True):
    """`bounds` and the losses add up every battle. `breaches` are the works that the attacker took, in order.

    In a campaign the `rounds` are its turns, and there is no `winner` if everyone loses.
    """

    seed: int
    winner: Side | None
    ending: str
    rounds: int
    bounds: int
    attacker_losses: int
    defender_losses: int
    breaches: tuple[int, ...] = ()


def play_rome(first: Rome, players: Mapping[Side, str], seed: int) -> Record:
    history = History(ROME, first, seed)
    fighting = _fighting(play_on(history, {side: ROME_PLAYERS[name] for side, name in players.items()}))
    rome = history.state
    assert rome.ending
    return Record(seed, rome.ending.winner, rome.how, rome.round, *fighting)


def play_campaign(first: Campaign, players: Mapping[Side, str], seed: int) -> Record:
    """The attacker's player has every faction, and the defender's the Senate."""
    history = History(CAMPAIGN, first, seed)
    roles = {side: Side.DEFENDER if side == SENATE else Side.ATTACKER for side in first.sides}
    fighting = _fighting(play_on(history, {side: CAMPAIGN_PLAYERS[players[role]] for side, role in roles.items()}))
    campaign = history.state
    assert campaign.ending
    return Record(seed, campaign.ending.winner, campaign.ending.value, campaign.turn - first.turn + 1, *fighting)


def _fighting(steps: Iterable[Step[Any, Any, Any]]) -> tuple[int, int, int, tuple[int, ...]]:
    """The bounds, each side's losses and the breaches."""
    bounds, lost, breaches = 0, Counter[Side](), []
    for step in steps:
        # A battle's last events are told in the step that ends it, and it stays in the state until the next choice.
        for event in step.events if (battle := step.state.battle) else ():
            match event:
                case BoundBegan(side=Side.ATTACKER):
                    bounds += 1
                case Lost(element) if battle:
                    lost[battle.position.elements[element].side] += 1
                case Captured(post, Side.ATTACKER) if battle and battle.position.camp_side(post) is None:
                    breaches.append(post)
    return bounds, lost[Side.ATTACKER], lost[Side.DEFENDER], tuple(dict.fromkeys(breaches))
