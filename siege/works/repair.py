"""The nearest legal layout."""

from collections.abc import Hashable, Iterator, Sequence
from enum import StrEnum
from itertools import product
from math import ceil, floor, inf
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from siege.table.measures import BW
from siege.table.shapes import Point
from siege.table.surface import Edge
from siege.works.bastion_rules import MOST_GIRTH, least_bastions, size_faults
from siege.works.effort import Effort, heft
from siege.works.forms import SLACK, Form, Rectangle
from siege.works.layout import Bastion, Group, Layout, Part, Ref, Route, along, side_edges
from siege.works.mending import mended_piece, mended_roads
from siege.works.placement import breaches, is_legal
from siege.works.region import grid_for, reason
from siege.works.settling import settled
from siege.works.survey import NEAR, Survey, suits
from siege.works.tracing import Tracer

_DRASTIC = 10_000.0
"""What it costs, against paces moved, to resize, add, remove or re-lay something."""

NODES = 10_000
"""For each stage of the search."""


class _Efforts(NamedTuple):
    """Each stage has its own, so that one that is hopeless does not starve the next."""

    bastions: Effort
    alone: Effort
    roads: Effort
    terrain: Effort


class Deed(StrEnum):
    MOVED = "moved"
    RESIZED = "resized"
    RELAID = "relaid"
    ADDED = "added"
    REMOVED = "removed"


class Change(Struct, frozen=True):
    """One part before and after. A bastion that is resized may have a `shift` as well."""

    deed: Deed
    name: str
    before: Part | None
    after: Part | None
    shift: Point = 0j


class Repair(Struct, frozen=True):
    """It is legal even if the search was `cut_short`, but a nearer layout may have been missed."""

    layout: Layout
    changes: tuple[Change, ...] = ()
    cut_short: bool = False

    @property
    def moved(self) -> float:
        """In all."""
        return sum(abs(change.shift) for change in self.changes)

    @property
    def cost(self) -> float:
        return self.moved + _DRASTIC * sum(change.deed is not Deed.MOVED for change in self.changes)


def fix(layout: Layout, nodes: float = NODES) -> Repair | None:
    """Moves things as little as it can, and does more only where no move will serve. A legal layout is left alone.

    None if it finds no way, as with more bastions than the table has room for, or none within so many `nodes`.
    """
    if is_legal(layout):
        return Repair(layout)
    if len(layout.bastions) * 2 * BW - BW > max(layout.table.width, layout.table.depth):
        return None
    whole = _made_up(_reformed(layout, [_well_sized(bastion.form) for bastion in layout.bastions]))
    # Nobody minds where a new bastion goes.
    weights = [1.0 if index < len(layout.bastions) else 0.01 for index in range(len(whole.bastions))]
    efforts = _Efforts(*(Effort(nodes) for _ in _Efforts._fields))
    for trial in _ever_smaller(whole):
        if efforts.bastions.is_spent:
            break
        if trial is not whole and settled(trial, weights, True, efforts.bastions):
            trial = _regrown(trial, whole, weights, Effort(nodes))
        if found := list(_repairs(layout, trial, weights, efforts)):
            best = _rounded(min(found, key=lambda repair: repair.cost), Effort(nodes / 4))
            return replace(best, cut_short=any(effort.is_spent for effort in efforts))
    return None


def _repairs(original: Layout, layout: Layout, weights: list[float], efforts: _Efforts) -> Iterator[Repair]:
    """The least that the rules on bastions ask comes first. If that is not enough, the ways of doing more."""
    least = inf
    for gates in (False, True):
        bare = settled(layout, weights, gates, efforts.bastions)
        if bare is None:
            break
        if repair := _fitted(original, bare, efforts):
            yield repair
            least = min(least, repair.cost)
            if not gates and is_legal(bare):
                return
    if least == inf or len(layout.roads) not in (0, len(layout.bastions) - 1):
        return
    for index, bastion in enumerate(layout.bastions):
        moved = _moved_alone(layout, index, least, efforts.alone)
        if moved is not None and (repair := _fitted(original, layout.placed(index, moved), efforts)):
            yield repair
            least = min(least, abs(moved - bastion.form.centre))


def _moved_alone(layout: Layout, index: int, within: float, effort: Effort) -> Point | None:
    """Only ground that the edge rules allow is searched, for those base edges that suit all the others."""
    form, nodes = layout.bastions[index].form, heft(layout)
    others = [bastion.form for n, bastion in enumerate(layout.bastions) if n != index]

    def fault(centre: Point) -> Hashable:
        effort.affords(nodes)
        return reason(next(breaches(Survey(layout.placed(index, centre))), None))

    places: list[tuple[Edge, Edge | None]] = []
    for base in (base for base in layout.base_edges if all(suits(layout, other, base) for other in others)):
        unheld = [side for side in side_edges(base) if not any(suits(layout, other, base, side) for other in others)]
        if len(unheld) < 2:
            places.append((base, unheld[0] if unheld else None))
    if not places or effort.is_spent:
        return None
    grid = [
        (low, high)
        for low, high in grid_for(layout, index, (4, 12, 30, 70))
        if effort.affords(0.1) and any(suits(layout, form.at((low + high) / 2), *place) for place in places)
    ]
    return Tracer(fault).nearest(form.centre, grid, within, effort)


