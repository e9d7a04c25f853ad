"""Files of every format that are over a limit, each given to a real `siege` under a cap on its memory. POSIX only."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.fuzz.saves import released
from siege.files.headers import MOST_BYTES
from siege.files.saves import MOST_STEPS, load
from siege.reading import LIMIT, InputError

SECONDS, MEGABYTES = 1, 500
_ARMIES = '[[attacker.command]]\nlist = "II/11"\n[[defender.command]]\nlist = "II/49"\n'
_TYPED = {
    "map": (["check"], "[[bastion]]\ncenter = [400, 600]\n", "[[road]]\npoints = [", "[1, 2], "),
    "scenario": (["play"], _ARMIES[:36], _ARMIES[36:] + "troops = [", '"4Bd", '),
    "army": (["simulate"], '[[list]]\nname = "A"\n', _ARMIES + '[[list]]\nname = "A"\ntroops = [', '"4Bd", '),
    "campaign": (["campaign"], '[[senator]]\nname = "Julius"\n', "[deck]\ncards = [", '"Gaul", '),
    "lessons": (["learn"], '[[lesson]]\nid = "a"\n', "[[lesson]]\n[[lesson.page]]\ndice = [", "[1, 2], "),
}
"""Each format's command, a table that may be repeated, the start of a list, and an item of it."""

Maker = Callable[[Path], object]


def _filled(item: str, size: int = LIMIT) -> str:
    return item * ((size - 400) // len(item))


def _holding(text: str) -> Maker:
    return lambda path: path.write_text(text, "utf-8")


def _of_any_format() -> dict[str, Maker]:
    return {
        "4 GB": lambda path: (path.touch(), os.truncate(path, 4 << 30)),
        "an endless device": lambda path: path.symlink_to("/dev/zero"),
        "a silent pipe": os.mkfifo,
    }


def _typed(table: str, start: str, item: str) -> Iterator[tuple[str, str]]:
    yield "nested lists", "a = " + _filled("[")
    yield "nested tables", "a = " + _filled("{a=")
    yield "nested keys", _filled("a.") + "a = 1"
    yield "nested headers", "".join(f"[{'a.' * 99}a{number}]\n" for number in range(LIMIT // 210))
    yield "too many tables", _filled(table)
    yield "too many items", start + _filled(item) + "]"
    yield "too long a name", f'name = "{_filled("x")}"\n{table}'
    yield "too long a number", f"name = {_filled('9')}"
    yield "a late error", _filled("\n") + "nothing = 1"


def _positions() -> Iterator[tuple[str, str]]:
    for name, count in (("thousands of faults", 1), ("millions of veterans", 999)):
        strangers = ", ".join(f"nobody{number} = {count}" for number in range(64))
        yield name, f'[[province]]\nname = "Asia"\nveterans = {{ {strangers} }}\n' * 64 + "#\n" * 100_000


def _saves() -> Iterator[tuple[str, str]]:
    tree = json.loads(next(text for text in released() if b'"game":"battle"' in text[:99]))
    last = tree["steps"][-1] | {"events": []}

    def with_steps(*diffs: dict[str, Any]) -> str:
        return json.dumps(tree | {"steps": tree["steps"] + [last | {"diff": each} for each in diffs]})

    def with_part(key: str, text: str) -> str:
        return json.dumps(tree | {key: "?"}).replace('"?"', text)

    fight = {"element": 0, "opponent": None, "post": 0}
    yield "nested lists", with_part("first", _filled("[", MOST_BYTES - LIMIT))
    yield "too many steps", with_steps(*[{}] * MOST_STEPS)
    yield "millions of steps", with_part("steps", f"[{_filled('0,', MOST_BYTES - LIMIT)}0]")
    yield "a million players", json.dumps(tree | {"players": dict.fromkeys(range(10**6), "")})
    yield "too many points", with_steps({"position.ground.roads.0.points": [0] * 2_000_000})
    yield "a long list, changed often", with_steps({"bound.moved": [0] * 10**6}, *[{"bound.moved.0": 1}] * 40_000)
    yield "a list copied at each step", with_steps({"bound.aims": [fight] * 2000}, *[{"bound.aims.0.post": 1}] * 40_000)
    yield "too large a diff", with_steps({f"position.elements.{0:0{n}}.id": 0 for n in range(1, 5000)})
    yield "too long a text", with_steps({"waiting": {"type": "Chance", "dice": 1, "purpose": "x" * 10**7}})


def _cases() -> Iterator[tuple[str, list[str], str, Maker]]:
    for format, (command, *parts) in _TYPED.items():
        texts = (*_typed(*parts), *(_positions() if format == "campaign" else ()))
        for name, make in (_of_any_format() | {name: _holding(text) for name, text in texts}).items():
            yield f"{format}, {name}", command, "file.toml", make
    for name, make in (_of_any_format() | {name: _holding(text) for name, text in _saves()}).items():
        yield f"save, {name}", ["play"], "file.json", make
    for name, make in _of_any_format().items():
        yield f"exercise, {name}", ["learn"], "file.exercise", make


def _refusal(arguments: list[str]) -> tuple[bool, float, str]:
    """Whether it was a clear one, its processor time with start-up, and its message."""
    import resource

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20,) * 2)

    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        command = [sys.executable, "-m", "siege", *arguments]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=8, preexec_fn=cap, check=False)
    except subprocess.TimeoutExpired:
        return False, 8, "It hung."
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    clear = done.returncode == 2 and done.stderr.startswith(f"siege: {arguments[-1]}")
    message = done.stderr.splitlines()[0 if clear else -1].removeprefix(f"siege: {arguments[-1]}: ")
    return clear, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, message


def _what_loading_does(folder: Path) -> list[str]:
    """Python's audit events, which tell of any import, code, file, process or socket, as doctored saves are loaded."""
    paths, events = [], []
    for number, text in enumerate(released()):
        paths.append(folder / f"{number}.json")
        paths[-1].write_bytes(text)
        load(paths[-1])
        tree = json.loads(text)
        for key in ("__class__", "__init__.__globals__", "waiting.__class__", "waiting"):
            tree["steps"][-1]["diff"] = {key: {"type": "builtins.print", "py/reduce": ["print"]}}
            paths.append(folder / f"{number}-{key}.json")
            paths[-1].write_text(json.dumps(tree), "utf-8")
    sys.addaudithook(lambda event, about: (event == "open" and Path(about[0]) in paths) or events.append(event))
    for path in paths:
        with suppress(InputError):
            load(path)
    return sorted(set(events))


def show_limits(only: str = "") -> int:
    failures, slowest, count = 0, 0.0, 0
    with TemporaryDirectory() as folder:
        os.environ["SIEGE_HOME"] = folder
        for name, command, file, make in _cases():
            if only in name:
                make(path := Path(folder, file))
                clear, seconds, message = _refusal([*command, str(path)])
                path.unlink()
                failed = not clear or seconds > SECONDS
                failures, slowest, count = failures + failed, max(slowest, seconds), count + 1
                print(f"{'FAILS' if failed else '':6}{name:40}{seconds:5.2f} s  {message[:90]}", flush=True)
        events = _what_loading_does(Path(folder))
    print(
        f"{count - failures} of {count} refused in {SECONDS} s under {MEGABYTES} MB; the slowest took {slowest:.2f} s."
    )
    print(f"Besides opening its file, loading a save did: {', '.join(events) or 'nothing that Python audits'}.")
    return bool(failures or events)
