"""The campaign's log, and the pages on which it and the accounts are read at length."""

from collections.abc import Iterator, Sequence
from functools import partial

from pygame import Rect

from siege.campaign.events import CampaignEvent, Mustered
from siege.campaign.pieces import SENATE
from siege.campaign.state import Campaign
from siege.rome.events import RomeEvent
from siege.ui.campaign import markup
from siege.ui.campaign.papers import Story
from siege.ui.dialogs import Dialog
from siege.ui.kit import Kit, plain, tinted
from siege.ui.log_panel import Line, LogPanel
from siege.ui.theme import DIM
from siege.ui.window import Key, Window
from siege.words.campaign_board import accounts
from siege.words.campaign_guide import particulars, senator_line, subject_name
from siege.words.story import AnyHistory, sentence


def outline(history: AnyHistory) -> list[str]:
    """The latest round of the fight for Rome, as markup."""
    lines: list[str] = []
    for number in reversed(range(history.cursor)):
        step = history.steps[number]
        lines[:0] = (plain(_round_words(history, number, each)) for each in step.events if isinstance(each, RomeEvent))
        if any(isinstance(event, Mustered) for event in step.events):
            break
    return lines


def _round_words(history: AnyHistory, number: int, event: RomeEvent) -> str:
    before = history.state_after(number)
    return sentence(before if before.rome else history.steps[number].state, event)


class Chronicle(LogPanel):
    """A battle on the table has a log of its own, so here it is told only in outline."""

    def _step(self, number: int) -> list[Line]:
        step, before = self.history.steps[number], self.history.state_after(number)
        if step not in self._lines:
            lines = self._lines[step] = []
            for event in step.events:
                if isinstance(event, CampaignEvent):
                    lines.append(markup.logged(before, event))
                elif isinstance(event, RomeEvent):
                    text = _round_words(self.history, number, event)
                    lines.append((text, plain(text)))
        return self._lines[step]

    def story(self) -> Iterator[str]:
        """All that has happened, and how things stand."""
        now = self.history.state
        yield from (now.settings.name, "")
        yield from (text for number in range(self.history.cursor) for text, _ in self._step(number))
        yield from ("", f"In turn {now.turn} the State has {now.treasury:,} T, and unrest is {now.unrest}.")
        for subject in (SENATE, *(each.name for each in (*now.provinces, *now.wars))):
            yield f"{subject_name(subject)}: {next(particulars(now, subject), '')}"
        yield from (senator_line(each) if each.alive else f"{each.name} is dead." for each in now.senators)

    def shortcuts(self) -> Sequence[Key]:
        return (
            Key("PageUp", "Earlier in the log (PageDown: later)", partial(self.turn, 1)),
            Key("PageDown", "", partial(self.turn, -1)),
        )


class WholeLog(Dialog):
    def __init__(self, window: Window, history: AnyHistory) -> None:
        super().__init__(window)
        self.log = Chronicle(history)

    def build(self, kit: Kit) -> None:
        self._body, self._page = self.frame(kit, "The story so far", 900, 680), kit.part()
        self.buttons(kit, self._body, {"Close": self.window.close, "Save the story…": self._save})

    def _save(self) -> None:
        self.window.open(Story(self.window, self.log.story()))

    def refresh(self) -> None:
        self.log.show(self._page, self._body, self.log.history.cursor)

    def shortcuts(self) -> Sequence[Key]:
        return (*self.log.shortcuts(), Key("Esc Enter L", "Close", self.window.close))


class Accounts(Dialog):
    """Every strength and bill on the board, and every senator."""

    def __init__(self, window: Window, campaign: Campaign) -> None:
        super().__init__(window)
        self.campaign = campaign

    def build(self, kit: Kit) -> None:
        body, campaign = self.frame(kit, "Strengths, bills and senators", 1200, 680), self.campaign
        sums = [markup.column(f"{subject_name(a.subject)}. {a.title}", a.lines) for a in accounts(campaign)]
        people = [
            f"<b>{plain(each.name)}</b>: {each.treasury} T, and {each.income} T a turn" for each in campaign.factions
        ]
        people += [
            plain(senator_line(each)) if each.alive else tinted(f"{plain(each.name)} is dead.", DIM)
            for each in campaign.senators
        ]
        half, width = (len(sums) + 1) // 2, body.w // 3
        with kit.alike():
            for number, lines in enumerate((sums[:half], sums[half:], people)):
                kit.text(Rect(body.x + width * number, body.y, width - 14, body.h), "<br><br>".join(lines), "small")
        self.buttons(kit, body, {"Close": self.window.close})

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Esc Enter A", "Close", self.window.close),)
