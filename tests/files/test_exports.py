"""Writing and naming files, as Windows and macOS need it too."""

import errno
from pathlib import Path

import pytest

from siege.campaign.play import CAMPAIGN, begin
from siege.files import exports
from siege.files.campaigns import parse_campaign
from siege.files.exports import file_stem, write_whole
from siege.files.maps import parse_map
from siege.files.saves import load, save
from siege.game.history import History
from siege.reading import InputError


@pytest.fixture
def old(tmp_path):
    (tmp_path / "Ρώμη.json").write_bytes(b"old")
    return tmp_path / "Ρώμη.json"


def held_open(monkeypatch, tries):
    """As on Windows, where a rename fails while anyone reads the file."""
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "Access is denied")] * tries

    def refusing(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(exports, "sleep", lambda _: None)


def test_a_file_that_is_held_open_for_a_moment_is_still_replaced(old, monkeypatch):
    held_open(monkeypatch, 3)
    write_whole(old, b"new")
    assert old.read_bytes() == b"new"


def test_a_file_that_stays_open_is_kept_and_nothing_is_left_beside_it(old, monkeypatch):
    held_open(monkeypatch, 99)
    with pytest.raises(InputError, match="Access is denied"):
        write_whole(old, b"new")
    assert old.read_bytes() == b"old" and list(old.parent.iterdir()) == [old]


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        write_whole(old, b"new")
    assert old.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Con", "_Con"), ("nul .old", "_nul .old"), ("LPT1", "_LPT1"), ("Consul", "Consul"), ("II/49: a?.", "II-49- a-")],
)
def test_a_name_is_one_that_every_system_allows(name, stem):
    assert file_stem(name) == stem


def test_a_game_named_after_a_file_whose_name_is_not_text_can_be_saved(tmp_path):
    name = b"caf\xe9".decode(errors="surrogateescape")
    assert parse_map("bastion = []", name=name).name == "caf?"
    first = begin(parse_campaign('[[senator]]\nname = "Julius"', f"{name}.toml", "standard"))
    save(tmp_path / "game.json", History(CAMPAIGN, first, 1), dict.fromkeys(first.sides, "human"))
    assert load(tmp_path / "game.json").history.state.settings.name == "caf?"
