"""How much better each computer player is than the last, and how long `hard` thinks.

python -m benchmarks.strength [GAMES] [ladder | random | field | plans | time ...]

GAMES is for each pairing. Every pairing plays the same seeds, on maps and armies that the players were not tuned on.
"""

import resource
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from time import process_time

from benchmarks.plans import CONTESTANTS
from benchmarks.soak import random_battle
from siege.ai.players import PLAYERS
from siege.battle.actions import Action
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.setup import open_battle
from siege.battle.state import Battle
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.simulate.batch import game_seed
from siege.simulate.tally import interval

MAPS = ("bowed", "colline-gate", "slanted", "tiber")
UNSEEN = 10_000
"""Random tables and armies from this seed on."""


@cache
def _rome_on(name: str) -> Battle:
    return read_scenario("rome", name).battle()


def assault(number: int) -> Battle:
    """On each map in turn: the armies of `rome`, and then two at random."""
    first = _rome_on(MAPS[number % len(MAPS)])
    if number // len(MAPS) % 2 == 0:
        return first
    other = random_battle(UNSEEN + number)
    return open_battle(first.position.ground, other.attacker, other.defender, first.options)


def field(number: int) -> Battle:
    """A random army against its double."""
    first = random_battle(UNSEEN + number, "field")
    return open_battle(first.position.ground, first.attacker, first.attacker, first.options)


@cache
def _falls(battles: Callable[[int], Battle], attacker: str, defender: str, number: int) -> bool:
    players = {Side.ATTACKER: CONTESTANTS[attacker], Side.DEFENDER: CONTESTANTS[defender]}
    *_, last = play_on(History(BATTLE, battles(number), game_seed(UNSEEN, number)), players)
    assert last.state.ending
    return last.state.ending.winner is Side.ATTACKER


def wins(player: str, side: Side, opponent: str, games: int, battles: Callable[[int], Battle] = assault) -> int:
    names = (player, opponent) if side is Side.ATTACKER else (opponent, player)
    return sum(_falls(battles, *names, number) == (side is Side.ATTACKER) for number in range(games))


def _share(won: int, games: int) -> str:
    low, high = interval(won, games)
    return f"{won / games:.0%} of {games} ({low:.0%} to {high:.0%})"


def _say(line: str, met: bool) -> None:
    print(f"{line}: {'met' if met else 'NOT MET'}", flush=True)


def ladder(games: int) -> None:
    """Against `normal`, each wins 15 points more often than the one below it, or loses half as often."""
    for better, worse in (("normal", "easy"), ("hard", "normal")):
        for side in Side:
            more, fewer = (wins(player, side, "normal", games) for player in (better, worse))
            met = more - fewer >= 0.15 * games or 2 * (games - more) <= games - fewer
            _say(f"As {side} against normal, {better} wins {_share(more, games)}, {worse} {_share(fewer, games)}", met)


def against_random(games: int) -> None:
    for side in Side:
        won = wins("hard", side, "random", games)
        _say(f"As {side} against random, hard wins {_share(won, games)}", won >= 0.99 * games)


def in_the_field(games: int) -> None:
    half = max(games // 2, 1)
    won = sum(wins("hard", side, "normal", half, field) for side in Side)
    _say(f"In the field, half on each side, hard takes {_share(won, 2 * half)} from normal", won >= 0.7 * 2 * half)


def plans(games: int) -> None:
    for side, names in ((Side.ATTACKER, ("gate", "section", "idle")), (Side.DEFENDER, ("idle", "absent"))):
        usual = wins("normal", side, "hard", games)
        for name in names:
            won = wins(name, side, "hard", games)
            _say(f"As {side} against hard, {name} wins {_share(won, games)}, normal {usual / games:.0%}", won <= usual)


def _timed(spent: dict[object, float], game: int, battle: Battle, seed: int) -> Action:
    began = process_time()
    action = PLAYERS["hard"](battle, seed)
    spent[game, battle.bound.number, battle.bound.side] += process_time() - began
    return action


def thinking(games: int) -> None:
    """CPU time, with `hard` on both sides, over a twentieth as many games."""
    for kind in ("assault", "field", "big-assault", "big-field"):
        spent: dict[object, float] = defaultdict(float)
        for number in range(max(games // 20, 1)):
            players = dict.fromkeys(Side, partial(_timed, spent, number))
            list(play_on(History(BATTLE, random_battle(UNSEEN + number, kind), number), players))
        times = sorted(spent.values())
        slow = times[len(times) * 99 // 100]
        _say(
            f"{kind}: {len(times)} bounds, median {times[len(times) // 2]:.2f} s, 99th percentile {slow:.2f} s",
            slow <= 2,
        )
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    _say(f"This process has used {megabytes:.0f} MB at most", megabytes < 300)


PARTS = {"ladder": ladder, "random": against_random, "field": in_the_field, "plans": plans, "time": thinking}


def main(games: str = "400", *parts: str) -> None:
    if not games.isdecimal() or not int(games) or not all(part in PARTS for part in parts):
        sys.exit(__doc__)
    for part in parts or PARTS:
        PARTS[part](int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
