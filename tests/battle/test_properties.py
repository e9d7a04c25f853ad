"""What holds of every position and every action."""

from itertools import combinations, product
from math import inf, nan
from random import Random

import pytest
from msgspec.structs import replace

from siege.battle.actions import Advance, Deploy, Leg, March, Move, PitchCamp
from siege.battle.play import apply
from siege.battle.state import Bound, Deploying
from siege.battle.sums import sums
from siege.battle.troops import TROOPS
from siege.game.terms import Refusal
from siege.table.bases import Base, Pose
from siege.table.shapes import heading
from siege.table.surface import Table
from tests.staging import ATTACKER, HERE, STANDARD, THERE, Spot, stage

WIDE_OPEN = replace(STANDARD, table=Table(6000, 6000), roads=())
MIDDLE = 3000 + 3000j


def skirmish(random):
    """Two ragged lines on a coarse grid, so that bases often touch exactly; and places for the first few to go."""
    armies, bases = ({}, {}), []
    for number in range(14):
        side, code = number % 2, random.choice(sorted(TROOPS))
        front = complex(random.choice([0, 0, 60, 120, 200]) * (1 if side else -1), random.randint(-4, 4) * 80)
        spot = Spot(front, (-1 if side else 1) * random.choice([1, 1, 1, 1, 1j, heading(30)]))
        base = Base(spot.pose(code), TROOPS[code].depth)
        if not any(base.overlaps(other) for other in bases):
            armies[side][spot] = code
            bases.append(base)
    moves = []
    for spot in armies[0]:
        enemy = random.choice([*armies[1], spot])
        step = spot.go(random.randint(-5, 5) * 40, random.randint(-4, 4) * 40, random.choice([0, 0, 90, 25]))
        moves += [(spot, end) for end in (step, spot.go(-200), enemy.opposite, enemy.left_flank, enemy.right_flank)]
    return armies, moves


def verdicts(armies, moves, turn, mirrored):
    def seen(spot):
        front, facing = (complex(each).conjugate() if mirrored else each for each in spot[:2])
        return Spot(MIDDLE + front * turn, facing * turn)

    scene = stage(*({seen(spot): code for spot, code in army.items()} for army in armies), ground=WIDE_OPEN)
    refusals = [scene.bars(seen(spot), seen(end)) for spot, end in moves]
    scene.end_moves()
    fights = [(fight, [each.factor for each in sums(scene.position, fight)]) for fight in scene.combats()]
    assert not any(a.base.overlaps(b.base) for a, b in combinations(scene.position.on_ground, 2))
    return refusals, fights


def test_turning_or_mirroring_the_whole_position_changes_no_verdict():
    met = set()
    for seed in range(40):
        random = Random(seed)
        armies, moves = skirmish(random)
        plain = verdicts(armies, moves, 1, False)
        met.update(plain[0])
        for mirrored in (False, True):
            assert verdicts(armies, moves, heading(random.uniform(0, 360)), mirrored) == plain, seed
    assert met >= {None, "clear-way", "threat-zone", "move-distance", "breaking-off"}


WILD = [nan, inf, -inf, 1.7e308, -1.7e308, 1e30]
POSES = [
    *(Pose(complex(x, y), 1j) for x, y in product([*WILD, 1000], WILD)),
    *(Pose(1000 + 1400j, facing) for facing in (0j, 2j, *(complex(x, x) for x in WILD))),
]


@pytest.mark.parametrize("enemy", [{}, {THERE: "4Bd"}])
def test_senseless_orders_are_refused_and_change_nothing(enemy):
    second = HERE.go(-60)
    army = {HERE: "4Bd", second: "4Bd", "wall 2": "4Bd"}
    scene = stage(army, enemy)
    pair, ahead = scene.advance([HERE, second]).elements, HERE.go(50).pose("4Bd")
    orders = [
        *(Move(scene.ids[key], place) for key in army for place in (*POSES, -1, 8, 10**30)),
        *(Move(element, ahead) for element in (-1, 11, 24, 10**30)),
        *(March(pair, pose) for pose in POSES),
        *(Advance(pair, (leg,)) for x in WILD for leg in (Leg(x, 0), Leg(0, x), Leg(10, x))),
        *(Advance(pair, (Leg(0, 10),), x) for x in WILD),
        *(Advance(pair, legs) for legs in ((), (Leg(),), (Leg(0, 1e-4),) * 10**6)),
        *(
            order
            for ids in ((), pair[:1], pair * 2, (pair[0], -1), (pair[0], 99), (pair[0], 11), (pair[0], 3))
            for order in (Advance(ids, (Leg(0, 10),)), March(ids, ahead))
        ),
    ]
    assert [order for order in orders if not isinstance(apply(scene.battle, order), Refusal)] == []
    assert scene.battle == stage(army, enemy).battle


def test_senseless_deployments_are_refused():
    battle = replace(stage().battle, bound=Bound(0, ATTACKER), waiting=Deploying(ATTACKER))
    actions = [
        *(Deploy(((1, place),)) for place in (*POSES, -1, 8)),
        *(Deploy(tuple((element, 7) for element in ids)) for ids in ((-1,), (99,), (1, 1))),
        PitchCamp(complex(nan, nan)),
    ]
    assert [action for action in actions if not isinstance(apply(battle, action), Refusal)] == []
