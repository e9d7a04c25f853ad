"""Holding and attacking walls, gates, bastions and the camp."""

from collections import Counter
from itertools import product

import pytest

from siege.battle.choices import imagine_assault
from siege.battle.events import Fought, Lost, Outcome
from siege.battle.forces import People
from siege.battle.odds import odds
from siege.files.maps import parse_map
from siege.game.terms import Roll
from siege.works.building import build
from tests.staging import ATTACKER, DEFENDER, EAST, NORTH, SOUTH, WEST, at, facing_post, stage, storming

rule = pytest.mark.rule
AT_THE_CAMP = at(1680, 2240, NORTH)._replace(attacking="camp")


def attack(code, post, garrison=None, inside=False, **staging):
    spot = storming(post, inside)
    return stage({spot: code}, {post: garrison} if garrison else {}, **staging), spot


def along(code, garrison):
    return stage({"gate 1": code}, {"wall 2": garrison}).move("gate 1", "wall 2"), "gate 1"


@rule("post-modifier", "empty-post", "denizens", "wall-faces-out", "garrison-stands", "driven-down")
@pytest.mark.parametrize(
    ("staged", "factors", "rolls"),
    [
        (lambda: attack("4Bd", "wall 2", "4Bd"), (5, 7), (6, 4, 24, 2)),
        (lambda: attack("4Bd", "quirinal", "4Bd"), (5, 8), (3, 3, 26, 4)),
        (lambda: attack("4Bd", "gate 1", "4Wb"), (5, 6), (10, 5, 20, 1)),
        (lambda: attack("4Bd", "wall 2", "4Wb"), (5, 5), (15, 6, 0, 15)),
        (lambda: along("4Bd", "4Wb"), (5, 3), (26, 4, 0, 6)),
        (lambda: attack("4Bd", "wall 2"), (5, 2), (30, 3, 3, 0)),
        (lambda: attack("4Bd", "quirinal", people=People.FOREIGN), (5, 4), (21, 5, 10, 0)),
    ],
)
def test_the_odds_shown_and_all_36_rolls_really_fought_match_the_checks(staged, factors, rolls):
    scene, assailant = staged()
    assert scene.factors(assailant) == factors
    shown, post, before = scene.odds(assailant), scene.fight(assailant).post, scene.battle
    falls = 36 - shown.rolls(theirs=Outcome.NOTHING)
    assert (falls, shown.no_result, shown.rolls(Outcome.RECOILS), shown.rolls(Outcome.DESTROYED)) == rolls
    seen = Counter()
    for dice in product(range(1, 7), repeat=2):
        scene.battle = before
        fought = scene.roll(assailant, *dice)
        assert tuple(sum(line.value for line in each.modifiers) for each in fought.sums) == factors
        place = scene[assailant].place
        seen["falls" if place == post else "lost" if not place else scene.stands(assailant, assailant)] += 1
    assert (seen["falls"], seen[True], seen[False], seen["lost"]) == rolls


@rule("post-modifier", "wall-faces-out")
@pytest.mark.parametrize(("post", "outside", "inside"), [("wall 2", 6, 4), ("gate 1", 7, 7), ("quirinal", 7, 7)])
def test_gates_and_bastions_protect_all_round_and_a_wall_only_outward(post, outside, inside):
    for from_inside, factor in ((False, outside), (True, inside)):
        scene, spot = attack("4Bd", post, "4Sp", from_inside)
        assert scene.factors(spot) == (5, factor)


@rule("post-modifier")
def test_the_works_do_nothing_for_mounted_or_for_an_assailant():
    scene, spot = attack("4Bd", "gate 1", "3Cv")
    assert scene.factors(spot) == (3, 3)
    assert stage({"gate 1": "4Bd"}, {"wall 2": "4Sp"}).move("gate 1", "wall 2").factors("gate 1") == (5, 4)


@rule("captured-posts")
@pytest.mark.parametrize(("post", "factor"), [("wall 2", 5), ("gate 1", 7), ("quirinal", 8)])
def test_an_attacker_has_the_benefit_of_a_gate_or_bastion_but_not_of_a_wall(post, factor):
    assert stage({post: "4Bd"}, {storming(post, inside=True): "4Sp"}).factors(post) == (factor, 4)


