"""pygame_gui's text box, without the blank line that it leaves after a line that just fits."""

from collections import deque

from pygame_gui.core.text import LineBreakLayoutRect, TextLayoutRect
from pygame_gui.elements import UITextBox


class _Pieces(deque[TextLayoutRect]):
    def append(self, piece: TextLayoutRect) -> None:
        # A break is given a width, and so would wrap on to a line of its own.
        if isinstance(piece, LineBreakLayoutRect):
            piece.width = 0
        super().append(piece)


class TextBox(UITextBox):
    @property
    def depth(self) -> int:
        """Of all its text, in pixels."""
        assert self.text_box_layout
        return self.text_box_layout.layout_rect.height

    def parse_html_into_style_data(self) -> None:
        self.parser.layout_rect_queue = _Pieces()
        super().parse_html_into_style_data()
