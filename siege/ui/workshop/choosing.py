"""Choosing a map to open, and a file to write."""

import os
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from siege.draw.camera import Camera
from siege.draw.plan import paint_layout
from siege.files.exports import file_stem
from siege.files.maps import read_map, shipped_maps
from siege.files.shipped import shipped
from siege.reading import InputError
from siege.ui.dialogs import Question
from siege.ui.filing import Browser, Opener
from siege.ui.kit import Kit, plain, tinted
from siege.ui.theme import ALARM
from siege.ui.window import Window
from siege.words.placement import headline, table_words
from siege.works.placement import check


class OpenMap(Browser):
    """The player's own maps, and those that ship, with a picture of the chosen one."""

    def __init__(self, window: Window, folder: Path, opener: Opener) -> None:
        super().__init__(window, "Open a map", ".toml", opener)
        self.folder = folder

    def build(self, kit: Kit) -> None:
        body = self.frame(kit, self.title, 900, 560)
        maps = {path: path.stem for path in sorted(self.folder.glob("*.toml"))}
        maps |= {shipped()[name]: f"{name}  ·  comes with the game" for name in shipped_maps()}
        chosen = self.chosen or next(iter(maps))
        kit.listing((body.x, body.y, 340, body.h), maps, self._choose, chosen, self._take)
        self._box, self._preview = Rect(body.x + 356, body.y, body.w - 356, body.h), kit.part()
        self._choose(chosen)
        self.buttons(kit, body, {"Open": self._take_chosen, "Another file…": self._browse, "Cancel": self.window.close})

    def _choose(self, path: Path) -> None:
        self.chosen, kit, box = path, self._preview, self._box
        if not kit.renew(path):
            return
        try:
            verdict = check(read_map(path))
        except InputError as error:
            kit.text(box, tinted(plain(str(error)), ALARM))
            return
        layout, room = verdict.layout, Rect(box.x, box.y + 56, box.w, box.h - 56)
        kit.label((box.x, box.y, box.w, 28), layout.name, "heading")
        kit.label((box.x, box.y + 28, box.w, 22), f"{table_words(layout)}. {headline(verdict)}.", "dim")
        picture = Surface(kit.pixels(room).size, depth=32)
        paint_layout(picture, Camera.fit(layout.table, picture.get_rect()), verdict)
        kit.image(room, picture)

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
