"""A rebel's income, what he must maintain, and what he may build."""

from siege.campaign import events as told
from siege.campaign.actions import Build, Release
from siege.campaign.building import UNIT_COST, build, build_offer, room
from siege.campaign.decisions import Building, Releasing
from siege.campaign.draft import Draft, step, task
from siege.campaign.offers import Offer, troop_fields
from siege.campaign.pieces import Province
from siege.campaign.rebels import count_the_rebel_army, rebel_veterans
from siege.campaign.state import Campaign, Task
from siege.campaign.strengths import Sum, lines, worth
from siege.campaign.troops import CONVOY, REBEL_ARMY, Station, Troops, in_province, total

KEEP = 2
"""Talents a turn, for a unit or a point of base strength."""


def all_taxes(draft: Draft, province: Province) -> Sum:
    face, first = province.face, abs(province.face.personal.dice)
    purpose = f"the personal income of {province.name} (the first {first}) and then its state income"
    dice = draft.roll(first + abs(face.state.dice), purpose)
    income = lines(
        (face.personal.of(dice[:first]), "2.2.3", "personal income"),
        (face.state.of(dice[first:]), "2.2.3", "state income"),
        (face.tax, "2.2.3", "local tax"),
    )
    draft.tell(told.Reckoned(f"The income of {province.name}", income))
    return income


@step
def collect_rebel_income(draft: Draft, todo: Task) -> None:
    province = draft.now.province(todo.place)
    income = max(worth(all_taxes(draft, province)), -draft.now.purse(province.governor))
    draft.pay(province.governor, income, "2.3.23", f"all the income of {province.name}")


def own_purses(campaign: Campaign, rebel: str) -> tuple[str, ...]:
    """The primary rebel's include those of his seconds (errata-4)."""
    return campaign.rebels if rebel == campaign.rebels[0] else (rebel,)


def purses(campaign: Campaign, rebel: str) -> tuple[str, ...]:
    return (*own_purses(campaign, rebel), campaign.senator(rebel).faction)


def _provinces_stations(campaign: Campaign, rebel: str) -> list[Station]:
    seat, convoy = campaign.seat(rebel), campaign.revolt and campaign.revolt.convoy
    if not seat:
        return []
    return [in_province(seat.name), *([CONVOY] if convoy and convoy.province == seat.name else [])]


def charges(campaign: Campaign, rebel: str) -> list[Station]:
    """Where the troops that he pays for stand. Forces that sail on after their governor's death fall to the primary."""
    stations, revolt = _provinces_stations(campaign, rebel), campaign.revolt
    if revolt and rebel == revolt.leader:
        orphaned = revolt.convoy and campaign.province(revolt.convoy.province).is_roman
        stations += [REBEL_ARMY, *([CONVOY] if orphaned else [])]
    return stations


def _paid_troops(campaign: Campaign, stations: list[Station]) -> Troops:
    return total(campaign.troops(station) - rebel_veterans(campaign, station) for station in stations)


def _base_bill(campaign: Campaign, rebel: str) -> Sum:
    seat = campaign.seat(rebel)
    points = seat.face.land + seat.face.naval if seat else 0
    return lines((KEEP * points, "2.3.24", f"base strength, {points} × {KEEP}"))


def rebel_bill(campaign: Campaign, rebel: str) -> Sum:
    troops = _paid_troops(campaign, charges(campaign, rebel))
    provincial, roman = len(troops - troops.roman), len(troops.roman)
    return _base_bill(campaign, rebel) + lines(
        (KEEP * provincial, "2.3.24", f"provincial armies and fleets, {provincial} × {KEEP}"),
        (KEEP * roman, "2.3.24", f"legions and Roman fleets, {roman} × {KEEP}"),
    )


@step
def pay_the_rebels(draft: Draft, _: Task) -> None:
    """Seconds first, so that what they have left can go to the primary; and nobody builds until all is maintained."""
    rebels = draft.now.rebels[::-1]
    draft.then(
        *(task(each, senator=rebel) for rebel in rebels for each in (keep_the_base, keep_the_troops)),
        task(count_the_rebel_army),
        *(task(raise_rebel_forces, senator=rebel) for rebel in draft.now.rebels),
    )


def release(draft: Draft, troops: Troops, stations: list[Station], rule: str) -> None:
    for station in stations:
        here = troops & draft.now.troops(station)
        draft.give_up(here, station, rule)
        troops -= here


@step
def keep_the_base(draft: Draft, todo: Task) -> None:
    now, rebel = draft.now, todo.senator
    if bill := rebel_bill(now, rebel):
        draft.tell(told.Reckoned(f"The upkeep of {rebel}", bill))
    cost = worth(_base_bill(now, rebel))
    affordable = sum(map(now.purse, purses(now, rebel))) >= cost
    draft.spend(purses(now, rebel) if affordable else [rebel], cost, "2.3.24", f"the base strength of {rebel}")
    if not affordable:
        stations = _provinces_stations(now, rebel)
        release(draft, _paid_troops(now, stations), stations, "2.3.24")


@step
def keep_the_troops(draft: Draft, todo: Task) -> None:
    now, rebel = draft.now, todo.senator
    troops = _paid_troops(now, charges(now, rebel))
    short = max(len(troops) - sum(map(now.purse, purses(now, rebel))) // KEEP, 0)
    going = total(troops.units()[::-1][:short])
    if 0 < short < len(troops) and len(fields := troop_fields(troops, "2.3.24")) > 1:
        offer = Offer(Release(going), "2.3.24", fields, (short, short))
        reply = draft.ask(Releasing(now.senator(rebel).side, rebel), lambda: [offer])
        assert isinstance(reply, Release)
        going = reply.troops
    release(draft, going, charges(now, rebel), "2.3.24")
    draft.spend(purses(now, rebel), KEEP * (len(troops) - short), "2.3.24", f"the forces of {rebel}")


@step
def raise_rebel_forces(draft: Draft, todo: Task) -> None:
    now, rebel = draft.now, todo.senator
    seat = now.seat(rebel)
    if not seat or seat.shipped or CONVOY in _provinces_stations(now, rebel):
        return
    if most := min(sum(map(now.purse, own_purses(now, rebel))) // UNIT_COST, sum(room(seat))):
        offer = build_offer(seat, 0, most, "2.3.24")
        order = draft.ask(Building(now.senator(rebel).side, rebel, seat.name), lambda: [offer])
        assert isinstance(order, Build)
        cost = build(draft, seat.name, order, "2.3.24")
        draft.spend(own_purses(now, rebel), cost, "2.3.24", f"building in {seat.name}")
