"""Computer players, and other slow work, in a process of their own, so that the window never waits."""

from collections.abc import Callable
from multiprocessing.pool import AsyncResult, Pool
from typing import Any

from siege.simulate.workers import WORKERS


def _decide(name: str, state: Any, seed: int) -> Any:
    from siege.ui.games import decide

    return decide(name, state, seed)


def engrave(_: str, order: Any, __: int) -> bytes:
    """The pixels of the campaign's map, for a view and its provinces' standings."""
    import pygame

    from siege.draw.mediterranean_sheet import sheet

    return pygame.image.tobytes(sheet(*order), "RGB")


class Thinker:
    def __init__(self, decide: Callable[[str, Any, int], Any] = _decide) -> None:
        self._decide = decide
        self._pool: Pool | None = None
        self._asked: tuple[str, Any, AsyncResult[Any]] | None = None

    def start(self) -> Pool:
        self._pool = self._pool or WORKERS.Pool(1)
        return self._pool

    def answer(self, name: str, state: Any, seed: int) -> Any | None:
        """That player's action, or None until it has decided. An answer to any other state is dropped.

        Raises whatever the player raised.
        """
        if self._asked is None or self._asked[0] != name or self._asked[1] is not state:
            self._asked = name, state, self.start().apply_async(self._decide, (name, state, seed))
        result = self._asked[2]
        if not result.ready():
            return None
        self._asked = None
        return result.get()

    def stop(self) -> None:
        if self._pool:
            self._pool.terminate()
        self._pool = self._asked = None
