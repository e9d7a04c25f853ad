"""Fitting roads and terrain to bastions that are already legal."""

from msgspec.structs import replace

from siege.table.measures import BW
from siege.table.shapes import Point
from siege.works.layout import Feature, Group, Layout, Route, along
from siege.works.placement import breaches
from siege.works.region import reason
from siege.works.roads import road_through
from siege.works.survey import Survey
from siege.works.tracing import Tracer, cells
from siege.works.wall import Gate, Wall
from siege.works.wall_rules import clear_ground, outward_bound

_STRIDE = 20


def mended_roads(wall: Wall) -> list[Route | None]:
    """Each listed road in turn: kept, slid, laid afresh, or None if it has to go. Then any that are lacking."""
    layout = wall.layout
    wanting = list(range(1, len(wall.chain)))
    roads = [_to_the_edges(wall, road) for road in layout.roads]
    mended: dict[int, Route] = {}
    for reach in (0, int(layout.table.length(wall.base_edge))):
        for index, road in enumerate(roads):
            if wanting and index not in mended and (found := _slid(wall, road, wanting, reach)):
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
    if not any(breach.rule == "road-across" for breach in breaches(Survey(replace(wall.layout, roads=(road,))))):
        return road
    points = outward_bound(road.points, table, base)
    for edge in (base, base.opposite):
        foot = points[0] - edge.inward * table.distance(points[0], edge)
        points = (foot, *points[abs(foot - points[0]) < BW / 4 :])[::-1]
    return replace(road, points=points)


def _slid(wall: Wall, road: Route, wanting: list[int], reach: int) -> tuple[Route, int] | None:
    """The road moved the least that makes a gate in one of those stretches, and which stretch."""
    way = along(wall.base_edge)

    def stretch(shift: float) -> int | None:
        moved = road.shifted(way * shift)
        if not any(wall.runs[run].crossings(moved.points) for run in wanting):
            return None
        survey = Survey(replace(wall.layout, roads=(moved,), terrain=()))
        if survey.wall is None or any(breach.parts[0].group is Group.ROAD for breach in breaches(survey)):
            return None
        return survey.wall.gates[0].run

    for far in range(0, reach + 1, _STRIDE):
        for sign in (1, -1):
            if stretch(far * sign):
                nearer = (sign * shift for shift in range(max(far - _STRIDE + 1, 0), far + 1))
                return next((road.shifted(way * shift), run) for shift in nearer if (run := stretch(shift)))
    return None


def mended_piece(layout: Layout, piece: Feature) -> Feature | None:
    """Moved the least that makes it legal, or None if there is nowhere for it."""
    home, table = piece.form.centre, layout.table

    def trial(centre: Point) -> Survey:
        return Survey(replace(layout, terrain=(piece.shifted(centre - home),)))

    breach = next(clear_ground(trial(home)), None)
    if breach is None:
        return piece
    tracer = Tracer(lambda centre: reason(next(clear_ground(trial(centre)), None)))
    if breach.move and tracer.passes(home + breach.move):
        return piece.shifted(breach.move)
    centre = tracer.nearest(home, cells((0, table.width), (0, table.depth)))
    return None if centre is None else piece.shifted(centre - home)
