"""Choosing a campaign, and who plays it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from secrets import randbelow
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from siege.campaign.play import CAMPAIGN, begin
from siege.campaign.state import Campaign, Edition, Italy
from siege.files.campaign_entries import form_of, position_of
from siege.files.campaign_seats import usual_players
from siege.files.campaigns import DEFAULT, read_campaign, shipped_campaigns
from siege.game.history import History
from siege.ui.campaign.board import FOOT, Board, BoardScreen
from siege.ui.campaign.editor import Editor
from siege.ui.campaign.what_if import WhatIf
from siege.ui.filing import Browser
from siege.ui.kit import Kit, plain, rule_link
from siege.ui.match import Match
from siege.ui.seating import seats
from siege.ui.window import Key, Window

AIMS = (
    "<b>A faction</b> wins if one of its governors or generals revolts and takes Rome, or holds out until the State is "
    "bankrupt or the people rise.<br><b>The Senate</b> wins by crushing the revolt, or by reaching the last turn with "
    "none.<br><b>Everyone</b> loses to four wars at once. "
)


def new_match(position: Campaign, players: Mapping[str, str]) -> Match:
    return Match(History(CAMPAIGN, begin(position), randbelow(10**9)), players)


class CampaignSetup(BoardScreen):
    """`source` is the name of the scenario that ships, or "" for a position of the player's own."""

    def __init__(self, window: Window, done: Callable[[], object]) -> None:
        super().__init__(window)
        self.done, self.board = done, Board(window)
        self.shipped = {name: read_campaign(name) for name in sorted(shipped_campaigns(), key=DEFAULT.__ne__)}
        self._choose(DEFAULT)

    def _choose(self, source: str) -> None:
        self._take(self.shipped[source], source)

    def _take(self, position: Campaign, source: str = "") -> None:
        self.position, self.source, self.players = position, source, usual_players(position)
        self.window.rebuild()

    def build(self, kit: Kit) -> None:
        self.board.build(kit)
        box, corner, settings = self.board.panel, self.board.corner, self.position.settings
        kit.label((box.x, box.y, box.w, 28), "A new campaign", "heading")
        for number, (name, position) in enumerate(self.shipped.items()):
            at = box.x, box.y + 32 + 32 * number, box.w, 29
            kit.button(at, position.settings.name, partial(self._choose, name), "row", lit=name == self.source)
        y, sides = box.y + 70 + 32 * len(self.shipped), self.position.sides
        kit.button((box.x, y - 38, box.w, 29), "Enter a real board…", self._edit, "row", lit=not self.source)
        kit.text(
            (box.x, y, box.w, 84), plain(settings.blurb if self.source else f"Your own position: {settings.name}.")
        )
        row = min(32, 168 // len(sides))
        seats(kit, Rect(box.x, y + 90, box.w, 0), sides, self.players, row)
        self._show_options(kit, Rect(box.x, y + 102 + row * len(sides), box.w, 0))
        kit.button((box.x, box.bottom - 42, 110, 42), "Main menu", self.done)
        kit.button((box.x + 116, box.bottom - 42, box.w - 116, 42), "Begin  (Enter)", self._begin, "primary")
        kit.label((*corner.topleft, corner.w, 26), "How it is won", "heading")
        kit.text((corner.x, corner.y + 28, corner.w, corner.h - 28), AIMS + rule_link("campaign-ends"))
        tools = {
            "Open a position…": self._browse,
            "What if he revolts now?": self._ask,
        }
        for number, (text, press) in enumerate(tools.items()):
            kit.button((4 + 174 * number, kit.height - FOOT + 2, 170, 24), text, press)
        self.refresh()

    def _show_options(self, kit: Kit, box: Rect) -> None:
        settings, window = self.position.settings, self.window
        rows: tuple[tuple[str, Mapping[Any, str], Any, Callable[[Any], object]], ...] = (
            (
                "The rules",
                {Edition.NUMBERED: "As numbered", Edition.ERRATA: "With the errata"},
                settings.edition,
                partial(self._set, "edition"),
            ),
            (
                "In Italy, fight",
                {Italy.TABLE: "With miniatures", Italy.PRINTED: "On the printed table"},
                settings.italy,
                partial(self._set, "italy"),
            ),
            ("A full army is", {False: "12 elements", True: "36 elements"}, settings.big_battle, self._size),
            (
                "Dice and draws",
                {False: "Rolled for you", True: "Real, and typed in"},
                window.settings.real_dice,
                partial(setattr, window.settings, "real_dice"),
            ),
        )
        for number, (words, options, chosen, choose) in enumerate(rows):
            kit.label((box.x, box.y + 32 * number, 160, 28), words)
            kit.choice((box.x + 164, box.y + 32 * number, box.w - 164, 28), options, chosen, choose)

    def _set(self, name: str, value: object) -> None:
        self.position = replace(self.position, settings=replace(self.position.settings, **{name: value}))

    def _size(self, big: bool) -> None:
        if big != self.position.settings.big_battle:
            self.position = position_of(replace(form_of(self.position), big_battle=big, map=""))

    def _browse(self) -> None:
        def open_position(path: Path) -> None:
            self._take(read_campaign(path))

        self.window.open(Browser(self.window, "Open a position", ".toml", open_position))

    def _edit(self) -> None:
        self.window.show(Editor(self.window, self.position, "Use this position", self._take))

    def _ask(self) -> None:
        self.window.open(WhatIf(self.window, self.position))

    def _begin(self) -> None:
        self.window.show(self.window.screen_for(new_match(self.position, self.players), self.done))

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Enter", "Begin", self._begin), Key("Esc", "The main menu", self.done))

    def refresh(self) -> None:
        self.board.show(self.position)
