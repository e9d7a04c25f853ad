"""A table of the rulebook, as pixels."""

from functools import lru_cache

from pygame import Surface

from siege.draw.fonts import Weight, font
from siege.draw.palette import BACKDROP, GOLD, PAPER, mix
from siege.reference.tables import Chart


@lru_cache(maxsize=4)
def chart_picture(chart: Chart, width: int, size: int) -> Surface:
    """As deep as its text needs, at that size. The surface is shared: do not draw on it."""
    widths = [int(width * share / sum(chart.shares)) for share in chart.shares]
    pad, rows = size // 3, []
    for number, row in enumerate((chart.heads, *chart.rows)):
        faces = [font(size, Weight.REGULAR if number and column else Weight.BOLD) for column in range(len(row))]
        cells = zip(faces, row, widths, strict=True)
        rows.append(
            [face.render(text, True, PAPER if number else GOLD, None, room - pad) for face, text, room in cells]
        )
    heights = [max(cell.height for cell in row) + 1 for row in rows]
    surface, y = Surface((width, sum(heights)), depth=32), 0
    for number, (sprites, height) in enumerate(zip(rows, heights, strict=True)):
        surface.fill(mix(BACKDROP, PAPER, 0.07 * (number % 2)), (0, y, width, height))
        for column, sprite in enumerate(sprites):
            surface.blit(sprite, (pad + sum(widths[:column]), y))
        y += height
    return surface
