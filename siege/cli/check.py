"""`siege check`: judge layouts."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from siege.works.placement import Verdict


def check(
    maps: Annotated[list[str], typer.Argument(metavar="MAP...", help="A map that ships, such as standard, or a file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object, with lengths in paces.")] = False,
) -> None:
    """Judge a layout of bastions, roads and terrain. Exits 0 if it is legal and 1 if not."""
    import json

    from siege.files.maps import read_map
    from siege.works import placement

    verdicts = [placement.check(read_map(name)) for name in maps]
    for verdict in verdicts:
        typer.echo(
            json.dumps(_facts(verdict)) if as_json else "\n".join(b.message for b in verdict.breaches) or "Legal"
        )
    if not all(verdict.legal for verdict in verdicts):
        raise typer.Exit(1)


def _facts(verdict: "Verdict") -> dict[str, Any]:
    return {
        "legal": verdict.legal,
        "base_edge": verdict.base_edge,
        "violations": [
            {"rule": b.rule, "subjects": b.subjects, "by": b.by and round(b.by, 4), "message": b.message}
            for b in verdict.breaches
        ],
        "posts": [
            {"kind": post.kind} | ({"name": post.name} if post.kind == "bastion" else {"length": round(post.length, 4)})
            for post in verdict.posts
            if verdict.legal
        ],
    }
