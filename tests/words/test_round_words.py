import pytest

from siege.battle.events import Ended
from siege.battle.state import Ending
from siege.files.scenarios import read_scenario
from siege.rome.events import Blockaded, Settled
from siege.rome.roster import Unit
from siege.rome.state import Fall
from siege.words import log
from siege.words.round import sentence

SCENARIO = read_scenario("rome")
MOB, FREEDMEN = Unit("5Wb", "II/45b"), Unit("5Wb", "II/45c")


@pytest.mark.parametrize(
    ("removed", "who"),
    [((FREEDMEN,), "the freedmen"), ((MOB,), "the mob"), ((FREEDMEN, MOB), "the mob and the freedmen")],
)
def test_a_blockade_names_only_those_whom_it_removes(removed, who):
    assert f"The defender loses {who}: " in sentence(SCENARIO.rome(), Blockaded(1, -50, removed))


def test_the_log_says_only_once_that_rome_holds():
    assert log.sentence(SCENARIO.battle(), Ended(Ending.NIGHTFALL)) == "The assault fails: night has fallen."
    assert sentence(SCENARIO.rome(), Settled(Fall.HELD_OUT)) == "Rome holds: the city has held out."
