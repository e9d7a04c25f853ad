"""A newcomer at the window, who does what the page says and drags along its arrow."""

import re

from siege.ui.learn import Tutor
from siege.ui.lesson_pages import RoundPage
from siege.ui.menu import Menu
from tests.ui.driver import Driver


class Learner(Driver):
    def __init__(self, **window):
        super().__init__(**window)
        self.tutor = Tutor(self.window, lambda: self.window.show(Menu(self.window)))

    @property
    def coach(self):
        return self.play.coach

    def rest(self):
        """Until the dice have fallen and the coach has seen them."""
        self.frames(4)

    def obey(self, task):
        if arrow := getattr(self.play, "arrow", None):
            if "Double-click" in task.do:
                self.click(arrow[0], times=2)
            self.drag(*arrow)
        else:
            named = re.findall(r"\*\*(.+?)\*\*", task.do)
            for button in named or (
                [next(iter(self.play.attempt.choices))] if isinstance(self.play, RoundPage) else []
            ):
                self.press(button)
        self.rest()
