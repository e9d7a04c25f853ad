"""Everything on the table that does not move, painted in order."""

from collections.abc import Sequence

from pygame import Surface

from siege.battle.position import Camp
from siege.draw import marks
from siege.draw.camera import Camera
from siege.draw.palette import BACKDROP
from siege.works.ground import Ground


def paint_ground(surface: Surface, camera: Camera, ground: Ground, camps: Sequence[Camp] = ()) -> None:
    surface.fill(BACKDROP, camera.viewport)
    surface.fill((110, 134, 70), camera.table_rect.clip(camera.viewport))
    for road in ground.roads:
        marks.line(surface, camera, road.points, (180, 168, 140), 80 * camera.scale)
    for solid in (*ground.works.masonry, *(camp.post.shape for camp in camps)):
        marks.area(surface, camera, solid.corners, (170, 160, 146), 255)
