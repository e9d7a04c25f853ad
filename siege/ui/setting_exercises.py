"""Saving a position as an exercise: its title, its words and its goal."""

import re
from collections.abc import Sequence
from functools import partial
from os.path import lexists
from pathlib import Path

from siege.battle.armies import one_line
from siege.battle.state import Battle
from siege.lessons.exercises import (
    LONGEST_TITLE,
    LONGEST_WORDS,
    MOST_BOUNDS,
    SUFFIX,
    Exercise,
    exercises_folder,
    goal_words,
    goals_for,
    write_exercise,
)
from siege.reading import InputError
from siege.ui.dialogs import Dialog, Question, complain
from siege.ui.kit import Kit
from siege.ui.window import Key, Window
from siege.words.phrases import counted


class SaveExercise(Dialog):
    def __init__(self, window: Window, battle: Battle) -> None:
        super().__init__(window)
        self.battle = battle
        self.title = self.words = ""
        self.goal, self.bounds = goals_for(battle)[0], 3

    def build(self, kit: Kit) -> None:
        body = self.frame(kit, "Save as an exercise", 720, 350)
        labels = "Title", "What to say", f"The {self.goal.side} is to", "Time allowed"
        for number, label in enumerate(labels):
            kit.label((body.x, body.y + 44 * number, 150, 34), label)
        cells = [(body.x + 156, body.y + 44 * number, body.w - 156, 34) for number in range(len(labels))]
        self._words = kit.entry(cells[1], self.words, partial(setattr, self, "words"))
        self._title = kit.entry(cells[0], self.title, partial(setattr, self, "title"))
        self._words.set_text_length_limit(LONGEST_WORDS)
        self._title.set_text_length_limit(LONGEST_TITLE)
        goals = {goal: goal_words(self.battle, goal) for goal in goals_for(self.battle)}
        kit.choice(cells[2], goals, self.goal, partial(setattr, self, "goal"))
        times = {bounds: counted(bounds, "bound") for bounds in range(1, MOST_BOUNDS + 1)}
        kit.choice(cells[3], times, self.bounds, partial(setattr, self, "bounds"))
        kit.label((body.x, body.y + 180, body.w, 22), "The computer will play the other side.", "dim")
        self.buttons(kit, body, {"Save": self._save, "Cancel": self.window.close})

    def shortcuts(self) -> Sequence[Key]:
        other = Key("Tab Shift+Tab", "The other text box", self._other_box)
        return (Key("Enter", "Save", self._save), other, *super().shortcuts())

    def _other_box(self) -> None:
        self.window.kit.manager.set_focus_set(self._words if self._title.is_focused else self._title)

    def _save(self) -> None:
        title, words = one_line(self.title)[:LONGEST_TITLE] or "An exercise", one_line(self.words)[:LONGEST_WORDS]
        exercise = Exercise(title=title, words=words, goal=self.goal, bounds=self.bounds, battle=self.battle)
        # A name that needs no quotes on a command line.
        name = re.sub(r"\W+", "-", title).strip("-").lower() or "exercise"
        path = exercises_folder() / f"{name}{SUFFIX}"
        if lexists(path):
            answers = {"Replace it": partial(self._write, path, exercise), "Cancel": None}
            self.window.open(Question(self.window, "Replace that exercise?", f"{path.name} is already saved.", answers))
        else:
            self._write(path, exercise)

    def _write(self, path: Path, exercise: Exercise) -> None:
        try:
            write_exercise(path, exercise)
        except InputError as error:
            complain(self.window, "The exercise was not saved", error)
        else:
            self.window.close()
            words = f"It is in\n{path}\n\nAnyone with a copy can open it from Learn, or with\nsiege learn {path.name}"
            self.window.open(Question(self.window, "The exercise is saved", words))
