"""Who fights whom, who overlaps and who supports."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from siege.battle.draft import Draft
from siege.battle.events import How
from siege.battle.forces import Element, Side
from siege.battle.position import WITHIN_TOUCH, Contact, Position
from siege.battle.state import Fight
from siege.battle.troops import Arm, Troop
from siege.game.terms import Modifier
from siege.table.bases import Aspect, Base
from siege.table.measures import TOUCH, ranked
from siege.table.shapes import dot

FLANKS = (Aspect.LEFT, Aspect.RIGHT)


def in_bad_going(position: Position, element: Element) -> bool:
    return element.on_ground and any(piece.overlaps(element.base) for piece in position.ground.bad_going)


def nearby(position: Position, element: Element, side: Side) -> list[Element]:
    """That side's other elements on the ground that might be touching this one."""
    centre = element.base.centre
    return [
        other for spot, other in position.centres[side] if abs(spot - centre) < WITHIN_TOUCH and other.id != element.id
    ]


def front_opponent(position: Position, element: Element) -> Element | None:
    """The enemy that is front to front with it."""
    for contact in position.contacts:
        if contact.element.id == element.id and contact.aspect is Aspect.FRONT:
            return contact.enemy
    return None


def flankers(position: Position, element: Element) -> list[Contact]:
    """The enemy fronts lined up on its flanks and rear."""
    return [c for c in position.contacts if c.enemy.id == element.id and c.aspect is not Aspect.FRONT]


def is_fighting_to_front(position: Position, element: Element) -> bool:
    return element.attacking is not None or any(contact.element.id == element.id for contact in position.contacts)


def in_close_combat(position: Position, element: Element) -> bool:
    if element.attacking is not None:
        return True
    if element.post is not None:
        return bool(position.assailants(element.post))
    return any(element.id in (contact.element.id, contact.enemy.id) for contact in position.contacts)


def overlapped_flank(position: Position, element: Element, enemy: Element) -> Aspect | None:
    """The flank of `enemy` that `element` overlaps."""
    mine, theirs = element.base, enemy.base
    if not mine.may_be_within(theirs, TOUCH):
        return None
    for flank, corner in ((Aspect.LEFT, theirs.front_left), (Aspect.RIGHT, theirs.front_right)):
        touching = abs(mine.front_left - corner) < TOUCH or abs(mine.front_right - corner) < TOUCH
        if touching and not is_fighting_to_front(position, element):
            return flank
        if any(mine.shares_edge(side, theirs, flank) for side in FLANKS):
            return flank
    return None


def is_overlapping(position: Position, element: Element) -> bool:
    """Whether it overlaps an enemy that is in close combat."""
    return element.on_ground and any(
        overlapped_flank(position, element, enemy) and in_close_combat(position, enemy)
        for enemy in nearby(position, element, element.side.enemy)
    )


class Support(NamedTuple):
    supporter: Element
    modifier: Modifier
    shares_fate: bool


def rear_support(position: Position, element: Element, against: Troop) -> Support | None:
    """The one support that an element on the ground has against an enemy on the ground."""
    arm = element.arm
    ranks = (arm in (Arm.Pk, Arm.Wb) and against.arm not in (Arm.Cv, Arm.LH, Arm.SCh, Arm.Bw, Arm.Ps)) or (
        arm is Arm.Sp and against.arm in (Arm.Kn, Arm.Sp)
    )
    screened = arm in (Arm.Sp, Arm.Bd, Arm.Ax) and (against.mounted or against.arm is Arm.Wb)
    if not (ranks or screened):
        return None
    behind = _directly_behind(position, element)
    if ranks and behind and behind.arm is arm and not any(in_bad_going(position, e) for e in (element, behind)):
        value = 3 if arm is Arm.Pk else 1
        return Support(behind, Modifier(value, "rear-support", f"{behind.troop.name} behind"), arm is not Arm.Pk)
    if not screened:
        return None
    if behind and behind.arm is Arm.Ps:
        return Support(behind, Modifier(1, "psiloi-support", "psiloi behind"), True)
    for neighbour in nearby(position, element, element.side):
        if neighbour.arm is arm and neighbour.base.is_beside(element.base):
            screen = _directly_behind(position, neighbour)
            if screen and screen.arm is Arm.Ps:
                return Support(screen, Modifier(1, "psiloi-support", "psiloi behind a neighbour"), False)
    return None


