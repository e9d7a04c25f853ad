"""The placement properties at full size, and how fast a layout is judged and drawn.

python -m benchmarks.placement [speed] [verdicts] [shading] [repairs] [nudges]
"""

import subprocess
import sys
from collections.abc import Callable
from statistics import median, quantiles
from time import perf_counter, process_time

from pygame import Surface

from siege.draw.camera import Camera
from siege.draw.plan import Plan, draw_breaches, draw_measures, draw_names
from siege.files.maps import read_map
from siege.table.shapes import heading
from siege.works.layout import Group, Ref
from siege.works.measures import measures
from siege.works.placement import check
from siege.works.region import region
from siege.works.repair import fix
from siege.works.scatter import random_layout
from tests.works import trials


def timed(what: str, job: Callable[[int], object], times: int) -> list[int]:
    """Prints the processor time that a job takes, and gives the seeds for which it answered False."""
    spent, failed = [], []
    for seed in range(times):
        start = process_time()
        if job(seed) is False:
            failed.append(seed)
        spent.append((process_time() - start) * 1000)
    worst = quantiles(spent, n=100, method="inclusive")[-1]
    print(f"{what}: {times} runs, {len(failed)} failed, median {median(spent):.2f} ms, 99th percentile {worst:.2f} ms")
    return failed


def speed() -> list[int]:
    for name in ("big", "bowed"):
        _drag(name)
    seconds = []
    for _ in range(7):
        start = perf_counter()
        subprocess.run([sys.executable, "-m", "siege", "check", "big"], check=True, capture_output=True)
        seconds.append(perf_counter() - start)
    print(f"siege check big: median {median(seconds):.2f} s")
    return []


def _drag(name: str) -> None:
    layout, held = read_map(name), Ref(Group.BASTION, 1)
    dragged = [layout.shifted(held, heading(step * 3) * step / 4) for step in range(500)]
    timed(f"{name}: judging a drag", lambda step: check(dragged[step]), 500)
    timed(f"{name}: finding the shading", lambda index: region(layout, index), 4)
    verdicts, shading = list(map(check, dragged)), region(layout, 1)
    surface, plan = Surface((1920, 1080), depth=32), Plan()
    camera = Camera.fit(layout.table, surface.get_rect())

    def frame(step: int) -> None:
        plan.sketch(surface, camera, verdicts[step], held)
        plan.shade(surface, camera, shading)
        draw_breaches(surface, camera, verdicts[step])
        draw_measures(surface, camera, measures(verdicts[step], held), layout.scale)
        draw_names(surface, camera, verdicts[step])

    timed(f"{name}: drawing a drag at 1920x1080", frame, 500)
    timed(f"{name}: painting it after the drop", lambda step: plan.draw(surface, camera, verdicts[step]), 5)


def verdicts() -> list[int]:
    def holds(seed: int) -> bool:
        legal = random_layout(seed, trials.table_for(seed))
        return abs(trials.unaccounted_wall(legal)) < 0.01 and all(
            trials.same_verdict(layout, other)
            for layout in (legal, trials.nudged(seed)[0], trials.strewn(seed))
            for other in (*trials.disguises(layout), *trials.restated(layout))
        )

    return timed("the wall adds up; turned, mirrored, reordered and restated, the verdict stands", holds, 500)


def shading() -> list[int]:
    def holds(seed: int) -> bool:
        return not trials.wrongly_shaded(trials.nudged(seed)[0], seed // 4 % 2, 500)[1]

    return timed("500 points are shaded if and only if they are allowed", holds, 60)


def repairs() -> list[int]:
    return timed("strewn bastions are repaired", lambda seed: trials.is_fixed_by_moves(trials.strewn(seed)), 500)


def nudges() -> list[int]:
    def holds(seed: int) -> bool:
        legal, (layout, distance) = random_layout(seed), trials.nudged(seed)
        kept, repair = fix(legal), fix(layout)
        return bool(
            kept and kept.layout == legal and repair and check(repair.layout).legal and repair.cost <= distance + 1
        )

    return timed("a legal layout is left alone, and a nudge of d costs at most d + 1", holds, 500)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (speed, verdicts, shading, repairs, nudges)}
    failures = {name: seeds for name in sys.argv[1:] or jobs if (seeds := jobs[name]())}
    sys.exit(f"Failed, with these seeds: {failures}" if failures else 0)
