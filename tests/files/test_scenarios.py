import re
from collections import Counter
from pathlib import Path

import pytest

from siege.battle.armies import army_lists
from siege.battle.forces import People, Side
from siege.battle.state import Deploying, LostPost, Options
from siege.files.scenarios import is_scenario, read_scenario, shipped_scenarios
from siege.files.shipped import shipped
from siege.game.terms import Chance
from siege.reading import InputError
from siege.rome.grain import prospect
from siege.rome.pursuit import Pursuit, pursuit_of
from siege.rome.state import Course, Laying, Spoils

LEAST = '[[attacker.command]]\nlist = "II/11"\n\n[[defender.command]]\nlist = "II/49"\n'
MANUAL = re.findall(r"```toml\n(.*?)```", (Path(__file__).parents[2] / "docs/scenarios.md").read_text("utf-8"), re.S)[0]


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "mine.toml"
        path.write_bytes(text.encode())
        return read_scenario(path)

    return read


def test_in_rome_marian_romans_assault_the_revolutionaries():
    battle = read_scenario("rome").battle()
    assert [battle.army(side).commands[0].list for side in Side] == ["II/49", "II/45c"]
    assert battle.waiting == Deploying(Side.DEFENDER)


@pytest.mark.parametrize("name", shipped_scenarios())
def test_every_scenario_that_ships_opens(name):
    scenario = read_scenario(name)
    assert scenario.rome().waiting == Laying(Side.DEFENDER)
    assert scenario.battle().waiting == Deploying(Side.DEFENDER)


def test_rome_big_is_three_commands_a_side_and_a_blockade_would_leave_nineteen():
    scenario = read_scenario("rome-big")
    battle = scenario.battle()
    assert [command.list for command in battle.defender.commands] == ["II/49", "II/45b", "II/45c"]
    assert [sum(e.code == "Art" for e in battle.position.elements if e.side is side) for side in Side] == [2, 2]
    assert sum(post.kind == "bastion" for post in battle.position.posts) == 4
    assert prospect(scenario.rome(), Course.BLOCKADE).defenders_left == 19


@pytest.mark.parametrize("name", ["samnites", "gauls"])
def test_the_samnites_and_the_gauls_meet_denizens(name):
    position = read_scenario(name).battle().position
    assert all(
        hold.civilians for post, hold in zip(position.posts, position.holds, strict=True) if post.kind == "bastion"
    )


def test_a_game_can_start_at_the_pursuit_with_the_losses_from_a_real_table(read):
    text = """start = "Pursuit"
routed = true
sack = { loot = 1, prestige = -2 }
[[attacker.command]]
list = "II/49"
lost = ["3Cv"]
[[defender.command]]
list = "II/45c"
general_lost = true
lost = ["3 5Wb"]
"""
    rome = read(text).rome()
    assert (pursuit_of(rome), len(rome.defender.units)) == (Pursuit(1, 0, routed=True), 8)
    assert (rome.waiting, rome.terms.rounds, rome.terms.sack) == (Chance(2), 3, Spoils(1, -2))
    with pytest.raises(InputError, match="has no 5Wb left to lose"):
        read(text.replace("3 5Wb", "6 5Wb"))


def test_a_field_is_a_map_with_or_without_bastions(read, tmp_path):
    (tmp_path / "plain.toml").write_text('[[terrain]]\nkind = "wood"\ncenter = [900, 1200]\ndiameter = 400\n')
    field = read(f'field = "plain.toml"\nstart = "field"\n{LEAST}').rome().terms.field
    assert (field.is_field, [piece.kind for piece in field.terrain]) == (True, ["wood"])


def test_only_the_two_commands_are_required(read):
    scenario = read(LEAST)
    assert (scenario.name, scenario.map, scenario.options) == ("mine", "standard", Options(16, LostPost.TWO))
    assert (scenario.attacker.name, scenario.attacker.people) == ("Gallic", People.FOREIGN)


@pytest.mark.parametrize(("typed", "name"), [("", "Gallic"), (" Οἱ\\n<b>Γαλάται\\u0000", "Οἱ <b>Γαλάται")])
def test_a_sides_name_is_one_line_of_its_own_text(read, typed, name):
    assert read(f'[attacker]\nname = "{typed}"\n{LEAST}').attacker.name == name


