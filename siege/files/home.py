"""The player's own folder: named saves, and an autosave for each game in hand."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from typing import Any

from platformdirs import user_data_path

from siege.files.saves import SUFFIX, Writer, read_header
from siege.game.history import History
from siege.reading import InputError

AUTOSAVES_KEPT = 20


def home() -> Path:
    return Path(os.environ.get("SIEGE_HOME") or user_data_path("siege", appauthor=False))


def saves_folder() -> Path:
    return home() / "saves"


def autosaves_folder() -> Path:
    return home() / "autosaves"


@dataclass(frozen=True)
class Listed:
    """A save on disk. If it cannot be opened, `title` says why and `readable` is false."""

    path: Path
    modified: datetime
    title: str
    over: bool
    readable: bool


def _newest_first(folder: Path, pattern: str = f"*{SUFFIX}") -> list[tuple[float, Path]]:
    found = []
    for path in folder.glob(pattern):
        # Another window may remove a file at any moment.
        with suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def _listed(folder: Path) -> Iterator[Listed]:
    for seconds, path in _newest_first(folder):
        modified = datetime.fromtimestamp(seconds)
        try:
            header = read_header(path)
        except InputError as error:
            yield Listed(path, modified, error.cause, over=False, readable=False)
        else:
            yield Listed(path, modified, header.title, header.over, readable=True)


def list_saves() -> list[Listed]:
    """Named saves and then autosaves, each with the newest first."""
    return [*_listed(saves_folder()), *_listed(autosaves_folder())]


def to_continue() -> Listed | None:
    """The latest autosave of a game that is not over."""
    return next((each for each in _listed(autosaves_folder()) if each.readable and not each.over), None)


class Autosave:
    """One game's autosave, under a name that no other window has. Call `write` after every action, undo and redo.

    Pass the file that the game was loaded from as `resumed`. If that is an autosave, this one takes its place, unless
    another window has played on in it meanwhile.
    """

    def __init__(self, history: History[Any, Any, Any], resumed: Path | None = None) -> None:
        self.path = autosaves_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{token_hex(4)}{SUFFIX}"
        self._writer = Writer(history)
        self._tidied = False
        self._resumed = [
            (seconds, path)
            for seconds, path in _newest_first(self.path.parent)
            if resumed and path.resolve() == resumed.resolve()
        ]

    def write(self, players: Mapping[Any, str]) -> None:
        """Raises `InputError` if the disk refuses; the last autosave then stands, and a later call may succeed."""
        self._writer.write(self.path, players, durable=False)
        if not self._tidied:
            self._tidied = True
            self._tidy()

    def _tidy(self) -> None:
        folder = self.path.parent
        others = [each for each in _newest_first(folder) if each[1] != self.path]
        stale = [each for each in others if each in self._resumed]
        stale += [each for each in others if each not in self._resumed][AUTOSAVES_KEPT - 1 :]
        # What a killed process left half written. A live one renames its own within moments.
        stale += [each for each in _newest_first(folder, ".*.part") if each[0] < datetime.now().timestamp() - 3600]
        for _, path in stale:
            with suppress(OSError):
                path.unlink()
