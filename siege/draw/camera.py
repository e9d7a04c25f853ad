"""Which part of the table is shown, where and how large. North is up."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect
from pygame.typing import RectLike

from siege.table.shapes import Point
from siege.table.surface import Edge, Table
from siege.works.ground import Ground

Pixel = tuple[float, float]

BORDER = 40.0
"""Paces kept in view beyond each edge, for the table's wooden rim."""

OUTSKIRTS = 330.0
"""Paces of Rome that are shown behind the defender's edge of a field."""

CLOSEST = 2.5
"""The greatest scale, for a viewport up to 1080 pixels high."""


def extent(table: Table, rome: Edge | None) -> tuple[Point, Point]:
    """The south-west and north-east corners of all that lies inside the rim."""
    back = -rome.inward * OUTSKIRTS if rome else 0j
    low = complex(min(back.real, 0), min(back.imag, 0))
    return low, complex(table.width, table.depth) + back - low


class Camera(Struct, frozen=True, dict=True):
    """`centre` is the point shown in the middle of the viewport, and `scale` is in pixels to a pace.

    `rome` is the edge behind which room is kept for the city, in a field battle.
    """

    table: Table
    viewport: Rect
    centre: Point
    scale: float
    rome: Edge | None = None

    @classmethod
    def fit(cls, table: Table, viewport: RectLike, rome: Edge | None = None) -> "Camera":
        """The whole table, as large as it will go."""
        view = Rect(viewport)
        low, high = extent(table, rome)
        size = high - low + (2 + 2j) * BORDER
        return cls(table, view, (low + high) / 2, min(max(view.w, 1) / size.real, max(view.h, 1) / size.imag), rome)

    @classmethod
    def over(cls, ground: Ground, viewport: RectLike) -> "Camera":
        """The whole table, and the city too if it stands behind one."""
        return cls.fit(ground.table, viewport, ground.works.base_edge if ground.is_field else None)

    @property
    def whole(self) -> "Camera":
        return Camera.fit(self.table, self.viewport, self.rome)

    def suited_to(self, ground: Ground) -> "Camera":
        """Itself, unless it was made for another kind of table."""
        wanted = Camera.over(ground, self.viewport)
        return self if (self.table, self.rome) == (wanted.table, wanted.rome) else wanted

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
        whole = Camera.fit(self.table, viewport, self.rome)
        zoom = self.scale / self.whole.scale
        return replace(whole, centre=self.centre, scale=whole.scale * zoom).clamped()

    def clamped(self) -> "Camera":
        """No further out than the whole table, and with no more beyond its rim in view than must be."""
        scale = self._allowed(self.scale)

        def within(at: float, least: float, most: float, pixels: int) -> float:
            middle, slack = (least + most) / 2, max((most - least) / 2 + BORDER - pixels / scale / 2, 0)
            return min(max(at, middle - slack), middle + slack)

        low, high = extent(self.table, self.rome)
        x = within(self.centre.real, low.real, high.real, self.viewport.w)
        y = within(self.centre.imag, low.imag, high.imag, self.viewport.h)
        return replace(self, scale=scale, centre=complex(x, y))

    def _allowed(self, scale: float) -> float:
        closest = CLOSEST * max(self.viewport.h / 1080, 1)
        return max(min(scale, closest), self.whole.scale)
