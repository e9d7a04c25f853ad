"""What lies on the board: senators, factions, provinces, wars, the Senate's forces and the revolt."""

from enum import StrEnum

from msgspec import Struct

from siege.campaign.cards import PROVINCES, WARS, Face, WarCard
from siege.campaign.troops import Troops

SENATE = "Senate"
"""The Senate as a player, and the State's treasury as a purse."""
ITALY = "Italy"
"""The target of the army that meets the rebel's march."""
INTERCEPTION = "Interception"
"""The target of the fleet that is to stop a crossing."""
TERM = 3
MOST_POPULARITY = 9


class Senator(Struct, frozen=True):
    """`number` is his chit. With no `faction` he is unaligned: the Senate plays him, and he never revolts."""

    name: str
    number: int
    military: int
    influence: int
    popularity: int = 0
    treasury: int = 0
    faction: str = ""
    alive: bool = True

    @property
    def side(self) -> str:
        return self.faction or SENATE


class Faction(Struct, frozen=True):
    name: str
    treasury: int = 0
    income: int = 0


class Allegiance(StrEnum):
    ROMAN = "roman"
    REBEL = "rebel"
    ALLY = "ally"
    WAR = "war"


class Province(Struct, frozen=True):
    """`war` is the war that it has joined, or its own name as a War Province. `term` counts the revenues left.

    A governor who rules by `legate` is elsewhere. `funds` are the State's, for the next revenue, and a rebel province
    has `shipped` once its army has landed in Italy.
    """

    name: str
    developed: bool = False
    allegiance: Allegiance = Allegiance.ROMAN
    governor: str = ""
    term: int = 0
    legate: bool = False
    troops: Troops = Troops()
    war: str = ""
    funds: int = 0
    shipped: bool = False

    @property
    def face(self) -> Face:
        card = PROVINCES[self.name]
        return card.developed if self.developed else card.undeveloped

    @property
    def resident(self) -> str:
        return "" if self.legate else self.governor

    @property
    def is_roman(self) -> bool:
        return self.allegiance is Allegiance.ROMAN


class Effort(StrEnum):
    """What has been done against an enemy in this combat phase."""

    NONE = "none"
    LAND = "land"
    SEA = "sea"
    SEA_WON = "sea-won"


class War(Struct, frozen=True):
    """A war card in the forum, or a War Province. `checked` and `spent` last for one combat phase: whether the Senate
    has held it to a draw, and the disaster and standoff numbers that have worked.
    """

    name: str
    active: bool = True
    unprosecuted: bool = False
    beaten_at_sea: bool = False
    effort: Effort = Effort.NONE
    checked: bool = False
    spent: tuple[int, ...] = ()

    @property
    def card(self) -> WarCard:
        """A War Province has an empty one: all its strength is the province's."""
        return WARS.get(self.name) or WarCard(self.name)


class Expedition(Struct, frozen=True):
    """A force of the Senate. `target` is a war, a rebel province, `ITALY` or `INTERCEPTION`."""

    target: str
    commander: str = ""
    troops: Troops = Troops()
    victorious: bool = False


class Convoy(Struct, frozen=True):
    """A rebel province's land forces, in transit."""

    province: str
    troops: Troops = Troops()


class Revolt(Struct, frozen=True):
    """`troops` are the army in Italy. `stalemate` is whether the last combat phase saw one there."""

    leader: str
    seconds: tuple[str, ...] = ()
    in_italy: bool = False
    troops: Troops = Troops()
    convoy: Convoy | None = None
    stalemate: bool = False
    unprosecuted: bool = False
    effort: Effort = Effort.NONE

    @property
    def rebels(self) -> tuple[str, ...]:
        return (self.leader, *self.seconds)


class Declaration(Struct, frozen=True):
    """A revolt that has yet to be weighed against other factions'. `followers` are a commander's."""

    leader: str
    march: bool
    seconds: tuple[str, ...] = ()
    followers: Troops = Troops()


class Omens(Struct, frozen=True):
    """The first three last for this turn, `disorder` until the next revenue and `pretender` until the next war."""

    droughts: int = 0
    shortages: int = 0
    no_recruitment: bool = False
    disorder: bool = False
    pretender: bool = False
