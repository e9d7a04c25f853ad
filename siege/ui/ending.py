"""Who holds Rome, and why."""

from collections.abc import Callable

from pygame import Rect

from siege.draw.palette import LIVERY
from siege.ui.dialogs import Dialog
from siege.ui.kit import Kit, plain, rule_link
from siege.ui.theme import WELL
from siege.ui.window import Window
from siege.words.ending import Report


class Ending(Dialog):
    def __init__(
        self, window: Window, report: Report, done: Callable[[], object], replay: Callable[[], object] | None = None
    ) -> None:
        super().__init__(window)
        self.report, self.done, self.replay = report, done, replay

    def build(self, kit: Kit) -> None:
        report = self.report
        turning = 34 + 20 * (len(report.turning) + 1) if report.turning else 0
        box = kit.centred(760, 484 + turning)
        kit.plate(box)
        kit.plate((box.x + 1, box.y + 1, box.w - 2, 6), LIVERY[report.winner].main, None)
        body = Rect(box.x + 32, box.y + 20, box.w - 64, box.h - 92)
        kit.label((body.x, body.y, body.w, 96), report.headline, "display")
        why = f"<b>{plain(report.holder)}</b><br>{plain(report.why)} {rule_link(report.rule)}"
        kit.text((body.x, body.y + 104, body.w, 120), why, "prose")
        half = body.w // 2 - 8
        with kit.alike():
            for number, side in enumerate(report.sides):
                column = Rect(body.x + number * (half + 16), body.y + 228, half, body.h - 228 - turning)
                kit.plate(column, WELL, None)
                kit.plate((*column.topleft, half, 3), LIVERY[side.side].main, None)
                kit.label((column.x + 12, column.y + 10, half - 24, 24), side.name, "name")
                words = f"{plain(side.losses)}<br><br>{plain(side.luck)}"
                kit.text((column.x + 12, column.y + 38, half - 24, column.h - 42), words)
        if turning:
            kit.label((body.x, body.bottom - turning + 10, body.w, 24), "Turning points", "heading")
            lines = "<br>".join(plain(point.words) for point in report.turning)
            kit.text((body.x, body.bottom - turning + 38, body.w, turning - 34), lines)
        answers = {"Main menu": self.done, "See the table": self.window.close}
        self.buttons(kit, body, answers | ({"Replay": self.replay} if self.replay else {}))
