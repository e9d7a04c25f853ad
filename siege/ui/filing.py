"""Choosing a file to open, and naming a save."""

from collections.abc import Callable, Sequence
from functools import partial
from os.path import lexists
from pathlib import Path

from siege.files.exports import file_stem
from siege.files.headers import SUFFIX
from siege.files.home import autosaves_folder, list_saves, saves_folder
from siege.reading import InputError
from siege.ui.dialogs import Dialog, Question, complain
from siege.ui.kit import Kit
from siege.ui.replay import open_replay
from siege.ui.window import Key, Window

Opener = Callable[[Path], object]
"""Raises `InputError` for a file that cannot be used."""


class _Opening(Dialog):
    def __init__(self, window: Window, opener: Opener) -> None:
        super().__init__(window)
        self.opener = opener
        self.chosen: Path | None = None

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Enter", "Open the chosen file", self._take_chosen), *super().shortcuts())

    def _choose(self, path: Path) -> None:
        self.chosen = path

    def _take_chosen(self) -> None:
        if self.chosen:
            self._take(self.chosen)

    def _take(self, path: Path) -> None:
        self.window.close()
        try:
            self.opener(path)
        except InputError as error:
            self.window.open(self)
            complain(self.window, "That file cannot be used", error)


class Browser(_Opening):
    """Walks through folders to a file with that suffix. A path can be typed too."""

    def __init__(self, window: Window, title: str, suffix: str, opener: Opener) -> None:
        super().__init__(window, opener)
        self.title, self.suffix, self.folder = title, suffix, Path.cwd()

    def _entries(self) -> dict[Path, str]:
        entries = {self.folder.parent: ".. (up)"}
        try:
            paths = sorted(path for path in self.folder.iterdir() if not path.name.startswith("."))
            entries |= {path: f"{path.name}/" for path in paths if path.is_dir()}
            return entries | {p: p.name for p in paths if p.suffix.lower() == self.suffix and p not in entries}
        except OSError as error:
            return {self.folder.parent: f".. (up; this folder cannot be read: {error.strerror})"}

    def build(self, kit: Kit) -> None:
        body = self.frame(kit, self.title, 720, 560)
        kit.entry((body.x, body.y, body.w, 32), str(self.folder), self._type)
        kit.listing((body.x, body.y + 40, body.w, body.h - 40), self._entries(), self._choose, None, self._take)
        self.buttons(kit, body, {"Open": self._take_chosen, "Cancel": self.window.close})

    def _type(self, text: str) -> None:
        self.chosen = self.folder / text.strip().strip('"')

    def _take(self, path: Path) -> None:
        try:
            is_folder = path.is_dir()
        except OSError:
            is_folder = False
        if is_folder:
            self.folder, self.chosen = path, None
            self.window.rebuild()
        else:
            super()._take(path)


class Load(_Opening):
    def build(self, kit: Kit) -> None:
        body = self.frame(kit, "Load a game", 860, 560)
        saves = {
            each.path: f"{each.modified:%d %b %H:%M}  ·  "
            f"{'Autosave' if each.path.parent == autosaves_folder() else each.path.stem}  ·  {each.title}"
            for each in list_saves()
        }
        self.chosen = self.chosen or next(iter(saves), None)
        kit.label((body.x, body.y, body.w, 22), "Newest first." if saves else "No game has been saved yet.", "dim")
        kit.listing((body.x, body.y + 28, body.w, body.h - 28), saves, self._choose, self.chosen, self._take)
        answers = {"Load": self._take_chosen if saves else None, "Replay": self._replay if saves else None}
        others = {"Another file…": self._browse, "Replay a file…": self._browse_replays, "Cancel": self.window.close}
        self.buttons(kit, body, answers | others)

    def shortcuts(self) -> Sequence[Key]:
        return (Key("R", "Replay the chosen game", self._replay), *super().shortcuts())

    def _replay(self) -> None:
        try:
            if self.chosen:
                open_replay(self.window, self.opener, self.chosen)
        except InputError as error:
            complain(self.window, "That file cannot be used", error)

    def _browse_replays(self) -> None:
        self.window.open(Browser(self.window, "Replay a save", SUFFIX, partial(open_replay, self.window, self.opener)))

    def _browse(self) -> None:
        self.window.close()
        self.window.open(Browser(self.window, "Open a save", SUFFIX, self.opener))


class Save(Dialog):
    """`write` raises `InputError` if the disk refuses."""

    def __init__(self, window: Window, name: str, write: Callable[[Path], object]) -> None:
        super().__init__(window)
        self.name, self.write = name, write

    def build(self, kit: Kit) -> None:
        body = self.frame(kit, "Save the game", 620, 216)
        entry = kit.entry((body.x, body.y, body.w, 34), self.name, self._type)
        entry.select_range = [0, len(self.name)]
        kit.label((body.x, body.y + 42, body.w, 22), f"In {saves_folder()}", "dim")
        self.buttons(kit, body, {"Save": self._save, "Cancel": self.window.close})

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Enter", "Save", self._save), *super().shortcuts())

    def _type(self, text: str) -> None:
        self.name = text

    def _save(self) -> None:
        name = file_stem(self.name.removesuffix(SUFFIX))
        path = saves_folder() / f"{name or 'Game'}{SUFFIX}"
        # The disk is asked, since it may take two names that differ in case for one.
        if lexists(path):
            answers = {"Replace it": lambda: self._write(path), "Cancel": None}
            self.window.open(Question(self.window, "Replace that save?", f"{path.stem} is already saved.", answers))
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        try:
            self.write(path)
        except InputError as error:
            complain(self.window, "The game was not saved", error)
        else:
            self.window.close()
