"""`siege` and `siege play`: the window."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from siege.cli.options import MapName, Seed, one_of, seed_or_new
from siege.reading import InputError

if TYPE_CHECKING:
    from siege.battle.forces import Side
    from siege.game.history import History

Who = Annotated[str | None, typer.Option(metavar="WHO", help="human, or a computer player such as normal or random.")]


def open_window(history: "History[Any, Any, Any] | None" = None, players: "dict[Side, str] | None" = None) -> None:
    from siege.ui.app import run

    run(history=history, players=players)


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
    from siege.battle.play import BATTLE
    from siege.files.saves import HUMAN, is_save, load
    from siege.files.scenarios import read_scenario
    from siege.game.history import History

    asked = {
        side: one_of(f"--{side}", who, (HUMAN, *PLAYERS))
        for side, who in ((Side.ATTACKER, attacker), (Side.DEFENDER, defender))
        if who is not None
    }
    if is_save(Path(source)):
        if map is not None or seed is not None:
            raise InputError(source, "", "a save keeps its own map and seed, so takes neither --map nor --seed")
        saved = load(Path(source))
        history, players = saved.history, {side: saved.players[side] for side in Side}
    else:
        scenario = read_scenario(source, map)
        history = History(BATTLE, scenario.battle(), seed_or_new(seed))
        players = {Side.ATTACKER: HUMAN, Side.DEFENDER: "normal"}
    open_window(history, players | asked)
