"""One step of a battle, shown as it happens."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Surface

from siege.battle.events import Attacked, Event, Fought, How, Lost, Moved, PipsRolled
from siege.battle.forces import Element, Place
from siege.battle.position import Position
from siege.battle.state import Battle
from siege.draw.camera import Camera
from siege.draw.palette import ILLEGAL
from siege.draw.scene import Scene, pose_of
from siege.table.bases import Pose
from siege.table.shapes import Point, length_of, unit

SECONDS = {Moved: 0.45, Lost: 0.7, Fought: 0.9, PipsRolled: 0.6, Attacked: 0.2}
"""How long each kind of event is shown, at normal speed. The rest take no time."""

_TOGETHER = (How.MOVES, How.RECOILS, How.PUSHED, How.TURNS)


class Beat(NamedTuple):
    """Events that are shown at once, and the position in which they begin."""

    events: list[Event]
    position: Position

    @property
    def seconds(self) -> float:
        return SECONDS[type(self.events[0])]

    @property
    def actors(self) -> tuple[int, ...]:
        return tuple(event.element for event in self.events if isinstance(event, Moved | Lost))


def _beats(position: Position, events: Sequence[Event]) -> Iterator[Beat]:
    beat: Beat | None = None
    for event in events:
        if type(event) not in SECONDS or (beat and isinstance(event, Attacked)):
            continue
        in_step = beat and all(isinstance(e, Moved) and e.how in _TOGETHER for e in (beat.events[0], event))
        if beat and in_step and isinstance(event, Moved) and event.element not in beat.actors:
            beat.events.append(event)
        else:
            if beat:
                yield beat
            beat = Beat([event], position)
        if isinstance(event, Moved | Lost):
            place = event.end if isinstance(event, Moved) else None
            position = position.with_elements(replace(position.elements[event.element], place=place, attacking=None))
    if beat:
        yield beat


def _along(line: Sequence[Point], share: float) -> Point:
    left = length_of(line) * share
    for start, end in pairwise(line):
        if left < abs(end - start):
            return start + unit(end - start) * left
        left -= abs(end - start)
    return line[-1]


def placed(position: Position, element: Element, place: Place) -> tuple[Element, Pose]:
    """An element as it would be drawn at a place."""
    there = replace(element, place=place)
    return there, pose_of(position, there)


class Playback:
    def __init__(self, before: Battle, events: Sequence[Event]) -> None:
        self.before = before
        self._beats = list(_beats(before.position, events))
        self._clock = 0.0

    @property
    def beat(self) -> Beat | None:
        """None once it is over."""
        return self._beats[0] if self._beats else None

    @property
    def rolling(self) -> bool:
        """Whether a combat's dice have yet to fall."""
        return bool(self.beat and isinstance(self.beat.events[0], Fought) and self._clock < self.beat.seconds / 2)

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        while self._beats and self._clock >= self._beats[0].seconds:
            self._clock -= self._beats.pop(0).seconds

    def finish(self) -> None:
        self._beats.clear()

    def draw(self, surface: Surface, camera: Camera, scene: Scene) -> None:
        """The elements that are on the move. The rest stand as in `beat.position`."""
        if not (beat := self.beat):
            return
        share = self._clock / beat.seconds
        eased = share * share * (3 - 2 * share)
        for event in beat.events:
            if isinstance(event, Moved):
                element = beat.position.elements[event.element]
                (_, start), (mover, end) = (placed(beat.position, element, at) for at in (event.start, event.end))
                facing = start.facing * (end.facing / start.facing) ** eased
                pose = Pose(_along((start.centre, *event.via, end.centre), eased), unit(facing))
                scene.draw_element(surface, camera, mover, pose)
            elif isinstance(event, Lost):
                lost, pose = placed(beat.position, beat.position.elements[event.element], event.place)
                scene.draw_element(surface, camera, lost, pose, round(255 * (1 - eased)), ILLEGAL)
