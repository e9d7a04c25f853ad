"""What one of the besiegers risks where it stands, besides shooting and a charge on its own side of the wall."""

from siege.ai.outlook import Outlook
from siege.ai.prospects import at_post, in_the_open
from siege.battle.forces import Element
from siege.battle.position import Position
from siege.battle.posts import barred_by_gate
from siege.table.measures import BW

A_PRIZE = 2
"""A general in a post is so many times likelier than another to be attacked."""
SALLY = 0.08
"""The chance that an enemy comes through a gate at a general."""


def exposure(outlook: Outlook, position: Position, element: Element) -> float:
    """0 or less."""
    if element.post is not None:
        share = outlook.weights.exposure * (A_PRIZE if element.general else 1)
        return share * _in_a_post(outlook, position, element, element.post)
    return SALLY * _to_a_sally(outlook, position, element) if element.general else 0.0


def _in_a_post(outlook: Outlook, position: Position, garrison: Element, post: int) -> float:
    worst = 0.0
    for enemy, point, approach in outlook.foes():
        if enemy.post is None:
            near = position.posts[post].shape.holds(point, enemy.troop.move.good)
        else:
            near = post in position.neighbours(enemy.post)
        if near and (odds := at_post(position, enemy, post, approach, garrison)):
            worst = min(worst, odds.kills * outlook.loss[garrison.id] + odds.dies * outlook.loss[enemy.id])
    return worst


def _to_a_sally(outlook: Outlook, position: Position, general: Element) -> float:
    worst, (centre, here) = 0.0, outlook.routes.whereabouts(general)
    for gate in position.gates:
        door = position.posts[gate].centre
        for enemy, point, side in outlook.foes():
            beyond = side is not here and (enemy.on_ground or enemy.post == gate)
            near = abs(point - door) + abs(door - centre) < enemy.troop.move.good + 1.4 * BW
            if beyond and near and not barred_by_gate(position, enemy, gate) and (odds := in_the_open(enemy, general)):
                # Among its own men it may well have no room to recoil.
                worst = min(worst, (odds.kills + odds.drives / 4) * outlook.loss[general.id])
    return worst
