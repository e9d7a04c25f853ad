"""The troops that a side still has, from one battle to the next."""

from collections.abc import Callable, Iterable
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from siege.battle.armies import ARTILLERY, Muster
from siege.battle.forces import Army, Command, Fate, People, Side
from siege.battle.state import Battle


class Unit(Struct, frozen=True):
    """An element between battles. `list` is the army list that it came from. `gunners` assault as artillery."""

    code: str
    list: str
    general: bool = False
    gunners: bool = False


class Company(Struct, frozen=True):
    """A command between battles. Its general comes first, if it has one."""

    list: str
    units: tuple[Unit, ...]
    allied: bool = False

    @classmethod
    def of(cls, muster: Muster, allied: bool = False) -> Self:
        codes = enumerate(muster.chosen)
        units = tuple(Unit(code, muster.list.id, n == 0, n in muster.exchanged) for n, code in codes)
        return cls(muster.list.id, units, allied)

    @property
    def is_led(self) -> bool:
        return self.units[0].general

    def command(self, assault: bool) -> Command:
        general, *troops = (ARTILLERY if assault and unit.gunners else unit.code for unit in self.units)
        return Command(self.list, general, tuple(troops), self.allied)

    def kinds(self, but_the_general: bool = False) -> tuple[int, ...]:
        """One unit of each different kind, by number: what there is to choose between."""
        first = {unit: number for number, unit in reversed(list(enumerate(self.units)))}
        return tuple(sorted(number for unit, number in first.items() if not (but_the_general and unit.general)))

    def led_by(self, number: int) -> Self:
        general = replace(self.units[number], general=True, gunners=False)
        return replace(self, units=(general, *self.units[:number], *self.units[number + 1 :]))


class Roster(Struct, frozen=True):
    """An emptied company is gone, and the first that is left has the commander in chief."""

    name: str
    people: People
    companies: tuple[Company, ...]

    @property
    def units(self) -> tuple[Unit, ...]:
        """In the order of their elements in a battle."""
        return tuple(unit for company in self.companies for unit in company.units)

    def army(self, assault: bool) -> Army:
        return Army(self.name, self.people, tuple(company.command(assault) for company in self.companies))

    def with_company(self, number: int, company: Company) -> Self:
        return self._with((*self.companies[:number], company, *self.companies[number + 1 :]))

    def without(self, gone: Callable[[int, Unit], bool]) -> Self:
        """`gone` is asked of each unit, with its number among `units`."""
        numbers = iter(range(len(self.units)))
        return self._with(
            replace(company, units=tuple(unit for unit in company.units if not gone(next(numbers), unit)))
            for company in self.companies
        )

    def after(self, battle: Battle, side: Side) -> Self:
        """The destroyed stay dead; those that fled the table come back."""
        elements = [element for element in battle.position.elements if element.side is side]
        return self.without(lambda number, _: elements[number].fate is Fate.DESTROYED)

    def _with(self, companies: Iterable[Company]) -> Self:
        return replace(self, companies=tuple(company for company in companies if company.units))
