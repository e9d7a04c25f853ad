"""Part of a game as an animated GIF: the moves as the window plays them, with captions. It needs no display."""

from collections.abc import Generator, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect, Surface

from siege.battle import events
from siege.battle.forces import Side
from siege.battle.position import Position
from siege.battle.state import Battle, Fight
from siege.draw import marks
from siege.draw.camera import Camera
from siege.draw.fonts import Weight, font, lettering
from siege.draw.gif import Gif
from siege.draw.palette import BACKDROP, GOLD, LIVERY, PAPER
from siege.draw.scene import Scene, footprint
from siege.files.exports import export
from siege.rome.events import RomeEvent
from siege.table.measures import BW
from siege.table.shapes import Convex, Point
from siege.ui.playback import Playback
from siege.words.ending import losses_line, standing_line
from siege.words.story import AnyHistory, heading, moments, sentence

SIZE = (800, 600)
FRAME = 40
"""Milliseconds."""
PACE = 1.25
"""How much faster than the window's normal speed."""
READING, LAST = 1100, 3000
"""Milliseconds for which a fight or other news, and the last frame, are held."""

_NEWS = events.Captured | events.Demoralised | events.Ended | RomeEvent


def _opposed(position: Position, fight: Fight) -> tuple[Convex, Convex]:
    own = footprint(position, position.elements[fight.element])
    if fight.opponent is not None:
        return own, footprint(position, position.elements[fight.opponent])
    assert fight.post is not None
    return own, position.posts[fight.post].shape


def _middle(shape: Convex) -> Point:
    return sum(shape.corners) / len(shape.corners)


def ring_fight(surface: Surface, camera: Camera, position: Position, fight: Fight, size: int) -> None:
    """To go under the elements."""
    for shape in _opposed(position, fight):
        marks.outline(surface, camera, shape.corners, GOLD, size / 4)


def show_dice(surface: Surface, camera: Camera, position: Position, fought: events.Fought, size: int) -> None:
    """Each side's die, beside the fight."""
    element = position.elements[fought.fight.element]
    near, far = map(_middle, _opposed(position, fought.fight))
    if fought.fight.shot:
        marks.arrow(surface, camera, (near, far), GOLD, size / 8)
    apart = (near - far) / abs(near - far)
    across = max(apart * 1j, apart * -1j, key=lambda way: way.real + way.imag / 9)
    middle, room = (near + far) / 2 + across * (BW / 2 + size * 0.7 / camera.scale), size * 0.55 / camera.scale
    for side, die, way in zip((element.side, element.side.enemy), fought.dice, (apart, -apart), strict=True):
        marks.die(surface, camera, middle + way * room, die, size, LIVERY[side].badge, LIVERY[side].letters)


