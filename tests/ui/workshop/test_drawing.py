"""Drawing a layout with the mouse and by typed figures. A pixel is under 6 p, and the mouse rounds to 10 p."""

from pathlib import Path

import pytest

from siege.table.surface import Table
from siege.table.units import Scale, Unit
from siege.ui.workshop.draft import Unfit
from siege.ui.workshop.figures import length
from siege.ui.workshop.grips import Pull
from siege.works.forms import Circle
from tests.ui.workshop.host import Host


def test_a_big_table_is_built_from_nothing_with_the_mouse():
    host = Host()
    host.choose("Table", "Big")
    for spot in (400 + 600j, 4400 + 600j, 1500 + 600j, 3300 + 600j):
        host.press("+ Bastion")
        host.click(spot)
    assert host.broken == ["even-spacing"]
    assert not host.button("Play this").is_enabled
    host.press("Space evenly")
    assert [round(host.form(n).centre.real) for n in range(4)] == [400, 4400, 1733, 3067]
    assert "Legal" in host.text()
    assert host.button("Play this").is_enabled


def test_the_wall_and_the_breaches_follow_a_drag_before_it_ends_and_esc_puts_it_back():
    host = Host("standard")
    before = host.layout
    host.down(400 + 600j)
    host.move(600 + 500j)
    assert host.shop.draft.verdict.works.line[1] == 600 + 500j
    host.move(1000 + 600j)
    assert "Illegal, with 1 breach" in host.text()
    host.key("Esc")
    host.up(1000 + 600j)
    host.frames()
    assert host.layout == before
    assert not host.button("Undo").is_enabled


def test_a_bastion_dropped_just_outside_its_shading_is_drawn_in_to_the_limit():
    host = Host("standard")
    host.click(400 + 600j)
    host.until(lambda: not host.shop.pencil.shading.is_searching)
    region = host.shop.pencil.shading.region
    assert region.holds(759 + 600j)
    assert not region.holds(761 + 600j)
    host.drag(400 + 600j, 790 + 600j)
    assert host.form().centre == 760 + 600j
    assert host.broken == []
    host.drag(760 + 600j, -300 + 600j)
    assert host.form().centre == 160 + 600j


def test_grips_resize_and_turn_and_each_drag_is_one_step_to_undo():
    host = Host("standard")
    host.click(400 + 600j)
    host.drag(host.grip(Pull.SIZE, 560 + 760j), 640 + 760j)
    assert host.form().size == pytest.approx((480, 320), abs=10)
    host.drag(host.grip(Pull.TURN, 0j), 100 + 900j)
    assert host.form().angle == 45
    host.key("Ctrl+Z")
    assert (host.form().angle, host.form().size[0] > 460) == (0, True)
    host.press("Undo")
    assert host.form().size == (320, 320)
    host.key("Ctrl+Y", "Ctrl+Y")
    assert host.form().angle == 45


def test_figures_are_typed_in_any_unit_and_letters_typed_are_not_keys():
    host = Host("standard")
    host.click(400 + 600j)
    host.fill("From west", "150 mm", then="Tab")
    host.type('4 1/2"')
    host.key("X", "Enter")
    assert host.form().centre == 760 + 610j
    host.key("U", "U")
    assert host.beside("From west").get_text() == "15"
    host.fill("Width", "7,5", then=None)
    host.click(1200 + 2000j)
    assert host.form().size == (300, 320)


def test_a_figure_that_will_not_do_is_refused_with_the_reason_and_changes_nothing():
    host = Host("standard")
    before = host.layout
    host.fill("Width", "100")
    assert "Width: It must be from 2400 p to 9600 p." in host.text()
    assert (host.layout, host.beside("Width").get_text()) == (before, "2400")
    host.key("Esc")
    host.fill("Width", "30 in")
    host.choose("Bases", "60 mm")
    assert (host.layout.table, host.layout.scale.base_width) == (Table(3000, 2400), 60)


