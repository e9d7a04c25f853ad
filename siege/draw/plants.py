"""Trees, scrub, reeds and stones, each around its own origin."""

from random import Random

from siege.draw import svg
from siege.draw.models import Model
from siege.draw.palette import Colour, css
from siege.table.shapes import Point, heading


def crown(at: Point, radius: float, colour: Colour, chance: Random, relief: float = 0.3) -> str:
    """A tree or bush: clumps of leaves, lit from one side."""
    clumps = [at + heading(n * 51 + chance.uniform(-14, 14)) * radius * chance.uniform(0.5, 0.66) for n in range(7)]
    shapes = [svg.area(svg.blob(at - svg.SUNWARD * radius * 0.4, radius, chance, 14, 0.08), svg.SHADOW, relief)]
    shapes += [svg.disc(clump, radius * 0.44, svg.lit(colour, -svg.SUNWARD, relief * 1.2)) for clump in clumps]
    for clump in (*clumps, at + svg.SUNWARD * radius * 0.1):
        slope = (clump - at) / radius
        leaves = svg.blob(clump + svg.SUNWARD * radius * 0.07, radius * 0.38, chance, 11, 0.14)
        shapes.append(svg.area(leaves, svg.lit(colour, slope, relief * 0.7)))
        gleam = svg.blob(clump + svg.SUNWARD * radius * 0.18, radius * 0.18, chance, 8, 0.35)
        shapes.append(svg.area(gleam, "#d8e488", relief * 0.6))
    return "".join(shapes)


def stone(at: Point, radius: float, chance: Random, colour: Colour = (158, 150, 136)) -> str:
    outline = svg.blob(at, radius, chance, 6)
    top = [at + (corner - at) * 0.62 + svg.SUNWARD * radius * 0.22 for corner in outline]
    return (
        svg.area(svg.shifted(outline, -svg.SUNWARD * radius * 0.4), svg.SHADOW, 0.35)
        + svg.area(outline, css(colour))
        + svg.area(top, svg.lit(colour, svg.SUNWARD, 0.4))
    )


def _blades(at: Point, height: float, colour: str, chance: Random, opacity: float = 1) -> str:
    stalks = [
        (at + n * height / 9, at + n * height / 9 + heading(90 - 15 * n) * height * chance.uniform(0.6, 1))
        for n in range(-2, 3)
    ]
    return svg.lines(stalks, colour, 0.6 + height / 16, opacity, cap="round")


def _tree(chance: Random) -> Model:
    colour = chance.choice(((58, 98, 44), (72, 110, 46), (48, 88, 50), (88, 116, 50)))
    return Model([crown(0, chance.uniform(28, 42), colour, chance)], [0j], 64)


def _scrub(chance: Random) -> Model:
    shapes = [stone(spot, chance.uniform(3, 6), chance) for spot in svg.blob(0, 17, chance, 2)]
    if chance.random() < 0.5:
        shapes.append(stone(0, chance.uniform(8, 15), chance))
    else:
        shapes.append(crown(0, chance.uniform(10, 16), (96, 108, 56), chance))
    return Model(shapes, [0j], 32)


def _pool(chance: Random) -> Model:
    puddles = [(complex(chance.uniform(-20, 20), chance.uniform(-9, 9)), chance.uniform(9, 18)) for _ in range(4)]
    shapes = [svg.disc(at, radius + 3, "#3e5238") for at, radius in puddles]
    shapes += [svg.disc(at, radius, "#5c8c8a") for at, radius in puddles]
    shapes += [svg.line((at - radius / 2, at + radius / 3), "#b4d4cc", 1.4, 0.6) for at, radius in puddles[:2]]
    return Model(shapes, [0j], 44)


def _reeds(chance: Random) -> Model:
    return Model([_blades(2 - 7j, 20, "#2c4226", chance), _blades(-6j, 19, "#b4b468", chance)], [0j], 20)


def _tuft(chance: Random) -> Model:
    shapes = [_blades(1 - 4j, 9, "#34501e", chance, 0.45), _blades(-3j, 8, "#c0cc78", chance, 0.45)]
    if chance.random() < 0.3:
        petals = chance.choice(("#f0ecd0", "#ecd468"))
        shapes += [svg.disc(spot, 1.2, petals, 0.8) for spot in svg.blob(0, 8, chance, 5, 0.6)]
    elif chance.random() < 0.15:
        shapes = [stone(spot, chance.uniform(1.5, 3.5), chance) for spot in svg.blob(0, 6, chance, 3, 0.5)]
    return Model(shapes, [0j], 15)


def _ripple(chance: Random) -> Model:
    crest = [complex(x * 5, 1.6 * (-1) ** x) for x in range(-3, chance.randint(1, 4))]
    return Model([svg.line(crest, "#cfe8ec", 1.6, chance.uniform(0.2, 0.5), cap="round")], crest, 2)


TREES, SCRUB, POOLS, REEDS, TUFTS, RIPPLES = (
    tuple(make(Random(seed)) for seed in range(kinds))
    for make, kinds in ((_tree, 8), (_scrub, 10), (_pool, 6), (_reeds, 3), (_tuft, 12), (_ripple, 4))
)