def _directly_behind(position: Position, element: Element) -> Element | None:
    return next((f for f in nearby(position, element, element.side) if f.base.is_behind(element.base)), None)


def is_supporting(position: Position, element: Element) -> bool:
    """Whether it gives rear support in a close combat."""
    return any(
        (support := rear_support(position, contact.element, contact.enemy.troop)) and support.supporter.id == element.id
        for contact in position.contacts
        if contact.element.side is element.side and contact.aspect is Aspect.FRONT
    )


def has_joined_in(position: Position, element: Element) -> bool:
    """Whether it has any part in a close combat."""
    return in_close_combat(position, element) or is_overlapping(position, element) or is_supporting(position, element)


def _unanswered(position: Position, moved: Sequence[int]) -> list[Contact]:
    """For each element contacted only on a flank or the rear, the first enemy that touched it."""
    last_move = {element: order for order, element in enumerate(moved)}
    first: dict[int, Contact] = {}
    for contact in sorted(position.contacts, key=lambda c: (last_move.get(c.element.id, -1), c.element.id)):
        target = contact.enemy
        if contact.aspect is not Aspect.FRONT and target.attacking is None and not front_opponent(position, target):
            first.setdefault(target.id, contact)
    return list(first.values())


def turn_to_face(draft: Draft, moved: Sequence[int]) -> None:
    """Those that have no room to turn stay as they are."""
    tried: list[int] = []
    while contact := next((c for c in _unanswered(draft.position, moved) if c.enemy.id not in tried), None):
        position, toucher, target = draft.position, contact.element.base, contact.enemy
        tried.append(target.id)
        behind = [
            other
            for other in nearby(position, contact.element, target.side)
            if other.id != target.id and toucher.presses(other.base) and not is_fighting_to_front(position, other)
        ]
        file = [target, *sorted(behind, key=lambda other: ranked(abs(other.base.centre - target.base.centre)))]
        bases = [Base(toucher.contact_pose(Aspect.FRONT, target.troop.depth), target.troop.depth)]
        for other in file[1:]:
            bases.append(Base(bases[-1].contact_pose(Aspect.REAR, other.troop.depth), other.troop.depth))
        turned = {element.id: base for element, base in zip(file, bases, strict=True)}
        later = [c.element for c in flankers(position, target) if c.element.id != contact.element.id]
        closed_in = {other.id: _lined_up_again(other, bases[0]) for other in later}
        for ends in (turned | closed_in, turned):
            clash = any(one.overlaps(other) for one, other in combinations(ends.values(), 2))
            if not clash and all(position.is_free(base, ends) for base in ends.values()):
                for element, base in ends.items():
                    draft.move(element, How.TURNS, base.pose)
                break


def _lined_up_again(element: Element, enemy: Base) -> Base:
    """Against whichever edge it faces, now that its enemy has turned to meet someone else."""
    poses = [enemy.contact_pose(aspect, element.troop.depth) for aspect in Aspect]
    return Base(max(poses, key=lambda pose: dot(pose.facing, element.base.facing)), element.troop.depth)


def close_combats(position: Position, side: Side, moved: Sequence[int]) -> list[Fight]:
    """Every close combat that stands on the table in that side's bound."""
    fights = [
        Fight(contact.element.id, contact.enemy.id)
        for contact in position.contacts
        if contact.aspect is Aspect.FRONT and contact.element.side is side
    ]
    fights += [Fight(contact.element.id, contact.enemy.id) for contact in _unanswered(position, moved)]
    return fights + [assault_by(position, element) for element in position.elements if element.attacking is not None]


def assault_by(position: Position, assailant: Element) -> Fight:
    assert assailant.attacking is not None
    garrison = position.garrisons.get(assailant.attacking)
    return Fight(assailant.id, garrison.id if garrison else None, assailant.attacking)
