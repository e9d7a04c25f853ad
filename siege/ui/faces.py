"""The size of each widget's text: what the player asked for, or the nearest to it for which there is room."""

import json
from collections.abc import Collection
from typing import NamedTuple

from pygame_gui import UIManager
from pygame_gui.core.interfaces import IGUIFontInterface

_WITHIN = ("", ".@selected_option", ".#drop_down_options_list.@selection_list_item", ".@selection_list_item")
"""A widget itself, and the parts of a list that hold its text."""


class Face(NamedTuple):
    name: str
    pixels: int


class Faces:
    """`scale` is the window's, and `zoom` how much larger than that the theme's text is."""

    def __init__(self, manager: UIManager, scale: float, zoom: float) -> None:
        self.scale, self.zoom = scale, zoom
        self._theme = manager.get_theme()
        self._fonts = self._theme.get_font_dictionary()
        self._ids: dict[Face, str] = {}

    def ladder(self, kind: str, style: str) -> list[Face]:
        """From the size that is wanted down to a little under the usual one."""
        wanted = self._theme.get_font_info([f"@{style}", kind])
        least = round(wanted["size"] / self.zoom - self.scale)
        return [Face(wanted["name"], pixels) for pixels in range(wanted["size"], least - 1, -max(int(self.scale), 1))]

    def font(self, face: Face, bold: bool = False, italic: bool = False) -> IGUIFontInterface:
        fonts = self._fonts
        if not fonts.check_font_preloaded(fonts.create_font_id(face.pixels, face.name, bold, italic)):
            fonts.preload_font(face.pixels, face.name, bold, italic, force_immediate_load=True)
        return fonts.find_font(face.pixels, face.name, bold, italic)

    def id(self, face: Face) -> str:
        """An object id, under which the theme gives a widget that face."""
        if face not in self._ids:
            self.font(face)
            self._ids[face] = name = f"#{face.name}{face.pixels}"
            block = {"font": {"name": face.name, "size": str(face.pixels)}}
            self._theme.update_theming(json.dumps({name + part: block for part in _WITHIN}), rebuild_all=False)
        return self._ids[face]

    def fitting(self, kind: str, style: str, texts: Collection[str], width: int, tallest: float) -> Face:
        """The largest in which each of the texts goes on one line; or else the smallest."""
        ladder = self.ladder(kind, style)
        usual = round(ladder[0].pixels / self.zoom)

        def fits(face: Face) -> bool:
            room = width - face.pixels // 2 * (face.pixels > usual)
            return face.pixels <= max(tallest, usual) and all(self.font(face).size(text)[0] <= room for text in texts)

        return next(filter(fits, ladder), ladder[-1])

    def cut(self, text: str, face: Face, width: int) -> str:
        """With an ellipsis, if it is too long."""
        font = self.font(face)
        while len(text) > 1 and font.size(text)[0] > width:
            text = text[:-2].rstrip() + "…"
        return text
