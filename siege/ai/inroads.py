"""How many moves it is to each of the besiegers' objectives: on the ground, over the wall, along it or by a gate."""

from collections.abc import Iterator
from math import inf, log
from typing import NamedTuple

import numpy as np

from siege.ai.legs import Figures, Indices, Legs, Mark, Marks, Points, sills
from siege.ai.objectives import chances_at, objectives, worth
from siege.ai.outlook import Outlook, remembered
from siege.ai.prospects import at_post
from siege.battle.forces import Element
from siege.battle.position import Approach
from siege.battle.posts import is_open_gate, may_hold, must_fight
from siege.table.measures import BW
from siege.table.shapes import Point, strip
from siege.works.posts import Kind

SIDES = (Approach.OUTSIDE, Approach.INSIDE)
STAIRS = 0.5
"""The part of a move that is lost, on average, in stopping at the wall."""
BASTION = 0.6
"""Going in or out of one is dearer by about this many moves."""
CROWDED = 1.5
"""The moves that it takes a friend to get out of the way."""
PERIL = 7.0
"""The moves that it would go round by, sooner than fight its way in at the cost of an element."""
NO_LANDING = 4 * BW
"""The paces that it counts as, to find an enemy standing where one would come down."""


class Sill(NamedTuple):
    post: int
    mark: Mark


class Chart(NamedTuple):
    """For one kind of element."""

    worths: Figures
    """By objective."""
    safe: Figures
    risky: Figures
    """By objective, the two `chances_at` it."""
    from_posts: Figures
    """The moves, by post and by objective."""
    tolls: Figures
    """The moves that it takes to get into a post, by sill."""


class Bearings(NamedTuple):
    """The moves from one place on the ground."""

    straight: Figures
    """By objective, keeping off the works."""
    over: Figures
    """By sill and by objective."""


@remembered
def inroads_of(outlook: Outlook) -> "Inroads":
    return Inroads(outlook)


