"""Strewing small models, such as trees and houses, over an area."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from siege.draw.camera import Camera
from siege.draw.models import Model, clipped
from siege.table.shapes import Line
from siege.table.surface import Table

Points = NDArray[np.complex128]
Numbers = NDArray[np.float64]

_LEGS_AT_ONCE = 24


def lattice(table: Table, outline: Line, spacing: float, jitter: float = 0) -> Points:
    """The points inside an outline of a grid that is fixed to the table, so that they stay put when it changes."""
    corners = np.array(outline)
    xs, ys = (
        (np.arange(max(values.min(), 0) // spacing, min(values.max(), limit) / spacing) + 0.5) * spacing
        for values, limit in ((corners.real, table.width), (corners.imag, table.depth))
    )
    points = (xs + 1j * ys[::-1, None]).ravel()
    points = points + (luck(points, 1) - 0.5 + 1j * (luck(points, 2) - 0.5)) * (jitter * spacing)
    found: Points = points[inside(points, outline)]
    return found


def luck(points: Points, salt: int = 0) -> Numbers:
    """A number from 0 to 1 for each point, always the same one."""
    return np.sin(points.real * 12.9898 + points.imag * 78.233 + salt * 37.719) * 43758.5453 % 1


def inside(points: Points, outline: Line) -> NDArray[np.bool_]:
    odd = np.zeros(len(points), bool)
    for a, b in zip(outline, (*outline[1:], outline[0]), strict=True):
        if a.imag != b.imag:
            crossing = a.real + (points.imag - a.imag) * ((b.real - a.real) / (b.imag - a.imag))
            odd ^= ((points.imag < a.imag) != (points.imag < b.imag)) & (points.real < crossing)
    return odd


def distance(points: Points, line: Line, most: float) -> Numbers:
    """From each point to a line, or `most` if it is further than that."""
    least = np.full(len(points), float(most))
    for first in range(0, len(line) - 1, _LEGS_AT_ONCE):
        part = np.array(line[first : first + _LEGS_AT_ONCE + 1], complex)
        near = (points.real > part.real.min() - most) & (points.real < part.real.max() + most)
        near &= (points.imag > part.imag.min() - most) & (points.imag < part.imag.max() + most)
        runs, away = np.diff(part), points[near, None] - part[:-1]
        shares = ((away * runs.conj()).real / np.maximum(abs(runs) ** 2, 1e-9)).clip(0, 1)
        least[near] = np.minimum(least[near], abs(away - runs * shares).min(axis=1))
    return least


def sow(surface: Surface, camera: Camera, points: Points, models: Sequence[Model]) -> None:
    """Stand one of the models, by luck, on each point that is in view."""
    view, scale = camera.viewport, camera.scale
    reach = scale * max(max(-model.west, model.east, -model.south, model.north) for model in models) + 2
    xs, ys = camera.origin[0] + np.rint(points.real * scale), camera.origin[1] - np.rint(points.imag * scale)
    seen = (xs > view.left - reach) & (xs < view.right + reach) & (ys > view.top - reach) & (ys < view.bottom + reach)
    kinds = (luck(points[seen]) * len(models)).astype(int).tolist()
    boxes = {kind: models[kind].box(scale) for kind in set(kinds)}
    sprites = {kind: models[kind].sprite(scale, box) for kind, box in boxes.items()}
    with clipped(surface, view):
        surface.fblits(
            [
                (sprites[kind], (x + boxes[kind].x, y + boxes[kind].y))
                for kind, x, y in zip(kinds, xs[seen].tolist(), ys[seen].tolist(), strict=True)
            ]
        )
