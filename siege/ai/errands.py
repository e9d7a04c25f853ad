"""What an element is for: the post that it is to storm or hold, the enemy to close with, or the place to wait."""

from enum import StrEnum

from msgspec import Struct

from siege.battle.forces import Element
from siege.battle.position import Approach, Position, face
from siege.battle.posts import MOST_AT_A_BASTION, approach_of
from siege.table.measures import BW
from siege.table.shapes import Point, length_of
from siege.works.posts import Kind, Post

TURN = BW / 2
"""How many paces it counts as to be facing a right angle wrong, once nearly there."""


class Task(StrEnum):
    STORM = "storm"
    HOLD = "hold"
    ENGAGE = "engage"
    SHOOT = "shoot"
    BATTER = "batter"
    RESERVE = "reserve"
    ESCORT = "escort"


class Errand(Struct, frozen=True):
    """Bring the front edge within `slack` of `point`, which is on that side of the wall.

    `target` is the enemy's id for `ENGAGE` and `SHOOT`, the command for `ESCORT`, and otherwise the post.
    """

    task: Task
    target: int
    worth: float
    point: Point
    facing: Point
    approach: Approach
    slack: float
    via: int | None = None
    leader: int | None = None
    """The friend whose second rank it is."""

    def is_done_by(self, element: Element) -> bool:
        return self.task is Task.HOLD and element.post == self.target

    def left(self, front: Point, facing: Point) -> float:
        """The paces still to go from a place on the right side of the wall."""
        distance = max(abs(self.point - front) - self.slack, 0)
        return distance + TURN * max(abs(facing - self.facing) - 0.1, 0) * min(2 * BW / (distance + 1), 1)

    def remaining(self, position: Position, element: Element) -> float:
        if self.is_done_by(element):
            return 0.0
        front, facing = (
            (element.base.front, element.base.facing) if element.on_ground else (position.centre(element), self.facing)
        )
        if self.via is None or element.post == self.via or approach_of(position, element) is self.approach:
            return self.left(front, facing)
        crossing = position.posts[self.via].centre
        return abs(crossing - front) + BW / 2 + self.left(crossing, self.facing)


class Bid(Struct, frozen=True):
    """An errand that an element could take on. `places` is how many can do it at once."""

    score: float
    task: Task
    target: int
    worth: float
    approach: Approach
    via: int | None
    places: int = 1


def frontage(post: Post, approach: Approach) -> int:
    """About how many there is room for, to attack a post from one side."""
    if post.kind is not Kind.BASTION:
        return 1
    return min(max(int(length_of(face(post, approach)) / BW + 0.25), 1), MOST_AT_A_BASTION)


def doorstep(post: Post, approach: Approach) -> Point:
    line = face(post, approach) or post.outer
    return (line[len(line) // 2] + line[(len(line) - 1) // 2]) / 2
