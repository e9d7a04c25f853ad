"""The player's hand on the table: what is selected, what is being dragged, and what letting go would do."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import islice
from math import inf

from siege.battle.actions import Action, Move, PitchCamp, Swap
from siege.battle.choices import Target, entries, imagine_assault, targets
from siege.battle.deployment import pitch_camp
from siege.battle.engagement import in_close_combat
from siege.battle.forces import Element
from siege.battle.groups import front_corners, group_of, not_a_group
from siege.battle.morale import wavering
from siege.battle.moves import BREAK_OFF
from siege.battle.position import Position
from siege.battle.snapping import Arbiter, Proposal, change_places, drag_element, post_at, set_down
from siege.battle.state import Battle, Deploying, Fight, Ordering, Swapping
from siege.battle.steering import drag_group, form_column, wheel_group
from siege.battle.ways import Going, allowance
from siege.game.terms import Refusal
from siege.table.shapes import Line, Point, dot, heading
from siege.ui.reach import probes, reach

PROBES = 3
"""Of an element's reach, made in each frame while the pointer is on it."""


class Grasp(Enum):
    """What the pressed button has hold of."""

    GROUND = auto()
    ELEMENT = auto()
    LEFT_CORNER = auto()
    RIGHT_CORNER = auto()
    CAMP = auto()


