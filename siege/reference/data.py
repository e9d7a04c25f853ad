"""The files in `assets/reference`."""

from functools import cache
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")


def read(name: str, kind: type[T]) -> T:
    return msgspec.toml.decode(files("siege.assets").joinpath(f"reference/{name}.toml").read_bytes(), type=kind)


class Line(Struct, frozen=True, array_like=True):
    """A sentence, and the ids of the rules that it stands for."""

    words: str
    rules: tuple[str, ...]


@cache
def source_map() -> tuple[Line, ...]:
    """What the siege text lays down, in its own order."""
    return read("source", dict[str, tuple[Line, ...]])["lines"]


@cache
def crib() -> dict[str, tuple[Line, ...]]:
    """The rules in brief, by heading."""
    return read("crib", dict[str, tuple[Line, ...]])
