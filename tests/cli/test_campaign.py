import pytest

from siege.campaign.play import CAMPAIGN, begin
from siege.cli.main import main
from siege.files.campaigns import read_campaign
from siege.files.saves import save
from siege.game.history import History
from siege.ui import app


@pytest.fixture
def siege(monkeypatch):
    """Runs a command, and gives its exit code and what it would have opened the window with."""

    def run(*arguments):
        opened = {}
        monkeypatch.setattr(app, "run", lambda **given: opened.update(given))
        with pytest.raises(SystemExit) as stop:
            main([str(each) for each in arguments])
        return stop.value.code, opened

    return run


@pytest.mark.parametrize("command", ["campaign", "play"])
def test_a_scenario_or_a_save_opens_with_the_rebel_as_attacker(siege, command, tmp_path):
    code, opened = siege(command, "Caesar", "--seed", 7)
    assert (code, opened["history"].seed) == (0, 7)
    assert opened["players"] == {"Senate": "normal", "Caesarians": "human", "Pompeians": "normal"}
    path = tmp_path / "kept.json"
    save(path, History(CAMPAIGN, begin(read_campaign("julius")), 3), {"Senate": "random", "Julians": "normal"})
    assert siege(command, path, "--defender", "HUMAN")[1]["players"] == {"Senate": "human", "Julians": "normal"}


def test_an_impossible_position_opens_no_window_and_gives_every_cause(siege, tmp_path, capsys):
    path = tmp_path / "board.toml"
    path.write_text('rome = { legions = 26 }\n[[province]]\nname = "Atlantis"\n')
    assert siege("campaign", path) == (2, {})
    error = capsys.readouterr().err
    assert "board.toml" in error and "Atlantis" in error and "26 legions" in error
