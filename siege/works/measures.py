"""Every distance that the placement rules measure, to be drawn on the table."""

from collections.abc import Iterator

from siege.works.bastion_rules import tape
from siege.works.findings import Limit, Measure, bastion_refs
from siege.works.forms import SLACK, link
from siege.works.layout import Group, Ref
from siege.works.placement import Verdict
from siege.works.survey import Survey, city_room, on_table, own_half
from siege.works.wall_rules import gap_to_works


def measures(verdict: Verdict, focus: Ref | None = None) -> list[Measure]:
    """The ends' distances from their edges, the gaps, and whatever fails. A part in focus shows all of its own too."""
    survey = verdict.survey
    found = list(_from_edges(survey, focus))
    for (a, b), gap in survey.gaps.items():
        crowded = (a, b) in survey.crowded
        rule = "even-spacing" if len(survey.gaps) > 1 and not crowded else "room-for-gate"
        ends = link(survey.forms[a], survey.forms[b])
        uneven = any(breach.rule == rule and ends in breach.marks for breach in verdict.breaches)
        found.append(Measure(rule, bastion_refs(a, b), *ends, max(gap, 0.0), not (crowded or uneven)))
    if survey.wall:
        at_fault = [breach.parts[0] for breach in verdict.breaches if breach.rule == "clear-ground"]
        for ref in dict.fromkeys((*at_fault, focus)):
            if ref and ref.group is Group.TERRAIN and (gap_measure := gap_to_works(survey.wall, ref.index)):
                found.append(gap_measure)
    return found


def _from_edges(survey: Survey, focus: Ref | None) -> Iterator[Measure]:
    layout, base = survey.layout, survey.base_edge
    for index, form in enumerate(survey.forms):
        near = survey.nearness.get(index, [])[:2]
        limits: list[Limit] = [limit for limit in on_table(layout, form) if limit.excess > SLACK]
        if base:
            depths = city_room(layout, form, base), own_half(layout, form, base)
            limits += [limit for limit in depths if limit.excess > SLACK or focus == Ref(Group.BASTION, index)]
        # Where two rules lay the same tape, one that fails is the one to show.
        tapes = {(limit.edge, limit.part): limit for limit in sorted(limits + near, key=lambda x: x.excess > SLACK)}
        for limit in tapes.values():
            start, end = tape(form, limit)
            value = limit.value
            if limit.rule == "own-half":
                start, value = start + limit.edge.inward * limit.bound, abs(limit.excess)
            yield Measure(limit.rule, bastion_refs(index), start, end, value, limit.excess <= SLACK)
