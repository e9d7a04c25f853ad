"""Provincial forces, 2.2."""

import pytest

from siege.campaign.actions import Answer, Build, Fund
from siege.campaign.events import Clashed
from siege.campaign.state import named
from siege.campaign.strengths import naval_strength, war_strength, war_support, worth
from siege.campaign.troops import Troops
from tests.campaign.board import board

PARTHIAN, PIRATES, FIRST = "Parthian War", "2nd Cilician Pirates", "1st Mithridatic War"


def asia(**keys):
    return {"Asia": {"developed": True, "governor": "Julius"} | keys}


def forces(game, name="Asia"):
    return len(game.troops(name).armies), game.troops(name).local_fleets


def enemy(game, name):
    war = game.now.war(name)
    return tuple(map(worth, (war_strength(game.now, war), war_support(game.now, war), naval_strength(game.now, name))))


@pytest.mark.rule("2.2.3")
def test_local_tax_must_all_be_spent_and_may_be_added_to():
    game = board("revenue", asia(), senators={"Julius": {"treasury": 15}}).roll(7).play(Answer(False))
    assert game.refuses(Build(2, 2)) == game.refuses(Build(4, 3)) == "2.2.4"
    assert (forces(game.play(Build(6, 0))), game.now.purse("Julius")) == ((6, 0), 5)


@pytest.mark.rule("2.2.4")
@pytest.mark.parametrize(("before", "after"), [((0, 0), (3, 2)), ((9, 0), (10, 4)), ((9, 9), (10, 10))])
def test_an_unaligned_governor_builds_evenly(before, after):
    game = board("revenue", asia(governor="Fabius", armies=before[0], provincial_fleets=before[1]))
    assert forces(game.roll(7).play(Answer(False))) == after


@pytest.mark.rule("2.2.43")
def test_armies_count_half_without_a_legion():
    assert board("senate", asia(armies=10, provincial_fleets=10)).strength("Asia") == (15, 15)
    assert board("senate", asia(armies=3, legions=1)).strength("Asia") == (6 + 3 + 1 + 4, 5)


@pytest.mark.rule("2.2.44", "2.2.5")
def test_a_disordered_province_yields_nothing_and_the_state_pays_only_for_its_garrison():
    game = board("revenue", asia(armies=4, legions=2, fleets=1), [PARTHIAN])
    assert (game.now.phase, game.now.treasury, forces(game)) == ("forum", 500 + 100 - 20 - 6, (4, 0))


def test_only_the_first_roman_province_attacks_and_a_lot_orders_its_wars():
    game = board("combat", asia() | {"Syria": {"legions": 20}}, [PARTHIAN, FIRST, "2nd Mithridatic War"])
    assert game.now.waiting.items == (PARTHIAN, FIRST)
    assert game.draw(PARTHIAN).roll(10).told(Clashed)[0].clash.attackers.name == "Syria"


def test_a_war_that_the_senate_holds_is_not_attacked_by_the_province():
    game = board("combat", asia(), [PARTHIAN], {PARTHIAN: {"legions": 8, "fleets": 2}}).roll(13)
    assert game.now.phase == "revolution"


@pytest.mark.rule("2.2.51")
def test_a_province_cannot_win_without_support_or_fight_without_strength():
    game = board("combat", {"Nearer Spain": {"governor": "Julius", "legions": 20}}, ["Sertorian War"]).roll(10)
    assert game.told(Clashed)[0].clash.fortune == "stalemate" and game.now.wars[0].unprosecuted
    game = board("combat", {"Sardinia-Corsica": {"governor": "Julius"}}, ["1st Cilician Pirates"])
    assert (game.now.provinces[0].allegiance, game.now.senator("Julius").alive) == ("ally", False)


