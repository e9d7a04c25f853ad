"""Rebel governors, 2.3, and the errata. Each point on which the two disagree is played in both editions."""

import pytest

from siege.campaign.actions import (
    Adjourn,
    Answer,
    Build,
    Declare,
    Disband,
    Dismiss,
    Reinforce,
    Release,
    Reside,
    Send,
    Wait,
    Withdraw,
)
from siege.campaign.decisions import Building, Declaring, Reinforcing, Siding
from siege.campaign.events import ChitDrawn, Clashed
from siege.campaign.state import Finish
from siege.campaign.strengths import marching_strength, naval_strength, worth
from siege.campaign.troops import Troops
from tests.campaign.board import board

BOTH = pytest.mark.parametrize("edition", ["numbered", "errata"])
STAYS = {"leader": "Julius"}
PAIR = STAYS | {"seconds": ["Calpurnius"]}
JULIAN = ("Julius",)


def held(by, name, **keys):
    return {name: {"developed": True, "governor": by} | keys}


def asia(**keys):
    return held("Julius", "Asia", **keys)


def spain(**keys):
    return held("Calpurnius", "Nearer Spain", **keys)


def landed(legions=6, **keys):
    return PAIR | {"in_italy": True, "legions": legions} | keys


def alive(game):
    return [senator.name for senator in game.now.senators if senator.alive]


@pytest.mark.rule("2.3.1", "errata-16")
def test_under_the_vatinian_law_only_his_seat_revolts():
    provinces = asia(armies=2) | held("Julius", "Syria", legate=True, armies=3)
    game = board("senate", provinces, vatinian_law=True).play(Adjourn(), Reside("Syria"))
    now = game.play(Declare("Julius", march=False), Answer(False)).now
    states = [(each.allegiance, each.governor, len(each.troops.armies), each.developed) for each in now.provinces]
    assert states == [("roman", "", 2, True), ("rebel", "Julius", 3, True)]


@pytest.mark.rule("2.3.2", "2.3.21")
@pytest.mark.parametrize(("armies", "leader"), [(9, "Julius"), (10, "Fabius")])
def test_only_a_stronger_faction_displaces_the_first(armies, leader):
    provinces = asia(armies=3, legions=1) | spain(armies=3) | held("Fabius", "Syria", armies=armies)
    game = board("revolution", provinces, senators={"Fabius": {"faction": "Fabians"}}, rome={"veterans": {"Julius": 1}})
    game.play(Declare("Julius", march=False))
    assert game.now.waiting == Siding("Julians", "Calpurnius")
    game.play(Answer(True), Declare("Fabius", march=False))
    assert game.now.revolt.leader == leader
    assert game.now.province("Asia").is_roman is (leader != "Julius")


@pytest.mark.rule("2.3.22", "2.3.23", "errata-3", "errata-6")
def test_a_rebel_province_ignores_wars_and_events_and_keeps_all_its_income():
    provinces = {"Nearer Spain": {"governor": "Julius", "armies": 5}}
    game = board("revenue", provinces, ["Sertorian War"], revolt=STAYS, events={"disorder": True}, julians=50).dice(
        6, 3
    )
    assert game.now.purse("Julius") + game.now.purse("Julians") == 50 + 4 - 2 + 10 - 12
    assert (game.now.phase, game.now.treasury, game.now.provinces[0].developed) == ("forum", 560, False)
    assert game.until("senate").refuses(Dismiss("Nearer Spain")) == "2.3.23"
    assert not game.play(Adjourn()).told(Clashed)


@pytest.mark.rule("2.3.24", "errata-5")
def test_a_rebel_keeps_all_that_he_can_and_chooses_what_goes():
    provinces = {"Illyricum": {"governor": "Julius", "armies": 4, "legions": 2, "veterans": {"Julius": 1}}}
    game = board("revenue", provinces, revolt=STAYS, julians=7).dice(4, 1)
    assert game.refuses(Release(Troops(2, armies=("Illyricum",) * 2))) == "2.3.24"
    game.play(Release(Troops(1, armies=("Illyricum",) * 2)))
    assert (game.troops("Illyricum"), game.now.reserve) == (Troops(1, JULIAN, 0, ("Illyricum",) * 2), Troops(1))
    assert (game.now.purse("Julius"), game.now.purse("Julians")) == (0, 1)


