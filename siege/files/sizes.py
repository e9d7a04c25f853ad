"""The limits on any one list or text in a save, which keep a small file from standing for a huge game."""

import re
from typing import Any

from msgspec import Raw, Struct
from msgspec.structs import astuple

from siege.files.soundness import Unsound, need

LONGEST = 2000
"""Items in a list, other than that of the steps; and characters in a text."""
_TOO_LONG = f"a list or a text is longer than the limit of {LONGEST:,}"
_FLAT = re.compile(f":[^:]{{{4 * LONGEST},}}"), re.compile(f"{{[^{{]{{{4 * LONGEST},}}")
"""A long stretch with no key, and one with no inner object."""


def skim_sizes(text: str) -> None:
    """Finds millions of numbers or keys before they are decoded. A point has two commas. Raises `Unsound`."""
    for pattern, mark in zip(_FLAT, ",:", strict=True):
        need(all(found[0].count(mark) <= 2 * LONGEST + 1 for found in pattern.finditer(text)), _TOO_LONG)


def check_sizes(written: Raw, *values: Any) -> None:
    """Of whatever was made from that JSON, which is nearly always too short to need a look. Raises `Unsound`."""
    if len(written) > LONGEST or b"\\u0000" in bytes(written):
        _check(values)


def _check(parts: tuple[Any, ...]) -> None:
    for part in parts:
        if isinstance(part, Struct):
            _check(astuple(part))
        elif isinstance(part, tuple | str) and len(part) > LONGEST:
            raise Unsound(_TOO_LONG)
        elif isinstance(part, str):
            need("\0" not in part, "a text cannot be shown")
        elif isinstance(part, tuple) and part and not isinstance(part[0], complex):
            _check(part)