class Inroads:
    """It holds while no enemy moves and no post changes hands or garrison."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._works = outlook, outlook.position.ground.works.posts
        self.objectives = list(objectives(outlook))
        self.sills = [Sill(number, mark) for number, post in enumerate(self._works) for mark in sills(post)]
        self.post_of = np.array([sill.post for sill in self.sills])
        marks = [aim.mark for aim in self.objectives] + [sill.mark for sill in self.sills]
        self.marks = Marks.of(marks)
        """Of the objectives, and then of the sills."""
        self._on = {side: np.array([mark.approach is side for mark in marks]) for side in SIDES}
        foes = {side: [e for e, _, there in outlook.foes() if e.on_ground and there is side] for side in SIDES}
        self._legs = {side: Legs(outlook.position, side, foes[side]) for side in SIDES}
        self._down = np.minimum(*(self._descents(side, foes[side]) for side in SIDES))
        self._charts: dict[tuple[str, bool], Chart] = {}
        self._bearings: dict[tuple[Element, Approach], Bearings] = {}

    def _descents(self, side: Approach, foes: list[Element]) -> Figures:
        """The paces by post and by objective, for those on one side."""
        found = np.full((len(self._works), len(self.objectives)), inf)
        which = np.flatnonzero(self._on[side][: len(self.objectives)])
        posts, feet, shut = map(np.array, zip(*self._landings(side, foes), strict=True))
        paces = self._legs[side].paces(feet, None, self.marks.some(which))
        np.minimum.at(found, (posts[:, None], which), paces + BW / 2 + NO_LANDING * (shut[:, None] & (paces > BW)))
        return found

    def _landings(self, side: Approach, foes: list[Element]) -> Iterator[tuple[int, Point, bool]]:
        """Each post, each place at its foot, and whether an enemy stands there."""
        for post, (start, end, facing, approach, _) in self.sills:
            if approach is side:
                count = max(round(abs(end - start) / (0.75 * BW)), 1) if self._works[post].kind is Kind.WALL else 1
                for foot in [start + (end - start) * (n + 0.5) / count for n in range(count)]:
                    near = [enemy.base for enemy in foes if abs(enemy.base.centre - foot) < 1.5 * BW]
                    yield post, foot, any(base.overlaps(strip(foot, -facing, BW / 2, 0.8 * BW)) for base in near)

    def chart(self, element: Element) -> Chart:
        key = element.code, element.general
        if key not in self._charts:
            self._charts[key] = self._chart(element)
        return self._charts[key]

    def _chart(self, element: Element) -> Chart:
        position, posts = self._outlook.position, range(len(self._works))
        dearer = np.array([BASTION * (post.kind is Kind.BASTION) for post in self._works])
        stairs = dearer + [0 if is_open_gate(position, post) else STAIRS for post in posts]
        moves = self._down / element.troop.move.good + stairs[:, None]
        for number, objective in enumerate(self.objectives):
            if objective.mark.approach is Approach.ALONG:
                moves[position.neighbours(objective.target), number] = STAIRS
        walk = [1 + self._toll(element, post, Approach.ALONG) for post in posts]
        for post, onto in (*((post, post - 1) for post in posts[1:]), *((post - 1, post) for post in posts[:0:-1])):
            moves[post] = np.minimum(moves[post], moves[onto] + walk[onto] + dearer[post] + dearer[onto])
        tolls = {(post, side): stairs[post] + self._toll(element, post, side) for post in posts for side in SIDES}
        safe, risky = np.reshape([chances_at(self._outlook, element, aim) for aim in self.objectives], (-1, 2)).T
        return Chart(
            np.array([worth(self._outlook, element, objective) for objective in self.objectives]),
            safe,
            risky,
            moves,
            np.array([tolls[post, mark.approach] for post, mark in self.sills]),
        )

    def _toll(self, element: Element, post: int, approach: Approach) -> float:
        """The moves that it takes to get into a post, beyond the one that reaches it."""
        outlook, position = self._outlook, self._outlook.position
        garrison = position.garrisons.get(post)
        if not may_hold(element, self._works[post]):
            return inf
        if not must_fight(position, outlook.side, post, approach):
            passes = is_open_gate(position, post) and approach is not Approach.ALONG
            return CROWDED if garrison and not passes else 0.0
        if not (odds := at_post(position, element, post, approach, garrison)):
            return inf
        wins, delay = odds.kills + odds.drives, outlook.weights.delay
        failures = log(wins / (1 - delay * (1 - wins - odds.dies)), delay)
        return failures + PERIL * max(-(outlook.storm(element, post, approach, garrison) or 0), 0) / wins

    def bearings(self, element: Element, side: Approach) -> Bearings:
        """A garrison's are from the middle of its post, as if it stood on that side."""
        if (element, side) not in self._bearings:
            front = element.base.front if element.on_ground else self._outlook.position.centre(element)
            facing = np.array([element.base.facing]) if element.on_ground else None
            every = np.arange(len(self.objectives)), np.arange(len(self.sills))
            straight, over = self.from_places(element, np.array([front]), facing, side, *every)
            self._bearings[element, side] = Bearings(straight[0], over[0])
        return self._bearings[element, side]

    def from_places(
        self, element: Element, fronts: Points, facings: Points | None, side: Approach, aims: Indices, ways: Indices
    ) -> Bearings:
        """For only some objectives, and by only some sills. Each figure is by place first."""
        chart, chosen = self.chart(element), np.concatenate((aims, ways + len(self.objectives)))
        here = np.flatnonzero(self._on[side][chosen])
        moves = np.full((len(fronts), len(chosen)), inf)
        moves[:, here] = (
            self._legs[side].paces(fronts, facings, self.marks.some(chosen[here])) / element.troop.move.good
        )
        straight, up = moves[:, : len(aims)], moves[:, len(aims) :] + chart.tolls[ways]
        return Bearings(straight, up[:, :, None] + chart.from_posts[self.post_of[ways]][:, aims])
