"""What the types of a battle cannot say, checked as a save is loaded: every number names something that exists."""

from collections.abc import Iterable
from typing import Any

from siege.battle import actions, events
from siege.battle.forces import Element, Place, Side
from siege.battle.position import Position
from siege.battle.state import (
    Aiming,
    Battle,
    Bound,
    Choosing,
    Deploying,
    Exerting,
    Fight,
    Following,
    Ordering,
    Swapping,
)
from siege.battle.troops import TROOPS
from siege.battle.umpire import malformed
from siege.files.soundness import Unsound, check_ground, check_post, check_rule, check_text, need
from siege.game.dice import FACES
from siege.game.history import Step
from siege.game.terms import Chance, Modifier, Over, Roll
from siege.table.bases import Pose
from siege.works.posts import Kind

MOST_ELEMENTS = 200


def check_battle(battle: Battle, before: Battle | None) -> None:
    """Looks only at what differs from `before`, which has passed."""
    position = battle.position
    if before is None:
        _check_setup(battle)
    else:
        was = before.position
        need(battle.options is before.options and position.ground is was.ground, "the set-up has changed")
        need(len(position.elements) == len(was.elements), "the number of elements has changed")
        need(len(position.holds) == len(was.holds), "the number of posts has changed")
    if before is None or position is not before.position:
        _check_position(battle, before.position if before else None)
    if before is None or battle.attacker is not before.attacker or battle.defender is not before.defender:
        _check_armies(battle)
    if before is None or battle.bound is not before.bound:
        _check_bound(position, battle.bound, before.bound if before else None)
    _check_waiting(battle)


def _check_setup(battle: Battle) -> None:
    check_ground(battle.position.ground)
    need(battle.options.nightfall > 0, "night falls before the first bound")
    need(len(battle.position.elements) <= MOST_ELEMENTS, f"there are more than {MOST_ELEMENTS} elements")


def _check_armies(battle: Battle) -> None:
    for side in Side:
        check_text(battle.army(side).name)
        commands = battle.army(side).commands
        need(commands, f"the {side} has no command")
        numbers = {element.command for element in battle.position.elements if element.side is side}
        need(numbers <= set(range(len(commands))), f"an element of the {side} is in no command")
        for number, command in enumerate(commands):
            listed = (command.general, *command.troops)
            for code in listed:
                need(code in TROOPS, f"there is no troop type {code!r}")
            own = battle.position.command(side, number)
            need(len(own) == len(listed), f"the {side}'s elements are not those of its army")
            need(sum(each.general for each in own) == 1, f"a command of the {side} has not exactly one general")


def _check_position(battle: Battle, was: Position | None) -> None:
    position = battle.position
    if was is None or position.camps is not was.camps:
        encamped = list(Side) if position.ground.is_field else [Side.ATTACKER]
        need([camp.side for camp in position.camps] == encamped, "a camp is missing, or there is one too many")
        for camp in position.camps:
            need(camp.post.kind is Kind.CAMP, "a camp is not a camp")
            check_post(camp.post)
        need(len(position.holds) == len(position.posts), "the posts and who holds them do not match")
    for number, element in enumerate(position.elements):
        if was is None or element is not was.elements[number]:
            _check_element(battle, number, element)
            if was is not None:
                old = was.elements[number]
                same = (old.side, old.command, old.general) == (element.side, element.command, element.general)
                need(same, f"element {number} has changed its side, command or rank")


def _check_element(battle: Battle, number: int, element: Element) -> None:
    position = battle.position
    if element.id != number:
        raise Unsound(f"element {number} has the id {element.id}")
    if element.code not in TROOPS:
        raise Unsound(f"there is no troop type {element.code!r}")
    if element.place is None:
        need(element.attacking is None, "an element that is off the table attacks a post")
        need(element.fate is None or battle.bound.number, "an element is lost before the battle begins")
        return
    need(element.fate is None, "a lost element is still on the table")
    _check_place(position, element.place)
    if isinstance(element.place, int):
        need(sum(other.place == element.place for other in position.elements) == 1, "one post holds two elements")
    else:
        centre, table = element.place.centre, position.ground.table
        need(0 <= centre.real <= table.width and 0 <= centre.imag <= table.depth, "an element is off the table")
        centres = [other.place.centre for other in position.elements if isinstance(other.place, Pose)]
        need(centres.count(centre) == 1, "two elements stand in one place")
    _check_posts(position, element.attacking)
    if element.attacking is not None:
        friends = (other for other in position.elements if other.side is element.side)
        need(all(other.place != element.attacking for other in friends), "an element storms a post that a friend holds")


def _check_bound(position: Position, bound: Bound, was: Bound | None) -> None:
    _check_ids(position, bound.moved + bound.held)
    if was is None or bound.aims is not was.aims or bound.fights is not was.fights:
        for fight in (*bound.aims, *bound.fights):
            _check_fight(position, fight)


