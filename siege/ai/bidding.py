"""What each element could do, and how much each thing is worth from where it stands."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct

from siege.ai.errands import Bid, Task, doorstep, frontage
from siege.ai.outlook import Outlook, remembered
from siege.battle.forces import Element
from siege.battle.position import Approach
from siege.battle.posts import may_hold, must_fight, shut_out
from siege.battle.shooting import MOST_AT_A_TARGET
from siege.table.shapes import Point
from siege.works.posts import Kind


class Opening(Struct, frozen=True):
    """Something that an element could do, before the way there is counted."""

    task: Task
    target: int
    worth: float
    point: Point
    approach: Approach
    places: int = 1


def bids_of(outlook: Outlook, element: Element) -> list[Bid]:
    """Best first."""
    second, leads = outlook.second(element), element.general and not outlook.is_besieged
    foes = outlook.engaged.intersection([enemy.id for enemy in outlook.quarry]) if outlook.engaged else outlook.engaged
    return _bids(
        outlook, element, second, element.id in outlook.pairs, foes, len(outlook.strays(element)) if leads else 0
    )


@remembered
def _bids(
    outlook: Outlook, element: Element, second: Element | None, paired: bool, engaged: frozenset[int], strays: int
) -> list[Bid]:
    weights, routes, home = outlook.weights, outlook.routes, outlook.home
    start, here = routes.whereabouts(element)
    delay = weights.delay ** (1 / element.troop.move.good)
    bids = []
    if element.post is not None and (guard := outlook.guard(element, element.post)) > 0:
        bids.append(Bid(round(guard, 6), Task.HOLD, element.post, guard, home, None))
    # A garrison that is doing some good does not come down just to wait.
    barred = (Task.RESERVE, Task.ESCORT) if bids else (Task.HOLD,) if paired else ()
    alike = outlook.first_of_its_kind[element.code, element.general]
    at_posts = _at_posts(outlook, alike, home if here is Approach.ALONG else here)
    for opening in (*at_posts, *_abroad(outlook, element, second, engaged, strays)):
        if opening.task in barred:
            continue
        length, via = abs(opening.point - start), None
        if opening.approach is not here:
            if not (route := routes.to(element, opening.point, opening.approach)):
                continue
            length, via = route.length, route.via
        score = round(opening.worth * delay**length, 6)
        bids.append(Bid(score, opening.task, opening.target, opening.worth, opening.approach, via, opening.places))
    return sorted(bids, key=attrgetter("score"), reverse=True)


@remembered
def _at_posts(outlook: Outlook, alike: int, here: Approach) -> list[Opening]:
    """Shared between like elements, because finding them is most of a player's time."""
    return [opening for opening in _post_by_post(outlook, outlook.position.elements[alike], here) if opening.worth > 0]


def _post_by_post(outlook: Outlook, element: Element, here: Approach) -> Iterator[Opening]:
    position, weights, home = outlook.position, outlook.weights, outlook.home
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
        if may_hold(element, post) and not garrison and (not element.general or number in position.gates):
            yield Opening(Task.HOLD, number, outlook.guard(element, number), doorstep(post, side), side)
        if outlook.is_besieged and (menace := outlook.menace(number)):
            enemy, approach, nearness = menace
            odds = -(outlook.storm(enemy, number, approach, garrison) or 0.0)
            riposte = max(outlook.storm(element, number, home, enemy) or 0.0, 0.0)
            worth = (weights.reserve + weights.riposte * riposte) * nearness**2 * (0.3 + min(max(4 * odds, 0), 1))
            yield Opening(Task.RESERVE, number, worth, doorstep(post, home), home)


def _abroad(
    outlook: Outlook, element: Element, second: Element | None, engaged: frozenset[int], strays: int
) -> Iterator[Opening]:
    weights, routes, home = outlook.weights, outlook.routes, outlook.home
    for enemy in _nearest(outlook, element):
        point, side = routes.whereabouts(enemy)
        if element.troop.range and outlook.charge(element, enemy) is None:
            side = side if enemy.on_ground and not outlook.is_besieged else home
            worth = weights.battery * (1 if enemy.post is None else outlook.prizes[enemy.post] ** 0.25)
            yield Opening(Task.SHOOT, enemy.id, worth, point, side, MOST_AT_A_TARGET)
        elif enemy.on_ground and (outlook.is_besieged or not element.general):
            odds = outlook.charge(element, enemy, enemy.id in engaged, second) or 0.0
            yield Opening(Task.ENGAGE, enemy.id, appetite(weights.engage, odds), point, side)
    if element.general or element.troop.mounted:
        leads = element.general and not outlook.is_besieged
        worth = weights.escort * (1 + strays if leads else weights.second_wave)
        yield Opening(Task.ESCORT, element.command, worth, routes.whereabouts(element)[0], home, places=3)


def appetite(base: float, odds: float) -> float:
    """Never nothing, so that an element with only bad fights before it still goes toward the least bad."""
    return base + odds if odds >= 0 else base * base / (base - 2 * odds)


def _nearest(outlook: Outlook, element: Element, most: int = 4) -> list[Element]:
    enemies = outlook.enemies if element.troop.range else outlook.quarry
    if len(enemies) <= most:
        return enemies
    start, whereabouts = outlook.routes.whereabouts(element)[0], outlook.routes.whereabouts
    return sorted(enemies, key=lambda enemy: round(abs(whereabouts(enemy)[0] - start)))[:most]
