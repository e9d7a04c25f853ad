"""The mouse and the keys, as they select and order elements on the table."""

from collections.abc import Sequence
from functools import partial
from itertools import permutations

import pygame

from siege.battle.actions import Action, HoldFast, Move, Rank
from siege.battle.choices import Target, as_target
from siege.battle.forces import Element
from siege.battle.morale import ranking
from siege.game.terms import Refusal
from siege.table.shapes import Point
from siege.ui.director import Director
from siege.ui.hand import Hand
from siege.ui.kit import Event
from siege.ui.overlays import HANDLE, fight_spot, target_spot
from siege.ui.table_view import TableView
from siege.ui.window import Key

TURN = 15.0
FINE_TURN = 3.0
NUDGE = 20.0
DOUBLE_CLICK = 0.4
LINGER = 0.5
"""Seconds of rest, after which there is no more to find out about what is under the pointer."""


class Controls:
    """`refusal` is why the last thing asked for was not done, and `still` how long the pointer has rested."""

    def __init__(self, director: Director, view: TableView) -> None:
        self.director, self.view = director, view
        self.refusal: Refusal | None = None
        self.still = 0.0
        self._clock = 0.0
        self._clicked: tuple[float, Point] = (-DOUBLE_CLICK, 0j)
        self._twice = False
        self._aimed = -1
        self._target: tuple[Hand, Action, Target | None] | None = None

    @property
    def hand(self) -> Hand:
        return self.director.hand

    @property
    def target(self) -> Target | None:
        """The fight that letting go would start."""
        hand, proposal = self.hand, self.hand.proposal
        if not (isinstance(proposal.action, Move) and proposal.plan):
            return None
        if not self._target or self._target[:2] != (hand, proposal.action):
            self._target = hand, proposal.action, as_target(hand.battle, proposal.action, proposal.plan)
        return self._target[2]

    def element_at(self, point: Point) -> Element | None:
        """A click on its code will do, unless the click could mean a move to there."""
        return self.view.element_at(self.hand.position, point, 1 if self.hand.commands else 11)

    def tick(self, seconds: float) -> None:
        self._clock += seconds
        self.still += seconds
        hand = self.hand
        if (
            self.still < LINGER
            and not hand.grasp
            and hand.pointer is not None
            and (under := self.element_at(hand.pointer))
        ):
            hand.anticipate(under)

    def order(self, action: Action | Refusal | None) -> None:
        if action is not None:
            self.refusal = action if isinstance(action, Refusal) else self.director.play(action)

    def shortcuts(self) -> Sequence[Key]:
        turns = ("Q", TURN), ("E", -TURN), ("Shift+Q", FINE_TURN), ("Shift+E", -FINE_TURN)
        nudges = ("Up", 1j), ("Down", -1j), ("Left", -1), ("Right", 1)
        return (
            Key("Click, drag", "Select an element, and move it"),
            Key("Shift-click", "Add to the selection, or drag a box"),
            Key("Tab", "Select the next element (Shift: the one before)", partial(self._cycle, 1)),
            Key("Shift+Tab", "", partial(self._cycle, -1)),
            Key("G", "Select its whole group (or double-click)", self.select_group),
            Key("Q E", "Turn or wheel (Shift: finely); so does the wheel in a drag"),
            *(Key(chord, "", partial(self._turn, degrees)) for chord, degrees in turns),
            Key("Arrows", "Move the ghost"),
            *(Key(chord, "", partial(self._nudge, way * NUDGE)) for chord, way in nudges),
            Key("X", "Aim at the next target or post", self._aim),
            Key("M", "Make the move that the ghost shows", self._confirm),
            Key("C", "Form a column", self.form_column),
            Key("B", "Break off", self.break_off),
            Key("H", "Hold demoralised elements in place", self.hold_fast),
        )

    def handle(self, event: Event) -> None:
        view, shift = self.view, bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        if event.type == pygame.MOUSEWHEEL and self.hand.commands and (self.hand.dragging or shift):
            self._turn(TURN * (event.y or -event.x))
            return
        if view.handle(event) or not hasattr(event, "pos"):
            return
        point, over = view.camera.to_table(event.pos), view.camera.viewport.collidepoint(event.pos)
        point = point if self.hand.dragging or self._is_on_own(point) else view.meant_by(event.pos)
        pace = view.size / view.camera.scale
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and over:
            self._press(point, pace, shift)
        elif event.type == pygame.MOUSEMOTION:
            self.still = 0.0
            self.hand.point_at(point if over else None, 5 * pace)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self.hand.grasp:
            self.hand.point_at(point if over else None, 5 * pace)
            self.order(self.hand.release(self.element_at(point), shift, self._twice))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 3:
            self.drop()

    def _is_on_own(self, point: Point) -> bool:
        element = self.element_at(point)
        return bool(element and element.side is self.hand.side)

    def _press(self, point: Point, pace: float, shift: bool) -> None:
        director = self.director
        if director.playback or director.report:
            was_moving = director.playback and not director.report
            director.carry_on()
            if not was_moving:
                return
        if fights := director.on_offer:
            position = director.position
            director.chosen = min(range(len(fights)), key=lambda n: abs(fight_spot(position, fights[n]) - point))
            return
        when, where = self._clicked
        self._twice = self._clock - when < DOUBLE_CLICK and abs(where - point) < 5 * pace
        self._clicked, self.refusal = (self._clock, point), None
        director.look_ahead()
        self.hand.press(point, self.element_at(point), HANDLE * pace, shift, self._twice)

    def drop(self) -> bool:
        """Lets go of everything, and says whether anything was held."""
        held = bool(self.hand.selected or self.hand.grasp or self.director.recalled)
        self.director.look_ahead()
        self.hand.let_go()
        self.hand.select(())
        self.refusal = None
        return held

    def select_group(self) -> None:
        if self.hand.commands:
            self.hand.select_group(self.hand.members[0])

    def form_column(self) -> None:
        if self.hand.corners:
            self.hand.forming = not self.hand.forming
            self.hand.point_at(self.hand.pointer)

    def break_off(self) -> None:
        if self.hand.commands and (move := self.hand.breaking_off):
            self.order(move)

    def hold_fast(self) -> None:
        if self.hand.commands and self.hand.members[0].demoralised:
            self.order(HoldFast(self.hand.selected))

    def rerank(self) -> None:
        """On to the next order in which the commands could take their dice."""
        if self.hand.side:
            now = ranking(self.hand.battle.army(self.hand.side))
            orders = list(permutations(sorted(now)))
            self.order(Rank(orders[(orders.index(now) + 1) % len(orders)]))

    def _cycle(self, by: int) -> None:
        director, hand = self.director, self.hand
        if director.on_offer:
            director.chosen = (director.chosen + by) % len(director.on_offer)
        elif hand.side:
            ids = [element.id for element in hand.position.army(hand.side)]
            at = ids.index(hand.selected[0]) + by if hand.commands else min(by, 0)
            hand.select([ids[at % len(ids)]])
            hand.pointer, self._aimed = None, -1
            self.view.bring_into_view(hand.position.centre(hand.members[0]))

    def _turn(self, degrees: float) -> None:
        if self.hand.commands:
            self.hand.turn_by(degrees)

    def _nudge(self, by: Point) -> None:
        hand = self.hand
        if hand.commands:
            point = (hand.home if hand.pointer is None else hand.pointer) + by
            for _ in range(12):
                if not any(hand.position.shape(member).holds(point) for member in hand.members):
                    break
                point += by
            hand.point_at(point)

    def _aim(self) -> None:
        hand, posts = self.hand, self.hand.position.posts
        spots = [target_spot(hand.position, target) for target in hand.targets]
        spots += [posts[post].centre for post in (*hand.enterable, *hand.threats)]
        if spots:
            self._aimed += 1
            hand.point_at(spots[self._aimed % len(spots)])

    def _confirm(self) -> None:
        self.order(self.hand.proposal.action or self.hand.proposal.refusal)
