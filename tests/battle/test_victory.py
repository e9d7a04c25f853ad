"""Setting up, counting losses, and every way in which an assault ends."""

import pytest
from msgspec.structs import replace

from siege.battle.actions import CallOff, Deploy, EndMoves, PitchCamp, Ready
from siege.battle.forces import Army, Command, People
from siege.battle.setup import open_battle
from siege.battle.state import Deploying, Ending, LostPost, Options
from siege.battle.victory import losses
from siege.game.terms import Chance, Over, Roll
from tests.staging import ATTACKER, DEFENDER, HERE, SOUTH, STANDARD, THERE, Scene, at, patch, stage

rule = pytest.mark.rule
STRONGPOINTS = ["capitoline", "gate 1", "quirinal"]


def ending(*armies, **staging):
    return stage(*armies, **staging).end_moves().battle.ending


def opening(ground=STANDARD):
    army = Army("Legion", People.ROMAN, (Command("II/49", "3Cv", ("Art",)),))
    scene = Scene(open_battle(ground, army, army, Options()))
    scene.ids = {"consul": 0, "engines": 1, "rebel": 2, "guns": 3}
    return scene


def placing(scene, **places):
    return Deploy(tuple((scene.ids[key], scene.place(key, where)) for key, where in places.items()))


def defender_ready(ground=STANDARD):
    scene = opening(ground)
    return scene.play(placing(scene, rebel=at(840, 300), guns="quirinal"), Ready())


@rule("assault-setup")
def test_the_defender_deploys_first_in_posts_or_inside_and_has_no_camp():
    scene = opening()
    assert scene.battle.waiting == Deploying(DEFENDER) and [camp.side for camp in scene.position.camps] == [ATTACKER]
    refused = [placing(scene, rebel=at(840, 900)), placing(scene, guns="camp"), placing(scene, consul=at(840, 300))]
    assert {scene.refusal(action) for action in (*refused, PitchCamp(0j), Ready())} == {"assault-setup"}
    assert scene.refusal(placing(scene, rebel="wall 2")) == "one-per-post"
    assert scene.refusal(placing(scene, rebel="gate 1", guns="gate 1")) == "one-per-post"
    assert scene.refusal(placing(scene, rebel=at(840, 300), guns=at(900, 300))) == "clear-way"


@rule("assault-setup")
@pytest.mark.parametrize(
    ("where", "legal"),
    [
        (at(1200, 1240, SOUTH), True),
        (at(1200, 1239, SOUTH), False),
        (at(400, 1360, SOUTH), True),
        ("camp", True),
        (at(400, 1359, SOUTH), False),
        (at(1500, 200), False),
        ("wall 2", False),
    ],
)
def test_the_attacker_deploys_600_paces_from_the_works_or_in_its_camp(where, legal):
    scene = defender_ready()
    assert scene.refusal(placing(scene, engines=where)) == (None if legal else "assault-setup")


@rule("assault-setup", "bound")
def test_the_attacker_has_the_first_bound():
    scene = defender_ready()
    scene.play(placing(scene, consul=HERE, engines="camp"), Ready())
    assert (scene.battle.bound.number, scene.battle.bound.side, scene.battle.waiting) == (1, ATTACKER, Chance(1))


@rule("camp")
@pytest.mark.parametrize(("near", "west"), [(700 + 1000j, 540), (-5000 + 0j, 0)])
def test_the_camp_is_two_base_widths_by_one_on_the_base_edge(near, west):
    scene = defender_ready().play(PitchCamp(near))
    shape = scene.position.camps[0].post.shape
    assert (shape.west, shape.east, shape.south, shape.north) == pytest.approx((west, west + 320, 2240, 2400))
    assert scene.play(placing(scene, consul=at(1200, 2300))).refusal(PitchCamp(1200 + 0j)) == "camp"


@rule("terrain")
def test_artillery_cannot_deploy_in_bad_going():
    scene = defender_ready(replace(STANDARD, terrain=(patch("rough", 800, 1400, 1100, 1700),)))
    assert (scene.refusal(placing(scene, engines=HERE)), scene.refusal(placing(scene, consul=HERE))) == (
        "terrain",
        None,
    )


@rule("defeat", "assault-ends")
@pytest.mark.parametrize("side", [ATTACKER, DEFENDER])
@pytest.mark.parametrize(
    ("lost", "size", "expected"),
    [
        ((3, 0), 12, None),
        ((4, 3), 12, Ending.ATTACKER_DEFEATED),
        ((3, 4), 12, Ending.DEFENDER_DEFEATED),
        ((4, 4), 12, None),
        ((5, 6), 12, Ending.DEFENDER_DEFEATED),
        ((0, 3), 10, None),
        ((0, 3), 9, Ending.DEFENDER_DEFEATED),
    ],
)
def test_a_side_is_defeated_by_losing_a_third_and_more_than_the_enemy(side, lost, size, expected):
    assert ending(lost=lost, size=size, side=side) is expected


@rule("defeat")
@pytest.mark.parametrize(("lost", "expected"), [((0, 0), Ending.DEFENDER_DEFEATED), ((1, 0), None)])
def test_losing_the_general_defeats_a_side_that_has_lost_more(lost, expected):
    scene = stage({HERE: "4Wb"}, {THERE: "4Bd general", "wall 2": "4Bd"}, lost=lost).win(HERE)
    assert scene.battle.ending is expected


@rule("defeat")
def test_defeat_is_tested_only_at_the_end_of_the_bound():
    other = HERE.go(0, 400)
    scene = stage({HERE: "4Wb", other: "4Bd"}, {THERE: "4Bd", other.opposite: "4Wb"}, lost=(3, 3)).win(HERE)
    assert scene.beat(other).battle.ending is None


