"""Whole games a second on one core, in CPU time, and what a big battle costs beside a standard one.

python -m benchmarks.games [GAMES]
"""

import sys
from collections.abc import Sequence
from time import process_time

from benchmarks.soak import random_battle
from siege.ai.players import PLAYERS
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.state import Battle
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on


def _seconds(first: Battle, seed: int) -> float:
    began = process_time()
    list(play_on(History(BATTLE, first, seed), dict.fromkeys(Side, PLAYERS["normal"])))
    return process_time() - began


def rates(*kinds: Sequence[Battle]) -> list[float]:
    """Of `normal` against itself, after one game of each kind to fill its tables of odds.

    The kinds take turns, so that a machine whose speed drifts slows them alike.
    """
    for firsts in kinds:
        _seconds(firsts[0], len(firsts))
    spent = [0.0] * len(kinds)
    turns = [(seed / len(firsts), kind, seed) for kind, firsts in enumerate(kinds) for seed in range(len(firsts))]
    for _, kind, seed in sorted(turns):
        spent[kind] += _seconds(kinds[kind][seed], seed)
    return [len(firsts) / seconds for firsts, seconds in zip(kinds, spent, strict=True)]


def report(title: str, standard: Sequence[Battle], big: Sequence[Battle]) -> None:
    small, large = rates(standard, big)
    print(f"{title:16} {small:4.1f} games a second; big, {large:3.1f}: {small / large:.1f} times the cost (target 5)")


def main(games: str = "60") -> None:
    many, few = int(games), max(int(games) // 3, 1)
    report("rome", [read_scenario("rome").battle()] * many, [read_scenario("rome-big").battle()] * few)
    for kind in ("assault", "field"):
        standard = [random_battle(seed, kind) for seed in range(many)]
        report(f"random {kind}s", standard, [random_battle(seed, f"big-{kind}") for seed in range(few)])


if __name__ == "__main__":
    main(*sys.argv[1:])
