import os
from functools import cache

import pytest
from PIL import Image

from siege.ai.rounds import ROME_PLAYERS
from siege.battle.events import Fought
from siege.battle.forces import Side
from siege.cli.main import main
from siege.files.autosave import AUTOSAVES_KEPT
from siege.files.home import autosaves_folder, saves_folder
from siege.files.saves import save
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.rome.play import ROME
from siege.ui.play import Play
from siege.ui.replay import Replay
from siege.words import story
from tests.played import NAMES, played
from tests.ui.driver import Driver


@cache
def two_battles():
    for seed in range(40):
        history = History(ROME, read_scenario("catiline").rome(), seed)
        for _ in play_on(history, dict.fromkeys(Side, ROME_PLAYERS["normal"])):
            pass
        if len(story.bounds(story.moments(history))) > 1:
            return history
    raise AssertionError("No game came to a second battle.")


def replaying(history, path=None):
    save(path or saves_folder() / "first.json", history, NAMES)
    driver = Driver()
    driver.key("L")
    driver.press("Replay")
    assert isinstance(driver.window.top, Replay)
    return driver, driver.window.top.reel


def until_a_fight():
    steps = played().steps
    return played(steps=1 + next(n for n, step in enumerate(steps) if any(isinstance(e, Fought) for e in step.events)))


def siege(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["picture", *map(str, arguments)])
    return stop.value.code


def test_a_game_steps_both_ways_by_key_button_and_slider():
    history = until_a_fight()
    driver, reel = replaying(history)
    start = reel.at
    driver.key("Right", "Right")
    assert reel.at > start
    assert "The attacker rolls" in driver.text()
    driver.press("Back")
    driver.key("Left")
    assert reel.at == start
    assert "The attacker rolls" not in driver.text()
    driver.key("Down")
    assert (reel.battle.bound.number, reel.battle.bound.side) == (1, Side.DEFENDER)
    driver.key("End")
    assert reel.position == history.state.position
    assert "and a die" in driver.text()
    driver.key("Up")
    assert reel.story[reel.at].turn != reel.story[reel.at - 1].turn
    driver.press("Start")
    assert reel.position == history.first.position
    driver.click((1262, 662))
    assert reel.at == history.cursor


def test_a_game_runs_by_itself_to_its_end():
    driver, reel = replaying(played(steps=12))
    driver.key("Space")
    driver.frames(30)
    assert (reel.at, reel.running) == (12, False)


def test_playing_on_from_an_earlier_point_leaves_the_first_save_even_if_it_is_the_oldest_autosave():
    first = autosaves_folder() / "first.json"
    driver, reel = replaying(played(), first)
    written = first.read_bytes()
    os.utime(first, (1, 1))
    for number in range(AUTOSAVES_KEPT):
        (autosaves_folder() / f"{number}.json").write_text("{}")
    driver.key("End", "Home", "Down", "Down", "Down", "Down", "Right")
    at = reel.at
    driver.key("Enter", "Enter")
    assert isinstance(driver.window.top, Play)
    driver.settle()
    assert driver.play.match.history.state_after(at) == played().state_after(at)
    driver.key("Enter", "Enter")
    assert at < driver.play.match.history.cursor < played().cursor
    assert first.read_bytes() == written


def test_the_ending_gives_the_turning_points_and_leads_to_the_replay():
    driver = Driver(played(), NAMES)
    driver.settle()
    points = driver.window.top.report.turning
    assert points[0].words in driver.text()
    driver.press("Replay")
    driver.key("T")
    assert driver.window.top.reel.at == points[0].step + 1


def test_a_fight_for_rome_is_replayed_through_both_battles():
    driver, reel = replaying(two_battles())
    assert reel.position.ground.is_field
    while reel.story[reel.at].number == 1:
        driver.key("Down")
    assert "The pursuit:" in driver.text()
    driver.key("End")
    assert not driver.button("Play on").is_enabled


def test_a_game_with_no_table_yet_can_be_replayed_but_not_filmed(capsys):
    driver, _ = replaying(History(ROME, read_scenario("catiline").rome(), 0))
    driver.key("Right", "Down", "Space", "T", "G")
    assert "Step 0 of 0" in driver.text()
    assert siege(saves_folder() / "first.json", "--out", saves_folder() / "x.gif") == 2
    assert "nothing to animate" in capsys.readouterr().err


def test_an_export_from_the_window_can_be_stopped_or_finished(home):
    driver, _ = replaying(played(steps=8))
    driver.key("G", "Enter")
    while not list(home.glob("exports/*")):
        driver.frames()
    driver.key("Esc")
    assert not list(home.glob("exports/*"))
    driver.key("Enter")
    for _ in range(500):
        if "It is written" not in driver.text():
            driver.frames()
    with Image.open(home / "exports/replay.gif") as gif:
        assert gif.size == (800, 600)
        assert gif.n_frames > 5


def test_a_gif_shows_just_the_bounds_asked_for(tmp_path, capsys):
    path, out = tmp_path / "game.json", tmp_path / "game.gif"
    save(path, two_battles(), NAMES)
    lengths = []
    for bounds in ("1", "1-2"):
        assert siege(path, "--out", out, "--size", "240x200", "--bounds", bounds, "--battle", 1) == 0
        with Image.open(out) as gif:
            assert (gif.size, gif.info["loop"]) == ((240, 200), 0)
            lengths.append(gif.n_frames)
    assert 5 < lengths[0] < lengths[1]
    kept = out.read_bytes()
    for wrong in (("--bounds", "3-1"), ("--bounds", "99"), ("--bounds", ""), ("--battle", 9), ("--size", "9000x300")):
        assert siege(path, "--out", out, *wrong) == 2
        assert wrong[0] in capsys.readouterr().err
    assert siege("rome", "--out", out) == 2
    assert out.read_bytes() == kept
