"""Where exactly an element must go, and which way it must face, to carry out a bid."""

from itertools import pairwise

from siege.ai.errands import Bid, Errand, Task, doorstep
from siege.ai.outlook import Outlook
from siege.battle.forces import Element
from siege.battle.position import Approach, face
from siege.table.measures import BW, ranked
from siege.table.shapes import Point, dot, nearest_on_line, nearest_on_segment, unit
from siege.works.posts import Post


def errand_for(outlook: Outlook, element: Element, bid: Bid, wave: int) -> Errand:
    position = outlook.position
    start = position.centre(element) if bid.via is None else position.posts[bid.via].centre
    match bid.task:
        case Task.ENGAGE:
            point, facing, slack = _before(position.elements[bid.target], start, beside=wave > 0)
        case Task.SHOOT:
            point = position.centre(position.elements[bid.target])
            facing, slack = unit(point - start), element.troop.range - BW / 4
        case Task.ESCORT:
            point, facing, slack = _behind_the_command(outlook, element, bid.approach)
        case _:
            point, facing, slack = _at_the_post(position.posts[bid.target], bid, start, wave)
    worth = bid.worth * outlook.weights.second_wave**wave
    return Errand(bid.task, bid.target, worth, point, facing, bid.approach, slack, bid.via)


Station = tuple[Point, Point, float]
"""An errand's point, facing and slack."""


def before_the_post(post: Post, approach: Approach, start: Point, wish: Point | None = None) -> tuple[Point, Point]:
    """The point of its face that is wished for, or else the nearest; and the way to face there."""
    line = face(post, approach) or post.outer
    point = nearest_on_line(start, line) if wish is None else wish
    # At a corner, the side that it is more squarely before.
    facing = max(
        [unit(b - a) * 1j for a, b in pairwise(line) if abs(nearest_on_segment(point, a, b) - point) < 1],
        key=lambda inward: ranked(dot(inward, point - start)),
        default=unit(post.centre - point),
    )
    return point, facing


def _at_the_post(post: Post, bid: Bid, start: Point, wave: int) -> Station:
    wish = doorstep(post, bid.approach) if bid.task is Task.RESERVE else None
    point, facing = before_the_post(post, bid.approach, start, wish)
    if bid.task is Task.HOLD:
        return point, facing, 0.0
    if bid.task is Task.RESERVE:
        return point - facing * BW * (0.8 + wave), facing, BW * (0.4 + wave)
    return point - facing * BW * 1.25 * wave, facing, BW * (1 if wave else 0.4)


def _before(enemy: Element, start: Point, beside: bool) -> Station:
    """Just outside its threat zone; or, for one that comes to help or from behind, off its nearer flank."""
    base = enemy.base
    seen = base.local(start)
    aside = base.facing * (1j if seen.imag > 0 else -1j)
    if enemy.attacking is not None or seen.real < abs(seen.imag) / 2 - BW:
        point = base.centre + unit(start - base.centre) * BW
        return point, unit(base.centre - point), 0.0
    return base.front + base.facing * (BW / 4 if beside else BW + 5) + aside * BW * beside, -base.facing, 0.0


def _behind_the_command(outlook: Outlook, element: Element, approach: Approach) -> Station:
    position = outlook.position
    ahead = position.base_edge(outlook.side).inward
    command = [e for e in outlook.army if e.command == element.command and not e.general]
    if element.general and not outlook.is_besieged and outlook.strays(element):
        foot = [position.centre(e) for e in command if not e.troop.mounted] or [position.centre(e) for e in command]
        return sum(foot) / len(foot) - ahead * BW / 2, ahead, BW / 2
    others = [position.centre(e) for e in command]
    middle = sum(others) / len(others) if others else position.centre(element)
    return middle - ahead * BW, ahead, BW * (1.25 if element.general else 2.5)