def test_a_rebel_who_cannot_pay_for_the_base_loses_all_that_costs_money():
    provinces = {"Illyricum": {"governor": "Julius", "armies": 4, "legions": 2, "veterans": {"Julius": 1}}}
    game = board("revenue", provinces, revolt=STAYS, julians=2).dice(2, 2)
    assert (game.troops("Illyricum"), game.now.reserve) == (Troops(0, JULIAN), Troops(2))
    assert (game.now.purse("Julius"), game.now.purse("Julians")) == (0, 2)


@pytest.mark.rule("errata-4")
@pytest.mark.parametrize(("poor", "rich", "left"), [("Julius", "Calpurnius", 5), ("Calpurnius", "Julius", 0)])
def test_only_the_primary_rebel_may_use_anothers_purse(poor, rich, left):
    provinces = {"Illyricum": {"governor": poor, "armies": 5}} | held(rich, "Nearer Spain", armies=10)
    game = board("revenue", provinces, revolt=PAIR, senators={rich: {"treasury": 30}}).dice(3, 4).roll(6)
    assert len(game.troops("Illyricum").armies) == left


@pytest.mark.rule("2.3.25", "2.3.5")
@pytest.mark.parametrize(("legions", "strength"), [(0, 4 + 4), (1, 7 + 1 + 4)])
def test_an_immediate_march_lands_at_once_without_base_or_fleets(legions, strength):
    game = board("revolution", asia(armies=7, provincial_fleets=4, legions=legions))
    game.play(Declare("Julius", march=True), Answer(False))
    assert game.now.revolt.in_italy and worth(marching_strength(game.now)) == strength
    assert game.troops("Asia") == Troops(local_fleets=4)


@pytest.mark.rule("2.3.26", "errata-2", "errata-7", "editions")
@BOTH
def test_which_aligned_veterans_join_an_immediate_march(edition):
    his = {"veterans": {"Julius": 1}}
    provinces = asia(armies=2) | spain(legions=2, **his) | {"Sicily": his}
    game = board("revolution", provinces, rome=his, edition=edition).play(Declare("Julius", march=True), Answer(True))
    assert (len(game.now.revolt.troops.veterans), game.now.reserve) == (1 if edition == "errata" else 2, Troops(2))
    assert len(game.troops("Nearer Spain").veterans) == (edition == "errata")
    game.until("senate").play(Withdraw("Sicily", Troops(0, JULIAN)))
    assert game.now.reserve.veterans == (() if edition == "errata" else JULIAN)


@pytest.mark.rule("errata-20")
def test_a_rebels_veteran_cannot_be_disbanded_and_deserts_to_him():
    game = board("senate", asia(), revolt=STAYS, rome={"legions": 3, "fleets": 5, "veterans": {"Julius": 1}})
    assert game.refuses(Disband(Troops(0, JULIAN))) == "errata-20"
    game.play(Send("Asia", "Fabius", Troops(3, JULIAN, 5)), Adjourn())
    assert game.troops("Asia").veterans == JULIAN


@pytest.mark.rule("2.3.3", "errata-1")
@pytest.mark.parametrize(("edition", "orders"), [("numbered", None), ("errata", True), ("errata", False)])
def test_a_loyal_senators_veterans_desert(edition, orders):
    revolt = landed(veterans={"Fabius": 1})
    game = board("combat", forces={"Italy": {"legions": 5}}, revolt=revolt, edition=edition)
    game.play(*[Answer(orders)] * (orders is not None))
    assert game.force("Italy").veterans == (() if orders is False else ("Fabius",))


def test_he_may_hand_back_a_loyal_senators_veterans_when_he_declares():
    game = board("revolution", asia(legions=1, veterans={"Fabius": 2})).play(Declare("Julius", False), Answer(False))
    assert game.refuses(Release(Troops(1))) == "2.3.3"
    assert game.play(Release(Troops(0, ("Fabius",)))).troops("Asia") == Troops(1, ("Fabius",))


@pytest.mark.rule("errata-9")
@BOTH
@pytest.mark.parametrize("stalemate", [True, False])
def test_when_reinforcing_is_allowed(edition, stalemate):
    game = board("revolution", spain(armies=4), revolt=landed(stalemate=stalemate), edition=edition)
    assert isinstance(game.now.waiting, Reinforcing) is (stalemate or edition == "errata")


