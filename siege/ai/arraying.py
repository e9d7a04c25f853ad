"""Drawing up in files, and a line of battle that suits the ground."""

from collections.abc import Sequence
from random import Random

from siege.ai.outlook import Outlook
from siege.ai.prospects import in_the_open, minds_bad_going
from siege.ai.ranks import File, Parade
from siege.battle.deployment import FIELD_DEPTH, FIELD_FLANK
from siege.battle.forces import Element
from siege.battle.troops import Arm
from siege.battle.ways import crosses_bad_going
from siege.table.measures import BW, ranked
from siege.table.shapes import Point, cross, strip

DRIFT = 0.15
"""What it counts as, in files with bad going ahead, to stand a base width further from the enemy."""


def likely_foe(outlook: Outlook) -> Element:
    """The enemy's best foot, and the commonest of those."""
    enemies = [e for e in outlook.position.elements if e.side is not outlook.side]
    codes = [enemy.code for enemy in enemies]
    return max(enemies, key=lambda e: (not e.troop.mounted, not e.general, e.troop.against.foot, codes.count(e.code)))


def files_of(elements: Sequence[Element], foe: Element) -> list[File]:
    """In pairs, where a second of the same kind adds to the first."""
    files: list[list[Element]] = []
    for element in elements:
        alone = in_the_open(element, foe)
        pairs = alone and in_the_open(element, foe, support=element) != alone
        first = next((file for file in files if len(file) == 1 and file[0].arm is element.arm), None)
        if pairs and first:
            first.append(element)
        else:
            files.append([element])
    return [*files]


def about_the_centre(files: Sequence[File]) -> list[File]:
    """The first in the middle, and the rest to either side in turn."""
    return [*files[1::2][::-1], *files[::2]]


def take_the_field(parade: Parade, outlook: Outlook, command: list[Element], aside: float, chance: Random) -> None:
    """One line on the widest good going, heavy foot in the centre and horse on the wings, with the general behind.

    Light foot for which there is no room in it go in column against the bad going. `aside` is a share of the front.
    """
    position, battle = outlook.position, outlook.battle
    table, edge = position.ground.table, position.base_edge(outlook.side)
    ahead, width = edge.inward, table.length(edge) - 2 * FIELD_FLANK
    share = width / len(battle.army(outlook.side).commands)
    middle = table.middle(edge) + ahead * complex(FIELD_DEPTH, aside * width)
    wish = chance.uniform(-BW, BW)
    if (enemies := [e for e in outlook.enemies if e.on_ground]) and not battle.is_big:
        wish = sum(cross(ahead, enemy.base.centre - middle) for enemy in enemies) / len(enemies)

    general, *rest = command
    rest.sort(key=lambda element: (element.troop.mounted, element.troop.move.good, -element.troop.against.foot))
    files = [[*file] for file in files_of(rest, likely_foe(outlook))] or [[]]
    _narrow(files, max(int(share // BW), 1))
    shift, fouled = _clearest(outlook, middle, ahead, len(files), share, wish)
    light = [file for file in files if file and not minds_bad_going(file[0].code)][::-1][: min(fouled, len(files) - 1)]
    files = [file for file in files if file not in light]
    _narrow(files, max(len(files) - min(fouled - len(light), 2), min(len(files), 4)))
    shift, _ = _clearest(outlook, middle, ahead, len(files), share, wish)
    next((file for file in files if not file or file[0].arm is not Arm.El), files[0]).append(general)
    parade.form(about_the_centre(files), middle + ahead * 1j * shift, ahead)
    for wing, side in enumerate((-1, 1) if shift > 0 else (1, -1)):
        if column := [element for file in light[3 * wing : 3 if wing == 0 else None] for element in file]:
            parade.form([column], middle + ahead * 1j * (shift + side * BW * (len(files) + 1) / 2), ahead)


def _narrow(files: list[list[Element]], most: int) -> None:
    """The weakest go behind the rest."""
    while len(files) > most:
        weakest = min(files, key=lambda file: (len(file), file[0].troop.against.foot))
        files.remove(weakest)
        min(files, key=lambda file: (file[0].arm is Arm.El, len(file))).extend(weakest)


def _clearest(
    outlook: Outlook, middle: Point, ahead: Point, files: int, width: float, wish: float
) -> tuple[float, int]:
    """How far to the left a line should stand, and how many of its files still have bad going ahead."""
    steps = int(max(width - files * BW, 0) // BW)
    march = outlook.weights.clear_ahead * BW
    fouled = {
        half: crosses_bad_going(
            outlook.position, (), (strip(middle + ahead * complex(-BW, half * BW / 2), ahead, march + BW, BW),)
        )
        for half in range(-steps - files, steps + files + 1)
    }
    places = [
        (step * BW / 2, sum(fouled[step + half] for half in range(1 - files, files, 2)))
        for step in range(-steps, steps + 1)
    ]
    return min(places, key=lambda place: ranked(place[1] + DRIFT * abs(place[0] - wish) / BW))
