"""A player at the window, who has only the mouse and the keyboard."""

import pygame
from pygame_gui.elements import UIButton, UILabel, UITextBox

from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.files.saves import HUMAN
from siege.files.scenarios import read_scenario
from siege.game.history import History
from siege.rome.play import ROME
from siege.ui.app import open_window
from siege.ui.games import decide
from siege.ui.play import Play
from siege.ui.settings import Speed
from siege.ui.thinker import engrave

MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT}
KEYS = {"Enter": "return", "Esc": "escape", "PageUp": "page up", "PageDown": "page down"}


class AtOnce:
    """Thinks in this process, so that a test takes the same number of frames each time."""

    def __init__(self, decide=decide):
        self.decide = decide

    def answer(self, name, state, seed):
        return self.decide(name, state, seed)

    def stop(self):
        pass


class Driver:
    """Unless told otherwise, it has each combat wait, so that a test can read it."""

    def __init__(self, history=None, players=None, size=(1280, 720), spawn=False, resumed=None, pause=True):
        self.window = open_window(history, players, size, resumed)
        self.window.settings.speed, self.window.settings.pause = Speed.INSTANT, pause
        if not spawn:
            self.window.thinker, self.window.engraver = AtOnce(), AtOnce(engrave)
            if isinstance(self.play, Play):
                self.play.director.thinker = self.window.thinker
        pygame.event.clear()
        self.frames(2)

    @property
    def play(self):
        return self.window.screens[0]

    @property
    def battle(self):
        return self.play.match.battle

    @property
    def state(self):
        return self.play.match.state

    @property
    def hand(self):
        return self.play.director.hand

    def frames(self, count=1, seconds=0.1):
        for _ in range(count):
            self.window.frame(seconds)

    def settle(self):
        """Until the game waits for the player."""
        for _ in range(500):
            if not isinstance(self.play, Play):
                return self.frames(2)
            director = self.play.director
            stopped = director.waits_for_player or director.tray or self.window.top is not self.play
            stopped = stopped or (director.is_over and self.play.match.is_over)
            if stopped or (director.waits_for_reader and not director.playback):
                return self.frames()
            self.frames()
        raise AssertionError("The window never came to rest.")

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))

    def key(self, *chords):
        for chord in chords:
            *held, name = ["="] if chord == "+" else chord.split("+")
            key, mod = pygame.key.key_code(KEYS.get(name, name.lower())), sum(MODIFIERS[each] for each in held)
            self.post(pygame.KEYDOWN, key=key, mod=mod, unicode="")
            self.post(pygame.KEYUP, key=key, mod=mod, unicode="")
            self.frames()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frames(2)

    def pixel(self, at):
        """Of a point on the table. A pixel stays as it is."""
        return tuple(map(round, self.play.view.camera.to_screen(at))) if isinstance(at, complex) else at

    def move(self, at):
        self.post(pygame.MOUSEMOTION, pos=self.pixel(at), rel=(0, 0), buttons=(0, 0, 0))
        self.frames()

    def down(self, at, button=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pixel(at), button=button)

    def up(self, at, button=1):
        self.post(pygame.MOUSEBUTTONUP, pos=self.pixel(at), button=button)

    def click(self, at, shift=False, times=1):
        pygame.key.set_mods(pygame.KMOD_LSHIFT * shift)
        for _ in range(times):
            self.down(at)
            self.up(at)
        self.frames(seconds=0.5)
        pygame.key.set_mods(0)

    def drag(self, start, end, button=1):
        self.down(start, button)
        self.move(end)
        self.up(end, button)
        self.frames(seconds=0.5)

    def widgets(self, kinds):
        return [each for each in self.window.kit.manager.get_sprite_group().sprites() if isinstance(each, kinds)]

    def buttons(self, text, exactly=False):
        shown = [each for each in self.widgets(UIButton) if each.visible]
        found = [each for each in shown if (text == each.text if exactly else text in each.text)]
        assert found, f"No button {text!r} among {[each.text for each in shown]}"
        return found

    def button(self, text, exactly=False):
        return self.buttons(text, exactly)[0]

    def press(self, text, exactly=False):
        self.click(self.button(text, exactly).rect.center)
        self.frames(2)

    def choose(self, shown, wanted, exactly=False):
        """From the drop-down list that shows `shown`."""
        before = self.widgets(UIButton)
        self.press(shown, exactly)
        self.click(next(each for each in self.buttons(wanted) if each not in before).rect.center)
        self.frames(3)

    def fits(self):
        """Whether no text has been cut short, or given a scroll bar."""
        cut = any(label.text.endswith("…") for label in self.widgets(UILabel))
        cut |= any(each.text.endswith("…") for each in self.widgets(UIButton) if "@primary" in each.class_ids)
        return not cut and not any(box.scroll_bar for box in self.widgets(UITextBox))

    def text(self):
        """All that can be read."""
        boxes = [box.text_box_layout.plain_text for box in self.widgets(UITextBox)]
        return "\n".join([*(each.text for each in self.widgets((UILabel, UIButton))), *boxes])

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.frames(2)


def at_the_table(scene, seed=1, attacker=HUMAN, defender=HUMAN, **window):
    """The window on a staged position."""
    return Driver(History(BATTLE, scene.battle, seed), {Side.ATTACKER: attacker, Side.DEFENDER: defender}, **window)


def new_game(scenario="rome", map="standard", seed=1, attacker=HUMAN, defender="normal", **window):
    history = History(ROME, read_scenario(scenario, map).rome(), seed)
    driver = Driver(history, {Side.ATTACKER: attacker, Side.DEFENDER: defender}, **window)
    driver.settle()
    return driver
