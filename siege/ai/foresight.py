"""Looking ahead: each likely order is followed to the end of the bound, through its fights, and into the enemy's reply.

No die is rolled. A fight is worth its exact odds, and the table goes on from its likeliest result.
"""

from msgspec import Struct
from msgspec.structs import replace

from siege.ai.appraisal import Appraiser
from siege.ai.commander import Option, best_blow, commands, joined, options, ranked_options
from siege.ai.outlook import Outlook
from siege.ai.staff import assign
from siege.ai.weights import NORMAL, Weights
from siege.battle.choices import fights_after
from siege.battle.combat import resolve
from siege.battle.engagement import close_combats
from siege.battle.forces import Element
from siege.battle.odds import chances
from siege.battle.orders import Plan
from siege.battle.play import carried_out
from siege.battle.position import Position
from siege.battle.state import Battle, Bound, Ordering
from siege.battle.sums import sums
from siege.table.measures import BW

ODDS_OF_PIPS = (1, 5 / 6, 4 / 6, 3 / 6)
"""That the enemy will roll at least one, two, three and four."""
IN_TOUCH = 4.5 * BW
"""With no enemy this near, there is nothing to foresee."""


class Line(Struct, frozen=True):
    """One way to spend a command's PIPs. With no `first` order, it is to keep them."""

    worth: float
    first: Option | None


def foresee(battle: Battle, weights: Weights) -> Option | None:
    """The first order of the best line. None when it is best to give no more."""
    if not any(battle.bound.pips):
        return None
    if battle.is_big:
        # Three commands share the bound's time.
        weights = replace(
            weights, lines=weights.lines // 2, depth=2, breadth=weights.breadth // 2, patience=weights.patience // 3
        )
    outlook = Outlook(battle, battle.bound.side, weights)
    return next((first for army in commands(outlook) if (first := _best_first(outlook, army))), None)


def _best_first(outlook: Outlook, army: list[Element]) -> Option | None:
    weights, position = outlook.weights, outlook.position
    errands = assign(outlook, army)
    found = ranked_options(outlook, army, errands)[: weights.lines]
    # A big battle has time only for the enemies near those that it thinks of moving.
    ours = [position.elements[n] for option in found for n in option.plan.ways] if outlook.battle.is_big else army
    near = [e.id for e, point, _ in outlook.foes() if any(abs(point - position.centre(own)) < IN_TOUCH for own in ours)]
    if not found or not near:
        return found[0] if found else None
    appraiser = Appraiser(outlook, errands)
    stay = Plan(position, (), {}, ())
    lines = [Line(weights.reply * _reply(outlook, stay, near), None)]
    for rank, option in enumerate(found):
        plan = _followed_up(outlook, option.plan, army[0].command)
        worth = appraiser.gain(plan) + weights.reply * _reply(outlook, plan, near)
        lines.append(Line(worth + weights.instinct * (not rank), option))
    return max(lines, key=lambda line: round(line.worth, 6)).first


def _followed_up(outlook: Outlook, plan: Plan, command: int) -> Plan:
    """With the rest of the command's PIPs spent as a quicker player would spend them."""
    battle, quick = carried_out(outlook.battle, plan), _quick(outlook.weights)
    while battle.bound.pips[command]:
        view = Outlook(battle, outlook.side, quick)
        found = options(view, [element for element in view.army if element.command == command])
        if not found:
            break
        plan, battle = joined(plan, found[0].plan), carried_out(battle, found[0].plan)
    return plan


def _quick(weights: Weights) -> Weights:
    return replace(weights, breadth=2, patience=8, depth=2, doubt=0.8, obvious=0.06)


def _reply(outlook: Outlook, plan: Plan, near: list[int]) -> float:
    """What the enemy's next bound is worth to us: the fights that still stand, and the blows that it would strike."""
    before, enemy = outlook.battle, outlook.side.enemy
    position, quick = _after_the_fights(before, plan), _quick(NORMAL)
    pips = (len(ODDS_OF_PIPS),) * len(before.army(enemy).commands)
    battle = replace(
        before, position=position, bound=Bound(before.bound.number + 1, enemy, pips), waiting=Ordering(enemy)
    )
    worth = so_far = _prospects(outlook, battle, Plan(position, (), {}, ()), near)
    spent = 0
    while spent < len(ODDS_OF_PIPS):
        view = Outlook(battle, enemy, quick)
        blow = best_blow(view, [e for e in view.army if e.id in near and not e.demoralised])
        if not blow or (spent := spent + blow.plan.pips) > len(ODDS_OF_PIPS):
            break
        now = _prospects(outlook, battle, blow.plan, near)
        now -= sum(
            outlook.prizes[post] for post, hold in enumerate(position.holds) if hold != blow.plan.position.holds[post]
        )
        # The enemy is not counted on to blunder.
        worth += ODDS_OF_PIPS[spent - 1] * min(now - so_far, 0)
        battle, so_far = carried_out(battle, blow.plan), now
    return worth


def _prospects(outlook: Outlook, battle: Battle, plan: Plan, near: list[int]) -> float:
    position, fights = fights_after(battle, plan)
    fights = [f for f in fights if not battle.is_big or f.element in near or f.opponent in near]
    return sum([outlook.fight(position, fight, (*battle.bound.moved, *plan.ways)) for fight in fights])


def _after_the_fights(battle: Battle, plan: Plan) -> Position:
    position, fights = fights_after(battle, plan)
    moved = (*battle.bound.moved, *plan.ways)
    for fight in fights:
        if fight in close_combats(position, battle.bound.side, moved):
            mine, theirs = sums(position, fight)
            likeliest = max(chances(mine.factor, theirs.factor), key=lambda chance: chance[1])[0]
            position = resolve(position, fight, likeliest, moved).draft.position
    return position
