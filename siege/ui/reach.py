"""The ground that an element could cover without turning. This knows no rule: it asks how far each way is legal."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from siege.battle.actions import Move
from siege.battle.forces import Element
from siege.battle.snapping import Arbiter, Proposal
from siege.battle.ways import Going, allowance
from siege.table.bases import Pose
from siege.table.measures import BW
from siege.table.shapes import Line, Point, heading

WAYS = range(0, 360, 15)
"""In degrees from straight ahead."""


def _move(element: Element, way: Point, paces: float) -> Move:
    return Move(element.id, element.base.pose.shifted(element.base.facing * way * paces))


def probes(arbiter: Arbiter, element: Element) -> Iterator[Proposal | None]:
    """The furthest move each way. These take most of the time, and the arbiter remembers them."""
    for degrees in WAYS:
        most = allowance(element, Going.GOOD if degrees % 180 else Going.ROAD)
        yield arbiter.furthest(partial(_move, element, heading(degrees)), most)


def _leaving(rays: list[Point], centres: list[Point], half: Point) -> list[float]:
    """How far along each ray from 0 it comes out of the last of some upright boxes that it meets."""
    ways, at = np.array(rays)[:, None], np.array(centres)
    near, far = (
        (
            at.real / ways.real + side * abs(half.real / ways.real),
            at.imag / ways.imag + side * abs(half.imag / ways.imag),
        )
        for side in (-1, 1)
    )
    enters, leaves = np.maximum(*near), np.minimum(*far)
    found: list[float] = np.where((enters <= leaves) & ((at / ways).real >= 0), leaves, 0).max(axis=1).tolist()
    return found


def reach(arbiter: Arbiter, element: Element) -> Line:
    """Its outline; empty if the element, which is on the ground, cannot move at all."""
    base = element.base
    places = (found.places.get(element.id) for found in probes(arbiter, element) if found)
    if not (ends := [(end.centre - base.centre) / base.facing for end in places if isinstance(end, Pose)]):
        return ()
    boxes = [0j, *(end * share for end in ends for share in (0.5, 0.75, 1))]
    rays = [heading(degrees + 2.5) for degrees in range(0, 360, 5)]
    lengths = _leaving(rays, boxes, complex(base.depth, BW) / 2)
    return tuple(base.centre + base.facing * ray * length for ray, length in zip(rays, lengths, strict=True))
