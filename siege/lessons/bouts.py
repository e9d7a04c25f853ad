"""Random positions for questions about a fight."""

from collections.abc import Callable
from random import Random

from siege.battle.forces import People, Side
from siege.battle.troops import TROOPS
from siege.lessons.staging import Array, Piece
from siege.table.measures import BW

FOOT = ("4Bd", "4Bd", "4Sp", "4Ax", "3Wb", "2Ps")
HORSE = ("3Cv", "2LH", "3Kn")

Bout = Callable[[Random], Array]
"""Draws a position that has one fight in it."""


def _troop(chance: Random, codes: tuple[str, ...] = FOOT) -> tuple[str, bool]:
    return chance.choice(codes), chance.random() < 0.2


def face_to_face(chance: Random, x: float, y: float) -> tuple[dict[str, Piece], dict[str, Piece]]:
    red, blue = (
        Piece(troop=code, general=led, at=(x, y)) for code, led in (_troop(chance, FOOT + HORSE) for _ in Side)
    )
    return {"red": red}, {"blue": blue}


def in_the_open(chance: Random) -> Array:
    x, y = chance.randrange(500, 900), chance.randrange(1300, 1700)
    sides = face_to_face(chance, x, y)
    for shift in (-BW, BW):
        if chance.random() < 0.6:
            chance.choice(sides)[f"wing {shift}"] = Piece(troop=chance.choice(FOOT), at=(x + shift, y))
    for pieces, name, back in zip(sides, ("red", "blue"), (1, -1), strict=True):
        front = TROOPS[pieces[name].troop]
        if not front.mounted and front.code != "2Ps" and chance.random() < 0.4:
            second = front.code if front.code == "3Wb" else "2Ps"
            pieces[f"behind {name}"] = Piece(troop=second, at=(x, y + back * front.depth))
    return Array(attacker=sides[0], defender=sides[1])


def hemmed_in(chance: Random) -> Array:
    """With an enemy on blue's flank, or the wall at its back, or neither."""
    x, trap = chance.randrange(760, 940), chance.randrange(3)
    red, blue = chance.choice(FOOT), chance.choice(FOOT)
    y = 640 + TROOPS[blue].depth + (10 if trap == 1 else 300)
    attacker = {"red": Piece(troop=red, at=(x, y))}
    if trap == 2:
        attacker["flank"] = Piece(troop=chance.choice(FOOT), at=(x + BW / 2, y - BW / 2), facing=180)
    return Array(attacker=attacker, defender={"blue": Piece(troop=blue, at=(x, y))})


def _storm(chance: Random, posts: tuple[str, ...], side: Side = Side.ATTACKER, inside: bool = False) -> Array:
    post = chance.choice(posts)
    codes = FOOT + HORSE[:2] if post == "gate 1" else FOOT
    (assailant, leading), (garrison, led) = _troop(chance, codes), _troop(chance, codes)
    armies = {
        side.value: {"assailant": Piece(troop=assailant, general=leading, storms=post, inside=inside)},
        side.enemy.value: {"garrison": Piece(troop=garrison, general=led, post=post)},
    }
    reopened = (post,) if post == "gate 1" and side is Side.ATTACKER and chance.random() < 0.4 else ()
    return Array(attacker=armies["attacker"], defender=armies["defender"], side=side, regained=reopened)


def at_a_wall(chance: Random) -> Array:
    array = _storm(chance, ("wall 2", "wall 3"))
    assailant = array.attacker["assailant"]
    if chance.random() < 0.4:
        x, depth = 840 if assailant.storms == "wall 2" else 1560, TROOPS[assailant.troop].depth
        array.attacker["behind red"] = Piece(troop="3Wb" if assailant.troop == "3Wb" else "2Ps", at=(x, 640 + depth))
    return array


def at_a_strongpoint(chance: Random) -> Array:
    return _storm(chance, ("gate 1", "gate 1", "capitoline", "quirinal"))


def from_inside(chance: Random) -> Array:
    return _storm(chance, ("wall 2", "wall 3", "gate 1"), inside=True)


def at_a_captured_post(chance: Random) -> Array:
    return _storm(chance, ("wall 2", "wall 3", "gate 1", "quirinal"), Side.DEFENDER, inside=True)


def at_an_empty_post(chance: Random) -> Array:
    code, leading = _troop(chance)
    post = chance.choice(("wall 2", "gate 1", "capitoline", "capitoline", "quirinal"))
    assailant = Piece(troop=code, general=leading, storms=post)
    return Array(attacker={"assailant": assailant}, people=chance.choice(list(People)))


def along_the_wall(chance: Random) -> Array:
    start, post = chance.choice((("gate 1", "wall 2"), ("gate 1", "wall 3"), ("wall 2", "capitoline")))
    assailant = Piece(troop=chance.choice(FOOT), post=start, storms=post)
    return Array(attacker={"assailant": assailant}, defender={"garrison": Piece(troop=chance.choice(FOOT), post=post)})
