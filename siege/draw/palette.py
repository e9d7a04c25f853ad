"""The colours."""

from enum import StrEnum
from typing import NamedTuple, Protocol, TypeVar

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


class Scheme(StrEnum):
    """In each the attacker is some red and the defender some blue, as the lessons call them."""

    CRIMSON = "crimson"
    VERMILION = "vermilion"
    STARK = "stark"


_CRIMSON = Livery(
    main=(204, 34, 42),
    shade=(132, 18, 30),
    light=(240, 96, 84),
    trim=(246, 200, 88),
    base=(84, 16, 26),
    front=(250, 204, 84),
    badge=(104, 12, 26),
    letters=(255, 246, 226),
)
_BLUE = Livery(
    main=(44, 104, 196),
    shade=(26, 60, 132),
    light=(124, 174, 238),
    trim=(250, 250, 244),
    base=(230, 234, 232),
    front=(24, 66, 160),
    badge=(252, 252, 248),
    letters=(14, 40, 108),
)
_VERMILION = _CRIMSON._replace(
    main=(232, 104, 16),
    shade=(150, 58, 0),
    light=(255, 168, 84),
    trim=(255, 240, 170),
    base=(44, 20, 6),
    front=(255, 214, 96),
    badge=(58, 24, 4),
    letters=(255, 214, 150),
)
_AZURE = _BLUE._replace(main=(0, 114, 200), light=(110, 196, 250), base=(196, 228, 255), badge=(226, 242, 255))

SCHEMES = {
    Scheme.CRIMSON: (_CRIMSON, _BLUE),
    Scheme.VERMILION: (_VERMILION, _AZURE),
    Scheme.STARK: (
        _CRIMSON._replace(main=(236, 56, 40), trim=WHITE, base=(0, 0, 0), front=WHITE, badge=(0, 0, 0), letters=WHITE),
        _BLUE._replace(main=(24, 72, 232), base=WHITE, front=(0, 0, 0), badge=WHITE, letters=(0, 0, 0)),
    ),
}
"""The attacker's and the defender's. Vermilion and azure stay apart in each kind of colour-blindness."""

LIVERY = dict(zip(Side, SCHEMES[Scheme.CRIMSON], strict=True))
"""As `paint_in` last set it: so look it up when drawing, and mark whatever caches the result `liveried`."""


class _Cache(Protocol):
    def cache_clear(self) -> None: ...


C = TypeVar("C", bound=_Cache)
_LIVERIED: list[_Cache] = []


def liveried(cache: C) -> C:
    """That cached function forgets its results when the sides' colours change."""
    _LIVERIED.append(cache)
    return cache


def liveries() -> tuple[Livery, ...]:
    """To tell whether a picture that was kept is still in the right colours."""
    return tuple(LIVERY.values())


def paint_in(scheme: Scheme) -> None:
    if liveries() != SCHEMES[scheme]:
        LIVERY.update(zip(Side, SCHEMES[scheme], strict=True))
        for cache in _LIVERIED:
            cache.cache_clear()


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """A colour taken part of the way to another."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
