"""Layouts as large as a map file may hold."""

from math import sin
from random import Random

from siege.table.shapes import heading
from siege.table.surface import Table
from siege.table.terrain import TerrainKind
from siege.works.forms import Outline, Rectangle
from siege.works.layout import MOST_PARTS, MOST_POINTS, Bastion, Feature, Layout, Route

TABLE = Table(9600.0, 9600.0)
_KINDS = [kind for kind in TerrainKind if kind is not TerrainKind.WATERWAY]


def _tenths(points):
    return tuple(complex(round(point.real, 1), round(point.imag, 1)) for point in points)


def _tower(centre, radius, points):
    return Outline.through([centre + heading(360 * n / points) * radius for n in range(points)], convex=True)


def _road(number, x, straight, points):
    """It winds once it is past the wall."""
    ys = [straight + (TABLE.depth - straight) * n / (points - 2) for n in range(points - 1)]
    return Route(f"Road {number + 1}", _tenths([x, *(complex(x + 40 * sin((y - straight) / 300), y) for y in ys)]))


def _terrain(every):
    pieces = []
    for number in range(MOST_PARTS):
        centre, points = (
            complex(600 + number % 8 * 1200, 2800 + number // 8 * 880),
            12 if number % every else MOST_POINTS,
        )
        rim = [centre + heading(360 * n / points) * (320 + 50 * sin(n * 44 / points)) for n in range(points)]
        pieces.append(Feature(f"Piece {number + 1}", Outline.through(_tenths(rim)), _KINDS[number % len(_KINDS)]))
    return tuple(pieces)


def large():
    """Legal: 12 bastions, 11 roads and 64 pieces of terrain, with 1,000 points in some of each."""
    centres = [complex(400 + 800 * n, 600) for n in range(12)]
    forms = [Rectangle(at) if n % 4 else _tower(at, 160, MOST_POINTS) for n, at in enumerate(centres)]
    bastions = tuple(Bastion(f"Tower {n + 1}", form) for n, form in enumerate(forms))
    roads = tuple(_road(n, 800 + 800 * n, 1200, 6 if n % 4 else MOST_POINTS) for n in range(11))
    return Layout("Large", TABLE, bastions, roads, _terrain(8))


def at_the_limits():
    """Nearly 1 MB as a file. The bastions zigzag, so there is a wall for every rule to judge, but no gate fits it."""
    centres = [complex(390 + 140 * n, 500 + 1000 * (0 < n < 63 and n % 2)) for n in range(MOST_PARTS)]
    centres[-1] += 200
    forms = [Rectangle(at, (170, 170)) if n % 8 else _tower(at, 85, MOST_POINTS) for n, at in enumerate(centres)]
    bastions = tuple(Bastion(f"Tower {n + 1}", form) for n, form in enumerate(forms))
    roads = tuple(_road(n, 460 + 140 * n, 1900, 6 if n % 4 else MOST_POINTS) for n in range(MOST_PARTS))
    return Layout("Limits", TABLE, bastions, roads, _terrain(4))


def scrambled(layout, seed):
    """Its bastions and terrain thrown anywhere on the table."""
    chance, table = Random(seed), layout.table
    for ref in layout.refs:
        if not isinstance(part := layout.part(ref), Route):
            anywhere = complex(round(chance.uniform(0, table.width)), round(chance.uniform(0, table.depth)))
            layout = layout.reformed(ref, part.form.at(anywhere))
    return layout
