"""The layout as the workshop shows it, with what is selected, measured, breached or on offer."""

import pygame
from pygame import Rect, Surface

from siege.draw import marks, plan
from siege.draw.breaches import draw_breaches
from siege.draw.camera import Camera
from siege.draw.palette import INK, LEGAL, PAPER, SELECTED, WHITE, Colour
from siege.draw.plan_marks import PlanMarks, trace
from siege.table.shapes import Point
from siege.ui.workshop.advice import Advice
from siege.ui.workshop.grips import Grip, Pull
from siege.ui.workshop.pencil import Pencil
from siege.works.forms import thinned
from siege.works.layout import Bastion, Part, Route, side_edges
from siege.works.measures import measures
from siege.works.placement import Verdict
from siege.works.repair import Repair


class Board:
    def __init__(self, pencil: Pencil, advice: Advice) -> None:
        self.pencil, self.advice, self.draft, self.view = pencil, advice, pencil.draft, pencil.view
        self.plan = plan.Plan()
        self.written: list[tuple[str, Rect]] = []
        """The labels on the table, as last drawn."""

    def draw(self, surface: Surface) -> None:
        view, advice, draft = self.view, self.advice, self.draft
        if view.camera.table != draft.layout.table:
            view.camera = Camera.fit(draft.layout.table, view.camera.viewport)
        camera, verdict = view.camera, advice.preview or draft.verdict
        surface.set_clip(camera.viewport)
        if self.pencil.moved:
            self.plan.sketch(surface, camera, verdict, draft.selected)
        else:
            self.plan.draw(surface, camera, verdict)
            self.plan.prepare(camera, verdict, draft.selected)
        notes = PlanMarks(surface, camera, verdict, view.px(12), self.pencil.is_moving)
        if advice.repair:
            self._repair(surface, notes, advice.repair)
        elif advice.strength and advice.strength.tally.games:
            draw_breaches(surface, camera, advice.strength.scenario.ground, advice.strength.tally, view.px(11))
        else:
            self._working(surface, notes, verdict)
        notes.letter()
        self.written = notes.written
        view.draw_tape(surface, draft.scale)
        surface.set_clip(None)

    def _working(self, surface: Surface, notes: PlanMarks, verdict: Verdict) -> None:
        pencil, draft, view, camera = self.pencil, self.draft, self.view, self.view.camera
        reshaping = pencil.moved and pencil.hold and pencil.hold.grip
        if region := None if reshaping else pencil.shading.region:
            self.plan.shade(surface, camera, region, view.size)
        if part := draft.part:
            self._trace(surface, part, SELECTED)
        grips = [] if pencil.moved and not reshaping else pencil.grips
        notes.keep_clear([grip.at for grip in grips if len(grips) < 50 or grip.pull in (Pull.SIZE, Pull.TURN)])
        notes.breaches(self.advice.chosen)
        notes.names(but=draft.selected)
        notes.tapes(measures(verdict, draft.selected))
        notes.base_edge()
        if verdict.base_edge and isinstance(part, Bastion):
            first, last = (camera.table.middle(side) for side in side_edges(verdict.base_edge))
            marks.line(surface, camera, (first, last), PAPER, view.px(1))
            notes.label(first + (last - first) * 0.08, "Centre line")
        if isinstance(part, Bastion):
            self._dot(surface, part.form.centre, LEGAL if region and region.holds(part.form.centre) else WHITE, 4)
        for grip in grips:
            self._grip(surface, grip)
        if pencil.tool and not pencil.hold and (point := pencil.pointer) is not None:
            layout, ref = pencil.added(point)
            self._trace(surface, layout.part(ref), WHITE, dashed=True)

    def _trace(self, surface: Surface, part: Part, colour: Colour, dashed: bool = False) -> None:
        points = part.points if isinstance(part, Route) else (*part.form.corners, part.form.corners[0])
        camera, px = self.view.camera, self.view.px
        if dashed:
            marks.dashed(surface, camera, thinned(points, 1 / camera.scale), colour, px(2), px(8))
        else:
            trace(surface, camera, points, colour, px(2), self.pencil.is_moving)

    def _dot(self, surface: Surface, at: Point, colour: Colour, radius: float) -> None:
        pixel = self.view.camera.to_screen(at)
        pygame.draw.aacircle(surface, INK, pixel, self.view.px(radius + 1.4))
        pygame.draw.aacircle(surface, colour, pixel, self.view.px(radius))

    def _grip(self, surface: Surface, grip: Grip) -> None:
        part, camera, px = self.draft.part, self.view.camera, self.view.px
        if grip.pull is Pull.SIZE:
            square = Rect(0, 0, px(9), px(9)).move_to(center=camera.to_screen(grip.at))
            surface.fill(INK, square.inflate(px(2), px(2)))
            surface.fill(SELECTED, square)
        elif grip.pull is Pull.TURN and part and not isinstance(part, Route):
            marks.dashed(surface, camera, (part.form.centre, grip.at), SELECTED, px(1), px(3))
            self._dot(surface, grip.at, SELECTED, 6)
            self._dot(surface, grip.at, INK, 1.5)
        elif grip.pull is Pull.POINT:
            chosen = grip.number == self.draft.corner
            self._dot(surface, grip.at, WHITE if chosen else SELECTED, 6 if chosen else 4)
        else:
            self._dot(surface, grip.at, PAPER, 2.4)

    def _repair(self, surface: Surface, notes: PlanMarks, repair: Repair) -> None:
        camera, px = self.view.camera, self.view.px
        for change in repair.changes:
            if change.before:
                self._trace(surface, change.before, WHITE, dashed=True)
            if part := change.after:
                self._trace(surface, part, LEGAL)
                end = (part.points[0] + part.points[1]) / 2 if isinstance(part, Route) else part.form.centre
                marks.arrow(surface, camera, (end - change.shift, end), SELECTED, px(3))
                words = self.draft.scale.show(abs(change.shift)) if change.shift else change.deed.value
                notes.label(end - change.shift / 2, words, INK, LEGAL, lower=-1)
        notes.names(inside=False)
        notes.base_edge()
