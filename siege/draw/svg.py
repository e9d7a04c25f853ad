"""The few SVG shapes that models are built from. Points are in paces, with north up."""

from collections.abc import Iterable

from siege.table.shapes import Point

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
