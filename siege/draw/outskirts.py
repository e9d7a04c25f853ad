"""Rome as it is seen from a field battle: scenery behind the defender's edge, where nobody can stand."""

from pygame import Surface

from siege.draw import svg
from siege.draw.bastions import paint_bastion
from siege.draw.camera import OUTSKIRTS, Camera, extent
from siege.draw.city import paint_city
from siege.draw.field import paint_rim
from siege.draw.roads import paint_roads
from siege.draw.walls import paint_gate, paint_walls
from siege.table.measures import BW
from siege.table.shapes import dot
from siege.table.surface import Table
from siege.works.ground import Ground

_WALL = 72.0
"""From the table's edge back to the middle of the wall."""

_TOWER = 136.0


def paint_outskirts(surface: Surface, camera: Camera, ground: Ground) -> None:
    """The wall, a gate for each road, the roofs, and the rim around both them and the field."""
    table, edge = ground.table, ground.works.base_edge
    # The painters keep to their table, so they are given a larger one.
    low, high = extent(table, edge)
    wider = Camera(Table((high - low).real, (high - low).imag), camera.viewport, camera.centre - low, camera.scale)
    middle, out, half = table.middle(edge) - low, edge.inward, table.length(edge) / 2
    along = out * 1j

    def spot(aside: float, back: float) -> complex:
        return middle + along * aside - out * back

    ends = [end for road in ground.roads for end in (road.points[0], road.points[-1]) if table.distance(end, edge) < 1]
    gates = [dot(end - low - middle, along) for end in ends] or [0.0]
    streets = [(spot(aside, 28), spot(aside, OUTSKIRTS)) for aside in gates]
    count = max(round(half / 2 / BW), 2)
    asides = [(2 * (number + 0.5) / count - 1) * half for number in range(count)]
    towers = [aside for aside in asides if all(abs(aside - gate) > 1.4 * BW for gate in gates)]
    front = spot(-half, 0), spot(half, 0)
    paint_city(surface, wider, (*front, spot(half, OUTSKIRTS), spot(-half, OUTSKIRTS)), front, (), streets)
    paint_roads(surface, wider, streets)
    paint_walls(surface, wider, (spot(-half, _WALL), spot(half, _WALL)), out)
    for aside in towers:
        paint_bastion(surface, wider, svg.oblong(spot(aside, _WALL), _TOWER, _TOWER))
    for aside in gates:
        paint_gate(surface, wider, spot(aside, _WALL), out)
    paint_rim(surface, wider)
