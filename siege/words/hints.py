"""A hint in one sentence."""

from siege.ai.hints import Hint, Reason
from siege.battle.actions import Choose, Deploy, Exert, Follow, HoldFast, PitchCamp, Rank, Ready, Swap
from siege.battle.events import Outcome
from siege.battle.odds import ROLLS, Odds
from siege.battle.position import Position
from siege.battle.state import Aiming, Battle, Fight
from siege.words.names import element_name, post_name, short_name
from siege.words.phrases import capitalised, counted, joined

MOST_NAMED = 3


def hint_line(battle: Battle, hint: Hint) -> str:
    position = battle.position
    match hint.action:
        case Choose(fight) if isinstance(battle.waiting, Aiming):
            return f"Have {_own(position, fight.element)} shoot at {_foe(position, fight)}, where it can do most harm."
        case Choose(fight):
            pair = f"{element_name(position, fight.element)} against {_foe(position, fight)}"
            return f"Begin with {pair}: it is your best chance of a win that helps the rest."
        case Follow(through):
            return "Follow through the gate: the odds are yours." if through else "Stay: the odds beyond are no better."
        case Exert(now):
            return "Add the +1 now: it settles something." if now else "Keep the +1 for a roll that matters more."
        case HoldFast(elements):
            return f"Hold {_party(position, elements)} in place, to keep as many as you can from fleeing."
        case Swap(one, other):
            return f"Swap {_party(position, (one, other))}, so that they face enemies that suit them better."
        case Rank(commands):
            return f"Give the highest die to command {commands[0] + 1}, which has most to move."
        case PitchCamp():
            return "Pitch the camp behind your army, and away from the roads that a raider could use."
        case Deploy():
            return "Deploy the rest of your army, since the battle cannot start without it."
        case Ready():
            return "Begin as you stand, with no more changes."
    if hint.reason is None:
        why = "no order would leave you better off" if any(battle.bound.pips) else "no PIPs are left"
        return f"End your moves: {why}."
    return capitalised(_order(position, hint, _party(position, tuple(hint.places)))) + "."


def _order(position: Position, hint: Hint, who: str) -> str:
    if hint.fight and hint.odds:
        foe, chances = _foe(position, hint.fight), _chances(hint.odds)
        if hint.reason is Reason.FIGHT:
            return f"attack {foe} with {who}: {chances}"
        return f"move {who} to help {_own(position, hint.fight.element)} against {foe}: {chances}"
    if hint.target is None:
        return {
            Reason.SAFETY: f"draw {who} back, out of a fight that the enemy would welcome",
            Reason.ESCORT: f"bring up {who}, to stay in touch with the rest of the command",
        }.get(hint.reason or Reason.FORMATION, f"move {who}, to be better placed for what comes next")
    if hint.reason in (Reason.ENGAGE, Reason.SHOOT):
        aim = "come to grips with" if hint.reason is Reason.ENGAGE else "get a shot at"
        return f"advance {who}, to {aim} {element_name(position, hint.target)}"
    post, left = post_name(position, hint.target), position.elements[next(iter(hint.places))].post
    if hint.reason is Reason.STORM and position.ground.is_field:
        return f"advance {who} toward {post}, to threaten it"
    if hint.reason is Reason.MAN and left is not None:
        return f"move {who} out of {post_name(position, left)} and into {post}, where it does more good"
    return {
        Reason.TAKE: f"move {who} into {post}, which can be had without a fight",
        Reason.MAN: f"move {who} into {post}, before the enemy finds it empty",
        Reason.CROSS: f"move {who} into {post}, on the way to something better",
        Reason.RAKE: f"move {who} into {post}, from which it can shoot all round",
        Reason.BATTER: f"advance {who}, to get a shot at {post}",
        Reason.SAFETY: f"bring {who} down from {post}, which is not worth the risk of holding",
        Reason.STORM: f"advance {who} on {post}, the best place within reach to attack",
        Reason.HOLD: f"send {who} toward {post}, to occupy it",
    }.get(hint.reason or Reason.RESERVE, f"move {who} behind {post}, in case it falls")


def _chances(found: Odds) -> str:
    wins = ROLLS - found.rolls(theirs=Outcome.NOTHING)
    lost = found.rolls(mine=Outcome.DESTROYED)
    return f"you win on {counted(wins, 'roll')} of {ROLLS}, and lose an element on {lost or 'none'}"


def _own(position: Position, element: int) -> str:
    found = position.elements[element]
    return "your " * found.general + short_name(position, found)


def _party(position: Position, elements: tuple[int, ...]) -> str:
    if len(elements) > MOST_NAMED:
        return f"the group of {len(elements)} around {_own(position, elements[0])}"
    return joined([_own(position, element) for element in elements])


def _foe(position: Position, fight: Fight) -> str:
    return element_name(position, fight.opponent or 0) if fight.post is None else post_name(position, fight.post)
