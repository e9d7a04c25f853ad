"""Showing the plates and widgets. In a drag few of them change, and to draw the rest would take a third of a frame."""

from pygame import Rect, Surface

from siege.ui.kit import Kit

_Piece = tuple[object, tuple[int, ...]]
"""A plate's colour or a widget's surface, and its pixels."""


class Panels:
    """pygame_gui gives a widget a new surface whenever its look changes, so that is what it is known by."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._shown: set[_Piece] = set()

    def draw(self, surface: Surface, spoilt: Rect | None) -> None:
        """Nothing outside `spoilt` has been drawn on since the last time. Without it, anything may have been."""
        plates, widgets = list(self._kit.plates()), self._kit.manager.get_sprite_group().visible
        shown: set[_Piece] = {(colour, tuple(rect)) for colour, rect in plates}
        shown |= {(image, (*rect.topleft, *image.size)) for image, rect, *_ in widgets}
        changed, self._shown = [Rect(rect) for _, rect in shown ^ self._shown], shown
        if spoilt is None or spoilt.collidelist([rect for _, rect in shown]) >= 0:
            changed = [surface.get_rect()]
        if changed:
            surface.set_clip(changed[0].unionall(changed))
            for colour, rect in plates:
                surface.fill(colour, rect)
            self._kit.manager.draw_ui(surface)
            surface.set_clip(None)
