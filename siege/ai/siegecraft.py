"""The besiegers' plan: which objective each element goes for, and so what any place is worth to it.

A place is worth the best objective that can be reached from it, less for each move on the way. A general's is also
worth having the command within reach of its orders.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from siege.ai.biding import SafeWay, to_be_had_safely
from siege.ai.errands import Errand, Task
from siege.ai.gunnery import Gunnery, moves_to, sites
from siege.ai.inroads import inroads_of
from siege.ai.legs import Figures, Indices, Points
from siege.ai.objectives import Objective
from siege.ai.outlook import Outlook
from siege.battle.actions import Move
from siege.battle.forces import Element
from siege.battle.orders import Plan, judge
from siege.battle.pips import HIDDEN_RANGE, hiding_place
from siege.battle.position import Approach
from siege.battle.posts import is_open_gate, must_fight
from siege.battle.troops import Arm
from siege.game.dice import FACES
from siege.table.measures import BW

MOVES = np.arange(0, 40, 0.5)
PATIENT, SLOWLY = 0.55, 0.87
"""This share of a worth fades only so much for each move, so that those far behind still come up."""
JAM = 0.9
"""The moves that are lost at a way in, for each friend that means to use it first."""
BARRED = 0.35
"""What is left of an objective that seems within a move, when the engine refuses the move."""
LEAST = 0.05
"""What is left of a post that others can have more safely."""
LEADS = 1.5
"""A general goes for its own objective, unless the calls of its command come to so many times that."""
HAIL = HIDDEN_RANGE + 100
"""From middle to middle, about how far orders carry over the wall."""
HIDDEN, IN_THE_GATEWAY = 0.7, 0.3
"""The shares of a general's use that are lost where it cannot be seen, and where it holds up the rest."""
AIMS, WAYS = 6, 4
"""How many objectives and sills an element keeps in mind."""


class Claim(NamedTuple):
    """What is left for one element, when those that are better placed have chosen."""

    worths: Figures
    """By objective."""
    queues: Figures
    """The moves that it would wait, by sill."""
    best: int
    moves: float
    value: float
    sill: int | None
    """Where it goes up onto the works, if it does."""


@lru_cache(maxsize=64)
def _fading(delay: float, bounds_left: int) -> Figures:
    """What is left of a worth at each of `MOVES`. One that night would come before is worth little."""
    kept = (1 - PATIENT) * delay ** (MOVES - 1) + PATIENT * SLOWLY ** (MOVES - 1)
    found: Figures = kept * np.clip((bounds_left + 2 - MOVES) / 2, 0.05, 1) * (MOVES[-1] > MOVES)
    return found


def _best_first(values: Figures) -> Indices:
    return np.argsort(-np.round(values, 6), kind="stable")


