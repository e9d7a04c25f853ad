"""The computer players. Each is a pure function of a battle that waits for it, and a seed."""

from collections.abc import Callable
from random import Random

from siege.ai.deploying import good_deployment
from siege.ai.haphazard import random_order
from siege.battle.actions import Action, Advance, Choose, EndMoves, Follow, Leg, Move, Ready
from siege.battle.choices import entries, targets
from siege.battle.forces import Side
from siege.battle.groups import is_free_to_group, joined_to
from siege.battle.orders import Plan, judge
from siege.battle.state import Aiming, Battle, Choosing, Deploying, Following

Player = Callable[[Battle, int], Action]


def _deploy(battle: Battle, seed: int) -> Action:
    side = battle.bound.side
    waiting = any(element.side is side and element.place is None for element in battle.position.elements)
    return good_deployment(battle, seed) if waiting else Ready()


def random(battle: Battle, seed: int) -> Action:
    chance = Random(seed)
    match battle.waiting:
        case Deploying():
            return _deploy(battle, seed)
        case Aiming(_, fights) | Choosing(_, fights):
            return Choose(chance.choice(fights))
        case Following():
            return Follow(chance.random() < 0.5)
    return random_order(battle, chance)


def normal(battle: Battle, seed: int) -> Action:
    match battle.waiting:
        case Deploying():
            return _deploy(battle, seed)
        case Aiming(_, fights) | Choosing(_, fights):
            return Choose(fights[0])
        case Following():
            return Follow(True)
    position, side = battle.position, battle.bound.side
    army = [element for element in position.army(side) if element.id not in battle.bound.moved]
    for element in army:
        if found := targets(battle, element):
            return max(found, key=lambda t: t.odds.sums[0].factor - t.odds.sums[1].factor).order
    free = [element for element in army if is_free_to_group(position, element)]
    for element in free:
        ids = tuple(member.id for member in joined_to(element, free))
        for ahead in (200, 120, 40) if side is Side.ATTACKER else ():
            order = (
                Advance(ids, (Leg(0, ahead),)) if len(ids) > 1 else Move(element.id, element.base.pose.advanced(ahead))
            )
            if isinstance(judge(battle, order), Plan):
                return order
        for entry in () if element.general else entries(position, element):
            if isinstance(judge(battle, entry), Plan):
                return entry
    return EndMoves()


PLAYERS: dict[str, Player] = {"normal": normal, "random": random}
