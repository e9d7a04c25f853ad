"""Whether the victor of the field rides into the city on the loser's heels."""

from msgspec import Struct

from siege.battle.forces import Side
from siege.battle.state import Battle
from siege.battle.troops import TROOPS, Arm
from siege.battle.victory import losses, standing
from siege.game.dice import FACES
from siege.rome.roster import Roster
from siege.rome.state import Rome


class Pursuit(Struct, frozen=True):
    """Each side's count of cavalry and light horse."""

    attacker: int
    defender: int
    routed: bool = False

    @property
    def defender_modifier(self) -> float:
        return self.defender / 2 if self.routed else self.defender

    def totals(self, dice: tuple[int, int]) -> tuple[float, float]:
        return self.attacker + dice[0], self.defender_modifier + dice[1]

    def takes_rome(self, dice: tuple[int, int]) -> bool:
        attacker, defender = self.totals(dice)
        return attacker >= 2 * defender

    @property
    def grid(self) -> tuple[tuple[bool, ...], ...]:
        """Whether Rome falls, for each of the attacker's dice (rows) and the defender's (columns)."""
        return tuple(tuple(self.takes_rome((mine, theirs)) for theirs in FACES) for mine in FACES)

    @property
    def falls(self) -> int:
        """On how many of the 36 rolls."""
        return sum(map(sum, self.grid))


def horse(roster: Roster) -> int:
    return sum(TROOPS[unit.code].arm in (Arm.Cv, Arm.LH) for unit in roster.units)


def pursuit_of(rome: Rome) -> Pursuit:
    return Pursuit(horse(rome.attacker), horse(rome.defender), rome.routed)


def was_routed(battle: Battle) -> bool:
    """Whether half of the beaten defender is destroyed or demoralised. A lone command is all demoralised at a third."""
    if battle.is_big:
        army = standing(battle, Side.DEFENDER)
        return army.gone >= army.half
    lost = losses(battle, Side.DEFENDER)
    return lost.elements >= lost.limit
