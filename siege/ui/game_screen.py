"""What every screen of a game in hand can do: save, load, leave, and go on to the next screen."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from siege.files.saves import HUMAN, load, save
from siege.game.history import PlayerError
from siege.game.terms import Decision
from siege.ui.dialogs import Answers, Preferences, Question, complain
from siege.ui.ending import Ending
from siege.ui.filing import Load, Save
from siege.ui.game_menu import GameMenu
from siege.ui.kit import Kit
from siege.ui.match import Match
from siege.ui.replay import Replay
from siege.ui.seating import Seating
from siege.ui.settings import next_of
from siege.ui.window import Key, Screen, Window


def resume(window: Window, path: Path, done: Callable[[], object]) -> Screen:
    """Raises `InputError` for a save that cannot be used."""
    saved = load(path)
    return window.screen_for(Match(saved.history, saved.players, path), done)


class GameScreen(Screen):
    """`done` is called when the player leaves the game, over or not."""

    def __init__(self, window: Window, match: Match, done: Callable[[], object]) -> None:
        super().__init__(window)
        self.match, self.done, self.settings = match, done, window.settings

    def show_next(self) -> None:
        """The screen for whatever the game now has to tell or to ask."""
        self.window.show(self.window.screen_for(self.match, self.done))

    def game_keys(self) -> Sequence[Key]:
        return (
            Key("Ctrl+D", "Real dice: type in every roll, or stop doing so", partial(self._flip, "real_dice")),
            Key("Ctrl+S", "Save", self._open_save),
            Key("Ctrl+O", "Load", self._open_load),
        )

    def own_entries(self) -> Answers:
        """What this screen adds to the menu."""
        return {}

    def hand_over(self, error: PlayerError) -> None:
        match, waiting = self.match, self.match.state.waiting
        assert isinstance(waiting, Decision)
        match.players[match.game.seat(match.state, waiting.side)] = HUMAN
        self.window.open(Question(self.window, "The computer cannot go on", f"{error}\nYou now play its side."))

    def warn_if_unsaved(self) -> bool:
        """Once for each spell of failures. Says whether it did."""
        error, warned = self.match.unsaved, self.match.warned
        self.match.warned = bool(error)
        if error and not warned:
            complain(self.window, "The game is not being autosaved", error)
        return bool(error and not warned)

    def _flip(self, setting: str) -> None:
        setattr(self.settings, setting, not getattr(self.settings, setting))
        self.window.remember()
        self.window.rebuild()

    def _next_speed(self) -> None:
        self.settings.speed = next_of(self.settings.speed)
        self.window.remember()

    def _undo(self) -> None:
        if self.match.can_undo:
            self.match.undo()
            self.show_next()

    def _show_corner(self, kit: Kit, y: int) -> None:
        kit.button((kit.width - 188, y, 88, 24), "Keys (F1)", self.window.open_help)
        kit.button((kit.width - 96, y, 92, 24), "Menu (Esc)", self._open_menu)

    def _open_menu(self) -> None:
        window = self.window
        entries: Answers = {
            "Save…": self._open_save,
            "Load…": self._open_load,
            "Rules": partial(window.open_rule, ""),
            "Settings": lambda: window.open(Preferences(window)),
            "Who plays…": lambda: window.open(Seating(window, self.match)),
            "Stop using real dice" if self.settings.real_dice else "Use real dice": partial(self._flip, "real_dice"),
            **self.own_entries(),
            **({"Back to the muster": self._step_aside} if self._may_step_aside else {}),
            "Main menu": partial(self.leave, self.done),
            "Quit": window.quit,
        }
        window.open(GameMenu(window, entries))

    @property
    def _may_step_aside(self) -> bool:
        match = self.match
        return match.game.has_a_map and match.game.is_at_rome(match.state) and not match.aside

    def _step_aside(self) -> None:
        self.match.aside = True
        self.match.news.clear()
        self.show_next()

    def _open_report(self) -> None:
        self.window.open(Ending(self.window, self.match.game.report(self.match.history), self.done, self._open_replay))

    def _open_replay(self) -> None:
        self.window.open(Replay(self.window, self.match.history, self.match.players, self._load))

    def _open_save(self) -> None:
        self.window.open(Save(self.window, self.match.name, self._save))

    def _save(self, path: Path) -> None:
        save(path, self.match.history, self.match.players)
        self.match.saved, self.match.name = self.match.state, path.stem

    def _open_load(self) -> None:
        self.window.open(Load(self.window, self._load))

    def _load(self, path: Path) -> None:
        self.leave(partial(self.window.show, resume(self.window, path, self.done)))

    def leave(self, go: Callable[[], object]) -> None:
        match = self.match
        if match.state is match.saved or (match.is_over and not match.unsaved):
            go()
            return
        kept = "It is autosaved: you will find it under Continue or Load."
        text = "It could not be autosaved, and will be lost." if match.unsaved else kept
        answers = {"Leave": go, "Save…": self._open_save, "Stay": None}
        answers = dict(reversed(answers.items())) if match.unsaved else answers
        self.window.open(Question(self.window, "Leave this game?", text, answers))
