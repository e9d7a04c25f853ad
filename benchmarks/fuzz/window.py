"""Cases for the window: a visit to some screen by a player who clicks, drags, types and resizes at random."""

import errno
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from importlib.resources import files
from itertools import islice
from multiprocessing import TimeoutError as NotYet
from os.path import realpath
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import pygame
from pygame_gui.elements import UIButton, UITextBox, UITextEntryLine

from benchmarks.fuzz.changes import WORDS
from benchmarks.fuzz.saves import cut_short
from siege.battle.state import Ordering
from siege.campaign.play import CAMPAIGN, begin
from siege.files.campaigns import read_campaign, shipped_campaigns
from siege.files.home import saves_folder
from siege.files.maps import read_map, shipped_maps
from siege.files.saves import HUMAN, KINDS, load
from siege.files.scenarios import read_scenario, shipped_scenarios
from siege.game.history import History, play_on
from siege.lessons.course import lessons
from siege.rome.play import ROME
from siege.simulate.workers import WORKERS
from siege.ui.games import decide
from siege.ui.learn import Tutor
from siege.ui.match import Match
from siege.ui.menu import Menu
from siege.ui.replay import Replay
from siege.ui.settings import Speed
from siege.ui.window import Screen, Window
from siege.ui.workshop.opening import open_workshop
from siege.words.story import AnyHistory
from tests.ui.driver import KEYS, MODIFIERS, Driver
from tests.ui.tour import WALKS, kinds_of_screen, steps_of, walk

GESTURES = 100
SIZES = ((1280, 720), (1280, 720), (1366, 768), (1920, 1080), (900, 1400), (2600, 500), (640, 360), (200, 120), (1, 1))
SEEN: Counter[type[Screen]] = Counter()
"""How many gestures each kind of screen has had."""
REMOTE = "fault", "pursuit", "sortie"
"""The walks that start at a screen to which chance would hardly ever lead."""

_ANY_KEYS = (*"abcdefghijklmnopqrstuvwxyz0123456789-", "Enter", "Esc", "Tab", "Space", "Backspace", "Delete", "F1")
_ANY_KEYS += ("Left", "Right", "Up", "Down", "Home", "End", "PageUp", "PageDown", "F11")
_FIGURES = ("0", "1", "3", "9", "400", "2400", "99999999", "1.5", "3-6", "1e400")
_TYPED = (*(word for word in WORDS if "\0" not in word), *_FIGURES)


class _Pool:
    """Does a worker's jobs in this process, so that their faults and their time count. Of a batch it does one."""

    def __init__(self, _: int) -> None:
        self.terminate = lambda: None

    def apply_async(self, job: Callable[..., Any], arguments: tuple[Any, ...] = ()) -> Any:
        found = job(*arguments)
        return SimpleNamespace(ready=lambda: True, wait=lambda: None, get=lambda: found)

    def imap(self, job: Callable[[Any], Any], items: list[Any]) -> Any:
        found = [job(items[0])]

        def take(timeout: float) -> Any:
            if not found:
                raise NotYet
            return found.pop()

        return SimpleNamespace(next=take)


@contextmanager
def _fenced(folder: Path) -> Iterator[None]:
    """The file dialogs can walk anywhere, so outside this folder nothing may be listed, made or written."""

    def fence(name: str) -> Any:
        method = getattr(Path, name)

        def within(path: Path, *arguments: Any, **options: Any) -> Any:
            reading = name == "open" and "r" in (*arguments, options.get("mode", "r"))[0]
            if not reading and not any(Path(realpath(path)).is_relative_to(each) for each in allowed[name]):
                raise PermissionError(errno.EACCES, "Permission denied")
            return method(path, *arguments, **options)

        return patch.object(Path, name, within)

    own = [folder.resolve()]
    allowed = {"open": own, "mkdir": own, "iterdir": [*own, Path(str(files("siege.assets"))).resolve()]}
    with fence("open"), fence("mkdir"), fence("iterdir"):
        yield


@cache
def _whole_game(name: str, seed: int) -> AnyHistory:
    history: AnyHistory
    if name in shipped_scenarios():
        history = History(ROME, read_scenario(name).rome(), seed)
    else:
        history = History(CAMPAIGN, begin(read_campaign(name)), seed)
    list(islice(play_on(history, dict.fromkeys(_sides(history), partial(decide, "normal"))), 900))
    return history


