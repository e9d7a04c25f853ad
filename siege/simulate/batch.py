"""Many games between computer players, summed up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, as_completed, wait
from dataclasses import dataclass, field
from math import sqrt
from multiprocessing import get_context
from signal import SIG_IGN, SIGINT, signal
from statistics import NormalDist
from time import time

from siege.ai.players import PLAYERS
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.state import Battle, Ending
from siege.game.dice import derive
from siege.game.history import History, play_on

BATCH = 4
"""Games to a task: few, so that no process is left with a long tail and an interrupt is soon obeyed."""


@dataclass(frozen=True)
class Tally:
    """`began` and `ended` are by the clock, which processes share, so that their start-up is left out."""

    endings: Counter[Ending] = field(default_factory=Counter)
    bounds: int = 0
    began: float = float("inf")
    ended: float = 0.0

    def __add__(self, other: "Tally") -> "Tally":
        began, ended = min(self.began, other.began), max(self.ended, other.ended)
        return Tally(self.endings + other.endings, self.bounds + other.bounds, began, ended)

    @property
    def games(self) -> int:
        return self.endings.total()

    @property
    def seconds(self) -> float:
        return max(self.ended - self.began, 0.0)

    def wins(self, side: Side) -> int:
        return sum(count for ending, count in self.endings.items() if ending.winner is side)


def interval(hits: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which stays honest near 0 and 1."""
    z = NormalDist().inv_cdf(0.975)
    middle = (hits + z**2 / 2) / (games + z**2)
    half = z * sqrt(hits * (games - hits) / games + z**2 / 4) / (games + z**2)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def game_seed(seed: int, number: int) -> int:
    return derive(seed, "game", number)


def play_games(first: Battle, players: Mapping[Side, str], seed: int, numbers: range) -> Tally:
    began, bounds = time(), 0
    endings: Counter[Ending] = Counter()
    for number in numbers:
        history = History(BATTLE, first, game_seed(seed, number))
        *_, last = play_on(history, {side: PLAYERS[name] for side, name in players.items()})
        assert last.state.ending is not None
        endings[last.state.ending] += 1
        bounds += last.state.bound.number
    return Tally(endings, bounds, began, time())


def simulate(first: Battle, players: Mapping[Side, str], games: int, seed: int, jobs: int = 1) -> Iterator[Tally]:
    """The totals so far, as games finish. The last is the same for any number of jobs."""
    total = Tally()
    batches = (range(start, min(start + BATCH, games)) for start in range(0, games, BATCH))
    jobs = min(jobs, -(-games // BATCH))
    if jobs <= 1:
        for numbers in batches:
            yield (total := total + play_games(first, players, seed, numbers))
        return
    # Ctrl-C reaches every process, and only this one should answer it.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=signal, initargs=(SIGINT, SIG_IGN))
    try:
        running: set[Future[Tally]] = set()
        for numbers in batches:
            running.add(pool.submit(play_games, first, players, seed, numbers))
            if len(running) >= 2 * jobs:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    yield (total := total + future.result())
        for future in as_completed(running):
            yield (total := total + future.result())
    finally:
        pool.shutdown(cancel_futures=True)
