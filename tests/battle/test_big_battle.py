"""Field deployment, and all that a big battle adds."""

import pytest
from msgspec.structs import replace

from siege.battle.actions import Advance, Deploy, EndMoves, Exert, HoldFast, Leg, Move, Rank, Ready, Swap
from siege.battle.events import Demoralised, Fought, Result
from siege.battle.forces import Army, Command, Fate, People, Side
from siege.battle.position import Hold
from siege.battle.setup import open_battle
from siege.battle.state import Bound, Deploying, Ending, Exerting, Options, Ordering, Swapping
from siege.battle.victory import losses, standing
from siege.files.maps import read_ground
from siege.game.terms import Chance, Roll
from siege.table.surface import Edge, Table
from siege.works.ground import Ground
from siege.works.posts import Works
from tests.staging import ATTACKER, DEFENDER, SOUTH, Scene, at

FIELD = Ground("Field", Table(2400, 2400), Works(Edge.SOUTH))
WIDE = Ground("Field", Table(4800, 2400), Works(Edge.SOUTH))
LEGION = Command("II/49", "4Bd", ("4Bd",) * 11)


def army(*commands):
    return Army("An army", People.ROMAN, commands)


def small_field():
    three = army(Command("II/49", "3Cv", ("4Bd", "2Ps")))
    return Scene(open_battle(FIELD, three, three, Options()))


def deployed_field():
    scene = small_field()
    codes = ("3Cv", "4Bd", "2Ps")
    scene.play(Deploy(tuple((3 + n, at(500 + 200 * n, 600).pose(code)) for n, code in enumerate(codes))), Ready())
    return scene.play(Deploy(tuple((n, at(500 + 200 * n, 1800, SOUTH).pose(c)) for n, c in enumerate(codes))), Ready())


