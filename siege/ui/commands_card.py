"""A big battle at a glance: each command's dice, PIPs and losses, and how each army stands."""

from pygame import Rect

from siege.battle.forces import Side
from siege.battle.morale import ranking
from siege.battle.state import Battle
from siege.battle.victory import losses
from siege.draw.palette import COMMANDS, GOLD, LIVERY, SHAKEN
from siege.ui.kit import Kit, plain, rule_link, tinted
from siege.ui.theme import DIM, WELL
from siege.words.ending import standing_line
from siege.words.phrases import counted

_DICE = {2: ("higher", "lower"), 3: ("highest", "middle", "lowest")}


def _line(battle: Battle, side: Side, number: int) -> str:
    army, lost = battle.army(side), losses(battle, side, number)
    order, bound = ranking(army), battle.bound
    if battle.position.general(side, number).demoralised:
        state = rule_link("demoralised", "demoralised")
    else:
        extra = lost.camp + lost.posts
        state = f"lost {lost.elements}{f' + {extra}' * bool(extra)} of {lost.limit}"
    if side is bound.side and bound.pips:
        dice = tinted(f"<b>{counted(bound.pips[number], 'PIP')}</b>", GOLD if bound.pips[number] else DIM)
    else:
        shared = number in order and len(order) > 1
        dice = rule_link("command-dice", f"{_DICE[len(order)][order.index(number)] if shared else 'own'} die")
    role = " (ally)" if army.commands[number].allied else "" if number else " (chief)"
    return f"<b>Command {number + 1}</b>{role} · {dice} · {state}"


def commands_card(kit: Kit, box: Rect, battle: Battle) -> None:
    with kit.alike():
        for place, side in enumerate(Side):
            army, y = battle.army(side), box.y + 146 * place
            kit.plate((box.x, y, box.w, 140), WELL, None)
            kit.plate((box.x, y, box.w, 3), LIVERY[side].main, None)
            kit.label((box.x + 8, y + 5, box.w - 16, 22), army.name, "name")
            for number in range(len(army.commands)):
                shaken = battle.position.general(side, number).demoralised
                kit.plate((box.x + 8, y + 32 + 22 * number, 12, 12), SHAKEN if shaken else COMMANDS[number], None)
                kit.text((box.x + 26, y + 28 + 22 * number, box.w - 28, 22), _line(battle, side, number), "small")
            effort = "spent" if side in battle.efforts_spent else "still to use"
            words = (
                f"{rule_link('big-battle', 'The army')}: {plain(standing_line(battle, side))}.<br>"
                f"The commander in chief's {rule_link('chiefs-effort', '+1')} is {effort}."
            )
            kit.text((box.x + 8, y + 96, box.w - 16, 42), words, "small")
