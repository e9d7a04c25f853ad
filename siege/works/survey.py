"""What follows from where the bastions stand: the ends, the base edge, the neighbours and their gaps."""

from functools import cached_property, lru_cache
from itertools import combinations, pairwise, permutations
from math import hypot

from msgspec import Struct

from siege.table.measures import BW
from siege.table.shapes import Point, dot, unit
from siege.table.surface import Edge, Table
from siege.works.findings import Limit
from siege.works.forms import SLACK, Form, clearance, separation
from siege.works.layout import Layout, Route, Within, along, from_edge, side_edges
from siege.works.wall import Wall

NEAR = 600.0
LEVEL = 1.0
"""Two bastions this close along the wall have no order."""


def on_table(layout: Layout, form: Form) -> list[Limit]:
    return [Limit("on-table", edge, "nearest", from_edge(form, layout.table, edge), 0.0, False) for edge in Edge]


def near_edge(layout: Layout, form: Form, edge: Edge) -> Limit:
    if layout.within is Within.WHOLLY:
        return Limit("near-two-edges", edge, "furthest", _furthest(layout.table, form, edge), NEAR, True)
    return Limit("near-two-edges", edge, "nearest", from_edge(form, layout.table, edge), NEAR, True)


def _by_nearness(layout: Layout, form: Form) -> list[Limit]:
    """No move brings a bastion nearer to two opposite edges, so the one facing the nearest comes last."""
    first, *rest = sorted([near_edge(layout, form, edge) for edge in Edge], key=lambda near: near.value)
    facing = first.edge.opposite
    return [first, *sorted(rest, key=lambda near: near.edge is facing and near.excess > SLACK)]


def own_half(layout: Layout, form: Form, base: Edge) -> Limit:
    table = layout.table
    return Limit("own-half", base, "furthest", _furthest(table, form, base), table.across(base) / 2, True)


def city_room(layout: Layout, form: Form, base: Edge) -> Limit:
    """Whichever of the rule's two limits is the tighter."""
    nearest = Limit("city-room", base, "nearest", from_edge(form, layout.table, base), BW, False)
    centre = Limit("city-room", base, "centre", layout.table.distance(form.centre, base), 2 * BW, False)
    return centre if centre.excess > nearest.excess + SLACK else nearest


def edge_limits(layout: Layout, form: Form, base: Edge, side: Edge | None) -> list[Limit]:
    """All that binds one bastion once the base edge is known. `side` is the side edge that it ends the wall at."""
    near = [near_edge(layout, form, edge) for edge in (base, side)] if side else []
    return [*on_table(layout, form), own_half(layout, form, base), city_room(layout, form, base), *near]


def suits(layout: Layout, form: Form, base: Edge, side: Edge | None = None) -> bool:
    return all(limit.excess <= SLACK for limit in edge_limits(layout, form, base, side))


@lru_cache(maxsize=2048)
def _furthest(table: Table, form: Form, edge: Edge) -> float:
    return table.distance(form.centre, edge) + form.reach(edge.inward)


@lru_cache(maxsize=256)
def _stops_short(road: Route, table: Table, edge: Edge) -> bool:
    return min(table.distance(at, edge) for at in road.points) > SLACK


