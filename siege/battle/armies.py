"""Army lists, the choices that they offer, and the commands mustered from them."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from siege.battle.forces import People
from siege.battle.troops import SPELLINGS, Troop
from siege.reading import folded

ARMY_SIZE = 12
ARTILLERY = "Art"

Name = Annotated[str, Meta(max_length=80)]
Written = Annotated[str, Meta(max_length=80)]
"""Troops as a list writes them, such as `2 3Ax/2Ps`."""
Codes = tuple[str, ...]
Choice = tuple[Codes, ...]
"""The options for one element, or for one block of elements. What a list fixes is a choice with one option."""


class MusterError(ValueError):
    """Troops that do not exist, or that a list does not allow. The message is for the player."""


def one_line(text: str) -> str:
    """A name as typed, but without line breaks, odd spaces or codes that a terminal would obey."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()


def troop_named(spelling: str) -> Troop:
    """By code (`4Bd`), type (`Bd`) or name (`blades`, `light-horse`), in any case."""
    plain = folded(spelling[:60]).replace("-", " ")
    if plain in SPELLINGS:
        return SPELLINGS[plain]
    near = [SPELLINGS[match] for match in get_close_matches(plain, SPELLINGS, 1)]
    hint = f"did you mean {near[0].code} ({near[0].name})?" if near else "give a code such as 4Bd, or a name"
    raise MusterError(f"{spelling[:60]!r} is not a troop type; {hint}")


def _counted(text: str) -> tuple[int, str]:
    """`8 4Bd`, `8x4Bd` or plain `4Bd`."""
    match = re.fullmatch(r"(\d{1,4})(?:\s*[x×]\s*|\s+)(\S.*)", text.strip(), re.IGNORECASE)
    count, rest = (int(match[1]), match[2]) if match else (1, text)
    if not 1 <= count <= ARMY_SIZE:
        raise MusterError(f'"{text}": the number of elements must be from 1 to {ARMY_SIZE}')
    return count, rest


def codes_in(lines: Sequence[str]) -> Codes:
    """A code for each element of lines such as `8 4Bd`."""
    return tuple(code for count, name in map(_counted, lines) for code in [troop_named(name).code] * count)


def tally(codes: Sequence[str]) -> str:
    """Such as `8 × 4Bd, 2Ps`."""
    return ", ".join(code if count == 1 else f"{count} × {code}" for code, count in Counter(codes).items())


def _choices_in(line: str) -> list[Choice]:
    blocks = re.split(r",?\s+or\s+", line, flags=re.IGNORECASE)
    if len(blocks) == 1:
        count, options = _counted(line)
        return [tuple(dict.fromkeys((troop_named(option).code,) for option in options.split("/")))] * count
    choice = tuple(codes_in(re.split(r"\s+and\s+", block, flags=re.IGNORECASE)) for block in blocks)
    if len({len(option) for option in choice}) > 1:
        raise MusterError(f'"{line}": each side of "or" must have as many elements; "/" chooses for one at a time')
    return [choice]


class ArmyList(Struct, frozen=True):
    """The first of `choices` is for the general."""

    id: str
    name: str
    people: People
    choices: tuple[Choice, ...]

    @property
    def title(self) -> str:
        return self.name if self.id == self.name else f"{self.name} ({self.id})"

    def muster(self, general: str | None = None, troops: Sequence[str] | None = None) -> "Muster":
        """The choices that give those codes, in any order; what is not given takes the first option.

        Raises `MusterError` if the list does not allow them.
        """
        generals, *others = self.choices
        if general is not None and (general,) not in generals:
            allowed = " or ".join(code for (code,) in generals)
            raise MusterError(f"the general of {self.title} is {allowed}, not {general}")
        picks = [0] * len(others) if troops is None else self._picks(troops)
        return Muster(self, (0 if general is None else generals.index((general,)), *picks))

    def _picks(self, troops: Sequence[str]) -> list[int]:
        if len(troops) != ARMY_SIZE - 1:
            raise MusterError(f"{self.title} has {ARMY_SIZE - 1} elements besides its general, not {len(troops)}")
        # Each way of choosing so far, by the troops that it leaves to be accounted for.
        ways: dict[Codes, list[int]] = {tuple(sorted(troops)): []}
        for choice in self.choices[1:]:
            before, ways = ways, {}
            for left, picks in before.items():
                for pick, option in enumerate(choice):
                    if Counter(option) <= Counter(left):
                        ways.setdefault(tuple((Counter(left) - Counter(option)).elements()), [*picks, pick])
        if not ways:
            lines = Counter(" or ".join(map(tally, choice)) for choice in self.choices[1:])
            allowed = "; ".join(line if count == 1 else f"{count} of {line}" for line, count in lines.items())
            raise MusterError(f"{self.title} cannot field {tally(troops)}. It has {allowed}")
        return ways[()]


