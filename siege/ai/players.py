"""The computer players. Each is a pure function of a battle that waits for it, and a seed."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from siege.ai.commander import next_order
from siege.ai.deploying import good_deployment
from siege.ai.foresight import foresee
from siege.ai.haphazard import random_deployment, random_order
from siege.ai.outlook import Outlook
from siege.ai.preparing import better_camp, better_matches, better_ranking
from siege.ai.stakes import stakes
from siege.ai.weights import (
    EASY,
    HARD_AT_BAY,
    HARD_DEFENCE,
    HARD_FIELD,
    HARD_HUNT,
    HARD_STORM,
    NORMAL,
    Weights,
)
from siege.battle.actions import Action, Choose, EndMoves, Exert, Follow, HoldFast, Ready
from siege.battle.deployment import not_ready
from siege.battle.events import Outcome
from siege.battle.forces import Side
from siege.battle.groups import joined_to
from siege.battle.morale import sums_with_efforts, wavering
from siege.battle.odds import odds
from siege.battle.outcomes import compare
from siege.battle.state import Aiming, Battle, Choosing, Deploying, Exerting, Fight, Following, Ordering, Swapping
from siege.battle.sums import sums
from siege.battle.victory import standing, strongpoints
from siege.game.terms import Decision

Player = Callable[[Battle, int], Action]

LAPSE = 0.5
WORTH_AN_EFFORT = 0.5
"""The commander in chief keeps his one effort for a roll on which it saves or destroys something."""


def random(battle: Battle, seed: int) -> Action:
    chance = Random(seed)
    match battle.waiting:
        case Deploying() | Swapping():
            return Ready() if _is_deployed(battle) else random_deployment(battle, chance)
        case Aiming(_, fights) | Choosing(_, fights):
            return Choose(chance.choice(fights))
        case Following():
            return Follow(chance.random() < 0.5)
        case Exerting():
            return Exert(chance.random() < 0.5)
    return (chance.random() < 0.5 and _hold_fast(battle)) or random_order(battle, chance)


def thoughtful(weights: Weights, battle: Battle, seed: int) -> Action:
    match battle.waiting:
        case Deploying() if not _is_deployed(battle):
            return good_deployment(battle, seed, weights)
        case Deploying(side):
            outlook = Outlook(battle, side, weights)
            return better_camp(outlook) or better_ranking(outlook) or Ready()
        case Swapping(side, left):
            return (better_matches(Outlook(battle, side, weights)) if left else None) or Ready()
        case Aiming(side, fights):
            outlook = Outlook(battle, side, weights)
            return Choose(max(fights, key=lambda shot: round(_volley(outlook, shot), 6)))
        case Choosing(_, fights):
            free = _free_tries(battle, fights) if weights.besieges else []
            return Choose(max(free or fights, key=partial(_lead, battle)))
        case Following(side, element, enemy):
            elements = battle.position.elements
            return Follow((Outlook(battle, side, weights).charge(elements[element], elements[enemy]) or 0) > 0)
        case Exerting() as waiting:
            return Exert(_effort(Outlook(battle, waiting.side, weights), waiting) > WORTH_AN_EFFORT)
    return _hold_fast(battle) or (foresee if weights.looks_ahead else next_order)(battle, weights) or EndMoves()


def hard_weights(battle: Battle, side: Side) -> Weights:
    if battle.position.ground.is_field:
        return HARD_FIELD
    if side is Side.DEFENDER:
        return HARD_AT_BAY if stakes(battle, NORMAL).at_bay else HARD_DEFENCE
    position = battle.position
    manned = {element.post for element in position.army(Side.DEFENDER)}
    unmanned = sum(post not in manned for post in strongpoints(position))
    return HARD_HUNT if unmanned > standing(battle, Side.DEFENDER).gone else HARD_STORM


def hard(battle: Battle, seed: int) -> Action:
    assert isinstance(battle.waiting, Decision)
    return thoughtful(hard_weights(battle, battle.waiting.side), battle, seed)


def easy(battle: Battle, seed: int) -> Action:
    """A beginner, who now and then gives an order with no thought at all."""
    if isinstance(battle.waiting, Ordering) and Random(seed).random() < LAPSE:
        return random(battle, seed + 1)
    return thoughtful(EASY, battle, seed)


def _is_deployed(battle: Battle) -> bool:
    return not not_ready(battle.position, battle.bound.side)


def _lead(battle: Battle, fight: Fight) -> int:
    """The likeliest wins are fought first, since each leaves an overlap for the fight beside it."""
    mine, theirs = sums(battle.position, fight)
    ours = battle.position.elements[fight.element].side is battle.bound.side
    return (mine.factor - theirs.factor) * (1 if ours else -1)


def _free_tries(battle: Battle, fights: Sequence[Fight]) -> list[Fight]:
    """Our assaults that can cost nothing. If one takes its post, the others on it need not be fought."""
    position = battle.position
    ours = [f for f in fights if f.post is not None and position.elements[f.element].side is battle.bound.side]
    return [fight for fight in ours if not odds(position, fight, battle.bound.moved).rolls(mine=Outcome.DESTROYED)]


def _volley(outlook: Outlook, shot: Fight) -> float:
    """With those that are already aimed at the same target."""
    bound = outlook.battle.bound
    others = tuple(aim.element for aim in bound.aims if (aim.opponent, aim.post) == (shot.opponent, shot.post))
    return outlook.fight(outlook.position, replace(shot, joined_by=others), bound.moved)


def _effort(outlook: Outlook, waiting: Exerting) -> float:
    position, bound = outlook.position, outlook.battle.bound
    assert bound.fight
    worths = []
    for efforts in (waiting.efforts, (*waiting.efforts, waiting.side)):
        mine, theirs = sums_with_efforts(position, bound.fight, efforts)
        result = compare(mine.factor + waiting.dice[0], theirs.factor + waiting.dice[1])
        worths.append(outlook.result(position, bound.fight, result, bound.moved))
    return worths[1] - worths[0]


def _hold_fast(battle: Battle) -> HoldFast | None:
    """The largest body that is about to flee, if its command has a PIP."""
    waverers = [e for e in wavering(battle.position, battle.bound) if battle.bound.pips[e.command]]
    bodies = [joined_to(first, [e for e in waverers if e.command == first.command]) for first in waverers]
    return HoldFast(tuple(member.id for member in max(bodies, key=len))) if bodies else None


PLAYERS: dict[str, Player] = {
    "easy": easy,
    "normal": partial(thoughtful, NORMAL),
    "hard": hard,
    "random": random,
}
