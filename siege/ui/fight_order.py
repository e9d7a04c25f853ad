"""Whether it is worth asking a player which fight comes first. This knows no rule: it tries each, and looks."""

from itertools import product

from siege.battle.actions import Choose
from siege.battle.odds import Odds, odds
from siege.battle.play import BATTLE
from siege.battle.state import Battle, Choosing, Fight
from siege.game.dice import FACES
from siege.game.terms import Chance, Refusal, Roll


def _still_to_fight(battle: Battle) -> dict[Fight, Odds]:
    waiting, bound = battle.waiting, battle.bound
    called = (bound.fight,) if bound.fight and isinstance(waiting, Chance) else ()
    fights = waiting.fights if isinstance(waiting, Choosing) else called
    return {fight: odds(battle.position, fight, bound.moved) for fight in fights}


def _after(battle: Battle, action: Choose | Roll) -> Battle:
    outcome = BATTLE.apply(battle, action)
    assert not isinstance(outcome, Refusal)
    return outcome[0]


def _without(fights: dict[Fight, Odds], *left_out: Fight) -> dict[Fight, Odds]:
    return {fight: found for fight, found in fights.items() if fight not in left_out}


def order_matters(battle: Battle) -> bool:
    """Whether some result of one of the fights on offer would change the odds of another, or raise a question.

    Two attacks on one post at the same odds are as good as each other.
    """
    fights = _still_to_fight(battle)
    for first, found in fights.items():
        called = _after(battle, Choose(first))
        twins = [fight for fight in fights if fight.post == first.post is not None and fights[fight] == found]
        others = _without(fights, first, *twins)
        rolls = {found.grid[mine - 1][theirs - 1]: (mine, theirs) for mine, theirs in product(FACES, FACES)}
        results = (_after(called, Roll(dice)) for dice in rolls.values())
        if any(_without(_still_to_fight(each), *twins) != others for each in results):
            return True
    return False
