"""Opening the window, and the loop that keeps it."""

import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pygame

from siege.battle.forces import Side
from siege.draw.marks import die_face
from siege.files.saves import HUMAN
from siege.reading import InputError
from siege.ui.dialogs import Help
from siege.ui.match import Match
from siege.ui.menu import Menu
from siege.ui.rules import Rulebook
from siege.ui.settings import read_settings
from siege.ui.theme import SMALLEST
from siege.ui.window import Screen, Window
from siege.words.story import AnyHistory

FRAMES_A_SECOND = 60

_WITHOUT_A_DISPLAY = "These commands work without one: siege check, odds, rules, simulate and picture."
_SIGNS_OF_A_DISPLAY = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")


def _start_display() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    no_display = InputError("", "", f"There is no display to open a window on. {_WITHOUT_A_DISPLAY}")
    # Looking for one outside a desktop session makes Wayland print an error of its own.
    if sys.platform == "linux" and not any(map(os.environ.get, _SIGNS_OF_A_DISPLAY)):
        raise no_display
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError("", "", f"A window cannot be opened ({error}). {_WITHOUT_A_DISPLAY}") from None
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise no_display
    pygame.font.init()


def _first_size(wanted: tuple[int, int] | None) -> tuple[int, int]:
    """As it was left, or else most of the screen."""
    desktop = pygame.display.get_desktop_sizes()[0]
    width, height = (
        max(min(last or whole * 9 // 10, whole), least)
        for last, whole, least in zip(wanted or (0, 0), desktop, SMALLEST, strict=True)
    )
    return width, height


def _screen_for(window: Window, match: Match, done: Callable[[], object]) -> Screen:
    from siege.ui.flow import screen_for  # Slow to import, and the menu must show quickly.

    return screen_for(window, match, done)


def open_window(
    history: AnyHistory | None = None,
    players: Mapping[Any, str] | None = None,
    size: tuple[int, int] | None = None,
    resumed: Path | None = None,
) -> Window:
    """At the main menu, or in that game, perhaps `resumed` from a file. Raises `InputError` with no display."""
    _start_display()
    settings = read_settings()
    pygame.display.set_caption("Siege")
    pygame.display.set_icon(die_face(5, 64))
    pygame.display.set_mode(size or _first_size(settings.size), pygame.RESIZABLE)
    window = Window(settings, Rulebook, Help, _screen_for)

    def to_menu() -> None:
        window.show(Menu(window))

    if history is None:
        to_menu()
    else:
        window.show(window.screen_for(Match(history, players or dict.fromkeys(Side, HUMAN), resumed), to_menu))
    return window


def run(
    history: AnyHistory | None = None,
    players: Mapping[Any, str] | None = None,
    first: Callable[[Window, Callable[[], object]], object] | None = None,
    resumed: Path | None = None,
) -> None:
    """Until the player quits. Raises `InputError` if there is no display.

    `first` shows some other screen to begin with, given the window and the way back to the menu.
    """
    window, clock = open_window(history, players, resumed=resumed), pygame.Clock()
    try:
        if first:
            first(window, lambda: window.show(Menu(window)))
        window.frame(0)
        window.thinker.start()
        while window.screens:
            window.frame(min(clock.tick(FRAMES_A_SECOND) / 1000, 0.1))
    finally:
        window.thinker.stop()
        window.remember()
        pygame.quit()
