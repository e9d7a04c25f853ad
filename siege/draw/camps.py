"""A marching camp: tents behind a palisade."""

from functools import lru_cache
from itertools import pairwise
from random import Random

from pygame import Surface

from siege.draw import svg
from siege.draw.camera import Camera
from siege.draw.models import Model
from siege.table.shapes import Line, Point, unit

_CANVAS = (216, 198, 160)


def paint_camp(surface: Surface, camera: Camera, outline: Line) -> None:
    """`outline` is a rectangle. The middle is left clear for whoever holds it."""
    _camp(outline).stamp(surface, camera)


@lru_cache(maxsize=8)
def _camp(outline: Line) -> Model:
    middle, sides = sum(outline) / len(outline), [b - a for a, b in pairwise(outline)]
    along, length, width = unit(max(sides, key=abs)), max(map(abs, sides)), min(map(abs, sides))
    chance = Random(58)

    def at(x: float, y: float) -> Point:
        return middle + complex(x, y) * along

    shapes = [svg.area(outline, "#7c6840", 0.25, "#7c6840", worn) for worn in (36, 20)]
    shapes += [svg.shadow(outline, 16), svg.area(outline, "#5a442a")]
    shapes.append(svg.area(svg.oblong(middle, length - 26, width - 26, along), "#9c8458", 1, "#7c6640", 7))
    for _ in range(14):
        trodden = svg.blob(at(chance.uniform(-0.3, 0.3) * length, chance.uniform(-0.2, 0.2) * width), 24, chance)
        shapes.append(svg.area(trodden, "#c0a878", 0.18))
    for x in (44 - length / 2, length / 2 - 44):
        for y in (-0.27 * width, 0, 0.27 * width):
            shapes.append(svg.shadow(svg.oblong(at(x, y), 48, 32, along), 9))
            shapes.append(svg.roof(at(x, y), 48, 32, along, _CANVAS, 0.5, 0.32))
    fence = svg.oblong(middle, length - 11, width - 11, along)
    for a, b in pairwise((*fence, fence[0])):
        count = round(abs(b - a) / 10)
        for number in range(count):
            stake = a + (b - a) * number / count
            shapes.append(svg.disc(stake, 5.4, chance.choice(("#8a5e32", "#7c522c", "#966a3a")), 1, "#33210f", 1.2))
            shapes.append(svg.disc(stake + svg.SUNWARD, 2.2, "#d8b47c"))
    return Model(shapes, outline, 24)
