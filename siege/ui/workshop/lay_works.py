"""The workshop as the defender's first step in a game."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from siege.ui.dialogs import Question
from siege.ui.window import Window
from siege.ui.workshop.screen import Press, Workshop
from siege.works.building import build
from siege.works.editing import layout_of
from siege.works.ground import Ground
from siege.works.layout import Layout


class LayWorks(Workshop):
    """The human defender's answer to `Laying` in an assault.

    It starts from that `Layout` or `Ground`, and keeps the table big or standard as it finds it. "Confirm" works only
    while the layout is legal, and calls `confirm` with the built `Ground`, to be played as `Lay(ground)`. `back` is
    called if the player gives up instead. Neither closes this screen: the caller does, with `window.close` or
    `window.show`. To let the player go back and move a bastion, undo the `Lay` and open another from its ground.
    """

    finishing = "Confirm"
    keeps_kind = True

    def __init__(
        self, window: Window, start: Layout | Ground, confirm: Callable[[Ground], object], back: Press
    ) -> None:
        if isinstance(start, Ground):
            start = replace(layout_of(start), scale=window.settings.scale)
        super().__init__(window, start, lambda layout: confirm(build(layout)), back)

    @property
    def title(self) -> str:
        return "Defender: place your bastions, then confirm"

    def _ask(self, go: Press) -> None:
        if self.draft.is_unsaved:
            answers = {"Stay": None, "Discard": go, "Save as a map…": partial(self.papers.save_as, go)}
            self.window.open(Question(self.window, "Leave these works?", "Your changes are not confirmed.", answers))
        else:
            go()
