"""What an editor asks of a layout: what lies at a point, a new part to put there, and the layout behind a ground."""

from cmath import phase
from math import degrees

import shapely
from msgspec.structs import replace

from siege.table.measures import BW
from siege.table.shapes import Line, Point, dot, heading, nearest_on_line
from siege.table.surface import Edge, Table
from siege.table.terrain import ROAD_WIDTH, TerrainKind, polygon
from siege.works.forms import ROUND_CORNERS, SLACK, Circle, Form, Outline, Rectangle
from siege.works.ground import Ground
from siege.works.layout import Bastion, Feature, Group, Layout, Part, Ref, Route, side_edges
from siege.works.placement import check
from siege.works.posts import Kind
from siege.works.roads import road_through
from siege.works.settling import space_evenly, with_centres
from siege.works.survey import Survey
from siege.works.wall import Gate
from siege.works.wall_rules import WATERSIDE

_BLOB = (250, 235, 205, 190, 225, 255, 230, 185, 180, 220)
_SHORE = (0.55, 0.7, 0.6, 0.75, 0.65)


def points_of(part: Part | None) -> Line:
    """Those that can be moved one by one."""
    if isinstance(part, Route):
        return part.points
    return part.form.corners if part and isinstance(part.form, Outline) else ()


def part_at(layout: Layout, point: Point, near: float = 0.0, rather: Ref | None = None) -> Ref | None:
    """The topmost part at a point, or so near it. The part that is `rather` wanted comes before any road."""
    spot = shapely.Point(point.real, point.imag)
    for ref in sorted(layout.refs, key=lambda r: (r.group is not Group.BASTION, r != rather, r.group, -r.index)):
        if isinstance(part := layout.part(ref), Route):
            distance = abs(nearest_on_line(point, part.points) - point) - ROAD_WIDTH / 2
        else:
            distance = polygon(part.form.corners).distance(spot)
        if distance <= near:
            return ref
    return None


def with_roads_listed(layout: Layout) -> Layout:
    """With the roads that are laid for a map that lists none made its own, so that they can be changed."""
    if layout.roads:
        return layout
    return _with_round_roads(layout, tuple(Route(road.name, road.points) for road in check(layout).roads))


def _with_round_roads(layout: Layout, roads: tuple[Route, ...], only: int | None = None) -> Layout:
    rounded = tuple(
        replace(road, points=tuple(map(_whole, road.points))) if only in (None, n) else road
        for n, road in enumerate(roads)
    )
    return _tidier(replace(layout, roads=rounded), replace(layout, roads=roads))


def spaced_evenly(layout: Layout) -> Layout:
    even = space_evenly(layout)
    middles = [n for n, bastion in enumerate(even.bastions) if bastion != layout.bastions[n]]
    return _tidier(with_centres(even, {n: _whole(even.bastions[n].form.centre) for n in middles}), even)


def _whole(point: Point) -> Point:
    return complex(round(point.real), round(point.imag))


def _tidier(rounded: Layout, exact: Layout) -> Layout:
    """Whole paces read better in a file, but are not worth a breach."""
    return rounded if len(check(rounded).breaches) <= len(check(exact).breaches) else exact


def with_road(layout: Layout, point: Point) -> tuple[Layout, Ref]:
    """A road across the table, through the wall as near that point as a gate can be.

    A stretch takes only one, so a road that is already there is laid again.
    """
    survey, table = Survey(layout), layout.table
    if wall := survey.wall:
        spots = [(n, run, dot(point - run.start, run.direction)) for n, run in enumerate(wall.runs) if not run.is_flank]
        gates = [Gate(n, min(max(mark, BW / 2), run.length - BW / 2), None) for n, run, mark in spots]
        gate = min(gates, key=lambda gate: abs(wall.runs[gate.run].point(gate.mark) - point))
        points = road_through(wall, gate)
        there = next((each.road for each in wall.crossings if each.run == gate.run), None)
        if not layout.roads:
            layout, there = with_roads_listed(layout), gate.run - 1
    else:
        base = survey.base_edge or layout.base_edges[0]
        points, there = (_foot(table, point, base), _foot(table, point, base.opposite)), None
    if there is None:
        layout, there = layout.added(Route(layout.fresh_name("Road"), points)), len(layout.roads)
    ref = Ref(Group.ROAD, there)
    layout = layout.replaced(ref, replace(layout.roads[there], points=points))
    return _with_round_roads(layout, layout.roads, there), ref


