"""Letting `hard` act in a staged assault."""

from msgspec.structs import replace

from siege.ai.players import PLAYERS
from siege.battle.actions import EndMoves
from siege.battle.play import apply
from siege.battle.state import Deploying
from tests.staging import ATTACKER, SOUTH, at, stage


def give_orders(scene):
    while not isinstance(order := PLAYERS["hard"](scene.battle, 0), EndMoves):
        scene.play(order)


def march(scene, bounds, pips):
    """While the enemy stands still, and nothing is fought."""
    for _ in range(bounds):
        bound = replace(scene.battle.bound, moved=(), pips=(pips,))
        scene.battle = replace(scene.battle, bound=bound)
        give_orders(scene)


def deployed(troops, defender, **staging):
    """The position when it has drawn up those troops, under a general on horseback."""
    army = {at(200 * (n + 1), 2000, SOUTH): code for n, code in enumerate(("3Cv general", *troops))}
    scene = stage(attacker=army, defender=defender, size=max(len(army), len(defender)), **staging)
    position = scene.position.with_elements(*(replace(e, place=None) for e in scene.position.army(ATTACKER)))
    battle = replace(scene.battle, position=position, waiting=Deploying(ATTACKER))
    return apply(battle, PLAYERS["hard"](battle, 0))[0].position
