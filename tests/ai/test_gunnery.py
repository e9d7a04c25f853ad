"""How `hard` uses the besiegers' artillery, and faces the city's. The city is south of the wall along y = 600."""

import pytest
from msgspec.structs import replace

from siege.ai.fire import Fire
from siege.ai.hints import Reason, hint
from siege.ai.outlook import Outlook
from siege.ai.weights import HARD_HUNT
from siege.battle.forces import People
from siege.battle.shooting import shots
from siege.words.hints import hint_line
from tests.ai.besieging import deployed, give_orders
from tests.staging import ATTACKER, NORTH, SOUTH, at, facing_post, stage

MANNED = {"gate 1": "4Bd general", "quirinal": "4Bd"}


def test_it_brings_a_gun_into_range_of_denizens_and_says_why():
    gun = facing_post("capitoline").go(-620)
    scene = stage(attacker={gun: "Art"}, defender=MANNED, people=People.FOREIGN, pips=1)
    assert not shots(scene.position, scene[gun])
    found = hint(scene.battle)
    assert (found.reason, found.target) == (Reason.BATTER, scene.post("capitoline"))
    assert "to get a shot at" in hint_line(scene.battle, found)
    give_orders(scene)
    assert [shot.post for shot in shots(scene.position, scene[gun])] == [scene.post("capitoline")]


def test_a_gun_that_bears_on_denizens_stands_to_shoot():
    gun = facing_post("capitoline").go(-400)
    scene = stage(attacker={gun: "Art"}, defender=MANNED, people=People.FOREIGN)
    give_orders(scene)
    assert scene[gun].id not in scene.battle.bound.moved


def test_it_hauls_a_gun_onto_a_wall_that_it_has_won_to_shoot_into_the_streets():
    # With its back to the table's edge, the auxilia is destroyed if it is so much as beaten.
    gun, prey = facing_post("wall 2").go(-20), at(840, 90, NORTH)
    scene = stage(attacker={gun: "Art"}, defender={**MANNED, prey: "4Ax"}, taken=["capitoline", "wall 2"], pips=1)
    found = hint(scene.battle)
    assert (found.reason, found.target) == (Reason.RAKE, scene.post("wall 2"))
    assert hint_line(scene.battle, found).endswith("from which it can shoot all round.")
    give_orders(scene)
    assert scene[prey].id in [shot.opponent for shot in shots(scene.position, scene[gun])]


def test_it_does_not_mask_its_gun_with_an_assault_that_is_less_likely_to_win():
    # Denizens at 4 yield to artillery at 4 on 15 rolls of 36, and to psiloi at 2 on 6.
    gun, psiloi = at(300, 1200, SOUTH), at(620, 900, SOUTH)
    scene = stage(attacker={gun: "Art", psiloi: "2Ps"}, defender=MANNED, people=People.FOREIGN, pips=1)
    give_orders(scene)
    assert scene[psiloi].attacking != scene.post("capitoline")
    assert shots(scene.position, scene[gun])


def test_one_shot_is_feared_once_however_many_come_into_its_range():
    # Artillery at 4 doubles auxilia at 3 on 4 rolls of 36.
    first, second = at(1000, 1400, SOUTH), at(1400, 1400, SOUTH)
    scene = stage(attacker={first: "4Ax", second: "4Ax"}, defender={"gate 1": "Art"})
    outlook = Outlook(scene.battle, ATTACKER, replace(HARD_HUNT, recoil=0))
    outlook.loss = [-1.0] * len(scene.position.elements)
    nearer = [replace(scene[spot], place=spot.go(400).pose("4Ax")) for spot in (first, second)]
    for movers in (nearer[:1], nearer):
        gain = Fire(outlook).gain(scene.position.with_elements(*movers), [mover.id for mover in movers])
        assert gain == pytest.approx(-4 / 36)


def test_it_draws_a_gun_up_within_one_move_of_shooting_at_denizens():
    position = deployed(("Art", "4Ax", "4Ax"), MANNED, people=People.FOREIGN)
    gun = next(element for element in position.army(ATTACKER) if element.code == "Art")
    moved = replace(gun, place=gun.base.pose.advanced(gun.troop.move.good))
    targets = [position.posts[shot.post].name for shot in shots(position.with_elements(moved), moved)]
    assert targets == ["Capitoline"]
