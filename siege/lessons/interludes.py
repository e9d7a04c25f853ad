"""What a lesson can set up in place of a battle: a layout, or a step of the round."""

from typing import Annotated

from msgspec import Meta, Struct

from siege.battle.armies import ARMY_SIZE, MusterError, codes_in
from siege.battle.forces import People, Side
from siege.lessons.staging import ARMY_NAMES, Spot, StagingError, Word
from siege.rome.play import begin
from siege.rome.roster import Company, Roster, Unit
from siege.rome.state import Rome, Stage, Terms
from siege.works.forms import Rectangle
from siege.works.layout import BIG, STANDARD, Bastion, Layout


class Siting(Struct, frozen=True, kw_only=True):
    """Bastions of the usual size, by name and centre."""

    bastions: Annotated[dict[Word, Spot], Meta(max_length=8)]
    big: bool = False

    @property
    def layout(self) -> Layout:
        bastions = tuple(Bastion(name, Rectangle(complex(*centre))) for name, centre in self.bastions.items())
        return Layout(table=BIG if self.big else STANDARD, bastions=bastions)


class Interval(Struct, frozen=True, kw_only=True):
    """The fight for Rome between battles. Troops are written as in an army list, the general first.

    `list` is the defender's army list, and `blockade` the rounds for which one has already stood.
    """

    stage: Stage
    attacker: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=ARMY_SIZE)]
    defender: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=ARMY_SIZE)]
    list: Word = "II/49"
    routed: bool = False
    blockade: Annotated[int, Meta(ge=0, le=1)] = 0

    def rome(self) -> Rome:
        """Raises `StagingError`."""
        if self.stage not in (Stage.PURSUIT, Stage.CHOICE):
            raise StagingError('the stage is "pursuit" or "choice"')
        first = Rome(
            terms=Terms(STANDARD),
            attacker=_roster(Side.ATTACKER, self.attacker, "II/49"),
            defender=_roster(Side.DEFENDER, self.defender, self.list),
            stage=self.stage,
            round=1 + self.blockade,
            routed=self.routed,
            blockade=self.blockade,
            blockaded=self.blockade > 0,
        )
        return begin(first)


def _roster(side: Side, lines: tuple[str, ...], army_list: str) -> Roster:
    try:
        units = tuple(Unit(code, army_list, general=not number) for number, code in enumerate(codes_in(lines)))
    except MusterError as error:
        raise StagingError(str(error)) from None
    if len(units) > ARMY_SIZE:
        raise StagingError(f"the {side} has more than {ARMY_SIZE} elements")
    return Roster(ARMY_NAMES[side], People.ROMAN, (Company(army_list, units),))
