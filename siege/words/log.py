"""A sentence for everything that happens in a battle."""

from typing import assert_never

from siege.battle import events
from siege.battle.events import Event, How, Result
from siege.battle.forces import Fate
from siege.battle.position import Position
from siege.battle.posts import is_shut_gate
from siege.battle.state import Battle
from siege.rulebook import rule
from siege.words.ending import REASONS, battle_headline
from siege.words.fights import capture_words, fight_title, is_beaten_off, loss_words, outcomes_line
from siege.words.names import civilians_name, element_name, post_name
from siege.words.phrases import capitalised, counted, joined
from siege.words.umpire import change_words

_VERBS = {
    How.MOVES: "moves",
    How.BREAKS_OFF: "breaks off",
    How.TURNS: "turns to face",
    How.RECOILS: "recoils",
    How.PUSHED: "is pushed back",
    How.FLEES: "flees",
    How.FOLLOWS_UP: "follows up",
    How.DRIVEN_DOWN: "is driven down",
    How.STORMS_IN: "storms",
}


def sentence(before: Battle, event: Event) -> str:
    """`before` is the battle as it stood before the step that the event is part of."""
    position = before.position
    match event:
        case events.Deployed(side):
            return f"The {side} has deployed."
        case events.BoundBegan(number, side):
            return f"Bound {number} of {before.options.nightfall}: {before.army(side).name}."
        case events.PipsRolled(side, pips):
            if len(pips) == 1:
                return f"The {side} rolls {counted(pips[0], 'PIP')}."
            return f"The {side} rolls {joined([str(die) for die in pips])} for PIPs."
        case events.Ordered():
            return _ordered(position, event)
        case events.Moved():
            return _moved(position, event)
        case events.Held(elements):
            who = element_name(position, elements[0]) if len(elements) == 1 else f"a group of {len(elements)}"
            return f"The {position.elements[elements[0]].side} spends 1 PIP to hold {who} in place."
        case events.Demoralised(side, command):
            return f"Command {command + 1} of the {side} is demoralised."
        case events.Attacked(element, post):
            return f"{_subject(position, element)} begins to storm {post_name(position, post)}."
        case events.Fought():
            return _fought(position, event)
        case events.Lost(_, _, fate, cause):
            why = "" if cause == "outcomes" or fate is Fate.FLED else f" (rule: {rule(cause).title})"
            return f"{capitalised(loss_words(position, event))}{why}."
        case events.CiviliansLost(post, surrendered):
            who = capitalised(civilians_name(position, post))
            return f"{who} of {post_name(position, post)} {'surrender' if surrendered else 'are cut down'}."
        case events.Captured(post):
            gate = ", and the gate stands open" if is_shut_gate(position, post) else ""
            return f"{capitalised(capture_words(position, event))}{gate}."
        case events.Ended(ending):
            return f"{battle_headline(ending.winner, position.ground.is_field)}: {REASONS[ending]}."
        case events.Umpired(change):
            return change_words(position, change)
        case _:
            assert_never(event)


def _subject(position: Position, element: int) -> str:
    return capitalised(element_name(position, element))


def _ordered(position: Position, event: events.Ordered) -> str:
    side = position.elements[event.elements[0]].side
    what = "one element" if len(event.elements) == 1 else f"a group of {len(event.elements)}"
    extras = joined([f"{cost.value} for {cost.label}" for cost in event.costs[1:]])
    spent = counted(sum(cost.value for cost in event.costs), "PIP")
    return f"The {side} spends {spent} on {what}{f', including {extras}' if extras else ''}."


def _moved(position: Position, event: events.Moved) -> str:
    words = [_subject(position, event.element), _VERBS[event.how]]
    if isinstance(event.start, int) and event.how is not How.STORMS_IN:
        words.append(f"from {post_name(position, event.start)}")
    if event.gate is not None:
        words.append(f"through {post_name(position, event.gate)}")
    if isinstance(event.end, int):
        words.append("to" if isinstance(event.start, int) and event.how is How.MOVES else "into")
        words.append(post_name(position, event.end))
    return " ".join(words) + "."


def _fought(position: Position, event: events.Fought) -> str:
    """The events that follow say who recoils or falls, so this says it only where none will."""
    fight, (outcome, other_outcome) = event.fight, event.outcomes
    own, theirs = (
        f"{total.factor} + {die} = {total.factor + die}" for total, die in zip(event.sums, event.dice, strict=True)
    )
    totals = f"{fight_title(position, fight)}: {own} against {theirs}."
    if event.result is Result.EQUAL or outcome is other_outcome or is_beaten_off(position, fight, outcome):
        return f"{totals} {outcomes_line(position, fight, event.outcomes)}"
    side = position.elements[fight.element].side
    winner = side if event.result in (Result.DOUBLES, Result.BEATS) else side.enemy
    return f"{totals} The {winner} wins{' by a double' if event.result in (Result.DOUBLES, Result.DOUBLED) else ''}."
