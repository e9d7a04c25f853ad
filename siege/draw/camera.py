"""Which part of the table is shown, where and how large. North is up."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect
from pygame.typing import RectLike

from siege.table.shapes import Point
from siege.table.surface import Table

Pixel = tuple[float, float]

BORDER = 40.0
"""Paces kept in view beyond each edge, for the table's wooden rim."""

CLOSEST = 2.5
"""The greatest scale, for a viewport up to 1080 pixels high."""


class Camera(Struct, frozen=True, dict=True):
    """`centre` is the point shown in the middle of the viewport, and `scale` is in pixels to a pace."""

    table: Table
    viewport: Rect
    centre: Point
    scale: float

    @classmethod
    def fit(cls, table: Table, viewport: RectLike) -> "Camera":
        """The whole table, as large as it will go."""
        view = Rect(viewport)
        across, down = max(view.w, 1) / (table.width + 2 * BORDER), max(view.h, 1) / (table.depth + 2 * BORDER)
        return cls(table, view, table.centre, min(across, down))

    @cached_property
    def origin(self) -> tuple[int, int]:
        """Where the south-west corner is: always on a whole pixel, so that painted ground can be reused in a pan."""
        view, centre = self.viewport, self.centre * self.scale
        return round(view.x + view.w / 2 - centre.real), round(view.y + view.h / 2 + centre.imag)

    def to_screen(self, point: Point) -> Pixel:
        x, y = self.origin
        return x + point.real * self.scale, y - point.imag * self.scale

    def to_table(self, pixel: Sequence[float]) -> Point:
        x, y = self.origin
        return complex(pixel[0] - x, y - pixel[1]) / self.scale

    @property
    def table_rect(self) -> Rect:
        """The pixels of the whole playing surface, in view or not."""
        width, depth = round(self.table.width * self.scale), round(self.table.depth * self.scale)
        return Rect(self.origin[0], self.origin[1] - depth, width, depth)

    def zoomed(self, factor: float, about: Sequence[float] | None = None) -> "Camera":
        """Closer by a factor, keeping still the point under a pixel (by default the middle one)."""
        pivot = self.centre if about is None else self.to_table(about)
        scale = self._allowed(self.scale * factor)
        return replace(self, scale=scale, centre=pivot + (self.centre - pivot) * (self.scale / scale)).clamped()

    def panned(self, by: Sequence[float]) -> "Camera":
        """With the table dragged so many pixels right and down."""
        return self.looking_at(self.centre - complex(by[0], -by[1]) / self.scale)

    def looking_at(self, point: Point) -> "Camera":
        return replace(self, centre=point).clamped()

    def resized(self, viewport: RectLike) -> "Camera":
        """The same view in another viewport."""
        whole = Camera.fit(self.table, viewport)
        zoom = self.scale / Camera.fit(self.table, self.viewport).scale
        return replace(whole, centre=self.centre, scale=whole.scale * zoom).clamped()

    def clamped(self) -> "Camera":
        """No further out than the whole table, and with no more beyond its rim in view than must be."""
        scale = self._allowed(self.scale)

        def within(at: float, length: float, pixels: int) -> float:
            slack = max(length / 2 + BORDER - pixels / scale / 2, 0)
            return min(max(at, length / 2 - slack), length / 2 + slack)

        x = within(self.centre.real, self.table.width, self.viewport.w)
        y = within(self.centre.imag, self.table.depth, self.viewport.h)
        return replace(self, scale=scale, centre=complex(x, y))

    def _allowed(self, scale: float) -> float:
        closest = CLOSEST * max(self.viewport.h / 1080, 1)
        return max(min(scale, closest), Camera.fit(self.table, self.viewport).scale)