@pytest.mark.parametrize(
    ("text", "paces"),
    [("150", 600), (" 150 MM ", 600), ("15,5cm", 620), ("6½″", 650), ("1/4 inch", 25), ("−10 p", -10), (".5in", 50)],
)
def test_lengths_are_read_as_people_type_them(text, paces):
    assert length(text, Scale(Unit.MM)) == paces


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e9", "1,200", "3 ft", "1/0", "9" * 500, "1 2", "6.1.2"])
def test_what_is_no_length_or_might_be_either_of_two_is_refused(text):
    with pytest.raises(Unfit):
        length(text, Scale())


@pytest.mark.parametrize("name", ["Ἀκρόπολις", "<b>Arx</b> & [red]co"])
def test_names_come_out_as_typed(name):
    host = Host("standard")
    host.click(400 + 600j)
    host.fill("Name", name)
    assert name in host.text()
    host.fill("Centre x", "795")
    host.press("1. ")
    assert f"{name} is 635 p from the west edge" in host.text()
    assert "Our ruling" in host.text()


def test_a_road_is_laid_through_the_wall_where_it_is_clicked_and_can_be_bent():
    host = Host("big")
    host.key("R")
    host.click(900 + 600j)
    assert (len(host.layout.roads), host.broken) == (3, [])
    assert host.layout.roads[0].points == (900, 900 + 2400j)
    host.drag(host.grip(Pull.NEW_POINT, 0j), 900 + 1500j)
    host.drag(900 + 2400j, 1400 + 2390j)
    assert host.layout.roads[0].points == pytest.approx((900, 900 + 1500j, 1400 + 2400j), abs=10)
    host.fill("Gate name", "Porta Collina")
    assert "Porta Collina" in host.text()
    host.click(900 + 1500j)
    host.key("Delete")
    assert len(host.layout.roads[0].points) == 2
    host.key("Delete")
    assert (len(host.layout.roads), host.broken) == (2, ["road-per-pair"])


def test_terrain_is_added_reshaped_and_kept_out_of_the_city():
    host = Host("standard")
    host.press("+ Terrain")
    host.click(600 + 1700j)
    host.choose("Kind", "Marsh")
    host.choose("Shape", "Round")
    piece = host.layout.terrain[0]
    assert (piece.name, piece.kind, type(piece.form), host.broken) == ("Marsh 1", "marsh", Circle, [])
    host.drag(600 + 1700j, 1000 + 250j)
    assert host.broken == ["clear-ground"]
    host.press("Delete")
    assert (host.layout.terrain, host.broken) == ((), [])


def test_a_bastion_cannot_be_dented():
    host = Host("standard")
    host.click(400 + 600j)
    host.choose("Shape", "Polygon")
    square = host.form()
    host.drag(560 + 760j, 340 + 540j)
    assert host.form() == square
    assert "a bastion must be convex" in host.text()


def test_a_click_picks_what_is_under_it_after_a_resize():
    host = Host("big")
    host.resize((1920, 1080))
    host.click(host.form(2).centre)
    assert host.shop.draft.part is host.layout.bastions[2]
    host.key("F1")
    assert "Random legal layout" in host.text()


def test_a_click_on_a_road_that_was_laid_for_the_map_changes_nothing_but_a_drag_lists_it():
    host = Host(Path(__file__).parents[2] / "works/layouts/worked-case.toml")
    host.click(1200 + 1800j)
    assert (host.beside("Name").get_text(), host.shop.draft.is_unsaved) == ("Road 1", False)
    host.drag(400 + 600j, 600 + 600j)
    assert (host.layout.roads, host.shop.draft.verdict.roads[0].points[0]) == ((), 1300)
    host.drag(1300 + 1800j, 1500 + 1900j)
    assert host.layout.roads[0].points == (1500, 1500 + 2400j)


def test_a_half_typed_figure_survives_a_resize():
    host = Host("standard")
    host.fill("Name", "Ostia", then=None)
    host.resize((1600, 900))
    assert host.layout.name == "Ostia"


def test_where_no_sliding_evens_the_gaps_nothing_moves():
    host = Host("big")
    host.click(host.form(1).centre)
    host.fill("Width", "3000")
    host.fill("Centre y", "2400")
    host.click(2400 + 1500j)
    host.click(host.form(2).centre)
    host.fill("Centre y", "-2000")
    before = host.layout
    host.press("Space evenly")
    assert "cannot make these gaps equal" in host.text()
    assert host.layout == before
