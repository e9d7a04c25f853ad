"""Whether a scenario is a real game: skill wins, both sides can, and manning and minding the works pays.

python -m benchmarks.balance [GAMES] [SCENARIO]
"""

import sys
from collections import Counter

from benchmarks.plans import CONTESTANTS
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.state import Battle, Ending
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.simulate.batch import game_seed
from siege.simulate.tally import interval

MATCHES = (("normal", "random"), ("random", "normal"), ("normal", "normal"), ("normal", "absent"), ("normal", "idle"))


def endings(first: Battle, attacker: str, defender: str, games: int) -> Counter[Ending]:
    players = {Side.ATTACKER: CONTESTANTS[attacker], Side.DEFENDER: CONTESTANTS[defender]}
    found: Counter[Ending] = Counter()
    for number in range(games):
        *_, last = play_on(History(BATTLE, first, game_seed(0, number)), players)
        assert last.state.ending
        found[last.state.ending] += 1
    return found


def falls(found: Counter[Ending]) -> int:
    return sum(count for ending, count in found.items() if ending.winner is Side.ATTACKER)


def main(games: str = "200", scenario: str = "rome") -> None:
    first, count = read_scenario(scenario).battle(), int(games)
    print(f"{scenario}, {count} games each. Attacker, defender: how often Rome falls (95% interval); night.")
    for attacker, defender in MATCHES:
        found = endings(first, attacker, defender, count)
        low, high = interval(falls(found), count)
        shares = f"{falls(found) / count:6.1%} ({low:.0%} to {high:.0%}); {found[Ending.NIGHTFALL] / count:.1%}"
        print(f"  {attacker:7} {defender:7} {shares}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
