"""A battle's first state."""

from siege.battle.deployment import camp_on
from siege.battle.forces import Army, Element, People, Side
from siege.battle.position import Hold, Position
from siege.battle.state import Battle, Bound, Deploying, Options
from siege.table.measures import BW
from siege.works.ground import Ground
from siege.works.posts import Kind


def _muster(attacker: Army, defender: Army) -> tuple[Element, ...]:
    elements: list[Element] = []
    for side, army in ((Side.ATTACKER, attacker), (Side.DEFENDER, defender)):
        for number, command in enumerate(army.commands):
            for rank, code in enumerate((command.general, *command.troops)):
                elements.append(Element(len(elements), side, number, code, general=rank == 0))
    return tuple(elements)


def open_assault(ground: Ground, attacker: Army, defender: Army, options: Options) -> Battle:
    """Nobody is on the table yet. The attacker's camp starts toward one flank, off the road, and can be moved."""
    edge, table = ground.works.base_edge.opposite, ground.table
    camp = camp_on(table, edge, table.middle(edge) + edge.inward * 3j * BW, Side.ATTACKER)
    denizens = attacker.people is not People.ROMAN
    holds = [Hold(Side.DEFENDER, civilians=denizens and post.kind is Kind.BASTION) for post in ground.works.posts]
    position = Position(ground, (camp,), (*holds, Hold(Side.ATTACKER, civilians=True)), _muster(attacker, defender))
    return Battle(attacker, defender, options, position, Bound(0, Side.DEFENDER), Deploying(Side.DEFENDER))