def _fitted(original: Layout, layout: Layout, efforts: _Efforts) -> Repair | None:
    """With the roads and terrain made to suit the bastions."""
    wall = Survey(layout).wall
    if wall is None:
        return None
    roads = mended_roads(wall, efforts.roads)
    layout = replace(layout, roads=tuple(road for road in roads if road))
    survey = Survey(layout)
    terrain = [mended_piece(survey, piece, efforts.terrain) for piece in layout.terrain]
    layout = replace(layout, terrain=tuple(piece for piece in terrain if piece))
    if not is_legal(layout):
        return None
    pairs = (original.bastions, layout.bastions), (original.roads, roads), (original.terrain, terrain)
    return Repair(layout, tuple(change for before, after in pairs for change in _changes(before, after)))


def _changes(before: Sequence[Part], after: Sequence[Part | None]) -> Iterator[Change]:
    for old, new in zip(before, after, strict=False):
        if new is None:
            yield Change(Deed.REMOVED, old.name, old, None)
        elif new != old:
            yield _change(old, new)
    yield from (Change(Deed.ADDED, new.name, None, new) for new in after[len(before) :] if new)


def _change(old: Part, new: Part) -> Change:
    if isinstance(old, Route) or isinstance(new, Route):
        assert isinstance(old, Route) and isinstance(new, Route)
        shifts = [b - a for a, b in zip(old.points, new.points, strict=False)]
        if len(old.points) == len(new.points) and all(abs(shift - shifts[0]) < SLACK for shift in shifts):
            return Change(Deed.MOVED, old.name, old, new, shifts[0])
        return Change(Deed.RELAID, old.name, old, new)
    deed = Deed.MOVED if new.form.at(old.form.centre) == old.form else Deed.RESIZED
    return Change(deed, old.name, old, new, new.form.centre - old.form.centre)


def _rounded(repair: Repair, effort: Effort) -> Repair:
    """With shifts of whole paces, or tenths, wherever that is legal and hardly further."""
    layout, changes, spare, nodes = repair.layout, list(repair.changes), 0.3, heft(repair.layout)
    for n, change in enumerate(changes):
        if not change.shift or change.before is None or change.after is None:
            continue
        ref = next(ref for ref in layout.refs if layout.part(ref) is change.after)
        for shift in _round_shifts(change.shift):
            if abs(shift) - abs(change.shift) > spare or not effort.affords(nodes):
                continue
            part = change.after.shifted(shift - change.shift)
            if is_legal(tidier := layout.replaced(ref, part)):
                layout, changes[n] = tidier, replace(change, after=part, shift=shift)
                spare -= abs(shift) - abs(change.shift)
                break
    return Repair(layout, tuple(change for change in changes if change.shift or change.deed is not Deed.MOVED))


def _round_shifts(shift: Point) -> Iterator[Point]:
    for parts in (1, 10, 100):
        xs, ys = ({floor(axis * parts), ceil(axis * parts)} for axis in (shift.real, shift.imag))
        yield from sorted((complex(x, y) / parts for x, y in product(xs, ys)), key=lambda near: abs(near - shift))


def _reformed(layout: Layout, forms: list[Form]) -> Layout:
    for index, form in enumerate(forms):
        layout = layout.reformed(Ref(Group.BASTION, index), form)
    return layout


def _well_sized(form: Form) -> Form:
    """Its own shape, larger or smaller, if that will do; or else the nearest rectangle that will."""
    if not size_faults(form):
        return form
    length, width = form.box
    if not size_faults(scaled := form.scaled(max(BW / width, min(1, MOST_GIRTH / (length + width))))):
        return scaled
    width = min(max(width, BW), MOST_GIRTH / 2)
    length = min(max(length, width), 2 * width, MOST_GIRTH - width)
    if isinstance(form, Rectangle):
        return replace(form, size=(length, width) if form.size[0] >= form.size[1] else (width, length))
    return Rectangle(form.centre, (length, width))


def _made_up(layout: Layout) -> Layout:
    """With enough bastions: new ones take the places in an even row that the others leave."""
    count, table = least_bastions(layout), layout.table
    centres = [bastion.form.centre for bastion in layout.bastions]
    if len(centres) >= count:
        return layout
    base = min(layout.base_edges, key=lambda edge: sum(table.distance(centre, edge) for centre in centres))
    row = along(base) * (table.length(base) - 5 * BW)
    places = [table.middle(base) + base.inward * NEAR + row * (n / (count - 1) - 0.5) for n in range(count)]
    for centre in centres:
        places.remove(min(places, key=lambda place: abs(place - centre)))
    for place in places:
        layout = layout.added(Bastion(layout.fresh_name("Bastion"), Rectangle(place)))
    return layout


def _ever_smaller(layout: Layout) -> Iterator[Layout]:
    """As it is, then with its largest bastions cut down step by step, in case they fit nowhere."""
    yield layout
    forms = [bastion.form for bastion in layout.bastions]
    most = max(form.extent for form in forms)
    while (most := most * 0.8) > BW:
        yield _reformed(layout, [_well_sized(f.scaled(most / f.extent)) if f.extent > most else f for f in forms])
    yield _reformed(layout, [Rectangle(form.centre, (BW, BW)) for form in forms])


def _regrown(small: Layout, whole: Layout, weights: list[float], effort: Effort) -> Layout:
    """With every bastion that need not have been cut down as it was."""
    for index, bastion in enumerate(whole.bastions):
        larger = small.replaced(Ref(Group.BASTION, index), bastion)
        if larger != small and settled(larger, weights, True, effort):
            small = larger
    return small
