"""What each element is for: the post that it is to storm or hold, the enemy to close with, or the place to wait."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from siege.ai.outlook import Outlook
from siege.ai.routes import Route
from siege.battle.engagement import front_opponent
from siege.battle.forces import Element
from siege.battle.position import Approach, Position, face
from siege.battle.posts import MOST_AT_A_BASTION, approach_of, may_hold, must_fight, shut_out
from siege.battle.shooting import MOST_AT_A_TARGET
from siege.table.measures import BW, ranked
from siege.table.shapes import Point, dot, length_of, nearest_on_line, nearest_on_segment, unit
from siege.works.posts import Kind, Post

TURN = BW / 2
"""How many paces it counts as to be facing a right angle wrong, once nearly there."""


class Task(StrEnum):
    STORM = "storm"
    HOLD = "hold"
    ENGAGE = "engage"
    SHOOT = "shoot"
    RESERVE = "reserve"
    ESCORT = "escort"


class Errand(NamedTuple):
    """Bring the front edge within `slack` of `point`, which is on that side of the wall.

    `target` is the enemy's id for `ENGAGE` and `SHOOT`, the command for `ESCORT`, and otherwise the post.
    """

    task: Task
    target: int
    worth: float
    point: Point
    facing: Point
    approach: Approach
    slack: float
    via: int | None = None

    def is_done_by(self, element: Element) -> bool:
        return self.task is Task.HOLD and element.post == self.target

    def left(self, front: Point, facing: Point) -> float:
        """The paces still to go from a place on the right side of the wall."""
        distance = max(abs(self.point - front) - self.slack, 0)
        return distance + TURN * max(abs(facing - self.facing) - 0.1, 0) * min(2 * BW / (distance + 1), 1)

    def remaining(self, position: Position, element: Element) -> float:
        if self.is_done_by(element):
            return 0.0
        front, facing = (
            (element.base.front, element.base.facing) if element.on_ground else (position.centre(element), self.facing)
        )
        if self.via is None or element.post == self.via or approach_of(position, element) is self.approach:
            return self.left(front, facing)
        crossing = position.posts[self.via].centre
        return abs(crossing - front) + BW / 2 + self.left(crossing, self.facing)


class Bid(NamedTuple):
    """An errand that an element could take on. `places` is how many can do it at once."""

    score: float
    task: Task
    target: int
    worth: float
    approach: Approach
    via: int | None
    places: int = 1


def assign(outlook: Outlook, army: list[Element]) -> dict[int, Errand]:
    """By element. The best bids are served first, and each further element sent to one target counts for less."""
    sent: dict[tuple[Task, int, Approach], int] = {}
    for element in outlook.army:
        if element.attacking is not None:
            key = Task.STORM, element.attacking, outlook.routes.whereabouts(element)[1]
            sent[key] = sent.get(key, 0) + 1
    for enemy in outlook.enemies:
        if enemy.on_ground and enemy.id in outlook.engaged and enemy.attacking is None:
            sent[Task.ENGAGE, enemy.id, outlook.routes.whereabouts(enemy)[1]] = 1

    def wave(bid: Bid) -> int:
        return sent.get((bid.task, bid.target, bid.approach), 0) // bid.places

    def best(element: Element) -> tuple[float, Bid]:
        top, choice = -1.0, bids[element.id][0]
        for bid in bids[element.id]:
            if bid.score <= top:
                break
            later = wave(bid)
            score = 0.0 if later and bid.task is Task.HOLD else bid.score * outlook.weights.second_wave**later
            if score > top:
                top, choice = score, bid
        return top, choice

    free = [element for element in army if element.id not in outlook.engaged]
    openings: dict[object, list[Opening]] = {}
    bids = {element.id: _bids(outlook, element, openings) for element in free}
    wishes = {element.id: best(element) for element in free if bids[element.id]}
    errands = {}
    while wishes:
        element = outlook.position.elements[max(wishes, key=lambda number: wishes[number][0])]
        score, bid = wishes.pop(element.id)
        if score > 0:
            errands[element.id] = _errand(outlook, element, bid, wave(bid))
        key = bid.task, bid.target, bid.approach
        sent[key] = sent.get(key, 0) + 1
        for number, (_, other) in wishes.items():
            if other.target == bid.target and other.task is bid.task:
                wishes[number] = best(outlook.position.elements[number])
    return errands | dict(_second_ranks(outlook, free, errands))


class Opening(NamedTuple):
    """Something that an element could do, before the way there is counted."""

    task: Task
    target: int
    worth: float
    point: Point
    approach: Approach
    places: int = 1


def _bids(outlook: Outlook, element: Element, openings: dict[object, list[Opening]]) -> list[Bid]:
    """Best first. `openings` are shared between like elements, because finding them is most of a player's time."""
    weights, routes, pace = outlook.weights, outlook.routes, element.troop.move.good
    start, here = routes.whereabouts(element)
    home = Approach.INSIDE if outlook.is_besieged else Approach.OUTSIDE
    bids = []
    if element.post is not None and (guard := outlook.guard(element, element.post)) > 0:
        bids.append(Bid(round(guard, 6), Task.HOLD, element.post, guard, home, None))
    kind = element.code, element.general, home if here is Approach.ALONG else here
    if kind not in openings:
        openings[kind] = [opening for opening in _at_posts(outlook, element, kind[2], home) if opening.worth > 0]
    # A garrison that is doing some good does not come down just to wait.
    staying = bool(bids)
    for task, target, worth, point, side, places in (*openings[kind], *_abroad(outlook, element, home)):
        if staying and task in (Task.RESERVE, Task.ESCORT):
            continue
        if route := Route(abs(point - start)) if side is here else routes.to(element, point, side):
            score = round(worth * weights.delay ** (route.length / pace), 6)
            bids.append(Bid(score, task, target, worth, side, route.via, places))
    return sorted(bids, key=lambda bid: -bid.score)


