"""The join: the muster, a round on the table or typed in, and what comes back to the board."""

from collections import Counter

import pytest
from msgspec.structs import replace

from siege.ai.campaigning import CAMPAIGN_PLAYERS
from siege.battle.actions import CallOff, EndMoves
from siege.battle.forces import Fate, Side
from siege.battle.state import Bound, Ordering
from siege.campaign.actions import Adjourn, Enrol, Garrison, Recruit, Report, Upshot
from siege.campaign.decisions import AtTable, Mustering, Reinforcing
from siege.campaign.events import ChitDrawn
from siege.campaign.forum import grievances
from siege.campaign.state import Finish
from siege.campaign.strengths import worth
from siege.campaign.troops import Troops
from siege.game.terms import Chance
from siege.rome.actions import ComeOut, Despoil, Resolve
from siege.rome.state import Course, Plunder, Sallying
from siege.table.bases import Pose
from tests.campaign.board import Game, board

JULIUS = {"leader": "Julius", "in_italy": True, "legions": 4, "veterans": {"Julius": 1}, "armies": {"Asia": 9}}
SENATE = {"legions": 18, "veterans": {"Cornelius": 1}}


def italy(senate=SENATE, revolt=None, **keys):
    """Julius at 19 against 24, as in the worked example."""
    provinces = {"Asia": {"developed": True, "governor": "Julius"}}
    provinces |= {"Sicily": {}, "Nearer Spain": {"developed": True, "governor": "Calpurnius", "armies": 2}}
    revolt = JULIUS | {"seconds": ["Calpurnius"]} | (revolt or {})
    return mustered(board("combat", provinces, forces={"Italy": senate}, revolt=revolt, italy="table", **keys))


def mustered(game):
    while isinstance(game.now.waiting, Mustering):
        game.play(game.offered(Enrol)[0])
    return game


def lists(game, side):
    return Counter(unit.list for unit in game.now.rome.roster(side).units)


def in_battle(game):
    """On to the first bound, with the computer laying the table and deploying."""
    while isinstance(game.now.waiting, AtTable):
        game.play(CAMPAIGN_PLAYERS["normal"](game.now, 1))
    return game


def with_losses(game, destroyed):
    """The battle in hand, at the end of the attacker's moves, with those elements gone."""
    battle = game.now.battle
    position = battle.position
    for element in destroyed:
        position = position.with_elements(replace(position.elements[element], place=None, fate=Fate.DESTROYED))
    battle = replace(battle, position=position, bound=Bound(1, Side.ATTACKER, (1,)), waiting=Ordering(Side.ATTACKER))
    return Game(replace(game.now, rome=replace(game.now.rome, battle=battle), waiting=AtTable("Julians")))


def next_round(game):
    return mustered(game.until("senate").play(Adjourn()))


@pytest.mark.rule("muster", "italy")
def test_nineteen_against_twenty_four():
    game = italy()
    assert (lists(game, Side.ATTACKER), lists(game, Side.DEFENDER)) == ({"II/49": 1 + 4, "II/48": 5}, {"II/49": 12})
    codes = [unit.code for unit in game.now.rome.attacker.units]
    assert codes == ["3Cv", "3Cv", "4Bd", "4Bd", "4Bd", "3Kn", "2LH", "4Pk", "4Pk", "3Ax"]
    assert game.now.waiting == AtTable("Senate") and game.now.rome.attacker.people == "roman"


def test_the_weaker_side_has_at_least_a_third_and_a_big_battle_three_commands():
    assert lists(italy({"legions": 1}), Side.DEFENDER).total() == 4
    rome = italy({"legions": 1}, big_battle=True).now.rome
    assert [[len(each.units) for each in rome.roster(side).companies] for side in Side] == [[12, 12, 12], [6, 6]]


@pytest.mark.rule("table-result")
@pytest.mark.parametrize(
    ("upshot", "ending"),
    [("rebel-slain", "leader-died"), ("rebel-defeated", "crushed"), ("rome-fell", "rome-taken"), ("walls-held", None)],
)
def test_a_result_from_a_real_table(upshot, ending):
    assert italy().play(Report(Upshot(upshot), (0, 0, 0))).now.ending == ending


