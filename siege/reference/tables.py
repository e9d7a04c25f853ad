"""The tables of the rulebook, read off the engine."""

from collections.abc import Callable
from functools import cache
from itertools import groupby

from msgspec import Struct

from siege.battle.events import Outcome, Result
from siege.battle.odds import ROLLS
from siege.battle.outcomes import Blow, outcome
from siege.battle.troops import SPELLINGS, TROOPS, Arm
from siege.rome.pursuit import Pursuit
from siege.words.phrases import capitalised, joined

USUAL = tuple(SPELLINGS[arm.casefold()] for arm in Arm)
"""Each troop type on its usual base."""

_FATES = {
    Outcome.DESTROYED: ("destroyed", "by"),
    Outcome.FLEES: ("flees", "from"),
    Outcome.RECOILS: ("recoils", "from"),
    Outcome.NOTHING: ("stands", "against"),
}


class Chart(Struct, frozen=True):
    """`shares` are the widths of the columns, against each other."""

    title: str
    note: str
    heads: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    shares: tuple[float, ...]


def troop_chart() -> Chart:
    rows = []
    for troop in USUAL:
        kin = [other for other in TROOPS.values() if other.arm is troop.arm]
        depths = groupby(sorted(kin, key=lambda each: each.depth), lambda each: each.depth)
        bases = "; ".join(f"{' '.join(each.code for each in same)} {depth:g}" for depth, same in depths)
        factors = (
            f"{factor}{f' ({troop.at_a_distance})' if troop.at_a_distance else ''}"
            for factor in (troop.against.foot, troop.against.mounted)
        )
        paces = (
            f"{pace:g}" if pace else "–" for pace in (troop.move.good, troop.move.bad, troop.move.road, troop.range)
        )
        rows.append((f"{troop.arm} {troop.name}", "mounted" if troop.mounted else "foot", *factors, *paces, bases))
    note = "Distances are in paces. A factor in brackets is for shooting or being shot at."
    heads = "Type", "Kind", "v foot", "v mtd", "Good", "Bad", "Road", "Range", "Bases and depths"
    return Chart("Troops", note, heads, tuple(rows), (3.3, 1.6, 1.15, 1.15, 1.1, 1, 1.1, 1.25, 4.3))


def _named(blows: list[Blow]) -> str:
    """As briefly as is still exact."""
    close, shot = ([blow.by for blow in blows if blow.by and blow.shot is shooting] for shooting in (False, True))
    horse = [troop.arm for troop in USUAL if troop.mounted]
    shooters = [troop.arm for troop in USUAL if troop.range]
    names = []
    if set(horse) <= set(close):
        names, close = ["mounted"], [arm for arm in close if arm not in horse]
    names += [f"{arm} in close combat" if arm in shooters and arm not in shot else str(arm) for arm in close]
    from_afar = [arm for arm in shot if arm not in close]
    names += ["shooting"] if from_afar == shooters else [f"{arm} shooting" for arm in from_afar]
    return joined(names, "or")


def fate_words(loser: Arm, result: Result) -> str:
    """What becomes of a loser, found by dealing it every kind of blow."""
    blows = [Blow(troop.arm, troop.mounted) for troop in USUAL]
    blows += [Blow(troop.arm, shot=True) for troop in USUAL if troop.range]
    usual = outcome(loser, result, Blow(None))
    good, bad, charging = (
        {blow: outcome(loser, result, blow._replace(bad_going=going, charged=charged)) for blow in blows}
        for going, charged in ((False, False), (True, False), (False, True))
    )
    clauses = []
    for fate, (verb, by) in _FATES.items():
        if fate is usual:
            continue
        bogged = all(found is fate for found in bad.values())
        cases = {
            "": [blow for blow in blows if good[blow] is fate is bad[blow]],
            " in good going": [blow for blow in blows if good[blow] is fate is not bad[blow]],
            " in bad going": [blow for blow in blows if good[blow] is not fate is bad[blow] and not bogged],
            " that it charged": [blow for blow in blows if good[blow] is not fate is charging[blow]],
        }
        causes = [f"{by} {_named(found)}{when}" for when, found in cases.items() if found] + ["in bad going"] * bogged
        if causes:
            clauses.append(f"{verb} {', or '.join(causes)}")
    return capitalised("; else ".join((*clauses, _FATES[usual][0])))


def outcome_chart() -> Chart:
    fates = {arm: (fate_words(arm, Result.BEATEN), fate_words(arm, Result.DOUBLED)) for arm in Arm}
    rows = tuple((", ".join(arm for arm in Arm if fates[arm] == pair), *pair) for pair in dict.fromkeys(fates.values()))
    fragile = joined([arm for arm in Arm if outcome(arm, Result.EQUAL, Blow(None)) is Outcome.DESTROYED], "or")
    note = f"Equal totals do nothing, but destroy {fragile}. The going is the loser's. Posts have rules of their own."
    return Chart("Outcomes", note, ("Loser", "Beaten", "Doubled"), rows, (1, 6.2, 6.2))


def pursuit_chart() -> Chart:
    counts = range(9)
    rows = tuple(
        (str(theirs), *(f"{Pursuit(mine, theirs).falls}/{Pursuit(mine, theirs, True).falls}" for mine in counts))
        for theirs in range(5)
    )
    note = (
        f"The rolls of {ROLLS} on which Rome falls: as it stands / with the defender routed. "
        "Across, the attacker's cavalry and light horse; down, the defender's."
    )
    return Chart("The pursuit", note, ("Horse", *map(str, counts)), rows, (1, *(1 for _ in counts)))


_CHARTS: dict[str, Callable[[], Chart]] = {
    "factor": troop_chart,
    "outcomes": outcome_chart,
    "pursuit": pursuit_chart,
}


@cache
def chart_of(rule: str) -> Chart | None:
    """The table that belongs with a rule."""
    return _CHARTS[rule]() if rule in _CHARTS else None
