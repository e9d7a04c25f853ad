"""The typefaces that ship with the game."""

from enum import StrEnum
from functools import lru_cache
from importlib.resources import files

import pygame

from siege.draw.palette import Colour


class Weight(StrEnum):
    REGULAR = "NotoSans-Regular"
    BOLD = "NotoSans-Bold"
    ITALIC = "NotoSans-Italic"
    TITLE = "NotoSerif-Bold"

    @property
    def path(self) -> str:
        return str(files("siege.assets").joinpath(f"fonts/{self.value}.ttf"))


_loaded: dict[tuple[int, Weight], pygame.Font] = {}


def font(size: int, weight: Weight = Weight.REGULAR) -> pygame.Font:
    """Ask each time, and do not keep it: a font does not outlive `pygame.quit`."""
    if not _loaded:
        pygame.font.init()
        pygame.register_quit(_loaded.clear)
    if (size, weight) not in _loaded:
        _loaded[size, weight] = pygame.Font(weight.path, size)
    return _loaded[size, weight]


@lru_cache(maxsize=512)
def lettering(text: str, size: int, colour: Colour, weight: Weight = Weight.REGULAR) -> pygame.Surface:
    """Text on a clear ground. The surface is shared: do not draw on it."""
    return font(size, weight).render(text, True, colour)
