"""The troop types and their figures."""

from enum import StrEnum
from importlib.resources import files

import msgspec
from msgspec import Struct


class Arm(StrEnum):
    """A troop type, whatever its basing."""

    El = "El"
    Kn = "Kn"
    Cv = "Cv"
    LH = "LH"
    SCh = "SCh"
    Cm = "Cm"
    Bd = "Bd"
    Sp = "Sp"
    Pk = "Pk"
    Ax = "Ax"
    Bw = "Bw"
    Ps = "Ps"
    Wb = "Wb"
    Hd = "Hd"
    Art = "Art"


class Factors(Struct, frozen=True):
    foot: int
    mounted: int


class Pace(Struct, frozen=True):
    """How far one move goes. A `bad` of 0 bars bad going."""

    good: float
    bad: float
    road: float


class _Figures(Struct, frozen=True, kw_only=True):
    name: str
    mounted: bool
    against: Factors
    move: Pace
    range: float = 0.0
    at_a_distance: int | None = None
    """The factor when shooting or shot at, where that differs."""


class _Entry(_Figures, frozen=True, kw_only=True):
    depths: dict[str, float]


class Troop(_Figures, frozen=True, kw_only=True):
    """A troop type on one kind of base, such as `4Bd`."""

    code: str
    arm: Arm
    depth: float


def _load() -> dict[str, Troop]:
    entries = msgspec.toml.decode(files("siege.assets").joinpath("troops.toml").read_bytes(), type=dict[Arm, _Entry])
    return {
        code: Troop(code=code, arm=arm, depth=depth, **{f: getattr(entry, f) for f in _Figures.__struct_fields__})
        for arm, entry in entries.items()
        for code, depth in entry.depths.items()
    }


TROOPS = _load()
"""By code."""

SPELLINGS = {
    spelling.casefold(): troop
    for troop in reversed(TROOPS.values())
    for spelling in (troop.code, troop.arm.value, troop.name)
}
"""By code, type or name, in lower case. A type or name stands for its usual basing."""
