"""Lengths on the table. All are in paces."""

BW = 160.0
"""One base width."""

TOUCH = 0.02
"""Things nearer than this touch, and things that overlap by less do not overlap."""


def ranked(length: float) -> float:
    """A length or score rounded for comparison, so that turning the table cannot reorder equals."""
    return round(length, 3)
