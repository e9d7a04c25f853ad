"""The window: a stack of screens, of which the top one has the widgets and the keys."""

import gc
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import pygame
import pygame_gui
from pygame import Rect, Surface

from siege.draw.palette import BACKDROP, paint_in
from siege.ui.faces import Faces
from siege.ui.kit import Event, Kit
from siege.ui.panels import Panels
from siege.ui.settings import Settings, write_settings
from siege.ui.theme import SMALLEST, manager_for, scales_for
from siege.ui.thinker import Thinker, engrave

if TYPE_CHECKING:
    from siege.ui.match import Match

UNTIDY, CLUTTERED = 200, 1500
"""Frames drawn, after which garbage is collected at the next lull, and after which it is whenever no drag is on."""

WAKEFUL = 1.0
"""Seconds for which frames are still drawn after the last event, for tool tips."""

_NAMES = {"return": "Enter", "enter": "Enter", "escape": "Esc", "=": "+", "[+]": "+", "[-]": "-"}


class Key(NamedTuple):
    """`chords` are written as `Ctrl+Z`. With nothing to `press`, it only tells of something that the mouse does."""

    chords: str
    words: str
    press: Callable[[], object] | None = None


def chord(event: Event) -> str:
    name = pygame.key.name(event.key)
    name = _NAMES.get(name, name.title().replace(" ", ""))
    ctrl, shift = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI), event.mod & pygame.KMOD_SHIFT and name != "+"
    return f"{'Ctrl+' if ctrl else ''}{'Shift+' if shift else ''}{name}"


class Screen:
    """`build` may be called at any time, so a screen keeps its state outside its widgets."""

    floats = False
    """Whether it is shown over the screen beneath, dimmed."""

    def __init__(self, window: "Window") -> None:
        self.window = window

    @property
    def canvas(self) -> Rect | None:
        """The only pixels that `draw` touches, if plates cover all the others."""
        return None

    @abstractmethod
    def build(self, kit: Kit) -> None:
        """Make its widgets."""

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Esc", "Go back", self.window.close),)

    def handle(self, event: Event) -> None:
        """An event that no widget took."""

    def update(self, seconds: float) -> bool:
        """Whether there is something new to draw."""
        return False

    def refresh(self) -> None:
        """Bring the widgets up to date, just before a frame is drawn."""

    def draw(self, surface: Surface) -> None:
        """What lies beneath the widgets."""

    def leave(self, go: Callable[[], object]) -> None:
        """Call `go`, after asking if that would discard work."""
        go()


