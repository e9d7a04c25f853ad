from siege.campaign.state import Phase
from siege.files.campaigns import read_campaign
from siege.lessons.progress import read_progress
from siege.lessons.worked_example import scenes
from tests.ui.campaign.campaigner import Campaigner, campaign


def test_the_umpire_changes_a_figure_and_an_impossible_one_is_refused():
    player = campaign()
    player.press("Change a figure")
    player.type("1,250")
    player.key("Enter")
    assert player.now.treasury == 1250
    player.press("Asia")
    player.press("Armies:")
    for typed, why in (("11", "allows 10"), ("ten", "not a whole number")):
        player.key("Ctrl+A")
        player.type(typed)
        player.key("Enter")
        assert why in player.text() and len(player.now.province("Asia").troops.armies) == 10
    player.key("Esc")
    assert "from 1000 to 1250" in player.text()


def test_what_if_he_revolts_shows_the_senates_reply_and_changes_nothing():
    player = campaign()
    before = player.now
    player.key("W")
    # He brings 10 armies, a legion and his 4. The Senate can raise the other 24 legions, under a 4.
    assert "The enemy: 15" in player.text() and "Rome: 28" in player.text()
    assert "the rebel fields 6 elements against 12" in player.text()
    player.press("marches on Rome")
    player.press("stays at home")
    player.frames(2)
    assert "The enemy: 21" in player.text()
    player.key("Esc")
    assert player.now is before


def test_a_real_board_is_entered_judged_saved_opened_and_played(home):
    player = Campaigner()
    player.press("Campaign")
    player.press("Enter a real board")
    player.press("Clear the board")
    player.fill("Treasury", "340")
    player.choose("Phase", "Revolution")
    player.choose("Set out a position", "A province")
    player.choose("Governor", "Julius")
    player.fill("Armies", "6")
    player.fill("Legions", "26")
    assert "26 legions in play" in player.text() and "card allows 5" in player.text()
    assert not player.button("Use this position").is_enabled
    player.fill("Legions", "two")
    assert "legions" in player.window.top.faults
    player.fill("Legions", "2")
    player.set("Developed", "No")
    player.press("Save the position")
    player.press("Write it")
    player.frames(3)
    player.press("OK")
    path = home / "exports" / "position.toml"
    saved = read_campaign(path)
    africa = saved.province("Africa")
    assert (saved.treasury, africa.governor, len(africa.troops.armies), africa.troops.legions) == (340, "Julius", 6, 2)
    player.press("Cancel")
    player.press("Discard")
    player.press("Open a position")
    player.key("Ctrl+A")
    player.type(str(path))
    player.key("Enter", "Enter")
    assert "You are the Rebels: Julius." in player.text()
    player.key("Space")
    assert player.now.provinces == saved.provinces and "Julius revolts and marches on Rome" in player.text()


def test_a_position_set_out_in_mid_game_is_played_on_from_and_can_be_undone():
    player = campaign()
    player.press("Set out a position")
    player.choose("Phase", "Revolution")
    player.click(player.window.top.board.place_of("2nd Mithridatic War")[0].center)
    player.frames()
    player.press("Remove")
    player.key("Ctrl+Q")
    player.press("Keep editing")
    player.press("Play on from here")
    assert (player.now.phase, len(player.now.wars)) == (Phase.REVOLUTION, 1)
    player.press("Undo")
    assert (player.now.phase, len(player.now.wars)) == (Phase.SENATE, 2)


def test_the_lesson_walks_through_the_example_with_its_slips_and_can_be_played_on():
    player = Campaigner()
    player.press("Learn")
    player.press("Julius in Asia")
    pages = []
    for _ in scenes():
        pages.append(player.text())
        player.key("Right" if len(pages) < len(scenes()) else "Left")
    strengths = {0: 21, 2: 21, 3: 14, 5: 20}, {7: 19, 9: 20, 10: 30}
    for words, figures in zip(("Land strength", "Strength in Italy"), strengths, strict=True):
        assert all(f"{words}: {figure} =" in pages[page] for page, figure in figures.items())
    assert "Upkeep: 62 =" in pages[7] and sum("A slip." in page for page in pages) == 4
    assert not any("](" in page for page in pages) and read_progress().finished == ["julius"]
    player.press("Play on from here")
    assert player.now.revolt.in_italy and "Who plays" in player.text()


def test_a_click_on_a_figure_of_the_last_subject_is_passed_over():
    player = campaign()
    player.press("Change a figure")
    for spot in [player.button(text).rect.center for text in ("Asia", "Unrest:")]:
        player.down(spot)
        player.up(spot)
    player.frames(3)
    assert player.window.top.subject == "Asia" and "Armies:" in player.text()
