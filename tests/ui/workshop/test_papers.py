"""Opening, saving and printing."""

import pytest
from pypdf import PdfReader

from siege.cli.main import main
from siege.files.maps import read_map
from siege.ui.menu import Menu
from tests.ui.workshop.host import Host

BY_HAND = """# Club night
units = "mm"

[[bastion]]  # the tall one
name = "Ἀκρόπολις <b>[red]"
centre = [100, 150]

[[bastion]]
centre = [500, 150]
"""


@pytest.fixture
def club(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text(BY_HAND, encoding="utf-8")
    return path


def test_saving_keeps_the_comments_and_units_of_a_file_written_by_hand(club):
    host = Host(club)
    host.key("U", "U")
    host.click(400 + 600j)
    host.fill("Centre x", "5", then="Ctrl+S")
    assert club.read_text(encoding="utf-8") == BY_HAND.replace("[100, 150]", "[125, 150]")
    assert "not saved" not in host.text()


def test_a_file_that_was_changed_meanwhile_is_not_written_over_unasked(club):
    host = Host(club)
    host.key("Tab", "Up")
    club.write_text(BY_HAND + "# A new thought\n", encoding="utf-8")
    host.key("Ctrl+S")
    host.press("Cancel")
    assert "A new thought" in club.read_text(encoding="utf-8")


def test_nothing_discards_work_unasked(club):
    host = Host(club)
    host.key("Tab", "Up")
    edited = host.layout
    for asking in (("Ctrl+Q",), ("Ctrl+N", "Enter"), ("Esc", "Esc")):
        host.key(*asking)
        assert "Save this layout first?" in host.text()
        host.press("Stay")
        assert (host.window.top, host.layout) == (host.shop, edited)
    host.press("Back")
    host.press("Save")
    assert isinstance(host.window.top, Menu)
    assert read_map(club).bastions[0].form.centre == 400 + 608j


def test_a_map_that_ships_is_saved_under_a_new_name_and_opened_again(home):
    host = Host("standard")
    host.key("Tab", "Right", "Ctrl+S")
    host.type("Ρώμη v1.2")
    host.key("Enter")
    assert read_map(home / "maps" / "Ρώμη v1.2.toml").bastions[0].form.centre == 410 + 600j
    host.key("Ctrl+Shift+S", "Enter")
    assert "Replace that file?" in host.text()
    host.key("Esc", "Esc", "Ctrl+N")
    host.press("Big table")
    assert (host.layout.bastions, host.layout.is_big) == ((), True)
    host.press("Open…")
    host.press("Ρώμη")
    host.press("Open")
    assert host.form().centre == 410 + 600j


def test_a_map_is_shown_before_it_is_opened_and_a_bad_one_says_why(home):
    (home / "maps").mkdir(parents=True)
    (home / "maps" / "broken.toml").write_text("[[bastion]]\ncentr = [1, 2]")
    host = Host()
    host.press("Open…")
    assert "centr" in host.text()
    host.press("servian")
    assert "The Servian Wall" in host.text()
    host.key("Enter")
    assert host.layout.name == "The Servian Wall"


def test_a_save_that_fails_says_why_and_loses_nothing(tmp_path):
    host = Host()
    host.key("X", "Ctrl+S")
    host.type(str(tmp_path / "nowhere" / "map"))
    host.key("Enter")
    assert "cannot be written" in host.text()
    assert host.shop.draft.is_unsaved


def test_the_sheet_and_the_picture_are_printed_beside_the_map(club, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    host = Host(club)
    host.key("Ctrl+P", "Enter", "Enter")
    host.until(club.with_suffix(".pdf").exists)
    (page,) = PdfReader(club.with_suffix(".pdf")).pages
    assert "Ἀκρόπολις <b>[red]" in page.extract_text()
    host.press("Open it")
    assert opened == [club.with_suffix(".pdf").as_uri()]
    assert "No program was found" in host.text()
    host.press("Print…")
    host.choose("As a", "Picture (PNG)")
    host.key("Enter", "Enter", "Ctrl+Q")
    assert club.with_suffix(".png").read_bytes().startswith(b"\x89PNG")


def test_siege_edit_refuses_a_map_that_cannot_be_used(club, capsys):
    club.write_text(BY_HAND.replace("centre", "centr"), encoding="utf-8")
    with pytest.raises(SystemExit, match="2"):
        main(["edit", str(club)])
    assert "club.toml" in capsys.readouterr().err
