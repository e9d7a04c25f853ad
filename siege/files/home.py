"""The player's own folder: where it is, and the saves in it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from siege.files.headers import SUFFIX, read_header
from siege.reading import InputError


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


def newest_first(folder: Path, pattern: str = f"*{SUFFIX}") -> list[tuple[float, Path]]:
    found = []
    # The folder may be out of bounds, and another window may remove a file at any moment.
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(OSError):
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def _listed(folder: Path) -> Iterator[Listed]:
    for seconds, path in newest_first(folder):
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
