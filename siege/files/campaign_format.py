"""The keys of a campaign's TOML file. Its bounds only keep figures sane: the rules' limits are judged later."""

from typing import Annotated

from msgspec import Meta, Struct, field

from siege.battle.armies import Name
from siege.campaign.cards import Era
from siege.campaign.pieces import TERM
from siege.campaign.state import Edition, Italy, Phase

MOST = 999
Count = Annotated[int, Meta(ge=0, le=MOST)]
Talents = Annotated[int, Meta(ge=0, le=99_999)]
Names = Annotated[tuple[Name, ...], Meta(max_length=64)]
Counts = Annotated[dict[Name, Count], Meta(max_length=64)]
UNALIGNED = "unaligned"
SETTINGS = ("edition", "italy", "big_battle", "era", "vatinian_law", "last_turn")


class _Table(Struct, frozen=True, omit_defaults=True):
    pass


class Units(_Table, frozen=True, kw_only=True):
    """Roman units. `veterans` counts them by senator, or as `unaligned`."""

    legions: Count = 0
    veterans: Counts = field(default_factory=dict)
    fleets: Count = 0


class Host(Units, frozen=True, kw_only=True):
    """`armies` counts them by province."""

    armies: Counts = field(default_factory=dict)


class Faction(_Table, frozen=True):
    name: Name
    treasury: Talents = 0
    income: Talents = 0


class Senator(_Table, frozen=True):
    name: Name
    family: Name = ""
    faction: Name = ""
    military: Count | None = None
    influence: Talents | None = None
    popularity: Annotated[int, Meta(ge=-999, le=999)] = 0
    treasury: Talents = 0


class Province(Units, frozen=True):
    name: Name
    developed: bool = False
    governor: Name = ""
    term: Count = TERM
    legate: bool = False
    armies: Count = 0
    provincial_fleets: Count = 0
    funds: Talents = 0
    war_province: bool = False
    ally_of: Name = ""
    shipped: bool = False


class War(_Table, frozen=True):
    name: Name
    active: bool = True
    unprosecuted: bool = False
    beaten_at_sea: bool = False


class Force(Units, frozen=True):
    against: Name
    commander: Name = ""
    victorious: bool = False


class Transit(Host, frozen=True):
    province: Name


class Revolt(Host, frozen=True):
    leader: Name
    seconds: Names = ()
    in_italy: bool = False
    stalemate: bool = False
    unprosecuted: bool = False
    shut_in: bool = False
    blockade: Count = 0
    transit: Transit | None = None


class Deck(_Table, frozen=True):
    cards: Names = ()
    blanks: Count = 0


class Events(_Table, frozen=True):
    droughts: Count = 0
    shortages: Count = 0
    no_recruitment: bool = False
    disorder: bool = False
    pretender: bool = False


class File(_Table, frozen=True):
    name: Name = ""
    blurb: Annotated[str, Meta(max_length=1000)] = ""
    map: Annotated[str, Meta(max_length=1000)] = ""
    edition: Edition = Edition.NUMBERED
    italy: Italy = Italy.TABLE
    big_battle: bool = False
    era: Era = Era.LATE
    vatinian_law: bool = False
    last_turn: Count = 8
    turn: Annotated[int, Meta(ge=1, le=999)] = 1
    phase: Phase = Phase.MORTALITY
    treasury: Talents = 100
    unrest: Count = 0
    leaders: Names = ()
    beaten: Names = ()
    crushed: bool = False
    rome: Units = field(default_factory=Units)
    deck: Deck = Deck()
    next_deck: Deck = Deck()
    events: Events = Events()
    faction: Annotated[tuple[Faction, ...], Meta(max_length=64)] = ()
    senator: Annotated[tuple[Senator, ...], Meta(max_length=64)] = ()
    province: Annotated[tuple[Province, ...], Meta(max_length=64)] = ()
    war: Annotated[tuple[War, ...], Meta(max_length=64)] = ()
    force: Annotated[tuple[Force, ...], Meta(max_length=64)] = ()
    revolt: Revolt | None = None
