"""A game as one JSON file: its first state, and for each step the action, the events and what changed.

Loading patches states and replays no action, so a change to the rules or to a map cannot spoil a save.
"""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Raw, Struct

from siege.ai.players import PLAYERS
from siege.battle.actions import Action
from siege.battle.events import Event
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.battle.state import Battle
from siege.campaign import actions as campaign_actions
from siege.campaign import events as campaign_events
from siege.campaign.play import CAMPAIGN
from siege.campaign.state import Campaign
from siege.files import battle_soundness, campaign_soundness, rome_soundness, soundness
from siege.files.diffs import Diff, PatchError, decode, diff, encode, patch
from siege.files.exports import export
from siege.files.headers import FORMAT, MOST_BYTES, SUFFIX, VERSION, Header, current_text, damaged, decode_part
from siege.files.sizes import check_sizes, skim_sizes
from siege.game.history import History, Step
from siege.game.terms import A, E, Game, Over, S
from siege.reading import InputError, read_text, suggestion
from siege.rome import actions as rome_actions
from siege.rome import events as rome_events
from siege.rome.play import ROME
from siege.rome.state import Rome

MOST_STEPS = 50_000
HUMAN = "human"
"""Among a game's players, a side that the computer does not play."""


class WrittenStep(Struct, Generic[A, E], frozen=True, forbid_unknown_fields=True, gc=False):
    action: A
    events: tuple[E, ...]
    diff: Diff


@dataclass(frozen=True)
class Kind(Generic[S, A, E]):
    """What a save must know of one game.

    The checks raise `soundness.Unsound` for whatever the types allow but the game could not hold. Each is also given
    the state before, if there was one: `check_state` so that it need look only at what changed.
    """

    name: str
    game: Game[S, A, E]
    sides: Callable[[S], tuple[str, ...]]
    state: type[S]
    step: type[WrittenStep[A, E]]
    title: Callable[[S], str]
    check_state: Callable[[S, S | None], None]
    check_step: Callable[[Step[S, A, E], S], None]


def _battle_title(battle: Battle) -> str:
    when = f"bound {battle.bound.number}" if battle.bound.number else "deploying"
    return f"{battle.attacker.name} against {battle.defender.name}, {'finished' if battle.ending else when}"


def _rome_title(rome: Rome) -> str:
    if rome.between is None and rome.battle:
        return _battle_title(rome.battle)
    when = "finished" if isinstance(rome.between, Over) else f"round {rome.round}"
    return f"{rome.attacker.name} against {rome.defender.name}, {when}"


def _campaign_title(campaign: Campaign) -> str:
    return f"{campaign.settings.name}, {'finished' if campaign.ending else f'turn {campaign.turn}'}"


KINDS: tuple[Kind[Any, Any, Any], ...] = (
    Kind(
        "campaign",
        CAMPAIGN,
        lambda campaign: campaign.sides,
        Campaign,
        WrittenStep[campaign_actions.Action, campaign_events.Event],
        _campaign_title,
        campaign_soundness.check_campaign,
        campaign_soundness.check_step,
    ),
    Kind(
        "rome",
        ROME,
        lambda _: tuple(Side),
        Rome,
        WrittenStep[rome_actions.Action, rome_events.Event],
        _rome_title,
        rome_soundness.check_rome,
        rome_soundness.check_step,
    ),
    Kind(
        "battle",
        BATTLE,
        lambda _: tuple(Side),
        Battle,
        WrittenStep[Action, Event],
        _battle_title,
        battle_soundness.check_battle,
        battle_soundness.check_step,
    ),
)


@dataclass(frozen=True)
class Saved:
    """`players` names who plays each side. A `Side` finds its entry, being a string."""

    history: History[Any, Any, Any]
    players: dict[str, str]


class _File(Header, frozen=True):
    first: Raw
    steps: list[Raw]


_LINES: WeakKeyDictionary[Step[Any, Any, Any], tuple[Any, bytes]] = WeakKeyDictionary()
"""For a step that has been read or written, the state before it and its JSON. A long game takes a second to encode."""


def _line(before: Any, step: Step[Any, Any, Any]) -> bytes:
    if step not in _LINES or _LINES[step][0] is not before:
        _LINES[step] = before, encode(WrittenStep(step.action, step.events, diff(before, step.state)))
    return _LINES[step][1]