class Window:
    """`rulebook` makes the screen for a rule's id, `help` the one that lists some keys, and `flow` a game's next."""

    def __init__(
        self,
        settings: Settings,
        rulebook: Callable[["Window", str], Screen],
        help: Callable[["Window", Sequence[Key]], Screen],
        flow: Callable[["Window", "Match", Callable[[], object]], Screen],
    ) -> None:
        self.settings, self.thinker, self.engraver = settings, Thinker(), Thinker(engrave)
        self.screens: list[Screen] = []
        self._rulebook, self._help, self._flow = rulebook, help, flow
        self._beneath: Surface | None = None
        self._keyed: Screen | None = None
        self._awake, self._stale, self._unswept = WAKEFUL, True, 0
        self.last_input: deque[Event] = deque(maxlen=20)
        self.refit()

    @property
    def surface(self) -> Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def refit(self) -> None:
        """Start again with fresh widgets, at the window's present size, and in the colours and text of its settings."""
        size = self.surface.size
        scales = scales_for(size, self.settings.text_size.factor)
        manager = manager_for(size, *scales)
        self.kit = Kit(manager, Faces(manager, *scales))
        self._panels = Panels(self.kit)
        paint_in(self.settings.colours)
        self._beneath = None
        self.rebuild()

    def show(self, screen: Screen) -> None:
        """In place of all the others."""
        self.screens, self._beneath = [screen], None
        self._unswept += UNTIDY
        self.rebuild()

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._beneath = None
        self.rebuild()

    def close(self) -> None:
        self.screens.pop()
        self._beneath = None
        self.rebuild()

    def rebuild(self) -> None:
        self._stale = True

    def stay_awake(self) -> None:
        self._awake = WAKEFUL

    def screen_for(self, match: "Match", done: Callable[[], object]) -> Screen:
        """For whatever that game has to tell or to ask. `done` is called when the player leaves it."""
        return self._flow(self, match, done)

    def open_rule(self, id: str) -> None:
        self.open(self._rulebook(self, id))

    def open_help(self) -> None:
        self.open(self._help(self, self.top.shortcuts()))

    def quit(self) -> None:
        """Each screen in turn, from the top, may ask before its work is discarded."""

        def go_on() -> None:
            self.close()
            self.quit()

        while self.screens and self.top.floats:
            self.close()
        if self.screens:
            self.top.leave(go_on)

    def remember(self) -> None:
        write_settings(self.settings)

    def frame(self, seconds: float) -> None:
        """Answer what has happened, and draw if anything may have changed. With no screens left, it is time to stop."""
        events = pygame.event.get()
        for event, following in zip(events, (*events[1:], None), strict=False):
            superseded = following and event.type == following.type == pygame.MOUSEMOTION
            if self.screens and not superseded:
                self._build()
                self._handle(event)
        if not self.screens:
            return
        if self.surface.size != self.kit.manager.window_resolution:
            if not pygame.display.is_fullscreen():
                self.settings.size = self.surface.size
            self.kit.clear()
            self.refit()
        self._awake = WAKEFUL if events or self._stale else self._awake - seconds
        self._build()
        if self.top.update(seconds) or self._awake > 0:
            self._build()
            self.top.refresh()
            self.kit.manager.update(seconds)
            self._draw(self.top, in_part={event.type for event in events} == {pygame.MOUSEMOTION})
            pygame.display.flip()
            self._unswept += 1

    def sweep(self) -> None:
        """Dead screens and widgets hold large pictures in few objects, so Python's own collector comes far too late."""
        if self._unswept >= (UNTIDY if self._awake <= 0 else CLUTTERED) and not any(pygame.mouse.get_pressed()):
            gc.collect()
            self._unswept = 0

    def _handle(self, event: Event) -> None:
        if event.type == pygame.TEXTINPUT and self._keyed not in (None, self.top):
            # The letter that opened a screen is not for its text box.
            self._keyed = None
            return
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.last_input.append(event)
        if event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.MOUSEBUTTONDOWN):
            self._keyed = self.top if event.type == pygame.KEYDOWN else None
        taken = self.kit.manager.process_events(event)
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type == pygame_gui.UI_TEXT_BOX_LINK_CLICKED:
            self.open_rule(event.link_target)
        elif event.type == pygame.KEYDOWN:
            self._press(chord(event))
        elif event.type >= pygame.USEREVENT:
            self.kit.answer(event)
        elif not taken or event.type != pygame.MOUSEBUTTONDOWN:
            self.top.handle(event)

    def _press(self, pressed: str) -> None:
        if pressed == "Esc" and self.kit.fold_lists():
            return
        for key in self.top.shortcuts():
            if key.press and pressed in key.chords.split():
                key.press()
                return
        if pressed == "F1":
            self.open_help()
        elif pressed == "F11":
            self._toggle_full_screen()
        elif pressed == "Ctrl+Q":
            self.quit()

    def _toggle_full_screen(self) -> None:
        """pygame's own toggle forgets the window's size."""
        if pygame.display.is_fullscreen():
            pygame.display.set_mode(self.settings.size or SMALLEST, pygame.RESIZABLE)
        else:
            self.settings.size = self.surface.size
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)

    def _build(self) -> None:
        if not self._stale:
            return
        if self.top.floats and self._beneath is None:
            below = next(screen for screen in reversed(self.screens) if not screen.floats)
            self._make(below)
            self.kit.manager.update(0)
            self._draw(below)
            self._beneath = self.surface.copy()
            self._beneath.fill((96, 90, 86), special_flags=pygame.BLEND_RGB_MULT)
        self._make(self.top)
        self._stale, self._awake, self._panels = False, WAKEFUL, Panels(self.kit)

    def _make(self, screen: Screen) -> None:
        self.kit.manager.set_focus_set(None)
        self.kit.clear()
        screen.build(self.kit)

    def _draw(self, screen: Screen, in_part: bool = False) -> None:
        """`in_part` leaves the panels that have not changed as they are."""
        if screen.floats and self._beneath:
            self.surface.blit(self._beneath)
        elif type(screen).draw is Screen.draw:
            self.surface.fill(BACKDROP)
        screen.draw(self.surface)
        self._panels.draw(self.surface, screen.canvas if in_part else None)
