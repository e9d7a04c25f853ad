"""The steps between battles, the set-up that leads to them, and real dice."""

from msgspec.structs import replace

from siege.ai.rounds import ROME_PLAYERS
from siege.battle.events import Fought
from siege.battle.forces import Side
from siege.battle.state import Deploying
from siege.cli.play import play
from siege.files.home import list_saves
from siege.files.saves import HUMAN, load
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.game.terms import Chance
from siege.rome.play import ROME
from siege.rome.pursuit import Pursuit, pursuit_of
from siege.rome.state import Fall, Plunder, Stage
from tests.staging import stage, storming
from tests.ui.driver import Driver, at_the_table, new_game


def from_step(start, attacker=HUMAN, defender=HUMAN, lost=(), **changes):
    """Catiline on the standard map: two cavalry against one. `lost` are the defender's, from its general."""
    scenario = read_scenario("catiline", "standard")
    scenario = replace(scenario, start=start, defender=replace(scenario.defender, lost=lost), **changes)
    return Driver(History(ROME, scenario.rome(), 1), {Side.ATTACKER: attacker, Side.DEFENDER: defender})


def reads(player, *phrases):
    text = " ".join(player.text().split())
    assert all(phrase in text for phrase in phrases), text
    assert player.fits()


def test_a_real_tables_result_is_typed_in_and_its_pursuit_rolled_with_real_dice():
    player = Driver()
    player.key("P")
    player.choose("The assault", "defender routed", exactly=True)
    player.press("cavalry", exactly=True)
    player.key("Enter")
    assert pursuit_of(player.state) == Pursuit(1, 0, routed=True) and player.state.terms.rounds == 3
    # A die and 1 is twice a 1 always, twice a 2 from 3 up, and twice a 3 from 5 up.
    reads(player, "12 of the 36 rolls")
    player.key("Ctrl+D", "6", "Enter")
    assert player.state.waiting == Chance(2)
    player.key("6", "Backspace", "3", "Enter")
    reads(player, "7 against 3", "Rome falls")
    player.key("Space")
    reads(player, "300 loot 75 prestige", "75 prestige in all: an ovation", "125 prestige in all: a triumph")
    player.press("Proscribe")
    assert (player.state.ending, player.state.plunder) == (Fall.PURSUIT, Plunder.PROSCRIPTION)
    reads(player, "150 loot and 125 prestige: a triumph")


def test_a_city_is_blockaded_and_starved_until_it_opens_its_gates():
    player = from_step(Stage.CHOICE, lost=(0, 1, 2, 3, 11))
    reads(player, "The defender has no general")
    player.press("Blades")
    reads(player, "It costs 50 prestige", "The mob joins the defender", "will have 2 elements")
    player.press("Blockade the grain")
    reads(player, "Sent home: the freedmen", "5 × 5Wb")
    player.key("Space")
    for _ in range(2):
        player.press("Stay behind")
        player.key("2")
        reads(player, "Given up to hunger")
        player.key("Space")
    player.press("Sack")
    assert (player.state.ending, player.state.prestige) == (Fall.SURRENDER, 75 - 150)
    reads(player, "nobody is left to man the walls")


def test_the_defender_chooses_who_starves_and_the_last_round_has_no_both():
    player = from_step(Stage.CHOICE, rounds=2)
    player.key("2", "Space", "1")
    assert not player.button("Do both").is_enabled
    player.key("3", "2", "Space")
    reads(player, "must give up an element")
    player.press("Psiloi")
    assert [unit.code for unit in player.state.defender.units].count("2Ps") == 1
    assert player.state.ending is Fall.HELD_OUT


def test_a_blockade_of_the_big_city_is_shown_to_leave_nineteen():
    first = replace(read_scenario("rome-big"), start=Stage.CHOICE, rounds=3).rome()
    player = Driver(History(ROME, first, 1))
    reads(player, "will have 19 elements")
    player.key("2")
    reads(player, "Defender · 19 elements")


def test_a_computers_choices_wait_to_be_read():
    player = from_step(Stage.CHOICE, attacker="normal")
    player.frames(3, seconds=60)
    reads(player, "The computer chose: do both")
    player.key("Space")
    player.frames(3, seconds=60)
    reads(player, "The grain is cut off")


