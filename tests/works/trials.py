"""Seeded trials of the placement properties. The tests run a few of each, and the benchmark many."""

from math import inf
from random import Random

import shapely
from msgspec.structs import replace

from siege.files.maps import parse_map
from siege.files.maps_writing import map_text
from siege.table.shapes import heading
from siege.table.surface import Table
from siege.table.terrain import TerrainKind, linestring, polygon
from siege.table.units import Scale, Unit
from siege.works.bastion_rules import least_bastions, size_faults
from siege.works.forms import Circle, Outline, Rectangle
from siege.works.layout import BIG, STANDARD, Bastion, Feature, Group, Layout, Ref, Route, Within
from siege.works.placement import check
from siege.works.region import Search, objection
from siege.works.repair import Deed, fix
from siege.works.scatter import random_form, random_layout


def table_for(seed):
    return (STANDARD, BIG, STANDARD, Table(2400.0, 4800.0))[seed % 4]


def strewn(seed):
    """The right number of well-sized bastions, some as large as may be, anywhere at all."""
    chance, layout = Random(seed), Layout(table=table_for(seed))
    while len(layout.bastions) < least_bastions(layout):
        form = random_form(chance).scaled(chance.choice((1, 1, 1, 1.5, 2)))
        centre = complex(chance.uniform(0, layout.table.width), chance.uniform(0, layout.table.depth))
        if not size_faults(form):
            layout = layout.added(Bastion(layout.fresh_name("Bastion"), form.at(centre)))
    return layout


def nudged(seed):
    """A legal layout with one bastion moved, and how far."""
    chance, layout = Random(seed), random_layout(seed, table_for(seed))
    distance = chance.choice((30, 100, 300, 1500)) * chance.uniform(0.3, 1)
    ref = Ref(Group.BASTION, chance.randrange(len(layout.bastions)))
    return layout.shifted(ref, heading(chance.uniform(0, 360)) * distance), distance


def carried(layout, table, move):
    """The layout with every point put through `move`, which turns or mirrors, onto that table."""

    def form(old):
        if isinstance(old, Circle):
            return old.at(move(old.centre))
        return Outline.through([move(corner) for corner in old.corners])

    return replace(
        layout,
        table=table,
        bastions=tuple(replace(part, form=form(part.form)) for part in layout.bastions),
        terrain=tuple(replace(part, form=form(part.form)) for part in layout.terrain),
        roads=tuple(replace(road, points=tuple(map(move, road.points))) for road in layout.roads),
    )


def disguises(layout):
    table = layout.table
    yield carried(layout, Table(table.depth, table.width), lambda point: point * 1j + table.depth)
    yield carried(layout, table, lambda point: complex(table.width, table.depth) - point)
    yield carried(layout, table, lambda point: table.width - point.conjugate())
    yield replace(layout, bastions=layout.bastions[::-1])
    yield replace(layout, bastions=layout.bastions[1:] + layout.bastions[:1])


def same_verdict(one, other):
    def summary(layout):
        verdict = check(layout)
        faults = sorted((breach.rule, sorted(breach.subjects), breach.by or 0) for breach in verdict.breaches)
        lengths = sorted(post.length for post in verdict.posts if verdict.legal and post.kind != "bastion")
        return [fault[:2] for fault in faults], [fault[2] for fault in faults] + lengths

    (faults, figures), (other_faults, other_figures) = summary(one), summary(other)
    return faults == other_faults and all(abs(a - b) < 0.001 for a, b in zip(figures, other_figures, strict=True))


def is_fixed_by_moves(layout):
    repair = fix(layout)
    return bool(repair) and check(repair.layout).legal and all(change.deed is Deed.MOVED for change in repair.changes)


def region(layout, index):
    """All of where that bastion may go."""
    search = Search(layout, index)
    search.advance(inf)
    return search.region


def wrongly_shaded(layout, index, points):
    """How many of so many points are shaded, and those that the checker disagrees about.

    Half are anywhere on the table and half close to the shading's outline. A point is excused if the checker's own
    answer changes within a pace of it.
    """
    chance, shaded, test = Random(index), region(layout, index), objection(layout, index)
    corners = [corner for area in shaded.areas for ring in (area.outline, *area.holes) for corner in ring]
    tried = [
        complex(chance.uniform(0, layout.table.width), chance.uniform(0, layout.table.depth)) for _ in range(points)
    ]
    for n in range(points // 2 if corners else 0):
        tried[n] = chance.choice(corners) + heading(chance.uniform(0, 360)) * chance.uniform(0, 60)
    wrong = [
        point
        for point in tried
        if all((test(point + step) is None) != shaded.holds(point) for step in (0, *map(heading, range(0, 360, 45))))
    ]
    return sum(map(shaded.holds, tried)), wrong


def unaccounted_wall(layout):
    """The length of the wall line outside the bastions, less its sections, gates and blank wall.

    Blank wall is what no post covers. It counts only in pieces under 1 BW, as longer ones should have been sections.
    """
    works = check(layout).works
    solid = [
        shapely.Point(form.centre.real, form.centre.imag).buffer(form.radius, 1024)
        if form.radius
        else polygon(form.corners)
        for form in (bastion.form for bastion in layout.bastions)
    ]
    wall = linestring(works.line).difference(shapely.union_all(solid))
    posts = [post for post in works.posts if post.kind != "bastion"]
    bare = wall.difference(shapely.union_all([polygon(post.outline).buffer(1e-7) for post in posts]))
    blank = sum(piece.length for piece in shapely.get_parts(bare) if piece.length < 160)
    return wall.length - sum(post.length for post in posts) - blank


def restated(layout):
    """Written out in each unit and read back."""
    for scale in (Scale(Unit.MM), Scale(Unit.CM, 60), Scale(Unit.IN), Scale(Unit.MM, 60)):
        yield parse_map(map_text(replace(layout, scale=scale)))


def scrawled(seed):
    """Anything at all, on a coarse grid so that things coincide, touch and line up."""
    chance, layout = Random(seed), Layout(table=table_for(seed), within=Random(seed).choice(list(Within)))
    if seed % 3 == 0:
        layout = replace(random_layout(seed, layout.table), spacing_tolerance=chance.choice((0.0, 40.0)))

    def spot():
        return complex(chance.randrange(-1, int(layout.table.width) // 400 + 2), chance.randrange(-1, 7)) * 400

    def form():
        size = chance.choice((40, 160, 400, 800)), chance.choice((160, 400, 800))
        return chance.choice((Rectangle(spot(), size), Circle(spot(), size[0]), random_form(chance).at(spot())))

    for _ in range(chance.randint(0, 1 if layout.bastions else 5)):
        layout = layout.added(Bastion("B", form()))
    for _ in range(chance.choice((0, 0, 1, 2))):
        start = spot()
        layout = layout.added(Route("R", (start, start + chance.choice((400, 400j, 2400j)), spot())))
    for _ in range(chance.choice((0, 1))):
        layout = layout.added(Feature("T", form(), chance.choice((TerrainKind.WOOD, TerrainKind.WATERWAY))))
    return layout
