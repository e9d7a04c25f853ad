"""What happens between battles that the players must be shown before the game goes on."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from siege.game.history import Step
from siege.rome import events
from siege.rome.state import Rome, Starving


class Topic(Enum):
    BATTLE = auto()
    CHOICE = auto()
    """A computer's, or the dice of the pursuit."""
    HUNGER = auto()
    MOB = auto()


class News(NamedTuple):
    """`number` is how many steps were played before this one."""

    topic: Topic
    before: Rome
    after: Rome
    step: Step[Any, Any, Any]
    number: int


def topics(before: Rome, after: Rome, step: Step[Any, Any, Any], by_a_human: bool) -> Iterator[Topic]:
    """A battle that settles who holds Rome is told of in the closing report instead."""
    kinds = [type(event) for event in step.events]
    if before.between is None:
        if after.between is not None and not after.ending:
            yield Topic.BATTLE
    elif not by_a_human:
        yield Topic.CHOICE
    if events.Blockaded in kinds or kinds.count(events.Starved) > isinstance(before.between, Starving):
        yield Topic.HUNGER
    if events.MobRose in kinds:
        yield Topic.MOB
