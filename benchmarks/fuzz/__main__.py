"""python -m benchmarks.fuzz KIND MINUTES [FIRST]: cases from that number on, for so much processor time.

KIND is maps, scenarios, armies, lessons, saves or window. With 0 minutes it runs the one case, and keeps its files.
python -m benchmarks.fuzz limits [WORDS]: how soon, and in how much memory, files that are over a limit are refused.
"""

import gc
import os
import sys
from _thread import interrupt_main
from collections import Counter
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from threading import Timer
from time import process_time
from traceback import extract_tb, format_exception

from benchmarks.fuzz.cases import KINDS, run_case

HANG = 120
"""Seconds by the clock, after which a case is stopped as a fault."""


def fuzz(kind: str, minutes: float, first: int) -> int:
    """Prints each fault the first time that it comes, and gives their number."""
    outcomes: Counter[str] = Counter()
    faults: Counter[object] = Counter()
    slowest, number, began = (0.0, first), first, process_time()
    while number == first or process_time() - began < 60 * minutes:
        folder, start, watch = Path(mkdtemp(prefix="siege-fuzz-")), process_time(), Timer(HANG, interrupt_main)
        watch.start()
        try:
            outcomes[run_case(kind, number, folder)] += 1
        except (Exception, KeyboardInterrupt) as error:
            if isinstance(error, KeyboardInterrupt) and not watch.finished.wait(0.1):
                break
            last = extract_tb(error.__traceback__)[-1]
            where = type(error), last.filename, last.lineno, error.__cause__ and str(error)[:60]
            faults[where] += 1
            if faults[where] == 1:
                print(f"Case {number}:", "".join(format_exception(error, limit=-6, chain=False)), flush=True)
        finally:
            watch.cancel()
        slowest, number = max(slowest, (process_time() - start, number)), number + 1
        if minutes:
            rmtree(folder)
        else:
            print(f"Its files are in {folder}")
    print(f"{kind}: {number - first:,} cases from number {first} in {(process_time() - began) / 60:.1f} minutes:")
    print(
        f"  {outcomes['used']:,} used, {outcomes['refused']:,} refused, {faults.total()} faults of {len(faults)} kinds"
    )
    print(f"  the slowest was case {slowest[1]}, at {slowest[0]:.1f} s")
    if kind == "window":
        from benchmarks.fuzz.window import coverage

        print(f"  {coverage()}")
    return faults.total()


def main(kind: str = "", minutes: str = "", first: str = "0") -> int | str | None:
    os.environ.update(SDL_VIDEODRIVER="dummy", OPENBLAS_NUM_THREADS="1")
    gc.set_threshold(50_000)
    if kind == "limits":
        from benchmarks.fuzz.limits import show_limits

        return show_limits(minutes)
    return min(fuzz(kind, float(minutes or 1), int(first)), 1) if kind in KINDS else __doc__


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
