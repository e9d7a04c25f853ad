"""Real dice by the handful, and real chits and cards, typed or clicked in."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from siege.draw.marks import die_face
from siege.game.dice import FACES
from siege.game.terms import Drawn, Lot
from siege.ui.dice_tray import DiceTray
from siege.ui.kit import Kit, plain
from siege.ui.theme import WELL
from siege.ui.window import Key
from siege.words.phrases import capitalised

CHIT = 8
"""The longest name that fits on a small button."""


class Handful(DiceTray):
    """For as many as a whole army rolls at once."""

    def show(self, kit: Kit, box: Rect) -> None:
        if not kit.renew((self, *self.dice)):
            return
        across, width = box.w // 40, box.w // len(FACES)
        for number, die in enumerate(self.dice):
            place = Rect(box.x + 40 * (number % across), box.y + 40 * (number // across), 36, 36)
            kit.plate(place, WELL)
            if die:
                kit.image(place, die_face(die, kit.px(34)))
        y = box.y + 40 * ((len(self.dice) - 1) // across + 1) + 12
        for face in FACES:
            kit.button((box.x + width * (face - 1), y, width - 4, 44), str(face), partial(self._type, face), "menu")
        kit.button((box.x, y + 52, 200, 28), "Take one back (Backspace)", self._rub_out if any(self.dice) else None)
        _foot(kit, box, "Roll", partial(self.roll, None), self._confirm if all(self.dice) else None)


def _foot(kit: Kit, box: Rect, verb: str, by_lot: Callable[[], object], use: Callable[[], object] | None) -> None:
    half, y = box.w // 2 - 2, box.bottom - 42
    kit.button((box.x, y, half, 42), f"{verb} for me  (0)", by_lot)
    kit.button((box.right - half, y, half, 42), "Use these  (Enter)", use, "primary" * bool(use))


class LotTray:
    """`draw` is given what was drawn, or None to have it drawn. No draw can be undone, so it must be confirmed."""

    def __init__(self, lot: Lot, draw: Callable[[Drawn | None], object]) -> None:
        self.lot, self.draw = lot, draw
        self.picks: list[int] = []

    def shortcuts(self) -> Sequence[Key]:
        return (
            Key("Backspace", "Put back the last one drawn", self._put_back),
            Key("Enter", "Use these", self._confirm),
            Key("0", "Draw for me", partial(self.draw, None)),
        )

    def _take(self, name: str) -> None:
        """Once enough are drawn, another takes the place of the last."""
        self.picks = self.picks[: self.lot.count - 1]
        self.picks += [n for n, item in enumerate(self.lot.items) if item == name and n not in self.picks][:1]

    def _put_back(self) -> None:
        del self.picks[-1:]

    def _confirm(self) -> None:
        if len(self.picks) == self.lot.count:
            self.draw(Drawn(tuple(self.picks)))

    def show(self, kit: Kit, box: Rect) -> None:
        if not kit.renew((self, *self.picks)):
            return
        kinds, drawn = Counter(self.lot.items), [self.lot.items[pick] for pick in self.picks]
        across = 5 if max(map(len, kinds)) <= CHIT else 1 if len(kinds) < 11 else 2 if len(kinds) < 27 else 3
        rows = (len(kinds) - 1) // across + 1
        width, height = box.w // across, min(32, (box.h - 130) // rows)
        for number, (name, count) in enumerate(kinds.items()):
            at = box.x + width * (number % across), box.y + height * (number // across), width - 3, height - 3
            words = capitalised(name) + f"  ({count})" * (count > 1 and across < 3)
            kit.button(at, words, partial(self._take, name), lit=name in drawn)
        y, taken = (
            box.y + height * rows + 6,
            (name + f" × {count}" * (count > 1) for name, count in Counter(drawn).items()),
        )
        words = f"<b>{len(drawn)} of {self.lot.count} drawn</b>{': ' * bool(drawn)}{plain(', '.join(taken))}"
        kit.text((box.x, y, box.w - 96, 72), words)
        kit.button((box.right - 90, y, 90, 26), "Put back", self._put_back if drawn else None)
        _foot(kit, box, "Draw", partial(self.draw, None), self._confirm if len(drawn) == self.lot.count else None)
