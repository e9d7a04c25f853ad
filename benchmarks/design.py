"""Every figure that the design sets a target for, in one run. Run it on a quiet machine.

python -m benchmarks.design [PYTHON]

PYTHON is that of another environment, in which Catanatron has been installed as a yardstick. With no display, set
SDL_VIDEODRIVER=dummy.
"""

import json
import subprocess
import sys

from benchmarks import games, strength

YARDSTICK = """
from time import process_time
from catanatron import Color, Game, RandomPlayer
began = process_time()
for seed in range(100):
    Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=seed).play()
print(100 / (process_time() - began))
"""


def _python(*arguments: str, python: str = sys.executable) -> str:
    return subprocess.run([python, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def _simulated(jobs: int) -> float:
    found = json.loads(
        _python("-m", "siege", "simulate", "rome", "-n", "600", "--seed", "7", f"--jobs={jobs}", "--json")
    )
    return found["games"] / found["seconds"]


def main(yardstick: str | None = None) -> None:
    # Each has a process to itself, so that one's window and caches do not slow the next.
    print(_python("-m", "benchmarks.window"), _python("-m", "benchmarks.placement", "speed", "workshop"), sep="")
    one, two = _simulated(1), _simulated(2)
    print(f"siege simulate rome: {one:.1f} games a second (target 10); {two / one:.2f} times that with two jobs (1.8)")
    if yardstick:
        rate = float(_python("-c", YARDSTICK, python=yardstick))
        print(f"Catanatron: {rate:.1f} random games a second, so siege runs at {one / rate:.2f} of it (target 0.25)")
    games.main()
    strength.thinking(200)


if __name__ == "__main__":
    main(*sys.argv[1:])
