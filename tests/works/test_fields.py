from itertools import combinations

import pytest

from siege.files.maps import read_map
from siege.table.terrain import TerrainKind, polygon
from siege.works.fields import field_of, random_field
from siege.works.layout import BIG, STANDARD


@pytest.mark.parametrize("table", [STANDARD, BIG])
def test_a_random_field_repeats_for_its_seed_and_keeps_its_pieces_apart_on_the_table(table):
    fields = [random_field(seed, table) for seed in range(30)]
    assert fields[7] == random_field(7, table) != fields[8]
    assert {piece.kind for field in fields for piece in field.terrain} == set(TerrainKind)
    for field in fields:
        assert field.is_field and len(field.terrain) >= 2
        assert all(table.holds(part) for piece in field.terrain for part in piece.pieces)
        assert all(polygon(a.outline).disjoint(polygon(b.outline)) for a, b in combinations(field.terrain, 2))


def test_a_map_gives_a_field_its_roads_and_its_base_edge_but_no_works():
    layout = read_map("standard")
    field = field_of(layout)
    assert (field.is_field, field.works.base_edge, len(field.roads)) == (True, "south", len(layout.roads))
