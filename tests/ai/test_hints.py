import pytest

from benchmarks.soak import random_battle
from siege.ai.hints import Reason, hint
from siege.ai.players import PLAYERS
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.game.history import History, play_on
from siege.words.hints import hint_line
from tests.staging import DEFENDER, SOUTH, at, facing_post, stage

MANNED = dict.fromkeys(("capitoline", "gate 1", "quirinal"), "4Bd")


def test_a_hint_to_attack_gives_the_odds():
    scene = stage(attacker={facing_post("gate 1").go(-100): "4Bd"}, defender={**MANNED, "gate 1": "5Wb"}, pips=1)
    # Blades against warband in a shut gate are 5 against 6.
    assert hint_line(scene.battle, hint(scene.battle)) == (
        "Attack Gate 1 with Blades 1: you win on 10 rolls of 36, and lose an element on 1."
    )


def test_a_hint_to_close_on_a_flank_names_the_fight_that_it_helps():
    front = at(800, 1500, SOUTH)
    scene = stage(attacker={front: "4Bd", front.go(0, 160): "4Bd"}, defender={front.opposite: "4Bd", **MANNED}, pips=1)
    found = hint(scene.battle)
    assert (found.reason, found.fight.element) == (Reason.HELP, scene[front].id)


def test_with_nothing_to_gain_the_hint_is_to_end_the_moves():
    scene = stage(attacker={at(1200, 2200, SOUTH): "4Bd"}, defender={"gate 1": "4Bd general"}, side=DEFENDER)
    assert hint_line(scene.battle, hint(scene.battle)).startswith("End your moves")


@pytest.mark.parametrize("kind", ["assault", "field"])
def test_every_decision_has_a_hint_of_one_sentence_that_is_what_hard_would_do(kind):
    def advised(battle, seed):
        if seed % 15 == 0:
            found = hint(battle, seed)
            line = hint_line(battle, found)
            assert found.action == PLAYERS["hard"](battle, seed)
            assert line[0].isupper()
            assert line.count(".") == line.endswith(".") == 1
        return PLAYERS["normal"](battle, seed)

    assert len(list(play_on(History(BATTLE, random_battle(1, kind), 1), dict.fromkeys(Side, advised)))) > 40
