"""Writing to the terminal. Everything goes out as plain text, so nothing that a user typed is markup."""

import json
import re
import textwrap
from shutil import get_terminal_size
from typing import Annotated, Any

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else.")]

NO = 1
"""The exit code of a well-formed "no"."""
UNUSABLE = 2
"""The exit code of input that cannot be used."""

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_PLAIN = str.maketrans({"−": "-", "–": "-", "×": "x"})


def say(*lines: str, error: bool = False) -> None:
    """Control characters are shown and not obeyed, and our own signs are ones that every console has."""
    text = "\n".join(lines).translate(_PLAIN)
    typer.echo(_CONTROLS.sub(lambda found: repr(found[0])[1:-1], text), err=error)


def say_json(value: dict[str, Any]) -> None:
    typer.echo(json.dumps(value))


def wrapped(text: str, indent: str = "") -> str:
    width = max(min(get_terminal_size().columns - 1, 100), 40)
    return textwrap.fill(text, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)
