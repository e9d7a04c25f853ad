"""The rules in words, by id, each part marked as the siege text's, DBA's or our own."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from siege.reading import InputError, folded


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """`source` is what the siege text says, `dba` what DBA says, and `ruling` what we decide, for `reason`."""

    id: str
    title: str
    chapter: str
    source: str = ""
    dba: str = ""
    ruling: str = ""
    reason: str = ""

    def __post_init__(self) -> None:
        if not (self.source or self.dba or self.ruling):
            raise ValueError("a rule needs a source, dba or ruling")
        if self.ruling and not self.reason:
            raise ValueError("a ruling needs a reason")

    @property
    def parts(self) -> dict[str, str]:
        """Its text, under the label that says whose each part is."""
        parts = {"Source": self.source, "DBA": self.dba, "Ruling": self.ruling, "Why": self.reason}
        return {label: text for label, text in parts.items() if text}


def rule(id: str) -> Rule:
    """Raises KeyError for an id that is not in the book."""
    return _book()[id]


def rules() -> tuple[Rule, ...]:
    """All of them, chapter by chapter."""
    return tuple(_book().values())


def search(words: str) -> list[Rule]:
    """Those that mention every word."""
    sought = folded(words).split("-")
    texts = {entry: folded(" ".join((entry.id, entry.title, *entry.parts.values()))) for entry in rules()}
    return [entry for entry, text in texts.items() if all(word in text for word in sought)]


@cache
def _book() -> dict[str, Rule]:
    paths = [path for path in files("siege.assets").joinpath("rulebook").iterdir() if path.name.endswith(".toml")]
    chapters = [(path.name, msgspec.toml.decode(path.read_bytes())) for path in paths]
    book: dict[str, Rule] = {}
    for path, entries in sorted(chapters, key=lambda chapter: (chapter[1]["order"], chapter[0])):
        for id, entry in entries.items():
            if id in ("chapter", "order"):
                continue
            if id in book:
                raise InputError(path, id, f'this id is already in "{book[id].chapter}"')
            # Text is wrapped in the file only to be read there.
            words = {key: " ".join(text.split()) for key, text in entry.items()}
            try:
                book[id] = msgspec.convert({**words, "id": id, "chapter": entries["chapter"]}, Rule)
            except msgspec.ValidationError as error:
                raise InputError(path, id, str(error)) from None
    return book
