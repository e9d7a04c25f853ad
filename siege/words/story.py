"""Any game as a story: its sentences, and the battles and bounds that it falls into."""

from typing import Any, NamedTuple

from siege.battle.events import Event as BattleEvent
from siege.battle.state import Battle
from siege.campaign.events import CampaignEvent
from siege.campaign.state import Campaign
from siege.game.history import History
from siege.rome.state import Rome, battle_in
from siege.words import banner, log
from siege.words import campaign as campaign_words
from siege.words import round as round_words

AnyHistory = History[Any, Any, Any]


def sentence(before: Any, event: Any) -> str:
    """`before` is the game as it stood before the step that the event is part of."""
    if isinstance(event, CampaignEvent):
        return campaign_words.sentence(before, event)
    if isinstance(event, BattleEvent) and (battle := battle_in(before)):
        return log.sentence(battle, event)
    rome: Any = before.rome if isinstance(before, Campaign) else before
    return round_words.sentence(rome, event)


def sentences(history: AnyHistory) -> list[str]:
    """One for each event so far."""
    return [sentence(history.state_after(n), event) for n, step in enumerate(history.played) for event in step.events]


def heading(state: Any) -> str:
    if isinstance(state, Campaign):
        return round_words.heading(state.table) if state.table else campaign_words.heading(state)
    return round_words.heading(state) if isinstance(state, Rome) else banner.heading(state)


class Moment(NamedTuple):
    """The latest table that has been laid, and which of the game's battles it is, from 1."""

    battle: Battle | None
    number: int

    @property
    def bound(self) -> int:
        return self.battle.bound.number if self.battle else 0

    @property
    def turn(self) -> object:
        """The same all through one side's bound."""
        return self.number, self.bound, self.battle and self.battle.bound.side


def moments(history: AnyHistory) -> list[Moment]:
    """One for the first state, and one after each step played."""
    found, last = [], Moment(None, 0)
    for steps in range(history.cursor + 1):
        if battle := battle_in(history.state_after(steps)):
            fresh = last.battle is None or battle.bound.number < last.bound
            last = Moment(battle, last.number + fresh)
        found.append(last)
    return found


def span(story: list[Moment], battle: int, first: int, last: int) -> range:
    """The steps in both sides' bounds of those numbers, in that battle."""
    steps = [
        step
        for step, moment in enumerate(story[:-1])
        if moment.number == battle and first <= moment.bound <= last and moment.battle and not moment.battle.ending
    ]
    return range(steps[0], steps[-1] + 1) if steps else range(0)


def bounds(story: list[Moment]) -> dict[int, int]:
    """How many bounds were begun, in each battle that had any."""
    return {moment.number: moment.bound for moment in story[:-1] if moment.bound}
