"""`siege rules`: the rulebook, in the terminal."""

from itertools import groupby
from typing import Annotated

import typer

from siege import rulebook
from siege.cli.terminal import NO, say, wrapped
from siege.reading import folded, suggestion
from siege.rulebook import Rule

IN_FULL = 4
"""More matches than this are only listed."""


def rules(
    words: Annotated[list[str] | None, typer.Argument(metavar="ID or words", help="What to look up.")] = None,
) -> None:
    """List the rules, show one by its id, or search their text."""
    book = rulebook.rules()
    query = folded(" ".join(words or ()))
    found = [rule for rule in book if rule.id == query] or [rule for rule in book if _mentions(rule, query)]
    if not found:
        hint = suggestion(query, (rule.id for rule in book))
        hint = hint if hint.endswith("?") else '"siege rules" lists them all'
        say(f"No rule mentions {' '.join(words or ())!r}; {hint}", error=True)
        raise typer.Exit(NO)
    if len(found) <= IN_FULL:
        say("\n\n".join(_in_full(rule) for rule in found))
        return
    width = max(len(rule.id) for rule in found)
    for chapter, entries in groupby(found, lambda rule: rule.chapter):
        say(chapter, *(f"  {rule.id:<{width}}  {rule.title}" for rule in entries), "")
    say('"siege rules ID" shows a rule in full.')


def _mentions(rule: Rule, query: str) -> bool:
    text = folded(" ".join((rule.id, rule.title, rule.source, rule.dba, rule.ruling, rule.reason)))
    return all(word in text for word in query.split("-"))


def _in_full(rule: Rule) -> str:
    parts = {"Source": rule.source, "DBA": rule.dba, "Ruling": rule.ruling, "Why": rule.reason}
    paragraphs = [wrapped(f"{label}: {text}", "  ") for label, text in parts.items() if text]
    return "\n".join([f"{rule.title} [{rule.id}], in {rule.chapter}", *paragraphs])
