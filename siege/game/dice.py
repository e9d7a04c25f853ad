"""Dice and seeds as hashes, so that nothing holds a generator and no player can peek."""

from hashlib import blake2b

from siege.game.terms import Chance, Drawn, Lot, Refusal, Roll

FACES = range(1, 7)
_HANDFUL = 12
"""The dice that one hash can give without favouring a face."""


def derive(seed: int, purpose: str, number: int) -> int:
    """A seed of its own for the nth of something."""
    return int.from_bytes(blake2b(f"{seed}/{purpose}/{number}".encode(), digest_size=8).digest())


def nth_roll(seed: int, number: int, chance: Chance) -> Roll:
    draws = [derive(seed, "dice", number)]
    draws += [derive(draws[0], "handful", first) for first in range(_HANDFUL, chance.dice, _HANDFUL)]
    return Roll(tuple(draws[die // _HANDFUL] // 6 ** (die % _HANDFUL) % 6 + 1 for die in range(chance.dice)))


def nth_draw(seed: int, number: int, lot: Lot) -> Drawn:
    draw, left = derive(seed, "lot", number), list(range(len(lot.items)))
    return Drawn(tuple(left.pop(derive(draw, "pick", pick) % len(left)) for pick in range(lot.count)))


def misdraw(lot: Lot, drawn: Drawn) -> Refusal | None:
    if len(drawn.picks) == lot.count == len(set(drawn.picks) & set(range(len(lot.items)))):
        return None
    return Refusal("bound", f"Needs {lot.count} of the {len(lot.items)} on the list, and none of them twice.")


def misroll(chance: Chance, roll: Roll) -> Refusal | None:
    if len(roll.dice) == chance.dice and all(die in FACES for die in roll.dice):
        return None
    return Refusal("bound", f"Needs {chance.dice} {'die' if chance.dice == 1 else 'dice'}, each from 1 to 6.")
