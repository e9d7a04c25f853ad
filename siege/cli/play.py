"""`siege` and `siege play`: the window."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from siege.cli.campaign import campaign, seated
from siege.cli.options import MapName, Seed, Who, keep_map_and_seed, one_of, seed_or_new

if TYPE_CHECKING:
    from siege.game.history import History


def open_window(
    history: "History[Any, Any, Any] | None" = None, players: dict[str, str] | None = None, resumed: Path | None = None
) -> None:
    from siege.ui.app import run

    run(history=history, players=players, resumed=resumed)


def play(
    source: Annotated[str, typer.Argument(metavar="SCENARIO or SAVE", help="A name that ships, or a path.")] = "rome",
    attacker: Who = None,
    defender: Who = None,
    map: MapName = None,
    seed: Seed = None,
) -> None:
    """Go straight into a game.

    A human attacks and normal defends, unless the options or a save say otherwise.
    """
    from siege.ai.players import PLAYERS
    from siege.battle.forces import Side
    from siege.campaign.play import CAMPAIGN
    from siege.files.campaigns import is_campaign
    from siege.files.saves import HUMAN, is_save, load
    from siege.files.scenarios import read_scenario
    from siege.game.history import History
    from siege.rome.play import ROME

    asked: dict[str, str] = {
        side: one_of(f"--{side}", who, (HUMAN, *PLAYERS))
        for side, who in ((Side.ATTACKER, attacker), (Side.DEFENDER, defender))
        if who is not None
    }
    if is_save(Path(source)):
        keep_map_and_seed(Path(source), map, seed)
        saved = load(Path(source))
        history, players = saved.history, saved.players
        players = seated(history.state, players, attacker, defender) if history.game is CAMPAIGN else players | asked
        open_window(history, players, Path(source))
    elif is_campaign(source):
        campaign(source, attacker, defender, map, seed)
    else:
        history = History(ROME, read_scenario(source, map).rome(), seed_or_new(seed))
        open_window(history, {Side.ATTACKER: HUMAN, Side.DEFENDER: "normal", **asked})
