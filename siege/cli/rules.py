"""`siege rules`: the rulebook in the terminal, as Markdown, or on paper."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from siege import rulebook
from siege.cli.options import one_of
from siege.cli.terminal import NO, say, wrapped
from siege.reading import InputError, folded, suggestion
from siege.rulebook import Rule

IN_FULL = 4
"""More matches than this are only listed."""

DIAGRAM_WIDTH = 720


def rules(
    words: Annotated[list[str] | None, typer.Argument(metavar="ID or words", help="What to look up.")] = None,
    markdown: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the whole book as .md, with its diagrams beside it.")
    ] = None,
    pdf: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a two-page quick reference.")] = None,
    paper: Annotated[str, typer.Option(metavar="A4|Letter", help="For the quick reference.")] = "A4",
) -> None:
    """List the rules, show one by its id, or search their text."""
    paper = one_of("--paper", paper, ("A4", "Letter")).lower()
    for path, suffix in ((markdown, ".md"), (pdf, ".pdf")):
        if path and path.suffix.lower() != suffix:
            raise InputError(path, "", f"this file's name must end in {suffix}")
        if path and words:
            raise InputError(path, "", "the file takes in all the rules, so give no words to look up with it")
    if markdown:
        _write_book(markdown)
    if pdf:
        from siege.files.exports import export
        from siege.sheets.quick_reference import quick_reference

        with export(pdf) as file:
            file.write(quick_reference(paper))
    if not (markdown or pdf):
        _look_up(" ".join(words or ()))


def _write_book(path: Path) -> None:
    from siege.draw.diagram import diagram_picture
    from siege.draw.picture import jpeg
    from siege.files.exports import export
    from siege.reference.diagrams import diagrams
    from siege.reference.markdown import markdown, picture_path

    with export(path) as file:
        file.write(markdown().encode())
    for name in diagrams():
        with export(path.parent / picture_path(name)) as file:
            file.write(jpeg(diagram_picture(name, DIAGRAM_WIDTH)))


def _look_up(words: str) -> None:
    book = rulebook.rules()
    found = [rule for rule in book if rule.id == folded(words)] or rulebook.search(words)
    if not found:
        hint = suggestion(folded(words), (rule.id for rule in book))
        hint = hint if hint.endswith("?") else '"siege rules" lists them all'
        say(f"No rule mentions {words!r}; {hint}", error=True)
        raise typer.Exit(NO)
    if len(found) <= IN_FULL:
        say("\n\n".join(_in_full(rule) for rule in found))
        return
    width = max(len(rule.id) for rule in found)
    for chapter, entries in groupby(found, lambda rule: rule.chapter):
        say(chapter, *(f"  {rule.id:<{width}}  {rule.title}" for rule in entries), "")
    say('"siege rules ID" shows a rule in full.')


def _in_full(rule: Rule) -> str:
    from siege.reference.tables import chart_of

    lines = [wrapped(f"{label}: {text}", "  ") for label, text in rule.parts.items()]
    if chart := chart_of(rule.id):
        rows = (chart.heads, *chart.rows)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        if sum(widths) < 100:
            lines += ["", *("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)]
        else:
            for name, *cells in chart.rows:
                told = (wrapped(f"{head}: {cell}", "    ") for head, cell in zip(chart.heads[1:], cells, strict=True))
                lines += [f"  {name}", *told]
        lines += ["", wrapped(chart.note, "  ")]
    return "\n".join([f"{rule.title} [{rule.id}], in {rule.chapter}", *lines])
