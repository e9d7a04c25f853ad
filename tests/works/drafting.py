"""Layouts in a line or two."""

from pathlib import Path

from siege.files.maps import read_map
from siege.works.forms import Form, Rectangle
from siege.works.layout import Bastion, Layout, Route
from siege.works.placement import check

CASES = Path(__file__).parent / "layouts"
WEST, EAST = 400 + 600j, 2000 + 600j
"""The centres in the worked case."""


def case(name):
    return read_map(CASES / f"{name}.toml")


def laid(*places, roads=(), **rest):
    """Bastions A, B, C and so on, each a form or the centre of a 320 p square; roads 1, 2 and so on."""
    forms = [place if isinstance(place, Form) else Rectangle(place) for place in places]
    routes = tuple(Route(f"Road {n}", tuple(map(complex, points))) for n, points in enumerate(roads, 1))
    return Layout("Test", bastions=tuple(map(Bastion, "ABCDEFGH", forms)), roads=routes, **rest)


def faults(layout, rule=None):
    """Each breach, or each of one rule, as its id, subjects and distance."""
    return [
        (breach.rule, "+".join(sorted(breach.subjects)), breach.by and round(breach.by, 3))
        for breach in check(layout).breaches
        if rule in (None, breach.rule)
    ]


def chain(layout):
    return " ".join(
        str(round(post.length)) if post.kind == "wall" else post.kind[0].upper() for post in check(layout).posts
    )


def northward(x):
    return x, x + 2400j