class Hand:
    """Made anew for each state of the battle. `free` is whether the decision awaited is this player's to make."""

    def __init__(self, battle: Battle, free: bool) -> None:
        self.battle, self.position = battle, battle.position
        waiting = battle.waiting
        self.side = waiting.side if free and isinstance(waiting, Deploying | Swapping | Ordering) else None
        self.deploying = isinstance(waiting, Deploying | Swapping)
        self.proposal = Proposal()
        self.pointer: Point | None = None
        self.grasp: Grasp | None = None
        self.dragging = False
        self.pressed_at = self._grip = 0j
        self._held: Element | None = None
        self._arbiter = Arbiter(battle)
        self._probing: dict[int, Iterator[object]] = {}
        self.select(())

    def select(self, ids: Sequence[int]) -> None:
        self.selected = tuple(ids)
        self.turn, self.forming, self.proposal = 0.0, False, Proposal()
        for derived in ("targets", "enterable", "corners", "threats", "reach"):
            self.__dict__.pop(derived, None)

    @property
    def members(self) -> list[Element]:
        return [self.position.elements[number] for number in self.selected]

    @property
    def commands(self) -> bool:
        """Whether what is selected is the player's to move."""
        return bool(self.selected) and self.members[0].side is self.side

    @property
    def only(self) -> Element | None:
        return self.members[0] if len(self.selected) == 1 else None

    @property
    def is_spent(self) -> bool:
        """Whether what it commands has no PIPs left."""
        return self.commands and not self.deploying and not self.battle.bound.pips[self.members[0].command]

    @property
    def is_engaged(self) -> bool:
        """Whether it holds one element, in close combat on the ground."""
        return bool(self.only and self.only.on_ground and in_close_combat(self.position, self.only))

    @property
    def breaking_off(self) -> Move | None:
        """The shortest move out of that combat, legal or not."""
        element = self.only
        return Move(element.id, element.base.pose.advanced(-BREAK_OFF)) if element and self.is_engaged else None

    @property
    def home(self) -> Point:
        """The middle of what is selected."""
        return sum(self.position.centre(member) for member in self.members) / len(self.selected)

    @property
    def box(self) -> tuple[Point, Point] | None:
        boxing = self.dragging and self.grasp is Grasp.GROUND
        return (self.pressed_at, self.pointer) if boxing and self.pointer is not None else None

    @cached_property
    def wavering(self) -> list[Element]:
        """The player's that will flee when the moves end."""
        return wavering(self.position, self.battle.bound) if self.side and not self.deploying else []

    @cached_property
    def targets(self) -> list[Target]:
        return targets(self.battle, self.only) if self.only and self.commands and not self.deploying else []

    @cached_property
    def enterable(self) -> list[int]:
        if not (self.only and self.commands) or self.deploying:
            return []
        legal = [order.to for order in entries(self.position, self.only) if self._arbiter.ask(order).action]
        return [post for post in legal if isinstance(post, int)]

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """Of a group that could be wheeled."""
        if not self.commands or self.only or self.deploying or not_a_group(self.position, self.members):
            return ()
        return front_corners([member.base for member in self.members])

    @cached_property
    def reach(self) -> Line:
        """The outline of where the player could move what is selected, if that is on the ground."""
        if self.only and self.only.on_ground:
            return reach(self._arbiter, self.only)
        if not self.corners:
            return ()
        (left, right), leader = self.corners, self.members[0]
        far = (left + right) / 2 + leader.base.facing * allowance(leader, Going.ROAD)
        plan = drag_group(self._arbiter, self.members, far, 0).plan
        ahead = leader.base.facing * (plan.length if plan else 0)
        return (left, left + ahead, right + ahead, right) if ahead else ()

    def anticipate(self, element: Element) -> None:
        """Find a little of its reach, so that a click on it does not have it all to do in one frame."""
        if element.side is self.side and element.on_ground and not self.deploying:
            list(islice(self._probing.setdefault(element.id, probes(self._arbiter, element)), PROBES))

    @cached_property
    def threats(self) -> dict[int, tuple[Position, Fight] | Refusal]:
        """What an element that is only being looked at would meet at each post that its enemy controls."""
        if not self.only or self.commands:
            return {}
        return {
            post: imagine_assault(self.position, self.only, post)
            for post, hold in enumerate(self.position.holds)
            if hold.side is not self.only.side
        }

    def press(self, point: Point, element: Element | None, reach: float, adding: bool, twice: bool) -> None:
        """`reach` is how near to a corner's handle counts as on it."""
        self.pressed_at, self.dragging, self.grasp, self._held = point, False, Grasp.GROUND, None
        corner = next((n for n, at in enumerate(self.corners) if abs(at - point) < reach), None)
        post = post_at(self.position, point)
        if corner is not None and not adding:
            self.grasp = (Grasp.LEFT_CORNER, Grasp.RIGHT_CORNER)[corner]
        elif element and element.side is self.side:
            self._take_up(element, point, adding, twice)
        elif self.deploying and self.side and post is not None and self.position.camp_side(post) is self.side:
            self.grasp, self._grip = Grasp.CAMP, point - self.position.posts[post].centre

    def _take_up(self, element: Element, point: Point, adding: bool, twice: bool) -> None:
        if adding and self.commands:
            rest = [number for number in self.selected if number != element.id]
            self.select(rest if element.id in self.selected else [*rest, element.id])
            self.grasp = None
            return
        if twice:
            self.select_group(element)
        elif element.id not in self.selected:
            self.select([element.id])
        self.grasp, self._held = Grasp.ELEMENT, element
        self._grip = point - element.base.centre if element.on_ground else 0j

    def select_group(self, element: Element) -> None:
        position = self.position
        self.select([member.id for member in group_of(position, element)])

    def point_at(self, point: Point | None, far: float = 0.0) -> None:
        """A press becomes a drag once the pointer is `far` from it."""
        self.pointer = point
        if point is not None and self.grasp and abs(point - self.pressed_at) > far:
            self.dragging = True
        self.proposal = Proposal() if point is None else self._propose(point)

    def turn_by(self, degrees: float) -> None:
        self.turn = (self.turn + degrees + 180) % 360 - 180
        self.point_at(self.home if self.pointer is None else self.pointer, inf)

    def _propose(self, point: Point) -> Proposal:
        if self.grasp is Grasp.CAMP and self.side:
            pitched = pitch_camp(self.position, self.side, point - self._grip)
            return (
                Proposal(refusal=pitched) if isinstance(pitched, Refusal) else Proposal(PitchCamp(point - self._grip))
            )
        if not self.commands or self.box:
            return Proposal()
        members, held = self.members, self._held if self.dragging else None
        if self.dragging and self.grasp in (Grasp.LEFT_CORNER, Grasp.RIGHT_CORNER):
            return wheel_group(self._arbiter, members, self.grasp is Grasp.RIGHT_CORNER, point)
        under = next((e for e in self.position.army(members[0].side) if self.position.shape(e).holds(point)), None)
        if not held and under and not (self.turn and under.id in self.selected):
            return Proposal()
        if isinstance(self.battle.waiting, Swapping):
            if not (held and under and under.id != held.id):
                return Proposal()
            changed = change_places(self.position, held, under)
            return Proposal(Swap(held.id, under.id), changed.places) if changed.action else changed
        grip, turn = self._grip if held else 0j, heading(self.turn) if self.turn else 1
        if not held and under and under.on_ground and self.only:
            point = under.base.centre
        if self.deploying:
            return set_down(self.position, held or members[len(members) // 2], members, point, grip, turn)
        if self.only:
            return drag_element(self._arbiter, self.only, point, grip, turn)
        if held and held.on_ground:
            facing = held.base.facing
            point += facing * max(dot(m.base.front - self.pressed_at, facing) for m in members if m.on_ground)
        if self.forming:
            return form_column(self._arbiter, members, point)
        return drag_group(self._arbiter, members, point, self.turn)

    def release(self, element: Element | None, adding: bool, twice: bool) -> Action | Refusal | None:
        """`element` is the one under the pointer."""
        grasp, dragged, box, held = self.grasp, self.dragging, self.box, self._held
        outcome = self.proposal.action or self.proposal.refusal
        self.let_go()
        if box:
            self._select_within(*box, adding)
        elif dragged or (grasp is Grasp.GROUND and self.commands) or (grasp is Grasp.ELEMENT and self.turn):
            if outcome or dragged or not element:
                return outcome
            self.select([element.id])
        elif grasp is Grasp.ELEMENT and held and not twice:
            self.select([held.id])
        elif grasp is Grasp.GROUND:
            self.select([element.id] if element else [])
        return None

    def let_go(self) -> None:
        self.grasp, self.dragging, self._held = None, False, None

    def _select_within(self, one: Point, other: Point, adding: bool) -> None:
        (west, east), (south, north) = sorted((one.real, other.real)), sorted((one.imag, other.imag))
        own = self.position.army(self.side) if self.side else []
        centres = {element.id: self.position.centre(element) for element in own}
        found = [n for n, at in centres.items() if west <= at.real <= east and south <= at.imag <= north]
        if len(found) > 1:
            found = [number for number in found if self.position.elements[number].on_ground] or found[:1]
        self.select(list(dict.fromkeys((*(self.selected if adding and self.commands else ()), *found))))
