"""The workshop's screen."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect, Surface

from siege.table.terrain import TerrainKind
from siege.table.units import Unit
from siege.ui.dialogs import UNITS
from siege.ui.kit import Event, Kit
from siege.ui.settings import next_of
from siege.ui.table_view import TableView
from siege.ui.theme import BRONZE
from siege.ui.window import Key, Screen, Window
from siege.ui.workshop import inspector
from siege.ui.workshop.advice import Advice
from siege.ui.workshop.board import Board
from siege.ui.workshop.draft import Draft, Unfit
from siege.ui.workshop.figures import KINDS
from siege.ui.workshop.hints import hint
from siege.ui.workshop.papers import Papers
from siege.ui.workshop.pencil import Pencil
from siege.ui.workshop.report import Report
from siege.works.editing import spaced_evenly
from siege.works.layout import Group, Layout
from siege.works.scatter import scattered

TOP, TOOLS, FOOT, RIGHT = 46, 38, 28, 340

Press = Callable[[], object]


class Workshop(Screen):
    """`finish` is given the layout, which is legal, on "Play this". `done` is called when the user goes back."""

    finishing = "Play this"
    keeps_kind = False

    def __init__(self, window: Window, layout: Layout, finish: Callable[[Layout], object], done: Press) -> None:
        super().__init__(window)
        self.finish, self.done = finish, done
        self.draft = Draft(layout, window.settings.unit, self.keeps_kind)
        self.view = TableView(layout.table)
        self.pencil, self.advice = Pencil(self.draft, self.view), Advice(self.draft)
        self.papers = Papers(window, self.draft, self._tell)
        self.inspector = inspector.Inspector(self.pencil, self._guard)
        self.report = Report(self.advice, self.view, self._guard)
        self.board = Board(self.pencil, self.advice)
        self.news, self.is_trouble = "", False

    @property
    def title(self) -> str:
        return f"{self.draft.layout.name}{'  •  not saved' * self.draft.is_unsaved}"

    def build(self, kit: Kit) -> None:
        self._kit, middle = kit, kit.width - RIGHT
        self._guard(self.inspector.commit)
        if self.pencil.hold:
            self.pencil.let_go()
        self.view.place(kit.pixels((0, TOP + TOOLS, middle, kit.height - TOP - TOOLS - FOOT)), kit.text_scale)
        side = Rect(middle, TOP, RIGHT, kit.height - TOP - FOOT)
        for plate in ((0, 0, kit.width, TOP), (0, TOP, middle, TOOLS), side, (0, side.bottom, kit.width, FOOT)):
            kit.plate(plate)
        line = side.y + inspector.HEIGHT
        kit.plate((side.x, line, side.w, 1), BRONZE, None)
        self.inspector.build(kit, Rect(side.x + 12, side.y + 6, side.w - 24, inspector.HEIGHT))
        self.report.build(kit, Rect(side.x + 12, line + 6, side.w - 24, side.bottom - line - 16))
        self._steps, self._title, self._finish, self._tools, self._status = (kit.part() for _ in range(5))
        papers = self.papers
        files = ("Back", self._go_back), ("New", papers.new), ("Open…", papers.open), ("Save", papers.save)
        for number, (text, press) in enumerate((*files, ("Save as…", papers.save_as), ("Print…", papers.print))):
            kit.button((8 + 76 * number + 12 * bool(number), 9, 72, 28), text, partial(self._do, press))
        kit.button((kit.width - 96, side.bottom + 2, 92, 24), "Keys (F1)", self.window.open_help)
        self.refresh()

    def refresh(self) -> None:
        kit, draft, dragging = self._kit, self.draft, self.pencil.moved
        self.inspector.refresh()
        self._guard(self.advice.update)
        self.report.refresh(dragging, self.pencil.is_moving)
        if self._steps.renew((draft.can_undo, draft.can_redo)):
            self._steps.button((488, 9, 60, 28), "Undo", partial(self._do, draft.undo) if draft.can_undo else None)
            self._steps.button((552, 9, 60, 28), "Redo", partial(self._do, draft.redo) if draft.can_redo else None)
        if self._title.renew(self.title):
            self._title.label((630, 9, kit.width - 630 - 200, 28), self.title, "heading")
        if not dragging and self._finish.renew(draft.verdict.legal):
            press = partial(self._do, self._go_on) if draft.verdict.legal else None
            self._finish.button((kit.width - 188, 6, 176, 34), self.finishing, press, "primary" if press else "")
        self._show_tools()
        line = self.news or hint(self.pencil, self.advice)
        if self._status.renew((line, self.is_trouble)):
            box = Rect(4, kit.height - FOOT + 2, kit.width - 104, 24)
            if self.is_trouble:
                self._status.plate(box, (112, 26, 28), None)
            if self.papers.has_printed(line):
                box.w -= 96
                self._status.button((box.right, box.y, 96, 24), "Open it", partial(self._do, self.papers.show_printed))
            self._status.label(box.inflate(-16, 0), line)

    def _show_tools(self) -> None:
        kit, pencil, y = self._tools, self.pencil, TOP + 5
        if not kit.renew((pencil.tool, pencil.kind, self.view.measuring, self.draft.unit)):
            return
        for number, group in enumerate(Group):
            take = partial(self._do, partial(pencil.take, group))
            kit.button((8 + 88 * number, y, 84, 28), f"+ {group.title()}", take, lit=pencil.tool is group)
        kit.choice((270, y, 116, 28), KINDS, pencil.kind, self._choose_kind)
        kit.button((402, y, 104, 28), "Space evenly", partial(self._do, self._space))
        kit.button((510, y, 152, 28), "Random legal layout", partial(self._do, self._scatter))
        right = kit.width - RIGHT - 8
        kit.button((right - 232, y, 54, 28), "Tape", self.view.toggle_tape, lit=self.view.measuring)
        kit.button((right - 174, y, 48, 28), "Fit", self.view.show_all)
        kit.choice((right - 122, y, 122, 28), UNITS, self.draft.unit, self._choose_unit)

    def shortcuts(self) -> Sequence[Key]:
        """While a figure is being typed or a part dragged, only those that make sense then."""
        papers, draft, enter = self.papers, self.draft, self.inspector.enter
        files = (
            Key("Ctrl+N", "Start from an empty table", papers.new),
            Key("Ctrl+O", "Open a map", papers.open),
            Key("Ctrl+S", "Save", papers.save),
            Key("Ctrl+Shift+S", "Save as", papers.save_as),
            Key("Ctrl+P", "Print a set-up sheet or a picture", papers.print),
            Key("Ctrl+Enter", self.finishing, self._go_on),
        )
        typing = (
            Key("Enter", "Take the figure", partial(enter, 0)),
            Key("Tab", "Take it, and go to the next (Shift: the one before)", partial(enter, 1)),
            Key("Shift+Tab", "", partial(enter, -1)),
        )
        if self.pencil.hold:
            return (Key("Esc", "Put it back", self.pencil.let_go),)
        if self.inspector.is_typing:
            keys = [key._replace(press=partial(self._do, key.press, False)) for key in typing if key.press]
            keys.append(Key("Esc", "Leave it as it was", self.inspector.abandon))
            return (*keys, *(key._replace(press=partial(self._do, key.press)) for key in files if key.press))
        edits = (
            *self.pencil.shortcuts(),
            Key("Enter", "Type its name and figures; or apply a repair", self._enter),
            Key("N", "Show the next breach and its rule", self.report.next_breach),
            Key("F", "Fix it", self.advice.seek_repair),
            Key("V", "Space evenly", self._space),
            Key("X", "Random legal layout", self._scatter),
            Key("H", "How strong is this layout?", self.advice.test_strength),
            Key("Ctrl+Z", "Undo", draft.undo),
            Key("Ctrl+Y", "Redo", draft.redo),
            Key("Ctrl+Shift+Z", "", draft.redo),
            Key("Esc", "Let go; with nothing held, go back", self._escape),
            *self.view.shortcuts(),
            Key("T", "Tape measure", self.view.toggle_tape),
            Key("U", "Paces, mm, cm or inches", self._next_unit),
            Key("F2", "The placement rules", self._open_rule),
            *files,
        )
        return [key._replace(press=partial(self._do, key.press)) if key.press else key for key in edits]

    def handle(self, event: Event) -> None:
        if self.view.handle(event) and not self.pencil.hold:
            return
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and self.pencil.pointer is not None:
            if self.advice.repair:
                self._tell("This is only a preview: apply it or cancel it first.")
            else:
                self._do(partial(self.pencil.handle, event))
        elif event.type == pygame.MOUSEMOTION and self.pencil.hold:
            self._do(partial(self.pencil.handle, event), commit=False)
        else:
            self._guard(partial(self.pencil.handle, event))

    def update(self, seconds: float) -> bool:
        pencil, before = self.pencil, self.news
        pencil.still += seconds
        changed = bool(self._guard(self.advice.update)) | bool(self._guard(self.papers.printing.update))
        changed |= pencil.shade()
        return changed or self.news != before or not self.board.plan.sharp

    @property
    def canvas(self) -> Rect:
        return self.view.camera.viewport

    def draw(self, surface: Surface) -> None:
        self.board.draw(surface)

    def leave(self, go: Press) -> None:
        self._guard(self.inspector.commit)
        self._ask(partial(self._close, go))

    def _ask(self, go: Press) -> None:
        self.papers.unless_unsaved(go)

    def _close(self, go: Press) -> None:
        self.advice.stop()
        self._guard(self.papers.printing.finish)
        go()

    def _tell(self, news: str, is_trouble: bool = False) -> None:
        self.news, self.is_trouble = news, is_trouble

    def _guard(self, act: Press) -> object:
        try:
            return act()
        except Unfit as error:
            self._tell(str(error), is_trouble=True)
            return None

    def _do(self, act: Press, commit: bool = True) -> None:
        """Something that the user asked for. It comes after any figure that is half typed, and clears old news."""
        self._tell("")
        if commit:
            self._guard(self.inspector.commit)
        if not self.is_trouble:
            self._guard(act)

    def _go_back(self) -> None:
        self.leave(self.done)

    def _go_on(self) -> None:
        if not self.draft.verdict.legal:
            raise Unfit("Only a legal layout can be fought on. Fix it finds the nearest.")
        self._close(partial(self.finish, self.draft.layout))

    def _enter(self) -> None:
        if self.advice.repair:
            self.advice.apply()
        else:
            self.inspector.enter(1)

    def _escape(self) -> None:
        if self.view.measuring:
            self.view.toggle_tape()
        elif not (self.advice.dismiss() or self.pencil.let_go()):
            self._go_back()

    def _open_rule(self) -> None:
        breaches = self.draft.verdict.breaches
        self.window.open_rule(breaches[self.advice.chosen or 0].rule if breaches else "bastion-count")

    def _space(self) -> None:
        if len(self.draft.verdict.survey.chain) < 3:
            raise Unfit("Spacing takes three bastions or more, with a clear one at each end.")
        even = spaced_evenly(self.draft.layout)
        if even == self.draft.layout and any(each.rule == "even-spacing" for each in self.draft.verdict.breaches):
            raise Unfit("Sliding them along the wall cannot make these gaps equal. Try Fix it.")
        self.draft.change(even)

    def _scatter(self) -> None:
        self.draft.deselect()
        self.draft.change(scattered(self.draft.layout, secrets.randbits(32)))

    def _choose_kind(self, kind: TerrainKind) -> None:
        self.pencil.kind, self.pencil.tool = kind, None
        self.pencil.take(Group.TERRAIN)

    def _choose_unit(self, unit: Unit) -> None:
        self.draft.unit = self.window.settings.unit = unit
        self.window.remember()

    def _next_unit(self) -> None:
        self._choose_unit(next_of(self.draft.unit))