def _a_game(chance: Random) -> AnyHistory:
    """One that a release saved or the computer has played, stopped at any kind of decision as often as at another."""
    if chance.random() < 0.25:
        return load(saves_folder() / "game.json").history
    name = chance.choice(("rome", "gauls", "rome-big", *["catiline"] * 5, *shipped_campaigns() * 2))
    whole = _whole_game(name, chance.randrange(5 if name == "catiline" else 2))
    stops = defaultdict(list)
    for steps in range(whole.cursor + 1):
        stops[type(whole.state_after(steps).waiting)].append(steps)
    orders = [stops[Ordering]] * (len(stops) // 3) if Ordering in stops else []
    return History(
        whole.game, whole.first, whole.seed, whole.steps[: chance.choice(chance.choice([*stops.values(), *orders]))]
    )


def _sides(history: AnyHistory) -> tuple[str, ...]:
    return next(kind for kind in KINDS if kind.game is history.game).sides(history.first)


def _begin(window: Window, chance: Random) -> None:
    def to_menu() -> None:
        window.show(Menu(window))

    match chance.choices(("menu", "lesson", "practice", "workshop", "replay", "game"), (5, 3, 2, 2, 1, 9))[0]:
        case "menu":
            chance.choice([press for text, _, press in Menu(window).entries() if press and text != "Quit"])()
        case "lesson":
            Tutor(window, to_menu).lesson(*chance.choice(list(lessons().values())))
        case "practice":
            tutor = Tutor(window, to_menu)
            chance.choice((tutor.quiz, tutor.umpires_table))(chance.randrange(999))
        case "workshop":
            open_workshop(window, to_menu, read_map(chance.choice(shipped_maps())))
        case start:
            history = _a_game(chance)
            players = {side: chance.choice((HUMAN, HUMAN, "normal")) for side in _sides(history)}
            window.settings.real_dice = chance.random() < 0.2
            if start == "replay":
                window.open(Replay(window, history, players, load))
            else:
                window.show(window.screen_for(Match(history, players), to_menu))


def _arrive(chance: Random) -> Driver:
    match chance.choices(("remote", "on a walk", "anywhere"), (1, 1, 4))[0]:
        case "remote":
            return next(walk(chance.choice(REMOTE)))
        case "on a walk":
            name = chance.choice(list(WALKS))
            return next(islice(walk(name), chance.randint(0, len(steps_of(name))), None))
    driver = Driver()
    _begin(driver.window, chance)
    return driver


class _Monkey:
    def __init__(self, driver: Driver, chance: Random) -> None:
        self.driver, self.window, self.chance, self.post = driver, driver.window, chance, driver.post
        self.pointer = (0, 0)
        self._pressed: Counter[str] = Counter()

    def gesture(self) -> None:
        """Sometimes two come within one frame."""
        gestures = (self.button, self.shortcut, self.click, self.drag, self.text, self.key, self.stray, self.resize)
        for act in self.chance.choices(gestures, (34, 16, 14, 16, 6, 5, 8, 1), k=self.chance.choice((1, 1, 1, 1, 2))):
            act()
        for _ in range(2):
            if self.window.screens:
                self.window.frame(self.chance.choice((0.016, 0.1, 0.6)))

    def _seldom_used(self, names: list[str]) -> int:
        """What leaves the screen is rarer still."""
        leaves = [any(word in name for word in ("Quit", "Main menu", "Esc", "Leave", "Close")) for name in names]
        weights = [(1 - 0.9 * away) / (1 + self._pressed[name]) for name, away in zip(names, leaves, strict=True)]
        number = self.chance.choices(range(len(names)), weights)[0]
        self._pressed[names[number]] += 1
        return number

    def _spot(self) -> tuple[int, int]:
        """Often on an element, or in a text with links."""
        top, (width, height), chance = self.window.top, self.window.surface.size, self.chance
        camera, match = getattr(getattr(top, "view", None), "camera", None), getattr(top, "match", None)
        battle = match and match.game.battle(match.state)
        placed = [each for each in battle.position.elements if each.place is not None] if battle else []
        if camera and placed and chance.random() < 0.7:
            own = [each for each in placed if each.side is battle.bound.side]
            x, y = camera.to_screen(battle.position.centre(chance.choice(chance.choice((own, own, placed)) or placed)))
            return round(x), round(y)
        if (boxes := self.driver.widgets(UITextBox)) and chance.random() < 0.2:
            box = chance.choice(boxes).rect
            return box.x + chance.randint(0, box.w), box.y + chance.randint(0, box.h)
        return chance.randrange(width), chance.randrange(height)

    def _move(self, to: tuple[int, int]) -> None:
        self.post(pygame.MOUSEMOTION, pos=to, rel=(to[0] - self.pointer[0], to[1] - self.pointer[1]), buttons=(0, 0, 0))
        self.pointer = to

    def click(self, at: tuple[int, int] | None = None) -> None:
        self._move(at or self._spot())
        button = 1 if at else self.chance.choice((1, 1, 1, 1, 2, 3))
        for _ in range(self.chance.choice((1, 1, 1, 1, 2))):
            self.driver.down(self.pointer, button)
            self.driver.up(self.pointer, button)

    def button(self) -> None:
        if buttons := [each for each in self.driver.widgets(UIButton) if each.visible and each.is_enabled]:
            self.click(buttons[self._seldom_used([each.text for each in buttons])].rect.center)

    def drag(self) -> None:
        """It may leave the window, and the button may stay down."""
        chance, reach = self.chance, self.chance.choice((3, 30, 30, 80, 80, 2000))
        self._move(self._spot())
        self.driver.down(self.pointer, button := chance.choice((1, 1, 1, 1, 1, 2, 3)))
        for _ in range(2):
            x, y = (each + chance.randint(-reach, reach) for each in self.pointer)
            self._move((x, y))
            self.window.frame(0.016)
        if chance.random() < 0.85:
            self.driver.up(self.pointer, button)

    def _press(self, chord: str) -> None:
        *held, name = ["="] if chord == "+" else chord.split("+")
        key, mod = pygame.key.key_code(KEYS.get(name, name.lower())), sum(MODIFIERS[each] for each in held)
        self.post(pygame.KEYDOWN, key=key, mod=mod, unicode="")
        if len(chord) == 1:
            self.post(pygame.TEXTINPUT, text=chord.lower())
        self.post(pygame.KEYUP, key=key, mod=mod, unicode="")

    def shortcut(self) -> None:
        if chords := [chord for key in self.window.top.shortcuts() if key.press for chord in key.chords.split()]:
            self._press(chords[self._seldom_used(chords)])

    def key(self) -> None:
        self._press(self.chance.choice(("", "", "", "Ctrl+", "Shift+")) + self.chance.choice(_ANY_KEYS))

    def text(self) -> None:
        if entries := self.driver.widgets(UITextEntryLine):
            self.click(self.chance.choice(entries).rect.center)
            self._press(self.chance.choice(("Ctrl+A", "Ctrl+A", "End")))
            self.post(pygame.TEXTINPUT, text=self.chance.choice(_TYPED))
            self._press(self.chance.choice(("Enter", "Enter", "Tab", "Left")))

    def stray(self) -> None:
        match self.chance.randrange(12):
            case 0:
                self.driver.up(self._spot(), self.chance.randint(1, 7))
            case 1:
                self.post(self.chance.choice((pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE) * 4 + (pygame.QUIT,)))
            case 2 | 3:
                pygame.key.set_mods(self.chance.choice((0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LALT)))
            case 4 | 5 | 6:
                self._move(self._spot())
            case _:
                x, y = self.chance.choice(((0, 1), (0, -1), (0, 4), (0, -40), (0, 40), (1, 0)))
                self.post(pygame.MOUSEWHEEL, x=x, y=y, precise_x=x, precise_y=y, flipped=False)

    def resize(self) -> None:
        pygame.display.set_mode(self.chance.choice(SIZES), pygame.RESIZABLE)


def a_visit(chance: Random, folder: Path) -> None:
    saves_folder().mkdir(parents=True)
    (saves_folder() / "game.json").write_text(json.dumps(cut_short(chance)), "utf-8")
    with ExitStack() as stack:
        stack.enter_context(_fenced(folder))
        stack.enter_context(patch.object(WORKERS, "Pool", _Pool))
        # The window draws its own seeds, and pygame_gui asks where the real pointer is.
        stack.enter_context(patch("random._urandom", Random(chance.random()).randbytes))
        monkey = _Monkey(_arrive(chance), chance)
        stack.enter_context(patch("pygame.mouse.get_pos", lambda: monkey.pointer))
        stack.callback(pygame.key.set_mods, 0)
        window = monkey.window
        window.settings.speed = chance.choice((window.settings.speed, chance.choice(list(Speed))))
        window.settings.pause = chance.random() < 0.5
        window.frame(0)
        for _ in range(GESTURES):
            if window.screens:
                SEEN[type(window.top)] += 1
                monkey.gesture()


def coverage() -> str:
    """Of the kinds of screen that have no kinds of their own, which were never reached."""
    missed = sorted(kind.__name__ for kind in kinds_of_screen() - set(SEEN))
    return f"{SEEN.total():,} gestures on {len(SEEN)} kinds of screen; never on {', '.join(missed) or 'none'}"
