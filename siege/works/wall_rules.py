"""The rules on roads, gates and terrain."""

from collections.abc import Iterator
from functools import lru_cache, partial

import shapely

from siege.table.measures import BW
from siege.table.shapes import Line, dot, unit
from siege.table.surface import Edge, Table
from siege.table.terrain import TerrainKind, linestring
from siege.table.units import Scale
from siege.works.findings import Breach, Measure, bastion_refs, ring
from siege.works.forms import SLACK, Form, clearance
from siege.works.layout import Feature, Group, Layout, Ref, Route, from_edge, side_edges
from siege.works.survey import Survey
from siege.works.wall import Gate, Wall, core_of

WATERSIDE = 300.0
"""How far from a side edge a waterway may reach."""


def outward_bound(road: Line, table: Table, base: Edge) -> Line:
    """A road listed from the base edge outward, without what overshoots either end of the table."""
    points = list(road if table.distance(road[0], base) <= table.distance(road[-1], base) else road[::-1])
    for edge in (base, base.opposite):
        while len(points) > 1 and (beyond := table.distance(points[0], edge)) < -SLACK:
            following = table.distance(points[1], edge)
            if following > SLACK:
                points[0] += (points[1] - points[0]) * beyond / (beyond - following)
            else:
                del points[0]
        points.reverse()
    return tuple(points)


def road_across(survey: Survey) -> Iterator[Breach]:
    layout, base = survey.layout, survey.base_edge
    if not base:
        return
    for index, road in enumerate(layout.roads):
        if faults := _not_across(road, layout.table, base, layout.scale):
            bys, words, marks = zip(*faults, strict=True)
            message = f"{road.name} {' and '.join(words)}: it must run from the {base} edge to the {base.opposite}."
            yield Breach("road-across", (road.name,), max(bys), message, (Ref(Group.ROAD, index),), marks)


@lru_cache(maxsize=256)
def _not_across(road: Route, table: Table, base: Edge, scale: Scale) -> list[tuple[float, str, Line]]:
    """Each way in which it fails: by how much, in words, and where."""
    points, show = outward_bound(road.points, table, base), scale.show
    faults: list[tuple[float, str, Line]] = [
        (short, f"stops {show(short)} short of the {edge} edge", (end, end - edge.inward * short))
        for end, edge in ((points[0], base), (points[-1], base.opposite))
        if (short := table.distance(end, edge)) > SLACK
    ]
    for edge in Edge:
        point = min(points, key=partial(dot, edge.inward))
        if (over := -table.distance(point, edge)) > SLACK:
            faults.append((over, f"strays {show(over)} over the {edge} edge", (point, point + edge.inward * over)))
    return faults


@lru_cache(maxsize=256)
def _running_through(form: Form, roads: tuple[Route, ...]) -> list[int]:
    return [n for n, road in enumerate(roads) if form.bounds.meets(road.bounds) and form.is_cut_by(road.points)]


def road_per_pair(survey: Survey) -> Iterator[Breach]:
    layout, wall = survey.layout, survey.wall
    if not wall or not layout.roads:
        return
    through = [_running_through(form, layout.roads) for form in survey.forms]
    for index, road in enumerate(layout.roads):
        crossed = [wall.runs[gate.run] for gate in wall.crossings if gate.road == index]
        struck = [n for n, roads in enumerate(through) if index in roads]
        faults = [f"runs through {layout.bastions[n].name}" for n in struck]
        faults += ["crosses a flank wall"] * any(run.is_flank for run in crossed)
        gates = sum(not run.is_flank for run in crossed)
        if gates > 1 or not (gates or faults):
            faults.append(f"crosses the wall {gates} times" if gates else "does not cross the wall")
        if faults:
            parts = Ref(Group.ROAD, index), *bastion_refs(*struck, *(n for run in crossed for n in run.bastions))
            message = f"{road.name} {' and '.join(faults)}: it must cross once, between two bastions."
            yield Breach("road-per-pair", (road.name,), None, message, parts, (road.points,))
    for n, run in enumerate(wall.runs):
        count = len({gate.road for gate in wall.crossings if gate.run == n})
        if count != 1 and not run.is_flank:
            a, b = (layout.bastions[index].name for index in run.bastions)
            message = (
                f"{f'{count} roads run' if count else 'No road runs'} between {a} and {b}: there must be just one."
            )
            marks = ((run.start, run.point(run.length)),)
            yield Breach("road-per-pair", (a, b), None, message, bastion_refs(*run.bastions), marks)


def gate_excesses(wall: Wall, gate: Gate, only_near: bool = False) -> list[tuple[float, str, tuple[int, ...]]]:
    """For everything that could be in a gate's way: by how much it is, what it is, and the bastions that place it."""
    run, bastions = wall.runs[gate.run], wall.layout.bastions
    found: list[tuple[float, str, tuple[int, ...]]] = [
        (BW / 2 - room, bastions[index].name, (index,))
        for room, index in zip((gate.mark, run.length - gate.mark), run.bastions, strict=True)
    ]
    for square in wall.squares(gate):
        found += [
            (-clearance(square, solid), bastions[held[0]].name if n < len(wall.chain) else "the wall", held)
            for n, (held, solid) in enumerate(wall.masonry)
            if n != len(wall.chain) + gate.run and (not only_near or square.bounds.meets(solid.bounds))
        ]
        inset = min(from_edge(square, wall.layout.table, edge) for edge in Edge)
        found.append((-inset, "the table's edge", ()))
    return found


