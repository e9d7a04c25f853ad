"""Fitting roads and terrain to bastions that are already legal."""

from itertools import chain

from msgspec.structs import replace

from siege.table.measures import BW
from siege.table.shapes import Point, heading
from siege.table.surface import Edge
from siege.works.bounds import Bounds
from siege.works.effort import Effort, heft
from siege.works.forms import SLACK
from siege.works.layout import Feature, Group, Route, along
from siege.works.roads import road_through
from siege.works.survey import Survey
from siege.works.tracing import GRAIN
from siege.works.wall import Gate, Wall
from siege.works.wall_rules import gate_fits, ground_breach, outward_bound, road_across, road_per_pair

_STRIDE = 20
_SWINGS = (40, 20, 20, 10, 5, 2.5, 1.25)
"""Degrees by which the way that a piece of terrain is moved may be altered, one after another."""


def mended_roads(wall: Wall, effort: Effort) -> list[Route | None]:
    """Each listed road in turn: kept, slid, laid afresh, or None if it has to go. Then any that are lacking."""
    layout = wall.layout
    wanting = list(range(1, len(wall.chain)))
    roads = [_to_the_edges(wall, road) for road in layout.roads]
    mended: dict[int, Route] = {}
    for reach in (0, int(layout.table.length(wall.base_edge))):
        for index, road in enumerate(roads):
            if wanting and index not in mended and (found := _slid(wall, road, wanting, reach, effort)):
                mended[index] = found[0]
                wanting.remove(found[1])
    spare = [index for index in range(len(roads)) if index not in mended]
    for run in wanting if roads else ():
        points = road_through(wall, Gate(run, wall.runs[run].length / 2, None))
        if spare:
            index = spare.pop(0)
            mended[index] = replace(roads[index], points=points)
        else:
            name = replace(layout, roads=tuple(roads)).fresh_name("Road")
            mended[len(roads)] = Route(name, points)
            roads.append(mended[len(roads)])
    return [mended.get(index) for index in range(len(roads))]


def _to_the_edges(wall: Wall, road: Route) -> Route:
    """Carried on from either end that stops short."""
    table, base = wall.layout.table, wall.base_edge
    if not any(road_across(Survey(replace(wall.layout, roads=(road,))))):
        return road
    points = outward_bound(road.points, table, base)
    for edge in (base, base.opposite):
        foot = points[0] - edge.inward * table.distance(points[0], edge)
        points = (foot, *points[abs(foot - points[0]) < BW / 4 :])[::-1]
    return replace(road, points=points)


def _slid(wall: Wall, road: Route, wanting: list[int], reach: int, effort: Effort) -> tuple[Route, int] | None:
    """The road moved the least that makes a gate in one of those stretches, and which stretch."""
    way, nodes = along(wall.base_edge), heft(replace(wall.layout, roads=(road,), terrain=()))
    stretches = [(run, Bounds.around((run.start, run.point(run.length)))) for run in (wall.runs[n] for n in wanting)]

    def stretch(shift: float) -> int | None:
        bounds = road.bounds.shifted(way * shift)
        near = [run for run, around in stretches if around.meets(bounds)]
        if not near:
            return None
        effort.affords(nodes)
        moved = road.shifted(way * shift)
        if not any(run.crossings(moved.points) for run in near):
            return None
        survey = Survey(replace(wall.layout, roads=(moved,), terrain=()))
        faults = chain(road_per_pair(survey), road_across(survey), gate_fits(survey))
        if survey.wall is None or any(breach.parts[0].group is Group.ROAD for breach in faults):
            return None
        return survey.wall.gates[0].run

    for far in range(0, reach + 1, _STRIDE):
        if far and effort.is_spent:
            break
        for sign in (1, -1):
            if stretch(far * sign):
                nearer = (sign * shift for shift in range(max(far - _STRIDE + 1, 0), far + 1))
                return next((road.shifted(way * shift), run) for shift in nearer if (run := stretch(shift)))
    return None


def mended_piece(survey: Survey, piece: Feature, effort: Effort) -> Feature | None:
    """Moved the least that makes it legal, or None if there is nowhere for it.

    It is slid towards each edge until it is clear, and the shortest slide is swung either way while that helps.
    """
    home, table = piece.form.centre, survey.layout.table

    def passes(shift: Point) -> bool:
        effort.affords(0.5 + len(piece.form.corners) / 200)
        is_on = all(table.distance(home + shift, edge) > -SLACK for edge in Edge)
        return is_on and ground_breach(survey, 0, piece.shifted(shift)) is None

    def shortened(good: Point) -> Point:
        bad = 0j
        while abs(good - bad) > (BW if effort.is_spent else GRAIN):
            middle = (good + bad) / 2
            good, bad = (middle, bad) if passes(middle) else (good, middle)
        return good

    breach = ground_breach(survey, 0, piece)
    if breach is None:
        return piece
    if breach.move and not ground_breach(survey, 0, piece.shifted(breach.move)):
        return piece.shifted(breach.move)
    start = complex(min(max(home.real, 0), table.width), min(max(home.imag, 0), table.depth))
    feet = [start - edge.inward * table.distance(start, edge) - home for edge in Edge]
    corners = [complex(x, y) - home for x in (0, table.width) for y in (0, table.depth)]
    ways = list(filter(passes, feet)) or list(filter(passes, corners))
    if not ways:
        return None
    best = min(map(shortened, ways), key=abs)
    for swing in (sign * degrees for degrees in _SWINGS for sign in (1, -1)):
        if not effort.is_spent and passes(swung := best * heading(swing)):
            best = shortened(swung)
    return piece.shifted(best)
