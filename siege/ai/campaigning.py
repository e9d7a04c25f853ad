"""The computer players of a campaign's own decisions. Each is a pure function of the state and a seed."""

from collections.abc import Callable
from functools import partial
from random import Random

from siege.ai import rebel, senate
from siege.ai.rounds import ROME_PLAYERS
from siege.campaign.actions import Action, Adjourn, Enrol, Reply
from siege.campaign.decisions import Mustering, Sitting
from siege.campaign.offers import Offer
from siege.campaign.outlook import appraise
from siege.campaign.play import offers
from siege.campaign.state import Campaign
from siege.game.terms import Refusal

ADJOURNS = 0.12
STURDIEST = ("4Bd", "3Cv", "4Ax", "3Ax", "4Wb", "3Wb", "3Kn", "El", "2LH", "LCh", "4Pk", "5Wb", "2Ps", "SCh")
"""The order in which a muster's choices are taken: what can storm a wall, and then what can pursue."""


def decide(player: str, campaign: Campaign, seed: int) -> Action:
    """Every player but `random` runs a campaign alike, and differs on the table."""
    if campaign.table:
        return ROME_PLAYERS[player](campaign.table, seed)
    return random_reply(campaign, seed) if player == "random" else normal_reply(campaign)


CAMPAIGN_PLAYERS: dict[str, Callable[[Campaign, int], Action]] = {name: partial(decide, name) for name in ROME_PLAYERS}


def normal_reply(campaign: Campaign) -> Reply:
    open_ = offers(campaign)
    match campaign.waiting:
        case Sitting():
            return senate.motion(campaign, open_)
        case Mustering():
            choices = [offer.action for offer in open_ if isinstance(offer.action, Enrol)]
            return min(choices, key=lambda each: sum(map(_rank, each.codes)))
    return rebel.choose(campaign, open_)


def _rank(code: str) -> int:
    return STURDIEST.index(code) if code in STURDIEST else len(STURDIEST)


def random_reply(campaign: Campaign, seed: int) -> Reply:
    chance = Random(seed)
    open_ = [offer for offer in offers(campaign) if not offer.refusal]
    while not (isinstance(campaign.waiting, Sitting) and chance.random() < ADJOURNS):
        reply = _filled(chance.choice(open_), chance)
        if not isinstance(appraise(campaign, reply), Refusal):
            return reply
    return Adjourn()


def _filled(offer: Offer, chance: Random) -> Reply:
    if not offer.units:
        return offer.filled([chance.randint(field.low, field.high) for field in offer.fields])
    units = [index for index, field in enumerate(offer.fields) for _ in range(field.high)]
    picked = chance.sample(units, min(chance.randint(*offer.units), len(units)))
    return offer.filled([picked.count(index) for index in range(len(offer.fields))])
