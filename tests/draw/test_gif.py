from io import BytesIO

import pygame
from PIL import Image, ImageSequence

from siege.draw.gif import Gif
from siege.draw.picture import image_of


def scene(x):
    surface = pygame.Surface((60, 40), depth=32)
    surface.fill((80, 120, 56))
    surface.fill((204, 34, 42), (x, 10, 12, 8))
    return surface


def test_a_gif_plays_back_each_frame_for_as_long_as_it_was_shown():
    file = BytesIO()
    gif = Gif(file, [scene(0)])
    for x in (0, 5, 5, 5, 30):
        gif.add(scene(x), 50)
    gif.close()
    frames = [
        (each.convert("RGB").tobytes(), each.info["duration"]) for each in ImageSequence.Iterator(Image.open(file))
    ]
    assert frames == [(image_of(scene(x)).tobytes(), shown) for x, shown in ((0, 50), (5, 150), (30, 50))]
