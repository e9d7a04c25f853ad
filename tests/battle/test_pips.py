"""The sequence of a bound, and what orders cost."""

import pytest

from siege.battle.actions import CallOff, Choose, EndMoves, Ready
from siege.battle.events import BoundBegan, Fought, PipsRolled
from siege.battle.play import apply
from siege.battle.state import Choosing, Fight, Ordering
from siege.game.terms import Chance, Roll
from tests.staging import ATTACKER, DEFENDER, EAST, HERE, THERE, at, patch, stage

rule = pytest.mark.rule
GENERAL = "3Cv general"


def step_costs(spot, friends, code="4Bd", bound=2, **staging):
    scene = stage({spot: code, **friends}, bound=bound, **staging)
    return scene.cost(scene.to(spot, spot.go(-20)))


@rule("bound")
def test_the_sides_alternate_and_each_bound_opens_with_one_die():
    scene = stage().end_moves()
    assert scene.battle.waiting == Chance(1)
    assert scene.play(Roll((3,))).battle.waiting == Ordering(DEFENDER)
    scene.next_bound(5)
    assert scene.told(BoundBegan) == [BoundBegan(1, DEFENDER), BoundBegan(2, ATTACKER)]
    assert scene.told(PipsRolled) == [PipsRolled(DEFENDER, (3,)), PipsRolled(ATTACKER, (5,))]


@rule("bound")
def test_only_what_the_battle_waits_for_can_be_done():
    scene = stage({HERE: "4Bd"}, {THERE.go(-300): "4Bd"})
    assert {scene.refusal(action) for action in (Roll((3,)), Ready(), Choose(Fight(0, 12)))} == {"bound"}
    assert scene.bars(THERE.go(-300), THERE.go(-350)) == "bound"
    scene.end_moves()
    assert {scene.refusal(action) for action in (EndMoves(), CallOff(), scene.to(HERE, HERE.go(9)))} == {"bound"}
    assert {scene.refusal(Roll(dice)) for dice in ((), (0,), (7,), (1, 1))} == {"bound"}


@rule("bound")
@pytest.mark.parametrize("side", [ATTACKER, DEFENDER])
def test_shooting_comes_first_and_the_side_whose_bound_it_is_orders_the_fights(side):
    second, bows = HERE.go(0, 400), HERE.go(0, -600)
    scene = stage(
        {HERE: "4Bd", second: "4Bd", bows: "4Bw"},
        {THERE: "4Bd", second.opposite: "4Bd", bows.go(100).opposite: "4Bd"},
        side=side,
    )
    assert [fight.shot for fight in scene.due()] == [True]
    waiting = scene.draw(bows).battle.waiting
    assert isinstance(waiting, Choosing) and waiting.side is side and len(waiting.fights) == 2
    assert scene.refusal(Choose(scene.told(Fought)[0].fight)) == "bound"
    scene.draw(second).draw(HERE)
    assert len(scene.told(Fought)) == 3 and scene.battle.bound.side is side.enemy


@rule("bound")
def test_a_contact_made_or_kept_by_following_up_is_fought_in_the_next_bound():
    behind, other = THERE.go(-60), HERE.go(0, 400)
    scene = stage({HERE: "4Wb", other: "4Bd"}, {THERE: "4Bd", behind: "4Sp", other.opposite: "4Bd"})
    assert scene.win(HERE).stands(HERE, behind.opposite) and len(scene.due()) == 1
    assert scene.draw(other).play(Roll((1,))).factors(HERE) == (3, 4)


@rule("pips")
def test_each_move_costs_a_pip_and_those_left_are_lost():
    a, b, c = (HERE.go(0, 300 * n) for n in range(3))
    scene = stage({a: "4Bd", b: "4Bd", c: "4Bd"}, pips=2).move(a, a.go(50))
    assert scene.battle.bound.pips == (1,)
    assert scene.move(b, b.go(50)).bars(c, c.go(50)) == "pips"
    assert stage(pips=6).next_bound(1).next_bound(2).battle.bound.pips == (2,)


@rule("pips", "hard-to-move", "command-range", "general-hidden")
def test_the_surcharges_add_up_but_not_in_the_first_bound():
    friends, wood = {at(2300, 900): GENERAL}, [patch("wood", 2200, 700, 2400, 1000)]
    assert step_costs(at(200, 2000), friends, "El", bound=2, terrain=wood) == 4
    assert step_costs(at(200, 2000), friends, "El", bound=1, terrain=wood) == 1


@rule("hard-to-move")
@pytest.mark.parametrize(("code", "pips"), [("El", 2), ("7Hd", 2), ("Art", 2), ("3Kn", 1), ("5Wb", 1)])
def test_elephants_hordes_and_artillery_cost_one_more_alone_or_in_a_group(code, pips):
    beside = HERE.go(0, 160)
    scene = stage({HERE: code, beside: GENERAL}, bound=2)
    assert scene.cost(scene.to(HERE, HERE.go(50))) == scene.cost(scene.advance([beside, HERE], 50)) == pips


