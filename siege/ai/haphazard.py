"""The `random` player: any sensible order, with no plan."""

from collections.abc import Iterator
from random import Random

from siege.ai.ranks import Parade
from siege.battle.actions import Action, Advance, Deploy, EndMoves, Leg, March, Order
from siege.battle.choices import sensible_moves, strides
from siege.battle.columns import as_column
from siege.battle.forces import Element, Side
from siege.battle.groups import group_of
from siege.battle.orders import Plan, judge
from siege.battle.position import Position
from siege.battle.state import Battle
from siege.table.bases import Pose

ELEMENTS_TRIED = 6
ORDERS_TRIED = 6
"""For each element."""
WHEELS = (0.0, 0.0, 0.0, -20.0, -8.0, 8.0, 20.0)


def random_deployment(battle: Battle, chance: Random) -> Deploy:
    """In posts and in small bodies, anywhere on its own side of the table."""
    position, side = battle.position, battle.bound.side
    table, edge = position.ground.table, position.base_edge(side)
    parade = Parade(battle)
    rest = list(parade.army)
    chance.shuffle(rest)
    while rest:
        if chance.random() < 0.5 and parade.put((rest[0].id, chance.randrange(len(position.posts)))):
            del rest[0]
            continue
        body = [element for element in rest if element.command == rest[0].command][: chance.randint(1, 4)]
        deep = 0.45 if side is Side.ATTACKER and not position.ground.is_field else 0.2
        spot = complex(table.across(edge) * deep, table.length(edge) * chance.uniform(-0.35, 0.35))
        parade.form([[element] for element in body], table.middle(edge) + edge.inward * spot, edge.inward)
        rest = [element for element in rest if element not in body]
    return parade.deployment


def random_order(battle: Battle, chance: Random) -> Action:
    position, bound = battle.position, battle.bound
    army = [element for element in position.army(bound.side) if bound.pips[element.command]]
    for element in chance.sample(army, min(len(army), ELEMENTS_TRIED)):
        together = list(_group_orders(position, element, chance)) if chance.random() < 0.5 else []
        orders: list[Order] = together or [*sensible_moves(position, element)]
        for order in chance.sample(orders, min(len(orders), ORDERS_TRIED)):
            if isinstance(judge(battle, order), Plan):
                return order
    return EndMoves()


def _group_orders(position: Position, element: Element, chance: Random) -> Iterator[Order]:
    group = group_of(position, element)
    if len(group) < 2:
        return
    group = group[: chance.randint(2, len(group))]
    ids, pace = tuple(member.id for member in group), min(member.troop.move.good for member in group)
    yield from (Advance(ids, (Leg(chance.choice(WHEELS), pace * share),)) for share in (1, 1, 0.5, 0.25))
    column = as_column(position, group) or ids
    steps = [step.to for step in strides(position, position.elements[column[0]]) if isinstance(step.to, Pose)]
    yield from (March(column, step) for step in (steps[1], chance.choice(steps)))
