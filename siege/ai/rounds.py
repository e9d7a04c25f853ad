"""The computer players between battles. During one they pass the decision down."""

from collections.abc import Callable
from functools import partial
from random import Random

from siege.ai.errands import frontage
from siege.ai.players import PLAYERS
from siege.battle.position import Approach
from siege.battle.troops import TROOPS
from siege.rome.actions import Action, ComeOut, Despoil, Lay, Pick, Resolve
from siege.rome.grain import prospect
from siege.rome.roster import Roster, Unit
from siege.rome.state import Course, Laying, Naming, Plunder, Plundering, Resolving, Rome, Sallying, Stage, Starving
from siege.table.measures import BW
from siege.works.building import build
from siege.works.fields import random_field
from siege.works.ground import Ground
from siege.works.posts import Kind
from siege.works.scatter import random_layout

GROUNDS_WEIGHED = 4
GROUNDS_SURVEYED = 24
WORTH_A_BLOCKADE = 3
"""The fewest defenders that a blockade must keep off the walls to be worth a round and its prestige."""
CONFIDENT = 1.4
"""By how much one army must outweigh the other to force the issue at once."""


def decide(player: str, rome: Rome, seed: int) -> Action:
    if rome.between is None:
        assert rome.battle
        return PLAYERS[player](rome.battle, seed)
    ways = {"random": _at_random, "easy": _headlong, "normal": _with_care, "hard": _with_an_engineer}
    return ways[player](rome, Random(seed))


ROME_PLAYERS: dict[str, Callable[[Rome, int], Action]] = {name: partial(decide, name) for name in PLAYERS}


def _some_ground(rome: Rome, chance: Random) -> Ground:
    seed, table = chance.randrange(10**6), rome.terms.table
    return random_field(seed, table) if rome.stage is Stage.FIELD else build(random_layout(seed, table))


def _offered(rome: Rome) -> Ground | None:
    return rome.terms.field if rome.stage is Stage.FIELD else rome.terms.works


def _at_random(rome: Rome, chance: Random) -> Action:
    match rome.between:
        case Laying():
            return Lay(_offered(rome) or _some_ground(rome, chance))
        case Naming(units=units) | Starving(units=units):
            return Pick(chance.choice(units))
        case Sallying():
            return ComeOut(chance.random() < 0.5)
        case Plundering():
            return Despoil(chance.choice(list(Plunder)))
    return Resolve(chance.choice([course for course in Course if not prospect(rome, course).refusal]))


def _with_care(rome: Rome, chance: Random) -> Action:
    match rome.between:
        case Laying():
            grounds = (_some_ground(rome, chance) for _ in range(GROUNDS_WEIGHED))
            return Lay(_offered(rome) or max(grounds, key=partial(_suits_the_defender, rome)))
        case Naming(side, company, units) | Starving(side, company, units):
            best = max if isinstance(rome.between, Naming) else min
            return Pick(best(units, key=lambda unit: _worth(rome.roster(side).companies[company].units[unit])))
        case Resolving():
            return Resolve(_course(rome))
        case Sallying():
            return ComeOut(_strength(rome.defender) > CONFIDENT * _strength(rome.attacker))
    return Despoil(max(Plunder, key=lambda plunder: rome.terms.spoils(plunder).prestige))


def _headlong(rome: Rome, chance: Random) -> Action:
    """It takes the first ground that it sees, and never waits when it could fight."""
    match rome.between:
        case Resolving():
            return Resolve(Course.ASSAULT)
        case Sallying():
            return ComeOut(True)
    return _at_random(rome, chance)


def _with_an_engineer(rome: Rome, chance: Random) -> Action:
    if not isinstance(rome.between, Laying) or _offered(rome):
        return _with_care(rome, chance)
    grounds = (_some_ground(rome, chance) for _ in range(GROUNDS_SURVEYED))
    return Lay(max(grounds, key=partial(_suits_the_defender, rome) if rome.stage is Stage.FIELD else defensibility))


def defensibility(ground: Ground) -> float:
    """Few bastions and gates for the best foot to hold, little room to attack them, and a deep city behind."""
    posts, edge = ground.works.posts, ground.works.base_edge
    strong = [post for post in posts if post.kind is not Kind.WALL]
    assailants = sum(frontage(post, Approach.OUTSIDE) for post in strong)
    depth = min(ground.table.distance(post.centre, edge) for post in strong)
    return depth / BW - 3 * len(strong) - assailants - len(posts) / 2


def _worth(unit: Unit) -> float:
    """Most of a siege is fought on foot."""
    against = TROOPS[unit.code].against
    return against.foot + against.mounted / 4


def _strength(roster: Roster) -> float:
    return sum(map(_worth, roster.units))


def _at_home_in_the_rough(roster: Roster) -> int:
    return sum(TROOPS[unit.code].move.bad == TROOPS[unit.code].move.good > 200 for unit in roster.units)


def _suits_the_defender(rome: Rome, ground: Ground) -> float:
    """Works with few posts to man; a field with bad going if the defender has more of the troops that like it."""
    if not ground.is_field:
        return -len(ground.works.posts)
    return len(ground.bad_going) * (_at_home_in_the_rough(rome.defender) - _at_home_in_the_rough(rome.attacker))


def _course(rome: Rome) -> Course:
    assault, blockade = prospect(rome, Course.ASSAULT), prospect(rome, Course.BLOCKADE)
    if not blockade.defenders_left:
        return Course.BLOCKADE
    kept_off = assault.defenders_left - blockade.defenders_left
    outnumbers = len(rome.attacker.units) > CONFIDENT * assault.defenders_left
    if kept_off >= WORTH_A_BLOCKADE and not outnumbers and not blockade.concedes:
        return Course.BOTH
    return Course.ASSAULT
