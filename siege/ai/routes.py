"""How far it is from here to there, with the wall in the way."""

from msgspec import Struct

from siege.battle.forces import Element, Place, Side
from siege.battle.position import Approach, Position
from siege.battle.posts import approach_of, barred_by_gate, may_hold, must_fight, shut_out
from siege.table.measures import BW, TOUCH
from siege.table.shapes import Point


class Route(Struct, frozen=True):
    """`via` is the post at which it crosses the wall, if it must."""

    length: float
    via: int | None = None


class Routes:
    """For one side, while no post changes hands or garrison. Lengths are as the crow flies, but for the crossing."""

    def __init__(self, position: Position, side: Side) -> None:
        self._position, self._side = position, side
        self._crossings: dict[tuple[str, Approach], list[tuple[int, float]]] = {}
        self._whereabouts: dict[Place | None, tuple[Point, Approach]] = {}

    def whereabouts(self, element: Element) -> tuple[Point, Approach]:
        if not (found := self._whereabouts.get(element.place)):
            found = self._position.centre(element), approach_of(self._position, element)
            self._whereabouts[element.place] = found
        return found

    def to(self, element: Element, point: Point, approach: Approach) -> Route | None:
        position = self._position
        start, side = self.whereabouts(element)
        if side is approach or (element.post is not None and self._may_go_down(element, element.post, approach)):
            return Route(abs(point - start))
        best = None
        for post, toll in self._ways_across(element, side):
            centre = position.posts[post].centre
            length = abs(centre - start) + toll + abs(point - centre)
            if not best or length < best.length - TOUCH:
                best = Route(length, post)
        return best

    def _may_go_down(self, element: Element, post: int, approach: Approach) -> bool:
        return not (self._position.camp_side(post) or shut_out(self._position, element, post, approach))

    def _ways_across(self, element: Element, start: Approach) -> list[tuple[int, float]]:
        """Each post that it could cross by, with the delay there, in paces."""
        key = element.code, start
        if key not in self._crossings:
            position = self._position
            found = self._crossings[key] = []
            for number, post in enumerate(position.ground.works.posts):
                if number in position.gates and not barred_by_gate(position, element, number):
                    found.append((number, 0.0))
                elif (
                    may_hold(element, post)
                    and not shut_out(position, element, number, Approach.OUTSIDE)
                    and not must_fight(position, self._side, number, start)
                    and number not in position.garrisons
                ):
                    found.append((number, BW))
        return self._crossings[key]
