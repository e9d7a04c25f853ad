"""Where the besiegers' artillery should be: before a post that it can batter, or in one that overlooks the streets."""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from siege.ai.errands import Errand, Task
from siege.ai.ideas import Idea
from siege.ai.legs import Figures
from siege.ai.marching import furthest, steps
from siege.ai.objectives import tries, with_garrison, without_ours
from siege.ai.outlook import Outlook, remembered
from siege.ai.stations import before_the_post
from siege.battle.actions import Move
from siege.battle.events import Outcome
from siege.battle.forces import Element, Side
from siege.battle.odds import ROLLS, odds
from siege.battle.position import Approach, Position, face
from siege.battle.posts import must_fight
from siege.battle.shooting import arc, range_of, shots
from siege.battle.state import Fight
from siege.battle.troops import Arm
from siege.battle.ways import is_on
from siege.table.bases import Pose
from siege.table.measures import BW
from siege.table.shapes import nearest_on_line, unit

NEXT_BEST = 0.5
"""What each further target counts for, against the one before."""
SPELL = 2.5
"""How many bounds it can expect to shoot from a post."""
RESTLESS = 0.04
"""Added for any target in the streets, since it may yet stand where it has no room to recoil."""
HAUL = 1.3
"""Each of its moves counts as so many, since it costs more PIPs."""
HALT = 0.4
"""The part of a move that is lost, on average, in stopping where it must."""
UNTAKEN, OCCUPIED = 3.0, 2.0
"""The fewest moves in which it could enter a post that is still to be fought for, and one that a friend is in."""
TRIED = 10


class Site(NamedTuple):
    """`within` that post, or else outside and shooting at it."""

    post: int
    within: bool
    worth: float
    takes: float = 0.0
    """The chance that one shot wins the post."""


@remembered
def sites(outlook: Outlook) -> list[Site]:
    """Empty, if there is no artillery."""
    cleared, found = without_ours(outlook), []
    guns = [e for e in cleared.elements if e.arm is Arm.Art and e.side is Side.ATTACKER and not e.fate]
    for post, hold in enumerate(cleared.holds[: len(cleared.ground.works.posts)] if guns else ()):
        defended = hold.side is not outlook.side and (hold.civilians or post in cleared.garrisons)
        found.append((_before if defended else _within)(outlook, cleared, guns[0], post))
    return [site for site in found if site.worth > 0]


def _shot_at(position: Position, gun: Element, post: int) -> Fight:
    garrison = position.garrisons.get(post)
    return Fight(gun.id, garrison.id if garrison else None, post, shot=True)


def _before(outlook: Outlook, cleared: Position, gun: Element, post: int) -> Site:
    target, shot = cleared.posts[post], _shot_at(cleared, gun, post)
    before = Pose(target.centre + target.outward * gun.troop.range, -target.outward)
    position = cleared.with_elements(replace(gun, place=before))
    settles = odds(position, shot).rolls(theirs=Outcome.DESTROYED) / ROLLS
    return Site(post, False, outlook.fight(position, shot, ()) * tries(settles), settles * (shot.opponent is None))


def _within(outlook: Outlook, cleared: Position, gun: Element, post: int) -> Site:
    inside = replace(gun, place=post)
    position = with_garrison(cleared, inside, post)
    volleys = [outlook.fight(position, shot, ()) + RESTLESS * (shot.post is None) for shot in shots(position, inside)]
    best_first = enumerate(sorted(volleys, reverse=True))
    return Site(post, True, SPELL * sum([worth * NEXT_BEST**rank for rank, worth in best_first]))


def moves_to(outlook: Outlook, gun: Element, site: Site) -> float:
    """Before it could shoot from there."""
    return (_to_enter if site.within else _to_bear_on)(outlook, gun, site.post)


