from random import Random

import pytest

from siege.ai.players import PLAYERS
from siege.battle.actions import GiveMove, HandOver, LoadDice, PutDown, Recast, TakeOff
from siege.battle.events import Umpired
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.state import Ending, Ordering
from siege.battle.troops import TROOPS
from siege.battle.victory import losses
from siege.files.saves import load, save
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.table.bases import Pose
from siege.table.shapes import heading
from siege.words.story import sentences
from tests.invariants import faults
from tests.staging import ATTACKER, DEFENDER, HERE, THERE, at, facing_post, stage, storming


def put(scene, key, where):
    return PutDown(scene.ids[key], scene.place(key, where))


def test_the_umpire_moves_either_side_any_distance_for_no_pips():
    scene = stage({HERE: "4Bd"}, {"wall 2": "4Sp"}, pips=1)
    scene.play(put(scene, "wall 2", at(2000, 2000)), put(scene, HERE, "capitoline"))
    assert scene.stands("wall 2", at(2000, 2000))
    assert scene.hold("capitoline").side is ATTACKER
    assert (scene.battle.bound.pips, scene.battle.bound.moved) == ((1,), ())
    assert len(scene.told(Umpired)) == 2


def test_even_the_umpire_needs_room():
    scene = stage({HERE: "3Cv"}, {THERE: "4Bd", "gate 1": "4Bd"})
    assert scene.refusal(put(scene, HERE, THERE.go(-10))) == "clear-way"
    assert scene.refusal(put(scene, HERE, at(800, 620))) == "wall-blocks"
    assert scene.refusal(put(scene, HERE, "wall 2")) == "one-per-post"
    assert scene.refusal(put(scene, THERE, "gate 1")) == "one-per-post"


def test_an_element_put_against_a_post_attacks_it_until_no_fight_is_needed():
    scene = stage({HERE: "4Bd"}, {"wall 2": "4Sp"})
    scene.play(put(scene, HERE, facing_post("wall 2", inside=True)))
    assert scene[HERE].attacking == scene.post("wall 2")
    assert scene.play(TakeOff(scene.ids["wall 2"]))[HERE].attacking is None


def test_an_element_taken_off_is_a_loss_only_if_the_umpire_says_so():
    scene = stage({HERE: "4Bd"}, {"wall 2": "4Sp"})
    spears = scene.ids["wall 2"]
    counts = [
        losses(scene.play(change).battle, DEFENDER).total
        for change in (TakeOff(spears), TakeOff(spears, lost=True), put(scene, "wall 2", "wall 3"))
    ]
    assert counts == [0, 1, 0]


def test_losses_that_the_umpire_sets_decide_the_battle():
    scene = stage({HERE: "4Bd"}, {"wall 2": "4Sp"}, lost=(0, 2))
    scene.play(HandOver(scene.post("gate 1"), ATTACKER))
    assert scene.end_moves().battle.ending is Ending.DEFENDER_DEFEATED


def test_a_gate_that_the_umpire_opens_lets_the_attacker_through_and_is_worth_two():
    before = at(1200, 660, 270)
    scene = stage({before: "3Cv"})
    assert scene.bars(before, at(1200, 440, 270))
    assert not scene.play(HandOver(scene.post("gate 1"), DEFENDER, taken=True)).bars(before, at(1200, 440, 270))
    held = stage({storming("gate 1"): "4Bd"}, {"gate 1": "4Bd"})
    assert held.refusal(HandOver(held.post("gate 1"), ATTACKER)) == "control"
    assert held.play(HandOver(held.post("gate 1"), DEFENDER, taken=True)).factors("gate 1") == (7, 5)


def test_a_changed_troop_type_stays_in_contact():
    scene = stage({HERE: "4Bd"}, {THERE: "4Bd"})
    assert scene.play(Recast(scene.ids[THERE], "3Cv")).factors(HERE) == (3, 3)


@pytest.mark.parametrize("side", Side)
def test_fixed_dice_go_to_their_own_sides_whoever_moves_and_are_used_once(side):
    scene = stage({HERE: "4Bd"}, {THERE: "4Bd"}, side=side)
    fought = scene.play(LoadDice(((6, 5),))).roll(HERE, 1, 1)
    assert fought.dice == ((6, 5) if side is ATTACKER else (5, 6))
    assert scene.battle.loaded == ()


def test_the_table_is_not_changed_in_mid_fight_until_a_side_is_given_the_move():
    scene = stage({HERE: "4Bd"}, {THERE: "4Bd"}).end_moves()
    assert scene.refusal(TakeOff(scene.ids[HERE])) == "bound"
    scene.play(GiveMove(DEFENDER, (3,)), TakeOff(scene.ids[HERE]))
    assert (scene.battle.waiting, scene.battle.bound.pips) == (Ordering(DEFENDER), (3,))


@pytest.mark.parametrize(
    "change",
    [
        PutDown(99, 0),
        PutDown(0, 99),
        PutDown(0, Pose(complex("nan"), 1j)),
        TakeOff(-1),
        Recast(0, "Tank"),
        HandOver(99, DEFENDER),
        HandOver(0, DEFENDER, civilians=True),
        GiveMove(ATTACKER, (7,)),
        GiveMove(ATTACKER, (1, 2)),
        LoadDice(((0, 3),)),
    ],
)
def test_a_change_that_means_nothing_is_refused(change):
    assert stage().refusal(change)


def any_change(chance, battle):
    position, side = battle.position, chance.choice(list(Side))
    element, post = chance.randrange(len(position.elements)), chance.randrange(len(position.posts))
    table = position.ground.table
    pose = Pose(complex(chance.uniform(0, table.width), chance.uniform(0, 1200)), heading(chance.uniform(0, 360)))
    return chance.choice(
        [
            PutDown(element, pose),
            PutDown(element, post),
            TakeOff(element, chance.random() < 0.2),
            Recast(element, chance.choice(list(TROOPS))),
            HandOver(post, side, chance.random() < 0.5, chance.random() < 0.3),
            GiveMove(side, tuple(chance.randint(0, 6) for _ in battle.army(side).commands)),
            LoadDice(((chance.randint(1, 6), chance.randint(1, 6)),)),
        ]
    )


@pytest.mark.parametrize(("scenario", "seed"), [("rome", 1), ("rome", 2), ("gauls", 3), ("rome-big", 4)])
def test_a_game_full_of_changes_plays_on_and_is_logged_and_saved(scenario, seed, tmp_path):
    history, chance = History(BATTLE, read_scenario(scenario).battle(), seed), Random(seed)
    for number, step in enumerate(play_on(history, dict.fromkeys(Side, PLAYERS["normal"]))):
        if step.state.bound.number:
            history.play(any_change(chance, step.state))
            assert not faults(history.state.position)
        if number == 80:
            break
    save(tmp_path / "game.json", history, dict.fromkeys(Side, "human"))
    loaded = load(tmp_path / "game.json").history
    assert loaded.state == history.state
    assert sum(words.startswith("The umpire") for words in sentences(loaded)) > 5
