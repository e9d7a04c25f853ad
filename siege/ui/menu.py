"""The main menu. It must show quickly, so it imports each screen, and its own picture, only when that is wanted."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Surface

from siege.draw.palette import BACKDROP
from siege.files.home import to_continue
from siege.reading import InputError
from siege.ui.dialogs import Preferences, complain
from siege.ui.kit import Kit
from siege.ui.theme import BRONZE
from siege.ui.window import Key, Screen, Window

PANEL = 440
DAWN = 0.6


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
            ("Play", "P", self._open_setup),
            ("Campaign", "A", self._open_campaign),
            ("Learn", "N", self._open_lessons),
            ("Workshop", "W", self._open_workshop),
            ("Load", "L", self._open_load),
            ("Odds", "O", self._open_odds),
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
            from siege.ui.menu_picture import menu_picture

            picture = menu_picture((max(surface.width - self._left, 1), surface.height))
            picture.set_alpha(round(255 * min(self._shown_for / DAWN, 1)))
            surface.blit(picture, (self._left, 0))

    def _open_setup(self) -> None:
        from siege.ui.setup import Setup

        self.window.show(Setup(self.window, self._return))

    def _open_campaign(self) -> None:
        from siege.ui.campaign.setup import CampaignSetup

        self.window.show(CampaignSetup(self.window, self._return))

    def _open_lessons(self) -> None:
        from siege.ui.learn import Tutor

        Tutor(self.window, self._return).contents()

    def _open_workshop(self) -> None:
        from siege.ui.workshop.opening import open_workshop

        open_workshop(self.window, self._return)

    def _open_load(self) -> None:
        from siege.ui.filing import Load

        self.window.open(Load(self.window, self._load))

    def _open_odds(self) -> None:
        from siege.ui.calculator import Calculator

        self.window.open(Calculator(self.window))

    def _return(self) -> None:
        self.window.show(Menu(self.window))

    def _load(self, path: Path) -> None:
        from siege.ui.game_screen import resume

        self.window.show(resume(self.window, path, self._return))

    def _continue(self) -> None:
        assert self.unfinished
        try:
            self._load(self.unfinished.path)
        except InputError as error:
            complain(self.window, "That game cannot be continued", error)
