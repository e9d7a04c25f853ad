"""What must hold after every action of any battle, checked with Shapely and none of the engine's own geometry."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise

import shapely

from siege.table.bases import Pose

WIDTH, WALL = 160, 80
SHRUNK = 0.05
"""Bases that only touch must not count as overlapping."""


def _xy(points):
    return [(point.real, point.imag) for point in points]


@lru_cache(maxsize=512)
def _base(pose, depth):
    ahead, aside = depth / 2 - SHRUNK, WIDTH / 2 - SHRUNK
    corners = [complex(a * ahead, b * aside) for a, b in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
    return shapely.Polygon(_xy(pose.centre + corner * pose.facing for corner in corners))


@lru_cache(maxsize=8)
def _solid(ground, camps):
    runs = [shapely.LineString(_xy(run)).buffer(WALL / 2, cap_style="flat") for run in pairwise(ground.works.line)]
    outlines = [post.outline for post in (*ground.works.posts, *(camp.post for camp in camps))]
    outlines += [piece.outline for piece in ground.terrain if piece.kind == "waterway"]
    solid = shapely.union_all([*runs, *(shapely.Polygon(_xy(outline)) for outline in outlines)])
    shapely.prepare(solid)
    return solid


def faults(position):
    """A sentence for each thing that is wrong."""
    standing = [element for element in position.elements if isinstance(element.place, Pose)]
    bases = [_base(element.place, element.troop.depth) for element in standing]
    table = shapely.box(0, 0, position.ground.table.width, position.ground.table.depth)
    found = []
    if bases:
        pairs = zip(*shapely.STRtree(bases).query(bases, predicate="intersects"), strict=True)
        found += [f"{standing[a].id} overlaps {standing[b].id}" for a, b in pairs if a < b]
        walled = shapely.intersects(_solid(position.ground, position.camps), bases)
        found += [f"{e.id} is in something impassable" for e, hit in zip(standing, walled, strict=True) if hit]
        held = shapely.covers(table, bases)
        found += [f"{e.id} is off the table" for e, on in zip(standing, held, strict=True) if not on]
    garrisons = Counter(element.place for element in position.elements if isinstance(element.place, int))
    return found + [f"post {post} holds {count}" for post, count in garrisons.items() if count > 1]
