"""What is marked on the table for the player: reach, targets, zones, the legal area and the ghost."""

from collections.abc import Iterable, Sequence

import pygame
from pygame import Rect, Surface

from siege.battle.actions import PitchCamp
from siege.battle.choices import Target
from siege.battle.deployment import STAND_OFF, camp_on, field_zone
from siege.battle.engagement import in_close_combat
from siege.battle.events import Outcome
from siege.battle.forces import Element, Side
from siege.battle.odds import ROLLS, Odds, odds
from siege.battle.pips import COMMAND_RANGE, HIDDEN_RANGE, in_command
from siege.battle.position import Position
from siege.battle.shooting import arc
from siege.battle.snapping import Places
from siege.battle.state import Fight
from siege.battle.ways import allowance
from siege.battle.zones import threat_zone
from siege.draw import marks
from siege.draw.palette import GOLD, ILLEGAL, INK, LEGAL, LIVERY, PAPER, REACH, SELECTED, THREAT, WHITE, Colour
from siege.draw.scene import footprint, pose_of
from siege.game.terms import Refusal
from siege.rulebook import rule
from siege.table.shapes import Line, Point, heading, hull
from siege.table.units import Scale
from siege.ui.hand import Hand
from siege.ui.playback import placed
from siege.ui.table_view import TableView
from siege.words.phrases import counted
from siege.works.posts import THICKNESS

HANDLE = 8
"""The radius of the handle on a group's corner."""


def percent(rolls: int) -> str:
    return f"{rolls / ROLLS:.0%}"


def wins(found: Odds, first: bool = True) -> int:
    """The rolls on which the other side comes off worse: for the fight's element, or else for its opponent."""
    return ROLLS - (found.rolls(theirs=Outcome.NOTHING) if first else found.rolls(mine=Outcome.NOTHING))


def target_wins(target: Target) -> int:
    elements = target.plan.position.elements
    return wins(target.odds, elements[target.fight.element].side is elements[target.order.element].side)


def target_spot(position: Position, target: Target) -> Point:
    """Where to point to mean that target."""
    if target.fight.post is not None:
        return position.posts[target.fight.post].centre
    base = target.plan.position.elements[target.order.element].base
    return base.front + base.facing * 8


def fight_spot(position: Position, fight: Fight) -> Point:
    element = position.elements[fight.element]
    if element.on_ground and not fight.shot:
        return element.base.front
    return (position.centre(element) + _quarry(position, fight)) / 2


def _quarry(position: Position, fight: Fight) -> Point:
    if fight.post is not None:
        return position.posts[fight.post].centre
    assert fight.opponent is not None
    return position.centre(position.elements[fight.opponent])


def _standing(position: Position, fight: Fight) -> list[Element]:
    parties = (position.elements[number] for number in (fight.element, fight.opponent) if number is not None)
    return [element for element in parties if element.place is not None]


def _grown(corners: Iterable[Point], paces: float) -> Line:
    rim = [heading(degrees) * paces for degrees in range(0, 360, 10)]
    shape = hull([corner + out for corner in corners for out in rim])
    assert shape
    return shape.corners


