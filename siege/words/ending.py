"""Losses, and the closing report: who holds Rome and why, and how the dice fell."""

from typing import Any

from msgspec import Struct

from siege.battle.events import Event
from siege.battle.forces import Side
from siege.battle.state import Battle, Ending
from siege.battle.victory import Losses, losses, standing
from siege.game.history import History
from siege.simulate.luck import AVERAGE_DIE, Luck, luck
from siege.words.phrases import capitalised, counted, joined
from siege.words.turning import TurningPoint, turning_points

REASONS = {
    Ending.DEFENDER_DEFEATED: "the defending army is broken",
    Ending.WORKS_TAKEN: "every bastion and gate is taken",
    Ending.ATTACKER_DEFEATED: "the attacking army is broken",
    Ending.CALLED_OFF: "the attack is called off",
    Ending.NIGHTFALL: "night has fallen",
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
    turning: tuple[TurningPoint, ...] = ()


def headline(winner: Side, field: bool = False) -> str:
    if field:
        return f"The {winner} holds the field"
    return "Rome falls" if winner is Side.ATTACKER else "Rome holds"


def verdict(ending: Ending, field: bool = False) -> str:
    return f"{headline(ending.winner, field)}: {REASONS[ending]}."


def battle_headline(winner: Side, field: bool) -> str:
    """Of one battle, which may not settle who holds Rome."""
    return headline(winner, True) if field else f"The assault {'succeeds' if winner is Side.ATTACKER else 'fails'}"


def holder(winner: Side, name: str) -> str:
    return f"The city {'passes to' if winner is Side.ATTACKER else 'stays with'} the {winner}: {name}."


def losses_line(battle: Battle, side: Side, command: int = 0) -> str:
    """Such as `Lost 3 of 4: 1 element and 2 for lost posts`."""
    lost = losses(battle, side, command)
    line = (
        f"Lost {lost.total} of {lost.limit}" if lost.total <= lost.limit else f"Lost {lost.total}, limit {lost.limit}"
    )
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
    assert battle.ending is not None
    winner, field = battle.ending.winner, battle.position.ground.is_field
    told = [(battle.position, event) for step in history.played for event in step.events]
    sides = tuple(
        SideReport(side, battle.army(side).name, final_losses(battle, side), luck_line(luck(told, side)))
        for side in Side
    )
    name = battle.army(winner).name
    return Report(
        winner,
        headline(winner, field),
        f"{name} win." if field else holder(winner, name),
        why(battle),
        rule_of(battle),
        sides,
        turning_points(history),
    )


def rule_of(battle: Battle) -> str:
    """The id of the rule that ended it."""
    assert battle.ending is not None
    if battle.ending in (Ending.ATTACKER_DEFEATED, Ending.DEFENDER_DEFEATED) and battle.is_big:
        return "big-battle"
    return "under-the-walls" if battle.position.ground.is_field else battle.ending.rule


def standing_line(battle: Battle, side: Side) -> str:
    """For a big battle, such as `14 of 18 lost or demoralised`."""
    army = standing(battle, side)
    return f"{army.gone} of {army.half} lost or demoralised"


def final_losses(battle: Battle, side: Side) -> str:
    if battle.is_big:
        army = standing(battle, side)
        return f"{counted(army.gone, 'element')} lost or demoralised, against a breaking point of {army.half}."
    lost = losses(battle, side)
    return f"Lost {_itemised(lost) or 'nothing'}, against a breaking point of {lost.limit}."


def why(battle: Battle) -> str:
    ending = battle.ending
    assert ending is not None
    bound, loser = battle.bound.number, ending.winner.enemy
    if ending is Ending.NIGHTFALL:
        return f"Night fell after {counted(bound, 'bound')} each, with the defending army unbeaten."
    if ending is Ending.CALLED_OFF:
        return f"The attacker called off the attack in bound {bound}."
    if ending is Ending.WORKS_TAKEN:
        return f"The attacker controlled every bastion and gate at the end of the defender's bound {bound}."
    if not battle.position.army(loser):
        return f"The {loser} had no element left in bound {bound}."
    if battle.is_big:
        army = standing(battle, loser)
        cause = "half of its army" if army.gone >= army.half else "its commander in chief's command"
        cause, totals = f"{cause} lost or demoralised", (army.total, standing(battle, ending.winner).total)
    else:
        lost = losses(battle, loser)
        cause = "reached its breaking point" if lost.total >= lost.limit else "lost its general"
        totals = lost.total, losses(battle, ending.winner).total
    return f"In bound {bound} the {loser} had {cause}, with losses of {totals[0]} to the {ending.winner}'s {totals[1]}."
