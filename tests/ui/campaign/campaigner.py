"""A player at the campaign's map."""

import tomlkit
from pygame_gui.elements import UIButton, UIDropDownMenu, UILabel, UITextEntryLine

from siege.campaign.play import CAMPAIGN, begin
from siege.files.campaigns import parse_campaign, read_campaign
from siege.files.saves import HUMAN
from siege.game.history import History
from siege.ui.campaign.screen import CampaignScreen
from siege.ui.play import Play
from siege.ui.round.step import StepScreen
from tests.ui.driver import Driver

MARCH = {
    "name": "The march",
    "phase": "combat",
    "treasury": 300,
    "faction": [{"name": "Julians", "treasury": 200}],
    "senator": [{"name": "Julius", "faction": "Julians"}, {"name": "Cornelius"}],
    "province": [{"name": "Asia", "developed": True, "governor": "Julius"}],
    "revolt": {"leader": "Julius", "in_italy": True, "legions": 4, "veterans": {"Julius": 1}, "armies": {"Asia": 9}},
    "force": [{"against": "Italy", "commander": "Cornelius", "legions": 20}],
}
"""Julius at 19 against 24, as in the worked example."""


class Campaigner(Driver):
    @property
    def now(self):
        return self.play.match.state

    def wait(self, news=True):
        """Until something is asked of the player, reading past any news."""
        for _ in range(600):
            screen = self.window.top
            if not isinstance(screen, CampaignScreen) or screen.asking or (screen.news and not news):
                return self.frames()
            self.key("Space") if screen.news or screen.briefing else self.frames()
        raise AssertionError("The campaign never came to rest.")

    def through_the_round(self, *choices):
        """Past news and the computer's turns, until a battle waits for the player or the map is back."""
        for _ in range(200):
            screen = self.play
            if isinstance(screen, CampaignScreen) or (isinstance(screen, Play) and screen.director.waits_for_player):
                return self.frames()
            if isinstance(screen, StepScreen) and screen.asks:
                self.press(*choices)
            self.key("Space")
        raise AssertionError("The round never came to rest.")

    def beside(self, label, kinds):
        """The widgets on a label's row, from the left."""
        row = next(each.rect for each in self.widgets(UILabel) if each.text.startswith(label))
        found = (each for each in self.widgets(kinds) if each.visible and row.top < each.rect.centery < row.bottom)
        return sorted((each for each in found if each.rect.x > row.x), key=lambda each: each.rect.x)

    def set(self, label, button, times=1):
        for _ in range(times):
            self.click(next(each for each in self.beside(label, UIButton) if each.text == button).rect.center)
            self.frames(2)

    def fill(self, label, text):
        self.click(self.beside(label, UITextEntryLine)[0].rect.center)
        self.key("Ctrl+A")
        self.type(text)

    def choose(self, label, option):
        self.click(self.beside(label, UIDropDownMenu)[0].rect.center)
        self.frames(2)
        listed = [each for each in self.widgets(UIButton) if each.visible and each.text == option]
        self.click(listed[-1].rect.center)
        self.frames(3)


def campaign(position="julius", seed=1, computers=(), **window):
    """A scenario's name, or the keys of a position."""
    if isinstance(position, str):
        first = read_campaign(position)
    else:
        first = parse_campaign(tomlkit.dumps({key: value for key, value in position.items() if value}))
    players = {side: "normal" if side in computers else HUMAN for side in first.sides}
    player = Campaigner(History(CAMPAIGN, begin(first), seed), players, **window)
    player.key("Space")
    return player
