"""What is left to settle once an army is on the table: its camp, its commands' ranks, and two pairs to swap."""

from itertools import combinations

from siege.ai.outlook import Outlook
from siege.battle.actions import PitchCamp, Rank, Swap
from siege.battle.deployment import pitch_camp, swap
from siege.battle.forces import Element
from siege.battle.morale import ranking
from siege.battle.position import Position
from siege.table.measures import BW, ranked
from siege.table.shapes import cross, dot, nearest_on_line

WORTH_A_SWAP = 0.1
OFF_THE_ROAD = 3 * BW
"""A raider on a road moves again and again, so a camp is kept this far from one."""


def better_camp(outlook: Outlook) -> PitchCamp | None:
    """Behind the army, and off the roads. None if it is there already."""
    position, side = outlook.position, outlook.side
    if not any(camp.side is side for camp in position.camps) or any(
        position.camp_side(p) is side for p in position.garrisons
    ):
        return None
    table, edge = position.ground.table, position.base_edge(side)
    along, middle = edge.inward * 1j, table.middle(edge)
    aside = sum(dot(position.centre(element) - middle, along) for element in outlook.army) / max(len(outlook.army), 1)
    for step in sorted(range(-6, 7), key=abs):
        near = middle + along * (aside + step * BW)
        if all(abs(nearest_on_line(near, road.points) - near) > OFF_THE_ROAD for road in position.ground.roads):
            pitched = pitch_camp(position, side, near)
            if isinstance(pitched, Position):
                return None if pitched.camps == position.camps else PitchCamp(near)
    return None


def better_ranking(outlook: Outlook) -> Rank | None:
    """The highest die for the command with most to move. None if they are so ranked already."""

    def needs(command: int) -> tuple[int, int]:
        afoot = [e for e in outlook.army if e.command == command and e.on_ground]
        return -len(afoot) - sum(element.troop.mounted for element in afoot), command

    now = ranking(outlook.battle.army(outlook.side))
    wanted = tuple(sorted(now, key=needs))
    return None if wanted == now else Rank(wanted)


def better_matches(outlook: Outlook) -> Swap | None:
    """The two of the front rank that gain most by having each other's opposite number."""
    ahead = outlook.position.base_edge(outlook.side).inward
    army = [e for e in outlook.army if e.on_ground]
    enemies = [e for e in outlook.enemies if e.on_ground]
    front = [
        e for e in army if not e.general and not outlook.second(e) and not any(e.base.is_behind(o.base) for o in army)
    ]
    if not enemies:
        return None

    def opposite(element: Element) -> Element:
        runs = [(enemy.base.front - element.base.front, enemy) for enemy in enemies]
        return min(runs, key=lambda run: ranked(abs(cross(ahead, run[0])) + dot(ahead, run[0]) / 4))[1]

    foes = {element.id: opposite(element) for element in front}

    def gain(pair: tuple[Element, Element]) -> float:
        worths = [outlook.charge(element, foes[place.id]) or 0.0 for element in pair for place in pair]
        return round(worths[1] + worths[2] - worths[0] - worths[3], 6)

    pairs = [(one, other) for one, other in combinations(front, 2) if one.command == other.command]
    for one, other in sorted((pair for pair in pairs if gain(pair) > WORTH_A_SWAP), key=gain, reverse=True):
        if isinstance(swap(outlook.position, outlook.side, Swap(one.id, other.id)), Position):
            return Swap(one.id, other.id)
    return None