@rule("hard-to-move")
def test_entering_or_leaving_a_bastion_costs_one_more_and_the_refusal_says_so():
    street = at(400, 380)
    army = {street: "4Bd", "quirinal": "7Hd", "wall 2": "4Bd", at(1200, 300): GENERAL}
    scene = stage(defender=army, side=DEFENDER, bound=2)
    assert scene.cost(scene.to(street, "capitoline")) == scene.cost(scene.to("wall 2", "capitoline")) == 2
    assert scene.cost(scene.to("quirinal", "wall 3")) == 2, "one clause, however many reasons"
    assert scene.cost(scene.to("wall 2", "gate 1")) == 1
    scene = stage(defender={"capitoline": "4Bd", at(800, 300): GENERAL}, side=DEFENDER, bound=2, pips=1)
    refusal = apply(scene.battle, scene.to("capitoline", street))
    assert refusal.rule == "hard-to-move" and refusal.message.startswith("Needs 2 PIPs, 1 left")


@rule("command-range")
@pytest.mark.parametrize(("gap", "pips"), [(1200, 1), (1201, 2)])
def test_command_reaches_1200_paces_between_nearest_points(gap, pips):
    assert step_costs(at(300, 1500), {at(460 + gap, 1500): GENERAL}) == pips


@rule("command-range")
def test_one_mover_in_range_is_enough_and_a_lost_general_costs_one():
    far, near = at(140, 1500), at(300, 1500)
    scene = stage({far: "4Bd", near: "4Bd", at(1660, 1500): GENERAL}, bound=2)
    assert (scene.cost(scene.to(far, far.go(20))), scene.cost(scene.advance([far, near], 20))) == (2, 1)
    spare = HERE.go(-400)
    scene = stage({HERE: "4Bd general", spare: "4Bd"}, {THERE: "4Sp", HERE.left_flank: "4Sp"}, lost=(0, 1)).beat(HERE)
    assert scene.play(Roll((6,))).next_bound().cost(scene.to(spare, spare.go(-20))) == 2


@rule("command-range")
@pytest.mark.parametrize(("kind", "pips"), [("wood", 2), ("gentle-hill", 2), ("steep-hill", 2), ("marsh", 1)])
def test_command_reaches_600_paces_past_a_wood_or_crest(kind, pips):
    between = [patch(kind, 600, 1100, 800, 1900)]
    assert step_costs(at(300, 1500), {at(1061, 1500): GENERAL}, terrain=between) == pips
    assert step_costs(at(300, 1500), {at(1060, 1500): GENERAL}, terrain=between) == 1


@rule("command-range")
def test_a_camp_or_bastion_between_cuts_command_to_600_paces():
    assert step_costs(at(1200, 2380), {at(2100, 2380): GENERAL}) == 2
    assert step_costs(at(1200, 2100), {at(2100, 2100): GENERAL}) == 1
    assert step_costs(at(100, 740), {at(1000, 770): GENERAL}) == 2


@rule("wall-blocks")
def test_the_wall_cuts_command_to_600_paces_but_a_garrison_is_on_both_sides():
    inside = at(900, 400)
    assert [step_costs(inside, {at(900, 520 + gap): GENERAL}) for gap in (600, 601)] == [1, 2]
    assert [step_costs(at(900, 700 + gap), {"wall 2": "4Bd general"}) for gap in (1200, 1201)] == [1, 2]
    assert step_costs(at(1700, 100, EAST), {"wall 2": "4Bd general"}) == 1


@rule("command-range")
def test_an_attack_without_moving_pays_no_surcharge_but_a_walk_does():
    scene = stage({"wall 2": "4Bd"}, {"gate 1": "4Bd"}, bound=2)
    assert scene.cost(scene.to("wall 2", "gate 1")) == 1
    scene = stage({"wall 2": "4Bd"}, taken=["gate 1"], bound=2)
    assert scene.cost(scene.to("wall 2", "gate 1")) == 2


@rule("general-hidden")
@pytest.mark.parametrize(("kind", "pips"), [("wood", 2), ("marsh", 2), ("rough", 1), ("steep-hill", 1)])
def test_a_general_in_a_wood_or_marsh_costs_one_more_unless_he_moves(kind, pips):
    general, cover = HERE.go(0, 300), [patch(kind, 500, 1300, 800, 1600)]
    assert step_costs(HERE, {general: GENERAL}, terrain=cover) == pips
    assert step_costs(general, {}, GENERAL, terrain=cover) == 1


@rule("general-hidden")
@pytest.mark.parametrize(("post", "pips"), [("quirinal", 2), ("camp", 2), ("gate 1", 1), ("wall 3", 1)])
def test_a_general_in_a_bastion_or_camp_costs_one_more(post, pips):
    assert step_costs(at(1700, 1500), {post: "4Bd general"}) == pips
