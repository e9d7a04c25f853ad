"""The part of the window that shows a campaign: the turn along the top, the map, and the figures of what is on it."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect, Surface

from siege.campaign.cards import PROVINCES
from siege.campaign.pieces import ITALY, SENATE
from siege.campaign.state import Campaign, Phase
from siege.draw.mediterranean import Projection
from siege.draw.mediterranean_pieces import Drawing
from siege.draw.palette import BACKDROP, GOLD, SELECTED
from siege.ui.campaign import markup
from siege.ui.campaign.lens import Lens
from siege.ui.kit import Event, Kit, plain
from siege.ui.table_view import ZOOM
from siege.ui.theme import BRONZE
from siege.ui.window import Key, Screen, Window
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

    def __init__(self, window: Window, pick: Callable[[str], object] = lambda _: None) -> None:
        self.pick, self.chosen, self.pointed = pick, SENATE, ""
        self.lens = Lens(window, Projection(1, 1))
        self._drawn: Drawing | None = None
        self._pointer, self._moving, self._subject = 0j, False, SENATE
        self._grabbed: complex | None = None

    def build(self, kit: Kit) -> None:
        width, strip = kit.width - RIGHT, kit.height - FOOT - STRIP
        self.viewport = kit.pixels((0, TOP, width, strip - TOP))
        if (whole := Projection(*self.viewport.size, kit.text_scale)) != self.lens.view.whole:
            self.lens.view = whole
        self._grabbed, half = None, width // 2
        side = Rect(width, TOP, RIGHT, kit.height - TOP - FOOT)
        plates = (0, 0, kit.width, TOP), side, (0, strip, half, STRIP), (half, strip, width - half, STRIP)
        for plate in (*plates, (0, kit.height - FOOT, kit.width, FOOT)):
            kit.plate(plate)
        self.panel, self.corner = side.inflate(-28, -20), Rect(plates[2]).inflate(-24, -12)
        self._ledger_box = Rect(plates[3]).inflate(-24, -12)
        self._bar, self._ledger = kit.part(), kit.part()

    def show(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._drawn = self.lens.drawing(campaign)
        self._show_bar(self._bar, campaign)
        # Laying out text would make a moving pointer stutter.
        self._subject = self._subject if self._moving else self.pointed or self.chosen
        subject, self._moving = self._subject, False
        if self._ledger.renew((subject, campaign)):
            if not (lines := dossier(campaign, subject)):
                subject, lines = SENATE, dossier(campaign, SENATE)
            box = self._ledger_box
            self._ledger.label((box.x, box.y, box.w - 210, 26), subject_name(subject), "heading")
            self._ledger.label((box.right - 206, box.y + 3, 206, 22), "Point or click; the wheel zooms", "dim")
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
        region = self.lens.view.region_at(complex(x, y))
        counters = (subject for place, subject in self._drawn.counters if place.collidepoint(x, y))
        return next(counters, SENATE if region == ITALY else region)

    def place_of(self, subject: str) -> list[Rect]:
        """Its counters, in the window's pixels."""
        counters = self._drawn.counters if self._drawn else []
        return [place.move(self.viewport.topleft) for place, each in counters if each == subject]

    def handle(self, event: Event) -> None:
        was, corner = self._pointer, complex(*self.viewport.topleft)
        self._pointer = complex(*event.pos) if hasattr(event, "pos") else was
        over = self.viewport.collidepoint(self._pointer.real, self._pointer.imag)
        if event.type == pygame.MOUSEMOTION and self._grabbed is not None:
            self.lens.view = self.lens.view.panned(self._pointer - was)
        elif event.type == pygame.MOUSEMOTION:
            self.pointed, self._moving = self.subject_at(event.pos), True
        elif event.type == pygame.MOUSEWHEEL and over:
            self.lens.view = self.lens.view.zoomed(ZOOM**event.y, self._pointer - corner)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3 and over:
            self._grabbed = self._pointer
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= 3 and self._grabbed is not None:
            is_click, self._grabbed = abs(self._pointer - self._grabbed) < 8 * self.lens.view.unit, None
            if is_click and event.button == 1:
                self.chosen = self.subject_at(event.pos) or SENATE
                self.pick(self.chosen)

    def shortcuts(self) -> Sequence[Key]:
        return (
            Key("Wheel, drag", "Zoom the map, and pan it"),
            Key("+", "Zoom in", partial(self._zoom, ZOOM)),
            Key("-", "Zoom out", partial(self._zoom, 1 / ZOOM)),
            Key("Home", "Show the whole map", partial(self._zoom, 0)),
        )

    def _zoom(self, factor: float) -> None:
        self.lens.view = self.lens.view.zoomed(factor, complex(*self.viewport.size) / 2)

    def draw(self, surface: Surface) -> None:
        assert self._drawn
        surface.blit(self._drawn.picture, self.viewport)
        shown = self.viewport.clip(surface.get_rect())
        if shown and self.pointed in PROVINCES and self._grabbed is None:
            self.lens.light(surface.subsurface(shown), self.pointed)
        width = round(2 * self.lens.view.unit)
        for place in self.place_of(self.pointed or self.chosen):
            pygame.draw.rect(surface, SELECTED, place.inflate(width, width).move(-1, -1), width, 2 * width)


class BoardScreen(Screen):
    """Its widgets lie over a `board`, which has the events that they leave."""

    board: Board

    def handle(self, event: Event) -> None:
        self.board.handle(event)

    def draw(self, surface: Surface) -> None:
        self.board.draw(surface)
