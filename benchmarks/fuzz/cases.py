"""Running one case, which is the same whenever it has the same kind and number."""

import os
from collections.abc import Callable
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from random import Random
from unittest.mock import patch

from siege.reading import InputError

KINDS = {
    "maps": ("typed", "a_map"),
    "scenarios": ("typed", "a_scenario"),
    "armies": ("typed", "an_army"),
    "lessons": ("typed", "a_lesson"),
    "saves": ("saves", "a_save"),
    "window": ("window", "a_visit"),
}
LONGEST_MESSAGE = 20_000


def run_case(kind: str, number: int, folder: Path) -> str:
    """ "used" or "refused", and any exception is a fault. All that it writes is left in `folder`."""
    module, name = KINDS[kind]
    case: Callable[[Random, Path], None] = getattr(import_module(f"benchmarks.fuzz.{module}"), name)
    with patch.dict(os.environ, SIEGE_HOME=str(folder / "home")), chdir(folder):
        try:
            case(Random(f"{kind} {number}"), folder)
        except InputError as error:
            assert kind != "window", f"The window let an error through: {error}"
            assert error.file and error.cause and len(str(error)) < LONGEST_MESSAGE, "The message is not clear."
            return "refused"
    return "used"
