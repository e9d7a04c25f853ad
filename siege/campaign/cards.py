"""What is printed on the cards: provinces, wars, enemy leaders and senators' families."""

from collections.abc import Sequence
from enum import StrEnum
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")

BLANK = "blank"
"""A card of the deck that is neither war nor leader."""


class Era(StrEnum):
    EARLY = "early"
    MIDDLE = "middle"
    LATE = "late"


class Income(Struct, frozen=True):
    """With `dice` below 0, the dice are taken from `plus`."""

    dice: int
    plus: int

    def of(self, dice: Sequence[int]) -> int:
        return self.plus + (sum(dice) if self.dice > 0 else -sum(dice))

    @property
    def mean(self) -> float:
        return self.plus + 3.5 * self.dice


class Face(Struct, frozen=True):
    """One side of a province's card. `land` and `naval` are its base strength; `armies` and `fleets` its maximum."""

    personal: Income
    state: Income
    tax: int
    land: int
    naval: int
    armies: int
    fleets: int


class ProvinceCard(Struct, frozen=True):
    name: str
    list: str
    undeveloped: Face
    developed: Face
    aliases: tuple[str, ...] = ()


class Start(StrEnum):
    ACTIVE = "active"
    INACTIVE = "inactive"
    CONDITIONAL = "conditional"


class WarCard(Struct, frozen=True, forbid_unknown_fields=True):
    """Beating it `creates` provinces (once `creates_with` is beaten too) and `develops` one; attacking it `opens` one.

    It pays no spoils if the province `revolt_of` exists, and on arriving it `rouses` the numbered wars.
    """

    name: str
    aliases: tuple[str, ...] = ()
    era: Era = Era.LATE
    series: str = ""
    ordinal: int = 0
    land: int = 0
    support: int = 0
    fleet: int = 0
    disaster: int = 0
    standoffs: tuple[int, ...] = ()
    spoils: int = 0
    start: Start = Start.ACTIVE
    attacks: tuple[str, ...] = ()
    creates: tuple[str, ...] = ()
    creates_with: str = ""
    develops: str = ""
    opens: str = ""
    drought: bool = False
    revolt_of: str = ""
    rouses: bool = False


class LeaderCard(Struct, frozen=True):
    name: str
    era: Era
    series: str
    bonus: int
    disaster: int
    standoff: int


class Family(Struct, frozen=True):
    number: int
    name: str
    military: int
    influence: int


def printed(file: str, key: str, kind: type[T]) -> T:
    data: dict[str, Any] = msgspec.toml.decode(files("siege.assets").joinpath("campaign", f"{file}.toml").read_bytes())
    return msgspec.convert(data[key], kind, str_keys=True)


PROVINCES = {card.name: card for card in printed("provinces", "province", list[ProvinceCard])}
WARS = {card.name: card for card in printed("wars", "war", list[WarCard])}
LEADERS = {card.name: card for card in printed("wars", "leader", list[LeaderCard])}
FAMILIES = {card.name: card for card in printed("senators", "family", list[Family])}
