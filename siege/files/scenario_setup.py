"""A scenario that has been read: the map, the two armies and the options, ready to be changed or fought."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from siege.battle.armies import (
    ArmyList,
    Muster,
)
from siege.battle.forces import People, Side
from siege.battle.state import Battle, Options
from siege.files.maps import read_ground
from siege.game.terms import Refusal
from siege.reading import InputError
from siege.rome.actions import Lay, Pick
from siege.rome.play import apply, begin, unfit_ground
from siege.rome.roster import Company, Roster
from siege.rome.state import Naming, Rome, Spoils, Stage, Terms
from siege.works.ground import Ground
from siege.works.layout import STANDARD

USUAL_TERMS = Terms(STANDARD)


class Force(Struct, frozen=True):
    """One side of a scenario, with a muster for each of its commands.

    `allies` are the numbers of allied commands, and `lost` those of the elements, counted through all of them, that
    were destroyed before the game begins.
    """

    name: str
    people: People
    musters: tuple[Muster, ...]
    allies: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()

    @property
    def roster(self) -> Roster:
        companies = tuple(Company.of(muster, number in self.allies) for number, muster in enumerate(self.musters))
        return Roster(self.name, self.people, companies).without(lambda number, _: number in self.lost)


class Scenario(Struct, frozen=True):
    """`map` is the name or path that `ground` came from, and `lists` the scenario's own lists, then those that ship.

    With `own_works`, `ground` is only where a human defender starts from, and the computer lays its own. With no
    `field`, the defender finds one. `routed` matters only to a start at the pursuit.
    """

    file: str
    name: str
    blurb: str
    map: str
    ground: Ground
    attacker: Force
    defender: Force
    options: Options
    lists: tuple[ArmyList, ...]
    start: Stage = Stage.ASSAULT
    rounds: int = 1
    own_works: bool = False
    field: Ground | None = None
    field_nightfall: int = USUAL_TERMS.field_nightfall
    routed: bool = False
    rebel: Side | None = None
    sack: Spoils = USUAL_TERMS.sack
    proscription: Spoils = USUAL_TERMS.proscription

    def force(self, side: Side) -> Force:
        return self.attacker if side is Side.ATTACKER else self.defender

    def with_map(self, map: str | Path) -> "Scenario":
        """Raises `InputError` if the map cannot be read, or is illegal."""
        return replace(self, map=str(map), ground=read_ground(map), own_works=False)

    def with_muster(self, side: Side, muster: Muster, command: int = 0) -> "Scenario":
        """A side whose first command changes its list takes that list's name and people."""
        force = self.force(side)
        if command == 0 and muster.list != force.musters[0].list:
            force = replace(force, name=muster.list.name, people=muster.list.people)
        musters = (*force.musters[:command], muster, *force.musters[command + 1 :])
        return replace(self, **{side.value: replace(force, musters=musters)})

    def with_options(self, options: Options) -> "Scenario":
        return replace(self, options=options)

    def rome(self) -> Rome:
        """The game, at its first decision. Raises `InputError` if the armies do not suit the table."""
        terms = Terms(
            self.ground.table,
            self.field,
            None if self.own_works else self.ground,
            self.rounds,
            self.options,
            self.field_nightfall,
            self.sack,
            self.proscription,
            self.rebel,
        )
        attacker, defender = self.attacker.roster, self.defender.roster
        first = Rome(terms=terms, attacker=attacker, defender=defender, stage=self.start, routed=self.routed)
        for key, stage, ground in (("map", Stage.ASSAULT, self.ground), ("field", Stage.FIELD, self.field)):
            if ground and (refusal := unfit_ground(replace(first, stage=stage), ground)):
                raise InputError(self.file, key, f"{ground.name} will not do. {refusal.message}")
        return begin(first)

    def battle(self) -> Battle:
        """Its assault alone, on its map, before anyone has deployed."""
        rome = replace(self, start=Stage.ASSAULT).rome()
        while not rome.battle:
            waiting = rome.between
            outcome = apply(rome, Pick(waiting.units[0]) if isinstance(waiting, Naming) else Lay(self.ground))
            assert not isinstance(outcome, Refusal)
            rome = outcome[0]
        return rome.battle
