"""Looking ahead: each likely order is judged by its own fights, by the enemy's best reply, and by what it threatens.

No die is rolled. A fight is worth its exact odds, and its two sides count later by their chances of surviving it.
"""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, islice

from siege.ai.appraisal import Appraiser
from siege.ai.commander import Option, free_to_move, marches, strikes, with_help
from siege.ai.dangers import risk
from siege.ai.errands import Errand
from siege.ai.ideas import Idea, Scout
from siege.ai.outlook import Outlook
from siege.ai.reckoning import Blow, Reckoner
from siege.ai.refuges import last_resorts, refuges, supports
from siege.ai.staff import assign
from siege.battle.actions import Order
from siege.battle.choices import fights_after
from siege.battle.engagement import nearby
from siege.battle.events import Outcome
from siege.battle.forces import Element
from siege.battle.odds import ROLLS, odds
from siege.battle.orders import Plan
from siege.battle.position import Position
from siege.battle.state import Fight

RESCUES = 2
"""How many of the elements in most danger are thought about."""
ESCAPES = 3
LAST_RESORTS = 24


class Council:
    """One command's next order."""

    def __init__(self, outlook: Outlook, army: list[Element]) -> None:
        self._outlook, self._army, self._free = outlook, army, free_to_move(outlook, army)
        self._reckoner = Reckoner(outlook, army[0].command)
        self.errands, self._appraiser = self._purposes()
        self._survival: dict[Hashable, dict[int, float]] = {}
        self._as_it_stands, self._threats = self._next_bounds(Plan(outlook.position, (), {}, ()))

    def _purposes(self) -> tuple[dict[int, Errand], Appraiser]:
        errands = assign(self._outlook, self._army)
        return errands, Appraiser(self._outlook, errands)

    def best(self) -> Option | None:
        weights = self._outlook.weights
        found = self._options()
        worst = self._threats[0] if self._threats else None
        if worst and worst.worth > weights.desperate and all(option.rate < worst.worth / 3 for option in found):
            found += self._weighed(self._legal(last_resorts(self._outlook, worst.target, self._free), LAST_RESORTS))
        return max([o for o in found if o.rate > weights.least_gain], key=lambda option: option.rate, default=None)

    def _options(self) -> list[Option]:
        outlook, breadth = self._outlook, self._outlook.weights.breadth
        blows = self._best_blows(chain.from_iterable(strikes(outlook, self._army).values()), breadth)
        moves = self._legal(marches(outlook, self._army, self.errands), breadth, 2)
        return [*blows, *self._weighed(chain(moves, self._rescues()))]

    def _legal(self, ideas: Iterable[Idea], most: int, of_a_group: int = 1) -> Iterator[tuple[Order, Plan]]:
        """The likeliest first. A group's idea may give more than one: a whole move, and half of it."""

        def found() -> Iterator[tuple[Order, Plan]]:
            scout = Scout(self._outlook.battle)
            for idea in sorted(ideas, key=lambda idea: -round(idea.guess, 6)):
                if scout.tried > self._outlook.weights.patience:
                    return
                for count, (order, plan) in enumerate(scout.legal(idea), 1):
                    yield order, plan
                    if count == (of_a_group if len(plan.ways) > 1 else 1):
                        break

        return islice(found(), most)

    def _best_blows(self, ideas: Iterable[Idea], most: int) -> list[Option]:
        outlook, weights = self._outlook, self._outlook.weights
        struck = [
            (order, *with_help(self._appraiser, outlook.battle, plan, weights.depth))
            for order, plan in self._legal(ideas, most)
        ]
        struck.sort(key=lambda line: -round(line[2] / line[1].pips, 6))
        return [self._option(*line) for line in struck[: weights.lines]]

    def _rescues(self) -> Iterator[tuple[Order, Plan]]:
        outlook, alarm = self._outlook, self._outlook.weights.alarm
        for garrison in self._free:
            if garrison.post is not None:
                worth = outlook.guard(garrison, garrison.post) + risk(outlook, outlook.position, garrison)
                if worth < -alarm:
                    yield from self._legal(refuges(outlook, self._reckoner, garrison), ESCAPES)
        for threat in [threat for threat in self._threats if threat.worth > alarm][:RESCUES]:
            target = outlook.position.elements[threat.target.id]
            if target in self._free:
                yield from self._legal(refuges(outlook, self._reckoner, target), ESCAPES)
            yield from self._legal(supports(outlook, target, self._free), 2)

    def _weighed(self, orders: Iterable[tuple[Order, Plan]]) -> list[Option]:
        return [self._option(order, plan, self._appraiser.gain(plan)) for order, plan in orders]

    def _option(self, order: Order, plan: Plan, gain: float) -> Option:
        gain += self._next_bounds(plan)[0] - self._as_it_stands
        return Option(round(gain / plan.pips, 6), order, plan)

    def _next_bounds(self, plan: Plan) -> tuple[float, list[Blow]]:
        """What the enemy's next bound and our own are worth after a plan, and the enemy's blows."""
        side, weights = self._outlook.side, self._outlook.weights
        position, fights = fights_after(self._outlook.battle, plan)
        survival = {n: chance for fight in fights for n, chance in self._survivors(position, fight).items()}
        theirs = self._reckoner.blows(position, side.enemy, survival)
        ours = self._reckoner.blows(position, side, survival) if weights.promise else []
        threatened, feared = (sum([blow.worth for blow in blows]) for blows in (ours, theirs))
        return weights.promise * threatened - weights.reply * feared, theirs

    def _survivors(self, position: Position, fight: Fight) -> dict[int, float]:
        if fight.post is not None or fight.opponent is None:
            return {}
        one, other = position.elements[fight.element], position.elements[fight.opponent]
        key = *nearby(position, one, other.side), *nearby(position, other, one.side), *nearby(position, one, one.side)
        if (fight, key) not in self._survival:
            found = odds(position, fight)
            self._survival[fight, key] = {
                one.id: 1 - found.rolls(mine=Outcome.DESTROYED) / ROLLS,
                other.id: 1 - found.rolls(theirs=Outcome.DESTROYED) / ROLLS,
            }
        return self._survival[fight, key]
