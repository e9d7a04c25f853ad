"""What happened in a campaign. The events of the fight for Rome are passed up as they are."""

from enum import StrEnum

from msgspec import Struct

from siege.battle.forces import Side
from siege.campaign.actions import Upshot
from siege.campaign.state import Clash, Finish, Phase
from siege.campaign.tables import Omen, RepublicRow
from siege.campaign.troops import Station, Troops
from siege.game.terms import Modifier
from siege.rome.events import Event as RomeEvent
from siege.rome.roster import Unit


class _Event(Struct, frozen=True, tag=True):
    pass


class PhaseOpened(_Event, frozen=True):
    turn: int
    phase: Phase


class Paid(_Event, frozen=True):
    """The only way in which a treasury changes. `purse` is the Senate, a faction or a senator; income is above 0."""

    purse: str
    amount: int
    rule: str
    label: str


class Reckoned(_Event, frozen=True):
    """An income or a bill, line by line."""

    title: str
    lines: tuple[Modifier, ...]


class UnrestChanged(_Event, frozen=True):
    by: int
    now: int
    rule: str
    label: str


class Tested(_Event, frozen=True):
    """One die against a number."""

    purpose: str
    rule: str
    die: int
    bonus: int
    needs: int


class ChitDrawn(_Event, frozen=True):
    chit: str


class Died(_Event, frozen=True):
    senator: str
    rule: str


class Transferred(_Event, frozen=True):
    """From the pool is raised, and to the pool is lost or disbanded."""

    troops: Troops
    source: Station
    to: Station
    rule: str


class Promoted(_Event, frozen=True):
    station: Station
    senator: str


class Honoured(_Event, frozen=True):
    senator: str
    popularity: int
    influence: int
    rule: str


class CardDrawn(_Event, frozen=True):
    card: str


class OmenSeen(_Event, frozen=True):
    """With no `omen`, the event is one that is left to the umpire."""

    roll: int
    omen: Omen | None


class Addressed(_Event, frozen=True):
    """The roll for the state of the Republic."""

    lines: tuple[Modifier, ...]
    row: RepublicRow


class Change(StrEnum):
    WOKE = "woke"
    BEATEN = "beaten"
    QUIETED = "quieted"
    SHUFFLED = "shuffled"
    DISCARDED = "discarded"
    CREATED = "created"
    DEVELOPED = "developed"
    VACATED = "vacated"
    RESTORED = "restored"
    ROSE = "rose"
    ALLIED = "allied"
    APPOINTED = "appointed"
    RESIDES = "resides"
    COMMANDS = "commands"
    JOINED = "joined"
    OUTDONE = "outdone"
    REVOLTED = "revolted"
    LANDED = "landed"


class Changed(_Event, frozen=True):
    """What became of a war, a province or a senator. `other` is the second party, if there is one."""

    subject: str
    change: Change
    rule: str
    other: str = ""


class Clashed(_Event, frozen=True):
    """With no dice, the attacker had no strength to fight with."""

    clash: Clash
    strength: tuple[Modifier, ...]
    dice: tuple[int, ...]


class Declared(_Event, frozen=True):
    senator: str
    march: bool
    force: tuple[Modifier, ...]


class Mustered(_Event, frozen=True):
    side: Side
    strength: tuple[Modifier, ...]
    units: tuple[Unit, ...]


class RoundFought(_Event, frozen=True):
    upshot: Upshot
    typed_in: bool


class Amended(_Event, frozen=True):
    subject: str
    figure: str
    was: int
    now: int


class Rearranged(_Event, frozen=True):
    pass


class Concluded(_Event, frozen=True):
    ending: Finish


CampaignEvent = (
    PhaseOpened
    | Paid
    | Reckoned
    | UnrestChanged
    | Tested
    | ChitDrawn
    | Died
    | Transferred
    | Promoted
    | Honoured
    | CardDrawn
    | OmenSeen
    | Addressed
    | Changed
    | Clashed
    | Declared
    | Mustered
    | RoundFought
    | Amended
    | Rearranged
    | Concluded
)
Event = CampaignEvent | RomeEvent
