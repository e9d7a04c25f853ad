"""Every test opens a window of its own. What would come out the same in each is worked out once."""

from io import BytesIO
from itertools import count

import pygame
import pytest

from siege.draw.models import Shelf
from siege.draw.noise import Cloth
from siege.ui.theme import MeasuredOnce

STEP_SECONDS = {
    "siege.draw.tiles": 0.02,
    "siege.ui.exporting": 0.004,
    "siege.works.region": 0.002,
}
"""The modules that do as much in a frame as the clock allows, and what each step of their work is taken to cost."""

_CLOTHS, _SPRITES, _FONTS = Shelf(40_000_000), Shelf(40_000_000), {}


@pytest.fixture(autouse=True)
def steady_clocks(monkeypatch):
    """A frame gets as far on a busy machine as on an idle one."""
    for module, seconds in STEP_SECONDS.items():
        monkeypatch.setattr(f"{module}.perf_counter", count(0, seconds).__next__)


@pytest.fixture(autouse=True)
def shared_painting(monkeypatch):
    weave = Cloth.woven

    def woven(cloth, camera, rect):
        key = cloth, camera.origin, camera.scale, *rect
        return (_CLOTHS.get(key) or _CLOTHS.keep(key, weave(cloth, camera, rect))).copy()

    monkeypatch.setattr(Cloth, "woven", woven)
    monkeypatch.setattr("siege.draw.models._SPRITES", _SPRITES)


@pytest.fixture(autouse=True)
def shared_fonts(monkeypatch):
    """A font takes a hundred times longer over its first text than over later ones."""

    def load(file, size, force_style, style):
        if not _FONTS:
            pygame.register_quit(_FONTS.clear)
        key = file.getvalue() if isinstance(file, BytesIO) else file, size, force_style, repr(style)
        if key not in _FONTS:
            _FONTS[key] = MeasuredOnce(file, size, force_style, style)
        return _FONTS[key]

    monkeypatch.setattr("pygame_gui.core.utility.GUIFontPygame", load)
