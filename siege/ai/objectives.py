"""What the besiegers could go for: each way of attacking each post and each enemy, and what it is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from siege.ai.bidding import appetite
from siege.ai.legs import NOBODY, Mark, sills
from siege.ai.outlook import GIVES_WAY, Outlook, is_trapped, remembered
from siege.ai.prospects import Fighter, at_post, in_the_open, street_fight
from siege.ai.reach import fatal_to, spots_about
from siege.battle.engagement import nearby, rear_support
from siege.battle.events import Outcome
from siege.battle.forces import Element
from siege.battle.position import Approach, Position
from siege.battle.posts import may_hold, must_fight
from siege.table.bases import Aspect
from siege.table.shapes import Point
from siege.works.posts import Kind

AGAIN = 0.7
"""What another try counts for, when one has settled nothing."""
TEAMWORK = 0.2
"""The share that is counted of a fight that would need a friend on the enemy's flank."""


class Objective(NamedTuple):
    """The post `target`, or else one edge of that enemy. For whoever is there, `fatal` outcomes would be the end."""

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


def without_ours(outlook: Outlook) -> Position:
    """By the time that a plan is carried out, their assaults will be over and those on the ground will have moved."""
    return outlook.position.with_elements(*(replace(e, place=e.post, attacking=None) for e in outlook.army))


def with_garrison(position: Position, garrison: Element, post: int) -> Position:
    """In place of whoever is in that post."""
    ousted = position.garrisons.get(post)
    return position.with_elements(*([replace(ousted, place=None)] if ousted else []), garrison)


def objectives(outlook: Outlook) -> Iterator[Objective]:
    """An empty wall is none: it is only a way in."""
    position = without_ours(outlook)
    for number, post in enumerate(position.posts):
        garrison, is_wall = position.garrisons.get(number), post.kind is Kind.WALL
        if (garrison or not is_wall) and position.holds[number].side is not outlook.side:
            trapped = GIVES_WAY if garrison and is_wall and is_trapped(position, garrison, number) else ()
            yield from (Objective(mark, number, None, trapped) for mark in sills(post))
            if post.kind is not Kind.CAMP:
                yield Objective(Mark(post.centre, post.centre, 1, Approach.ALONG), number, None, trapped)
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
        return _of_a_post(outlook, anywhere, objective.target, objective.mark.approach, bool(objective.fatal))
    return _of_an_enemy(outlook, anywhere, objective.target, objective.aspect is Aspect.FRONT, objective.fatal)


def chances_at(outlook: Outlook, element: Element, objective: Objective) -> tuple[float, float]:
    """Of taking a post: at one try, if that risks nothing; and in the end, if it does."""
    position, post, approach = outlook.position, objective.post, objective.mark.approach
    if post is None or not may_hold(element, position.posts[post]):
        return 0.0, 0.0
    if not must_fight(position, outlook.side, post, approach):
        return 1.0, 0.0
    if not (odds := at_post(position, element, post, approach, position.garrisons.get(post))):
        return 0.0, 0.0
    wins = odds.kills + odds.drives
    return (0.0, wins * tries(wins + odds.dies)) if odds.dies else (wins, 0.0)


@remembered
def _of_a_post(outlook: Outlook, element: Element, post: int, approach: Approach, trapped: bool) -> float:
    position, garrison = outlook.position, outlook.position.garrisons.get(post)
    if not may_hold(element, position.posts[post]):
        return 0.0
    if not must_fight(position, outlook.side, post, approach):
        return outlook.prizes[post]
    if not (odds := at_post(position, element, post, approach, garrison)):
        return 0.0
    once = outlook.storm(element, post, approach, garrison) or 0.0
    if garrison and trapped:
        once += odds.drives * outlook.at_most(outlook.loss[garrison.id])
    return appetite(outlook.weights.storm, once * tries(odds.dies + odds.kills + odds.drives))


@remembered
def _of_an_enemy(outlook: Outlook, element: Element, target: int, frontal: bool, fatal: tuple[Outcome, ...]) -> float:
    enemy = outlook.position.elements[target]
    if not in_the_open(element, enemy):
        return 0.0
    support = rear_support(outlook.position, enemy, element.troop) if frontal else None
    us = Fighter(element.code, element.general)
    them = Fighter(enemy.code, enemy.general, support=support.supporter.code if support else None)
    alone, helped = (
        (dies * outlook.loss[element.id] + kills * outlook.at_most(outlook.loss[target])) * tries(dies + kills)
        for dies, kills in (street_fight(us, them, fatal), street_fight(us, them._replace(overlapped=1), GIVES_WAY))
    )
    return appetite(outlook.weights.engage, max(alone, TEAMWORK * helped))


def tries(settled: float) -> float:
    """What trying until the matter is settled counts for, against one try that has this chance of settling it."""
    return 1 / (1 - AGAIN * (1 - settled))
