"""How besiegers with a plan draw up: on one front, with a column on its road and a line before each bastion."""

from collections.abc import Sequence
from random import Random

from siege.ai.arraying import about_the_centre
from siege.ai.errands import doorstep
from siege.ai.objectives import objectives, worth
from siege.ai.outlook import Outlook
from siege.ai.ranks import File, Parade, ranked_up
from siege.battle.deployment import STAND_OFF
from siege.battle.forces import Element
from siege.battle.position import Approach, Position
from siege.battle.ways import crosses_bad_going
from siege.table.measures import BW, ranked
from siege.table.shapes import Point, strip, unit
from siege.works.posts import Kind

FRONT = 1150.0
"""How far to either side of its middle a front goes, which is about as far as one general can direct it."""
BEYOND_THE_WALL = 0.3
"""What an enemy in the streets counts for, in choosing a front."""
WHIM = 0.1
SPEARHEAD = 2
"""The foot that lead the column."""
ABREAST = 6
SHIFTS = sorted(
    (complex(back, aside) * BW / 2 for back in range(7) for aside in range(-8, 9)),
    key=lambda shift: ranked(2 * shift.real + abs(shift.imag + 1)),
)
"""Back (real) and aside (imaginary), least first."""


def invest(parade: Parade, outlook: Outlook, command: list[Element], sector: Sequence[int], chance: Random) -> None:
    position = outlook.position
    general, *rest = command
    front = _front(outlook, rest, sector, chance)
    middle = doorstep(position.posts[front[0]], Approach.OUTSIDE)
    facing = -unit(sum(position.posts[post].outward for post in front))
    foot = sorted((e for e in rest if not (e.troop.mounted or e.troop.range)), key=lambda e: -e.troop.against.foot)
    horse = sorted((e for e in rest if e.troop.mounted), key=lambda e: -e.troop.move.good)

    # A road brings its column to the wall in a bound or two.
    if gates := [post for post in front if post in position.gates]:
        column = [*foot[: 2 * SPEARHEAD : 2], general, *horse[:1]]
        while column and not parade.form_on_the_road(column, position.posts[gates[0]].centre, facing):
            column.pop()
    foot = [element for element in foot if element.id not in parade.places]
    bastions = [post for post in front if position.posts[post].kind is Kind.BASTION] or front[:1]
    wings = bastions[: 2 if len(foot) > 4 else 1]
    for number, post in enumerate(wings):
        _form_line(parade, foot[number :: len(wings)], doorstep(position.posts[post], Approach.OUTSIDE), facing)
    _form_line(parade, [e for e in command if e.id not in parade.places and not e.troop.range], middle, facing)

    strong = [post for post in front if position.posts[post].kind is not Kind.WALL and post in position.garrisons]
    mark = doorstep(position.posts[(strong or bastions)[0]], Approach.OUTSIDE)
    for element in command:
        if element.id not in parade.places:
            _form_line(parade, [element], mark, facing)


def _front(outlook: Outlook, troops: list[Element], sector: Sequence[int], chance: Random) -> list[int]:
    """The posts of the stretch that has most to offer, from its middle outward."""
    position, kinds = outlook.position, {e.code: e for e in troops}.values()
    offers: dict[Point, float] = {}
    for aim in objectives(outlook):
        if aim.post is None or aim.mark.approach is Approach.OUTSIDE:
            where = (
                position.centre(position.elements[aim.target]) if aim.post is None else position.posts[aim.post].centre
            )
            best = max([worth(outlook, element, aim) for element in kinds], default=0.0)
            offers[where] = max(offers.get(where, 0.0), best * (BEYOND_THE_WALL if aim.post is None else 1))

    def offer(post: int) -> float:
        gaps = [(abs(where - position.posts[post].centre), value) for where, value in offers.items()]
        near = sorted([value * (1 - gap / FRONT / 3) for gap, value in gaps if gap < FRONT], reverse=True)
        return round(sum(value * 0.7**rank for rank, value in enumerate(near)) * chance.uniform(1 - WHIM, 1 + WHIM), 6)

    middle = position.posts[max(sector, key=offer)].centre
    gaps = {post: ranked(abs(position.posts[post].centre - middle)) for post in sector}
    return sorted((post for post in sector if abs(position.posts[post].centre - middle) < FRONT), key=gaps.__getitem__)


def _form_line(parade: Parade, party: list[Element], target: Point, facing: Point) -> None:
    """As wide as it can be with clear ground ahead, so that one PIP moves it all; or else anyhow."""
    position = parade.battle.position
    fronts = [target - facing * (STAND_OFF + shift) for shift in SHIFTS]
    for abreast in range(min(len(party), ABREAST), 0, -1):
        files = about_the_centre([party[file::abreast] for file in range(abreast)])
        clear = (front for front in fronts if _is_clear(position, files, front, facing))
        if any(parade.put(*ranked_up(files, front, facing)) for front in clear):
            return
    parade.form(about_the_centre([party[file::3] for file in range(min(len(party), 3))]), fronts[0], facing)


def _is_clear(position: Position, files: Sequence[File], front: Point, facing: Point) -> bool:
    """Of bad going, and neither in a friend's way nor with one in its own."""
    depth = max(sum(element.troop.depth for element in file) for file in files)
    lane = strip(front - facing * depth, facing, depth + STAND_OFF - BW / 2, len(files) * BW)
    friends = [e.base for e in position.army(files[0][0].side) if e.on_ground]
    ways = [strip(base.rear, base.facing, STAND_OFF, BW) for base in friends]
    return not crosses_bad_going(position, (), (lane,)) and not any(lane.overlaps(way) for way in ways)
