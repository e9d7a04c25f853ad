"""Positions as people type them."""

import pytest

from siege.files.campaigns import is_campaign, parse_campaign, read_campaign, shipped_campaigns
from siege.files.campaigns_writing import campaign_text
from siege.reading import InputError

PEOPLE = 'faction = [{ name = "Julians" }]\nsenator = [{ name = "Julius", faction = "Julians" }, { name = "Fabius" }]\n'


@pytest.mark.parametrize("name", ["caesar", "julius", "sertorius"])
def test_a_scenario_is_written_back_as_it_was_read(name):
    assert name in shipped_campaigns() and is_campaign(name) and not is_campaign("rome")
    assert parse_campaign(campaign_text(read_campaign(name))) == read_campaign(name)


def test_either_printings_names_are_read_in_any_case(tmp_path):
    clean = '[[province]]\nname = "Nearer Spain"\ngovernor = "Julius"\n[[war]]\nname = "Lusitanian War"\n'
    typed = '[[Provinces]]\nName = " hispania citerior"\nGovernor = "JULIUS"\n[[War]]\nname = "Spanish revolts"\n'
    (tmp_path / "position.toml").write_text(PEOPLE + typed, encoding="utf-8-sig", newline="\r\n")
    assert read_campaign(tmp_path / "position.toml") == parse_campaign(PEOPLE + clean)


def test_an_impossible_position_is_refused_with_every_cause():
    text = """[rome]\nlegions = 24\n[[province]]\nname = "Azia"\n[[province]]\nname = "Africa"\narmies = 6
legions = 2\ngovernor = "Fabius"\n[[force]]\nagainst = "Social War"\n[revolt]\nleader = "Fabius"\n"""
    with pytest.raises(InputError) as error:
        parse_campaign(PEOPLE + text, "board.toml")
    assert str(error.value).splitlines() == [
        "board.toml: this position is impossible:",
        """  line 6, province 1, name: no province 'Azia'; did you mean "Asia"?""",
        "  line 13, force 1, against: there is no enemy to be fought in 'Social War'",
        "  There are 26 legions in play, and Rome has only 25. [senate]",
        "  The rebels must be different senators of one faction. [2.3.21]",
        "  Africa has 6 provincial armies, and its undeveloped card allows 5. [2.2.4]",
    ]


def test_no_more_than_forty_causes_are_looked_for():
    with pytest.raises(InputError) as error:
        parse_campaign(PEOPLE + '[[province]]\nname = "Azia"\n' * 64)
    assert str(error.value).count("Azia") == 40 and str(error.value).endswith("And there are more.")


def test_counts_by_name_are_limited_in_all():
    with pytest.raises(InputError, match="line 3, rome, veterans: there are 1,998, and the limit is 999"):
        parse_campaign(PEOPLE + "rome.veterans = { Julius = 999, Fabius = 999 }")


@pytest.mark.parametrize(("text", "cause"), [("", "no [[senator]]"), (PEOPLE + 'war = [{ name = "" }]', "no war ''")])
def test_what_is_left_empty_is_not_passed_over(text, cause):
    with pytest.raises(InputError) as error:
        parse_campaign(text)
    assert cause in str(error.value)


ASIA = 'province = [{ name = "Asia", governor = "Julius" }, { name = "Syria" }, { name = "Sicily" }]\n'
CROSSING = 'revolt = {{ leader = "Julius", in_italy = {}, transit = {{ province = "{}", legions = 1 }} }}\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CROSSING.format("false", "Asia") + 'force = [{ against = "Interception", commander = "Fabius" }]', "alone"),
        (CROSSING.format("true", "Asia"), "Nothing is in transit from Asia"),
        (CROSSING.format("true", "Sicily"), "Nothing is in transit from Sicily"),
        (CROSSING.format("true", "Syria"), "Syria is not one"),
        ('crushed = true\nrevolt = { leader = "Julius" }', "both stand and"),
        ('force = [{ against = "Social War", victorious = true }]', "victorious only until"),
    ],
)
def test_what_play_could_never_reach_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_campaign(PEOPLE + ASIA + text)
