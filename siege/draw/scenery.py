"""Everything on the table that does not move, painted in order."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import Surface

from siege.battle.position import Camp
from siege.draw.bastions import paint_bastion
from siege.draw.camera import Camera
from siege.draw.camps import paint_camp
from siege.draw.city import paint_city
from siege.draw.field import paint_field, paint_rim
from siege.draw.outskirts import paint_outskirts
from siege.draw.roads import paint_roads
from siege.draw.terrain import paint_terrain
from siege.draw.walls import paint_gate, paint_walls
from siege.works.ground import Ground
from siege.works.posts import THICKNESS, Kind


def paint_ground(surface: Surface, camera: Camera, ground: Ground, camps: Sequence[Camp] = ()) -> None:
    """Fills the viewport. Every gate is shut."""
    works = ground.works
    roads = [road.points for road in ground.roads]
    bastions = [post.outline for post in works.posts if post.kind is Kind.BASTION]
    # Gates and bastions mark their own ends.
    joints = [
        min(one.outer, key=lambda end: abs(end - other.centre)) - one.outward * THICKNESS / 2
        for one, other in pairwise(works.posts)
        if one.kind is other.kind is Kind.WALL
    ]
    paint_field(surface, camera)
    paint_terrain(surface, camera, ground.terrain)
    paint_city(surface, camera, works.city, works.line, bastions, roads)
    paint_roads(surface, camera, roads)
    paint_walls(surface, camera, works.line, works.base_edge.inward, joints)
    for outline in bastions:
        paint_bastion(surface, camera, outline)
    for post in works.posts:
        if post.kind is Kind.GATE:
            paint_gate(surface, camera, post.centre, post.outward)
    for camp in camps:
        paint_camp(surface, camera, camp.post.outline)
    if camera.rome:
        paint_outskirts(surface, camera, ground)
    else:
        paint_rim(surface, camera)