def gate_fits(survey: Survey) -> Iterator[Breach]:
    layout, wall = survey.layout, survey.wall
    if not wall:
        return
    for gate in wall.gates:
        by, obstacle, placing = max(gate_excesses(wall, gate, only_near=True))
        if by <= SLACK:
            continue
        pair = wall.runs[gate.run].bastions
        names, parts = tuple(layout.bastions[index].name for index in pair), bastion_refs(*pair, *placing)
        place, cure = f"between {' and '.join(names)}", "move them apart" if placing else "move them in"
        if gate.road is not None:
            names, parts = (layout.roads[gate.road].name,), (Ref(Group.ROAD, gate.road), *parts)
            place, cure = f"on {names[0]}", "move the road away from it"
        message = f"The gate {place}, with a base at each face, runs {layout.scale.show(by)} into {obstacle}: {cure}."
        yield Breach("gate-fits", names, by, message, parts, tuple(ring(each.corners) for each in wall.squares(gate)))


def clear_ground(survey: Survey) -> Iterator[Breach]:
    for index, piece in enumerate(survey.layout.terrain):
        if breach := ground_breach(survey, index, piece):
            yield breach


def ground_breach(survey: Survey, index: int, piece: Feature) -> Breach | None:
    """If that piece were the layout's terrain of that number."""
    ref = Ref(Group.TERRAIN, index)
    if piece.kind is TerrainKind.WATERWAY and survey.base_edge:
        return _waterway(survey.layout, ref, piece, survey.base_edge)
    return _dry_land(survey.wall, ref, piece) if survey.wall else None


def _waterway(layout: Layout, ref: Ref, piece: Feature, base: Edge) -> Breach | None:
    form, show = piece.form, layout.scale.show
    reach, side = min((layout.table.distance(form.centre, e) + form.reach(e.inward), e) for e in side_edges(base))
    by = reach - WATERSIDE if reach > WATERSIDE + SLACK else None
    faults = [f"reaches {show(reach)} from the {side} edge, {show(by)} too far"] if by else []
    faults += [
        f"touches {road.name}" for road in layout.roads if form.bounds.meets(road.bounds) and _touches(form, road)
    ]
    if not faults:
        return None
    message, move = f"{piece.name} {', and '.join(faults)}.", -side.inward * by if by else None
    return Breach("clear-ground", (piece.name,), by, message, (ref,), (ring(form.corners),), move)


@lru_cache(maxsize=4096)
def _touches(form: Form, road: Route) -> bool:
    return core_of(form).distance(linestring(road.points)) <= form.radius + SLACK


def _dry_land(wall: Wall, ref: Ref, piece: Feature) -> Breach | None:
    show = wall.layout.scale.show
    if not piece.form.bounds.meets(wall.bounds, BW):
        return None
    gaps = [
        (_gap(piece.form, solid), held) for held, solid in wall.masonry if piece.form.bounds.meets(solid.bounds, BW)
    ]
    near = [n for gap, held in gaps if gap < BW - SLACK for n in held]
    by: float | None = None
    if core_of(piece.form).intersects(wall.city_area):
        message = f"{piece.name} is in the city: move it outside, {show(BW)} clear of the works."
    elif near:
        gap, _ = min(gaps)
        by = BW - gap
        found = f"is {show(gap)} from the works, and must be {show(BW)}: move it {show(by)} away"
        message = f"{piece.name} {found if gap else f'runs into the works: move it until it is {show(BW)} clear'}."
    else:
        return None
    return Breach("clear-ground", (piece.name,), by, message, (ref, *bastion_refs(*near)), (ring(piece.form.corners),))


def gap_to_works(wall: Wall, index: int) -> Measure | None:
    """From a piece of terrain; None for a waterway, which may come right up, or where there is no gap."""
    piece = wall.layout.terrain[index]
    nearest = min((solid for _, solid in wall.masonry), key=partial(_gap, piece.form))
    if piece.kind is TerrainKind.WATERWAY or not (gap := _gap(piece.form, nearest)):
        return None
    a, b = (complex(x, y) for x, y in shapely.shortest_line(core_of(piece.form), core_of(nearest)).coords)
    ends = a + unit(b - a) * piece.form.radius, b - unit(b - a) * nearest.radius
    return Measure("clear-ground", (Ref(Group.TERRAIN, index),), *ends, gap, gap >= BW - SLACK)


@lru_cache(maxsize=8192)
def _gap(piece: Form, solid: Form) -> float:
    return max(core_of(piece).distance(core_of(solid)) - solid.radius - piece.radius, 0.0)
