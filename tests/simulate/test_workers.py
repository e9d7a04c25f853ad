import os
import signal
import sys
import time

from siege.simulate.workers import WORKERS


def test_ctrl_c_is_left_to_the_first_process_even_while_a_worker_starts():
    handler = signal.getsignal(signal.SIGINT)
    worker = WORKERS.Process(target=int)
    worker.start()
    # Windows has no way to send Ctrl-C to one process.
    while sys.platform != "win32" and worker.is_alive():
        os.kill(worker.pid, signal.SIGINT)
        time.sleep(0.01)
    worker.join()
    assert worker.exitcode == 0
    assert signal.getsignal(signal.SIGINT) is handler
