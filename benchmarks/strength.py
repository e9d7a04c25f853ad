"""How much better each computer player is than the last, and how long `hard` thinks.

python -m benchmarks.strength [GAMES] [ladder | random | field | plans | time ...]

GAMES is for each pairing. Every pairing plays the same seeds, on maps and armies that the players were not tuned on.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from time import process_time

from benchmarks.plans import CONTESTANTS
from benchmarks.soak import KINDS, random_battle
from siege.ai.players import PLAYERS
from siege.battle.actions import Action
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.setup import open_battle
from siege.battle.state import Battle, Options
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.simulate.batch import game_seed
from siege.simulate.tally import interval
from siege.simulate.workers import WORKERS

MAPS = ("bowed", "colline-gate", "slanted", "tiber")
UNSEEN = 10_000
"""Random tables and armies from this seed on."""


@cache
def _rome_on(name: str) -> Battle:
    return read_scenario("rome", name).battle()


def _is_rome(number: int) -> bool:
    return number // len(MAPS) % 2 == 0


def assault(number: int) -> Battle:
    """On each map in turn: the armies of `rome`, and then two at random."""
    first = _rome_on(MAPS[number % len(MAPS)])
    if _is_rome(number):
        return first
    other = random_battle(UNSEEN + number)
    return open_battle(first.position.ground, other.attacker, other.defender, first.options)


def field(number: int) -> Battle:
    """A random army against its double, with as long a day as under the walls."""
    first, day = random_battle(UNSEEN + number, "field"), read_scenario("catiline").rome().terms.field_nightfall
    return open_battle(first.position.ground, first.attacker, first.attacker, Options(nightfall=day))


def winner(battles: Callable[[int], Battle], attacker: str, defender: str, number: int) -> Side:
    players = {Side.ATTACKER: CONTESTANTS[attacker], Side.DEFENDER: CONTESTANTS[defender]}
    *_, last = play_on(History(BATTLE, battles(number), game_seed(UNSEEN, number)), players)
    assert last.state.ending
    return last.state.ending.winner


@cache
def _cores() -> Executor:
    return ProcessPoolExecutor(mp_context=WORKERS)


@cache
def _winners(battles: Callable[[int], Battle], attacker: str, defender: str, games: int) -> list[Side]:
    return list(_cores().map(partial(winner, battles, attacker, defender), range(games), chunksize=4))


def _won(player: str, side: Side, opponent: str, games: int, battles: Callable[[int], Battle] = assault) -> list[bool]:
    names = (player, opponent) if side is Side.ATTACKER else (opponent, player)
    return [each is side for each in _winners(battles, *names, games)]


def _share(won: Sequence[bool]) -> str:
    low, high = interval(sum(won), len(won))
    return f"{sum(won) / len(won):.1%} of {len(won)} ({low:.0%} to {high:.0%})"


def _by_armies(won: Sequence[bool]) -> str:
    halves = ([each for number, each in enumerate(won) if _is_rome(number) is rome] for rome in (True, False))
    return "{} (rome's armies {}, random ones {})".format(_share(won), *(f"{sum(h)}/{len(h)}" for h in halves))


def _say(line: str, met: bool) -> None:
    print(f"{line}: {'met' if met else 'NOT MET'}", flush=True)


def ladder(games: int) -> None:
    """Against `normal`, each wins 15 points more often than the one below it, or loses half as often."""
    for better, worse in (("hard", "normal"), ("normal", "easy")):
        for side in Side:
            more, fewer = (_won(player, side, "normal", games) for player in (better, worse))
            met = sum(more) - sum(fewer) >= 0.15 * games or 2 * more.count(False) <= fewer.count(False)
            _say(f"As {side} against normal, {better} wins {_by_armies(more)}, {worse} {_by_armies(fewer)}", met)


def against_random(games: int) -> None:
    for side in Side:
        won = _won("hard", side, "random", games)
        _say(f"As {side} against random, hard wins {_by_armies(won)}", sum(won) >= 0.99 * games)


def in_the_field(games: int) -> None:
    attacking, defending = (_won("hard", side, "normal", games, field) for side in Side)
    sides = f"{_share(attacking)} attacking, {_share(defending)} defending"
    both = attacking + defending
    _say(f"In the field hard takes {_share(both)} from normal: {sides}", sum(both) >= 0.7 * len(both))


def plans(games: int) -> None:
    for side, names in ((Side.DEFENDER, ("absent", "idle")), (Side.ATTACKER, ("gate", "section", "idle"))):
        usual = _won("normal", side, "hard", games)
        for name in names:
            won = _won(name, side, "hard", games)
            _say(f"As {side} against hard, {name} wins {_by_armies(won)}, normal {sum(usual)}", sum(won) <= sum(usual))


def _bounds(kind: str, number: int) -> list[float]:
    """The processor time of each, with `hard` on both sides."""
    spent: dict[object, float] = defaultdict(float)

    def timed(battle: Battle, seed: int) -> Action:
        began = process_time()
        action = PLAYERS["hard"](battle, seed)
        spent[battle.bound.number, battle.bound.side] += process_time() - began
        return action

    list(play_on(History(BATTLE, random_battle(UNSEEN + number, kind), number), dict.fromkeys(Side, timed)))
    return list(spent.values())


def thinking(games: int) -> None:
    """Over a fortieth as many games, in this process."""
    for kind in KINDS:
        times = sorted(seconds for number in range(max(games // 40, 1)) for seconds in _bounds(kind, number))
        middle, slow = times[len(times) // 2], times[len(times) * 99 // 100]
        _say(f"hard, {kind}: {len(times)} bounds, median {middle:.2f} s, 99th percentile {slow:.2f} s", slow <= 2)
    if sys.platform != "win32":
        from resource import RUSAGE_SELF, getrusage

        megabytes = getrusage(RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        _say(f"This process has used {megabytes:.0f} MB at most", megabytes < 300)


PARTS = {"ladder": ladder, "random": against_random, "field": in_the_field, "plans": plans, "time": thinking}


def main(games: str = "400", *parts: str) -> None:
    if not games.isdecimal() or not int(games) or not all(part in PARTS for part in parts):
        sys.exit(__doc__)
    for part in parts or PARTS:
        PARTS[part](int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
