"""Woods, hills, marsh, rough ground and water."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from siege.draw import svg
from siege.draw.camera import Camera
from siege.draw.models import Model
from siege.draw.noise import Grid, mottle, paces, sample
from siege.draw.plants import POOLS, REEDS, RIPPLES, SCRUB, TREES
from siege.draw.sowing import Points, distance, inside, lattice, sow
from siege.table.surface import Table
from siege.table.terrain import Terrain, TerrainKind

_FLOORS = {
    TerrainKind.WOOD: ("#2e4624", 0.75, "#26381c"),
    TerrainKind.MARSH: ("#4c6a4c", 0.8, "#38503c"),
    TerrainKind.ROUGH: ("#a48c5c", 0.72, "#6c5a38"),
    TerrainKind.STEEP_HILL: ("#9a8660", 0.68, "#4c4028"),
    TerrainKind.GENTLE_HILL: ("#9ca85c", 0.3, "#4c642c"),
    TerrainKind.WATERWAY: ("#3a7290", 1, "#c8b888"),
}
"""The colour of each kind's ground, how much it hides the grass, and the colour of its edge."""

_GROWTH = {
    TerrainKind.WOOD: ((TREES, 56, 20),),
    TerrainKind.MARSH: ((POOLS, 70, 36), (REEDS, 40, 8)),
    TerrainKind.ROUGH: ((SCRUB, 50, 16),),
    TerrainKind.STEEP_HILL: ((SCRUB, 84, 22),),
    TerrainKind.GENTLE_HILL: (),
    TerrainKind.WATERWAY: ((RIPPLES, 50, 26),),
}
"""What stands on each kind: the models, their spacing, and how far they keep in from the edge."""

_RELIEF_POINTS = 112


def paint_terrain(surface: Surface, camera: Camera, pieces: Iterable[Terrain]) -> None:
    for piece in pieces:
        floor = _floor(piece)
        if floor.box(camera.scale).move(camera.origin).colliderect(camera.viewport):
            floor.stamp(surface, camera)
            if piece.kind.is_hill:
                _shade(surface, camera, piece)
            for models, spacing, margin in _GROWTH[piece.kind]:
                sow(surface, camera, _spots(camera.table, piece, spacing, margin), models)
            if piece.kind.is_hill:
                _crest(piece).stamp(surface, camera)


@lru_cache(maxsize=128)
def _floor(piece: Terrain) -> Model:
    colour, cover, edge = _FLOORS[piece.kind]
    ring = (*piece.outline, piece.outline[0])
    shapes = [svg.line(ring, edge, width, 0.14, cap="round") for width in (24, 14)]
    shapes.append(svg.area(piece.outline, colour, cover))
    if piece.kind is TerrainKind.WATERWAY:
        shapes += [svg.line(ring, "#a8c8b0", width, 0.2, cap="round") for width in (44, 30, 18)]
        shapes.append(svg.line(ring, edge, 9, cap="round"))
    else:
        shapes.append(svg.line(ring, edge, 3.5, 0.7, cap="round"))
    return Model(shapes, piece.outline, 50)


@lru_cache(maxsize=256)
def _spots(table: Table, piece: Terrain, spacing: float, margin: float) -> Points:
    points = lattice(table, piece.outline, spacing, 0.7)
    kept: Points = points[distance(points, (*piece.outline, piece.outline[0]), margin) >= margin]
    return kept


@lru_cache(maxsize=128)
def _crest(piece: Terrain) -> Model:
    points = np.linspace(*piece.crest, 61).astype(complex)
    on_hill = inside(points, piece.outline)
    dashes = [points[n : n + 3 : 2].tolist() for n in range(1, 58, 4) if on_hill[n] and on_hill[n + 2]]
    shade = [svg.shifted(dash, -svg.SUNWARD * 3) for dash in dashes]
    shapes = [svg.lines(shade, svg.SHADOW, 5, 0.35, cap="round"), svg.lines(dashes, "#f0e8b8", 4.5, 0.8, cap="round")]
    return Model(shapes, piece.crest, 8)


@lru_cache(maxsize=128)
def _relief(piece: Terrain) -> Grid:
    """How much lighter or darker the sun makes each part of the box around a hill."""
    floor, steep = _floor(piece), piece.kind is TerrainKind.STEEP_HILL
    xs = np.linspace(floor.west, floor.east, _RELIEF_POINTS, dtype=np.float32)
    ys = np.linspace(floor.south, floor.north, _RELIEF_POINTS, dtype=np.float32)
    points = (xs + 1j * ys[:, None]).ravel().astype(complex)
    outline = piece.outline[:: len(piece.outline) // 96 + 1]
    start, end = piece.crest
    size = abs(end - start)
    climbed = distance(points, (*outline, outline[0]), size) * inside(points, outline)
    to_climb = distance(points, (start + (end - start) * 0.2, end - (end - start) * 0.2), size)
    share = (climbed / (climbed + to_climb + 1e-6)).reshape(_RELIEF_POINTS, -1)
    height = (share if steep else np.sin(share * 1.3)) * climbed.max()
    height += mottle(xs, ys, ((64, 22), (27, 11)) if steep else ((110, 5),)) * np.minimum(share * 5, 1)
    northward, eastward = np.gradient(height, ys, xs)
    sun = -(eastward * svg.SUNWARD.real + northward * svg.SUNWARD.imag)
    light: Grid = (np.tanh(sun * 0.8) * (0.36 if steep else 0.2) + share * 0.08).astype(np.float32)
    return light


def _shade(surface: Surface, camera: Camera, piece: Terrain) -> None:
    floor = _floor(piece)
    box = floor.box(camera.scale).move(camera.origin).clip(camera.viewport).clip(surface.get_rect())
    if box:
        xs, ys = paces(camera, box)
        columns = (xs - np.float32(floor.west)) * np.float32((_RELIEF_POINTS - 1) / (floor.east - floor.west))
        rows = (ys - np.float32(floor.south)) * np.float32((_RELIEF_POINTS - 1) / (floor.north - floor.south))
        pixels = pygame.surfarray.pixels3d(surface.subsurface(box))
        pixels[...] = (pixels * (1 + sample(_relief(piece), columns, rows).T[..., None])).clip(0, 255)
