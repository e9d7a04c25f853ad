"""An element as a base of painted figures."""

from cmath import phase
from functools import lru_cache
from math import degrees
from random import Random
from typing import NamedTuple

from siege.battle.forces import Element, Side
from siege.battle.troops import TROOPS, Arm, Troop
from siege.draw import svg
from siege.draw.figures import figure
from siege.draw.models import Model
from siege.draw.palette import COMMANDS, GOLD, INK, LIVERY, SHAKEN, WHITE, Colour, css, liveried, mix
from siege.table.measures import BW
from siege.table.shapes import Point, heading

_FIGURES = {
    "El": ("elephant",),
    "Kn": ("cataphract",),
    "HCh": ("heavy-chariot",),
    "Cv": ("trooper",),
    "LCh": ("light-chariot",),
    "LH": ("scout",),
    "SCh": ("scythed-chariot",),
    "Cm": ("camel",),
    "Bd": ("legionary",),
    "Sp": ("spearman",),
    "Pk": ("pikeman",),
    "Ax": ("auxiliary",),
    "Bw": ("archer",),
    "Ps": ("skirmisher",),
    "Wb": ("warrior", "axeman"),
    "Hd": ("peasant", "axeman", "peasant"),
    "Art": ("ballista",),
}
"""By the letters of a code. Where there are several, they take turns."""

_LOOSE_ORDER = {Arm.Wb: 5.0, Arm.Hd: 5.0, Arm.Ps: 9.0, Arm.LH: 4.0, Arm.Ax: 3.0}
"""How far figures stray from their rank, in paces."""

_FRONT = 8.0
"""The width of the band that marks the front edge."""

_REAR = 14.0
"""The width of the band in the colour of its command."""


class Look(NamedTuple):
    """All that is shown of an element. `command` is None unless the battle is big."""

    code: str
    side: Side
    general: bool
    command: int | None
    demoralised: bool

    @classmethod
    def of(cls, element: Element, big: bool) -> "Look":
        return cls(element.code, element.side, element.general, element.command if big else None, element.demoralised)

    @property
    def chief(self) -> bool:
        return self.general and self.command == 0


class Stand(NamedTuple):
    """One figure on a base: so far ahead of its centre (real) and to the left (imaginary)."""

    figure: str
    at: Point
    facing: Point
    size: float


def drawn_depth(element: Element) -> float:
    """A garrison closes up, so as not to hide its post or whoever attacks it."""
    if element.post is None:
        return element.troop.depth
    return 60.0 if _is_on_foot(element.troop) else 92.0


def element_model(element: Element, facing: Point, tint: Colour | None = None, big: bool = False) -> Model:
    """Around the centre of its base. In a `big` battle it shows its command."""
    # To a quarter of a degree, so that a line of elements shares one drawing.
    angle = round(degrees(phase(facing)) * 4) / 4 % 360
    return _element(Look.of(element, big), drawn_depth(element), angle, tint)


def stands(troop: Troop, depth: float) -> list[Stand]:
    """As many figures as the code's digit, or else one model."""
    letters = troop.code.lstrip("0123456789")
    count, names = int(troop.code.removesuffix(letters) or 1), _FIGURES[letters]
    on_foot = _is_on_foot(troop)
    ranks = (count - count // 2, count // 2) if count > 4 and depth > 80 else (count,)
    if on_foot:
        size = min(4.0 / ranks[0], 1.0 if depth < 80 else 1.15)
    else:
        size = depth / troop.depth * (0.95 if count in (1, 4) else 1.0)
    chance, stray = Random(troop.code), _LOOSE_ORDER.get(troop.arm, 0) * (depth / 100) ** 0.5
    found: list[Stand] = []
    for rank, files in enumerate(ranks):
        ahead = (depth / 2 - 37 - 48 * rank) if len(ranks) > 1 else -4.0 if on_foot else -3.0
        for file in range(files):
            left = ((files - 1) / 2 - file) * (BW - 6) / ranks[0]
            at = complex(ahead + stray * (-1) ** file * chance.uniform(0.5, 1), left)
            facing = heading(chance.uniform(-2.5, 2.5) * stray)
            found.append(Stand(names[len(found) % len(names)], at, facing, size))
    return found


def _is_on_foot(troop: Troop) -> bool:
    return not troop.mounted and troop.arm is not Arm.Art


@liveried
@lru_cache(maxsize=512)
def _element(look: Look, depth: float, angle: float, tint: Colour | None) -> Model:
    code, side = look.code, look.side
    livery, facing = LIVERY[side], heading(angle)
    corners = svg.oblong(0, depth - 2, BW - 2, facing)
    shapes = [svg.area(svg.shifted(corners, -svg.SUNWARD * drop), svg.SHADOW, 0.22) for drop in (4, 8)]
    shapes.append(svg.area(corners, css(mix(livery.base, livery.main, 0.4))))
    shapes.append(svg.area(svg.oblong(0, depth - 10, BW - 10, facing), css(livery.base)))
    chance = Random(code)
    grit = [complex(chance.uniform(-0.44, 0.44) * depth, chance.uniform(-0.46, 0.46) * BW) for _ in range(int(depth))]
    shapes.append(svg.areas([svg.oblong(at * facing, 2.2, 1.6, at / abs(at)) for at in grit], "#8c7c64", 0.3))
    shapes.append(
        svg.area(svg.oblong(facing * (depth / 2 - 1 - _FRONT / 2), _FRONT, BW - 2, facing), css(livery.front))
    )
    if look.command is not None:
        band = svg.oblong(-facing * (depth / 2 - 1 - _REAR / 2), _REAR, BW - 2, facing)
        shapes.append(svg.area(band, css(COMMANDS[look.command]), 1, css(INK), 1.5))
    shapes.append(svg.area(corners, "none", 1, css(INK), 2.4))
    for number, stand in enumerate(stands(TROOPS[code], depth)):
        shapes.append(
            svg.placed(figure(stand.figure, side, number), stand.at * facing, stand.facing * facing, stand.size)
        )
    if look.demoralised:
        stripes = [
            [(complex(-depth / 2 + 3, left - 11) * facing), complex(depth / 2 - 3, left + 11) * facing]
            for left in (-60, -20, 20, 60)
        ]
        shapes += [svg.area(corners, css(SHAKEN), 0.5), svg.lines(stripes, css(INK), 15, 0.75)]
        shapes.append(svg.lines(stripes, css(WHITE), 7, 0.9))
    if tint:
        shapes += [svg.area(corners, css(tint), 0.55), svg.area(corners, "none", 1, css(tint), 5)]
    reach = [*corners, facing * (depth / 2 + 20)]
    if look.general:
        # It stands upright in the rear corner where it hides least of its own base.
        foot = max((complex(12 - depth / 2, left) * facing for left in (-74, 74)), key=lambda at: at.imag + at.real / 4)
        size = 1.35 if look.chief else 0.95
        if look.chief:
            shapes += [svg.area(corners, "none", 1, css(INK), 13), svg.area(corners, "none", 1, css(GOLD), 8)]
        shapes.append(svg.placed(figure("standard", side), foot, size=size))
        reach += [foot + (80j - 14) * size, foot + (80j + 14) * size]
    return Model(shapes, reach, 26 if TROOPS[code].arm is Arm.Pk else 12)
