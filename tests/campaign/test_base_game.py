"""The parts of The Republic of Rome that the revolt stands on."""

import pytest

from siege.campaign.actions import Adjourn, Answer, Appoint, Bribe, Declare, Dismiss, Recruit, Release, Send
from siege.campaign.cards import FAMILIES, LEADERS, PROVINCES, WARS
from siege.campaign.decisions import Pressing
from siege.campaign.events import ChitDrawn, Clashed
from siege.campaign.outlook import appraise
from siege.campaign.state import Finish, named
from siege.campaign.strengths import war_strength, war_support, worth
from siege.campaign.tables import Fortune, war_odds
from siege.campaign.troops import Troops
from siege.game.terms import Drawn
from tests.campaign.board import board

GALLIC, PUNIC = "1st Gallic War", "1st Punic War"


def test_every_card_is_there_and_names_only_provinces_that_are():
    assert (len(PROVINCES), len(WARS), len(LEADERS), len(FAMILIES)) == (15, 31, 9, 30)
    named_ = {name for war in WARS.values() for name in (*war.attacks, *war.creates, war.opens, war.revolt_of)}
    assert named_ - {""} <= set(PROVINCES)
    assert {leader.series for leader in LEADERS.values()} <= {war.series for war in WARS.values()}


@pytest.mark.rule("combat")
def test_the_odds_at_equal_strength():
    odds = war_odds(0)
    assert [odds[each] for each in (Fortune.VICTORY, Fortune.STALEMATE, Fortune.DEFEAT)] == [35, 146, 35]


@pytest.mark.rule("disaster", "veterans")
@pytest.mark.parametrize(
    ("war", "legions", "roll", "fortune", "left", "unrest"),
    [
        (GALLIC, 10, 13, "disaster", 5, 1),
        (GALLIC, 10, 15, "standoff", 7, 0),
        (GALLIC, 10, 5, "stalemate", 6, 0),
        ("Gladiator War", 9, 10, "stalemate", 8, 0),
        ("Gladiator War", 9, 6, "disaster", 4, 1),
        ("Gladiator War", 9, 11, "disaster", 4, 1),
        ("Gladiator War", 9, 14, "standoff", 6, 0),
        ("Gladiator War", 9, 16, "standoff", 6, 0),
    ],
)
def test_battles_that_are_not_won(war, legions, roll, fortune, left, unrest):
    game = board("combat", wars=[war], forces={war: {"legions": legions}}, leaders=["Spartacus"]).roll(roll)
    for _ in range(legions - left):
        assert game.now.phase == "combat"
        game.draw(game.now.waiting.items[-7])
    assert (game.told(Clashed)[0].clash.fortune, game.now.unrest, game.now.phase) == (fortune, unrest, "mortality")
    assert game.force(war) == (Troops(left) if fortune == "disaster" else Troops(left - 1, ("Cornelius",)))


@pytest.mark.rule("victory")
def test_a_victory_brings_glory_spoils_and_a_province():
    now = board("combat", wars=[GALLIC], forces={GALLIC: {"legions": 10}}, unrest=2).roll(18).now
    assert (now.senator("Cornelius").popularity, now.senator("Cornelius").influence) == (5, 35)
    assert (now.unrest, now.treasury, now.wars, now.reserve) == (1, 520, (), Troops(9, ("Cornelius",)))
    assert [province.name for province in now.provinces] == ["Cisalpine Gaul"]


@pytest.mark.parametrize(("roll", "left"), [(4, 2), (3, 0)])
def test_a_defeat_kills_the_commander(roll, left):
    now = board("combat", wars=[GALLIC], forces={GALLIC: {"legions": 6}}).roll(roll).now
    assert (now.senator("Cornelius").alive, now.unrest, now.reserve) == (False, 2, Troops(left))


@pytest.mark.rule("command")
def test_a_commander_adds_no_more_than_he_leads():
    game = board("combat", wars=[GALLIC], forces={GALLIC: {"legions": 2}}).roll(18)
    assert worth(game.told(Clashed)[0].strength) == 4


