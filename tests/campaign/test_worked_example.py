"""The example of 2.4, from its own dice, with its slips corrected."""

import pytest
from msgspec.structs import replace

from siege.campaign.actions import (
    Adjourn,
    Answer,
    Build,
    Declare,
    Garrison,
    Recall,
    Recruit,
    Reinforce,
    Send,
    Wait,
    Withdraw,
)
from siege.campaign.decisions import Building, Declaring, Marching, Reinforcing
from siege.campaign.events import ChitDrawn, Clashed, Reckoned
from siege.campaign.outlook import appraise
from siege.campaign.play import begin
from siege.campaign.state import Edition, Italy, named
from siege.campaign.strengths import marching_strength, navy, war_strength, war_support, worth
from siege.campaign.tables import Fortune
from siege.campaign.troops import Troops
from siege.campaign.upkeep import rebel_bill
from siege.files.campaigns import read_campaign
from tests.campaign.board import Game

FIRST, SECOND = "1st Mithridatic War", "2nd Mithridatic War"


def battle(game):
    fought = game.told(Clashed)[-1]
    return worth(fought.strength), worth(fought.clash.enemy), fought.clash.fortune, fought.clash.losses


def war(game, name):
    return worth(war_strength(game.now, game.now.war(name))), worth(war_support(game.now, game.now.war(name)))


def reckoned(game, title):
    return [[line.value for line in event.lines] for event in game.told(Reckoned) if event.title == title][-1]


def blank_chits(game, count):
    """There are four blanks in the cup, so after them come the chits of senators who are not there."""
    before = len(game.told(ChitDrawn))
    game.spared()
    assert len(game.told(ChitDrawn)) - before == count


