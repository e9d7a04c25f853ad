"""A position on the screen."""

from collections.abc import Container, Iterator
from functools import partial

import pygame
from pygame import Rect, Surface

from siege.battle.forces import Element, Place, Side
from siege.battle.position import Camp, Position
from siege.draw.badges import badge, badge_place
from siege.draw.camera import Camera
from siege.draw.elements import drawn_depth, element_model
from siege.draw.models import clipped, faded
from siege.draw.palette import Colour
from siege.draw.scenery import paint_ground
from siege.draw.tiles import Tiles
from siege.draw.tokens import draw_assault, draw_holds
from siege.table.bases import Base, Pose
from siege.table.measures import BW
from siege.works.ground import Ground
from siege.works.posts import Kind

AT_A_TIME = 5
STEP_BACK = 9.0
"""How far behind the middle of a wall or gate its garrison is drawn, so that the battlements show."""


def pose_of(position: Position, what: Element | Place) -> Pose:
    """Where an element on the table is drawn, or would be at a place. An attacker on the works faces the city."""
    place = what.place if isinstance(what, Element) else what
    assert place is not None
    if isinstance(place, Pose):
        return place
    post = position.posts[place]
    if (owner := position.camp_side(place)) is not None:
        return Pose(post.centre, position.base_edge(owner).inward)
    turn = -1 if isinstance(what, Element) and what.side is Side.ATTACKER else 1
    if post.kind is Kind.BASTION:
        return Pose(post.centre, position.ground.works.base_edge.inward * turn)
    return Pose(post.centre - post.outward * STEP_BACK, post.outward * turn)


def footprint(position: Position, element: Element) -> Base:
    """An element's base as it is drawn, to outline or to click on. A garrison's is shallower than its true one."""
    return Base(pose_of(position, element), drawn_depth(element))


def portrait(element: Element, size: tuple[int, int] | int) -> Surface:
    """An element facing up, as large as fits in `size` (a square, if one number), on a clear ground."""
    surface = Surface((size, size) if isinstance(size, int) else size, pygame.SRCALPHA)
    model = element_model(Element(0, element.side, 0, element.code, element.general), 1j)
    scale = min(surface.width / (BW + 24), surface.height / (element.troop.depth + 40))
    box = surface.get_rect(center=(0, round(-6 * scale)))
    surface.blit(model.sprite(scale, box))
    return surface


class Scene:
    """Keeps the painted ground from one frame to the next. Nothing is drawn outside the camera's viewport.

    `size` is the scale of the window's text, with which the elements' codes grow.
    """

    def __init__(self) -> None:
        self.size = 1.0
        self._painted: tuple[Ground, tuple[Camp, ...]] | None = None
        self._tiles: Tiles | None = None
        self._big = False

    @property
    def sharp(self) -> bool:
        """False while a zoom is still being painted in: keep drawing frames until it is true."""
        return self._tiles is None or self._tiles.sharp

    def draw_ground(self, surface: Surface, camera: Camera, position: Position) -> None:
        """Fills the viewport: the table, the works, the camps, and the flags and civilians in them."""
        if self._tiles is None or self._painted != (position.ground, position.camps):
            self._tiles = Tiles(partial(paint_ground, ground=position.ground, camps=position.camps))
        self._painted = position.ground, position.camps
        self._big = any(element.command for element in position.elements)
        self._tiles.draw(surface, camera)
        draw_holds(surface, camera, position)

    def sketch_ground(self, frame: Surface, camera: Camera) -> None:
        """Roughly and at once, on a surface the size of the viewport."""
        if self._tiles:
            self._tiles.sketch(frame, camera)

    def preparing(self, camera: Camera, position: Position) -> Iterator[None]:
        """Paints the elements for a new zoom, a few at each step, so that no one frame has them all to do."""
        nowhere = Surface((1, 1))
        for number, element in enumerate((each for each in position.elements if each.place is not None), 1):
            self.draw_element(nowhere, camera, element, pose_of(position, element))
            if number % AT_A_TIME == 0:
                yield

    def draw_elements(self, surface: Surface, camera: Camera, position: Position, hidden: Container[int] = ()) -> None:
        """Every element on the table but those whose ids are `hidden`."""
        shown = [
            (element, pose_of(position, element))
            for element in position.elements
            if element.place is not None and element.id not in hidden
        ]
        for element, pose in shown:
            element_model(element, pose.facing, big=self._big).stamp(surface, camera, pose.centre)
        for element, pose in shown:
            if element.attacking is not None:
                draw_assault(surface, camera, position, element, pose)
        taken: list[Rect] = []
        with clipped(surface, camera.viewport):
            for element, pose in shown:
                sprite = badge(element, camera.scale, self._big, self.size)
                taken.append(badge_place(camera, sprite, pose, drawn_depth(element), taken))
                surface.blit(sprite, taken[-1])

    def draw_element(
        self,
        surface: Surface,
        camera: Camera,
        element: Element,
        pose: Pose,
        alpha: int = 255,
        tint: Colour | None = None,
        code: bool = True,
    ) -> None:
        """One element at any pose: a ghost if `alpha` is under 255, and washed with `tint` if there is one."""
        element_model(element, pose.facing, tint, self._big).stamp(surface, camera, pose.centre, alpha)
        if code:
            sprite = badge(element, camera.scale, self._big, self.size)
            with clipped(surface, camera.viewport):
                surface.blit(faded(sprite, alpha), badge_place(camera, sprite, pose, drawn_depth(element)))
