"""A learner's attempt at one page: which tasks are done, and whether the rest still can be.

Both are read afresh from the game as it stands, so undoing a move undoes what it achieved or spoiled.
"""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from siege.battle.actions import Action, Move
from siege.battle.choices import sensible_moves
from siege.battle.engagement import in_close_combat
from siege.battle.events import Event, Fought
from siege.battle.forces import Element, Side
from siege.battle.play import BATTLE, apply
from siege.battle.state import Battle, Ordering
from siege.game.history import History, Step
from siege.game.terms import Chance, Refusal, Roll
from siege.lessons.course import Page
from siege.lessons.goals import IN_THE_ROUND, Deed, Goal, is_met
from siege.lessons.staging import Staged
from siege.rome import actions as round_actions
from siege.rome import events as round_events
from siege.rome.play import ROME
from siege.rome.state import Course, Naming, Plunder, Plundering, Resolving, Rome, Starving
from siege.table.shapes import Point
from siege.words.ending import verdict
from siege.words.fights import outcomes_line
from siege.words.names import element_name
from siege.words.phrases import capitalised
from siege.words.round import COURSES
from siege.works.layout import Layout
from siege.works.placement import check


class Attempt(Protocol):
    @property
    def done(self) -> Sequence[bool]:
        """For each task."""

    @property
    def obstacle(self) -> str:
        """Why what is left can no longer be done; or nothing."""


def _turn(battle: Battle) -> int:
    return 2 * battle.bound.number + (battle.bound.side is Side.DEFENDER)


class BattleAttempt:
    """The learner has so many `bounds` to meet the goals, and must hold a post through the enemy's reply to them."""

    def __init__(self, history: History[Battle, Action, Event], goals: Sequence[Goal], bounds: int = 1) -> None:
        self.history, self.goals, self.bounds = history, tuple(goals), bounds
        holding = any(goal.deed is Deed.HOLD for goal in goals)
        self._last_turn = _turn(history.first) + 2 * (bounds - 1) + holding
        self._judged: tuple[Battle, tuple[bool, ...], str] | None = None

    @classmethod
    def at(cls, page: Page, staged: Staged) -> "BattleAttempt":
        """It opens with the PIP die rolled, as a bound does."""
        battle = staged.battle
        history = History(BATTLE, replace(battle, bound=replace(battle.bound, pips=()), waiting=Chance(1)), 0)
        history.play(Roll((page.pips,)))
        return cls(history, [task.goal(staged) for task in page.task])

    def _is_past(self, battle: Battle) -> bool:
        return battle.ending is not None or _turn(battle) > self._last_turn

    @property
    def time_is_up(self) -> bool:
        """Nothing more is played after this."""
        return self._is_past(self.history.state)

    @property
    def done(self) -> tuple[bool, ...]:
        return self._judge()[1]

    @property
    def obstacle(self) -> str:
        return self._judge()[2]

    def _judge(self) -> tuple[Battle, tuple[bool, ...], str]:
        battle, played = self.history.state, self.history.played
        if not self._judged or self._judged[0] is not battle:
            done = tuple(any(is_met(goal, step, self._is_past(step.state)) for step in played) for goal in self.goals)
            reasons = (self._out_of_reach(battle, goal) for goal, met in zip(self.goals, done, strict=True) if not met)
            self._judged = battle, done, next(filter(None, reasons), "")
        return self._judged

    def _out_of_reach(self, battle: Battle, goal: Goal) -> str:
        if battle.ending:
            return f"The battle is over. {verdict(battle.ending, battle.position.ground.is_field)}"
        if self.bounds > 1 or not goal.deed.is_an_order:
            return self._too_late() if self.time_is_up else ""
        if self.time_is_up or not isinstance(battle.waiting, Ordering):
            return "You ended your moves before making the one that was asked for."
        if not any(battle.bound.pips):
            return "Your PIPs are spent, and the task needs another move."
        element = None if goal.element is None else battle.position.elements[goal.element]
        if element and element.id in battle.bound.moved and not _can_still(battle, goal, element):
            why = "is in close combat" if in_close_combat(battle.position, element) else "has had its move"
            return f"{capitalised(element_name(battle.position, element.id))} {why}, and cannot get there now."
        return ""

    def _too_late(self) -> str:
        if self.bounds > 1:
            return f"Your {self.bounds} bounds are over, and it was not done."
        history = self.history
        fights = [
            outcomes_line(history.state_after(number).position, event.fight, event.outcomes)
            for number, step in enumerate(history.played)
            for event in step.events
            if isinstance(event, Fought)
        ]
        how = f"The last fight: {fights[-1]}" if fights else "Nobody was in contact, so there was no fight."
        return f"Your bound is over, and it was not done. {how}"


def _can_still(battle: Battle, goal: Goal, element: Element) -> bool:
    def meets(move: Move) -> bool:
        outcome = apply(battle, move)
        return not isinstance(outcome, Refusal) and is_met(goal, Step(move, outcome[1], outcome[0]))

    return any(map(meets, sensible_moves(battle.position, element)))


class SitingAttempt:
    """A bastion can always be moved again, so the goal is never out of reach."""

    obstacle = ""

    def __init__(self, page: Page, layout: Layout) -> None:
        self.verdict = check(layout)
        self._tasks = len(page.task)

    def move(self, bastion: int, centre: Point) -> None:
        self.verdict = check(self.verdict.layout.placed(bastion, centre))

    @property
    def done(self) -> tuple[bool, ...]:
        return (self.verdict.legal,) * self._tasks


class RoundAttempt:
    """The learner is the attacker. The defender takes the first choice that it is offered."""

    def __init__(self, page: Page, rome: Rome) -> None:
        self.page = page
        self.history: History[Rome, round_actions.Action, round_events.Event] = History(ROME, rome, 0)
        self._choices_made = 0

    @property
    def choices(self) -> dict[str, round_actions.Action]:
        """What the learner may do now, by name."""
        waiting = None if self.obstacle or all(self.done) else self.history.state.waiting
        if isinstance(waiting, Chance):
            return {"Roll for the pursuit": Roll(self.page.dice[0]) if self.page.dice else self.history.roll(waiting)}
        if isinstance(waiting, Resolving):
            return {COURSES[course]: round_actions.Resolve(course) for course in Course}
        if isinstance(waiting, Plundering):
            names = {Plunder.SACK: "Sack the city", Plunder.PROSCRIPTION: "Proscribe the losers"}
            return {name: round_actions.Despoil(plunder) for plunder, name in names.items()}
        return {}

    def choose(self, name: str) -> None:
        self.history.play(self.choices[name])
        self._choices_made += 1
        while isinstance(waiting := self.history.state.waiting, Naming | Starving):
            self.history.play(round_actions.Pick(waiting.units[0]))

    @property
    def _events(self) -> list[Any]:
        return [event for step in self.history.played for event in step.events]

    @property
    def done(self) -> tuple[bool, ...]:
        return tuple(any(isinstance(e, IN_THE_ROUND[task.deed]) for e in self._events) for task in self.page.task)

    @property
    def obstacle(self) -> str:
        if all(self.done):
            return ""
        courses = [event.course for event in self._events if isinstance(event, round_events.Resolved)]
        if courses:
            return f"You chose to {COURSES[courses[-1]].lower()}, and there is one choice to a round."
        return "The game has moved on past it." if self._choices_made > sum(self.done) else ""