@pytest.mark.rule("2.2.52")
@pytest.mark.parametrize(("legions", "armies", "left"), [(0, 4, 0), (1, 1, 0), (1, 3, 1), (0, 6, 2)])
def test_armies_fall_twice_as_fast_without_a_legion(legions, armies, left):
    strength = 6 + 4 + legions + (armies if legions else armies // 2)
    game = board("combat", asia(armies=armies, legions=legions), [PARTHIAN]).roll(11 - (strength - 12)).spared()
    assert forces(game)[0] == left


@pytest.mark.rule("2.2.521", "2.2.2")
def test_a_defeated_province_joins_the_war_unmultiplied():
    game = board("combat", asia(armies=4, provincial_fleets=3, legions=2), [FIRST, "2nd Mithridatic War"])
    game.roll(11).spared()
    assert game.told(Clashed)[0].clash.fortune == "defeat"
    assert (game.now.provinces[0].war, game.now.unrest, game.now.reserve) == (FIRST, 0, Troops(2))
    assert enemy(game, FIRST) == (20 + 6 + 3, 5 + 5 + 2, 0) and not game.now.senator("Julius").alive


@pytest.mark.parametrize(("roll", "left"), [(11, (2, 1)), (7, (4, 3)), (12, (4, 3)), (17, (0, 0))])
def test_an_ally_loses_one_for_one_in_a_stalemate_and_is_freed_by_victory(roll, left):
    ally = {"Asia": {"developed": True, "ally_of": PARTHIAN, "armies": 4, "provincial_fleets": 3}}
    game = board("combat", ally, [PARTHIAN], {PARTHIAN: {"legions": 18, "fleets": 10}}).roll(roll).spared()
    assert forces(game) == left
    assert (game.now.provinces[0].is_roman, game.now.provinces[0].developed) == (roll == 17, roll != 17)


@pytest.mark.rule("2.2.522")
def test_an_allys_fleets_add_to_support_and_to_a_fleet_strength():
    ally = {"Cilicia": {"ally_of": PIRATES, "provincial_fleets": 3}}
    game = board("combat", ally, [PIRATES], {PIRATES: {"fleets": 20}})
    assert enemy(game, PIRATES) == (3 + 2, 2 + 8, 6 + 8)
    assert enemy(game.roll(10), PIRATES) == (5, 7, 0)
    two = {name: {"ally_of": PARTHIAN, "provincial_fleets": 7} for name in ("Asia", "Syria")}
    assert enemy(board("senate", two, [PARTHIAN]), PARTHIAN)[1:] == (26, 26)


@pytest.mark.rule("2.2.541")
@pytest.mark.parametrize(
    ("leaders", "blanks", "more", "where"),
    [(0, 6, 0, "forum"), (1, 6, 0, "deck"), (1, 5, 1, "next_deck"), (1, 5, 0, "nowhere")],
)
def test_where_a_war_goes_when_a_province_beats_it(leaders, blanks, more, where):
    decks = {"deck": {"blanks": blanks}, "next_deck": {"blanks": more}, "leaders": ["Mithridates VI"] * leaders}
    now = board("combat", asia(legions=20), [FIRST], unrest=1, **decks).roll(10).now
    found = {"forum": named(now.wars, FIRST), "deck": FIRST in now.deck, "next_deck": FIRST in now.next_deck}
    assert [place for place in found if found[place]] == [where] * (where != "nowhere")
    assert (now.active_wars, now.unrest, now.treasury, now.senator("Julius").popularity) == ((), 1, 500, 5)


def test_a_provinces_victory_at_sea_prosecutes_the_war():
    game = board("combat", {"Cilicia": {"governor": "Julius", "fleets": 9}}, [PIRATES]).roll(10, 11).spared()
    assert [each.clash.fortune for each in game.told(Clashed)] == ["victory", "stalemate"]
    assert game.now.wars[0].beaten_at_sea and not game.now.wars[0].unprosecuted


@pytest.mark.rule("2.2.6")
def test_a_war_province_builds_with_all_its_income_and_is_a_war():
    game = board("revenue", {"Asia": {"war_province": True}}).dice(6, 6, 6)
    assert (forces(game), enemy(game, "Asia"), game.now.treasury) == ((3, 2), (9, 7, 0), 580)
    risen = {"Asia": {"war_province": True, "developed": True, "provincial_fleets": 7}}
    game = board("combat", risen, forces={"Asia": {"legions": 10, "fleets": 14}})
    assert enemy(game, "Asia") == (6, 12, 12)
    game.roll(12).play(Answer(True)).roll(12)
    assert (game.now.wars, game.now.provinces[0].is_roman, game.now.provinces[0].developed) == ((), True, False)


@pytest.mark.rule("2.2.7")
def test_state_funds_build_and_the_rest_comes_back():
    game = board("senate", asia(governor="Fabius", armies=6, provincial_fleets=6) | {"Sicily": {}})
    assert game.refuses(Fund("Asia", 201)) == "2.2.7"
    assert game.play(Fund("Asia", 200), Fund("Sicily", 50)).now.treasury == 250
    game.until("revenue").roll(7).play(Answer(False))
    assert (forces(game), game.now.treasury) == ((10, 10), 250 + 100 + 10 + 50 + 170)


def test_a_province_builds_last_with_the_old_tax_and_the_new_maximum():
    game = board("revenue", {"Africa": {"governor": "Fabius", "armies": 5, "provincial_fleets": 3}})
    assert forces(game.roll(7).play(Answer(False)).roll(5), "Africa") == (6, 4)


def test_a_war_province_that_rebuilds_its_navy_must_be_beaten_at_sea_again():
    wars = [{"name": "Cilicia", "beaten_at_sea": True}]
    game = board("revenue", {"Cilicia": {"war_province": True, "provincial_fleets": 2}}, wars).dice(6, 1)
    assert enemy(game, "Cilicia-Cyprus") == (2, 5 + 3, 5 + 3)
