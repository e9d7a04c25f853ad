"""The table as a still picture. None of this needs a display."""

from io import BytesIO
from pathlib import Path

import pygame
from PIL import Image
from pygame import Surface

from siege.battle.position import Position
from siege.draw.camera import Camera
from siege.draw.scene import Scene
from siege.draw.scenery import paint_ground
from siege.files.exports import export
from siege.works.ground import Ground


def picture(position: Position, size: tuple[int, int]) -> Surface:
    """The whole table, as the window draws it."""
    surface = Surface(size, depth=32)
    camera, scene = Camera.over(position.ground, surface.get_rect()), Scene()
    scene.draw_ground(surface, camera, position)
    scene.draw_elements(surface, camera, position)
    return surface


def ground_picture(ground: Ground, size: tuple[int, int]) -> Surface:
    """The whole table before anyone is on it."""
    surface = Surface(size, depth=32)
    paint_ground(surface, Camera.over(ground, surface.get_rect()), ground)
    return surface


def image_of(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def jpeg(surface: Surface) -> bytes:
    file = BytesIO()
    image_of(surface).save(file, "JPEG", quality=76, optimize=True)
    return file.getvalue()


def save_png(surface: Surface, path: Path) -> None:
    """Raises `InputError` if the file cannot be written."""
    with export(path, make_folder=False) as file:
        # A third of the time that pygame takes, for a file that is a twentieth larger.
        image_of(surface).save(file, "PNG", compress_level=3)
