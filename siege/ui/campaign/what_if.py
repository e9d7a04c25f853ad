"""What if he revolts now? The map as it would stand, and the hardest blow that the Senate could strike."""

from collections.abc import Sequence

from pygame import Rect

from siege.campaign.outlook import could_revolt, if_he_revolts, senates_reply
from siege.campaign.state import Campaign
from siege.campaign.upkeep import rebel_bill
from siege.game.terms import Refusal
from siege.ui.campaign import markup
from siege.ui.campaign.board import FOOT, Board, BoardScreen
from siege.ui.kit import Kit, tinted
from siege.ui.theme import DIM
from siege.ui.window import Key, Window

ASSUMED = (
    "His whole faction joins him, and a commander keeps the share of his legions that the dice give on average. The "
    "Senate recalls every force, raises all that it can pay for today, and sends its best commander in Rome."
)


class WhatIf(BoardScreen):
    def __init__(self, window: Window, campaign: Campaign) -> None:
        super().__init__(window)
        self.campaign, self.board, self.march = campaign, Board(window), True
        self.candidates = could_revolt(campaign)
        self.senator = next(iter(self.candidates), "")

    def _outcome(self) -> Campaign | Refusal:
        if self.campaign.revolt:
            return self.campaign
        if not self.senator:
            return Refusal(
                "2.3.2", "No senator of a faction governs a province or commands an army, so none can revolt."
            )
        return if_he_revolts(self.campaign, self.senator, self.march)

    def build(self, kit: Kit) -> None:
        self.board.build(kit)
        box, corner, after = self.board.panel, self.board.corner, self._outcome()
        self._shown = self.campaign if isinstance(after, Refusal) else after
        kit.label((box.x, box.y, box.w, 28), "What if he revolts now?", "heading")
        if self.campaign.revolt:
            kit.label((box.x, box.y + 34, box.w, 28), f"{self.campaign.revolt.leader} is already in revolt.")
        elif self.candidates:
            kit.choice(
                (box.x, box.y + 34, 180, 28), {name: name for name in self.candidates}, self.senator, self._choose
            )
            ways = {True: "marches on Rome", False: "stays at home"}
            kit.choice((box.x + 186, box.y + 34, box.w - 186, 28), ways, self.march, self._direct)
        self._show_answer(kit, Rect(box.x, box.y + 72, box.w, box.h - 122), after)
        kit.button((box.x, box.bottom - 42, box.w, 42), "Back  (Esc)", self.window.close, "primary")
        kit.label((*corner.topleft, corner.w, 26), "What this assumes", "heading")
        kit.text((corner.x, corner.y + 28, corner.w, corner.h - 28), ASSUMED)
        kit.label(
            (12, kit.height - FOOT + 2, 800, 24), "This is only a question: nothing in the game is changed.", "dim"
        )
        self.refresh()

    def _show_answer(self, kit: Kit, box: Rect, after: Campaign | Refusal) -> None:
        if isinstance(after, Refusal):
            kit.text(box, markup.refused(after))
            return
        battles = senates_reply(after)
        markup.odds_bar(kit, Rect(*box.topleft, box.w, 8), battles[-1])
        bills = [markup.column(f"{name} pays", bill) for name in after.rebels if (bill := rebel_bill(after, name))]
        lines = [tinted("The Senate's hardest reply:", DIM), *(markup.forecast(after, battle) for battle in battles)]
        lines += [tinted("Each revenue:", DIM), *bills] if bills else []
        kit.text((box.x, box.y + 16, box.w, box.h - 16), "<br><br>".join(lines))

    def _choose(self, senator: str) -> None:
        self.senator = senator
        self.window.rebuild()

    def _direct(self, march: bool) -> None:
        self.march = march
        self.window.rebuild()

    def refresh(self) -> None:
        self.board.show(self._shown)

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Esc Enter", "Go back", self.window.close),)
