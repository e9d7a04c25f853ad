import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from siege.battle.forces import Element, Side
from siege.battle.position import Hold, Position
from siege.battle.troops import TROOPS
from siege.draw import marks
from siege.draw.bastions import paint_bastion
from siege.draw.camera import Camera
from siege.draw.city import paint_city
from siege.draw.elements import stands
from siege.draw.picture import ground_picture, picture
from siege.draw.roads import paint_roads
from siege.draw.scene import Scene, footprint, portrait, pose_of
from siege.draw.walls import paint_walls
from siege.files.maps import read_ground
from siege.table.bases import Pose
from siege.works.building import build
from siege.works.scatter import random_layout

GROUND = read_ground("standard")
EMPTY = Position(GROUND, (), tuple(Hold(Side.DEFENDER) for _ in GROUND.works.posts), ())
GATE = EMPTY.gates[0]


def grey(surface):
    return pygame.surfarray.array3d(surface) @ np.array([0.3, 0.59, 0.11])


def with_element(place):
    return Position(GROUND, (), EMPTY.holds, (Element(0, Side.DEFENDER, 0, "5Wb", place=place),))


def view(position, scene, camera, hidden=()):
    surface = pygame.Surface((400, 300))
    for _ in range(20):
        scene.draw_ground(surface, camera, position)
    scene.draw_elements(surface, camera, position, hidden)
    assert scene.sharp
    return grey(surface)


def close_to(point):
    return Camera(GROUND.table, pygame.Rect(0, 0, 400, 300), point, 1.0)


@pytest.mark.parametrize("code", TROOPS)
def test_a_base_has_as_many_figures_as_its_code_says(code):
    for depth in (TROOPS[code].depth, 60):
        assert len(stands(TROOPS[code], depth)) == (int(code[0]) if code[0].isdigit() else 1)


@pytest.mark.parametrize("code", TROOPS)
def test_the_sides_differ_in_grey(code):
    dark, pale = (grey(portrait(Element(0, side, 0, code), 48))[8:40, 20:32].mean() for side in Side)
    assert pale > dark + 20


def test_a_taken_gate_differs_in_grey_even_under_a_garrison():
    shut, camera, scene = with_element(GATE), close_to(EMPTY.posts[GATE].centre), Scene()
    broken = shut.with_hold(GATE, Hold(Side.DEFENDER, taken=True))
    assert (abs(view(shut, scene, camera) - view(broken, scene, camera)) > 50).sum() > 4000


def test_denizens_show_only_in_a_bastion_with_no_garrison():
    camera, scene, peopled = close_to(EMPTY.posts[1].centre), Scene(), Hold(Side.DEFENDER, civilians=True)
    for position, shown in ((EMPTY, True), (with_element(1), False)):
        before, after = (view(each, scene, camera, [0]) for each in (position, position.with_hold(1, peopled)))
        assert (before != after).any() == shown


def test_a_garrison_is_drawn_within_its_wall_and_faces_out():
    position = with_element(2)
    assert pose_of(position, position.elements[0]).facing == pytest.approx(1j)
    assert all(position.posts[2].shape.holds(at) for at in footprint(position, position.elements[0]).corners)


def test_a_hidden_element_is_not_drawn():
    position, camera, scene = with_element(Pose(900 + 1500j, 1j)), close_to(900 + 1500j), Scene()
    assert (view(position, scene, camera, [0]) == view(EMPTY, scene, camera)).all()
    assert (view(position, scene, camera) != view(EMPTY, scene, camera)).any()


def test_a_view_reached_by_zooming_and_panning_is_the_same_as_a_fresh_one():
    scene, camera = Scene(), Camera.fit(GROUND.table, (0, 0, 400, 300))
    for moved in (camera, camera.zoomed(5), camera.zoomed(5).panned((130, -270))):
        seen = view(EMPTY, scene, moved)
    assert (seen == view(EMPTY, Scene(), moved)).all()


@pytest.mark.parametrize("seed", range(4))
def test_ground_painted_in_tiles_matches_ground_painted_whole(seed):
    ground = build(random_layout(seed))
    position = Position(ground, (), tuple(Hold(Side.DEFENDER) for _ in ground.works.posts), ())
    apart = abs(grey(picture(position, (600, 600))) - grey(ground_picture(ground, (600, 600))))
    assert (apart > 12).mean() < 0.01  # Only the flags differ.


def test_nothing_is_drawn_outside_the_viewport():
    surface, position = pygame.Surface((400, 300)), with_element(GATE)
    camera, scene = Camera(GROUND.table, pygame.Rect(150, 120, 100, 60), EMPTY.posts[GATE].centre, 1.0), Scene()
    scene.draw_ground(surface, camera, position)
    scene.draw_elements(surface, camera, position)
    ring = [camera.centre + 55 * 1j ** (step / 18) for step in range(72)]
    for mark in (marks.area, marks.outline, marks.dashed, marks.arrow):
        mark(surface, camera, ring, (255, 255, 255))
    marks.tape(surface, camera, camera.centre - 150, camera.centre + 150, "300 paces from end to end")
    marks.die(surface, camera, camera.centre + 50, 5)
    assert grey(surface).any()
    surface.fill(0, camera.viewport)
    assert not grey(surface).any()


@pytest.mark.parametrize("points", [(900 + 900j,) * 3, (0j, 900 + 900j, 0j), (0j, 9 + 0j, 9j), (-9e3j, 9e3 + 0j, 9e3j)])
def test_a_half_built_layout_is_painted_inside_the_viewport(points):
    surface, camera = pygame.Surface((300, 200)), Camera.fit(GROUND.table, (0, 0, 200, 200))
    paint_city(surface, camera, points, points, [points], [points])
    for quick in (False, True):
        paint_roads(surface, camera, [points], quick)
        paint_walls(surface, camera, points, 1j, quick=quick)
    paint_bastion(surface, camera, points)
    assert not grey(surface)[200:].any()


def test_a_picture_is_saved_with_no_display_and_no_greeting(tmp_path):
    script = (
        "import sys, pathlib; from siege.draw.picture import *; from siege.files.maps import read_ground;"
        "save_png(ground_picture(read_ground('big'), (320, 200)), pathlib.Path(sys.argv[1]))"
    )
    bare = {name: value for name, value in os.environ.items() if not name.startswith(("SDL", "PYGAME", "DISPLAY"))}
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "big.png"], env=bare, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert pygame.image.load(tmp_path / "big.png").size == (320, 200)
