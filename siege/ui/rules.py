"""The rulebook, one rule to a page, with its diagram or table."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from siege.battle.forces import Side
from siege.draw.chart import chart_picture
from siege.draw.diagram import SHAPE, diagram_picture
from siege.draw.palette import GOLD, LEGAL, LIVERY
from siege.reference.diagrams import diagram_of, diagrams
from siege.reference.tables import chart_of
from siege.rulebook import Rule, rule, rules, search
from siege.table.measures import BW
from siege.ui.dialogs import Dialog
from siege.ui.exporting import QuickReference
from siege.ui.kit import Kit, plain, tinted
from siege.ui.theme import DIM, WELL
from siege.ui.window import Key, Window

LIST, DIAGRAM = 290, 620

_LABELS = {
    "Source": ("The source", GOLD),
    "DBA": ("DBA", LIVERY[Side.DEFENDER].light),
    "Ruling": ("Our ruling", LEGAL),
    "Why": ("Why", DIM),
}


def _page(entry: Rule, roomy: bool) -> str:
    parts = [(*_LABELS[label], text) for label, text in entry.parts.items()]
    lines = [f"{tinted(f'<b>{name}:</b>', colour)} {plain(text)}" for name, colour, text in parts]
    return ("<br><br>" if roomy else "<br>").join(lines)


class Rulebook(Dialog):
    def __init__(self, window: Window, id: str = "") -> None:
        super().__init__(window)
        self.rule = rule(id) if id else rules()[0]
        self.search = ""

    def found(self) -> list[Rule]:
        """Those that have every word sought, with any that have them in the title first; or else this chapter's."""
        if not (words := self.search.casefold().split()):
            return [entry for entry in rules() if entry.chapter == self.rule.chapter]
        return sorted(search(self.search), key=lambda entry: not all(word in entry.title.casefold() for word in words))

    def build(self, kit: Kit) -> None:
        self._body = body = self.frame(kit, "Rules", 1240, 708)
        kit.label((body.right - 360, body.y - 48, 60, 32), "Search", "dim")
        kit.entry((body.right - 300, body.y - 48, 300, 32), self.search, self._seek)
        self._list, self._text = kit.part(), kit.part()
        self._seek(self.search)
        self.buttons(kit, body, {"Close": self.window.close})
        kit.button((body.x, body.bottom + 16, LIST, 36), "Quick reference (PDF)…", self._print)

    def shortcuts(self) -> Sequence[Key]:
        return (
            Key("Down", "Next rule", partial(self._step, 1)),
            Key("Up", "Previous rule", partial(self._step, -1)),
            Key("Ctrl+P", "Write the quick reference, to print", self._print),
            *super().shortcuts(),
        )

    def _print(self) -> None:
        self.window.open(QuickReference(self.window))

    def _turn_to(self, chapter: str) -> None:
        self.rule, self.search = next(entry for entry in rules() if entry.chapter == chapter), ""
        self.window.rebuild()

    def _step(self, by: int) -> None:
        among = self.found() if self.search.strip() else list(rules())
        if self.rule in among:
            self.rule = among[(among.index(self.rule) + by) % len(among)]
            self.window.rebuild()

    def _seek(self, search: str) -> None:
        fresh, self.search, body = search != self.search, search, self._body
        found = self.found()
        self._read(found[0] if found and fresh and search.strip() else self.rule)
        self._list.clear()
        box, titles = (body.x, body.y + 40, LIST, body.h - 40), {entry: entry.title for entry in found}
        self._list.listing(box, titles, self._read, self.rule)
        if not found:
            self._list.text((body.x + 10, body.y + 50, LIST - 20, 40), tinted("No rule has those words.", DIM))

    def _read(self, entry: Rule) -> None:
        self.rule, kit = entry, self._text
        page = Rect(self._body.x + LIST + 16, self._body.y, self._body.w - LIST - 16, self._body.h)
        kit.clear()
        chapters = {each.chapter: each.chapter for each in rules()}
        kit.choice((*self._body.topleft, LIST, 32), chapters, entry.chapter, self._turn_to)
        kit.plate(page, WELL, None)
        inner = page.inflate(-40, -20)
        kit.label((inner.x, inner.y - 2, inner.w, 42), entry.title, "title")
        glossed = f" · 1 BW is the width of a base, {BW:.0f} paces" * any("BW" in part for part in entry.parts.values())
        kit.label((inner.x, inner.y + 38, inner.w, 20), f"{entry.chapter} · {entry.id}{glossed}", "dim")
        top = self._illustrate(entry, inner)
        text = Rect(inner.x, inner.y + 66, inner.w, top - inner.y - 70)
        roomy = text.h > 21 * sum(len(part) // 105 + 2 for part in entry.parts.values())
        kit.text(text, _page(entry, roomy), "prose" if text.h > 180 else "")

    def _illustrate(self, entry: Rule, room: Rect) -> int:
        """At the foot of the room. Gives the top of what it used."""
        kit = self._text
        if chart := chart_of(entry.id):
            # As large as leaves room for the rule's words.
            spare = kit.px(room.h - 100 - 20 * sum(len(part) // 120 + 1 for part in entry.parts.values()))
            for size in range(kit.text_px(14), kit.px(11) - 1, -max(kit.px(1), 1)):
                if (picture := chart_picture(chart, kit.px(room.w), size)).height <= spare:
                    break
            height = round(picture.height / kit.scale)
            kit.image((room.x, room.bottom - 20 - height, room.w, height), picture)
            kit.label((room.x, room.bottom - 18, room.w, 20), chart.note, "dim")
            return room.bottom - 20 - height
        if name := diagram_of(entry.id):
            box = Rect(0, 0, DIAGRAM, DIAGRAM / SHAPE)
            box.bottomleft = room.x, room.bottom - 8
            kit.image(box, diagram_picture(name, kit.px(DIAGRAM)))
            kit.text((box.right + 16, box.y, room.w - box.w - 16, box.h), f"<i>{plain(diagrams()[name].words)}</i>")
            return box.top
        return room.bottom
