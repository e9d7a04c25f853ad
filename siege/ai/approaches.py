"""Ideas for bringing one of the besiegers to a better place: of very many, those that its plan values most."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from siege.ai.blows import assaults_on, may_reach, posts_within_a_move
from siege.ai.ideas import Idea
from siege.ai.inroads import SIDES
from siege.ai.legs import Points
from siege.ai.siegecraft import Siegecraft
from siege.battle.actions import Move
from siege.battle.forces import Element
from siege.battle.pips import hiding_place
from siege.battle.position import Approach, Position, face
from siege.battle.posts import barred_by_gate, may_hold, mouth, must_fight
from siege.table.bases import Base, Pose
from siege.table.measures import BW
from siege.table.shapes import Line, Point, heading, unit
from siege.works.posts import THICKNESS

TRIED, WEIGHED = 9, 2
"""How many places the engine is asked about for one element, and how many are weighed if the enemy are near."""
FAN = [heading(degrees) for degrees in (0, 25, -25, 50, -50)]
COMPASS = np.exp(2j * np.pi * np.arange(16) / 16)
CORNERED = 0.4
"""Added to the guess at an attack on an enemy that cannot give way, so that it is weighed first."""


class _Place(NamedTuple):
    gain: float
    centre: Point
    facing: Point
    side: Approach


def openings(plan: Siegecraft, element: Element) -> Iterator[Idea]:
    """Attacks on the enemies that are cornered, or that have no way down from their wall."""
    outlook, position, worths = plan.outlook, plan.outlook.position, plan.inroads.chart(element).worths
    for aim, worth in zip(plan.inroads.objectives, worths.tolist(), strict=True):
        if not (aim.fatal and worth):
            continue
        if aim.post is not None:
            if (aim.post, aim.mark.approach) in posts_within_a_move(outlook, element, (aim.post,)):
                yield Idea(worth + CORNERED, assaults_on(outlook, element, aim.post, aim.mark.approach))
        elif position.shape(element).holds(aim.point, element.troop.move.good + BW):
            order = plan.charge(element, aim)
            if isinstance(order.to, Pose) and may_reach(position, element, order.to, THICKNESS):
                yield Idea(worth + CORNERED, [order])


def approaches(plan: Siegecraft, element: Element) -> Iterator[Idea]:
    """Into each post that is on its way, and to the best place on the ground."""
    outlook, position, now = plan.outlook, plan.outlook.position, plan.value(element)
    general = position.general(element.side, element.command)
    # One that is out of command takes more PIPs, so its ideas come later.
    rate = outlook.weights.march / (2 if general.place is None or element in outlook.strays(general) else 1)
    for post, approach in posts_within_a_move(outlook, element, range(len(position.ground.works.posts))):
        if may_hold(element, position.posts[post]) and (gain := plan.value(replace(element, place=post)) - now) > 0:
            if must_fight(position, element.side, post, approach):
                yield Idea(rate * gain, assaults_on(outlook, element, post, approach))
            elif post not in position.garrisons:
                yield Idea(rate * gain, [Move(element.id, post)])
    far_off = outlook.routes.whereabouts(element)[1] is Approach.OUTSIDE and plan.errand(element).via is None
    # These share one iterator, so that each gives the next best place.
    hope, places = rate * plan.hope(element), _steps(plan, element, now)
    yield from (Idea(hope * 0.9**rank, places) for rank in range(1 if far_off else WEIGHED))


def _steps(plan: Siegecraft, element: Element, now: float) -> Iterator[Move]:
    position, here = plan.outlook.position, plan.outlook.routes.whereabouts(element)[1]
    places: list[_Place] = []
    for side in SIDES if here is Approach.ALONG or element.on_ground else (here,):
        if element.post is not None:
            centres, facings = _below(element, face(position.posts[element.post], side))
        elif side is here:
            centres, facings = _about(position, element, plan.errand(element).facing)
        else:
            centres, facings = _beyond(position, element, here)
        if not len(centres):
            continue
        gains = np.round(plan.values(element, centres, facings, side) - now, 6)
        every = zip(gains.tolist(), centres.tolist(), facings.tolist(), strict=True)
        places += [_Place(gain, centre, facing, side) for gain, centre, facing in every if gain > 0]
    places.sort(key=lambda place: -place.gain)
    yield from islice(_with_room(position, element, places, may_hide=False), TRIED)
    if element.general and hiding_place(position, element):
        yield from islice(_with_room(position, element, places, may_hide=True), TRIED)


def _with_room(position: Position, element: Element, places: Iterable[_Place], may_hide: bool) -> Iterator[Move]:
    """Leaving out each that is much like one already offered."""
    offered: list[Point] = []
    for _, centre, facing, side in places:
        if any(abs(centre - other) < BW / 4 for other in offered):
            continue
        there = replace(element, place=Pose(centre, facing))
        has_room = position.is_free(there.base, (element.id,)) and position.approach(centre) is side
        if has_room and (may_hide or not (element.general and hiding_place(position, there))):
            offered.append(centre)
            yield Move(element.id, there.base.pose)


def _about(position: Position, element: Element, wanted: Point) -> tuple[Points, Points]:
    """Centres and facings: a whole move and part of one, all round, turning as it wants to, half way, or not at all."""
    base, move = element.base, element.troop.move
    facings = np.repeat([base.facing, wanted, base.facing * (wanted / base.facing) ** 0.5], len(COMPASS))
    ways = np.tile(COMPASS * base.facing, 3)
    swings = (np.array(base.corners) - base.centre) * (facings[:, None] / base.facing - 1) * ways.conj()[:, None]
    paces = dict.fromkeys((move.good, move.bad if position.ground.bad_going else move.good, move.good * 0.55))
    lengths = np.array([(np.sqrt(np.maximum(pace**2 - swings.imag**2, 0)) - swings.real).min(axis=1) for pace in paces])
    able = lengths > 0
    return (base.centre + ways * lengths * 0.999)[able], np.broadcast_to(facings, lengths.shape)[able]


def _beyond(position: Position, element: Element, here: Approach) -> tuple[Points, Points]:
    """Centres and facings: through each gate that is open to it, and then any way for what is left of its move."""
    base, pace, poses = element.base, element.troop.move.good, []
    for gate in position.gates:
        near, back = mouth(position.posts[gate], here)
        left, clear = pace - abs(near - base.centre), base.depth / 2 + 1
        if left > clear and not barred_by_gate(position, element, gate):
            for way, share, turns in product(FAN, (0.98, 0.6), (False, True)):
                pose = Pose(near - back * (THICKNESS + way * max(left * share, clear)), -back * (way if turns else 1))
                if base.travel(Base(pose, base.depth), less=-back * THICKNESS) <= pace:
                    poses.append(pose)
    return np.array([pose.centre for pose in poses], complex), np.array([pose.facing for pose in poses], complex)


def _below(garrison: Element, line: Line) -> tuple[Points, Points]:
    """Centres and facings: at the foot of one face of its post and a whole move from it, facing away or along it."""
    troop, centres, facings = garrison.troop, [], []
    for start, end in pairwise(line):
        out, length = unit(end - start) * -1j, abs(end - start)
        for share in np.linspace(0, 1, round(length / 60)) if length > BW else (0.5,):
            for turn, half in ((1, troop.depth / 2), (1j, BW / 2), (-1j, BW / 2)):
                for away in (half + 0.5, (troop.move.good - half) * 0.98):
                    centres.append(start + (end - start) * share + out * away)
                    facings.append(out * turn)
    return np.array(centres, dtype=complex), np.array(facings, dtype=complex)
