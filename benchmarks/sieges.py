"""Seeded fights for Rome, with every army: all must end, and nothing may ever stand where it cannot.

python -m benchmarks.sieges [GAMES] [FIRST]

Half are `catiline` as it ships, on random terrain and works; the others put each army list in turn on either side.
"""

import sys
from collections import Counter
from random import Random
from time import process_time

from benchmarks.soak import names
from siege.ai.rounds import ROME_PLAYERS
from siege.battle.armies import army_lists
from siege.battle.forces import Side
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.game.terms import Over
from siege.rome.play import ROME
from siege.rome.state import Rome
from tests.invariants import faults

CATILINE = read_scenario("catiline")
LISTS = tuple(army_lists().values())


def first_state(seed: int) -> Rome:
    scenario, chance, turn = CATILINE, Random(seed), seed // 8
    if seed // 4 % 2:
        for side, army_list in zip(Side, (LISTS[turn % len(LISTS)], LISTS[(turn * 5 + 3) % len(LISTS)]), strict=True):
            muster = army_list.muster()
            for number, choice in enumerate(army_list.choices):
                muster = muster.with_pick(number, chance.randrange(len(choice)))
            scenario = scenario.with_muster(side, muster.with_artillery(chance.randrange(3)))
    return scenario.rome()


def played(seed: int) -> Rome:
    """Raises `AssertionError` at the first fault."""
    game, checked = History(ROME, first_state(seed), seed), None
    for step in play_on(game, {side: ROME_PLAYERS[name] for side, name in names(seed).items()}):
        battle = step.state.battle
        if battle and battle.position is not checked:
            checked = battle.position
            assert not faults(checked), f"Seed {seed}, step {game.cursor}, {step.action}: {faults(checked)}"
        assert all(len(step.state.roster(side).units) <= 12 for side in Side), f"Seed {seed}: an army has grown."
    assert game.state.waiting == Over(), f"Seed {seed} did not end."
    return game.state


def main(games: str = "1000", first: str = "0") -> None:
    began = process_time()
    endings = Counter(played(seed).ending for seed in range(int(first), int(first) + int(games)))
    print(f"{games} games, no fault. {process_time() - began:.0f} s of CPU.")
    print(", ".join(f"{count} {ending}" for ending, count in endings.most_common()))


if __name__ == "__main__":
    main(*sys.argv[1:])