def test_a_fleet_is_beaten_first_and_the_land_battle_may_follow():
    game = board("combat", wars=[PUNIC], forces={PUNIC: {"legions": 12, "fleets": 12}}).roll(12)
    assert isinstance(game.now.waiting, Pressing)
    game.play(Answer(True)).roll(12)
    assert [(worth(e.strength), e.clash.at_sea) for e in game.told(Clashed)] == [(16, True), (16, False)]
    assert [province.name for province in game.now.provinces] == ["Sardinia-Corsica", "Sicily"]


@pytest.mark.rule("matching-wars")
def test_matching_wars_multiply_and_go_in_order():
    rome = {"legions": 9, "fleets": 9}
    game = board("senate", wars=[PUNIC, "2nd Punic War"], leaders=["Hannibal", "Hamilcar"], rome=rome)
    second = game.now.war("2nd Punic War")
    assert (worth(war_strength(game.now, second)), worth(war_support(game.now, second))) == (15 * 2 + 7 + 3, 5)
    assert game.refuses(Send("2nd Punic War", "Fabius", Troops(4, fleets=5))) == "matching-wars"


@pytest.mark.rule("prosecution")
@pytest.mark.parametrize(("fleets", "unprosecuted"), [(6, False), (5, True)])
def test_a_war_is_prosecuted_only_while_its_support_remains(fleets, unprosecuted):
    war = "1st Mithridatic War"
    game = board("combat", wars=[war], forces={war: {"legions": 6, "fleets": fleets}}).roll(12).spared()
    assert game.until("population").now.unrest == unprosecuted


@pytest.mark.rule("mortality")
def test_a_draw_two_goes_back_and_a_dead_governor_leaves_his_forces():
    game = board("mortality", {"Asia": {"governor": "Julius", "armies": 3, "veterans": {"Julius": 1}}})
    assert len(game.now.waiting.items) == 36 and game.refuses(Drawn((36,))) == "bound"
    game.draw("draw two")
    assert game.now.waiting.items.count("draw two") == 2
    game.draw("4").draw("blank")
    assert (game.now.province("Asia").governor, game.troops("Asia")) == ("", Troops(0, ("",), 0, ("Asia",) * 3))
    assert len(game.told(ChitDrawn)) == 3


@pytest.mark.rule("revenue")
def test_the_state_pays_for_its_wars():
    assert board("revenue", wars=[GALLIC, "Social War"], treasury=200).now.treasury == 260


@pytest.mark.rule("campaign-ends")
@pytest.mark.parametrize(("treasury", "ending"), [(10, None), (9, Finish.RUIN)])
def test_an_empty_treasury_is_solvent(treasury, ending):
    game = board("revenue", wars=[GALLIC, PUNIC, "Social War"], treasury=treasury, rome={"legions": 25})
    assert game.now.ending is ending


def test_four_wars_ruin_everyone_and_a_quiet_last_turn_is_the_senates():
    assert board("combat", wars=[GALLIC, PUNIC, "Social War", "Parthian War"]).now.ending is Finish.FOUR_WARS
    assert board("combat", last_turn=1).now.ending is Finish.LAST_TURN


@pytest.mark.rule("personal-income")
@pytest.mark.parametrize(("die", "his", "states"), [(6, 2, 0), (1, 0, -3)])
def test_the_state_pays_a_negative_roll(die, his, states):
    game = board("revenue", {"Transalpine Gaul": {"governor": "Julius"}}).roll(5).play(Answer(True)).roll(die)
    assert (game.now.purse("Julius"), game.now.treasury) == (his, 600 + states)


@pytest.mark.rule("development")
def test_a_governor_who_takes_nothing_develops_on_five_and_his_term_runs_out():
    game = board("revenue", {"Illyricum": {"governor": "Julius", "term": 1}}).roll(1)
    assert appraise(game.now, Answer(False)).chances[0][1] == 2
    now = game.play(Answer(False)).roll(5).now
    assert (now.provinces[0].developed, now.provinces[0].governor, now.senator("Julius").influence) == (True, "", 7)


