"""The geography of the campaign's map, and where it falls in a picture of some size."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from math import ceil, cos, radians, sin
from typing import NamedTuple

import msgspec
from msgspec import Struct

from siege.campaign.cards import WARS
from siege.table.shapes import Point

Spot = tuple[float, float]
"""Longitude and latitude."""

CENTRE = 15.9 + 39.9j
SPAN = 52.5 + 22.4j
"""The degrees that are in the whole view."""
CLOSEST = 3.0
SQUEEZE = cos(radians(39))


class Region(Struct, frozen=True):
    """`seat` is where its name and its troops go, and `way` the road or sea lane from there to Rome."""

    name: str
    seat: Spot
    outline: tuple[Spot, ...]
    way: tuple[Spot, ...] = ()


class Atlas(Struct, frozen=True):
    rome: Spot
    camp: Spot
    crossing: Spot
    rivers: tuple[tuple[Spot, ...], ...]
    mountains: tuple[tuple[Spot, ...], ...]
    seas: dict[str, Spot]
    lands: dict[str, Spot]
    wars: dict[str, Spot]
    region: tuple[Region, ...]

    def named(self, name: str) -> Region:
        return next(region for region in self.region if region.name == name)

    def seat_of(self, name: str) -> Spot:
        """Of a war or a province."""
        if name in WARS:
            return self.wars.get(name) or self.wars[WARS[name].series]
        return self.named(name).seat


class Coast(Struct, frozen=True):
    land: list[list[int]]
    lakes: list[list[int]]


@cache
def atlas() -> Atlas:
    return msgspec.toml.decode(files("siege.assets").joinpath("campaign", "atlas.toml").read_bytes(), type=Atlas)


@cache
def coast() -> Coast:
    return msgspec.json.decode(files("siege.assets").joinpath("campaign", "coast.json").read_bytes(), type=Coast)


def evenly(points: list[Point], step: float) -> list[Point]:
    """The same line, with no gap longer than `step`."""
    found = points[:1]
    for start, end in pairwise(points):
        parts = ceil(abs(end - start) / step)
        found += [start + (end - start) * part / parts for part in range(1, parts + 1)]
    return found


def rounded(points: list[Point]) -> list[Point]:
    """The same line, with its corners cut off."""
    for _ in range(3):
        cuts = (a + (b - a) * share for a, b in pairwise(points) for share in (0.25, 0.75))
        points = [points[0], *cuts, points[-1]]
    return points


@lru_cache(maxsize=64)
def meandering(spots: tuple[Spot, ...]) -> tuple[Spot, ...]:
    """The wobble depends only on the place, so two provinces agree on their border."""
    places = ((point.real, point.imag) for point in evenly([complex(*spot) for spot in spots], 0.12))
    return tuple(
        (x + 0.06 * sin(5.1 * y + 2.3 * x) + 0.03 * sin(13 * y), y + 0.05 * sin(4.3 * x - y) + 0.025 * sin(11 * x))
        for x, y in places
    )


class Projection(NamedTuple):
    """Points are pixels of the picture, with south downward. `text` is the least scale for names and counters."""

    width: int
    height: int
    text: float = 0
    zoom: float = 1
    centre: Point = CENTRE

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def whole(self) -> "Projection":
        return Projection(self.width, self.height, self.text)

    @property
    def degree(self) -> float:
        """Of latitude, in pixels."""
        return self.zoom * min(self.width / (SPAN.real * SQUEEZE), self.height / SPAN.imag)

    @property
    def unit(self) -> float:
        """How much larger the engraving is than in the smallest window."""
        return max(self.degree / self.zoom / 21, 0.6)

    @property
    def lettering(self) -> float:
        """The same for names and counters, which grow a little with the zoom."""
        return max(self.unit * self.zoom**0.25, self.text)

    def zoomed(self, factor: float, about: Point) -> "Projection":
        """Closer by a factor, keeping still the place under a pixel."""
        closer = self._replace(zoom=min(max(round(self.zoom * factor, 6), 1), CLOSEST))
        return closer.panned(about - closer.at(self.spot_at(about)))

    def panned(self, by: Point) -> "Projection":
        """With the map dragged so many pixels, but no further than the whole view shows."""
        x, y = self.spot_at(complex(*self.size) / 2 - by)
        slack = (complex(*self.whole.spot_at(self.width)) - CENTRE) * (1 - 1 / self.zoom)
        low, high = CENTRE - slack, CENTRE + slack
        return self._replace(centre=complex(min(max(x, low.real), high.real), min(max(y, low.imag), high.imag)))

    def spot_at(self, pixel: Point) -> Spot:
        away = (pixel - complex(*self.size) / 2) / self.degree
        return self.centre.real + away.real / SQUEEZE, self.centre.imag - away.imag

    def at(self, spot: Spot) -> Point:
        return self.along((spot,))[0]

    def along(self, spots: Iterable[Spot]) -> list[Point]:
        middle, centre, degree = complex(*self.size) / 2, self.centre, self.degree
        return [middle + complex((x - centre.real) * SQUEEZE, centre.imag - y) * degree for x, y in spots]

    def shore(self, ring: list[int]) -> list[Point]:
        return self.along((x / 100, y / 100) for x, y in zip(ring[::2], ring[1::2], strict=True))

    def border(self, region: Region) -> list[Point]:
        return self.along(meandering((*region.outline, region.outline[0])))

    def region_at(self, pixel: Point) -> str:
        """Its coastal waters count."""
        for region in atlas().region:
            corners = [corner - pixel for corner in self.along((*region.outline, region.outline[0]))]
            spanning = ((a, b) for a, b in pairwise(corners) if (a.imag > 0) != (b.imag > 0))
            if sum(a.real - a.imag * (b - a).real / (b - a).imag > 0 for a, b in spanning) % 2:
                return region.name
        return ""