def test_the_mob_rises_and_a_failed_assault_leads_to_the_next_round_and_is_continued():
    player = from_step(Stage.CHOICE, lost=(1, 2))
    player.key("1", "Enter")
    reads(player, "The mob rises", "2 join the defender")
    player.key("Enter")
    for _ in Side:
        player.settle()
        player.key("Enter")
    player.settle()
    player.key("Esc")
    player.press("Call off")
    player.press("Call it off")
    reads(player, "The assault fails", "The defender: 0 dead, 12 left", "regains every post")
    player = Driver()
    player.press("Continue")
    reads(player, "The assault fails")
    player.key("Space")
    reads(player, "Round 2 of 3", "Come out and fight")
    player.key("Ctrl+Z")
    assert player.hand.side is Side.ATTACKER and len(list_saves()) == 1


def test_the_command_line_resumes_an_autosave_in_place(monkeypatch):
    from_step(Stage.CHOICE).key("4")
    (before,) = list_saves()

    def run(history, players, resumed):
        player = Driver(history, players, resumed=resumed)
        player.press("Stay behind")

    monkeypatch.setattr("siege.ui.app.run", run)
    play(str(before.path))
    (after,) = list_saves()
    assert load(after.path).history.cursor == 2


def test_the_defender_goes_back_from_deploying_to_move_a_bastion():
    player = new_game(defender=HUMAN)
    works = player.battle.position.ground
    assert player.battle.waiting == Deploying(Side.DEFENDER)
    player.press("Move the works")
    player.press("Move them")
    camera = player.window.top.view.camera
    player.drag(*(tuple(map(round, camera.to_screen(at))) for at in (400 + 600j, 400 + 680j)))
    player.press("Confirm")
    player.settle()
    assert player.battle.position.ground != works and player.hand.side is Side.DEFENDER


def test_the_field_is_drawn_again_or_taken_from_a_map():
    player = from_step(Stage.FIELD)
    first = player.play.ground
    player.key("X")
    assert player.play.ground != first
    player.choose("A map", "Tiber")
    player.key("Enter")
    assert player.battle.position.ground.is_field and "Tiber" in player.battle.position.ground.name


def test_the_set_up_makes_three_commands_with_an_ally_on_a_big_table():
    player = Driver()
    player.key("P")
    player.choose("One", "Three")
    player.press("3", exactly=True)
    player.choose("Own", "Allied")
    player.choose("None", "Exchange 1")
    assert player.fits()
    player.key("Enter")
    commands = player.battle.attacker.commands
    assert [(each.allied, each.troops.count("Art")) for each in commands] == [(False, 0), (False, 0), (True, 1)]
    assert player.battle.position.ground.table.width == 4800


def test_real_dice_are_asked_for_in_a_fight_and_for_pips():
    player = at_the_table(stage(attacker={storming("wall 2"): "4Bd"}, defender={"wall 2": "4Bd"}))
    player.key("Ctrl+D", "Enter")
    player.settle()
    reads(player, "Attacker", "Defender", "Roll for me")
    player.key("4")
    player.click(player.buttons("2", exactly=True)[-1].rect.center)
    player.frames(2)
    player.press("Use these")
    assert [event.dice for event in player.play.match.history.steps[-1].events if isinstance(event, Fought)] == [(4, 2)]
    player.settle()
    player.key("Space", "Space", "Space")
    assert player.battle.waiting == Chance(1)
    player.press("Roll for me")
    assert player.battle.bound.pips


def test_a_game_between_computers_is_the_one_that_its_seed_gives_without_a_window():
    scenario = read_scenario("catiline", "standard")
    first = replace(scenario, start=Stage.PURSUIT, options=replace(scenario.options, nightfall=1), rounds=2).rome()
    alone = History(ROME, first, 4)
    list(play_on(alone, dict.fromkeys(Side, ROME_PLAYERS["normal"])))
    player = Driver(History(ROME, first, 4), dict.fromkeys(Side, "normal"))
    for _ in range(10 * alone.cursor):
        player.window.top.update(1)
    assert alone.state.battle and [s.action for s in player.play.match.history.steps] == [s.action for s in alone.steps]
