"""What the next shots of both sides are worth to the besiegers."""

from collections.abc import Collection, Hashable

from msgspec.structs import replace

from siege.ai.outlook import Outlook
from siege.battle.engagement import nearby
from siege.battle.forces import Element, Side
from siege.battle.position import Position
from siege.battle.shooting import has_forgone_its_shot, shots
from siege.battle.state import Fight
from siege.table.measures import BW


class Fire:
    """Each shooter has one shot, however many are in its range: so those who come up together share the danger."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._shooters = [e for e in (*outlook.army, *outlook.enemies) if e.troop.range]
        self._as_it_stands: dict[int, float] = {}
        self._known: dict[Hashable, float] = {}

    def gain(self, after: Position, movers: Collection[int]) -> float:
        before, moved = self._outlook.position, self._outlook.battle.bound.moved
        shapes = [position.shape(position.elements[mover]) for position in (before, after) for mover in movers]
        found = 0.0
        for shooter in self._shooters:
            if any(before.shape(shooter).may_be_within(shape, shooter.troop.range + BW) for shape in shapes):
                if shooter.id not in self._as_it_stands:
                    self._as_it_stands[shooter.id] = self._of(before, shooter, moved)
                then = self._of(after, after.elements[shooter.id], (*moved, *movers))
                found += then - self._as_it_stands[shooter.id]
        return found

    def dangers(self) -> dict[int | None, float]:
        """By each of ours that the enemy could shoot at."""
        position = self._after_the_assaults(self._outlook.position)
        every = [shot for e in self._shooters if e.side is not self._outlook.side for shot in shots(position, e)]
        return {shot.opponent: self._worth(position, shot) for shot in every}

    def _of(self, position: Position, shooter: Element, moved: tuple[int, ...]) -> float:
        if shooter.side is self._outlook.side:
            if has_forgone_its_shot(shooter, moved):
                return 0.0
            return max([self._worth(position, shot) for shot in shots(position, shooter)], default=0.0)
        position = self._after_the_assaults(position)
        worths = [self._worth(position, shot) for shot in shots(position, shooter)] or [0.0]
        # The enemy may not choose its best target.
        return (min(worths) + sum(worths) / len(worths)) / 2

    def _after_the_assaults(self, position: Position) -> Position:
        """Most will be over before the enemy shoots, and will cover nobody."""
        assailants = [e for e in position.army(self._outlook.side) if e.attacking is not None]
        return position.with_elements(*(replace(e, attacking=None) for e in assailants)) if assailants else position

    def _worth(self, position: Position, shot: Fight) -> float:
        target = None if shot.opponent is None else position.elements[shot.opponent]
        about = [e for side in Side for e in nearby(position, target, side)] if target and target.on_ground else []
        if (key := (shot, target, *about)) not in self._known:
            self._known[key] = self._outlook.fight(position, shot, ())
        return self._known[key]
