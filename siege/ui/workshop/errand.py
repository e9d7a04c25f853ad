"""One slow job at a time, in a process of its own, so that the window never waits."""

from collections.abc import Callable
from multiprocessing.pool import AsyncResult, Pool
from typing import Any, TypeVar

from siege.simulate.workers import WORKERS
from siege.ui.workshop.draft import Unfit

T = TypeVar("T")


class Errand:
    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._asked: tuple[AsyncResult[Any], Callable[[Any], object]] | None = None

    @property
    def is_running(self) -> bool:
        return self._asked is not None

    def start(self, job: Callable[[], T], then: Callable[[T], object]) -> None:
        """`job` must pickle. Any job in hand is dropped."""
        self.drop()
        self._pool = self._pool or WORKERS.Pool(1)
        self._asked = self._pool.apply_async(job), then

    def update(self) -> bool:
        """Hands on the result if it has come, and says so. Raises `Unfit` if the job failed."""
        if not self._asked or not self._asked[0].ready():
            return False
        (result, then), self._asked = self._asked, None
        try:
            found = result.get()
        except Exception as error:
            raise Unfit(f"That could not be done: {error!r}") from error
        then(found)
        return True

    def finish(self) -> None:
        """Wait for any job in hand, and then stop."""
        if self._asked:
            self._asked[0].wait()
            self.update()
        self.stop()

    def drop(self) -> None:
        if self._asked:
            self.stop()

    def stop(self) -> None:
        if self._pool:
            self._pool.terminate()
        self._pool = self._asked = None