@pytest.mark.rule("errata-11")
def test_a_province_whose_army_is_in_transit_neither_builds_nor_is_attacked():
    revolt = landed(0, stalemate=True, veterans={"Julius": 1})
    game = board("revolution", held("Calpurnius", "Syria", armies=4), revolt=revolt, rome={"legions": 9, "fleets": 9})
    game.play(Reinforce("Syria")).until("revenue").roll(6)
    assert not isinstance(game.now.waiting, Building) and game.now.purse("Calpurnius") == 39 - (9 + 4) * 2
    assert game.until("senate").refuses(Send("Syria", "Fabius", Troops(9, fleets=9))) == "2.3.61"
    game.play(Send("Italy", "Fabius", Troops(9)), Adjourn())
    assert game.now.revolt.troops.armies == ("Syria",) * 4 and game.now.province("Syria").shipped


@pytest.mark.rule("errata-12")
@pytest.mark.parametrize(("roll", "lands", "fleets"), [(15, False, (7, 2)), (6, True, (8, 3)), (3, True, (0, 5))])
def test_interception_comes_first_and_costs_both_sides_alike(roll, lands, fleets):
    revolt = STAYS | {"transit": {"province": "Asia", "armies": {"Asia": 4}}}
    forces = {"Social War": {"legions": 5, "commander": "Fabius"}, "Interception": {"fleets": 10, "commander": ""}}
    game = board("combat", asia(provincial_fleets=5), ["Social War"], forces, revolt=revolt, unrest=1).roll(roll)
    assert (game.now.revolt.in_italy, len(game.troops("Asia").armies)) == (lands, 0 if lands else 4)
    assert (game.now.reserve.fleets, game.troops("Asia").local_fleets) == fleets
    assert (game.now.unrest, game.told(ChitDrawn)) == (1, [])


@pytest.mark.rule("2.3.6", "errata-18")
def test_an_ignored_revolt_is_unprosecuted_from_its_second_turn():
    game = board("revolution", asia()).play(Declare("Julius", march=False), Answer(False))
    assert game.until("population").now.unrest == 0
    assert game.until("mortality").until("population").now.unrest == 1


@pytest.mark.rule("errata-19")
def test_a_rebel_at_home_wins_by_the_people_or_by_bankruptcy():
    assert board("population", asia(), revolt=STAYS, unrest=5).roll(3).now.ending is Finish.PEOPLE_REVOLT
    rome = {"legions": 25, "fleets": 25}
    assert (
        board("revenue", asia(), revolt=STAYS, rome=rome, treasury=19).roll(6).play(Build()).now.ending == "bankruptcy"
    )


@pytest.mark.rule("2.3.61", "errata-8")
@BOTH
def test_when_a_sea_battle_comes_first(edition):
    def at_sea(name, **keys):
        return worth(
            naval_strength(board("senate", held("Julius", name, **keys), revolt=STAYS, edition=edition).now, name)
        )

    assert at_sea("Sardinia-Corsica", armies=1, provincial_fleets=5) == 5 + 4
    assert at_sea("Asia", armies=9, provincial_fleets=7) == (5 + 7 + 4 if edition == "errata" else 0)
    assert at_sea("Asia", provincial_fleets=6) == 0
    assert at_sea("Nearer Spain", fleets=9) == 0


@BOTH
def test_roman_fleets_in_a_province_that_can_build_none(edition):
    game = board("senate", held("Julius", "Nearer Spain", fleets=3), revolt=STAYS, edition=edition)
    assert game.strength("Nearer Spain")[1] == (3 if edition == "errata" else 0)


def siege_of_asia(edition="numbered", commander="Cornelius", **keys):
    """14 against 14, of which 4 is the rebel's rating."""
    forces = {"Asia": {"legions": 10, "fleets": 5, "commander": commander}}
    provinces = asia(armies=3, legions=1) | spain(armies=2)
    return board("combat", provinces, forces=forces, revolt=PAIR, unrest=3, edition=edition, **keys)


