"""An exercise: any position, with a goal and its setter's words, in one file for others to open."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.state import Battle, Ordering
from siege.files.battle_soundness import check_battle
from siege.files.diffs import decode, encode
from siege.files.exports import export
from siege.files.headers import MOST_BYTES
from siege.files.home import home
from siege.files.soundness import Unsound, need
from siege.game.history import History
from siege.lessons.attempts import BattleAttempt
from siege.lessons.goals import Deed, Goal
from siege.reading import InputError, read_text
from siege.words.names import post_name
from siege.words.phrases import counted

SUFFIX = ".exercise"
VERSION = 1
MOST_BOUNDS = 16
LONGEST_TITLE, LONGEST_WORDS = 60, 400

_FORMAT = "siege exercise"


class _Stamp(Struct, frozen=True):
    format: str = ""
    version: int = 0


class Exercise(Struct, frozen=True, kw_only=True):
    """The side that has the move is to meet `goal` within so many of its bounds, against the computer."""

    format: str = _FORMAT
    version: int = VERSION
    title: Annotated[str, Meta(max_length=LONGEST_TITLE, pattern=r"^[^\x00]*$")]
    words: Annotated[str, Meta(max_length=LONGEST_WORDS, pattern=r"^[^\x00]*$")] = ""
    goal: Goal
    bounds: Annotated[int, Meta(ge=1, le=MOST_BOUNDS)] = 1
    battle: Battle

    @property
    def task(self) -> str:
        when = f"{'for' if self.goal.deed is Deed.HOLD else 'within'} {counted(self.bounds, 'bound')}"
        last = self.battle.bound.number + self.bounds - 1
        until = f"the enemy's reply to bound {last}" if self.goal.deed is Deed.HOLD else f"your bound {last}"
        return f"{goal_words(self.battle, self.goal)} {when}. Time is up after {until}."

    def attempt(self, seed: int) -> BattleAttempt:
        return BattleAttempt(History(BATTLE, self.battle, seed), [self.goal], self.bounds)


def goals_for(battle: Battle) -> list[Goal]:
    """What could be asked of the side that has the move."""
    side = battle.bound.side
    posts = [
        Goal(Deed.HOLD if h.side is side else Deed.TAKE, side, post=n) for n, h in enumerate(battle.position.holds)
    ]
    return [Goal(Deed.WIN, side), Goal(Deed.DESTROY, side), *posts]


def goal_words(battle: Battle, goal: Goal) -> str:
    if goal.post is not None:
        return f"{goal.deed.title()} {post_name(battle.position, goal.post)}"
    return "Win the battle" if goal.deed is Deed.WIN else "Destroy an enemy element"


def exercises_folder() -> Path:
    return home() / "exercises"


def unfit_for_an_exercise(battle: Battle) -> str:
    if not isinstance(battle.waiting, Ordering):
        return "An exercise starts with one side about to move."
    return next((f"The {side} has nobody on the table." for side in Side if not battle.position.army(side)), "")


def write_exercise(path: Path, exercise: Exercise) -> None:
    """Raises `InputError` if the file cannot be written, and leaves any old one whole."""
    with export(path) as file:
        file.write(encode(exercise))


def read_exercise(path: Path) -> Exercise:
    """Raises `InputError` for any file that could not be played from."""
    text = read_text(path, MOST_BYTES)
    try:
        stamp = decode(text, _Stamp) if text.lstrip().startswith("{") else _Stamp()
        if stamp.format != _FORMAT:
            hint = "; open a saved game with siege play" if stamp.format == "siege save" else ""
            raise InputError(path, "", f"this is not an exercise{hint}")
        if stamp.version > VERSION:
            raise InputError(path, "version", f"this exercise is of version {stamp.version}; update siege to open it")
        exercise = decode(text, Exercise)
        check_battle(exercise.battle, None)
        need(not unfit_for_an_exercise(exercise.battle), unfit_for_an_exercise(exercise.battle))
        need(exercise.goal in goals_for(exercise.battle), "its goal does not fit its position")
    except (msgspec.DecodeError, RecursionError, Unsound) as error:
        raise InputError(path, "", f"the exercise is damaged: {str(error)[:300]}") from None
    return exercise
