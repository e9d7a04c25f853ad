"""The painted figures in `assets/figures`.

Each file faces the top of its page and is measured in paces. It may `<use>` other files as parts, and a part may come
in a version for each side. It is painted in the attacker's crimson and gold, which are swapped here for its own side's.
"""

import re
from functools import cache
from importlib.resources import files

from siege.battle.forces import Side
from siege.draw.palette import LIVERY, SCHEMES, Scheme, css, liveried

_VARIED = (
    ("#e0a878", "#c88c5c", "#ecbc90", "#b87c50"),
    ("#5a3a1e", "#c8903c", "#2c2018", "#9c4c20", "#4c3420"),
    ("#9a7a4c", "#7c8058", "#b8a078", "#74604c"),
    ("#8a5430", "#c4baa8", "#a86c38", "#5c4030"),
)
"""Skin, hair, rags and horses. The files use the first of each, and other figures on a base get the others."""

_PART = re.compile(r'<use href="([\w-]+)\.svg"(.*?)/>')


@liveried
@cache
def figure(name: str, side: Side, number: int = 0) -> str:
    """The shapes of a figure. Figures of different numbers differ a little."""
    model, livery = SCHEMES[Scheme.CRIMSON][0], LIVERY[side]
    paints = {css(getattr(model, part)): css(getattr(livery, part)) for part in ("main", "shade", "light", "trim")}
    paints |= {choices[0]: choices[number % len(choices)] for choices in _VARIED}
    return re.sub(r"#[0-9a-f]{6}", lambda found: paints.get(found[0], found[0]), _assembled(name, side))


@cache
def _assembled(name: str, side: Side) -> str:
    folder = files("siege.assets") / "figures"
    own = folder / f"{name}-{side}.svg"
    page = (own if own.is_file() else folder / f"{name}.svg").read_text(encoding="utf-8")
    shapes = page.partition("</title>")[2].rpartition("</svg>")[0]
    return _PART.sub(lambda part: f"<g{part[2]}>{_assembled(part[1], side)}</g>", shapes)
