"""How quick the window is: `python -m benchmarks.window`. With no display, set SDL_VIDEODRIVER=dummy."""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import product
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, thread_time

import pygame

from siege.ai.rounds import ROME_PLAYERS
from siege.battle.forces import Element, Side
from siege.battle.state import Ordering
from siege.campaign.play import CAMPAIGN, begin
from siege.files.campaigns import read_campaign
from siege.files.saves import HUMAN
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.rome.play import ROME
from siege.table.shapes import Point, heading
from siege.ui.app import FRAMES_A_SECOND, LITTLE_AND_OFTEN, open_window
from siege.ui.hand import Hand
from siege.ui.play import Play
from siege.ui.window import Window
from siege.words.story import AnyHistory

SIZE = (1920, 1080)
TO_MENU = "from siege.ui.app import open_window; open_window(size=(1920, 1080)).frame(0); print(flush=True)"


def in_full_swing(scenario: str) -> AnyHistory:
    """The attacker's orders, from the fourth bound on, with PIPs to spend."""
    for seed in range(20):
        history: AnyHistory = History(ROME, read_scenario(scenario).rome(), seed)
        for step in play_on(history, dict.fromkeys(Side, ROME_PLAYERS["normal"])):
            bound = step.state.waiting == Ordering(Side.ATTACKER) and step.state.battle.bound
            if bound and bound.number >= 4 and min(bound.pips) >= 3:
                return history
    raise SystemExit(f"{scenario} ended too soon to measure")


def spiral(element: Element) -> Iterator[Point]:
    """Twice round, and out to twice a move for foot."""
    return (element.base.centre + heading(12 * step) * (40 + 6 * step) for step in range(60))


def draggable(history: AnyHistory) -> list[Element]:
    return [element for element in history.state.battle.position.army(Side.ATTACKER) if element.on_ground][:12]


def judging(history: AnyHistory, grouped: bool) -> list[float]:
    times = []
    for element in draggable(history):
        hand = Hand(history.state.battle, free=True)
        hand.press(element.base.centre, element, 0, adding=False, twice=grouped)
        for point in spiral(element) if grouped == (len(hand.selected) > 1) else ():
            start = thread_time()
            hand.point_at(point)
            times.append(thread_time() - start)
    return times


def frames(window: Window, history: AnyHistory) -> list[float]:
    """Each takes one movement of the mouse through snapping, judging, the panels and the screen."""
    play, times = window.top, []
    assert isinstance(play, Play)

    def send(kind: int, point: Point, **fields: object) -> float:
        return timed_frame(window, kind, pos=tuple(map(round, play.view.camera.to_screen(point))), **fields)

    for element in draggable(history):
        send(pygame.MOUSEBUTTONDOWN, element.base.centre, button=1)
        times += [send(pygame.MOUSEMOTION, point, rel=(0, 0), buttons=(1, 0, 0)) for point in spiral(element)]
        play.controls.drop()
    return times


def selecting(window: Window, history: AnyHistory) -> list[float]:
    """The frame of a click on each element, at which the pointer has been for a sixth of a second."""
    play, times = window.top, []
    assert isinstance(play, Play)
    play.director.take_stock()
    for element in draggable(history):
        pixel = tuple(map(round, play.view.camera.to_screen(element.base.centre)))
        for _ in range(FRAMES_A_SECOND // 6):
            timed_frame(window, pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
        times.append(timed_frame(window, pygame.MOUSEBUTTONDOWN, pos=pixel, button=1))
        play.controls.drop()
    return times


def timed_frame(window: Window, kind: int | None = None, **fields: object) -> float:
    if kind:
        pygame.event.post(pygame.Event(kind, fields))
    start = thread_time()
    window.frame(1 / FRAMES_A_SECOND)
    return thread_time() - start


def zooming(window: Window) -> tuple[list[float], list[float]]:
    """The frames of a wheel's notches, in and out again; and those in which the picture then sharpens."""
    notches, after = [], []
    timed_frame(window, pygame.MOUSEMOTION, pos=(SIZE[0] * 2 // 5, SIZE[1] * 2 // 5), rel=(0, 0), buttons=(0, 0, 0))
    for way in (1, 1, -1, 1, -1, -1):
        notches += [timed_frame(window, pygame.MOUSEWHEEL, x=0, y=way) for _ in range(3)]
        after += [timed_frame(window) for _ in range(50)]
    return notches, after


def hovering(window: Window) -> list[float]:
    """To and fro across the campaign's map, resting now and then."""
    times = []
    for x, y in product(range(20, 1400, 460), range(100, 780, 4)):
        times.append(timed_frame(window, pygame.MOUSEMOTION, pos=(x + y // 2, y), rel=(0, 0), buttons=(0, 0, 0)))
        times += [timed_frame(window) for _ in range(12 * (y % 200 == 0))]
    return times


def show_zooming(what: str, window: Window) -> None:
    notches, after = zooming(window)
    middle, worst = 1000 * median(notches), 1000 * max(notches)
    print(f"{what:<44}{middle:6.2f} ms median {worst:6.2f} ms at worst; {1000 * max(after):.0f} ms in sharpening")


def idle(window: Window) -> float:
    clock = pygame.Clock()
    window.frame(2)
    window.frame(2)
    began, used = perf_counter(), process_time()
    while perf_counter() - began < 3:
        window.frame(clock.tick(FRAMES_A_SECOND) / 1000)
    return (process_time() - used) / (perf_counter() - began)


def start_to_menu() -> float:
    start = perf_counter()
    quiet = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    with subprocess.Popen([sys.executable, "-c", TO_MENU], stdout=subprocess.PIPE, env=quiet) as process:
        assert process.stdout
        if not process.stdout.readline():
            raise SystemExit("The window did not open.")
        return perf_counter() - start


def show(what: str, times: list[float], target: float) -> None:
    middle, slow = 1000 * median(times), 1000 * quantiles(times, n=100)[98]
    print(f"{what:<44}{middle:6.2f} ms median {slow:6.2f} ms at the 99th percentile (target {target} ms)")


def main() -> None:
    gc.set_threshold(*LITTLE_AND_OFTEN)
    print("Frames and drags are in processor time.")
    print(f"{'start to menu':<44}{median(start_to_menu() for _ in range(3)):6.2f} s (target 1 s)")
    for scenario in ("rome", "rome-big"):
        history = in_full_swing(scenario)
        show(f"{scenario}: judging a dragged element", judging(history, grouped=False), 2)
        show(f"{scenario}: judging a dragged group", judging(history, grouped=True), 2)
        window = open_window(history, size=SIZE)
        window.frame(0)
        show(f"{scenario}: a frame while dragging, 1920x1080", frames(window, history), 8)
        clicks = [1000 * seconds for seconds in selecting(window, history)]
        print(
            f"{f'{scenario}: selecting an element':<44}{median(clicks):6.2f} ms median {max(clicks):6.2f} ms at worst"
        )
        show_zooming(f"{scenario}: a notch of zoom", window)
    print(f"{'an idle window':<44}{idle(window):6.1%} of a core (target 5%)")
    first = read_campaign("julius")
    window = open_window(History(CAMPAIGN, begin(first), 0), dict.fromkeys(first.sides, HUMAN), SIZE)
    window.frame(0)
    show("julius: a frame while pointing at the map", hovering(window), 8)
    show_zooming("julius: a notch of zoom", window)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["SIEGE_HOME"] = home
        main()
