"""What a player need not click, and what the table shows without being asked."""

import pygame
import pytest

from siege.battle.events import Fought
from siege.battle.state import Choosing, Ordering
from siege.draw.scene import Scene
from tests.staging import ATTACKER, DEFENDER, HERE, at, stage, storming
from tests.ui.driver import at_the_table


def fought(player):
    return [event for step in player.play.match.history.played for event in step.events if isinstance(event, Fought)]


def two_storms():
    posts = ["wall 1", "wall 4"]
    scene = stage(attacker={storming(post): "4Bd" for post in posts}, defender=dict.fromkeys(posts, "4Bd"))
    return at_the_table(scene, pause=False)


def test_fights_that_cannot_touch_each_other_need_no_click_and_can_be_looked_back_at():
    player = two_storms()
    player.press("End moves")
    player.settle()
    assert len(fought(player)) == 2 and player.battle.waiting == Ordering(DEFENDER)
    player.press("Look back at 2 fights")
    assert "at Wall 4" in player.text().partition("Fight 2 of 2")[2] and player.play.director.recalled.fought.dice
    player.key("K")
    assert player.play.director.recalled.fought == fought(player)[0]
    player.key("Esc")
    assert "Giving orders" in player.text()


def test_the_player_is_asked_which_fight_comes_first_when_one_could_leave_an_overlap_on_the_other():
    line = HERE, at(1160, 1500)
    scene = stage(attacker=dict.fromkeys(line, "4Bd"), defender={each.opposite: "4Bd" for each in line})
    player = at_the_table(scene, pause=False)
    player.press("End moves")
    player.frames(5)
    assert isinstance(player.battle.waiting, Choosing) and not fought(player)


@pytest.mark.parametrize(("second", "asked"), [("4Bd", False), ("4Ax", True)])
def test_of_two_attacks_on_one_post_the_player_orders_only_those_that_differ(second, asked):
    attackers = {storming("wall 2", left=-80): "4Bd", storming("wall 2", left=80): second}
    player = at_the_table(stage(attacker=attackers, defender={"wall 2": "4Bd"}), pause=False)
    player.key("Enter")
    player.frames(2)
    assert bool(fought(player)) != asked


def test_a_combats_dice_stay_while_they_are_pointed_at():
    player = two_storms()
    player.key("Enter")
    player.frames(3)
    player.move((1100, 300))
    player.frames(3, seconds=5)
    assert len(fought(player)) == 1 and "Why?" in player.text()
    player.move((600, 300))
    player.settle()
    assert len(fought(player)) == 2


def test_a_side_changes_hands_in_mid_battle():
    scene = stage(attacker={HERE: "4Bd"})
    player = at_the_table(scene)
    player.key("Esc")
    player.press("Who plays")
    player.choose("Human", "Computer, easy")
    player.press("Close")
    player.settle()
    assert player.play.match.player(ATTACKER) == "easy" and player.battle.bound.side is DEFENDER


def test_the_reach_stops_at_the_wall_and_is_gone_once_the_element_has_moved():
    foot = storming("wall 1").front
    start = at(foot.real, foot.imag + 100, -90)
    scene = stage(attacker={start: "4Bd"}, defender={"wall 1": "4Bd"})
    player, base = at_the_table(scene), scene[start].base
    player.click(base.centre)
    north, south = (most(corner.imag for corner in player.hand.reach) for most in (max, min))
    assert north == pytest.approx(base.rear.imag + 200, abs=3)
    assert south == pytest.approx(foot.imag, abs=10)
    player.click(base.centre + 150j)
    player.settle()
    player.click(base.centre + 150j)
    assert player.hand.only and not player.hand.reach and "may not move again" in player.text()


def test_notches_of_zoom_paint_nothing_until_the_wheel_rests(monkeypatch):
    player, painted = at_the_table(stage(attacker={HERE: "4Bd"})), []
    monkeypatch.setattr(Scene, "draw_ground", lambda _, __, camera, ___: painted.append(camera))
    player.move(HERE.front)
    for _ in range(3):
        player.post(pygame.MOUSEWHEEL, x=0, y=1)
        player.frames(seconds=0.01)
    assert not painted
    player.frames(10, seconds=0.01)
    assert painted == [player.play.view.camera]
