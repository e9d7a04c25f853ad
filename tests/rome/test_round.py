"""The round, from the end of the field battle to who holds Rome."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from siege.battle.actions import CallOff, EndMoves
from siege.battle.armies import army_lists
from siege.battle.forces import Fate, People, Side
from siege.battle.position import Hold
from siege.battle.state import Bound, Deploying, Ordering
from siege.files.maps import read_ground
from siege.game.terms import Chance, Over, Refusal, Roll
from siege.rome.actions import ComeOut, Despoil, Lay, Pick, Resolve
from siege.rome.grain import prospect
from siege.rome.honours import Honour, honour
from siege.rome.play import apply, begin
from siege.rome.pursuit import Pursuit, horse, pursuit_of
from siege.rome.roster import Company, Roster
from siege.rome.state import (
    Course,
    Fall,
    Laying,
    Naming,
    Plunder,
    Plundering,
    Resolving,
    Rome,
    Sallying,
    Stage,
    Starving,
    Terms,
)
from siege.table.bases import Pose
from siege.works.fields import random_field
from siege.works.layout import BIG, STANDARD
from tests.staging import patch

ATTACKER, DEFENDER = Side.ATTACKER, Side.DEFENDER
THREE = ("II/49", "II/45b", "II/45c")
ASSAULT, BLOCKADE, BOTH, NEITHER = map(Resolve, Course)
STAY = ComeOut(False)


def roster(*lists, artillery=0):
    musters = [army_lists()[name].muster().with_artillery(artillery) for name in lists]
    return Roster("An army", musters[0].list.people, tuple(map(Company.of, musters)))


def game(stage=Stage.CHOICE, attacker=None, defender=None, rounds=3):
    attacker, defender = attacker or roster("II/49"), defender or roster("II/45c")
    big = len(defender.companies) > 1
    field, works = random_field(1, BIG if big else STANDARD), read_ground("big" if big else "standard")
    terms = Terms(field.table, rounds=rounds)
    return begin(Rome(terms=terms, attacker=attacker, defender=defender, stage=stage, field=field, works=works))


def play(rome, *actions):
    for action in actions:
        outcome = apply(rome, action)
        assert not isinstance(outcome, Refusal), outcome
        rome = outcome[0]
    return rome


def fought(rome, action=None, destroyed=(), fled=(), taken=()):
    """The battle in hand, brought to the end of an attacker's bound with those elements lost and those posts taken."""
    position = rome.battle.position
    for element in position.elements:
        fate = Fate.DESTROYED if element.id in destroyed else Fate.FLED if element.id in fled else None
        place = None if fate else Pose(complex(200 + 170 * (element.id % 12), 1200 + 130 * (element.id // 12)), 1j)
        position = position.with_elements(replace(element, place=place, fate=fate))
    for post in taken:
        position = position.with_hold(post, Hold(ATTACKER, taken=True))
    battle = replace(rome.battle, position=position, bound=Bound(3, ATTACKER, (1, 1, 1)), waiting=Ordering(ATTACKER))
    return play(replace(rome, battle=battle), action or EndMoves())


def codes(army):
    return [unit.code for unit in army.units]


def thinned(army, keep):
    return army.without(lambda number, _: number >= keep)


@pytest.mark.rule("under-the-walls")
@pytest.mark.parametrize("how", [{"destroyed": (2, 3, 4, 5)}, {"action": CallOff()}])
def test_an_attacker_who_does_not_win_the_field_is_driven_off(how):
    rome = fought(game(Stage.FIELD), **how)
    assert (rome.ending, rome.ending.winner, rome.waiting) == (Fall.DRIVEN_OFF, DEFENDER, Over())


@pytest.mark.rule("under-the-walls")
def test_the_destroyed_stay_dead_the_fled_return_and_a_lost_general_is_replaced():
    rome = fought(game(Stage.FIELD), destroyed=(2, 12, 13, 17), fled=(22, 23))
    assert rome.waiting == Chance(2)
    assert len(rome.attacker.units) == 11
    assert codes(rome.defender) == ["4Bd"] * 3 + ["5Wb"] * 4 + ["2Ps"] * 2
    rome = play(rome, Roll((1, 6)))
    assert rome.waiting == Naming(DEFENDER, 0, (0, 3, 7))
    rome = play(rome, Pick(3), ASSAULT)
    assert rome.battle.defender.commands[0].general == "5Wb"


@pytest.mark.rule("field-setup", "assault-setup", "big-battle")
def test_the_defender_lays_a_ground_that_suits_the_battle():
    rome = begin(Rome(terms=Terms(BIG), attacker=roster(*THREE), defender=roster(*THREE), stage=Stage.FIELD))
    assert rome.waiting == Laying(DEFENDER)
    assert apply(rome, Lay(read_ground("big"))).rule == "field-setup"
    assert apply(rome, Lay(random_field(1, STANDARD))).rule == "big-battle"
    assert play(rome, Lay(random_field(1, BIG))).waiting == Deploying(DEFENDER)
    assert apply(replace(rome, stage=Stage.ASSAULT), Lay(random_field(1, BIG))).rule == "assault-setup"


@pytest.mark.rule("pursuit", "pursuit-routed")
def test_the_pursuit_odds_for_every_count():
    assert (Pursuit(4, 2).falls, Pursuit(4, 2, routed=True).falls) == (9, 15)
    for mine, theirs, routed in product(range(13), range(13), (False, True)):
        modifier = Fraction(theirs, 2 if routed else 1)
        rolls = sum(Fraction(mine + a) / (modifier + b) >= 2 for a, b in product(range(1, 7), repeat=2))
        assert Pursuit(mine, theirs, routed).falls == rolls


@pytest.mark.rule("pursuit")
def test_only_cavalry_and_light_horse_pursue():
    assert horse(roster("II/48")) == 2  # the general and the 2LH; not the knights or the scythed chariots
    rome = game(Stage.PURSUIT)
    assert pursuit_of(rome) == Pursuit(2, 1)
    assert play(rome, Roll((4, 2))).ending is Fall.PURSUIT
    assert play(rome, Roll((3, 2))).waiting == Resolving(ATTACKER)


@pytest.mark.rule("pursuit-routed")
@pytest.mark.parametrize(
    ("how", "routed"),
    [
        ({"destroyed": (13, 14, 15, 16)}, True),
        ({"destroyed": (12,)}, False),
        ({"destroyed": (13, 14), "taken": (1,)}, False),
    ],
)
def test_one_command_is_routed_by_a_third_but_not_by_its_general_or_camp(how, routed):
    rome = fought(game(Stage.FIELD), **how)
    assert (rome.stage, rome.routed) == (Stage.PURSUIT, routed)


@pytest.mark.rule("pursuit-routed")
@pytest.mark.parametrize(("destroyed", "routed"), [((12,), False), ((12, 24), True)])
def test_a_big_army_is_routed_by_half(destroyed, routed):
    rome = fought(game(Stage.FIELD, defender=roster(*THREE)), destroyed=destroyed)
    assert (rome.stage, rome.routed) == (Stage.PURSUIT, routed)


@pytest.mark.rule("rome-falls")
def test_a_roman_chooses_his_spoils_and_a_foreigner_sacks():
    rome = play(game(Stage.PURSUIT), Roll((6, 1)))
    assert rome.waiting == Plundering(ATTACKER)
    sacked, proscribed = (play(rome, Despoil(plunder)) for plunder in Plunder)
    assert sacked.loot > proscribed.loot > 0 and 0 < sacked.prestige < proscribed.prestige
    assert (honour(sacked), honour(proscribed)) == (Honour.OVATION, Honour.TRIUMPH)
    gauls = play(game(Stage.PURSUIT, attacker=roster("II/11")), Roll((6, 1)))
    assert (gauls.attacker.people, gauls.plunder, gauls.waiting) == (People.FOREIGN, Plunder.SACK, Over())


@pytest.mark.rule("rome-falls")
def test_an_assault_gives_spoils_too_but_no_triumph_after_a_blockade():
    rome = fought(play(game(), BOTH), destroyed=(12,))
    assert (rome.ending, rome.how) == (Fall.STORMED, "defender-defeated")
    rome = play(replace(rome, prestige=rome.prestige + 1000), Despoil(Plunder.PROSCRIPTION))
    assert (rome.prestige, honour(rome)) == (1075, Honour.OVATION)


@pytest.mark.rule("attackers-choice")
def test_an_assault_is_now_and_the_other_three_end_the_round():
    assert (play(game(), ASSAULT).round, play(game(), ASSAULT).waiting) == (1, Deploying(DEFENDER))
    for course, prestige in ((BLOCKADE, -50), (NEITHER, 0)):
        rome = play(game(), course)
        assert (rome.round, rome.waiting, rome.prestige) == (2, Sallying(DEFENDER), prestige)
        assert play(rome, STAY).waiting == Resolving(ATTACKER)
        assert play(rome, ComeOut(True)).battle.position.ground.is_field


@pytest.mark.rule("attackers-choice")
def test_both_is_a_blockade_now_and_an_assault_as_the_next_round_opens():
    rome = play(game(), BOTH)
    assert (rome.round, rome.stage, rome.prestige, len(rome.battle.position.command(DEFENDER, 0))) == (
        2,
        Stage.ASSAULT,
        -50,
        7,
    )
    assert apply(game(rounds=1), BOTH).rule == "attackers-choice"


@pytest.mark.rule("blockade")
def test_a_blockade_removes_the_mob_and_the_freedmen():
    rome = game(defender=roster(*THREE))
    cost = prospect(rome, Course.BLOCKADE)
    assert (cost.prestige, len(cost.removed), cost.defenders_left) == (-50, 17, 19)
    rome = play(rome, BLOCKADE)
    assert [(company.list, len(company.units)) for company in rome.defender.companies] == [("II/49", 12), ("II/45c", 7)]
    assert codes(play(game(defender=roster("II/45a")), BLOCKADE).defender).count("5Wb") == 5


@pytest.mark.rule("blockade")
def test_a_general_who_leaves_with_the_freedmen_is_replaced():
    army = roster("II/45c")
    rome = play(
        game(defender=army.with_company(0, replace(army.companies[0], units=army.units[1:]).led_by(4))), BLOCKADE
    )
    assert rome.waiting == Naming(DEFENDER, 0, (0, 4))


@pytest.mark.rule("starvation")
def test_from_its_second_round_a_blockade_starves_each_command_and_is_paid_again():
    rome = play(game(defender=roster(*THREE), rounds=9), BLOCKADE, STAY, BLOCKADE)
    assert rome.waiting == Starving(DEFENDER, 1, (1, 5))
    assert isinstance(apply(rome, Pick(0)), Refusal)
    rome = play(rome, Pick(5), Pick(2))
    assert ([len(company.units) for company in rome.defender.companies], rome.prestige) == ([11, 6], -100)
    lifted = play(rome, STAY, NEITHER, STAY, BLOCKADE)
    assert (len(lifted.defender.units), lifted.prestige) == (17, -150)


@pytest.mark.rule("starvation")
def test_with_nobody_left_rome_opens_its_gates():
    rome = play(game(defender=thinned(roster("II/45c"), 2)), BLOCKADE, STAY, BLOCKADE)
    assert codes(rome.defender) == ["3Cv"]
    assert play(rome, STAY, BLOCKADE).ending is Fall.SURRENDER
    assert play(game(defender=roster("II/45b")), BLOCKADE).ending is Fall.SURRENDER


@pytest.mark.rule("mob")
@pytest.mark.parametrize(("left", "joined"), [(12, []), (10, ["5Wb"] * 2), (5, ["5Wb"] * 3 + ["2Ps"])])
def test_the_mob_brings_up_to_four_and_never_passes_twelve(left, joined):
    assert codes(play(game(defender=thinned(roster("II/49"), left)), ASSAULT).defender)[left:] == joined


@pytest.mark.rule("mob", "blockade")
def test_the_mob_rises_once_never_after_a_blockade_and_leaves_with_one():
    weak = thinned(roster("II/49"), 4)
    failed = fought(play(game(defender=weak), ASSAULT), CallOff())
    assert len(play(failed, STAY, ASSAULT).defender.units) == 8
    assert len(play(failed, STAY, BLOCKADE).defender.units) == 4
    assert len(play(game(defender=weak), BLOCKADE, STAY, ASSAULT).defender.units) == 4


@pytest.mark.rule("mob")
@pytest.mark.parametrize(("each", "after"), [(6, [10, 10, 10]), (11, [12, 12, 12])])
def test_a_big_mob_is_twelve_and_never_passes_thirty_six(each, after):
    army = roster(*THREE).without(lambda number, _: number % 12 >= each)
    assert [len(company.units) for company in play(game(defender=army), ASSAULT).defender.companies] == after


@pytest.mark.rule("holding-out")
def test_a_failed_assault_ends_the_round_and_the_posts_are_regained():
    rome = fought(play(game(), ASSAULT), CallOff(), destroyed=(2,), taken=(3,))
    assert (rome.round, rome.ending) == (2, None)
    again = play(rome, STAY, ASSAULT).battle
    assert again.position.holds[3] == Hold(DEFENDER)
    assert len(again.position.command(ATTACKER, 0)) == 11


@pytest.mark.rule("holding-out")
def test_the_defender_wins_by_lasting_the_rounds():
    rome = play(game(), NEITHER, STAY, NEITHER, STAY)
    assert prospect(rome, Course.NEITHER).concedes
    assert (play(rome, NEITHER).ending, play(rome, NEITHER).how) == (Fall.HELD_OUT, "held-out")
    alone = fought(game(Stage.ASSAULT, rounds=1), CallOff())
    assert (alone.ending, alone.how, honour(alone)) == (Fall.HELD_OUT, "called-off", None)


@pytest.mark.rule("siege-train")
def test_the_siege_train_is_artillery_only_in_the_assault():
    army = roster("II/49", artillery=2)
    assert game(Stage.FIELD, attacker=army).battle.attacker.commands[0].troops.count("Art") == 0
    assert game(Stage.ASSAULT, attacker=army).battle.attacker.commands[0].troops.count("Art") == 2


@pytest.mark.rule("field-setup")
@pytest.mark.parametrize(("east", "refused"), [(300, False), (301, True)])
def test_a_field_is_refused_if_water_covers_any_of_the_ground_to_deploy_on(east, refused):
    rome = begin(Rome(terms=Terms(STANDARD), attacker=roster("II/49"), defender=roster("II/45c"), stage=Stage.FIELD))
    field = replace(random_field(1, STANDARD), terrain=(patch("waterway", 0, 1500, east, 2400),))
    assert isinstance(apply(rome, Lay(field)), Refusal) is refused
