"""Losses, and the closing report: who holds Rome and why, and how the dice fell."""

from typing import Any

from msgspec import Struct

from siege.battle.events import Event
from siege.battle.forces import Side
from siege.battle.state import Battle, Ending
from siege.battle.victory import Losses, losses
from siege.game.history import History
from siege.simulate.luck import AVERAGE_DIE, Luck, luck
from siege.words.names import capitalised, counted, joined

REASONS = {
    Ending.DEFENDER_DEFEATED: "the defending army is broken",
    Ending.WORKS_TAKEN: "every bastion and gate is taken",
    Ending.ATTACKER_DEFEATED: "the attacking army is broken",
    Ending.CALLED_OFF: "the assault is called off",
    Ending.NIGHTFALL: "night has fallen on the assault",
}


class SideReport(Struct, frozen=True):
    side: Side
    name: str
    losses: str
    luck: str


class Report(Struct, frozen=True):
    """`rule` is the id of the rule that ended the battle, and `sides` the attacker and then the defender."""

    winner: Side
    headline: str
    holder: str
    why: str
    rule: str
    sides: tuple[SideReport, ...]


def headline(ending: Ending) -> str:
    return "Rome falls" if ending.winner is Side.ATTACKER else "Rome holds"


def verdict(ending: Ending) -> str:
    return f"{headline(ending)}: {REASONS[ending]}."


def losses_line(battle: Battle, side: Side, command: int = 0) -> str:
    """Such as `Lost 3 of 4: 1 element and 2 for lost posts`."""
    lost = losses(battle, side, command)
    line = f"Lost {lost.total} of {lost.limit}"
    return f"{line}: {_itemised(lost)}" if lost.camp or lost.posts or lost.general else line


def _itemised(lost: Losses) -> str:
    elements = counted(lost.elements, "element") + (" (the general too)" if lost.general else "")
    parts = ((lost.elements, elements), (lost.camp, f"{lost.camp} for the camp"))
    return joined([words for count, words in (*parts, (lost.posts, f"{lost.posts} for lost posts")) if count])


def luck_line(found: Luck) -> str:
    parts = []
    if found.fights:
        rolls = counted(found.fights, "combat roll")
        parts.append(f"won {found.won} of {rolls} where the odds gave {found.expected:.1f}")
    if found.pip_dice:
        parts.append(f"averaged {found.pips / found.pip_dice:.1f} PIPs against {AVERAGE_DIE}")
    if not parts:
        return "Rolled no dice."
    word = "lucky" if found.swing > 0 else "unlucky"
    grade = "Average luck" if abs(found.swing) < 1 else capitalised(word) if abs(found.swing) < 2 else f"Very {word}"
    return f"{grade}: {', and '.join(parts)}."


def report(history: History[Battle, Any, Event]) -> Report:
    """For a battle that is over at the history's cursor."""
    battle = history.state
    ending = battle.ending
    assert ending is not None
    events = [event for step in history.played for event in step.events]
    sides = tuple(
        SideReport(
            side,
            battle.army(side).name,
            _final_losses(losses(battle, side)),
            luck_line(luck(battle.position, events, side)),
        )
        for side in Side
    )
    holder = f"The city {'passes to' if ending.winner is Side.ATTACKER else 'stays with'} the {ending.winner}"
    holder += f": {battle.army(ending.winner).name}."
    return Report(ending.winner, headline(ending), holder, _why(battle, ending), ending.rule, sides)


def _final_losses(lost: Losses) -> str:
    return f"Lost {_itemised(lost) or 'nothing'}, against a breaking point of {lost.limit}."


def _why(battle: Battle, ending: Ending) -> str:
    bound, loser = battle.bound.number, ending.winner.enemy
    if ending is Ending.NIGHTFALL:
        return f"Night fell after {counted(bound, 'bound')} each, with the defending army unbeaten."
    if ending is Ending.CALLED_OFF:
        return f"The attacker called off the assault in bound {bound}."
    if ending is Ending.WORKS_TAKEN:
        return f"The attacker controlled every bastion and gate at the end of the defender's bound {bound}."
    if not battle.position.army(loser):
        return f"The {loser} had no element left in bound {bound}."
    lost, other = losses(battle, loser), losses(battle, ending.winner)
    cause = "reached its breaking point" if lost.total >= lost.limit else "lost its general"
    return (
        f"In bound {bound} the {loser} had {cause}, with losses of {lost.total} to the {ending.winner}'s {other.total}."
    )
