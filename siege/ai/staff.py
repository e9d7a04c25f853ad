"""Sharing out the errands of one command."""

from msgspec.structs import replace

from siege.ai.bidding import bids_of
from siege.ai.errands import Bid, Errand, Task
from siege.ai.outlook import Outlook
from siege.ai.stations import errand_for
from siege.battle.engagement import front_opponent
from siege.battle.forces import Element
from siege.battle.position import Approach
from siege.battle.ways import is_on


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

    following = [second.id for second in outlook.pairs.values()]
    free = [element for element in army if element.id not in outlook.engaged and element.id not in following]
    bids = {element.id: bids_of(outlook, element) for element in free}
    wishes = {element.id: best(element) for element in free if bids[element.id]}
    errands, moved = {}, outlook.battle.bound.moved
    while wishes:
        element = outlook.position.elements[max(wishes, key=lambda number: wishes[number][0])]
        score, bid = wishes.pop(element.id)
        if score > 0 and (element.id not in moved or _is_on_a_road(outlook, element)):
            errands[element.id] = errand_for(outlook, element, bid, wave(bid))
        key = bid.task, bid.target, bid.approach
        sent[key] = sent.get(key, 0) + 1
        for number, (_, other) in wishes.items():
            if other.target == bid.target and other.task is bid.task:
                wishes[number] = best(outlook.position.elements[number])
    return errands | _second_ranks(outlook, army, errands)


def _is_on_a_road(outlook: Outlook, element: Element) -> bool:
    """Then it may move again, and still needs its errand."""
    return element.on_ground and any(is_on(road, element.base.front) for road in outlook.position.ground.roads)


def _second_ranks(outlook: Outlook, army: list[Element], errands: dict[int, Errand]) -> dict[int, Errand]:
    """One that stands behind a friend, and would support it against its enemy, goes where the friend goes."""
    position = outlook.position
    seconds: dict[int, Errand] = {}
    for leader in army:
        errand = errands.get(leader.id)
        if not leader.on_ground or leader.id in seconds:
            continue
        foe = position.elements[errand.target] if errand and errand.task is Task.ENGAGE else None
        foe, second = foe or front_opponent(position, leader), outlook.second(leader)
        if not second or second.id in outlook.engaged or not (errand or foe):
            continue
        if leader.id in outlook.pairs or (foe and backing(outlook, second, leader, foe) > 0):
            approach = outlook.routes.whereabouts(leader)[1]
            if not errand:
                assert foe
                errand = Errand(Task.ENGAGE, foe.id, 1, leader.base.front, leader.base.facing, approach, 0)
            seconds[second.id] = replace(
                errand, point=errand.point - errand.facing * leader.troop.depth, leader=leader.id
            )
    return seconds


def backing(outlook: Outlook, second: Element, leader: Element, foe: Element) -> float:
    """What it adds to a friend's fight to stand behind it."""
    return (outlook.charge(leader, foe, support=second) or 0.0) - (outlook.charge(leader, foe) or 0.0)
