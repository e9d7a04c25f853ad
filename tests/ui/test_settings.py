"""Settings take effect at once, on every screen, and are remembered."""

import numpy as np
import pygame
import pytest
from pygame_gui.elements import UIButton, UILabel, UITextBox

from siege.draw.mediterranean_pieces import Drawing
from siege.draw.palette import SCHEMES, Scheme
from siege.table.units import Unit
from siege.ui.settings import Speed, TextSize, read_settings
from tests.staging import HERE, stage, storming
from tests.ui.campaign.campaigner import MARCH, campaign
from tests.ui.driver import Driver, at_the_table
from tests.ui.test_round import from_step

DICHROMATS = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
"""In linear light, from Machado, Oliveira and Fernandes (2009)."""

ASKING_FOR_MORE = "Save", "Load", "Who plays", "Enter a real board", "Open a position"
"""Buttons whose ellipsis is their own."""

EXTREMES = ((3840, 2160), TextSize.NORMAL), ((1280, 720), TextSize.LARGEST), ((1280, 720), TextSize.NORMAL)


def pixels_of(player, colour):
    table = player.window.surface.subsurface(player.play.view.camera.viewport)
    return pygame.mask.from_threshold(table, colour, (3, 3, 3)).count()


def test_colours_and_text_size_change_the_game_in_hand_and_are_remembered():
    scene = stage(attacker={HERE: "3Cv"})
    crimson, black = (SCHEMES[scheme][0].badge for scheme in (Scheme.CRIMSON, Scheme.STARK))
    player = at_the_table(scene)
    usual = player.button("Tape").font.get_point_size()
    assert pixels_of(player, crimson) > 50 > pixels_of(player, black)
    player.key("Esc")
    player.press("Settings")
    player.choose("Crimson", "On black")
    player.choose("Normal", "Largest")
    player.choose("Paces", "Inches")
    player.press("Close")
    for restarted in (False, True):
        player = at_the_table(scene) if restarted else player
        assert pixels_of(player, black) > 50 and not pixels_of(player, crimson)
        assert player.button("Tape").font.get_point_size() == round(1.3 * usual) and player.button("in", exactly=True)


def test_a_settings_file_from_before_colours_and_text_size_keeps_its_choices(home):
    home.mkdir()
    (home / "settings.json").write_text('{"unit": "mm", "speed": "fast", "pause": true, "size": [1400, 800]}')
    found = read_settings()
    assert (found.unit, found.speed, found.pause, found.size) == (Unit.MM, Speed.FAST, True, (1400, 800))
    assert (found.colours, found.text_size) == (Scheme.CRIMSON, TextSize.NORMAL)


@pytest.mark.parametrize("sight", DICHROMATS)
def test_the_colour_blind_safe_sides_stay_apart(sight):
    def seen(colour):
        return (np.array(DICHROMATS[sight]) @ (np.array(colour) / 255) ** 2.2).clip(0, 1) ** (1 / 2.2) * 255

    attacker, defender = SCHEMES[Scheme.VERMILION]
    for part in ("main", "light", "base", "badge"):
        assert np.linalg.norm(seen(getattr(attacker, part)) - seen(getattr(defender, part))) > 140, part


def tour():
    """A player at each screen in turn."""
    player = Driver()
    for keys in ([], ["S"], ["Esc", "P"], ["Esc", "A"]):
        player.key(*keys)
        yield player
    player = at_the_table(stage(attacker={storming("gate 1"): "4Bd general"}, defender={"gate 1": "4Bd general"}))
    for keys in (["Tab"], ["F1"], ["Esc", "Esc", "Esc"], ["Esc", "Enter", "Space"]):
        player.key(*keys)
        yield player
    yield from_step("choice")
    player = campaign(MARCH, computers=["Senate"])
    player.wait()
    yield player
    while not player.now.table:
        player.key("H", "Enter")
        player.wait()
    yield player


def clipped(player):
    window = player.window.surface.get_rect()
    for widget in player.widgets((UILabel, UIButton)):
        is_cut = widget.text.endswith("…") and widget.text.removesuffix("…") not in ASKING_FOR_MORE
        width = widget.font.size(widget.text)[0]
        if widget.visible and (is_cut or width > widget.rect.w or not window.contains(widget.rect)):
            yield widget.text
    yield from (box.html_text for box in player.widgets(UITextBox) if box.scroll_bar)


def test_no_text_is_clipped_at_either_end_of_the_windows_and_the_texts_sizes(monkeypatch):
    """Pictures are left out, since they are slow at 4K and hold no widget."""
    blank = pygame.Surface((1, 1))
    monkeypatch.setattr("siege.ui.window.Window._draw", lambda *_, **__: None)
    monkeypatch.setattr("siege.ui.campaign.lens.Lens.drawing", lambda *_: Drawing(blank, []))
    monkeypatch.setattr("siege.ui.setup.preview", lambda *_: blank)
    faults = []
    for player in tour():
        for size, text in EXTREMES:
            player.window.settings.text_size = text
            pygame.display.set_mode(size)
            player.window.refit()
            player.frames(seconds=0)
            faults += [(type(player.window.top).__name__, size, text, words) for words in clipped(player)]
    assert not faults
