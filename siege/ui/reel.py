"""A place in a game that has been played, and the ways to move it. The game itself is never changed."""

from siege.battle.events import Fought
from siege.battle.position import Position
from siege.battle.state import Battle
from siege.game.history import History
from siege.ui.match import last_pip_dice
from siege.ui.playback import Playback
from siege.words.story import AnyHistory, moments

PAUSE = 0.5
"""Seconds between steps as it runs, at normal speed."""


class Reel:
    """`at` counts the steps shown. It stops only where something has just happened, and at the two ends."""

    def __init__(self, history: AnyHistory) -> None:
        self.history = History(history.game, history.first, history.seed, history.played)
        self.story, self.end = moments(self.history), self.history.cursor
        self._stops = sorted({0, self.end, *(n for n, step in enumerate(self.history.steps, 1) if step.events)})
        turns = [n for n in range(1, self.end) if self.story[n].turn != self.story[n - 1].turn]
        self._turns = sorted({0, *turns, self.end})
        self.playback: Playback | None = None
        self.running = False
        self._waited = 0.0
        self.at = next((n for n, moment in enumerate(self.story) if moment.bound), 0)

    @property
    def battle(self) -> Battle | None:
        """The latest table laid; or before there was one, the first."""
        return self.story[self.at].battle or next((moment.battle for moment in self.story if moment.battle), None)

    @property
    def position(self) -> Position | None:
        beat, battle = self.playback and self.playback.beat, self.battle
        return beat.position if beat else battle.position if battle else None

    @property
    def pip_dice(self) -> tuple[int, ...]:
        return last_pip_dice(self.history.steps[: self.at])

    @property
    def fought(self) -> tuple[Battle, Fought] | None:
        """The fight that has just been shown, and the battle as it stood before."""
        before = self.story[self.at - 1].battle if self.at else None
        events = self.history.steps[self.at - 1].events if before else ()
        return next(((before, event) for event in events if before and isinstance(event, Fought)), None)

    def seek(self, at: int) -> None:
        self.at, self.playback, self.running = min(max(at, 0), self.end), None, False

    def show(self, step: int) -> None:
        """Play the one that follows so many."""
        self.seek(step + 1)
        if before := self.story[step].battle:
            self.playback = Playback(before, self.history.steps[step].events)

    def forward(self) -> None:
        if self.at < self.end:
            self.show(next(stop for stop in self._stops if stop > self.at) - 1)
        else:
            self.seek(self.end)

    def back(self) -> None:
        self.seek(max((stop for stop in self._stops if stop < self.at), default=0))

    def next_bound(self) -> None:
        self.seek(next((turn for turn in self._turns if turn > self.at), self.end))

    def last_bound(self) -> None:
        self.seek(max((turn for turn in self._turns if turn < self.at), default=0))

    def toggle(self) -> None:
        """Run, from the start if it is at the end; or pause."""
        if not self.running and self.at == self.end:
            self.seek(0)
        self.running, self._waited = not self.running, PAUSE

    def update(self, seconds: float) -> bool:
        """Whether anything moved on."""
        if self.playback:
            self.playback.advance(seconds)
            self.playback = self.playback if self.playback.beat else None
            return True
        self._waited += seconds
        if not self.running or self._waited < PAUSE * (2 if self.fought else 1):
            return False
        self.forward()
        self.running, self._waited = self.at < self.end, 0.0
        return True

    def branch(self, seed: int) -> AnyHistory:
        """A game of its own, that stands where this is."""
        return History(self.history.game, self.history.first, seed, self.history.steps[: self.at])
