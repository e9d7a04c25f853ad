"""Which screen a game is at: news of the last step, a battle, a step of the round, or one of the game's own."""

from collections.abc import Callable

from siege.campaign.state import Campaign
from siege.game.terms import Over
from siege.ui.campaign.screen import campaign_screen
from siege.ui.match import Match
from siege.ui.play import Play
from siege.ui.round import screens
from siege.ui.window import Screen, Window

OWN_SCREENS: dict[type, Callable[[Window, Match, Callable[[], object]], Screen]] = {Campaign: campaign_screen}
"""By the type of its state, the screen of a game that has business of its own away from Rome."""


def screen_for(window: Window, match: Match, done: Callable[[], object]) -> Screen:
    state, game = match.state, match.game
    if match.news:
        return screens.telling(window, match, done, match.news[0])
    rome = game.rome(state) if game.is_at_rome(state) and not match.aside else None
    if rome is None:
        return OWN_SCREENS.get(type(state), Play)(window, match, done)
    if rome.between is None or (rome.battle and isinstance(rome.between, Over)):
        return Play(window, match, done)
    return screens.asking(window, match, done, rome)
