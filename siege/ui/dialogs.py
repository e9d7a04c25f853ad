"""Small screens that float over another: a question, the keys, the settings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from typing import Any

from pygame import Rect

from siege.battle.forces import Element, Side
from siege.draw.palette import Scheme
from siege.table.units import Unit
from siege.ui.kit import Kit, plain
from siege.ui.settings import Speed, TextSize
from siege.ui.window import Key, Screen, Window

Answers = Mapping[str, Callable[[], object] | None]

UNITS = {Unit.PACES: "Paces", Unit.MM: "Millimetres", Unit.CM: "Centimetres", Unit.IN: "Inches"}
COLOURS = {
    Scheme.CRIMSON: "Crimson and blue",
    Scheme.VERMILION: "Vermilion and azure (colour-blind safe)",
    Scheme.STARK: "On black and white (high contrast)",
}


class Dialog(Screen):
    floats = True

    def frame(self, kit: Kit, title: str, width: int, height: int) -> Rect:
        """Draws the plate and its title, and gives the room between that and the buttons."""
        box = kit.centred(width, height)
        kit.plate(box)
        kit.label((box.x + 24, box.y + 14, box.w - 48, 44), title, "title")
        return Rect(box.x + 24, box.y + 68, box.w - 48, box.h - 140)

    def buttons(self, kit: Kit, body: Rect, answers: Answers, width: int = 150) -> None:
        """From the right, the first being the usual one."""
        for number, (text, press) in enumerate(answers.items()):
            left = body.right - width - number * (width + 10)
            kit.button((left, body.bottom + 16, width, 36), text, press, "" if number else "primary")


class Question(Dialog):
    """Any answer closes it. Enter gives the first, and Esc none."""

    def __init__(self, window: Window, title: str, text: str, answers: Answers | None = None) -> None:
        super().__init__(window)
        self.title, self.text, self.answers = title, text, answers or {"OK": None}

    def build(self, kit: Kit) -> None:
        lines = sum(ceil(len(line) / 62) or 1 for line in self.text.splitlines())
        body = self.frame(kit, self.title, 580, 150 + 24 * min(lines, 16))
        kit.text(body, plain(self.text), "prose")
        self.buttons(kit, body, {text: partial(self._answer, text) for text in self.answers}, 170)

    def shortcuts(self) -> Sequence[Key]:
        first = next(iter(self.answers))
        return (Key("Enter", first, partial(self._answer, first)), *super().shortcuts())

    def _answer(self, text: str) -> None:
        self.window.close()
        if then := self.answers[text]:
            then()


def complain(window: Window, title: str, error: Exception) -> None:
    window.open(Question(window, title, str(error)))


class Help(Dialog):
    def __init__(self, window: Window, listed: Sequence[Key]) -> None:
        super().__init__(window)
        everywhere = Key("F1", "This list"), Key("F11", "Full screen"), Key("Ctrl+Q", "Quit")
        self.listed = [key for key in (*listed, *everywhere) if key.words]

    def build(self, kit: Kit) -> None:
        columns = 1 if len(self.listed) < 14 else 2
        rows = ceil(len(self.listed) / columns)
        body = self.frame(kit, "Keys and mouse", 48 + 600 * columns, 140 + 23 * rows)
        for number, key in enumerate(self.listed):
            x, y = body.x + 600 * (number // rows), body.y + 23 * (number % rows)
            kit.label((x, y, 130, 23), key.chords, "name")
            kit.label((x + 136, y, 456, 23), key.words)
        self.buttons(kit, body, {"Close": self.window.close})

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Esc F1 Enter", "Close", self.window.close),)


class Preferences(Dialog):
    def build(self, kit: Kit) -> None:
        rows: dict[str, tuple[str, Mapping[Any, str]]] = {
            "speed": ("Moves are shown", {speed: speed.title() for speed in Speed}),
            "pause": ("Combats", {False: "Go by themselves", True: "Wait for me at each one"}),
            "real_dice": ("Dice", {False: "Rolled for me", True: "Real: I type them in"}),
            "unit": ("Distances in", UNITS),
            "base_width": ("Measured for", {40: "40 mm bases", 60: "60 mm bases"}),
            "colours": ("The sides' colours", COLOURS),
            "text_size": ("Text size", {size: size.title() for size in TextSize}),
        }
        body = self.frame(kit, "Settings", 620, 140 + 42 * len(rows))
        for number, (name, (words, options)) in enumerate(rows.items()):
            y = body.y + 42 * number
            kit.label((body.x, y, 180, 32), words)
            chosen = getattr(self.window.settings, name)
            kit.choice((body.x + 190, y, body.w - 190, 32), options, chosen, partial(self._set, name))
        self._show_colours(kit, body)
        self.buttons(kit, body, {"Close": self.window.close})

    def _show_colours(self, kit: Kit, body: Rect) -> None:
        """Imported here, since the menu must not wait for what draws an element."""
        from siege.draw.scene import portrait

        for number, side in enumerate(Side):
            place = body.x + 190 + 100 * number, body.bottom + 2, 96, 60
            kit.image(place, portrait(Element(0, side, 0, "4Bd"), (kit.px(96), kit.px(60))))

    def _set(self, name: str, value: object) -> None:
        setattr(self.window.settings, name, value)
        self.window.remember()
        self.window.kit.clear()
        self.window.refit()
