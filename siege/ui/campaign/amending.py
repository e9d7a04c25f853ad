"""The umpire changes one figure, in the middle of anything."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from siege.campaign.actions import Amend
from siege.campaign.state import Campaign
from siege.campaign.umpire import Figure, figures
from siege.game.terms import Refusal
from siege.ui.campaign import markup
from siege.ui.dialogs import Dialog
from siege.ui.kit import Kit, plain, tinted
from siege.ui.theme import DIM
from siege.ui.window import Key, Window
from siege.words.phrases import capitalised


def whole_number(text: str) -> int | None:
    try:
        return int(text.replace("−", "-").replace(",", ""))
    except ValueError:
        return None


class Amending(Dialog):
    def __init__(self, window: Window, now: Callable[[], Campaign], play: Callable[[Amend], Refusal | None]) -> None:
        super().__init__(window)
        self.now, self.play = now, play
        first = next(figures(now()))
        self.subject, self.name, self.typed = first.subject, first.name, str(first.value)
        self.remark = tinted("Choose a figure, type its new value, and press Enter. The log records it.", DIM)

    def _own(self) -> dict[str, Figure]:
        """The many counts "of" somebody come last, unless there are some."""
        own = (figure for figure in figures(self.now()) if figure.subject == self.subject)
        return {figure.name: figure for figure in sorted(own, key=lambda each: " of " in each.name and not each.value)}

    def build(self, kit: Kit) -> None:
        self._body = body = self.frame(kit, "Change a figure", 820, 600)
        subjects = {figure.subject: capitalised(figure.subject) for figure in figures(self.now())}
        kit.listing((body.x, body.y, 320, body.h), subjects, self._turn_to, self.subject)
        self._list, self._entry = kit.part(), kit.part()
        self.buttons(kit, body, {"Change it": self._change, "Close": self.window.close})

    def refresh(self) -> None:
        box = Rect(self._body.x + 336, self._body.y, self._body.w - 336, self._body.h)
        if self._list.renew((self.subject, self.now())):
            names = {name: f"{capitalised(name)}:  {figure.value}" for name, figure in self._own().items()}
            self._list.listing((*box.topleft, box.w, box.h - 124), names, self._choose, self.name)
        if self._entry.renew((self.subject, self.name, self.remark)):
            kit, figure, y = self._entry, self._own()[self.name], box.bottom - 114
            span = "0 is no, 1 is yes" if (figure.low, figure.high) == (0, 1) else f"{figure.low} to {figure.high:,}"
            kit.label((box.x, y, box.w - 130, 34), f"{capitalised(self.name)} ({span})", "name")
            entry = kit.entry((box.right - 120, y, 120, 34), self.typed, partial(setattr, self, "typed"))
            entry.select_range = [0, len(self.typed)]
            kit.text((box.x, y + 42, box.w, 72), self.remark)

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Enter", "Change it", self._change), *super().shortcuts())

    def _turn_to(self, subject: str) -> None:
        self.subject = subject
        self._choose(next(iter(self._own())))

    def _choose(self, name: str) -> None:
        # Within one frame, a click may still fall on the list of the subject before.
        if figure := self._own().get(name):
            self.name, self.typed = name, str(figure.value)

    def _change(self) -> None:
        value = whole_number(self.typed)
        if value is None:
            refusal: Refusal | None = Refusal("umpire", f"{self.typed[:30]!r} is not a whole number.")
        else:
            refusal = self.play(Amend(self.subject, self.name, value))
        done = f"{capitalised(self.subject)}, {self.name}: now {value}."
        self.remark = markup.refused(refusal) if refusal else plain(done)
        if self.name not in self._own():
            self._turn_to(next(figures(self.now())).subject)
