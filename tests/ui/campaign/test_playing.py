import pygame
from pygame_gui.elements import UIHorizontalSlider

from siege.campaign.decisions import Declaring, Sitting
from siege.campaign.state import Edition, Finish, Italy, Phase
from siege.campaign.troops import Troops
from siege.draw.mediterranean import Projection, atlas
from siege.files.home import saves_folder
from siege.game.terms import Drawn, Lot, Roll
from siege.ui.campaign.screen import CampaignScreen
from siege.ui.settings import Speed
from tests.ui.campaign.campaigner import MARCH, Campaigner, campaign

FIRST = "1st Mithridatic War"
CROWD = [*MARCH["province"], {"name": "Greece"}]


def test_the_menu_leads_to_a_campaign_with_the_chosen_players_and_rules():
    player = Campaigner()
    player.press("Campaign")
    player.press("Caesar in Gaul")
    player.choose("The Senate", "Human")
    player.choose("The rules", "With the errata")
    player.choose("A full army is", "36 elements")
    player.choose("In Italy", "On the printed table")
    player.press("Begin")
    settings = player.now.settings
    assert player.play.match.players == {"Senate": "human", "Caesarians": "human", "Pompeians": "normal"}
    assert (settings.edition, settings.italy, settings.big_battle) == (Edition.ERRATA, Italy.PRINTED, True)


def test_pointing_at_a_province_shows_its_strength_as_a_sum_with_rules():
    player = campaign()
    board = player.play.board
    player.move(board.place_of("Asia")[0].center)
    player.frames()
    assert "Land strength: 21 = 6 (the base strength of Asia) [2.2.51] + 10" in player.text()
    assert "Fleet support: 15" in player.text()
    africa = Projection(*board.viewport.size).at(atlas().seat_of("Africa"))
    player.click((round(africa.real), round(africa.imag) + board.viewport.y))
    player.move((1200, 20))
    player.frames()
    assert "Not yet Roman. Its base strength would be 3 on land and 5 at sea" in player.text()


def test_a_motion_shows_its_cost_before_it_is_passed_and_can_be_undone():
    player = campaign()
    assert not player.button("Pass this motion").is_enabled
    player.set("Legions", "+", 3)
    assert "The State: −30 T" in player.text() and player.now.treasury == 1000
    player.press("Pass this motion")
    assert (player.now.treasury, player.now.reserve.legions) == (970, 13)
    player.key("Ctrl+Z")
    assert (player.now.treasury, player.now.reserve.legions) == (1000, 10)
    player.key("Ctrl+Y")
    assert player.now.treasury == 970


def test_a_click_on_a_war_offers_the_force_with_its_odds_and_a_barred_one_says_why():
    player = campaign()
    player.click(player.play.board.place_of("2nd Mithridatic War")[0].center)
    assert f"A force must first be sent against the {FIRST}" in player.text()
    player.click(player.play.board.place_of(FIRST)[0].center)
    player.set("Legions", "All")
    # 14 against 20 is a defeat on 13 or less, but 13 is the war's disaster: 160 and 21 of the 216 rolls.
    assert "Rome at −6" in player.text() and "disaster 10%  defeat 74%" in player.text()
    assert player.beside("Legions", UIHorizontalSlider)[0].get_current_value() == 10
    player.key("Enter")
    assert player.now.expedition(FIRST).troops == Troops(10, fleets=5)


def test_a_force_with_more_kinds_of_unit_than_fit_is_set_a_page_at_a_time():
    names = ["Fabius", "Valerius", "Claudius", "Manlius", "Aemilius", "Servilius"]
    senators = [*MARCH["senator"], *({"name": name} for name in names)]
    rome = {"legions": 2, "veterans": dict.fromkeys(names, 1)}
    player = campaign(MARCH | {"phase": "senate", "force": [], "senator": senators, "rome": rome, "province": CROWD})
    player.set("Legions", "All")
    player.press("Other units")
    player.set("Veterans of Valerius", "+")
    player.press("Pass this motion")
    assert player.now.expedition("Italy").troops == Troops(2, ("Valerius",))


