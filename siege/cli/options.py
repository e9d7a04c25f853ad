"""The options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from siege.reading import InputError, folded, suggestion

MapName = Annotated[
    str | None, typer.Option("--map", metavar="MAP", help="Fight on this map, by name or path, not the scenario's.")
]
Who = Annotated[str | None, typer.Option(metavar="WHO", help="human, or a computer player such as normal or random.")]
Seed = Annotated[
    int | None,
    typer.Option(metavar="S", help="Repeat a run exactly. Default: a new one."),
]


def seed_or_new(seed: int | None) -> int:
    from secrets import randbelow

    return randbelow(10**9) if seed is None else seed


def one_of(option: str, word: str, known: Iterable[str]) -> str:
    """The known word, however it was cased."""
    by_fold = {folded(name): name for name in known}
    if folded(word) not in by_fold:
        raise InputError(option, "", f"cannot be {word[:60]!r}; {suggestion(word, by_fold.values())}")
    return by_fold[folded(word)]


def keep_map_and_seed(save: Path, map: str | None, seed: int | None) -> None:
    if map is not None or seed is not None:
        raise InputError(save, "", "a save keeps its own map and seed, so takes neither --map nor --seed")
