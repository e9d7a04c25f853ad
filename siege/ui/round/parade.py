"""Elements between battles, drawn up by kind."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from pygame import Rect

from siege.battle.forces import Element, Side
from siege.draw.scene import portrait
from siege.rome.roster import Unit
from siege.ui.kit import Kit


def figure(kit: Kit, box: Rect, side: Side, unit: Unit) -> None:
    kit.image(box, portrait(Element(0, side, 0, unit.code, unit.general), kit.pixels(box).size))


def parade(kit: Kit, box: Rect, side: Side, units: Sequence[Unit], widest: int = 96) -> None:
    """One figure for each kind, with its number, as large as the box allows."""
    kinds = Counter(Unit(unit.code, "", unit.general) for unit in units)
    if not kinds:
        kit.label((box.x, box.y, box.w, 24), "None", "dim")
        return
    widths = range(widest, 23, -2)
    width = next((w for w in widths if ceil(len(kinds) / (box.w // w)) * (w * 3 // 5 + 20) <= box.h), widths[-1])
    columns, height = box.w // width, width * 3 // 5
    for number, (unit, count) in enumerate(kinds.items()):
        x, y = box.x + width * (number % columns), box.y + (height + 20) * (number // columns)
        figure(kit, Rect(x + 3, y, width - 6, height), side, unit)
        words = f"{count} × " * (count > 1) + ("Gen." if unit.general else unit.code)
        kit.label((x, y + height, width, 18), words, "caption")
