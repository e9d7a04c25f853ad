from siege.battle.state import Ordering
from tests.staging import facing_post, stage
from tests.ui.driver import at_the_table


def before_a_weak_gate():
    troops = facing_post("gate 1").go(-100)
    held = {"gate 1": "2Ps", "capitoline": "4Bd", "quirinal": "4Bd general"}
    return at_the_table(stage(attacker={troops: "4Bd"}, defender=held, pips=1))


def test_a_hint_is_shown_and_changes_nothing_until_it_is_asked_for_again():
    driver = before_a_weak_gate()
    before = driver.battle
    driver.press("Hint")
    driver.frames(2)
    assert "Attack Gate 1 with Blades 1" in driver.text()
    assert driver.battle is before
    driver.key("I")
    driver.settle()
    assert driver.battle.position.assailants(driver.battle.position.gates[0])
    assert isinstance(driver.battle.waiting, Ordering)
    assert "Hint:" not in driver.text()
