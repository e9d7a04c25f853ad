"""The few moments on which a game turned."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from siege.battle import events
from siege.battle.events import Outcome, Result
from siege.battle.odds import ROLLS, chances
from siege.battle.state import Battle
from siege.game.history import History
from siege.rome.events import Blockaded, MobRose, Pursued
from siege.rome.state import battle_in
from siege.words.fights import capture_words, loss_words
from siege.words.names import element_name, opponent_name
from siege.works.posts import Kind

MOST = 5
LONG_ODDS = 6
"""Rolls of 36. To destroy an enemy on so few, or fewer, is an upset."""

_WINS = (Result.BEATS, Result.DOUBLES)


class TurningPoint(Struct, frozen=True):
    """`step` counts those played before it."""

    step: int
    words: str


class _News(NamedTuple):
    """Each further piece of news of a `kind` weighs half as much as the last."""

    kind: str
    weight: float
    words: str


def turning_points(history: History[Any, Any, Any]) -> tuple[TurningPoint, ...]:
    """The weightiest, in the order in which they happened."""
    weighed: list[tuple[float, TurningPoint]] = []
    seen: Counter[str] = Counter()
    for number, step in enumerate(history.played):
        battle = battle_in(history.state_after(number))
        news = [each for event in step.events for each in _news(battle, event)]
        if news:
            best = max(news, key=lambda each: each.weight / 2 ** seen[each.kind])
            weighed.append((best.weight / 2 ** seen[best.kind], TurningPoint(number, best.words)))
            seen.update({each.kind for each in news})
    chosen = sorted(weighed, key=lambda each: -each[0])[:MOST]
    return tuple(sorted((point for _, point in chosen), key=lambda point: point.step))


def _news(battle: Battle | None, event: object) -> Iterator[_News]:
    match event:
        case Pursued(pursuit, _, falls):
            result = "gets into the city" if falls else "finds the gates shut"
            yield _News("pursuit", 12, f"The pursuit {result}, with {pursuit.falls} chances in {ROLLS}.")
        case Blockaded(round=1):
            yield _News("blockade", 9, "The grain is cut off.")
        case MobRose():
            yield _News("mob", 4, "The mob joins the defence.")
        case _ if battle:
            when = f"{'Field, bound' if battle.position.ground.is_field else 'Bound'} {battle.bound.number}"
            yield from (each._replace(words=f"{when}: {each.words}.") for each in _battle_news(battle, event))


def _battle_news(battle: Battle, event: object) -> Iterator[_News]:
    position = battle.position
    match event:
        case events.Captured(post, side):
            strong = position.posts[post].kind is not Kind.WALL
            yield _News(f"{side} {strong}", 10 if strong else 5, capture_words(position, event))
        case events.Lost(element):
            kind, weight = ("general", 11) if position.elements[element].general else ("loss", 3)
            yield _News(kind, weight, loss_words(position, event))
        case events.Demoralised(side, command):
            yield _News("command", 11, f"the {side}'s command {command + 1} is demoralised")
        case events.Fought(fight, sums, _, result, outcomes) if Outcome.DESTROYED in outcomes:
            order = 1 if result in _WINS else -1
            winner, loser = (element_name(position, fight.element), opponent_name(position, fight))[::order]
            mine, theirs = sums[::order]
            rolls = sum(count for each, count in chances(mine.factor, theirs.factor) if each in _WINS)
            if result is not Result.EQUAL and rolls <= LONG_ODDS:
                yield _News("upset", 12 - rolls, f"at odds of {rolls} in {ROLLS}, {loser} lost to {winner}")
        case events.Ended(ending) if position.ground.is_field:
            yield _News("field", 8, f"the {ending.winner} holds the field")
