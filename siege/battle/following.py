"""Following up a beaten enemy."""

from siege.battle.draft import Draft
from siege.battle.engagement import rear_support
from siege.battle.events import How
from siege.battle.forces import Element
from siege.battle.position import Position
from siege.battle.posts import mouth
from siege.battle.troops import Arm, Troop
from siege.battle.ways import solids
from siege.table.bases import Aspect, Base, fronting
from siege.table.measures import BW, TOUCH
from siege.table.shapes import strip
from siege.table.terrain import Terrain, TerrainKind


def is_impetuous(element: Element) -> bool:
    return element.arm in (Arm.Kn, Arm.SCh, Arm.Wb, Arm.Hd)


def pace_back(element: Element) -> float:
    """How far it recoils or follows up."""
    return min(element.troop.depth, BW)


def thickets(position: Position, base: Base) -> list[Terrain]:
    """The woods and steep hills that a base is not already in."""
    dense = (TerrainKind.WOOD, TerrainKind.STEEP_HILL)
    return [piece for piece in position.ground.terrain if piece.kind in dense and not piece.overlaps(base)]


def follow_up(draft: Draft, element: Element, against: Troop) -> None:
    """It stops at the first thing that it meets, and does not start if it would enter a wood or a steep hill."""
    position, base = draft.position, element.base
    distance = pace_back(element)
    lane = strip(base.front, base.facing, distance, BW)
    for thing in (*(other.base for other in position.on_ground), *solids(position)):
        if lane.overlaps(thing) and (span := thing.span(base.front, base.facing, BW)):
            distance = min(distance, span[0])
    if distance < TOUCH or any(
        p.overlaps(strip(base.front, base.facing, distance, BW)) for p in thickets(position, base)
    ):
        return
    support = rear_support(position, element, against)
    draft.move(element.id, How.FOLLOWS_UP, base.pose.advanced(distance))
    if support and support.supporter.arm is Arm.Wb:
        second = Base(support.supporter.base.pose.advanced(distance), support.supporter.troop.depth)
        if draft.position.is_free(second, (support.supporter.id,)):
            draft.move(support.supporter.id, How.FOLLOWS_UP, second.pose)


def through_the_gate(position: Position, element: Element, enemy: Element, gate: int) -> tuple[Base, Base] | None:
    """Where a follower and the enemy that recoiled through a gate would stand, if there is room for both."""
    middle, onward = mouth(position.posts[gate], position.approach(enemy.base.centre))
    depth = element.troop.depth
    follower = Base(fronting(middle + onward * depth, onward, depth), depth)
    recoiler = Base(follower.contact_pose(Aspect.FRONT, enemy.troop.depth), enemy.troop.depth)
    fits = all(position.is_free(base, (element.id, enemy.id)) for base in (follower, recoiler))
    return (follower, recoiler) if fits else None


def follow_through(draft: Draft, element: int, enemy: int, gate: int) -> None:
    bases = through_the_gate(draft.position, draft[element], draft[enemy], gate)
    assert bases
    draft.move(enemy, How.PUSHED, bases[1].pose)
    draft.move(element, How.FOLLOWS_UP, bases[0].pose, (draft.position.posts[gate].centre,), gate)
