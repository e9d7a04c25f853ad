"""Writing maps. A layout that was read from a file keeps its comments, units, spelling and order."""

import re
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import Any

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.items import AoT, Array, Table

from siege.files.exports import write_whole
from siege.files.maps import ALIASES, TABLES, default_name, parse_map
from siege.reading import Document
from siege.table.shapes import Line
from siege.table.surface import Edge
from siege.table.units import Scale
from siege.works.forms import SLACK, Circle, Rectangle
from siege.works.layout import Feature, Group, Layout, Part, Route, from_edge

Entries = dict[str, Any]
Keyed = MutableMapping[str, Any]

_SPELLER = Document("", "", ALIASES)
_GONE = "removed-" + token_hex(8)
"""Marks the header of an emptied table. The comments under a table often belong to the next, so they have to stay."""


def write_map(layout: Layout, path: Path) -> None:
    """Raises `InputError`, and leaves any old file as it was, if it cannot be written or would not read back."""
    text = map_text(layout)
    parse_map(text, f"{path} was not written")
    write_whole(path, text.encode())


def map_text(layout: Layout) -> str:
    source = layout.source
    old = parse_map(source.text, name=source.name) if source.text else Layout()
    if source.text and layout == old:
        return source.text
    alike = Document("", source.text, ALIASES).with_headers_alike()
    document = tomlkit.parse(alike.replace("\r\n", "\n").rstrip("\n") + "\n" * bool(alike))
    _update(document, _settings(old), _settings(layout))
    key = _key(document, "options")
    if key in document or (layout.within, layout.spacing_tolerance) != (old.within, old.spacing_tolerance):
        _update(document.setdefault(key, tomlkit.table()), _options(old), _options(layout))
    for group in Group:
        _update_group(document, group, old, layout)
    text = re.sub(rf"(?m)^.*{_GONE}\n\n*", "", tomlkit.dumps(document))
    text = re.sub(r"\n\n+(?=\n\[\[)", "\n", text).lstrip("\n")
    text = text if layout.bastions or re.search(r"(?mi)^\W*bastions?\W*=", text) else f"bastion = []\n{text}"
    return text.replace("\n", "\r\n") if "\r\n" in source.text else text


def _settings(layout: Layout) -> Entries:
    scale, table = layout.scale, layout.table
    named = [name for name, known in TABLES.items() if known == table]
    size = named[0] if named else [_figure(table.width, scale), _figure(table.depth, scale)]
    return {"name": layout.name, "units": scale.unit.value, "base_width": scale.base_width, "table": size}


def _options(layout: Layout) -> Entries:
    return {"within": layout.within.value, "spacing_tolerance": _figure(layout.spacing_tolerance, layout.scale)}


def _update_group(document: TOMLDocument, group: Group, old: Layout, layout: Layout) -> None:
    key, parts = _key(document, group.value), layout.parts(group)
    if (parts, layout.scale, layout.table) == (old.parts(group), old.scale, old.table) or not (
        parts or key in document
    ):
        return
    listed: Any = document.get(key)
    if not isinstance(listed, AoT | Array) or not listed:
        # Nothing is listed, or just one thing, under a header in single brackets.
        single, listed = listed, tomlkit.aot()
        document.pop(key, None)
        if single:
            listed.append(tomlkit.table())
            for name, value in single.value.body:
                listed[0].add(name, value) if name else listed[0].add(value)
        document.append(key, listed)
    kept = {part.entry for part in parts}
    gone = [entry for entry in range(len(listed)) if entry not in kept]
    for index, part in enumerate(parts):
        if part.entry is None:
            table, before = _appended(listed), {}
        else:
            table = listed[part.entry]
            before = _entries(old.parts(group)[part.entry], old, table)
        if _key(table, "name") not in table:
            before["name"] = default_name(part.kind if isinstance(part, Feature) else group, index)
        after = _entries(part, layout, table)
        if "outline" in after and before.get("outline") != after["outline"]:
            before["angle"] = "whatever it was, the corners now include it"
        _update(table, before, after)
    for entry in reversed(gone):
        if isinstance(listed, AoT):
            with _ahead_of_tail(listed[entry]):
                listed[entry].clear()
            listed[entry].comment(_GONE)
        else:
            del listed[entry]


