"""Many games, on as many cores as asked, each from a seed of its own."""

import gc
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ProcessPoolExecutor
from time import time
from typing import NamedTuple

from siege.game.dice import derive
from siege.simulate.records import Record
from siege.simulate.workers import WORKERS

IN_FLIGHT = 8
"""Games queued for each process: enough that one long game holds nobody up."""
SEEDS = 10**12
"""A game's seed is short enough for a spreadsheet to keep every digit."""
SELDOM = 50_000

Play = Callable[[int], Record]
"""Plays one game from its seed. It must pickle."""


class Finished(NamedTuple):
    """`seconds` have passed since the first game began, which leaves out start-up."""

    record: Record
    seconds: float


def game_seed(seed: int, number: int) -> int:
    return derive(seed, "game", number) % SEEDS


def simulate(play: Play, games: int, seed: int, jobs: int = 1) -> Generator[Finished, None, None]:
    """Each game in its order, whatever the number of jobs. Closing the generator stops the rest."""
    began, ended = float("inf"), 0.0
    seeds = (game_seed(seed, number) for number in range(games))
    jobs = min(jobs, games)
    timed = _in_processes(play, seeds, jobs) if jobs > 1 else (_timed(play, each) for each in seeds)
    try:
        for record, start, end in timed:
            began, ended = min(began, start), max(ended, end)
            yield Finished(record, ended - began)
    finally:
        timed.close()


_Timed = tuple[Record, float, float]
_given: list[Play] = []
"""In a worker, its one game: sent once, so that what is worked out about the table is kept between games."""


def _timed(play: Play, seed: int) -> _Timed:
    """By the clock, which processes share. A game leaves few cycles, so they are looked for seldom while it runs."""
    start, usual = time(), gc.get_threshold()
    gc.set_threshold(SELDOM)
    try:
        return play(seed), start, time()
    finally:
        gc.set_threshold(*usual)


def _prepare(play: Play) -> None:
    _given.append(play)


def _work(seed: int) -> _Timed:
    return _timed(_given[0], seed)


def _in_processes(play: Play, seeds: Generator[int, None, None], jobs: int) -> Generator[_Timed, None, None]:
    pool = ProcessPoolExecutor(jobs, WORKERS, initializer=_prepare, initargs=(play,))
    running: deque[Future[_Timed]] = deque()
    try:
        for seed in seeds:
            running.append(pool.submit(_work, seed))
            if len(running) >= IN_FLIGHT * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
