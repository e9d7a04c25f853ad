"""What the window must know of each kind of game, so that all of them are played on the same screens."""

from typing import Any

from siege.ai.campaigning import CAMPAIGN_PLAYERS
from siege.ai.hints import hint
from siege.ai.players import PLAYERS
from siege.ai.rounds import ROME_PLAYERS
from siege.battle.forces import Side
from siege.battle.state import Battle
from siege.campaign.events import Mustered
from siege.campaign.play import CAMPAIGN
from siege.campaign.state import Campaign
from siege.game.history import History, play_on
from siege.rome.actions import Lay
from siege.rome.state import Laying, Rome, Stage
from siege.words import closing, ending
from siege.words.ending import Report
from siege.words.story import AnyHistory

ADVISER = "hint"
"""Asked as a player is, it answers with a hint."""

DEPUTY = "deputy"
"""Asked as a player is, it answers with the next stretch of a campaign's round at Rome, dice and all."""

STRETCH = 20
"""Actions: few enough for the window to take in one frame."""


class Adapter:
    """For a bare battle. A game that holds battles overrides what differs, and is listed in `ADAPTERS`."""

    has_a_map = False
    """Whether it has a screen of its own, to which every fight for Rome returns."""

    def decide(self, player: str, state: Any, seed: int) -> Any:
        """That computer player's action. It is asked in another process."""
        return PLAYERS[player](state, seed)

    def rome(self, state: Any) -> Rome | None:
        """The fight for the city that is on, or that has just ended."""
        return None

    def is_at_rome(self, state: Any) -> bool:
        """Whether what the game awaits is what its `rome` awaits."""
        return False

    def battle(self, state: Any) -> Battle | None:
        """The battle that is on, or that has just ended."""
        if isinstance(state, Battle):
            return state
        rome = self.rome(state)
        return rome.battle if rome else None

    def seat(self, state: Any, side: Any) -> Any:
        """Which of the game's players takes a battle's `Side`, or the `side` of one of the game's own decisions."""
        return side

    def opening(self, first: Any) -> Any | None:
        """A first action that was settled in setting the game up, and so is not asked again."""
        return None

    def opens_aside(self, history: AnyHistory) -> bool:
        """Whether a game that is taken up at Rome should first show its own screen."""
        return False

    def name(self, state: Any) -> str:
        """For a save."""
        battle = self.battle(state)
        return battle.position.ground.name if battle else "Rome"

    def report(self, history: AnyHistory) -> Report:
        return ending.report(history)


class RomeAdapter(Adapter):
    def decide(self, player: str, state: Rome, seed: int) -> Any:
        return ROME_PLAYERS[player](state, seed)

    def rome(self, state: Rome) -> Rome:
        return state

    def is_at_rome(self, state: Rome) -> bool:
        return True

    def opening(self, first: Rome) -> Lay | None:
        works = first.terms.works
        return Lay(works) if works and isinstance(first.between, Laying) and first.stage is Stage.ASSAULT else None

    def report(self, history: AnyHistory) -> Report:
        return closing.report(history)


class CampaignAdapter(Adapter):
    has_a_map = True

    def decide(self, player: str, state: Campaign, seed: int) -> Any:
        return CAMPAIGN_PLAYERS[player](state, seed)

    def rome(self, state: Campaign) -> Rome | None:
        return state.rome

    def is_at_rome(self, state: Campaign) -> bool:
        return bool(state.table)

    def battle(self, state: Campaign) -> Battle | None:
        """The rebel's death, or a result typed in, leaves a battle that will never end."""
        return state.battle if state.table or (state.battle and state.battle.ending) else None

    def seat(self, state: Campaign, side: Any) -> Any:
        return state.player(side) if isinstance(side, Side) else side

    def opens_aside(self, history: AnyHistory) -> bool:
        """Until the first order is given, the players may be away at a real table."""
        return all(any(isinstance(event, Mustered) for event in step.events) for step in history.played[-1:])

    def name(self, state: Campaign) -> str:
        return state.settings.name


ADAPTERS: dict[type, Adapter] = {Battle: Adapter(), Rome: RomeAdapter(), Campaign: CampaignAdapter()}
"""By the type of the game's state."""


def adapter_for(state: object) -> Adapter:
    return ADAPTERS[type(state)]


def _deputise(campaign: Campaign, seed: int) -> list[Any]:
    history: AnyHistory = History(CAMPAIGN, campaign, seed)
    for step in play_on(history, dict.fromkeys(campaign.sides, CAMPAIGN_PLAYERS["normal"])):
        if not step.state.table or history.cursor == STRETCH:
            break
    return [step.action for step in history.steps]


def decide(player: str, state: object, seed: int) -> Any:
    if player == DEPUTY and isinstance(state, Campaign):
        return _deputise(state, seed)
    if player == ADVISER and isinstance(state, Battle):
        return hint(state, seed)
    return adapter_for(state).decide(player, state, seed)