def _appended(listed: AoT | Array) -> Any:
    """A new last table, ahead of any comments that lead into the next part of the file."""
    if isinstance(listed, Array):
        listed.append(tomlkit.inline_table())
        return listed[-1]
    table = tomlkit.table()
    for item in _tail(listed[-1]) if listed else ():
        table.add(item)
    listed.append(table)
    table.trivia.indent = "\n"
    return table


def _tail(table: Table) -> list[Any]:
    """Takes off the comments and blank lines after a table's last key."""
    body, tail = table.value.body, list[Any]()
    if body and isinstance(last := body[-1][1], Table):
        return _tail(last)
    while body and body[-1][0] is None and body[-1][1].as_string():
        tail.insert(0, body.pop()[1])
    return tail


@contextmanager
def _ahead_of_tail(table: Keyed) -> Iterator[None]:
    tail = _tail(table) if isinstance(table, Table) else []
    yield
    for item in tail:
        assert isinstance(table, Table)
        table.add(item)


def _entries(part: Part, layout: Layout, table: Keyed) -> Entries:
    """What to write for a part. One that was placed by tape still is."""
    scale = layout.scale
    if isinstance(part, Route):
        return {"name": part.name, "gate": part.gate or None, "points": _pairs(part.points, scale)}
    form = part.form
    entries: Entries = {"name": part.name, "kind": part.kind.value if isinstance(part, Feature) else None}
    if not isinstance(form, Circle | Rectangle):
        return entries | {"outline": _pairs(form.corners, scale)}
    if tape := table.get(_key(table, "from_edges")):
        edges = [edge for edge in Edge if _key(tape, edge.value) in tape]
        entries["from_edges"] = {edge.value: _figure(from_edge(form, layout.table, edge), scale) for edge in edges}
    else:
        entries["center"] = _pairs((form.centre,), scale)[0]
    if isinstance(form, Circle):
        return entries | {"diameter": _figure(form.diameter, scale)}
    angle = round(form.angle, 7)
    size = [_figure(side, scale) for side in form.size]
    return entries | {"size": size, "angle": (int(angle) if angle == int(angle) else angle) or None}


def _update(table: Keyed, before: Entries, after: Entries) -> None:
    """Touches only what has changed."""
    with _ahead_of_tail(table):
        for name in after | before:
            key, value = _key(table, name), after.get(name)
            if value is None and before.get(name) is not None:
                table.pop(key, None)
            elif value != before.get(name):
                _put(table, key, value, table.get(key))


def _put(holder: Any, key: str | int, value: Any, standing: Any) -> None:
    """Figure by figure where the shape is the same, which keeps the comments inside a list."""
    if isinstance(value, dict):
        _update(standing, {}, value)
    elif isinstance(value, list) and isinstance(standing, list) and len(value) == len(standing):
        for index, item in enumerate(value):
            _put(standing, index, item, standing[index])
    elif isinstance(value, list) and len(value) > 4:
        holder[key] = tomlkit.array(str(value)).multiline(True)
    elif value != standing:
        holder[key] = value


def _key(table: Keyed, name: str) -> str:
    """As the file spells it."""
    return next((key for key in table if _SPELLER.spelling(key, [name])), name)


def _pairs(points: Line, scale: Scale) -> list[list[float]]:
    return [[_figure(point.real, scale), _figure(point.imag, scale)] for point in points]


def _figure(paces: float, scale: Scale) -> float:
    """With as few decimals as cannot change a verdict."""
    length = scale.from_paces(paces)
    roundings = (round(length, decimals) if decimals else round(length) for decimals in range(12))
    return next(short for short in roundings if abs(scale.to_paces(short) - paces) < SLACK / 50)
