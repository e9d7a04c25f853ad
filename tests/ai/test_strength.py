"""Small, seeded runs of the strength benchmark, and the choices that set the players apart."""

import pickle

import pytest
from msgspec.structs import replace

from benchmarks.soak import random_battle
from benchmarks.strength import assault, field, winner
from siege.ai.players import PLAYERS
from siege.ai.rounds import ROME_PLAYERS
from siege.battle.actions import EndMoves, TakeOff
from siege.battle.forces import Command, Side
from siege.battle.morale import ranking
from siege.battle.play import BATTLE
from siege.battle.setup import open_battle
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.rome.actions import Lay
from siege.rome.play import ROME
from tests.staging import DEFENDER, SOUTH, at, facing_post, stage


def give_orders(scene, player):
    while not isinstance(order := PLAYERS[player](scene.battle, 0), EndMoves):
        scene.play(order)


def wins(attacker, defender, games, battles=assault):
    """The attacker's."""
    return sum(winner(battles, attacker, defender, number) is Side.ATTACKER for number in range(games))


def test_hard_beats_random_on_either_side():
    # The benchmark's mark allows a loss in a hundred, and any one seed may be it.
    assert wins("hard", "random", 8) >= 7
    assert (wins("random", "hard", 1), wins("hard", "random", 1, field)) == (0, 1)


def test_normal_storms_an_easy_defence_more_often_than_easy_storms_its_own():
    assert wins("normal", "easy", 4) > wins("easy", "normal", 4)


def test_what_a_player_remembers_changes_none_of_its_choices():
    def checked(name):
        def player(battle, seed):
            action = PLAYERS[name](battle, seed)
            if seed % 3 == 0:
                assert PLAYERS[name](pickle.loads(pickle.dumps(battle)), seed) == action
            return action

        return player

    players = {Side.ATTACKER: checked("normal"), Side.DEFENDER: checked("hard")}
    assert list(play_on(History(BATTLE, random_battle(3), 3), players))[-1].state.ending


def test_at_bay_the_defender_gives_up_a_bastion_that_counts_for_nothing():
    def stays(others):
        fallen = at(1200, 200)
        scene = stage(
            attacker={facing_post("quirinal").go(-60): "4Bd", **others},
            defender={"quirinal": "4Bd", "gate 1": "4Bd general", fallen: "4Bd"},
            side=DEFENDER,
        )
        scene.play(TakeOff(scene[fallen].id, lost=True))
        give_orders(scene, "normal")
        return scene["quirinal"].post is not None

    assert stays({at(400, 1800, SOUTH): "4Bd"})
    assert not stays({"capitoline": "4Bd"})


def test_the_highest_die_goes_to_the_command_with_most_to_move():
    battle = random_battle(0, "big-field")
    foot, horse = Command("II/49", "4Bd", ("4Bd",) * 5), Command("II/40", "3Cv", ("2LH",) * 11)
    army = replace(battle.defender, commands=(foot, foot, horse))
    game = History(BATTLE, open_battle(battle.position.ground, battle.attacker, army, battle.options), 0)
    list(play_on(game, {Side.DEFENDER: PLAYERS["normal"]}))
    assert ranking(game.state.defender)[0] == army.commands.index(horse)


@pytest.mark.parametrize("name", PLAYERS)
def test_every_player_answers_the_decisions_between_battles(name):
    def player(rome, seed):
        return ROME_PLAYERS[name if rome.between else "normal"](rome, seed)

    game = History(ROME, read_scenario("catiline").rome(), 2)
    assert next((step for step in play_on(game, dict.fromkeys(Side, player)) if step.state.battle), None)


def test_hard_lays_out_works_with_no_more_strongpoints_than_it_must():
    rome = read_scenario("rome").rome()
    game = History(ROME, replace(rome, terms=replace(rome.terms, works=None)), 0)
    laid = next(
        step.action for step in play_on(game, dict.fromkeys(Side, ROME_PLAYERS["hard"])) if isinstance(step.action, Lay)
    )
    assert [post.kind for post in laid.ground.works.posts if post.kind != "wall"] == ["bastion", "gate", "bastion"]
