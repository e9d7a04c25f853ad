import pygame
from pygame_gui.elements import UIDropDownMenu, UIImage
from pypdf import PdfReader

from siege.draw.diagram import SHAPE
from siege.ui.rules import DIAGRAM
from tests.ui.driver import Driver


def choose(driver, shown, wanted, nth=0):
    menus = [menu for menu in driver.widgets(UIDropDownMenu) if menu.selected_option[0] == shown]
    driver.click(menus[nth].rect.center)
    driver.frames(2)
    listed = menus[nth].current_state.options_selection_list.item_list
    driver.click(next(item for item in listed if item["text"] == wanted)["button_element"].rect.center)
    driver.frames(3)


def test_a_search_shows_the_rule_with_its_labels_and_its_diagram():
    driver = Driver()
    driver.key("R")
    driver.type("street FIGHT")
    for words in ("Street fighting", "The source:", "Our ruling:", "Why:", "In the streets they must follow up."):
        assert words in driver.text()
    assert [image.rect.size for image in driver.widgets(UIImage)] == [(DIAGRAM, DIAGRAM / SHAPE)]
    driver.type(" aqueduct")
    assert "No rule has those words." in driver.text()


def test_a_rule_that_speaks_of_base_widths_says_what_one_is():
    driver = Driver()
    driver.key("R")
    assert "1 BW is" not in driver.text()
    driver.press("Room for a gate")
    assert "1 BW is the width of a base, 160 paces" in driver.text()


def test_the_letter_that_opens_the_rulebook_is_not_typed_into_its_search():
    driver = Driver()
    driver.post(pygame.KEYDOWN, key=pygame.K_r, mod=0, unicode="r")
    driver.type("r")
    driver.type("gate")
    driver.key("Down")
    driver.type("s")
    assert driver.window.top.search == "gates"


def test_the_quick_reference_is_written_from_the_rulebook(home):
    driver = Driver()
    driver.key("R")
    driver.press("Quick reference")
    choose(driver, "A4", "Letter")
    driver.press("Write it")
    assert "It is written" in driver.text()
    pages = PdfReader(home / "exports/quick-reference.pdf").pages
    assert [round(page.mediabox.width) for page in pages] == [612, 612]


def test_the_calculator_gives_the_odds_of_a_fight_or_the_rule_against_it():
    driver = Driver()
    driver.press("Odds")
    assert "= 5 and a die" in driver.text()
    assert "= 7 and a die" in driver.text()
    choose(driver, "On a wall", "In a bastion")
    choose(driver, "Blades (Bd)", "Denizens, or camp followers", nth=1)
    assert "= 4 and a die" in driver.text()
    choose(driver, "Blades (Bd)", "Cavalry (Cv)")
    assert "Not allowed" in driver.text()
    assert "Mounted troops" in driver.text()
    choose(driver, "In a bastion", "In the open")
    driver.press("Both")
    assert "= 1 and a die" in driver.text()


def test_the_calculator_gives_the_odds_of_the_pursuit():
    driver = Driver()
    driver.key("O", "Tab")
    choose(driver, "2", "4")
    assert "Rome falls on 9 of 36" in driver.text()
    driver.press("Yes")
    assert "Rome falls on 15 of 36" in driver.text()
