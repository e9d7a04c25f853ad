"""A window can be dragged to any size, and nothing may fail in it."""

import pytest
from pygame_gui.elements import UIImage

from siege.campaign.cards import PROVINCES
from siege.reference.tables import chart_of
from siege.rulebook import rules
from siege.ui.settings import Speed, TextSize, read_settings
from tests.ui.campaign.campaigner import MARCH, campaign
from tests.ui.driver import Driver
from tests.ui.tour import WALKS, kinds_of_screen, walk

CRAMPED = ((1, 1), TextSize.SMALL), ((640, 360), TextSize.LARGEST), ((1280, 720), TextSize.LARGEST)
"""The least scale of all; the least with the largest text; and that text in the smallest window meant for play."""


def refit(player, size, text):
    player.window.settings.text_size = text
    player.resize(size)


@pytest.mark.parametrize(("size", "text"), CRAMPED)
def test_every_page_of_the_rulebook_opens_with_its_chart(size, text):
    player = Driver()
    player.key("R")
    refit(player, size, text)
    for entry in rules():
        player.window.top._read(entry)
        player.frames()
        assert entry.id in player.text() and (player.widgets(UIImage) or not chart_of(entry.id))


def test_every_kind_of_screen_is_built_and_drawn_in_a_cramped_window(monkeypatch, tmp_path):
    seen = set()
    for name in WALKS:
        monkeypatch.setenv("SIEGE_HOME", str(tmp_path / name))
        for player in walk(name):
            if (kind := type(player.window.top)) not in seen:
                seen.add(kind)
                for size, text in CRAMPED:
                    refit(player, size, text)
                    assert player.window.kit.manager.window_resolution == size and player.text()
    assert not kinds_of_screen() - seen


def test_the_window_may_shrink_to_nothing_while_a_province_is_pointed_at():
    player = campaign(MARCH, computers=["Senate"])
    player.wait()
    board = player.window.top.board
    spots = ((x, y) for x in range(0, 1280, 20) for y in range(0, 720, 20))
    player.move(next(spot for spot in spots if board.subject_at(spot) in PROVINCES))
    player.resize((1, 1))
    assert player.window.top.board.pointed in PROVINCES


@pytest.mark.parametrize("size", [(1280, 600), (1, 1)])
def test_settings_are_kept_however_small_the_window_was_left(size):
    player = Driver()
    player.resize(size)
    player.window.remember()
    assert read_settings().speed is Speed.INSTANT
