"""The rules on where bastions stand."""

from collections.abc import Iterator

from siege.table.measures import BW
from siege.table.shapes import Point
from siege.works.findings import Breach, Limit, bastion_refs, ring
from siege.works.forms import SLACK, Form, link, separation
from siege.works.layout import Layout
from siege.works.survey import NEAR, Survey, city_room, on_table, own_half

MOST_GIRTH = 9 * BW
"""A bastion's length plus its width."""


def least_bastions(layout: Layout) -> int:
    return 4 if layout.is_big else 2


def tape(form: Form, limit: Limit) -> tuple[Point, Point]:
    """Where a tape lies to measure a limit: from the edge to the bastion."""
    inward = limit.edge.inward
    end = form.centre if limit.part == "centre" else sum(form.face(inward if limit.part == "furthest" else -inward)) / 2
    return end - inward * limit.value, end


def size_faults(form: Form) -> list[tuple[float, str]]:
    """How far a bastion is past each limit of size that it breaks."""
    length, width = form.box
    excesses = (
        (BW - width, "narrow"),
        (length - 2 * width, "long for its width"),
        (length + width - MOST_GIRTH, "large"),
    )
    return [(by, fault) for by, fault in excesses if by > SLACK]


def bastion_count(survey: Survey) -> Iterator[Breach]:
    least, count = least_bastions(survey.layout), len(survey.forms)
    if count < least:
        table = "A big table" if survey.layout.is_big else "The wall"
        yield Breach(
            "bastion-count", (), None, f"{table} needs at least {least} bastions and has {count}: add {least - count}."
        )


def bastion_size(survey: Survey) -> Iterator[Breach]:
    show = survey.layout.scale.show
    for index, form in enumerate(survey.forms):
        if faults := size_faults(form):
            words = " and ".join(f"{show(by)} too {fault}" for by, fault in faults)
            words = f"measures {show(form.box[0])} by {show(form.box[1])}, which is {words}."
            yield _breach(survey, "bastion-size", (index,), max(faults)[0], words, (ring(form.corners),))


def stays_on_table(survey: Survey) -> Iterator[Breach]:
    for index, form in enumerate(survey.forms):
        if over := [limit for limit in on_table(survey.layout, form) if limit.excess > SLACK]:
            edges = " and ".join(limit.edge for limit in over)
            yield _past(survey, index, over, f"hangs over the {edges} edge{'s' * (len(over) > 1)}")


def near_two_edges(survey: Survey) -> Iterator[Breach]:
    show = survey.layout.scale.show
    for index, limits in survey.nearness.items():
        if far := [limit for limit in limits[:2] if limit.excess > SLACK]:
            found = " and ".join(f"{show(limit.value)} from the {limit.edge} edge" for limit in far)
            reach = "reaches" if far[0].part == "furthest" else "is"
            words = f"{reach} {found}, and an end bastion must be within {show(NEAR)} of two"
            yield _past(survey, index, far, words, survey.to_corners[index])


def common_edge(survey: Survey) -> Iterator[Breach]:
    shared = survey.shared_edges
    if len(survey.furthest) > 1:
        words = "make pairs that tie for furthest apart, so the wall has no clear ends: move one of them."
    elif shared is None or survey.base_edge:
        return
    elif not shared:
        words = "are in opposite corners: move one to a corner that shares an edge with the other's."
    elif len(shared) > 1:
        words = f"are both near the {' and '.join(shared)} edges: move one to the next corner."
    else:
        words = f"share the {shared[0]} edge, and on a big table they must share a long one."
    ends = tuple(dict.fromkeys(end for pair in survey.furthest for end in pair))
    lines = tuple((survey.forms[a].centre, survey.forms[b].centre) for a, b in survey.furthest)
    yield _breach(survey, "common-edge", ends, None, words, lines)


