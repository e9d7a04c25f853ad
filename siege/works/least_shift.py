"""Shifting some points as little as possible, in total, until every excess is gone."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from siege.table.shapes import Point
from siege.works.effort import Effort
from siege.works.forms import SLACK

# A shift is a sum of steps in these directions, which makes its length linear, to 3 parts in 10,000.
_WAYS = np.exp(2j * np.pi * np.arange(128) / 128).round(15)
_NEAR_ENOUGH = SLACK / 2
_PROBE = 1e-4
_CELLS = 50_000
"""Of the tableau, that are worked over in the time of one node."""

Vector = NDArray[np.float64]


def least_shift(
    excesses: Callable[[list[Point]], list[float]],
    home: Sequence[Point],
    start: Sequence[Point],
    weights: Sequence[float],
    effort: Effort,
) -> list[Point] | None:
    """Where the points should go, or None if no way is found from `start`. A pace from `home` costs a point's weight.

    Each round takes the excesses as linear about the last answer. Later rounds keep ever closer to it, and so settle.
    When the `effort` is spent, the best so far has to do.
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
        if effort.is_spent:
            break
        probed = np.array([excesses((here + _PROBE * axis).tolist()) for axis in axes[::2]]) - now
        slopes = np.vstack([(probed[::2] + 1j * probed[1::2]).T / _PROBE, axes])
        gone = (slopes.conjugate() @ (here - origin)).real
        while (steps := _least_steps(costs, slopes, gone + np.append(-now, [leash] * len(axes)), effort)) is None:
            if leash >= 4000 or effort.is_spent:
                return best
            leash *= 4
        there = origin + steps.reshape(len(home), -1) @ _WAYS
        if turn > 1:
            leash = max(float(abs(there - here).max()) * 0.6, 0.01)
        here = there
    return best


def _least_steps(costs: Vector, slopes: NDArray[np.complex128], bounds: Vector, effort: Effort) -> Vector | None:
    """Few of the limits bind, so each is taken in only once an answer has broken it, the worst first."""
    steps, heeded = np.zeros(len(costs)), list[int]()
    while True:
        over = (slopes.conjugate() @ (steps.reshape(-1, len(_WAYS)) @ _WAYS)).real - bounds
        over[heeded] = 0
        broken = [row for row in np.argsort(-over, kind="stable")[: 4 * slopes.shape[1]] if over[row] > _NEAR_ENOUGH]
        if not broken:
            return steps
        heeded += broken
        rows = (slopes[heeded].conjugate()[:, :, None] * _WAYS).real.reshape(len(heeded), -1)
        if (found := _cheapest(costs, rows, bounds[heeded], effort)) is None:
            return None
        steps = found


def _cheapest(costs: Vector, rows: Vector, bounds: Vector, effort: Effort) -> Vector | None:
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
        if not len(usable) or not effort.affords(tableau.size / _CELLS):
            return None
        column = usable[(tableau[-1, usable] / -tableau[row, usable]).argmin()]
        pivot = tableau[row] / tableau[row, column]
        tableau -= np.outer(tableau[:, column], pivot)
        tableau[row], basis[row] = pivot, column
    return None
