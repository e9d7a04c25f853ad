"""An autosave for each game in hand."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from typing import Any

from siege.files.headers import SUFFIX
from siege.files.home import autosaves_folder, newest_first
from siege.files.saves import Writer
from siege.game.history import History

AUTOSAVES_KEPT = 20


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
            for seconds, path in newest_first(self.path.parent)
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
        others = [each for each in newest_first(folder) if each[1] != self.path]
        stale = [each for each in others if each in self._resumed]
        stale += [each for each in others if each not in self._resumed][AUTOSAVES_KEPT - 1 :]
        # What a killed process left half written. A live one renames its own within moments.
        stale += [each for each in newest_first(folder, ".*.part") if each[0] < datetime.now().timestamp() - 3600]
        for _, path in stale:
            with suppress(OSError):
                path.unlink()
