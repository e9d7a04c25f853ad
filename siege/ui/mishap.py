"""An error that nothing expected: a file that brings it back, and a word to the player."""

import platform
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from secrets import token_hex
from traceback import format_exception, format_exception_only, print_exception

import msgspec
import pygame

from siege.files.exports import export
from siege.files.headers import SUFFIX
from siege.files.home import home
from siege.files.saves import Writer
from siege.reading import InputError
from siege.ui.dialogs import Answers, Question
from siege.ui.kit import Event
from siege.ui.match import Match
from siege.ui.menu import Menu
from siege.ui.window import Window, chord


class Apology(Question):
    """It hides the screen beneath, which may be the one that cannot be drawn."""

    floats = False


def apologise(window: Window, error: Exception) -> None:
    """The screens stay as they were, and the autosave is not touched."""
    if window.screens and isinstance(window.top, Apology):
        raise InputError("", "", f"The window had to close. {window.top.text}") from None
    match = next((screen.match for screen in window.screens if hasattr(screen, "match")), None)
    lines = [f"This is a fault in siege: {format_exception_only(error)[0].strip()[:120]}"]
    if match and not match.unsaved:
        lines.append("Your autosaves are unharmed: see Continue or Load.")
    try:
        path = _write_report(window, match, error)
        # A text box puts hyphens into a word that is too long for a line.
        lines.append(f"To report it, please send {path.name}, from\n{path.parent}")
    except InputError as refusal:
        print_exception(error)
        lines.append(f"The details went to the terminal, because {refusal.file} {refusal.cause}")
    answers: Answers = {"Try to carry on": None, "Main menu": lambda: window.show(Menu(window))}
    window.refit()
    window.open(Apology(window, "Something went wrong", "\n".join(lines), answers))


def _input(event: Event) -> str:
    if event.type == pygame.KEYDOWN:
        return chord(event)
    return f"{pygame.event.event_name(event.type)} {event.button} at {event.pos}"


def _write_report(window: Window, match: Match | None, error: Exception) -> Path:
    """A save of the game in hand with the error written in, or else the error alone."""
    path = home() / "errors" / f"{datetime.now():%Y-%m-%d-%H%M%S}-{token_hex(2)}{SUFFIX}"
    report = {
        "traceback": "".join(format_exception(error)).splitlines(),
        "versions": f"siege {version('siege')}, Python {platform.python_version()}, {platform.platform()}",
        "screens": [type(screen).__name__ for screen in window.screens],
        "size": window.surface.size,
        "input": [_input(event) for event in window.last_input],
    }
    if match:
        # The fault may be that this game cannot be written.
        with suppress(Exception):
            Writer(match.history).write(path, match.players, error=report | {"action": match.trying})
            return path
    with export(path) as file:
        file.write(msgspec.json.format(msgspec.json.encode({"error": report})))
    return path
