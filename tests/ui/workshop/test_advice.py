"""Repairs, random layouts and trial games; and the workshop as a step in a game."""

import multiprocessing

import pytest
from msgspec.structs import replace

from siege.files.maps import read_ground, read_map, shipped_maps
from siege.ui.workshop.lay_works import LayWorks
from siege.works.building import build
from siege.works.editing import layout_of
from siege.works.layout import BIG, Layout, Within
from siege.works.placement import is_legal
from siege.works.scatter import random_layout, scattered
from tests.ui.workshop.host import Host


def test_a_repair_is_shown_before_it_is_applied():
    host = Host("standard")
    host.click(400 + 600j)
    host.fill("From west", "635")
    host.press("Fix it")
    host.until(lambda: host.shop.advice.repair)
    assert "moves 35 p west" in host.text()
    assert host.form().centre == 795 + 600j
    host.press("Apply")
    assert (host.form().centre, host.broken) == (760 + 600j, [])
    host.key("Ctrl+Z", "F", "Ctrl+Y")
    assert not host.shop.advice.fixing.is_running
    host.shop.advice.stop()


def test_games_fill_in_as_they_finish_and_are_dropped_when_the_layout_changes():
    host, others = Host("standard"), set(multiprocessing.active_children())
    host.press("How strong")
    host.until(lambda: host.shop.advice.strength.tally.games)
    assert "95% interval" in host.text()
    assert "of 1,000 games" in host.text()
    host.drag(400 + 600j, 500 + 600j)
    assert "95% interval" not in host.text()
    assert set(multiprocessing.active_children()) <= others


def test_a_random_layout_keeps_the_table_and_its_options():
    host = Host("big")
    before = host.layout
    host.press("Random legal layout")
    assert (host.layout.table, host.broken) == (BIG, [])
    assert host.layout.bastions != before.bastions
    strict = Layout(table=BIG, within=Within.WHOLLY, spacing_tolerance=0)
    assert all(is_legal(replace(scattered(strict, seed), within=Within.WHOLLY)) for seed in range(3))


def test_play_this_prepares_an_assault_on_the_layout_and_back_returns_to_it():
    host = Host("big")
    host.drag(host.form().centre, host.form().centre + 100j)
    host.press("Play this")
    assert host.window.top.scenario.ground.works == build(host.layout).works
    assert len(host.window.top.scenario.attacker.musters) == 3
    assert host.button("The Long Wall", exactly=True)
    host.press("Back")
    assert host.window.top is host.shop


def test_in_a_game_only_a_legal_layout_on_the_same_kind_of_table_is_confirmed():
    host, laid = Host(), []
    host.shop = LayWorks(host.window, read_ground("standard"), laid.append, laid.clear)
    host.window.open(host.shop)
    host.frames()
    host.fill("Width", "4800")
    assert "This game needs a standard table." in host.text()
    host.drag(400 + 600j, 1000 + 600j)
    host.press("Confirm")
    host.key("Ctrl+Enter")
    assert laid == []
    host.drag(1000 + 600j, 500 + 500j)
    host.key("Ctrl+Q")
    host.press("Stay")
    host.press("Confirm")
    assert [ground.works.line[1] for ground in laid] == [500 + 500j]


def test_the_layout_behind_a_ground_builds_that_ground():
    for layout in (*map(read_map, shipped_maps()), *map(random_layout, range(20))):
        ground = build(layout)
        again = build(layout_of(ground))
        assert [post.name for post in again.works.posts] == [post.name for post in ground.works.posts]
        assert [road.name for road in again.roads] == [road.name for road in ground.roads]
        assert [p.centre for p in again.works.posts] == pytest.approx([p.centre for p in ground.works.posts], abs=1e-3)
