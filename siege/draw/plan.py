"""A layout, legal or not, and the region where a bastion may go."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO
from itertools import pairwise

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from siege.draw import marks
from siege.draw.bastions import paint_bastion
from siege.draw.camera import Camera
from siege.draw.city import paint_city
from siege.draw.field import paint_field, paint_rim
from siege.draw.fonts import Weight, font
from siege.draw.models import clipped
from siege.draw.palette import BACKDROP, INK, LEGAL, PAPER, WHITE, Colour
from siege.draw.plan_marks import PlanMarks
from siege.draw.roads import paint_roads
from siege.draw.terrain import paint_terrain
from siege.draw.tiles import Tiles, View
from siege.draw.walls import paint_gate, paint_walls
from siege.table.shapes import Line, unit
from siege.table.surface import Table
from siege.table.terrain import ROAD_WIDTH, Terrain
from siege.words import placement as words
from siege.works.forms import ROUND_CORNERS, Form, thinned
from siege.works.layout import Group, Ref
from siege.works.measures import measures
from siege.works.placement import Verdict
from siege.works.posts import THICKNESS, Kind
from siege.works.region import Region

_EARTH, _PAVING, _STONE, _ROOF = (172, 156, 122), (186, 177, 155), (150, 142, 126), (190, 96, 58)
_HEDGE = (16, 72, 32)
_FINE = 0.5
"""Paces of detail that are not worth painting."""


def _outline(form: Form) -> Line:
    if len(form.core) <= ROUND_CORNERS:
        return form.corners
    return tuple(form.centre + corner for corner in thinned(form.core, _FINE))


def _plain(terrain: Sequence[Terrain]) -> list[Terrain]:
    return [
        replace(piece, outline=thinned(piece.outline, _FINE)) if len(piece.outline) > ROUND_CORNERS else piece
        for piece in terrain
    ]


def paint_layout(surface: Surface, camera: Camera, verdict: Verdict) -> None:
    """Fills the viewport with as much as can be worked out. This is slow, so keep what it paints."""
    works, roads = verdict.works, [thinned(road.points, _FINE) for road in verdict.roads]
    bastions = [_outline(bastion.form) for bastion in verdict.layout.bastions]
    paint_field(surface, camera)
    if works:
        paint_city(surface, camera, works.city, works.line, bastions, roads)
    paint_terrain(surface, camera, _plain(verdict.terrain))
    paint_roads(surface, camera, roads)
    if works:
        pairs = [(a, b) for a, b in pairwise(works.posts) if a.kind is b.kind is Kind.WALL]
        joints = [a.centre + unit(b.centre - a.centre) * a.length / 2 for a, b in pairs]
        paint_walls(surface, camera, works.line, works.base_edge.inward, joints)
    for outline in bastions:
        paint_bastion(surface, camera, outline)
    for post in verdict.posts:
        if post.kind is Kind.GATE:
            paint_gate(surface, camera, post.centre, post.outward)
    paint_rim(surface, camera)


def _loose(verdict: Verdict, moving: Ref | None) -> tuple[Terrain, ...]:
    return verdict.terrain[moving.index : moving.index + 1] if moving and moving.group is Group.TERRAIN else ()


def _paint_land(surface: Surface, camera: Camera, terrain: Sequence[Terrain]) -> None:
    paint_field(surface, camera)
    paint_terrain(surface, camera, _plain(terrain))
    paint_rim(surface, camera)


class Plan:
    """Keeps what it has painted from one frame to the next. Nothing is drawn outside the camera's viewport."""

    def __init__(self) -> None:
        self.sharp = True
        """False while a zoom is still being painted in: keep drawing frames until it is true."""
        self._painted: tuple[object, Tiles] | None = None
        self._land: tuple[tuple[Table, tuple[Terrain, ...]], Tiles] | None = None
        self._shading: tuple[Region, Camera, list[tuple[Surface, Rect]]] | None = None

    def draw(self, surface: Surface, camera: Camera, verdict: Verdict) -> None:
        """Fully painted: at once the first time, and after that over a sketch. Use `sketch` while it keeps changing."""
        layout = verdict.layout
        look = layout.table, verdict.survey.forms, verdict.works and verdict.works.line, verdict.roads, verdict.terrain
        if self._painted is None or self._painted[0] != look:
            if self._painted:
                self.sketch(surface, camera, verdict)
            rough = _copy(surface, camera) if self._painted else None
            self._painted = look, Tiles(partial(paint_layout, verdict=verdict), rough)
        self._painted[1].draw(surface, camera)
        self.sharp = self._painted[1].sharp

    def sketch(self, surface: Surface, camera: Camera, verdict: Verdict, moving: Ref | None = None) -> None:
        """With the city, roads and walls in flat colour, fast enough for a drag. `moving` is the part in hand."""
        land = self._land_beneath(verdict, moving)
        land.draw(surface, camera)
        self.sharp = land.sharp
        with clipped(surface, camera.table_rect.clip(camera.viewport)):
            if verdict.works:
                _flat(surface, camera, verdict.works.city, _EARTH)
            for piece in _loose(verdict, moving):
                marks.area(surface, camera, thinned(piece.outline, _FINE), INK, 90)
            for road in verdict.roads:
                _band(surface, camera, thinned(road.points, 1 / camera.scale), _PAVING, ROAD_WIDTH)
            if verdict.works:
                _band(surface, camera, verdict.works.line, INK, THICKNESS / 2)
            for post in verdict.posts:
                if post.kind is not Kind.BASTION:
                    _flat(surface, camera, post.outline, _ROOF if post.kind is Kind.GATE else _STONE)
                    pygame.draw.aalines(surface, INK, True, [camera.to_screen(point) for point in post.outline])
        for bastion in verdict.layout.bastions:
            paint_bastion(surface, camera, _outline(bastion.form))

    def prepare(self, camera: Camera, verdict: Verdict, moving: Ref | None) -> None:
        """Once all else is sharp, paints some of the land for a `sketch`, so that a drag need not wait for it."""
        self.sharp = self.sharp and self._land_beneath(verdict, moving).prepare(camera)

    def _land_beneath(self, verdict: Verdict, moving: Ref | None) -> Tiles:
        table, loose = verdict.layout.table, _loose(verdict, moving)
        still = tuple(piece for piece in verdict.terrain if piece not in loose)
        if self._land is None or self._land[0] != (table, still):
            self._land = (table, still), Tiles(partial(_paint_land, terrain=still))
        return self._land[1]

    def shade(self, surface: Surface, camera: Camera, region: Region, size: float = 1) -> None:
        """Where a bastion's centre may go: washed and hatched, to show in grey too. `size` scales the lines."""
        if self._shading is None or self._shading[:2] != (region, camera):
            washes = [_wash(camera, area.outline, area.holes, max(round(size), 1)) for area in region.areas]
            self._shading = region, camera, washes
        surface.blits(self._shading[2])


