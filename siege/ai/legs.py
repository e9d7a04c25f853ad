"""How many paces it is from many places to many marks at once, on one side of the wall.

This is a sketch: a straight line, with something added for each bastion, enemy and threat zone that it meets.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from siege.battle.forces import Element
from siege.battle.position import Approach, Position, face
from siege.battle.zones import square_before
from siege.table.measures import BW
from siege.table.shapes import Point, dot, unit
from siege.works.posts import Kind, Post

Points = NDArray[np.complex128]
Figures = NDArray[np.float64]
Indices = NDArray[np.intp]

FACES = 3
"""The most of a bastion's faces, on one side of the wall, that are thought of."""
NOBODY = -1


class Snag(NamedTuple):
    """A way that comes within `radius` of its middle is taken to be so many `paces` longer."""

    radius: float
    paces: float


A_BASE, A_THREAT_ZONE = Snag(105, 400), Snag(95, 250)


class Mark(NamedTuple):
    """Anywhere from `start` to `end` will do for the middle of a front edge."""

    start: Point
    end: Point
    facing: Point
    approach: Approach
    before: int = NOBODY
    """The enemy whose threat zone does not matter, since the mark is against its front."""


class Marks(NamedTuple):
    """The same, as arrays."""

    start: Points
    length: Figures
    facing: Points
    before: Indices

    @staticmethod
    def of(marks: Sequence[Mark]) -> "Marks":
        start, end, facing = (np.array([mark[n] for mark in marks], dtype=complex) for n in range(3))
        return Marks(start, np.abs(end - start), facing, np.array([mark.before for mark in marks], dtype=np.intp))

    def some(self, which: Indices) -> "Marks":
        return Marks(self.start[which], self.length[which], self.facing[which], self.before[which])

    def nearest(self, points: Points) -> Points:
        """By point, and by mark."""
        along = self.facing * -1j
        reach = ((points[:, None] - self.start) * along.conj()).real
        found: Points = self.start + along * np.minimum(np.maximum(reach, 0), self.length)
        return found


def sills(post: Post) -> Iterator[Mark]:
    """Where an element stands to attack a post, or to climb into it."""
    for approach in (Approach.OUTSIDE, Approach.INSIDE):
        sides = list(pairwise(face(post, approach)))
        if len(sides) > FACES:
            sides = [sides[len(sides) * (2 * n + 1) // (2 * FACES)] for n in range(FACES)]
        yield from (Mark(start, end, unit(end - start) * 1j, approach) for start, end in sides)


class Legs:
    def __init__(self, position: Position, approach: Approach, enemies: Sequence[Element]) -> None:
        """`enemies` are those on the ground on that side."""
        bastions = [post for post in position.posts if post.kind is Kind.BASTION]
        self._roots = np.array([post.centre for post in bastions], dtype=complex)
        self._tips = np.array([_way_round(post, approach) for post in bastions], dtype=complex)
        bases = [enemy.base for enemy in enemies]
        zones = [sum(square_before(base).corners) / 4 for base in bases]
        self._snags = np.array([base.centre for base in bases] + zones, dtype=complex)
        self._radii, self._delays = np.repeat([A_BASE, A_THREAT_ZONE], len(bases), axis=0).T
        self._owners = np.array([NOBODY - 1] * len(bases) + [enemy.id for enemy in enemies])

    def paces(self, fronts: Points, facings: Points | None, marks: Marks) -> Figures:
        """By place and by mark, for the corner that goes furthest. A garrison has no facing to turn from."""
        run = marks.nearest(fronts) - fronts[:, None]
        swing = 0 if facings is None else (marks.facing - facings[:, None]) * (BW * 0.5j)
        straight: Figures = np.maximum(np.abs(run + swing), np.abs(run - swing))
        return straight + self._round_bastions(fronts, run) + self._past_enemies(fronts, run, marks)

    def _round_bastions(self, fronts: Points, run: Points) -> Figures:
        """For a way that passes between the middle of one and its tip."""
        to_root, to_tip = self._roots - fronts[:, None], self._tips - fronts[:, None]
        spur, way = (self._tips - self._roots).conj(), run.conj()[:, :, None]
        beyond = to_tip[:, None] - run[:, :, None]
        between = (way * to_root[:, None]).imag * (way * to_tip[:, None]).imag < 0
        place, mark, tip = (between & ((spur * to_tip).imag[:, None] * (spur * beyond).imag < 0)).nonzero()
        longer = np.abs(to_tip[place, tip]) + np.abs(beyond[place, mark, tip]) - np.abs(run[place, mark])
        more = np.zeros(run.shape)
        np.maximum.at(more, (place, mark), longer)
        return more

    def _past_enemies(self, fronts: Points, run: Points, marks: Marks) -> Figures:
        length = np.abs(run) + 1e-9
        seen = (run.conj() / length)[:, :, None] * (self._snags - fronts[:, None])[:, None]
        near = seen.imag**2 + np.minimum(seen.real, 0) ** 2 < self._radii**2
        met = near & (seen.real < length[:, :, None]) & (marks.before[:, None] != self._owners)
        more: Figures = (met * self._delays).sum(axis=2)
        return more


def _way_round(bastion: Post, approach: Approach) -> Point:
    way = bastion.outward if approach is Approach.OUTSIDE else -bastion.outward
    return bastion.centre + way * (max(dot(corner - bastion.centre, way) for corner in bastion.outline) + BW / 2)
