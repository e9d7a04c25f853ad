"""A good deployment, for the computer and for anyone who would like one offered."""

from random import Random

from msgspec.structs import replace

from siege.ai.ranks import Parade
from siege.battle.actions import Deploy
from siege.battle.deployment import STAND_OFF
from siege.battle.forces import Element, Side
from siege.battle.state import Battle
from siege.table.measures import BW
from siege.works.posts import Kind


def good_deployment(battle: Battle, seed: int) -> Deploy:
    """Every element of the side that is deploying, wherever any of them stands now."""
    side, position = battle.bound.side, battle.position
    army = [replace(element, place=None) for element in position.elements if element.side is side]
    parade = Parade(replace(battle, position=position.with_elements(*army)))
    (_man_the_works if side is Side.DEFENDER else _draw_up)(parade, army, Random(seed))
    return Deploy(tuple(sorted(parade.places, key=lambda place: place[0])))


def _man_the_works(parade: Parade, army: list[Element], chance: Random) -> None:
    position = parade.battle.position
    posts, gate = position.ground.works.posts, position.posts[position.gates[0]]
    rest = sorted((e for e in army if not e.general), key=lambda e: -e.troop.against.foot)
    for post in sorted(
        range(len(posts)), key=lambda p: (posts[p].kind is Kind.WALL, abs(posts[p].centre - gate.centre))
    ):
        if len(rest) > 1 and (holder := next((e for e in rest if parade.put((e.id, post))), None)):
            rest.remove(holder)
    rest += [e for e in army if e.general]
    parade.form([[e] for e in rest], gate.centre - gate.outward * 1.5 * BW, gate.outward)


def _draw_up(parade: Parade, army: list[Element], chance: Random) -> None:
    position = parade.battle.position
    facing = position.base_edge(Side.ATTACKER).inward
    front = position.posts[chance.choice(position.gates)].centre - facing * (STAND_OFF + BW)
    parade.form([[e] for e in army if not e.troop.mounted], front, facing)
    parade.form([[e] for e in army if e.troop.mounted], front - facing * BW, facing)
