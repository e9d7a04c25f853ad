"""Choosing the next order: guess at many cheaply, and have the engine judge only the best."""

from collections.abc import Iterator

from siege.ai.appraisal import Appraiser
from siege.ai.blows import blows
from siege.ai.errands import Errand
from siege.ai.ideas import Idea
from siege.ai.lines import advances
from siege.ai.marching import columns, steps
from siege.ai.outlook import Outlook
from siege.ai.staff import assign
from siege.ai.weights import Weights
from siege.battle.actions import Order
from siege.battle.forces import Element
from siege.battle.orders import Plan, judge, may_move_again
from siege.battle.state import Battle


def next_order(battle: Battle, weights: Weights) -> Order | None:
    """Each command spends its PIPs in turn. None when no order is worth one."""
    bound = battle.bound
    if not any(bound.pips):
        return None
    outlook = Outlook(battle, bound.side, weights)
    # A command that has been passed over found nothing to do, and is not asked again.
    first = battle.position.elements[bound.moved[-1]].command if bound.moved else 0
    for command in range(first, len(bound.pips)):
        army = [element for element in outlook.army if element.command == command and not element.demoralised]
        if bound.pips[command] and army and (found := ranked_orders(outlook, army)):
            return found[0][1]
    return None


def ranked_orders(outlook: Outlook, army: list[Element]) -> list[tuple[float, Order]]:
    """The best few legal orders for one command, each with its gain for a PIP, best first."""
    battle, weights = outlook.battle, outlook.weights
    errands = assign(outlook, army)
    appraiser = Appraiser(outlook, errands)
    found: list[tuple[float, Order]] = []
    best, weighed = weights.least_gain, 0
    for guess, orders in sorted(_ideas(outlook, army, errands), key=lambda idea: -round(idea.guess, 6)):
        if guess <= best or (found and weighed >= weights.breadth):
            break
        for order in orders:
            if isinstance(plan := judge(battle, order), Plan):
                weighed += 1
                if (gain := round(appraiser.gain(plan) / plan.pips, 6)) > weights.least_gain:
                    found.append((gain, order))
                    best = max(best, gain)
                break
    return sorted(found, key=lambda choice: -choice[0])


def _ideas(outlook: Outlook, army: list[Element], errands: dict[int, Errand]) -> Iterator[Idea]:
    bound = outlook.battle.bound
    for element in army:
        fresh = element.id not in bound.moved
        if fresh or (may_move_again(element, bound) and element.id not in outlook.engaged):
            yield from blows(outlook, element)
        if fresh and element.id in errands:
            yield from steps(outlook, element, errands[element.id])
    marchers = [element for element in army if element.on_ground and element.id in errands]
    yield from columns(outlook, marchers, errands)
    yield from advances(outlook, [element for element in marchers if element.id not in bound.moved], errands)
