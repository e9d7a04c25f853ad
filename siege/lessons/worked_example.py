"""The campaign's worked example, played through the real rules a scene at a time."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from siege.campaign.actions import Action, Answer, Reply
from siege.campaign.cards import BLANK
from siege.campaign.decisions import Taxing
from siege.campaign.events import Event
from siege.campaign.play import CAMPAIGN, begin, offers
from siege.campaign.state import Campaign, Italy, Phase
from siege.files.campaigns import read_campaign
from siege.game.history import History, PlayerError
from siege.game.terms import Chance, Drawn, Lot, Refusal, Roll

CampaignHistory = History[Campaign, Action, Event]

_QUIET_ROLLS = {Phase.FORUM: 8, Phase.POPULATION: 14}


class Throw(Struct, frozen=True, tag=True):
    """The total of however many dice are awaited."""

    total: int


class Pick(Struct, frozen=True, tag=True):
    """From the lot that is awaited, an item with each of these words in it."""

    words: tuple[str, ...]


class Quiet(Struct, frozen=True, tag=True):
    """Nothing happens until that phase."""

    until: Phase


Move = Reply | Roll | Throw | Pick | Quiet


class Scene(Struct, frozen=True, forbid_unknown_fields=True):
    """`say` tells of the position once its moves are played. `slip` is where the example, as written, goes wrong."""

    title: str
    say: str
    look: str
    play: tuple[Move, ...] = ()
    slip: str = ""


class _Script(Struct, frozen=True):
    scene: tuple[Scene, ...]


@cache
def scenes() -> tuple[Scene, ...]:
    text = files("siege.assets").joinpath("lessons", "worked-example.toml").read_bytes()
    return msgspec.toml.decode(text, type=_Script).scene


def _play(history: CampaignHistory, action: Action | Roll) -> None:
    if isinstance(refusal := history.play(action), Refusal):
        raise PlayerError(f"The worked example was refused {action}: {refusal.message}")


def _harmless(lot: Lot) -> Drawn:
    """A blank; or the chit of a senator who is not playing; or the last units listed."""
    if BLANK in lot.items:
        return Drawn((lot.items.index(BLANK),))
    chits = [number for number, item in enumerate(lot.items) if item.isdigit()]
    return Drawn(tuple((chits or list(range(len(lot.items))))[-lot.count :]))


def _spare(history: CampaignHistory, phase: Phase | None = None) -> None:
    while isinstance(lot := history.state.waiting, Lot) and phase in (None, history.state.phase):
        _play(history, _harmless(lot))


def _make(history: CampaignHistory, move: Move) -> None:
    if not isinstance(move, Pick):
        _spare(history)
    now = history.state
    match move, now.waiting:
        case Throw(total), Chance(dice):
            each, more = divmod(total, dice)
            _play(history, Roll(tuple(each + (die < more) for die in range(dice))))
        case Pick(words), Lot(items):
            _play(history, Drawn(tuple(next(n for n, item in enumerate(items) if word in item) for word in words)))
        case Quiet(until), waiting:
            if now.phase is not until:
                quiet = Answer(False) if isinstance(waiting, Taxing) else None
                throw = Throw(_QUIET_ROLLS.get(now.phase, 3 * waiting.dice)) if isinstance(waiting, Chance) else None
                _make(history, quiet or throw or offers(now)[0].action)
                _make(history, move)
        case _:
            assert not isinstance(move, Throw | Pick | Quiet), (move, now.waiting)
            _play(history, move)


def performed(seed: int = 0) -> tuple[CampaignHistory, list[int]]:
    """The whole example, and how many steps have been played at the end of each scene."""
    position = read_campaign("julius")
    first = begin(replace(position, settings=replace(position.settings, italy=Italy.PRINTED)))
    history, marks = History(CAMPAIGN, first, seed), []
    for scene in scenes():
        for move in scene.play:
            _make(history, move)
        _spare(history, Phase.COMBAT)
        marks.append(history.cursor)
    return history, marks
