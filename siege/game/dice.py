"""Dice and seeds as hashes, so that nothing holds a generator and no player can peek."""

from hashlib import blake2b

from siege.game.terms import Chance, Refusal, Roll

FACES = range(1, 7)


def derive(seed: int, purpose: str, number: int) -> int:
    """A seed of its own for the nth of something."""
    return int.from_bytes(blake2b(f"{seed}/{purpose}/{number}".encode(), digest_size=8).digest())


def nth_roll(seed: int, number: int, chance: Chance) -> Roll:
    draw = derive(seed, "dice", number)
    return Roll(tuple(draw // 6**die % 6 + 1 for die in range(chance.dice)))


def misroll(chance: Chance, roll: Roll) -> Refusal | None:
    if len(roll.dice) == chance.dice and all(die in FACES for die in roll.dice):
        return None
    return Refusal("bound", f"Needs {chance.dice} {'die' if chance.dice == 1 else 'dice'}, each from 1 to 6.")
