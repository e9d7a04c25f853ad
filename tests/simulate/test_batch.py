import csv
from functools import partial

import pytest

from siege.battle.forces import Side
from siege.files.records import record_sheet
from siege.files.scenarios import read_scenario
from siege.simulate.batch import game_seed, simulate
from siege.simulate.records import Record, play_rome
from siege.simulate.tally import Tally, interval

ROME = partial(play_rome, read_scenario("rome").rome(), dict.fromkeys(Side, "normal"))
STORMED = Record(7, Side.ATTACKER, "works-taken", 1, 9, 2, 3, (3, 1))
HELD = Record(8, Side.DEFENDER, "nightfall", 1, 16, 1, 0, (1,))


@pytest.mark.parametrize(("hits", "games", "ends"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))])
def test_the_interval_is_wilsons(hits, games, ends):
    assert interval(hits, games) == pytest.approx(ends, abs=1e-4)


def test_a_tally_adds_up_wins_losses_and_breaches():
    tally = Tally()
    for record in (STORMED, HELD, HELD):
        tally.add(record)
    assert (tally.games, tally.wins(Side.ATTACKER), tally.wins(Side.DEFENDER), tally.bounds) == (3, 1, 2, 41)
    assert (tally.losses[Side.ATTACKER], tally.breached, tally.first_breach) == (4, {3: 1, 1: 3}, {3: 1, 1: 2})


def test_a_game_depends_on_its_number_and_not_on_those_before_it():
    *_, second = simulate(ROME, 2, seed=9)
    assert second.record == ROME(game_seed(9, 1))


def test_games_are_played_only_as_they_are_asked_for():
    played = []
    games = simulate(lambda seed: played.append(seed) or HELD, 10**12, seed=1)
    next(games), next(games)
    assert played == [game_seed(1, 0), game_seed(1, 1)]


def test_the_csv_has_a_row_a_game_with_posts_counted_from_one(tmp_path):
    with record_sheet(tmp_path / "games.csv") as write:
        write(STORMED), write(HELD)
    first, second = csv.DictReader((tmp_path / "games.csv").read_text().splitlines())
    assert (first["seed"], first["winner"], first["breaches"], second["game"]) == ("7", "attacker", "4 2", "2")
