"""Sharing out the errands of one command."""

from collections.abc import Iterator

from siege.ai.bidding import Opening, bids_of
from siege.ai.errands import Bid, Errand, Task
from siege.ai.outlook import Outlook
from siege.ai.stations import errand_for
from siege.battle.engagement import front_opponent
from siege.battle.forces import Element
from siege.battle.position import Approach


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
    bids = {element.id: bids_of(outlook, element, openings) for element in free}
    wishes = {element.id: best(element) for element in free if bids[element.id]}
    errands = {}
    while wishes:
        element = outlook.position.elements[max(wishes, key=lambda number: wishes[number][0])]
        score, bid = wishes.pop(element.id)
        if score > 0:
            errands[element.id] = errand_for(outlook, element, bid, wave(bid))
        key = bid.task, bid.target, bid.approach
        sent[key] = sent.get(key, 0) + 1
        for number, (_, other) in wishes.items():
            if other.target == bid.target and other.task is bid.task:
                wishes[number] = best(outlook.position.elements[number])
    return errands | dict(_second_ranks(outlook, free, errands))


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