@pytest.mark.rule("table-losses")
def test_each_kind_loses_the_share_that_its_elements_did():
    game = italy()
    assert game.refuses(Report(Upshot.WALLS_HELD, (6, 0, 0))) == game.refuses(Report(Upshot.WALLS_HELD, (1,)))
    game.play(Report(Upshot.WALLS_HELD, (2, 1, 6), commander_fell=True))
    assert game.now.revolt.troops == Troops(1, ("Julius",) * 2, armies=("Asia",) * 7)
    assert game.force("Italy") == Troops(7, ("", ""))
    assert isinstance(game.now.waiting, Reinforcing) and not game.told(ChitDrawn)
    assert not game.now.senator("Cornelius").alive


def test_an_undecided_field_is_a_stalemate_and_a_lost_one_crushes_the_revolt():
    field = in_battle(italy())
    drawn = with_losses(field, [10 + 2]).play(CallOff()).now
    assert (drawn.ending, drawn.shut_in, drawn.revolt.stalemate) == (None, False, True)
    assert drawn.expedition("Italy").troops.all_legions == 19 - 2
    assert with_losses(field, [1, 2, 3, 4]).play(EndMoves()).now.ending is Finish.CRUSHED


def test_the_revolt_ends_at_once_with_the_rebels_own_element():
    game = with_losses(in_battle(italy()), [])
    position = game.now.battle.position
    for element, facing in ((position.general(Side.ATTACKER, 0), 1j), (position.general(Side.DEFENDER, 0), -1j)):
        position = position.with_elements(
            replace(element, place=Pose(1200 + 1200j - facing * element.troop.depth / 2, facing))
        )
    game.now = replace(game.now, rome=replace(game.now.rome, battle=replace(game.now.battle, position=position)))
    assert game.play(EndMoves()).dice(1, 6).now.ending is Finish.LEADER_DIED


def test_the_pursuit_can_take_rome_and_the_score_is_kept():
    game = with_losses(in_battle(italy()), [11, 12, 13, 14]).play(EndMoves())
    assert game.now.waiting == Chance(2, "the pursuit: the rebel's die, and then the Senate's")
    now = game.dice(6, 1).play(Despoil(Plunder.SACK)).now
    assert (now.ending, now.rome.loot) == (Finish.ROME_TAKEN, 300)


@pytest.mark.rule("shut-in")
def test_a_blockade_is_a_drought_thins_the_besiegers_and_starves_the_city_out():
    game = with_losses(in_battle(italy({"legions": 2}, julians=999)), [13, 14]).play(EndMoves()).dice(1, 6)
    game.play(Resolve(Course.BLOCKADE)).dice(1, 2, 3)
    assert game.now.revolt.troops.roman == Troops(2, ("Julius",) * 2) and worth(grievances(game.now)) == 1
    assert game.until("senate").refuses(Recruit(Troops(1))) == "shut-in"
    next_round(game)
    assert isinstance(game.now.rome.waiting, Sallying) and lists(game, Side.DEFENDER).total() == 2
    game.play(ComeOut(False), Resolve(Course.BLOCKADE)).dice(6)
    assert len(game.now.rome.defender.units) == 1 and game.force("Italy") == Troops()
    assert next_round(game).now.ending is Finish.ROME_TAKEN


def test_a_senate_that_is_shut_in_sends_nothing_abroad_and_never_outlasts_him():
    game = italy(revolt={"shut_in": True}, last_turn=1, julians=999)
    for _ in range(4):
        game.play(ComeOut(False), Resolve(Course.NEITHER)).until("senate")
        assert game.play(Recruit(Troops(fleets=1))).now.ending is None
        assert not game.offered(Garrison) and game.now.unrest == 0
        mustered(game.play(Adjourn()))
    assert game.now.rome.round == 6


def test_a_garrison_under_a_blockade_that_was_typed_in_is_not_mustered_afresh():
    game = italy(julians=999).play(Report(Upshot.BLOCKADE, (0, 0, 9)))
    assert lists(next_round(game), Side.DEFENDER) == {"II/49": 12 - 9}
