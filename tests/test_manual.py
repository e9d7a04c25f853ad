"""Every example in the README and the manual. The README's two commands are run by `.ci/run`."""

import doctest
import gzip
import json
import re
import shlex
from importlib.util import find_spec
from pathlib import Path

import pygame
import pytest
import typer

from siege.cli import picture, simulate
from siege.cli.main import app, main
from siege.files.campaigns import read_campaign
from siege.files.diffs import decode
from siege.files.maps import read_ground
from siege.files.saves import KINDS
from siege.files.scenarios import read_scenario
from siege.lessons.course import read_track

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
READERS = {
    "maps.md": read_ground,
    "scenarios.md": read_scenario,
    "campaign.md": read_campaign,
    "learning.md": read_track,
}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(*languages):
    return [(page, text) for page in PAGES for language, text in FENCED.findall(PAGES[page]) if language in languages]


def lines_of(program):
    """From blocks for a terminal, and from code within a sentence."""
    lines = [line.removeprefix("$ ") for _, text in blocks("", "sh", "console") for line in text.splitlines()]
    lines += [span for text in PAGES.values() for span in re.findall(r"`([^`]+)`", FENCED.sub("", text))]
    plain = (" ".join(line.partition(" #")[0].split()) for line in lines)
    return sorted({line for line in plain if f"{line} ".startswith(f"{program} ")})


def is_a_synopsis(line):
    return bool(re.search(r"\[|\b[A-Z]+\b", line))


@pytest.fixture
def siege(tmp_path, monkeypatch, capsys):
    """Runs a line beside the files that the manual speaks of. It opens no window, and cuts long work short."""
    monkeypatch.chdir(tmp_path)
    examples = dict(blocks("toml"))
    Path("my-table.toml").write_text(examples["maps.md"], "utf-8")
    Path("veii.toml").write_text(examples["scenarios.md"], "utf-8")
    Path("game.json").write_bytes(gzip.decompress((ROOT / "tests/files/released/0.1.0-campaign.json.gz").read_bytes()))
    steps, run = picture._steps, simulate._run
    monkeypatch.setattr("siege.ui.app.run", lambda **_: None)
    monkeypatch.setattr("siege.draw.diagram.diagram_picture", lambda *_: pygame.Surface((8, 8)))
    monkeypatch.setattr(picture, "_pixels", lambda *given, read=picture._pixels: read(*given) and (200, 200))
    monkeypatch.setattr(picture, "_steps", lambda *given: steps(*given)[:1])
    monkeypatch.setattr(simulate, "_run", lambda play, games, seed, jobs, *rest: run(play, 1, 1, 1, *rest))

    def siege(line):
        with pytest.raises(SystemExit) as stop:
            main(shlex.split(line)[1:])
        out, err = capsys.readouterr()
        assert (stop.value.code, err) == (0, "")
        return out

    return siege


def test_no_block_is_of_a_kind_that_is_not_tested_here():
    kinds = {language for text in PAGES.values() for language, _ in FENCED.findall(text)}
    assert kinds <= {"", "sh", "console", "toml", "json", "pycon"}
    for _, text in blocks("", "sh", "console"):
        assert all(re.match(r"(\$ )?siege\b|python -m benchmarks|python3 -m venv", line) for line in text.splitlines())


@pytest.mark.parametrize("line", [line for line in lines_of("siege") if not is_a_synopsis(line)])
def test_a_command_succeeds_and_writes_the_files_that_it_names(siege, line):
    siege(line)
    assert all(Path(name).stat().st_size for name in re.findall(r"--(?:out|picture|fix|markdown|pdf|csv) (\S+)", line))


def test_a_synopsis_names_a_command_and_options_that_exist():
    root = typer.main.get_command(app)
    for line in filter(is_a_synopsis, lines_of("siege")):
        command, words = root, line.split()[1:]
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        assert set(re.findall(r"--[\w-]+", line)) <= {name for each in command.params for name in each.opts}, line


def test_a_benchmark_that_is_named_exists():
    names = {line.split()[2] for line in lines_of("python -m")} - {"benchmarks.NAME"}
    assert names and all(map(find_spec, names))


@pytest.mark.parametrize(("page", "text"), blocks("toml"), ids=[page for page, _ in blocks("toml")])
def test_a_file_can_be_used_as_it_is_printed(page, text, tmp_path):
    (tmp_path / "example.toml").write_text(text, "utf-8")
    assert READERS[page](tmp_path / "example.toml")


def test_the_json_is_what_siege_writes(siege):
    (_, odds), (_, step) = blocks("json")
    assert json.loads(odds) == json.loads(siege("siege odds fight blades blades --post wall --json"))
    assert decode(step, next(kind for kind in KINDS if kind.name == "rome").step).events
    for line in ("siege odds war --difference 5 --json", "siege odds pursuit --attacker 2 --defender 1 --json"):
        assert f"`{siege(line).strip()}`" in PAGES["command-line.md"]


@pytest.mark.parametrize("page", sorted({page for page, _ in blocks("pycon")}))
def test_the_python_examples_give_what_the_manual_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(PAGES[page], {}, page, page, 0))
    assert found.attempted and not found.failed
