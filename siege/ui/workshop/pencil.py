"""The mouse and the keys, as they add, select and change the parts of a layout."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from siege.table.shapes import Point, dot, unit
from siege.table.surface import Edge
from siege.table.terrain import TerrainKind
from siege.table.units import Unit
from siege.ui.kit import Event
from siege.ui.table_view import TableView
from siege.ui.window import Key
from siege.ui.workshop.draft import Draft
from siege.ui.workshop.grips import Grip, Pull, grips, pulled, with_points
from siege.ui.workshop.shading import Shading
from siege.works import editing
from siege.works.editing import points_of
from siege.works.layout import Group, Layout, Part, Ref, Route
from siege.works.survey import on_table

GRIP, MAGNET, SLIP = 7, 14, 4
"""Pixels, at the window's smallest: a grip's reach, the shading's pull, and how far a click may stray."""
PAUSE = 0.15
"""Seconds for which a drag must rest before the panels catch up, which takes a frame."""
STEPS = {Unit.PACES: 10, Unit.MM: 2, Unit.CM: 0.2, Unit.IN: 0.1}
"""What the mouse rounds to."""


class Hold(NamedTuple):
    """A drag: the layout as it began, the part and grip taken, and where."""

    layout: Layout
    ref: Ref
    grip: Grip | None
    start: Point


