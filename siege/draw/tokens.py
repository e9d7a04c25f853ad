"""What shows the state of a post: flags, broken gates, civilians and the gear of an assault."""

from pygame import Surface

from siege.battle.forces import Element
from siege.battle.position import Position
from siege.draw import marks
from siege.draw.camera import Camera
from siege.draw.palette import GOLD, LIVERY
from siege.table.bases import Pose


def draw_holds(surface: Surface, camera: Camera, position: Position) -> None:
    for post, hold in zip(position.posts, position.holds, strict=True):
        marks.outline(surface, camera, post.outline, LIVERY[hold.side].main)


def draw_assault(surface: Surface, camera: Camera, position: Position, element: Element, pose: Pose) -> None:
    assert element.attacking is not None
    marks.arrow(surface, camera, (pose.centre, position.posts[element.attacking].centre), GOLD)
