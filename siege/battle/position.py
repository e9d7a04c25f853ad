"""What stands where."""

from collections.abc import Container
from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from siege.battle.forces import Element, Side
from siege.table.bases import Aspect
from siege.table.measures import BW
from siege.table.shapes import Convex, Line, Point
from siege.table.surface import Edge
from siege.works.ground import Ground
from siege.works.posts import Kind, Post

WITHIN_TOUCH = 1.5 * BW
"""Two bases whose centres are further apart cannot touch."""


class Approach(StrEnum):
    """Where a post is attacked, entered or left from."""

    OUTSIDE = "outside"
    INSIDE = "inside"
    ALONG = "along"


def face(post: Post, approach: Approach) -> Line:
    """The face that looks onto the ground on that side."""
    return post.inner if approach is Approach.INSIDE else post.outer


class Hold(Struct, frozen=True):
    """Who controls a post; whether it has ever been taken, which opens a gate; and whether its civilians remain.

    Civilians are a bastion's denizens or a camp's followers. They fight only while the post has no garrison.
    """

    side: Side
    taken: bool = False
    civilians: bool = False


class Camp(Struct, frozen=True):
    side: Side
    post: Post


class Contact(Struct, frozen=True):
    """One element's front, lined up against that edge of an enemy."""

    element: Element
    enemy: Element
    aspect: Aspect


def own_edge(ground: Ground, side: Side) -> Edge:
    return ground.works.base_edge if side is Side.DEFENDER else ground.works.base_edge.opposite


class Position(Struct, frozen=True, dict=True):
    """Posts are numbered along the chain of the works, and then the camps. `holds` has one entry for each."""

    ground: Ground
    camps: tuple[Camp, ...]
    holds: tuple[Hold, ...]
    elements: tuple[Element, ...]

    @cached_property
    def posts(self) -> tuple[Post, ...]:
        return (*self.ground.works.posts, *(camp.post for camp in self.camps))

    @cached_property
    def gates(self) -> tuple[int, ...]:
        return tuple(number for number, post in enumerate(self.posts) if post.kind is Kind.GATE)

    @cached_property
    def on_ground(self) -> tuple[Element, ...]:
        return tuple([element for element in self.elements if element.on_ground])

    @cached_property
    def centres(self) -> dict[Side, list[tuple[Point, Element]]]:
        """Of each side's elements on the ground."""
        found: dict[Side, list[tuple[Point, Element]]] = {Side.ATTACKER: [], Side.DEFENDER: []}
        for element in self.on_ground:
            found[element.side].append((element.base.centre, element))
        return found

    @cached_property
    def garrisons(self) -> dict[int, Element]:
        """By post."""
        return {element.place: element for element in self.elements if isinstance(element.place, int)}

    @cached_property
    def impassable(self) -> tuple[Convex, ...]:
        """The works, the camps and the water."""
        return (*self.ground.works.masonry, *(camp.post.shape for camp in self.camps), *self.ground.water)

    @cached_property
    def contacts(self) -> tuple[Contact, ...]:
        found = []
        defenders = self.centres[Side.DEFENDER]
        south = min([spot.imag for spot, _ in defenders], default=0) - WITHIN_TOUCH
        north = max([spot.imag for spot, _ in defenders], default=0) + WITHIN_TOUCH
        for centre, attacker in self.centres[Side.ATTACKER]:
            for spot, defender in defenders if south < centre.imag < north else ():
                if abs(spot - centre) < WITHIN_TOUCH:
                    if aspect := attacker.base.contacts(defender.base):
                        found.append(Contact(attacker, defender, aspect))
                    if aspect := defender.base.contacts(attacker.base):
                        found.append(Contact(defender, attacker, aspect))
        return tuple(found)

    def base_edge(self, side: Side) -> Edge:
        return own_edge(self.ground, side)

    def army(self, side: Side) -> list[Element]:
        """That side's elements on the table."""
        return [element for element in self.elements if element.side is side and element.place is not None]

    def command(self, side: Side, number: int) -> list[Element]:
        """All that started the battle in it, lost or not."""
        return [element for element in self.elements if element.side is side and element.command == number]

    def general(self, side: Side, command: int) -> Element:
        return next(e for e in self.elements if e.general and e.side is side and e.command == command)

    def shape(self, element: Element) -> Convex:
        """What distances to an element are measured from: its base, or its post."""
        return element.base if element.post is None else self.posts[element.post].shape

    def centre(self, element: Element) -> Point:
        return element.base.centre if element.post is None else self.posts[element.post].centre

    def approach(self, point: Point) -> Approach:
        """Which side of the wall a point is on."""
        return Approach.INSIDE if self.ground.works.is_inside(point) else Approach.OUTSIDE

    def camp_side(self, post: int) -> Side | None:
        """Whose camp a post is, whoever holds it now."""
        camp = post - len(self.ground.works.posts)
        return self.camps[camp].side if camp >= 0 else None

    def neighbours(self, post: int) -> list[int]:
        """The posts next to one along the wall."""
        chain = len(self.ground.works.posts)
        return [other for other in (post - 1, post + 1) if 0 <= other < chain and post < chain]

    def assailants(self, post: int) -> list[Element]:
        return [element for element in self.elements if element.attacking == post]

    def is_free(self, shape: Convex, ignoring: Container[int] = ()) -> bool:
        """Whether a base could stand there, were those elements away."""
        if not self.ground.table.holds(shape) or any(map(shape.overlaps, self.impassable)):
            return False
        west, east = shape.west, shape.east
        for other in self.on_ground:
            if (
                (base := other.base).east > west
                and base.west < east
                and other.id not in ignoring
                and shape.overlaps(base)
            ):
                return False
        return True

    def with_elements(self, *changed: Element) -> "Position":
        elements = list(self.elements)
        for element in changed:
            elements[element.id] = element
        after = replace(self, elements=tuple(elements))
        # What does not move need not be worked out again.
        after.__dict__.update(posts=self.posts, gates=self.gates, impassable=self.impassable)
        return after

    def with_hold(self, post: int, hold: Hold) -> "Position":
        return replace(self, holds=(*self.holds[:post], hold, *self.holds[post + 1 :]))