class Muster(Struct, frozen=True):
    """An army list with its choices made.

    `picks` is the option taken in each of the list's choices, and `exchanged` the indices among `chosen` of the
    elements given up for artillery.
    """

    list: ArmyList
    picks: tuple[int, ...]
    exchanged: tuple[int, ...] = ()

    @property
    def chosen(self) -> Codes:
        """The general and then the other elements, before any is exchanged."""
        return tuple(code for choice, pick in zip(self.list.choices, self.picks, strict=True) for code in choice[pick])

    def with_pick(self, choice: int, option: int) -> "Muster":
        return replace(self, picks=(*self.picks[:choice], option, *self.picks[choice + 1 :]))

    def with_artillery(self, given_up: int | Sequence[str]) -> "Muster":
        """`siege-train`: exchange the elements with those codes, or so many of the commonest. Never the general."""
        spare = [(index, code) for index, code in enumerate(self.chosen) if index and code != ARTILLERY]
        if isinstance(given_up, int):
            if not 0 <= given_up <= len(spare):
                raise MusterError(f"{self.list.title} can exchange from 0 to {len(spare)} elements for artillery")
            commonest = Counter(code for _, code in spare).most_common()
            given_up = [code for code, count in commonest for _ in range(count)][:given_up]
        return replace(self, exchanged=replace(self, exchanged=()).find(given_up, "exchange"))

    def find(self, codes: Sequence[str], purpose: str) -> tuple[int, ...]:
        """An element for each code, by its index among `chosen`: never the general, and gunners last."""
        spare = sorted(range(len(self.chosen) - 1, 0, -1), key=lambda index: index in self.exchanged)
        found: tuple[int, ...] = ()
        for wanted in codes:
            index = next((index for index in spare if self.chosen[index] == wanted and index not in found), None)
            if index is None:
                raise MusterError(f"{self.list.title} has no {wanted} left to {purpose}, besides its general")
            found += (index,)
        return found


class WrittenList(Struct, frozen=True, forbid_unknown_fields=True):
    """An army list as it stands in TOML."""

    name: Name
    general: Written
    troops: Annotated[tuple[Written, ...], Meta(max_length=ARMY_SIZE)]
    id: Name = ""
    people: People = People.FOREIGN

    def read(self) -> ArmyList:
        """Raises `MusterError` unless it is twelve elements of known types."""
        generals = _choices_in(self.general)
        if len(generals) > 1 or len(generals[0][0]) > 1:
            raise MusterError(f'"{self.general}": the general is one element')
        choices = (*generals, *(choice for line in self.troops for choice in _choices_in(line)))
        size = sum(len(choice[0]) for choice in choices)
        if size != ARMY_SIZE:
            raise MusterError(f"a list has {ARMY_SIZE} elements with its general, and this has {size}")
        name = one_line(self.name)
        if not name:
            raise MusterError("a list needs a name")
        return ArmyList(one_line(self.id) or name, name, self.people, choices)


@cache
def army_lists() -> dict[str, ArmyList]:
    """The lists that ship, by id."""
    text = files("siege.assets").joinpath("armies.toml").read_bytes()
    written = msgspec.toml.decode(text, type=dict[str, tuple[WrittenList, ...]])["list"]
    return {each.id: each for each in map(WrittenList.read, written)}
