"""Kills a process at random moments as it plays and autosaves: Continue must always give its last finished action.

python -m benchmarks.kills [KILLS]
"""

import os
import sys
from collections import Counter
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection
from random import Random
from tempfile import TemporaryDirectory
from time import sleep
from typing import Any

from siege.ai.rounds import ROME_PLAYERS
from siege.battle.forces import Side
from siege.files.autosave import Autosave
from siege.files.home import autosaves_folder, list_saves, to_continue
from siege.files.saves import HUMAN, load
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.rome.play import ROME
from siege.ui.match import Match
from siege.words.story import AnyHistory

LONGEST_WAIT = 0.003
"""Seconds from a chosen action to the kill: time for a few more, and their saves."""


def play(actions: list[Any], parent: Connection) -> None:
    """Continues as the window does, and tells of each action once it is finished. Then waits to be killed."""
    listed = to_continue()
    assert listed
    saved = load(listed.path)
    match = Match(saved.history, saved.players, listed.path)
    parent.send(match.history.cursor)
    for action in actions[match.history.cursor :]:
        match.play(action)
        parent.send(match.history.cursor)
    parent.poll(60)


def finished_before_the_kill(actions: list[Any], chosen: int, wait: float) -> int:
    ours, theirs = Pipe()
    process = Process(target=play, args=(actions, theirs))
    process.start()
    theirs.close()
    finished: int = ours.recv()
    while finished < chosen:
        finished = ours.recv()
    sleep(wait)
    process.kill()
    process.join()
    try:
        while True:
            finished = ours.recv()
    except EOFError:
        return finished


def kill_through(seed: int, kills: int) -> Counter[str]:
    """One game, continued after each kill, until the kills run out or only its last action is left."""
    whole: AnyHistory = History(ROME, read_scenario("rome").rome(), seed)
    actions = [step.action for step in play_on(whole, dict.fromkeys(Side, ROME_PLAYERS["normal"]))][:-1]
    Autosave(History(ROME, whole.first, seed, whole.steps[:1])).write(dict.fromkeys(Side, HUMAN))
    chance, finished = Random(seed), 0
    tally: Counter[str] = Counter()
    while tally["kills"] < kills and finished < len(actions):
        chosen = min(finished + chance.randrange(8), len(actions))
        finished = finished_before_the_kill(actions, chosen, chance.uniform(0, LONGEST_WAIT))
        assert all(each.readable for each in list_saves()), f"Seed {seed}: a save is spoilt."
        listed = to_continue()
        assert listed, f"Seed {seed}: there is nothing to continue."
        found = load(listed.path).history
        # The kill may fall between saving an action and telling of it.
        assert found.cursor in (finished, finished + 1), f"Seed {seed}: step {found.cursor}, and not {finished}."
        assert found.state == whole.state_after(found.cursor), f"Seed {seed}: step {found.cursor} differs."
        tally["kills"] += 1
    tally["in a save"] = len(list(autosaves_folder().glob(".*.part")))
    return tally


def main(kills: str = "200") -> None:
    tally: Counter[str] = Counter()
    while left := int(kills) - tally["kills"]:
        with TemporaryDirectory() as home:
            os.environ["SIEGE_HOME"] = home
            tally += kill_through(tally["games"], left) + Counter(games=1)
    print(f"{tally['kills']} kills in {tally['games']} games, {tally['in a save']} of them with a save half written.")
    print("Continue gave the last finished action every time.")


if __name__ == "__main__":
    main(*sys.argv[1:])
