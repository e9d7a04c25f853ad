"""The part of the window that shows a campaign: the turn along the top, the map, and the figures of what is on it."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from siege.campaign.cards import PROVINCES
from siege.campaign.pieces import ITALY, SENATE
from siege.campaign.state import Campaign, Phase
from siege.draw.mediterranean import Projection
from siege.draw.mediterranean_pieces import Drawing, drawing
from siege.draw.mediterranean_sheet import glow
from siege.draw.palette import BACKDROP, GOLD, SELECTED
from siege.ui.campaign import markup
from siege.ui.kit import Event, Kit, plain
from siege.ui.theme import BRONZE
from siege.words.campaign_board import accounts
from siege.words.campaign_guide import particulars, subject_name

TOP, FOOT, RIGHT, STRIP = 52, 28, 400, 196


def dossier(campaign: Campaign, subject: str) -> list[str]:
    """All that there is to know of something on the map, as markup. A rebel's province shows his accounts too."""
    governors = [each.governor for each in campaign.provinces if each.name == subject]
    sums = [markup.row(each.title, each.lines) for each in accounts(campaign) if each.subject in (subject, *governors)]
    words = [plain(line) for line in particulars(campaign, subject)]
    return [*words[:1], *sums, *words[1:]]


class Board:
    """`panel` is the column on the right and `corner` the room under the map, which are the screen's own to fill.

    `chosen` is what was last clicked, and `pick` is told of each click.
    """

    def __init__(self, pick: Callable[[str], object] = lambda _: None) -> None:
        self.pick, self.chosen, self.pointed = pick, SENATE, ""
        self._drawn: tuple[object, Drawing] | None = None

    def build(self, kit: Kit) -> None:
        width, strip = kit.width - RIGHT, kit.height - FOOT - STRIP
        self.viewport = kit.pixels((0, TOP, width, strip - TOP))
        self._view, half = Projection(*self.viewport.size), width // 2
        side = Rect(width, TOP, RIGHT, kit.height - TOP - FOOT)
        plates = (0, 0, kit.width, TOP), side, (0, strip, half, STRIP), (half, strip, width - half, STRIP)
        for plate in (*plates, (0, kit.height - FOOT, kit.width, FOOT)):
            kit.plate(plate)
        self.panel, self.corner = side.inflate(-28, -20), Rect(plates[2]).inflate(-24, -12)
        self._ledger_box = Rect(plates[3]).inflate(-24, -12)
        self._bar, self._ledger = kit.part(), kit.part()

    def show(self, campaign: Campaign) -> None:
        self.campaign = campaign
        pieces = campaign.provinces, campaign.wars, campaign.leaders, campaign.expeditions, campaign.revolt
        look = self._view, pieces, campaign.reserve, campaign.shut_in, campaign.blockaded, campaign.ending
        if not self._drawn or self._drawn[0] != look:
            self._drawn = look, drawing(campaign, self._view)
        self._show_bar(self._bar, campaign)
        subject = self.pointed or self.chosen
        if self._ledger.renew((subject, look, campaign.senators, campaign.omens)):
            if not (lines := dossier(campaign, subject)):
                subject, lines = SENATE, dossier(campaign, SENATE)
            box = self._ledger_box
            self._ledger.label((box.x, box.y, box.w - 150, 26), subject_name(subject), "heading")
            self._ledger.label((box.right - 150, box.y + 3, 150, 22), "Point at the map, or click", "dim")
            self._ledger.text((box.x, box.y + 28, box.w, box.h - 28), "<br>".join(lines), "small")

    def _show_bar(self, kit: Kit, campaign: Campaign) -> None:
        figures = {
            "Treasury": f"{campaign.treasury:,} T".replace("-", "−"),
            "Unrest": str(campaign.unrest),
            "Active wars": f"{len(campaign.active_wars)}{' + revolt' * bool(campaign.revolt)}",
        }
        if not kit.renew((figures, campaign.turn, campaign.phase, campaign.settings)):
            return
        last = campaign.settings.last_turn
        kit.label((14, 4, 226, 26), campaign.settings.name, "heading")
        kit.label((14, 28, 226, 20), f"Turn {campaign.turn}" + f" of {last}" * (not campaign.revolt), "dim")
        width = (kit.width - RIGHT - 250) // len(Phase)
        for number, phase in enumerate(Phase):
            box, now = Rect(244 + width * number, 12, width - 4, 28), phase is campaign.phase
            kit.plate(box, (107, 82, 38) if now else BACKDROP, GOLD if now else BRONZE)
            kit.label(box, phase.title(), "phase" if now else "caption")
        for number, (name, value) in enumerate(figures.items()):
            x = kit.width - RIGHT + 14 + 128 * number
            kit.label((x, 4, 124, 18), name, "dim")
            kit.label((x, 21, 124, 26), value, "heading")

    def subject_at(self, pixel: tuple[int, int]) -> str:
        if not self._drawn or not self.viewport.collidepoint(pixel):
            return ""
        x, y = pixel[0] - self.viewport.x, pixel[1] - self.viewport.y
        region = self._view.region_at(complex(x, y))
        counters = (subject for place, subject in self._drawn[1].counters if place.collidepoint(x, y))
        return next(counters, SENATE if region == ITALY else region)

    def place_of(self, subject: str) -> list[Rect]:
        """Its counters, in the window's pixels."""
        counters = self._drawn[1].counters if self._drawn else []
        return [place.move(self.viewport.topleft) for place, each in counters if each == subject]

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self.pointed = self.subject_at(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and self.viewport.collidepoint(event.pos):
            self.chosen = self.subject_at(event.pos) or SENATE
            self.pick(self.chosen)

    def draw(self, surface: Surface) -> None:
        assert self._drawn
        surface.blit(self._drawn[1].picture, self.viewport)
        if self.pointed in PROVINCES:
            light, box = glow(self._view, self.pointed)
            surface.blit(light, box.move(self.viewport.topleft), special_flags=pygame.BLEND_RGB_ADD)
        width = round(2 * self._view.unit)
        for place in self.place_of(self.pointed or self.chosen):
            pygame.draw.rect(surface, SELECTED, place.inflate(width, width).move(-1, -1), width, 2 * width)
