"""Seeded games on random tables with random armies: all must end, and nothing may ever stand where it cannot.

python -m benchmarks.soak [GAMES] [assault | field | big-assault | big-field] [FIRST]
"""

import os
import subprocess
import sys
from collections import Counter
from hashlib import blake2b
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from siege.ai.players import PLAYERS
from siege.battle.actions import Action
from siege.battle.armies import army_lists
from siege.battle.events import Event
from siege.battle.forces import Army, Side
from siege.battle.play import BATTLE
from siege.battle.setup import open_battle
from siege.battle.state import Battle, LostPost, Options
from siege.files.saves import load, save
from siege.game.history import History, play_on
from siege.rome.roster import Company, Roster
from siege.works.building import build
from siege.works.fields import random_field
from siege.works.layout import BIG, STANDARD
from siege.works.scatter import random_layout
from tests.invariants import faults

KINDS = ("assault", "field", "big-assault", "big-field")
PAIRINGS = (("normal", "normal"), ("random", "normal"), ("normal", "random"), ("random", "random"))

Game = History[Battle, Action, Event]


def random_army(chance: Random, commands: int) -> Army:
    lists = chance.choices(list(army_lists().values()), k=commands)
    musters = []
    for army_list in lists:
        muster = army_list.muster()
        for number, choice in enumerate(army_list.choices):
            muster = muster.with_pick(number, chance.randrange(len(choice)))
        musters.append(muster.with_artillery(chance.choice((0, 0, 1, 2))))
    return Roster(lists[0].name, lists[0].people, tuple(map(Company.of, musters))).army(assault=True)


def random_battle(seed: int, kind: str = "assault") -> Battle:
    chance = Random(seed)
    table, commands = (BIG, 3) if kind.startswith("big") else (STANDARD, 1)
    ground = random_field(seed, table) if kind.endswith("field") else build(random_layout(seed, table))
    options = Options(lost_post=chance.choice((LostPost.TWO, *LostPost)))
    return open_battle(ground, random_army(chance, commands), random_army(chance, commands), options)


def names(seed: int) -> dict[Side, str]:
    return dict(zip(Side, PAIRINGS[seed % len(PAIRINGS)], strict=True))


def play_out(game: Game) -> Game:
    """Raises `AssertionError` at the first position with a fault."""
    checked = None
    for step in play_on(game, {side: PLAYERS[name] for side, name in names(game.seed).items()}):
        if step.state.position is not checked:
            checked = step.state.position
            assert not faults(checked), f"Seed {game.seed}, step {game.cursor}, {step.action}: {faults(checked)}"
    assert game.state.ending, f"Seed {game.seed} did not end."
    return game


def played(seed: int, kind: str = "assault") -> Game:
    return play_out(History(BATTLE, random_battle(seed, kind), seed))


def resumed(game: Game, steps: int, folder: Path) -> Game:
    """The same game, saved after so many steps, loaded, and played on."""
    save(folder / "soak.json", History(BATTLE, game.first, game.seed, game.steps[:steps]), names(game.seed))
    return play_out(load(folder / "soak.json").history)


def story(game: Game) -> list[object]:
    return [(step.action, step.events, step.state) for step in game.steps]


def fingerprint(games: int) -> str:
    return blake2b(repr([[step.action for step in played(seed).steps] for seed in range(games)]).encode()).hexdigest()


def fingerprint_under(hash_seed: int, games: int) -> str:
    """From a fresh Python, in which sets and dicts of strings hash otherwise."""
    command = [sys.executable, "-c", f"from benchmarks.soak import fingerprint; print(fingerprint({games}))"]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    root = Path(__file__).parent.parent
    return subprocess.run(command, env=environment, cwd=root, check=True, capture_output=True, text=True).stdout.strip()


def main(games: str = "1000", kind: str = "assault", first: str = "0") -> None:
    if kind not in KINDS:
        sys.exit(f"The kinds of battle are {', '.join(KINDS)}.")
    began, steps = process_time(), 0
    endings: dict[tuple[str, ...], Counter[str]] = {pairing: Counter() for pairing in PAIRINGS}
    with TemporaryDirectory() as folder:
        for seed in range(int(first), int(first) + int(games)):
            game = played(seed, kind)
            cut = Random(seed).randrange(game.cursor)
            assert story(resumed(game, cut, Path(folder))) == story(game), f"Seed {seed}: a save at step {cut} differs."
            endings[tuple(names(seed).values())][str(game.state.ending)] += 1
            steps += game.cursor
    print(f"{games} games, {steps} steps, no fault; each the same after a save. {process_time() - began:.0f} s of CPU.")
    for (attacker, defender), counts in endings.items():
        print(f"  {attacker} attacks {defender}:", ", ".join(f"{n} {ending}" for ending, n in counts.most_common()))
    assert fingerprint_under(1, 8) == fingerprint_under(2, 8), "PYTHONHASHSEED changes the games."
    print("8 games are the same under two hash seeds.")


if __name__ == "__main__":
    main(*sys.argv[1:])
