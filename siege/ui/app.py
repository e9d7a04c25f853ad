"""Opening the window, and the loop that keeps it. What the menu does not need is imported after it shows."""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from siege.reading import InputError
from siege.ui.dialogs import Help
from siege.ui.menu import Menu
from siege.ui.settings import read_settings
from siege.ui.theme import SMALLEST
from siege.ui.window import Screen, Window

if TYPE_CHECKING:
    from siege.ui.match import Match
    from siege.words.story import AnyHistory

FRAMES_A_SECOND = 60
LITTLE_AND_OFTEN = 200, 1_000_000
"""Thresholds for Python's collector, so that no pause takes a frame. Older garbage is left for `Window.sweep`."""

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


def _screen_for(window: Window, match: "Match", done: Callable[[], object]) -> Screen:
    from siege.ui.flow import screen_for

    return screen_for(window, match, done)


def _rulebook(window: Window, id: str) -> Screen:
    from siege.ui.rules import Rulebook

    return Rulebook(window, id)


def _set_icon() -> None:
    from siege.draw.marks import die_face

    pygame.display.set_icon(die_face(5, 64))


def open_window(
    history: "AnyHistory | None" = None,
    players: Mapping[Any, str] | None = None,
    size: tuple[int, int] | None = None,
    resumed: Path | None = None,
) -> Window:
    """At the main menu, or in that game, perhaps `resumed` from a file. Raises `InputError` with no display."""
    _start_display()
    settings = read_settings()
    pygame.display.set_caption("Siege")
    pygame.display.set_mode(size or _first_size(settings.size), pygame.RESIZABLE)
    window = Window(settings, _rulebook, Help, _screen_for)
    if history is None:
        window.show(Menu(window))
    else:
        _show_game(window, history, players, resumed)
    return window


def _show_game(window: Window, history: "AnyHistory", players: Mapping[Any, str] | None, resumed: Path | None) -> None:
    from siege.battle.forces import Side
    from siege.files.saves import HUMAN
    from siege.ui.match import Match

    match = Match(history, players or dict.fromkeys(Side, HUMAN), resumed)
    window.show(window.screen_for(match, lambda: window.show(Menu(window))))


@contextmanager
def surviving_errors(window: Window) -> Iterator[None]:
    """An unexpected error is written down and told of. Raises `InputError` if the window cannot even tell of it."""
    try:
        yield
    except Exception as error:
        from siege.ui.mishap import apologise

        apologise(window, error)


def run(
    history: "AnyHistory | None" = None,
    players: Mapping[Any, str] | None = None,
    first: Callable[[Window, Callable[[], object]], object] | None = None,
    resumed: Path | None = None,
) -> None:
    """Until the player quits. Raises `InputError` if there is no display.

    `first` shows some other screen to begin with, given the window and the way back to the menu.
    """
    window, clock, usual = open_window(), pygame.Clock(), gc.get_threshold()
    gc.set_threshold(*LITTLE_AND_OFTEN)
    try:
        with surviving_errors(window):
            if history is not None:
                _show_game(window, history, players, resumed)
            if first:
                first(window, lambda: window.show(Menu(window)))
            window.frame(0)
            _set_icon()
            window.thinker.start()
        while window.screens:
            with surviving_errors(window):
                window.frame(min(clock.tick(FRAMES_A_SECOND) / 1000, 0.1))
                window.sweep()
    finally:
        gc.set_threshold(*usual)
        window.thinker.stop()
        window.engraver.stop()
        window.remember()
        pygame.quit()
