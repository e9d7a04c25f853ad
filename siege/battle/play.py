"""The sequence of play, in the order of the turn. Each step runs on to the next decision."""

from msgspec.structs import replace

from siege.battle import morale, umpire, victory
from siege.battle.actions import (
    Action,
    Advance,
    CallOff,
    Change,
    Choose,
    Deploy,
    EndMoves,
    Exert,
    Follow,
    HoldFast,
    March,
    Move,
    Order,
    PitchCamp,
    Rank,
    Ready,
    Swap,
)
from siege.battle.combat import resolve
from siege.battle.deployment import SWAPS, deploy, not_ready, pitch_camp, swap
from siege.battle.draft import Draft
from siege.battle.engagement import close_combats, turn_to_face
from siege.battle.events import BoundBegan, Deployed, Ended, Event, Fought, Held, Ordered, PipsRolled, Sum
from siege.battle.following import follow_through
from siege.battle.forces import Side
from siege.battle.orders import Plan, judge
from siege.battle.outcomes import compare
from siege.battle.position import Position
from siege.battle.shooting import take_aim, volleys
from siege.battle.state import (
    Aiming,
    Battle,
    Bound,
    Choosing,
    Deploying,
    Ending,
    Exerting,
    Fight,
    Following,
    Ordering,
    Swapping,
)
from siege.game.dice import misroll
from siege.game.terms import Chance, Game, Over, Refusal, Roll

Events = list[Event]


def apply(battle: Battle, action: Action) -> tuple[Battle, tuple[Event, ...]] | Refusal:
    events: Events = []
    after = _dispatch(battle, action, events)
    return after if isinstance(after, Refusal) else (after, tuple(events))


BATTLE: Game[Battle, Action, Event] = Game(apply)


def _dispatch(battle: Battle, action: Action, events: Events) -> Battle | Refusal:
    bound = battle.bound
    match battle.waiting, action:
        case Deploying(side), Deploy():
            return _arranged(battle, deploy(battle.position, side, action))
        case Deploying(side), PitchCamp(near):
            return _arranged(battle, pitch_camp(battle.position, side, near))
        case Deploying(side), Rank(commands):
            army = morale.rank(battle.army(side), commands)
            return army if isinstance(army, Refusal) else replace(battle, **{side.value: army})
        case Deploying(side), Ready():
            return not_ready(battle.position, side) or _ready(battle, side, events)
        case Swapping(left=0), Swap():
            return Refusal("field-setup", f"Only {SWAPS} pairs may be swapped.")
        case Swapping(side, left), Swap():
            return _arranged(replace(battle, waiting=Swapping(side, left - 1)), swap(battle.position, side, action))
        case Swapping(), Ready():
            return _begin_bound(battle, 1, Side.ATTACKER, events)
        case Chance() as chance, Roll(dice):
            if refusal := misroll(chance, action):
                return refusal
            battle, dice = umpire.as_loaded(battle, dice)
            return _see_totals(battle, dice, (), (), events) if bound.fight else _roll_pips(battle, dice, events)
        case Ordering(), Move() | Advance() | March():
            return _order(battle, action, events)
        case Ordering(), HoldFast():
            return morale.cannot_hold(battle.position, bound, action) or _hold(battle, action.elements, events)
        case Ordering(), EndMoves():
            return _end_moves(battle, events)
        case Ordering(Side.ATTACKER), CallOff():
            return _end(battle, Ending.CALLED_OFF, events)
        case Aiming(_, fights), Choose(fight) if fight in fights:
            return _aim(replace(battle, bound=replace(bound, aims=(*bound.aims, fight))), events)
        case Choosing(_, fights), Choose(fight) if fight in fights:
            return _call_for_dice(battle, fight)
        case Exerting(side, dice, efforts, _), Exert(now=True):
            spent = replace(battle, efforts_spent=(*battle.efforts_spent, side))
            return _see_totals(spent, dice, (*efforts, side), (), events)
        case Exerting(side, dice, efforts, declined), Exert():
            return _see_totals(battle, dice, efforts, (*declined, side), events)
        case Following(_, element, enemy, gate), Follow(through):
            draft = Draft(battle.position)
            if through:
                follow_through(draft, element, enemy, gate)
            return _next_combat(_adopt(battle, draft, events), events)
        case Over(), _:
            return Refusal("assault-ends", "The battle is over.")
    if isinstance(action, Change):
        return umpire.intervene(battle, action, events)
    return Refusal("bound", "That cannot be done at this point in the bound.")


def _adopt(battle: Battle, draft: Draft, events: Events) -> Battle:
    events += draft.events
    return replace(battle, position=draft.position)


def _arranged(battle: Battle, position: Position | Refusal) -> Battle | Refusal:
    return position if isinstance(position, Refusal) else replace(battle, position=position)


def _ready(battle: Battle, side: Side, events: Events) -> Battle:
    events.append(Deployed(side))
    if side is Side.DEFENDER:
        return replace(battle, bound=Bound(0, Side.ATTACKER), waiting=Deploying(Side.ATTACKER))
    if battle.position.ground.is_field:
        return replace(battle, bound=Bound(0, Side.DEFENDER), waiting=Swapping(Side.DEFENDER, SWAPS))
    return _begin_bound(battle, 1, Side.ATTACKER, events)


def _begin_bound(battle: Battle, number: int, side: Side, events: Events) -> Battle:
    events.append(BoundBegan(number, side))
    return replace(battle, bound=Bound(number, side), waiting=Chance(len(battle.army(side).commands)))