def gate_on(layout: Layout, road: int) -> Point | None:
    """The middle of the gate that a listed road makes, if it makes one."""
    wall = Survey(layout).wall
    return (
        next((wall.runs[gate.run].point(gate.mark) for gate in wall.gates if gate.road == road), None) if wall else None
    )


def with_gate_at(layout: Layout, road: int, edge: Edge, distance: float) -> Layout:
    """That road slid until its gate is so far from a side edge. One that crosses at a slant takes a few tries."""
    for _ in range(20):
        gate = gate_on(layout, road)
        if gate is None or abs(short := distance - layout.table.distance(gate, edge)) < SLACK:
            break
        layout = layout.shifted(Ref(Group.ROAD, road), edge.inward * short)
    return layout


def with_bastion(layout: Layout, point: Point) -> tuple[Layout, Ref]:
    bastion = Bastion(layout.fresh_name("Bastion"), Rectangle(point))
    return layout.added(bastion), Ref(Group.BASTION, len(layout.bastions))


def with_terrain(layout: Layout, point: Point, kind: TerrainKind) -> tuple[Layout, Ref]:
    """A waterway runs down the nearest side edge."""
    table = layout.table
    if kind is TerrainKind.WATERWAY:
        base = Survey(layout).base_edge
        sides = [side for edge in ([base] if base else layout.base_edges) for side in side_edges(edge)]
        side = min(sides, key=lambda edge: table.distance(point, edge))
        run = side.inward * 1j * table.length(side)
        start = table.middle(side) - run / 2
        bank = [start + run * n / (len(_SHORE) - 1) + side.inward * WATERSIDE * out for n, out in enumerate(_SHORE)]
        form = Outline.through([start, *bank, start + run])
    else:
        blob = [heading(360 * n / len(_BLOB)) * reach for n, reach in enumerate(_BLOB)]
        form = Outline.through([point + _whole(each) for each in blob])
    piece = Feature(layout.fresh_name(kind.replace("-", " ").capitalize()), form, kind)
    return layout.added(piece), Ref(Group.TERRAIN, len(layout.terrain))


def _foot(table: Table, point: Point, edge: Edge) -> Point:
    return point - edge.inward * table.distance(point, edge)


def layout_of(ground: Ground) -> Layout:
    """A layout that builds that ground. A ground keeps no options, so it takes the usual ones if it can."""
    works = ground.works
    layout = Layout(
        ground.name,
        ground.table,
        tuple(Bastion(post.name, _form_of(post.outline)) for post in works.posts if post.kind is Kind.BASTION),
        terrain=tuple(Feature(piece.name, _form_of(piece.outline), piece.kind) for piece in ground.terrain),
    )
    gaps = Survey(layout).gaps.values()
    if (spread := max(gaps, default=0) - min(gaps, default=0)) > layout.spacing_tolerance + SLACK:
        layout = replace(layout, spacing_tolerance=spread)
    laid = check(layout).roads
    if len(laid) == len(ground.roads) and all(
        one.name == other.name and _coincide(one.points, other.points)
        for one, other in zip(laid, ground.roads, strict=True)
    ):
        return layout
    gates = [post for post in works.posts if post.kind is Kind.GATE]
    for road in ground.roads:
        misses = [abs(nearest_on_line(gate.centre, road.points) - gate.centre) for gate in gates]
        number = misses.index(min(misses)) if gates else 0
        named = gates[number].name if gates and gates[number].name != f"Gate {number + 1}" else ""
        layout = layout.added(Route(road.name, road.points, named))
    return layout


def _form_of(corners: Line) -> Form:
    """The rectangle or circle that has those corners, if there is one."""
    middle = sum(corners) / len(corners)
    centre = complex(round(middle.real, 6), round(middle.imag, 6))
    first, second = corners[1] - corners[0], corners[2] - corners[1]
    guess: Form = Rectangle(centre, (round(abs(first), 6), round(abs(second), 6)), round(degrees(phase(first)), 7))
    if len(corners) == ROUND_CORNERS:
        guess = Circle(centre, round(2 * abs(corners[0] - middle), 6))
    return guess if _coincide(guess.corners, corners) else Outline.through(corners)


def _coincide(one: Line, other: Line) -> bool:
    return len(one) == len(other) and all(abs(a - b) < SLACK / 10 for a, b in zip(one, other, strict=True))
