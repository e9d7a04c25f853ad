"""Counters: Rome's legions and fleets, the provinces' own, and the places where they stand."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import StrEnum

from msgspec import Struct

MOST_UNITS = 25
"""Of legions, and of fleets."""


class Troops(Struct, frozen=True, omit_defaults=True):
    """`legions` are the regulars. `veterans` has for each veteran legion the senator it is aligned to, or "", and
    `armies` for each provincial army its province; both are kept sorted. `fleets` are Roman, `local_fleets` provincial.
    """

    legions: int = 0
    veterans: tuple[str, ...] = ()
    fleets: int = 0
    armies: tuple[str, ...] = ()
    local_fleets: int = 0

    def __add__(self, other: "Troops") -> "Troops":
        return Troops(
            self.legions + other.legions,
            tuple(sorted(self.veterans + other.veterans)),
            self.fleets + other.fleets,
            tuple(sorted(self.armies + other.armies)),
            self.local_fleets + other.local_fleets,
        )

    def __sub__(self, other: "Troops") -> "Troops":
        """What is not there is not taken."""
        return Troops(
            max(self.legions - other.legions, 0),
            _less(self.veterans, other.veterans),
            max(self.fleets - other.fleets, 0),
            _less(self.armies, other.armies),
            max(self.local_fleets - other.local_fleets, 0),
        )

    def __and__(self, other: "Troops") -> "Troops":
        return self - (self - other)

    def __len__(self) -> int:
        return self.all_legions + len(self.armies) + self.all_fleets

    @property
    def all_legions(self) -> int:
        return self.legions + len(self.veterans)

    @property
    def all_fleets(self) -> int:
        return self.fleets + self.local_fleets

    @property
    def legion_strength(self) -> int:
        return self.legions + 2 * len(self.veterans)

    @property
    def land(self) -> "Troops":
        return Troops(self.legions, self.veterans, armies=self.armies)

    @property
    def sea(self) -> "Troops":
        return Troops(fleets=self.fleets, local_fleets=self.local_fleets)

    @property
    def roman(self) -> "Troops":
        return Troops(self.legions, self.veterans, self.fleets)

    def aligned(self, test: Callable[[str], bool]) -> "Troops":
        """The veterans whose senator passes the test."""
        return Troops(veterans=tuple(filter(test, self.veterans)))

    def units(self) -> list["Troops"]:
        """One by one."""
        return [
            *[Troops(legions=1)] * self.legions,
            *(Troops(veterans=(senator,)) for senator in self.veterans),
            *(Troops(armies=(province,)) for province in self.armies),
            *[Troops(fleets=1)] * self.fleets,
            *[Troops(local_fleets=1)] * self.local_fleets,
        ]

    def __str__(self) -> str:
        kinds = [
            (self.legions, "legion", "legions", ""),
            *(
                (count, "veteran legion", "veteran legions", senator and f" of {senator}")
                for senator, count in Counter(self.veterans).items()
            ),
            *((count, "army", "armies", f" of {province}") for province, count in Counter(self.armies).items()),
            (self.fleets, "fleet", "fleets", ""),
            (self.local_fleets, "provincial fleet", "provincial fleets", ""),
        ]
        return ", ".join(f"{n} {one if n == 1 else many}{whose}" for n, one, many, whose in kinds if n) or "nothing"


def _less(names: tuple[str, ...], gone: tuple[str, ...]) -> tuple[str, ...]:
    return tuple((Counter(names) - Counter(gone)).elements()) if names and gone else names


def total(troops: Iterable[Troops]) -> Troops:
    return sum(troops, Troops())


class Quarter(StrEnum):
    POOL = "pool"
    ROME = "rome"
    PROVINCE = "province"
    FORCE = "force"
    REBEL_ARMY = "rebel-army"
    CONVOY = "convoy"


class Station(Struct, frozen=True):
    """`name` is the province, or the target of the Senate's force."""

    quarter: Quarter
    name: str = ""


POOL, IN_ROME = Station(Quarter.POOL), Station(Quarter.ROME)
REBEL_ARMY, CONVOY = Station(Quarter.REBEL_ARMY), Station(Quarter.CONVOY)


def in_province(name: str) -> Station:
    return Station(Quarter.PROVINCE, name)


def against(target: str) -> Station:
    return Station(Quarter.FORCE, target)
