"""A lesson or an exercise on the real table, with the coach in place of the log."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Rect, Surface

from siege.battle.forces import Side
from siege.battle.state import Battle
from siege.draw.palette import GOLD
from siege.files.saves import HUMAN
from siege.lessons.attempts import BattleAttempt
from siege.lessons.course import PANELS, Page
from siege.lessons.staging import Staged, spot_of
from siege.table.shapes import Point
from siege.ui import exhibit
from siege.ui.coach import WIDTH, Coach, Script
from siege.ui.dialogs import Answers, Preferences
from siege.ui.game_menu import GameMenu
from siege.ui.kit import Kit
from siege.ui.match import BattleStep, Match
from siege.ui.play import FOOT, LEFT, RIGHT, TOP, Play
from siege.ui.thinker import Thinker
from siege.ui.window import Key, Window

_FOR_GAMES = ("I", "L", "PageUp", "PageDown", "Ctrl+S", "Ctrl+O", "Ctrl+U", "Ctrl+D")


class _Practice(Match):
    """It stops when the tasks are done or the time is up, and is not autosaved: it is no game to continue."""

    takes_real_dice = False
    teaches = True

    def __init__(self, attempt: BattleAttempt, players: Mapping[Side, str]) -> None:
        super().__init__(attempt.history, players)
        self.attempt = attempt

    @property
    def _has_stopped(self) -> bool:
        attempt = self.attempt
        return attempt.time_is_up or (bool(attempt.goals) and all(attempt.done))

    def is_for_a_human(self, state: object) -> bool:
        return not self._has_stopped and super().is_for_a_human(state)

    def play_on(self, thinker: Thinker) -> BattleStep | None:
        return None if self._has_stopped else super().play_on(thinker)

    def keep(self) -> None:
        pass


class CoachedPlay(Play):
    def __init__(
        self,
        window: Window,
        script: Script,
        attempt: BattleAttempt,
        players: Mapping[Side, str],
        done: Callable[[], object],
    ) -> None:
        super().__init__(window, _Practice(attempt, players), done)
        self.attempt, self.coach = attempt, Coach(script, attempt)

    @property
    def left(self) -> int:
        return WIDTH

    def _show_left(self) -> None:
        self.coach.show(self._log, Rect(0, TOP, WIDTH, self._kit.height - TOP - FOOT))

    def _advice(self) -> str:
        coach = self.coach
        if coach.is_finished:
            return f"Well done. Read on at the left, and then press <b>{coach.script.onward[0]}</b>."
        if coach.task is None:
            return "That is out of reach now. Press <b>Start again</b>, at the left."
        is_moving = self.director.hand.side and self.attempt.bounds == 1
        return coach.script.tasks[coach.task] if is_moving else super()._advice()

    def shortcuts(self) -> Sequence[Key]:
        return (*self.coach.shortcuts(), *(key for key in super().shortcuts() if key.chords not in _FOR_GAMES))

    def update(self, seconds: float) -> bool:
        # The coach tells how it ended, so the report waits to be asked for.
        self._reported = True
        moved = super().update(seconds)
        if not self.director.playback:
            self.coach.look()
        return moved

    def _open_menu(self) -> None:
        window, script = self.window, self.coach.script
        entries: Answers = {
            "Start again": script.again,
            "Lessons": script.contents,
            "Rules": partial(window.open_rule, ""),
            "Settings": lambda: window.open(Preferences(window)),
            "Main menu": self.done,
            "Quit": window.quit,
        }
        window.open(GameMenu(window, entries))

    def leave(self, go: Callable[[], object]) -> None:
        go()


class LessonTable(CoachedPlay):
    """It looks closely at what the page speaks of, and points at it."""

    def __init__(self, window: Window, script: Script, page: Page, staged: Staged, done: Callable[[], object]) -> None:
        super().__init__(window, script, BattleAttempt.at(page, staged), dict.fromkeys(Side, HUMAN), done)
        self.page, self.staged = page, staged
        self._framed = False

    def build(self, kit: Kit) -> None:
        super().build(kit)
        page = self.page
        if not self._framed:
            named = (*page.attacker, *page.defender, *page.point, *(task.to for task in page.task if task.to))
            exhibit.frame(self.view, [spot_of(self.staged, what) for what in named if what not in PANELS])
            self._framed = True
        right = kit.width - RIGHT
        panels = {"pips": [(right - 92, 0, 92, TOP)], "losses": [(0, 0, LEFT, TOP), (right, 0, RIGHT, TOP)]}
        ringing = kit.part()
        for x, y, w, h in (box for name in page.point for box in panels.get(name, ())):
            for edge in ((x, y, w, 3), (x, y + h - 3, w, 3), (x, y, 3, h), (x + w - 3, y, 3, h)):
                ringing.plate(edge, GOLD, None)

    def refresh(self) -> None:
        # Once the page is done, the coach's button is the only way on.
        self._sidebar.offers_choices = not self.coach.is_finished
        super().refresh()

    def _spot(self, battle: Battle, name: str) -> Point | None:
        """Where a piece is now, if it is still on the table; or a post."""
        if name not in self.staged.ids:
            return spot_of(self.staged, name)
        element = battle.position.elements[self.staged.ids[name]]
        return None if element.place is None else battle.position.centre(element)

    @property
    def arrow(self) -> tuple[Point, Point] | None:
        """For the task in hand."""
        task = None if self.coach.task is None else self.page.task[self.coach.task]
        if not (task and task.to and task.who) or (start := self._spot(self.match.battle, task.who)) is None:
            return None
        return start, spot_of(self.staged, task.to)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        director, battle = self.director, self.match.battle
        if director.playback or director.latest or self.coach.is_finished or self.coach.obstacle:
            return
        surface.set_clip(self.view.camera.viewport)
        if arrow := self.arrow:
            exhibit.draw_arrow(surface, self.view, *arrow)
        if not director.hand.commands:
            spots = [(self._spot(battle, name), words) for name, words in self.page.point.items() if name not in PANELS]
            labels = [(spot, words) for spot, words in spots if spot is not None]
            exhibit.draw_labels(surface, self.view, battle.position, labels, arrow or ())
        surface.set_clip(None)