class Pencil:
    """`tool` is what the next click adds, and `kind` the terrain that it would be. Any edit may raise `Unfit`."""

    def __init__(self, draft: Draft, view: TableView) -> None:
        self.draft, self.view, self.shading = draft, view, Shading()
        self.tool: Group | None = None
        self.kind = TerrainKind.WOOD
        self.hold: Hold | None = None
        self.moved = self._adding = False
        self.still = 0.0
        """Seconds for which a drag has rested."""

    @property
    def is_moving(self) -> bool:
        return self.moved and self.still <= PAUSE

    @property
    def pace(self) -> float:
        """Paces to a pixel of the smallest window."""
        return self.view.size / self.view.camera.scale

    @property
    def pointer(self) -> Point | None:
        camera = self.view.camera
        return camera.to_table(self.view.pointer) if camera.viewport.collidepoint(self.view.pointer) else None

    @property
    def grips(self) -> list[Grip]:
        part = self.draft.part
        return grips(part, 1.6 * GRIP * self.pace) if part and not self.tool else []

    def shortcuts(self) -> Sequence[Key]:
        ways = ("Up", 1j), ("Down", -1j), ("Left", -1), ("Right", 1)
        turns = ("Q", 15), ("E", -15), ("Shift+Q", 1), ("Shift+E", -1)
        return (
            Key("B", "Add a bastion (Shift-click adds several)", partial(self.take, Group.BASTION)),
            Key("R", "Add a road, or lay one again", partial(self.take, Group.ROAD)),
            Key("G", "Add terrain", partial(self.take, Group.TERRAIN)),
            Key("Drag", "Move a part; by a grip, resize, turn or bend it"),
            Key("Alt-drag", "The same, without snapping"),
            Key("Tab", "Select the next part (Shift: the one before)", partial(self._cycle, 1)),
            Key("Shift+Tab", "", partial(self._cycle, -1)),
            Key("Arrows", "Nudge it (Shift: finely)"),
            *(Key(name, "", partial(self._nudge, way)) for name, way in ways),
            *(Key(f"Shift+{name}", "", partial(self._nudge, way / 10)) for name, way in ways),
            Key("Q E", "Turn it (Shift: finely)"),
            *(Key(name, "", partial(self._turn, degrees)) for name, degrees in turns),
            Key("Ctrl+D", "Duplicate it", self.duplicate),
            Key("Delete", "Delete it, or its chosen point", self.delete),
            Key("Backspace", "", self.delete),
        )

    def shade(self) -> bool:
        """For the bastion in hand, or for an end bastion that is about to be added. Says whether that changed."""
        layout, ref = self.hold.layout if self.hold else self.draft.layout, self.draft.selected
        if self.tool and not self.hold:
            is_an_end = self.tool is Group.BASTION and len(layout.bastions) < 2
            layout, ref = editing.with_bastion(layout, layout.table.centre) if is_an_end else (layout, None)
        return self.shading.update(layout, ref, self.moved)

    def take(self, tool: Group) -> None:
        self.tool = None if tool is self.tool else tool
        if self.view.measuring:
            self.view.toggle_tape()

    def let_go(self) -> bool:
        """Of the drag, or else the tool, or else the selection. Says whether there was any."""
        held = bool(self.hold or self.tool or self.draft.selected)
        if self.hold:
            self.hold, self.moved = None, False
            self.draft.revert()
        elif self.tool:
            self.tool = None
        else:
            self.draft.deselect()
        return held

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and (point := self.pointer) is not None:
            self._press(point)
        elif event.type == pygame.MOUSEMOTION and self.hold:
            self._drag(self.hold, self.view.camera.to_table(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self.hold:
            self._release(self.hold)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 3:
            self.let_go()

    def added(self, point: Point) -> tuple[Layout, Ref]:
        """What the tool would make of a click there."""
        layout, point = self.draft.settled, self._on_table(self._snapped(point))
        if self.tool is Group.TERRAIN:
            return editing.with_terrain(layout, point, self.kind)
        return (editing.with_road if self.tool is Group.ROAD else editing.with_bastion)(layout, point)

    def _press(self, point: Point) -> None:
        draft, ref = self.draft, self.draft.selected
        near = [grip for grip in self.grips if abs(grip.at - point) <= GRIP * self.pace]
        grip = min(near, key=lambda grip: abs(grip.at - point), default=None)
        layout, self._adding = draft.layout if grip else draft.settled, bool(self.tool)
        if self.tool:
            layout, ref = self.added(point)
            self.tool = self.tool if pygame.key.get_mods() & pygame.KMOD_SHIFT else None
        elif not grip:
            listed = editing.with_roads_listed(layout)
            ref = editing.part_at(listed, point, rather=ref) or editing.part_at(listed, point, SLIP * self.pace)
            layout = listed if ref and ref.group is Group.ROAD else layout
        draft.show(layout)
        draft.select(ref, grip.number if grip and grip.pull is Pull.POINT else None)
        self.hold, self.moved = Hold(layout, ref, grip, point) if ref else None, False
        self.shade()

    def _drag(self, hold: Hold, point: Point) -> None:
        self.still = 0.0
        self.moved = self.moved or abs(point - hold.start) > SLIP * self.pace
        if not self.moved:
            return
        part, grip, by = hold.layout.part(hold.ref), hold.grip, point - hold.start
        if grip is None:
            part = self._carried(hold, by)
        elif grip.pull in (Pull.SIZE, Pull.TURN):
            part = pulled(part, grip, grip.at + self._on_table(point) - hold.start, self._rounded, 1 if _free() else 5)
        else:
            to = self._on_table(self._snapped(grip.at + by), 0 if _free() else GRIP * self.pace)
            part = pulled(part, grip, to, self._rounded, 1)
            points = points_of(part)
            self.draft.corner = min(range(len(points)), key=lambda n: abs(points[n] - to))
        self.draft.show(hold.layout.replaced(hold.ref, part))

    def _release(self, hold: Hold) -> None:
        """A mere click on a road that was laid for the map settles nothing, so that road still follows its wall."""
        moved, self.hold, self.moved = self.moved, None, False
        if self._adding and not moved and hold.ref.group is Group.BASTION:
            self.draft.show(hold.layout.replaced(hold.ref, self._carried(hold, 0j)))
        if moved or self._adding:
            self.draft.settle()

    def _carried(self, hold: Hold, by: Point) -> Part:
        part, table = hold.layout.part(hold.ref), hold.layout.table
        if isinstance(part, Route):
            # A road that reaches an edge slides along it.
            ends = part.points[0], part.points[-1]
            for edge in [edge for edge in Edge if any(abs(table.distance(end, edge)) < 1 for end in ends)][:1]:
                by -= edge.inward * dot(by, edge.inward)
            return part.shifted(self._on_table(ends[0] + self._snapped(by)) - ends[0])
        centre = self._on_table(self._snapped(part.form.centre + by))
        if hold.ref.group is Group.BASTION and not _free():
            over = [limit.move for limit in on_table(hold.layout, part.form.at(centre)) if limit.excess > 0]
            centre = self._attracted(centre + sum(over))
        return replace(part, form=part.form.at(centre))

    def _attracted(self, centre: Point) -> Point:
        """Just inside the shading, if it is just outside: at a round figure if one will do."""
        region = self.shading.region
        edge = region.nearest(centre) if region else None
        if region is None or edge is None or not 0 < abs(edge - centre) < MAGNET * self.pace:
            return centre
        inward, step = unit(edge - centre), self.draft.scale.to_paces(STEPS[self.draft.unit])
        rounder = [
            self._snapped(edge),
            complex(round(edge.real), round(edge.imag)),
            self._snapped(edge + inward * step),
        ]
        likely = [spot for spot in (*rounder, edge + inward / 2) if abs((region.nearest(spot) or 0) - spot) < 0.1]
        return next(filter(self.shading.allows, likely), centre)

    def _rounded(self, paces: float) -> float:
        step = self.draft.scale.to_paces(STEPS[self.draft.unit] / (10 if _free() else 1))
        return round(round(paces / step) * step, 9)

    def _snapped(self, point: Point) -> Point:
        return complex(self._rounded(point.real), self._rounded(point.imag))

    def _on_table(self, point: Point, pull: float = 0) -> Point:
        """No further out than the edge, and right on it if it is within `pull`."""
        table = self.draft.layout.table
        for edge in Edge:
            if (inside := table.distance(point, edge)) < pull:
                point -= edge.inward * inside
        return point

    def _put(self, part: Part) -> None:
        assert self.draft.selected
        self.draft.change(self.draft.layout.replaced(self.draft.selected, part))

    def _cycle(self, by: int) -> None:
        self.draft.revert()
        if refs := self.draft.layout.refs:
            at = refs.index(self.draft.selected) + by if self.draft.selected else min(by, 0)
            self.draft.select(refs[at % len(refs)])

    def _nudge(self, way: Point) -> None:
        part, corner = self.draft.part, self.draft.corner
        by = way * self.draft.scale.to_paces(STEPS[self.draft.unit])
        if part and corner is not None:
            self._put(with_points(part, tuple(at + by * (n == corner) for n, at in enumerate(points_of(part)))))
        elif part:
            self._put(part.shifted(by))

    def _turn(self, degrees: float) -> None:
        if (part := self.draft.part) and not isinstance(part, Route):
            self._put(replace(part, form=part.form.turned(degrees)))

    def duplicate(self) -> None:
        draft, layout = self.draft, self.draft.layout
        if (ref := draft.selected) and (part := draft.part):
            start = part.points[0] if isinstance(part, Route) else part.form.centre
            copy = part.shifted(400 if start.real < layout.table.centre.real else -400)
            draft.change(layout.added(replace(copy, name=layout.fresh_name(part.name[:190].rstrip("0123456789 ")))))
            draft.select(Ref(ref.group, len(layout.parts(ref.group))))

    def delete(self) -> None:
        draft, corner = self.draft, self.draft.corner
        if draft.part and corner is not None:
            points = points_of(draft.part)
            self._put(with_points(draft.part, points[:corner] + points[corner + 1 :]))
            draft.corner = None
        elif draft.selected:
            draft.change(draft.layout.removed(draft.selected))
            draft.select(None)


def _free() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_ALT)