def _check_waiting(battle: Battle) -> None:
    position, bound, waiting = battle.position, battle.bound, battle.waiting
    commands = len(battle.army(bound.side).commands)
    need(0 <= bound.number <= battle.options.nightfall, "the bound's number is out of range")
    need(0 <= battle.post_losses <= 2 * battle.options.nightfall, "the losses for posts are out of range")
    need(isinstance(waiting, Over) == (battle.ending is not None), "the battle both has and has not ended")
    need(isinstance(waiting, Deploying | Swapping) == (bound.number == 0), "the battle both has and has not begun")
    need(all(die in FACES for pair in battle.loaded for die in pair), "a die is not from 1 to 6")
    if isinstance(waiting, Deploying | Swapping | Ordering):
        need(waiting.side is bound.side, "the battle waits for the wrong side")
    if isinstance(waiting, Ordering):
        sound = len(bound.pips) == commands and min(bound.pips) >= 0 and max(bound.pips) <= max(FACES)
        need(sound, "the PIPs are not those of the side that is moving")
        need(bound.fight is None, "a fight is being fought during moves")
    elif isinstance(waiting, Chance):
        need(waiting.dice == (2 if bound.fight else commands), "the wrong number of dice is awaited")
        if bound.fight:
            _check_fight(position, bound.fight, live=True)
    elif isinstance(waiting, Exerting):
        if not (bound.fight and len(waiting.dice) == 2 and all(die in FACES for die in waiting.dice)):
            raise Unsound("an effort is offered with no fight or no dice")
        _check_fight(position, bound.fight, live=True)
    elif isinstance(waiting, Aiming | Choosing):
        need(waiting.fights, "there is no fight to choose from")
        for fight in waiting.fights:
            _check_fight(position, fight, live=True)
    elif isinstance(waiting, Following):
        _check_ids(position, (waiting.element, waiting.enemy))
        need(waiting.gate in position.gates, f"post {waiting.gate} is not a gate")
        on_ground = position.elements[waiting.element].on_ground and position.elements[waiting.enemy].on_ground
        need(on_ground, "an element that is not on the ground is following or followed")


def _check_fight(position: Position, fight: Fight, *, live: bool = False) -> None:
    """A `live` fight may be fought next, so both sides of it must be there."""
    ids = [id for id in (fight.element, fight.opponent, *fight.joined_by, *fight.answered_by) if id is not None]
    _check_ids(position, ids)
    _check_posts(position, fight.post)
    if fight.opponent is None:
        need(fight.post is not None, "a fight has no opponent")
    else:
        need(position.elements[fight.element].side is not position.elements[fight.opponent].side, "friends fight")
    if live:
        need(all(position.elements[id].place is not None for id in ids), "an element that is off the table fights")
        if fight.opponent is not None:
            need(position.elements[fight.opponent].post == fight.post, "a fight is not where its opponent is")


def _check_ids(position: Position, ids: Iterable[int]) -> None:
    for id in ids:
        if not 0 <= id < len(position.elements):
            raise Unsound(f"there is no element {id}")


def _check_posts(position: Position, post: int | None) -> None:
    if post is not None and not 0 <= post < len(position.holds):
        raise Unsound(f"there is no post {post}")


def _check_place(position: Position, place: Place) -> None:
    if isinstance(place, Pose):
        need(abs(abs(place.facing) - 1) < 1e-3, "an element faces no direction")
    else:
        _check_posts(position, place)


def _check_modifiers(modifiers: Iterable[Modifier]) -> None:
    for modifier in modifiers:
        check_rule(modifier.rule)
        check_text(modifier.label)
        need(abs(modifier.value) < 100, "a modifier is out of range")


def check_step(step: Step[Battle, Any, events.Event], before: Battle) -> None:
    """The action and the events, which the log and the animation will read against the battle as it was before."""
    position = before.position
    match step.action:
        case Roll(dice):
            need(all(die in FACES for die in dice), "a die is not from 1 to 6")
        case actions.Move(element, to):
            _check_ids(position, (element,))
            _check_place(position, to)
        case actions.Advance(elements) | actions.March(elements) | actions.HoldFast(elements):
            _check_ids(position, elements)
        case actions.Swap(one, other):
            _check_ids(position, (one, other))
        case actions.Deploy(places):
            _check_ids(position, (id for id, _ in places))
        case actions.Choose(fight):
            _check_fight(position, fight)
    for event in step.events:
        _check_event(position, event)


def _check_event(position: Position, event: events.Event) -> None:
    match event:
        case events.Moved():
            _check_ids(position, (event.element,))
            _check_place(position, event.start)
            _check_place(position, event.end)
            _check_posts(position, event.gate)
        case events.Ordered():
            need(event.elements, "an order moves nobody")
            _check_ids(position, event.elements)
            _check_modifiers(event.costs)
        case events.Held():
            need(event.elements, "an order holds nobody")
            _check_ids(position, event.elements)
        case events.Demoralised():
            need(position.command(event.side, event.command), f"the {event.side} has no command {event.command}")
        case events.PipsRolled():
            need(event.pips and all(die in FACES for die in event.pips), "a die is not from 1 to 6")
        case events.Fought():
            _check_fight(position, event.fight)
            need(all(die in FACES for die in event.dice), "a die is not from 1 to 6")
            _check_modifiers(event.sums[0].modifiers + event.sums[1].modifiers)
        case events.Lost():
            _check_ids(position, (event.element,))
            _check_place(position, event.place)
            check_rule(event.rule)
        case events.Umpired(change):
            refusal = malformed(position, change)
            need(not refusal, f"the umpire's change cannot be made: {refusal and refusal.message}")
        case events.Attacked():
            _check_ids(position, (event.element,))
            _check_posts(position, event.post)
        case events.CiviliansLost() | events.Captured():
            _check_posts(position, event.post)