@rule("captured-posts")
def test_an_attacker_on_a_wall_gets_nothing_even_against_shots_from_outside_and_a_defender_regains_it():
    assert stage({"wall 2": "4Bd"}, {facing_post("wall 2").go(-100): "4Bw"}).factors("wall 2") == (5, 2)
    street, ladder = at(840, 450), facing_post("wall 2")
    scene = stage({ladder: "4Bd"}, {street: "4Sp"}, taken=["wall 2"], side=DEFENDER).move(street, "wall 2")
    assert scene.next_bound().move(ladder, ladder).factors(street) == (6, 5)


@rule("open-gate")
def test_a_gate_once_occupied_is_worth_two_to_either_side_for_good():
    street, road = at(1200, 400), facing_post("gate 1")
    scene = stage({street: "4Bd", road: "4Bd"}, {"wall 2": "4Sp"}).move(street, "gate 1").next_bound().next_bound()
    scene.move(street, "wall 3").next_bound().move("wall 2", "gate 1").next_bound()
    assert scene.move(road, road).factors(road) == (5, 6)


@rule("one-per-post")
def test_a_post_holds_one_element_and_mounted_only_a_gate_or_camp():
    foot, horse = at(840, 450), at(1500, 450)
    scene = stage(defender={"wall 2": "4Bd", "gate 1": "4Bd", foot: "Art", horse: "3Cv"}, side=DEFENDER)
    assert scene.bars(foot, "wall 2") == scene.bars("gate 1", "wall 2") == "one-per-post"
    assert scene.bars(horse, "wall 3") == scene.bars(horse, "quirinal") == "one-per-post"
    scene = stage(defender={horse: "2LH", at(400, 420): "Art"}, side=DEFENDER).move(at(400, 420), "capitoline")
    assert scene.move(horse, "gate 1").bars(horse, "wall 2") == "one-per-post"
    assert stage({at(1680, 2100): "3Cv"}).bars(at(1680, 2100), "camp") is None


@rule("control")
def test_a_post_belongs_to_whoever_was_last_in_it_and_not_to_who_passes_through():
    street, sally = at(1500, 450), at(1200, 500)
    scene = stage({street: "2Ps"})
    assert scene.hold("wall 3").side is DEFENDER
    assert scene.move(street, "wall 3").move(street, street).hold("wall 3").side is ATTACKER
    scene = stage(defender={sally: "4Bd"}, taken=["gate 1"], side=DEFENDER).move(sally, at(1200, 800))
    assert scene.hold("gate 1").side is ATTACKER


@rule("assault-contact")
@pytest.mark.parametrize(
    ("end", "attacks"),
    [
        (at(800, 640, SOUTH), "wall 2"),
        (at(1119, 640, SOUTH), "wall 2"),
        (at(1121, 640, SOUTH), "gate 1"),
        (at(800, 641, SOUTH), None),
        (at(800, 700, NORTH), None),
        (at(800, 720, EAST), None),
        (at(1840, 760, -45), "quirinal"),
    ],
)
def test_an_attack_is_a_front_edge_flush_with_its_midpoint_on_the_post(end, attacks):
    start = end._replace(front=end.front + 60j)
    scene = stage({start: "4Bd"}).move(start, end)
    assert scene[start].attacking == (attacks and scene.post(attacks))


@rule("assault-contact")
def test_one_attacks_each_face_and_end_of_a_wall_section_each_in_its_own_fight():
    outside, inside, spare = storming("wall 2", left=100), facing_post("wall 2", True), facing_post("wall 2", left=-100)
    army = {outside: "4Bd", inside.go(-50): "4Bd", spare.go(-50): "4Bd", "gate 1": "4Bd", "capitoline": "4Bd"}
    scene = stage(army, {"wall 2": "4Sp"})
    assert scene.bars(spare.go(-50), spare) == "assault-contact"
    scene.move(inside.go(-50), inside).move("gate 1", "wall 2").move("capitoline", "wall 2")
    assert len(scene.due()) == 4 and scene.factors(outside) == (5, 6)
    assert len(scene.draw(outside).due()) == 3
    assert scene.win("gate 1").battle.bound.side is DEFENDER and len(scene.told(Fought)) == 2


