"""`siege simulate`: many computer-played games, summed up."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from siege.cli.options import MapName, Seed, one_of, seed_or_new
from siege.cli.terminal import AsJson, say, say_json

if TYPE_CHECKING:
    from siege.battle.forces import Side
    from siege.files.scenarios import Scenario
    from siege.simulate.batch import Tally

MOST_JOBS = 61
"""The most processes that Windows lets one pool have."""

Who = Annotated[str, typer.Option(metavar="WHO", help="A computer player, such as normal or random.")]


def simulate(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A name that ships, or a path.")] = "rome",
    games: Annotated[int, typer.Option("-n", "--games", metavar="N", min=1, help="How many games.")] = 100,
    attacker: Who = "normal",
    defender: Who = "normal",
    map: MapName = None,
    seed: Seed = None,
    jobs: Annotated[int, typer.Option(metavar="J", min=1, help="How many processes. The totals are the same.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Have the computer play many games, and sum them up."""
    from siege.ai.players import PLAYERS
    from siege.battle.forces import Side
    from siege.battle.state import Ending
    from siege.files.scenarios import read_scenario
    from siege.simulate import batch

    players = {
        Side.ATTACKER: one_of("--attacker", attacker, PLAYERS),
        Side.DEFENDER: one_of("--defender", defender, PLAYERS),
    }
    setting, seed = read_scenario(scenario, map), seed_or_new(seed)
    totals = batch.simulate(setting.battle(), players, games, seed, min(jobs, MOST_JOBS))
    tally = batch.Tally()
    with typer.progressbar(
        length=games, show_pos=True, file=sys.stderr, hidden=as_json or not sys.stderr.isatty()
    ) as bar:
        for total in totals:
            bar.update(total.games - tally.games)
            tally = total
    if not as_json:
        say(*_report(setting, players, seed, tally))
        return
    say_json(
        {
            "games": tally.games,
            "attacker_wins": tally.wins(Side.ATTACKER),
            "defender_wins": tally.wins(Side.DEFENDER),
            "endings": {ending.value: tally.endings[ending] for ending in Ending},
            "seconds": round(tally.seconds, 3),
            "seed": seed,
            "mean_bounds": round(tally.bounds / tally.games, 2),
        }
    )


def _report(scenario: "Scenario", players: "dict[Side, str]", seed: int, tally: "Tally") -> list[str]:
    from siege.simulate.batch import interval
    from siege.words.ending import REASONS
    from siege.words.names import capitalised, counted

    games = tally.games
    lines = [f"{scenario.name}, on {scenario.ground.name}: {counted(games, 'game')} with seed {seed}"]
    for side, player in players.items():
        wins = tally.wins(side)
        low, high = interval(wins, games)
        lines += [
            "",
            f"{capitalised(side)}: {scenario.force(side).name}, played by {player}",
            f"  {counted(wins, 'win')}, {wins / games:.1%} (95% interval {low:.1%} to {high:.1%})",
        ]
        lines += [
            f"  {tally.endings[ending]:>7,}  {reason}" for ending, reason in REASONS.items() if ending.winner is side
        ]
    return [*lines, "", f"A game lasted {tally.bounds / games:.1f} bounds on average. All took {tally.seconds:.1f} s."]
