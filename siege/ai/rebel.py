"""The computer's choices as a faction: when to revolt, whether to march, and what to pay for."""

from siege.ai.tempers import Temper
from siege.campaign import decisions
from siege.campaign.actions import Answer, Bribe, Build, Declare, Release, Reply, Wait
from siege.campaign.offers import Offer
from siege.campaign.outlook import if_he_revolts, senates_reply
from siege.campaign.rebels import loyal_veterans
from siege.campaign.state import Campaign
from siege.campaign.strengths import marching_strength, worth
from siege.campaign.troops import REBEL_ARMY, Troops, in_province


def _deficit(revolt: Campaign) -> int:
    return senates_reply(revolt)[-1].difference


def _declaration(campaign: Campaign, offers: tuple[Offer, ...], temper: Temper) -> Reply:
    """Loyalty never wins, so he takes whatever chance there is when his last one comes."""
    marches = []
    for offer in offers:
        if isinstance(march := offer.action, Declare) and march.march and not offer.refusal:
            after = if_he_revolts(campaign, march.senator, march=True)
            assert isinstance(after, Campaign)
            marches.append((_deficit(after), march.senator))
    if not marches:
        return Wait()
    deficit, leader = min(marches)
    seat = campaign.seat(leader)
    last_chance = campaign.turn >= campaign.settings.last_turn or bool(seat and seat.term <= 1)
    return Declare(leader, march=True) if deficit <= temper.bold or last_chance else Wait()


def _will_march(campaign: Campaign, temper: Temper) -> bool:
    """He stays while his province can still grow, unless the road is already open."""
    assert campaign.revolt
    seat = campaign.seat(campaign.revolt.leader)
    assert seat
    threat = worth(senates_reply(campaign)[-1].strength)
    return threat - worth(marching_strength(campaign)) <= temper.bold or len(seat.troops.armies) >= seat.face.armies


def _most(offer: Offer, order: tuple[str, ...], count: int) -> Reply:
    """So many units in all, from the fields in that order."""
    values = [0] * len(offer.fields)
    for index, field in sorted(enumerate(offer.fields), key=lambda each: order.index(each[1].name)):
        values[index] = min(field.high, count - sum(values))
    return offer.filled(values)


def choose(campaign: Campaign, offers: tuple[Offer, ...], temper: Temper) -> Reply:
    question, first = campaign.waiting, offers[0]
    match question:
        case decisions.Declaring():
            return _declaration(campaign, offers, temper)
        case decisions.Marching():
            return Answer(_will_march(campaign, temper))
        case decisions.Reinforcing():
            return max(
                offers[1:], key=lambda o: len(campaign.province(getattr(o.action, "province", "")).troops)
            ).action
        case decisions.Taxing(side, _, place):
            province = campaign.province(place)
            return Answer(province.developed and side in campaign.sides[1:] and province.face.personal.mean > 0)
        case decisions.Summoning(side):
            assert campaign.revolt
            return Answer(side != campaign.senator(campaign.revolt.leader).side)
        case decisions.Building() if first.units and isinstance(first.action, Build):
            return _most(first, ("armies", "local_fleets"), max(first.units[0], first.fields[0].high))
        case decisions.Bribing() if first.units and isinstance(first.action, Bribe):
            legions = sum(field.high for field in first.fields if field.name != "fleets")
            return _most(first, ("veterans", "legions", "fleets"), min(first.units[1], legions))
        case decisions.Releasing() if first.units:
            return _most(first, ("local_fleets", "fleets", "armies", "legions", "veterans"), first.units[0])
        case decisions.Returning(_, leader):
            return Release(_useless(campaign, leader))
    return first.action


def _useless(campaign: Campaign, leader: str) -> Troops:
    """Fleets cost money in Italy, and other men's veterans desert."""
    seat = campaign.seat(leader)
    station = in_province(seat.name) if seat and not seat.shipped else REBEL_ARMY
    return loyal_veterans(campaign, station) + campaign.troops(REBEL_ARMY).sea