@pytest.mark.rule("2.2.1", "2.2.41", "2.2.42", "2.2.531", "2.3.51", "2.3.52", "errata-10", "errata-17", "turn")
def test_the_worked_example_replays():
    position = read_campaign("julius")
    game = Game(begin(replace(position, settings=replace(position.settings, italy=Italy.PRINTED))))

    # 1. Mithridates attacks Asia.
    assert (war(game, FIRST), war(game, SECOND), game.strength("Asia")) == ((20, 5), (12, 4), (21, 15))
    assert Game(game.now).play(Withdraw("Asia", Troops(1))).strength("Asia") == (15, 15)
    game.play(Send(FIRST, "Cornelius", Troops(10, fleets=10)), Adjourn()).roll(13).spared()
    assert battle(game)[2] is Fortune.DISASTER
    assert len(game.roll(11).now.waiting.items) == 11
    game.draw("army")
    assert battle(game) == (21, 20, Fortune.STALEMATE, 1)
    blank_chits(game, 2)
    assert game.troops("Asia") == Troops(0, ("Julius",), 0, ("Asia",) * 9, 9)
    assert game.strength("Asia") == (21, 14)
    game.roll(7).draw("veteran", "army")
    assert battle(game) == (21, 12, Fortune.VICTORY, 2)
    blank_chits(game, 5)
    assert (game.now.senator("Julius").popularity, game.now.senator("Julius").influence) == (3, 4 + 3)
    assert SECOND in game.now.deck and not named(game.now.wars, SECOND)
    assert game.troops("Asia") == Troops(armies=("Asia",) * 7, local_fleets=7)
    assert game.strength("Asia") == (14, 12)
    assert not game.now.war(FIRST).unprosecuted

    # 2. Julius rebels. Asia is disordered, so it builds nothing first.
    assert isinstance(game.now.waiting, Declaring)
    game.play(Wait()).until("senate")
    assert game.strength("Asia") == (14, 12)
    game.play(Recruit(Troops(1, fleets=2)), Garrison("Asia", Troops(1)), Send(FIRST, "Cornelius", Troops(fleets=2)))
    fought = len(game.told(Clashed))
    game.play(Adjourn()).roll(14).spared()
    assert battle(game)[2] is Fortune.STANDOFF and len(game.told(Clashed)) == fought + 1
    game.play(Declare("Julius", march=False), Answer(True)).draw("blank")
    game.dice(4, 4, 5).roll(6)
    assert reckoned(game, "The income of Asia") == [4 + 6, 9 + 3, 50]
    assert sum(reckoned(game, "The upkeep of Julius")) == (11 + 14 + 1) * 2 == 52
    assert isinstance(game.now.waiting, Building) and game.now.purse("Julius") == 20
    game.play(Build(armies=2))
    assert (game.strength("Asia"), game.now.purse("Julius")) == ((20, 12), 0)
    assert sum(reckoned(game, "The income of Nearer Spain")) == sum(reckoned(game, "The upkeep of Calpurnius")) == 24
    assert (game.now.purse("Calpurnius"), len(game.troops("Nearer Spain").armies)) == (0, 10)
    assert game.strength("Nearer Spain") == (8, 0)

    # 3. The Senate attacks Asia.
    game.until("senate").play(Recall(FIRST), Recruit(Troops(21, fleets=7)))
    attack = Send("Asia", "Cornelius", Troops(23, fleets=12))
    assert [each.difference for each in appraise(game.now, attack).battles] == [7]
    errata = replace(game.now, settings=replace(game.now.settings, edition=Edition.ERRATA))
    assert [each.clash.at_sea for each in appraise(errata, attack).battles] == [True, False]
    game.play(attack, Adjourn()).roll(6)
    assert battle(game) == (27, 20, Fortune.STALEMATE, 0)
    assert game.now.waiting.dice == 22
    game.dice(*[1] * 4, *[2] * 18)
    assert game.troops("Asia").roman == Troops(4, ("Julius",))
    assert game.force("Asia") == Troops(18, ("Cornelius",), 12) and game.now.command("Cornelius").target == "Asia"
    assert not game.now.revolt.unprosecuted

    # 4. Julius marches on Rome.
    assert isinstance(game.now.waiting, Marching)
    game.play(Answer(True))
    assert worth(marching_strength(game.now)) == 19
    assert worth(navy(game.now.province("Asia"), "2.3.52")) == 12
    game.draw("blank").roll(11, 6)
    assert sum(reckoned(game, "The income of Asia")) == 70
    assert sum(reckoned(game, "The upkeep of Julius")) == (11 + 16 + 4) * 2 == 62
    assert game.now.purse("Julius") == 8

    # 5. Naval interception.
    game.until("senate").play(Recall("Asia"), Send("Interception", "", Troops(fleets=12)))
    chits = len(game.told(ChitDrawn))
    game.play(Send("Italy", "Cornelius", Troops(18, ("Cornelius",))), Adjourn()).roll(11)
    assert battle(game) == (12, 12, Fortune.STALEMATE, 2)
    assert (game.now.reserve.fleets, game.troops("Asia").local_fleets) == (10, 5)
    assert game.now.revolt.in_italy and len(game.told(ChitDrawn)) == chits

    # 6. Julius lands in Italy.
    game.roll(8)
    assert battle(game) == (24, 19, Fortune.STALEMATE, 0)
    assert (game.force("Italy").legion_strength + 4, worth(marching_strength(game.now))) == (25, 20)
    assert not game.now.revolt.unprosecuted

    # 7. Calpurnius reinforces him; and 8, he had only 8 at home.
    assert isinstance(game.now.waiting, Reinforcing) and game.strength("Nearer Spain") == (8, 0)
    game.play(Reinforce("Nearer Spain"))
    army = game.now.revolt.troops
    assert (worth(marching_strength(game.now)), len(army.armies), army.legions, len(army.veterans)) == (30, 19, 3, 2)
    assert worth(rebel_bill(game.now, "Julius")) == (11 + 5 + 19 + 3) * 2
    game.draw("blank").roll(9, 6)
    assert (game.now.purse("Julius"), game.now.purse("Calpurnius")) == (0, 8 + 68 + 24 - 4 - 76)
