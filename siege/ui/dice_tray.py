"""Real dice: whatever roll a game awaits, typed or clicked in."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from siege.game.dice import FACES
from siege.game.terms import Chance, Roll
from siege.ui.kit import Kit
from siege.ui.window import Key

ROW = 30
FOOT = 46


class DiceTray:
    """`roll` is given the dice, or None to have them rolled. No roll can be undone, so they must be confirmed."""

    def __init__(self, chance: Chance, roll: Callable[[Roll | None], object], names: Sequence[str] = ()) -> None:
        self.roll = roll
        self.names = names or [f"Die {number + 1}" for number in range(chance.dice)]
        self.dice = [0] * chance.dice
        self._next = 0

    @property
    def height(self) -> int:
        return ROW * len(self.dice) + FOOT

    def shortcuts(self) -> Sequence[Key]:
        return (
            Key("1-6", "Type the next die"),
            *(Key(f"{face} [{face}]", "", partial(self._type, face)) for face in FACES),
            Key("Backspace", "Take back the last die typed", self._rub_out),
            Key("Enter", "Use these dice", self._confirm),
            Key("0", "Roll for me", partial(self.roll, None)),
            Key("[0]", "", partial(self.roll, None)),
        )

    def show(self, kit: Kit, box: Rect) -> None:
        """At the foot of the box. `kit` is a part that holds nothing else."""
        if not kit.renew((self, *self.dice)):
            return
        for number, (name, die) in enumerate(zip(self.names, self.dice, strict=True)):
            y = box.bottom - self.height + ROW * number
            kit.label((box.x, y, box.w - 208, ROW - 2), name, "name")
            for face in FACES:
                at = box.right - 34 * (7 - face) + 2, y, 32, ROW - 2
                kit.button(at, str(face), partial(self._set, number, face), "primary" * (face == die))
        half, y, whole = box.w // 2 - 2, box.bottom - 42, all(self.dice)
        kit.button((box.x, y, half, 42), "Roll for me  (0)", partial(self.roll, None))
        use = self._confirm if whole else None
        kit.button((box.right - half, y, half, 42), "Use these  (Enter)", use, "primary" * whole)

    def _set(self, number: int, face: int) -> None:
        self.dice[number], self._next = face, (number + 1) % len(self.dice)

    def _type(self, face: int) -> None:
        self._set(self._next, face)

    def _rub_out(self) -> None:
        self._next = max((number for number, die in enumerate(self.dice) if die), default=0)
        self.dice[self._next] = 0

    def _confirm(self) -> None:
        if all(self.dice):
            self.roll(Roll(tuple(self.dice)))
