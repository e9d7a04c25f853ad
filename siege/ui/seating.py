"""Who plays each side: the attacker and the defender, or the Senate and each faction."""

from functools import partial
from typing import Any

from pygame import Rect

from siege.ai.campaigning import CAMPAIGN_PLAYERS
from siege.campaign.pieces import SENATE
from siege.files.saves import HUMAN
from siege.ui.dialogs import Dialog
from siege.ui.kit import Kit
from siege.ui.match import Match
from siege.ui.window import Window
from siege.words.phrases import capitalised

ROW = 32


def seats(kit: Kit, box: Rect, sides: tuple[Any, ...], players: dict[Any, str], row: int = ROW) -> None:
    """A choice for each side, which changes `players`."""
    options = {HUMAN: "Human"} | {name: f"Computer, {name}" for name in CAMPAIGN_PLAYERS}
    for number, side in enumerate(sides):
        y = box.y + row * number
        kit.label((box.x, y, 160, row - 4), "The Senate" if side == SENATE else capitalised(side), "name")
        kit.choice((box.x + 164, y, box.w - 164, row - 4), options, players[side], partial(players.__setitem__, side))


class Seating(Dialog):
    def __init__(self, window: Window, match: Match) -> None:
        super().__init__(window)
        self.match = match

    def build(self, kit: Kit) -> None:
        sides = tuple(self.match.players)
        body = self.frame(kit, "Who plays", 460, 140 + ROW * len(sides))
        seats(kit, body, sides, self.match.players)
        self.buttons(kit, body, {"Close": self.window.close})
