"""The window's look, at any scale."""

import tomllib
from functools import lru_cache
from importlib.resources import files
from math import floor
from typing import Any

import i18n  # type: ignore[import-untyped]
from pygame import Rect
from pygame_gui import UIManager
from pygame_gui.core import gui_font_pygame, utility

from siege.draw.fonts import Font, Weight
from siege.draw.palette import Colour


class MeasuredOnce(gui_font_pygame.GUIFontPygame):
    """pygame_gui renders a text each time that it wants its size, which is several times for each label."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._measure = lru_cache(maxsize=1024)(super().get_rect)

    def get_rect(self, text: str) -> Rect:
        return self._measure(text).copy()


# pygame_gui has no setting for the classes of its fonts.
gui_font_pygame.Font, utility.GUIFontPygame = Font, MeasuredOnce  # type: ignore[attr-defined, assignment]

SMALLEST = (1280, 720)
TALLEST = 200
"""Pixels. pygame_gui warns of any larger font."""

PLATE: Colour = (36, 30, 27)
WELL: Colour = (24, 20, 18)
BRONZE: Colour = (104, 82, 50)
DIM: Colour = (179, 165, 143)
ALARM: Colour = (255, 150, 128)

_FAMILIES = {
    "sans": {"regular_path": Weight.REGULAR, "bold_path": Weight.BOLD, "italic_path": Weight.ITALIC},
    "serif": {"regular_path": Weight.TITLE},
}


def scales_for(size: tuple[int, int], text: float) -> tuple[float, float]:
    """The scale of the panels, and how much larger again their text is, for text so many times its usual size.

    A large window gives a little more of itself to the table. Panels grow with their text while they have room.
    """
    ratio = max(min(size[0] / SMALLEST[0], size[1] / SMALLEST[1]), 0.5)
    wanted = max(min(ratio, 1.0), 0.9 * ratio) * text
    scale = min(wanted, ratio)
    return floor(100 * scale + 1e-6) / 100, wanted / scale


def _grown(value: Any, scale: float) -> Any:
    if isinstance(value, list):
        return ",".join(_grown(each, scale) for each in value)
    return str(round(value * scale)) if isinstance(value, int) else value


def _scaled(block: dict[str, Any], scale: float, zoom: float) -> dict[str, Any]:
    scaled = {part: {key: _grown(value, scale) for key, value in entries.items()} for part, entries in block.items()}
    if "font" in scaled:
        scaled["font"]["size"] = str(min(round(block["font"]["size"] * scale * zoom), TALLEST))
        scaled["font"] |= {key: weight.path for key, weight in _FAMILIES.get(block["font"]["name"], {}).items()}
    return scaled


def manager_for(size: tuple[int, int], scale: float, zoom: float) -> UIManager:
    blocks = tomllib.loads(files("siege.assets").joinpath("theme.toml").read_text(encoding="utf-8"))
    theme = {name: _scaled(block, scale, zoom) for name, block in blocks.items()}
    manager = UIManager(size, theme, enable_live_theme_updates=False)
    # Each manager adds a folder, and all of them are searched for a translation of any text with a full stop.
    i18n.load_path.clear()
    return manager
