import re
from random import Random

import pytest
from msgspec.structs import replace

from siege.files.maps import parse_map
from siege.files.maps_writing import map_text, write_map
from siege.reading import InputError
from siege.table.terrain import TerrainKind
from siege.table.units import Scale, Unit
from siege.works.forms import Circle, Outline, Rectangle
from siege.works.layout import BIG, Bastion, Feature, Group, Layout, Ref, Route, Within

BY_HAND = """\
# Club night
Units = "MM"   # our tape

# On the left
[[bastion]]
Centre = [100, 150]   # by the door
size = [80.0, 80]

# On the right
[[bastion]]
name = "Ἀκρόπολις"
from_edges = { east = 60, south = 110 }

# The road
[[road]]
points = [
    [300, 0],    # the forum
    [300, 600],
]
"""
OTHER_WAYS = [
    BY_HAND.replace("\n", "\r\n"),
    "# inline\nbastion = [{ center = [400, 600] }, { center = [2000, 600] }]\noptions.within = 'wholly'",
    "# single\n[bastion]\ncenter = [400, 600]\n# under\n",
    "# mixed\n[[bastion]]\ncenter=[4,6]\n[[road]]\npoints=[[0,0],[9,9]]\n[[bastion]]\ncenter = [20, 6]\n[options]",
    "[[Bastions]]\noutline = [[0, 0], [0, 300], [300, 0]]\nangle = 30\n# turned\n",
    "[[bastion]]\n[bastion.from_edges]\nwest = 1\nsouth = 2\n# nested\n[[bastion]]\ncenter = [1, 2]\n",
    "options = { spacing_tolerance = 10 }\nbastion = []\n",
    "",
]
FIRST, SECOND = Ref(Group.BASTION, 0), Ref(Group.BASTION, 1)


def renamed(layout, ref, name):
    return layout.replaced(ref, replace(layout.part(ref), name=name))


def test_only_the_figures_that_changed_are_rewritten():
    layout = parse_map(BY_HAND, name="club")
    assert map_text(layout) == BY_HAND
    moved = layout.shifted(FIRST, -35).shifted(SECOND, 40j).shifted(Ref(Group.ROAD, 0), 4)
    expected = BY_HAND.replace("[100,", "[91.25,").replace("south = 110", "south = 120").replace("[300,", "[301,")
    assert map_text(moved) == expected


def test_comments_stay_with_what_they_introduce():
    text = map_text(parse_map(BY_HAND).removed(FIRST).added(Bastion("New", Circle(400 + 600j))))
    assert "# On the right\n[[bastion]]\nname" in text
    assert '\n\n[[bastion]]\nname = "New"\ncenter = [100, 150]\ndiameter = 80\n\n# The road\n[[road]]' in text


def edited(layout, chance):
    point = complex(chance.uniform(0, 2400), chance.randrange(2400))
    form = chance.choice(
        [Rectangle(point, (200, 300), 30), Circle(point), Outline.through([point, point + 99, point + 99j])]
    )
    edits = [
        layout.added(Bastion(layout.fresh_name("Bastion"), form)),
        layout.added(Route('"Via"', (point, point + 100j), "Gate")),
        layout.added(Feature("Wood 1", form, TerrainKind.WOOD)),
        replace(layout, scale=Scale(chance.choice(list(Unit)), chance.choice((40, 60)))),
        replace(layout, table=BIG, name="Renamed"),
        replace(layout, within=chance.choice(list(Within)), spacing_tolerance=chance.choice((40, 80))),
    ]
    for ref in chance.sample(layout.refs, min(len(layout.refs), 2)):
        edits += [layout.removed(ref), layout.shifted(ref, point), renamed(layout, ref, "[b]")]
        edits += [layout.reformed(ref, form)] if ref.group is not Group.ROAD else []
    return chance.choice(edits)


def essence(layout):
    parts = [layout.part(ref) for ref in layout.refs]
    points = [point for part in parts for point in (part.points if isinstance(part, Route) else part.form.corners)]
    words = [(part.name, getattr(part, "gate", ""), getattr(part, "kind", "")) for part in parts]
    return (layout.name, layout.scale, layout.table, layout.within, words), [layout.spacing_tolerance, *points]


@pytest.mark.parametrize("text", [BY_HAND, *OTHER_WAYS], ids=range(len(OTHER_WAYS) + 1))
def test_any_edits_read_back_as_made_and_lose_no_comment_line(text):
    for seed in range(15):
        chance, layout = Random(seed), parse_map(text) if text else Layout()
        for _ in range(chance.randint(1, 6)):
            layout = edited(layout, chance)
        written = map_text(layout)
        (words, figures), (words_read, figures_read) = essence(layout), essence(parse_map(written))
        assert (words_read, figures_read) == (words, pytest.approx(figures, abs=0.001)), written
        assert all(comment in written for comment in re.findall("(?m)^#.*", text)), written


def test_a_map_that_would_not_read_back_leaves_the_old_file(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text(BY_HAND, encoding="utf-8")
    with pytest.raises(InputError, match="was not written"):
        write_map(renamed(parse_map(BY_HAND), FIRST, "x" * 300), path)
    assert (path.read_text(encoding="utf-8"), list(tmp_path.iterdir())) == (BY_HAND, [path])


def test_a_bastion_under_a_header_in_another_case_can_be_moved():
    layout = parse_map("[[bastion]]\ncenter = [400, 600]\n[[Bastions]]\ncenter = [2000, 600]\n").placed(1, 1900 + 500j)
    assert map_text(layout) == "[[bastion]]\ncenter = [400, 600]\n[[bastion]]\ncenter = [1900, 500]\n"