def _at_posts(outlook: Outlook, element: Element, here: Approach, home: Approach) -> Iterator[Opening]:
    position, weights = outlook.position, outlook.weights
    for number, post in enumerate(position.posts):
        side = Approach.OUTSIDE if post.kind is Kind.CAMP else here
        garrison = position.garrisons.get(number)
        if (post.kind is Kind.CAMP and outlook.is_besieged) or shut_out(position, element, number, side):
            continue
        if must_fight(position, outlook.side, number, side):
            if (odds := outlook.storm(element, number, side, garrison)) is not None:
                worth = appetite(weights.storm, odds)
                yield Opening(Task.STORM, number, worth, doorstep(post, side), side, frontage(post, side))
            continue
        if may_hold(element, post) and not (garrison or element.general):
            yield Opening(Task.HOLD, number, outlook.guard(element, number), doorstep(post, side), side)
        if outlook.is_besieged and (menace := outlook.menace(number)):
            enemy, approach, nearness = menace
            odds = -(outlook.storm(enemy, number, approach, garrison) or 0.0)
            riposte = max(outlook.storm(element, number, home, enemy) or 0.0, 0.0)
            worth = (weights.reserve + weights.riposte * riposte) * nearness**2 * (0.3 + min(max(4 * odds, 0), 1))
            yield Opening(Task.RESERVE, number, worth, doorstep(post, home), home)


def _abroad(outlook: Outlook, element: Element, home: Approach) -> Iterator[Opening]:
    weights, routes = outlook.weights, outlook.routes
    for enemy in _nearest(outlook, element):
        point, side = routes.whereabouts(enemy)
        if element.troop.range and outlook.charge(element, enemy) is None:
            side = side if enemy.on_ground and not outlook.is_besieged else home
            worth = weights.battery * (1 if enemy.post is None else outlook.prizes[enemy.post] ** 0.25)
            yield Opening(Task.SHOOT, enemy.id, worth, point, side, MOST_AT_A_TARGET)
        elif enemy.on_ground and (outlook.is_besieged or not element.general):
            odds = outlook.charge(element, enemy, overlaps=enemy.id in outlook.engaged) or 0.0
            yield Opening(Task.ENGAGE, enemy.id, appetite(weights.engage, odds), point, side)
    if element.general or element.troop.mounted:
        worth = weights.escort * (1 if element.general and not outlook.is_besieged else weights.second_wave)
        yield Opening(Task.ESCORT, element.command, worth, routes.whereabouts(element)[0], home, places=3)


def appetite(base: float, odds: float) -> float:
    """Never nothing, so that an element with only bad fights before it still goes toward the least bad."""
    return base + odds if odds >= 0 else base * base / (base - 2 * odds)


def _nearest(outlook: Outlook, element: Element, most: int = 5) -> list[Element]:
    enemies = outlook.enemies if element.troop.range else outlook.quarry
    if len(enemies) <= most:
        return enemies
    start, whereabouts = outlook.routes.whereabouts(element)[0], outlook.routes.whereabouts
    return sorted(enemies, key=lambda enemy: round(abs(whereabouts(enemy)[0] - start)))[:most]


