"""The units that people measure a table in."""

from enum import StrEnum

from msgspec import Struct


class Unit(StrEnum):
    PACES = "paces"
    MM = "mm"
    CM = "cm"
    IN = "in"

    @property
    def on_a_tape(self) -> "Unit":
        """Nobody's tape is marked in paces."""
        return Unit.MM if self is Unit.PACES else self


# With 40 mm bases. An inch is 100 paces by wargamers' custom, although it is not quite 25 mm.
_PACES = {Unit.MM: 4.0, Unit.CM: 40.0, Unit.IN: 100.0}
_DECIMALS = {Unit.PACES: 0, Unit.MM: 0, Unit.CM: 1, Unit.IN: 2}


class Scale(Struct, frozen=True):
    """A unit, and the width of a base in millimetres, which says how long a pace is on a real table."""

    unit: Unit = Unit.PACES
    base_width: int = 40

    @property
    def symbol(self) -> str:
        return "p" if self.unit is Unit.PACES else self.unit.value

    def to_paces(self, length: float) -> float:
        return length if self.unit is Unit.PACES else length * _PACES[self.unit] * 40 / self.base_width

    def from_paces(self, paces: float) -> float:
        return paces / self.to_paces(1)

    def figure(self, paces: float) -> str:
        """A length as finely as a tape shows it, or finer where that would make something look like nothing."""
        length, decimals = self.from_paces(paces), _DECIMALS[self.unit]
        if abs(paces) >= 0.001 and abs(length) < 3 * 10**-decimals:
            return f"{float(f'{length:.2g}'):.6f}".rstrip("0").rstrip(".")
        return f"{round(length, decimals) + 0.0:.10g}"

    def show(self, paces: float) -> str:
        """A length with its unit: "600 p", "150 mm"."""
        return f"{self.figure(paces)} {self.symbol}"