@rule("assault-contact")
def test_three_in_all_may_attack_a_bastion():
    first, second, third = storming("quirinal", left=80), storming("quirinal", left=-80), facing_post("quirinal", True)
    scene = stage({first: "4Bd", second: "4Bd", third: "4Bd", "wall 3": "4Bd"}, {"quirinal": "4Sp"})
    assert scene.bars("wall 3", "quirinal") is None
    assert scene.move(third, third).bars("wall 3", "quirinal") == "assault-contact"
    assert scene.factors(first) == (5, 7), "nothing overlaps a garrison"


@rule("assault-contact")
def test_a_garrison_under_attack_can_neither_move_nor_attack_and_overlaps_nobody():
    ladder = storming("wall 2", left=270)
    scene = stage({ladder: "4Bd", "capitoline": "4Bd"}, {"wall 2": "4Bd", "gate 1": "4Bd"}, side=DEFENDER)
    assert scene.bars("wall 2", at(840, 400)) == scene.bars("wall 2", "capitoline") == "assault-contact"
    assert scene.factors(ladder) == (5, 7)


@rule("assailants")
def test_an_assailant_does_not_turn_and_suffers_flank_contacts_and_overlaps():
    ladder = storming("wall 2")
    on_flank, beside = ladder.left_flank, ladder.go(0, -160)
    scene = stage({ladder: "4Bd"}, {on_flank: "4Bd", beside: "4Bd"}, side=DEFENDER)
    assert scene.factors(ladder) == (3, 2) and len(scene.due()) == 1 and scene.stands(ladder, ladder)
    assert scene.beat(ladder).destroyed(ladder)


@rule("assailants")
def test_after_equal_totals_an_assailant_fights_on_and_a_newcomer_takes_over_an_empty_post():
    ladder, street = storming("wall 2"), at(840, 450)
    scene = stage({ladder: "4Bd"}, {street: "4Sp"}).draw(ladder).play(Roll((1,))).move(street, "wall 2")
    assert scene.factors(ladder) == (5, 6)
    scene.draw(ladder).play(Roll((6,)))
    assert scene.bars(ladder, ladder.go(-50)) == "breaking-off"
    assert scene.move(ladder, ladder.go(-200)).due() == []


@rule("assailants")
def test_those_against_a_post_that_changes_hands_stop_attacking_and_may_begin_for_a_pip():
    ladder, street = storming("wall 2"), at(840, 450)
    scene = stage({ladder: "4Bd general", "gate 1": "2Ps"}, {street: "4Sp"}).move("gate 1", "wall 2")
    assert scene[ladder].attacking is None
    scene.move("gate 1", "gate 1").next_bound().move(street, "wall 2").next_bound()
    assert scene.combats() == []
    assert scene.move(ladder, ladder).battle.bound.pips == (5,) and scene.factors(ladder) == (6, 6)


@rule("no-mounted-escalade")
@pytest.mark.parametrize(("post", "refusal"), [("wall 2", True), ("quirinal", True), ("gate 1", False)])
@pytest.mark.parametrize("inside", [False, True])
def test_mounted_attack_gates_but_not_walls_or_bastions(post, refusal, inside):
    start = facing_post(post, inside).go(-100)
    scene = stage({start: "3Cv"}, {post: "4Bd"})
    assert scene.bars(start, facing_post(post, inside)) == ("no-mounted-escalade" if refusal else None)
    asked = imagine_assault(scene.position, scene[start], scene.post(post))
    assert asked.rule == "no-mounted-escalade" if refusal else [s.factor for s in odds(*asked).sums] == [3, 6]


@rule("empty-post")
@pytest.mark.parametrize(("post", "factor"), [("wall 2", 2), ("gate 1", 3), ("quirinal", 3)])
def test_an_empty_post_is_fought_for_from_outside_only(post, factor):
    outside, inside = facing_post(post).go(-50), facing_post(post, True).go(-50)
    scene = stage({outside: "4Pk", inside: "4Pk"})
    assert (scene.bars(outside, post), scene.bars(inside, post)) == ("empty-post", None)
    assert scene.move(outside, facing_post(post)).factors(outside) == (3, factor)
    assert scene.win(outside).stands(outside, post)
    assert stage({outside: "4Pk"}, taken=[post]).bars(outside, post) is None


@rule("empty-post")
def test_no_fight_is_needed_along_the_wall_or_at_an_open_gate():
    assert stage({"wall 3": "4Bd"}).move("wall 3", "quirinal").stands("wall 3", "quirinal")
    road = at(1200, 700, SOUTH)
    assert stage({road: "4Bd"}, opened=["gate 1"]).move(road, "gate 1").stands(road, "gate 1")


