"""A batch of games that goes on in other processes, for a caller that must never wait."""

from contextlib import suppress
from multiprocessing import TimeoutError as NotYet

from siege.simulate.batch import Play, game_seed
from siege.simulate.records import Record
from siege.simulate.workers import WORKERS


class Background:
    """The games that `simulate` plays from that seed, in the same order, so that short ones do not come first."""

    def __init__(self, play: Play, games: int, seed: int, jobs: int) -> None:
        self._pool = WORKERS.Pool(jobs)
        self._records = self._pool.imap(play, [game_seed(seed, number) for number in range(games)])

    def finished(self) -> list[Record]:
        """The games that have ended since it was last asked. Raises whatever a game raised."""
        records = []
        with suppress(NotYet, StopIteration):
            while True:
                records.append(self._records.next(timeout=0))
        return records

    def stop(self) -> None:
        self._pool.terminate()
