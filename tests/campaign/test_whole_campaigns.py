"""Seeded campaigns from end to end: the books, the offers, the words, the umpire and the saves."""

from random import Random

import pytest
from msgspec.structs import replace

from siege.ai.campaigning import CAMPAIGN_PLAYERS
from siege.battle.events import Fought
from siege.campaign.actions import Amend, Rearrange
from siege.campaign.decisions import Question
from siege.campaign.events import Amended, Paid
from siege.campaign.outlook import appraise, if_he_revolts, senates_reply
from siege.campaign.play import CAMPAIGN, apply, begin, offers
from siege.campaign.strengths import worth
from siege.campaign.troops import Troops
from siege.campaign.umpire import figures
from siege.files.campaigns import parse_campaign, read_campaign
from siege.files.campaigns_writing import campaign_text
from siege.files.saves import load, save
from siege.game.history import History, play_on
from siege.game.terms import Refusal
from siege.reading import InputError
from siege.rulebook import rule
from siege.words import campaign as words
from siege.words import story
from siege.words.campaign_board import accounts, province_line
from siege.words.campaign_choices import label, prompt
from tests.campaign.audit import SETUPS, audited, history_of
from tests.campaign.board import Game, board
from tests.campaign.test_table import italy


def test_the_books_balance_and_every_campaign_ends():
    assert len({audited(seed).ending for seed in range(len(SETUPS))}) >= 6


@pytest.mark.parametrize("seed", range(1, len(SETUPS), 5))
def test_everything_has_words_and_cites_a_rule_and_survives_a_save(seed, tmp_path):
    history, steps = history_of(seed)
    before = history.first
    for step in steps:
        for event in step.events:
            assert story.sentence(before, event).endswith(".") and rule(words.rule_of(event))
        before = state = step.state
        assert prompt(state)
        if isinstance(state.waiting, Question):
            assert all(rule(line.rule) for account in accounts(state) for line in account.lines)
            assert all(province_line(state, province) for province in state.provinces)
            for offer in offers(state):
                found = appraise(state, offer.action)
                assert label(state, offer.action) and rule(offer.rule)
                assert all(rule(each.rule) for each in ([found] if isinstance(found, Refusal) else found.payments))
    again = parse_campaign(campaign_text(state))
    assert (again.provinces, again.pool, again.revolt is None) == (state.provinces, state.pool, state.revolt is None)
    save(tmp_path / "game.json", history, dict.fromkeys(state.sides, "human"))
    assert [(s.action, s.events, s.state) for s in load(tmp_path / "game.json").history.steps] == [
        (s.action, s.events, s.state) for s in history.steps
    ]


def test_a_save_in_mid_assault_plays_on_alike(tmp_path):
    first = italy({"legions": 6}, revolt={"shut_in": True}).now
    history, players = History(CAMPAIGN, first, 3), dict.fromkeys(first.sides, CAMPAIGN_PLAYERS["normal"])
    steps = play_on(history, players)
    next(step for step in steps if any(isinstance(event, Fought) for event in step.events))
    assert not history.state.battle.position.ground.is_field
    save(tmp_path / "game.json", history, dict.fromkeys(first.sides, "normal"))
    loaded = load(tmp_path / "game.json").history
    for _, ours, theirs in zip(range(15), steps, play_on(loaded, players), strict=False):
        assert (ours.action, ours.state) == (theirs.action, theirs.state)


@pytest.mark.parametrize(
    "damage",
    [
        lambda now: {"clash": None},
        lambda now: {"clash": replace(now.clash, target="")},
        lambda now: {"agenda": now.agenda[:-1]},
        lambda now: {"agenda": now.agenda[1:]},
        lambda now: {"waiting": replace(now.waiting, dice=40)},
    ],
)
def test_a_save_whose_next_steps_do_not_fit_its_board_is_refused(damage, tmp_path):
    now = board("combat", wars=["Social War"], forces={"Social War": {"legions": 9}}).now
    save(tmp_path / "game.json", History(CAMPAIGN, replace(now, **damage(now)), 1), dict.fromkeys(now.sides, "human"))
    with pytest.raises(InputError, match="the save is damaged"):
        load(tmp_path / "game.json")


@pytest.mark.rule("umpire")
def test_the_umpire_changes_a_figure_and_the_decision_follows():
    game = board("senate", {"Asia": {"governor": "Julius"}}, rome={"legions": 20})
    game.play(Amend("Senate", "treasury", 7), Amend("Asia", "veterans of Julius", 2), Amend("Julius", "military", 6))
    assert game.told(Paid)[0].amount == -493 and len(game.told(Amended)) == 3
    assert (game.now.pool.legions, game.strength("Asia")) == (3, (6 + 4 + 6, 5))
    assert offers(game.now)[1].refusal.message == "A unit costs 10 T, and the State has 7 T."
    assert "26 legions" in apply(game.now, Amend("Rome", "legions", 24)).message
    assert (game.refuses(Amend("Asia", "armies", 11)), game.refuses(Amend("Asia", "x", 1))) == ("2.2.4", "umpire")


@pytest.mark.parametrize("seed", range(0, len(SETUPS), 7))
def test_a_campaign_goes_on_whatever_the_umpire_changes_and_whenever(seed):
    (history, steps), chance = history_of(seed), Random(seed)
    for step in steps:
        if chance.random() < 0.2 and not step.state.ending:
            figure = chance.choice([each for each in figures(step.state) if each.value or chance.random() < 0.1])
            history.play(Amend(figure.subject, figure.name, chance.randint(figure.low, min(figure.high, 3))))
    assert history.state.ending


def test_what_if_he_revolts_now():
    julius = begin(read_campaign("julius"))
    marching, staying = (if_he_revolts(julius, "Julius", march) for march in (True, False))
    assert [(worth(each.strength), worth(each.enemy)) for each in senates_reply(marching)] == [(24 + 4, 10 + 1 + 4)]
    assert [(worth(each.strength), worth(each.enemy)) for each in senates_reply(staying)] == [(24 + 4, 21)]
    assert if_he_revolts(julius, "Fabius", march=True).rule == "2.3.2"
    assert Game(julius).play(Rearrange(marching)).now.revolt.in_italy
    assert Game(julius).refuses(Rearrange(replace(julius, reserve=Troops(26)))) == "senate"
