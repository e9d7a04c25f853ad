"""The pace of a battle on screen: each step is shown, each combat is read, and then the game goes on."""

from typing import NamedTuple

from msgspec.structs import replace

from siege.battle.actions import Action, Choose, EndMoves, Exert
from siege.battle.events import Fought
from siege.battle.forces import Side
from siege.battle.odds import Odds, odds
from siege.battle.play import apply
from siege.battle.position import Position
from siege.battle.state import Aiming, Battle, Choosing, Exerting, Fight
from siege.game.terms import Chance, Refusal, Roll
from siege.ui.dice_tray import DiceTray
from siege.ui.fight_order import order_matters
from siege.ui.hand import Hand
from siege.ui.match import BattleStep, Match, last_pip_dice
from siege.ui.playback import Playback
from siege.ui.settings import Settings
from siege.ui.thinker import Thinker
from siege.words.banner import dice_names

READING = 1.8
"""Seconds, at normal speed, for which a combat's report stays if nobody is to dismiss it."""

SKIMMING = 2.0
"""How much faster than that a player is ever made to read."""


class Combat(NamedTuple):
    """A fight to show: `fought` once its dice have fallen."""

    position: Position
    fight: Fight
    odds: Odds
    fought: Fought | None = None


class Director:
    """`report` is a combat that has yet to be read, which is `held` while the player points at it.

    `recent` are those fought since a player last ended their moves.
    """

    def __init__(self, match: Match, settings: Settings, thinker: Thinker) -> None:
        self.match, self.settings, self.thinker = match, settings, thinker
        self.playback: Playback | None = None
        self.report: Combat | None = None
        self.held = False
        self.recent: list[Combat] = []
        self.chosen = 0
        """Which of the fights on offer the player is looking at."""
        self._before = match.battle
        self._read_for = 0.0
        self._fighting_all = False
        self._back, self._seats = 0, dict(match.players)
        self._weighed: Battle | None = None
        self._tray: DiceTray | None = None
        self.hand = Hand(match.battle, self.waits_for_player)

    @property
    def waits_for_player(self) -> bool:
        match = self.match
        return not self.playback and not self.report and match.is_fighting and match.is_for_a_human(match.battle)

    @property
    def tray(self) -> DiceTray | None:
        """For the roll that is awaited, if real dice are in use."""
        battle, wanted = self.match.battle, self.settings.real_dice and self.match.takes_real_dice
        if not wanted or self.playback or self.report or not isinstance(battle.waiting, Chance):
            return None
        self._tray = self._tray or DiceTray(battle.waiting, self._roll, dice_names(battle))
        return self._tray

    def _roll(self, dice: Roll | None) -> None:
        before = self.match.battle
        if isinstance(before.waiting, Chance) and self.tray:
            step = self.match.play(dice or self.match.history.roll(before.waiting))
            assert not isinstance(step, Refusal)
            self._show(before, step)

    @property
    def pauses(self) -> bool:
        """Whether the player calls each combat, and dismisses it."""
        return self.match.has_human and (self.settings.pause or self.match.teaches)

    @property
    def waits_for_reader(self) -> bool:
        return bool(self.report and (self.pauses or self.held))

    @property
    def latest(self) -> Combat | None:
        return self.recent[-1] if self.recent else None

    @property
    def recalled(self) -> Combat | None:
        """The recent combat at which the player is looking back."""
        return self.recent[-self._back] if self._back and not self.hand.selected else None

    def look_back(self) -> None:
        """At the combat before; or, from the earliest, at none."""
        if self.hand.side and not self.hand.grasp:
            self._back = ((self._back if self.recalled else 0) + 1) % (len(self.recent) + 1)
            self.hand.select(())

    def look_ahead(self) -> None:
        self._back = 0

    @property
    def is_over(self) -> bool:
        return not self.playback and not self.report and not self.match.is_fighting

    @property
    def battle(self) -> Battle:
        """As the banner should tell of it: a combat belongs to its own bound until it has been read."""
        return self._before if self.report else self.match.battle

    @property
    def position(self) -> Position:
        beat = self.playback and self.playback.beat
        return beat.position if beat else self.match.battle.position

    @property
    def steps_shown(self) -> int:
        return self.match.history.cursor - bool(self.playback and self.report)

    @property
    def pip_dice(self) -> tuple[int, ...]:
        return last_pip_dice(self.match.history.played)

    @property
    def on_offer(self) -> tuple[Fight, ...]:
        waiting = self.match.battle.waiting
        return waiting.fights if self.waits_for_player and isinstance(waiting, Aiming | Choosing) else ()

    @property
    def fight_in_view(self) -> Fight | None:
        if self.tray:
            return self.match.battle.bound.fight
        combat = self.report or self.recalled
        return self.on_offer[self.chosen] if self.on_offer else combat and combat.fight

    def as_rolled(self, waiting: Exerting) -> Combat:
        """The fight in hand, as it will go if nothing more is added to its dice."""
        battle = self.match.battle
        after = apply(replace(battle, waiting=replace(waiting, declined=tuple(Side))), Exert(False))
        assert not isinstance(after, Refusal)
        fought = next(event for event in after[1] if isinstance(event, Fought))
        return Combat(battle.position, fought.fight, odds(battle.position, fought.fight, battle.bound.moved), fought)

    def play(self, action: Action) -> Refusal | None:
        """For the player. It does nothing while the last step is still being shown."""
        if not self.waits_for_player:
            return None
        before = self.match.battle
        step = self.match.play(action)
        if isinstance(step, Refusal):
            return step
        if isinstance(action, EndMoves):
            self.recent = []
        self._show(before, step)
        return None

    def fight(self, every: bool = False) -> None:
        """The chosen one; or `every` one in turn."""
        self.carry_on()
        if fights := self.on_offer:
            self._fighting_all = every and isinstance(self.match.battle.waiting, Choosing)
            self.play(Choose(fights[self.chosen]))

    def carry_on(self) -> None:
        """Hurry what is being shown, or put away a report. This never decides anything."""
        if self.playback:
            self.playback = None
        elif self.report:
            self.report = None
        else:
            return
        self.take_stock()

    def undo(self) -> None:
        if not self.report and self.match.can_undo:
            self.playback = None
            self.match.undo()
            self.take_stock()

    def lay_again(self) -> None:
        self.match.go_back(self.match.laying)
        self.take_stock()

    def redo(self) -> None:
        if not self.report:
            self.playback = None
            self.match.redo()
            self.take_stock()

    def check_seats(self) -> None:
        """A side may have changed hands while the table was covered."""
        if self._seats != self.match.players:
            self._seats = dict(self.match.players)
            self.take_stock()

    def take_stock(self) -> None:
        self.hand, self.chosen, self._tray = Hand(self.match.battle, self.waits_for_player), 0, None
        self.look_ahead()

    def _show(self, before: Battle, step: BattleStep) -> None:
        self._before, self.playback = before, Playback(before, step.events)
        if fought := next((event for event in step.events if isinstance(event, Fought)), None):
            found = odds(before.position, fought.fight, before.bound.moved)
            self.report = Combat(before.position, fought.fight, found, fought)
            self.recent.append(self.report)
            self._read_for, self.held = 0.0, False
        self.playback = self.playback if self.playback.beat else None
        self.take_stock()

    def update(self, seconds: float) -> bool:
        """Whether anything moved on. Raises `PlayerError` if a computer player fails."""
        rate = self.settings.speed.rate
        if self.playback:
            self.playback.advance(seconds * rate)
            if not self.playback.beat:
                self.carry_on()
            return True
        if self.report:
            self._read_for += seconds * (min(rate, SKIMMING) if self.match.has_human else rate)
            if self.waits_for_reader or self._read_for < READING:
                return False
            self.carry_on()
            return True
        before = self.match.battle
        self._fighting_all &= before.bound.side is self._before.bound.side
        if self._fighting_all and self.on_offer:
            self.fight(every=True)
            return True
        if self.on_offer and isinstance(before.waiting, Choosing) and not self.pauses and self._weighed is not before:
            self._weighed = before
            if not order_matters(before):
                self.fight()
                return True
        if self.is_over or self.tray or self.match.is_for_a_human(before):
            return False
        if not (step := self.match.play_on(self.thinker)):
            return False
        self._show(before, step)
        return True
