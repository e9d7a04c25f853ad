"""The table in a window: zooming, panning, measuring, and finding what is under the pointer."""

from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, repeat

import pygame
from pygame import Rect, Surface

from siege.battle.forces import Element
from siege.battle.position import Position
from siege.draw import marks
from siege.draw.camera import Camera
from siege.draw.models import clipped
from siege.draw.palette import liveries
from siege.draw.scene import Scene, footprint
from siege.draw.tiles import stretch
from siege.table.measures import BW
from siege.table.shapes import Point
from siege.table.surface import Table
from siege.table.units import Scale
from siege.ui.kit import Event
from siege.ui.window import Key

ZOOM = 1.25
REST = 5
"""Frames after a notch of zoom in which the last picture is only stretched, since another notch may follow."""

Layer = Callable[[Surface], None]


class TableView:
    """`size` is the window's scale, for marks that are measured in pixels."""

    def __init__(self, table: Table) -> None:
        self.camera = Camera.fit(table, (0, 0, 640, 640))
        self.scene = Scene()
        self.size = 1.0
        self.measuring = False
        self.tape: tuple[Point, Point] | None = None
        self.pointer: tuple[int, int] = (-1, -1)
        self.tags: list[tuple[Rect, Point]] = []
        """Labels on the table, each with the point that a click on it means."""
        self._taping = False
        self._grabbed: tuple[int, int] | None = None
        self._panned = 0.0
        self._zooming: Iterator[None] = iter(())
        self._still: tuple[Position, Camera, Hashable, Surface] | None = None

    def place(self, viewport: Rect, size: float) -> None:
        if viewport != self.camera.viewport:
            self.camera = self.camera.resized(viewport)
        self.size, self._grabbed, self._taping = size, None, False
        self.scene.size = size

    def px(self, units: float) -> int:
        return max(round(units * self.size), 1)

    def meant_by(self, pixel: tuple[int, int]) -> Point:
        return next((point for rect, point in self.tags if rect.collidepoint(pixel)), self.camera.to_table(pixel))

    def element_at(self, position: Position, point: Point, near: float = 2) -> Element | None:
        """On its base, or failing that `near` it: by so many pixels, at the window's smallest."""
        margins = [share * near * self.size / self.camera.scale for share in (0, 0.25, 0.5, 1)]
        shown = [
            (element, footprint(position, element))
            for element in position.elements
            if element.place is not None and abs(position.centre(element) - point) < BW + 2 * margins[-1]
        ]
        return next((element for margin in margins for element, base in shown if base.holds(point, margin)), None)

    def shortcuts(self) -> Sequence[Key]:
        return (
            Key("Wheel", "Zoom"),
            Key("Right-drag", "Pan (the middle button too)"),
            Key("+", "Zoom in", partial(self.zoom, ZOOM)),
            Key("-", "Zoom out", partial(self.zoom, 1 / ZOOM)),
            Key("W A S D", "Pan"),
            *(Key(key, "", partial(self._pan, by)) for key, by in zip("WASD", (1j, 1, -1j, -1), strict=True)),
            Key("Home", "Show the whole table", self.show_all),
        )

    def zoom(self, factor: float, about: Sequence[float] | None = None) -> None:
        self.camera = self.camera.zoomed(factor, about)
        if self._still:
            self._zooming = chain(repeat(None, REST), self.scene.preparing(self.camera, self._still[0]))

    def show_all(self) -> None:
        self.camera = self.camera.whole

    def show_closely(self, points: Sequence[Point]) -> None:
        """With room round them for a move or two."""
        xs, ys, view = [at.real for at in points], [at.imag for at in points], self.camera.viewport
        scale = min(view.w / (max(xs) - min(xs) + 5 * BW), view.h / (max(ys) - min(ys) + 10 * BW))
        middle = complex(max(xs) + min(xs), max(ys) + min(ys)) / 2
        self.camera = self.camera.zoomed(scale / self.camera.scale).looking_at(middle)

    def bring_into_view(self, point: Point) -> None:
        if not self.camera.viewport.inflate(-self.px(40), -self.px(40)).collidepoint(self.camera.to_screen(point)):
            self.camera = self.camera.looking_at(point)

    def _pan(self, by: complex) -> None:
        self.camera = self.camera.panned((by.real * self.px(120), by.imag * self.px(120)))

    def toggle_tape(self) -> None:
        self.measuring, self.tape, self._taping = not self.measuring, None, False

    def handle(self, event: Event) -> bool:
        """Whether the event was used up in looking or measuring. A right click that pans nothing is not."""
        self.pointer = getattr(event, "pos", self.pointer)
        over = self.camera.viewport.collidepoint(self.pointer)
        point = self.camera.to_table(self.pointer)
        if event.type == pygame.MOUSEWHEEL and over:
            self.zoom(ZOOM**event.y, self.pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and over and event.button in (2, 3):
            self._grabbed, self._panned = self.pointer, 0
        elif event.type == pygame.MOUSEBUTTONDOWN and over and event.button == 1 and self.measuring:
            self.tape, self._taping = (point, point), True
        elif event.type == pygame.MOUSEMOTION and self._grabbed:
            by = self.pointer[0] - self._grabbed[0], self.pointer[1] - self._grabbed[1]
            self.camera, self._grabbed = self.camera.panned(by), self.pointer
            self._panned += abs(complex(*by))
        elif event.type == pygame.MOUSEMOTION and self._taping and self.tape:
            self.tape = self.tape[0], point
        elif event.type == pygame.MOUSEBUTTONUP and event.button in (2, 3) and self._grabbed:
            self._grabbed = None
            return event.button == 2 or self._panned > self.px(5)
        elif event.type == pygame.MOUSEBUTTONUP and self._taping:
            self._taping = False
        else:
            return self.measuring
        return True

    def draw(
        self, surface: Surface, position: Position, hidden: Container[int], look: Hashable, under: Layer, over: Layer
    ) -> None:
        """The position, with marks under and over its elements. It is drawn afresh only if it or the `look` changes."""
        self.camera = self.camera.suited_to(position.ground)
        camera, still, look = self.camera, self._still, (look, self.size, liveries())
        if still and still[0] is position and still[1:3] == (camera, look) and self.scene.sharp:
            surface.blit(still[3], camera.viewport)
            return
        self.tags = []
        is_same = still and still[0] is position and (still[1].viewport, still[2]) == (camera.viewport, look)
        if still and is_same and surface.get_rect().contains(camera.viewport) and list(islice(self._zooming, 1)):
            frame = surface.subsurface(camera.viewport)
            self.scene.sketch_ground(frame, camera)
            stretch((still[3], still[1]), frame, camera)
            return
        self._zooming = iter(())
        self.scene.draw_ground(surface, camera, position)
        with clipped(surface, camera.table_rect.clip(camera.viewport)):
            under(surface)
        self.scene.draw_elements(surface, camera, position, hidden)
        over(surface)
        # Fresh memory of this size costs several times as much as the copy.
        kept = (
            still[3] if still and still[3].size == camera.viewport.size else Surface(camera.viewport.size, 0, surface)
        )
        kept.blit(surface, (0, 0), camera.viewport)
        self._still = position, camera, look, kept

    def draw_tape(self, surface: Surface, scale: Scale) -> None:
        if self.tape:
            marks.tape(surface, self.camera, *self.tape, scale.show(abs(self.tape[1] - self.tape[0])), self.px(13))
