"""The main menu."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path

import pygame
from pygame import Surface

from siege.ai.deploying import good_deployment
from siege.battle.actions import Ready
from siege.battle.play import BATTLE
from siege.battle.position import Position
from siege.draw.camera import Camera
from siege.draw.palette import BACKDROP
from siege.draw.scene import Scene
from siege.files.home import to_continue
from siege.files.scenarios import read_scenario
from siege.game.history import History
from siege.reading import InputError
from siege.ui.calculator import Calculator
from siege.ui.campaign.setup import CampaignSetup
from siege.ui.dialogs import Preferences, complain
from siege.ui.filing import Load
from siege.ui.game_screen import resume
from siege.ui.kit import Kit
from siege.ui.learn import Tutor
from siege.ui.setup import Setup
from siege.ui.theme import BRONZE
from siege.ui.window import Key, Screen, Window

PANEL = 440
DAWN = 0.6


def _arrayed() -> Position:
    history = History(BATTLE, read_scenario().battle(), 0)
    for _ in range(2):
        history.play(good_deployment(history.state, 0))
        history.play(Ready())
    return history.state.position


@lru_cache(maxsize=1)
def _backdrop(size: tuple[int, int]) -> Surface:
    """The armies drawn up at the gate, fading into the dark on the left."""
    position, surface, scene = _arrayed(), Surface(size, depth=32), Scene()
    table, gate = position.ground.table, position.posts[position.gates[0]]
    camera = Camera(table, surface.get_rect(), gate.centre + gate.outward * 330, max(size[0] / 2000, size[1] / 1500))
    scene.draw_ground(surface, camera, position)
    scene.draw_elements(surface, camera, position)
    dusk = Surface((6, 1), pygame.SRCALPHA)
    for x, alpha in enumerate((255, 110, 50, 40, 40, 70)):
        dusk.set_at((x, 0), (*BACKDROP, alpha))
    surface.blit(pygame.transform.smoothscale(dusk, size))
    return surface


class Menu(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.unfinished = to_continue()
        self._left = 0
        self._shown_for = 0.0

    def entries(self) -> list[tuple[str, str, Callable[[], object] | None]]:
        """Each has its text, its key and what it does."""
        window = self.window
        return [
            ("Continue", "C", self._continue if self.unfinished else None),
            ("Play", "P", lambda: window.show(Setup(window, self._return))),
            ("Campaign", "A", lambda: window.show(CampaignSetup(window, self._return))),
            ("Learn", "N", Tutor(window, self._return).contents),
            ("Workshop", "W", self._open_workshop),
            ("Load", "L", lambda: window.open(Load(window, self._load))),
            ("Odds", "O", lambda: window.open(Calculator(window))),
            ("Rules", "R", partial(window.open_rule, "")),
            ("Settings", "S", lambda: window.open(Preferences(window))),
            ("Quit", "Q", window.quit),
        ]

    def shortcuts(self) -> Sequence[Key]:
        keys = [Key(chord, text, press) for text, chord, press in self.entries() if press]
        return (Key("Enter", keys[0].words, keys[0].press), *keys)

    def build(self, kit: Kit) -> None:
        entries, self._left = self.entries(), kit.px(PANEL)
        step = min((kit.height - 260) // len(entries), 52)
        x, y = 64, (kit.height - 220 - step * len(entries)) // 2
        kit.plate((0, 0, PANEL, kit.height), BACKDROP, None)
        kit.label((x, y, 340, 96), "SIEGE", "display")
        kit.plate((x, y + 98, 312, 2), BRONZE, None)
        kit.label((x, y + 108, 340, 26), "The assault on Rome, in miniature", "heading")
        usual = next(text for text, _, press in entries if press)
        for number, (text, _, press) in enumerate(entries):
            kit.button((x, y + 190 + step * number, 312, step - 8), text, press, "first" if text == usual else "menu")
        if self.unfinished:
            kit.label((x, y + 164, 360, 22), self.unfinished.title, "dim")
        kit.label((x, kit.height - 44, 360, 22), "Under the DBA 2.2 rules. Unofficial.", "dim")

    def update(self, seconds: float) -> bool:
        self._shown_for += seconds
        return self._shown_for < DAWN

    def draw(self, surface: Surface) -> None:
        """The picture is slow to paint, so the menu shows first and it fades in."""
        surface.fill(BACKDROP)
        if self._shown_for:
            picture = _backdrop((max(surface.width - self._left, 1), surface.height))
            picture.set_alpha(round(255 * min(self._shown_for / DAWN, 1)))
            surface.blit(picture, (self._left, 0))

    def _open_workshop(self) -> None:
        from siege.ui.workshop.opening import open_workshop  # Slow to import, and the menu must show quickly.

        open_workshop(self.window, self._return)

    def _return(self) -> None:
        self.window.show(Menu(self.window))

    def _load(self, path: Path) -> None:
        self.window.show(resume(self.window, path, self._return))

    def _continue(self) -> None:
        assert self.unfinished
        try:
            self._load(self.unfinished.path)
        except InputError as error:
            complain(self.window, "That game cannot be continued", error)
