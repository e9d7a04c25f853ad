"""What the player has chosen, kept from one sitting to the next."""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from siege.draw.palette import Scheme
from siege.files.exports import export
from siege.files.home import home
from siege.reading import InputError
from siege.table.units import Scale, Unit

_Pixels = Annotated[int, Meta(ge=1, le=16384)]


E = TypeVar("E", bound=StrEnum)


def next_of(choice: E) -> E:
    """After the last comes the first."""
    choices = list(type(choice))
    return choices[(choices.index(choice) + 1) % len(choices)]


class Speed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"

    @property
    def rate(self) -> float:
        return {Speed.SLOW: 0.5, Speed.NORMAL: 1.0, Speed.FAST: 2.5, Speed.INSTANT: 1000.0}[self]


class TextSize(StrEnum):
    SMALL = "small"
    NORMAL = "normal"
    LARGE = "large"
    LARGEST = "largest"

    @property
    def factor(self) -> float:
        return {TextSize.SMALL: 0.85, TextSize.NORMAL: 1.0, TextSize.LARGE: 1.15, TextSize.LARGEST: 1.3}[self]


class Settings(Struct):
    """`pause` has the player call each combat and dismiss its report. `real_dice` has every roll typed in."""

    unit: Unit = Unit.PACES
    base_width: Annotated[int, Meta(ge=40, le=60, multiple_of=20)] = 40
    speed: Speed = Speed.NORMAL
    colours: Scheme = Scheme.CRIMSON
    text_size: TextSize = TextSize.NORMAL
    pause: bool = False
    zones: bool = False
    command: bool = False
    log: bool = True
    log_beside_big_table: bool = False
    real_dice: bool = False
    size: tuple[_Pixels, _Pixels] | None = None

    @property
    def scale(self) -> Scale:
        return Scale(self.unit, self.base_width)


def _path() -> Path:
    return home() / "settings.json"


def read_settings() -> Settings:
    """Settings that cannot be read are no reason not to play."""
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Settings)
    except (OSError, msgspec.DecodeError):
        return Settings()


def write_settings(settings: Settings) -> None:
    with suppress(InputError), export(_path()) as file:
        file.write(msgspec.json.format(msgspec.json.encode(settings)))
