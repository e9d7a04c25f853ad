"""How the besiegers choose an order: by what it does for their plan, its fights, and the next shots of both sides."""

from collections.abc import Iterator
from itertools import chain, islice

from msgspec.structs import replace

from siege.ai.appraisal import Appraiser, has_come_to_blows
from siege.ai.approaches import approaches, openings
from siege.ai.commander import Option, group_marches, strikes
from siege.ai.council import ESCAPES, Council
from siege.ai.dangers import risk
from siege.ai.errands import Errand
from siege.ai.fire import Fire
from siege.ai.ideas import Idea
from siege.ai.marching import steps
from siege.ai.objectives import with_garrison
from siege.ai.prospects import Prospect, at_post
from siege.ai.refuges import plain_moves, refuges
from siege.ai.siegecraft import Siegecraft
from siege.battle.actions import Order
from siege.battle.engagement import nearby
from siege.battle.forces import Element
from siege.battle.groups import are_joined
from siege.battle.orders import Plan, may_move_again, moves_again_only_to_fight
from siege.battle.position import Position
from siege.battle.posts import approach_of
from siege.battle.troops import Arm
from siege.table.measures import BW

NEEDLESS = 2.5
"""How many times over it counts to assault with no room to recoil."""
ALONE, BREAKING_UP = 0.012, 0.025
"""What it costs to spend a PIP on one element, and to part a body that one PIP would have moved."""
CONTENT, SEARCH = 0.02, 4
"""While no order gains this much, they weigh up to so many times their usual number."""
PINNED, DODGES = 0.25, 10
"""One that risks more than this where it is tries so many plain moves."""


class WarCouncil(Council):
    def _purposes(self) -> tuple[dict[int, Errand], Appraiser]:
        outlook = self._outlook
        self._plan, self._fire = plan, fire = Siegecraft(outlook, self._army), Fire(outlook)
        self._reckoner.pass_over_the_present()
        free = [element for element in self._army if element.id not in outlook.engaged]
        errands = {element.id: plan.errand(element) for element in free if element.id in plan.claims}
        errands |= {gun.id: errand for gun in free if gun.arm is Arm.Art and (errand := plan.gunnery.errand(gun))}
        return errands, _SiegeAppraiser(plan, fire, errands)

    def _options(self) -> list[Option]:
        outlook, plan, breadth = self._outlook, self._plan, self._outlook.weights.breadth
        able = [
            e
            for e in self._army
            if e.id in self.errands and (e in self._free or may_move_again(e, outlook.battle.bound))
        ]
        charges = [openings(plan, element) for element in able if element.id in plan.claims]
        moves = self._legal(self._marches(able), SEARCH * breadth, 2)
        found = [
            *self._best_blows(chain(*charges, *strikes(outlook, self._army).values()), breadth + 3),
            *self._weighed(chain(islice(moves, breadth), self._rescues(), self._out_of_harm())),
        ]
        # Those in front may be stuck, and the PIP is better spent on any behind than lost.
        while all(option.rate <= CONTENT for option in found) and (more := self._weighed(islice(moves, 2))):
            found += more
        return found

    def _marches(self, able: list[Element]) -> Iterator[Idea]:
        for element in able:
            errand = self.errands[element.id]
            if element.arm is Arm.Art:
                yield from self._plan.gunnery.ideas(element, errand)
            elif element in self._free or not moves_again_only_to_fight(element):
                yield from approaches(self._plan, element)
                yield from steps(self._outlook, element, errand) if errand.via is not None else ()
        yield from group_marches(self._outlook, self._army, self.errands)

    def _out_of_harm(self) -> Iterator[tuple[Order, Plan]]:
        outlook, shot_at = self._outlook, self._fire.dangers()
        for element in self._free:
            danger = -risk(outlook, outlook.position, element) - shot_at.get(element.id, 0.0)
            if element.on_ground and danger > outlook.weights.alarm:
                yield from self._legal(refuges(outlook, self._reckoner, element), ESCAPES)
            if danger > PINNED:
                yield from self._legal(plain_moves(outlook.position, element), DODGES)


class _SiegeAppraiser(Appraiser):
    """Progress is what a place is worth to the besiegers' plan."""

    NEAR = 3.4 * BW
    """Far enough to see a friend come up behind deep bases, where it would block a recoil."""

    def __init__(self, plan: Siegecraft, fire: Fire, errands: dict[int, Errand]) -> None:
        super().__init__(plan.outlook, errands)
        self._plan, self._fire = plan, fire

    def gain(self, plan: Plan) -> float:
        untidy = ALONE * (len(plan.ways) == 1) + BREAKING_UP * self._breaks_up(plan)
        return super().gain(plan) + self._fire.gain(plan.position, plan.ways) - untidy

    def _breaks_up(self, plan: Plan) -> bool:
        position = self._outlook.position
        ends = [plan.position.elements[mover] for mover in plan.ways]
        starts = [position.elements[end.id] for end in ends if end.on_ground and end.attacking is None]
        return any(
            friend.id not in plan.ways and are_joined(start.base, friend.base)
            for start in starts
            if start.on_ground
            for friend in nearby(position, start, start.side)
        )

    def _in_place(self, after: Position, start: Element, end: Element) -> float:
        outlook, plan = self._outlook, self._plan
        gain = risk(outlook, after, end) - risk(outlook, outlook.position, start)
        if end.post != start.post:
            gain += sum([sign * outlook.guard(e, e.post) for sign, e in ((1, end), (-1, start)) if e.post is not None])
        if (post := end.attacking) is not None:
            odds = at_post(after, end, post, approach_of(after, end), after.garrisons.get(post))
            once_in = max(plan.value(replace(end, place=post, attacking=None)) - plan.value(start), 0)
            return gain + outlook.weights.march * once_in * (odds.kills + odds.drives if odds else 0)
        if start.id in outlook.engaged or has_come_to_blows(after, end):
            return gain
        progress = plan.value(end) - plan.value(start)
        # To take what it came for is no step back, though the next objective is further off.
        taken = end.post is not None and any(aim.post == end.post for aim in plan.inroads.objectives)
        return gain + outlook.weights.march * (max(progress, 0) if taken else progress)

    def _afterwards(self, position: Position, element: Element, post: int, prospect: Prospect, worth: float) -> float:
        """What it would risk in the post; and, since a better try could be had, what it risks needlessly now."""
        outlook, garrison = self._outlook, position.garrisons.get(post)
        inside = replace(element, place=post, attacking=None)
        won = with_garrison(position, inside, post)
        with_room = outlook.storm(element, post, approach_of(position, element), garrison) or 0.0
        needless = min(worth - with_room + outlook.weights.recoil, 0)
        once_in = risk(outlook, won, inside) + self._fire.gain(won, (element.id,))
        if prospect.dies or min(needless, once_in) < -outlook.weights.alarm:
            once_in -= self._plan.anyway[post]
        return (prospect.kills + prospect.drives) * once_in + NEEDLESS * needless
