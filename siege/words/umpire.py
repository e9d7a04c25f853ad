"""An umpire's changes in words."""

from collections.abc import Sequence

from siege.battle.actions import Change, GiveMove, HandOver, LoadDice, PutDown, Recast, TakeOff
from siege.battle.position import Position
from siege.battle.troops import TROOPS
from siege.words.names import civilians_name, element_name, post_name
from siege.words.phrases import joined
from siege.works.posts import Kind


def dice_words(dice: Sequence[tuple[int, int]]) -> str:
    return ", then ".join(f"attacker {mine}, defender {theirs}" for mine, theirs in dice)


def change_words(position: Position, change: Change) -> str:
    """`position` is as it stood before the change."""
    match change:
        case PutDown(element, place):
            verb = "places" if position.elements[element].place is None else "moves"
            where = f" to hold {post_name(position, place)}" if isinstance(place, int) else ""
            deed = f"{verb} {element_name(position, element)}{where}"
        case TakeOff(element, lost=True):
            deed = f"counts {element_name(position, element)} as lost"
        case TakeOff(element):
            deed = f"sets {element_name(position, element)} aside, not lost"
        case Recast(element, code):
            deed = f"turns {element_name(position, element)} into {TROOPS[code].name} ({code})"
        case HandOver():
            deed = _handed_over(position, change)
        case GiveMove(side, pips):
            deed = f"gives the {side} the move, with {joined([*map(str, pips)])} for PIPs"
        case LoadDice(dice):
            deed = f"fixes the dice: {dice_words(dice)}" if dice else "lets the dice fall as they will"
    return f"The umpire {deed}."


def _handed_over(position: Position, change: HandOver) -> str:
    name, was = post_name(position, change.post), position.holds[change.post]
    if change.side is not was.side:
        return f"gives {name} to the {change.side}"
    if position.posts[change.post].kind is Kind.GATE:
        return f"{'opens' if change.taken else 'shuts'} {name}"
    who = civilians_name(position, change.post)
    return f"has {who} hold {name}" if change.civilians else f"clears {who} from {name}"
