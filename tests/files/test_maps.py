from pathlib import Path

import pytest

from siege.files.maps import parse_map, read_ground, read_map, shipped_maps
from siege.reading import InputError
from siege.table.surface import Table
from siege.works.forms import Circle, Rectangle
from tests.works.drafting import CASES

ONE = "[[bastion]]\ncenter = [400, 600]\n"


def form(text):
    return parse_map(text).bastions[0].form


def test_every_map_that_ships_is_legal():
    assert shipped_maps()[:2] == ("standard", "big")
    assert len({read_ground(name).name for name in shipped_maps()}) >= 6


def test_an_illegal_map_has_no_ground():
    with pytest.raises(InputError, match=r"one-pace-too-far.toml: the layout is illegal.*near-two-edges"):
        read_ground(CASES / "one-pace-too-far.toml")


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(InputError, match='did you mean "standard"'):
        read_map("standrad")


@pytest.mark.parametrize(
    ("head", "hundred"),
    [("mm", 25), ("cm", 2.5), ("in", 1), ("mm'\nbase_width = '60", 37.5), ("in'\nbase_width = '60", 1.5)],
)
def test_every_length_is_in_the_files_units_but_defaults_are_in_paces(head, hundred):
    layout = parse_map(
        f"units = '{head}'\ntable = [{30 * hundred}, {24 * hundred}]\noptions.spacing_tolerance = {hundred}\n"
        f"[[bastion]]\ncentre = [{4 * hundred}, {6 * hundred}]"
    )
    assert (layout.table, layout.spacing_tolerance) == (Table(3000, 2400), 100)
    assert layout.bastions[0].form == Rectangle(400 + 600j, (320, 320))


def test_from_edges_measures_to_the_nearest_part():
    assert form("[[bastion]]\nfrom_edges = { west = 240, south = 440 }") == Rectangle(400 + 600j)
    assert form("[[bastion]]\nfrom_edges = { EAST = 100, north = 0 }\ndiameter = 200") == Circle(2200 + 2300j, 200)


def test_an_outline_may_run_either_way_and_repeat_its_first_corner():
    outline = form("[[bastion]]\noutline = [[0, 0], [0, 300], [300, 0], [0, 0]]")
    assert (outline.centre, len(outline.corners)) == (100 + 100j, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", '"bastion" is missing'),
        (ONE + "size = [320, 320]\ndiameter = 320", 'line 4, bastion 1, diameter: give "size" or "diameter"'),
        (ONE + "[[bastion]]\nname = 'x'", "line 3, bastion 2: it has no place"),
        (ONE + "size = [-320, 320]", "line 3, bastion 1, size, item 1: expected a number of at least"),
        (ONE + "angle = inf", "line 3, bastion 1, angle: inf"),
        ("[[bastion]]\nfrom_edges = { west = 1, east = 1 }", "line 2, bastion 1, from_edges: give two edges"),
        ("[[bastion]]\noutline = [[0, 0], [400, 0], [100, 100], [0, 400]]", "must be convex"),
        ("[[bastion]]\noutline = [[0, 0], [400, 400], [400, 0], [0, 400]]", "crosses itself"),
        ("[[bastion]]\noutline = [[0, 0], [1, 1], [2, 2]]", "not in a line"),
        ("table = [2400, 9601]\n" + ONE, "line 1, table: each side must be 2400 p to 9600 p"),
        ("base_width = 50\n" + ONE, "40 or 60"),
        (ONE + "[[road]]\npoints = [[1, 1], [1, 1]]", "line 4, road 1, points: a road needs two points"),
        (ONE + "[[terrain]]\nkind = 'forest'", "line 4, terrain 1, kind: unknown word"),
        (ONE * 65, "there are 65, and the limit is 64"),
        (ONE + f"[[road]]\npoints = {[[n, n] for n in range(1001)]}", "the limit is 1,000"),
    ],
    ids=range(15),
)
def test_a_map_that_cannot_be_used_says_where_and_why(text, message):
    with pytest.raises(InputError, match=message):
        parse_map(text)


def test_the_manual_lists_every_map_that_ships():
    manual = (Path(__file__).parents[2] / "docs" / "maps.md").read_text(encoding="utf-8")
    assert [name for name in shipped_maps() if f"| `{name}` |" not in manual] == []


@pytest.mark.parametrize(
    ("typed", "home"),
    [
        ('[[bastion]]\ncenter = [1, 1]\nUnits = "mm"', "line 3.*it belongs above the first"),
        ('within = "wholly"\nbastion = []', r"line 1.*it belongs under \[options\]"),
    ],
)
def test_a_key_in_the_wrong_part_of_the_file_is_told_where_it_belongs(typed, home):
    with pytest.raises(InputError, match=home):
        parse_map(typed)
