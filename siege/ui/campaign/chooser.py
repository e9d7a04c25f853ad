"""A decision: its answers, the numbers in the chosen one, and what that would cost and risk."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from siege.ai.campaigning import considered_reply
from siege.ai.tempers import TEMPERS
from siege.battle.forces import Side
from siege.campaign.actions import Adjourn, Declare, Enrol, Recruit, Reply, Send
from siege.campaign.decisions import Declaring, Marching, Question, Reinforcing, Sitting
from siege.campaign.offers import Offer
from siege.campaign.outlook import appraise
from siege.campaign.pieces import ITALY, SENATE
from siege.campaign.play import offers
from siege.campaign.state import Campaign
from siege.game.terms import Refusal
from siege.rome.roster import Unit
from siege.rulebook import rule
from siege.ui.campaign import markup
from siege.ui.kit import Kit, plain, rule_link, tinted
from siege.ui.round.parade import parade
from siege.ui.theme import DIM, WELL
from siege.ui.window import Key
from siege.words.campaign_choices import label
from siege.words.campaign_guide import troop_lines
from siege.words.phrases import capitalised

ROW = 28
MOST_ROWS = 6
LEAST_VERDICT = 170


def _subject(action: Reply) -> str:
    return str(getattr(action, "target", "") or getattr(action, "province", ""))


class Chooser:
    """`answer` is given the reply once it is confirmed. The Senate's `Adjourn` has a button to itself."""

    def __init__(self, campaign: Campaign, answer: Callable[[Reply], object]) -> None:
        self.campaign, self.answer = campaign, answer
        assert isinstance(campaign.waiting, Question)
        self.side = campaign.waiting.side
        self.sitting = isinstance(campaign.waiting, Sitting)
        listed = (offer for offer in offers(campaign) if offer.action != Adjourn())
        self.offers = sorted(listed, key=self._rank)
        self._relisted = 0
        self._choose(0)

    def _rank(self, offer: Offer) -> tuple[bool, bool, bool]:
        """Meeting the march comes first, then raising and sending, and the barred last."""
        urgent = isinstance(offer.action, Recruit | Send)
        return (
            _subject(offer.action) != ITALY or bool(offer.refusal),
            self.sitting and not urgent,
            bool(offer.refusal) and not urgent,
        )

    @property
    def offer(self) -> Offer:
        return self.offers[self.index]

    @property
    def reply(self) -> Reply:
        return self.offer.filled(self.values)

    def _choose(self, index: int) -> None:
        self.index, self.page, self.note = index, 0, ""
        self.values = [
            min(max(value, field.low), max(field.high, 0))
            for value, field in zip(self.offer.values(), self.offer.fields, strict=True)
        ]

    def _step(self, by: int) -> None:
        self._choose((self.index + by) % len(self.offers))
        self._relisted += 1

    def turn_to(self, subject: str) -> None:
        """The next answer that concerns something on the map."""
        order = [*range(self.index + 1, len(self.offers)), *range(self.index + 1)]
        about = [index for index in order if _subject(self.offers[index].action) == subject]
        if about:
            self._step(about[0] - self.index)

    def suggest(self) -> None:
        reply = considered_reply(self.campaign, TEMPERS["normal"])
        index = next((index for index, offer in enumerate(self.offers) if offer.concerns(reply)), None)
        if index is not None:
            self._step(index - self.index)
            self.values = self.offer.values(reply)
        self.note = "The computer would adjourn now." if index is None else "This is what the computer would do."

    def _confirm(self) -> None:
        if not isinstance(appraise(self.campaign, self.reply), Refusal):
            self.answer(self.reply)

    def shortcuts(self) -> Sequence[Key]:
        return (
            Key("Up", "The answer above (Down: below)", partial(self._step, -1)),
            Key("Down", "", partial(self._step, 1)),
            Key("Enter", "Give the chosen answer", self._confirm),
            Key("H", "Suggest an answer", self.suggest),
            *([Key("J", "Adjourn the Senate", partial(self.answer, Adjourn()))] if self.sitting else []),
        )

    def show(self, kit: Kit, box: Rect) -> None:
        """`kit` is a part that holds nothing else. A list is left standing while it is scrolled and clicked."""
        if kit.renew((self, self._relisted)):
            self._list, self._fields, self._verdict = kit.part(), kit.part(), kit.part()
        y = self._show_offers(self._list, box) + 8
        count = 0 if self.offer.refusal else len(self.offer.fields)
        room = (box.bottom - y - 40 * self.sitting - LEAST_VERDICT) // ROW
        paged = count > room
        room -= paged
        shown = range(count)[self.page * room :][:room] or range(count)[:room]
        if self._fields.renew((self.index, shown)):
            rows = [Rect(box.x, y + ROW * line, box.w, ROW - 3) for line in range(room + 1)]
            self._setters = {n: self._show_field(self._fields, rows[n - shown.start], n) for n in shown}
            if paged:
                following = (shown.start // room + 1) * (shown.stop < count)
                words = f"Other units  ({shown.start + 1} to {shown.stop} of {count} are shown)"
                self._fields.button(rows[-1], words, partial(setattr, self, "page", following))
        y += ROW * (room + 1 if paged else count) + 2
        if self._verdict.renew((self.index, shown, *self.values, self.note)):
            for number, setter in self._setters.items():
                setter(self.values[number])
            self._show_verdict(self._verdict, Rect(box.x, y, box.w, box.bottom - y))

    def _show_offers(self, kit: Kit, box: Rect) -> int:
        names = {n: label(self.campaign, o.action) + " (barred)" * bool(o.refusal) for n, o in enumerate(self.offers)}
        if len(names) > MOST_ROWS:
            if kit.renew(None):
                kit.listing((box.x, box.y, box.w, 134), names, self._choose, self.index)
            return box.y + 134
        if kit.renew(self.index):
            for n, name in names.items():
                at = box.x, box.y + 32 * n, box.w, 29
                kit.button(at, name, partial(self._choose, n), "row", lit=n == self.index)
        return box.y + 32 * len(names)

    def _set(self, number: int, value: int) -> None:
        field = self.offer.fields[number]
        self.values[number], self.note = min(max(value, field.low), field.high), ""

    def _show_field(self, kit: Kit, row: Rect, number: int) -> Callable[[int], object]:
        """Gives the way to show a new value without making the row again, which would end a drag."""
        field = self.offer.fields[number]
        kit.label((row.x, row.y, 150, row.h), capitalised(field.label))
        if field.choices:
            names = {
                n: f"{name} (military {self.campaign.senator(name).military})" for n, name in enumerate(field.choices)
            }
            kit.choice((row.x + 154, row.y, row.w - 154, row.h), names, self.values[number], partial(self._set, number))
            return lambda _: None
        figure = kit.label((row.x + 150, row.y, 34, row.h), "", "phase")
        kit.button((row.x + 186, row.y, 26, row.h), "−", lambda: self._set(number, self.values[number] - 1))
        track = row.x + 214, row.y, row.w - 284, row.h
        slider = kit.slider(track, 0, field.high - field.low, lambda value: self._set(number, field.low + value))
        kit.button((row.right - 68, row.y, 26, row.h), "+", lambda: self._set(number, self.values[number] + 1))
        kit.button((row.right - 40, row.y, 40, row.h), "All", partial(self._set, number, field.high))

        def show(value: int) -> None:
            figure.set_text(str(value))
            if not slider.grabbed_slider:
                slider.set_current_value(value - field.low)

        return show

    def _show_verdict(self, kit: Kit, box: Rect) -> None:
        found, reply = appraise(self.campaign, self.reply), self.reply
        lines = [tinted(self.note, DIM)] if self.note else []
        well = Rect(box.x, box.y, box.w, max(box.h - 50 - 40 * self.sitting, 40))
        kit.plate(well, WELL, None)
        if isinstance(found, Refusal):
            untouched = not self.offer.refusal and self.values == self.offer.values()
            lines.append("Set the numbers above, to see the cost and the odds." if untouched else markup.refused(found))
        else:
            if found.battles:
                markup.odds_bar(kit, Rect(well.x, well.y, well.w, 6), found.battles[0])
            if found.battles and isinstance(self.campaign.waiting, Declaring | Marching | Reinforcing):
                lines.append("The Senate's hardest reply, as things stand:")
            lines += markup.appraisal(self.campaign, found)
        if isinstance(reply, Enrol):
            side = Side.DEFENDER if self.side == SENATE else Side.ATTACKER
            parade(kit, Rect(well.x + 8, well.y + 8, well.w - 16, 84), side, [Unit(code, "") for code in reply.codes])
            well, lines = well.clip(well.move(0, 88)), [*lines, *troop_lines(reply.codes)]
        about = rule(self.offer.rule)
        heading = f"Rule: {about.title}."
        explained = isinstance(found, Refusal) or not (found.battles or isinstance(reply, Declare))
        gist = f" {tinted(plain(about.source or about.ruling), DIM)}" * explained
        lines.append(f"{'<br>' * bool(lines)}{rule_link(about.id, heading)}{gist}")
        kit.text(well.inflate(-14, -16).move(0, 2), "<br>".join(lines), "small")
        confirm, y = None if isinstance(found, Refusal) else self._confirm, box.bottom - 42 - 40 * self.sitting
        kit.button((box.x, y, 104, 42 - 6 * self.sitting), "Suggest (H)", self.suggest)
        words = "Pass this motion  (Enter)" if self.sitting else "Confirm  (Enter)"
        kit.button((box.x + 110, y, box.w - 110, 42 - 6 * self.sitting), words, confirm, "primary" * bool(confirm))
        if self.sitting:
            kit.button(
                (box.x, y + 42, box.w, 40), "Adjourn, and go on to combat  (J)", partial(self.answer, Adjourn()), "menu"
            )
