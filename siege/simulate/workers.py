"""How every process that works for siege is started: spawned, and deaf to Ctrl-C, which only the first answers."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.context import SpawnContext, SpawnProcess
from signal import SIG_IGN, SIGINT, signal
from threading import current_thread, main_thread


@contextmanager
def _deaf() -> Iterator[None]:
    """A process that is started meanwhile inherits it, and needs it for the second that it takes to start."""
    if sys.platform == "win32":
        from ctypes import windll

        # There it is the console's setting that is inherited, and not the signal's.
        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    elif current_thread() is main_thread():
        handler = signal(SIGINT, SIG_IGN)
        try:
            yield
        finally:
            signal(SIGINT, handler)
    else:
        yield


class _Worker(SpawnProcess):
    def start(self) -> None:
        with _deaf():
            super().start()

    def run(self) -> None:
        # A pool replaces a dead worker from a thread, which cannot set a signal's handler.
        signal(SIGINT, SIG_IGN)
        super().run()


class _Workers(SpawnContext):
    Process = _Worker


WORKERS = _Workers()
"""A context for `multiprocessing`."""
