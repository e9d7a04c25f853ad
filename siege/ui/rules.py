"""The rulebook, one rule to a page."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from siege.draw.palette import GOLD
from siege.rulebook import Rule, rule, rules
from siege.ui.dialogs import Dialog
from siege.ui.kit import Kit, plain, tinted
from siege.ui.theme import DIM, WELL
from siege.ui.window import Key, Window


def _page(entry: Rule) -> str:
    parts = (
        ("The siege rules", entry.source),
        ("DBA", entry.dba),
        ("Our ruling", entry.ruling),
        ("Why", entry.reason),
    )
    return "<br><br>".join(f"{tinted(f'<b>{name}</b>', GOLD)}<br>{plain(text)}" for name, text in parts if text)


class Rulebook(Dialog):
    def __init__(self, window: Window, id: str = "") -> None:
        super().__init__(window)
        self.rule = rule(id or "bound")
        self.search = ""

    def found(self) -> list[Rule]:
        """Those that have every word sought; or, with none, this chapter's."""
        words = self.search.casefold().split()
        if not words:
            return [entry for entry in rules() if entry.chapter == self.rule.chapter]
        texts = {e: f"{e.id} {e.title} {e.source} {e.dba} {e.ruling}".casefold() for e in rules()}
        return [entry for entry, text in texts.items() if all(word in text for word in words)]

    def build(self, kit: Kit) -> None:
        self._body = body = self.frame(kit, "Rules", 1040, 660)
        kit.label((body.right - 360, body.y - 48, 60, 32), "Search", "dim")
        kit.entry((body.right - 300, body.y - 48, 300, 32), self.search, self._seek)
        chapters = {entry.chapter: entry.chapter for entry in rules()}
        kit.choice((body.x, body.y, 300, 32), chapters, self.rule.chapter, self._turn_to)
        self._list, self._text = kit.part(), kit.part()
        self._seek(self.search)
        self.buttons(kit, body, {"Close": self.window.close})

    def shortcuts(self) -> Sequence[Key]:
        return (
            Key("Down", "Next rule", partial(self._step, 1)),
            Key("Up", "Previous rule", partial(self._step, -1)),
            *super().shortcuts(),
        )

    def _turn_to(self, chapter: str) -> None:
        self.rule, self.search = next(entry for entry in rules() if entry.chapter == chapter), ""
        self.window.rebuild()

    def _step(self, by: int) -> None:
        among = self.found() if self.search.strip() else list(rules())
        if self.rule in among:
            self.rule = among[(among.index(self.rule) + by) % len(among)]
            self.window.rebuild()

    def _seek(self, search: str) -> None:
        self.search, body = search, self._body
        found = self.found()
        self._read(self.rule if self.rule in found or not found else found[0])
        self._list.clear()
        self._list.listing((body.x, body.y + 40, 300, body.h - 40), {e: e.title for e in found}, self._read, self.rule)
        if not found:
            self._list.text((body.x + 10, body.y + 50, 280, 40), tinted("No rule has those words.", DIM))

    def _read(self, entry: Rule) -> None:
        self.rule, kit = entry, self._text
        page = Rect(self._body.x + 316, self._body.y, self._body.w - 316, self._body.h)
        kit.clear()
        kit.plate(page, WELL, None)
        kit.label((page.x + 20, page.y + 12, page.w - 40, 44), entry.title, "title")
        kit.label((page.x + 20, page.y + 54, page.w - 40, 20), f"{entry.chapter} · {entry.id}", "dim")
        kit.text((page.x + 20, page.y + 88, page.w - 40, page.h - 100), _page(entry), "prose")
