"""The panel that speaks to a learner: a page's words, its tasks, and the way on."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from siege.draw.palette import GOLD, LEGAL
from siege.lessons.attempts import Attempt
from siege.lessons.course import LINK
from siege.ui.kit import Kit, plain, tinted
from siege.ui.theme import ALARM, DIM, WELL
from siege.ui.window import Key

WIDTH = 320

Press = Callable[[], object]


def marked_up(prose: str) -> str:
    """A lesson's words for a text box."""
    html = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", LINK.sub(r'<a href="\2">\1</a>', plain(prose.strip())))
    html = re.sub(r"(?<=\d) \+ (?=\d)", "\N{NO-BREAK SPACE}+\N{NO-BREAK SPACE}", html)
    # A text box may break a line wherever the style changes, which would start the next with a comma or a space.
    return re.sub(r"(</[ab]>)([.,:;!? ]+)", r"\2\1", html).replace("\n\n", "<br><br>").replace("\n", " ")


class Script(NamedTuple):
    """What the coach says, as markup, and where its buttons lead. `finished` is called once the tasks are done."""

    place: str
    title: str
    say: str
    tasks: tuple[str, ...]
    then: str
    fixed: str
    onward: tuple[str, Press]
    again: Press
    back: Press | None
    contents: Press
    finished: Press


class Coach:
    """It speaks of the attempt as it was when last told to `look`, so that it need not run ahead of the dice."""

    def __init__(self, script: Script, attempt: Attempt) -> None:
        self.script, self.attempt = script, attempt
        self.done: tuple[bool, ...] = ()
        self.obstacle = ""
        self._told = False
        self.look()

    def look(self) -> None:
        self.done, self.obstacle = tuple(self.attempt.done), self.attempt.obstacle
        if self.is_finished and not self._told:
            self._told = True
            self.script.finished()

    @property
    def is_finished(self) -> bool:
        return all(self.done)

    @property
    def task(self) -> int | None:
        """The one to do now."""
        return None if self.is_finished or self.obstacle else self.done.index(False)

    def shortcuts(self) -> Sequence[Key]:
        onward = [Key("Enter", *self.script.onward)] if self.is_finished else []
        return (*onward, Key("Ctrl+R", "Start this page again", self.script.again))

    def _tasks(self) -> str:
        lines = []
        for number, (words, done) in enumerate(zip(self.script.tasks, self.done, strict=True)):
            lead = "Done:" if done else "Now:" if number == self.task else "Next:"
            line = f"{tinted(f'<b>{lead}</b>', LEGAL if done else GOLD if number == self.task else DIM)} "
            lines.append(line + (words if number == self.task else tinted(words, DIM)))
        return "<br>".join(lines)

    def show(self, kit: Kit, box: Rect) -> None:
        if not kit.renew((self.done, self.obstacle)):
            return
        script, inner = self.script, box.inflate(-28, -20)
        kit.label((inner.x, inner.y, inner.w, 20), script.place, "dim")
        kit.label((inner.x, inner.y + 20, inner.w, 28), script.title, "heading")
        said = self.is_finished and bool(script.tasks)
        foot = inner.bottom - 76
        well = Rect(box.x + 8, foot - 262, box.w - 16, 222)
        kit.text((inner.x, inner.y + 54, inner.w, well.y - inner.y - 58), script.say, "prose")
        if said:
            colour, words = LEGAL, script.then or "Done."
        elif self.obstacle:
            colour = ALARM
            words = f"{tinted(f'<b>{plain(self.obstacle)}</b>', ALARM)}<br><br>No harm done. Press <b>Start again</b>."
        else:
            colour, words = GOLD, self._tasks()
        if words:
            kit.plate(well, WELL, None)
            kit.plate((*well.topleft, well.w, 3), colour, None)
            kit.text((inner.x, well.y + 10, inner.w, well.h - 14), words, "prose")
        kit.text((inner.x, well.bottom + 3, inner.w, 36), tinted(plain(script.fixed), DIM), "small")
        main = ("Start again", script.again) if self.obstacle else script.onward
        press = main[1] if self.obstacle or self.is_finished else None
        kit.button((inner.x, foot, inner.w, 42), main[0], press, "primary")
        others = ("Back", script.back), ("Start again", script.again), ("Lessons", script.contents)
        for number, (text, press) in enumerate(others):
            kit.button((inner.x + number * (inner.w + 4) // 3, foot + 48, (inner.w - 8) // 3, 28), text, press)
