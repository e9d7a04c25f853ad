"""Cutting a wall into its chain of posts."""

from cmath import phase
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from math import tau

from siege.table.measures import BW, TOUCH
from siege.table.shapes import Line, Point, cross
from siege.works.forms import SLACK, Form
from siege.works.posts import THICKNESS, Kind, Post, Works
from siege.works.wall import Gate, Run, Wall

SECTION = 4 * BW


def sections(length: float) -> list[float]:
    """The sections in so much wall, in the order that they are measured. None at all means blank wall."""
    whole = max(int((length + SLACK) // SECTION), 0)
    left = length - whole * SECTION
    if left >= BW - SLACK:
        return [*[SECTION] * whole, left]
    return [*[SECTION] * (whole - 1), SECTION + left] if whole else []


def works_of(wall: Wall) -> Works:
    """In an illegal layout, a stretch may have no gate, or one that runs into a bastion."""
    gates = {gate.run: gate for gate in wall.gates}
    numbers: Counter[Kind] = Counter()
    posts = []
    for n, run in enumerate(wall.runs):
        gate = gates.get(n)
        given = wall.layout.roads[gate.road].gate if gate and gate.road is not None else ""
        for kind, start, end in _cuts(run, gate, backwards=n == 0):
            numbers[kind] += 1
            name = given if given and kind is Kind.GATE else f"{kind.title()} {numbers[kind]}"
            posts.append(_length_of_wall(kind, name, run, start, end))
        if n < len(wall.chain):
            bastion = wall.layout.bastions[wall.chain[n]]
            posts.append(_bastion(bastion.name, bastion.form, run, wall.runs[n + 1]))
    return Works(wall.base_edge, wall.line, wall.city, tuple(posts))


def _cuts(run: Run, gate: Gate | None, backwards: bool) -> Iterator[tuple[Kind, float, float]]:
    if gate:
        before, after = gate.mark - BW / 2, gate.mark + BW / 2
    else:
        before = after = run.length if backwards else 0.0
    marks = [before - distance for distance in accumulate(sections(before), initial=0.0)]
    yield from ((Kind.WALL, start, end) for start, end in pairwise(reversed(marks)))
    if gate:
        yield Kind.GATE, before, after
    marks = list(accumulate(sections(run.length - after), initial=after))
    yield from ((Kind.WALL, start, end) for start, end in pairwise(marks))


def _length_of_wall(kind: Kind, name: str, run: Run, start: float, end: float) -> Post:
    a, b, out = run.point(start), run.point(end), run.outward * (THICKNESS / 2)
    if cross(run.direction, run.outward) > 0:
        a, b = b, a
    outer, inner = (a + out, b + out), (b - out, a - out)
    return Post(kind, name, (*outer, *inner), outer, inner)


@lru_cache(maxsize=128)
def _bastion(name: str, form: Form, before: Run, after: Run) -> Post:
    left, right = _face(form, after.direction, -before.direction), _face(form, -before.direction, after.direction)
    outer, inner = (left, right) if cross(after.direction, after.outward) > 0 else (right, left)
    outline = form.corners if form.radius else tuple(form.centre + corner for corner in form.core)
    return Post(Kind.BASTION, name, outline, outer, inner)


def _face(form: Form, first: Point, last: Point) -> Line:
    """The outline that is in the open, anticlockwise from the wall that leaves one way to the other wall."""

    def turn(offset: Point) -> float:
        return phase(offset / first) % tau

    def meeting(way: Point, aside: float) -> Point:
        # The tip of a small, sharp bastion can be thinner than the wall.
        aside *= min(THICKNESS / 2, 0.95 * form.reach(way * 1j * aside))
        return way * complex(form.exit(way, aside), aside)

    start, end = meeting(first, 1), meeting(last, -1)
    if not turn(start) < turn(end) < turn(last):
        # The walls close on each other before they are out of the bastion.
        start, end = first * form.exit(first), last * form.exit(last)
    offsets = [corner - form.centre for corner in form.corners] if form.radius else form.core
    span = phase(end / start) % tau
    between = sorted(
        (angle, n)
        for n, offset in enumerate(offsets)
        if (angle := phase(offset / start) % tau) < span and min(abs(offset - start), abs(offset - end)) > 50 * TOUCH
    )
    return tuple(form.centre + offset for offset in (start, *(offsets[n] for _, n in between), end))
