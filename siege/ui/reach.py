"""The ground that an element could cover without turning. This knows no rule: it asks how far each way is legal."""

from functools import partial

from siege.battle.actions import Move
from siege.battle.forces import Element
from siege.battle.snapping import Arbiter
from siege.battle.ways import Going, allowance
from siege.table.bases import Pose
from siege.table.measures import BW
from siege.table.shapes import Line, Point, heading

WAYS = range(0, 360, 15)
"""In degrees from straight ahead."""


def _move(element: Element, way: Point, paces: float) -> Move:
    return Move(element.id, element.base.pose.shifted(element.base.facing * way * paces))


def _leaves(ray: Point, centre: Point, half: Point) -> float:
    """How far along a ray from 0 it comes out of an upright box; or 0, if it misses."""
    across, up = (
        sorted(((at - size) / way, (at + size) / way))
        for at, size, way in ((centre.real, half.real, ray.real), (centre.imag, half.imag, ray.imag))
    )
    far = min(across[1], up[1])
    return far if max(across[0], up[0]) <= far else 0


def _furthest(ray: Point, boxes: list[Point], half: Point) -> float:
    radius = abs(half)
    near = (box for box in boxes if (seen := box / ray).real >= 0 and -radius < seen.imag < radius)
    return max(_leaves(ray, box, half) for box in near)


def reach(arbiter: Arbiter, element: Element) -> Line:
    """Its outline; empty if the element, which is on the ground, cannot move at all."""
    base, ends = element.base, []
    for degrees in WAYS:
        most = allowance(element, Going.GOOD if degrees % 180 else Going.ROAD)
        found = arbiter.furthest(partial(_move, element, heading(degrees)), most)
        if found and isinstance(end := found.places.get(element.id), Pose):
            ends.append((end.centre - base.centre) / base.facing)
    half = complex(base.depth, BW) / 2
    boxes = [0j, *(end * share for end in ends for share in (0.5, 0.75, 1))]
    rays = [heading(degrees + 2.5) for degrees in range(0, 360, 5)] if ends else []
    return tuple(base.centre + base.facing * ray * _furthest(ray, boxes, half) for ray in rays)
