"""Deploying and giving orders, with the mouse and with the keys."""

import pygame
import pytest
from pygame_gui.elements import UITextBox

from siege.battle.actions import EndMoves
from siege.battle.forces import Side
from siege.battle.state import Choosing, Following, Ordering
from siege.game.terms import Roll
from siege.rulebook import rule
from siege.table.shapes import heading
from tests.staging import DEFENDER, HERE, NORTH, SOUTH, at, facing_post, stage, storming
from tests.ui.driver import at_the_table, new_game

BEFORE_THE_WALL = facing_post("wall 2").go(-100)
WALL_2, GATE = 700 + 600j, 1200 + 600j
LINE = [HERE.go(left=160 * number) for number in range(4)]


def now(player, scene, key):
    return player.battle.position.elements[scene.ids[key]]


def test_a_deployment_is_offered_and_a_drag_changes_it():
    player = new_game()
    position = player.battle.position
    element, camp = position.army(Side.ATTACKER)[3], position.camps[0].post.centre
    assert not player.button("Undo").is_enabled
    player.drag(element.base.centre, 400 + 900j)
    assert player.battle.position is position and "Too near" in player.text()
    player.drag(element.base.centre, 400 + 2100j)
    assert player.battle.position.elements[element.id].base.centre == pytest.approx(400 + 2100j, abs=8)
    player.drag(camp, camp + 400)
    assert player.battle.position.camps[0].post.centre == pytest.approx(camp + 400, abs=8)
    player.press("Ready")
    player.settle()
    assert player.battle.waiting == Ordering(Side.ATTACKER)


def test_a_target_shows_its_odds_and_a_click_attacks_it():
    scene = stage(attacker={BEFORE_THE_WALL: "4Bd"}, defender={"wall 2": "4Bd"})
    player = at_the_table(scene)
    player.click(scene[BEFORE_THE_WALL].base.centre)
    assert "17% Wall 2" in player.text()
    player.move(WALL_2)
    assert all(line in player.text() for line in ("+2 on the wall", "= 5 and a die", "= 7 and a die"))
    player.move((1100, 150))
    assert "+2 on the wall" in player.text()
    player.click(WALL_2)
    assert now(player, scene, BEFORE_THE_WALL).attacking == scene.post("wall 2")
    assert player.battle.bound.pips == (5,)


def test_a_click_on_the_odds_attacks_too():
    start = facing_post("wall 2").go(-190, 200)
    scene = stage(attacker={start: "4Bd"}, defender={"wall 2": "4Bd"})
    player = at_the_table(scene)
    player.click(scene[start].base.centre)
    x, y = player.pixel(840 + 600j)
    player.click((x, y - 22))
    assert now(player, scene, start).attacking == scene.post("wall 2")


def test_a_refused_move_changes_nothing_and_its_rule_is_one_click_away():
    scene = stage(attacker={BEFORE_THE_WALL: "3Cv"})
    player = at_the_table(scene)
    player.drag(scene[BEFORE_THE_WALL].base.centre, WALL_2)
    assert player.battle is scene.battle and "Mounted troops may attack a gate" in player.text()
    player.press("Rule:")
    assert player.window.top.rule == rule("no-mounted-escalade")


def test_a_line_of_a_sum_opens_its_rule():
    scene = stage(attacker={storming("wall 2"): "4Bd"}, defender={"wall 2": "4Bd"})
    player = at_the_table(scene)
    player.key("Enter")
    player.settle()
    box = next(box for box in player.widgets(UITextBox) if "on the wall" in box.html_text)
    player.click((box.rect.x + 50, box.rect.y + 26))
    player.frames()
    assert player.window.top.rule == rule("post-modifier")


def test_an_illegal_ghost_differs_from_a_legal_one_in_grey():
    def ghost(pips):
        scene = stage(attacker={HERE: "4Bd"}, pips=pips)
        player = at_the_table(scene)
        player.click(scene[HERE].base.centre)
        player.move(1000 + 1640j)
        patch = player.window.surface.subsurface(pygame.Rect(0, 0, 36, 12).move_to(center=player.pixel(1000 + 1640j)))
        return pygame.surfarray.array_red(pygame.transform.grayscale(patch))

    assert (ghost(pips=0) > 245).mean() > 0.15 > 0.05 > (ghost(pips=1) > 245).mean()


def test_the_wheel_turns_a_ghost_that_is_held_and_otherwise_zooms():
    scene = stage(attacker={HERE: "4Bd"})
    player = at_the_table(scene)
    scale = player.play.view.camera.scale
    player.down(scene[HERE].base.centre)
    player.move(1000 + 1560j)
    player.post(pygame.MOUSEWHEEL, x=0, y=2)
    player.up(1000 + 1560j)
    player.frames()
    assert now(player, scene, HERE).base.facing == pytest.approx(heading(120))
    player.post(pygame.MOUSEWHEEL, x=0, y=1)
    player.frames()
    assert player.play.view.camera.scale > scale


