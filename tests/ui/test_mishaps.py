"""Nothing is lost to a fault in the program, a disk that refuses, or a kill."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from siege.battle.actions import Action
from siege.files.diffs import decode
from siege.files.home import saves_folder, to_continue
from siege.files.saves import load
from siege.reading import InputError
from siege.ui import app
from siege.ui.menu import Menu
from siege.ui.mishap import Apology
from siege.ui.settings import Settings, read_settings, write_settings
from tests.staging import HERE, stage
from tests.ui.driver import Driver, at_the_table


class Survivor(Driver):
    def frames(self, count=1, seconds=0.1):
        for _ in range(count):
            with app.surviving_errors(self.window):
                self.window.frame(seconds)


def fail(*_, **__):
    raise ZeroDivisionError("<b>the fault</b>")


def advance(player):
    (element,) = (each for each in player.battle.position.elements if each.id == player.mover)
    player.drag(element.base.centre, element.base.centre + 50 * element.base.facing)
    player.frames(2)


@pytest.fixture
def player():
    """One move into a game, with another to make."""
    other = HERE.go(left=400)
    scene = stage(attacker={HERE: "4Bd", other: "4Bd"})
    player = at_the_table(scene)
    player.__class__, player.mover = Survivor, scene.ids[HERE]
    advance(player)
    player.mover = scene.ids[other]
    assert player.play.match.history.cursor == 1
    return player


def test_a_fault_in_the_rules_is_written_down_with_its_game_and_action_and_play_goes_on(player, home):
    history, before, autosaved = player.play.match.history, player.battle, to_continue().path.read_bytes()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("siege.game.history.History.play", fail)
        advance(player)
    (path,) = (home / "errors").iterdir()
    assert f"{path.name}, from\n{path.parent}" in player.window.top.text and "<b>the fault</b>" in player.text()
    assert "Traceback" not in player.text() and to_continue().path.read_bytes() == autosaved
    error, replayed = json.loads(path.read_bytes())["error"], load(path).history
    assert any("in fail" in line for line in error["traceback"]) and replayed.state == before
    replayed.play(decode(json.dumps(error["action"]), Action))
    player.press("Try to carry on")
    advance(player)
    assert history.cursor == 2 and history.state == replayed.state


@pytest.mark.parametrize("part", ["build", "draw", "update"])
def test_a_screen_that_always_fails_can_be_left_for_the_menu_and_the_game_continued(player, part):
    before = player.battle
    setattr(player.play, part, fail)
    player.window.rebuild()
    player.frames(2)
    player.press("Try to carry on")
    player.press("Main menu")
    player.press("Continue")
    assert player.battle == before


def test_a_fault_that_cannot_be_written_down_goes_to_the_terminal(player, home, capsys):
    (home / "errors").write_text("in the way")
    player.play.draw = fail
    player.frames(2)
    assert "went to the terminal" in player.text() and "in fail" in capsys.readouterr().err


def test_a_window_that_cannot_even_apologise_closes_with_the_files_name(monkeypatch, home):
    monkeypatch.setattr(Menu, "build", fail)
    monkeypatch.setattr(Apology, "build", fail)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    with pytest.raises(InputError) as raised:
        app.run()
    (path,) = (home / "errors").iterdir()
    assert path.name in str(raised.value) and "ZeroDivisionError" in path.read_text(encoding="utf-8")


def refuse_writing(patch, code):
    opened = Path.open

    def refusing(path, mode="r", *arguments, **options):
        if "w" in mode:
            if code == errno.ENOSPC:
                opened(path, mode).close()
            raise OSError(code, os.strerror(code))
        return opened(path, mode, *arguments, **options)

    patch.setattr(Path, "open", refusing)


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_disk_that_refuses_keeps_the_game_and_the_old_files_and_is_tried_again(player, home, code):
    def on_disk():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    player.key("Ctrl+S", "Enter")
    write_settings(Settings(zones=True))
    old = on_disk()
    with pytest.MonkeyPatch.context() as patch:
        refuse_writing(patch, code)
        advance(player)
        assert "not being autosaved" in player.text() and os.strerror(code) in player.text()
        player.key("Enter", "Ctrl+S", "Enter", "Enter")
        assert "The game was not saved" in player.text() and os.strerror(code) in player.text()
        player.window.remember()
    assert on_disk() == old and read_settings().zones
    player.key("Enter", "Enter", "Enter")
    (named,) = saves_folder().iterdir()
    assert load(named).history.cursor == 2
    player.key("Ctrl+Z", "Ctrl+Y")
    assert load(to_continue().path).history.state == player.battle


def test_after_a_kill_at_any_moment_continue_gives_the_last_finished_action(pytestconfig):
    command = [sys.executable, "-m", "benchmarks.kills", "8"]
    run = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert run.returncode == 0 and run.stdout.startswith("8 kills"), run.stderr


def test_the_menu_shows_before_the_rules_are_imported():
    script = "import sys, siege.ui.app; siege.ui.app.open_window().frame(0); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "siege.ui.menu" in loaded and not {"shapely", "siege.battle.play", "siege.files.saves"} & set(loaded)
