"""Choosing the next order: guess at many cheaply, and have the engine judge only the best."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from siege.ai.appraisal import Appraiser
from siege.ai.blows import blows, helpers, may_reach
from siege.ai.dangers import withdrawals
from siege.ai.errands import Errand
from siege.ai.ideas import Idea, Scout
from siege.ai.lines import advances
from siege.ai.marching import columns, steps
from siege.ai.outlook import Outlook
from siege.ai.staff import assign
from siege.ai.weights import Weights
from siege.battle.actions import Move, Order
from siege.battle.engagement import nearby
from siege.battle.forces import Element
from siege.battle.groups import are_joined
from siege.battle.orders import Plan, judge, may_move_again
from siege.battle.play import carried_out
from siege.battle.state import Battle

STILL_LOOKING = 2.5
"""How many times the usual effort is spent while nothing worth doing has been found."""


class Option(Struct, frozen=True):
    """A legal order, and what it gains for each PIP."""

    rate: float
    order: Order
    plan: Plan


def next_order(battle: Battle, weights: Weights) -> Order | None:
    """Each command spends its PIPs in turn. None when no order is worth one."""
    if not any(battle.bound.pips):
        return None
    outlook = Outlook(battle, battle.bound.side, weights)
    return next((found[0].order for army in commands(outlook) if (found := options(outlook, army))), None)


def commands(outlook: Outlook) -> Iterator[list[Element]]:
    """Those that have PIPs. One that has been passed over found nothing to do, and is not asked again."""
    bound = outlook.battle.bound
    first = outlook.position.elements[bound.moved[-1]].command if bound.moved else 0
    for command in range(first, len(bound.pips)):
        if bound.pips[command] and (army := [e for e in outlook.army if e.command == command and not e.demoralised]):
            yield army


def options(outlook: Outlook, army: list[Element]) -> list[Option]:
    """The best few for one command, best first. A blow that is plainly good is struck without further thought."""
    pips, least = outlook.battle.bound.pips[army[0].command], outlook.weights.obvious
    open_to = strikes(outlook, army)
    obvious = [number for number, ideas in open_to.items() if any(idea.guess > least for idea in ideas)]
    if obvious and (pips >= len(obvious) or not _go_together(outlook, obvious)):
        ideas = [idea for number in obvious for idea in open_to[number]]
        if found := _weigh(outlook, Appraiser(outlook, {}), ideas, least, 1):
            return found
    return ranked_options(outlook, army, assign(outlook, army), open_to)


def ranked_options(
    outlook: Outlook, army: list[Element], errands: dict[int, Errand], open_to: dict[int, list[Idea]] | None = None
) -> list[Option]:
    ideas = [idea for ideas in (strikes(outlook, army) if open_to is None else open_to).values() for idea in ideas]
    ideas += marches(outlook, army, errands)
    return _weigh(outlook, Appraiser(outlook, errands), ideas, outlook.weights.least_gain, outlook.weights.breadth)


def strikes(outlook: Outlook, army: list[Element]) -> dict[int, list[Idea]]:
    """By element."""
    bound = outlook.battle.bound
    return {
        element.id: found
        for element in army
        if element.id not in bound.moved or (may_move_again(element, bound) and element.id not in outlook.engaged)
        if (found := list(blows(outlook, element)))
    }


def _go_together(outlook: Outlook, numbers: list[int]) -> bool:
    """Whether one PIP might do for two of them."""
    position = outlook.position
    return any(
        friend.id in numbers and are_joined(element.base, friend.base)
        for number in numbers
        if (element := position.elements[number]).on_ground
        for friend in nearby(position, element, element.side)
    )


def free_to_move(outlook: Outlook, army: list[Element]) -> list[Element]:
    return [e for e in army if e.id not in outlook.battle.bound.moved and e.id not in outlook.engaged]


def marches(outlook: Outlook, army: list[Element], errands: dict[int, Errand]) -> Iterator[Idea]:
    free = free_to_move(outlook, army)
    for element in free:
        if element.on_ground and not outlook.weights.looks_ahead:
            yield from withdrawals(outlook, element)
        if element.id in errands:
            yield from steps(outlook, element, errands[element.id])
    yield from group_marches(outlook, army, errands)


def group_marches(outlook: Outlook, army: list[Element], errands: dict[int, Errand]) -> Iterator[Idea]:
    marchers = [element for element in army if element.on_ground and element.id in errands]
    yield from columns(outlook, marchers, errands)
    yield from advances(outlook, free_to_move(outlook, marchers), errands)


def _weigh(outlook: Outlook, appraiser: Appraiser, ideas: list[Idea], least: float, breadth: int) -> list[Option]:
    battle, weights = outlook.battle, outlook.weights
    found: list[Option] = []
    scout, best, weighed = Scout(battle), least, 0
    for idea in sorted(ideas, key=lambda idea: -round(idea.guess, 6)):
        spent = max(weighed / breadth, scout.tried / weights.patience)
        if spent >= (1 if found else STILL_LOOKING) or idea.guess * weights.doubt <= best:
            break
        for order, plan in islice(scout.legal(idea), 1):
            weighed += 1
            whole, gain = with_help(appraiser, battle, plan, weights.depth)
            if (rate := round(gain / whole.pips, 6)) > least:
                found.append(Option(rate, order, plan))
                best = max(best, rate)
    return sorted(found, key=lambda option: -option.rate)


def with_help(appraiser: Appraiser, battle: Battle, plan: Plan, depth: int) -> tuple[Plan, float]:
    """A plan and its gain: alone, or joined to the help that can follow it, if that gains more for each PIP."""
    alone = plan, appraiser.gain(plan)
    if depth < 2 or plan.pips >= battle.bound.pips[plan.position.elements[next(iter(plan.ways))].command]:
        return alone
    position, enemy = plan.position, battle.bound.side.enemy
    if not any(position.elements[n].on_ground and nearby(position, position.elements[n], enemy) for n in plan.ways):
        return alone
    after, helped = carried_out(battle, plan), []
    for places in helpers(after, plan):
        near = [Move(friend.id, pose) for friend, pose in places if may_reach(after.position, friend, pose)]
        if more := next((found for order in near if isinstance(found := judge(after, order), Plan)), None):
            both = Plan(more.position, (), plan.ways | more.ways, plan.costs + more.costs)
            helped.append((both, appraiser.gain(both)))
    if helped and depth > 2:
        helped = [with_help(appraiser, battle, max(helped, key=_rate)[0], depth - 1)]
    return max([alone, *helped], key=_rate)


def _rate(line: tuple[Plan, float]) -> float:
    return round(line[1] / line[0].pips, 6)