@pytest.mark.rule("forum")
def test_wars_arrive_as_their_cards_say():
    cards = ["2nd Gallic War", "Invasion of Germania", "Sertorian War", "Social War"]
    game = board("forum", deck={"cards": cards, "blanks": 5})
    for card in cards:
        assert not game.now.active_wars
        game.roll(8).draw(card)
    assert [war.name for war in game.now.active_wars] == ["2nd Gallic War", "Social War"]
    assert game.roll(7, 9, 7, 13).now.unrest == 1
    assert game.roll(14).play(Recruit(Troops(1))).now.treasury == 480


@pytest.mark.rule("internal-disorder")
@pytest.mark.parametrize(("die", "risen"), [(3, True), (4, False)])
def test_internal_disorder_needs_five_with_the_garrison(die, risen):
    game = board("revenue", {"Asia": {"governor": "Julius", "legions": 1}}, events={"disorder": True}).roll(die)
    assert (bool(named(game.now.wars, "Asia")), game.now.senator("Julius").alive) == (risen, not risen)
    assert (game.now.pool.legions, game.now.treasury) == ((25, 580) if risen else (24, 598))


@pytest.mark.rule("pretender")
@pytest.mark.parametrize(("roll", "risen"), [(13, True), (18, False)])
def test_a_pretender_rises_with_the_next_war(roll, risen):
    asia = {"Asia": {"governor": "Julius", "legions": 4, "armies": 2}}
    game = board("forum", asia, deck={"cards": [GALLIC]}).roll(7, 6, 8, roll)
    assert (worth(game.told(Clashed)[0].strength), worth(game.told(Clashed)[0].clash.enemy)) == (8, 8)
    assert (bool(named(game.now.wars, "Asia")), game.now.reserve.all_legions) == (risen, 4 * risen)


@pytest.mark.rule("population")
def test_the_state_of_the_republic():
    game = board("population", unrest=3).roll(3)
    assert game.now.unrest == 9
    assert game.spared().refuses(Recruit(Troops(1))) == "population" and len(game.told(ChitDrawn)) == 6
    assert board("population", unrest=5).roll(3).now.ending is Finish.ANARCHY
    assert board("population", unrest=5, senators={"Cornelius": {"popularity": 2}}).roll(3).now.unrest == 11


@pytest.mark.rule("senate")
def test_the_senates_limits():
    provinces = {"Asia": {"governor": "Julius"}, "Sicily": {}}
    game = board("senate", provinces, ["Jugurthine War"], rome={"legions": 24, "fleets": 2})
    assert game.refuses(Recruit(Troops(2))) == game.refuses(Recruit(Troops(-1))) == "senate"
    assert game.refuses(Send("Jugurthine War", "Fabius", Troops(5, fleets=1))) == "senate"
    assert game.refuses(Send("Jugurthine War", "Julius", Troops(5, fleets=2))) == "senate"
    assert game.refuses(Send("Jugurthine War", "Fabius", Troops(fleets=2))) == "senate"
    assert game.refuses(Dismiss("Asia")) == "senate"
    assert game.play(Appoint("Sicily", "Fabius")).now.province("Sicily").term == 3
    assert not game.play(Dismiss("Sicily"), Adjourn()).now.province("Sicily").governor


@pytest.mark.rule("revolution", "2.3.4", "errata-13")
@pytest.mark.parametrize(("era", "least"), [("late", 3), ("middle", 4), ("early", 5)])
def test_a_victors_legions_and_fleets_dice_for_their_loyalty(era, least):
    army = {"commander": "Julius", "victorious": True, "legions": 3, "fleets": 3, "veterans": {"Julius": 1}}
    game = board("revolution", forces={GALLIC: army}, era=era, julians=1)
    game.play(Declare("Julius", march=True), Answer(False))
    assert game.refuses(Bribe(Troops(2))) == "revolution"
    game.play(Bribe(Troops(1))).dice(least - 1, least - 1, least, least, least, least - 1)
    game.play(Release(Troops(fleets=1)))
    assert (game.now.revolt.troops, game.now.reserve) == (Troops(2, ("Julius",), 1), Troops(1, fleets=2))
    assert game.now.revolt.in_italy and game.now.purse("Julians") == 0