@pytest.mark.parametrize("way", ["box", "shift", "double"])
def test_a_group_advances_for_one_pip(way):
    scene = stage(attacker=dict.fromkeys(LINE, "4Bd"))
    player = at_the_table(scene)
    if way == "box":
        player.drag(300 + 1300j, 1150 + 1650j)
    for key in LINE if way == "shift" else LINE[:1] * (way == "double"):
        player.click(scene[key].base.centre, shift=way == "shift", times=1 + (way == "double"))
    player.drag(scene[LINE[1]].base.centre, 840 + 2000j)
    assert [now(player, scene, key).base.front.imag for key in LINE] == pytest.approx([1700] * 4)
    assert player.battle.bound.pips == (5,)


def test_dragging_a_corner_wheels_the_group_as_one_body():
    scene = stage(attacker=dict.fromkeys(LINE, "3Cv"))
    player = at_the_table(scene)
    player.click(scene[HERE].base.centre, times=2)
    right = HERE.go(left=-80).front
    player.drag(right - 640, right + 640 * heading(150))
    assert [now(player, scene, key).base.facing for key in LINE] == pytest.approx([heading(60)] * 4)


def test_passing_a_gate_and_undoing_three_times_leaves_all_as_it_was():
    start = at(1200, 520)
    scene = stage(defender={start: "4Bd", "gate 1": "4Bd"}, side=DEFENDER)
    player = at_the_table(scene)
    player.click(scene[start].base.centre)
    player.move(1200 + 760j)
    assert "1 for a shut gate" in player.text()
    for _ in range(3):
        player.drag(scene[start].base.centre, 1200 + 760j)
        assert now(player, scene, start).base.centre.imag > 640 and player.battle.bound.pips == (4,)
        player.key("Ctrl+Z")
        assert player.battle == scene.battle


def test_the_keys_alone_move_attack_and_break_off():
    held, free = storming("wall 3"), at(400, 1500)
    scene = stage(attacker={free: "4Bd general", BEFORE_THE_WALL: "4Bd", held: "4Bd"}, defender={"wall 3": "4Bd"})
    player = at_the_table(scene)
    player.key("Tab", "Up", "Up", "Up", "M", "Space", "Tab", "Tab", "X", "M", "Space", "Shift+Tab", "B")
    assert now(player, scene, free).base.front.imag > 1550
    assert now(player, scene, BEFORE_THE_WALL).attacking == scene.post("wall 2")
    assert now(player, scene, held).base.front == pytest.approx(held.go(-200).front)


@pytest.mark.parametrize("flanked", [False, True])
def test_only_an_element_that_can_break_off_is_told_that_it_may(flanked):
    here = at(1200, 1500, NORTH)
    enemies = [at(1200, 1500, SOUTH), *[here.left_flank] * flanked]
    scene = stage(attacker={here: "3Cv"}, defender=dict.fromkeys(enemies, "4Bd"))
    player = at_the_table(scene)
    player.click(scene[here].base.centre)
    assert "It is in close combat" in player.text() and ("It may break off" in player.text()) != flanked


def test_the_defender_can_ask_what_an_enemy_would_do_to_its_gate():
    enemy = at(1000, 1800, SOUTH)
    scene = stage(attacker={enemy: "4Bd"}, defender={"gate 1": "5Wb"}, side=DEFENDER)
    player = at_the_table(scene)
    player.click(scene[enemy].base.centre)
    assert "28% Gate 1" in player.text()
    player.move(GATE)
    assert "+3 in a gate" in player.text() and player.battle is scene.battle


@pytest.mark.parametrize("posts", [["wall 2"], ["wall 2", "wall 3", "gate 1"]])
def test_continuing_five_times_skips_no_bound_and_gives_no_order(posts):
    scene = stage(attacker={storming(post): "4Bd" for post in posts}, defender=dict.fromkeys(posts, "4Bd"))
    player = at_the_table(scene)
    player.key("Enter", "F")
    player.settle()
    history = player.play.match.history
    assert player.play.director.report
    read = history.cursor
    player.key(*["Space"] * 5)
    player.settle()
    assert all(isinstance(step.action, Roll) for step in history.played[read:])
    assert isinstance(player.battle.waiting, Choosing) if posts[1:] else player.battle.waiting == Ordering(DEFENDER)


def test_a_click_picks_which_fight_comes_first():
    posts = ["wall 2", "wall 3"]
    scene = stage(attacker={storming(post): "4Bd" for post in posts}, defender=dict.fromkeys(posts, "4Bd"))
    player = at_the_table(scene)
    player.press("End moves")
    player.click(storming("wall 3").front)
    player.key(*["+"] * 8)
    player.press("Fight")
    player.settle()
    assert player.play.director.report.fight.post == scene.post("wall 3")
    player.key("Space")
    player.settle()
    assert player.play.view.camera.viewport.collidepoint(player.pixel(storming("wall 2").front))


def test_the_winner_is_asked_whether_to_follow_through_the_gate():
    sally = at(1200, 700)
    scene = stage(attacker={sally.opposite: "4Bd general"}, defender={sally: "4Bd"})
    scene.play(EndMoves(), Roll((4, 2)))
    assert isinstance(scene.battle.waiting, Following)
    player = at_the_table(scene)
    player.press("Follow")
    assert now(player, scene, sally.opposite).base.centre.imag < 560


def test_the_two_for_a_lost_gate_are_set_apart():
    player = at_the_table(stage(taken=["gate 1"], lost=(0, 1)))
    assert "Lost 3 of 4" in player.text() and "1 element and 2 for lost posts" in player.text()
