"""Bows and artillery."""

import pytest

from siege.battle.actions import Choose
from siege.battle.events import CiviliansLost, Fought
from siege.battle.forces import People
from siege.battle.state import Aiming
from tests.staging import ATTACKER, DEFENDER, EAST, HERE, SOUTH, THERE, at, facing_post, patch, stage, storming

rule = pytest.mark.rule
TARGET = HERE.go(180).opposite


@rule("shooting")
@pytest.mark.parametrize(("code", "reach"), [("4Bw", 200), ("Art", 500)])
def test_bows_reach_200_paces_and_artillery_500(code, reach):
    for paces in (reach, reach + 1):
        target = HERE.go(paces).opposite
        assert stage({HERE: code}, {target: "4Bd"}).can_shoot(HERE, target) is (paces == reach)
    assert not stage({HERE: "2Ps"}, {TARGET: "4Bd"}).due()


@rule("shooting")
@pytest.mark.parametrize(
    ("ahead", "left", "seen"),
    [(50, 319, True), (50, -319, True), (50, 321, False), (50, -321, False), (-230, 0, False)],
)
def test_the_arc_is_ahead_and_one_base_width_to_either_side(ahead, left, seen):
    target = HERE.go(ahead, left).opposite
    assert stage({HERE: "Art"}, {target: "4Bd"}).can_shoot(HERE, target) is seen


@rule("shooting")
@pytest.mark.parametrize(("left", "seen"), [(0, False), (150, False), (160, True)])
def test_any_element_between_the_two_edges_masks_the_shot(left, seen):
    between = {HERE.go(90, left): "4Bd"}
    assert stage({HERE: "4Bw", **between}, {TARGET: "4Bd"}).can_shoot(HERE, TARGET) is seen
    assert stage({HERE: "4Bw"}, {TARGET: "4Bd", **between}).can_shoot(HERE, TARGET) is seen


@rule("shooting")
@pytest.mark.parametrize(
    ("kind", "seen"), [("wood", False), ("gentle-hill", False), ("marsh", True), ("waterway", True)]
)
def test_a_wood_or_a_crest_masks_the_shot(kind, seen):
    assert (
        stage({HERE: "4Bw"}, {TARGET: "4Bd"}, terrain=[patch(kind, 700, 1540, 1300, 1620)]).can_shoot(HERE, TARGET)
        is seen
    )


@rule("shooting")
def test_a_camp_masks_the_shot_and_a_slope_does_not():
    engines, target = at(1480, 2320, EAST), at(1880, 2320, 180)
    assert not stage({engines: "Art"}, {target: "4Bd"}).can_shoot(engines, target)
    slope = [patch("gentle-hill", 300, 1540, 1700, 2100)]
    assert stage({HERE: "4Bw"}, {TARGET: "4Bd"}, terrain=slope).can_shoot(HERE, TARGET)


@rule("shooting")
def test_nobody_shoots_at_or_from_a_close_combat_an_overlap_or_a_supporting_rank():
    overlap, second, idle = THERE.go(0, 160), THERE.go(-60), THERE.go(0, 400)
    for target, bows in [(THERE, THERE.left_flank.go(-100)), (second, second.go(-150)), (overlap, overlap.go(-150))]:
        army = {THERE: "4Wb", target: "4Wb"}
        assert not stage({HERE: "4Bd", bows: "4Bw"}, army).can_shoot(bows, target)
        assert stage({bows: "4Bw"}, army).can_shoot(bows, target)
    beside, mark = HERE.go(0, -160), idle.go(-100, -80)
    assert not stage({HERE: "4Bd", beside: "4Bw"}, {THERE: "4Bd", mark: "4Bd"}).can_shoot(beside, mark)
    assert stage({beside: "4Bw"}, {THERE: "4Bd", mark: "4Bd"}).can_shoot(beside, mark)


@rule("shooting")
def test_bows_shoot_in_every_bound_and_artillery_in_its_own_if_it_stood_still():
    for code, shoots in (("4Bw", True), ("Art", False)):
        assert stage({HERE: code}, {TARGET: "4Bd"}).due()
        assert bool(stage({HERE: code}, {TARGET: "4Bd"}, side=DEFENDER).due()) is shoots
        assert bool(stage({HERE: code}, {TARGET: "4Bd"}).move(HERE, HERE.go(10)).due()) is shoots


@rule("shooting", "factor")
def test_artillery_shoots_back_in_the_enemys_bound_and_counts_four_at_a_distance():
    scene = stage({HERE: "Art"}, {TARGET: "4Bw"}, side=DEFENDER)
    assert scene.factors(HERE) == (4, 2)
    assert scene.double(TARGET).destroyed(TARGET)
    assert stage({HERE: "4Bw"}, {HERE.go(340): "Art"}).factors(HERE) == (2, 4)


@rule("shooting")
def test_a_shooter_that_is_not_shot_back_at_suffers_nothing():
    assert stage({HERE: "4Bw"}, {TARGET: "4Bd"}).double(HERE).stands(HERE, HERE)
    assert stage({HERE: "4Bw"}, {TARGET: "4Bw"}).beat(HERE).stands(HERE, HERE.go(-80))


@rule("shooting")
def test_two_that_can_shoot_at_each_other_do_so_once_whatever_else_is_in_range():
    nearer = HERE.go(100, 240).opposite
    scene = stage({HERE: "4Bw"}, {TARGET: "4Bw", nearer: "4Bd"})
    (volley,) = scene.due()
    assert (volley.opponent, volley.answered_by) == (scene.ids[TARGET], (scene.ids[TARGET],))
    assert scene.draw(HERE).battle.bound.side is DEFENDER