def test_the_manuals_example_musters_a_list_of_its_own(read):
    battle = read(MANUAL).battle()
    assert Counter(battle.attacker.commands[0].troops) == {"3Cv": 1, "4Sp": 4, "Art": 2, "4Bd": 2, "2Ps": 2}
    assert Counter(battle.defender.commands[0].troops) == {"2LH": 1, "4Bd": 8, "2Ps": 2}
    assert (battle.attacker.people, battle.options.nightfall) == (People.ITALIAN, 12)


def test_notepad_and_other_spellings_change_nothing(read):
    typed = MANUAL.replace("nightfall = 12", 'NightFall = "12"').replace('"II/49"', '" marian roman"')
    typed = typed.replace("8 4Bd", "8 x BLADES").replace("[[attacker.command]]", "[Attacker.Command]")
    assert read("\ufeff" + typed.replace("\n", "\r\n")) == read(MANUAL)


@pytest.mark.parametrize("written", ["tables/wide.toml", "tables\\wide.toml"])
def test_a_maps_path_starts_from_the_scenarios_folder(read, tmp_path, written):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/wide.toml").write_bytes(shipped()["big"].read_bytes())
    assert read(f"map = '{written}'\n{LEAST}").ground.table.width == 4800


def test_three_commands_fight_on_a_big_table_and_any_but_the_first_may_be_an_ally(read):
    text = LEAST + '[[defender.command]]\nlist = "II/45b"\nallied = true\n[[defender.command]]\nlist = "II/45c"\n'
    battle = read(text).battle()
    assert [(c.list, c.allied) for c in battle.defender.commands] == [
        ("II/49", False),
        ("II/45b", True),
        ("II/45c", False),
    ]
    assert battle.position.ground.table.width == 4800
    with pytest.raises(InputError, match="needs a big table"):
        read(f'map = "standard"\n{text}')
    with pytest.raises(InputError, match="cannot be an ally"):
        read(LEAST + "allied = true\n")


def test_a_set_up_screen_changes_a_copy():
    rome = read_scenario("rome")
    changed = rome.with_muster(Side.ATTACKER, army_lists()["II/13"].muster().with_artillery(1))
    battle = changed.with_map("big").with_options(Options(nightfall=5)).battle()
    assert (battle.attacker.name, battle.attacker.people) == ("Samnite", People.ITALIAN)
    assert Counter(battle.attacker.commands[0].troops) == {"4Ax": 10, "Art": 1}
    assert (battle.position.ground.table.width, battle.options.nightfall) == (4800, 5)
    assert rome == read_scenario("rome")


def test_other_choices_from_the_same_list_keep_the_sides_name():
    rome = read_scenario("rome")
    assert rome.with_muster(Side.DEFENDER, army_lists()["II/45c"].muster()).defender.name == rome.defender.name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEAST.replace("II/49", "Marion Roman"), r'line 5, defender, command 1, list: .*"Marian Roman"'),
        (LEAST + 'general = "El"', r"line 6, .*general: .*3Cv or 4Bd"),
        (LEAST + 'troops = ["11 4Bd"]', r"line 6, .*troops: .*cannot field 11 × 4Bd"),
        (LEAST + "artillery = 12", r"line 6, .*artillery: .*from 0 to 11"),
        (LEAST + "artilery = 1", r'line 6, .*did you mean "artillery"'),
        (LEAST + "[options]\nnightfall = 0", r"line 7, options, nightfall: .*at least 1"),
        (LEAST + '[[defender.command]]\nlist = "II/49"\n' * 3, r"there are 4, and the limit is 3"),
        (LEAST + '[[list]]\nname = "A"\ngeneral = "El"\ntroops = ["El"]', r"line 6, list 1: .*this has 2"),
        (LEAST + '[[list]]\nname = "A"\ngeneral = "El"\ntroops = ["11 El"]\n' * 2, r"list 2: there is already"),
        ('map = "standart"\n' + LEAST, r'line 1, map: .*did you mean "standard"'),
        ('map = "a\\u0000b"\n' + LEAST, r"line 1, map: .*no such file"),
        ('[[attacker.command]]\nlist = "II/11"', r'"defender" is missing'),
    ],
)
def test_a_broken_scenario_names_the_file_the_place_and_the_cause(read, text, message):
    with pytest.raises(InputError, match=r"mine\.toml: .*" + message):
        read(text)


def test_a_scenario_is_told_from_a_map():
    assert is_scenario("rome") and is_scenario(shipped("scenarios")["rome"])
    assert not is_scenario("standard") and not is_scenario(shipped()["standard"])
