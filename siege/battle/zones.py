"""Threat zones: the ground before an element's front, which an enemy cannot simply cross."""

from collections.abc import Container
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from siege.battle.forces import Element, Side
from siege.battle.position import Position
from siege.game.terms import Refusal
from siege.table.bases import Base, same_way
from siege.table.measures import BW, TOUCH
from siege.table.shapes import Convex, Line, strip


@lru_cache(maxsize=512)
def square_before(base: Base) -> Convex:
    return strip(base.front, base.facing, BW, BW)


def threat_zone(position: Position, element: Element, away: Container[int] = ()) -> Convex:
    """The square before an element on the ground, as far as the first thing in it, were those elements away."""
    base, square = element.base, square_before(element.base)
    things = (*(other.base for other in position.on_ground if other.id not in away), *position.impassable)
    spans = [span for thing in things if square.overlaps(thing) and (span := thing.span(base.front, base.facing, BW))]
    if not spans:
        return square
    # A little deeper, so that two that are level with each other are both in it.
    return strip(base.front, base.facing, min(max(min(spans)[0], 0) + 3 * TOUCH, BW), BW)


class Threat(NamedTuple):
    """An enemy's zone, and whether a move began and ended in it. If neither, the move crossed it."""

    enemy: Element
    zone: Convex
    began: bool
    ended: bool


def threats(
    position: Position, side: Side, start: Base | None, end: Base | None, path: Line, away: Container[int]
) -> list[Threat]:
    """The zones that a move touches. A move out of a post has no `start`, and one into a post no `end`."""

    def touch(enemy: Element, zone: Convex) -> Threat | None:
        began, ended = bool(start and start.overlaps(zone)), bool(end and end.overlaps(zone))
        met = began or ended or any(zone.cuts(a, b) for a, b in pairwise(path))
        return Threat(enemy, zone, began, ended) if met else None

    reach = max(abs(point - path[0]) for point in path) + 2.5 * BW
    return [
        threat
        for enemy in position.on_ground
        if enemy.side is not side
        and abs(enemy.base.front - path[0]) < reach
        and touch(enemy, square_before(enemy.base))
        and (threat := touch(enemy, threat_zone(position, enemy, away)))
    ]


def is_straight_back(start: Base, end: Base) -> bool:
    shift = start.local(end.front)
    return same_way(start.facing, end.facing) and abs(shift.imag) < TOUCH and shift.real < 0


def pinned(found: list[Threat], end: Base | None, straight_back: bool) -> Refusal | None:
    """Whether the zones that a move touches forbid it."""
    if not found:
        return None
    began = [threat for threat in found if threat.began]
    for threat in began or found:
        enemy = threat.enemy.base
        if end and end.is_lined_up_facing(enemy) and enemy.local(end.front).real < BW + TOUCH:
            return None
    if straight_back and len(began) == len(found):
        return None
    name = (began or found)[0].enemy.troop.name
    if began:
        return Refusal("threat-zone", f"Threatened by enemy {name}: face them, fight them, or go straight back.")
    return Refusal("threat-zone", f"That enters the threat zone of enemy {name} without lining up to face them.")
