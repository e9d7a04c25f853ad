"""`siege picture`: the table as the window draws it."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from siege.reading import InputError, folded, suggestion

if TYPE_CHECKING:
    from siege.battle.position import Position
    from siege.files.scenarios import Scenario
    from siege.game.history import History

SIDES = range(64, 8193)
"""In pixels."""


def picture(
    source: Annotated[str, typer.Argument(metavar="MAP or SCENARIO or SAVE", help="A name that ships, or a path.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The .png to write.")],
    size: Annotated[str, typer.Option(metavar="WxH", help="In pixels.")] = "1600x1600",
    seed: Annotated[int, typer.Option(metavar="S", help="For the deployment of a scenario.")] = 0,
) -> None:
    """Draw a map, a scenario or a saved game.

    A scenario is shown as the computer would deploy it.
    """
    pixels = _pixels(size)
    must_be_png(out)

    from siege.draw import picture as draw
    from siege.files.maps import read_ground, shipped_maps
    from siege.files.saves import is_save, load
    from siege.files.scenarios import is_scenario, read_scenario, shipped_scenarios

    if is_save(Path(source)):
        surface = draw.picture(_latest_table(source, load(Path(source)).history), pixels)
    elif is_scenario(source):
        surface = draw.picture(_deployed(read_scenario(source), seed), pixels)
    elif not os.path.exists(source) and folded(source) not in shipped_maps():  # noqa: PTH110 (never raises)
        hint = suggestion(Path(source).stem, (*shipped_maps(), *shipped_scenarios()))
        raise InputError(source, "", f"no such file, and no map or scenario of that name ships; {hint}")
    else:
        surface = draw.ground_picture(read_ground(source), pixels)
    write_png(surface, out)


def must_be_png(out: Path) -> None:
    if out.suffix.lower() != ".png":
        raise InputError(out, "", "a picture's name must end in .png")


def write_png(surface: Any, out: Path) -> None:
    from siege.draw.picture import save_png

    try:
        save_png(surface, out)
    except OSError as error:
        raise InputError(out, "", f"cannot be written: {error.strerror}") from None


def _pixels(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*", size)
    if not found or int(found[1]) not in SIDES or int(found[2]) not in SIDES:
        cause = f"cannot be {size[:60]!r}; give a width and height from {SIDES[0]} to {SIDES[-1]}, such as 1920x1080"
        raise InputError("--size", "", cause)
    return int(found[1]), int(found[2])


def _deployed(scenario: "Scenario", seed: int) -> "Position":
    """Its first battle: in the field if it starts there, and otherwise at the walls."""
    from msgspec.structs import replace

    from siege.ai.rounds import ROME_PLAYERS
    from siege.battle.forces import Side
    from siege.game.history import History, play_on
    from siege.rome.play import ROME
    from siege.rome.state import Stage

    first = (scenario if scenario.start is Stage.FIELD else replace(scenario, start=Stage.ASSAULT)).rome()
    steps = play_on(History(ROME, first, seed), dict.fromkeys(Side, ROME_PLAYERS["normal"]))
    return next(battle.position for step in steps if (battle := step.state.battle) and battle.bound.number)


def _latest_table(source: str, history: "History[Any, Any, Any]") -> "Position":
    from siege.rome.state import battle_in

    for steps in range(history.cursor, -1, -1):
        if battle := battle_in(history.state_after(steps)):
            return battle.position
    raise InputError(source, "", "no table has been laid in this game yet, so there is nothing to draw")
