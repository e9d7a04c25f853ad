"""A battle's first state."""

from siege.battle.deployment import camp_on
from siege.battle.forces import Army, Element, People, Side
from siege.battle.position import Camp, Hold, Position, own_edge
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


def _first_camp(ground: Ground, side: Side) -> Camp:
    """Toward one flank, to be off the road. Its owner can move it."""
    edge = own_edge(ground, side)
    return camp_on(ground.table, edge, ground.table.middle(edge) + edge.inward * 3j * BW, side)


def open_battle(ground: Ground, attacker: Army, defender: Army, options: Options) -> Battle:
    """An assault, or a field battle if the ground has no works. Nobody is on the table yet."""
    camps = tuple(_first_camp(ground, side) for side in Side if side is Side.ATTACKER or ground.is_field)
    denizens = attacker.people is not People.ROMAN
    holds = [Hold(Side.DEFENDER, civilians=denizens and post.kind is Kind.BASTION) for post in ground.works.posts]
    holds += [Hold(camp.side, civilians=True) for camp in camps]
    position = Position(ground, camps, tuple(holds), _muster(attacker, defender))
    return Battle(attacker, defender, options, position, Bound(0, Side.DEFENDER), Deploying(Side.DEFENDER))
