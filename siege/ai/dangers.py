"""What it may cost an element to stand where it does."""

from collections.abc import Iterator

from siege.ai.exposure import exposure
from siege.ai.ideas import Idea
from siege.ai.outlook import Outlook, in_melee, is_trapped, remembered
from siege.ai.prospects import at_post, fights_in_pairs, in_the_open, minds_bad_going
from siege.ai.reach import charge_reach
from siege.battle.actions import Move
from siege.battle.engagement import front_opponent, in_bad_going, nearby
from siege.battle.following import pace_back
from siege.battle.forces import Element
from siege.battle.position import Approach, Position
from siege.table.bases import Aspect, Base, Pose, same_way
from siege.table.measures import BW
from siege.table.shapes import heading, strip, unit
from siege.works.posts import Kind


def risk(outlook: Outlook, position: Position, element: Element) -> float:
    """Of one of ours standing alone, or within the enemy's reach: 0 or less."""
    if position is not outlook.position:
        return _risk(outlook, position, element)
    if element.id not in outlook.risks:
        outlook.risks[element.id] = _risk(outlook, position, element)
    return outlook.risks[element.id]


def _risk(outlook: Outlook, position: Position, element: Element) -> float:
    weights, loss = outlook.weights, outlook.loss[element.id]
    if weights.besieges:
        return exposure(outlook, position, element)
    if not element.on_ground:
        return loss * (weights.unpaired * fights_in_pairs(element.code) + _trap(outlook, position, element))
    base, is_field = element.base, position.ground.is_field
    friends = [e for e in nearby(position, element, element.side) if abs(e.base.centre - base.centre) < 1.2 * BW]
    like = [e.base for e in friends if e.arm is element.arm] if fights_in_pairs(element.code) else None
    backed = bool(like and any(other.is_behind(base) for other in like))
    backing = bool(like and any(base.is_behind(other) for other in like))
    found = loss * (weights.alone * (is_field and not friends))
    found += loss * weights.unpaired * (like is not None and not backed and not backing)
    near = _within_a_move(outlook, element)
    if position.ground.bad_going and minds_bad_going(element.code) and in_bad_going(position, element):
        found += weights.mired * loss * (1 if near else 0.3)
    if not near or weights.looks_ahead:
        return found
    engaged = in_melee(position)
    free = [enemy for enemy in near if enemy.id not in engaged]
    if not free or backing:
        return found
    opponent = front_opponent(position, element)
    overlaps = min(max(len(free) - len(friends) + backed - (not opponent), 0), 2)
    if opponent:
        return found + weights.exposure * min(outlook.charge(opponent, element, overlaps, backed=backed) or 0.0, 0.0)
    worst = 0.0
    for aspect in Aspect:
        if foe := _comes_at(outlook, position, element, aspect, free):
            frontal = aspect is Aspect.FRONT
            prospect = in_the_open(foe, element, overlaps, backed=backed and frontal)
            assert prospect
            worth = outlook.charge(foe, element, overlaps, backed=backed and frontal) or 0.0
            if _is_cornered(position, element, aspect, foe):
                worth += prospect.drives * loss
            worst = min(worst, worth)
    return found + weights.exposure * worst


def _trap(outlook: Outlook, position: Position, garrison: Element) -> float:
    """The chance of being driven from a wall that has no room below it. Only one who looks ahead sees that."""
    post = garrison.post
    assert post is not None
    if outlook.weights.looks_ahead and position.posts[post].kind is Kind.WALL and (menace := outlook.menace(post)):
        enemy, approach, nearness = menace
        if (prospect := at_post(position, enemy, post, approach, garrison)) and is_trapped(position, garrison, post):
            return nearness * prospect.drives
    return 0.0


def _comes_at(
    outlook: Outlook, position: Position, element: Element, aspect: Aspect, foes: list[Element]
) -> Element | None:
    """The most dangerous enemy that is near enough to line up against that edge, if there is room to."""
    spot = element.base.contact_pose(aspect, BW / 2)
    able = [foe for foe in foes if _reaches(position, foe, spot) and in_the_open(foe, element)]
    if not able or not position.is_free(Base(spot, BW / 2), [foe.id for foe in able]):
        return None
    return min(able, key=lambda foe: outlook.charge(foe, element) or 0.0)


def _reaches(position: Position, foe: Element, spot: Pose) -> bool:
    pace = charge_reach(foe)
    if foe.post is not None:
        return position.shape(foe).holds(spot.centre, pace - BW / 4)
    return abs(spot.centre - foe.base.centre) + abs(spot.facing - foe.base.facing) * BW / 4 <= pace + BW / 8


def _is_cornered(position: Position, element: Element, aspect: Aspect, foe: Element) -> bool:
    """Whether, having turned to an attack on that edge, it would have no room to recoil."""
    touch = element.base.contact_pose(aspect, 0)
    lane = strip(touch.centre, touch.facing, element.troop.depth + pace_back(element), BW)
    in_step = [e.id for e in nearby(position, element, element.side) if same_way(e.base.facing, -touch.facing)]
    return not position.is_free(lane, (element.id, foe.id, *in_step))


def withdrawals(outlook: Outlook, element: Element) -> Iterator[Idea]:
    """Out of harm's way, for one that is in it."""
    position, base = outlook.position, element.base
    near = _within_a_move(outlook, element)
    if near and (danger := -risk(outlook, position, element)) > (
        outlook.weights.alarm * (1 if outlook.is_besieged else outlook.weights.nerve)
    ):
        away = sum(unit(base.centre - position.centre(enemy)) for enemy in near) / len(near)
        away -= position.base_edge(element.side).inward * 1.01
        directions = [unit(away) * heading(swerve) for swerve in (0, 40, -40, 80, -80)]
        for ways in (directions, [-base.facing]):
            yield Idea(
                danger,
                [
                    Move(element.id, base.pose.shifted(way * element.troop.move.good * share))
                    for share in (1, 0.6)
                    for way in ways
                ],
            )
        yield Idea(
            danger, [Move(element.id, Pose(base.centre + unit(away) * back, -unit(away))) for back in (BW / 2, 0)]
        )


@remembered
def _within_a_move(outlook: Outlook, element: Element) -> list[Element]:
    """The enemies on its side of the wall, or on the wall, that could come at it."""
    position, centre, found = outlook.position, element.base.centre, []
    here = outlook.routes.whereabouts(element)[1]
    for enemy, point, side in outlook.foes():
        pace = enemy.troop.move.good
        if abs(point - centre) > pace + 3 * BW or enemy.demoralised:
            continue
        if enemy.post is not None:
            if here is Approach.INSIDE and position.shape(enemy).holds(centre, pace + BW / 2):
                found.append(enemy)
        elif abs(point - centre) < pace + BW and side is here:
            found.append(enemy)
    return found
