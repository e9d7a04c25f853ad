"""Writing a file for use elsewhere: where it goes, and how far it has got."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from os.path import expanduser, lexists
from pathlib import Path
from time import perf_counter

from pygame import Rect

from siege.draw.palette import GOLD
from siege.files.exports import export, unused_path
from siege.reading import InputError
from siege.ui.dialogs import Dialog, Question, complain
from siege.ui.film import SIZE, Film
from siege.ui.kit import Kit
from siege.ui.theme import WELL
from siege.ui.window import Key, Window
from siege.words import story
from siege.words.story import AnyHistory

Work = Generator[float, None, None]
"""Yields the share done, often. Closed early, it leaves no file."""

SLICE = 0.012
"""Seconds of work between frames."""


class Export(Dialog, ABC):
    """The work is done a slice at a time, so that the window keeps answering and Esc can stop it."""

    def __init__(self, window: Window, title: str, path: Path) -> None:
        super().__init__(window)
        self.title, self.folder, self.suffix, self.typed = title, path.parent, path.suffix, str(path)
        self._work: Work | None = None
        self._done = 0.0

    @abstractmethod
    def options(self, kit: Kit, row: Rect) -> None: ...

    @abstractmethod
    def work(self, path: Path) -> Work: ...

    @property
    def path(self) -> Path:
        """A bare name goes in the player's own folder."""
        typed = expanduser(self.typed.strip().strip('"')) or "siege"  # noqa: PTH111 (never raises)
        return self.folder / (typed if typed.lower().endswith(self.suffix) else typed + self.suffix)

    def build(self, kit: Kit) -> None:
        self._body = body = self.frame(kit, self.title, 760, 280)
        self._bar = kit.part()
        if self._work:
            kit.label((body.x, body.y, body.w, 24), f"Writing {self.path}")
            self.buttons(kit, body, {"Stop": self._stop})
            return
        self.options(kit, Rect(body.x, body.y, body.w, 32))
        kit.label((body.x, body.y + 56, body.w, 22), "The file to write", "dim")
        kit.entry((body.x, body.y + 80, body.w, 34), self.typed, self._type)
        self.buttons(kit, body, {"Write it": self._ask, "Cancel": self.window.close})

    def shortcuts(self) -> Sequence[Key]:
        if self._work:
            return (Key("Esc", "Stop", self._stop),)
        return (Key("Enter", "Write it", self._ask), *super().shortcuts())

    def _type(self, text: str) -> None:
        self.typed = text

    def _ask(self) -> None:
        if lexists(self.path):
            answers = {"Replace it": self._start, "Cancel": None}
            self.window.open(Question(self.window, "Replace that file?", f"{self.path} is already there.", answers))
        else:
            self._start()

    def _start(self) -> None:
        self._work, self._done = self.work(self.path), 0.0
        self.window.rebuild()

    def _stop(self) -> None:
        if self._work:
            self._work.close()
        self._work = None
        self.window.rebuild()

    def update(self, seconds: float) -> bool:
        if not self._work:
            return False
        deadline = perf_counter() + SLICE
        try:
            while perf_counter() < deadline:
                self._done = next(self._work)
        except StopIteration:
            self.window.close()
            self.window.open(Question(self.window, "It is written", str(self.path)))
        except InputError as error:
            self._stop()
            complain(self.window, "It was not written", error)
        else:
            box = Rect(self._body.x, self._body.y + 50, self._body.w, 22)
            self._bar.clear()
            self._bar.plate(box, WELL)
            self._bar.plate((box.x + 2, box.y + 2, (box.w - 4) * self._done, box.h - 4), GOLD, None)
        return True


def _row(kit: Kit, row: Rect, left: int, words: str, label: int, width: int) -> Rect:
    """A label, and the room for its choice."""
    kit.label((row.x + left, row.y, label, row.h), words)
    return Rect(row.x + left + label, row.y, width, row.h)


class Printing(Export):
    """A PDF, on either size of paper. `note` says what is on it."""

    note: str
    paper = "a4"

    @abstractmethod
    def sheet(self) -> bytes:
        """Import what makes it here, since ReportLab is slow to load."""

    def options(self, kit: Kit, row: Rect) -> None:
        kit.choice(_row(kit, row, 0, "Paper", 50, 120), {"a4": "A4", "letter": "Letter"}, self.paper, self._choose)
        kit.label((row.x + 190, row.y, 520, row.h), self.note, "dim")

    def _choose(self, paper: str) -> None:
        self.paper = paper

    def work(self, path: Path) -> Work:
        yield 0.1
        with export(path) as file:
            file.write(self.sheet())


class QuickReference(Printing):
    note = "Two pages: the rules in brief, and the odds at the works."

    def __init__(self, window: Window) -> None:
        super().__init__(window, "Print the quick reference", unused_path("quick-reference", ".pdf"))

    def sheet(self) -> bytes:
        from siege.sheets.quick_reference import quick_reference

        return quick_reference(self.paper)


class Animation(Export):
    """Of a game in which a bound has been played. It first offers the whole of that `battle`, or else of the last."""

    def __init__(self, window: Window, history: AnyHistory, battle: int) -> None:
        super().__init__(window, "Export an animation", unused_path("replay", ".gif"))
        self.history, self.moments = history, story.moments(history)
        self.lengths, self.size = story.bounds(self.moments), SIZE
        self._choose_battle(battle if battle in self.lengths else max(self.lengths))

    def _choose_battle(self, battle: int) -> None:
        self.battle, self.first, self.last = battle, 1, self.lengths[battle]
        self.window.rebuild()

    def _setter(self, name: str) -> Callable[[object], None]:
        return lambda value: setattr(self, name, value)

    def options(self, kit: Kit, row: Rect) -> None:
        bounds = {bound: str(bound) for bound in range(1, self.lengths[self.battle] + 1)}
        sizes = {size: "{} × {}".format(*size) for size in ((560, 420), SIZE, (1280, 720))}
        kit.choice(_row(kit, row, 0, "From bound", 84, 70), bounds, self.first, self._setter("first"))
        kit.choice(_row(kit, row, 166, "to", 24, 70), bounds, self.last, self._setter("last"))
        if len(self.lengths) > 1:
            battles = {battle: str(battle) for battle in self.lengths}
            kit.choice(_row(kit, row, 272, "of battle", 64, 70), battles, self.battle, self._choose_battle)
        kit.choice(_row(kit, row, row.w - 180, "Size", 40, 140), sizes, self.size, self._setter("size"))

    def work(self, path: Path) -> Work:
        steps = story.span(self.moments, self.battle, min(self.first, self.last), max(self.first, self.last))
        return Film(self.history, steps, self.size).write(path)
