"""A battle being played: who decides what, what happens by itself, and what can be taken back."""

from collections.abc import Mapping
from pathlib import Path

from siege.ai.deploying import good_deployment
from siege.battle.actions import Action
from siege.battle.events import Event
from siege.battle.forces import Side
from siege.battle.state import Battle, Deploying
from siege.files.home import Autosave
from siege.files.saves import HUMAN
from siege.game.history import History, PlayerError, Step
from siege.game.terms import Chance, Decision, Refusal, Roll
from siege.reading import InputError
from siege.ui.thinker import Thinker

BattleHistory = History[Battle, Action, Event]
BattleStep = Step[Battle, Action, Event]


def _awaits_an_offer(battle: Battle) -> bool:
    return isinstance(battle.waiting, Deploying) and not battle.position.army(battle.waiting.side)


class Match:
    """`unsaved` says why the last autosave failed, if it did."""

    def __init__(self, history: BattleHistory, players: Mapping[Side, str], resumed: Path | None = None) -> None:
        self.history, self.players = history, dict(players)
        self.unsaved: InputError | None = None
        self._autosave = Autosave(history, resumed)

    @property
    def battle(self) -> Battle:
        return self.history.state

    @property
    def has_human(self) -> bool:
        return HUMAN in self.players.values()

    def is_for_a_human(self, battle: Battle) -> bool:
        waiting = battle.waiting
        return isinstance(waiting, Decision) and self.players[waiting.side] == HUMAN and not _awaits_an_offer(battle)

    def play(self, action: Action) -> BattleStep | Refusal:
        step = self.history.play(action)
        if not isinstance(step, Refusal):
            self.keep()
        return step

    def play_on(self, thinker: Thinker) -> BattleStep | None:
        """Roll the dice, offer a deployment, or take a computer's action if it has one ready. Raises `PlayerError`."""
        battle, history = self.battle, self.history
        action: Action | None = None
        if isinstance(battle.waiting, Chance):
            action = history.roll(battle.waiting)
        elif isinstance(battle.waiting, Decision) and (name := self.players[battle.waiting.side]) != HUMAN:
            try:
                action = thinker.answer(name, battle, history.player_seed)
            except Exception as error:
                raise PlayerError(f"The player {name!r} failed: {error!r}") from error
        elif _awaits_an_offer(battle):
            action = good_deployment(battle, history.player_seed)
        step = None if action is None else self.play(action)
        if isinstance(step, Refusal):
            raise PlayerError(f"The computer asked for something that the rules refuse: {step.message}")
        return step

    def _last_decision(self) -> int | None:
        """The latest earlier point at which a human decided, with no die rolled since."""
        for cursor in reversed(range(self.history.cursor)):
            if isinstance(self.history.steps[cursor].action, Roll):
                break
            if self.is_for_a_human(self.history.state_after(cursor)):
                return cursor
        return None

    @property
    def can_undo(self) -> bool:
        return self._last_decision() is not None

    def undo(self) -> None:
        if (cursor := self._last_decision()) is not None:
            for _ in range(self.history.cursor - cursor):
                self.history.undo()
            self.keep()

    def redo(self) -> None:
        if self.history.can_redo:
            self.history.redo()
            while self.history.can_redo and not self.is_for_a_human(self.battle):
                self.history.redo()
            self.keep()

    def keep(self) -> None:
        try:
            self._autosave.write(self.players)
        except InputError as error:
            self.unsaved = error
        else:
            self.unsaved = None
