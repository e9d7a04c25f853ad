"""`siege check`: judge layouts, repair one, and draw it."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from siege.cli.terminal import NO, UNUSABLE, AsJson, say, say_json, wrapped
from siege.reading import InputError, folded, suggestion
from siege.table.units import Scale, Unit

if TYPE_CHECKING:
    from siege.works.layout import Layout
    from siege.works.placement import Verdict
    from siege.works.repair import Repair


def check(
    maps: Annotated[
        list[str], typer.Argument(metavar="MAP...", help="A name that ships, such as standard, or a path.")
    ],
    as_json: AsJson = False,
    fix: Annotated[Path | None, typer.Option(metavar="OUT", help="Write the nearest legal layout here.")] = None,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A .png with the breaches marked, or a .pdf set-up sheet.")
    ] = None,
    paper: Annotated[str, typer.Option(metavar="A4|Letter", help="For the set-up sheet.")] = "A4",
    units: Annotated[Unit | None, typer.Option(case_sensitive=False, help="To report in. Default: the map's.")] = None,
    base_width: Annotated[int | None, typer.Option(metavar="40|60", help="In mm. Default: the map's.")] = None,
) -> None:
    """Judge where the bastions, roads and terrain stand. Exits 0 if all is legal or was repaired, and 1 if not."""
    _refuse_bad_options(maps, fix, picture, paper, base_width)

    from msgspec.structs import replace

    from siege.files.maps import read_map
    from siege.works import placement

    def judged(layout: "Layout", unit: Unit | None) -> "Verdict":
        scale = Scale(unit or layout.scale.unit, base_width or layout.scale.base_width)
        return placement.check(replace(layout, scale=scale))

    reports: list[dict[str, Any]] = []
    status = 0
    for name in maps:
        try:
            layout = read_map(name)
        except InputError as error:
            if len(maps) == 1:
                raise
            say(f"siege: {error}", error=True)
            reports.append({"map": name, "legal": False, "error": str(error)})
            status = UNUSABLE
            continue
        verdict = outcome = judged(layout, Unit.PACES if as_json else units)
        report, lines = _facts(verdict), _words(name, verdict)
        if fix:
            repair = _repaired(layout, fix)
            report["fix"] = repair and _repair_facts(repair, fix)
            lines += _repair_words(repair, fix, verdict.layout.scale)
            outcome = placement.check(repair.layout) if repair else verdict
        if picture:
            usual = layout.scale.unit.on_a_tape if picture.suffix.lower() == ".pdf" else layout.scale.unit
            _draw(judged(outcome.layout, units or usual), picture, folded(paper))
            lines.append(f"Wrote {picture}.")
        if not as_json:
            say(*[""] * bool(reports), *lines)
        reports.append(report if len(maps) == 1 else {"map": name} | report)
        status = max(status, 0 if outcome.legal else NO)
    if as_json:
        say_json(reports[0] if len(maps) == 1 else {"legal": not status, "maps": reports})
    if status:
        raise typer.Exit(status)


def _refuse_bad_options(maps: list[str], fix: Path | None, picture: Path | None, paper: str, width: int | None) -> None:
    if len(maps) > 1 and (fix or picture):
        raise InputError("--fix" if fix else "--picture", "", f"takes one map, and there are {len(maps)}")
    if picture and picture.suffix.lower() not in (".png", ".pdf"):
        raise InputError(picture, "", "a picture's name must end in .png or .pdf")
    if picture and picture == fix:
        raise InputError(picture, "", "cannot be both the repaired map and the picture")
    if folded(paper) not in ("a4", "letter"):
        raise InputError("--paper", "", f"cannot be {paper[:60]!r}; {suggestion(paper, ('A4', 'Letter'))}")
    if width not in (None, 40, 60):
        raise InputError("--base-width", "", f"bases are 40 or 60 mm wide, not {width}")


def _facts(verdict: "Verdict") -> dict[str, Any]:
    return {
        "legal": verdict.legal,
        "base_edge": verdict.base_edge,
        "violations": [
            {"rule": each.rule, "subjects": each.subjects, "by": each.by and round(each.by, 4), "message": each.message}
            for each in verdict.breaches
        ],
        "posts": [
            {"kind": post.kind} | ({"name": post.name} if post.kind == "bastion" else {"length": round(post.length, 4)})
            for post in (verdict.posts if verdict.legal else ())
        ],
    }


def _words(name: str, verdict: "Verdict") -> list[str]:
    from siege.words import placement as words

    layout = verdict.layout
    title = "" if layout.name == layout.source.name else f" ({layout.name})"
    lines = [f"{words.table_words(layout)}. {words.base_edge_words(verdict)}"]
    lines += [words.chain_words(verdict), words.manning(verdict)] if verdict.legal else []
    lines += [f"- {breach.message} [{breach.rule}]" for breach in verdict.breaches]
    lines += filter(None, [words.other_reading(verdict)])
    return [f"{name}{title}: {words.headline(verdict)}", *map(_indented, lines)]


def _indented(line: str) -> str:
    """For a file or a pipe it stays one line, so that it can be searched."""
    return wrapped(line, "  ") if sys.stdout.isatty() else f"  {line}"


def _repaired(layout: "Layout", out: Path) -> "Repair | None":
    from siege.files.maps_writing import write_map
    from siege.works.repair import fix

    if repair := fix(layout):
        write_map(repair.layout, out)
    return repair


def _repair_facts(repair: "Repair", out: Path) -> dict[str, Any]:
    changes = [
        {"name": each.name, "change": each.deed, "shift": [round(each.shift.real, 4), round(each.shift.imag, 4)]}
        for each in repair.changes
    ]
    return {"out": str(out), "moved": round(repair.moved, 4), "changes": changes}


def _repair_words(repair: "Repair | None", out: Path, scale: Scale) -> list[str]:
    from siege.words.repair import repair_words

    heading = f"Wrote {out}, which is legal:" if repair else f"Did not write {out}:"
    return [heading, *map(_indented, repair_words(repair, scale))]


def _draw(verdict: "Verdict", path: Path, paper: str) -> None:
    from siege.files.exports import write_whole

    if path.suffix.lower() == ".pdf":
        from siege.sheets.setup import setup_sheet

        write_whole(path, setup_sheet(verdict, paper))
    else:
        from siege.draw.plan import plan_png

        write_whole(path, plan_png(verdict))