def big(side=ATTACKER, ground=WIDE, dead=(), placed=None, pips=(6, 6, 6)):
    """Three legions a side, each in two ranks of six; ids 0 to 35 attack. Every twelfth is a general."""
    scene = Scene(open_battle(ground, army(*[LEGION] * 3), army(*[LEGION] * 3), Options()))
    elements = []
    for element in scene.position.elements:
        number = element.id % 36
        x, rank = 600 + 1300 * (number // 12) + 160 * (number % 6), number % 12 // 6
        spot = at(x, 1800 + 60 * rank, SOUTH) if element.side is ATTACKER else at(x, 400 - 60 * rank)
        spot = (placed or {}).get(element.id, spot)
        gone = element.id in dead
        elements.append(replace(element, fate=Fate.DESTROYED) if gone else replace(element, place=spot.pose("4Bd")))
    position = scene.position.with_elements(*elements)
    scene.battle = replace(scene.battle, position=position, bound=Bound(2, side, pips), waiting=Ordering(side))
    scene.ids = {number: number for number in range(72)}
    return scene


def shaken_second_command(**more):
    """The defender's second command, 48 to 59, has just broken; it is the defender's bound."""
    return big(dead=(56, 57, 58, 59), **more).play(EndMoves(), Roll((2, 2, 2)))


@pytest.mark.rule("field-setup")
@pytest.mark.parametrize(
    ("x", "y", "legal"), [(380, 600, True), (379, 600, False), (2020, 600, True), (2021, 400, False), (900, 601, False)]
)
def test_in_the_field_deploy_within_600_of_the_base_edge_and_300_from_the_sides(x, y, legal):
    assert small_field().refusal(Deploy(((4, at(x, y).pose("4Bd")),))) == (None if legal else "field-setup")


@pytest.mark.rule("field-setup")
def test_both_sides_have_a_camp_in_the_field_and_the_defender_deploys_first():
    scene = small_field()
    assert scene.battle.waiting == Deploying(DEFENDER)
    north, south = (camp.post.shape for camp in scene.position.camps)
    assert (north.north, south.south) == (2400, 0)


@pytest.mark.rule("field-setup")
def test_the_defender_may_swap_two_pairs_after_the_attacker_deploys():
    scene = deployed_field()
    assert scene.battle.waiting == Swapping(DEFENDER, 2)
    assert scene.refusal(Swap(0, 3)) == "field-setup"
    scene.play(Swap(3, 4), Swap(4, 5))
    assert [scene.position.elements[n].base.front for n in (3, 4, 5)] == pytest.approx(
        [700 + 600j, 900 + 600j, 500 + 600j]
    )
    assert scene.refusal(Swap(3, 4)) == "field-setup"
    assert scene.play(Ready()).battle.bound == Bound(1, ATTACKER)


@pytest.mark.rule("works-taken")
def test_a_field_has_no_works_to_take():
    scene = deployed_field().play(Ready(), Roll((1,)), EndMoves(), Roll((1,)), EndMoves())
    assert scene.battle.ending is None


@pytest.mark.rule("command-dice")
@pytest.mark.parametrize(
    ("ally", "order", "pips"),
    [(False, None, (6, 3, 1)), (False, (2, 0, 1), (3, 1, 6)), (True, None, (6, 1, 3)), (True, (1, 0), (1, 6, 3))],
)
def test_ranked_commands_take_the_dice_in_order_and_an_ally_keeps_its_own(ally, order, pips):
    scene = Scene(open_battle(WIDE, army(LEGION), army(LEGION, LEGION, replace(LEGION, allied=ally)), Options()))
    if order:
        scene.play(Rank(order))
    scene.battle = replace(scene.battle, bound=Bound(1, DEFENDER), waiting=Chance(3))
    assert scene.play(Roll((1, 6, 3))).battle.bound.pips == pips


@pytest.mark.rule("command-dice")
def test_an_ally_cannot_be_ranked_and_each_command_spends_its_own_pips():
    scene = Scene(open_battle(WIDE, army(LEGION), army(LEGION, replace(LEGION, allied=True)), Options()))
    assert scene.refusal(Rank((1, 0))) == "command-dice"
    scene = big(pips=(0, 2, 1))
    assert scene.bars(1, at(760, 1700, SOUTH)) == "pips"
    assert scene.move(13, at(2060, 1700, SOUTH)).battle.bound.pips == (0, 1, 1)


@pytest.mark.rule("big-battle")
def test_elements_of_two_commands_are_not_a_group():
    scene = big(placed={12: at(1560, 1800, SOUTH)})
    assert scene.refusal(Advance((5, 12), (Leg(0, 100),))) == "group"


@pytest.mark.rule("demoralised")
@pytest.mark.parametrize(("dead", "broken"), [((57, 58, 59), False), ((56, 57, 58, 59), True), ((48,), True)])
def test_a_command_is_demoralised_by_a_third_or_its_general(dead, broken):
    scene = big(dead=dead).play(EndMoves())
    assert scene.told(Demoralised) == [Demoralised(DEFENDER, 1)] * broken
    assert [scene[n].demoralised for n in (37, 49, 61)] == [False, broken, False]
    assert scene.battle.ending is None


@pytest.mark.rule("demoralised")
def test_a_demoralised_command_can_only_hold_and_the_rest_flee_for_home():
    scene = shaken_second_command()
    assert scene.refusal(Move(49, at(2060, 500).pose("4Bd"))) == "demoralised"
    assert scene.refusal(HoldFast((37,))) == "demoralised"
    assert scene.refusal(HoldFast((48, 50))) == "group"
    scene.play(HoldFast((49, 50, 55)), HoldFast((53,)))
    assert scene.refusal(HoldFast((52,))) == "pips"
    scene.play(EndMoves())
    assert scene.stands(50, at(2220, 400)) and scene.stands(53, at(2700, 400))
    assert scene.stands(52, at(2540, 140, SOUTH))
    assert scene.stands(51, at(2380, 140, SOUTH))


@pytest.mark.rule("demoralised")
def test_a_demoralised_element_in_close_combat_stays_and_fights_at_minus_two():
    scene = big(dead=(56, 57, 58, 59), placed={1: at(2540, 400, SOUTH), 51: at(300, 1000), 53: at(4500, 1000)})
    scene.draw(1).play(Roll((1, 1, 1)))
    assert scene.factors(52) == (3, 5)


@pytest.mark.rule("big-battle")
@pytest.mark.parametrize(
    ("dead", "ending"),
    [
        ((36,), Ending.DEFENDER_DEFEATED),
        ((36, 12), None),
        ((48, 37, 38, 39, 61, 62), None),
        ((48, 37, 38, 39, 61, 62, 63), Ending.DEFENDER_DEFEATED),
        ((12, 24), Ending.ATTACKER_DEFEATED),
    ],
)
def test_an_army_is_defeated_by_its_chiefs_command_or_by_half_if_it_has_lost_more(dead, ending):
    assert big(dead=dead).play(EndMoves()).battle.ending is ending


@pytest.mark.rule("big-battle", "lost-post")
def test_a_taken_gate_counts_two_against_each_command_but_not_toward_the_half():
    scene = big(ground=read_ground("big"), dead=(58, 59))
    gate = scene.position.gates[0]
    scene.battle = replace(scene.battle, position=scene.position.with_hold(gate, Hold(ATTACKER, taken=True)))
    assert [losses(scene.battle, DEFENDER, command).total for command in range(3)] == [2, 4, 2]
    assert (standing(scene.battle, DEFENDER).gone, standing(scene.battle, DEFENDER).total) == (2, 8)
    assert scene.play(EndMoves()).told(Demoralised) == [Demoralised(DEFENDER, 1)]


@pytest.mark.rule("big-battle")
def test_a_lost_camp_counts_two_against_every_command():
    scene = big()
    scene.battle = replace(scene.battle, position=scene.position.with_hold(1, Hold(ATTACKER, taken=True)))
    assert [losses(scene.battle, side, command).total for side in Side for command in range(3)] == [0, 0, 0, 2, 2, 2]


def duel(attacker=0, defender=37):
    return big(placed={attacker: at(2000, 1100, SOUTH), defender: at(2000, 1100)}).play(EndMoves())


@pytest.mark.rule("chiefs-effort")
def test_the_commander_in_chief_may_add_one_after_the_totals_once():
    scene = duel().play(Roll((2, 3)))
    assert scene.battle.waiting == Exerting(ATTACKER, (2, 3))
    fought = scene.play(Exert(True)).told(Fought)[-1]
    assert (fought.sums[0].factor, fought.result) == (7, Result.BEATS)
    again = duel()
    again.battle = replace(again.battle, efforts_spent=scene.battle.efforts_spent)
    assert again.play(Roll((2, 3))).told(Fought)[-1].result is Result.EQUAL


@pytest.mark.rule("chiefs-effort")
def test_an_effort_that_is_declined_is_kept_and_other_generals_have_none():
    scene = duel().play(Roll((2, 3)), Exert(False))
    assert (scene.told(Fought)[-1].result, scene.battle.efforts_spent) == (Result.EQUAL, ())
    assert duel(attacker=12).play(Roll((2, 3))).told(Fought)
    assert duel().play(Roll((4, 3))).told(Fought)


@pytest.mark.rule("chiefs-effort")
def test_a_chief_who_declined_may_answer_the_other_chiefs_effort():
    scene = duel(defender=36).play(Roll((3, 3)), Exert(False), Exert(True))
    assert scene.battle.waiting == Exerting(ATTACKER, (3, 3), (DEFENDER,))
    assert scene.play(Exert(True)).told(Fought)[-1].result is Result.EQUAL
