"""Small, seeded runs of the soak and balance benchmarks."""

import pytest
from msgspec.structs import replace

from benchmarks.balance import endings, falls
from benchmarks.soak import fingerprint, fingerprint_under, played, resumed, story
from siege.battle.state import Ending
from siege.files.scenarios import read_scenario
from tests.invariants import faults
from tests.staging import HERE, THERE, at, stage

ROME = read_scenario("rome").battle()


@pytest.mark.parametrize(
    ("kind", "seed"), [*(("assault", seed) for seed in range(4)), ("field", 0), ("field", 1), ("big-assault", 2)]
)
def test_a_game_ends_soundly_and_a_save_changes_nothing(kind, seed, tmp_path):
    game = played(seed, kind)
    assert story(resumed(game, game.cursor * 3 // 4, tmp_path)) == story(game)


def test_the_hash_seed_changes_nothing():
    assert fingerprint_under(1, 2) == fingerprint(2)


@pytest.mark.parametrize(
    ("place", "fault"),
    [
        (HERE.go(-59).pose("4Bd"), "overlaps"),
        (at(840, 680).pose("4Bd"), "impassable"),
        (at(79, 1500).pose("4Bd"), "off the table"),
        (2, "holds 2"),
    ],
)
def test_the_invariants_see_each_kind_of_fault(place, fault):
    scene = stage(attacker={HERE: "4Bd"}, defender={THERE: "4Bd", "wall 2": "4Bd"})
    assert not faults(scene.position)
    (found,) = faults(scene.position.with_elements(replace(scene[THERE], place=place)))
    assert fault in found


def test_normal_beats_random_on_either_side():
    assert falls(endings(ROME, "normal", "random", 4)) == 4
    assert falls(endings(ROME, "random", "normal", 2)) == 0


def test_either_side_can_win_rome_before_night():
    found = endings(ROME, "normal", "normal", 10)
    # Ten games can show no more than that; the benchmark measures the share.
    assert 2 <= falls(found) <= 8
    assert found[Ending.NIGHTFALL] <= 2
