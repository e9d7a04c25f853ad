"""What `hard` would do, and why."""

from enum import StrEnum

from msgspec import Struct

from siege.ai.errands import Task
from siege.ai.foresight import council
from siege.ai.outlook import Outlook
from siege.ai.players import hard, hard_weights
from siege.ai.reckoning import Reckoner
from siege.battle.actions import Action, Order
from siege.battle.choices import fights_after
from siege.battle.forces import Element, Place
from siege.battle.odds import Odds, odds
from siege.battle.orders import Plan, judge
from siege.battle.shooting import shots
from siege.battle.state import Battle, Fight


class Reason(StrEnum):
    FIGHT = "fight"
    """It starts `fight`."""
    HELP = "help"
    """It improves a friend's `fight`."""
    TAKE = "take"
    MAN = "man"
    CROSS = "cross"
    """It enters a post of its own side's, only as a way in."""
    RAKE = "rake"
    """It enters one from which to shoot."""
    SAFETY = "safety"
    STORM = "storm"
    """This, and the rest, are errands that it is only on its way to."""
    HOLD = "hold"
    ENGAGE = "engage"
    SHOOT = "shoot"
    BATTER = "batter"
    RESERVE = "reserve"
    ESCORT = "escort"
    FORMATION = "formation"


class Hint(Struct, frozen=True):
    """Only an order has a `reason`, and `places` where it leaves each element.

    `target` is an enemy's id for `ENGAGE` and `SHOOT`, and otherwise a post.
    """

    action: Action
    reason: Reason | None = None
    places: dict[int, Place] = {}
    target: int | None = None
    fight: Fight | None = None
    odds: Odds | None = None


def hint(battle: Battle, seed: int = 0) -> Hint:
    """For whichever side the battle waits for."""
    action = hard(battle, seed)
    if not isinstance(action, Order) or not isinstance(plan := judge(battle, action), Plan):
        return Hint(action)
    places = {mover: place for mover in plan.ways if (place := plan.position.elements[mover].place) is not None}
    outlook = Outlook(battle, battle.bound.side, hard_weights(battle, battle.bound.side))
    if best := _fight_changed(outlook, plan):
        fight, found = best
        reason = Reason.FIGHT if fight.element in places else Reason.HELP
        return Hint(action, reason, places, fight.post, fight, found)
    purposes = [_purpose(outlook, battle.position.elements[mover], plan) for mover in places]
    # A group's is that of most of its members, of those that have one.
    reason, target = max(purposes, key=lambda p: (p[0] is not Reason.FORMATION, [q[0] for q in purposes].count(p[0])))
    return Hint(action, reason, places, target)


def _fight_changed(outlook: Outlook, plan: Plan) -> tuple[Fight, Odds] | None:
    """Of the fights that an order starts or alters, the one that is worth most."""
    battle = outlook.battle
    before, standing = fights_after(battle, Plan(battle.position, (), {}, ()))
    after, fights = fights_after(battle, plan)
    moved = (*battle.bound.moved, *plan.ways)
    gains = {
        fight: outlook.fight(after, fight, moved) - (outlook.fight(before, fight, moved) if fight in standing else 0)
        for fight in fights
        if after.elements[fight.element].side is outlook.side
    }
    changed = [fight for fight, gain in gains.items() if gain > 1e-9 or fight not in standing]
    if not changed:
        return None
    fight = max(changed, key=gains.__getitem__)
    return fight, odds(after, fight, moved)


def _purpose(outlook: Outlook, element: Element, plan: Plan) -> tuple[Reason, int | None]:
    position, end = outlook.position, plan.position.elements[element.id]
    if end.post is not None:
        if position.holds[end.post].side is not element.side:
            return Reason.TAKE, end.post
        if outlook.weights.besieges and shots(plan.position, end):
            return Reason.RAKE, end.post
        passing = outlook.weights.besieges and outlook.guard(end, end.post) < outlook.weights.alarm
        return Reason.CROSS if passing else Reason.MAN, end.post
    exposed = element.post is not None and outlook.guard(element, element.post) < 0
    reckoner = Reckoner(outlook, element.command)
    safer = reckoner.peril(position, element) - reckoner.peril(plan.position, end) > outlook.weights.alarm
    if exposed or safer or element.id in outlook.engaged:
        return Reason.SAFETY, element.post
    errand = council(outlook, [e for e in outlook.army if e.command == element.command]).errands.get(element.id)
    if not errand or errand.remaining(plan.position, end) >= errand.remaining(position, element):
        return Reason.FORMATION, None
    return Reason(errand.task), None if errand.task is Task.ESCORT else errand.target
