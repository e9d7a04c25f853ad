import json
import shutil

import pytest
from pypdf import PdfReader

from siege.cli.main import main
from siege.files.maps import read_map
from tests.works.drafting import CASES

TOO_FAR = CASES / "one-pace-too-far.toml"
NAME = "Ἀκρόπολις <b>[red]&amp;"


@pytest.fixture
def check(capsys):
    def check(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["check", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return check


def test_json_lists_the_posts_of_a_legal_map(check):
    code, out, _ = check("standard", "--json")
    report = json.loads(out)
    assert (code, report["legal"], report["base_edge"], report["violations"]) == (0, True, "south", [])
    assert report["posts"][1:4] == [
        {"kind": "bastion", "name": "Capitoline"},
        {"kind": "wall", "length": 560.0},
        {"kind": "gate", "length": 160.0},
    ]


def test_json_gives_each_breach_and_no_posts(check):
    code, out, _ = check(TOO_FAR, "--json")
    report = json.loads(out)
    [breach] = report["violations"]
    assert (code, report["base_edge"], report["posts"]) == (1, None, [])
    assert (breach["rule"], breach["subjects"], breach["by"]) == ("near-two-edges", ["Bastion 1"], 1.0)


def test_people_are_told_the_garrison_and_the_other_reading(check):
    assert "7 elements" in (out := check("standard")[1])
    assert "it would be illegal: Capitoline by 160 p" in out
    assert "it would be legal" in check(CASES / "not-wholly-within.toml")[1]
    assert "reading" not in check(CASES / "opposite-corners.toml")[1]
    assert "move it 0.25 mm west" in check(TOO_FAR, "--units", "MM")[1]


def test_several_maps_give_the_worst_exit_code(check):
    assert check("standard", "big")[0] == 0
    assert check("standard", TOO_FAR)[0] == 1
    code, out, error = check("nowhere", "standard", "--json")
    assert (code, [each["legal"] for each in json.loads(out)["maps"]]) == (2, [False, True])
    assert "nowhere" in error


def test_fix_writes_only_where_it_is_told(check, tmp_path):
    source, out = shutil.copy(TOO_FAR, tmp_path / "in.toml"), tmp_path / "out.toml"
    code, said, _ = check(source, "--fix", out)
    assert (code, "Bastion 1 moves 1 p west." in said) == (0, True)
    assert source.read_text() == TOO_FAR.read_text()
    assert out.read_text() == TOO_FAR.read_text().replace("761", "760")
    assert json.loads(check(source, "--fix", source, "--json")[1])["fix"]["moved"] == 1
    assert read_map(source).bastions[0].form.centre == 760 + 760j


@pytest.mark.parametrize(
    "options",
    [["--picture", "x.jpg"], ["--picture", "no/x.pdf"], ["--fix", "."], ["big", "--fix", "x"], ["--base-width", "50"]],
)
def test_options_that_cannot_be_used_get_one_message(check, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, out, error = check("standard", *options)
    assert (code, out, error.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])


def test_names_come_out_as_typed(check, tmp_path):
    path, sheet = tmp_path / "greek.toml", tmp_path / "sheet.pdf"
    path.write_text(TOO_FAR.read_text().replace("center", f'name = "{NAME}"\ncenter', 1), encoding="utf-8")
    assert f"{NAME} is 601 p" in check(path, "--picture", sheet)[1]
    assert f"{NAME} is 150 mm" in PdfReader(sheet).pages[0].extract_text()


def test_a_png_is_drawn_for_an_illegal_map_too(check, tmp_path):
    assert check(TOO_FAR, "--picture", tmp_path / "x.PNG")[0] == 1
    assert (tmp_path / "x.PNG").read_bytes().startswith(b"\x89PNG")