@rule("shooting")
@pytest.mark.parametrize("side", [ATTACKER, DEFENDER])
def test_a_shooter_with_several_targets_is_aimed_by_its_owner(side):
    left, right = HERE.go(150, 170).opposite, HERE.go(170, -170).opposite
    scene = stage({HERE: "4Bw"}, {left: "4Bd", right: "3Cv"}, side=side).end_moves()
    waiting = scene.battle.waiting
    assert isinstance(waiting, Aiming) and waiting.side is ATTACKER and len(waiting.fights) == 2
    scene.play(Choose(next(shot for shot in waiting.fights if shot.opponent == scene.ids[right])))
    assert scene.factors(HERE) == (4, 3)
    assert len(scene.draw(HERE).told(Fought)) == 1 and scene.battle.bound.side is side.enemy


@rule("shooting")
def test_a_target_shot_only_from_behind_turns_about_before_it_recoils():
    away, ahead = HERE.go(200), HERE.go(350).opposite
    assert stage({HERE: "4Bw"}, {away: "4Ax"}).win(HERE).stands(away, away.opposite)
    assert stage({HERE: "4Bw", ahead: "4Bw"}, {away: "4Ax"}).beat(away).stands(away, away.go(-80))


@rule("shooting", "general")
def test_a_general_adds_one_only_when_shot_at_and_bad_going_counts_for_nothing():
    rough = [patch("rough", 700, 1300, 1300, 1900)]
    assert stage({HERE: "4Bw general"}, {TARGET: "4Bd general"}, terrain=rough).factors(HERE) == (2, 6)
    assert stage({HERE: "4Bw general"}, {TARGET: "4Bw"}).factors(HERE) == (3, 2)


@rule("shooting-together")
def test_up_to_three_join_the_nearest_rolls_and_the_target_is_shot_at_once():
    shooters = {HERE.go(-200): "Art", HERE.go(100, 200): "4Bw", HERE.go(-250, -170): "Art"}
    fourth = {TARGET.go(-400): "Art"}
    for army, factors in ((dict(list(shooters.items())[:2]), (4, 2)), (shooters, (3, 2)), (shooters | fourth, (3, 2))):
        scene = stage(army, {TARGET: "4Bd"})
        assert scene.factors(TARGET) == factors
        assert scene.draw(TARGET).battle.bound.side is DEFENDER


@rule("shooting-together")
def test_the_one_that_is_shot_back_at_rolls():
    behind = TARGET.go(-100)
    scene = stage({HERE: "Art", behind: "4Bw"}, {TARGET: "4Bw"})
    assert scene.factors(TARGET) == (1, 4)


@rule("shooting", "post-modifier", "wall-faces-out")
@pytest.mark.parametrize(
    ("post", "inside", "factor"),
    [("wall 2", False, 7), ("wall 2", True, 5), ("gate 1", True, 8), ("quirinal", False, 8)],
)
def test_a_garrison_that_is_shot_at_has_the_benefit_of_its_post(post, inside, factor):
    bows = facing_post(post, inside).go(-200)
    scene = stage({bows: "4Bw"}, {post: "4Bd"})
    assert scene.factors(bows) == (2, factor)
    assert not stage({bows.go(-1): "4Bw"}, {post: "4Bd"}).due()


@rule("shooting")
@pytest.mark.parametrize("target", [at(600, 840, SOUTH), at(1100, 360), at(1300, 700, SOUTH)])
def test_a_garrison_shoots_all_round_from_the_nearest_point_of_its_post(target):
    scene = stage({target: "4Bd"}, {"wall 2": "4Bw"})
    assert scene.factors("wall 2") == (2, 5)


@rule("wall-blocks")
def test_the_wall_blocks_a_shot_from_ground_to_ground():
    engines = at(900, 800, SOUTH)
    assert not stage({engines: "Art"}, {at(900, 450): "4Bd"}).due()


@rule("garrison-stands", "driven-down")
def test_shooting_drives_a_garrison_off_a_wall_and_destroys_one_in_a_gate_but_takes_neither():
    for post in ("wall 2", "gate 1"):
        engines = facing_post(post).go(-400)
        scene = stage({engines: "Art"}, {post: "4Ax"}).win(engines)
        assert scene.destroyed(post) if post == "gate 1" else scene.stands(post, facing_post(post, inside=True))
        assert scene.hold(post).side is DEFENDER and scene.stands(engines, engines)


@rule("empty-post")
def test_an_empty_post_cannot_be_shot_at():
    assert not stage({facing_post("quirinal").go(-100): "Art"}).due()


@rule("assault-contact")
def test_a_post_under_attack_neither_shoots_nor_is_shot_at():
    bows = facing_post("wall 2", left=200).go(-100)
    scene = stage({storming("wall 2", left=-100): "4Bd", bows: "4Bw"}, {"wall 2": "4Bw"})
    assert [fight.shot for fight in scene.due()] == [False]
    bows = facing_post("quirinal", inside=True).go(-100)
    assert not stage({storming("quirinal"): "4Bd", bows: "4Bw"}, people=People.FOREIGN).can_shoot(bows, "quirinal")


@rule("denizens")
@pytest.mark.parametrize(
    ("code", "dice", "surrendered", "controller"),
    [("Art", (3, 2), [True], ATTACKER), ("Art", (6, 1), [False], DEFENDER), ("4Bw", (6, 1), [], DEFENDER)],
)
def test_beaten_denizens_surrender_to_artillery_and_shrug_off_bows(code, dice, surrendered, controller):
    shooter = facing_post("quirinal").go(-200)
    scene = stage({shooter: code}, people=People.FOREIGN)
    scene.roll(shooter, *dice)
    assert [event.surrendered for event in scene.told(CiviliansLost)] == surrendered
    assert (scene.hold("quirinal").side, scene.hold("quirinal").civilians) == (controller, not surrendered)
