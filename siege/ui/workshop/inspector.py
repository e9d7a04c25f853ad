"""The panel in which figures are typed."""

from collections.abc import Callable
from functools import partial

from pygame import Rect
from pygame_gui.elements import UITextEntryLine

from siege.ui.dialogs import UNITS
from siege.ui.kit import Kit
from siege.ui.workshop.draft import Draft, Unfit
from siege.ui.workshop.figures import Field, rows
from siege.ui.workshop.pencil import Pencil

HEIGHT = 232
ROW, LABEL = 31, 72

Guard = Callable[[Callable[[], object]], object]
"""Does something, and tells the user if it raises `Unfit`."""


class Inspector:
    """What is typed is taken on Enter or Tab, or when its box loses the keyboard."""

    def __init__(self, pencil: Pencil, guard: Guard) -> None:
        self.pencil, self.guard = pencil, guard
        self.draft: Draft = pencil.draft
        self._boxes: list[tuple[UITextEntryLine, Field]] = []
        self._showing: object = None
        self._focused: UITextEntryLine | None = None

    @property
    def is_typing(self) -> bool:
        return self._with_keyboard is not None

    @property
    def _with_keyboard(self) -> UITextEntryLine | None:
        return next((box for box, _ in self._boxes if box.is_focused), None)

    def build(self, kit: Kit, box: Rect) -> None:
        self._kit, self._box, self._showing = kit.part(), box, None
        self._boxes = []

    def commit(self) -> None:
        """Raises `Unfit`, and puts the old figure back, if what was typed will not do."""
        for box, field in self._boxes:
            if (text := box.get_text()) != field.value:
                box.set_text(field.value)
                try:
                    self.draft.change(field.put(text))
                except Unfit as error:
                    raise Unfit(f"{field.label}: {error}") from None
                return

    def enter(self, by: int) -> None:
        """Take what was typed, and go on so many boxes; or, with none, give up the keyboard."""
        at = next((n for n, (box, _) in enumerate(self._boxes) if box.is_focused), -1)
        self.commit()
        self._show()
        self._focus(self._boxes[(at + by) % len(self._boxes)][0] if by else None)

    def abandon(self) -> None:
        for box, field in self._boxes:
            box.set_text(field.value)
        self._focus(None)

    def _focus(self, box: UITextEntryLine | None) -> None:
        self._kit.manager.set_focus_set(box)
        self._focused = box
        if box:
            box.select_range = [0, len(box.get_text())]
            box.cursor_has_moved_recently = True

    def refresh(self) -> None:
        if self._with_keyboard is not self._focused:
            self.guard(self.commit)
        if not self.pencil.is_moving:
            self._show()
        # A click selects the whole figure, once the button is up and can no longer move the caret.
        focused = self._with_keyboard
        if focused and focused is not self._focused and not focused.selection_in_progress:
            self._focus(focused)
        elif not focused:
            self._focused = None

    def _show(self) -> None:
        draft, kit, box = self.draft, self._kit, self._box
        if (showing := (draft.layout, draft.selected, draft.corner, draft.unit)) == self._showing:
            return
        self._showing, listed = showing, rows(draft)
        fields = [field for row in listed for field in row]
        frame = [(field.label, field.options and (field.value, dict(field.options))) for field in fields]
        if not kit.renew((draft.selected, draft.unit, frame)):
            typed = [field for field in fields if not field.options]
            self._boxes = [(entry, field) for (entry, _), field in zip(self._boxes, typed, strict=True)]
            for entry, field in self._boxes:
                if entry.get_text() != field.value:
                    entry.set_text(field.value)
            return
        self._boxes = []
        title = draft.selected.group.title() if draft.selected else "The table"
        kit.label((box.x, box.y, 90, 28), title, "heading")
        kit.label((box.x + 92, box.y + 3, 110, 24), f"in {UNITS[draft.unit].lower()}", "dim")
        if draft.selected:
            kit.button((box.right - 120, box.y + 2, 54, 25), "Copy", partial(self.guard, self.pencil.duplicate))
            kit.button((box.right - 62, box.y + 2, 62, 25), "Delete", partial(self.guard, self.pencil.delete))
        for number, row in enumerate(listed):
            width = (box.w + 8) // len(row)
            for column, field in enumerate(row):
                self._field(
                    Rect(box.x + width * column, box.y + 34 + ROW * number, width - 8, ROW - 3), field, len(row)
                )
        self._focus(None)

    def _field(self, box: Rect, field: Field, among: int) -> None:
        kit = self._kit
        label = 162 if len(field.label) > 14 else 42 if field.options and among > 1 else LABEL
        kit.label((box.x, box.y, label, box.h), field.label, "dim")
        room = box.x + label, box.y, box.w - label, box.h
        if field.options:
            kit.choice(room, field.options, field.value, partial(self._choose, field.label))
        else:
            self._boxes.append((kit.entry(room, field.value, lambda _: None), field))

    def _choose(self, label: str, value: object) -> None:
        field = next(field for row in rows(self.draft) for field in row if field.label == label)
        self.draft.corner = None
        self.guard(lambda: self.draft.change(field.put(value)))
