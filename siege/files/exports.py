"""Writing a file so that a failure leaves any old one whole."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from os.path import lexists, realpath
from pathlib import Path
from secrets import token_hex
from shutil import copymode
from typing import BinaryIO

from siege.files.home import home
from siege.reading import InputError


@contextmanager
def export(path: Path, *, make_folder: bool = True) -> Iterator[BinaryIO]:
    """A file that takes that name only if the block runs to its end. Raises `InputError` if the disk refuses.

    An old file keeps its permissions, and a link is written through.
    """
    target = Path(realpath(path))
    scratch = target.parent / f".siege-{token_hex(6)}.part"
    try:
        if target.exists() and not target.is_file():
            raise InputError(path, "", "cannot be written: it is not a file")
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("wb") as file:
            yield file
        with suppress(FileNotFoundError):
            copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise InputError(path, "", f"cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_whole(path: Path, data: bytes) -> None:
    """As `export` does, but only into a folder that is there already."""
    with export(path, make_folder=False) as file:
        file.write(data)


def file_stem(name: str) -> str:
    """Without what a file's name may not hold on some system or other."""
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]', "-", name)[:60].strip(" .")


def unused_path(stem: str, suffix: str) -> Path:
    """In the player's own folder."""
    paths = (home() / "exports" / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not lexists(path))
