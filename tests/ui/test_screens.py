"""Menus, files, settings and sizes."""

import weakref
from importlib.resources import files

import pygame
import pytest
from pygame_gui.elements import UIButton, UILabel, UITextBox

from siege.battle.forces import Side
from siege.files.home import autosaves_folder, saves_folder
from siege.files.saves import save
from siege.reading import InputError
from siege.rulebook import rule
from siege.table.units import Unit
from siege.ui.app import open_window
from tests.staging import HERE, stage, storming
from tests.ui.driver import Driver, at_the_table, new_game


def two_moves_in():
    """The player, and the battle before each move and after both."""
    player = new_game(seed=3)
    player.key("Enter")
    player.settle()
    battles = [player.battle]
    for element in sorted(player.battle.position.army(Side.ATTACKER), key=lambda e: e.base.front.imag)[:2]:
        player.drag(element.base.centre, element.base.centre - 150j)
        player.settle()
        battles.append(player.battle)
    assert len(battles[-1].bound.moved) == 2
    return player, battles


def open_by_path(player, path):
    player.key("Ctrl+A")
    player.type(str(path))
    player.key("Enter")


def test_a_saved_game_loads_with_its_undo_and_redo():
    player, battles = two_moves_in()
    player.key("Ctrl+S")
    player.type("Τείχος <b>")
    player.key("Enter")
    player = Driver()
    player.press("Load")
    player.press("Τείχος -b-")
    player.key("Enter")
    assert player.battle == battles[2]
    player.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert player.battle == battles[0]
    player.key("Ctrl+Y")
    assert player.battle == battles[1]


def test_leaving_asks_first_and_continue_picks_the_game_up():
    player, battles = two_moves_in()
    player.post(pygame.QUIT)
    player.frames()
    player.press("Stay")
    player.post(pygame.QUIT)
    player.frames()
    player.press("Leave")
    assert not player.window.screens
    player = Driver()
    player.press("Continue")
    assert player.battle == battles[2]


def test_a_broken_save_is_told_of_and_leaves_the_game_in_hand(tmp_path):
    player = new_game()
    battle, whole, told = player.battle, tmp_path / "whole.json", []
    save(whole, player.play.match.history, player.play.match.players)
    text = whole.read_text(encoding="utf-8")
    player.key("Ctrl+O")
    player.press("Another file")
    for name, broken in (("new.json", text.replace('"version":', '"version":99', 1)), ("cut.json", text[:-4000])):
        (tmp_path / name).write_text(broken, encoding="utf-8")
        open_by_path(player, tmp_path / name)
        told.append(player.window.top.text.partition(name)[2])
        player.key("Enter")
    assert all(told) and told[0] != told[1] and player.battle is battle


def test_the_tape_does_not_stay_out_when_a_game_is_loaded():
    player = new_game()
    save(saves_folder() / "mine.json", player.play.match.history, player.play.match.players)
    player.key("T")
    player.drag(400 + 1000j, 1000 + 1800j)
    start, end = player.play.view.tape
    assert abs(end - start) == pytest.approx(1000, abs=8)
    player.key("Ctrl+O", "Enter", "Enter")
    element = player.battle.position.army(Side.ATTACKER)[0]
    player.click(element.base.centre)
    assert player.play.view.tape is None and player.hand.selected == (element.id,)


def test_a_disk_that_refuses_the_autosave_is_told_of_and_play_goes_on(home):
    home.mkdir()
    autosaves_folder().write_text("in the way")
    player = new_game()
    assert "not being autosaved" in player.text()
    player.key("Enter")
    player.settle()
    player.key("Ctrl+Q")
    assert "will be lost" in player.text()


def test_the_set_up_changes_armies_and_players_and_reads_a_map(tmp_path):
    player = Driver()
    player.key("P")
    map = player.window.top.scenario.map.title()
    for shown, wanted in (("None", "Exchange 2"), ("The computer: normal", "A human"), (map, "From a file")):
        player.press(shown)
        player.click([b for b in player.widgets(UIButton) if b.visible and wanted in b.text][-1].rect.center)
        player.frames(3)
    (tmp_path / "bad.toml").write_text("[[bastion]]\ncentr = [1, 2]\n")
    open_by_path(player, tmp_path / "bad.toml")
    assert "bad.toml" in player.text() and "centr" in player.text()
    player.key("Enter")
    standard = files("siege.maps").joinpath("standard.toml").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(standard.replace("Capitoline", "<b>Ἄρης</b>"), encoding="utf-8")
    open_by_path(player, tmp_path / "mine.toml")
    player.key("Esc")
    player.press("Stay")
    player.press("Begin")
    player.settle()
    assert player.battle.attacker.commands[0].troops.count("Art") == 2 and player.hand.side is Side.DEFENDER
    player.move(400 + 600j)
    assert "in <b>Ἄρης</b>" in player.text()


def test_settings_are_remembered():
    at_the_table(stage()).key("U", "Z")
    scene = stage(attacker={HERE: "4Bd"})
    player = at_the_table(scene)
    player.click(scene[HERE].base.centre)
    assert (player.window.settings.unit, player.window.settings.zones) == (Unit.MM, True)
    assert "Moves 50 mm" in player.text()


def test_the_rulebook_is_searched_and_the_keys_are_listed():
    player = at_the_table(stage())
    player.key("F1")
    assert "Tape measure" in player.text()
    player.key("Esc", "F2")
    player.type("mounted troops bastion")
    assert player.window.top.rule == rule("no-mounted-escalade")


def test_after_a_resize_the_panels_fit_and_a_click_picks_the_base_under_it():
    scene = stage(attacker={HERE: "4Bd", storming("wall 2"): "4Bd"}, defender={"wall 2": "4Bd"})
    player = at_the_table(scene)
    for size in ((1920, 1080), (3840, 2160), (1280, 720)):
        player.key("Tab", "Esc")
        player.resize(size)
        player.click(scene[HERE].base.centre)
        assert player.hand.selected == (scene.ids[HERE],)
        for widget in player.widgets((UIButton, UILabel, UITextBox)):
            assert pygame.Rect((0, 0), size).contains(widget.rect)
            assert not widget.rect.colliderect(player.play.view.camera.viewport)
        assert "…" not in player.text() and not any(box.scroll_bar for box in player.widgets(UITextBox))


def test_a_window_dragged_to_nothing_comes_back():
    player = at_the_table(stage())
    for size in ((300, 900), (40, 20), (1280, 720)):
        player.resize(size)
        player.key("F1", "Esc")
    assert player.button("Menu").rect.bottom > 700


def test_an_idle_window_draws_nothing(monkeypatch):
    player, flips = at_the_table(stage()), []
    player.frames(2, seconds=1)
    monkeypatch.setattr(pygame.display, "flip", lambda: flips.append(1))
    player.frames(5)
    assert not flips
    player.move(1000 + 1000j)
    assert flips


def test_a_screen_that_was_left_is_freed_at_the_next_lull():
    player = at_the_table(stage())
    left = weakref.ref(player.play)
    player.play.done()
    player.frames(3, seconds=1)
    player.window.sweep()
    assert left() is None


def test_without_a_display_it_names_the_commands_that_need_none(monkeypatch):
    pygame.display.init()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(InputError, match="siege check"):
        open_window()
