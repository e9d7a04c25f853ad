"""The log, a page at a time: a text box is slow to lay out much."""

from functools import lru_cache, partial

from pygame import Rect

from siege.battle import events
from siege.draw.fonts import Weight, font
from siege.draw.palette import GOLD, LIVERY, liveries
from siege.rome.events import RomeEvent
from siege.ui.kit import Kit, plain, tinted
from siege.ui.match import BattleStep
from siege.ui.theme import ALARM, DIM
from siege.words.story import AnyHistory, sentence

Line = tuple[str, str]
"""A sentence, and the same in markup."""


@lru_cache(maxsize=1024)
def _height(text: str, size: int, width: int, bold: bool) -> int:
    return font(size, Weight.BOLD if bold else Weight.REGULAR).render(text, False, DIM, wraplength=width).height


class LogPanel:
    def __init__(self, history: AnyHistory) -> None:
        self.history = history
        self.back = 0
        """How many pages from the latest."""
        self._lines: dict[BattleStep, list[Line]] = {}
        self._liveries = liveries()

    def turn(self, pages: int) -> None:
        self.back = max(self.back + pages, 0)

    def _step(self, number: int) -> list[Line]:
        """A group's move is one line."""
        step = self.history.steps[number]
        if step not in self._lines:
            before, lines = self.history.state_after(number), []
            grouped = any(isinstance(e, events.Ordered) and len(e.elements) > 1 for e in step.events)
            for event in step.events:
                plain_move = isinstance(event, events.Moved) and event.how is events.How.MOVES
                if not (plain_move if grouped else isinstance(event, events.Ordered)):
                    text = sentence(before, event)
                    lines.append((text, _marked_up(event, plain(text))))
            self._lines[step] = lines
        return self._lines[step]

    def _pages(self, steps: int, kit: Kit, box: Rect) -> list[list[str]]:
        """From the latest, as far as one beyond the page in view."""
        pages, used, room = [list[str]()], 0, kit.px(box.h - 20)
        for number in reversed(range(steps)):
            for text, html in reversed(self._step(number)):
                height = _height(text, kit.text_px(12), kit.px(box.w - 6), "<b>" in html)
                if used + height > room and pages[-1]:
                    if len(pages) > self.back:
                        return [*pages, []]
                    pages, used = [*pages, []], 0
                pages[-1].insert(0, html)
                used += height
        return pages

    def show(self, kit: Kit, box: Rect, steps: int) -> None:
        """What happened in so many steps."""
        if not kit.renew((self.history.steps[steps - 1] if steps else None, self.back)):
            return
        if self._liveries != liveries():
            self._lines, self._liveries = {}, liveries()
        page = Rect(box.x, box.y + 32, box.w, box.h - 32)
        pages = self._pages(steps, kit, page)
        self.back = min(self.back, len(pages) - 1)
        kit.label((box.x, box.y, 80, 26), "Log", "heading")
        earlier = partial(self.turn, 1) if self.back < len(pages) - 1 else None
        kit.button((box.right - 124, box.y, 60, 24), "Earlier", earlier, tip="Page Up")
        kit.button((box.right - 60, box.y, 60, 24), "Later", partial(self.turn, -1) if self.back else None)
        kit.text(page, "<br>".join(pages[self.back]) or tinted("Nothing has happened yet.", DIM), "small")


def _marked_up(event: object, html: str) -> str:
    match event:
        case events.BoundBegan(side=side):
            return tinted(f"<b>{html}</b>", LIVERY[side].light)
        case _ if isinstance(event, events.Captured | events.Ended | RomeEvent):
            return tinted(html, GOLD)
        case events.Lost() | events.CiviliansLost() | events.Demoralised():
            return tinted(html, ALARM)
        case events.Fought():
            return html
    return tinted(html, DIM)
