"""The umpire's changes: any one figure, at any time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from siege.campaign import events as told
from siege.campaign.actions import Amend, Release
from siege.campaign.draft import Draft, Refused, refuse
from siege.campaign.faults import faults
from siege.campaign.offers import Field
from siege.campaign.pieces import MOST_POPULARITY, SENATE, TERM
from siege.campaign.state import Campaign
from siege.campaign.troops import MOST_UNITS, Quarter, Station, total
from siege.game.terms import Refusal

MOST_TALENTS = 99_999
MOST = 99
"""Of any other figure that has no limit of its own."""


@dataclass(frozen=True)
class Figure:
    """`Amend(subject, name, value)` sets it. One from 0 to 1 is a no or a yes."""

    subject: str
    name: str
    value: int
    low: int
    high: int
    put: Callable[[Draft, int], None]


def station_name(station: Station) -> str:
    match station.quarter:
        case Quarter.FORCE:
            return f"the Senate's force ({station.name})"
        case Quarter.PROVINCE:
            return station.name
    names = {Quarter.POOL: "the pool", Quarter.ROME: "Rome", Quarter.CONVOY: "the crossing"}
    return names.get(station.quarter, "the rebel army")


def _plain(subject: str, piece: object, setter: Callable[..., None], **bounds: tuple[int, int]) -> Iterator[Figure]:
    def put(name: str, draft: Draft, value: int) -> None:
        setter(draft, **{name: type(getattr(piece, name))(value)})

    for name, (low, high) in bounds.items():
        yield Figure(subject, name.replace("_", " "), int(getattr(piece, name)), low, high, partial(put, name))


def _by_name(setter: Callable[..., None], name: str) -> Callable[..., None]:
    return lambda draft, **changes: setter(draft, name, **changes)


def _purse(campaign: Campaign, owner: str) -> Figure:
    def put(draft: Draft, value: int) -> None:
        draft.pay(owner, value - campaign.purse(owner), "umpire", "the umpire's change")

    return Figure(owner, "treasury", campaign.purse(owner), 0, MOST_TALENTS, put)


def _set_faction(draft: Draft, name: str, **changes: Any) -> None:
    draft.set(factions=tuple(replace(each, **changes) if each.name == name else each for each in draft.now.factions))


def _units(campaign: Campaign, station: Station) -> Iterator[Figure]:
    """Legions and fleets come from the pool, and go back to it."""
    patrons = {"": "unaligned veterans"} | {s.name: f"veterans of {s.name}" for s in campaign.senators if s.alive}
    fields = [Field("legions", "legions", 0, MOST_UNITS, "umpire")]
    fields += [Field("veterans", label, 0, MOST_UNITS, "umpire", patron) for patron, label in patrons.items()]
    fields += [Field("fleets", "fleets", 0, MOST_UNITS, "umpire")] if station.quarter is not Quarter.CONVOY else []
    if station.quarter is Quarter.PROVINCE:
        fields += [Field("armies", "armies", 0, MOST, "umpire", station.name)]
        fields += [Field("local_fleets", "provincial fleets", 0, MOST, "umpire")]
    elif station.quarter in (Quarter.REBEL_ARMY, Quarter.CONVOY):
        fields += [Field("armies", f"armies of {p.name}", 0, MOST, "umpire", p.name) for p in campaign.provinces]
    holder = Release(campaign.troops(station))

    def put(field: Field, draft: Draft, value: int) -> None:
        changed = field.write(holder, value)
        assert isinstance(changed, Release)
        draft.put(station, changed.troops)
        draft.set(pool=with_pool(draft.now).pool)

    for field in fields:
        yield Figure(station_name(station), field.label, field.read(holder), 0, field.high, partial(put, field))


def with_pool(campaign: Campaign) -> Campaign:
    """With every legion and fleet that is not in play put in the pool."""
    raised = total(map(campaign.troops, campaign.stations))
    pool = replace(campaign.pool, legions=MOST_UNITS - raised.all_legions, fleets=MOST_UNITS - raised.fleets)
    return replace(campaign, pool=pool)


def figures(campaign: Campaign) -> Iterator[Figure]:
    flag, count = (0, 1), (0, MOST)
    yield _purse(campaign, SENATE)
    yield from _plain(SENATE, campaign, Draft.set, unrest=count, turn=(1, MOST))
    omens = {"droughts": count, "shortages": count, "no_recruitment": flag, "disorder": flag, "pretender": flag}
    yield from _plain(SENATE, campaign.omens, Draft.set_omens, **omens)
    for faction in campaign.factions:
        yield _purse(campaign, faction.name)
        yield from _plain(faction.name, faction, _by_name(_set_faction, faction.name), income=(0, MOST_TALENTS))
    for senator in (each for each in campaign.senators if each.alive):
        yield _purse(campaign, senator.name)
        setter, liked = _by_name(Draft.set_senator, senator.name), (-MOST_POPULARITY, MOST_POPULARITY)
        yield from _plain(senator.name, senator, setter, military=count, influence=(0, MOST_TALENTS), popularity=liked)
    for province in campaign.provinces:
        setter = _by_name(Draft.set_province, province.name)
        term = {"term": (1, TERM)} if province.is_roman and province.governor else {}
        yield from _plain(province.name, province, setter, developed=flag, funds=(0, MOST_TALENTS), **term)
    for war in campaign.wars:
        setter = _by_name(Draft.set_war, war.name)
        yield from _plain(war.name, war, setter, active=flag, unprosecuted=flag, beaten_at_sea=flag)
    if campaign.revolt:
        yield from _plain("the revolt", campaign.revolt, Draft.set_revolt, unprosecuted=flag, stalemate=flag)
    for station in campaign.stations:
        yield from _units(campaign, station)


def refuse_faults(campaign: Campaign) -> None:
    if found := faults(campaign):
        raise Refused(Refusal(found[0].rule, " ".join(fault.message for fault in found)))


def amend(draft: Draft, change: Amend) -> None:
    figure = next((f for f in figures(draft.now) if (f.subject, f.name) == (change.subject, change.figure)), None)
    if not figure:
        raise Refused(Refusal("umpire", f"{change.subject} has no figure called {change.figure!r}."))
    if not figure.low <= change.value <= figure.high:
        refuse(Refusal("umpire", f"The {figure.name} of {figure.subject} must be from {figure.low} to {figure.high}."))
    draft.tell(told.Amended(figure.subject, figure.name, figure.value, change.value))
    figure.put(draft, change.value)
    refuse_faults(draft.now)
