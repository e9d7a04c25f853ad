"""Moving bastions as little as possible to satisfy the rules on bastions, whatever the roads and terrain."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, combinations, pairwise, permutations
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from siege.table.measures import BW
from siege.table.shapes import Point, dot, unit
from siege.table.surface import Edge
from siege.works.effort import Effort, heft
from siege.works.findings import Limit
from siege.works.forms import SLACK, Form, clearance, separation
from siege.works.layout import Layout, along, side_edges
from siege.works.least_shift import least_shift
from siege.works.survey import LEVEL, Survey, edge_limits
from siege.works.wall import Wall
from siege.works.wall_rules import gate_excesses


def space_evenly(layout: Layout) -> Layout:
    """The middle bastions slid along the wall until all the gaps are equal. The ends stay, and so does any bow.

    Where sliding cannot make them equal, as when one stands far out from the rest, nothing moves.
    """
    survey = Survey(layout)
    chain = survey.chain
    if len(chain) < 3:
        return layout
    row = evened([survey.forms[index] for index in chain], survey.course)
    even = with_centres(layout, {index: form.centre for index, form in zip(chain, row, strict=True)})
    after = Survey(even)
    gaps = after.gaps.values()
    return even if after.chain in (chain, chain[::-1]) and max(gaps) - min(gaps) < 1 else layout


def evened(forms: list[Form], course: Point, rounds: int = 30) -> list[Form]:
    """A row with its middle ones slid that way or back, to make its gaps equal."""
    first, last = forms[0], forms[-1]
    step = (last.centre - first.centre) / (len(forms) - 1)
    shifts = [dot(first.centre + step * n - form.centre, course) for n, form in enumerate(forms)][1:-1]
    for _ in range(rounds):
        forms = [first, *(f.at(f.centre + course * by) for f, by in zip(forms[1:-1], shifts, strict=True)), last]
        gaps = [separation(a, b)[0] for a, b in pairwise(forms)]
        if max(gaps) - min(gaps) < SLACK / 10:
            break
        shifts = list(accumulate(sum(gaps) / len(gaps) - gap for gap in gaps[:-1]))
    return forms


def with_centres(layout: Layout, centres: dict[int, Point]) -> Layout:
    for index, centre in centres.items():
        layout = layout.placed(index, centre)
    return layout


class _Scheme(Struct, frozen=True):
    """A guess at the base edge and the order of the bastions, and which of them may move."""

    layout: Layout
    base: Edge
    chain: tuple[int, ...]
    free: tuple[int, ...]

    def limits(self, index: int, form: Form) -> list[Limit]:
        sides = dict(zip((self.chain[0], self.chain[-1]), side_edges(self.base), strict=True))
        return edge_limits(self.layout, form, self.base, sides.get(index))

    def boxed(self, index: int, form: Form) -> Form:
        """Moved the least that the edge rules ask."""
        over = sorted((limit for limit in self.limits(index, form) if limit.excess > SLACK), key=lambda x: x.excess)
        worst = {abs(limit.edge.inward.real): limit.move for limit in over}
        return form.at(form.centre + sum(worst.values()))

    def start(self) -> dict[int, Point]:
        """A rough answer to improve on."""
        forms = [self.boxed(index, self.layout.bastions[index].form) for index in self.chain]
        row = dict(zip(self.chain, evened(forms, along(self.base), 10), strict=True))
        return {index: row[index].centre for index in self.free}

    def straight(self) -> dict[int, Point]:
        """A row from end to end. It may be far from the nearest answer, but it is nearly always legal."""
        forms = [self.layout.bastions[index].form for index in self.chain]
        first, last = (self.boxed(self.chain[end], forms[end]).centre for end in (0, -1))
        row = [form.at(first + (last - first) * n / (len(forms) - 1)) for n, form in enumerate(forms)]
        row = evened([*map(self.boxed, self.chain, row)], along(self.base))
        return {index: form.centre for index, form in zip(self.chain, row, strict=True)}

    def excesses(self, centres: list[Point], gates: bool, effort: Effort) -> list[float]:
        """How far the layout is past each limit, with the free bastions at those centres."""
        layout = with_centres(self.layout, dict(zip(self.free, centres, strict=True)))
        row = [layout.bastions[index].form for index in self.chain]
        found = [limit.excess for index in self.free for limit in self.limits(index, layout.bastions[index].form)]
        gaps = [separation(a, b)[0] for a, b in pairwise(row)]
        found += [BW - gap for gap in gaps]
        found += [one - other - layout.spacing_tolerance for one, other in permutations(gaps, 2)]
        span = (row[-1].centre - row[0].centre) or 1
        found += [LEVEL + 10 * SLACK - dot(b.centre - a.centre, unit(span)) for a, b in pairwise(row)]
        for a, b in combinations(range(len(row)), 2):
            if b - a < len(row) - 1:
                found.append(abs(row[b].centre - row[a].centre) + 10 * SLACK - abs(span))
            if b - a > 1:
                found.append(-clearance(row[a], row[b]))
        if gates:
            wall = Wall(layout, self.base, self.chain)
            found += [excess for gate in wall.gates for excess, _, _ in gate_excesses(wall, gate)]
        effort.affords(heft(layout) / 2 + len(found) / 100)
        return found


def settled(layout: Layout, weights: Sequence[float], gates: bool, effort: Effort) -> Layout | None:
    """`weights` is the cost of moving each bastion a pace. With `gates`, a gate must fit the middle of each stretch."""
    bare = replace(layout, roads=(), terrain=())
    homes = [bastion.form.centre for bastion in layout.bastions]

    def cost(centres: dict[int, Point]) -> float:
        return sum(abs(centre - homes[index]) * weights[index] for index, centre in centres.items())

    def improved(scheme: _Scheme, start: dict[int, Point]) -> tuple[dict[int, Point], float]:
        excesses, free = partial(scheme.excesses, gates=gates, effort=effort), scheme.free
        found = least_shift(
            excesses, [homes[i] for i in free], [start[i] for i in free], [weights[i] for i in free], effort
        )
        centres = dict(zip(free, found, strict=True)) if found else {}
        return centres, cost(centres) if found else inf

    best: dict[int, Point] = {}
    least, tries = inf, 0
    starts = [(scheme, scheme.start()) for scheme in _schemes(bare) if effort.affords(3 * heft(bare))]
    # One bastion alone is tried first, so that it wins a tie with several that share the move.
    for scheme, start in sorted(starts, key=lambda each: (len(each[0].free), cost(each[1]))):
        floor = cost({index: scheme.boxed(index, layout.bastions[index].form).centre for index in scheme.free})
        if floor > least - 0.1 or tries >= (3 if best else 8) or effort.is_spent:
            continue
        tries += len(scheme.free) > 1
        if (found := improved(scheme, start))[1] < least - 0.1:
            best, least = found
    if not best:
        rows = [(scheme, scheme.straight()) for scheme in (_as_it_stands(bare, base) for base in bare.base_edges)]
        best, _ = improved(*min(rows, key=lambda row: cost(row[1])))
    moved = {index: centre for index, centre in best.items() if abs(centre - homes[index]) > 1e-6}
    return with_centres(layout, moved) if best else None


def _as_it_stands(layout: Layout, base: Edge) -> _Scheme:
    everyone = tuple(range(len(layout.bastions)))
    order = sorted(everyone, key=lambda index: dot(layout.bastions[index].form.centre, along(base)))
    return _Scheme(layout, base, tuple(order), everyone)


def _schemes(layout: Layout) -> Iterator[_Scheme]:
    """The order as it stands along each edge, and every order that taking one bastion out of turn gives."""
    forms = [bastion.form for bastion in layout.bastions]
    everyone = tuple(range(len(forms)))
    for base in layout.base_edges:
        order = _as_it_stands(layout, base).chain
        chains = {order: None}
        for mover in order if len(order) <= 8 else ():
            rest = [index for index in order if index != mover]
            for slot in everyone:
                alone = _Scheme(layout, base, (*rest[:slot], mover, *rest[slot:]), (mover,))
                chains[alone.chain] = None
                if all(limit.excess <= SLACK for index in rest for limit in alone.limits(index, forms[index])):
                    yield alone
        yield from (_Scheme(layout, base, chain, everyone) for chain in chains)
