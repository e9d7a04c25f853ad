"""Work that is saved in a frame, or done ahead of it, changes nothing that is seen."""

import pygame
import pytest

from siege.battle import snapping
from siege.draw import plan
from tests.staging import HERE, stage
from tests.ui.driver import at_the_table
from tests.ui.workshop.host import Host


def at_an_element():
    return at_the_table(stage(attacker={HERE: "4Bd"})), HERE.front


def at_a_bastion():
    host = Host("standard")
    return host, host.form().centre


def with_a_list_over_the_table():
    host, start = at_a_bastion()
    host.press("Wood")
    return host, start


def is_as_if_drawn_afresh(player):
    window = player.window
    shown = pygame.image.tobytes(window.surface, "RGB")
    window.surface.fill("magenta")
    window._draw(window.top)
    return shown == pygame.image.tobytes(window.surface, "RGB")


@pytest.mark.parametrize("begin", [at_an_element, at_a_bastion, with_a_list_over_the_table])
def test_a_moving_pointer_leaves_nothing_stale(begin):
    player, start = begin()
    if begin is not with_a_list_over_the_table:
        player.down(start)
    player.frames(20)
    texts = set()
    for step in range(12):
        player.move(start + step * (60 + 90j))
        texts.add(player.text())
        assert is_as_if_drawn_afresh(player)
    assert len(texts) > 1 or begin is with_a_list_over_the_table


def test_a_drag_does_not_draw_the_panels_that_stay_the_same():
    player, start = at_an_element()
    player.down(start)
    player.move(start + 60j)
    player.window.surface.set_at((3, 300), "magenta")
    player.move(start + 70j)
    assert player.window.surface.get_at((3, 300)) == pygame.Color("magenta")
    player.frames()
    assert player.window.surface.get_at((3, 300)) != pygame.Color("magenta")


def test_the_reach_of_an_element_is_found_while_the_pointer_is_on_it(monkeypatch):
    scene = stage(attacker={HERE: "4Bd"})
    player, centre = at_the_table(scene), scene[HERE].base.centre
    player.move(centre)
    player.frames(10, seconds=1 / 60)
    monkeypatch.setattr(snapping, "judge", None)
    player.hand.select([scene.ids[HERE]])
    assert player.hand.reach


def test_the_land_beneath_a_drag_is_painted_before_it_begins(monkeypatch):
    host, start = at_a_bastion()
    host.until(lambda: host.shop.board.plan.sharp)
    monkeypatch.setattr(plan, "paint_field", None)
    host.down(start)
    host.move(start + 40j)
    assert host.form().centre == pytest.approx(start + 40j, abs=10)
