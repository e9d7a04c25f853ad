"""What happened between battles. A battle's own events are passed up as they are."""

from msgspec import Struct

from siege.battle.events import Event as BattleEvent
from siege.battle.forces import Side
from siege.rome.pursuit import Pursuit
from siege.rome.roster import Unit
from siege.rome.state import Course, Fall, Plunder, Spoils


class _Event(Struct, frozen=True, tag=True):
    pass


class RoundBegan(_Event, frozen=True):
    number: int


class BattleOpened(_Event, frozen=True):
    field: bool


class Pursued(_Event, frozen=True):
    """The attacker's die is first."""

    pursuit: Pursuit
    dice: tuple[int, int]
    falls: bool


class GeneralNamed(_Event, frozen=True):
    side: Side
    company: int
    unit: Unit


class Resolved(_Event, frozen=True):
    course: Course


class Blockaded(_Event, frozen=True):
    """`round` counts the rounds of this blockade, and `removed` is the mob and freedmen that it cost the defender."""

    round: int
    prestige: int
    removed: tuple[Unit, ...]


class Starved(_Event, frozen=True):
    company: int
    unit: Unit


class MobRose(_Event, frozen=True):
    units: tuple[Unit, ...]


class Settled(_Event, frozen=True):
    ending: Fall


class Despoiled(_Event, frozen=True):
    plunder: Plunder
    spoils: Spoils


RomeEvent = (
    RoundBegan | BattleOpened | Pursued | GeneralNamed | Resolved | Blockaded | Starved | MobRose | Settled | Despoiled
)
Event = RomeEvent | BattleEvent