@rule("empty-post")
@pytest.mark.parametrize(
    ("code", "dice", "outcome"),
    [
        ("4Ax", (1, 2), "recoils"),
        ("4Ax", (1, 5), "destroyed"),
        ("7Hd", (1, 2), "nothing"),
        ("3Cv", (1, 5), "destroyed"),
        ("SCh", (1, 2), "destroyed"),
        ("SCh", (1, 3), "destroyed"),
        ("2Ps", (1, 3), "flees"),
        ("2LH", (1, 3), "flees"),
    ],
)
def test_an_assailant_can_lose_to_an_empty_post(code, dice, outcome):
    scene, spot = attack(code, "gate 1")
    assert scene.roll(spot, *dice).outcomes == (outcome, Outcome.NOTHING)


@rule("denizens")
@pytest.mark.parametrize(("people", "factor"), [(People.ROMAN, 3), (People.ITALIAN, 4), (People.FOREIGN, 4)])
def test_denizens_man_the_bastions_only_against_a_foreign_or_italian_army(people, factor):
    for post, garrison, expected in (("quirinal", None, factor), ("quirinal", "4Ax", 6), ("gate 1", None, 3)):
        scene, spot = attack("4Bd", post, garrison, people=people)
        assert scene.factors(spot) == (5, expected)


@rule("denizens")
def test_denizens_fight_on_every_side_until_the_bastion_is_first_taken():
    street = facing_post("quirinal", inside=True).go(-50)
    scene = stage({"wall 3": "4Bd", street: "4Bd"}, people=People.FOREIGN)
    assert scene.bars(street, "quirinal") == "empty-post"
    assert scene.move("wall 3", "quirinal").factors("wall 3") == (5, 4)
    assert scene.win("wall 3").stands("wall 3", "quirinal") and not scene.hold("quirinal").civilians
    scene, spot = attack("4Bd", "quirinal", "4Ax", people=People.FOREIGN)
    assert not scene.win(spot).hold("quirinal").civilians


@rule("garrison-stands")
@pytest.mark.parametrize("post", ["gate 1", "quirinal"])
@pytest.mark.parametrize("garrison", ["4Bd", "2Ps", "7Hd"])
def test_a_beaten_garrison_of_a_gate_or_bastion_is_destroyed_and_the_winner_moves_in(post, garrison):
    scene, spot = attack("4Bd", post, garrison)
    assert scene.win(spot).stands(spot, post) and scene.hold(post).side is ATTACKER
    assert [(lost.element, lost.rule) for lost in scene.told(Lost)] == [(scene.ids[post], "garrison-stands")]


@rule("driven-down")
def test_a_garrison_goes_down_on_its_own_side_facing_the_wall():
    scene, spot = attack("4Bd", "wall 2", "4Sp")
    assert scene.win(spot).stands("wall 2", at(840, 560, NORTH)) and scene.stands(spot, "wall 2")
    assert scene.combats() == []
    stairs = storming("wall 2", inside=True)
    assert stage({"wall 2": "4Sp"}, {stairs: "4Bd"}).win(stairs).stands("wall 2", at(840, 640, SOUTH))
    scene, spot = attack("4Bd", "wall 2", "2Ps")
    assert scene.double("wall 2").stands("wall 2", at(840, 560, NORTH))
    scene, spot = attack("4Bd", "wall 2", "7Hd")
    assert scene.win(spot).stands("wall 2", "wall 2") and scene.stands(spot, spot)


@rule("driven-down")
def test_it_takes_the_nearest_free_place_and_dies_if_there_is_none_or_it_is_attacked_from_that_side():
    ladder, held = storming("wall 2"), {"wall 2": "4Sp"}
    assert stage({ladder: "4Bd"}, held | {at(820, 540): "4Bd"}).win(ladder).stands("wall 2", at(980, 560))
    crowd = {at(x, 540): "4Bd" for x in (700, 900, 1100)}
    assert stage({ladder: "4Bd"}, held | crowd).win(ladder).told(Lost)[0].rule == "driven-down"
    assert stage({ladder: "4Bd", storming("wall 2", True, 180): "4Bd"}, held).win(ladder).destroyed("wall 2")


