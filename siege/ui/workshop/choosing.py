"""Choosing a map to open, and a file to write."""

import os
from functools import partial
from pathlib import Path

from siege.files.exports import file_stem
from siege.files.maps import shipped_maps
from siege.files.shipped import shipped
from siege.ui.dialogs import Question
from siege.ui.filing import Browser, Opener
from siege.ui.kit import Kit
from siege.ui.window import Window


class OpenMap(Browser):
    """The player's own maps, and those that ship."""

    def __init__(self, window: Window, folder: Path, opener: Opener) -> None:
        super().__init__(window, "Open a map", ".toml", opener)
        self.folder = folder

    def build(self, kit: Kit) -> None:
        body = self.frame(kit, self.title, 720, 560)
        maps = {path: path.stem for path in sorted(self.folder.glob("*.toml"))}
        maps |= {shipped()[name]: f"{name}  ·  comes with the game" for name in shipped_maps()}
        kit.listing(body, maps, self._choose, self.chosen, self._take)
        self.buttons(kit, body, {"Open": self._take_chosen, "Another file…": self._browse, "Cancel": self.window.close})

    def _browse(self) -> None:
        self.window.close()
        self.window.open(Browser(self.window, self.title, self.suffix, self.opener))


class SaveAs(Browser):
    """A name in the folder shown, or a whole path. It asks before it replaces a file."""

    def __init__(self, window: Window, title: str, suffix: str, write: Opener, folder: Path, name: str) -> None:
        super().__init__(window, title, suffix, write)
        self.folder, self.name = folder, file_stem(name) + suffix

    def build(self, kit: Kit) -> None:
        body = self.frame(kit, self.title, 720, 560)
        self._entry = kit.entry((body.x, body.y, body.w, 32), self.name, partial(setattr, self, "name"))
        self._entry.select_range = [0, len(self.name)]
        kit.label((body.x, body.y + 36, body.w, 22), f"In {self.folder}", "dim")
        kit.listing((body.x, body.y + 62, body.w, body.h - 62), self._entries(), self._choose, None, self._take)
        self.buttons(kit, body, {"Save": self._take_chosen, "Cancel": self.window.close})

    def _choose(self, path: Path) -> None:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
            self.name = path.name
            self._entry.set_text(self.name)

    def _take_chosen(self) -> None:
        self.name = self._entry.get_text()
        if name := self.name.strip().strip('"'):
            path = self.folder / os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises for an unknown user)
            self.name = "" if os.path.isdir(path) else self.name  # noqa: PTH112
            self._take(path)

    def _take(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112
            super()._take(path)
            return
        path = path if path.suffix.lower() == self.suffix else path.with_name(path.name + self.suffix)
        if os.path.lexists(path):
            answers = {"Replace it": partial(super()._take, path), "Cancel": None}
            self.window.open(Question(self.window, "Replace that file?", f"{path} is already there.", answers))
        else:
            super()._take(path)