def even_spacing(survey: Survey) -> Iterator[Breach]:
    if len(survey.chain) < 3:
        return
    layout, forms, show = survey.layout, survey.forms, survey.layout.scale.show
    for a, b in survey.level[:1]:
        words = "are level with each other along the wall, so neither comes first: move one sideways."
        yield _breach(survey, "even-spacing", (a, b), None, words, ((forms[a].centre, forms[b].centre),))
        return
    gaps = {pair: max(gap, 0.0) for pair, gap in survey.gaps.items()}
    wide, narrow = max(gaps, key=gaps.__getitem__), min(gaps, key=gaps.__getitem__)
    if (by := gaps[wide] - gaps[narrow] - layout.spacing_tolerance) > SLACK:
        first, second, third, fourth = (layout.bastions[index].name for index in (*wide, *narrow))
        # Gaps that tie are equally at fault, whichever end the wall is read from.
        pairs = [pair for worst in (wide, narrow) for pair in gaps if abs(gaps[pair] - gaps[worst]) <= SLACK / 2]
        parts = bastion_refs(*(index for pair in pairs for index in pair))
        yield Breach(
            "even-spacing",
            tuple(layout.part(ref).name for ref in parts),
            by,
            f"{first} and {second} are {show(gaps[wide])} apart, but {third} and {fourth} only {show(gaps[narrow])}. "
            f"Gaps may differ by {show(layout.spacing_tolerance)}: close the wide one or open the narrow one, "
            f"by {show(by)} altogether.",
            parts,
            tuple(link(forms[one], forms[other]) for one, other in pairs),
        )


def room_for_gate(survey: Survey) -> Iterator[Breach]:
    show = survey.layout.scale.show
    for (a, b), gap in survey.crowded.items():
        one, other = survey.forms[a], survey.forms[b]
        needed = (BW if (a, b) in survey.gaps else 0.0) - gap
        found = "overlap" if gap < -SLACK else f"are {show(gap)} apart, and a gate needs {show(BW)}"
        words = f"{found}: move them {show(needed)} further apart."
        move = -separation(one, other)[1] * needed
        yield _breach(survey, "room-for-gate", (a, b), needed, words, (link(one, other),), move)


def in_own_half(survey: Survey) -> Iterator[Breach]:
    if base := survey.base_edge:
        for index, form in enumerate(survey.forms):
            if (limit := own_half(survey.layout, form, base)).excess > SLACK:
                yield _past(survey, index, [limit], "is over the table's centre line")


def leaves_city_room(survey: Survey) -> Iterator[Breach]:
    show = survey.layout.scale.show
    if base := survey.base_edge:
        for index, form in enumerate(survey.forms):
            if (limit := city_room(survey.layout, form, base)).excess > SLACK:
                found = f"{'has its centre' if limit.part == 'centre' else 'is'} {show(limit.value)} from the base edge"
                yield _past(survey, index, [limit], f"{found}, and the city needs {show(limit.bound)}")


def _past(survey: Survey, index: int, limits: list[Limit], words: str, cure: list[Limit] | None = None) -> Breach:
    """A bastion that is too near to edges, or too far from them. It is sent within `cure`, or else within `limits`."""
    show, cure = survey.layout.scale.show, cure or limits
    ways = [f"{show(limit.excess)} {limit.edge if limit.at_most else limit.edge.opposite}" for limit in cure]
    why = "" if cure == limits else ", to the corner where it makes a wall with the other end"
    return _breach(
        survey,
        limits[0].rule,
        (index,),
        max(limit.excess for limit in limits),
        f"{words}: move it {' and '.join(ways)}{why}.",
        tuple(tape(survey.forms[index], limit) for limit in limits),
        sum(limit.move for limit in cure),
    )


def _breach(
    survey: Survey,
    rule: str,
    bastions: tuple[int, ...],
    by: float | None,
    words: str,
    marks: tuple[tuple[Point, ...], ...],
    move: Point | None = None,
) -> Breach:
    names = tuple(survey.layout.bastions[index].name for index in bastions)
    subject = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
    return Breach(rule, names, by, f"{subject} {words}", bastion_refs(*bastions), marks, move)
