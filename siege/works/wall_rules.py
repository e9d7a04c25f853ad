"""The rules on roads, gates and terrain."""

from collections.abc import Iterator

import shapely

from siege.table.measures import BW
from siege.table.shapes import Line, unit
from siege.table.surface import Edge, Table
from siege.table.terrain import TerrainKind, linestring, polygon
from siege.works.findings import Breach, Measure, bastion_refs, ring
from siege.works.forms import SLACK, Form, clearance
from siege.works.layout import Group, Layout, Ref, from_edge, side_edges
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
    layout, base, show = survey.layout, survey.base_edge, survey.layout.scale.show
    if not base:
        return
    for index, road in enumerate(layout.roads):
        points, distance = outward_bound(road.points, layout.table, base), layout.table.distance
        faults = [
            (short, f"stops {show(short)} short of the {edge} edge", (end, end - edge.inward * short))
            for end, edge in ((points[0], base), (points[-1], base.opposite))
            if (short := distance(end, edge)) > SLACK
        ]
        for edge in Edge:
            over, point = max(((-distance(point, edge), point) for point in points), key=lambda found: found[0])
            if over > SLACK:
                faults.append((over, f"strays {show(over)} over the {edge} edge", (point, point + edge.inward * over)))
        if faults:
            bys, words, marks = zip(*faults, strict=True)
            message = f"{road.name} {' and '.join(words)}: it must run from the {base} edge to the {base.opposite}."
            yield Breach("road-across", (road.name,), max(bys), message, (Ref(Group.ROAD, index),), marks)


def road_per_pair(survey: Survey) -> Iterator[Breach]:
    layout, wall = survey.layout, survey.wall
    if not wall or not layout.roads:
        return
    for index, road in enumerate(layout.roads):
        crossed = [wall.runs[gate.run] for gate in wall.crossings if gate.road == index]
        struck = [n for n, form in enumerate(survey.forms) if form.is_cut_by(road.points)]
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


def gate_excesses(wall: Wall, gate: Gate) -> list[tuple[float, str, tuple[int, ...]]]:
    """For everything that could be in a gate's way: by how much it is, what it is, and the bastions that place it."""
    run, bastions = wall.runs[gate.run], wall.layout.bastions
    found: list[tuple[float, str, tuple[int, ...]]] = [
        (BW / 2 - room, bastions[index].name, (index,))
        for room, index in zip((gate.mark, run.length - gate.mark), run.bastions, strict=True)
    ]
    for square in wall.squares(gate):
        found += [(-clearance(square, bastions[index].form), bastions[index].name, (index,)) for index in wall.chain]
        for other, ground in zip(wall.runs, wall.bands, strict=True):
            if other is not run:
                found.append((-clearance(square, ground), "the wall", other.bastions))
        inset = min(from_edge(square, wall.layout.table, edge) for edge in Edge)
        found.append((-inset, "the table's edge", ()))
    return found


def gate_fits(survey: Survey) -> Iterator[Breach]:
    layout, wall = survey.layout, survey.wall
    if not wall:
        return
    for gate in wall.gates:
        by, obstacle, placing = max(gate_excesses(wall, gate))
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
        if piece.kind is TerrainKind.WATERWAY and survey.base_edge:
            yield from _waterway(survey.layout, index, survey.base_edge)
        elif survey.wall:
            yield from _dry_land(survey.wall, index)


def _waterway(layout: Layout, index: int, base: Edge) -> Iterator[Breach]:
    piece, show = layout.terrain[index], layout.scale.show
    form, area = piece.form, core_of(piece.form)
    reach, side = min((layout.table.distance(form.centre, e) + form.reach(e.inward), e) for e in side_edges(base))
    by = reach - WATERSIDE if reach > WATERSIDE + SLACK else None
    faults = [f"reaches {show(reach)} from the {side} edge, {show(by)} too far"] if by else []
    faults += [
        f"touches {road.name}" for road in layout.roads if area.distance(linestring(road.points)) <= form.radius + SLACK
    ]
    if faults:
        message = f"{piece.name} {', and '.join(faults)}."
        parts, move = (Ref(Group.TERRAIN, index),), -side.inward * by if by else None
        yield Breach("clear-ground", (piece.name,), by, message, parts, (ring(form.corners),), move)


def _dry_land(wall: Wall, index: int) -> Iterator[Breach]:
    piece, show = wall.layout.terrain[index], wall.layout.scale.show
    gaps = _gaps(wall, piece.form)
    near = [n for gap, (held, _, _) in zip(gaps, wall.masonry, strict=True) if gap < BW - SLACK for n in held]
    by: float | None = None
    if core_of(piece.form).intersects(polygon(wall.city)):
        message = f"{piece.name} is in the city: move it outside, {show(BW)} clear of the works."
    elif near:
        by = BW - min(gaps)
        message = f"{piece.name} is {show(min(gaps))} from the works, and must be {show(BW)}: move it {show(by)} away."
    else:
        return
    parts = Ref(Group.TERRAIN, index), *bastion_refs(*near)
    yield Breach("clear-ground", (piece.name,), by, message, parts, (ring(piece.form.corners),))


def gap_to_works(wall: Wall, index: int) -> Measure | None:
    """From a piece of terrain; None for a waterway, which may come right up, or where there is no gap."""
    piece = wall.layout.terrain[index]
    gaps = _gaps(wall, piece.form)
    if piece.kind is TerrainKind.WATERWAY or not (gap := min(gaps)):
        return None
    _, core, radius = wall.masonry[gaps.index(gap)]
    a, b = (complex(x, y) for x, y in shapely.shortest_line(core_of(piece.form), core).coords)
    ends = a + unit(b - a) * piece.form.radius, b - unit(b - a) * radius
    return Measure("clear-ground", (Ref(Group.TERRAIN, index),), *ends, gap, gap >= BW - SLACK)


def _gaps(wall: Wall, form: Form) -> list[float]:
    distances = shapely.distance(core_of(form), [core for _, core, _ in wall.masonry]).tolist()
    return [max(far - radius - form.radius, 0.0) for far, (_, _, radius) in zip(distances, wall.masonry, strict=True)]
