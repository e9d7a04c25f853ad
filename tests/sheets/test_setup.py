from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from siege.files.maps import read_map
from siege.sheets.setup import setup_sheet
from siege.table.units import Scale, Unit
from siege.works.placement import check
from tests.works.wide import large


def only_page(layout, paper="a4"):
    [page] = PdfReader(BytesIO(setup_sheet(check(layout), paper))).pages
    return page


@pytest.mark.parametrize(
    ("base_width", "paper", "points_wide", "figures"),
    [
        (40, "a4", 595, ["west 60 mm, south 110 mm", "west 300 mm, south 150 mm", "W2 140 mm"]),
        (60, "letter", 612, ["west 90 mm, south 165 mm", "west 450 mm, south 225 mm", "W2 210 mm"]),
    ],
)
def test_the_sheet_gives_tape_distances_and_section_lengths(base_width, paper, points_wide, figures):
    page = only_page(replace(read_map("standard"), scale=Scale(Unit.MM, base_width)), paper)
    words = " ".join(page.extract_text().split())
    assert round(page.mediabox.width) == points_wide
    assert [figure for figure in figures if figure not in words] == []


def test_a_crowded_or_empty_table_is_still_one_page():
    layout = read_map("standard")
    assert "B6" in only_page(replace(layout, bastions=layout.bastions * 3)).extract_text()
    assert "bastion-count" in only_page(replace(layout, bastions=())).extract_text()


def test_lists_too_long_for_one_page_run_on_at_their_full_size():
    pages = PdfReader(BytesIO(setup_sheet(check(large())))).pages
    words = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert len(pages) > 1
    assert [number for number in range(1, 65) if words.count(f"Piece {number} (") != 1] == []
    assert "Road 11" in words
