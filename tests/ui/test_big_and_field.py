"""What only a big battle or a field battle asks of the player."""

from siege.battle.state import Exerting, Swapping
from siege.game.terms import Roll
from tests.battle.test_big_battle import deployed_field, duel, shaken_second_command
from tests.staging import ATTACKER, DEFENDER, stage
from tests.ui.driver import at_the_table


def test_demoralised_troops_are_held_and_the_rest_flee_only_after_a_warning():
    scene = shaken_second_command()
    player = at_the_table(scene)
    assert all(
        words in player.text() for words in ("8 demoralised elements will flee", "2 PIPs · demoralised", "12 of 18")
    )
    assert player.fits()
    player.click(scene[50].base.centre)
    player.key("H", "Enter")
    assert "7 demoralised elements will flee" in player.text()
    player.key("Enter")
    assert player.hand.side is DEFENDER and player.battle.bound.pips == (2, 1, 2)
    player.key("Enter")
    player.press("Let them flee")
    elements = player.battle.position.elements
    assert elements[50].place == scene[50].place and elements[52].place != scene[52].place


def test_the_tools_stay_clear_of_the_table_when_the_log_is_put_away():
    big, standard = at_the_table(shaken_second_command()), at_the_table(stage())
    standard.key("L")
    for player in (standard, big):
        player.frames()
        assert "Earlier" not in player.text()
        assert not player.button("Zones").rect.colliderect(player.play.view.camera.viewport)
        player.press("Tape")
        assert player.play.view.measuring


def test_the_commander_in_chief_adds_his_one_when_it_would_tell():
    player = at_the_table(duel().play(Roll((2, 3))))
    assert isinstance(player.battle.waiting, Exerting) and "may add +1" in player.text() and player.fits()
    # 6 and a 2 ties with 5 and a 3, and one more beats it.
    assert "No result." in player.text() and "With it: The defender's Blades 1 recoils." in player.text()
    player.press("Add +1")
    assert player.battle.efforts_spent == (ATTACKER,)


def test_the_defender_swaps_a_pair_by_dragging_one_onto_the_other():
    player = at_the_table(deployed_field())
    _, _, _, one, _, other = player.battle.position.elements
    player.drag(one.base.centre, other.base.centre)
    player.settle()
    assert player.battle.waiting == Swapping(DEFENDER, 1)
    assert player.battle.position.elements[one.id].base.front == other.base.front


def test_a_number_looks_closely_at_that_command():
    scene = shaken_second_command()
    player = at_the_table(scene)
    whole = player.play.view.camera.scale
    player.key("3")
    camera = player.play.view.camera
    assert camera.scale > 1.5 * whole
    assert all(camera.viewport.collidepoint(camera.to_screen(scene[n].base.centre)) for n in range(60, 72))
