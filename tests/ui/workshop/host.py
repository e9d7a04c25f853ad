"""A host in the workshop, who has only the mouse and the keyboard."""

import time

from pygame_gui.elements import UIButton, UIDropDownMenu, UILabel, UITextEntryLine

from siege.files.maps import read_map
from siege.files.shipped import locate
from siege.ui.menu import Menu
from siege.ui.workshop.opening import open_workshop
from tests.ui.driver import Driver


class Host(Driver):
    def __init__(self, map=None, size=(1280, 720)):
        super().__init__(size=size)
        window = self.window
        open_workshop(window, lambda: window.show(Menu(window)), map and read_map(map), map and locate(map))
        self.shop = window.top
        self.frames()

    @property
    def layout(self):
        return self.shop.draft.layout

    @property
    def broken(self):
        return [breach.rule for breach in self.shop.draft.verdict.breaches]

    def form(self, index=0):
        return self.layout.bastions[index].form

    def pixel(self, at):
        return tuple(map(round, self.shop.view.camera.to_screen(at))) if isinstance(at, complex) else at

    def button(self, text, exactly=False):
        exact = [each for each in self.widgets(UIButton) if each.visible and each.text == text]
        return exact[0] if exact else super().button(text, exactly)

    def beside(self, label, kind=UITextEntryLine):
        rect = next(each.rect for each in self.widgets(UILabel) if each.text == label)
        return next(each for each in self.widgets(kind) if each.rect.collidepoint(rect.right + 12, rect.centery))

    def fill(self, label, text, then="Enter"):
        self.click(self.beside(label).rect.center)
        self.type(text)
        if then:
            self.key(then)

    def choose(self, label, option):
        self.click(self.beside(label, UIDropDownMenu).rect.center)
        self.frames(2)
        self.press(option)
        self.frames()

    def grip(self, pull, near):
        return min((grip.at for grip in self.shop.pencil.grips if grip.pull is pull), key=lambda at: abs(at - near))

    def until(self, condition):
        """Frames go on while other processes work."""
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, self.text()
            self.frames(seconds=2)
            time.sleep(0.01)
        self.frames()
