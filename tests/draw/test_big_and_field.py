from itertools import combinations

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from siege.battle.forces import Element, Side
from siege.battle.position import Position
from siege.draw.camera import OUTSKIRTS, Camera
from siege.draw.palette import BACKDROP
from siege.draw.picture import ground_picture, picture
from siege.draw.scene import Scene
from siege.table.bases import Pose
from siege.table.surface import Edge, Table
from siege.works.ground import Ground
from siege.works.posts import Works


def field(edge=Edge.SOUTH):
    return Ground("Field", Table(2400, 2400), Works(edge))


@pytest.mark.parametrize("edge", Edge)
def test_rome_stands_behind_the_defenders_edge_of_a_field_and_not_on_it(edge):
    ground = field(edge)
    camera = Camera.over(ground, (0, 0, 300, 300))
    for surface in (ground_picture(ground, (300, 300)), picture(Position(ground, (), (), ()), (300, 300))):
        roofs, grass = (
            pygame.transform.average_color(surface, (*camera.to_screen(ground.table.middle(edge) + at), 3, 3))
            for at in (edge.inward * complex(back, 600) for back in (-OUTSKIRTS * 0.7, 90))
        )
        assert roofs[0] > roofs[2] > BACKDROP[2] * 2
        assert grass[1] > grass[0] + 5


def test_the_city_stays_in_view_through_a_resize_and_a_zoom_out():
    camera = Camera.over(field(), (0, 0, 300, 300)).zoomed(3).resized((0, 0, 800, 500)).zoomed(0.01)
    assert camera.viewport.collidepoint(camera.to_screen(1200 - OUTSKIRTS * 1j))


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("scale", [0.14, 0.6])
def test_commands_chiefs_and_the_demoralised_differ_in_grey(side, scale):
    plain = Element(0, side, 0, "4Bd", place=Pose(1200 + 1200j, 1j))
    looks = [replace(plain, command=number, general=general) for number in range(3) for general in (False, True)]
    camera, scene, greys = Camera(Table(2400, 2400), pygame.Rect(0, 0, 140, 140), 1200 + 1200j, scale), Scene(), []
    for element in (*looks, replace(plain, demoralised=True)):
        surface, position = pygame.Surface((140, 140)), Position(field(), (), (), (element, Element(1, side, 2, "4Bd")))
        scene.draw_ground(surface, camera, position)
        scene.draw_elements(surface, camera, position)
        greys.append(pygame.surfarray.array3d(surface) @ np.array([0.3, 0.59, 0.11]))
    two_strokes_of_a_numeral = 14
    assert min((abs(one - other) > 60).sum() for one, other in combinations(greys, 2)) >= two_strokes_of_a_numeral
