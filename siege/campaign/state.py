"""A campaign at one moment."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Protocol, TypeVar

from msgspec import Struct

from siege.battle.forces import Side
from siege.battle.state import Battle
from siege.campaign.cards import Era
from siege.campaign.decisions import Waiting
from siege.campaign.pieces import SENATE, Declaration, Expedition, Faction, Omens, Province, Revolt, Senator, War
from siege.campaign.tables import Fortune
from siege.campaign.troops import (
    CONVOY,
    IN_ROME,
    MOST_UNITS,
    REBEL_ARMY,
    Quarter,
    Station,
    Troops,
    against,
    in_province,
)
from siege.game.terms import Modifier, Over
from siege.rome.state import Rome, Stage, Terms


class Edition(StrEnum):
    NUMBERED = "numbered"
    ERRATA = "errata"


class Italy(StrEnum):
    """How the Senate's army meets the rebel's march."""

    TABLE = "table"
    PRINTED = "printed"


class Settings(Struct, frozen=True):
    """What a scenario fixes. `terms` are those of the fight for Rome, on the map `map`."""

    name: str
    terms: Terms
    map: str = "standard"
    blurb: str = ""
    edition: Edition = Edition.NUMBERED
    italy: Italy = Italy.TABLE
    big_battle: bool = False
    era: Era = Era.LATE
    vatinian_law: bool = False
    last_turn: int = 8


class Phase(StrEnum):
    MORTALITY = "mortality"
    REVENUE = "revenue"
    FORUM = "forum"
    POPULATION = "population"
    SENATE = "senate"
    COMBAT = "combat"
    REVOLUTION = "revolution"


class Finish(StrEnum):
    """How a campaign ended."""

    ROME_TAKEN = "rome-taken"
    SENATE_DEFEATED = "senate-defeated"
    UNOPPOSED = "unopposed"
    BANKRUPTCY = "bankruptcy"
    PEOPLE_REVOLT = "people-revolt"
    CRUSHED = "crushed"
    LEADER_DIED = "leader-died"
    ARMY_LOST = "army-lost"
    LAST_TURN = "last-turn"
    FOUR_WARS = "four-wars"
    RUIN = "ruin"
    ANARCHY = "anarchy"

    @property
    def winner(self) -> Side | None:
        """The rebel is the attacker, and the Senate the defender. With None, everyone loses."""
        if self in (Finish.FOUR_WARS, Finish.RUIN, Finish.ANARCHY):
            return None
        held = self in (Finish.CRUSHED, Finish.LEADER_DIED, Finish.ARMY_LOST, Finish.LAST_TURN)
        return Side.DEFENDER if held else Side.ATTACKER


class Task(Struct, frozen=True, omit_defaults=True):
    """A step of the rules that is still to come, by name, and what it is about."""

    step: str
    place: str = ""
    senator: str = ""
    count: int = 0
    names: tuple[str, ...] = ()
    chits: tuple[int, ...] = ()


class Front(StrEnum):
    """Who attacks whom."""

    WAR = "war"
    PROVINCIAL_WAR = "provincial-war"
    PRETENDER = "pretender"
    REBEL_PROVINCE = "rebel-province"
    CIVIL_WAR = "civil-war"
    INTERCEPTION = "interception"


class Clash(Struct, frozen=True):
    """A battle on the printed table. `attackers` is where the attacking troops stand, and `target` what they attack.

    The rest is filled in by the roll: the enemy's strength and whether he had a legion, the result, the table's losses
    (None for everything), and how many units the attacker has lost.
    """

    front: Front
    attackers: Station
    target: str
    commander: str
    at_sea: bool = False
    enemy: tuple[Modifier, ...] = ()
    enemy_had_legion: bool = False
    fortune: Fortune | None = None
    losses: int | None = 0
    lost_on_land: int = 0
    lost_at_sea: int = 0


class Slot(Struct, frozen=True):
    """Elements of a muster that come from one entry of an army list. With one option, it is settled."""

    side: Side
    list: str
    options: tuple[tuple[str, ...], ...]


class Levy(Struct, frozen=True):
    """The elements of one army list that a side put on the table this round."""

    side: Side
    list: str
    elements: int


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def named(pieces: Iterable[N], name: str) -> N | None:
    for piece in pieces:
        if piece.name == name:
            return piece
    return None


class Campaign(Struct, frozen=True, kw_only=True):
    """`reserve` is in Rome, and `pool` has not been raised. The decks are in no order: a card is drawn by lot.

    `rome` is the fight for the city: it is being fought while there are `levies`, and between turns keeps the blockade,
    the ground and the score. `agenda` is what the rules do next, and its first task is what `waiting` is for.
    """

    settings: Settings
    turn: int = 1
    phase: Phase = Phase.MORTALITY
    treasury: int = 100
    unrest: int = 0
    reserve: Troops = Troops()
    pool: Troops = Troops(legions=MOST_UNITS, fleets=MOST_UNITS)
    senators: tuple[Senator, ...] = ()
    factions: tuple[Faction, ...] = ()
    provinces: tuple[Province, ...] = ()
    wars: tuple[War, ...] = ()
    leaders: tuple[str, ...] = ()
    beaten: tuple[str, ...] = ()
    deck: tuple[str, ...] = ()
    next_deck: tuple[str, ...] = ()
    expeditions: tuple[Expedition, ...] = ()
    omens: Omens = Omens()
    revolt: Revolt | None = None
    crushed: bool = False
    """A revolt has been crushed this turn, by a commander who may yet revolt himself."""
    declarations: tuple[Declaration, ...] = ()
    clash: Clash | None = None
    slots: tuple[Slot, ...] = ()
    levies: tuple[Levy, ...] = ()
    rome: Rome | None = None
    agenda: tuple[Task, ...] = ()
    waiting: Waiting = Over()
    ending: Finish | None = None

    @property
    def errata(self) -> bool:
        return self.settings.edition is Edition.ERRATA

    @property
    def sides(self) -> tuple[str, ...]:
        return (SENATE, *(faction.name for faction in self.factions))

    @property
    def rebels(self) -> tuple[str, ...]:
        return self.revolt.rebels if self.revolt else ()

    @property
    def active_wars(self) -> tuple[War, ...]:
        return tuple(war for war in self.wars if war.active)

    @property
    def shut_in(self) -> bool:
        return bool(self.revolt and self.rome and self.rome.stage is not Stage.FIELD)

    @property
    def blockaded(self) -> bool:
        return bool(self.revolt and self.rome and self.rome.blockade)

    @property
    def table(self) -> Rome | None:
        """The fight for Rome, while it is being fought."""
        return self.rome if self.levies else None

    @property
    def battle(self) -> Battle | None:
        """The one being fought for Rome, or else the last."""
        return self.rome.battle if self.rome else None

    def player(self, side: Side) -> str:
        """Who plays that side of the table."""
        return self.senator(self.revolt.leader).side if side is Side.ATTACKER and self.revolt else SENATE

    def senator(self, name: str) -> Senator:
        found = named(self.senators, name)
        assert found, name
        return found

    def province(self, name: str) -> Province:
        found = named(self.provinces, name)
        assert found, name
        return found

    def war(self, name: str) -> War:
        found = named(self.wars, name)
        assert found, name
        return found

    def expedition(self, target: str) -> Expedition | None:
        return next((force for force in self.expeditions if force.target == target), None)

    def command(self, senator: str) -> Expedition | None:
        return next((force for force in self.expeditions if force.commander == senator), None)

    def seat(self, senator: str) -> Province | None:
        """The province that he governs in person, or that he left to march on Rome."""
        return next((province for province in self.provinces if province.resident == senator), None)

    @property
    def in_rome(self) -> tuple[Senator, ...]:
        away = (*self.rebels, *(each.resident for each in self.provinces), *(e.commander for e in self.expeditions))
        return tuple(senator for senator in self.senators if senator.alive and senator.name not in away)

    def purse(self, owner: str) -> int:
        """The treasury of the State, a faction or a senator."""
        if owner == SENATE:
            return self.treasury
        return (named(self.factions, owner) or self.senator(owner)).treasury

    @property
    def stations(self) -> tuple[Station, ...]:
        """Everywhere that troops in play can stand."""
        return (
            IN_ROME,
            *(in_province(province.name) for province in self.provinces),
            *(against(force.target) for force in self.expeditions),
            *([REBEL_ARMY] if self.revolt and self.revolt.in_italy else []),
            *([CONVOY] if self.revolt and self.revolt.convoy else []),
        )

    def troops(self, station: Station) -> Troops:
        match station.quarter:
            case Quarter.POOL:
                return self.pool
            case Quarter.ROME:
                return self.reserve
            case Quarter.PROVINCE:
                return self.province(station.name).troops
            case Quarter.FORCE if force := self.expedition(station.name):
                return force.troops
            case Quarter.REBEL_ARMY if self.revolt:
                return self.revolt.troops
            case Quarter.CONVOY if self.revolt and self.revolt.convoy:
                return self.revolt.convoy.troops
        return Troops()
