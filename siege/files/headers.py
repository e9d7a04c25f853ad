"""What a save says of itself. Nothing here knows a game, so the menu can list saves before the rules are imported."""

from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from siege.files.diffs import decode
from siege.reading import InputError, read_text

T = TypeVar("T")

FORMAT = "siege save"
VERSION = 1
SUFFIX = ".json"
MOST_BYTES = 16 * 1024 * 1024


class _Stamp(Struct):
    """All that every version has in common."""

    format: str = ""
    version: int = 0


class Header(Struct, frozen=True):
    """`title` and `over` are of the state at the cursor, so that a list of saves need load none."""

    format: str
    version: int
    game: str
    title: Annotated[str, Meta(max_length=1000, pattern=r"^[^\x00]*$")]
    over: bool
    seed: int
    players: Annotated[dict[str, Annotated[str, Meta(max_length=80)]], Meta(max_length=100)]
    cursor: Annotated[int, Meta(ge=0)]


def read_header(path: Path) -> Header:
    return decode_part(path, "", current_text(path), Header)


def current_text(path: Path) -> str:
    """The text of a file that says it is a save, of a version that can be read."""
    text = read_text(path, MOST_BYTES)
    if not text or text.isspace():
        raise InputError(path, "", "the file is empty")
    stamp = decode_part(path, "", text, _Stamp) if text.lstrip().startswith("{") else _Stamp()
    if stamp.format != FORMAT:
        raise InputError(path, "", "this is not a saved game of siege")
    if stamp.version > VERSION:
        cause = (
            f"this save is of version {stamp.version}, and this siege reads up to {VERSION}; update siege to open it"
        )
        raise InputError(path, "version", cause)
    if stamp.version < 1:
        raise InputError(path, "version", "the save is damaged: it has no version that ever existed")
    return text


def decode_part(path: Path, place: str, text: str | Raw, kind: type[T]) -> T:
    try:
        return decode(text, kind)
    except (msgspec.DecodeError, RecursionError) as error:
        if "truncated" in str(error):
            raise InputError(path, f"byte {path.stat().st_size:,}", "the save is cut off before its end") from None
        raise damaged(path, place, error) from None


def damaged(path: Path, place: str, error: Exception) -> InputError:
    return InputError(path, place, f"the save is damaged: {str(error)[:300]}")
