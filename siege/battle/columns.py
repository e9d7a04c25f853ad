"""A column's move, each element following the one before; and forming one from a group."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from siege.battle.actions import March
from siege.battle.draft import Draft
from siege.battle.events import How
from siege.battle.forces import Element
from siege.battle.groups import arrive_together, is_free_to_group, not_a_group
from siege.battle.moves import Ways, unthreatened
from siege.battle.position import Position
from siege.battle.ways import Going, Way, find_way, is_on, no_room
from siege.game.terms import Refusal
from siege.table.bases import Aspect, Base, Pose, same_way
from siege.table.measures import BW, TOUCH
from siege.table.shapes import dot
from siege.table.track import Track
from siege.works.posts import THICKNESS

CLOSED_UP = 1.0
"""The most daylight between two bases at a bend."""

BACKWARD = Refusal("column", "A column goes forward, and its leader turns a right angle at most.")


def follows(position: Position, behind: Base, ahead: Base) -> bool:
    """Lined up behind; or closed up at a bend; or next to pass a gate that the one ahead has passed."""
    gap = abs(behind.front - ahead.rear)
    if gap > THICKNESS + behind.depth + BW / 2 or dot(behind.facing, ahead.facing) < -TOUCH:
        return False
    if behind.is_behind(ahead) or any(
        position.posts[gate].shape.cuts(behind.front, ahead.rear) for gate in position.gates
    ):
        return True
    return not same_way(behind.facing, ahead.facing) and gap < 0.75 * BW and behind.distance(ahead) < CLOSED_UP


def as_column(position: Position, members: Sequence[Element]) -> tuple[int, ...] | None:
    """The elements from head to tail, if they make one column."""
    if not all(is_free_to_group(position, member) for member in members):
        return None
    for leader in members:
        file, rest = [leader], [member for member in members if member is not leader]
        while follower := next((m for m in rest if follows(position, m.base, file[-1].base)), None):
            file.append(follower)
            rest.remove(follower)
        if not rest:
            return tuple(member.id for member in file)
    return None


def march(draft: Draft, order: March) -> Ways | Refusal:
    position = draft.position
    members = [draft[member] for member in order.elements]
    formed = all(is_free_to_group(position, member) for member in members) and all(
        follows(position, behind.base, ahead.base) for ahead, behind in pairwise(members)
    )
    if not formed and (refusal := not_a_group(position, members)):
        return refusal
    leader = members[0]
    start, end = leader.base, Base(order.to, leader.troop.depth)
    way = _way(position, leader, end, order.elements if formed else (leader.id,))
    if isinstance(way, Refusal):
        return way
    turns_back = dot(start.facing, end.facing) < -TOUCH and way.going is not Going.ROAD
    if dot(end.rear - start.rear, start.facing) < TOUCH or turns_back:
        return BACKWARD
    ways, ends = {leader.id: way}, {leader.id: end.pose}
    refusal = (_follow_on if formed else _fall_in)(position, members, ways, ends)
    return refusal or arrive_together(draft, ways, ends)


def _way(position: Position, element: Element, end: Base, away: Sequence[int]) -> Way | Refusal:
    find = partial(find_way, position, element, end, away)
    return no_room(position, end, away) or unthreatened(position, element, end, find, away)


def _track(position: Position, members: Sequence[Element], way: Way, end: Base) -> Track:
    """The road, if they are all on it; otherwise through where each stands, and on along the leader's way."""
    bases = [member.base for member in members]
    for road in position.ground.roads:
        if is_on(road, *(point for base in (*bases, end) for point in (base.front, base.rear))):
            outward = road.track.locate(end.front)[0] > road.track.locate(end.rear)[0]
            return road.track if outward else road.track.reversed()
    tail = [point for base in reversed(bases[1:]) for point in (base.rear, base.front)]
    bends = [bend for bend in way.path[1:-1] if end.local(bend).real < -end.depth]
    return Track([*tail, bases[0].rear, *bends, end.rear, end.front])


def _follow_on(position: Position, members: Sequence[Element], ways: Ways, ends: dict[int, Pose]) -> Refusal | None:
    ids = [member.id for member in members]
    placed = [Base(ends[ids[0]], members[0].troop.depth)]
    track = _track(position, members, ways[ids[0]], placed[0])
    for member in members[1:]:
        end = _close_up(position, track, placed, member.troop.depth)
        way = _way(position, member, end, ids) if end else Refusal("column", "The column has no room to follow.")
        if isinstance(way, Refusal):
            return way
        assert end
        ways[member.id], ends[member.id] = way, end.pose
        placed.append(end)
    return None


def _close_up(position: Position, track: Track, placed: Sequence[Base], depth: float) -> Base | None:
    """As far forward on the track as a base goes without overlapping those ahead, or stopping in a gateway."""

    def at(mark: float) -> Base | None:
        base = Base(track.pose(mark, depth), depth)
        return None if any(base.overlaps(thing) for thing in (*placed, *position.impassable)) else base

    step = BW / 8
    most = track.locate(placed[-1].rear)[0]
    for back in range(24):
        mark = most - back * step
        if base := at(mark):
            while back and step > TOUCH / 4:
                step /= 2
                if further := at(mark + step):
                    base, mark = further, mark + step
            return base
    return None


def _fall_in(position: Position, members: Sequence[Element], ways: Ways, ends: dict[int, Pose]) -> Refusal | None:
    """Those that can reach the column's tail fall in; the rest edge one base width toward it, if they can."""
    sketch = Draft(position)
    leader = tail = members[0].id
    sketch.move(leader, How.MOVES, ends[leader])
    for member in members[1:]:
        depth = member.troop.depth
        aside = members[0].base.local(member.base.front).imag
        nearer = member.base.pose.shifted(member.base.facing * 1j * (BW if aside < 0 else -BW))
        in_file = sketch[tail].base.contact_pose(Aspect.REAR, depth)
        for pose in (in_file, nearer) if abs(aside) > TOUCH else (in_file,):
            way = _way(sketch.position, member, Base(pose, depth), (member.id,))
            if isinstance(way, Way):
                ways[member.id], ends[member.id] = way, pose
                sketch.move(member.id, How.MOVES, pose)
                tail = member.id if pose is in_file else tail
                break
    if tail == leader:
        return Refusal("column", "Nobody can reach a place behind the leader: move it less far.")
    return None
