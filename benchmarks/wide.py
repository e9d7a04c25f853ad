"""Every command, and the screens of a game, on a usual input and on one at least ten times as large.

python -m benchmarks.wide [commands | games ...]

Times are the processor's, and a command's include its start; Windows does not give those. The large table is 9600 p
each way, with 64 pieces of terrain. The long game is one real assault over and over, as no real one lasts so long.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

from siege.battle.forces import Side
from siege.battle.state import Ordering
from siege.campaign.play import CAMPAIGN, begin
from siege.files.autosave import AUTOSAVES_KEPT, Autosave
from siege.files.campaigns import parse_campaign
from siege.files.home import list_saves, saves_folder
from siege.files.maps_writing import write_map
from siege.files.saves import HUMAN, load, save
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.rome.play import ROME
from siege.ui.campaign.chronicle import WholeLog
from siege.ui.games import decide
from siege.ui.match import Match
from siege.ui.replay import Replay
from siege.words.story import AnyHistory
from tests.ui.driver import Driver
from tests.works.wide import large

STEPS, TURNS = 20_000, 50
NORMAL = partial(decide, "normal")
_FAMILIES = "Cornelius Fabius Valerius Julius Claudius Manlius Fulvius Furius Aurelius Junius Papirius Acilius"
_PROVINCES = ("Sicily", "Asia", "Africa", "Nearer Spain", "Syria")

COMMANDS = (
    ("--version", ""),
    ("rules", "rules --markdown book/rules.md"),
    ("rules --pdf rules.pdf", ""),
    ("learn --list", ""),
    ("odds fight Bd Wb --post wall", ""),
    ("odds pursuit --attacker 2 --defender 1", ""),
    ("odds war --difference 5", ""),
    ("simulate rome -n 2 --seed 1", "simulate rome -n 2 --seed 1 --map large.toml"),
    ("simulate julius -n 1 --seed 1", ""),
    ("picture standard --out a.png", "picture large.toml --out a.png"),
    ("picture game.json --out a.png", "picture long.json --out a.png"),
    ("picture game.json --out a.gif --bounds 3", "picture long.json --out a.gif --bounds 3"),
    ("picture turns-5.json --out a.png", f"picture turns-{TURNS}.json --out a.png"),
)


def assault(map: str, least: int, most: int | None = None) -> AnyHistory:
    """The first of so many steps, up to its last order, so that there is a game to play on."""
    first = read_scenario("rome", map).rome()
    games: Iterator[AnyHistory] = (History(ROME, first, seed) for seed in count(1))
    whole = next(each for each in games if len(list(islice(play_on(each, dict.fromkeys(Side, NORMAL)), most))) >= least)
    return _to_an_order(whole, whole.steps)


def _to_an_order(history: AnyHistory, steps: list[Any]) -> AnyHistory:
    while not isinstance(steps[-1].state.waiting, Ordering):
        steps.pop()
    return History(history.game, history.first, history.seed, steps)


def over_and_over(history: AnyHistory) -> AnyHistory:
    start = next(n for n, step in enumerate(history.steps) if isinstance(step.state.waiting, Ordering))
    return _to_an_order(history, [*history.steps[:start], *islice(cycle(history.steps[start:]), STEPS - start)])


def position(turns: int) -> str:
    """A rich and quiet republic, with no faction to revolt."""
    senators = ", ".join(f'{{ name = "{name}" }}' for name in _FAMILIES.split())
    provinces = ", ".join(f'{{ name = "{name}" }}' for name in _PROVINCES)
    head = f"last_turn = {turns}\ntreasury = 5000\nrome.legions = 12\ndeck.blanks = 600\n"
    return f"{head}senator = [{senators}]\nprovince = [{provinces}]\n"


def campaign(turns: int) -> AnyHistory:
    """The first that lasts, stopped in its last turn."""
    first = begin(parse_campaign(position(turns)))
    players = dict.fromkeys(first.sides, NORMAL)
    games: Iterator[AnyHistory] = (History(CAMPAIGN, first, seed) for seed in count(1))
    return next(each for each in games if any(step.state.turn == turns for step in play_on(each, players)))


def write_inputs() -> None:
    write_map(large(), Path("large.toml"))
    game = assault("standard", 150)
    for name, history in (("game", game), ("long", over_and_over(game)), ("table", assault("large.toml", 60, 60))):
        save(Path(f"{name}.json"), history, dict.fromkeys(Side, HUMAN))
    for turns in (5, TURNS):
        history = campaign(turns)
        save(Path(f"turns-{turns}.json"), history, dict.fromkeys(history.first.sides, HUMAN))


def command_time(line: str) -> float:
    before = os.times()
    subprocess.run([sys.executable, "-m", "siege", *line.split()], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def commands() -> None:
    for pair in COMMANDS:
        print(" | ".join(f"siege {line}: {command_time(line):.2f} s" for line in pair if line), flush=True)


def _timed(job: Callable[[], object], times: int = 1) -> float:
    """In milliseconds."""
    start = process_time()
    for _ in range(times):
        job()
    return 1000 * (process_time() - start) / times


def game_times(path: Path) -> Iterator[tuple[str, float]]:
    yield "load", _timed(lambda: load(path))
    saved = load(path)
    history, players = saved.history, saved.players
    yield "steps", history.cursor
    yield "kB", path.stat().st_size / 1000
    yield "save", _timed(lambda: save(saves_folder() / "0.json", history, players))
    for number in range(1, AUTOSAVES_KEPT):
        (saves_folder() / f"{number}.json").write_bytes(path.read_bytes())
    yield f"list {AUTOSAVES_KEPT} such saves", _timed(list_saves)
    autosave = Autosave(history, path)
    yield "first autosave", _timed(lambda: autosave.write(players))
    yield "each autosave", _timed(lambda: autosave.write(players), 5)
    driver = Driver(size=(1920, 1080))
    window = driver.window

    def opened(screen: Callable[[], Any]) -> float:
        return _timed(lambda: (window.show(screen()), window.frame(0)))

    yield "open to play", opened(lambda: window.screen_for(Match(history, players), print))
    driver.frames(20)
    yield "a frame", _timed(lambda: driver.move((900, 500)), 10)
    yield "turn the log's page", _timed(lambda: driver.key("PageUp"), 3)
    if history.game is CAMPAIGN:
        yield "open the whole log", _timed(lambda: (window.open(WholeLog(window, history)), window.frame(0)))
    yield "open a replay", opened(lambda: Replay(window, history, players, print))
    driver.frames(20)
    yield "jump to its end", _timed(lambda: driver.key("End"))
    yield "a step back", _timed(lambda: driver.key("Left"), 3)


def games() -> None:
    """After a run that is not counted, in which the pictures are first painted."""
    names = ("game", "long", "table", "turns-5", f"turns-{TURNS}")
    for name in ("game", "turns-5"):
        list(game_times(Path(f"{name}.json")))
    columns = [dict(game_times(Path(f"{name}.json"))) for name in names]
    print(f"{'in ms':24}", *(f"{name:>9}" for name in names))
    for row in columns[-1]:
        print(f"{row:24}", *(f"{column[row]:9,.1f}" if row in column else " " * 9 for column in columns))


def main(*parts: str) -> None:
    gc.set_threshold(50_000)
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(SIEGE_HOME=folder, SDL_VIDEODRIVER="dummy")
        write_inputs()
        for part in parts or ("commands", "games"):
            {"commands": commands, "games": games}[part]()


if __name__ == "__main__":
    main(*sys.argv[1:])