class Writer:
    """Writes one history as often as asked."""

    def __init__(self, history: History[Any, Any, Any]) -> None:
        self.history = history
        self._kind = next(kind for kind in KINDS if kind.game is history.game)
        self._body = bytearray(b',\n"first":%b,\n"steps":[' % encode(history.first))
        self._steps: list[Step[Any, Any, Any]] = []
        self._starts: list[int] = []

    def write(self, path: Path, players: Mapping[Any, str], *, durable: bool = True, error: object = None) -> None:
        """Raises `InputError`, leaving any old file whole. `durable` waits for the disk, to outlast a power cut.

        An `error` is written in for people to read, and loading ignores it.
        """
        self._catch_up()
        history, kind = self.history, self._kind
        title, over = kind.title(history.state), isinstance(history.state.waiting, Over)
        header = Header(FORMAT, VERSION, kind.name, title, over, history.seed, dict(players), history.cursor)
        note = b',\n"error":%b' % msgspec.json.format(encode(error)) if error else b""
        parts = (encode(header)[:-1], note, self._body, b"\n]}\n")
        if len(self._steps) > MOST_STEPS or sum(map(len, parts)) > MOST_BYTES:
            raise InputError(path, "", "this game is too long to be saved")
        with export(path) as file:
            file.writelines(parts)
            if durable:
                file.flush()
                os.fsync(file.fileno())

    def _catch_up(self) -> None:
        steps = self.history.steps
        # Play replaces only the end of a history, so a step that is still in place vouches for all before it.
        kept = min(len(steps), len(self._steps))
        while kept and steps[kept - 1] is not self._steps[kept - 1]:
            kept -= 1
        if kept < len(self._steps):
            del self._body[self._starts[kept] :], self._starts[kept:], self._steps[kept:]
        for number, step in enumerate(steps[kept:], kept):
            line = _line(self.history.state_after(number), step)
            self._starts.append(len(self._body))
            self._body += (b",\n" if number else b"\n") + line
            self._steps.append(step)


def save(path: Path, history: History[Any, Any, Any], players: Mapping[Any, str]) -> None:
    """Raises `InputError` if the file cannot be written, and leaves any old one whole."""
    Writer(history).write(path, players)


def is_save(path: Path) -> bool:
    """Whether a file is meant as a save and not as TOML, sound or not."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        return read_text(path, MOST_BYTES).lstrip().startswith("{")
    except InputError:
        return False


def load(path: Path) -> Saved:
    """Raises `InputError` for any file that could not be played on from."""
    text = current_text(path)
    try:
        skim_sizes(text)
    except soundness.Unsound as error:
        raise damaged(path, "", error) from None
    file = decode_part(path, "", text, _File)
    kind = next((kind for kind in KINDS if kind.name == file.game), None)
    if kind is None:
        raise InputError(path, "game", f"this version of siege has no game {file.game[:60]!r}")
    if len(file.steps) > MOST_STEPS:
        raise InputError(path, "steps", f"there are {len(file.steps):,}, and the limit is {MOST_STEPS:,}")
    if file.cursor > len(file.steps):
        raise InputError(path, "cursor", f"the save is damaged: step {file.cursor} is past the last, {len(file.steps)}")
    first = state = decode_part(path, "first state", file.first, kind.state)
    if sorted(file.players) != sorted(sides := kind.sides(first)):
        raise InputError(path, "players", f"the save is damaged: it must say who plays {' and '.join(sides)}")
    for player in file.players.values():
        if player != HUMAN and player not in PLAYERS:
            raise InputError(path, "players", f"there is no player {player!r}; {suggestion(player, (HUMAN, *PLAYERS))}")
    steps: list[Step[Any, Any, Any]] = []
    number = 0
    try:
        check_sizes(file.first, first)
        kind.check_state(first, None)
        for raw in file.steps:
            number += 1
            written = decode(raw, kind.step)
            before, state = state, patch(state, written.diff)
            steps.append(Step(written.action, written.events, state))
            check_sizes(raw, written.action, written.events, state)
            kind.check_state(state, before)
            kind.check_step(steps[-1], before)
            # What an editor has spread over many lines is written afresh.
            if b"\n" not in (line := bytes(raw)):
                _LINES[steps[-1]] = before, line
    except (msgspec.DecodeError, RecursionError, PatchError, soundness.Unsound) as error:
        raise damaged(path, f"step {number}" if number else "first state", error) from None
    return Saved(History(kind.game, first, file.seed, steps, file.cursor), file.players)