class Survey(Struct, frozen=True, dict=True):
    """Bastions go by their place in the layout. Each thing is worked out when it is first asked for."""

    layout: Layout

    @cached_property
    def forms(self) -> list[Form]:
        return [bastion.form for bastion in self.layout.bastions]

    @cached_property
    def furthest(self) -> list[tuple[int, int]]:
        """The pair whose centres are furthest apart, or all the pairs that tie."""
        centres = [form.centre for form in self.forms]
        apart = {(a, b): abs(centres[a] - centres[b]) for a, b in combinations(range(len(centres)), 2)}
        most = max(apart.values(), default=0.0)
        return [pair for pair, distance in apart.items() if distance >= most - SLACK]

    @cached_property
    def nearness(self) -> dict[int, list[Limit]]:
        """For each bastion that is beyond doubt an end, its distance from every edge, its nearest corner's first."""
        ends = [end for pair in self.furthest[:1] for end in pair if all(end in tied for tied in self.furthest)]
        return {end: _by_nearness(self.layout, self.forms[end]) for end in ends}

    @cached_property
    def to_corners(self) -> dict[int, list[Limit]]:
        """The limits that each end has yet to meet, for the two to stand at one base edge with the least moving.

        An end's nearest corner may be the other's, or the one opposite. An end that is in a corner stays there,
        and an edge that the roads reach is preferred.
        """
        layout, ways = self.layout, []
        short = [
            {limit.edge: limit.excess for limit in near if limit.excess > SLACK} for near in self.nearness.values()
        ]
        for base in layout.base_edges:
            astray = any(_stops_short(road, layout.table, base) for road in layout.roads)
            for sides in permutations(side_edges(base)):
                moves = [hypot(by.get(base, 0), by.get(side, 0)) for by, side in zip(short, sides, strict=False)]
                ways.append((-moves.count(0), astray, sum(moves), base, sides))
        *_, base, sides = min(ways)
        return {
            end: [limit for limit in near if limit.edge in (base, side) and limit.excess > SLACK]
            for (end, near), side in zip(self.nearness.items(), sides, strict=False)
        }

    @cached_property
    def shared_edges(self) -> list[Edge] | None:
        """The edges that both ends are near; None unless there are two ends, each near two edges."""
        near = [[limit.edge for limit in limits if limit.excess <= SLACK] for limits in self.nearness.values()]
        if len(near) < 2 or min(map(len, near)) < 2:
            return None
        return [edge for edge in Edge if edge in near[0] and edge in near[1]]

    @cached_property
    def base_edge(self) -> Edge | None:
        shared = self.shared_edges or []
        return shared[0] if len(shared) == 1 and shared[0] in self.layout.base_edges else None

    @cached_property
    def course(self) -> Point:
        """The direction from one end to the other."""
        a, b = self.furthest[0]
        line = (self.forms[b].centre - self.forms[a].centre) or 1
        ahead = along(self.base_edge) if self.base_edge else 1 + 1j
        return unit(line if dot(line, ahead) >= 0 else -line)

    @cached_property
    def chain(self) -> tuple[int, ...]:
        """The bastions in order from end to end; none while the ends are in doubt."""
        if len(self.furthest) != 1:
            return ()
        return tuple(sorted(range(len(self.forms)), key=lambda index: dot(self.forms[index].centre, self.course)))

    @cached_property
    def gaps(self) -> dict[tuple[int, int], float]:
        """Between neighbours; negative where they overlap."""
        return {(a, b): separation(self.forms[a], self.forms[b])[0] for a, b in pairwise(self.chain)}

    @cached_property
    def level(self) -> list[tuple[int, int]]:
        """Neighbours that have no clear order."""
        forms = self.forms
        return [(a, b) for a, b in self.gaps if dot(forms[b].centre - forms[a].centre, self.course) <= LEVEL + SLACK]

    @cached_property
    def crowded(self) -> dict[tuple[int, int], float]:
        """Neighbours with no room for a gate, and other pairs that overlap, with their gaps."""
        found = {pair: gap for pair, gap in self.gaps.items() if gap < BW - SLACK}
        for a, b in combinations(range(len(self.forms)), 2):
            if not self.forms[a].bounds.meets(self.forms[b].bounds):
                continue
            strangers = (a, b) not in self.gaps and (b, a) not in self.gaps
            if strangers and (gap := clearance(self.forms[a], self.forms[b])) < -SLACK:
                found[a, b] = gap
        return found

    @cached_property
    def wall(self) -> Wall | None:
        return Wall(self.layout, self.base_edge, self.chain) if self.base_edge and not self.crowded else None
