"""Umpire mode: the table of a game in hand, on which anything may be moved."""

from collections.abc import Sequence
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from siege.battle.actions import Change, PutDown, TakeOff
from siege.battle.forces import Element, Place, Side
from siege.battle.position import Position
from siege.battle.posts import flush_poses
from siege.battle.snapping import magnets, post_at
from siege.battle.state import Battle
from siege.battle.umpire import put_down
from siege.draw import marks
from siege.draw.palette import ILLEGAL, LEGAL, SELECTED
from siege.draw.scene import footprint
from siege.game.terms import Refusal
from siege.lessons.exercises import unfit_for_an_exercise
from siege.table.bases import Pose
from siege.table.shapes import Point, heading
from siege.ui.banner import tally
from siege.ui.controls import FINE_TURN, TURN
from siege.ui.dialogs import Question
from siege.ui.director import Director
from siege.ui.kit import Event, Kit, plain, rule_link, tinted
from siege.ui.log_panel import LogPanel
from siege.ui.playback import placed
from siege.ui.setting_exercises import SaveExercise
from siege.ui.table_view import TableView
from siege.ui.theme import ALARM
from siege.ui.umpire_panel import UmpirePanel
from siege.ui.window import Key, Screen, Window

TOP, LEFT, RIGHT = 68, 272, 340
SNAP = 50.0
"""Paces within which an element is drawn flush to a post."""


def _places(position: Position, element: Element, pointer: Point, grip: Point) -> list[Place]:
    """What letting go here might mean, likeliest first: a post, its face, a neighbour's edge, or the very spot."""
    facing = element.base.facing if element.on_ground else position.base_edge(element.side).inward
    wish, under = Pose(pointer - grip, facing), post_at(position, pointer)
    faces = [
        pose
        for post in range(len(position.posts))
        for pose in flush_poses(position, element, post, position.approach(wish.centre), wish.centre)[:1]
        if post == under or abs(pose.centre - wish.centre) < SNAP
    ]
    return [
        *([] if under is None else [under]),
        *faces,
        *magnets(position, element, wish, False, (element.id,))[:2],
        wish,
    ]


