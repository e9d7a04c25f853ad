"""The pages of a lesson that are not a battle: placing bastions, and the steps between battles."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect, Surface

from siege.battle.odds import ROLLS
from siege.draw.palette import LEGAL
from siege.draw.plan import Plan
from siege.lessons.attempts import Attempt, RoundAttempt, SitingAttempt
from siege.lessons.course import Page
from siege.rome.actions import Despoil, Resolve
from siege.rome.grain import prospect
from siege.rome.pursuit import pursuit_of
from siege.rome.state import Rome, Stage
from siege.table.shapes import Convex, Point
from siege.ui import exhibit
from siege.ui.coach import WIDTH, Coach, Script
from siege.ui.kit import Event, Kit, plain, rule_link, tinted
from siege.ui.table_view import TableView
from siege.ui.theme import ALARM, WELL
from siege.ui.window import Key, Screen, Window
from siege.words import round as words
from siege.words.placement import base_edge_words
from siege.words.story import sentences
from siege.works.layout import Group, Layout, Ref
from siege.works.measures import measures

SIDE, STRIP = 340, 92
GRID = 20
"""Paces to which a dragged bastion snaps, so that its tapes read in round figures."""


class _Coached(Screen):
    def __init__(self, window: Window, script: Script, attempt: Attempt) -> None:
        super().__init__(window)
        self.coach = Coach(script, attempt)

    def build(self, kit: Kit) -> None:
        self._box = Rect(0, 0, WIDTH, kit.height)
        kit.plate(self._box)
        self._coach_kit = kit.part()

    def refresh(self) -> None:
        self.coach.show(self._coach_kit, self._box)

    def shortcuts(self) -> Sequence[Key]:
        return (*self.coach.shortcuts(), Key("Esc", "The list of lessons", self.coach.script.contents))


class SitingPage(_Coached):
    def __init__(self, window: Window, script: Script, page: Page, layout: Layout) -> None:
        self.attempt = SitingAttempt(page, layout)
        super().__init__(window, script, self.attempt)
        self.page, self.view, self._plan = page, TableView(layout.table), Plan()
        self._held: tuple[int, Point] | None = None

    def build(self, kit: Kit) -> None:
        super().build(kit)
        self.view.place(kit.pixels((WIDTH, 0, kit.width - WIDTH, kit.height - STRIP)), kit.text_scale)
        self._strip = Rect(WIDTH, kit.height - STRIP, kit.width - WIDTH, STRIP)
        kit.plate(self._strip)
        self._verdict_kit = kit.part()

    def refresh(self) -> None:
        super().refresh()
        verdict = self.attempt.verdict
        if self._verdict_kit.renew(verdict.breaches):
            faults = [f"{tinted(plain(b.message), ALARM)} {rule_link(b.rule)}" for b in verdict.breaches[:2]]
            legal = f"{tinted('<b>Legal.</b>', LEGAL)} {base_edge_words(verdict)}"
            self._verdict_kit.text(self._strip.inflate(-32, -14), "<br>".join(faults) or legal, "prose")

    def shortcuts(self) -> Sequence[Key]:
        return (*super().shortcuts(), Key("Drag", "Move a bastion"), *self.view.shortcuts())

    def handle(self, event: Event) -> None:
        if self.view.handle(event) or not hasattr(event, "pos"):
            return
        point, layout = self.view.camera.to_table(event.pos), self.attempt.verdict.layout
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            forms = enumerate(bastion.form for bastion in layout.bastions)
            self._held = next(
                ((n, point - form.centre) for n, form in forms if Convex(form.corners).holds(point)), None
            )
        elif self._held:
            centre, table = (point - self._held[1]) / GRID, layout.table
            x, y = (
                min(max(GRID * round(centre.real), 0), table.width),
                min(max(GRID * round(centre.imag), 0), table.depth),
            )
            self.attempt.move(self._held[0], complex(x, y))
            if event.type == pygame.MOUSEBUTTONUP:
                self._held = None
                self.coach.look()

    def update(self, seconds: float) -> bool:
        return not self._plan.sharp

    @property
    def arrow(self) -> tuple[Point, Point] | None:
        task = None if self.coach.task is None else self.page.task[self.coach.task]
        if not (task and isinstance(task.to, tuple)):
            return None
        return next(b.form.centre for b in self.attempt.verdict.layout.bastions if b.name == task.who), complex(
            *task.to
        )

    def draw(self, surface: Surface) -> None:
        view, verdict = self.view, self.attempt.verdict
        if self._held:
            self._plan.sketch(surface, view.camera, verdict, Ref(Group.BASTION, self._held[0]))
        else:
            self._plan.draw(surface, view.camera, verdict)
        exhibit.draw_tapes(surface, view, verdict, measures(verdict))
        if not self._held and (arrow := self.arrow):
            exhibit.draw_arrow(surface, view, *arrow)


class RoundPage(_Coached):
    def __init__(self, window: Window, script: Script, page: Page, rome: Rome) -> None:
        self.page, self.attempt = page, RoundAttempt(page, rome)
        super().__init__(window, script, self.attempt)

    def _choose(self, name: str) -> None:
        self.attempt.choose(name)
        self.coach.look()
        self.window.rebuild()

    def _story(self) -> str:
        history, lines = self.attempt.history, []
        if history.first.stage is Stage.PURSUIT:
            chase = pursuit_of(history.first)
            lines += [
                f"<b>{who}</b> adds {what}."
                for who, what in zip(("Red", "Blue"), words.pursuit_sums(chase), strict=True)
            ]
            lines.append(f"Rome falls on <b>{chase.falls}</b> of the {ROLLS} rolls.")
        lines += [f"<b>{plain(sentence)}</b>" for sentence in sentences(history)]
        return "<br><br>".join(lines)

    def build(self, kit: Kit) -> None:
        super().build(kit)
        history, choices = self.attempt.history, self.attempt.choices
        rome = history.state
        exhibit.armies(kit, Rect(WIDTH + 12, (kit.height - 600) // 2, kit.width - WIDTH - SIDE - 24, 608), rome)
        panel = Rect(kit.width - SIDE, 0, SIDE, kit.height)
        kit.plate(panel)
        box = panel.inflate(-28, -20)
        kit.label((box.x, box.y + 20, box.w, 28), words.heading(history.first), "heading")
        notes = {}
        for name, action in choices.items():
            if isinstance(action, Resolve):
                notes[name] = " ".join(line for line, _ in words.prospect_lines(prospect(rome, action.course)))
            elif isinstance(action, Despoil):
                spoils = rome.terms.spoils(action.plunder)
                notes[name] = f"{spoils.loot} loot and {spoils.prestige} prestige."
        heights = [48 + (8 + 17 * (len(notes[name]) // 46 + 1) if name in notes else 0) for name in choices]
        y = box.bottom - sum(heights)
        asked = [name for name in choices if any(f"**{name}**" in task.do for task in self.page.task)] or choices
        if story := self._story():
            kit.text((box.x, box.y + 54, box.w, y - box.y - 60), story, "prose")
        for name, height in zip(choices, heights, strict=True):
            kit.plate((box.x, y, box.w, height - 8), WELL, None)
            kit.button((box.x, y, box.w, 40), name, partial(self._choose, name), "primary" if name in asked else "menu")
            if name in notes:
                kit.text((box.x + 6, y + 43, box.w - 12, height - 48), plain(notes[name]), "small")
            y += height
