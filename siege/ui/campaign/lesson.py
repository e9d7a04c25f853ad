"""The worked example, a scene at a time on the campaign's map."""

from collections.abc import Callable, Sequence
from functools import partial
from secrets import randbelow

from pygame import Rect

from siege.campaign import events
from siege.campaign.play import CAMPAIGN
from siege.files.saves import HUMAN
from siege.game.history import History
from siege.lessons.worked_example import performed, scenes
from siege.ui.campaign import markup
from siege.ui.campaign.board import FOOT, Board, BoardScreen
from siege.ui.campaign.chronicle import Chronicle
from siege.ui.coach import marked_up
from siege.ui.kit import Kit, plain, tinted
from siege.ui.match import Match
from siege.ui.seating import Seating
from siege.ui.theme import ALARM, WELL
from siege.ui.window import Key, Window

Press = Callable[[], object]


class WorkedExample(BoardScreen):
    """`finished` is called at the last scene. `contents` leads to the list of lessons, and `done` to the main menu."""

    def __init__(self, window: Window, finished: Press, contents: Press, done: Press) -> None:
        super().__init__(window)
        self.finished, self.contents, self.done = finished, contents, done
        self.history, self.marks = performed()
        self.board, self.log = Board(window), Chronicle(self.history)
        self._turn_to(0)

    def _turn_to(self, number: int) -> None:
        self.number = min(max(number, 0), len(self.marks) - 1)
        self.board.chosen, self.log.back = scenes()[self.number].look, 0
        if self._is_last:
            self.finished()
        self.window.rebuild()

    @property
    def _is_last(self) -> bool:
        return self.number == len(self.marks) - 1

    def _working(self) -> str:
        """The battles and bills of this scene."""
        steps = range(self.marks[self.number - 1] if self.number else 0, self.marks[self.number])
        told = [(self.history.state_after(n), event) for n in steps for event in self.history.steps[n].events]
        battles = [each for each in told if isinstance(each[1], events.Clashed)]
        sums = battles[-1:] or [each for each in told if isinstance(each[1], events.Reckoned)]
        return "<br>".join(line for before, event in sums for line in markup.working(before, [event]))

    def build(self, kit: Kit) -> None:
        self.board.build(kit)
        box, scene, self._log = self.board.panel, scenes()[self.number], kit.part()
        kit.label((box.x, box.y, box.w, 20), f"The worked example  ·  {self.number + 1} of {len(self.marks)}", "dim")
        kit.label((box.x, box.y + 20, box.w, 30), scene.title, "heading")
        slip = f"<br><br>{tinted('<b>A slip.</b>', ALARM)} {plain(scene.slip)}" * bool(scene.slip)
        working = self._working()
        kit.text((box.x, box.y + 54, box.w, box.h - 110 - 200 * bool(working)), marked_up(scene.say) + slip, "prose")
        if working:
            well = Rect(box.x, box.bottom - 248, box.w, 198)
            kit.plate(well, WELL, None)
            kit.text(well.inflate(-16, -12), working, "small")
        back = partial(self._turn_to, self.number - 1) if self.number else None
        kit.button((box.x, box.bottom - 42, 100, 42), "Back", back)
        onward = "Finish  (Enter)" if self._is_last else "Next  (Enter)"
        kit.button((box.x + 106, box.bottom - 42, box.w - 106, 42), onward, self._go_on, "primary")
        kit.button((4, kit.height - FOOT + 2, 150, 24), "All lessons (Esc)", self.contents)
        kit.button((158, kit.height - FOOT + 2, 150, 24), "Play on from here", self._play_on)
        self.refresh()

    def refresh(self) -> None:
        self.board.show(self.history.state_after(self.marks[self.number]))
        self.log.show(self._log, self.board.corner, self.marks[self.number])

    def _go_on(self) -> None:
        if self._is_last:
            self.contents()
        else:
            self._turn_to(self.number + 1)

    def _play_on(self) -> None:
        first = self.history.first
        history = History(CAMPAIGN, first, randbelow(10**9), self.history.steps[: self.marks[self.number]])
        match = Match(history, dict.fromkeys(first.sides, HUMAN))
        self.window.show(self.window.screen_for(match, self.done))
        self.window.open(Seating(self.window, match))

    def shortcuts(self) -> Sequence[Key]:
        return (
            Key("Enter Right", "The next scene", self._go_on),
            Key("Left", "The scene before", partial(self._turn_to, self.number - 1)),
            *self.log.shortcuts(),
            Key("Esc", "All lessons", self.contents),
        )
