"""Whole games a second on one core, in CPU time, once the odds are cached.

python -m benchmarks.games [GAMES]
"""

import sys
from collections.abc import Sequence
from time import process_time

from benchmarks.soak import KINDS, random_battle
from siege.ai.players import PLAYERS
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.state import Battle
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on


def report(title: str, player: str, firsts: Sequence[Battle]) -> None:
    players = dict.fromkeys(Side, PLAYERS[player])
    list(play_on(History(BATTLE, firsts[0], len(firsts)), players))
    began = process_time()
    steps = sum(1 for seed, first in enumerate(firsts) for _ in play_on(History(BATTLE, first, seed), players))
    spent = process_time() - began
    print(f"{title:24} {player:7} {len(firsts) / spent:5.1f} games a second, {spent / steps * 1000:.2f} ms a step")


def main(games: str = "60") -> None:
    count = int(games)
    for player in ("normal", "random"):
        report("rome", player, [read_scenario("rome").battle()] * count)
    report("rome-big", "normal", [read_scenario("rome-big").battle()] * max(count // 6, 1))
    for kind in KINDS:
        report(f"random {kind}", "normal", [random_battle(seed, kind) for seed in range(max(count // 10, 1))])


if __name__ == "__main__":
    main(*sys.argv[1:])
