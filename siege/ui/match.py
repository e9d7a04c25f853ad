"""A game being played: who decides what, what happens by itself, and what can be taken back."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from siege.ai.deploying import good_deployment
from siege.battle.actions import Action
from siege.battle.events import Event, PipsRolled
from siege.battle.forces import Side
from siege.battle.state import Battle, Deploying
from siege.files.autosave import Autosave
from siege.files.saves import HUMAN
from siege.game.history import PlayerError, Step
from siege.game.terms import Chance, Decision, Drawn, Lot, Over, Refusal, Roll, State
from siege.reading import InputError
from siege.rome.state import Laying
from siege.ui.games import adapter_for
from siege.ui.news import News, topics
from siege.ui.thinker import Thinker
from siege.words.story import AnyHistory

BattleStep = Step[Battle, Action, Event]


def last_pip_dice(steps: Sequence[BattleStep]) -> tuple[int, ...]:
    events = (event for step in reversed(steps) for event in step.events)
    return next((event.pips for event in events if isinstance(event, PipsRolled)), ())


class Match:
    """Any game that has an adapter. `players` names who takes each of its seats.

    `news` is what has yet to be shown of the steps between battles. `saved` is the state last saved under `name`, and
    `unsaved` says why the last autosave failed, if it did. `aside` asks for the game's own screen, even at Rome.
    `trying` is the action that the rules have in hand, for the report if they fail on it.
    """

    takes_real_dice = True
    teaches = False
    """Whether every combat waits for the player, whatever the settings."""

    def __init__(self, history: AnyHistory, players: Mapping[Any, str], resumed: Path | None = None) -> None:
        self.history, self.game = history, adapter_for(history.first)
        self.players: dict[Any, str] = dict(players)
        self.unsaved: InputError | None = None
        self.warned = False
        self.trying: Any = None
        self.news: list[News] = []
        self._autosave = Autosave(history, resumed)
        if not history.steps and (opening := self.game.opening(history.first)):
            step = history.play(opening)
            assert not isinstance(step, Refusal)
            self._note(history.first, step, by_a_human=True)
        elif resumed and history.steps and not history.can_redo and not self.is_over:
            # A save does not say whether its last news was read.
            before = history.state_after(history.cursor - 1)
            self._note(before, history.steps[-1], self.is_for_a_human(before))
        self.saved, self.name = self.state, self.game.name(self.state)
        self.aside = self.game.opens_aside(history)

    @property
    def state(self) -> Any:
        return self.history.state

    @property
    def battle(self) -> Battle:
        """The one being fought, or else the latest; or the next, if its opening has just been undone."""
        history = self.history
        nearest = chain(range(history.cursor, -1, -1), range(history.cursor + 1, len(history.steps) + 1))
        return next(battle for steps in nearest if (battle := self.game.battle(history.state_after(steps))))

    @property
    def is_fighting(self) -> bool:
        battle = self.game.battle(self.state)
        return bool(battle and not battle.ending)

    @property
    def is_over(self) -> bool:
        return isinstance(self.state.waiting, Over)

    @property
    def has_human(self) -> bool:
        return HUMAN in self.players.values()

    def player(self, side: Any) -> str:
        """Who plays that side of the battle, or of one of the game's own decisions."""
        return self.players[self.game.seat(self.state, side)]

    def _awaits_an_offer(self, state: State) -> bool:
        battle = state if isinstance(state, Battle) else self.game.battle(state)
        return bool(battle and isinstance(battle.waiting, Deploying) and not battle.position.army(battle.waiting.side))

    def is_for_a_human(self, state: Any) -> bool:
        """`state` is one of the game's, or its present battle."""
        waiting, outer = state.waiting, self.state if isinstance(state, Battle) else state
        is_theirs = isinstance(waiting, Decision) and self.players[self.game.seat(outer, waiting.side)] == HUMAN
        return is_theirs and not self._awaits_an_offer(state)

    def play(self, action: Any) -> BattleStep | Refusal:
        before = self.state
        self.trying = action
        step = self.history.play(action)
        self.trying = None
        if not isinstance(step, Refusal):
            self._note(before, step, self.is_for_a_human(before))
            self.keep()
        return step

    def _note(self, state: Any, step: BattleStep, by_a_human: bool) -> None:
        before, after = self.game.rome(state), self.game.rome(step.state)
        if before and after and self.game.is_at_rome(state):
            found = topics(before, after, step, by_a_human)
            self.news += [News(topic, before, after, step, self.history.cursor - 1) for topic in found]

    def play_on(self, thinker: Thinker) -> BattleStep | None:
        """Roll or draw, offer a deployment, or take a computer's action if it has one ready. Raises `PlayerError`."""
        state, history = self.state, self.history
        waiting = state.waiting
        action: Any = None
        if isinstance(waiting, Chance):
            action = history.roll(waiting)
        elif isinstance(waiting, Lot):
            action = history.draw(waiting)
        elif isinstance(waiting, Decision) and (name := self.player(waiting.side)) != HUMAN:
            try:
                action = thinker.answer(name, state, history.player_seed)
            except Exception as error:
                raise PlayerError(f"The player {name!r} failed: {error!r}") from error
        elif self._awaits_an_offer(state):
            action = good_deployment(self.battle, history.player_seed)
        step = None if action is None else self.play(action)
        if isinstance(step, Refusal):
            raise PlayerError(f"The computer asked for something that the rules refuse: {step.message}")
        return step

    def _last_decision(self) -> int | None:
        """The latest earlier point at which a human decided, with no die rolled since."""
        for cursor in reversed(range(self.history.cursor)):
            if isinstance(self.history.steps[cursor].action, Roll | Drawn):
                break
            if self.is_for_a_human(self.history.state_after(cursor)):
                return cursor
        return None

    @property
    def can_undo(self) -> bool:
        return self._last_decision() is not None

    def undo(self) -> None:
        self.go_back(self._last_decision())

    @property
    def laying(self) -> int | None:
        """While a human defender deploys on ground that it has only just laid: the point at which it did so."""
        for cursor in range(self.history.cursor, -1, -1):
            state = self.history.state_after(cursor)
            rome = self.game.rome(state)
            if rome and isinstance(rome.between, Laying):
                return cursor if self.is_for_a_human(state) else None
            if not rome or rome.waiting != Deploying(Side.DEFENDER):
                break
        return None

    def go_back(self, cursor: int | None) -> None:
        if cursor is not None:
            for _ in range(self.history.cursor - cursor):
                self.history.undo()
            self.news.clear()
            self.keep()

    def redo(self) -> None:
        if self.history.can_redo:
            self.history.redo()
            while self.history.can_redo and not self.is_for_a_human(self.state):
                self.history.redo()
            self.keep()

    def keep(self) -> None:
        try:
            self._autosave.write(self.players)
        except InputError as error:
            self.unsaved = error
        else:
            self.unsaved = None
