"""One computer-played game, boiled down to what the statistics need."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from siege.ai.rounds import ROME_PLAYERS
from siege.battle.events import BoundBegan, Captured, Lost
from siege.battle.forces import Side
from siege.game.history import History, play_on
from siege.rome.play import ROME
from siege.rome.state import Rome


class Record(Struct, frozen=True):
    """`bounds` and the losses add up every battle. `breaches` are the works that the attacker took, in order."""

    seed: int
    winner: Side
    ending: str
    rounds: int
    bounds: int
    attacker_losses: int
    defender_losses: int
    breaches: tuple[int, ...] = ()


def play_rome(first: Rome, players: Mapping[Side, str], seed: int) -> Record:
    history = History(ROME, first, seed)
    bounds, lost, breaches = 0, Counter[Side](), []
    for step in play_on(history, {side: ROME_PLAYERS[name] for side, name in players.items()}):
        # A battle's last events are told in the step that ends it, and it stays in the state until the next choice.
        for event in step.events if (battle := step.state.battle) else ():
            match event:
                case BoundBegan(side=Side.ATTACKER):
                    bounds += 1
                case Lost(element) if battle:
                    lost[battle.position.elements[element].side] += 1
                case Captured(post, Side.ATTACKER) if battle and battle.position.camp_side(post) is None:
                    breaches.append(post)
    rome = history.state
    assert rome.ending
    losses = lost[Side.ATTACKER], lost[Side.DEFENDER]
    return Record(seed, rome.ending.winner, rome.how, rome.round, bounds, *losses, tuple(dict.fromkeys(breaches)))
