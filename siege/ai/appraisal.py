"""What a legal order gains: in the fights that it changes, the posts that it fills, its dangers and its progress."""

from siege.ai.dangers import risk
from siege.ai.errands import Errand, Task
from siege.ai.marching import ARRIVED, earned
from siege.ai.outlook import Outlook
from siege.ai.prospects import Prospect, at_post
from siege.battle.choices import fights_after
from siege.battle.engagement import assault_by, close_combats
from siege.battle.forces import Element
from siege.battle.orders import Plan
from siege.battle.position import Approach, Position
from siege.battle.posts import approach_of
from siege.battle.state import Fight
from siege.table.measures import BW


class Appraiser:
    NEAR = 2.1 * BW
    """A move is taken to change no fight whose centre is further than this from where it starts or ends."""

    def __init__(self, outlook: Outlook, errands: dict[int, Errand]) -> None:
        self._outlook, self._errands = outlook, errands
        self._before: dict[Fight, float] = {}

    def gain(self, plan: Plan) -> float:
        moves = [(self._outlook.position.elements[mover], plan.position.elements[mover]) for mover in plan.ways]
        return self._in_fights(plan, moves) + sum([self._in_place(plan.position, *move) for move in moves])

    def _in_place(self, after: Position, start: Element, end: Element) -> float:
        outlook, errand = self._outlook, self._errands.get(start.id)
        gain = risk(outlook, after, end) - risk(outlook, outlook.position, start)
        if end.post != start.post:
            guard = 0.0 if start.post is None else outlook.guard(start, start.post)
            # An errand elsewhere has already been weighed against the post.
            if guard < 0 or not errand or errand.is_done_by(start):
                gain -= guard
            ours = end.post is not None and outlook.position.holds[end.post].side is outlook.side
            if end.post is not None and (not ours or (errand and errand.is_done_by(end))):
                gain += outlook.guard(end, end.post)
            elif end.post is not None and outlook.weights.looks_ahead:
                gain += min(outlook.guard(end, end.post), 0)
        if not errand or errand.is_done_by(start) or self._leaves_it_to_fight(after, end, errand):
            return gain
        paces = errand.remaining(outlook.position, start) - errand.remaining(after, end)
        return gain + (earned(outlook, start, errand, paces) if abs(paces) > ARRIVED / 2 else 0)

    def _leaves_it_to_fight(self, after: Position, end: Element, errand: Errand) -> bool:
        """Then the fight is its worth, and it is no fault to have left its errand for it."""
        return (errand.task is Task.ENGAGE or self._outlook.weights.looks_ahead) and has_come_to_blows(after, end)

    def _in_fights(self, plan: Plan, moves: list[tuple[Element, Element]]) -> float:
        outlook, bound = self._outlook, self._outlook.battle.bound
        places = [element.base.centre for move in moves for element in move if element.on_ground]
        gain = 0.0
        for start, end in moves:
            gain += self._assault(plan.position, end) - self._assault(outlook.position, start)
        for other in plan.position.on_ground if outlook.weights.looks_ahead else ():
            # A friend that comes up behind an assailant may leave it no room to recoil.
            beside = other.attacking is not None and any(abs(other.base.centre - place) < self.NEAR for place in places)
            if beside and other.id not in plan.ways:
                gain += self._assault(plan.position, other) - self._assault(outlook.position, other)
        touched = [
            enemy.id
            for enemy in outlook.enemies
            if enemy.on_ground and any(abs(enemy.base.centre - place) < self.NEAR for place in places)
        ]
        if not touched:
            return gain
        after, fights = fights_after(outlook.battle, plan)
        moved = (*bound.moved, *plan.ways)
        gain += sum([outlook.fight(after, f, moved) for f in fights if f.element in touched or self._melee(f, touched)])
        for fight in close_combats(outlook.position, bound.side, bound.moved):
            if fight.element in touched or self._melee(fight, touched):
                if fight not in self._before:
                    self._before[fight] = outlook.fight(outlook.position, fight, bound.moved)
                gain -= self._before[fight]
        return gain

    @staticmethod
    def _melee(fight: Fight, enemies: list[int]) -> bool:
        return fight.post is None and fight.opponent in enemies

    def _assault(self, position: Position, element: Element) -> float:
        if (post := element.attacking) is None:
            return 0.0
        outlook, approach, garrison = self._outlook, approach_of(position, element), position.garrisons.get(post)
        prospect = at_post(position, element, post, approach, garrison)
        if not prospect:
            return outlook.loss[element.id]
        weights = outlook.weights
        if approach is Approach.INSIDE or weights.besieges or (weights.looks_ahead and element.on_ground):
            # Either may have no room to give way, above all in the streets.
            worth = outlook.fight(position, assault_by(position, element), (element.id,))
            return worth + self._afterwards(position, element, post, prospect, worth)
        worth = outlook.storm(element, post, approach, garrison) or 0.0
        if outlook.is_besieged and element.post is not None:
            # Winning along the wall carries it out of the post that it holds.
            worth -= (prospect.kills + prospect.drives) * max(outlook.guard(element, element.post), 0)
        return worth

    def _afterwards(self, position: Position, element: Element, post: int, prospect: Prospect, worth: float) -> float:
        """Winning leaves a general in the post, for the enemy to strike at until it has a PIP to leave."""
        outlook = self._outlook
        wary = element.general and outlook.weights.looks_ahead and post not in position.garrisons
        if not wary or not (menace := outlook.menace(post)):
            return 0.0
        danger = at_post(position, menace[0], post, menace[1], element)
        return 2 * prospect.kills * menace[2] * (danger.kills if danger else 0) * outlook.loss[element.id]


def has_come_to_blows(after: Position, end: Element) -> bool:
    return end.on_ground and any(e.side is not end.side and end.base.may_be_within(e.base, 1) for e in after.on_ground)
