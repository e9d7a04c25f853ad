"""The computer players of a campaign's own decisions. Each is a pure function of the state and a seed."""

from collections.abc import Callable
from functools import partial
from random import Random

from msgspec.structs import replace

from siege.ai import rebel, senate
from siege.ai.rounds import ROME_PLAYERS
from siege.ai.tempers import ALWAYS, TEMPERS, Temper
from siege.battle.forces import Side
from siege.campaign.actions import Action, Adjourn, Enrol, Reply
from siege.campaign.decisions import Declaring, Marching, Mustering, Sitting
from siege.campaign.offers import Offer
from siege.campaign.outlook import appraise
from siege.campaign.play import CAMPAIGN, offers
from siege.campaign.state import Campaign, Italy
from siege.game.dice import derive
from siege.game.history import History, play_on
from siege.game.terms import Refusal

WAR_GAMES = 40
MOST_STEPS = 4000
"""Of all its war games together, so that a long campaign is no slower to think about."""
ADJOURNS = 0.12
STURDIEST = ("4Bd", "3Cv", "4Ax", "3Ax", "4Wb", "3Wb", "3Kn", "El", "2LH", "LCh", "4Pk", "5Wb", "2Ps", "SCh")
"""The order in which a muster's choices are taken: what can storm a wall, and then what can pursue."""


def decide(player: str, campaign: Campaign, seed: int) -> Action:
    if campaign.table:
        return ROME_PLAYERS[player](campaign.table, seed)
    if player == "random":
        return random_reply(campaign, seed)
    if player == "hard" and isinstance(campaign.waiting, Declaring | Marching):
        return _after_war_games(campaign, campaign.waiting, seed)
    return considered_reply(campaign, TEMPERS[player])


CAMPAIGN_PLAYERS: dict[str, Callable[[Campaign, int], Action]] = {name: partial(decide, name) for name in ROME_PLAYERS}


def considered_reply(campaign: Campaign, temper: Temper) -> Reply:
    open_ = offers(campaign)
    match campaign.waiting:
        case Sitting():
            return senate.motion(campaign, open_, temper)
        case Mustering():
            choices = [offer.action for offer in open_ if isinstance(offer.action, Enrol)]
            return min(choices, key=lambda each: sum(map(_rank, each.codes)))
    return rebel.choose(campaign, open_, temper)


def _after_war_games(campaign: Campaign, question: Declaring | Marching, seed: int) -> Reply:
    """Whether to march now or wait, by playing each out with dice of its own, and Italy on the printed table."""
    usual = considered_reply(campaign, TEMPERS["hard"])
    now_or_later = (considered_reply(campaign, Temper(bold=bold)) for bold in (ALWAYS, -ALWAYS))
    replies = [usual, *(reply for reply in now_or_later if reply != usual)]
    if len(replies) == 1:
        return usual
    on_paper = replace(campaign, settings=replace(campaign.settings, italy=Italy.PRINTED))
    players = dict.fromkeys(campaign.sides, CAMPAIGN_PLAYERS["normal"])
    wins, steps = [0] * len(replies), 0
    for number in range(WAR_GAMES):
        for index, reply in enumerate(replies):
            game = History(CAMPAIGN, on_paper, derive(seed, "war game", number))
            game.play(reply)
            steps += sum(1 for _ in play_on(game, players))
            wins[index] += _is_won_by(game.state, question.side)
        if steps > MOST_STEPS:
            break
    return replies[wins.index(max(wins))]


def _is_won_by(campaign: Campaign, faction: str) -> bool:
    won = campaign.ending and campaign.ending.winner is Side.ATTACKER
    return bool(won and campaign.revolt and campaign.senator(campaign.revolt.leader).side == faction)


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
