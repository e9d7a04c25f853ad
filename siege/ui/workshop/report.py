"""The panel that gives the verdict: each breach, a repair on offer, or how the games are going."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import zip_longest

from pygame import Rect, Surface

from siege.battle.forces import Side
from siege.draw.fonts import font
from siege.draw.palette import GOLD, ILLEGAL, LEGAL, LIVERY, PAPER, WHITE
from siege.rulebook import rule
from siege.simulate.tally import interval
from siege.ui.kit import Kit, plain, rule_link, tinted
from siege.ui.table_view import TableView
from siege.ui.theme import DIM, WELL
from siege.ui.workshop.advice import PLAYER, Advice, Strength
from siege.ui.workshop.inspector import Guard
from siege.words import placement as words
from siege.words.repair import repair_words
from siege.works.findings import Breach
from siege.works.repair import Repair


@lru_cache(maxsize=64)
def _paragraph(text: str, size: int, width: int) -> Surface:
    """A picture, since its height must be known before it is placed."""
    return font(size).render(text if len(text) < 400 else f"{text[:400]}…", True, PAPER, None, width)


def _place(kit: Kit, x: int, y: int, picture: Surface) -> None:
    kit.image((x, y, picture.width / kit.scale, picture.height / kit.scale), picture)


class Report:
    """`first` is the breach at the top of the list."""

    def __init__(self, advice: Advice, view: TableView, guard: Guard) -> None:
        self.advice, self.draft, self.view, self.guard = advice, advice.draft, view, guard
        self.first = 0
        self._faults: list[tuple[str, tuple[str, ...]]] = []

    def build(self, kit: Kit, box: Rect) -> None:
        self._box, self._body = box, Rect(box.x, box.y + 36, box.w, box.h - 80)
        self._head, self._rows, self._page, self._foot = (kit.part() for _ in range(4))
        self._kit, self._words = kit, list[Kit]()

    def choose(self, number: int) -> None:
        """Show that breach on the table, with its rule."""
        verdict = self.draft.verdict
        if number < len(verdict.breaches):
            self.advice.choose(number)
            breach = verdict.breaches[number]
            if self.advice.chosen is not None and breach.parts:
                self.draft.select(breach.parts[0])
                for mark in breach.marks[:1]:
                    self.view.bring_into_view(sum(mark) / len(mark))

    def next_breach(self) -> None:
        if breaches := self.draft.verdict.breaches:
            self.choose(0 if self.advice.chosen is None else (self.advice.chosen + 1) % len(breaches))

    def refresh(self, dragging: bool, moving: bool) -> None:
        """While a drag is `moving` nobody can read the list. It is left as it is, or empty, until the drag rests."""
        advice, verdict = self.advice, self.draft.verdict
        faults = [(breach.rule, breach.subjects) for breach in verdict.breaches]
        if not moving or faults != self._faults:
            self._list(() if moving or advice.repair or advice.chosen is not None else verdict.breaches)
        self._faults = faults
        if advice.repair:
            self._heading("A legal layout" if advice.repair.cut_short else "The nearest legal layout", None)
            self._text(self._repair(advice.repair))
            self._buttons(("Apply (Enter)", advice.apply), ("Cancel", advice.dismiss))
        elif strength := advice.strength:
            self._heading("How strong is this layout?", None)
            self._strength(strength)
            self._buttons(("Stop", strength.stop if strength.is_running else None), ("Close", advice.dismiss))
        elif advice.chosen is not None:
            self._heading(f"Breach {advice.chosen + 1} of {len(verdict.breaches)}", False)
            self._text(self._breach(verdict.breaches[advice.chosen]))
            self._buttons(self._fix(), ("All breaches", advice.dismiss))
        else:
            self._heading(words.headline(verdict), verdict.legal)
            self._text(self._summary() if verdict.legal and not dragging else "")
            if not dragging:
                self._buttons(("How strong is this layout?", advice.test_strength) if verdict.legal else self._fix())

    def _fix(self) -> tuple[str, Callable[[], object] | None]:
        return ("Searching…", None) if self.advice.fixing.is_running else ("Fix it", self.advice.seek_repair)

    def _heading(self, text: str, legal: bool | None) -> None:
        kit, box = self._head, self._box
        if kit.renew((text, legal)):
            kit.plate((box.x, box.y + 3, 5, 24), {True: LEGAL, False: ILLEGAL, None: GOLD}[legal], None)
            kit.label((box.x + 14, box.y, box.w - 14, 30), text, "heading")

    def _buttons(self, *buttons: tuple[str, Callable[[], object] | None]) -> None:
        kit, box = self._foot, self._box
        if kit.renew(buttons):
            width = (box.w + 8) // len(buttons)
            for number, (text, press) in enumerate(buttons):
                place = box.x + width * number, box.bottom - 36, width - 8, 36
                kit.button(place, text, press and partial(self.guard, press), "primary" * text.startswith("Apply"))

    def _text(self, html: str) -> None:
        if self._page.renew(html) and html:
            self._page.text(self._body, html)

    def _list(self, breaches: tuple[Breach, ...]) -> None:
        kit, body = self._rows, self._body
        self.first = self.first if self.first < len(breaches) else 0
        y, listed = body.y, list[tuple[int, int, Surface]]()
        for number, breach in enumerate(breaches[self.first :], self.first):
            message = _paragraph(breach.message, kit.text_px(12), kit.px(body.w - 12))
            height = 34 + round(message.height / kit.scale)
            if listed and y + height > body.bottom - 26 * (len(breaches) > len(listed) + 1):
                break
            listed.append((number, y, message))
            y += height
        unseen = len(breaches) - len(listed)
        titles = [(number, top, f"{number + 1}. {rule(breaches[number].rule).title}") for number, top, _ in listed]
        if kit.renew((titles, unseen)):
            for number, top, title in titles:
                kit.button((body.x, top, body.w, 25), title, partial(self.choose, number), "row")
            if unseen:
                turn = partial(setattr, self, "first", listed[-1][0] + 1)
                kit.button((body.x, body.bottom - 24, body.w, 24), f"{unseen} more…", turn)
        self._words += [self._kit.part() for _ in listed[len(self._words) :]]
        for part, entry in zip_longest(self._words, listed):
            if part.renew(entry) and entry:
                _place(part, body.x + 9, entry[1] + 28, entry[2])

    def _summary(self) -> str:
        verdict = self.draft.verdict
        lines = [plain(f"{words.base_edge_words(verdict)} {words.manning(verdict)}")]
        lines += [
            tinted(plain(line), DIM) for line in (words.chain_words(verdict), words.other_reading(verdict)) if line
        ]
        return "<br><br>".join(lines)

    def _breach(self, breach: Breach) -> str:
        entry = rule(breach.rule)
        parts = ("The siege rules", entry.source), ("DBA", entry.dba), ("Our ruling", entry.ruling)
        lines = [f"{tinted(f'<b>{name}.</b>', DIM)} {plain(text)}" for name, text in parts if text]
        return f"{plain(breach.message)}<br><br><b>{rule_link(breach.rule)}</b><br>{'<br>'.join(lines)}"

    def _repair(self, repair: Repair) -> str:
        note = tinted("The table shows it as it would be. Dashes show where things are now.", DIM)
        return "<br>".join([*map(plain, repair_words(repair, self.draft.scale)[:80]), "", note])

    def _strength(self, strength: Strength) -> None:
        kit, body, tally, scenario = self._page, self._body, strength.tally, strength.scenario
        if not kit.renew((strength, tally.games, strength.is_running)):
            return
        held, bar = tally.wins(Side.DEFENDER), Rect(body.x, body.y + 72, body.w, 12)
        kit.label((body.x, body.y, body.w, 44), f"Rome holds {tally.mean(held):.0%}" if tally.games else "…", "title")
        kit.plate(bar, LIVERY[Side.ATTACKER].shade if tally.games else WELL, None)
        if tally.games:
            low, high = interval(held, tally.games)
            kit.label((body.x, body.y + 44, body.w, 22), f"95% interval {low:.0%} to {high:.0%}")
            kit.plate((bar.x, bar.y, round(bar.w * tally.mean(held)), bar.h), LIVERY[Side.DEFENDER].light, None)
            kit.plate((bar.x + round(bar.w * low), bar.bottom + 3, max(round(bar.w * (high - low)), 1), 3), WHITE, None)
        played = f"{tally.games:,} of {strength.games:,} games" if strength.is_running else f"{tally.games:,} games"
        lines = (
            f"<b>{played}</b>: {plain(scenario.attacker.name)} attacking {plain(scenario.defender.name)},"
            f" both played by the computer at {PLAYER}.",
            tinted("Each post shows how often it was taken, and an arrow how often it fell first.", DIM),
        )
        kit.text((body.x, body.y + 104, body.w, body.h - 104), "<br><br>".join(lines))
