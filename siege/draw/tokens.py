"""What shows the state of a post: flags, broken gates, civilians and the gear of an assault."""

from collections.abc import Iterator
from functools import cache, lru_cache

from pygame import Surface

from siege.battle.forces import Element, Side
from siege.battle.position import Position
from siege.battle.posts import is_open_gate
from siege.draw import svg
from siege.draw.camera import Camera
from siege.draw.figures import figure
from siege.draw.models import Model
from siege.draw.palette import INK, LIVERY, css, liveried
from siege.draw.walls import GATE_TOWER, paint_gate
from siege.table.bases import Pose
from siege.table.measures import BW
from siege.table.shapes import Point, heading, unit
from siege.works.posts import Kind, Post


def draw_holds(surface: Surface, camera: Camera, position: Position) -> None:
    for number, (post, hold) in enumerate(zip(position.posts, position.holds, strict=True)):
        if is_open_gate(position, number):
            paint_gate(surface, camera, post.centre, post.outward, broken=True)
        if hold.civilians and number not in position.garrisons:
            _civilians(post.kind, hold.side).stamp(surface, camera, post.centre)
    for flag, staff in flags(position):
        flag.stamp(surface, camera, staff)


def flags(position: Position) -> Iterator[tuple[Model, Point]]:
    """Each with where it stands."""
    for number, (post, hold) in enumerate(zip(position.posts, position.holds, strict=True)):
        if (staff := _flagstaff(post, number in position.garrisons)) is not None:
            yield _flag(hold.side), staff


def draw_assault(surface: Surface, camera: Camera, position: Position, element: Element, pose: Pose) -> None:
    """A ram at a shut gate and ladders at other works; an arrowhead for an attack that needs neither."""
    assert element.attacking is not None
    post = position.posts[element.attacking]
    if element.post is not None:
        way = unit(post.centre - pose.centre)
        span = position.posts[element.post].shape.span(pose.centre, way, 1)
        _arrowhead(element.side, way).stamp(surface, camera, pose.centre + way * (span[1] if span else 0))
        return
    front = pose.centre + pose.facing * element.troop.depth / 2
    if element.troop.mounted or is_open_gate(position, element.attacking):
        _arrowhead(element.side, pose.facing).stamp(surface, camera, front)
    else:
        _gear(element.side, post.kind is Kind.GATE, pose.facing).stamp(surface, camera, front)


@lru_cache(maxsize=256)
def _flagstaff(post: Post, manned: bool) -> Point | None:
    """Somewhere on a post that its garrison leaves in view, unless it fills the post and so speaks for itself."""
    if post.kind is Kind.BASTION or post.kind is Kind.CAMP:
        wide = post.shape.east - post.shape.west > post.shape.north - post.shape.south - 1
        return post.centre + (-14 + 40j if post.kind is Kind.BASTION else 100 - 24j if wide else -14 + 84j)
    along = max(post.outward * 1j, post.outward * -1j, key=lambda way: way.real + way.imag)
    if post.kind is Kind.GATE:
        return post.centre + along * (BW + GATE_TOWER) / 2
    if not manned:
        return post.centre - 14 - 18j
    return post.centre + along * (BW / 2 + 24) - 10j if post.length >= 2 * BW else None


@liveried
@cache
def _flag(side: Side) -> Model:
    return Model([svg.placed(figure("flag", side), 0)], (-6 - 16j, 52 + 66j))


@liveried
@cache
def _civilians(kind: Kind, side: Side) -> Model:
    names = ("porter", "peasant") if kind is Kind.CAMP else ("citizen", "porter", "citizen")
    spots = (-42 + 8j, 2 + 14j, 44 + 4j, -20 - 26j, 24 - 28j)
    shapes = [
        svg.placed(figure(names[n % len(names)], side, n), spot, heading(90 - spot.real * (1 + n // 3 * 5)))
        for n, spot in enumerate(spots)
    ]
    return Model(shapes, spots, 36)


@liveried
@lru_cache(maxsize=64)
def _gear(side: Side, ram: bool, facing: Point) -> Model:
    if ram:
        return Model([svg.placed(figure("ram", side), -4 * facing, facing)], [0j], 60)
    ladders = [
        svg.placed(figure("ladder", side), (6 + 39j * left) * facing, facing * heading(-5 * left), 0.9)
        for left in (-1, 1)
    ]
    return Model(ladders, [0j], 72)


@liveried
@lru_cache(maxsize=64)
def _arrowhead(side: Side, way: Point) -> Model:
    corners = [corner * way for corner in (26, -16 + 28j, -5, -16 - 28j)]
    livery = LIVERY[side]
    return Model(
        [svg.area(corners, css(INK), 1, css(INK), 9), svg.area(corners, css(livery.main), 1, css(livery.trim), 4)],
        corners,
        6,
    )
