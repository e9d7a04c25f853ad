"""What one of the besiegers risks where it stands, besides a charge on its own side of the wall."""

from siege.ai.outlook import Outlook
from siege.ai.prospects import at_post, in_the_open
from siege.battle.forces import Element
from siege.battle.position import Position
from siege.battle.posts import barred_by_gate
from siege.battle.shooting import shots
from siege.table.measures import BW

VOLLEYS = 1.5
"""How often it must expect to be shot at, before it can move on."""
SALLY = 0.15
"""The chance that an enemy comes through a gate at a general."""


def exposure(outlook: Outlook, position: Position, element: Element) -> float:
    """0 or less."""
    found = VOLLEYS * _to_shooting(outlook, position, element)
    if element.post is not None:
        return found + outlook.weights.exposure * _in_a_post(outlook, position, element, element.post)
    return found + (SALLY * _to_a_sally(outlook, position, element) if element.general else 0.0)


def _to_shooting(outlook: Outlook, position: Position, element: Element) -> float:
    volleys = [
        outlook.fight(position, shot, ())
        for enemy in position.army(element.side.enemy)
        if enemy.troop.range and position.shape(enemy).may_be_within(position.shape(element), enemy.troop.range)
        for shot in shots(position, enemy)
        if shot.opponent == element.id
    ]
    return min([0.0, *volleys])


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
