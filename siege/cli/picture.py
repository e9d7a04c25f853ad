"""`siege picture`: the table as the window draws it."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from siege.reading import InputError, folded, suggestion

if TYPE_CHECKING:
    from siege.battle.state import Battle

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
    if out.suffix.lower() != ".png":
        raise InputError(out, "", "a picture's name must end in .png")

    from siege.draw import picture as draw
    from siege.files.maps import read_ground, shipped_maps
    from siege.files.saves import is_save, load
    from siege.files.scenarios import is_scenario, read_scenario, shipped_scenarios

    if is_save(Path(source)):
        surface = draw.picture(load(Path(source)).history.state.position, pixels)
    elif is_scenario(source):
        surface = draw.picture(_deployed(read_scenario(source).battle(), seed).position, pixels)
    elif not os.path.exists(source) and folded(source) not in shipped_maps():  # noqa: PTH110 (never raises)
        hint = suggestion(Path(source).stem, (*shipped_maps(), *shipped_scenarios()))
        raise InputError(source, "", f"no such file, and no map or scenario of that name ships; {hint}")
    else:
        surface = draw.ground_picture(read_ground(source), pixels)
    try:
        draw.save_png(surface, out)
    except OSError as error:
        raise InputError(out, "", f"cannot be written: {error.strerror}") from None


def _pixels(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*", size)
    if not found or int(found[1]) not in SIDES or int(found[2]) not in SIDES:
        cause = f"cannot be {size[:60]!r}; give a width and height from {SIDES[0]} to {SIDES[-1]}, such as 1920x1080"
        raise InputError("--size", "", cause)
    return int(found[1]), int(found[2])


def _deployed(battle: "Battle", seed: int) -> "Battle":
    from siege.ai.players import PLAYERS
    from siege.battle.forces import Side
    from siege.battle.play import BATTLE
    from siege.game.history import History, play_on

    steps = play_on(History(BATTLE, battle, seed), dict.fromkeys(Side, PLAYERS["normal"]))
    return next(step.state for step in steps if step.state.bound.number)
