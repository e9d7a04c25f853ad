"""Where the selected bastion may go, found a little in each frame."""

from msgspec.structs import replace

from siege.table.shapes import Point
from siege.works.layout import Group, Layout, Ref
from siege.works.region import Region, Search, standing

AT_FIRST, AT_REST, IN_A_DRAG = 0.04, 0.01, 0.001
"""Seconds of searching in one frame."""
KEPT = 16


class Shading:
    def __init__(self) -> None:
        self._searches: dict[object, Search] = {}
        self._for: tuple[Layout, int] | None = None
        self._search: Search | None = None

    @property
    def region(self) -> Region | None:
        return self._search.region if self._search else None

    @property
    def is_searching(self) -> bool:
        return bool(self._search and not self._search.done)

    def allows(self, centre: Point) -> bool:
        """Exactly, where the region is only right to within a pace."""
        return bool(self._search and self._search.objection(centre) is None)

    def update(self, layout: Layout, selected: Ref | None, dragging: bool) -> bool:
        """`layout` is as it stood before any drag. Says whether there is something new to draw."""
        before = self.region, self.is_searching
        if not selected or selected.group is not Group.BASTION:
            self._for = self._search = None
        elif self._for != (layout, selected.index):
            self._for = layout, selected.index
            self._search = self._search_for(layout, selected.index)
        elif self._search and not self._search.done:
            self._search.advance(IN_A_DRAG if dragging else AT_REST)
        return before != (self.region, self.is_searching)

    def _search_for(self, layout: Layout, index: int) -> Search:
        """Moving the bastion itself seldom changes its region, so an earlier search may serve."""
        key = replace(layout.placed(index, 0j), name=""), index, standing(layout, index)
        if key not in self._searches:
            self._searches = dict(list(self._searches.items())[-KEPT:])
            self._searches[key] = Search(layout, index)
            self._searches[key].advance(AT_FIRST)
        return self._searches[key]
