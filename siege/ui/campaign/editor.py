"""The umpire sets out a whole position, as it stands on a real board."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from siege.campaign.cards import PROVINCES
from siege.campaign.state import Campaign
from siege.draw.palette import LEGAL
from siege.files import campaign_entries as forms
from siege.files.campaign_entries import Entry, Place
from siege.files.campaign_format import File, Province
from siege.files.campaigns import read_campaign
from siege.game.terms import Refusal
from siege.reading import InputError
from siege.rulebook import rules
from siege.ui.campaign.amending import whole_number
from siege.ui.campaign.board import FOOT, Board, BoardScreen
from siege.ui.campaign.markup import refused
from siege.ui.campaign.papers import PositionFile
from siege.ui.campaign.what_if import WhatIf
from siege.ui.dialogs import Question
from siege.ui.filing import Browser
from siege.ui.kit import Kit, plain, tinted
from siege.ui.theme import ALARM
from siege.ui.window import Key, Window
from siege.words.phrases import capitalised

ROW = 30
GUIDE = (
    "Click a province to enter it, and add senators, wars, forces and a revolt with <b>Add</b>. "
    "<b>Clear the board</b> starts from nothing. Play begins at the start of the position's phase."
)


def _cited(fault: str) -> str:
    words, _, last = fault.rpartition(" [")
    id = last.removesuffix("]")
    return refused(Refusal(id, words)) if any(rule.id == id for rule in rules()) else tinted(plain(fault), ALARM)


class Editor(BoardScreen):
    """`take` is given the position, by a button that says `verb`. The map shows the last one that was possible."""

    def __init__(self, window: Window, campaign: Campaign, verb: str, take: Callable[[Campaign], object]) -> None:
        super().__init__(window)
        self.verb, self.take, self.board, self.position = verb, take, Board(window, self._pick), campaign
        # It takes the place of the screen that called it, so that quitting asks about its changes.
        self._go_back = partial(window.show, window.screens[0])
        self.place: Place = ()
        self.page = 0
        self._kept = forms.form_of(campaign)
        self._replace(self._kept)

    def _replace(self, file: File) -> None:
        self.file, self.faults = file, ""
        try:
            self.position = forms.position_of(file)
        except InputError as error:
            # The lines are those of a file that the umpire never sees.
            self.faults = re.sub(r"line \d+, ", "", f"{error.place}: {error.cause}" if error.place else error.cause)

    def build(self, kit: Kit) -> None:
        self.board.build(kit)
        box, additions = self.board.panel, forms.additions(self.file)
        kit.label((box.x, box.y, box.w - 160, 28), "Set out a position", "heading")
        kit.choice((box.right - 160, box.y, 160, 28), {"": "Add…"} | {name: name for name in additions}, "", self._add)
        kit.choice((box.x, box.y + 36, box.w - 84, 30), forms.tables(self.file), self.place, self._turn_to)
        kit.button((box.right - 78, box.y + 36, 78, 30), "Remove", self._remove if forms.can_go(self.place) else None)
        entries, room = forms.entries(self.file, self.place), (box.h - 160) // ROW
        rows = [row for entry in entries for row in self._rows(entry)]
        pages = (len(rows) - 1) // room + 1
        self.page = min(self.page, pages - 1)
        for number, row in enumerate(rows[self.page * room :][:room]):
            row(kit, Rect(box.x, box.y + 76 + ROW * number, box.w, ROW - 3))
        kit.manager.set_focus_set(None)
        if pages > 1:
            kit.button(
                (box.x, box.bottom - 78, box.w, 28),
                f"More  (page {self.page + 1} of {pages})",
                partial(self._leaf, pages),
            )
        self._verdict = kit.part()
        self.refresh()

    def _rows(self, entry: Entry) -> list[Callable[[Kit, Rect], None]]:
        """A list has a row for each name in it, and one to add another."""
        if not isinstance(entry.value, tuple):
            return [partial(self._show_entry, entry)]
        others = ("", *(name for name in entry.choices if name not in entry.value))
        listed = (Entry((*entry.place, n), entry.label, name, (name, *others)) for n, name in enumerate(entry.value))
        more = Entry((*entry.place, len(entry.value)), f"{entry.label}: add", "", others)
        return [partial(self._show_entry, each) for each in (*listed, more)]

    def _show_entry(self, entry: Entry, kit: Kit, row: Rect) -> None:
        kit.label((row.x, row.y, 188, row.h), capitalised(entry.label))
        box = Rect(row.x + 190, row.y, row.w - 190, row.h)
        if entry.choices:
            names = {name: capitalised(str(name)) or "None" for name in entry.choices}
            kit.choice(box, names, entry.value, partial(self._choose, entry.place))
        elif isinstance(entry.value, bool):
            kit.button(
                box,
                "Yes" if entry.value else "No",
                partial(self._choose, entry.place, not entry.value),
                lit=entry.value,
            )
        else:
            kit.entry(box.inflate(0, 2), str(entry.value), partial(self._type, entry))

    def refresh(self) -> None:
        self.board.show(self.position)
        kit, box, corner, sound = self._verdict, self.board.panel, self.board.corner, not self.faults
        if not kit.renew(self.faults):
            return
        kit.label((*corner.topleft, corner.w, 26), "The position", "heading")
        words = (
            f"{tinted('It is possible.', LEGAL)} {GUIDE}"
            if sound
            else "<br>".join(map(_cited, capitalised(self.faults).splitlines()))
        )
        kit.text((corner.x, corner.y + 28, corner.w, corner.h - 28), words)
        kit.button((box.x, box.bottom - 42, 100, 42), "Cancel", self._cancel)
        kit.button(
            (box.x + 106, box.bottom - 42, box.w - 106, 42),
            self.verb,
            self._finish if sound else None,
            "primary" * sound,
        )
        tools: dict[str, Callable[[], object] | None] = {
            "Open a position…": self._browse,
            "Save the position…": self._save if sound else None,
            "What if he revolts now?": self._what_if if sound else None,
            "Clear the board": partial(self._begin_with, forms.empty_board()),
        }
        for number, (text, press) in enumerate(tools.items()):
            kit.button((4 + 174 * number, kit.height - FOOT + 2, 170, 24), text, press)

    def _type(self, entry: Entry, text: str) -> None:
        """What is no number is put in as it is, for the reader to refuse."""
        number = whole_number(text or "0") if entry.place[-1] not in ("name", "map") else None
        self._replace(forms.put(self.file, entry.place, text if number is None else number))

    def _choose(self, place: Place, value: Any) -> None:
        if isinstance(row := place[-1], int):
            names = forms.at(self.file, place[:-1])
            place, value = place[:-1], tuple(filter(None, (*names[:row], value, *names[row + 1 :])))
        self._replace(forms.put(self.file, place, value))
        self.window.rebuild()

    def _turn_to(self, place: Place) -> None:
        self.place, self.page = place, 0
        self.window.rebuild()

    def _leaf(self, pages: int) -> None:
        self.page = (self.page + 1) % pages
        self.window.rebuild()

    def _add(self, name: str) -> None:
        if addition := forms.additions(self.file).get(name):
            self._replace(forms.added(self.file, *addition))
            self._turn_to(addition[0])

    def _remove(self) -> None:
        self._replace(forms.put(self.file, self.place, None))
        self._turn_to(())

    def _pick(self, subject: str) -> None:
        names = {name: place for place, name in forms.tables(self.file).items()}
        sought = f"Province: {subject}", f"War: {subject}", f"Force against {subject}"
        if place := next((names[name] for name in sought if name in names), None):
            self._turn_to(place)
        elif subject in PROVINCES:
            place = "province", len(self.file.province)
            self._replace(forms.added(self.file, place, Province(name=subject)))
            self._turn_to(place)
        else:
            self._turn_to(("revolt",) if self.file.revolt and subject == self.file.revolt.leader else ("rome",))

    def _begin_with(self, file: File) -> None:
        def begin() -> None:
            self._replace(file)
            self._kept = file
            self._turn_to(())

        self.leave(begin)

    def _browse(self) -> None:
        def open_position(path: Path) -> None:
            self._begin_with(forms.form_of(read_campaign(path)))

        self.window.open(Browser(self.window, "Open a position", ".toml", open_position))

    def _save(self) -> None:
        self.window.open(PositionFile(self.window, self.position))

    def _what_if(self) -> None:
        self.window.open(WhatIf(self.window, self.position))

    def _finish(self) -> None:
        self._go_back()
        self.take(self.position)

    def _cancel(self) -> None:
        self.leave(self._go_back)

    def leave(self, go: Callable[[], object]) -> None:
        if self.file == self._kept:
            go()
        else:
            answers = {"Keep editing": None, "Discard": go}
            self.window.open(Question(self.window, "Discard your changes?", "They have not been played from.", answers))

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Click", "Enter a province, a war or a force"), Key("Esc", "Cancel", self._cancel))
