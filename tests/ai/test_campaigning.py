"""The levels in a campaign's own decisions, with Italy on the printed table."""

from msgspec.structs import replace

from siege.ai.campaigning import CAMPAIGN_PLAYERS
from siege.battle.forces import Side
from siege.campaign.actions import Declare, Wait
from siege.campaign.decisions import Declaring
from siege.campaign.play import CAMPAIGN, begin
from siege.campaign.state import Italy
from siege.files.campaigns import parse_campaign, read_campaign
from siege.game.history import History, play_on

GOVERNOR = """
phase = "revolution"
italy = "printed"
treasury = {treasury}
rome = {{ legions = {legions} }}
senator = [{{ name = "Julius", faction = "Julians", treasury = 100 }}, {{ name = "Cornelius" }}, {{ name = "Fabius" }}]
faction = [{{ name = "Julians" }}]
province = [{{ name = "Asia", developed = true, governor = "Julius", term = 3, armies = {armies} }}]
"""


def declaration(player, **figures):
    campaign = begin(parse_campaign(GOVERNOR.format(**figures)))
    assert isinstance(campaign.waiting, Declaring)
    return CAMPAIGN_PLAYERS[player](campaign, 0)


def test_only_easy_marches_at_once_against_hopeless_odds():
    replies = [declaration(player, treasury=200, legions=20, armies=1) for player in ("easy", "normal", "hard")]
    assert replies == [Declare("Julius", march=True), Wait(), Wait()]


def test_an_easy_senate_loses_the_republic_more_often():
    first = read_campaign("caesar")
    first = begin(replace(first, settings=replace(first.settings, italy=Italy.PRINTED)))

    def held(senate):
        players = dict.fromkeys(first.sides, CAMPAIGN_PLAYERS["normal"]) | {first.sides[0]: CAMPAIGN_PLAYERS[senate]}
        endings = [list(play_on(History(CAMPAIGN, first, seed), players))[-1].state.ending for seed in range(12)]
        return sum(ending.winner is Side.DEFENDER for ending in endings)

    assert held("easy") < held("normal")
