from siege.ai.hints import Hint, Reason
from siege.battle.actions import EndMoves
from siege.battle.state import Ordering
from siege.ui.settings import Speed
from siege.words.hints import hint_line
from tests.battle.test_big_battle import deployed_field
from tests.staging import DEFENDER, facing_post, stage, storming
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


def test_a_hint_is_given_while_the_last_move_is_still_being_shown():
    driver = before_a_weak_gate()
    driver.window.settings.speed = Speed.SLOW
    driver.key("I", "I")
    assert driver.play.director.playback
    driver.key("I")
    assert "End your moves: no PIPs are left" in driver.text()


def test_the_fight_that_a_hint_would_take_first_is_the_one_in_view():
    held = {"wall 2": "4Bd", "wall 3": "2Ps"}
    driver = at_the_table(stage(attacker={storming("wall 2"): "2Ps", storming("wall 3"): "4Bd"}, defender=held))
    driver.key("Enter")
    assert "at Wall 2" in driver.text()
    driver.key("I")
    assert "against Wall 3: it is your best chance" in driver.text() and "at Wall 3" in driver.text()


def test_a_hint_says_so_when_it_would_leave_one_post_for_another():
    battle = stage(defender={"capitoline": "4Bd"}, side=DEFENDER).battle
    (blades,) = (element for element in battle.position.army(DEFENDER) if element.post is not None)
    wall = blades.post + 1
    line = hint_line(battle, Hint(EndMoves(), Reason.MAN, {blades.id: wall}, wall))
    assert line.startswith("Move Blades 1 out of Capitoline and into Wall 2")


def test_an_advance_in_the_field_does_not_call_the_far_camp_within_reach():
    battle = deployed_field().battle
    group = {element.id: element.place for element in battle.position.army(DEFENDER)}
    line = hint_line(battle, Hint(EndMoves(), Reason.STORM, group, 0))
    assert line.endswith("toward the attacker's camp, to threaten it.")
