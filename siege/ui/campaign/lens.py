"""The campaign's map at any zoom. A close view is engraved in another process, and stretched until that is ready."""

import pygame
from pygame import Rect, Surface

from siege.campaign.state import Campaign
from siege.draw.mediterranean import Projection
from siege.draw.mediterranean_pieces import Drawing, drawing, standings
from siege.draw.mediterranean_sheet import Standing, glow, sheet, stretch
from siege.draw.palette import liveries
from siege.ui.table_view import REST
from siege.ui.window import Window


class Lens:
    """`view` is the part of the map that is to be shown."""

    def __init__(self, window: Window, view: Projection) -> None:
        self.window, self.view = window, view
        self._order: tuple[Projection, object] | None = None
        self._rested = 0
        self._whole: tuple[object, Surface] | None = None
        self._close: tuple[Projection, object, Surface] | None = None
        self._drawn: tuple[object, Drawing] | None = None
        self._glow: tuple[object, Surface] | None = None

    def drawing(self, campaign: Campaign) -> Drawing:
        """Ask in every frame."""
        tints = standings(campaign)
        is_sharp = self.view.zoom == 1 or self._is_engraved(tints)
        pieces = campaign.provinces, campaign.wars, campaign.leaders, campaign.expeditions, campaign.revolt
        rome = campaign.reserve, campaign.shut_in, campaign.blockaded, campaign.ending
        look = self.view, is_sharp, pieces, rome, liveries()
        if not self._drawn or self._drawn[0] != look:
            self._drawn = look, drawing(campaign, self.view, self._sheet(tints, is_sharp))
        return self._drawn[1]

    def _is_engraved(self, tints: dict[str, Standing]) -> bool:
        if self._close and self._close[:2] == (self.view, tints):
            return True
        if self._order != (self.view, tints):
            self._order, self._rested = (self.view, tints), 0
        self._rested += 1
        self.window.stay_awake()
        if self._rested > REST and (pixels := self.window.engraver.answer("", self._order, 0)):
            self._close = self.view, tints, pygame.image.frombytes(pixels, self.view.size, "RGB").convert()
            return True
        return False

    def _sheet(self, tints: dict[str, Standing], is_sharp: bool) -> Surface:
        view, whole = self.view, self.view.whole
        if not self._whole or self._whole[0] != (whole, tints):
            self._whole = (whole, tints), sheet(whole, tints)
        if view.zoom == 1:
            return self._whole[1].copy()
        if is_sharp and self._close:
            return self._close[2].copy()
        rough = Surface(view.size, depth=32)
        stretch(self._whole[1], Rect((0, 0), whole.size), whole, rough, view)
        if self._close and self._close[1] == tints:
            stretch(self._close[2], self._close[2].get_rect(), self._close[0], rough, view)
        return rough

    def light(self, surface: Surface, name: str) -> None:
        """Brightens a province on a surface the size of the view."""
        light, box = glow(self.view.whole, name)
        if self.view.zoom > 1:
            if not self._glow or self._glow[0] != (self.view, name):
                self._glow = (self.view, name), Surface(self.view.size, depth=32)
                stretch(light, box, self.view.whole, self._glow[1], self.view)
            light, box = self._glow[1], self._glow[1].get_rect()
        surface.blit(light, box, special_flags=pygame.BLEND_RGB_ADD)
