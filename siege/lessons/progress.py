"""What the learner has finished and got wrong, kept from one sitting to the next."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from siege.files.exports import export
from siege.files.home import home
from siege.reading import InputError


class Progress(Struct):
    """`finished` holds lessons' ids, and `missed` the topics of questions that have yet to be got right."""

    finished: list[str] = []
    missed: list[str] = []
    asked: int = 0
    right: int = 0


def _path() -> Path:
    return home() / "learning.json"


def read_progress() -> Progress:
    """A record that cannot be read is no reason not to learn."""
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Progress)
    except (OSError, msgspec.DecodeError):
        return Progress()


def _write(progress: Progress) -> None:
    with suppress(InputError), export(_path()) as file:
        file.write(msgspec.json.format(msgspec.json.encode(progress)))


def note_finished(lesson: str) -> None:
    progress = read_progress()
    if lesson not in progress.finished:
        progress.finished.append(lesson)
        _write(progress)


def note_answer(topic: str, right: bool) -> None:
    progress = read_progress()
    progress.missed = [missed for missed in progress.missed if missed != topic] + [topic] * (not right)
    progress.asked += 1
    progress.right += right
    _write(progress)
