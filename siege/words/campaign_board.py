"""Every strength and every bill on the board, as sums with their rules."""

from collections.abc import Iterator
from typing import NamedTuple

from siege.campaign import strengths
from siege.campaign.forum import grievances
from siege.campaign.pieces import SENATE, Allegiance, Province
from siege.campaign.revenue import state_bill
from siege.campaign.state import Campaign
from siege.campaign.strengths import Sum
from siege.campaign.upkeep import rebel_bill
from siege.campaign.wars import is_disordered
from siege.words.campaign import enemy_name
from siege.words.phrases import counted


class Account(NamedTuple):
    """`subject` is the Senate, a province, a war, a rebel, or the target of a force."""

    subject: str
    title: str
    lines: Sum


def accounts(campaign: Campaign) -> list[Account]:
    return [account for account in _accounts(campaign) if account.lines]


def _accounts(campaign: Campaign) -> Iterator[Account]:
    yield Account(SENATE, "The State's next bill", state_bill(campaign))
    yield Account(SENATE, "Unrest to come", grievances(campaign))
    for province in campaign.provinces:
        if not province.war:
            yield Account(province.name, "Land strength", strengths.land_strength(campaign, province))
            yield Account(province.name, "Fleet support", strengths.fleet_support(campaign, province))
        if province.allegiance is Allegiance.REBEL:
            yield Account(province.name, "To be beaten at sea", strengths.naval_strength(campaign, province.name))
    for war in campaign.wars:
        yield Account(war.name, "Land strength", strengths.war_strength(campaign, war))
        yield Account(war.name, "Fleet support", strengths.war_support(campaign, war))
        yield Account(war.name, "To be beaten at sea", strengths.naval_strength(campaign, war.name))
    for force in campaign.expeditions:
        strength = strengths.attack_strength(campaign, strengths.senates_clash(campaign, force.target))
        yield Account(force.target, f"The Senate's force against {enemy_name(force.target)}", strength)
    if revolt := campaign.revolt:
        yield Account(revolt.leader, "Strength in Italy", strengths.marching_strength(campaign))
        yield from (Account(rebel, "Upkeep", rebel_bill(campaign, rebel)) for rebel in revolt.rebels)
        if revolt.convoy:
            navy = strengths.navy(campaign.province(revolt.convoy.province), "2.3.52")
            yield Account(revolt.convoy.province, "Strength against interception", navy)


def province_line(campaign: Campaign, province: Province) -> str:
    """`Roman, developed, disordered; Julius, 2 revenues left`."""
    states = {
        Allegiance.ROMAN: "Roman",
        Allegiance.REBEL: "In revolt",
        Allegiance.ALLY: f"Allied to {province.war}",
        Allegiance.WAR: "War Province",
    }
    notes = [states[province.allegiance], "developed" if province.developed else "undeveloped"]
    notes += ["disordered"] if is_disordered(campaign, province) else []
    term = f", {counted(province.term, 'revenue')} left" if province.term else ""
    return f"{', '.join(notes)}; {province.governor or 'no governor'}{' by legate' * province.legate}{term}"
