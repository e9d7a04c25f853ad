"""The few SVG shapes that models are built from. Points are in paces, with north up."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random

from siege.draw.palette import Colour, css, mix
from siege.table.shapes import Point, dot, heading, hull, unit

SHADOW = "#140f1c"
SUNWARD = complex(-0.6, 0.8)
"""The light comes from the north-west."""


def _path(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def areas(outlines: Iterable[Iterable[Point]], fill: str, opacity: float = 1, edge: str = "", width: float = 1) -> str:
    path = "".join(_path(outline) + "z" for outline in outlines)
    stroke = f' stroke="{edge}" stroke-width="{width:.2f}" stroke-linejoin="round"' if edge else ""
    return f'<path d="{path}" fill="{fill}" opacity="{opacity}"{stroke}/>'


def area(outline: Iterable[Point], fill: str, opacity: float = 1, edge: str = "", width: float = 1) -> str:
    return areas([outline], fill, opacity, edge, width)


def lines(
    runs: Iterable[Iterable[Point]], colour: str, width: float, opacity: float = 1, dash: str = "", cap: str = "butt"
) -> str:
    dashes = f' stroke-dasharray="{dash}"' if dash else ""
    return (
        f'<path d="{"".join(map(_path, runs))}" fill="none" stroke="{colour}" stroke-width="{width:.2f}"'
        f' opacity="{opacity}" stroke-linejoin="round" stroke-linecap="{cap}"{dashes}/>'
    )


def line(
    points: Iterable[Point], colour: str, width: float, opacity: float = 1, dash: str = "", cap: str = "butt"
) -> str:
    return lines([points], colour, width, opacity, dash, cap)


def disc(centre: Point, radius: float, fill: str, opacity: float = 1, edge: str = "", width: float = 1) -> str:
    stroke = f' stroke="{edge}" stroke-width="{width}"' if edge else ""
    at = f'cx="{centre.real:.1f}" cy="{centre.imag:.1f}"'
    return f'<circle {at} r="{radius:.1f}" fill="{fill}" opacity="{opacity}"{stroke}/>'


def oblong(centre: Point, length: float, width: float, along: Point = 1) -> tuple[Point, ...]:
    """The anticlockwise outline of a rectangle whose length lies in that direction."""
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return tuple(centre + complex(x * length, y * width) / 2 * along for x, y in corners)


def placed(figure: str, at: Point, facing: Point = 1j, size: float = 1) -> str:
    """A figure, which is drawn facing the top of its page, stood at a point."""
    x, y = facing.real * size, facing.imag * size
    return f'<g transform="matrix({y:.4f} {-x:.4f} {-x:.4f} {-y:.4f} {at.real:.2f} {at.imag:.2f})">{figure}</g>'


def shifted(points: Iterable[Point], by: Point) -> tuple[Point, ...]:
    return tuple(point + by for point in points)


def alongside(points: Sequence[Point], left: float) -> tuple[Point, ...]:
    """The line that keeps so far to the left of another. No two points in a row may be the same."""
    ways = [unit(b - a) for a, b in pairwise(points)]
    means = [(a + b) / 2 for a, b in pairwise((ways[0], *ways, ways[-1]))]
    return tuple(at + mean * 1j * left / max(abs(mean) ** 2, 0.3) for at, mean in zip(points, means, strict=True))


def shadow(outline: Sequence[Point], height: float, strength: float = 0.4) -> str:
    """The soft shadow that a convex solid casts."""
    layers = []
    steps = min(2 + round(height / 7), 9)
    for share in (0.3 + 0.8 * step / steps for step in range(1, steps + 1)):
        cast = hull([*outline, *shifted(outline, -SUNWARD * height * share)])
        layers.append(area(cast.corners if cast else outline, SHADOW, round(1.15 * strength / steps, 3)))
    return "".join(layers)


def lit(colour: Colour, facing: Point, strength: float = 0.25) -> str:
    """The colour of a slope that looks that way."""
    sun = dot(facing, SUNWARD) * strength
    return css(mix(colour, (255, 240, 208), sun) if sun > 0 else mix(colour, (40, 24, 40), -sun * 1.15))


def roof(
    centre: Point, length: float, width: float, along: Point, colour: Colour, hip: float = 1, relief: float = 0.25
) -> str:
    """A tiled roof with its ridge along its length: hipped, or gabled if `hip` is 0."""
    a, b, c, d = oblong(centre, length, width, along)
    half = along * max(length - width * hip, 0) / 2
    west, east = centre - half, centre + half
    slopes = (((a, b, east, west), -1j), ((b, c, east), 1), ((c, d, west, east), 1j), ((d, a, west), -1))
    shapes = [area((a, b, c, d), css(colour), 1, lit(colour, -SUNWARD, relief * 1.5), 1.5)]
    shapes += [area(slope, lit(colour, along * way, relief)) for slope, way in slopes]
    shapes.append(line((centre - along * length / 2, centre + along * length / 2), SHADOW, width, 0.1, "1.3 3.4"))
    shapes.append(lines(((a, west, d), (b, east, c), (west, east)), lit(colour, SUNWARD, relief * 1.5), 1.5, 0.8))
    return "".join(shapes)


def blob(centre: Point, radius: float, chance: Random, corners: int = 9, ragged: float = 0.25) -> tuple[Point, ...]:
    """A roughly round outline."""
    start = chance.uniform(0, 360)
    return tuple(
        centre + heading(start + 360 * n / corners) * radius * chance.uniform(1 - ragged, 1 + ragged)
        for n in range(corners)
    )
