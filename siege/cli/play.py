"""`siege` and `siege play`: the window."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from siege.cli.options import MapName, Seed, one_of, seed_or_new
from siege.reading import InputError

if TYPE_CHECKING:
    from siege.game.history import History

Who = Annotated[str | None, typer.Option(metavar="WHO", help="human, or a computer player such as normal or random.")]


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
        if map is not None or seed is not None:
            raise InputError(source, "", "a save keeps its own map and seed, so takes neither --map nor --seed")
        saved = load(Path(source))
        open_window(saved.history, saved.players | asked, Path(source))
    else:
        history = History(ROME, read_scenario(source, map).rome(), seed_or_new(seed))
        open_window(history, {Side.ATTACKER: HUMAN, Side.DEFENDER: "normal", **asked})
