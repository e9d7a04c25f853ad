"""The handles on a selected part, and what pulling each one does to it."""

from cmath import phase
from collections.abc import Callable
from enum import Enum, auto
from itertools import pairwise
from math import degrees
from typing import NamedTuple

from msgspec.structs import replace

from siege.table.shapes import Line, Point, heading
from siege.ui.workshop.draft import Unfit
from siege.works.editing import points_of
from siege.works.forms import Circle, Form, Outline, Rectangle
from siege.works.layout import MOST_POINTS, Bastion, Part, Route

SMALLEST = 20.0
"""Paces across, so that there is always something to take hold of."""


class Pull(Enum):
    SIZE = auto()
    TURN = auto()
    POINT = auto()
    NEW_POINT = auto()


class Grip(NamedTuple):
    """`number` is the corner that it moves, or that it would become."""

    pull: Pull
    at: Point
    number: int = 0


def with_points(part: Part, points: Line) -> Part:
    """Raises `Unfit` if they make no road or outline."""
    if len(points) > MOST_POINTS:
        raise Unfit(f"A shape has at most {MOST_POINTS:,} points.")
    if isinstance(part, Route):
        if len(points) < 2 or any(abs(b - a) < 1 for a, b in pairwise(points)):
            raise Unfit("A road needs two points or more, each apart from the next.")
        return replace(part, points=points)
    try:
        return replace(part, form=Outline.through(points, convex=isinstance(part, Bastion)))
    except ValueError as error:
        raise Unfit(f"That will not do: {error}.") from None


def grips(part: Part, gap: float) -> list[Grip]:
    """`gap` is the room, in paces, that one grip needs from the next."""
    points = points_of(part)
    found = [Grip(Pull.POINT, point, n) for n, point in enumerate(points)]
    legs = pairwise(points if isinstance(part, Route) else (*points, *points[:1]))
    found += [Grip(Pull.NEW_POINT, (a + b) / 2, n) for n, (a, b) in enumerate(legs, 1) if abs(b - a) > 2.5 * gap]
    if isinstance(part, Route):
        return found
    form = part.form
    if isinstance(form, Circle):
        return [Grip(Pull.SIZE, form.centre + heading(angle) * form.radius) for angle in range(45, 360, 90)]
    if isinstance(form, Rectangle):
        found, up = [Grip(Pull.SIZE, corner) for corner in form.corners], 1j * heading(form.angle)
    else:
        found, up = [*found, Grip(Pull.SIZE, form.centre + heading(-45) * (form.reach(heading(-45)) + 1.5 * gap))], 1j
    return [*found, Grip(Pull.TURN, form.centre + up * (form.reach(up) + 2 * gap))]


def pulled(part: Part, grip: Grip, to: Point, rounded: Callable[[float], float], notch: float) -> Part:
    """`rounded` gives a length as a round figure, and turns go by `notch` degrees. Raises `Unfit`."""
    if isinstance(part, Route) or grip.pull in (Pull.POINT, Pull.NEW_POINT):
        points = points_of(part)
        return with_points(part, (*points[: grip.number], to, *points[grip.number + (grip.pull is Pull.POINT) :]))
    form = part.form
    start, end = grip.at - form.centre, to - form.centre
    if grip.pull is Pull.SIZE:
        return replace(part, form=_resized(form, start, end, rounded))
    angle = form.angle if isinstance(form, Rectangle) else 0.0
    return replace(part, form=form.turned(round((angle + degrees(phase(end / start))) / notch) * notch - angle))


def _resized(form: Form, start: Point, end: Point, rounded: Callable[[float], float]) -> Form:
    """About its centre, which the wall runs through."""
    if isinstance(form, Circle):
        return replace(form, diameter=max(rounded(2 * abs(end)), SMALLEST))
    if isinstance(form, Rectangle):
        size = 2 * end / heading(form.angle)
        return replace(form, size=(max(rounded(abs(size.real)), SMALLEST), max(rounded(abs(size.imag)), SMALLEST)))
    return form.scaled(max(abs(end) / abs(start), SMALLEST / form.box[1]))
