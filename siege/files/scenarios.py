"""Scenarios, read from TOML."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from siege.battle.armies import (
    ARMY_SIZE,
    ArmyList,
    Muster,
    MusterError,
    Name,
    Written,
    WrittenList,
    army_lists,
    codes_in,
    one_line,
    troop_named,
)
from siege.battle.forces import People, Side
from siege.battle.state import LostPost, Options
from siege.files.maps import read_field, read_ground
from siege.files.scenario_setup import USUAL_TERMS, Force, Scenario
from siege.files.shipped import locate, shipped
from siege.reading import Document, InputError, Keys, folded, legible, read_text, suggestion
from siege.rome.state import Plunder, Spoils, Stage

DEFAULT = "rome"
LONGEST_DAY = 100
"""The most bounds that a scenario may give each side before nightfall."""
MOST_COMMANDS = 3
MOST_ROUNDS = 50

_OWN, _RANDOM = "own", "random"
_FOLDER = "scenarios"
_ALIASES = {"attackers": "attacker", "defenders": "defender", "commands": "command"}


_Lines = Annotated[tuple[Written, ...], Meta(max_length=ARMY_SIZE)]


class _Command(Struct, frozen=True):
    list: Name
    general: Written | None = None
    troops: _Lines | None = None
    artillery: int | _Lines = 0
    allied: bool = False
    lost: _Lines = ()
    general_lost: bool = False


class _Side(Struct, frozen=True):
    command: Annotated[tuple[_Command, ...], Meta(min_length=1, max_length=MOST_COMMANDS)]
    name: Name = ""
    people: People | None = None


class _Options(Struct, frozen=True):
    nightfall: Annotated[int, Meta(ge=1, le=LONGEST_DAY)] = Options().nightfall
    lost_post: LostPost = Options().lost_post
    field_nightfall: Annotated[int, Meta(ge=1, le=LONGEST_DAY)] = USUAL_TERMS.field_nightfall
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None


class _Spoils(Struct, frozen=True):
    loot: Annotated[int, Meta(ge=0, le=10**6)]
    prestige: Annotated[int, Meta(ge=-(10**6), le=10**6)]


_Path = Annotated[str, Meta(min_length=1, max_length=1000)]


class _File(Struct, frozen=True):
    attacker: _Side
    defender: _Side
    name: Name = ""
    blurb: Annotated[str, Meta(max_length=1000)] = ""
    map: _Path | None = None
    field: _Path = _RANDOM
    start: Literal["field", "pursuit", "choice", "assault"] = "assault"
    routed: bool = False
    rebel: Side | None = None
    sack: _Spoils | None = None
    proscription: _Spoils | None = None
    options: _Options = _Options()
    list: Annotated[tuple[WrittenList, ...], Meta(max_length=64)] = ()


def shipped_scenarios() -> tuple[str, ...]:
    return tuple(shipped(_FOLDER))


def is_scenario(name_or_path: str | Path) -> bool:
    """Whether that is meant as a scenario and not as a map, sound or not."""
    if not os.path.isfile(name_or_path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        return folded(str(name_or_path)) in shipped_scenarios()
    document = Document(str(name_or_path), read_text(Path(name_or_path)), _ALIASES)
    return any(document.spelling(key, Side) for key in document.read(dict[str, Any]))


def read_scenario(name_or_path: str | Path = DEFAULT, map: str | Path | None = None) -> Scenario:
    """`map` replaces the scenario's own. Raises `InputError` for a scenario or a map that cannot be used."""
    path = locate(name_or_path, "scenario", _FOLDER)
    document = Document(str(path), read_text(path), _ALIASES)
    written = document.read(_File)
    lists = _lists(document, written)
    attacker = _force(document, Side.ATTACKER, written.attacker, lists)
    defender = _force(document, Side.DEFENDER, written.defender, lists)
    own_works = map is None and folded(written.map or "") == _OWN
    usual = "big" if len(attacker.musters) > 1 or len(defender.musters) > 1 else "standard"
    named = usual if own_works or not written.map else written.map
    map_path = _own_map(document, "map", named) if map is None else locate(map)
    field = None if folded(written.field) == _RANDOM else read_field(_own_map(document, "field", written.field))
    start = Stage(written.start)
    sack, proscription = (
        Spoils(given.loot, given.prestige) if given else USUAL_TERMS.spoils(plunder)
        for plunder, given in zip(Plunder, (written.sack, written.proscription), strict=True)
    )
    scenario = Scenario(
        file=str(path),
        name=one_line(written.name) or one_line(legible(path.stem)),
        blurb=one_line(written.blurb),
        map=map_path.stem if map_path in shipped().values() else str(map_path),
        ground=read_ground(map_path if map is None else map),
        attacker=attacker,
        defender=defender,
        options=Options(written.options.nightfall, written.options.lost_post),
        lists=lists,
        start=start,
        rounds=written.options.rounds or (1 if start is Stage.ASSAULT else USUAL_TERMS.rounds),
        own_works=own_works,
        field=field,
        field_nightfall=written.options.field_nightfall,
        routed=written.routed,
        rebel=written.rebel,
        sack=sack,
        proscription=proscription,
    )
    scenario.rome()
    return scenario


