"""Writing a picture or a sheet so that a failure leaves any old file whole."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from os.path import lexists
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from siege.files.home import home
from siege.reading import InputError


@contextmanager
def export(path: Path) -> Iterator[BinaryIO]:
    """A file that takes that name only if the block runs to its end. Raises `InputError` if the disk refuses."""
    scratch = path.parent / f".siege-{token_hex(6)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("wb") as file:
            yield file
        scratch.replace(path)
    except OSError as error:
        raise InputError(path, "", f"cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def unused_path(stem: str, suffix: str) -> Path:
    """In the player's own folder."""
    paths = (home() / "exports" / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not lexists(path))
