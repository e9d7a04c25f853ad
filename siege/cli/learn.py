"""`siege learn`: the lessons, the questions, and exercises."""

from collections.abc import Callable
from os.path import exists, isdir
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from siege.cli.options import Seed
from siege.cli.terminal import say
from siege.reading import InputError, folded, suggestion

if TYPE_CHECKING:
    from siege.ui.learn import Tutor

QUIZ, UMPIRE = "quiz", "umpire"


def learn(
    lesson: Annotated[
        str | None,
        typer.Argument(metavar="[LESSON]", help="A lesson's name, quiz, umpire, or a file of lessons or an exercise."),
    ] = None,
    list_them: Annotated[bool, typer.Option("--list", help="Print the lessons, and which are done.")] = False,
    seed: Seed = None,
) -> None:
    """Learn the rules on the table.

    With no LESSON, opens the list of them.
    """
    if list_them:
        _list()
        return
    start = _chosen(lesson, seed)

    from siege.ui.app import run
    from siege.ui.learn import Tutor

    run(first=lambda window, to_menu: start(Tutor(window, to_menu)))


def _list() -> None:
    from siege.lessons.course import tracks
    from siege.lessons.progress import read_progress

    finished = read_progress().finished
    for track in tracks():
        rows = (f"  {each.id:<16}{each.title:<28}{'done' * (each.id in finished)}".rstrip() for each in track.lesson)
        say(track.title, *rows)
    say("Practice", f"  {QUIZ:<16}You are the umpire", f"  {UMPIRE:<16}Umpire mode")


def _chosen(name: str | None, seed: int | None) -> Callable[["Tutor"], object]:
    """Whatever is named is read before a window opens. Raises `InputError`."""
    from siege.lessons.course import lessons, read_track
    from siege.lessons.exercises import read_exercise

    if name is None:
        return lambda tutor: tutor.contents()
    if exists(name) and not isdir(name):  # noqa: PTH110, PTH112 (those of Path raise for a name that is too long)
        if Path(name).suffix.lower() == ".toml":
            track = read_track(Path(name))
            return lambda tutor: tutor.lesson(track, track.lesson[0])
        exercise = read_exercise(Path(name))
        return lambda tutor: tutor.exercise(exercise, seed)
    if folded(name) == QUIZ:
        return lambda tutor: tutor.quiz(seed)
    if folded(name) == UMPIRE:
        return lambda tutor: tutor.umpires_table(seed)
    found = next((pair for id, pair in lessons().items() if folded(name) in (id, folded(pair[1].title))), None)
    if found is None:
        hint = suggestion(name, (*lessons(), QUIZ, UMPIRE))
        raise InputError(name, "", f"no such file, and no lesson of that name; {hint}")
    return lambda tutor: tutor.lesson(*found)