def _roll_pips(battle: Battle, dice: tuple[int, ...], events: Events) -> Battle:
    pips = morale.share_out(battle.army(battle.bound.side), dice)
    events.append(PipsRolled(battle.bound.side, pips))
    return replace(battle, bound=replace(battle.bound, pips=pips), waiting=Ordering(battle.bound.side))


def _order(battle: Battle, order: Order, events: Events) -> Battle | Refusal:
    plan = judge(battle, order)
    if isinstance(plan, Refusal):
        return plan
    events += [Ordered(tuple(plan.ways), plan.costs), *plan.events]
    return carried_out(battle, plan)


def carried_out(battle: Battle, plan: Plan) -> Battle:
    bound, moved = battle.bound, tuple(plan.ways)
    pips = _spend(battle, moved[0], plan.pips)
    return replace(battle, position=plan.position, bound=replace(bound, pips=pips, moved=bound.moved + moved))


def _spend(battle: Battle, element: int, pips: int) -> tuple[int, ...]:
    command = battle.position.elements[element].command
    return tuple(left - pips * (number == command) for number, left in enumerate(battle.bound.pips))


def _hold(battle: Battle, elements: tuple[int, ...], events: Events) -> Battle:
    events.append(Held(elements))
    bound = battle.bound
    return replace(battle, bound=replace(bound, pips=_spend(battle, elements[0], 1), held=bound.held + elements))


def _end_moves(battle: Battle, events: Events) -> Battle:
    draft = Draft(battle.position)
    morale.rout(draft, battle.bound)
    turn_to_face(draft, battle.bound.moved)
    return _aim(_adopt(battle, draft, events), events)


def _aim(battle: Battle, events: Events) -> Battle:
    aims, choice = take_aim(battle.position, battle.bound)
    battle = replace(battle, bound=replace(battle.bound, aims=aims))
    return replace(battle, waiting=choice) if choice else _next_volley(battle, events)


def _next_volley(battle: Battle, events: Events) -> Battle:
    bound = battle.bound
    if due := volleys(battle.position, bound):
        return _offer(battle, due)
    fights = tuple(close_combats(battle.position, bound.side, bound.moved))
    return _next_combat(replace(battle, bound=replace(bound, aims=(), fights=fights)), events)


def _next_combat(battle: Battle, events: Events) -> Battle:
    """Only those that stood when the fighting began, and still do: a contact made by following up waits a bound."""
    bound = battle.bound
    standing = close_combats(battle.position, bound.side, bound.moved) if bound.fights else []
    due = [fight for fight in bound.fights if fight in standing]
    battle = replace(battle, bound=replace(bound, fights=tuple(due)))
    return _offer(battle, due) if due else _end_bound(battle, events)


def _offer(battle: Battle, due: list[Fight]) -> Battle:
    if len(due) == 1:
        return _call_for_dice(battle, due[0])
    return replace(battle, waiting=Choosing(battle.bound.side, tuple(due)))


def _call_for_dice(battle: Battle, fight: Fight) -> Battle:
    return replace(battle, bound=replace(battle.bound, fight=fight), waiting=Chance(2))


def _see_totals(
    battle: Battle, dice: tuple[int, ...], efforts: tuple[Side, ...], declined: tuple[Side, ...], events: Events
) -> Battle:
    bound, fight = battle.bound, battle.bound.fight
    assert fight
    for side in (bound.side, bound.side.enemy):
        if side not in declined and morale.effort_would_tell(battle, fight, dice, efforts, side):
            return replace(battle, waiting=Exerting(side, dice, efforts, declined))
    return _fight(battle, fight, morale.sums_with_efforts(battle.position, fight, efforts), dice, events)


def _fight(battle: Battle, fight: Fight, both: tuple[Sum, Sum], dice: tuple[int, ...], events: Events) -> Battle:
    bound = battle.bound
    result = compare(both[0].factor + dice[0], both[1].factor + dice[1])
    aftermath = resolve(battle.position, fight, result, bound.moved)
    events.append(Fought(fight, both, (dice[0], dice[1]), result, aftermath.outcomes))
    shooters = (fight.element, *fight.joined_by, *fight.answered_by)
    shot_at = (fight.opponent, fight.element) if fight.answered_by else (fight.opponent,)
    aims = tuple(
        aim
        for aim in bound.aims
        if aim.element not in shooters
        and (aim.post != fight.post if aim.opponent is None else aim.opponent not in shot_at)
    )
    fights = tuple(other for other in bound.fights if other != fight)
    battle = replace(
        _adopt(battle, aftermath.draft, events), bound=replace(bound, aims=aims, fights=fights, fight=None)
    )
    if aftermath.following:
        return replace(battle, waiting=aftermath.following)
    return _next_volley(battle, events) if fight.shot else _next_combat(battle, events)


def _end_bound(battle: Battle, events: Events) -> Battle:
    battle = replace(battle, post_losses=victory.post_losses_after_bound(battle))
    draft = Draft(battle.position)
    morale.demoralise(draft, battle)
    battle = _adopt(battle, draft, events)
    if ending := victory.ending(battle):
        return _end(battle, ending, events)
    bound = battle.bound
    return _begin_bound(battle, bound.number + (bound.side is Side.DEFENDER), bound.side.enemy, events)


def _end(battle: Battle, ending: Ending, events: Events) -> Battle:
    events.append(Ended(ending))
    return replace(battle, waiting=Over(), ending=ending)
