"""The workshop on its own, from the menu or the command line, and the game that "Play this" starts from it."""

from collections.abc import Callable
from pathlib import Path

from siege.files.maps_writing import write_map
from siege.files.scenarios import read_scenario
from siege.reading import InputError
from siege.ui.dialogs import complain
from siege.ui.setup import Setup
from siege.ui.window import Window
from siege.ui.workshop.advice import usual_assault
from siege.ui.workshop.papers import UNNAMED, maps_folder
from siege.ui.workshop.screen import Workshop
from siege.works.layout import Layout

LAST_PLAYED = "last-played.toml"


def open_workshop(
    window: Window, done: Callable[[], object], layout: Layout | None = None, path: Path | None = None
) -> None:
    """On a layout and the file that it came from, or else on an empty table."""

    def play(layout: Layout) -> None:
        # A copy is kept, so that quitting from the game loses no layout that was not saved.
        copy = maps_folder() / LAST_PLAYED
        try:
            write_map(layout, copy)
            scenario = read_scenario(usual_assault(layout), copy)
        except InputError as error:
            complain(window, "That cannot be played", error)
        else:
            window.show(Setup(window, lambda: window.show(workshop), scenario))

    layout = layout or Layout(UNNAMED, scale=window.settings.scale)
    workshop = Workshop(window, layout, play, done)
    workshop.papers.adopt(layout, path)
    window.show(workshop)
