"""The placement properties at full size, and how fast a layout is judged and drawn.

python -m benchmarks.placement [speed] [workshop] [wide] [scrambles] [verdicts] [shading] [repairs] [nudges]

`workshop` and `wide` open a window at 1920x1080. With no display, set SDL_VIDEODRIVER=dummy.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import pygame

from siege.files.maps import read_map
from siege.files.maps_writing import write_map
from siege.table.shapes import Point, heading
from siege.table.terrain import polygon
from siege.ui.app import LITTLE_AND_OFTEN, open_window
from siege.ui.window import Window
from siege.ui.workshop.opening import open_workshop
from siege.ui.workshop.screen import Workshop
from siege.ui.workshop.shading import AT_REST
from siege.works.layout import Layout
from siege.works.placement import check
from siege.works.region import Region, Search
from siege.works.repair import fix
from siege.works.scatter import random_layout
from tests.works import trials
from tests.works.wide import at_the_limits, large, scrambled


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
    seconds = []
    for _ in range(7):
        start = perf_counter()
        subprocess.run([sys.executable, "-m", "siege", "check", "big"], check=True, capture_output=True)
        seconds.append(perf_counter() - start)
    print(f"siege check big: median {median(seconds):.2f} s")
    return []


def workshop() -> list[int]:
    with TemporaryDirectory() as scratch:
        os.environ["SIEGE_HOME"] = scratch
        window = open_window(size=(1920, 1080))
        for name in ("big", "bowed"):
            _shade(name)
            _drag(window, name, read_map(name), 500)
    return []


def wide() -> list[int]:
    """A 9600 p table: a legal one, the same scrambled, and one at the limits of the format."""
    with TemporaryDirectory() as scratch:
        os.environ["SIEGE_HOME"] = scratch
        window = open_window(size=(1920, 1080))
        for name, layout in (("large", large()), ("scrambled", scrambled(large(), 0)), ("limits", at_the_limits())):
            write_map(layout, path := Path(scratch, f"{name}.toml"))
            for options in ((), ("--fix", "fixed.toml"), ("--picture", "plan.png"), ("--picture", "sheet.pdf")):
                _command(path, *options)
            if name != "scrambled":
                _drag(window, name, read_map(path), 100)
    return []


def _command(path: Path, *options: str) -> None:
    before = os.times()
    done = subprocess.run(
        [sys.executable, "-m", "siege", "check", path.name, *options], cwd=path.parent, capture_output=True, check=False
    )
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"siege check {' '.join((path.name, *options))}: exit {done.returncode}, {seconds:.2f} s")


def scrambles() -> list[int]:
    layouts = [read_map(name) for name in ("tiber", "colline-gate", "bowed", "five-bastions")]

    def holds(seed: int) -> bool:
        repair = fix(scrambled(layouts[seed % len(layouts)], seed))
        return bool(repair and check(repair.layout).legal)

    return timed("maps with terrain are scrambled and repaired", holds, 100)


def _shade(name: str) -> None:
    layout = read_map(name)

    def most_of(index: int) -> None:
        search, wanted = Search(layout, index), 0.8 * areas[index]
        while _area(search.region) < wanted:
            search.advance(AT_REST)

    areas: list[float] = []
    timed(f"{name}: finding all the shading", lambda index: areas.append(_area(trials.region(layout, index))), 4)
    timed(f"{name}: finding four fifths of it", most_of, 4)


def _area(shading: Region) -> float:
    return sum(polygon(area.outline).area for area in shading.areas)


def _drag(window: Window, name: str, layout: Layout, frames: int) -> None:
    """A middle bastion, round and round and ever further out, so that breaches come and go."""
    usual = gc.get_threshold()
    gc.set_threshold(*LITTLE_AND_OFTEN)
    begun = process_time()
    open_workshop(window, window.quit, layout)
    window.frame(1 / 60)
    print(f"{name}: opening the workshop: {process_time() - begun:.2f} s")
    shop, start = window.top, layout.bastions[1].form.centre
    assert isinstance(shop, Workshop)
    spiral = [start + heading(step * 3) * (30 + step * 500 / frames) for step in range(frames)]

    def send(kind: int, point: Point, **fields: object) -> None:
        pygame.event.post(pygame.Event(kind, pos=tuple(map(round, shop.view.camera.to_screen(point))), **fields))
        window.frame(1 / 60)

    timed(f"{name}: judging a drag", lambda step: check(layout.placed(1, spiral[step])), len(spiral))
    while not shop.board.plan.sharp:
        window.frame(1 / 60)
    send(pygame.MOUSEBUTTONDOWN, start, button=1)
    spent = []
    while shop.pencil.shading.is_searching:
        begun = process_time()
        shop.update(1 / 60)
        spent.append(process_time() - begun)
    print(f"{name}: shading in the background: {sum(spent):.1f} s, at most {max(spent) * 1000:.0f} ms in a frame")
    timed(
        f"{name}: a whole frame of that drag",
        lambda step: send(pygame.MOUSEMOTION, spiral[step], buttons=(1, 0, 0)),
        len(spiral),
    )
    assert shop.draft.layout != layout
    send(pygame.MOUSEBUTTONUP, spiral[-1], button=1)
    timed(f"{name}: a frame just after the drop", lambda _: window.frame(1 / 60), 20)
    gc.set_threshold(*usual)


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
    jobs = {job.__name__: job for job in (speed, workshop, wide, scrambles, verdicts, shading, repairs, nudges)}
    failures = {name: seeds for name in sys.argv[1:] or jobs if (seeds := jobs[name]())}
    sys.exit(f"Failed, with these seeds: {failures}" if failures else 0)