@pytest.mark.rule("2.3.62", "errata-14")
@BOTH
def test_unrest_and_glory_in_a_rebel_province(edition):
    won, lost = siege_of_asia(edition).roll(18), siege_of_asia(edition).roll(7).spared()
    assert (won.now.unrest, lost.now.unrest) == ((3, 3) if edition == "errata" else (2, 5))
    assert won.now.senator("Cornelius").influence == 30 + (5 if edition == "errata" else 10)
    assert (won.now.ending, alive(won)) == (Finish.CRUSHED, ["Cornelius", "Fabius"])
    assert [(each.is_roman, each.developed, each.troops) for each in won.now.provinces] == [(True, False, Troops())] * 2
    assert (lost.now.ending, lost.troops("Asia").legions, lost.now.reserve) == (None, 1 + 9, Troops(fleets=4))


def test_legions_defect_on_one_to_three_if_their_commander_died():
    game = siege_of_asia().roll(12).draw("army").draw("1").draw("blank").dice(1, 2, 3, 4, 5, 6, 6, 6)
    assert game.troops("Asia").roman == Troops(3, JULIAN)


def test_beating_a_second_does_not_end_the_revolt():
    game = board("combat", asia() | spain(), forces={"Nearer Spain": {"legions": 9}}, revolt=PAIR).roll(12)
    assert (game.now.rebels, game.now.province("Nearer Spain").is_roman, game.now.ending) == (JULIAN, True, None)


def test_the_victor_over_a_rebel_may_revolt_in_his_turn():
    game = siege_of_asia(commander="Fabius", senators={"Fabius": {"faction": "Fabians"}}).roll(18)
    assert game.now.waiting == Declaring("Fabians") and game.offered(Declare) == [Declare("Fabius", march=True)]
    assert game.play(Wait()).now.ending is Finish.CRUSHED


def civil_war(edition="numbered", **keys):
    """10 against 10."""
    return board("combat", forces={"Italy": {"legions": 6}}, revolt=landed(), unrest=3, edition=edition, **keys)


@pytest.mark.rule("civil-war")
@BOTH
def test_unrest_and_glory_in_italy(edition):
    now = civil_war(edition).roll(18).now
    assert (now.unrest, now.senator("Cornelius").popularity) == ((3, 3) if edition == "errata" else (2, 5))
    assert (now.ending, now.reserve.all_legions) == (Finish.CRUSHED, 6 + 6)


def test_a_stalemate_in_italy_costs_both_sides_and_hardens_both():
    game = civil_war(julians=99).roll(11).spared()
    assert (game.force("Italy"), game.now.revolt.troops) == (Troops(3, ("Cornelius",)), Troops(3, JULIAN))
    small = board("combat", forces={"Italy": {"legions": 3}}, revolt=landed(3)).roll(10).spared()
    assert small.now.ending is Finish.ARMY_LOST


@pytest.mark.rule("2.3.8")
def test_the_rebel_wins_italy_unless_the_republic_collapses():
    won = civil_war().roll(7).spared().now
    assert (won.ending, won.revolt.troops) == (Finish.SENATE_DEFEATED, Troops(6))
    assert board("combat", revolt=landed()).now.ending is Finish.UNOPPOSED
    wars = ["Social War", "Parthian War", "1st Punic War", "Gladiator War"]
    assert civil_war(wars=wars[:3]).roll(7).spared().now.ending is Finish.SENATE_DEFEATED
    assert civil_war(wars=wars).roll(7).spared().now.ending is Finish.FOUR_WARS


@pytest.mark.parametrize(("count", "won", "died"), [(3, "crushed", "leader-died"), (4, "four-wars", "four-wars")])
@pytest.mark.parametrize("faction", ["", "Cornelians"])
def test_four_other_wars_ruin_the_senate_as_it_ends_the_revolt(count, won, died, faction):
    wars = ["Social War", "Parthian War", "1st Punic War", "Gladiator War"][:count]
    game = civil_war(wars=wars, senators={"Cornelius": {"faction": faction}}).roll(18)
    assert game.play(*[Wait()] * isinstance(game.now.waiting, Declaring)).now.ending == won
    assert civil_war(wars=wars).roll(7).draw("4").now.ending == died


def test_a_senate_five_ahead_is_never_defeated_and_one_ten_behind_draws_ten_chits():
    """Why the rebel's chance on the printed table is nil at -5, and lower at +10 than at +5."""
    worst = board("combat", forces={"Italy": {"legions": 11}}, revolt=landed()).roll(3)
    assert worst.told(Clashed)[0].clash.fortune == "stalemate"
    game = (
        board("combat", forces={"Italy": {"legions": 10}}, revolt=landed(0, veterans={"Julius": 10})).roll(13).spared()
    )
    assert (game.now.ending, len(game.told(ChitDrawn))) == (Finish.SENATE_DEFEATED, 10)


