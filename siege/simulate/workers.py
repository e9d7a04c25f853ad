"""How every process that works for siege is started: spawned, and deaf to Ctrl-C, which only the first answers."""

from multiprocessing.context import SpawnContext, SpawnProcess
from signal import SIG_IGN, SIGINT, signal
from threading import current_thread, main_thread


class _Worker(SpawnProcess):
    def start(self) -> None:
        """It inherits deafness, for the second that it takes to start. Only the main thread can arrange that."""
        if current_thread() is not main_thread():
            return super().start()
        handler = signal(SIGINT, SIG_IGN)
        try:
            return super().start()
        finally:
            signal(SIGINT, handler)

    def run(self) -> None:
        # On Windows nothing is inherited.
        signal(SIGINT, SIG_IGN)
        super().run()


class _Workers(SpawnContext):
    Process = _Worker


WORKERS = _Workers()
"""A context for `multiprocessing`."""
