"""pygame_gui's widgets, placed in units that grow with the window, each with what it does."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any, TypeVar

import pygame
import pygame_gui
from pygame import Rect, Surface
from pygame.typing import RectLike
from pygame_gui import UIManager
from pygame_gui.core import ObjectID, UIElement
from pygame_gui.elements import (
    UIButton,
    UIDropDownMenu,
    UIHorizontalSlider,
    UIImage,
    UILabel,
    UISelectionList,
    UITextEntryLine,
)

from siege.draw.palette import Colour, css
from siege.rulebook import rule
from siege.ui.faces import Face, Faces
from siege.ui.text_box import TextBox
from siege.ui.theme import BRONZE, PLATE, SMALLEST

T = TypeVar("T")
W = TypeVar("W", bound=UIElement)
Event = pygame.event.Event

_ANSWERED = (
    pygame_gui.UI_BUTTON_PRESSED,
    pygame_gui.UI_DROP_DOWN_MENU_CHANGED,
    pygame_gui.UI_HORIZONTAL_SLIDER_MOVED,
    pygame_gui.UI_SELECTION_LIST_NEW_SELECTION,
    pygame_gui.UI_SELECTION_LIST_DOUBLE_CLICKED_SELECTION,
    pygame_gui.UI_TEXT_ENTRY_CHANGED,
)


def plain(text: str) -> str:
    """Text as it is, for a text box."""
    return escape(text, quote=False)


def tinted(html: str, colour: Colour) -> str:
    return f'<font color="{css(colour)}">{html}</font>'


def rule_link(id: str, text: str = "") -> str:
    """Opens the rulebook at that rule. Without text, it shows the rule's title."""
    return f'<a href="{id}">{plain(text or rule(id).title)}</a>'


