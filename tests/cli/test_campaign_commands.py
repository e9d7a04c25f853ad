"""`siege odds war`, and `siege simulate` on a campaign."""

import json
import subprocess
import sys

from siege.files.campaigns import read_campaign
from siege.files.campaigns_writing import campaign_text


def siege(*words):
    done = subprocess.run([sys.executable, "-m", "siege", *words], capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def test_the_odds_of_a_war():
    assert siege("odds", "war", "--difference", "-3", "--json") == {
        "victory": 4,
        "stalemate": 104,
        "defeat": 108,
        "of": 216,
    }


def test_a_campaign_is_simulated_from_its_file(tmp_path):
    (tmp_path / "spain.toml").write_text('italy = "printed"\n' + campaign_text(read_campaign("sertorius")))
    found = siege("simulate", str(tmp_path / "spain.toml"), "-n", "6", "--seed", "1", "--json")
    assert found["attacker_wins"] + found["defender_wins"] + found["nobody_wins"] == sum(found["endings"].values()) == 6
