"""What a lesson or a question puts on show, and the labels and arrows that point things out on it."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from siege.battle.forces import Element, Side
from siege.battle.position import Position
from siege.battle.troops import TROOPS
from siege.draw import marks
from siege.draw.camera import Camera
from siege.draw.elements import element_model
from siege.draw.palette import GOLD, INK, LIVERY, PAPER
from siege.draw.plan_marks import PlanMarks
from siege.draw.scene import footprint, portrait
from siege.draw.tokens import flags
from siege.rome.state import Rome
from siege.table.shapes import Point, heading, unit
from siege.ui.kit import Kit
from siege.ui.table_view import TableView
from siege.ui.theme import WELL
from siege.words.phrases import counted
from siege.works.findings import Measure
from siege.works.placement import Verdict

Label = tuple[Point, str]

MARGIN = 260.0
"""Paces in view beyond what is being talked of."""
CLOSEST = 0.8


def frame(view: TableView, points: Sequence[Point]) -> None:
    """Look closely at those points."""
    if points:
        xs, ys, camera = [p.real for p in points], [p.imag for p in points], view.camera
        across, down = max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN
        scale = min(camera.viewport.w / across, camera.viewport.h / down, CLOSEST * view.size)
        middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
        view.camera = Camera(camera.table, camera.viewport, middle, scale).clamped()


def _box(camera: Camera, points: Sequence[Point]) -> Rect:
    xs, ys = zip(*map(camera.to_screen, points), strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def draw_arrow(surface: Surface, view: TableView, start: Point, end: Point) -> None:
    """From just clear of what is to move."""
    if start != end:
        line = start + unit(end - start) * min(36, abs(end - start) / 3), end
        marks.arrow(surface, view.camera, (line[0], end + unit(end - start) * 2 / view.camera.scale), INK, view.px(8))
        marks.arrow(surface, view.camera, line, GOLD, view.px(5))


def draw_labels(
    surface: Surface, view: TableView, position: Position, labels: Sequence[Label], clear_of: Sequence[Point] = ()
) -> None:
    """Each stands off on a line, wherever it hides least. `clear_of` is an arrow's ends."""
    camera = view.camera
    shapes = [footprint(position, element).corners for element in position.elements if element.place is not None]
    bases = [_box(camera, corners).inflate(view.px(8), view.px(28)) for corners in shapes]
    generals = [(e, footprint(position, e).pose) for e in position.elements if e.general and e.place is not None]
    models = (*flags(position), *((element_model(e, pose.facing), pose.centre) for e, pose in generals))
    taken = bases + [model.box(camera.scale).move(camera.to_screen(at)) for model, at in models]
    taken += [_box(camera, clear_of).inflate(view.px(24), view.px(24))] if clear_of else []
    for at, words in labels:
        sprite, (x, y) = marks.pill(words, INK, PAPER, view.px(14)), camera.to_screen(at)
        if not camera.viewport.collidepoint(x, y):
            continue
        ways = [
            heading(degrees) * view.px(far) for far in (66, 100) for degrees in (270, 90, 0, 180, 315, 225, 45, 135)
        ]
        boxes = [sprite.get_rect(center=(x + way.real * 2, y + way.imag)).clamp(camera.viewport) for way in ways]

        def hides(box: Rect, x: float = x, y: float = y) -> float:
            crossed = sum(bool(o.clipline((x, y), box.center)) and not o.collidepoint(x, y) for o in taken)
            return sum(box.clip(other).w * box.clip(other).h for other in taken) + 300 * crossed

        box = min(boxes, key=hides)
        taken.append(box.inflate(view.px(8), view.px(8)))
        # The line stops short of an element, so as not to hide its code.
        entries = (base.clipline(box.center, (x, y)) for base in bases if base.collidepoint(x, y))
        tip = next((entry[0] for entry in entries if entry), (x, y))
        for colour, width in ((INK, 4), (PAPER, 2)):
            marks.line(surface, camera, (camera.to_table(tip), camera.to_table(box.center)), colour, view.px(width))
            pygame.draw.aacircle(surface, colour, tip, view.px(width + 1))
        surface.blit(sprite, box)


def draw_tapes(
    surface: Surface, view: TableView, verdict: Verdict, tapes: Sequence[Measure], breaches: bool = False
) -> None:
    """With each bastion's name beside it, where an arrow from its centre will not cross it."""
    notes = PlanMarks(surface, view.camera, verdict, view.px(13))
    if breaches:
        notes.breaches(numbered=False)
    notes.names(inside=False)
    notes.tapes(tapes)
    notes.letter()


def armies(kit: Kit, box: Rect, rome: Rome) -> None:
    """Both sides' elements between battles, laid out to be counted."""
    half, step = box.h // 2, min((box.w - 24) // 6, 120)
    for number, side in enumerate(Side):
        roster, top = rome.roster(side), box.y + number * half
        kit.plate((box.x, top, box.w, half - 8), WELL, None)
        kit.plate((box.x, top, box.w, 3), LIVERY[side].main, None)
        title = f"{roster.name}, the {side}: {counted(len(roster.units), 'element')}"
        kit.label((box.x + 12, top + 8, box.w - 24, 26), title, "heading")
        for place, troop in enumerate(roster.units):
            x, y = box.x + 12 + step * (place % 6), top + 38 + 122 * (place // 6)
            kit.plate((x + 2, y, step - 4, 82), (96, 104, 60), None)
            picture = portrait(Element(0, side, 0, troop.code, troop.general), (kit.px(step - 10), kit.px(80)))
            kit.image((x, y, step, 82), picture)
            kit.label((x + 4, y + 82, step - 4, 20), troop.code, "name")
            kit.label((x + 4, y + 100, step - 4, 18), TROOPS[troop.code].name, "dim")
