"""All that a player or the umpire can ask of a campaign. While Rome is fought for, its actions are passed down."""

from enum import StrEnum

from msgspec import Struct

from siege.campaign.state import Campaign
from siege.campaign.troops import Troops
from siege.game.terms import Drawn
from siege.rome.actions import Action as RomeAction


class _Action(Struct, frozen=True, tag=True):
    pass


class Answer(_Action, frozen=True):
    yes: bool


class Wait(_Action, frozen=True):
    """Declare nothing, or send nothing, this turn."""


class Build(_Action, frozen=True):
    armies: int = 0
    local_fleets: int = 0


class Release(_Action, frozen=True):
    troops: Troops = Troops()


class Appoint(_Action, frozen=True):
    province: str
    senator: str


class Dismiss(_Action, frozen=True):
    """Recall a province's governor."""

    province: str


class Recruit(_Action, frozen=True):
    troops: Troops = Troops()


class Disband(_Action, frozen=True):
    troops: Troops = Troops()


class Garrison(_Action, frozen=True):
    province: str
    troops: Troops = Troops()


class Withdraw(_Action, frozen=True):
    province: str
    troops: Troops = Troops()


class Fund(_Action, frozen=True):
    province: str
    talents: int = 0


class Send(_Action, frozen=True):
    """The troops join any force that is already there, and the commander takes it over."""

    target: str
    commander: str = ""
    troops: Troops = Troops()


class Recall(_Action, frozen=True):
    target: str


class Adjourn(_Action, frozen=True):
    pass


class Reside(_Action, frozen=True):
    province: str


class Declare(_Action, frozen=True):
    senator: str
    march: bool


class Bribe(_Action, frozen=True):
    troops: Troops = Troops()


class Reinforce(_Action, frozen=True):
    province: str


class Enrol(_Action, frozen=True):
    codes: tuple[str, ...]


class Upshot(StrEnum):
    """How a round on the table ended."""

    REBEL_SLAIN = "rebel-slain"
    REBEL_DEFEATED = "rebel-defeated"
    ROME_FELL = "rome-fell"
    FIELD_DRAWN = "field-drawn"
    WALLS_HELD = "walls-held"
    BLOCKADE = "blockade"


class Report(_Action, frozen=True):
    """A round fought with real figures. `lost` has the elements destroyed or starved of each of the `levies`."""

    upshot: Upshot
    lost: tuple[int, ...]
    commander_fell: bool = False


class Amend(_Action, frozen=True):
    """The umpire sets one figure, named as in `siege.campaign.umpire.figures`."""

    subject: str
    figure: str
    value: int


class Rearrange(_Action, frozen=True):
    """The umpire sets out a whole position, and play goes on from the start of its phase."""

    position: Campaign


Motion = Appoint | Dismiss | Recruit | Disband | Garrison | Withdraw | Fund | Send | Recall | Adjourn
Reply = Motion | Answer | Wait | Build | Release | Reside | Declare | Bribe | Reinforce | Enrol | Report
Action = Reply | Amend | Rearrange | Drawn | RomeAction
