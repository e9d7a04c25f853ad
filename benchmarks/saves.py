"""The size of a long save, and the time to load it and to autosave one more step."""

import os
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from siege.ai.players import PLAYERS
from siege.battle.actions import Action, EndMoves
from siege.battle.events import Event
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.state import Battle, Options, Ordering
from siege.files.autosave import Autosave
from siege.files.saves import load
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on

STEPS = 2000


def wanderer(battle: Battle, seed: int) -> Action:
    """Moves at random but starts no fight, so that the game lasts."""
    action = PLAYERS["random"](battle, seed)
    outcome = BATTLE.apply(battle, action)
    if isinstance(battle.waiting, Ordering) and isinstance(outcome, tuple):
        position = outcome[0].position
        if outcome[0].ending or position.contacts or any(e.attacking is not None for e in position.elements):
            return EndMoves()
    return action


def main() -> None:
    first = read_scenario("rome").with_options(Options(nightfall=STEPS)).battle()
    history: History[Battle, Action, Event] = History(BATTLE, first, 1)
    players = dict.fromkeys(Side, "random")
    with TemporaryDirectory() as folder:
        os.environ["SIEGE_HOME"] = folder
        autosave, writes = Autosave(history), []
        for _ in zip(range(STEPS), play_on(history, dict.fromkeys(Side, wanderer)), strict=False):
            start = perf_counter()
            autosave.write(players)
            writes.append(1000 * (perf_counter() - start))
        print(f"{history.cursor:,} steps: {autosave.path.stat().st_size / 1000:.0f} kB")
        for name, times in (("first", writes[:200]), ("last", writes[-200:])):
            print(f"autosave, {name} 200: median {median(times):.2f} ms, 99% {quantiles(times, n=100)[-1]:.2f} ms")
        print(f"load: {min(_load_time(autosave.path) for _ in range(5)):.0f} ms, the best of five")


def _load_time(path: Path) -> float:
    start = perf_counter()
    load(path)
    return 1000 * (perf_counter() - start)


if __name__ == "__main__":
    main()
