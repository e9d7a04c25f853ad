"""The buildings of the city, each around its own origin. They are muted, because troops stand among them."""

from collections.abc import Callable
from random import Random

from siege.draw import svg
from siege.draw.models import Model
from siege.draw.palette import Colour
from siege.draw.plants import crown
from siege.table.shapes import Point, heading

BLOCK = 120.0
"""From the middle of one block to the middle of the next."""

_TILES = ((182, 126, 94), (188, 138, 102), (174, 122, 96), (186, 144, 110), (178, 132, 100))
_LEAVES = (116, 130, 80)
_RELIEF = 0.16

Wing = tuple[Point, float, float, Point]
"""A roof's centre, length, width and direction."""


def _roofs(wings: list[Wing], turn: Point, chance: Random, colour: Colour | None = None) -> str:
    turned = [(at * turn, length, width, along * turn) for at, length, width, along in wings]
    shadows = [svg.shifted(svg.oblong(*wing), -svg.SUNWARD * 6) for wing in turned]
    return svg.areas(shadows, svg.SHADOW, 0.17) + "".join(
        svg.roof(*wing, colour or chance.choice(_TILES), 1 if colour else chance.choice((0, 0, 1)), _RELIEF)
        for wing in turned
    )


def _domus(turn: Point, chance: Random) -> str:
    court = svg.area(svg.oblong(0, 60, 60, turn), chance.choice(("#bfb292", "#98a070")))
    pool = svg.area(svg.oblong(0, 20, 13, turn), "#88a8a8", 1, "#d0c6ac", 3)
    wings: list[Wing] = [(-37, 94, 24, 1j), (37, 94, 24, 1j), (35j, 98, 24, 1), (-32j, 98, 30, 1)]
    return court + pool + _roofs(wings, turn, chance, chance.choice(_TILES))


def _tenements(turn: Point, chance: Random) -> str:
    wings: list[Wing] = [(27j, chance.uniform(84, 102), 42, 1), (-27 - 25j, 50, 42, 1j), (25 - 23j, 48, 38, 1)]
    return _roofs(wings, turn, chance)


def _shops(turn: Point, chance: Random) -> str:
    wings: list[Wing] = [(complex(x, chance.uniform(-6, 6)), chance.uniform(68, 94), 31, 1j) for x in (-34, 0, 34)]
    return _roofs(wings, turn, chance)


def _villa(turn: Point, chance: Random) -> str:
    garden = svg.area(svg.oblong((14 - 14j) * turn, 66, 66, turn), "#99a06e", 1, "#c4b898", 2.5)
    house = _roofs([(-32, 96, 32, 1j), (31j, 96, 34, 1)], turn, chance, chance.choice(_TILES))
    return garden + house + crown((20 - 18j) * turn, 19, _LEAVES, chance, _RELIEF)


def _garden(turn: Point, chance: Random) -> str:
    lawn = svg.area(svg.oblong(0, 92, 92, turn), "#99a06e", 1, "#c4b898", 2.5)
    paths = svg.lines(((-46 * turn, 46 * turn), (-46j * turn, 46j * turn)), "#c0b390", 8)
    trees = [crown(at * turn, chance.uniform(14, 20), _LEAVES, chance, _RELIEF) for at in svg.oblong(0, 50, 50)]
    return lawn + paths + "".join(trees) + svg.disc(0, 8, "#88a8a8", 1, "#d0c6ac", 3)


def _temple(turn: Point, chance: Random) -> str:
    podium = svg.oblong(0, 104, 76, turn)
    steps = [((x + 30j) * turn, (x - 30j) * turn) for x in (38, 42.5, 47)]
    shapes = [svg.shadow(podium, 6, 0.17), svg.area(podium, "#cdc4ac", 1, "#a09478"), svg.lines(steps, "#a09478", 1.4)]
    columns = [complex(x, y) for x in range(-44, 33, 12) for y in (-29, 29)] + [30 + 1j * y for y in (-17, -6, 6, 17)]
    shapes += [svg.disc(at * turn, 4, "#e4ddc8", 1, "#94886c") for at in columns]
    roof = svg.oblong(-9 * turn, 74, 52, turn)
    shapes += [svg.shadow(roof, 8, 0.2), svg.roof(-9 * turn, 74, 52, turn, (142, 164, 146), 0, _RELIEF)]
    return "".join(shapes)


def _cottage(turn: Point, chance: Random) -> str:
    return _roofs([(0, chance.uniform(38, 48), chance.uniform(28, 36), 1)], turn, chance)


def _pine(turn: Point, chance: Random) -> str:
    return crown(4 * turn, chance.uniform(15, 22), _LEAVES, chance, _RELIEF)


def _built(plans: tuple[Callable[[Point, Random], str], ...], reach: float) -> tuple[Model, ...]:
    chance = Random(509)
    turns = (heading(90 * number + chance.uniform(-5, 5)) for number in range(len(plans)))
    return tuple(Model([plan(turn, chance)], [0j], reach) for plan, turn in zip(plans, turns, strict=True))


BLOCKS = _built((*(_domus, _tenements, _shops, _villa, _tenements) * 4, _garden, _temple), 64)
COTTAGES = _built((*(_cottage, _cottage, _pine) * 3, _cottage), 38)
"""These fill a quarter of a block, where a whole one will not fit."""
