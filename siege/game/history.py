"""A game as it was played, and the loop that plays it on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, cast

from siege.game.dice import derive, nth_draw, nth_roll
from siege.game.terms import A, Chance, Decision, Drawn, E, Game, Lot, Refusal, Roll, S


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Step(Generic[S, A, E]):
    """An action, what came of it, and the state that it left."""

    action: A | Roll
    events: tuple[E, ...]
    state: S


class History(Generic[S, A, E]):
    """The first `cursor` steps have been played; any after them were undone, and can be redone."""

    def __init__(
        self, game: Game[S, A, E], first: S, seed: int, steps: Sequence[Step[S, A, E]] = (), cursor: int | None = None
    ) -> None:
        self.game, self.first, self.seed = game, first, seed
        self.steps = list(steps)
        self.cursor = len(self.steps) if cursor is None else cursor
        self._rolls = sum(isinstance(step.action, Roll | Drawn) for step in self.played)

    @property
    def played(self) -> list[Step[S, A, E]]:
        return self.steps[: self.cursor]

    @property
    def state(self) -> S:
        return self.state_after(self.cursor)

    def state_after(self, steps: int) -> S:
        return self.steps[steps - 1].state if steps else self.first

    @property
    def player_seed(self) -> int:
        """For the computer player whose decision this is. It says nothing of the dice."""
        return derive(self.seed, "player", self.cursor)

    def play(self, action: A | Roll) -> Step[S, A, E] | Refusal:
        """A refused action changes nothing."""
        outcome = self.game.apply(self.state, action)
        if isinstance(outcome, Refusal):
            return outcome
        state, events = outcome
        step: Step[S, A, E] = Step(action, events, state)
        self.steps[self.cursor :] = [step]
        self.cursor += 1
        self._rolls += isinstance(action, Roll | Drawn)
        return step

    def roll(self, chance: Chance) -> Roll:
        """The dice that the seed holds for the chance now awaited."""
        return nth_roll(self.seed, self._rolls, chance)

    def draw(self, lot: Lot) -> A:
        """What the seed holds for the lot now awaited. A game that draws lots has `Drawn` among its actions."""
        return cast(A, nth_draw(self.seed, self._rolls, lot))

    @property
    def can_undo(self) -> bool:
        """Nothing takes back a die, or a lot."""
        return self.cursor > 0 and not isinstance(self.steps[self.cursor - 1].action, Roll | Drawn)

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.steps)

    def undo(self) -> None:
        self.cursor -= self.can_undo

    def redo(self) -> None:
        self.cursor += self.can_redo


class PlayerError(RuntimeError):
    """A computer player asked for something that the rules refuse."""


def play_on(history: History[S, A, E], players: Mapping[Any, Callable[[S, int], A]]) -> Iterator[Step[S, A, E]]:
    """Roll the dice and ask the players, until the game is over or waits for a side that has no player here."""
    while True:
        waiting = history.state.waiting
        action: A | Roll
        if isinstance(waiting, Chance):
            action = history.roll(waiting)
        elif isinstance(waiting, Lot):
            action = history.draw(waiting)
        elif isinstance(waiting, Decision) and waiting.side in players:
            action = players[waiting.side](history.state, history.player_seed)
        else:
            return
        step = history.play(action)
        if isinstance(step, Refusal):
            raise PlayerError(f"Seed {history.seed}, step {history.cursor}: {action} was refused: {step.message}")
        yield step
