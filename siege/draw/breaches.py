"""Where the wall was breached over many games, and how often."""

from pygame import Surface

from siege.draw import marks
from siege.draw.camera import Camera
from siege.draw.palette import INK, PAPER
from siege.draw.picture import ground_picture
from siege.simulate.tally import Tally
from siege.table.measures import BW
from siege.works.ground import Ground

FIRE = (255, 96, 24)


def draw_breaches(surface: Surface, camera: Camera, ground: Ground, tally: Tally, text_size: int = 14) -> None:
    """A post glows with how often it fell, and its arrow grows with how often it fell first."""
    games = max(tally.games, 1)
    for number, post in enumerate(ground.works.posts):
        fell, first = tally.breached[number] / games, tally.first_breach[number] / games
        marks.area(surface, camera, post.outline, FIRE, round(210 * fell))
        if first:
            tip = max(post.outer, key=lambda point: (point / post.outward).real)
            tip = post.centre + post.outward * (((tip - post.centre) / post.outward).real + BW / 8)
            tail = tip + post.outward * BW * (0.8 + 3 * first)
            marks.arrow(surface, camera, (tail, tip), FIRE, max(camera.scale * BW * (0.04 + 0.3 * first), 2))
            marks.label(surface, camera, tail + post.outward * BW / 4, f"first {first:.0%}", size=text_size)
        marks.label(surface, camera, post.centre, f"{fell:.0%}", size=text_size)


def breach_picture(ground: Ground, tally: Tally, caption: str, width: int = 1600) -> Surface:
    surface = ground_picture(ground, (width, round(width * ground.table.depth / ground.table.width)))
    size = width // 72
    draw_breaches(surface, Camera.fit(ground.table, surface.get_rect()), ground, tally, size)
    legend = marks.pill(caption, PAPER, INK, size)
    surface.blit(legend, legend.get_rect(midtop=(width // 2, size // 2)))
    return surface
