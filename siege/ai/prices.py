"""What one side would pay for each element and each post, given the score, the hour and the fights on offer."""

from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from siege.ai.prospects import Prospect, at_post, in_the_open
from siege.ai.stakes import Stakes, stakes
from siege.ai.weights import Weights
from siege.battle.forces import Element, Fate, Side
from siege.battle.position import Approach, Position
from siege.battle.posts import is_shut_gate
from siege.battle.state import Battle
from siege.battle.victory import is_defeated, strongpoints

DELAY = 0.05
"""What an assault costs besides its dead, in elements, so that a safe and hopeless one does not seem a bargain."""
EXCHANGES = (0.6, 2.7)
"""The least and the most that an attacker asks for each element that it loses."""
FIGHTS = 3
"""How many of the best on offer set that price."""
SILENCE, A_WAY_IN = 0.5, 0.4
"""What besiegers add for an enemy that shoots, and for the first gate, which lets their horse in."""
CHIEF, SURVIVABLE = 45.0, 0.4
"""Their commander in chief, while they can expect to win; and the share of that if his loss would not end it."""
FULL_DAY = 11
"""With fewer bounds left than this they are less sure to win, and so have less to lose."""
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
    if side is Side.DEFENDER and not battle.position.ground.is_field:
        return _to_the_besieged(battle, at_stake, weights)
    gains = _gains(battle, side, at_stake, weights)
    if weights.besieges:
        return _to_the_besiegers(battle, at_stake, weights, gains)
    left = battle.options.nightfall - battle.bound.number
    caution = weights.caution * min(left / weights.dusk, 1) / at_stake.vigour[side] ** weights.dread
    army = battle.position.elements
    return gains._replace(
        loss=[-at_stake.elements[e.id] * caution if e.side is side else gains.loss[e.id] for e in army]
    )


def _scent(position: Position, at_stake: Stakes, weights: Weights) -> float:
    return weights.scent if at_stake.at_bay and not position.ground.is_field else 1


def _gains(battle: Battle, side: Side, at_stake: Stakes, weights: Weights) -> Prices:
    """With every element priced as an enemy's."""
    scent, sweep = _scent(battle.position, at_stake, weights), _sweep(battle.position, at_stake, weights)
    return Prices(
        [worth * scent for worth in at_stake.elements],
        [prize + more for prize, more in zip(at_stake.posts, sweep, strict=True)],
        weights.triumph * at_stake.lives[side.enemy] * scent,
        -weights.ruin * at_stake.lives[side],
    )


def _to_the_besiegers(battle: Battle, at_stake: Stakes, weights: Weights, gains: Prices) -> Prices:
    position, side = battle.position, Side.ATTACKER
    way_in = A_WAY_IN * all(is_shut_gate(position, gate) for gate in position.gates)
    gains = gains._replace(
        loss=[worth + SILENCE * bool(e.troop.range) for worth, e in zip(gains.loss, position.elements, strict=True)],
        prizes=[prize + way_in * (post in position.gates) for post, prize in enumerate(gains.prizes)],
    )
    left, vigour = battle.options.nightfall - battle.bound.number, at_stake.vigour[side]
    # Elements that are still in hand at nightfall were wasted: so the more there are, the sooner they grow cheap.
    daylight = min(left / (weights.dusk * (0.2 + 1.3 * min(vigour, 1))), 1) ** 2
    least, most = (limit * _scent(position, at_stake, weights) for limit in EXCHANGES)
    caution = weights.caution * daylight / vigour**weights.dread
    caution *= min(max(_going_rate(position, gains, weights), least), most)
    loss = [-at_stake.elements[e.id] * caution if e.side is side else gains.loss[e.id] for e in position.elements]
    chief = position.general(side, 0)
    without = replace(battle, position=position.with_elements(replace(chief, fate=Fate.DESTROYED, place=None)))
    assurance = min((at_stake.lives[side] - 1) / 3, 1) * min(left / FULL_DAY, 1)
    loss[chief.id] = -caution - CHIEF * assurance**2 * (1 if is_defeated(without, side) else SURVIVABLE)
    return gains._replace(loss=loss)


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
