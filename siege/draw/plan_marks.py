"""What is written on a layout: its names, its tapes and its breaches, each label clear of the gates and the rest."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

import pygame
from pygame import Rect, Surface

from siege.draw import marks
from siege.draw.camera import Camera
from siege.draw.fonts import Weight, font
from siege.draw.models import clipped
from siege.draw.palette import GOLD, ILLEGAL, INK, PAPER, WHITE, Colour
from siege.table.shapes import Line, Point, unit
from siege.works.bounds import Bounds
from siege.works.findings import Breach, Measure, ring
from siege.works.forms import FEW, thinned
from siege.works.layout import Group, Layout, Ref, Route
from siege.works.placement import Verdict
from siege.works.posts import THICKNESS, Kind

_AS_ZEROS = str.maketrans("123456789", "0" * 9)
"""All figures are equally wide."""


@lru_cache(maxsize=512)
def _measured(text: str, size: int) -> tuple[int, int]:
    return font(size, Weight.BOLD).size(text)


def trace(surface: Surface, camera: Camera, line: Line, colour: Colour, width: int, hasty: bool = False) -> None:
    """A line that may have any number of points. It is smoothed only if it has few, and there is time."""
    if len(line) <= FEW and not hasty:
        marks.line(surface, camera, line, colour, width)
        return
    with clipped(surface, camera.viewport):
        pygame.draw.lines(surface, colour, False, [*map(camera.to_screen, thinned(line, 0.4 / camera.scale))], width)


class PlanMarks:
    """Lines are drawn at once, and labels over them by `letter`. `size` is that of the lettering, in pixels.

    A label takes the first of its places that is free, so ask for the most important first. With none free it is left
    out, until a closer view makes room. `written` holds the words and pixels of the rest.
    """

    def __init__(self, surface: Surface, camera: Camera, verdict: Verdict, size: int, hasty: bool = False) -> None:
        self.surface, self.camera, self.verdict, self.size = surface, camera, verdict, size
        self.hasty = hasty
        """In a drag, lines are plain."""
        self.written: list[tuple[str, Rect]] = []
        self._sprites: list[Surface] = []
        self._stroke = max(round(size / 6), 2)
        self._taken = [self._box(Bounds.around(post.outline)) for post in verdict.posts if post.kind is Kind.GATE]
        self._towers = [self._box(form.bounds) for form in verdict.survey.forms]

    def _box(self, bounds: Bounds) -> Rect:
        scale, corner = self.camera.scale, self.camera.to_screen(complex(bounds.west, bounds.north))
        return Rect(corner, ((bounds.east - bounds.west) * scale, (bounds.north - bounds.south) * scale))

    def _room_for(self, text: str) -> Rect:
        """With a little to spare, and found without painting it."""
        return Rect((0, 0), _measured(text.translate(_AS_ZEROS), self.size)).inflate(self.size + 4, 6)

    def _put(self, text: str, colour: Colour, ground: Colour, places: Iterator[Rect], on_towers: bool = False) -> bool:
        view, last_resort = self.camera.viewport, None
        for box in (place.clamp(view) for place in places if view.colliderect(place)):
            if box.collidelist(self._taken) < 0:
                last_resort = last_resort or box
                if on_towers or box.collidelist(self._towers) < 0:
                    last_resort = box
                    break
        if last_resort:
            self._sprites.append(sprite := marks.pill(text, colour, ground, self.size))
            self._taken.append(last_resort)
            self.written.append((text, sprite.get_rect(center=last_resort.center)))
        return bool(last_resort)

    def keep_clear(self, points: Sequence[Point]) -> None:
        self._taken += [Rect(0, 0, self.size, self.size).move_to(center=self.camera.to_screen(at)) for at in points]

    def label(self, at: Point, text: str, colour: Colour = PAPER, ground: Colour = INK, lower: int = 0) -> None:
        """On a point, or so many lines `lower`; or else near it."""
        box = self._room_for(text).move_to(center=self.camera.to_screen(at))
        steps = product((lower, lower - 1, lower + 1), (0, 1, -1))
        self._put(text, colour, ground, (box.move(box.w * x, box.h * y) for y, x in steps), on_towers=True)

    def names(self, but: Ref | None = None, inside: bool = True) -> None:
        """Of the bastions: on each that is large enough, and otherwise beside it."""
        for index, bastion in enumerate(self.verdict.layout.bastions):
            name = bastion.name if len(bastion.name) <= 30 else f"{bastion.name[:29]}…"
            box, tower = self._room_for(name), self._box(bastion.form.bounds)
            on = [box.move_to(center=tower.center)] * (inside and box.w < 1.2 * tower.w)
            if but == Ref(Group.BASTION, index) or self._put(name, PAPER, INK, iter(on), on_towers=True):
                continue
            above, below = box.move_to(midbottom=tower.midtop), box.move_to(midtop=tower.midbottom)
            self._put(name, PAPER, INK, iter((above, below, above.move(0, -box.h), below.move(0, box.h))))

    def base_edge(self) -> None:
        if edge := self.verdict.base_edge:
            self.label(self.camera.table.middle(edge), "Base edge", GOLD)

    def tapes(self, found: Sequence[Measure]) -> None:
        """A distance that breaks its rule is red, and has a cross beside its figure."""
        show, pixel = self.verdict.layout.scale.show, self.camera.to_screen
        for measure in sorted(found, key=lambda measure: measure.passes):
            start, end, colour = measure.start, measure.end, PAPER if measure.passes else ILLEGAL
            aside = unit(end - start or 1) * 0.45j * self.size / self.camera.scale
            trace(self.surface, self.camera, (start, end), colour, self._stroke, self.hasty)
            with clipped(self.surface, self.camera.viewport):
                for at in (start, end):
                    pygame.draw.line(self.surface, colour, pixel(at - aside), pixel(at + aside), self._stroke)
            reading = show(measure.value) if measure.passes else f"× {show(measure.value)}"
            colours = (INK, PAPER) if measure.passes else (WHITE, ILLEGAL)
            self._put(reading, *colours, self._beside(start, end, self._room_for(reading)))

    def _beside(self, start: Point, end: Point, box: Rect) -> Iterator[Rect]:
        """Above a line or to its right if it can, and far enough off to clear a wall that the line lies along."""
        a, b = (complex(*self.camera.to_screen(point)) for point in (start, end))
        out = unit(b - a or 1) * 1j
        out *= 1 if out.real - out.imag > 0 else -1
        clear = abs(out.real) * box.w / 2 + abs(out.imag) * box.h / 2
        wall = 0.7 * THICKNESS * self.camera.scale
        for offs, shares in (((2, wall + 2), (0.5, 0.25, 0.75)), ((wall + box.h, wall + 2 * box.h), (0.5,))):
            for share, side, off in product(shares, (1, -1), offs):
                at = a + (b - a) * share + out * side * (clear + off)
                yield box.move_to(center=(at.real, at.imag))

    def breaches(self, chosen: int | None = None, numbered: bool = True) -> None:
        """Each is outlined, numbered from 1 in the verdict's order, and shown its way to move. Or just the chosen."""
        surface, camera, layout = self.surface, self.camera, self.verdict.layout
        shown = [(n, breach) for n, breach in enumerate(self.verdict.breaches) if breach.parts and chosen in (None, n)]
        parts = dict.fromkeys(ref for _, breach in shown for ref in breach.parts[: len(breach.subjects)])
        outlines = [ring(part.form.corners) for part in map(layout.part, parts) if not isinstance(part, Route)]
        lines = dict.fromkeys(mark for _, breach in shown for mark in breach.marks)
        for line in dict.fromkeys((*outlines, *lines)):
            trace(surface, camera, line, ILLEGAL, 2 * self._stroke, self.hasty)
        for line in () if self.hasty else lines:
            marks.dashed(surface, camera, thinned(line, 1 / camera.scale), WHITE, self._stroke // 2, self.size * 0.7)
        for number, breach in shown:
            at = _anchor(layout, breach)
            if breach.move:
                marks.arrow(surface, camera, (at, at + breach.move), WHITE, 1.5 * self._stroke)
            if numbered:
                self.label(at, str(number + 1), WHITE, ILLEGAL, lower=1)

    def letter(self) -> None:
        with clipped(self.surface, self.camera.viewport):
            self.surface.blits([(sprite, box) for sprite, (_, box) in zip(self._sprites, self.written, strict=True)])


def _anchor(layout: Layout, breach: Breach) -> Point:
    part = layout.part(breach.parts[0])
    if isinstance(part, Route) or (len(breach.subjects) > 1 and not breach.move):
        mark = breach.marks[0]
        return (mark[(len(mark) - 1) // 2] + mark[len(mark) // 2]) / 2
    return part.form.centre