def _own_map(document: Document, key: str, written: str) -> Path:
    try:
        # A path written on Windows means the same anywhere.
        return locate(written.strip().replace("\\", "/"), beside=Path(document.file).parent.resolve())
    except InputError as error:
        raise document.error((key,), str(error)) from None


@contextmanager
def _mustering(document: Document, keys: Keys) -> Iterator[None]:
    try:
        yield
    except MusterError as error:
        raise document.error(keys, str(error)) from None


def _lists(document: Document, written: _File) -> tuple[ArmyList, ...]:
    """A list of the scenario's own replaces one that ships with the same id."""
    own: dict[str, ArmyList] = {}
    for number, entry in enumerate(written.list):
        with _mustering(document, ("list", number)):
            army_list = entry.read()
        if own.setdefault(folded(army_list.id), army_list) is not army_list:
            raise document.error(("list", number), f"there is already a list {army_list.id!r}")
    return (*own.values(), *(each for each in army_lists().values() if folded(each.id) not in own))


def _force(document: Document, side: Side, written: _Side, lists: tuple[ArmyList, ...]) -> Force:
    musters = tuple(
        _muster(document, (side.value, "command", number), command, lists)
        for number, command in enumerate(written.command)
    )
    if written.command[0].allied:
        cause = "the first command is the commander in chief's, and cannot be an ally"
        raise document.error((side.value, "command", 0, "allied"), cause)
    allies = tuple(number for number, command in enumerate(written.command) if command.allied)
    lost: list[int] = []
    for number, (command, muster) in enumerate(zip(written.command, musters, strict=True)):
        with _mustering(document, (side.value, "command", number, "lost")):
            gone = [0] * command.general_lost + list(muster.find(codes_in(command.lost), "lose"))
        lost += [number * ARMY_SIZE + element for element in gone]
    if len(lost) == ARMY_SIZE * len(musters):
        raise document.error((side.value,), "this side has lost every element")
    first = musters[0].list
    return Force(one_line(written.name) or first.name, written.people or first.people, musters, allies, tuple(lost))


def _muster(document: Document, keys: Keys, written: _Command, lists: tuple[ArmyList, ...]) -> Muster:
    known = {name: each for each in reversed(lists) for name in (each.name, each.id)}
    found = next((each for each in lists if folded(written.list) in (folded(each.id), folded(each.name))), None)
    if found is None:
        raise document.error((*keys, "list"), f"no army list {written.list!r}; {suggestion(written.list, known)}")
    with _mustering(document, (*keys, "general")):
        general = None if written.general is None else troop_named(written.general).code
        muster = found.muster(general)
    if written.troops is not None:
        with _mustering(document, (*keys, "troops")):
            muster = found.muster(general, codes_in(written.troops))
    with _mustering(document, (*keys, "artillery")):
        given_up = written.artillery
        return muster.with_artillery(given_up if isinstance(given_up, int) else codes_in(given_up))
