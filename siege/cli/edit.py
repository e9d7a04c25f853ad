"""`siege edit`: the placement workshop."""

from functools import partial
from typing import Annotated

import typer


def edit(
    map: Annotated[
        str | None, typer.Argument(metavar="[MAP]", help="A name that ships, or a path. Default: an empty table.")
    ] = None,
) -> None:
    """Open the placement workshop, to draw a layout, repair it and print it."""
    from siege.files.maps import read_map
    from siege.files.shipped import locate

    layout, path = (None, None) if map is None else (read_map(map), locate(map))

    from siege.ui.app import run
    from siege.ui.workshop.opening import open_workshop

    run(first=partial(open_workshop, layout=layout, path=path))
