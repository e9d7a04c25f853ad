"""Writing a file so that a failure leaves any old one whole."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from os.path import lexists, realpath
from pathlib import Path
from secrets import token_hex
from shutil import copymode
from stat import S_IWUSR
from time import sleep
from typing import BinaryIO

from siege.files.home import home
from siege.reading import InputError

WAITS = (0.005, 0.02, 0.05, 0.2)
"""Seconds between tries at a rename. Windows refuses one while a virus scanner or another window reads either file."""
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(?=\.|$)", re.IGNORECASE)
"""What Windows takes for a device, whatever the suffix."""


@contextmanager
def export(path: Path, *, make_folder: bool = True) -> Iterator[BinaryIO]:
    """A file that takes that name only if the block runs to its end. Raises `InputError` if the disk refuses.

    An old file keeps its permissions, is not replaced if read-only, and a link is written through.
    """
    target = Path(realpath(path))
    scratch = target.parent / f".siege-{token_hex(6)}.part"
    try:
        if target.exists() and not target.is_file():
            raise InputError(path, "", "cannot be written: it is not a file")
        if target.exists() and not target.stat().st_mode & S_IWUSR:
            raise InputError(path, "", "cannot be written: it is read-only")
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("wb") as file:
            yield file
        with suppress(FileNotFoundError):
            copymode(target, scratch)
        _rename(scratch, target)
    except OSError as error:
        raise InputError(path, "", f"cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def _rename(scratch: Path, target: Path) -> None:
    for seconds in WAITS:
        try:
            scratch.replace(target)
            return
        except PermissionError:
            sleep(seconds)
    scratch.replace(target)


def write_whole(path: Path, data: bytes) -> None:
    """As `export` does, but only into a folder that is there already."""
    with export(path, make_folder=False) as file:
        file.write(data)


def file_stem(name: str) -> str:
    """Without what a file's name may not hold on some system or other."""
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "-", name)[:60].strip(" .")
    return f"_{stem}" if _DEVICE.match(stem) else stem


def unused_path(stem: str, suffix: str) -> Path:
    """In the player's own folder."""
    paths = (home() / "exports" / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not lexists(path))