@rule("no-support-across")
def test_nobody_in_a_post_or_storming_one_is_supported():
    ladder, stairs = storming("wall 2"), facing_post("wall 2", inside=True)
    for code, behind in (("4Bd", "2Ps"), ("4Wb", "4Wb"), ("4Pk", "4Pk")):
        scene = stage({ladder: code, ladder.go(-60): behind}, {"wall 2": "4Wb", stairs: "4Wb"})
        assert scene.factors(ladder) == (5 if code == "4Bd" else 3, 5)
        scene.roll(ladder, 1, 6)
        assert scene.destroyed(ladder) and not scene.destroyed(ladder.go(-60))


@rule("along-the-wall")
def test_foot_of_either_side_attack_the_next_post_for_one_pip_and_one_fight():
    scene = stage({"wall 2": "4Bd"}, {"gate 1": "4Sp"}).move("wall 2", "gate 1")
    assert scene.battle.bound.pips == (5,) and scene.stands("wall 2", "wall 2")
    assert scene.draw("wall 2").play(Roll((3,))).combats() == []
    assert scene.move("gate 1", "wall 2").factors("gate 1") == (4, 5)
    assert scene.win("gate 1").stands("gate 1", "wall 2") and scene.hold("wall 2").side is DEFENDER
    assert stage({"gate 1": "3Cv"}, {"wall 2": "4Sp"}).bars("gate 1", "wall 2") is not None


@rule("along-the-wall")
@pytest.mark.parametrize("start", ["wall 3", "quirinal"])
def test_an_assailant_along_the_wall_ignores_a_recoil_or_flight_but_can_be_destroyed(start):
    post = "quirinal" if start == "wall 3" else "wall 3"

    def fight(code):
        return stage({start: code}, {post: "4Bd"}).move(start, post)

    assert fight("4Sp").beat(start).stands(start, start)
    assert fight("2Ps").double(start).stands(start, start)
    assert fight("4Sp").double(start).destroyed(start)


@rule("follow-up")
def test_a_garrison_never_follows_up():
    scene, spot = attack("4Ax", "wall 2", "4Wb")
    assert scene.beat(spot).stands("wall 2", "wall 2") and scene.stands(spot, spot.go(-80))


@rule("camp")
def test_camp_followers_defend_a_camp_without_a_garrison_and_its_own_foot_add_two():
    assert stage(defender={AT_THE_CAMP: "4Bd"}).factors(AT_THE_CAMP) == (5, 3)
    assert stage({"camp": "4Sp"}, {AT_THE_CAMP: "3Cv"}).factors(AT_THE_CAMP) == (3, 6)
    assert stage({"camp": "3Cv"}, {AT_THE_CAMP: "4Sp"}).factors(AT_THE_CAMP) == (4, 3)
    assert stage({AT_THE_CAMP: "4Bd"}, {"camp": "4Sp"}).factors(AT_THE_CAMP) == (5, 4)


@rule("camp")
def test_one_at_a_time_attacks_a_camp_its_garrison_stands_and_an_empty_one_is_walked_into():
    second, near = at(1840, 2320, WEST), at(1680, 2150)
    scene = stage({"camp": "4Sp"}, {AT_THE_CAMP: "4Bd", second.go(-50): "4Bd"}, side=DEFENDER)
    assert scene.bars(second.go(-50), second) == "camp"
    assert scene.win(AT_THE_CAMP).destroyed("camp") and scene.stands(AT_THE_CAMP, "camp")
    assert stage(defender={near: "4Bd"}, side=DEFENDER).bars(near, "camp") is not None
    assert stage({near: "4Bd"}, opened=["camp"]).move(near, "camp").hold("camp").side is ATTACKER


@rule("assault-contact")
@pytest.mark.parametrize("depth", [380, 470, 555, 690])
def test_every_post_of_a_slanting_wall_can_be_reached_and_stormed(depth):
    ground = build(parse_map(f"bastion = [{{center = [400, 600]}}, {{center = [2000, {depth}]}}]"))
    assert [post.kind for post in ground.works.posts].count("gate") == 1
    for post in ground.works.posts[2:-2]:
        flush = facing_post(post.name, ground=ground)
        scene = stage({flush.go(-150): "4Bd"}, ground=ground).move(flush.go(-150), flush)
        assert scene.win(flush.go(-150)).stands(flush.go(-150), post.name)
