"""The pursuit: both sums, the result of each of the 36 rolls, and then the dice."""

from collections.abc import Callable, Sequence
from functools import cached_property

from pygame import Rect, Surface

from siege.battle.forces import Side
from siege.battle.odds import ROLLS
from siege.draw.palette import LIVERY, PAPER
from siege.game.terms import Chance, Roll
from siege.rome.events import Pursued
from siege.rome.pursuit import Pursuit, pursuit_of
from siege.ui.dice_tray import DiceTray
from siege.ui.kit import Kit, plain, rule_link
from siege.ui.overlays import percent
from siege.ui.roll_grid import NO_RESULT, die, roll_grid
from siege.ui.round.step import StepScreen, cite
from siege.ui.theme import WELL
from siege.ui.window import Key
from siege.words.round import pursuit_sums
from siege.words.story import sentence


def _grid(pursuit: Pursuit, rolled: tuple[int, int] | None, cell: int) -> Surface:
    taken = "falls", LIVERY[Side.ATTACKER].main, PAPER
    rows = [[taken if falls else NO_RESULT for falls in row] for row in pursuit.grid]
    return roll_grid(Side.ATTACKER, rows, rolled, cell, cell // 3)


class Pursuing(StepScreen):
    title, rule = "The pursuit", "pursuit"

    @cached_property
    def _tray(self) -> DiceTray:
        assert isinstance(self.rome.between, Chance)
        return DiceTray(self.rome.between, self._roll, [side.title() for side in Side])

    @property
    def _is_typed(self) -> bool:
        return self.settings.real_dice and not self.news

    def lead(self) -> str:
        return (
            "The beaten army runs for the gates. Cavalry and light horse count one each, on top of a die. If the"
            f" attacker has twice the defender's total or more, Rome falls. {cite(self.rule)}"
        )

    def fill(self, kit: Kit, box: Rect) -> None:
        pursuit, events = pursuit_of(self.rome), self.news.step.events if self.news else ()
        rolled = next((event for event in events if isinstance(event, Pursued)), None)
        rules = "pursuit", "pursuit-routed" if pursuit.routed else "pursuit"
        with kit.alike():
            for number, (side, words) in enumerate(zip(Side, pursuit_sums(pursuit), strict=True)):
                card = Rect(box.x, box.y + 122 * number, 400, 112)
                kit.plate(card, WELL, None)
                kit.plate((*card.topleft, card.w, 3), LIVERY[side].main, None)
                kit.label((card.x + 14, card.y + 8, 280, 26), side.title(), "heading")
                kit.text((card.x + 14, card.y + 36, 250, 72), f"A die + {rule_link(rules[number], words)}", "prose")
                if rolled:
                    kit.image((card.right - 132, card.y + 34, 46, 46), die(side, rolled.dice[number], kit.px(46)))
                    total = pursuit.totals(rolled.dice)[number]
                    kit.label((card.right - 74, card.y + 34, 72, 46), f"{total:g}", "title")
        kit.image((box.right - 368, box.y - 8, 368, 368), _grid(pursuit, rolled.dice if rolled else None, kit.px(52)))
        chance = f"Rome falls on {pursuit.falls} of the {ROLLS} rolls: {percent(pursuit.falls)}."
        kit.label((box.x, box.y + 244, 410, 28), chance, "name" if rolled else "heading")
        if rolled:
            words = plain(sentence(self.rome, rolled))
            kit.label((box.x, box.y + 284, 410, 46), "Rome falls" if rolled.falls else "Rome stands", "title")
            kit.text((box.x, box.y + 332, 410, 60), words, "prose")
        self._tray_kit, self._tray_box = kit.part(), Rect(box.x, box.y, 400, self.foot.bottom - box.y)
        self.refresh()

    def refresh(self) -> None:
        if self._is_typed:
            self._tray.show(self._tray_kit, self._tray_box)

    def usual(self) -> tuple[str, Callable[[], object]] | None:
        return super().usual() if self.news or self._is_typed else ("Roll the dice", self._roll)

    def own_keys(self) -> Sequence[Key]:
        return self._tray.shortcuts() if self._is_typed else ()

    def _roll(self, dice: Roll | None = None) -> None:
        assert isinstance(self.rome.between, Chance)
        self.answer(dice or self.match.history.roll(self.rome.between))

    def update(self, seconds: float) -> bool:
        if not (self.news or self.match.has_human or self._is_typed):
            self._roll()
            return True
        return super().update(seconds)
