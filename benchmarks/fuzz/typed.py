"""Cases for the files that people type: maps, scenarios and positions, armies, and lessons."""

import re
import tomllib
from collections.abc import Iterable
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from functools import cache, partial
from io import StringIO
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import tomlkit
import typer

from benchmarks.fuzz.changes import WORDS, Parts, changed_bytes
from siege.battle.armies import army_lists
from siege.battle.forces import Side
from siege.battle.troops import SPELLINGS, TROOPS
from siege.campaign.play import CAMPAIGN, begin
from siege.cli.check import check
from siege.cli.odds import fight
from siege.cli.picture import picture
from siege.files import campaign_format, maps, scenarios
from siege.files.campaigns import is_campaign, parse_campaign, read_campaign
from siege.files.campaigns_writing import campaign_text
from siege.files.maps import read_field, read_map
from siege.files.maps_writing import write_map
from siege.files.saves import load, save
from siege.files.scenarios import read_scenario
from siege.files.shipped import shipped
from siege.game.history import History, play_on
from siege.lessons.course import Track, read_track
from siege.reading import InputError
from siege.rome.play import ROME
from siege.rome.state import Stage
from siege.ui.games import decide
from siege.words.story import AnyHistory, heading, sentences
from siege.works.placement import check as judge

ROOT = Path(__file__).parents[2]
_PICTURE = "160x120"


class Format:
    def __init__(self, paths: Iterable[Path], page: str, kind: Any) -> None:
        """The real files are those paths, and the examples on that page of the manual."""
        manual = (ROOT / "docs" / page).read_text("utf-8")
        self.texts = [path.read_text("utf-8") for path in paths] + re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
        self.trees = list(map(tomllib.loads, self.texts))
        self.parts = Parts(self.trees, kind)

    def write(self, path: Path, chance: Random, tree: Any = None) -> Path:
        """A changed copy of one of them, or of that tree."""
        if chance.random() < 0.25:
            text = tomlkit.dumps(tree) if tree else chance.choice(self.texts)
            path.write_bytes(changed_bytes(text.encode(), chance))
            return path
        tree = deepcopy(tree or chance.choice(self.trees))
        for _ in range(chance.choice((1, 1, 2, 3, 6))):
            self.parts.change(tree, chance)
        path.write_bytes(tomlkit.dumps(tree).encode())
        return path


@cache
def _format(name: str) -> Format:
    match name:
        case "map":
            return Format([*shipped().values(), *sorted(ROOT.glob("tests/works/layouts/*"))], "maps.md", maps._Map)
        case "scenario":
            return Format(shipped("scenarios").values(), "scenarios.md", scenarios._File)
        case "campaign":
            return Format(shipped("campaigns").values(), "campaign.md", campaign_format.File)
    return Format([], "learning.md", Track)


def command(job: Any, *arguments: Any, **options: Any) -> None:
    """As from a terminal, where a well-formed no is an answer."""
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()), suppress(typer.Exit):
        job(*arguments, **options)


def play_a_little(history: AnyHistory, sides: Iterable[str], chance: Random, folder: Path, most: int) -> None:
    """Then all of it must go into words, and into a save that loads."""
    players = dict.fromkeys(sides, chance.choice(("normal", "random")))
    for _ in islice(play_on(history, {side: partial(decide, name) for side, name in players.items()}), most):
        assert heading(history.state)
    assert all(sentences(history))
    try:
        save(folder / "played.json", history, players)
        load(folder / "played.json")
    except InputError as error:
        raise AssertionError(f"Its own save is refused: {error.cause}") from error


def a_map(chance: Random, folder: Path) -> None:
    path = _format("map").write(folder / "map.toml", chance)
    if chance.random() < 0.05:
        _fight_on(path, chance, folder, on_a_field=True)
    command(check, [str(path)], as_json=chance.random() < 0.5)
    layout = read_map(path)
    if layout.bastions:
        with suppress(InputError):
            write_map(layout.placed(0, layout.bastions[0].form.centre + 10), folder / "moved.toml")
    match chance.randrange(16):
        case 0:
            command(check, [str(path)], picture=folder / "sheet.pdf")
        case 1:
            command(picture, str(path), folder / "table.png", _PICTURE)
        case 2 if len(layout.bastions) < 6:
            command(check, [str(path)], fix=folder / "fixed.toml")
        case 3 | 4 | 5 | 6 if judge(layout).legal:
            _fight_on(path, chance, folder, on_a_field=False)


def _fight_on(path: Path, chance: Random, folder: Path, on_a_field: bool) -> None:
    scenario = read_scenario("rome", None if on_a_field else path)
    if on_a_field:
        scenario = msgspec.structs.replace(scenario, start=Stage.FIELD, field=read_field(path))
    play_a_little(History(ROME, scenario.rome(), chance.randrange(999)), Side, chance, folder, 16)


