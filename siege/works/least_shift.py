"""Shifting some points as little as possible, in total, until every excess is gone."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from siege.table.shapes import Point
from siege.works.forms import SLACK

# A shift is a sum of steps in these directions, which makes its length linear, to 3 parts in 10,000.
_WAYS = np.exp(2j * np.pi * np.arange(128) / 128).round(15)
_NEAR_ENOUGH = SLACK / 2
_PROBE = 1e-4

Vector = NDArray[np.float64]


def least_shift(
    excesses: Callable[[list[Point]], list[float]],
    home: Sequence[Point],
    start: Sequence[Point],
    weights: Sequence[float],
) -> list[Point] | None:
    """Where the points should go, or None if no way is found from `start`. A pace from `home` costs a point's weight.

    Each round takes the excesses as linear about the last answer. Later rounds keep ever closer to it, and so settle.
    """
    here, origin = np.array(start), np.array(home)
    costs = np.repeat(weights, len(_WAYS))
    axes = np.kron(np.eye(len(home)), [[1], [-1], [1j], [-1j]])
    best, least, leash = None, np.inf, 4000.0
    for turn in range(40):
        now = np.array(excesses(here.tolist()))
        if now.max() <= SLACK * 0.9 and (cost := float(abs(here - origin) @ weights)) < least + 0.02:
            if cost > least - 0.02:
                break
            best, least = here.tolist(), cost
        probed = np.array([excesses((here + _PROBE * axis).tolist()) for axis in axes[::2]]) - now
        slopes = np.vstack([(probed[::2] + 1j * probed[1::2]).T / _PROBE, axes])
        rows = (slopes.conjugate()[:, :, None] * _WAYS).real.reshape(len(slopes), -1)
        gone = (slopes.conjugate() @ (here - origin)).real
        while (steps := _cheapest(costs, rows, gone + np.append(-now, [leash] * len(axes)))) is None:
            if leash >= 4000:
                return best
            leash *= 4
        there = origin + steps.reshape(len(home), -1) @ _WAYS
        if turn > 1:
            leash = max(float(abs(there - here).max()) * 0.6, 0.01)
        here = there
    return best


def _cheapest(costs: Vector, rows: Vector, bounds: Vector) -> Vector | None:
    """The steps, none negative, that cost least with `rows @ steps <= bounds`: the dual simplex method."""
    count = len(rows)
    tableau = np.block([[rows, np.eye(count), bounds[:, None]], [costs, np.zeros(count + 1)]])
    basis = np.arange(count) + len(costs)
    for _ in range(20 * count):
        # A step may not be negative at all; a row may be missed by a hair.
        short = tableau[:-1, -1] + np.where(basis < len(costs), 1e-7, _NEAR_ENOUGH)
        row = int(short.argmin())
        if short[row] >= 0:
            steps = np.zeros(tableau.shape[1])
            steps[basis] = tableau[:-1, -1]
            return steps[: len(costs)]
        (usable,) = np.nonzero(tableau[row, :-1] < -1e-5)
        if not len(usable):
            return None
        column = usable[(tableau[-1, usable] / -tableau[row, usable]).argmin()]
        pivot = tableau[row] / tableau[row, column]
        tableau -= np.outer(tableau[:, column], pivot)
        tableau[row], basis[row] = pivot, column
    return None
