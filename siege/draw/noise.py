"""Seeded mottling that is fixed to the table, so that it is the same in every tile and at every zoom."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from siege.draw.camera import Camera
from siege.draw.palette import Colour

Grid = NDArray[np.float32]

_SIDE = 256
_LATTICE = np.random.default_rng(753).uniform(-1, 1, (_SIDE, _SIDE)).astype(np.float32)
_TONES = 64


def paces(camera: Camera, rect: Rect) -> tuple[Grid, Grid]:
    """The x of each column of some pixels, and the y of each row."""
    x, y = camera.origin
    columns = np.arange(rect.left - x, rect.right - x, dtype=np.float32) + 0.5
    rows = np.arange(y - rect.top, y - rect.bottom, -1, dtype=np.float32) - 0.5
    return (columns / camera.scale).astype(np.float32), (rows / camera.scale).astype(np.float32)


def sample(grid: Grid, xs: Grid, ys: Grid) -> Grid:
    """A grid, indexed by row and then column, read between its points. It repeats."""
    left, low = np.floor(xs), np.floor(ys)
    first = int(low.min())
    rows = grid.take(np.arange(first, int(low.max()) + 2), axis=0, mode="wrap")
    columns, row = left.astype(np.intp), low.astype(np.intp) - first
    across = rows.take(columns % grid.shape[1], axis=1)
    across += (rows.take((columns + 1) % grid.shape[1], axis=1) - across) * (xs - left)
    found: Grid = np.diff(across, axis=0)[row]
    found *= (ys - low)[:, None]
    found += across[row]
    return found


def mottle(xs: Grid, ys: Grid, layers: Sequence[tuple[float, float]], seed: int = 0) -> Grid:
    """The sum of layers of blotches, each given as a size in paces and a strength."""
    total = np.zeros((len(ys), len(xs)), np.float32)
    for size, strength in layers:
        shift = np.float32(seed * 41.3 + size % 7.7)
        layer = sample(_LATTICE, xs / np.float32(size) + shift, ys / np.float32(size) + 2 * shift)
        layer *= strength
        total += layer
    return total


class Cloth:
    """A ground covering: broad patches that run through some colours, under a fine nap of light and dark."""

    def __init__(self, colours: Sequence[Colour], nap: float, seed: int) -> None:
        self._seed = seed
        steps = np.linspace(0, len(colours) - 1, _TONES)
        hues = np.stack([np.interp(steps, range(len(colours)), band) for band in zip(*colours, strict=True)], axis=1)
        tones = (hues[:, None] * np.linspace(1 - nap, 1 + nap, _TONES)[:, None]).clip(0, 255).astype(np.uint32)
        self._packed = (tones[..., 0] << 16 | tones[..., 1] << 8 | tones[..., 2] | 0xFF000000).ravel()

    def woven(self, camera: Camera, rect: Rect) -> Surface:
        """Those pixels of the screen, covered."""
        xs, ys = paces(camera, rect)
        pixel = 1 / camera.scale
        patches = mottle(xs, ys, ((610, 0.42), (233, 0.3), (83, 0.22), (29, 0.17)), self._seed)
        nap = mottle(xs, ys, ((max(9, 3.1 * pixel), 0.36), (1.37 * pixel, 0.7)), self._seed + 1)
        patches += 0.22 * nap
        hue, light = (((grid + 1) * (_TONES / 2)).clip(0, _TONES - 1).astype(np.int16) for grid in (patches, nap))
        return pygame.image.frombytes(self._packed.take(hue * _TONES + light).tobytes(), rect.size, "BGRA")
