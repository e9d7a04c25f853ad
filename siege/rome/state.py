"""The fight for Rome at one moment, and what it waits for."""

from enum import StrEnum
from typing import Protocol

from msgspec import Struct

from siege.battle.forces import Side
from siege.battle.state import Battle, Options
from siege.battle.state import Waiting as BattleWaiting
from siege.game.terms import Chance, Decision, Over
from siege.rome.roster import Roster
from siege.table.surface import Table
from siege.works.ground import Ground


class Stage(StrEnum):
    SORTIE = "sortie"
    FIELD = "field"
    PURSUIT = "pursuit"
    CHOICE = "choice"
    STARVATION = "starvation"
    ASSAULT = "assault"
    SPOILS = "spoils"


class Course(StrEnum):
    """What the attacker does about a city that still stands."""

    ASSAULT = "assault"
    BLOCKADE = "blockade"
    BOTH = "both"
    NEITHER = "neither"


class Plunder(StrEnum):
    SACK = "sack"
    PROSCRIPTION = "proscription"


class Spoils(Struct, frozen=True):
    loot: int
    prestige: int


class Terms(Struct, frozen=True):
    """What a scenario fixes. `field` and `works` are what the defender is offered to lay; with none it finds its own.

    `rebel` is the side in revolt against the Republic, if either is. An `open_ended` fight has no last round: it stops
    after each, with no ending, until it is resumed.
    """

    table: Table
    field: Ground | None = None
    works: Ground | None = None
    rounds: int = 3
    assault: Options = Options()
    field_nightfall: int = 24
    sack: Spoils = Spoils(loot=300, prestige=75)
    proscription: Spoils = Spoils(loot=150, prestige=125)
    rebel: Side | None = None
    open_ended: bool = False

    def spoils(self, plunder: Plunder) -> Spoils:
        return self.sack if plunder is Plunder.SACK else self.proscription


class Laying(Decision, frozen=True):
    """The defender lays the field, or the works, as the stage says. Answered by `Lay`."""

    side: Side


class Naming(Decision, frozen=True):
    """A company needs a general. Answered by `Pick`, with one of `units`."""

    side: Side
    company: int
    units: tuple[int, ...]


class Starving(Decision, frozen=True):
    """A company must give up an element. Answered by `Pick`, with one of `units`."""

    side: Side
    company: int
    units: tuple[int, ...]


class Resolving(Decision, frozen=True):
    """The attacker's choice. Answered by `Resolve`."""

    side: Side


class Sallying(Decision, frozen=True):
    """The defender may come out for a new field battle. Answered by `ComeOut`."""

    side: Side


class Plundering(Decision, frozen=True):
    """A Roman victor chooses what to do with the city. Answered by `Despoil`."""

    side: Side


Between = Laying | Naming | Starving | Resolving | Sallying | Plundering | Chance | Over


class Fall(StrEnum):
    """How the fight for the city ended."""

    PURSUIT = "pursuit"
    STORMED = "stormed"
    SURRENDER = "surrender"
    DRIVEN_OFF = "driven-off"
    HELD_OUT = "held-out"

    @property
    def winner(self) -> Side:
        return Side.DEFENDER if self in (Fall.DRIVEN_OFF, Fall.HELD_OUT) else Side.ATTACKER

    @property
    def rule(self) -> str:
        return _RULES[self]


_RULES = {
    Fall.PURSUIT: "pursuit",
    Fall.STORMED: "assault-ends",
    Fall.SURRENDER: "starvation",
    Fall.DRIVEN_OFF: "under-the-walls",
    Fall.HELD_OUT: "holding-out",
}


class Rome(Struct, frozen=True, kw_only=True):
    """`battle` is the one being fought, or else the last one until the attacker's next choice. The rosters change only
    between battles. `between` is what is awaited when no battle is being fought.
    """

    terms: Terms
    attacker: Roster
    defender: Roster
    stage: Stage
    round: int = 1
    between: Between | None = None
    battle: Battle | None = None
    field: Ground | None = None
    works: Ground | None = None
    routed: bool = False
    """Whether the defender was routed in the last field battle."""
    blockade: int = 0
    """The rounds for which the present blockade has stood."""
    blockaded: bool = False
    """Whether there has ever been one."""
    storm_next: bool = False
    """An assault opens the next round."""
    unfed: int = 0
    """The companies, from the first, that have yet to give up an element this round."""
    mob_risen: bool = False
    prestige: int = 0
    loot: int = 0
    plunder: Plunder | None = None
    ending: Fall | None = None
    """Set as soon as it is known who holds Rome, which may be before the victor has chosen his spoils."""

    @property
    def waiting(self) -> Between | BattleWaiting:
        if self.between is not None:
            return self.between
        assert self.battle
        return self.battle.waiting

    @property
    def is_last_round(self) -> bool:
        return self.round >= self.terms.rounds and not self.terms.open_ended

    @property
    def is_big(self) -> bool:
        return len(self.attacker.companies) > 1 or len(self.defender.companies) > 1

    @property
    def how(self) -> str:
        """How it ended, in a word: the assault's own ending, if an assault ended it."""
        assert self.ending
        assault = self.battle if self.battle and not self.battle.position.ground.is_field else None
        decided = assault and assault.ending and self.ending in (Fall.STORMED, Fall.HELD_OUT)
        return str(assault.ending if assault and decided else self.ending)

    def roster(self, side: Side) -> Roster:
        return self.attacker if side is Side.ATTACKER else self.defender


class HoldsBattle(Protocol):
    """The state of any game that has battles within it."""

    @property
    def battle(self) -> Battle | None: ...


def battle_in(state: Battle | HoldsBattle) -> Battle | None:
    return state if isinstance(state, Battle) else state.battle