class Kit:
    """Makes widgets and remembers them, so that one part of a screen can be cleared and made again.

    A `style` is a class in the theme, without its `@`. `text_scale` is for text that is drawn without a widget.
    """

    def __init__(self, manager: UIManager, faces: Faces) -> None:
        self.manager, self._faces = manager, faces
        self.scale, self.text_scale = faces.scale, faces.scale * faces.zoom
        sizes = zip(manager.window_resolution, SMALLEST, strict=True)
        self.width, self.height = (max(int(pixels / self.scale), least) for pixels, least in sizes)
        self._widgets: dict[UIElement, Callable[[Event], object] | None] = {}
        self._plates: list[tuple[Colour, Rect]] = []
        self._parts: list[Kit] = []
        self._showing: object = self
        self._alike: dict[str, list[tuple[RectLike, str]]] | None = None

    def part(self) -> "Kit":
        self._parts.append(Kit(self.manager, self._faces))
        return self._parts[-1]

    def clear(self) -> None:
        for part in self._parts:
            part.clear()
        for widget in self._widgets:
            widget.kill()  # type: ignore[no-untyped-call]
        self._widgets, self._plates, self._parts = {}, [], []

    def renew(self, showing: object) -> bool:
        """Clears it, and says so, unless that is what it already shows."""
        if showing == self._showing:
            return False
        self.clear()
        self._showing = showing
        return True

    def answer(self, event: Event) -> None:
        """Do what a widget was made to do."""
        if event.type in _ANSWERED:
            if handler := self._widgets.get(event.ui_element):
                handler(event)
            else:
                for part in list(self._parts):
                    part.answer(event)

    def fold_lists(self) -> bool:
        """Close any drop-down list that is open, and say whether one was."""
        menus = (widget for widget in self._widgets if isinstance(widget, UIDropDownMenu))
        dropped = [menu.current_state for menu in menus if menu.current_state is menu.menu_states["expanded"]]
        for state in filter(None, dropped):
            state.should_transition = True
        return bool(dropped) or any(part.fold_lists() for part in self._parts)

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def text_px(self, units: float) -> int:
        return round(units * self.text_scale)

    def pixels(self, rect: RectLike) -> Rect:
        box = Rect(rect)
        left, top = self.px(box.left), self.px(box.top)
        width, height = self.manager.window_resolution
        right = max(self.px(box.right), width * (box.right == self.width))
        bottom = max(self.px(box.bottom), height * (box.bottom == self.height))
        return Rect(left, top, right - left, bottom - top)

    def centred(self, width: int, height: int) -> Rect:
        return Rect((self.width - width) // 2, (self.height - height) // 2, width, height)

    def plate(self, rect: RectLike, colour: Colour = PLATE, edge: Colour | None = BRONZE) -> None:
        """A ground for widgets."""
        box, pen = self.pixels(rect), max(self.px(1), 1)
        self._plates.append((colour, box))
        if edge:
            # pygame's own outline comes out solid where little of it is within the clip.
            sides = [Rect(box.x, y, box.w, pen) for y in (box.top, box.bottom - pen)]
            sides += [Rect(x, box.y, pen, box.h) for x in (box.left, box.right - pen)]
            self._plates += [(edge, side.clip(box)) for side in sides]

    def plates(self) -> Iterator[tuple[Colour, Rect]]:
        """The pixels to fill, in order."""
        yield from self._plates
        for part in self._parts:
            yield from part.plates()

    def _keep(self, widget: W, handler: Callable[[Event], object] | None = None) -> W:
        self._widgets[widget] = handler
        return widget

    def _themed(self, style: str, face: Face) -> dict[str, Any]:
        return {"manager": self.manager, "object_id": ObjectID(self._faces.id(face), f"@{style}" if style else None)}

    def _fitted(
        self, texts: Iterable[str], kind: str, style: str, width: int, tallest: float
    ) -> tuple[Face, list[str]]:
        """Smaller if they are too long, and only then cut short."""
        lines = [" ".join(text.split())[:300] for text in texts]
        face = self._faces.fitting(kind, style, lines, width, tallest)
        return face, [self._faces.cut(line, face, width) for line in lines]

    def label(self, rect: RectLike, text: str, style: str = "") -> UILabel:
        box = self.pixels(rect)
        face, (text,) = self._fitted([text], "label", style, box.w, box.h * 0.8)
        # A line is taller than its letters.
        box.inflate_ip(0, max(self._faces.font(face).size(text)[1] - box.h, 0))
        return self._keep(UILabel(box, text, **self._themed(style, face)))

    def text(self, rect: RectLike, html: str, style: str = "") -> None:
        """Pass anything that is not markup through `plain`. It scrolls only if a smaller size would not fit either."""
        if self._alike is None:
            self._lay_out([(rect, html)], style)
        else:
            self._alike.setdefault(style, []).append((rect, html))

    @contextmanager
    def alike(self) -> Iterator[None]:
        """The texts of one style that are made within this all take the same size."""
        self._alike = texts = dict[str, list[tuple[RectLike, str]]]()
        try:
            yield
        finally:
            self._alike = None
        for style, parts in texts.items():
            self._lay_out(parts, style)

    def _lay_out(self, parts: Sequence[tuple[RectLike, str]], style: str) -> None:
        ladder = self._faces.ladder("text_box", style)

        def laid_out(face: Face) -> list[TextBox]:
            for _, html in parts:
                self._faces.font(face, bold="<b>" in html)
                self._faces.font(face, italic="<i>" in html)
            return [TextBox(html, self.pixels(rect), **self._themed(style, face)) for rect, html in parts]

        boxes, shrinking = laid_out(ladder[0]), 1.7 * (ladder[0].pixels / ladder[-1].pixels) ** 2
        is_close = all(box.depth < box.rect.h * shrinking + self.px(20) for box in boxes)
        for smaller in map(laid_out, ladder[1:] if is_close and any(box.scroll_bar for box in boxes) else ()):
            fits = not any(box.scroll_bar for box in smaller)
            for box in boxes if fits else smaller:
                box.kill()
            if fits:
                boxes = smaller
                break
        for box in boxes:
            self._keep(box)

    def image(self, rect: RectLike, picture: Surface) -> UIImage:
        """In the middle of the rectangle, at its own size."""
        return self._keep(UIImage(picture.get_rect(center=self.pixels(rect).center), picture, self.manager))

    def button(
        self,
        rect: RectLike,
        text: str,
        press: Callable[[], object] | None,
        style: str = "",
        tip: str | None = None,
        lit: bool = False,
    ) -> UIButton:
        """With nothing to `press`, it is disabled."""
        box = self.pixels(rect)
        room = box.w - self.px(18 if style == "row" else 10)
        face, (text,) = self._fitted([text], "button", style, room, box.h * 0.66)
        button = UIButton(box, text, tool_tip_text=tip and plain(tip), **self._themed(style, face))
        if press is None:
            button.disable()  # type: ignore[no-untyped-call]
        elif lit:
            button.select()  # type: ignore[no-untyped-call]
        return self._keep(button, press and (lambda _: press()))

    def choice(self, rect: RectLike, options: Mapping[T, str], chosen: T, choose: Callable[[T], object]) -> None:
        box, values = self.pixels(rect), list(options)
        face, texts = self._fitted(options.values(), "button", "", box.w - self.px(42), box.h * 0.66)
        items = [(text, str(number)) for number, text in enumerate(texts)]
        below = self.manager.window_resolution[1] - box.bottom
        upward = below < min(self.px(26) * len(items), box.top)
        menu = UIDropDownMenu(
            list(items),
            items[values.index(chosen)],
            box,
            expansion_height_limit=(box.top if upward else below) - self.px(8),
            **self._themed("upward" if upward else "", face),
        )
        self._keep(menu, lambda event: choose(values[int(event.selected_option_id)]))

    def listing(
        self,
        rect: RectLike,
        options: Mapping[T, str],
        choose: Callable[[T], object],
        chosen: T | None,
        take: Callable[[T], object] | None = None,
    ) -> UISelectionList:
        """A click is to `choose`, and a double click to `take`."""
        box = self.pixels(rect)
        values: dict[str, T] = {}
        face, texts = self._fitted(options.values(), "button", "", box.w - self.px(20) - 24, self.px(17))
        for value, text in zip(options, texts, strict=True):
            while text in values:
                text += " "
            values[text] = value

        def answer(event: Event) -> None:
            twice = event.type == pygame_gui.UI_SELECTION_LIST_DOUBLE_CLICKED_SELECTION
            (take if twice and take else choose)(values[event.text])

        lit = next((text for text, value in values.items() if value == chosen), None)
        listing = UISelectionList(box, list(values), default_selection=lit, **self._themed("", face))
        if lit and listing.scroll_bar:
            listing.scroll_bar.set_scroll_from_start_percentage(list(values).index(lit) / len(values) - 0.2)
        return self._keep(listing, answer)

    def slider(self, rect: RectLike, value: int, most: int, slide: Callable[[int], object]) -> UIHorizontalSlider:
        """From 0."""
        slider = UIHorizontalSlider(self.pixels(rect), value, (0, max(most, 1)), self.manager)
        return self._keep(slider, lambda event: slide(round(event.value)))

    def entry(self, rect: RectLike, text: str, change: Callable[[str], object]) -> UITextEntryLine:
        """It has the keyboard from the start."""
        box = self.pixels(rect)
        face = self._faces.fitting("text_entry_line", "", (), box.w, box.h * 0.56)
        entry = UITextEntryLine(box, initial_text=text, **self._themed("", face))
        entry.edit_position = len(text)
        self.manager.set_focus_set(entry)
        return self._keep(entry, lambda event: change(event.text))