@rule("defeat")
def test_chariots_and_civilians_never_count_a_lost_camp_counts_two_and_flight_one():
    assert losses(stage({HERE: "SCh"}, {THERE: "4Sp"}).draw(HERE).battle, ATTACKER).total == 0
    raider = at(1680, 2240)._replace(attacking="camp")
    assert losses(stage(defender={raider: "4Bd"}).win(raider).battle, ATTACKER).total == 2
    assert ending(lost=(2, 0), opened=["camp"]) is Ending.ATTACKER_DEFEATED
    assert ending(lost=(3, 0), taken=["camp"]) is None
    edge = at(1000, 2100, SOUTH)
    assert losses(stage({edge: "2Ps"}, {edge.opposite: "4Bd"}).double(edge).battle, ATTACKER).total == 1


@rule("defeat")
def test_a_side_with_nothing_left_is_defeated_whatever_the_enemy_has_lost():
    scene = stage({HERE: "4Wb"}, {THERE: "4Bd general"}, lost=(3, 0)).win(HERE)
    assert scene.battle.ending is Ending.DEFENDER_DEFEATED


@rule("lost-post")
@pytest.mark.parametrize(
    ("option", "taken", "after_each_bound"),
    [
        (LostPost.TWO, ["wall 2", "wall 3"], [0, 0, 0]),
        (LostPost.TWO, ["gate 1"], [2, 2, 2]),
        (LostPost.TWO, ["capitoline", "quirinal"], [2, 2, 2]),
        (LostPost.EACH, ["capitoline", "gate 1", "wall 2"], [4, 4, 4]),
        (LostPost.CUMULATIVE, ["capitoline", "gate 1"], [2, 2, 4]),
        (LostPost.CUMULATIVE, ["wall 2"], [0, 0, 0]),
    ],
)
def test_bastions_and_gates_count_against_the_defender(option, taken, after_each_bound):
    scene = stage(taken=taken, lost_post=option, size=30)
    assert [losses(scene.next_bound().battle, DEFENDER).total for _ in range(3)] == after_each_bound
    assert losses(scene.battle, ATTACKER).total == 0


@rule("lost-post")
@pytest.mark.parametrize(("option", "left"), [(LostPost.TWO, 0), (LostPost.EACH, 0), (LostPost.CUMULATIVE, 2)])
def test_winning_a_post_back_cancels_its_losses_unless_they_are_cumulative(option, left):
    scene = stage(defender={"wall 2": "4Bd"}, taken=["gate 1"], lost_post=option).next_bound()
    assert losses(scene.move("wall 2", "gate 1").next_bound().next_bound().battle, DEFENDER).total == left


@rule("lost-post")
def test_a_lost_post_counts_toward_the_third_and_toward_who_has_lost_more():
    assert ending(taken=["gate 1"], lost=(3, 2)) is Ending.DEFENDER_DEFEATED
    assert ending(taken=["gate 1"], lost=(0, 1)) is None
    assert ending(taken=["gate 1"], lost=(4, 2)) is None


@rule("assault-ends")
@pytest.mark.parametrize(("bounds", "options"), [(16, {}), (3, {"nightfall": 3})])
def test_night_falls_after_the_defenders_last_bound(bounds, options):
    scene = stage(**options)
    for _ in range(2 * bounds - 1):
        scene.next_bound()
    assert scene.end_moves().battle.ending is Ending.NIGHTFALL and scene.battle.ending.winner is DEFENDER
    assert ending(side=DEFENDER, bound=bounds, lost=(0, 4), **options).winner is ATTACKER


@rule("assault-ends")
def test_only_the_attacker_calls_it_off_and_then_nothing_more_can_be_done():
    assert stage(side=DEFENDER).refusal(CallOff()) == "bound"
    scene = stage().play(CallOff())
    assert (scene.battle.waiting, scene.battle.ending.winner) == (Over(), DEFENDER)
    assert {scene.refusal(action) for action in (EndMoves(), Roll((1,)), CallOff())} == {"assault-ends"}
    assert ending(lost=(4, 0)).winner is DEFENDER


@rule("works-taken")
def test_rome_falls_if_a_defenders_bound_ends_with_every_bastion_and_gate_lost():
    assert ending(taken=STRONGPOINTS, side=DEFENDER) is Ending.WORKS_TAKEN and Ending.WORKS_TAKEN.winner is ATTACKER
    assert ending(taken=STRONGPOINTS, side=DEFENDER, bound=16) is Ending.WORKS_TAKEN
    assert ending(taken=STRONGPOINTS, side=ATTACKER) is None
    for kept in STRONGPOINTS:
        assert ending(taken=[post for post in STRONGPOINTS if post != kept], side=DEFENDER) is None


@rule("defeat")
def test_a_side_with_nothing_left_cannot_win_by_having_lost_less():
    scene = stage({HERE: "4Wb"}, {THERE: "4Bd general"}, lost=(4, 0)).win(HERE)
    assert scene.battle.ending is Ending.DEFENDER_DEFEATED


@rule("assault-setup")
def test_an_element_with_no_room_stays_out_and_is_no_loss():
    scene = defender_ready(replace(STANDARD, terrain=(patch("wood", 0, 1000, 2400, 2400),)))
    scene.play(placing(scene, consul=at(840, 1500, SOUTH)))
    assert scene.refusal(Ready()) == "assault-setup", "the camp is still free"
    scene.play(placing(scene, consul="camp"), Ready())
    assert scene.battle.waiting == Chance(1) and losses(scene.battle, ATTACKER).total == 0
