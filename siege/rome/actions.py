"""All that a player can ask of the fight for Rome. While a battle is on, its actions are passed down to it."""

from msgspec import Struct

from siege.battle.actions import Action as BattleAction
from siege.rome.state import Course, Plunder
from siege.works.ground import Ground


class _Action(Struct, frozen=True, tag=True):
    pass


class Lay(_Action, frozen=True):
    ground: Ground


class Pick(_Action, frozen=True):
    """A unit, by its number in its company."""

    unit: int


class Resolve(_Action, frozen=True):
    course: Course


class ComeOut(_Action, frozen=True):
    fight: bool


class Despoil(_Action, frozen=True):
    plunder: Plunder


Action = Lay | Pick | Resolve | ComeOut | Despoil | BattleAction
