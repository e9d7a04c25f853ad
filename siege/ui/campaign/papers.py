"""What a campaign writes to disk besides its saves: a position, an order of battle, and its story."""

from collections.abc import Iterable
from pathlib import Path

from pygame import Rect

from siege.campaign.state import Campaign
from siege.files.campaigns_writing import campaign_text
from siege.files.exports import export, unused_path
from siege.ui.exporting import Export, Printing, Work
from siege.ui.kit import Kit
from siege.ui.window import Window


class PositionFile(Export):
    def __init__(self, window: Window, position: Campaign) -> None:
        super().__init__(window, "Save the position", unused_path("position", ".toml"))
        self.position = position

    def options(self, kit: Kit, row: Rect) -> None:
        kit.label(row, "A TOML file that you can edit, and open here or with: siege campaign FILE", "dim")

    def work(self, path: Path) -> Work:
        yield 0.1
        with export(path) as file:
            file.write(campaign_text(self.position).encode())


class Story(Export):
    def __init__(self, window: Window, lines: Iterable[str]) -> None:
        super().__init__(window, "Save the story", unused_path("campaign", ".txt"))
        self.lines = list(lines)

    def options(self, kit: Kit, row: Rect) -> None:
        kit.label(row, "The whole log, and every figure as it now stands, to carry back to your own board.", "dim")

    def work(self, path: Path) -> Work:
        yield 0.1
        with export(path) as file:
            file.write("".join(f"{line}\n" for line in self.lines).encode())


class OrderOfBattle(Printing):
    note = "Both armies, and room to write down the result."

    def __init__(self, window: Window, campaign: Campaign) -> None:
        super().__init__(window, "Print the order of battle", unused_path("order-of-battle", ".pdf"))
        self.campaign = campaign

    def sheet(self) -> bytes:
        from siege.sheets.muster import muster_sheet

        return muster_sheet(self.campaign, self.paper)
