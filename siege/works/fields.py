"""Tables for a field battle: roads and terrain, with Rome's wall off the table behind the defender."""

from random import Random

from siege.table.measures import BW
from siege.table.shapes import Line, Point, heading
from siege.table.surface import Edge, Table
from siege.table.terrain import Road, Terrain, TerrainKind, outline_of, polygon
from siege.works.ground import Ground
from siege.works.layout import Layout, along, side_edges
from siege.works.placement import check
from siege.works.posts import Works

_KINDS = tuple(kind for kind in TerrainKind if kind is not TerrainKind.WATERWAY)


def field_of(layout: Layout) -> Ground:
    """Any map will do. Its bastions are left off, but say which edge is the defender's if they can."""
    verdict = check(layout)
    roads = tuple(Road(route.name, route.points) for route in layout.roads)
    return Ground(layout.name, layout.table, Works(verdict.base_edge or layout.base_edges[0]), roads, verdict.terrain)


def random_field(seed: int, table: Table) -> Ground:
    """A road to the city, two to four pieces of terrain for each square of table, and sometimes the Tiber."""
    chance = Random(seed)
    base = Layout(table=table).base_edges[0]
    length, depth = table.length(base), table.across(base)

    def spot(aside: float, deep: float) -> Point:
        return table.middle(base) + along(base) * aside + base.inward * deep

    bends = tuple(spot(round(chance.uniform(-1, 1) * BW), depth * share) for share in (0, 0.35, 0.65, 1))
    pieces = [_shore(chance, table, base)] if chance.random() < 0.2 else []
    wanted = len(pieces) + round(chance.randint(2, 4) * length / depth)
    for _ in range(20 * wanted):
        centre = spot(chance.uniform(-1, 1) * (length / 2 - 2.5 * BW), chance.uniform(4 * BW, depth - 4 * BW))
        kind, outline = chance.choice(_KINDS), _patch(chance, centre)
        if len(pieces) < wanted and all(polygon(outline).distance(polygon(p.outline)) > BW for p in pieces):
            pieces.append(Terrain(kind, kind.replace("-", " ").capitalize(), outline))
    return Ground(f"Field {seed}", table, Works(base), (Road("Via Flaminia", bends),), tuple(pieces))


def _patch(chance: Random, centre: Point) -> Line:
    long, turn = chance.uniform(1.4, 2.2) * BW, heading(chance.uniform(0, 180))
    squat = chance.uniform(0.55, 0.8)
    rim = [heading(30 * step) * long * chance.uniform(0.88, 1.08) for step in range(12)]
    return tuple(centre + complex(point.real, point.imag * squat) * turn for point in rim)


def _shore(chance: Random, table: Table, base: Edge) -> Terrain:
    side, depth = chance.choice(side_edges(base)), table.across(base)
    corner = table.middle(side) - base.inward * (depth / 2)
    widths = [(0.0, 0.0), *((chance.uniform(150, 280), step / 8) for step in range(9)), (0.0, 1.0)]
    bank = [corner + side.inward * width + base.inward * depth * share for width, share in widths]
    return Terrain(TerrainKind.WATERWAY, "The Tiber", outline_of(polygon(bank)))
