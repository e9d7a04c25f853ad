"""Whose bound it is, and what the battle waits for."""

from siege.battle.forces import Side
from siege.battle.state import Aiming, Battle, Choosing, Deploying, Exerting, Following, Ordering, Swapping
from siege.game.terms import Chance
from siege.words.ending import verdict
from siege.words.fights import fight_title
from siege.words.names import element_name, post_name
from siege.words.phrases import capitalised, counted, joined


def heading(battle: Battle) -> str:
    """Such as `Bound 3 of 16: Marian Romans (attacker)`."""
    if battle.ending:
        return f"The {'battle' if battle.position.ground.is_field else 'assault'} is over"
    if isinstance(battle.waiting, Deploying | Swapping):
        stage, side = "Deployment", battle.waiting.side
    else:
        stage, side = f"Bound {battle.bound.number} of {battle.options.nightfall}", battle.bound.side
    return f"{stage}: {battle.army(side).name} ({side})"


def pips_left(battle: Battle) -> str:
    pips = battle.bound.pips or (0,)
    return f"{counted(pips[0], 'PIP') if len(pips) == 1 else joined([*map(str, pips)]) + ' PIPs'} left"


def dice_names(battle: Battle) -> list[str]:
    """Whose each of the awaited dice is. Commands that are not allies share theirs out afterwards."""
    if fight := battle.bound.fight:
        side = battle.position.elements[fight.element].side
        return [side.title(), side.enemy.title()]
    commands = battle.army(battle.bound.side).commands
    if len(commands) == 1:
        return ["PIPs"]
    return [f"Ally ({number})" if each.allied else "Shared" for number, each in enumerate(commands, 1)]


def prompt(battle: Battle) -> str:
    """What to do next, said to the player who must do it."""
    position, bound = battle.position, battle.bound
    match battle.waiting:
        case Deploying() if position.ground.is_field:
            return "Place your camp and your elements near your own edge."
        case Deploying(side=Side.DEFENDER):
            return "Place your elements in the walls, gates and bastions, or inside the city."
        case Deploying():
            return "Place your camp and your elements outside, well back from the works."
        case Swapping(left=0):
            return "No swaps left. Begin the battle."
        case Swapping(left=left):
            return f"You may swap {counted(left, 'pair')} of your elements before the battle begins."
        case Ordering() if any(bound.pips):
            return f"{pips_left(battle)}. Move an element or a group, or end your moves."
        case Ordering():
            return "No PIPs left. End your moves."
        case Aiming(fights=fights):
            return f"{capitalised(element_name(position, fights[0].element))} must shoot. Choose its target."
        case Choosing(fights=fights):
            return f"Choose which of {counted(len(fights), 'volley' if fights[0].shot else 'fight')} comes next."
        case Exerting():
            return "Your commander in chief may add +1, once a battle, and it would change this result. Use it now?"
        case Following(element=element, enemy=enemy, gate=gate):
            quarry = f"{capitalised(element_name(position, enemy))} has recoiled through {post_name(position, gate)}"
            return f"{quarry}. Does {element_name(position, element)} follow?"
        case Chance() if bound.fight:
            return f"{fight_title(position, bound.fight)}. Roll the dice."
        case Chance():
            return "Roll for PIPs."
    assert battle.ending is not None
    return verdict(battle.ending, position.ground.is_field)
