"""Whole campaigns on the printed table, with the books checked at every step."""

from functools import cache
from itertools import product

from msgspec.structs import replace

from siege.ai.campaigning import CAMPAIGN_PLAYERS
from siege.campaign.cards import BLANK, LEADERS, WARS
from siege.campaign.events import Paid
from siege.campaign.faults import faults
from siege.campaign.pieces import War
from siege.campaign.play import CAMPAIGN, begin
from siege.campaign.state import Edition, Italy
from siege.campaign.troops import Troops
from siege.campaign.umpire import with_pool
from siege.files.campaigns import read_campaign
from siege.game.history import History, play_on

PLAYERS = ("normal", "random")
SETUPS = list(product(("julius", "caesar", "sertorius", "hard times", "last year"), PLAYERS, PLAYERS, Edition))


@cache
def opening(name, edition):
    """In hard times the treasury is low and every war and leader of the game is in the deck. In the last year the
    treasury is empty, and Caesar's province is nearly so.
    """
    position = read_campaign("caesar" if " " in name else name)
    if name == "last year":
        provinces = tuple(replace(each, troops=Troops(armies=each.troops.armies[:1])) for each in position.provinces)
        wars = (*position.wars, War("Social War"))
        reserve, settings = Troops(legions=17, fleets=20), replace(position.settings, last_turn=2)
        position = replace(position, provinces=provinces, wars=wars, reserve=reserve, treasury=0, settings=settings)
        position = with_pool(position)
    if name == "hard times":
        deck = [card for card in (*WARS, *LEADERS) if card != "Parthian War"] + [BLANK] * 160
        position = replace(position, deck=tuple(deck), beaten=(), treasury=60, unrest=0)
    return begin(replace(position, settings=replace(position.settings, italy=Italy.PRINTED, edition=edition)))


def purses(campaign):
    owners = (*campaign.factions, *campaign.senators)
    return {"Senate": campaign.treasury} | {owner.name: owner.treasury for owner in owners}


def counters(campaign):
    """Counted from the state's own fields, and not through the engine's list of stations."""
    revolt = campaign.revolt
    holders = [*campaign.provinces, *campaign.expeditions, revolt, revolt and revolt.convoy]
    troops = [campaign.pool, campaign.reserve, *(holder.troops for holder in holders if holder is not None)]
    return sum(each.legions + len(each.veterans) for each in troops), sum(each.fleets for each in troops)


def history_of(seed):
    name, senate, factions, edition = SETUPS[seed % len(SETUPS)]
    history = History(CAMPAIGN, opening(name, edition), seed)
    players = {side: CAMPAIGN_PLAYERS[senate if side == "Senate" else factions] for side in history.first.sides}
    return history, play_on(history, players)


def audited(seed):
    history, steps = history_of(seed)
    books = purses(history.first)
    for step in steps:
        for event in step.events:
            if isinstance(event, Paid):
                books[event.purse] += event.amount
        assert purses(step.state) == books, seed
        assert counters(step.state) == (25, 25), seed
        assert not step.events or faults(step.state) == [], (seed, faults(step.state))
        assert history.cursor < 5000, seed
    assert history.state.ending
    return history.state
