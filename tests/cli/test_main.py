import json
import os
import re
import subprocess
import sys
from importlib.metadata import version

import pygame
import pytest

from siege.battle.forces import Side
from siege.cli import play
from siege.cli.main import main
from siege.files.saves import save
from siege.files.scenarios import read_scenario
from siege.files.shipped import shipped
from siege.game.history import History
from siege.rome.play import ROME
from siege.rulebook import rule, rules
from tests.played import played
from tests.works.drafting import CASES


@pytest.fixture
def siege(capsys):
    def run(line, *more):
        with pytest.raises(SystemExit) as stop:
            main([*line.split(), *map(str, more)])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def opened(monkeypatch):
    """What the window was asked to open."""
    calls = []
    monkeypatch.setattr(play, "open_window", lambda history, players, resumed=None: calls.append((history, players)))
    return calls


def process(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=True).stdout


def test_the_version_is_the_packages(siege):
    assert siege("--version") == (0, f"siege {version('siege')}\n", "")


def test_nothing_heavy_is_imported_before_a_command_runs():
    loaded = process("-c", "import sys, siege.cli.main; print(*sys.modules)").decode().split()
    assert "siege.cli.odds" in loaded
    assert not {"pygame", "shapely", "numpy"} & set(loaded)


def test_blades_against_blades_on_a_wall_give_the_documented_json(siege):
    code, out, _ = siege("odds fight 4Bd blades --post wall --json")
    factor, wall = {"rule": "factor", "value": 5}, {"rule": "post-modifier", "value": 2}
    assert code == 0
    assert json.loads(out) == {
        "element": {"factor": 5, "modifiers": [factor], "destroyed": 2, "flees": 0, "recoils": 24},
        "opponent": {"factor": 7, "modifiers": [factor, wall], "destroyed": 0, "flees": 0, "recoils": 6},
        "no_result": 4,
        "of": 36,
    }


@pytest.mark.parametrize(
    ("line", "factors"),
    [
        ("Bd Wb --post WALL --from Along", (5, 3)),
        ("Bd Empty --post wall", (5, 2)),
        ("Bd denizens --post bastion", (5, 4)),
        ("Bd Bd --post open-gate", (5, 7)),
        ("Bd Bd --post wall --held-by attacker --from inside", (5, 5)),
        ("Bd Bd --general --overlaps 2", (6, 3)),
        ("Pk Bd --support pikes --opponent-general", (6, 6)),
        ("light-horse Bd --opponent-support Ps", (2, 4)),
    ],
)
def test_each_option_reaches_the_sums(siege, line, factors):
    found = json.loads(siege(f"odds fight {line} --json")[1])
    assert (found["element"]["factor"], found["opponent"]["factor"]) == factors


def test_the_working_shows_the_rules_and_the_grid(siege):
    lines = [line.split() for line in siege("odds fight Bd Bd --post wall")[1].splitlines()]
    assert any(line[:1] == ["+2"] and line[-1] == "[post-modifier]" for line in lines)
    # 5 + 1 and 5 + 6, against 7 and each die.
    assert ["1", "-", "-", "-", "-", "--", "--"] in lines
    assert ["6", "+", "+", "+", "=", "-", "-"] in lines