class Umpiring(Screen):
    """It opens over a game, which stands still until it is closed."""

    def __init__(self, window: Window, director: Director, view: TableView, log: LogPanel) -> None:
        super().__init__(window)
        self.director, self.match, self.view, self.log = director, director.match, view, log
        director.playback = director.report = None
        self.panel = UmpirePanel(self.change)
        self.refusal: Refusal | None = None
        self._starts: dict[int, int] = {}
        self._grip: tuple[Point, Point] | None = None
        self._ghost: tuple[Place, Refusal | None] | None = None

    @property
    def battle(self) -> Battle:
        return self.match.battle

    @property
    def _held(self) -> Element | None:
        return None if self.panel.element is None else self.battle.position.elements[self.panel.element]

    def change(self, *changes: Change) -> None:
        """Those made together are undone together."""
        history = self.match.history
        start = history.cursor
        steps = [self.match.play(change) for change in changes]
        self.refusal = next((step for step in steps if isinstance(step, Refusal)), None)
        if history.cursor > start:
            self._starts[history.cursor] = start
        self.window.rebuild()

    @property
    def _can_undo(self) -> bool:
        played = self.match.history.played
        return bool(played) and isinstance(played[-1].action, Change)

    def _undo(self) -> None:
        if self._can_undo:
            history = self.match.history
            for _ in range(history.cursor - self._starts.get(history.cursor, history.cursor - 1)):
                history.undo()
            self.match.keep()
            self.refusal = None
            self.window.rebuild()

    def _play_on(self) -> None:
        self.director.take_stock()
        self.window.close()

    def _save_exercise(self) -> None:
        if why := unfit_for_an_exercise(self.battle):
            self.window.open(Question(self.window, "Not yet an exercise", why))
        else:
            self.window.open(SaveExercise(self.window, self.battle))

    def _turn(self, degrees: float) -> None:
        if (held := self._held) and held.on_ground:
            self.change(PutDown(held.id, held.base.pose.turned(heading(degrees), held.base.centre)))

    def _take_off(self, lost: bool) -> None:
        if held := self._held:
            self.change(TakeOff(held.id, lost))
            self.panel.choose(None)

    def shortcuts(self) -> Sequence[Key]:
        turns = ("Q", TURN), ("E", -TURN), ("Shift+Q", FINE_TURN), ("Shift+E", -FINE_TURN)
        return (
            Key("Click, drag", "Choose an element or a post; move any element anywhere"),
            Key("Q E", "Turn the chosen element (Shift: finely)"),
            *(Key(chord, "", partial(self._turn, degrees)) for chord, degrees in turns),
            Key("Delete Backspace", "Set it aside", partial(self._take_off, False)),
            Key("Shift+Delete Shift+Backspace", "Count it as lost", partial(self._take_off, True)),
            Key("Ctrl+Z", "Undo a change", self._undo),
            Key("Ctrl+S", "Save as an exercise", self._save_exercise),
            Key("Enter Esc Ctrl+U", "Play on", self._play_on),
            *self.view.shortcuts(),
        )

    def build(self, kit: Kit) -> None:
        battle, right, below = self.battle, kit.width - RIGHT, kit.height - TOP
        self.view.place(kit.pixels((LEFT, TOP, right - LEFT, below)), kit.text_scale)
        for side, box in zip(Side, (Rect(0, 0, LEFT, TOP), Rect(right, 0, RIGHT, TOP)), strict=True):
            tally(kit.part(), box, battle, side, self.match.player(side))
        kit.plate((LEFT, 0, right - LEFT, TOP))
        kit.label((LEFT + 14, 2, 300, 25), "Umpire mode", "heading")
        advice = "Drag any element anywhere, or click a post. Every change goes in the log."
        if self.refusal:
            advice = f"{tinted(plain(self.refusal.message), ALARM)} {rule_link(self.refusal.rule)}"
        kit.text((LEFT + 14, 26, right - LEFT - 28, 40), advice)
        kit.plate((0, TOP, LEFT, below))
        self._log, self._log_box = kit.part(), Rect(12, TOP + 10, LEFT - 24, below - 20)
        kit.plate((right, TOP, RIGHT, below))
        box = Rect(right, TOP, RIGHT, below).inflate(-24, -16)
        self.panel.build(kit, box, battle, self.window.rebuild)
        kit.button((box.x, box.bottom - 76, 100, 30), "Undo", self._undo if self._can_undo else None)
        kit.button((box.x + 104, box.bottom - 76, box.w - 104, 30), "Save as an exercise…", self._save_exercise)
        kit.button((box.x, box.bottom - 42, box.w, 42), "Play on  (Enter)", self._play_on, "primary")
        self.refresh()

    def refresh(self) -> None:
        self.log.show(self._log, self._log_box, self.match.history.cursor)

    def handle(self, event: Event) -> None:
        view, position, held = self.view, self.battle.position, self._held
        if view.handle(event) or not hasattr(event, "pos"):
            return
        point, over = view.camera.to_table(event.pos), view.camera.viewport.collidepoint(event.pos)
        in_hand = bool(held and held.place is None)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and over and not in_hand:
            element = view.element_at(position, point)
            self.panel.choose(None, post_at(position, point))
            if element:
                self.panel.choose(element.id, element.post)
                self._grip = point, point - element.base.centre if element.on_ground else 0j
            self.refusal = None
            self.window.rebuild()
        elif held and (in_hand or self._grip):
            dragged = not self._grip or self._ghost or abs(point - self._grip[0]) * view.camera.scale > view.px(5)
            self._ghost = self._propose(held, point) if over and dragged else None
            if event.type == pygame.MOUSEBUTTONUP:
                if self._ghost and event.button == 1:
                    place = self._ghost[0]
                    self.change(PutDown(held.id, place))
                    self.panel.choose(held.id, place if isinstance(place, int) else None)
                elif event.button == 3:
                    self.panel.choose(None)
                    self.window.rebuild()
                self._grip = self._ghost = None

    def _propose(self, element: Element, point: Point) -> tuple[Place, Refusal | None]:
        """The first place that has room; or else the very spot, and why not."""
        position, refusal = self.battle.position, None
        places = _places(position, element, point, self._grip[1] if self._grip else 0j)
        for place in places:
            outcome = put_down(position, element.id, place)
            if not isinstance(outcome, Refusal):
                return place, None
            refusal = outcome
        return places[-1], refusal

    def update(self, seconds: float) -> bool:
        return not self.view.scene.sharp

    def draw(self, surface: Surface) -> None:
        view, position, held, post = self.view, self.battle.position, self._held, self.panel.post

        def rings(surface: Surface) -> None:
            outlines = [] if post is None else [position.posts[post].outline]
            for outline in outlines + ([footprint(position, held).corners] if held and held.place is not None else []):
                marks.outline(surface, view.camera, outline, SELECTED, view.px(3))

        surface.set_clip(view.camera.viewport)
        view.draw(surface, position, (), (self, held and held.id, post), lambda _: None, rings)
        if held and self._ghost:
            place, refusal = self._ghost
            ghost, pose = placed(position, replace(held, fate=None), place)
            view.scene.draw_element(surface, view.camera, ghost, pose, 190, ILLEGAL if refusal else None)
            marks.outline(surface, view.camera, footprint(position, ghost).corners, ILLEGAL if refusal else LEGAL)
        surface.set_clip(None)
