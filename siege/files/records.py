"""Simulated games as CSV, a row a game."""

import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from msgspec.structs import asdict

from siege.reading import InputError
from siege.simulate.records import Record


@contextmanager
def record_sheet(path: Path) -> Iterator[Callable[[Record], object]]:
    """Gives a function that adds a row. Posts go by their number along the wall, so no cell holds a user's text."""
    numbers = count(1)
    try:
        with path.open("w", newline="", encoding="utf-8") as file:
            sheet = csv.DictWriter(file, ("game", *Record.__struct_fields__))
            sheet.writeheader()
            yield lambda record: sheet.writerow(
                asdict(record) | {"game": next(numbers), "breaches": " ".join(str(p + 1) for p in record.breaches)}
            )
    except OSError as error:
        raise InputError(path, "", f"cannot be written: {error.strerror}") from None
