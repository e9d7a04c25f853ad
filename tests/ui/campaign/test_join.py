import tomlkit
from msgspec.structs import replace
from pypdf import PdfReader

from siege.ai.campaigning import CAMPAIGN_PLAYERS
from siege.battle.forces import Side
from siege.campaign.actions import Upshot
from siege.campaign.events import RoundFought
from siege.campaign.outlook import prospects
from siege.campaign.play import CAMPAIGN, begin
from siege.campaign.state import Finish
from siege.campaign.troops import Troops
from siege.files.campaigns import parse_campaign
from siege.files.saves import HUMAN
from siege.game.history import History, play_on
from siege.ui.campaign.muster import Muster
from siege.ui.campaign.screen import CampaignScreen
from siege.ui.play import Play
from tests.ui.campaign.campaigner import MARCH, Campaigner, campaign
from tests.ui.driver import AtOnce


def mustered(position=MARCH):
    player = campaign(position, computers=["Senate"])
    player.wait()
    while not player.now.table:
        player.key("H", "Enter")
        player.wait()
    return player


def rounds(player):
    return [event for step in player.play.match.history.played for event in step.events if type(event) is RoundFought]


def test_the_muster_is_printed_and_after_a_night_away_the_result_is_typed_in(home):
    player = mustered()
    # 19 against 24 is 9.5 of 12 elements, and halves round up.
    assert "Attacker · 10 elements" in player.text() and "Defender · 12 elements" in player.text()
    player.press("Print the order of battle")
    player.press("Write it")
    player.frames(3)
    assert "strength 19, 10 elements" in PdfReader(home / "exports" / "order-of-battle.pdf").pages[0].extract_text()
    player = Campaigner()
    player.press("Continue")
    player.press("Type in the result")
    assert not player.button("Back to the map").is_enabled
    player.press("holds the walls")
    player.set("Senate: Marian", "+", 3)
    player.press("Back to the map")
    assert rounds(player) == [RoundFought(Upshot.WALLS_HELD, typed_in=True)] and "News from the walls" in player.text()
    # A quarter of 20 legions are lost, and the stalemate makes one a veteran.
    assert player.now.shut_in and player.now.expedition("Italy").troops == Troops(14, ("Cornelius",))


def test_the_computer_fights_a_round_and_brings_back_the_result():
    player = mustered()
    before, thinker = player.now, player.window.thinker
    # Nothing is fought in the window itself.
    player.window.thinker = AtOnce(lambda *_: None)
    player.press("Leave it to the computer")
    assert player.now is before and "The computer is fighting" in player.text()
    player.window.thinker = thinker
    for _ in range(2000):
        if not isinstance(player.play, Muster):
            break
        player.frames()
    assert isinstance(player.play, CampaignScreen) and [each.typed_in for each in rounds(player)] == [False]


def test_an_assault_is_fought_on_screen_saved_half_way_and_returns_to_the_map():
    weak = MARCH["force"][0] | {"legions": 5}
    player = mustered(MARCH | {"force": [weak], "revolt": MARCH["revolt"] | {"shut_in": True}})
    player.press("Fight on screen")
    player.through_the_round("Assault the walls")
    assert isinstance(player.play, Play) and not player.battle.position.ground.is_field
    player.press("Ready")
    player.settle()
    assert player.play.match.player(Side.ATTACKER) == HUMAN
    now = player.now

    player = Campaigner()
    player.press("Continue")
    assert isinstance(player.play, Play) and player.now == now
    player.key("Esc")
    player.press("Back to the muster")
    player.press("Fight on screen")
    player.settle()
    player.key("Esc")
    player.press("Call off")
    player.press("Call it off")
    player.through_the_round()
    assert rounds(player) == [RoundFought(Upshot.WALLS_HELD, typed_in=False)]
    assert isinstance(player.play, CampaignScreen) and "News from the walls" in player.text()


def test_under_blockade_the_forecast_counts_the_garrison_that_is_left():
    first = begin(parse_campaign(tomlkit.dumps(MARCH)))
    history = History(CAMPAIGN, first, 1)
    next(step for step in play_on(history, dict.fromkeys(first.sides, CAMPAIGN_PLAYERS["normal"])) if step.state.table)
    rome = history.state.rome
    company = replace(rome.defender.companies[0], units=rome.defender.units[:5])
    starved = replace(rome, blockade=1, defender=replace(rome.defender, companies=(company,)))
    assert prospects(replace(history.state, rome=starved), "Italy")[0].elements == (10, 5)


def test_rome_taken_at_a_real_table_ends_the_campaign_whose_story_is_saved(home):
    player = mustered()
    player.key("T")
    player.press("Rome fell")
    player.press("Back to the map")
    player.wait()
    assert player.now.ending is Finish.ROME_TAKEN and "The rebel wins" in player.text()
    player.press("Save the story")
    player.press("Write it")
    player.frames(3)
    story = (home / "exports" / "campaign.txt").read_text(encoding="utf-8")
    assert story.startswith("The march") and "The rebel wins" in story and "Cornelius" in story.splitlines()[-1]