@cache
def _positions() -> list[Any]:
    """From the middle of campaigns, where there are revolts, crossings and forces."""
    found = []
    for seed, name in enumerate([*shipped("campaigns")] * 2):
        history: AnyHistory = History(CAMPAIGN, begin(parse_campaign(f'italy = "printed"\n{_text(name)}')), seed)
        steps = list(play_on(history, dict.fromkeys(history.first.sides, partial(decide, "normal"))))
        found += [
            tomllib.loads(campaign_text(step.state)) | {"italy": "table"} for step in steps[: -1 : len(steps) // 4]
        ]
    return found


def _text(campaign: str) -> str:
    return shipped("campaigns")[campaign].read_text("utf-8")


def a_scenario(chance: Random, folder: Path) -> None:
    name = chance.choice(("scenario", "campaign", "campaign"))
    tree = chance.choice(_positions()) if name == "campaign" and chance.random() < 0.5 else None
    _play(_format(name).write(folder / "scenario.toml", chance, tree), chance, folder)


def _play(path: Path, chance: Random, folder: Path) -> None:
    if is_campaign(path):
        first = begin(read_campaign(path))
        play_a_little(History(CAMPAIGN, first, chance.randrange(999)), first.sides, chance, folder, 40)
    else:
        play_a_little(History(ROME, read_scenario(path).rome(), chance.randrange(999)), Side, chance, folder, 12)
    if chance.random() < 0.04:
        command(picture, str(path), folder / "table.png", _PICTURE)


def _troop(chance: Random) -> str:
    return chance.choice(chance.choices((list(TROOPS), list(SPELLINGS), WORDS), (90, 9, 1))[0])


def _list(chance: Random) -> dict[str, Any]:
    """Of any troops at all, which mostly come to twelve elements."""
    lines, left = [], 11
    while left > 0:
        count, one, other = chance.randint(1, left), _troop(chance), _troop(chance)
        forms = (f"{count} {one}", f"{count}x{one}", f"{count} × {one}/{other}", f"{count} {one} or {count} {other}")
        lines.append(
            chance.choice((*forms, f"{count} {one}, or {other} and {count - 1} {one}"[: 80 * (count > 1)] or one))
        )
        left -= count
    people = chance.choice(("roman", "italian", "foreign"))
    return {"name": "Own", "people": people, "general": _troop(chance), "troops": lines}


def _command(chance: Random, own: dict[str, Any]) -> dict[str, Any]:
    written: dict[str, Any] = {"list": "Own", "artillery": chance.choice((0, 0, 1, 2, 11))}
    if chance.random() < 0.4:
        army = chance.choice(list(army_lists().values()))
        general, *troops = (code for choice in army.choices for code in chance.choice(choice))
        written = {"list": army.id, "general": general, "troops": troops, "lost": troops[: chance.randrange(12)]}
    elif chance.random() < 0.1:
        written["lost"] = own["troops"][:1]
    return written | {"general_lost": chance.random() < 0.15}


def an_army(chance: Random, folder: Path) -> None:
    """In a scenario, or on the command line."""
    if chance.random() < 0.2:
        post = chance.choice((None, "wall", "gate", "open-gate", "bastion", "camp"))
        options = {"general": chance.random() < 0.3, "opponent_general": chance.random() < 0.3}
        options |= {key: chance.choice((None, _troop(chance))) for key in ("support", "opponent_support")}
        opponent = chance.choice((_troop(chance), _troop(chance), "empty", "denizens"))
        where = chance.choice(("outside", "inside", "along")) if post else "outside"
        command(fight, _troop(chance), opponent, post, where, chance.choice(list(Side)), chance.randrange(3), **options)
        return
    own, path = _list(chance), folder / "armies.toml"
    tree: dict[str, Any] = {"start": chance.choice(("field", "pursuit", "choice", "assault")), "list": [own]}
    for side in Side:
        tree[side.value] = {"command": [_command(chance, own) for _ in range(chance.choice((1, 1, 1, 1, 1, 2, 3)))]}
    if chance.random() < 0.6:
        _format("scenario").write(path, chance, tree)
    else:
        path.write_bytes(tomlkit.dumps(tree).encode())
    _play(path, chance, folder)


@cache
def _pages() -> list[Any]:
    tracks = (tomllib.loads(path.read_text("utf-8")) for path in sorted(ROOT.glob("assets/lessons/track-*.toml")))
    return [page for track in tracks for lesson in track["lesson"] for page in lesson.get("page", ())]


def a_lesson(chance: Random, folder: Path) -> None:
    tree = {"title": "Track", "lesson": [{"id": "one", "title": "One", "page": [chance.choice(_pages())]}]}
    read_track(_format("lesson").write(folder / "track.toml", chance, tree))