@pytest.mark.rule("2.3.7")
def test_the_leaders_chit_ends_the_revolt_even_as_he_wins():
    game = civil_war().roll(7).draw("4")
    assert game.now.ending is Finish.LEADER_DIED and "Calpurnius" not in alive(game)


@pytest.mark.rule("errata-15")
@BOTH
def test_forces_in_transit_when_their_governor_dies(edition):
    crossing = {"province": "Syria", "armies": {"Syria": 3}, "veterans": {"Calpurnius": 1}}
    revolt = landed(transit=crossing, veterans={"Calpurnius": 1})
    game = board(
        "mortality", held("Calpurnius", "Syria", provincial_fleets=2), revolt=revolt, edition=edition, julians=99
    )
    now = game.draw("16").now
    assert (now.provinces[0].is_roman, now.provinces[0].troops) == (True, Troops())
    assert (bool(now.revolt.convoy), now.reserve.veterans) == ((True, ()) if edition == "errata" else (False, ("",)))
    assert now.purse("Julians") == 99 - 2 * (7 + 4 * (edition == "errata"))


def test_the_senates_garrison_does_not_escort_a_dead_rebels_forces():
    revolt = landed(seconds=[], transit={"province": "Syria", "armies": {"Syria": 3}})
    forces = {"Interception": {"fleets": 5, "commander": ""}, "Italy": {"legions": 9}}
    game = board("combat", {"Syria": {"fleets": 4}}, forces=forces, revolt=revolt, edition="errata").roll(11)
    assert worth(game.told(Clashed)[0].clash.enemy) == 5
    assert (game.troops("Syria"), game.now.reserve) == (Troops(fleets=4), Troops(fleets=3))


@pytest.mark.parametrize(("roll", "joined"), [(14, ()), (13, JULIAN)])
def test_a_late_march_gains_only_the_veterans_in_rome_and_only_if_it_lands(roll, joined):
    his = {"veterans": {"Julius": 1}}
    revolt = PAIR | {"transit": {"province": "Asia", "armies": {"Asia": 4}}}
    forces = {"Interception": {"fleets": 5, "commander": ""}, "Italy": {"legions": 9}}
    game = board("combat", asia() | spain(**his), forces=forces, revolt=revolt, rome=his).roll(roll)
    assert (game.now.revolt.troops.veterans, game.troops("Nearer Spain").veterans) == (joined, JULIAN)
    assert game.now.revolt.in_italy is bool(joined) and not game.now.revolt.unprosecuted


@pytest.mark.parametrize(("march", "joined", "home"), [(True, ("Calpurnius",), ()), (False, (), ("Calpurnius",))])
def test_a_second_who_is_a_commander_brings_only_his_veterans_and_only_to_an_immediate_march(march, joined, home):
    forces = {"Social War": {"commander": "Calpurnius", "legions": 3, "veterans": {"Calpurnius": 1}}}
    game = board("revolution", asia(armies=2), ["Social War"], forces).play(Declare("Julius", march), Answer(True))
    assert (game.now.revolt.troops.veterans, game.now.reserve, game.now.expeditions) == (joined, Troops(3, home), ())


def test_only_one_second_reinforces_in_a_turn():
    provinces = spain(armies=4) | held("Fabius", "Further Spain", armies=3)
    revolt = landed(stalemate=True, seconds=["Calpurnius", "Fabius"])
    game = board("revolution", provinces, revolt=revolt, senators={"Fabius": {"faction": "Julians"}})
    now = game.play(Reinforce("Further Spain")).now
    assert (now.phase, now.revolt.troops.armies) == ("mortality", ("Further Spain",) * 3)


def test_a_rebels_fleets_are_beaten_and_sunk_before_the_land_battle():
    forces = {"Sardinia-Corsica": {"legions": 6, "fleets": 10}}
    province = held("Julius", "Sardinia-Corsica", armies=1, provincial_fleets=5)
    game = board("combat", province, forces=forces, revolt=STAYS).roll(13)
    assert game.troops("Sardinia-Corsica").all_fleets == 0
    game.play(Answer(True)).roll(18)
    assert [(worth(each.clash.enemy), each.clash.at_sea) for each in game.told(Clashed)] == [(9, True), (4, False)]
