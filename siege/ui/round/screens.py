"""The screen for each thing that the round can ask or tell."""

from collections.abc import Callable

from siege.game.terms import Chance, Over
from siege.rome.state import Laying, Naming, Plundering, Resolving, Rome, Sallying, Starving
from siege.ui.match import Match
from siege.ui.news import News, Topic
from siege.ui.round.choices import AttackersChoice, ComingOut, Picking, Spoils
from siege.ui.round.laying import LayingGround
from siege.ui.round.pursuit import Pursuing
from siege.ui.round.step import StepScreen
from siege.ui.round.tidings import BattleResult, Closing, Hunger, Mob
from siege.ui.window import Window

_ASKING: dict[type, type[StepScreen]] = {
    Laying: LayingGround,
    Naming: Picking,
    Starving: Picking,
    Chance: Pursuing,
    Resolving: AttackersChoice,
    Sallying: ComingOut,
    Plundering: Spoils,
    Over: Closing,
}
_TELLING: dict[Topic, type[StepScreen]] = {Topic.BATTLE: BattleResult, Topic.HUNGER: Hunger, Topic.MOB: Mob}


def asking(window: Window, match: Match, done: Callable[[], object], rome: Rome) -> StepScreen:
    return _ASKING[type(rome.between)](window, match, done, rome)


def telling(window: Window, match: Match, done: Callable[[], object], news: News) -> StepScreen:
    kind = _TELLING.get(news.topic) or _ASKING[type(news.before.between)]
    return kind(window, match, done, news.before, news)
