"""The layout in hand: what it was, what is selected in it, and the verdict on it."""

from pathlib import Path

from msgspec.structs import replace

from siege.table.units import Scale, Unit
from siege.works.editing import points_of
from siege.works.layout import MOST_PARTS, Group, Layout, Part, Ref
from siege.works.placement import Verdict, check


class Unfit(ValueError):
    """An edit that cannot be made. Its message says why, for the user."""


class Draft:
    """`unit` is what lengths are shown and typed in; the layout keeps the units of its file.

    `corner` is the chosen point of the selected road or outline. With `keeps_kind`, a big table stays big and a
    standard one standard.
    """

    def __init__(self, layout: Layout, unit: Unit, keeps_kind: bool = False) -> None:
        self.layout, self.unit, self.keeps_kind = layout, unit, keeps_kind
        self._judged: tuple[Layout, Unit, Verdict] | None = None
        self.begin(layout)

    def begin(self, layout: Layout, path: Path | None = None) -> None:
        """Start afresh, with nothing to undo."""
        self._vet(layout)
        self.layout = self.saved = self.settled = layout
        self.path = path
        self.select(None)
        self._past: list[tuple[Layout, Ref | None]] = []
        self._future: list[tuple[Layout, Ref | None]] = []
        if layout.scale.unit is not Unit.PACES:
            self.unit = layout.scale.unit

    @property
    def scale(self) -> Scale:
        return Scale(self.unit, self.layout.scale.base_width)

    @property
    def verdict(self) -> Verdict:
        """With its lengths in the unit that is shown."""
        if not self._judged or self._judged[0] is not self.layout or self._judged[1] is not self.unit:
            self._judged = self.layout, self.unit, check(replace(self.layout, scale=self.scale))
        return self._judged[2]

    @property
    def part(self) -> Part | None:
        return self.layout.part(self.selected) if self.selected else None

    @property
    def is_unsaved(self) -> bool:
        return self.settled != self.saved

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def select(self, ref: Ref | None, corner: int | None = None) -> None:
        self.selected, self.corner = ref, corner

    def deselect(self) -> None:
        self._restore(self.settled, None)

    def show(self, layout: Layout) -> None:
        """For now, as in a drag. `settle` keeps it and `revert` drops it. Raises `Unfit`."""
        self._vet(layout)
        self.layout = layout

    def settle(self) -> None:
        if self.layout != self.settled:
            self._past.append((self.settled, self.selected))
            self._future.clear()
        self._restore(self.layout, self.selected, self.corner)

    def revert(self) -> None:
        self._restore(self.settled, self.selected)

    def change(self, layout: Layout) -> None:
        """As one step to undo. Raises `Unfit`."""
        self.show(layout)
        self.settle()

    def undo(self) -> None:
        if self._past:
            layout, selected = self._past.pop()
            self._future.append((self.settled, selected))
            self._restore(layout, selected)

    def redo(self) -> None:
        if self._future:
            layout, selected = self._future.pop()
            self._past.append((self.settled, selected))
            self._restore(layout, selected)

    def _restore(self, layout: Layout, selected: Ref | None, corner: int | None = None) -> None:
        self.layout = self.settled = layout
        self.select(selected if selected in layout.refs else None)
        self.corner = corner if corner in range(len(points_of(self.part))) else None

    def _vet(self, layout: Layout) -> None:
        if self.keeps_kind and layout.is_big != self.layout.is_big:
            raise Unfit(f"This game needs a {'big' if self.layout.is_big else 'standard'} table.")
        if any(len(layout.parts(group)) > MOST_PARTS for group in Group):
            raise Unfit(f"A map holds at most {MOST_PARTS} each of bastions, roads and pieces of terrain.")