def test_real_dice_and_draws_are_typed_in_and_a_battle_waits_to_be_read():
    player = campaign()
    player.press("Real dice: off")
    player.press("Adjourn")
    assert "Roll 3 dice" in player.text()
    player.key("6", "6", "Backspace", "4", "Enter")
    assert player.now.phase is Phase.COMBAT and not player.button("Use these").is_enabled
    player.key("1", "Enter")
    player.frames(20)
    assert player.play.match.history.played[-1].action == Roll((6, 4, 1))
    assert "21 against 20" in player.text() and "stalemate" in player.text()
    player.press("Continue")
    assert isinstance(lot := player.now.waiting, Lot)
    player.press("1 legion")
    player.press("Use these")
    assert player.play.match.history.played[-1].action == Drawn((lot.items.index("1 legion"),))
    assert not player.now.province("Asia").troops.all_legions


def test_the_computer_takes_one_step_at_a_readable_pace():
    player = campaign()
    player.window.settings.speed = Speed.NORMAL
    player.key("Esc")
    player.press("Who plays")
    player.choose("The Senate", "Computer, normal")
    player.key("Esc")
    player.frames(5, seconds=0.1)
    assert player.play.match.history.cursor == 1 and "The Senate: the computer" in player.text()
    player.key("Space")
    assert player.play.match.history.cursor == 2


def test_a_senate_that_sends_nobody_against_the_march_is_warned_and_then_loses():
    player = campaign(MARCH | {"phase": "senate", "force": []})
    player.press("Adjourn")
    player.press("Go back")
    assert isinstance(player.now.waiting, Sitting)
    player.press("Adjourn")
    player.press("Adjourn anyway")
    player.wait()
    assert player.now.ending is Finish.UNOPPOSED and "No army met the rebel's march" in player.text()
    player.press("See the map")
    assert isinstance(player.window.top, CampaignScreen)


def test_a_saved_campaign_and_its_autosave_both_go_on_where_they_stopped():
    player = campaign(MARCH | {"phase": "revolution", "force": [], "revolt": None})
    assert isinstance(player.now.waiting, Declaring)
    player.press("stays in his province")
    player.press("Confirm")
    now = player.now
    player.key("Ctrl+S", "Enter")
    assert [path.stem for path in saves_folder().iterdir()] == ["The march"]
    again = Campaigner()
    again.window.settings.real_dice = True
    again.press("Continue")
    assert again.now == now and now.revolt.leader == "Julius"


def test_suggestions_alone_carry_a_newcomer_to_the_ending():
    player = campaign(MARCH | {"phase": "revenue", "italy": "printed", "force": [], "rome": {"legions": 20}})
    for _ in range(200):
        player.wait()
        if player.now.ending:
            break
        player.key("H")
        player.key("J" if "would adjourn" in player.text() else "Enter")
    assert "Replay" in player.text()
    player.press("Replay")
    player.key("End")
    assert "The end" in player.text() and "No table" not in player.text()


def test_names_stay_text_and_everything_fits_the_window():
    name = "<b>Gaius</b> & sons"
    player = campaign(
        {
            "phase": "revolution",
            "faction": [{"name": "<i>x"}],
            "senator": [{"name": name, "family": "Julius", "faction": "<i>x"}],
            "province": [{"name": "Greece", "governor": name, "armies": 2}],
        }
    )
    player.move(player.play.board.place_of("Greece")[0].center)
    player.frames()
    assert f"{name}, of the <i>x" in player.text()
    player.key("A")
    assert f"the military rating of {name}" in player.text()
    player.key("Esc")
    player.resize((1500, 720))
    window = pygame.display.get_surface().get_rect()
    assert all(window.contains(each.rect) for each in player.widgets(object) if getattr(each, "text", ""))


def test_the_map_zooms_about_the_pointer_and_is_dragged_and_comes_home():
    player = campaign()
    board = player.play.board
    whole, asia = board.lens.view, board.lens.view.at(atlas().seat_of("Asia"))
    x, y = round(asia.real), round(asia.imag) + board.viewport.y
    player.move((x, y))
    player.post(pygame.MOUSEWHEEL, x=0, y=4)
    player.frames()
    assert board.lens.view.zoom > 2 and abs(board.lens.view.at(atlas().seat_of("Asia")) - asia) < 2
    stretched = board.lens.drawing(player.now)
    player.frames(8)
    assert board.lens.drawing(player.now) is not stretched and not board.place_of("Nearer Spain")
    player.drag((x, y), (x - 100, y))
    assert board.chosen == "Senate"
    player.click((x - 100, y))
    assert board.chosen == "Asia"
    player.key("Home")
    assert board.lens.view == whole
