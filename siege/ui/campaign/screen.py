"""The screen on which a campaign is played."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from siege.battle.forces import Side
from siege.campaign import events
from siege.campaign.actions import Adjourn, Rearrange, Reply
from siege.campaign.decisions import Question as Asked
from siege.campaign.pieces import SENATE
from siege.campaign.state import Campaign
from siege.draw.marks import die_face
from siege.draw.palette import GOLD, LIVERY, Colour
from siege.files.saves import HUMAN
from siege.game.history import PlayerError, Step
from siege.game.terms import Chance, Drawn, Lot, Refusal, Roll
from siege.ui.campaign import markup
from siege.ui.campaign.amending import Amending
from siege.ui.campaign.board import FOOT, Board, BoardScreen
from siege.ui.campaign.chooser import Chooser
from siege.ui.campaign.chronicle import Accounts, Chronicle, WholeLog, outline
from siege.ui.campaign.closing import Closing
from siege.ui.campaign.editor import Editor
from siege.ui.campaign.muster import Muster
from siege.ui.campaign.setup import new_match
from siege.ui.campaign.trays import Handful, LotTray
from siege.ui.campaign.what_if import WhatIf
from siege.ui.dialogs import Question
from siege.ui.game_screen import GameScreen
from siege.ui.kit import Kit, plain, tinted
from siege.ui.match import Match
from siege.ui.theme import DIM
from siege.ui.window import Key, Window
from siege.words.campaign import WINNERS
from siege.words.campaign_choices import prompt
from siege.words.campaign_guide import briefing, is_unopposed, stakes

GLANCE, READING, HEADLINE = 0.12, 0.9, 3.5
"""Seconds, at normal speed, for a step in which nothing happened, for any other, and for news that nobody dismisses."""

_NEWS = {
    events.RoundFought: "News from the walls",
    events.Clashed: "Battle",
    events.Declared: "Revolt!",
    events.Died: "A death",
}
_ROUTINE = events.PhaseOpened, events.ChitDrawn, events.CardDrawn
AnyStep = Step[Campaign, Any, Any]


def _headline(step: AnyStep) -> str:
    kinds = [type(event) for event in step.events]
    return next((words for kind, words in _NEWS.items() if kind in kinds), "")


def campaign_screen(window: Window, match: Match, done: Callable[[], object]) -> GameScreen:
    return (Muster if match.state.table else CampaignScreen)(window, match, done)


class CampaignScreen(GameScreen, BoardScreen):
    """`news` is a step that stays on show until it has been read, as the `briefing` does before the first."""

    def __init__(self, window: Window, match: Match, done: Callable[[], object]) -> None:
        super().__init__(window, match, done)
        self.board, self.log = Board(window, self._pick), Chronicle(match.history)
        self.news: AnyStep | None = None
        self.briefing = match.has_human and not match.history.steps
        self._pause, self._closed = 0.0, False
        self._asking: tuple[Campaign, Chooser | Handful | LotTray] | None = None
        if (last := self._last) and _headline(last) == _NEWS[events.RoundFought]:
            self._tell(last)

    @property
    def campaign(self) -> Campaign:
        state: Campaign = self.match.state
        return state

    @property
    def _last(self) -> AnyStep | None:
        history = self.match.history
        return history.steps[history.cursor - 1] if history.cursor else None

    @property
    def asking(self) -> Chooser | Handful | LotTray | None:
        """What takes a human's answer, if one is awaited."""
        now, waiting = self.campaign, self.campaign.waiting
        is_thrown = isinstance(waiting, Chance | Lot) and self.settings.real_dice
        if self.news or self.briefing or now.table or not (is_thrown or self.match.is_for_a_human(now)):
            return None
        if not self._asking or self._asking[0] is not now:
            if isinstance(waiting, Chance):
                self._asking = now, Handful(waiting, self._throw)
            else:
                self._asking = (
                    now,
                    LotTray(waiting, self._throw) if isinstance(waiting, Lot) else Chooser(now, self._reply),
                )
            if place := getattr(waiting, "place", ""):
                self.board.chosen = place
        return self._asking[1]

    def build(self, kit: Kit) -> None:
        self.board.build(kit)
        self._head, self._body, self._log, self._foot = (kit.part() for _ in range(4))
        self.refresh()

    def refresh(self) -> None:
        self.board.show(self.campaign)
        self.log.show(self._log, self.board.corner, self.match.history.cursor)
        self._show_foot(self._foot)
        box, asking = self.board.panel, self.asking
        heading, colour, words = self._banner()
        if self._head.renew((heading, words)):
            self._head.plate((box.x, box.y + 3, 5, 22), colour, None)
            self._head.label((box.x + 14, box.y, box.w - 14, 28), heading, "heading")
            self._head.text((box.x, box.y + 32, box.w, 78), words)
        body = Rect(box.x, box.y + 112, box.w, box.h - 112)
        if asking:
            asking.show(self._body, body)
        elif self.briefing:
            if self._body.renew(None):
                self._show_briefing(self._body, box)
        elif self._body.renew((self._last, self.news)):
            self._show_latest(self._body, body.union(body.move(0, -48)))

    def _banner(self) -> tuple[str, Colour, str]:
        now, waiting = self.campaign, self.campaign.waiting
        if self.briefing:
            return now.settings.name, GOLD, ""
        if self.news:
            return _headline(self.news), GOLD, ""
        if now.ending:
            return WINNERS[now.ending.winner], GOLD, plain(prompt(now))
        if not isinstance(waiting, Asked):
            if not self.asking:
                return f"The {now.phase} phase", GOLD, tinted("The dice are rolling. <b>Space</b> hurries them.", DIM)
            return (
                "Real dice",
                GOLD,
                f"<b>{plain(prompt(now))}</b><br>{tinted('Enter what came up at your table.', DIM)}",
            )
        who = "The Senate" if waiting.side == SENATE else waiting.side
        colour = LIVERY[Side.DEFENDER if waiting.side == SENATE else Side.ATTACKER].main
        if self.match.player(waiting.side) != HUMAN:
            return f"{who}: the computer", colour, tinted("<b>Space</b> hurries it, and <b>V</b> sets its speed.", DIM)
        return f"{who}: your decision", colour, f"<b>{plain(prompt(now))}</b><br>{tinted(plain(stakes(now)), DIM)}"

    def _show_latest(self, kit: Kit, box: Rect) -> None:
        """The last step in full; or, with no news to dwell on, all that has happened in this phase."""
        history, lines = self.match.history, list[str]()
        for number in reversed(range(max(history.cursor - 12, 0), history.cursor)):
            lines[:0] = markup.working(history.state_after(number), history.steps[number].events)
            if self.news or history.state_after(number).phase is not self.campaign.phase:
                break
        if self.news and _headline(self.news) == _NEWS[events.RoundFought]:
            lines[:0] = outline(history)
        clashes = [event for event in self.news.events if isinstance(event, events.Clashed)] if self.news else []
        for number, die in enumerate(clashes[0].dice if clashes else ()):
            kit.image((box.x + 52 * number, box.y - 24, 48, 48), die_face(die, kit.px(46)))
        top = box.y + (32 if clashes else -24 if self.news else 12)
        kit.text((box.x, top, box.w, box.bottom - 98 - top), "<br>".join(lines if self.news else lines[-10:]))
        if self.news or self.campaign.ending:
            words = "Continue  (Space)" if self.news else "The ending  (Space)"
            self._show_onward(kit, box, words)

    def _show_onward(self, kit: Kit, box: Rect, words: str) -> None:
        """Clear of where Confirm will be, so that one click too many decides nothing."""
        kit.button((box.x, box.bottom - 90, box.w, 42), words, self._carry_on, "primary")

    def _show_briefing(self, kit: Kit, box: Rect) -> None:
        humans = [side for side in self.campaign.sides if self.match.player(side) == HUMAN]
        words = "<br><br>".join(map(plain, briefing(self.campaign, humans)))
        kit.text((box.x, box.y + 40, box.w, box.h - 140), words, "prose")
        self._show_onward(kit, box, "Begin  (Space)")

    def _show_foot(self, kit: Kit) -> None:
        match, settings = self.match, self.settings
        left: tuple[tuple[str, Callable[[], object] | None, int], ...] = (
            ("Undo", self._undo if match.can_undo else None, 64),
            ("Whole log (L)", self._open_log, 108),
            ("Accounts (A)", self._open_accounts, 104),
            ("What if he revolts? (W)", self._open_what_if, 164),
            ("Change a figure", self._open_amending, 124),
            ("Set out a position", self._open_editor, 136),
            (f"Real dice: {'on' if settings.real_dice else 'off'}", partial(self._flip, "real_dice"), 108),
            (f"Speed: {settings.speed}", self._next_speed, 112),
        )
        if kit.renew((match.can_undo, settings.speed)):
            x, y = 4, kit.height - FOOT + 2
            for words, press, width in left:
                kit.button((x, y, width, 24), words, press)
                x += width + 4
            self._show_corner(kit, y)

    def shortcuts(self) -> Sequence[Key]:
        return (
            *(self.asking.shortcuts() if self.asking else ()),
            Key("Space", "Continue after news; hurry the computer", self._carry_on),
            Key("Click", "Keep a piece's figures in view, and turn to its motions"),
            Key("Ctrl+Z", "Undo, as far as the last die roll", self._undo),
            Key("Ctrl+Y", "Redo", self._redo),
            Key("L", "The whole log", self._open_log),
            *self.log.shortcuts(),
            *self.board.shortcuts(),
            Key("A", "Every strength and bill, and the senators", self._open_accounts),
            Key("W", "What if he revolts now?", self._open_what_if),
            Key("Ctrl+U", "Umpire: change a figure", self._open_amending),
            Key("Ctrl+E", "Umpire: set out, open or save a position", self._open_editor),
            Key("V", "The computer's speed", self._next_speed),
            Key("F2", "The rules of the turn", partial(self.window.open_rule, "turn")),
            *self.game_keys(),
            Key("Esc", "The menu", self._open_menu),
        )

    def update(self, seconds: float) -> bool:
        self._pause -= seconds * self.settings.speed.rate
        if self.warn_if_unsaved():
            return True
        is_read = self.briefing or (self.news and self.match.has_human)
        if self.asking or is_read or self._pause > 0:
            return False
        if self.news:
            self.news = None
        elif self.campaign.table:
            self.window.show(Muster(self.window, self.match, self.done))
        elif self.campaign.ending:
            if self._closed:
                return False
            self._carry_on()
        else:
            return self._play_on()
        return True

    def _play_on(self) -> bool:
        try:
            step: Any = self.match.play_on(self.window.thinker)
        except PlayerError as error:
            self.hand_over(error)
            return True
        if step:
            self._tell(step)
        return bool(step)

    def _tell(self, step: AnyStep) -> None:
        self.news, self.log.back = step if _headline(step) else None, 0
        is_routine = all(isinstance(event, _ROUTINE) for event in step.events)
        self._pause = HEADLINE if self.news else GLANCE if is_routine else READING

    def play(self, action: Any) -> Refusal | None:
        step: Any = self.match.play(action)
        if isinstance(step, Refusal):
            return step
        self._tell(step)
        self._closed = self.briefing = False
        return None

    def _reply(self, reply: Reply) -> None:
        if reply == Adjourn() and is_unopposed(self.campaign):
            answers = {"Go back": None, "Adjourn anyway": partial(self.play, reply)}
            self.window.open(Question(self.window, "No army meets the march", stakes(self.campaign), answers))
        else:
            self.play(reply)

    def _throw(self, thrown: Roll | Drawn | None) -> None:
        if thrown:
            self.play(thrown)
        else:
            self._play_on()

    def _pick(self, subject: str) -> None:
        if isinstance(self.asking, Chooser):
            self.asking.turn_to(subject)

    def _carry_on(self) -> None:
        if self.campaign.ending and not self.news:
            self._closed = True
            self.window.open(Closing(self.window, self.match.history, self.done, self._open_replay))
        self.news, self.briefing, self._pause = None, False, 0

    def _redo(self) -> None:
        self.match.redo()
        self.news = None

    def _open_log(self) -> None:
        self.window.open(WholeLog(self.window, self.match.history))

    def _open_accounts(self) -> None:
        self.window.open(Accounts(self.window, self.campaign))

    def _open_what_if(self) -> None:
        self.window.open(WhatIf(self.window, self.campaign))

    def _open_amending(self) -> None:
        self.window.open(Amending(self.window, lambda: self.campaign, self.play))

    def _open_editor(self) -> None:
        self.window.show(Editor(self.window, self.campaign, "Play on from here", self._set_out))

    def _set_out(self, position: Campaign) -> None:
        """A position with other factions is a new game."""
        if position.sides != self.campaign.sides:
            match = new_match(position, {side: self.match.players.get(side, HUMAN) for side in position.sides})
            self.window.show(self.window.screen_for(match, self.done))
        elif refusal := self.play(Rearrange(position)):
            self.window.open(Question(self.window, "That position cannot be played", refusal.message))