def _copy(surface: Surface, camera: Camera) -> View:
    frame = Surface(camera.viewport.size, depth=32)
    frame.blit(surface, (0, 0), camera.viewport)
    return frame, camera


def _flat(surface: Surface, camera: Camera, outline: Line, colour: Colour) -> None:
    pygame.draw.polygon(surface, colour, [camera.to_screen(point) for point in outline])


def _band(surface: Surface, camera: Camera, line: Line, colour: Colour, paces: float) -> None:
    for start, end in pairwise(line):
        aside = unit(end - start or 1) * 0.5j * paces
        _flat(surface, camera, (start + aside, end + aside, end - aside, start - aside), colour)


def _wash(camera: Camera, outline: Line, holes: Sequence[Line], pen: int) -> tuple[Surface, Rect]:
    xs, ys = zip(*map(camera.to_screen, outline), strict=True)
    box = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(6 * pen, 6 * pen).clip(camera.viewport)
    rings = [[(x - box.x, y - box.y) for x, y in map(camera.to_screen, ring)] for ring in (outline, *holes)]
    wash, hatching = Surface(box.size, pygame.SRCALPHA), Surface(box.size, pygame.SRCALPHA)
    hatching.fill((*LEGAL, 90))
    for x in range(0, box.w + box.h, 9 * pen):
        pygame.draw.line(hatching, (*WHITE, 150), (x, 0), (x - box.h, box.h), pen)
    for n, ring in enumerate(rings):
        pygame.draw.polygon(wash, (0, 0, 0, 0) if n else WHITE, ring)
    wash.blit(hatching, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
    for ring in rings:
        pygame.draw.lines(wash, _HEDGE, True, ring, 4 * pen)
        pygame.draw.lines(wash, LEGAL, True, ring, 2 * pen)
    return wash, box


def marked_table(verdict: Verdict, size: tuple[int, int]) -> Surface:
    """With its breaches numbered, and the distances that the rules measure."""
    surface, camera = Surface(size, depth=32), Camera.fit(verdict.layout.table, (0, 0, *size))
    surface.fill(BACKDROP)
    paint_layout(surface, camera, verdict)
    notes = PlanMarks(surface, camera, verdict, 17)
    notes.breaches()
    notes.names()
    notes.tapes(measures(verdict))
    notes.base_edge()
    notes.letter()
    return surface


def plan_picture(verdict: Verdict, width: int = 1600) -> Surface:
    """The table, with the verdict and a key to the breaches under it."""
    layout = verdict.layout
    lines = [(f"{layout.name}: {words.headline(verdict)}", 30, Weight.TITLE)]
    lines.append((f"{words.base_edge_words(verdict)} {words.manning(verdict) * verdict.legal}", 20, Weight.REGULAR))
    lines += [(f"{n}.  {b.message} ({b.rule})", 20, Weight.REGULAR) for n, b in enumerate(verdict.breaches[:40], 1)]
    if unlisted := verdict.breaches[40:]:
        lines.append((f"And {len(unlisted)} more.", 20, Weight.REGULAR))
    key = [font(size, weight).render(line, True, PAPER, None, width - 60) for line, size, weight in lines]
    top = round(width * min(layout.table.depth / layout.table.width, 1.25))
    surface = Surface((width, top + 40 + sum(line.height + 6 for line in key)), depth=32)
    surface.fill(BACKDROP)
    surface.blit(marked_table(verdict, (width, top)))
    for line in key:
        surface.blit(line, (30, top + 16))
        top += line.height + 6
    return surface


def plan_png(verdict: Verdict) -> bytes:
    file = BytesIO()
    pygame.image.save(plan_picture(verdict), file, "png")
    return file.getvalue()
