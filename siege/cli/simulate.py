"""`siege simulate`: many computer-played games, summed up."""

import os
import sys
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from siege.cli.options import MapName, Seed, one_of, seed_or_new
from siege.cli.picture import must_be_png, write_png
from siege.cli.terminal import AsJson, say, say_json
from siege.reading import Illegal, InputError

if TYPE_CHECKING:
    from siege.battle.forces import Side
    from siege.simulate.batch import Play
    from siege.simulate.tally import Tally
    from siege.works.ground import Ground

MOST_JOBS = 61
"""The most processes that Windows lets one pool have."""
GAMES_A_JOB = 8
"""By default a process is started only for so many games, since starting one takes as long as a few."""

Who = Annotated[str, typer.Option(metavar="WHO", help="A computer player, such as normal or random.")]


def simulate(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A name that ships, or a path.")] = "rome",
    games: Annotated[int, typer.Option("-n", "--games", metavar="N", min=1, help="How many games.")] = 100,
    attacker: Who = "normal",
    defender: Who = "normal",
    map: MapName = None,
    seed: Seed = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="J", min=1, help="How many processes. Default: one for each core.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each game, with its seed.")] = None,
    picture: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw where the wall fell, as a .png.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have the computer play many games, and sum them up. Ctrl-C stops it, and keeps the results so far."""
    from siege.ai.players import PLAYERS
    from siege.battle.forces import Side
    from siege.files.campaigns import is_campaign
    from siege.words import statistics
    from siege.words.phrases import counted

    players = {
        Side.ATTACKER: one_of("--attacker", attacker, PLAYERS),
        Side.DEFENDER: one_of("--defender", defender, PLAYERS),
    }
    try:
        series, seed = (_campaigns if is_campaign(scenario) else _sieges)(scenario, map, players), seed_or_new(seed)
    except Illegal as error:
        if as_json:
            say_json({"legal": False, "message": str(error)})
        raise
    if picture:
        must_be_png(picture)
        if not series.works:
            raise InputError("--picture", "", "the defender lays new works in every game; fix them with --map")
    jobs = jobs or min(os.cpu_count() or 1, max(games // GAMES_A_JOB, 1))
    tally, seconds = _run(series.play, games, seed, min(jobs, MOST_JOBS), csv, as_json)
    if as_json:
        say_json(_facts(tally) | {"seconds": round(seconds, 3), "seed": seed, "interrupted": tally.games < games})
    else:
        where = f", on {series.works.name}" if series.works else ""
        stopped = f" (stopped short of {games:,})" if tally.games < games else ""
        sides = {side: f"{series.sides[side]}, played by {player}" for side, player in players.items()}
        title = f"{series.name}{where}: {counted(tally.games, 'game')}{stopped} with seed {seed}, in {seconds:.1f} s"
        say(title, *statistics.summary(tally, sides, series.reasons, series.spans))
    if picture and series.works:
        from siege.draw.breaches import breach_picture

        write_png(breach_picture(series.works, tally, statistics.breach_caption(tally)), picture)


class _Series(NamedTuple):
    """`works` are those of every game, if they are fixed."""

    name: str
    play: "Play"
    sides: "Mapping[Side, str]"
    reasons: Mapping[Any, str]
    works: "Ground | None"
    spans: str = "rounds"


def _sieges(scenario: str, map: str | None, players: "Mapping[Side, str]") -> _Series:
    from siege.files.scenarios import read_scenario
    from siege.simulate.records import play_rome
    from siege.words.round import REASONS

    setting = read_scenario(scenario, map)
    first, sides = setting.rome(), {side: setting.force(side).name for side in players}
    return _Series(setting.name, partial(play_rome, first, players), sides, REASONS, first.terms.works)


def _campaigns(scenario: str, map: str | None, players: "Mapping[Side, str]") -> _Series:
    from siege.battle.forces import Side
    from siege.campaign.play import begin
    from siege.files.campaigns import read_campaign
    from siege.simulate.records import play_campaign
    from siege.words.campaign import REASONS

    first = begin(read_campaign(scenario, map))
    sides = {Side.ATTACKER: "whoever revolts", Side.DEFENDER: "the Senate"}
    play = partial(play_campaign, first, players)
    return _Series(first.settings.name, play, sides, REASONS, first.settings.terms.works, "turns")


def _run(play: "Play", games: int, seed: int, jobs: int, csv: Path | None, quiet: bool) -> "tuple[Tally, float]":
    from siege.files.records import record_sheet
    from siege.simulate import batch
    from siege.simulate.tally import Tally

    tally, seconds = Tally(), 0.0
    with ExitStack() as stack:
        write = stack.enter_context(record_sheet(csv)) if csv else None
        hidden = quiet or not sys.stderr.isatty()
        bar = stack.enter_context(typer.progressbar(length=games, show_pos=True, file=sys.stderr, hidden=hidden))
        stack.enter_context(suppress(KeyboardInterrupt))
        for finished in stack.enter_context(closing(batch.simulate(play, games, seed, jobs))):
            tally.add(finished.record)
            seconds = finished.seconds
            if write:
                write(finished.record)
            bar.update(1)
    return tally, seconds


def _facts(tally: "Tally") -> dict[str, Any]:
    from siege.battle.forces import Side
    from siege.simulate.tally import interval

    wins = tally.wins(Side.ATTACKER)
    return {
        "games": tally.games,
        "attacker_wins": wins,
        "defender_wins": tally.wins(Side.DEFENDER),
        "endings": {ending: count for (_, ending), count in sorted(tally.endings.items(), key=str)},
        "nobody_wins": tally.wins(None),
        "attacker_interval": [round(end, 4) for end in interval(wins, max(tally.games, 1))],
        "mean_rounds": round(tally.mean(tally.rounds), 2),
        "mean_bounds": round(tally.mean(tally.bounds), 2),
        "mean_losses": {side: round(tally.mean(tally.losses[side]), 2) for side in Side},
    }
