"""The closing report of the whole fight for Rome."""

from collections.abc import Iterator
from typing import Any

from siege.battle.events import Event as BattleEvent
from siege.battle.forces import Side
from siege.battle.state import Battle
from siege.game.history import History
from siege.rome.events import Event, RomeEvent
from siege.rome.honours import Honour, honour
from siege.rome.state import Fall, Rome
from siege.simulate.luck import luck
from siege.words import ending
from siege.words.ending import Report, SideReport
from siege.words.phrases import capitalised, counted
from siege.words.round import REASONS
from siege.words.turning import turning_points

HONOURS = {
    Honour.TRIUMPH: "a triumph",
    Honour.OVATION: "an ovation",
    Honour.VICTORY: "a bare victory",
    Honour.INFAMY: "a victory that Rome will curse",
}


def _told(history: History[Rome, Any, Event]) -> Iterator[tuple[Battle, BattleEvent]]:
    for number, step in enumerate(history.played):
        battle = history.state_after(number).battle
        yield from ((battle, event) for event in step.events if battle and not isinstance(event, RomeEvent))


def report(history: History[Rome, Any, Event]) -> Report:
    """For a game whose ending is known at the history's cursor."""
    rome = history.state
    fall, last = rome.ending, rome.battle
    assert fall
    decisive = last if last and (rome.how != fall or fall is Fall.DRIVEN_OFF) else None
    told = [(battle.position, event) for battle, event in _told(history)]
    sides = tuple(
        SideReport(
            side,
            rome.roster(side).name,
            ending.final_losses(decisive, side)
            if decisive
            else f"{counted(len(rome.roster(side).units), 'element')} left.",
            ending.luck_line(luck(told, side)),
        )
        for side in Side
    )
    why = ending.why(decisive) if decisive else f"In round {rome.round}, {REASONS[fall]}."
    rule = ending.rule_of(decisive) if decisive else fall.rule
    holder = ending.holder(fall.winner, rome.roster(fall.winner).name)
    holder = " ".join([holder, *_consequences(rome, fall)])
    return Report(fall.winner, ending.headline(fall.winner), holder, why, rule, sides, turning_points(history))


def _consequences(rome: Rome, fall: Fall) -> Iterator[str]:
    if rome.terms.rebel:
        yield "The revolution holds Rome." if rome.terms.rebel is fall.winner else "The revolt is crushed."
    if rome.plunder and (grade := honour(rome)):
        yield f"{capitalised(rome.plunder)} leaves {rome.loot} loot and {rome.prestige} prestige: {HONOURS[grade]}."