def test_a_forbidden_attack_exits_1_with_its_rule(siege):
    code, out, _ = siege("odds fight Cv Bd --post wall --json")
    assert (code, json.loads(out)["rule"]) == (1, "no-mounted-escalade")
    code, out, _ = siege("odds fight Cv Bd --post wall")
    assert code == 1 and "no-mounted-escalade" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chek", "check"),
        ("odds", "Missing command"),
        ("odds fight Bd", "OPPONENT"),
        ("odds fight Bd blads --json", "did you mean 4Bd"),
        ("odds fight Bd empty", "--post"),
        ("odds fight Bd Bd --from along", "--post"),
        ("odds fight Bd Bd --post tower", "--post: cannot be 'tower'"),
        ("odds fight Bd Bd --overlaps 3", "--overlaps"),
        ("simulate rom --json", 'did you mean "rome"'),
        ("simulate rome -n 0", "-n"),
        ("simulate rome --attacker human", "--attacker: cannot be 'human'"),
        ("simulate rome --map [red]x\x1b", r"[red]x\x1b: no such file"),
        ("play missing.json", "missing.json: cannot be read"),
        ("play --defender nobody", "--defender"),
        ("picture rome --out a.jpg", "must end in .png"),
        ("picture rome --out a.png --size 99999x5", "--size"),
        ("picture rom --out a.png", 'did you mean "rome"'),
        ("picture standard --out no/such/a.png --size 64x64", "cannot be written"),
    ],
)
def test_unusable_input_exits_2_with_one_line(siege, line, cause):
    code, out, err = siege(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_play_sets_a_human_against_normal_at_rome(siege, opened):
    assert siege("play --seed 7")[0] == 0
    ((history, players),) = opened
    assert (history.seed, history.state.attacker.name) == (7, "Marian Romans")
    assert players == {Side.ATTACKER: "human", Side.DEFENDER: "normal"}


def test_play_keeps_a_saves_players_unless_told(siege, opened, tmp_path):
    save(tmp_path / "game.json", played(steps=9), {Side.ATTACKER: "random", Side.DEFENDER: "normal"})
    siege("play --defender Human", tmp_path / "game.json")
    ((history, players),) = opened
    assert (history.cursor, players) == (9, {Side.ATTACKER: "random", Side.DEFENDER: "human"})


def test_a_seed_gives_the_same_totals_in_any_process_and_with_any_jobs(siege):
    line = "simulate rome -n 5 --seed 3 --json"
    here = json.loads(siege(line)[1])
    there = json.loads(process("-m", "siege", *line.split(), "--jobs", "2", PYTHONHASHSEED="5"))
    assert here.pop("seconds") > 0 and there.pop("seconds") > 0
    assert here == there
    assert here["attacker_wins"] + here["defender_wins"] == sum(here["endings"].values()) == here["games"] == 5


def test_a_users_name_survives_markup_and_an_ascii_console(tmp_path):
    scenario = tmp_path / "mine.toml"
    text = shipped("scenarios")["rome"].read_text("utf-8").replace("Marian Romans", "[red]Ῥώμη")
    scenario.write_text(text, "utf-8")
    out = process("-m", "siege", "simulate", str(scenario), "-n", "1", PYTHONIOENCODING="cp1252").decode("cp1252")
    assert r"[red]\u1fec\u03ce\u03bc\u03b7" in out
    assert "95% interval" in out


def test_a_map_a_scenario_and_a_save_each_have_their_own_picture(siege, tmp_path):
    save(tmp_path / "game.json", played(), dict.fromkeys(Side, "human"))
    out, pixels = tmp_path / "out.PNG", set()
    for source in ("standard", "rome", tmp_path / "game.json"):
        assert siege("picture --size 200x160 --out", out, source)[0] == 0
        assert pygame.image.load(out).get_size() == (200, 160)
        pixels.add(out.read_bytes())
    assert len(pixels) == 3


def test_rules_lists_every_id(siege):
    listed = {line.split()[0] for line in siege("rules")[1].splitlines() if line.startswith("  ")}
    assert listed == {each.id for each in rules()}


def test_a_rule_is_found_by_its_id_or_its_words(siege):
    assert rule("lost-post").ruling in " ".join(siege("rules Lost Post")[1].split())
    assert "lost-post" in siege("rules cumulative")[1]


def test_a_search_that_finds_nothing_exits_1(siege):
    code, out, err = siege("rules lost-psot")
    assert (code, out) == (1, "")
    assert 'did you mean "lost-post"' in err


def test_an_attack_along_the_wall_comes_from_a_wall_so_warband_destroy_the_blades_that_they_beat(siege):
    blades = json.loads(siege("odds fight Wb Bd --post wall --from along --json")[1])["opponent"]
    assert (blades["factor"], blades["destroyed"], blades["recoils"]) == (5, 6, 0)


def test_a_campaign_and_a_save_with_nothing_laid_yet_have_pictures(siege, tmp_path):
    save(tmp_path / "new.json", History(ROME, read_scenario("rome").rome(), 1), dict.fromkeys(Side, "human"))
    out = tmp_path / "out.png"
    for source in ("Julius", tmp_path / "new.json"):
        assert siege("picture --size 400x240 --out", out, source) == (0, "", "")
        assert pygame.image.load(out).get_size() == (400, 240)
        out.unlink()


def test_an_illegal_map_is_drawn_and_exits_1(siege, tmp_path):
    code, _, err = siege("picture --size 200x160 --out", tmp_path / "out.png", CASES / "one-pace-too-far.toml")
    assert code == 1 and "near-two-edges" in err
    assert pygame.image.load(tmp_path / "out.png").get_size() == (200, 160)


@pytest.mark.parametrize("command", ["play rome", "play julius", "campaign julius", "simulate rome", "simulate julius"])
def test_an_illegal_map_is_a_well_formed_no_wherever_it_is_given(siege, command):
    code, out, err = siege(f"{command} --map", CASES / "one-pace-too-far.toml")
    assert (code, out) == (1, "") and "near-two-edges" in err


def test_an_illegal_map_still_gets_one_json_object(siege):
    code, out, _ = siege("simulate --json --map", CASES / "one-pace-too-far.toml")
    assert (code, json.loads(out)["legal"]) == (1, False)


def test_with_no_display_there_is_one_message_and_nothing_else():
    bare = {name: value for name, value in os.environ.items() if not re.search("DISPLAY|^SDL|^XDG_RUN|^PYGAME", name)}
    bare |= {} if sys.platform == "linux" else {"SDL_VIDEODRIVER": "none"}
    done = subprocess.run([sys.executable, "-m", "siege"], env=bare, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "siege check" in done.stderr
