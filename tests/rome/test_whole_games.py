"""Whole fights for Rome between computer players: they end, save, load, and can be put into words."""

import pytest

from benchmarks.sieges import played
from siege.ai.rounds import ROME_PLAYERS
from siege.battle.forces import Side
from siege.files.saves import load, save
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.game.terms import Over
from siege.rome.play import ROME
from siege.words import closing
from siege.words import round as words
from siege.words.story import sentences


@pytest.mark.parametrize(("attacker", "defender", "seed"), [("normal", "normal", 1), ("normal", "random", 2)])
def test_catiline_ends_with_the_revolt_crushed_or_holding_rome(attacker, defender, seed, tmp_path):
    names = {Side.ATTACKER: attacker, Side.DEFENDER: defender}
    history = History(ROME, read_scenario("catiline").rome(), seed)
    for step in play_on(history, {side: ROME_PLAYERS[name] for side, name in names.items()}):
        assert words.heading(step.state) and words.prompt(step.state)
    assert history.state.waiting == Over()
    assert all(sentence.endswith(".") for sentence in sentences(history))
    report = closing.report(history)
    assert (
        "The revolt is crushed." if report.winner is Side.ATTACKER else "The revolution holds Rome."
    ) in report.holder

    save(tmp_path / "game.json", history, names)
    loaded = load(tmp_path / "game.json").history
    assert [(s.action, s.events, s.state) for s in loaded.steps] == [
        (s.action, s.events, s.state) for s in history.steps
    ]


@pytest.mark.parametrize("seed", [4, 5, 14])
def test_other_armies_fight_it_out_with_nothing_ever_standing_where_it_cannot(seed):
    assert played(seed).ending
