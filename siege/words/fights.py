"""A fight in words: its title, its sums and what comes of it."""

from siege.battle.events import Captured, Lost, Outcome, Result, Sum
from siege.battle.forces import Fate, Side
from siege.battle.position import Position
from siege.battle.state import Fight
from siege.game.terms import Modifier
from siege.words.names import element_name, opponent_name, post_name
from siege.words.phrases import capitalised, signed

_RESULTS = {
    Result.DOUBLES: "doubles",
    Result.BEATS: "beats",
    Result.EQUAL: "equals",
    Result.BEATEN: "is beaten",
    Result.DOUBLED: "is doubled",
}
_OUTCOMES = {
    Outcome.NOTHING: "stands",
    Outcome.RECOILS: "recoils",
    Outcome.FLEES: "flees",
    Outcome.DESTROYED: "is destroyed",
}


def modifier_line(modifier: Modifier) -> str:
    return f"{signed(modifier.value)} {modifier.label}"


def sum_lines(total: Sum, die: int | None = None) -> list[str]:
    """A line for each modifier in order, then the die if it has been rolled, and last what they come to."""
    lines = [modifier_line(modifier) for modifier in total.modifiers]
    if die is None:
        return [*lines, f"= {total.factor} and a die"]
    return [*lines, f"{signed(die)} on the die", f"= {total.factor + die}"]


def fight_title(position: Position, fight: Fight) -> str:
    element, opponent = capitalised(element_name(position, fight.element)), opponent_name(position, fight)
    if fight.shot:
        verb = "trades shots with" if fight.answered_by else "shoots at"
    else:
        verb = "fights" if fight.post is None else "attacks"
    if fight.post is not None and fight.opponent is None and not position.holds[fight.post].civilians:
        return f"{element} {verb} {post_name(position, fight.post)}, which is empty"
    where = "" if fight.post is None else f" at {post_name(position, fight.post)}"
    return f"{element} {verb} {opponent}{where}"


def result_words(result: Result) -> str:
    """Said of the fight's element."""
    return _RESULTS[result]


def outcome_words(outcome: Outcome) -> str:
    """Said of one element."""
    return _OUTCOMES[outcome]


def is_beaten_off(position: Position, fight: Fight, outcome: Outcome) -> bool:
    """An attack along the wall that fails leaves the assailant where it was."""
    along = position.elements[fight.element].post is not None and not fight.shot
    return along and outcome in (Outcome.RECOILS, Outcome.FLEES)


def outcomes_line(position: Position, fight: Fight, outcomes: tuple[Outcome, Outcome]) -> str:
    """What becomes of both sides, as one sentence, in the position in which the fight is fought."""
    own, theirs = outcomes
    parts = []
    if own is not Outcome.NOTHING:
        words = "is beaten off" if is_beaten_off(position, fight, own) else _OUTCOMES[own]
        parts.append(f"{element_name(position, fight.element)} {words}")
    if theirs is not Outcome.NOTHING:
        parts.append(f"{opponent_name(position, fight)} {_opponent_outcome(position, fight, theirs)}")
    return capitalised(", and ".join(parts) or "no result") + "."


def _opponent_outcome(position: Position, fight: Fight, outcome: Outcome) -> str:
    if fight.post is None:
        return _OUTCOMES[outcome]
    if fight.opponent is None:
        return "are overcome" if position.holds[fight.post].civilians else "is taken"
    return _OUTCOMES[outcome] if outcome is Outcome.DESTROYED else "is driven down"


def loss_words(position: Position, event: Lost) -> str:
    where = f" in {post_name(position, event.place)}" if isinstance(event.place, int) else ""
    what = "flees off the table" if event.fate is Fate.FLED else f"is destroyed{where}"
    return f"{element_name(position, event.element)} {what}"


def capture_words(position: Position, event: Captured) -> str:
    own = (position.camp_side(event.post) or Side.DEFENDER) is event.side
    return f"the {event.side} {'retakes' if own else 'takes'} {post_name(position, event.post)}"
