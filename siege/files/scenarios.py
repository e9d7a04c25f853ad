"""A scenario: the map, the two armies and the options, read from TOML and ready to be changed or fought."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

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
from siege.battle.forces import Army, People, Side
from siege.battle.setup import open_assault
from siege.battle.state import Battle, LostPost, Options
from siege.files.maps import read_ground
from siege.files.shipped import locate, shipped
from siege.reading import Document, InputError, Keys, folded, read_text, suggestion
from siege.works.ground import Ground

DEFAULT = "rome"
LONGEST_DAY = 100
"""The most bounds that a scenario may give each side before nightfall."""
MOST_COMMANDS = 3

_FOLDER = "scenarios"
_ALIASES = {"attackers": "attacker", "defenders": "defender", "commands": "command"}


class Force(Struct, frozen=True):
    """One side of a scenario, with a muster for each of its commands."""

    name: str
    people: People
    musters: tuple[Muster, ...]

    @property
    def army(self) -> Army:
        return Army(self.name, self.people, tuple(muster.command for muster in self.musters))


class Scenario(Struct, frozen=True):
    """`map` is the name or path that `ground` came from, and `lists` the scenario's own lists, then those that ship."""

    file: str
    name: str
    blurb: str
    map: str
    ground: Ground
    attacker: Force
    defender: Force
    options: Options
    lists: tuple[ArmyList, ...]

    def force(self, side: Side) -> Force:
        return self.attacker if side is Side.ATTACKER else self.defender

    def with_map(self, map: str | Path) -> "Scenario":
        """Raises `InputError` if the map cannot be read, or is illegal."""
        return replace(self, map=str(map), ground=read_ground(map))

    def with_muster(self, side: Side, muster: Muster, command: int = 0) -> "Scenario":
        """A side whose first command changes its list takes that list's name and people."""
        force = self.force(side)
        if command == 0 and muster.list != force.musters[0].list:
            force = replace(force, name=muster.list.name, people=muster.list.people)
        musters = (*force.musters[:command], muster, *force.musters[command + 1 :])
        return replace(self, **{side.value: replace(force, musters=musters)})

    def with_options(self, options: Options) -> "Scenario":
        return replace(self, options=options)

    def battle(self) -> Battle:
        """The assault, before anyone has deployed."""
        for side in Side:
            if (commands := len(self.force(side).musters)) > 1:
                raise InputError(self.file, side, f"this side has {commands} commands, and a battle takes only one")
        return open_assault(self.ground, self.attacker.army, self.defender.army, self.options)


_Lines = Annotated[tuple[Written, ...], Meta(max_length=ARMY_SIZE)]


class _Command(Struct, frozen=True):
    list: Name
    general: Written | None = None
    troops: _Lines | None = None
    artillery: int | _Lines = 0


class _Side(Struct, frozen=True):
    command: Annotated[tuple[_Command, ...], Meta(min_length=1, max_length=MOST_COMMANDS)]
    name: Name = ""
    people: People | None = None


class _Options(Struct, frozen=True):
    nightfall: Annotated[int, Meta(ge=1, le=LONGEST_DAY)] = Options().nightfall
    lost_post: LostPost = Options().lost_post


class _File(Struct, frozen=True):
    attacker: _Side
    defender: _Side
    name: Name = ""
    blurb: Annotated[str, Meta(max_length=1000)] = ""
    map: Annotated[str, Meta(min_length=1, max_length=1000)] = "standard"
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
    map_path = _own_map(document, written.map) if map is None else locate(map)
    return Scenario(
        file=str(path),
        name=one_line(written.name) or path.stem,
        blurb=one_line(written.blurb),
        map=map_path.stem if map_path in shipped().values() else str(map_path),
        ground=read_ground(map_path if map is None else map),
        attacker=attacker,
        defender=defender,
        options=Options(written.options.nightfall, written.options.lost_post),
        lists=lists,
    )


def _own_map(document: Document, written: str) -> Path:
    try:
        # A path written on Windows means the same anywhere.
        return locate(written.strip().replace("\\", "/"), beside=Path(document.file).parent.resolve())
    except InputError as error:
        raise document.error(("map",), str(error)) from None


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
    first = musters[0].list
    return Force(one_line(written.name) or first.name, written.people or first.people, musters)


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
