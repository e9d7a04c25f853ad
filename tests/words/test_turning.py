from siege.battle.actions import EndMoves
from siege.battle.play import BATTLE
from siege.game.history import History
from siege.game.terms import Roll
from siege.words.turning import MOST, turning_points
from tests.played import played
from tests.staging import HERE, THERE, stage, storming


def told(scene, dice):
    history = History(BATTLE, scene.battle, 0)
    history.play(EndMoves())
    history.play(Roll(dice))
    return [point.words for point in turning_points(history)]


def test_a_taken_gate_outweighs_the_loss_of_its_garrison():
    scene = stage({storming("gate 1"): "4Bd"}, {"gate 1": "2Ps"})
    assert told(scene, (6, 1)) == ["Bound 1: the attacker takes Gate 1."]


def test_a_kill_at_long_odds_is_an_upset_and_a_recoil_is_nothing():
    scene = stage({HERE: "3Wb"}, {THERE: "4Bd"})
    [upset] = told(scene, (6, 1))
    assert upset.startswith("Bound 1: at odds of 6 in 36, the defender's Blades")
    assert told(scene, (3, 3)) == []


def test_a_whole_game_has_a_few_in_order():
    steps = [point.step for point in turning_points(played())]
    assert 0 < len(steps) <= MOST
    assert steps == sorted(steps)