class Film:
    """Of some `steps` of a history, at each of which a table has been laid."""

    def __init__(self, history: AnyHistory, steps: range, size: tuple[int, int] = SIZE) -> None:
        self.history, self.steps, self.story = history, steps, moments(history)
        self.surface = Surface(size, depth=32)
        self._text = max(round(min(size[0] / 54, size[1] / 30)), 5)
        self._top, foot = round(self._text * 2.1), round(self._text * 3.4)
        self._die = round(self._text * 1.7)
        self._view = Rect(0, self._top, size[0], size[1] - self._top - foot)
        self._sets: dict[int, tuple[Camera, Scene]] = {}

    def write(self, path: Path) -> Generator[float, None, None]:
        """Yields the share done after each frame. Closed early, it leaves no file. Raises `InputError`."""
        samples = []
        for step in (self.steps[0], self.steps[len(self.steps) // 2], self.steps[-1] + 1):
            self._still(step, "")
            samples.append(self.surface.copy())
            yield 0
        with export(path) as file:
            gif = Gif(file, samples)
            for done, step in enumerate(self.steps):
                for milliseconds in self._frames(step):
                    gif.add(self.surface, milliseconds)
                    yield done / len(self.steps)
            last = self.history.steps[self.steps[-1]]
            self._still(self.steps[-1] + 1, self._told(self.steps[-1], last.events[-1:]))
            gif.add(self.surface, LAST)
            gif.close()

    def _battle(self, step: int) -> Battle:
        battle = self.story[step].battle
        assert battle
        return battle

    def _told(self, step: int, some: Sequence[object]) -> str:
        return " ".join(sentence(self.history.state_after(step), event) for event in some)

    def _frames(self, step: int) -> Iterator[int]:
        """Draws each, and yields how long it is shown."""
        happened, battle = self.history.steps[step].events, self._battle(step)
        playback = Playback(battle, happened)
        while beat := playback.beat:
            first = beat.events[0]
            orders = [event for event in happened if isinstance(event, events.Ordered) and len(event.elements) > 1]
            fight = first.fight if isinstance(first, events.Fought) else None
            camera, scene = self._set(step, beat.position, beat.actors, fight)
            playback.draw(self.surface, camera, scene)
            if isinstance(first, events.Fought):
                show_dice(self.surface, camera, beat.position, first, self._die)
            self._captions(step, self._told(step, orders or [first]))
            yield FRAME + READING // 2 * isinstance(first, events.Fought)
            playback.advance(FRAME / 1000 * PACE)
            while not beat.actors and playback.beat is beat:
                yield FRAME
                playback.advance(FRAME / 1000 * PACE)
        if news := [event for event in happened if isinstance(event, _NEWS)]:
            self._still(step + 1, self._told(step, news[-2:]))
            yield READING

    def _still(self, step: int, caption: str) -> None:
        self._set(step, self._battle(step).position, ())
        self._captions(step, caption)

    def _set(
        self, step: int, position: Position, hidden: tuple[int, ...], fight: Fight | None = None
    ) -> tuple[Camera, Scene]:
        number = self.story[step].number
        if number not in self._sets:
            self._sets = {number: (self._framed(number), Scene())}
        camera, scene = self._sets[number]
        scene.draw_ground(self.surface, camera, position)
        if fight:
            ring_fight(self.surface, camera, position, fight, self._die)
        scene.draw_elements(self.surface, camera, position, hidden)
        return camera, scene

    def _framed(self, number: int) -> Camera:
        """As close as will show all that moves or fights in that battle."""
        steps = [step for step in (*self.steps, self.steps.stop) if self.story[step].number == number]
        whole, points = Camera.over(self._battle(steps[0]).position.ground, self._view), []
        for step in filter(self.steps.__contains__, steps):
            position = self._battle(step).position
            for event in self.history.steps[step].events:
                if isinstance(event, events.Moved):
                    mover = position.elements[event.element]
                    points += [position.centre(replace(mover, place=at)) for at in (event.start, event.end)]
                elif isinstance(event, events.Fought):
                    pair = (event.fight.element, event.fight.opponent)
                    points += [position.centre(position.elements[id]) for id in pair if id is not None]
        if not points:
            return whole
        xs, ys = [point.real for point in points], [point.imag for point in points]
        low, high = complex(min(xs), min(ys)), complex(max(xs), max(ys))
        size = high - low + (2.2 + 2.2j) * BW
        scale = min(self._view.w / max(size.real, 8 * BW), self._view.h / size.imag)
        return replace(whole, centre=(low + high) / 2, scale=scale).clamped()

    def _captions(self, step: int, caption: str) -> None:
        surface, size, battle = self.surface, self._text, self._battle(step)
        top, foot = Rect(0, 0, surface.width, self._top), Rect(0, self._view.bottom, *surface.size)
        surface.fill(BACKDROP, foot)
        surface.fill(BACKDROP, top)
        title = lettering(heading(self.history.state_after(step)), size, GOLD, Weight.TITLE)
        surface.blit(title, title.get_rect(midleft=(size, top.centery)))
        right = surface.width - size // 2
        for side in reversed(Side):
            words = (standing_line if battle.is_big else losses_line)(battle, side).partition(":")[0]
            pill = marks.pill(words.removesuffix(" or demoralised"), LIVERY[side].letters, LIVERY[side].badge, size - 2)
            right = surface.blit(pill, pill.get_rect(midright=(right, top.centery))).left - size // 2
        lines = font(size).render(caption, True, PAPER, BACKDROP, surface.width - 2 * size)
        surface.blit(lines, (size, foot.y + max((surface.height - foot.y - lines.height) // 2, 0)))
