"""A short list of things to do, over a game."""

from functools import partial

from siege.ui.dialogs import Answers, Dialog
from siege.ui.kit import Kit
from siege.ui.window import Window


class GameMenu(Dialog):
    """An entry with nothing to do is disabled."""

    def __init__(self, window: Window, entries: Answers) -> None:
        super().__init__(window)
        self.entries = entries

    def build(self, kit: Kit) -> None:
        body = self.frame(kit, "Menu", 320, 130 + 42 * len(self.entries))
        kit.button((body.x, body.y, body.w, 36), "Back to the game", self.window.close, "primary")
        for number, (text, then) in enumerate(self.entries.items(), 1):
            kit.button((body.x, body.y + 42 * number, body.w, 36), text, then and partial(self._take, text))

    def _take(self, text: str) -> None:
        self.window.close()
        if then := self.entries[text]:
            then()
