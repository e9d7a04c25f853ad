"""The frame that every step of the round shares: the picture, the armies, the story so far, and going on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Rect, Surface

from siege.battle.forces import Side
from siege.draw.palette import GOLD, LIVERY
from siege.files.saves import HUMAN
from siege.game.history import PlayerError
from siege.game.terms import Decision, Refusal
from siege.rome.events import RomeEvent
from siege.rome.state import Rome
from siege.ui.dialogs import Question
from siege.ui.game_screen import GameScreen
from siege.ui.kit import Kit, plain, rule_link, tinted
from siege.ui.match import Match
from siege.ui.news import News
from siege.ui.round.backdrop import backdrop
from siege.ui.round.parade import parade
from siege.ui.theme import BRONZE, DIM, PLATE, WELL
from siege.ui.window import Key, Window
from siege.words.phrases import counted
from siege.words.story import sentence

READING = 4.0
"""Seconds, at normal speed, for which news stays if there is nobody to dismiss it."""
STORY_LETTERS = 320


def cite(rule: str) -> str:
    return rule_link(rule, "(rule)")


def cited(lines: Iterable[tuple[str, str]]) -> str:
    """Sentences, each with a link to its rule."""
    return "<br><br>".join(f"{plain(words)} {cite(rule)}" for words, rule in lines)


class StepScreen(GameScreen, ABC):
    """It asks what `rome` awaits; or, given `news`, shows the answer that was made, until the player continues."""

    def __init__(
        self, window: Window, match: Match, done: Callable[[], object], rome: Rome, news: News | None = None
    ) -> None:
        super().__init__(window, match, done)
        self.rome, self.news = rome, news
        self._shown_for = 0.0
        self._panels: list[Rect] = []

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def rule(self) -> str: ...

    @property
    def asks(self) -> bool:
        """Whether it waits for a human's decision."""
        return not self.news and self.match.is_for_a_human(self.match.state)

    @property
    def armies(self) -> Rome:
        """The moment at which the armies are shown."""
        return self.rome

    @abstractmethod
    def lead(self) -> str:
        """Markup, beneath the title."""

    @abstractmethod
    def fill(self, kit: Kit, box: Rect) -> None: ...

    def usual(self) -> tuple[str, Callable[[], object]] | None:
        """The button that Enter presses."""
        return ("Continue", self._dismiss) if self.news else None

    def answer(self, action: Any) -> None:
        if isinstance(refusal := self.match.play(action), Refusal):
            self.window.open(Question(self.window, "That cannot be done", refusal.message))
        else:
            self.show_next()

    def build(self, kit: Kit) -> None:
        page = kit.centred(1200, 640).move(0, -14)
        main, side = Rect(page.x, page.y, 856, page.h), Rect(page.right - 328, page.y, 328, page.h)
        self._panels = [kit.pixels(main), kit.pixels(side)]
        inner, terms = main.inflate(-56, -40), self.rome.terms
        when = f"Round {self.rome.round}" + f" of {terms.rounds}" * (not terms.open_ended)
        kit.label((inner.x, inner.y, 200, 20), when, "dim")
        kit.label((inner.x, inner.y + 18, inner.w, 46), self.title, "title")
        kit.plate((inner.x, inner.y + 66, inner.w, 2), BRONZE, None)
        kit.text((inner.x, inner.y + 76, inner.w, 72), self.lead(), "prose")
        self.foot = Rect(inner.x, inner.bottom - 42, inner.w, 42)
        self.fill(kit, Rect(inner.x, inner.y + 150, inner.w, inner.h - 206))
        if usual := self.usual():
            kit.button((inner.right - 260, self.foot.y, 260, 42), f"{usual[0]}  (Enter)", usual[1], "primary")
        self._show_armies(kit, side.inflate(-32, -28))
        self._show_foot(kit)

    def _show_armies(self, kit: Kit, box: Rect) -> None:
        for number, side in enumerate(Side):
            roster, y, player = self.armies.roster(side), box.y + 212 * number, self.match.player(side)
            kit.plate((box.x, y + 3, 5, 38), LIVERY[side].main, None)
            kit.label((box.x + 14, y, box.w - 14, 24), roster.name, "name")
            words = f"{side.title()} · {counted(len(roster.units), 'element')} · "
            kit.label((box.x + 14, y + 22, box.w - 14, 20), words + (player if player == HUMAN else "computer"), "dim")
            kit.plate((box.x, y + 48, box.w, 154), WELL, None)
            parade(kit, Rect(box.x + 4, y + 54, box.w - 8, 146), side, roster.units, 72)
        kit.label((box.x, box.y + 422, 100, 24), "So far", "name")
        kit.label((box.right - 150, box.y + 424, 150, 22), f"Attacker's prestige: {self.armies.prestige}", "caption")
        kit.text((box.x, box.y + 448, box.w, box.h - 448), self._story(), "small")

    def _story(self) -> str:
        history, lines = self.match.history, list[str]()
        for number in reversed(range(self.news.number if self.news else history.cursor)):
            for event in reversed(history.steps[number].events):
                if isinstance(event, RomeEvent):
                    lines.append(plain(sentence(history.state_after(number), event)))
                    if sum(len(line) + 20 for line in lines) > STORY_LETTERS:
                        return "<br>".join(reversed(lines[:-1]))
        return "<br>".join(reversed(lines)) or tinted("Nothing has happened yet.", DIM)

    def _show_foot(self, kit: Kit) -> None:
        y, waiting = kit.height - 26, self.rome.waiting
        kit.plate((0, y - 2, kit.width, 28))
        kit.button((4, y, 130, 24), "The rule (F2)", partial(self.window.open_rule, self.rule))
        if isinstance(waiting, Decision) and not self.news:
            words = f"The {waiting.side} decides." if self.asks else f"The computer is deciding for the {waiting.side}."
            kit.label((146, y, 600, 24), words)
        kit.button((kit.width - 264, y, 72, 24), "Undo", self._undo if self.match.can_undo else None)
        self._show_corner(kit, y)

    def chosen(self, kit: Kit, card: Rect, is_chosen: bool) -> None:
        """The ground of one of several options, picked out if it is the one that was taken."""
        if is_chosen:
            kit.plate(card.inflate(6, 6), GOLD, None)
        kit.plate(card, WELL)

    def own_keys(self) -> Sequence[Key]:
        return ()

    def shortcuts(self) -> Sequence[Key]:
        usual = self.usual()
        return (
            *self.own_keys(),
            *([Key("Enter Space" if self.news else "Enter", *usual)] if usual else []),
            Key("Ctrl+Z", "Undo, as far as the last die roll", self._undo),
            Key("Ctrl+Y", "Redo", self._redo),
            Key("F2", "The rule for this step", partial(self.window.open_rule, self.rule)),
            *self.game_keys(),
            Key("Esc", "The menu", self._open_menu),
        )

    def _dismiss(self) -> None:
        del self.match.news[0]
        self.show_next()

    def _redo(self) -> None:
        self.match.redo()
        self.show_next()

    def update(self, seconds: float) -> bool:
        self._shown_for += seconds * self.settings.speed.rate
        if self.warn_if_unsaved():
            return True
        if self.news and not self.match.has_human and self._shown_for > READING:
            self._dismiss()
        elif not self.news and not self.asks and isinstance(self.rome.waiting, Decision):
            try:
                if self.match.play_on(self.window.thinker):
                    self.show_next()
            except PlayerError as error:
                self.hand_over(error)
        return self.window.top is not self

    def draw(self, surface: Surface) -> None:
        surface.blit(backdrop(self.armies, surface.size))
        for panel in self._panels:
            glass = Surface(panel.size, pygame.SRCALPHA)
            glass.fill((*PLATE, 234))
            surface.blit(glass, panel)
            pygame.draw.rect(surface, BRONZE, panel, 1)
