import os
from itertools import islice

from siege.files.autosave import AUTOSAVES_KEPT, Autosave
from siege.files.home import autosaves_folder, list_saves, saves_folder, to_continue
from siege.files.saves import load, save
from siege.game.history import play_on
from tests.played import COMPUTERS, NAMES, played


def autosaved(history, at=None, resumed=None):
    autosave = Autosave(history, resumed)
    autosave.write(NAMES)
    if at:
        os.utime(autosave.path, (at, at))
    return autosave


def test_a_new_player_has_nothing_to_continue():
    assert to_continue() is None
    assert list_saves() == []


def test_continue_gives_the_last_action(home):
    history = played(steps=0)
    autosave = Autosave(history)
    for _ in islice(play_on(history, COMPUTERS), 12):
        autosave.write(NAMES)
    assert home in autosave.path.parents
    assert load(to_continue().path).history.state == history.state


def test_continue_passes_over_finished_and_broken_games():
    autosaved(played(steps=3), at=1e9)
    wanted = autosaved(played(steps=9), at=1e9 + 1)
    autosaved(played(), at=1e9 + 2)
    (autosaves_folder() / "broken.json").write_text("{")
    assert to_continue().path == wanted.path


def test_two_windows_on_one_game_keep_an_autosave_each():
    one, other = autosaved(played(steps=3)), autosaved(played(steps=9))
    assert [load(each.path).history.cursor for each in (one, other)] == [3, 9]


def test_a_continued_game_that_ends_is_not_offered_again():
    old = autosaved(played(steps=9))
    autosaved(played(), resumed=old.path)
    assert to_continue() is None


def test_an_autosave_that_another_window_has_played_on_in_is_kept():
    first = autosaved(played(steps=9), at=1e9)
    second = Autosave(played(steps=9), first.path)
    first.write(NAMES)
    second.write(NAMES)
    assert first.path.exists()


def test_only_the_newest_autosaves_are_kept_and_named_saves_always():
    named = saves_folder() / "mine.json"
    save(named, played(steps=1), NAMES)
    os.utime(named, (1e8, 1e8))
    paths = [autosaved(played(steps=1), 1e9 + n, resumed=named).path for n in range(AUTOSAVES_KEPT + 3)]
    assert [each.path for each in list_saves()] == [named, *reversed(paths[3:])]


def test_a_listing_says_who_fights_or_what_is_wrong():
    save(saves_folder() / "a.json", played(steps=0), NAMES)
    (saves_folder() / "b.json").write_text('{"format": "siege save", "vers')
    assert {(each.title, each.readable) for each in list_saves()} == {
        ("Marian Romans against Catiline's revolutionaries, deploying", True),
        ("the save is cut off before its end", False),
    }
