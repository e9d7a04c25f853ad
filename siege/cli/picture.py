"""`siege picture`: the table as the window draws it."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from siege.cli.terminal import NO, say
from siege.reading import InputError, folded, suggestion

if TYPE_CHECKING:
    from siege.battle.position import Position
    from siege.campaign.state import Campaign
    from siege.files.scenario_setup import Scenario
    from siege.game.history import History

SIDES = range(64, 8193)
GIF_SIDES = range(200, 2049)
"""In pixels."""


def picture(
    source: Annotated[str, typer.Argument(metavar="MAP or SCENARIO or SAVE", help="A name that ships, or a path.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The .png to write; or, for a save, a .gif.")],
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="In pixels. Default: 1600x1600, or 800x600 for a GIF.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="For the deployment of a scenario.")] = 0,
    bounds: Annotated[str | None, typer.Option(metavar="A-B", help="The bounds to show in a GIF, such as 3-6.")] = None,
    battle: Annotated[int | None, typer.Option(metavar="N", help="Which battle of the save to show in a GIF.")] = None,
) -> None:
    """Draw a map, a scenario or a saved game.

    A scenario is shown as the computer would deploy it. An illegal map has its breaches marked, and exits 1.
    """
    if out.suffix.lower() == ".gif":
        _animate(source, out, _pixels(size, GIF_SIDES) if size else None, bounds, battle)
        return
    pixels = _pixels(size or "1600x1600", SIDES)
    if out.suffix.lower() != ".png":
        raise InputError(out, "", "a picture's name must end in .png, or for a save in .gif")
    if bounds is not None or battle is not None:
        raise InputError(out, "", "--bounds and --battle are for a .gif")

    from siege.campaign.play import begin
    from siege.draw import picture as draw
    from siege.files.campaigns import is_campaign, read_campaign, shipped_campaigns
    from siege.files.maps import shipped_maps
    from siege.files.saves import is_save, load
    from siege.files.scenarios import is_scenario, read_scenario, shipped_scenarios

    if is_save(Path(source)):
        write_png(_saved_game(source, load(Path(source)).history, pixels), out)
    elif is_campaign(source):
        write_png(_provinces(begin(read_campaign(source)), pixels), out)
    elif is_scenario(source):
        write_png(draw.picture(_deployed(read_scenario(source), seed), pixels), out)
    elif not os.path.exists(source) and folded(source) not in shipped_maps():  # noqa: PTH110 (never raises)
        hint = suggestion(Path(source).stem, (*shipped_maps(), *shipped_scenarios(), *shipped_campaigns()))
        raise InputError(source, "", f"no such file, and no map or scenario of that name ships; {hint}")
    else:
        _draw_map(source, out, pixels)


def _draw_map(source: str, out: Path, pixels: tuple[int, int]) -> None:
    from siege.draw.picture import ground_picture
    from siege.draw.plan import marked_table
    from siege.files.maps import read_map
    from siege.works.building import build
    from siege.works.placement import check

    verdict = check(read_map(source))
    write_png(ground_picture(build(verdict.layout), pixels) if verdict.legal else marked_table(verdict, pixels), out)
    if not verdict.legal:
        breaches = (f"  {n}. {breach.message} [{breach.rule}]" for n, breach in enumerate(verdict.breaches, 1))
        say(f"siege: {source}: the layout is illegal, as marked in {out}:", *breaches, error=True)
        raise typer.Exit(NO)


def _animate(source: str, out: Path, size: tuple[int, int] | None, bounds: str | None, battle: int | None) -> None:
    from siege.files.saves import is_save, load
    from siege.ui.film import SIZE, Film

    if not is_save(Path(source)):
        raise InputError(source, "", "only a saved game can be animated; draw a map or a scenario as a .png")
    history = load(Path(source)).history
    for _ in Film(history, _steps(source, history, bounds, battle), size or SIZE).write(out):
        pass


def _steps(source: str, history: "History[Any, Any, Any]", bounds: str | None, battle: int | None) -> range:
    """With neither option, all from the first bound on. Bounds alone are those of the last battle."""
    from siege.words import story

    moments = story.moments(history)
    lengths = story.bounds(moments)
    if not lengths:
        raise InputError(source, "", "no bound has been played in this game yet, so there is nothing to animate")
    if bounds is None and battle is None:
        return range(story.span(moments, min(lengths), 1, 1).start, history.cursor)
    battle = max(lengths) if battle is None else battle
    if battle not in lengths:
        raise InputError("--battle", "", f"cannot be {battle}; the last battle in this save is number {max(lengths)}")
    most = lengths[battle]
    found = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?", f"1-{most}" if bounds is None else bounds)
    if not found or not 1 <= int(found[1]) <= min(int(found[2] or found[1]), most):
        raise InputError("--bounds", "", f"cannot be {str(bounds)[:60]!r}; give one bound or a span within 1-{most}")
    return story.span(moments, battle, int(found[1]), int(found[2] or found[1]))


def must_be_png(out: Path) -> None:
    if out.suffix.lower() != ".png":
        raise InputError(out, "", "a picture's name must end in .png")


def write_png(surface: Any, out: Path) -> None:
    from siege.draw.picture import save_png

    save_png(surface, out)


def _pixels(size: str, sides: range) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*", size)
    if not found or int(found[1]) not in sides or int(found[2]) not in sides:
        cause = f"cannot be {size[:60]!r}; give a width and height from {sides[0]} to {sides[-1]}, such as 1920x1080"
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


def _provinces(campaign: "Campaign", pixels: tuple[int, int]) -> Any:
    from siege.draw.mediterranean import Projection
    from siege.draw.mediterranean_pieces import drawing

    return drawing(campaign, Projection(*pixels)).picture


def _saved_game(source: str, history: "History[Any, Any, Any]", pixels: tuple[int, int]) -> Any:
    """Its latest battle. Before the first, a campaign's provinces, or the ground that the defender is offered."""
    from siege.campaign.state import Campaign
    from siege.draw import picture as draw
    from siege.rome.state import Stage, battle_in

    for steps in range(history.cursor, -1, -1):
        if battle := battle_in(history.state_after(steps)):
            return draw.picture(battle.position, pixels)
    state = history.state
    if isinstance(state, Campaign):
        return _provinces(state, pixels)
    if ground := state.terms.field if state.stage is Stage.FIELD else state.terms.works:
        return draw.ground_picture(ground, pixels)
    raise InputError(source, "", "no table has been laid in this game yet, so there is nothing to draw")
