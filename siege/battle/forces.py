"""The two sides, their armies and commands, and the elements that make them up."""

from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from siege.battle.troops import TROOPS, Arm, Troop
from siege.table.bases import Base, Pose


class Side(StrEnum):
    """Named for who has Rome at the start, whichever of them is the rebel."""

    ATTACKER = "attacker"
    DEFENDER = "defender"

    @property
    def enemy(self) -> "Side":
        return Side.DEFENDER if self is Side.ATTACKER else Side.ATTACKER


class People(StrEnum):
    ROMAN = "roman"
    ITALIAN = "italian"
    FOREIGN = "foreign"


class Command(Struct, frozen=True):
    """As mustered: the army list that it comes from, and the codes of its general and of its other elements.

    Of an army's commands that are not `allied`, the one of lowest `rank` takes the highest PIP die.
    """

    list: str
    general: str
    troops: tuple[str, ...]
    allied: bool = False
    rank: int = 0


class Army(Struct, frozen=True):
    """The general of the first command is the commander in chief."""

    name: str
    people: People
    commands: tuple[Command, ...]


class Fate(StrEnum):
    DESTROYED = "destroyed"
    FLED = "fled"


Place = Pose | int
"""On the ground, or in the post of that number."""


class Element(Struct, frozen=True, dict=True):
    """`id` is its index among the position's elements, and `command` its index among its army's commands.

    `place` is None before it deploys and once it has met its `fate`. `attacking` is the post that it is storming.
    """

    id: int
    side: Side
    command: int
    code: str
    general: bool = False
    place: Place | None = None
    attacking: int | None = None
    fate: Fate | None = None
    demoralised: bool = False

    @cached_property
    def troop(self) -> Troop:
        return TROOPS[self.code]

    @cached_property
    def arm(self) -> Arm:
        return self.troop.arm

    @cached_property
    def on_ground(self) -> bool:
        return isinstance(self.place, Pose)

    @cached_property
    def post(self) -> int | None:
        return self.place if isinstance(self.place, int) else None

    @cached_property
    def base(self) -> Base:
        """Only an element on the ground has one."""
        assert isinstance(self.place, Pose)
        return Base(self.place, self.troop.depth)