def _to_bear_on(outlook: Outlook, gun: Element, post: int) -> float:
    if not gun.on_ground:
        return inf
    position, base = outlook.position, gun.base
    shape, shot = position.posts[post].shape, _shot_at(position, gun, post)
    if arc(gun).overlaps(shape) and range_of(position.with_elements(gun), gun, shot) is not None:
        return 0.0
    mark = nearest_on_line(base.front, shape.ring)
    turn = abs(unit(mark - base.centre) - base.facing) * BW / 2
    return max(HALT + (abs(mark - base.front) - gun.troop.range + BW / 8 + turn) / gun.troop.move.good, 1)


def _to_enter(outlook: Outlook, gun: Element, post: int) -> float:
    position, move, here = outlook.position, gun.troop.move, outlook.routes.whereabouts(gun)[1]
    garrison = position.garrisons.get(post, gun)
    if gun.post == post:
        return 0.0
    if garrison.id != gun.id and garrison.arm is Arm.Art:
        return inf
    if gun.post is not None:
        moves = float(abs(gun.post - post))
    else:
        base, target = gun.base, position.posts[post]
        line = face(target, here) or target.outer
        paces = max(abs(nearest_on_line(corner, line) - corner) for corner in base.corners) - move.good
        by_road = any(is_on(road, base.front, base.rear, target.centre) for road in position.ground.roads)
        moves = 1 + (HALT + paces / (move.road if by_road else move.good) if paces > 0 else 0)
    if must_fight(position, gun.side, post, here):
        return max(moves + HALT, UNTAKEN)
    return moves if garrison.id == gun.id else max(moves, OCCUPIED)


class Gunnery:
    """`faded` gives what is left of a worth after so many moves."""

    def __init__(self, outlook: Outlook, faded: Callable[[Figures], Figures]) -> None:
        self._outlook, self._faded = outlook, faded
        self._known: dict[Element, tuple[float, Site | None]] = {}

    def _best(self, gun: Element) -> tuple[float, Site | None]:
        if gun not in self._known:
            outlook, found = self._outlook, sites(self._outlook)
            left = self._faded(HAUL * np.array([moves_to(outlook, gun, site) for site in found]))
            values = np.round(left * [site.worth * outlook.weights.battery for site in found], 6)
            self._known[gun] = (float(values.max()), found[values.argmax()]) if values.any() else (0.0, None)
        return self._known[gun]

    def value(self, gun: Element) -> float:
        """Wherever it is put."""
        return self._best(gun)[0]

    def errand(self, gun: Element) -> Errand | None:
        """None for one that is where it should be."""
        outlook, (value, site) = self._outlook, self._best(gun)
        if not site or not moves_to(outlook, gun, site):
            return None
        post, worth = outlook.position.posts[site.post], value * (1 / outlook.weights.delay - 1)
        start, here = outlook.routes.whereabouts(gun)
        side = outlook.home if here is Approach.ALONG else here
        if site.within:
            return Errand(Task.HOLD, site.post, worth, *before_the_post(post, side, start), side, 0.0)
        point = nearest_on_line(start, post.shape.ring)
        return Errand(Task.BATTER, site.post, worth, point, unit(point - start), side, gun.troop.range - BW / 4)

    def ideas(self, gun: Element, errand: Errand) -> Iterator[Idea]:
        orders = [order for idea in steps(self._outlook, gun, errand) for order in idea.orders]
        moves = [order for order in orders if isinstance(order, Move)]
        if gun.on_ground and errand.task is Task.BATTER:
            base, way, pace = gun.base, errand.facing, gun.troop.move.good
            run = way * furthest(base, way, way, pace)
            poses = [*(Pose(base.centre + run * quarters / 4, way) for quarters in range(5)), base.pose.advanced(pace)]
            moves += [Move(gun.id, pose) for pose in poses]
        gains = {move: round(self.value(replace(gun, place=move.to)) - self.value(gun), 6) for move in moves}
        if best := sorted((move for move in gains if gains[move] > 0), key=lambda move: -gains[move]):
            yield Idea(self._outlook.weights.march * gains[best[0]] / 2, best[:TRIED])
