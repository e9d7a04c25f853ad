"""What the types of a save cannot say, in any game: that its names can be shown, and its ground played on."""

from itertools import pairwise

from siege.rulebook import rule
from siege.table.measures import TOUCH
from siege.table.shapes import Line, cross
from siege.table.surface import Table
from siege.table.terrain import polygon
from siege.works.ground import Ground
from siege.works.posts import Kind, Post

MOST_PIECES = 1000
"""Of posts, roads or terrain; and of points in a shape, twice this."""
LONGEST_TEXT = 400
TABLE_SIDES = (1000, 20_000)


class Unsound(ValueError):
    """A state or step that no game could have reached."""


def need(held: object, cause: str) -> None:
    if not held:
        raise Unsound(cause)


def check_text(text: str) -> None:
    need(len(text) <= LONGEST_TEXT and "\0" not in text, "a name is too long, or cannot be shown")


def check_rule(id: str) -> None:
    try:
        rule(id)
    except KeyError:
        raise Unsound(f"there is no rule {id!r}") from None


def check_table(table: Table) -> None:
    least, most = TABLE_SIDES
    need(least <= table.width <= most and least <= table.depth <= most, "the table is of no real size")


def check_ground(ground: Ground) -> None:
    check_table(ground.table)
    works = ground.works
    need(len(works.posts) + len(ground.roads) + len(ground.terrain) <= MOST_PIECES, "the table is too crowded")
    for name in (ground.name, *(road.name for road in ground.roads), *(piece.name for piece in ground.terrain)):
        check_text(name)
    if works.posts or works.line or works.city:
        need(works.posts, "the wall has no posts")
        _check_line(works.line, "the wall")
        _check_area(works.city, "the city")
    for post in works.posts:
        need(post.kind is not Kind.CAMP, "a camp is part of the wall")
        check_post(post)
    for road in ground.roads:
        need(road.points and max(abs(point - road.points[0]) for point in road.points) > 1, "a road has no length")
    for piece in ground.terrain:
        _check_area(piece.outline, f"the {piece.kind}")


def _check_line(line: Line, what: str) -> None:
    need(2 <= len(line) <= 2 * MOST_PIECES and all(a != b for a, b in pairwise(line)), f"{what} is not a line")


def _check_area(outline: Line, what: str) -> None:
    need(3 <= len(outline) <= 2 * MOST_PIECES and polygon(outline).is_valid, f"{what} is not a shape")


def check_post(post: Post) -> None:
    check_text(post.name)
    what, ring = f"post {post.name!r}", (*post.outline, *post.outline[:2])
    _check_area(post.outline, what)
    _check_line(ring, what)
    turns = (cross(b - a, c - b) / abs(b - a) for a, b, c in zip(ring, ring[1:], ring[2:], strict=False))
    need(all(turn > -TOUCH for turn in turns), f"{what} is not convex")
    for face in (post.outer,) if post.kind is Kind.CAMP else (post.outer, post.inner):
        _check_line(face, f"a face of {what}")
        need(face[0] != face[-1], f"a face of {what} has no length")
        need(len(face) == 2 or post.kind in (Kind.BASTION, Kind.CAMP), f"a face of {what} is not straight")
