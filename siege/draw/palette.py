"""The colours."""

from typing import NamedTuple

from siege.battle.forces import Side

Colour = tuple[int, int, int]

BACKDROP = (30, 26, 24)
INK = (30, 22, 18)
PAPER = (246, 238, 218)
WHITE = (255, 255, 255)
GOLD = (240, 196, 84)

SELECTED = (255, 226, 110)
LEGAL = (168, 244, 160)
ILLEGAL = (226, 44, 36)
REACH = (255, 250, 214)
THREAT = (236, 104, 44)

COMMANDS = ((255, 214, 64), (72, 214, 176), (214, 150, 255))
"""By command, on either side. Each also has its numeral."""
SHAKEN = (128, 126, 124)


class Livery(NamedTuple):
    """A side's colours. One side is dark and the other pale, so that they differ in grey too."""

    main: Colour
    shade: Colour
    light: Colour
    trim: Colour
    base: Colour
    front: Colour
    badge: Colour
    letters: Colour


LIVERY = {
    Side.ATTACKER: Livery(
        main=(204, 34, 42),
        shade=(132, 18, 30),
        light=(240, 96, 84),
        trim=(246, 200, 88),
        base=(84, 16, 26),
        front=(250, 204, 84),
        badge=(104, 12, 26),
        letters=(255, 246, 226),
    ),
    Side.DEFENDER: Livery(
        main=(44, 104, 196),
        shade=(26, 60, 132),
        light=(124, 174, 238),
        trim=(250, 250, 244),
        base=(230, 234, 232),
        front=(24, 66, 160),
        badge=(252, 252, 248),
        letters=(14, 40, 108),
    ),
}


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """A colour taken part of the way to another."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
