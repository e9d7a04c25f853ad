"""The typefaces that ship with the game."""

from enum import StrEnum
from functools import lru_cache
from importlib.resources import files
from typing import Any

import pygame

from siege.draw.palette import Colour
from siege.reading import legible


class Weight(StrEnum):
    REGULAR = "NotoSans-Regular"
    BOLD = "NotoSans-Bold"
    ITALIC = "NotoSans-Italic"
    TITLE = "NotoSerif-Bold"

    @property
    def path(self) -> str:
        return str(files("siege.assets").joinpath(f"fonts/{self.value}.ttf"))


class Font(pygame.Font):
    """For any text. pygame's own fails on one of no width, such as a lone soft hyphen, and on some files' names."""

    def size(self, text: Any, /) -> tuple[int, int]:
        return super().size(legible(text))

    def render(self, text: Any, *arguments: Any, **options: Any) -> pygame.Surface:
        if not text.isascii():
            text = legible(text) if self.size(text)[0] else ""
        return super().render(text, *arguments, **options)


_loaded: dict[tuple[int, Weight], pygame.Font] = {}


def font(size: int, weight: Weight = Weight.REGULAR) -> pygame.Font:
    """Ask each time, and do not keep it: a font does not outlive `pygame.quit`."""
    if not _loaded:
        pygame.font.init()
        pygame.register_quit(_loaded.clear)
    if (size, weight) not in _loaded:
        _loaded[size, weight] = Font(weight.path, size)
    return _loaded[size, weight]


@lru_cache(maxsize=512)
def lettering(text: str, size: int, colour: Colour, weight: Weight = Weight.REGULAR) -> pygame.Surface:
    """Text on a clear ground. The surface is shared: do not draw on it."""
    return font(size, weight).render(text, True, colour)
