"""Turning or mirroring a whole field position leaves the same moves legal, and gives the same results."""

from functools import cache

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from benchmarks.soak import played
from siege.battle.actions import Advance, Leg, March, Move
from siege.battle.choices import sensible_moves
from siege.battle.events import Fought, Moved
from siege.battle.orders import judge
from siege.battle.play import apply
from siege.battle.state import Ordering
from siege.game.terms import Refusal
from siege.table.bases import Pose
from siege.table.shapes import heading
from siege.table.surface import Table

ROOMY = Table(9600, 9600)
"""The table's own edges cannot turn, so the position is set down far from them."""


class Turning:
    def __init__(self, degrees=0, mirror=False):
        self.turn, self.mirror = heading(degrees), mirror

    def direction(self, vector):
        return (vector.conjugate() if self.mirror else vector) * self.turn

    def point(self, point):
        return ROOMY.centre + self.direction(point - (1200 + 1200j))

    def line(self, points):
        return tuple(map(self.point, points[::-1] if self.mirror else points))

    def place(self, place):
        return Pose(self.point(place.centre), self.direction(place.facing)) if isinstance(place, Pose) else place

    def battle(self, battle):
        position, ground = battle.position, battle.position.ground
        terrain = tuple(replace(piece, outline=self.line(piece.outline)) for piece in ground.terrain)
        roads = tuple(replace(road, points=self.line(road.points)) for road in ground.roads)
        camps = tuple(
            replace(
                camp, post=replace(camp.post, outline=self.line(camp.post.outline), outer=self.line(camp.post.outer))
            )
            for camp in position.camps
        )
        elements = tuple(replace(element, place=self.place(element.place)) for element in position.elements)
        ground = replace(ground, table=ROOMY, terrain=terrain, roads=roads)
        return replace(battle, position=replace(position, ground=ground, camps=camps, elements=elements))

    def action(self, action):
        sign = -1 if self.mirror else 1
        if isinstance(action, Advance):
            return Advance(
                action.elements, tuple(Leg(sign * leg.wheel, leg.ahead) for leg in action.legs), sign * action.slide
            )
        return replace(action, to=self.place(action.to)) if isinstance(action, Move | March) else action


@cache
def moments(seed):
    """Each state of a field battle after deployment, with what was done in it."""
    game = played(seed, "field")
    steps = [(game.state_after(number), step.action) for number, step in enumerate(game.steps)]
    return [(battle, action) for battle, action in steps if battle.bound.number]


def ruling(battle, order):
    plan = judge(battle, order)
    return plan.rule if isinstance(plan, Refusal) else plan.costs


def fought(events):
    return [([s.factor for s in e.sums], e.result, e.outcomes) for e in events if isinstance(e, Fought)]


TURNINGS = st.builds(Turning, st.floats(0, 360), st.booleans())
SEEDS = st.sampled_from([0, 4, 9])


@given(SEEDS, TURNINGS, st.randoms(use_true_random=True))
@settings(max_examples=20, phases=[Phase.generate])
def test_the_same_moves_are_legal_at_the_same_cost(seed, turning, chance):
    battle, _ = chance.choice([moment for moment in moments(seed) if isinstance(moment[0].waiting, Ordering)])
    plain, turned = Turning().battle(battle), turning.battle(battle)
    for element in chance.sample(battle.position.army(battle.bound.side), 3):
        for order in sensible_moves(battle.position, element):
            assert ruling(turned, turning.action(order)) == ruling(plain, Turning().action(order)), order


@given(SEEDS, TURNINGS)
@settings(max_examples=6, phases=[Phase.generate])
def test_every_action_of_a_whole_battle_has_the_same_result(seed, turning):
    fights = 0
    for battle, action in moments(seed):
        plain, events = apply(Turning().battle(battle), Turning().action(action))
        turned, told = apply(turning.battle(battle), turning.action(action))
        assert fought(told) == fought(events)
        assert [e.how for e in told if isinstance(e, Moved)] == [e.how for e in events if isinstance(e, Moved)]
        fights += any(isinstance(event, Fought) for event in events)
        for one, other in zip(plain.position.elements, turned.position.elements, strict=True):
            assert (one.fate, one.attacking, one.post) == (other.fate, other.attacking, other.post)
            if one.on_ground:
                moved = turning.direction(one.place.centre - ROOMY.centre)
                assert other.place.centre - ROOMY.centre == pytest.approx(moved, abs=0.05)
                assert other.place.facing == pytest.approx(turning.direction(one.place.facing), abs=1e-4)
    assert fights
