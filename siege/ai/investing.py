"""How besiegers with a plan draw up: on one front, with a column on its road, and a gun and a wing to a bastion."""

from collections.abc import Sequence
from itertools import product
from random import Random

from msgspec.structs import replace

from siege.ai.arraying import about_the_centre
from siege.ai.errands import doorstep
from siege.ai.gunnery import sites
from siege.ai.objectives import objectives, worth
from siege.ai.outlook import Outlook
from siege.ai.ranks import File, Parade, ranked_up
from siege.battle.deployment import STAND_OFF
from siege.battle.forces import Element, Place
from siege.battle.pips import HARD_TO_MOVE, hiding_place
from siege.battle.position import Approach, Position
from siege.battle.troops import Arm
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
ABREAST = 4
NARROW = 450.0
"""The paces that a line would go round by, sooner than become a column."""
WORTH_A_GUN = 0.3
"""A gun that has no better mark than this goes with the column instead."""
SHIFTS = [complex(back, aside) * BW / 2 for back in range(7) for aside in range(-8, 9)]
"""Back (real) and aside (imaginary)."""


def invest(parade: Parade, outlook: Outlook, command: list[Element], sector: Sequence[int], chance: Random) -> None:
    position = outlook.position
    general, *rest = command
    front = _front(outlook, rest, sector, chance)
    middle = doorstep(position.posts[front[0]], Approach.OUTSIDE)
    facing = -unit(sum(position.posts[post].outward for post in front))
    foot = sorted((e for e in rest if not (e.troop.mounted or e.troop.range)), key=lambda e: -e.troop.against.foot)
    horse = sorted((e for e in rest if e.troop.mounted), key=lambda e: -e.troop.move.good)
    guns = _lay_guns(parade, outlook, [e for e in rest if e.arm is Arm.Art], front, facing)

    # A road brings its column to the wall in a bound or two.
    if gates := [post for post in front if post in position.gates]:
        column = [*foot[: 2 * SPEARHEAD : 2], *guns[:1], general, *horse[:1]]
        _form_column(parade, column, position.posts[gates[0]].centre, facing)
    if general.id not in parade.places:
        _form_line(parade, [general], middle, facing)
    foot = [element for element in foot if element.id not in parade.places]
    doors = [doorstep(p, Approach.OUTSIDE) for post in front if (p := position.posts[post]).kind is Kind.BASTION]
    wings = [*doors, middle][: 2 if len(foot) > ABREAST else 1]
    for number, door in enumerate(wings):
        _form_line(parade, foot[number :: len(wings)], door + (middle - door) * outlook.weights.inward, facing)
    # Guns and elephants would make any body that they were in dearer to move.
    for heavy in (False, True):
        spare = [e for e in command if e.id not in parade.places and (e.arm in HARD_TO_MOVE) is heavy]
        _form_line(parade, spare, middle, facing)


def _lay_guns(parade: Parade, outlook: Outlook, guns: list[Element], front: list[int], facing: Point) -> list[Element]:
    """Before the bastions that are worth battering. Those that are left over are returned."""
    posts = outlook.position.posts
    marks = [site for site in sites(outlook) if site.post in front and not site.within and site.worth > WORTH_A_GUN]
    marks = sorted((s for s in marks if posts[s.post].kind is not Kind.GATE), key=lambda site: -round(site.worth, 6))
    for gun, site in zip(guns, marks, strict=False):
        _form_line(parade, [gun], doorstep(posts[site.post], Approach.OUTSIDE), facing)
    return [gun for gun in guns if gun.id not in parade.places]


def _front(outlook: Outlook, troops: list[Element], sector: Sequence[int], chance: Random) -> list[int]:
    """The posts of the stretch about a gate that has most to offer, from its middle outward."""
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

    def is_by_a_gate(post: int) -> bool:
        gates = [position.posts[gate].centre for gate in position.gates if gate in sector]
        return any(abs(gate - position.posts[post].centre) < FRONT / 2 for gate in gates)

    middle = position.posts[max(sector, key=lambda post: (is_by_a_gate(post), offer(post)))].centre
    gaps = {post: ranked(abs(position.posts[post].centre - middle)) for post in sector}
    return sorted((post for post in sector if abs(position.posts[post].centre - middle) < FRONT), key=gaps.__getitem__)


def _form_column(parade: Parade, column: list[Element], gate: Point, facing: Point) -> None:
    """As much of it as there is room for, short of a place in which the general would be hidden."""
    for length in range(len(column), 0, -1):
        for places in parade.on_the_road(column[:length], gate, facing):
            if _hides_a_general(parade.battle.position, places):
                break
            if parade.put(*places):
                return


def _hides_a_general(position: Position, places: Sequence[tuple[int, Place]]) -> bool:
    placed = [replace(position.elements[number], place=place) for number, place in places]
    return any(element.general and hiding_place(position, element) for element in placed)


def _form_line(parade: Parade, party: list[Element], target: Point, facing: Point) -> None:
    """As near and as wide as it can be with a clear way ahead, so that one PIP moves it all; or else anyhow."""
    position, widest, near = parade.battle.position, min(len(party), ABREAST), target - facing * STAND_OFF

    def detour(shape: tuple[int, Point]) -> float:
        abreast, shift = shape
        return ranked(2 * shift.real + abs(shift.imag + 1) + NARROW * (1 - abreast / widest))

    for fussy, (abreast, shift) in product((True, False), sorted(product(range(widest, 0, -1), SHIFTS), key=detour)):
        files, front = about_the_centre([party[file::abreast] for file in range(abreast)]), near - facing * shift
        places = list(ranked_up(files, front, facing))
        suits = _is_clear(position, files, front, facing) if fussy else not _hides_a_general(position, places)
        if suits and parade.put(*places):
            return
    parade.form(about_the_centre([party[file::3] for file in range(min(len(party), 3))]), near, facing)


def _is_clear(position: Position, files: Sequence[File], front: Point, facing: Point) -> bool:
    """Of bad going that would check it, and neither in a friend's way nor with one in its own."""
    depth = max(sum(element.troop.depth for element in file) for file in files)
    lane = strip(front - facing * depth, facing, depth + STAND_OFF - BW / 2, len(files) * BW)
    friends = [e.base for e in position.army(files[0][0].side) if e.on_ground]
    ways = [strip(base.rear, base.facing, STAND_OFF, BW) for base in friends]
    checked = len(files) > 1 or any(e.troop.move.bad != e.troop.move.good or e.general for e in files[0])
    return not any(lane.overlaps(way) for way in ways) and not (checked and crosses_bad_going(position, (), (lane,)))
