"""The sequence of play, in the order of the turn. Each step runs on to the next decision."""

from msgspec.structs import replace

from siege.battle import victory
from siege.battle.actions import (
    Action,
    Advance,
    CallOff,
    Choose,
    Deploy,
    EndMoves,
    Follow,
    March,
    Move,
    Order,
    PitchCamp,
    Ready,
)
from siege.battle.combat import resolve
from siege.battle.deployment import deploy, not_ready, pitch_camp
from siege.battle.draft import Draft
from siege.battle.engagement import close_combats, turn_to_face
from siege.battle.events import BoundBegan, Deployed, Ended, Event, Fought, Ordered, PipsRolled
from siege.battle.following import follow_through
from siege.battle.forces import Side
from siege.battle.orders import judge
from siege.battle.outcomes import compare
from siege.battle.position import Position
from siege.battle.shooting import take_aim, volleys
from siege.battle.state import Aiming, Battle, Bound, Choosing, Deploying, Ending, Fight, Following, Ordering
from siege.battle.sums import sums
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
        case Deploying(side), Ready():
            return not_ready(battle.position, side) or _ready(battle, side, events)
        case Chance() as chance, Roll(dice):
            if refusal := misroll(chance, action):
                return refusal
            return _fight(battle, bound.fight, dice, events) if bound.fight else _roll_pips(battle, dice, events)
        case Ordering(), Move() | Advance() | March():
            return _order(battle, action, events)
        case Ordering(), EndMoves():
            return _end_moves(battle, events)
        case Ordering(Side.ATTACKER), CallOff():
            return _end(battle, Ending.CALLED_OFF, events)
        case Aiming(_, fights), Choose(fight) if fight in fights:
            return _aim(replace(battle, bound=replace(bound, aims=(*bound.aims, fight))), events)
        case Choosing(_, fights), Choose(fight) if fight in fights:
            return _call_for_dice(battle, fight)
        case Following(_, element, enemy, gate), Follow(through):
            draft = Draft(battle.position)
            if through:
                follow_through(draft, element, enemy, gate)
            return _next_combat(_adopt(battle, draft, events), events)
        case Over(), _:
            return Refusal("assault-ends", "The battle is over.")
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
    return _begin_bound(battle, 1, Side.ATTACKER, events)


def _begin_bound(battle: Battle, number: int, side: Side, events: Events) -> Battle:
    events.append(BoundBegan(number, side))
    return replace(battle, bound=Bound(number, side), waiting=Chance(len(battle.army(side).commands)))


def _roll_pips(battle: Battle, dice: tuple[int, ...], events: Events) -> Battle:
    events.append(PipsRolled(battle.bound.side, dice))
    return replace(battle, bound=replace(battle.bound, pips=dice), waiting=Ordering(battle.bound.side))


def _order(battle: Battle, order: Order, events: Events) -> Battle | Refusal:
    plan = judge(battle, order)
    if isinstance(plan, Refusal):
        return plan
    bound, moved = battle.bound, tuple(plan.ways)
    events += [Ordered(moved, plan.costs), *plan.events]
    command = battle.position.elements[moved[0]].command
    pips = tuple(left - plan.pips * (number == command) for number, left in enumerate(bound.pips))
    return replace(battle, position=plan.position, bound=replace(bound, pips=pips, moved=bound.moved + moved))


def _end_moves(battle: Battle, events: Events) -> Battle:
    draft = Draft(battle.position)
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


def _fight(battle: Battle, fight: Fight, dice: tuple[int, ...], events: Events) -> Battle:
    bound = battle.bound
    both = sums(battle.position, fight)
    result = compare(both[0].factor + dice[0], both[1].factor + dice[1])
    aftermath = resolve(battle.position, fight, result, bound.moved)
    events.append(Fought(fight, both, (dice[0], dice[1]), result, aftermath.outcomes))
    shooters = (fight.element, *fight.joined_by, *fight.answered_by)
    aims = tuple(aim for aim in bound.aims if aim.element not in shooters)
    fights = tuple(other for other in bound.fights if other != fight)
    battle = replace(
        _adopt(battle, aftermath.draft, events), bound=replace(bound, aims=aims, fights=fights, fight=None)
    )
    if aftermath.following:
        return replace(battle, waiting=aftermath.following)
    return _next_volley(battle, events) if fight.shot else _next_combat(battle, events)


def _end_bound(battle: Battle, events: Events) -> Battle:
    battle = replace(battle, post_losses=victory.post_losses_after_bound(battle))
    if ending := victory.ending(battle):
        return _end(battle, ending, events)
    bound = battle.bound
    return _begin_bound(battle, bound.number + (bound.side is Side.DEFENDER), bound.side.enemy, events)


def _end(battle: Battle, ending: Ending, events: Events) -> Battle:
    events.append(Ended(ending))
    return replace(battle, waiting=Over(), ending=ending)
