"""What the besiegers could go for: each way of attacking each post and each enemy, and what it is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from siege.ai.bidding import appetite
from siege.ai.legs import NOBODY, Mark, sills
from siege.ai.outlook import GIVES_WAY, Outlook, remembered
from siege.ai.prospects import Fighter, at_post, exchange, in_the_open
from siege.ai.reach import fatal_to, spots_about
from siege.battle.engagement import nearby, rear_support
from siege.battle.events import Outcome
from siege.battle.forces import Element
from siege.battle.position import Approach
from siege.battle.posts import may_hold, must_fight
from siege.table.bases import Aspect
from siege.table.shapes import Point
from siege.works.posts import Kind

AGAIN = 0.7
"""What another try counts for, when one has settled nothing."""
TEAMWORK = 0.2
"""The share that is counted of a fight that would need a friend on the enemy's flank."""


class Objective(NamedTuple):
    """The post `target`; or else one edge of that enemy, for which the `fatal` outcomes would be the end."""

    mark: Mark
    target: int
    aspect: Aspect | None = None
    fatal: tuple[Outcome, ...] = ()

    @property
    def post(self) -> int | None:
        return self.target if self.aspect is None else None

    @property
    def point(self) -> Point:
        return (self.mark.start + self.mark.end) / 2


def objectives(outlook: Outlook) -> Iterator[Objective]:
    """An empty wall is none: it is only a way in."""
    # Ours will have moved by then.
    position = outlook.position.with_elements(*(replace(e, place=None) for e in outlook.army if e.on_ground))
    for number, post in enumerate(position.posts):
        is_prize = post.kind is not Kind.WALL or number in position.garrisons
        if is_prize and position.holds[number].side is not outlook.side:
            yield from (Objective(mark, number) for mark in sills(post))
            if post.kind is not Kind.CAMP:
                yield Objective(Mark(post.centre, post.centre, 1, Approach.ALONG), number)
    for enemy, _, approach in outlook.foes():
        for aspect in Aspect if enemy.on_ground else ():
            spot = spots_about(enemy.base)[aspect]
            if position.is_free(spot) and position.approach(spot.centre) is approach:
                before = enemy.id if aspect is Aspect.FRONT else NOBODY
                mark = Mark(spot.front, spot.front, spot.facing, approach, before)
                fatal = fatal_to(position, enemy, aspect, nearby(position, enemy, enemy.side))
                yield Objective(mark, enemy.id, aspect, fatal)


def worth(outlook: Outlook, element: Element, objective: Objective) -> float:
    """To one that is there, and attacks until the matter is settled. 0 if it may not."""
    anywhere = replace(element, place=None, attacking=None)
    if objective.aspect is None:
        return _of_a_post(outlook, anywhere, objective.target, objective.mark.approach)
    return _of_an_enemy(outlook, anywhere, objective.target, objective.aspect is Aspect.FRONT, objective.fatal)


@remembered
def _of_a_post(outlook: Outlook, element: Element, post: int, approach: Approach) -> float:
    position, garrison = outlook.position, outlook.position.garrisons.get(post)
    if not may_hold(element, position.posts[post]):
        return 0.0
    if not must_fight(position, outlook.side, post, approach):
        return outlook.prizes[post]
    if not (odds := at_post(position, element, post, approach, garrison)):
        return 0.0
    once = outlook.storm(element, post, approach, garrison) or 0.0
    return appetite(outlook.weights.storm, once * _tries(odds.dies + odds.kills + odds.drives))


@remembered
def _of_an_enemy(outlook: Outlook, element: Element, target: int, frontal: bool, fatal: tuple[Outcome, ...]) -> float:
    enemy = outlook.position.elements[target]
    if not in_the_open(element, enemy):
        return 0.0
    support = rear_support(outlook.position, enemy, element.troop) if frontal else None
    us = Fighter(element.code, element.general)
    them = Fighter(enemy.code, enemy.general, support=support.supporter.code if support else None)
    alone, helped = (
        (dies * outlook.loss[element.id] + kills * outlook.at_most(outlook.loss[target])) * _tries(dies + kills)
        for dies, kills in (exchange(us, them, fatal), exchange(us, them._replace(overlapped=1), GIVES_WAY))
    )
    return appetite(outlook.weights.engage, max(alone, TEAMWORK * helped))


def _tries(settled: float) -> float:
    return 1 / (1 - AGAIN * (1 - settled))
