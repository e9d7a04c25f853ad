"""Cases for saves, made from those of each kind that releases have written."""

import gzip
import json
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.fuzz.changes import Parts, changed_bytes
from benchmarks.fuzz.typed import ROOT, command, play_a_little
from siege.campaign.state import Campaign
from siege.cli.picture import picture
from siege.files.home import list_saves, saves_folder
from siege.files.saves import HUMAN, load
from siege.game.terms import Over
from siege.ui.games import adapter_for
from siege.ui.reel import Reel
from siege.ui.replay import Replay
from siege.words.story import heading, sentences
from siege.words.turning import turning_points
from tests.ui.driver import Driver

IN_THE_WINDOW = 0.15
"""The share of the saves that load which are also drawn and replayed, as that takes ten times as long as the rest."""


@cache
def released() -> list[bytes]:
    return [gzip.decompress(path.read_bytes()) for path in sorted(ROOT.glob("tests/files/released/*.gz"))]


@cache
def _parts() -> Parts:
    return Parts(map(json.loads, released()))


def cut_short(chance: Random) -> Any:
    """One of them, as it was at some step."""
    tree = json.loads(chance.choice(released()))
    tree["cursor"] = chance.randint(0, len(tree["steps"]))
    del tree["steps"][tree["cursor"] :]
    return tree


def _changed(chance: Random) -> bytes:
    tree = cut_short(chance)
    if chance.random() < 0.15:
        return changed_bytes(json.dumps(tree).replace('{"action"', '\n{"action"').encode(), chance)
    steps = list(tree["steps"])
    for _ in range(chance.choice((1, 1, 1, 2, 4))):
        # The last steps are the likeliest to leave a state that is played on from.
        late = {"steps": steps[-chance.choice((1, 2, 6)) :]}
        _parts().change(chance.choice((tree, {"first": tree.get("first")}, late, late, late)), chance)
    return json.dumps(tree).encode()


def a_save(chance: Random, folder: Path) -> None:
    path = saves_folder() / "game.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_changed(chance))
    assert list_saves()
    saved = load(path)
    history = saved.history
    assert heading(history.state) and all(sentences(history))
    turning_points(Reel(history).history)
    if isinstance(history.state.waiting, Over) and not isinstance(history.state, Campaign):
        adapter_for(history.state).report(history)
    if chance.random() < IN_THE_WINDOW:
        _show(path, chance, folder)
    play_a_little(history, saved.players, chance, folder, 8)


def _show(path: Path, chance: Random, folder: Path) -> None:
    saved = load(path)
    driver = Driver(saved.history, dict.fromkeys(saved.players, HUMAN))
    driver.window.show(replay := Replay(driver.window, saved.history, saved.players, load))
    for back in (6, 2, 1):
        replay.reel.seek(replay.reel.end - back)
        driver.key("Right")
    if chance.random() < 0.3:
        command(picture, str(path), folder / "table.png", "160x120")
