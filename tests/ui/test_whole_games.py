"""Assaults played to their end through the window."""

import time
from multiprocessing import active_children
from multiprocessing.pool import AsyncResult

import pygame
import pytest

from siege.battle.events import Fought, Ordered
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.state import Ending, Ordering
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.ui.overlays import target_spot
from siege.ui.thinker import Thinker
from siege.words.closing import report
from tests.played import COMPUTERS
from tests.staging import DEFENDER, stage
from tests.ui.driver import Driver, at_the_table, new_game


def storm(player):
    """Those nearest the wall attack what they can, or else go toward it."""
    works = player.battle.position.ground.works.posts
    foot = [e for e in player.battle.position.army(Side.ATTACKER) if e.on_ground and not e.troop.mounted]
    for element in sorted(foot, key=lambda element: min(abs(post.centre - element.base.front) for post in works))[:3]:
        if any(player.battle.bound.pips) and element.attacking is None:
            player.click(element.base.centre)
            targets = player.hand.targets
            ahead = min((post.centre for post in works), key=lambda post: abs(post - element.base.front))
            player.click(target_spot(player.battle.position, targets[0]) if targets else ahead)
            player.up(ahead, button=3)
            player.settle()


def test_an_assault_is_played_from_the_menu_to_its_end(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 5)
    player = Driver()
    player.press("Play")
    player.press("16 bounds")
    player.press("8 bounds")
    player.frames()
    player.press("Begin")
    for _ in range(400):
        player.settle()
        if player.window.top is not player.play:
            break
        if not player.play.match.is_fighting and not hasattr(player.play, "director"):
            player.key("1", "Space")
            continue
        if player.play.director.report:
            player.key("Space")
            continue
        if isinstance(player.battle.waiting, Ordering):
            storm(player)
        player.key("Enter", "F", "Y")
    history = player.play.match.history
    events = [event for step in history.played for event in step.events]
    assert sum(isinstance(e, Ordered) and e.elements[0] < 12 for e in events) >= 8
    assert sum(isinstance(event, Fought) for event in events) >= 4
    told = report(history)
    assert all(words in player.text() for words in (told.headline, told.holder, "where the odds gave"))
    player.press("Main menu")
    assert not player.button("Continue").is_enabled


def test_calling_off_asks_first_and_leaves_rome_with_the_defender():
    player = at_the_table(stage())
    player.key("Esc")
    player.press("Call off")
    assert player.battle.ending is None
    player.press("Call it off")
    assert player.battle.ending is Ending.CALLED_OFF and "Rome holds" in player.text()


def test_a_big_battle_shows_each_commands_pips_and_takes_their_ranking():
    player = new_game("rome-big", "big")
    player.press("Highest die first: commands 1, 2, 3")
    player.key("Enter")
    player.settle()
    first, second, third = player.battle.bound.pips
    assert first >= third >= second and f"{first}, {second} and {third} PIPs left" in player.text()


def test_the_computer_plays_in_another_process():
    player = at_the_table(stage(side=DEFENDER), defender="normal", spawn=True)
    deadline = time.monotonic() + 60
    while player.battle.waiting != Ordering(Side.ATTACKER) and time.monotonic() < deadline:
        player.frames()
        time.sleep(0.02)
    player.window.thinker.stop()
    assert player.battle.waiting == Ordering(Side.ATTACKER)


def test_an_answer_to_a_state_that_is_gone_is_dropped():
    thinker = Thinker("{}{}{}".format)
    thinker.answer("a", "old", 1)
    while (answer := thinker.answer("a", "new", 1)) is None:
        time.sleep(0.02)
    thinker.stop()
    assert answer == "anew1"


def test_the_window_resizes_and_quits_while_the_computer_thinks(monkeypatch):
    monkeypatch.setattr("tests.ui.driver.AtOnce.answer", lambda *_: None)
    player = at_the_table(stage(side=DEFENDER), defender="normal")
    player.resize((1500, 900))
    assert "The computer is playing" in player.text() and player.button("Menu").rect.right > 1480
    player.post(pygame.QUIT)
    player.frames()
    assert not player.window.screens


@pytest.mark.parametrize("player_does", [lambda *_: 1 / 0, lambda *_: Ordering(DEFENDER)])
def test_a_computer_that_fails_hands_over_its_side(monkeypatch, player_does):
    monkeypatch.setattr("tests.ui.driver.AtOnce.answer", player_does)
    player = at_the_table(stage(side=DEFENDER), defender="normal")
    assert "You now play its side" in player.text()
    player.key("Enter")
    assert player.hand.side is DEFENDER


def test_a_big_battle_between_hard_players_is_resized_and_quit_without_waiting_for_them(monkeypatch):
    history = History(BATTLE, read_scenario("rome-big").battle(), 1)
    next(s for s in play_on(history, COMPUTERS) if isinstance(s.state.waiting, Ordering))
    monkeypatch.setattr(AsyncResult, "wait", lambda result, *_: result.ready() or pytest.fail("The window waited."))
    others = set(active_children())
    player = Driver(history, dict.fromkeys(Side, "hard"), spawn=True)
    (thinking,) = set(active_children()) - others
    player.resize((1500, 900))
    assert player.button("Menu").rect.right > 1480
    player.post(pygame.QUIT)
    player.frames()
    player.key("Enter")
    player.window.thinker.stop()
    assert not player.window.screens and not thinking.is_alive()
