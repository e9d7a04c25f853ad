"""Looking ahead: each likely order is judged by its own fights, by the enemy's best reply, and by what it threatens.

No die is rolled. A fight is worth its exact odds, and its two sides count later by their chances of surviving it.
"""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, islice
from math import inf

from msgspec.structs import replace

from siege.ai.appraisal import Appraiser, SiegeAppraiser
from siege.ai.approaches import approaches, openings
from siege.ai.commander import Option, commands, free_to_move, group_marches, marches, strikes, with_help
from siege.ai.dangers import risk
from siege.ai.errands import Errand
from siege.ai.ideas import Idea, Scout
from siege.ai.marching import steps
from siege.ai.outlook import Outlook
from siege.ai.reckoning import Blow, Reckoner
from siege.ai.refuges import last_resorts, refuges, supports
from siege.ai.siegecraft import Siegecraft
from siege.ai.staff import assign
from siege.ai.weights import Weights
from siege.battle.actions import Order
from siege.battle.choices import fights_after
from siege.battle.engagement import nearby
from siege.battle.events import Outcome
from siege.battle.forces import Element
from siege.battle.odds import ROLLS, odds
from siege.battle.orders import Plan
from siege.battle.position import Position
from siege.battle.state import Battle, Fight

RESCUES = 2
"""How many of the elements in most danger are thought about."""
ESCAPES = 3
LAST_RESORTS = 24
CONTENT, SEARCH = 0.02, 4
"""While no order gains this much, the besiegers weigh up to so many times their usual number."""


def foresee(battle: Battle, weights: Weights) -> Order | None:
    """None when it is best to give no more."""
    if not any(battle.bound.pips):
        return None
    if battle.is_big:
        # Three commands share the bound's time.
        weights = replace(weights, lines=2, depth=2, breadth=4, patience=weights.patience // 3, desperate=inf)
    outlook = Outlook(battle, battle.bound.side, weights)
    return next((best.order for army in commands(outlook) if (best := council(outlook, army).best())), None)


def council(outlook: Outlook, army: list[Element]) -> "Council":
    return (_WarCouncil if outlook.weights.besieges else Council)(outlook, army)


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


class _WarCouncil(Council):
    """The besiegers', which goes by their plan."""

    def _purposes(self) -> tuple[dict[int, Errand], Appraiser]:
        outlook = self._outlook
        self._plan = plan = Siegecraft(outlook, self._army)
        self._reckoner.pass_over_the_present()
        errands = {e.id: plan.errand(e) for e in self._army if e.id in plan.claims and e.id not in outlook.engaged}
        errands |= assign(outlook, [element for element in self._army if element.id not in plan.claims])
        return errands, SiegeAppraiser(plan, errands)

    def _options(self) -> list[Option]:
        outlook, plan, breadth = self._outlook, self._plan, self._outlook.weights.breadth
        claimants = [element for element in self._free if element.id in plan.claims]
        blows = chain(*(openings(plan, element) for element in claimants), *strikes(outlook, self._army).values())
        moves = self._legal(self._marches(), SEARCH * breadth, 2)
        found = [
            *self._best_blows(blows, breadth + 3),
            *self._weighed(chain(islice(moves, breadth), self._rescues(), self._out_of_range())),
        ]
        # Those in front may be stuck, and the PIP is better spent on any behind than lost.
        while all(option.rate <= CONTENT for option in found) and (more := self._weighed(islice(moves, 2))):
            found += more
        return found

    def _marches(self) -> Iterator[Idea]:
        for element in self._free:
            errand, has_claim = self.errands.get(element.id), element.id in self._plan.claims
            if has_claim:
                yield from approaches(self._plan, element)
            if errand and (errand.via is not None or not has_claim):
                yield from steps(self._outlook, element, errand)
        yield from group_marches(self._outlook, self._army, self.errands)

    def _out_of_range(self) -> Iterator[tuple[Order, Plan]]:
        outlook = self._outlook
        for element in self._free:
            if element.on_ground and risk(outlook, outlook.position, element) < -outlook.weights.alarm:
                yield from self._legal(refuges(outlook, self._reckoner, element), ESCAPES)