class Overlays:
    def __init__(self, view: TableView) -> None:
        self.view = view

    def _ring(self, surface: Surface, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        """Edged with ink, so that it shows on any ground."""
        marks.outline(surface, self.view.camera, points, INK, self.view.px(width) + 2)
        marks.outline(surface, self.view.camera, points, colour, self.view.px(width))

    def _tag(
        self, surface: Surface, at: Point, text: str, colour: Colour = PAPER, ground: Colour = INK, lift: float = 0
    ) -> Rect:
        offset = 0, -lift * self.view.size
        return marks.label(surface, self.view.camera, at, text, colour, ground, self.view.px(12), offset)

    def zones(self, surface: Surface, position: Position, sides: Iterable[Side]) -> None:
        for element in (e for side in sides for e in position.army(side) if e.on_ground):
            corners = threat_zone(position, element).corners
            marks.area(surface, self.view.camera, corners, THREAT, 60)
            marks.dashed(surface, self.view.camera, corners, THREAT, self.view.px(1), self.view.px(4), closed=True)

    def command(self, surface: Surface, position: Position, side: Side, scale: Scale) -> None:
        for general in (element for element in position.army(side) if element.general):
            for paces, words in ((HIDDEN_RANGE, "if hidden"), (COMMAND_RANGE, "in the open")):
                rim = _grown(position.shape(general).corners, paces)
                marks.dashed(surface, self.view.camera, rim, LIVERY[side].light, self.view.px(2), closed=True)
                middle = position.ground.table.centre
                self._tag(surface, min(rim, key=lambda at: abs(at - middle)), f"{scale.show(paces)} {words}")

    def out_of_command(self, surface: Surface, position: Position, side: Side) -> None:
        for element in position.army(side):
            general = position.general(side, element.command)
            if general.place is None or not in_command(position, general, element):
                self._tag(surface, position.centre(element), "+1 PIP", INK, GOLD, 20)

    def legal_area(self, surface: Surface, position: Position, side: Side) -> None:
        """Darkens the ground on which that side may not deploy."""
        camera, works = self.view.camera, position.ground.works
        shade, dark, clear = Surface(camera.viewport.size, pygame.SRCALPHA), (*INK, 96), (0, 0, 0, 0)
        barred = side is Side.ATTACKER and not position.ground.is_field
        shapes = [works.city]
        if position.ground.is_field:
            shapes = [field_zone(position.ground.table, position.base_edge(side)).corners]
        elif barred:
            shapes += [_grown(solid.corners, STAND_OFF) for solid in works.masonry]
        else:
            shapes += [post.outline for post in works.posts]
        shade.fill(clear if barred else dark)
        left, top = camera.viewport.topleft
        for shape in shapes:
            pixels = [(x - left, y - top) for x, y in map(camera.to_screen, shape)]
            pygame.draw.polygon(shade, dark if barred else clear, pixels)
        seen = camera.table_rect.clip(camera.viewport)
        surface.blit(shade, seen, seen.move(-left, -top))

    def reach(self, surface: Surface, hand: Hand) -> None:
        position, members, camera = hand.position, hand.members, self.view.camera
        if not members or hand.deploying or hand.is_spent or any(in_close_combat(position, m) for m in members):
            return
        if hand.only and not (hand.commands and hand.only.on_ground):
            rim = _grown(position.shape(hand.only).corners, allowance(hand.only))
        else:
            rim = hand.reach
        if rim:
            marks.area(surface, camera, rim, REACH, 46)
            marks.dashed(surface, camera, rim, REACH, self.view.px(1.4), self.view.px(6), closed=True)
        for post in hand.enterable:
            marks.area(surface, camera, position.posts[post].outline, LEGAL, 110)
            self._ring(surface, position.posts[post].outline, LEGAL)
        for target in hand.targets:
            if target.fight.post is not None:
                self._ring(surface, position.posts[target.fight.post].outline, THREAT)

    def field_of_fire(self, surface: Surface, position: Position, shooter: Element) -> None:
        if shooter.troop.range:
            rim = (
                arc(shooter).corners
                if shooter.on_ground
                else _grown(position.shape(shooter).corners, shooter.troop.range)
            )
            marks.dashed(surface, self.view.camera, rim, GOLD, self.view.px(1.5), self.view.px(3), closed=True)

    def selection(self, surface: Surface, hand: Hand) -> None:
        position = hand.position
        if hand.side:
            for element in position.army(hand.side):
                if element.id in hand.battle.bound.moved:
                    marks.area(surface, self.view.camera, footprint(position, element).corners, INK, 90)
        for element in hand.wavering:
            self._tag(surface, position.centre(element), "!", WHITE, ILLEGAL, 10)
        for member in hand.members:
            self._ring(surface, footprint(position, member).corners, SELECTED if hand.commands else WHITE, 5)
        for member in hand.members:
            self.view.scene.draw_element(surface, self.view.camera, member, pose_of(position, member))
        for corner in hand.corners:
            at, radius = self.view.camera.to_screen(corner), self.view.px(HANDLE - 2)
            if self.view.camera.viewport.collidepoint(at):
                pygame.draw.aacircle(surface, INK, at, radius + 1.5)
                pygame.draw.aacircle(surface, SELECTED, at, radius)
        for target in hand.targets:
            end, post = position.centre(target.plan.position.elements[target.order.element]), target.fight.post
            spot = end if post is None else position.posts[post].centre
            lift = 0 if post is None else -26 if end.imag < spot.imag - THICKNESS / 2 else 22
            tag = self._tag(surface, spot, percent(target_wins(target)), INK, GOLD, lift)
            self.view.tags.append((tag, target_spot(position, target)))
        for post, threat in hand.threats.items():
            if not isinstance(threat, Refusal):
                self._tag(surface, position.posts[post].centre, percent(wins(odds(*threat))), INK, PAPER, 24)

    def halo(self, surface: Surface, position: Position, fight: Fight) -> None:
        """Beneath those in a fight that are still standing."""
        if fight.post is not None:
            self._ring(surface, position.posts[fight.post].outline, WHITE)
        for element in _standing(position, fight):
            self._ring(surface, footprint(position, element).corners, WHITE, 6)

    def fights(self, surface: Surface, position: Position, fights: Sequence[Fight], chosen: Fight) -> None:
        """Each that is on offer has its number, and a chosen shot its arrow."""
        shooter = position.elements[chosen.element]
        if chosen.shot and len(_standing(position, chosen)) == 1 + (chosen.opponent is not None):
            line = position.centre(shooter), _quarry(position, chosen)
            marks.arrow(surface, self.view.camera, line, WHITE, self.view.px(3))
        for number, fight in enumerate(fights, 1):
            self._tag(surface, fight_spot(position, fight), str(number), INK, GOLD if fight == chosen else PAPER)

    def ghost(self, surface: Surface, hand: Hand, scale: Scale, target: Target | None) -> None:
        proposal, position, camera = hand.proposal, hand.position, self.view.camera
        if box := hand.box:
            one, other = box
            corners = one, complex(one.real, other.imag), other, complex(other.real, one.imag)
            marks.dashed(surface, camera, corners, SELECTED, self.view.px(1.5), closed=True)
        if isinstance(proposal.action, PitchCamp) and hand.side:
            camp = camp_on(position.ground.table, position.base_edge(hand.side), proposal.action.near, hand.side)
            marks.area(surface, camera, camp.post.outline, LEGAL, 110)
            self._ring(surface, camp.post.outline, LEGAL)
        self._ghosts(surface, position, proposal.refused, legal=False, faint=bool(proposal.action))
        if plan := proposal.plan:
            way = next(iter(plan.ways.values()))
            if hand.only:
                marks.arrow(surface, camera, way.path, LEGAL, self.view.px(2))
        box_of_ghosts = self._ghosts(surface, position, proposal.places, legal=True)
        if plan and box_of_ghosts:
            words = [counted(plan.pips, "PIP"), scale.show(plan.length) if plan.length else ""]
            words.append(f"wins {percent(target_wins(target))}" if target else "")
            # Behind the ghost, so as to hide nothing that it faces.
            leader, place = next(iter(proposal.places.items()))
            northward = placed(position, position.elements[leader], place)[1].facing.imag > 0.5
            edge = camera.to_table(box_of_ghosts.midbottom if northward else box_of_ghosts.midtop)
            self._tag(surface, edge, " · ".join(filter(None, words)), INK, LEGAL, -14 if northward else 14)
        if proposal.refusal and not proposal.action and hand.pointer is not None:
            self._tag(surface, hand.pointer, f"× {rule(proposal.refusal.rule).title}", WHITE, (120, 16, 14), 32)

    def suggestion(self, surface: Surface, position: Position, places: Places, fight: Fight | None) -> None:
        """Who is to move, where to, and whom that attacks."""
        self._ghosts(surface, position, places, legal=True)
        for number, place in places.items():
            element = position.elements[number]
            start = position.centre(element)
            end = position.posts[place].centre if isinstance(place, int) else place.centre
            end = _quarry(position, fight) if fight and place == element.place else end
            if end != start:
                marks.arrow(surface, self.view.camera, (start, end), GOLD, self.view.px(3))

    def _ghosts(
        self, surface: Surface, position: Position, places: Places, legal: bool, faint: bool = False
    ) -> Rect | None:
        """An illegal ghost is crossed out, so that it needs no colour. Gives the pixels that they cover."""
        camera, covered = self.view.camera, []
        for number, place in places.items():
            ghost: Element
            ghost, pose = placed(position, position.elements[number], place)
            corners = footprint(position, ghost).corners
            if not faint:
                self.view.scene.draw_element(surface, camera, ghost, pose, 190, None if legal else ILLEGAL, code=False)
            if legal:
                self._ring(surface, corners, LEGAL, 1.5)
            else:
                marks.dashed(surface, camera, corners, ILLEGAL, self.view.px(1.5), self.view.px(5), closed=True)
                for stroke in (corners[::2], corners[1::2]):
                    marks.line(surface, camera, stroke, ILLEGAL if faint else WHITE, self.view.px(1 if faint else 2))
            covered += [Rect(camera.to_screen(corner), (1, 1)) for corner in corners]
        return covered[0].unionall(covered) if covered else None
