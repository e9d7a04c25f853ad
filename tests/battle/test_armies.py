from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from siege.battle.armies import Muster, MusterError, WrittenList, army_lists, codes_in, troop_named
from siege.battle.forces import People
from siege.rome.roster import Company

LISTS = army_lists()
MARIAN, MITHRIDATIC = LISTS["II/49"], LISTS["II/48"]


def command_of(muster):
    return Company.of(muster).command(assault=True)


def test_seventeen_lists_ship_and_each_musters_twelve():
    assert len(LISTS) == 17
    assert {len(command_of(each.muster()).troops) for each in LISTS.values()} == {11}


def test_slave_armies_are_roman_and_only_samnites_are_italian():
    peoples = {people: {id for id, each in LISTS.items() if each.people is people} for people in People}
    assert peoples[People.ROMAN] == {"II/49", "II/33", "II/45a", "II/45b", "II/45c"}
    assert peoples[People.ITALIAN] == {"II/13"}


def test_the_default_takes_the_first_of_each_choice():
    command = command_of(MARIAN.muster())
    assert (command.list, command.general) == ("II/49", "3Cv")
    assert Counter(command.troops) == {"3Cv": 1, "4Bd": 8, "4Ax": 1, "2Ps": 1}


def test_a_choice_is_made_element_by_element():
    troops = codes_in(["4 2LH", "3 2Ps", "2 3Ax", "El", "4Bd"])
    assert Counter(command_of(LISTS["II/40"].muster("2LH", troops)).troops) == Counter(troops)


@pytest.mark.parametrize("block", [["SCh", "4 4Pk"], ["5 4Bd"]])
def test_mithridates_takes_either_block_whole(block):
    troops = codes_in(["3Kn", "2LH", "4Ax", "3 2Ps", *block])
    assert Counter(command_of(MITHRIDATIC.muster(troops=troops)).troops) == Counter(troops)


@pytest.mark.parametrize("block", [["SCh", "4 4Bd"], ["4Bd", "4 4Pk"], ["5 4Pk"]])
def test_mithridates_may_not_mix_his_blocks(block):
    with pytest.raises(MusterError, match="SCh, 4 × 4Pk or 5 × 4Bd"):
        MITHRIDATIC.muster(troops=codes_in(["3Kn", "2LH", "4Ax", "3 2Ps", *block]))


def test_a_general_that_the_list_lacks_is_refused():
    with pytest.raises(MusterError, match="3Cv or 4Bd, not El"):
        MARIAN.muster("El")


def test_too_few_troops_are_refused():
    with pytest.raises(MusterError, match="11 elements besides its general, not 8"):
        MARIAN.muster(troops=codes_in(["8 4Bd"]))


@given(st.data())
def test_whatever_the_choices_give_is_allowed_in_any_order(data):
    army_list = data.draw(st.sampled_from(list(LISTS.values())))
    picks = tuple(data.draw(st.integers(0, len(choice) - 1)) for choice in army_list.choices)
    command = command_of(Muster(army_list, picks))
    again = command_of(army_list.muster(command.general, data.draw(st.permutations(command.troops))))
    assert (again.general, Counter(again.troops)) == (command.general, Counter(command.troops))


@pytest.mark.rule("siege-train")
def test_artillery_takes_the_place_of_the_commonest_troops():
    troops = command_of(MARIAN.muster().with_artillery(2)).troops
    assert Counter(troops) == {"3Cv": 1, "4Bd": 6, "Art": 2, "4Ax": 1, "2Ps": 1}


@pytest.mark.rule("siege-train")
def test_named_elements_are_exchanged_but_never_the_general():
    command = command_of(MARIAN.muster().with_artillery(["3Cv", "2Ps"]))
    assert (command.general, Counter(command.troops)) == ("3Cv", {"4Bd": 8, "Art": 2, "4Ax": 1})
    for too_many in (["3Cv", "3Cv"], 12, -1):
        with pytest.raises(MusterError):
            MARIAN.muster().with_artillery(too_many)


def test_changing_a_pick_keeps_the_artillery():
    command = command_of(MARIAN.muster().with_artillery(1).with_pick(0, 1))
    assert (command.general, command.troops.count("Art")) == ("4Bd", 1)


@pytest.mark.parametrize("line", ["2 2LH", "2x2lh", " 2 × light horse ", "2 Light-Horse", "2 LH"])
def test_troops_are_written_in_many_ways(line):
    assert codes_in([line]) == ("2LH", "2LH")


def test_an_unknown_troop_type_gets_a_suggestion():
    with pytest.raises(MusterError, match="did you mean 4Bd"):
        troop_named("blads")


@pytest.mark.parametrize(
    ("general", "troops", "cause"),
    [
        ("3Cv", ["10 4Bd"], "this has 11"),
        ("2 3Cv", ["10 4Bd"], "the general is one element"),
        ("3Cv", ["6 4Bd", "5 4Sp or 4 4Pk"], "as many elements"),
        ("3Cv", ["9999 4Bd"], "from 1 to 12"),
    ],
)
def test_a_list_that_is_not_twelve_elements_is_refused(general, troops, cause):
    with pytest.raises(MusterError, match=cause):
        WrittenList("Mine", general, tuple(troops)).read()
