"""What is said beside the table of whatever is selected, and how to go on from there."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from siege.battle.choices import Target
from siege.battle.engagement import in_close_combat
from siege.battle.forces import Element
from siege.battle.groups import not_a_group
from siege.battle.odds import odds
from siege.battle.orders import judge
from siege.battle.position import Position
from siege.battle.snapping import post_at
from siege.battle.state import Battle, Swapping
from siege.draw.palette import GOLD
from siege.draw.scene import portrait
from siege.game.terms import Refusal
from siege.table.shapes import Point
from siege.table.units import Scale
from siege.ui.commands_card import commands_card
from siege.ui.hand import Hand
from siege.ui.kit import Kit, plain, rule_link, tinted
from siege.ui.overlays import percent, target_wins, wins
from siege.ui.theme import ALARM, DIM, WELL
from siege.words.names import element_name, post_name, short_name
from siege.words.phrases import capitalised

Tips = tuple[tuple[str, str], ...]

_DEPLOYING: Tips = (
    ("Drag", "an element to the ground or a post. Put it on a friend, and they change places."),
    ("Drag a box", "round several to move them together."),
    ("Q and E", "turn what you hold."),
    ("Shaded ground", "is out of bounds."),
)
_SWAPPING = (
    ("Drag", "one of your elements onto another, and they change places. You may do this twice."),
    ("Ready", "begins the battle."),
)
_OVER = (("Click", "an element to see what it is."), ("Wheel", "to zoom; right-drag to pan."))
_LOOKING = ("1, 2 and 3", "look closely at a command, and Home shows the whole table.")
_ORDERING: Tips = (
    ("Click", "one of your elements, and then the ground, a post or an enemy. Or drag it there."),
    ("Double-click", "for its whole group, which moves for one PIP. Or drag a box round some."),
    ("Click an enemy", "to see what it would do to your posts."),
    ("Wheel", "to zoom; right-drag to pan."),
)


def _tips(tips: Tips) -> str:
    return "<br><br>".join(f"{tinted(f'<b>{how}</b>', GOLD)} {what}" for how, what in tips)


def guide(kit: Kit, box: Rect, hand: Hand, teaches: bool) -> None:
    """With nothing selected. A lesson sets its own goal, and may not yet have told how a battle is won."""
    battle, field = hand.battle, hand.position.ground.is_field
    heading, tips = ("Deploying", _DEPLOYING) if hand.deploying else ("Giving orders", _ORDERING)
    if isinstance(battle.waiting, Swapping):
        heading, tips = "Last changes", _SWAPPING
    elif field and not hand.deploying and not battle.ending:
        tips = (*tips[:2], tips[3])
    elif battle.ending:
        heading, tips = "The battle is over", _OVER
    if battle.is_big:
        commands_card(kit, box, battle)
        tips = (*tips[:2], _LOOKING)
        kit.label((box.x, box.y + 296, box.w, 26), heading, "heading")
        kit.text((box.x, box.y + 326, box.w, box.h - 326), _tips(tips))
        return
    goal = (
        f"<b>The attacker</b> wins by breaking the defenders, or by {rule_link('works-taken', 'taking')} every bastion"
        f" and gate. Holding any one {rule_link('lost-post', 'counts as two')} of their losses.<br><br>"
        f"<b>The defender</b> wins by breaking the attackers, or by {rule_link('assault-ends', 'lasting')} until night."
    )
    field_goal = (
        "Destroy a third of the enemy, or its general, while losing fewer yourself. A lost"
        f" {rule_link('camp', 'camp')} counts as two.<br><br><b>The attacker</b> must win before night, or be"
        f" {rule_link('under-the-walls', 'driven off')}. Horse that survive count in the"
        f" {rule_link('pursuit', 'pursuit')}."
    )
    kit.label((box.x, box.y, box.w, 26), heading, "heading")
    with kit.alike():
        kit.text((box.x, box.y + 30, box.w, 264), _tips(tips))
        if not teaches:
            kit.label((box.x, box.y + 296, box.w, 26), "To win", "heading")
            kit.text((box.x, box.y + 326, box.w, box.h - 326), field_goal if field else goal)


def pip_roll(kit: Kit, box: Rect, battle: Battle) -> None:
    """While real dice are awaited for PIPs."""
    top, words = 0, f"Throw a die for the {battle.bound.side}'s {rule_link('pips', 'PIPs')}."
    if battle.is_big:
        commands_card(kit, box, battle)
        top, words = 296, f"Throw a die for each command. All but allies {rule_link('command-dice', 'share them out')}."
    kit.label((box.x, box.y + top, box.w, 26), "Real dice", "heading")
    kit.text((box.x, box.y + top + 30, box.w, 100), f"{words}<br><br>Ctrl+D has every die rolled for you again.")


def describe(position: Position, element: Element | None, point: Point) -> str:
    """One line on what is under the pointer."""
    if element:
        where = "" if element.post is None else f", in {post_name(position, element.post)}"
        return f"{capitalised(element_name(position, element.id))} ({element.code}){where}"
    if (post := post_at(position, point)) is not None:
        return f"{capitalised(post_name(position, post))}: controlled by the {position.holds[post].side}"
    return ""


def target_name(position: Position, target: Target) -> str:
    if target.fight.post is not None:
        garrison = position.garrisons.get(target.fight.post)
        held = short_name(position, garrison) if garrison else "no garrison"
        return f"{capitalised(post_name(position, target.fight.post))} ({held})"
    contact = next(c for c in target.plan.position.contacts if c.element.id == target.order.element)
    return f"{capitalised(short_name(position, contact.enemy))}, {contact.aspect}"


def element_card(
    kit: Kit, box: Rect, hand: Hand, element: Element, scale: Scale, attack: Callable[[Target], object]
) -> None:
    position, troop = hand.position, element.troop
    kit.plate((box.x, box.y, 104, 84), WELL, None)
    kit.image((box.x, box.y, 104, 84), portrait(element, (kit.px(96), kit.px(78))))
    kit.label((box.x + 114, box.y, box.w - 114, 24), capitalised(short_name(position, element)), "heading")
    facts = [
        f"{element.code}, {troop.name}{f'; command {element.command + 1}' * hand.battle.is_big}",
        f"{rule_link('factor', f'+{troop.against.foot}')} v foot, +{troop.against.mounted} v mounted",
        f"Moves {scale.show(troop.move.good)}; road {scale.show(troop.move.road)}",
    ]
    if troop.range:
        facts.append(f"{rule_link('shooting', 'Shoots')} {scale.show(troop.range)}")
    kit.text((box.x + 114, box.y + 25, box.w - 114, 72), "<br>".join(facts), "small")
    rest = Rect(box.x, box.y + 100, box.w, box.h - 100)
    if not hand.commands:
        kit.text(rest, _threats(hand))
        return
    kit.text((*rest.topleft, rest.w, 80), _next_step(hand, element))
    shown = hand.targets[: (rest.h - 112) // 30]
    if shown:
        kit.label((rest.x, rest.y + 82, rest.w, 26), "Attack, with the chance of winning", "name")
    for number, target in enumerate(shown):
        words = f"{percent(target_wins(target))}   {target_name(position, target)}"
        kit.button((rest.x, rest.y + 112 + 30 * number, rest.w, 27), words, partial(attack, target), "row")


def _next_step(hand: Hand, element: Element) -> str:
    if isinstance(hand.battle.waiting, Swapping):
        return f"Drag it onto a friend to {rule_link('field-setup', 'swap')} them."
    if element in hand.wavering:
        hold = "" if hand.is_spent else " A PIP holds it in place (H), with its group if that is selected."
        return f"It is {rule_link('demoralised', 'demoralised')}, and will flee when you end your moves.{hold}"
    if hand.deploying:
        return "Click or drag to where it should stand. Q and E turn it."
    if hand.is_spent:
        return f"No {rule_link('pips', 'PIPs')} are left for it. End your moves, or undo one."
    if in_close_combat(hand.position, element):
        is_free = hand.breaking_off and not isinstance(judge(hand.battle, hand.breaking_off), Refusal)
        leave = f" It may {rule_link('breaking-off', 'break off')} (B)." if is_free else ""
        return f"It is in close combat, and fights when you end your moves.{leave}"
    if element.id in hand.battle.bound.moved and element.on_ground and not (hand.reach or hand.enterable):
        return f"It has moved, and may not {rule_link('further-moves', 'move again')} from here in this bound."
    moved = f"It has moved, and may {rule_link('further-moves', 'move again')} only in some cases. "
    where = "Click a green post to enter it, or the ground" if hand.enterable else "Click the ground"
    return f"{moved * (element.id in hand.battle.bound.moved)}{where} to move. Q and E turn it."


def _threats(hand: Hand) -> str:
    if hand.only and not hand.only.on_ground and all(isinstance(each, Refusal) for each in hand.threats.values()):
        return "It holds its post, and can attack none of yours from there."
    if not hand.threats:
        return "There is no post for it to attack."
    lines = ["<b>Its chance of winning at each post</b>"]
    for post, threat in hand.threats.items():
        name = plain(capitalised(post_name(hand.position, post)))
        if isinstance(threat, Refusal):
            lines.append(f"{tinted(name, DIM)}: {rule_link(threat.rule)}")
        else:
            lines.append(f"{tinted(f'<b>{percent(wins(odds(*threat)))}</b>', GOLD)} {name}")
    return "<br>".join((*lines, tinted("Point at a post to see the sums.", DIM)))


def group_card(kit: Kit, box: Rect, hand: Hand) -> None:
    kit.label((box.x, box.y, box.w, 26), f"{len(hand.selected)} elements", "heading")
    if hand.deploying:
        words = "Drag any of them to move them all. Q and E turn them."
    elif refusal := not_a_group(hand.position, hand.members):
        words = f"{tinted(plain(refusal.message), ALARM)} {rule_link(refusal.rule)}"
    elif hand.forming:
        words = f"Click ahead of the element that is to lead the {rule_link('column', 'column')}."
    else:
        words = _tips(
            (
                ("Click ahead,", "or drag, to advance. It stops at whatever it meets, and lines up with the enemy."),
                ("Drag a corner", f"to {rule_link('group-move', 'wheel')}, or press Q and E."),
                ("A column", f"can {rule_link('column', 'follow a road')} and pass through a gate."),
                ("Shift-click", "adds or drops an element."),
            )
        )
    kit.text((box.x, box.y + 30, box.w, box.h - 30), words)
