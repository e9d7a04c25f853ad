from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

from siege.battle.events import Result
from siege.battle.position import Approach
from siege.battle.trial import Stronghold
from siege.battle.troops import Arm
from siege.cli.main import main
from siege.reference.data import crib, source_map
from siege.reference.diagrams import diagrams
from siege.reference.markdown import markdown, picture_path
from siege.reference.storming import Chances, storming
from siege.reference.tables import fate_words, pursuit_chart, troop_chart
from siege.rulebook import rule, rules, search

DOCS = Path(__file__).parents[2] / "docs"


def siege(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["rules", *map(str, arguments)])
    return stop.value.code


def test_the_rules_page_is_current():
    hint = "Run: siege rules --markdown docs/rules.md"
    assert (DOCS / "rules.md").read_text(encoding="utf-8") == markdown(), hint
    assert set((DOCS / "images/rules").iterdir()) == {DOCS / picture_path(name) for name in diagrams()}, hint


def test_the_map_of_the_siege_text_covers_just_the_rules_that_come_from_it():
    mapped = {id for line in source_map() for id in line.rules}
    chapters = {rule(id).chapter for id in mapped}
    sourced = {entry.id for entry in rules() if entry.source and entry.chapter in chapters}
    assert sourced <= mapped
    for line in source_map():
        assert rule(line.rules[0]).source, line.words
        assert f"| {line.words} | [`{line.rules[0]}`]" in markdown()
    order = [line.rules[0] for line in source_map()]
    landmarks = ["under-the-walls", "blockade", "bastion-count", "through-the-gate", "denizens", "lost-post"]
    assert sorted(landmarks, key=order.index) == landmarks


def test_the_crib_stands_for_real_rules():
    cited = {id for lines in crib().values() for line in lines for id in line.rules}
    assert cited <= {entry.id for entry in rules()}


@pytest.mark.parametrize(
    ("loser", "result", "words"),
    [
        (Arm.El, Result.BEATEN, "Destroyed by LH, Ax, Ps or Art shooting; else recoils"),
        (Arm.Bd, Result.BEATEN, "Destroyed by Wb, or by Kn or SCh in good going; else recoils"),
        (Arm.Bw, Result.BEATEN, "Destroyed by mounted; else recoils"),
        (Arm.Hd, Result.BEATEN, "Destroyed by Wb or shooting, or by El, Kn or SCh in good going; else stands"),
        (Arm.LH, Result.DOUBLED, "Destroyed by mounted, Bw, Ps or Art shooting, or in bad going; else flees"),
        (Arm.Sp, Result.DOUBLED, "Recoils from Art in close combat; else destroyed"),
        (Arm.SCh, Result.BEATEN, "Destroyed"),
    ],
)
def test_the_outcome_table_reads_as_dba_does(loser, result, words):
    assert fate_words(loser, result) == words


def test_the_other_tables_have_the_known_figures():
    assert ("Bd blades", "foot", "5", "3", "200", "200", "400", "–", "4Bd 60; 3Bd 80") in troop_chart().rows
    assert pursuit_chart().rows[2][1 + 4] == "9/15"
    wall, bastion = (storming(post, Approach.OUTSIDE) for post in (Stronghold.WALL, Stronghold.BASTION))
    assert [wall["Bd"][name] for name in ("Bd", "Wb", "empty")] == [Chances(6, 2), Chances(15, 15), Chances(30, 0)]
    assert [bastion["Bd"][name] for name in ("Bd", "denizens")] == [Chances(3, 4), Chances(21, 0)]
    assert "Cv" not in wall


def test_a_search_needs_every_word_in_any_case():
    assert rule("driven-down") in search("GARRISON  recoil")
    assert search("garrison aqueduct") == []


@pytest.mark.parametrize(("paper", "width"), [("A4", 595), ("letter", 612)])
def test_the_quick_reference_is_two_pages_of_either_paper(tmp_path, paper, width):
    assert siege("--pdf", tmp_path / "sheet.pdf", "--paper", paper) == 0
    rules_page, odds_page = PdfReader(BytesIO((tmp_path / "sheet.pdf").read_bytes())).pages
    assert round(rules_page.mediabox.width) == width
    assert "−2 in bad going" in rules_page.extract_text().replace("–", "−")
    assert "Bd 6/2 10/1 15/0" in " ".join(odds_page.extract_text().split())


def test_a_file_that_cannot_be_written_is_refused_and_nothing_is_left(tmp_path, capsys):
    (tmp_path / "folder.md").mkdir()
    for arguments, cause in (
        (("--pdf", tmp_path / "sheet.txt"), "must end in .pdf"),
        (("--pdf", tmp_path / "sheet.pdf", "--paper", "A3"), "--paper"),
        (("gate", "--pdf", tmp_path / "sheet.pdf"), "give no words"),
        (("--markdown", tmp_path / "folder.md"), "cannot be written"),
    ):
        assert siege(*arguments) == 2
        assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [tmp_path / "folder.md"]