class Siegecraft:
    """For one command, as it stands. Artillery has no claim: it goes by `gunnery`."""

    def __init__(self, outlook: Outlook, army: list[Element]) -> None:
        self.outlook, self.inroads = outlook, inroads_of(outlook)
        battle, aims = outlook.battle, self.inroads.objectives
        self._fading = _fading(outlook.weights.delay, battle.options.nightfall - battle.bound.number)
        self._in_mind: dict[tuple[int, Approach], tuple[Indices, Indices]] = {}
        self.gunnery, fighters = Gunnery(outlook, self.faded), [e for e in army if aims and e.arm is not Arm.Art]
        self.anyway = to_be_had_safely(outlook, self._safe_ways(army))
        """By post, the part of its prize that needs no risk."""
        self._forgone = np.array([0.0 if aim.post is None else self.anyway[aim.post] for aim in aims])
        self.claims = self._share_out(fighters)
        led = [(e, self.claims[e.id]) for e in army if e.id in self.claims and not e.general]
        wanted = [(outlook.position.centre(e), aims[claim.best].point) for e, claim in led]
        self._calls = np.array(wanted, dtype=complex).ravel()
        """Where the general is wanted: with each element, and at its objective."""
        self._urgency = np.repeat([claim.value * outlook.weights.escort for _, claim in led], 2)

    def faded(self, moves: Figures) -> Figures:
        return np.interp(moves, MOVES, self._fading)

    def _safe_ways(self, army: list[Element]) -> Iterator[SafeWay]:
        outlook, inroads = self.outlook, self.inroads
        for element in army:
            if element.arm is Arm.Art:
                yield from (SafeWay(s.post, s.takes, moves_to(outlook, element, s)) for s in sites(outlook) if s.takes)
            elif not element.general and (safe := inroads.chart(element).safe).any():
                moves = self._moves(element, np.zeros(len(inroads.sills)))[0]
                yield from (SafeWay(inroads.objectives[n].target, safe[n], moves[n]) for n in np.flatnonzero(safe))

    def _share_out(self, army: list[Element]) -> dict[int, Claim]:
        inroads, claims = self.inroads, {}
        targets = np.array([aim.target if aim.aspect is None else -1 - aim.target for aim in inroads.objectives])
        shares, queues = np.ones(len(targets)), np.zeros(len(inroads.sills))
        for element in sorted(army, key=lambda element: -self._claim(element, shares, queues).value):
            claim = self._claim(element, shares, queues)
            barred: set[int] = set()
            while claim.best not in barred and self._is_barred(element, claim):
                barred.add(claim.best)
                less = np.where([aim in barred for aim in range(len(shares))], BARRED, 1)
                claim = self._claim(element, shares * less, queues)
            claims[element.id] = claim
            shares = np.where(targets == targets[claim.best], shares * self.outlook.weights.second_wave, shares)
            if claim.sill is not None:
                queues = queues + JAM * (inroads.post_of == inroads.post_of[claim.sill])
        return claims

    def _moves(self, element: Element, queues: Figures) -> tuple[Figures, Figures]:
        """To each objective: by the quickest way, and by each sill that it might go up at."""
        side = self.outlook.routes.whereabouts(element)[1]
        if side is Approach.ALONG:
            return self.inroads.chart(element).from_posts[element.post], np.full((1, len(self.inroads.objectives)), inf)
        straight, over = self.inroads.bearings(element, side)
        over = over + queues[:, None]
        return np.minimum(straight, over.min(axis=0)), over

    def _claim(self, element: Element, shares: Figures, queues: Figures) -> Claim:
        chart, (moves, over) = self.inroads.chart(element), self._moves(element, queues)
        worths = np.maximum(chart.worths - chart.risky * self._forgone, chart.worths * LEAST) * shares
        values = np.round(worths * self.faded(moves), 6)
        best = int(values.argmax())
        sill = int(np.round(over[:, best], 6).argmin()) if over[:, best].min() == moves[best] < inf else None
        return Claim(worths, queues, best, float(moves[best]), float(values[best]), sill)

    def _is_barred(self, element: Element, claim: Claim) -> bool:
        battle, aim = self.outlook.battle, self.inroads.objectives[claim.best]
        if aim.aspect is None or claim.moves > 1.1 or element.id in (*battle.bound.moved, *self.outlook.engaged):
            return False
        rich = replace(battle, bound=replace(battle.bound, pips=(max(FACES),) * len(battle.bound.pips)))
        found = judge(rich, self.charge(element, aim))
        return not isinstance(found, Plan) and found.rule != "move-distance"

    def charge(self, element: Element, aim: Objective) -> Move:
        assert aim.aspect is not None
        return Move(
            element.id, self.outlook.position.elements[aim.target].base.contact_pose(aim.aspect, element.troop.depth)
        )

    def value(self, element: Element) -> float:
        """Wherever it is put."""
        if element.id not in self.claims:
            return self.gunnery.value(element) if element.arm is Arm.Art else 0.0
        outlook, position = self.outlook, self.outlook.position
        start, side = position.elements[element.id], outlook.routes.whereabouts(element)[1]
        if element.place == start.place:
            value = self.claims[element.id].value
        elif element.on_ground:
            base = element.base
            value = self._for_its_claim(start, np.array([base.front]), np.array([base.facing]), side)[0]
        elif side is Approach.ALONG:
            worths = self.claims[element.id].worths * [aim.post != element.post for aim in self.inroads.objectives]
            value = (worths * self.faded(self.inroads.chart(element).from_posts[element.post])).max()
        else:
            value = 0.0
        if element.general:
            value += self._for_the_command(np.array([position.centre(element)]))[0]
            value -= HIDDEN * self._urgency.sum() * bool(hiding_place(position, element))
        return float(value)

    def values(self, element: Element, centres: Points, facings: Points, side: Approach) -> Figures:
        """Of many places on the ground at once, but for whether a general would be hidden there."""
        found = self._for_its_claim(element, centres + facings * element.troop.depth / 2, facings, side)
        return found + self._for_the_command(centres) if element.general else found

    def _for_its_claim(self, element: Element, fronts: Points, facings: Points, side: Approach) -> Figures:
        claim = self.claims[element.id]
        if (element.id, side) not in self._in_mind:
            straight, over = self.inroads.bearings(element, side)
            over = over + claim.queues[:, None]
            aims = _best_first(claim.worths * self.faded(np.minimum(straight, over.min(axis=0))))[:AIMS]
            ways = _best_first((claim.worths[aims] * self.faded(over[:, aims])).max(axis=1))[:WAYS]
            self._in_mind[element.id, side] = aims, ways
        aims, ways = self._in_mind[element.id, side]
        straight, over = self.inroads.from_places(element, fronts, facings, side, aims, ways)
        moves = np.minimum(straight, (over + claim.queues[ways, None]).min(axis=1))
        found: Figures = (claim.worths[aims] * self.faded(moves)).max(axis=1)
        return found

    def _for_the_command(self, centres: Points) -> Figures:
        position = self.outlook.position
        gates = np.array([position.posts[gate].centre for gate in position.gates])
        in_the_way = np.abs(centres[:, None] - gates).min(axis=1, initial=inf) < 1.75 * BW
        short = np.maximum(np.abs(centres[:, None] - self._calls) - HAIL, 0) / (1.25 * BW)
        found: Figures = (self.faded(1 + short) * self._urgency).sum(axis=1)
        found *= 1 - IN_THE_GATEWAY * in_the_way
        return found

    def hope(self, element: Element) -> float:
        """The most that one move on the ground is likely to add."""
        claim = self.claims[element.id]
        nearer = claim.worths[claim.best] * self.faded(np.array([max(claim.moves - 1, 0.5)]))[0]
        return max(float(nearer + self._urgency.sum() * element.general) - self.value(element), 1e-4)

    def errand(self, element: Element) -> Errand:
        """The next stage of its way, for moving in groups and for saying why."""
        position, claim = self.outlook.position, self.claims[element.id]
        start, here = self.outlook.routes.whereabouts(element)
        if element.general and element.on_ground and (urgency := float(self._urgency.sum())) > LEADS * claim.value:
            middle = complex((self._calls * self._urgency).sum()) / urgency
            return Errand(Task.ESCORT, element.command, urgency / 10, middle, element.base.facing, here, 2 * BW)
        aim, number, via = self.inroads.objectives[claim.best], claim.best, None
        task, target, mark = Task.STORM if aim.aspect is None else Task.ENGAGE, aim.target, aim.mark
        if claim.sill is not None:
            post, sill = self.inroads.sills[claim.sill]
            if is_open_gate(position, post) and mark.approach not in (here, Approach.ALONG):
                via = post
            else:
                task = Task.STORM if must_fight(position, element.side, post, here) else Task.HOLD
                target, mark, number = post, sill, len(self.inroads.objectives) + claim.sill
        point = self.inroads.marks.some(np.array([number])).nearest(np.array([start]))[0, 0]
        worth = claim.value * (1 / self.outlook.weights.delay - 1)
        return Errand(task, target, worth, complex(point), mark.facing, mark.approach, 0.4 * BW, via)
