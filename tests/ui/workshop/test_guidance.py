"""What the workshop shows a host who has not used it before."""

from itertools import combinations

import pytest

from siege.table.units import Unit
from siege.ui.settings import read_settings
from siege.works.posts import Kind
from tests.ui.workshop.host import Host


def test_the_corners_are_shaded_for_the_first_bastion_and_the_next_corners_for_the_second():
    host = Host()
    spots = 400 + 600j, 2000 + 600j, 2000 + 1800j, 1200 + 1200j

    def shaded():
        host.press("+ Bastion")
        host.frames(40)
        return [host.shop.pencil.shading.region.holds(spot) for spot in spots]

    assert shaded() == [True, True, True, False]
    host.click(spots[0])
    assert "the other end near the next corner" in host.text()
    assert shaded() == [False, True, False, False]


def test_no_label_covers_a_gate_or_another_label():
    host = Host("big")
    host.drag(host.form(1).centre, host.form(1).centre + 500)
    written = host.shop.board.written
    assert sum(words.startswith("×") for words, _ in written) == 2
    assert not [(one, other) for (one, a), (other, b) in combinations(written, 2) if a.colliderect(b)]
    gates = [post for post in host.shop.draft.verdict.posts if post.kind is Kind.GATE]
    corners = [host.pixel(point) for gate in gates for point in (gate.centre, *gate.outline)]
    assert not [words for words, box in written if any(map(box.collidepoint, corners))]


def test_a_gate_is_placed_by_its_tape_figure_and_the_units_are_remembered():
    host = Host("slanted")
    host.key("U")
    host.click(host.shop.draft.verdict.roads[0].points[-1] - 100j)
    label = next(line for line in host.text().splitlines() if line.startswith("Gate's middle"))
    host.fill(label, "275")
    (gate,) = (post for post in host.shop.draft.verdict.posts if post.kind is Kind.GATE)
    assert gate.centre.real == pytest.approx(1100 if label.endswith("west") else 1300, abs=0.01)
    assert read_settings().unit is Unit.MM


def test_the_breaches_are_listed_once_a_drag_rests():
    host = Host("standard")
    host.down(400 + 600j)
    host.move(1000 + 600j)
    assert "Illegal" in host.text()
    host.frames(2)
    assert "1. Near two edges" in host.text()
    host.move(400 + 600j)
    assert "Near two edges" not in host.text()
