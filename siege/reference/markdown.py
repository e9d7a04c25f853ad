"""The rulebook as one page of Markdown."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from siege.reference.data import source_map
from siege.reference.diagrams import diagram_of, diagrams
from siege.reference.tables import chart_of
from siege.rulebook import Rule, rules

_SOURCE_MAP = "Where each rule of the siege text went"
_PREFACE = """Written by `siege rules --markdown docs/rules.md` from `assets/rulebook` and `assets/reference`:
change those, not this page. The code that plays the game works out the tables, and the figures on the diagrams.

Each part of a rule says whose it is. **Source** is the siege or campaign text, and **DBA** is edition 2.2 of De Bellis
Antiquitatis, both in our own words. **Ruling** is what they leave open and we decide, and **Why** is our reason. A base
width (BW) is 160 paces."""


def picture_path(diagram: str) -> str:
    """From the page's own folder."""
    return f"images/rules/{diagram}.jpg"


def markdown() -> str:
    chapters = {name: list(entries) for name, entries in groupby(rules(), lambda rule: rule.chapter)}
    contents = "\n".join(f"- [{name}](#{_anchor(name)})" for name in (*chapters, _SOURCE_MAP))
    blocks = ["# The rules", _PREFACE, contents]
    for name, entries in chapters.items():
        blocks += [f"## {name}", *(block for rule in entries for block in _rule(rule))]
    rows = [(line.words, ", ".join(f"[`{id}`](#{id})" for id in line.rules)) for line in source_map()]
    blocks += [f"## {_SOURCE_MAP}", "In the order of that text, and in our words.", _table(("The text", "Rule"), rows)]
    return "\n\n".join(blocks) + "\n"


def _anchor(heading: str) -> str:
    return "".join(letter for letter in heading.lower().replace(" ", "-") if letter.isalnum() or letter == "-")


def _rule(rule: Rule) -> Iterator[str]:
    yield f'<a id="{rule.id}"></a>'
    yield f"### {rule.title} (`{rule.id}`)"
    yield from (f"**{label}:** {text}" for label, text in rule.parts.items())
    if chart := chart_of(rule.id):
        yield from (_table(chart.heads, chart.rows), chart.note)
    if name := diagram_of(rule.id):
        diagram = diagrams()[name]
        if (first := diagram.rules[0]) == rule.id:
            yield from (f"![Diagram: {rule.title}]({picture_path(name)})", f"*{diagram.words}*")
        else:
            yield f"See the diagram under [`{first}`](#{first})."


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))
