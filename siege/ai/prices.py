"""What one side would pay for each element and each post, given the score, the hour and the fights on offer."""

from math import prod
from typing import NamedTuple

from siege.ai.prospects import Prospect, at_post, in_the_open
from siege.ai.stakes import Stakes, stakes
from siege.ai.weights import Weights
from siege.battle.forces import Element, Side
from siege.battle.position import Approach, Position
from siege.battle.state import Battle
from siege.battle.victory import strongpoints

DELAY = 0.05
"""What an assault costs besides its dead, in elements, so that a safe and hopeless one does not seem a bargain."""
EXCHANGES = (0.6, 2.7)
"""The least and the most that an attacker asks for each element that it loses."""
FIGHTS = 3
"""How many of the best on offer set that price."""
A_STRETCH = 800.0
"""Paces of wall. A post that is further than this from another takes the longer to go on to."""


class Prices(NamedTuple):
    loss: list[float]
    """That each element be lost."""
    prizes: list[float]
    """That each post be won."""
    triumph: float
    """The most that one fight can win."""
    ruin: float
    """And the most that it can lose."""


def prices(battle: Battle, side: Side, weights: Weights) -> Prices:
    at_stake = stakes(battle, weights)
    besieged = side is Side.DEFENDER and not battle.position.ground.is_field
    return _to_the_besieged(battle, at_stake, weights) if besieged else _in_the_open(battle, side, at_stake, weights)


def _in_the_open(battle: Battle, side: Side, at_stake: Stakes, weights: Weights) -> Prices:
    position = battle.position
    scent = weights.scent if at_stake.at_bay and not position.ground.is_field else 1
    gains = Prices(
        [worth * scent for worth in at_stake.elements],
        [prize + more for prize, more in zip(at_stake.posts, _sweep(position, at_stake, weights), strict=True)],
        weights.triumph * at_stake.lives[side.enemy] * scent,
        -weights.ruin * at_stake.lives[side],
    )
    left = battle.options.nightfall - battle.bound.number
    caution = weights.caution * min(left / weights.dusk, 1) / at_stake.vigour[side] ** weights.dread
    if weights.besieges:
        caution *= min(max(_going_rate(position, gains, weights), EXCHANGES[0] * scent), EXCHANGES[1] * scent)
    return gains._replace(
        loss=[-at_stake.elements[e.id] * caution if e.side is side else gains.loss[e.id] for e in position.elements]
    )


def _to_the_besieged(battle: Battle, at_stake: Stakes, weights: Weights) -> Prices:
    position = battle.position
    thirst = weights.thirst_at_bay if at_stake.at_bay else weights.thirst
    thirst /= at_stake.vigour[Side.ATTACKER] ** weights.dread
    prizes = []
    for post, (prize, more) in enumerate(zip(at_stake.posts, _sweep(position, at_stake, weights), strict=True)):
        if post not in position.gates and prize < weights.expendable:
            prize *= weights.tenacity
        elif at_stake.can_yield and post in strongpoints(position):
            prize *= weights.pride
        prizes.append((prize + more) * (1 if position.holds[post].side is Side.DEFENDER else weights.retake))
    return Prices(
        [at_stake.elements[e.id] * (-1 if e.side is Side.DEFENDER else thirst) for e in position.elements],
        prizes,
        weights.triumph * at_stake.lives[Side.ATTACKER],
        -weights.ruin * at_stake.lives[Side.DEFENDER],
    )


def _rank_and_file(position: Position) -> list[Element]:
    """One of each kind that the attacker has, but its generals."""
    return [*{e.code: e for e in position.elements if e.side is Side.ATTACKER and not (e.general or e.fate)}.values()]


def _assaults(position: Position, post: int) -> list[Prospect]:
    garrison = position.garrisons.get(post)
    return [odds for e in _rank_and_file(position) if (odds := at_post(position, e, post, Approach.OUTSIDE, garrison))]


def _going_rate(position: Position, gains: Prices, weights: Weights) -> float:
    """What the attacker could win for each element lost, in the best few fights that are on offer."""
    rates = []
    for post in range(len(position.ground.works.posts)):
        if position.holds[post].side is Side.DEFENDER:
            garrison, prize = position.garrisons.get(post), gains.prizes[post]
            cleared = min(prize + (gains.loss[garrison.id] if garrison else 0), gains.triumph)
            rates.append(_best_exchange(_assaults(position, post), cleared, prize))
    for enemy in position.army(Side.DEFENDER):
        if enemy.on_ground:
            charges = [odds for element in _rank_and_file(position) if (odds := in_the_open(element, enemy))]
            slain = weights.lure * min(gains.loss[enemy.id], gains.triumph)
            # In the streets, about half of those that are driven back have no room to go.
            rates.append(_best_exchange(charges, slain, slain / 2))
    return sum(sorted(rates)[-FIGHTS:]) / FIGHTS


def _best_exchange(fights: list[Prospect], kill: float, drive: float) -> float:
    return max([(odds.kills * kill + odds.drives * drive) / (odds.dies + DELAY) for odds in fights], default=0.0)


def _sweep(position: Position, at_stake: Stakes, weights: Weights) -> list[float]:
    """What each bastion and gate is worth for the chance that all the others fall, and the city with them."""
    worths = [0.0] * len(position.posts)
    if weights.sweep:
        lives, tries = at_stake.lives[Side.ATTACKER], weights.persistence
        falls = {
            post: max([_gets_in(odds, lives, tries) for odds in _assaults(position, post)], default=0.0)
            for post in strongpoints(position)
            if position.holds[post].side is Side.DEFENDER
        }
        for post in strongpoints(position):
            gaps = {other: abs(position.posts[other].centre - position.posts[post].centre) for other in falls}
            in_time = {other: weights.haste ** max(gap / A_STRETCH, 1) for other, gap in gaps.items()}
            worths[post] = weights.sweep * prod(falls[other] * in_time[other] for other in falls if other != post)
    return worths


def _gets_in(odds: Prospect, lives: int, tries: int) -> float:
    """Before it runs out of elements, or of time."""
    return (1 - (odds.dies / (odds.dies + odds.kills)) ** lives) * (1 - (1 - odds.kills) ** tries)