def frontage(post: Post, approach: Approach) -> int:
    """About how many there is room for, to attack a post from one side."""
    if post.kind is not Kind.BASTION:
        return 1
    return min(max(int(length_of(face(post, approach)) / BW + 0.25), 1), MOST_AT_A_BASTION)


def doorstep(post: Post, approach: Approach) -> Point:
    line = face(post, approach) or post.outer
    return (line[len(line) // 2] + line[(len(line) - 1) // 2]) / 2


def _errand(outlook: Outlook, element: Element, bid: Bid, wave: int) -> Errand:
    position = outlook.position
    start = position.centre(element) if bid.via is None else position.posts[bid.via].centre
    match bid.task:
        case Task.ENGAGE:
            point, facing, slack = _before(position.elements[bid.target], start, beside=wave > 0)
        case Task.SHOOT:
            point = position.centre(position.elements[bid.target])
            facing, slack = unit(point - start), element.troop.range - BW / 4
        case Task.ESCORT:
            point, facing, slack = _behind_the_command(outlook, element, bid.approach)
        case _:
            point, facing, slack = _at_the_post(position.posts[bid.target], bid, start, wave)
    worth = bid.worth * outlook.weights.second_wave**wave
    return Errand(bid.task, bid.target, worth, point, facing, bid.approach, slack, bid.via)


Station = tuple[Point, Point, float]
"""An errand's point, facing and slack."""


def _at_the_post(post: Post, bid: Bid, start: Point, wave: int) -> Station:
    line = face(post, bid.approach) or post.outer
    point = doorstep(post, bid.approach) if bid.task is Task.RESERVE else nearest_on_line(start, line)
    # At a corner, the side that it is more squarely before.
    facing = max(
        [unit(b - a) * 1j for a, b in pairwise(line) if abs(nearest_on_segment(point, a, b) - point) < 1],
        key=lambda inward: ranked(dot(inward, point - start)),
        default=unit(post.centre - point),
    )
    if bid.task is Task.HOLD:
        return point, facing, 0.0
    if bid.task is Task.RESERVE:
        return point - facing * BW * (0.8 + wave), facing, BW * (0.4 + wave)
    return point - facing * BW * 1.25 * wave, facing, BW * (1 if wave else 0.4)


def _before(enemy: Element, start: Point, beside: bool) -> Station:
    """Just outside its threat zone; or, for one that comes to help or from behind, off its nearer flank."""
    base = enemy.base
    seen = base.local(start)
    aside = base.facing * (1j if seen.imag > 0 else -1j)
    if enemy.attacking is not None or seen.real < abs(seen.imag) / 2 - BW:
        point = base.centre + unit(start - base.centre) * BW
        return point, unit(base.centre - point), 0.0
    return base.front + base.facing * (BW / 4 if beside else BW + 5) + aside * BW * beside, -base.facing, 0.0


def _behind_the_command(outlook: Outlook, element: Element, approach: Approach) -> Station:
    position = outlook.position
    ahead = position.base_edge(outlook.side).inward
    others = [position.centre(e) for e in outlook.army if e.command == element.command and not e.general]
    middle = sum(others) / len(others) if others else position.centre(element)
    return middle - ahead * BW, ahead, BW * (1.25 if element.general else 2.5)


def _second_ranks(outlook: Outlook, free: list[Element], errands: dict[int, Errand]) -> Iterator[tuple[int, Errand]]:
    """One that stands behind a friend, and would support it against its enemy, goes where the friend goes."""
    position = outlook.position
    for leader in outlook.army:
        errand = errands.get(leader.id)
        if not leader.on_ground:
            continue
        foe = position.elements[errand.target] if errand and errand.task is Task.ENGAGE else None
        if not (foe := foe or front_opponent(position, leader)):
            continue
        for second in free:
            if second.on_ground and second.base.is_behind(leader.base) and backing(outlook, second, leader, foe) > 0:
                approach = outlook.routes.whereabouts(leader)[1]
                errand = errand or Errand(Task.ENGAGE, foe.id, 1, leader.base.front, leader.base.facing, approach, 0)
                yield second.id, errand._replace(point=errand.point - errand.facing * leader.troop.depth)


def backing(outlook: Outlook, second: Element, leader: Element, foe: Element) -> float:
    """What it adds to a friend's fight to stand behind it."""
    return (outlook.charge(leader, foe, support=second) or 0.0) - (outlook.charge(leader, foe) or 0.0)
