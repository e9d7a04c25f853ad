"""Whole campaigns, and the rebel's chance in Italy by strength.

python -m benchmarks.campaigns audit GAMES | italy GAMES [DIFFERENCE ...] | levels GAMES
"""

import sys
from collections import Counter
from itertools import product
from time import process_time

from msgspec.structs import replace

from siege.ai.campaigning import CAMPAIGN_PLAYERS
from siege.battle.forces import Side
from siege.campaign.pieces import Omens
from siege.campaign.play import CAMPAIGN, begin
from siege.campaign.state import Finish, Italy
from siege.files.campaigns import parse_campaign, read_campaign
from siege.game.history import History, play_on
from siege.simulate.tally import interval
from tests.campaign.audit import audited

DIFFERENCES = (-10, -5, 0, 5, 10)
PRINTED_GAMES = 1000
ITALY = """
phase = "combat"
italy = "{italy}"
treasury = 5000
senator = [
    {{ name = "Julius", faction = "Julians", treasury = 5000 }},
    {{ name = "Cornelius" }}, {{ name = "Fabius" }}, {{ name = "Flaminius" }}, {{ name = "Aemilius" }},
]
faction = [{{ name = "Julians" }}]
province = [{{ name = "Asia", developed = true, governor = "Julius" }}]
force = [{{ against = "Italy", commander = "Cornelius", legions = {senate} }}]
revolt = {{ leader = "Julius", in_italy = true, legions = {legions}, armies = {{ Asia = {armies} }} }}
"""


def audit(games: int) -> None:
    start, endings = process_time(), Counter(audited(seed).ending for seed in range(games))
    print(f"{games:,} campaigns on the printed table, audited at every step, in {process_time() - start:.0f} s")
    for ending in Finish:
        print(f"{endings[ending]:>7,}  {ending}")


def _holds_the_line(campaign, seed):
    """Neither side raises anything, so that only the strengths are compared."""
    return CAMPAIGN_PLAYERS["normal"](replace(campaign, omens=Omens(no_recruitment=True)), seed)


def rebel_wins(difference: int, italy: Italy, games: int) -> Counter[str]:
    """The weaker side has strength 14. Four in ten of the rebel's troops are legions, or more if Asia runs out."""
    rebel, senate = 10 + max(difference, 0), 10 + max(-difference, 0)
    legions = max(round(0.4 * rebel), rebel - 10)
    first = begin(parse_campaign(ITALY.format(italy=italy, senate=senate, legions=legions, armies=rebel - legions)))
    wins = Counter[str]()
    for seed in range(games):
        *_, last = play_on(History(CAMPAIGN, first, seed), dict.fromkeys(first.sides, _holds_the_line))
        if last.state.ending.winner is Side.ATTACKER:
            wins[last.state.ending.value] += 1
    return wins


def italy(games: int, differences: tuple[int, ...]) -> None:
    print(f"| rebel's strength less the Senate's | on the table ({games} games) | printed ({PRINTED_GAMES:,} games) |")
    for difference in differences:
        ways = rebel_wins(difference, Italy.TABLE, games)
        wins = ways.total()
        low, high = interval(wins, games)
        printed = rebel_wins(difference, Italy.PRINTED, PRINTED_GAMES).total() / PRINTED_GAMES
        print(
            f"| {difference:+} | {wins / games:.0%} ({low:.0%} to {high:.0%}) | {printed:.0%} | {dict(ways)}",
            flush=True,
        )


def levels(games: int) -> None:
    """Each level against `normal`, with Italy on the printed table so that only the campaign's decisions differ."""
    firsts = [read_campaign(name) for name in ("julius", "caesar", "sertorius")]
    firsts = [begin(replace(first, settings=replace(first.settings, italy=Italy.PRINTED))) for first in firsts]
    for player, side in product(("easy", "normal", "hard"), Side):
        wins = 0
        for first, seed in product(firsts, range(games)):
            own = first.sides[:1] if side is Side.DEFENDER else first.sides[1:]
            players = {each: CAMPAIGN_PLAYERS[player if each in own else "normal"] for each in first.sides}
            *_, last = play_on(History(CAMPAIGN, first, seed), players)
            wins += last.state.ending.winner is side
        role = "Senate" if side is Side.DEFENDER else "rebel"
        print(f"{player} as the {role} wins {wins / games / len(firsts):.0%} of {games * len(firsts)}", flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "audit":
        audit(int(sys.argv[2]))
    elif sys.argv[1] == "levels":
        levels(int(sys.argv[2]))
    else:
        italy(int(sys.argv[2]), tuple(map(int, sys.argv[3:])) or DIFFERENCES)
