"""A repair in words."""

from siege.table.shapes import Point
from siege.table.units import Scale
from siege.words.placement import form_words
from siege.works.layout import Route
from siege.works.repair import Change, Deed, Repair


def shift_words(shift: Point, scale: Scale) -> str:
    """Such as "35 p west and 10 p north"."""
    ways = (shift.real, "east", "west"), (shift.imag, "north", "south")
    return " and ".join(
        f"{scale.show(abs(by))} {more if by > 0 else less}" for by, more, less in ways if abs(by) > 1e-4
    )


def change_words(change: Change, scale: Scale) -> str:
    part, shift = change.after, shift_words(change.shift, scale)
    if change.deed is Deed.MOVED:
        return f"{change.name} moves {shift}."
    if part is None:
        return f"{change.name} is removed: there is no place for it."
    if isinstance(part, Route):
        return f"{change.name} is {'added' if change.deed is Deed.ADDED else 'laid again'}, from edge to edge."
    if change.deed is Deed.ADDED:
        return f"{change.name} is added, centred {shift_words(part.form.centre, scale)} of the south-west corner."
    return f"{change.name} becomes {form_words(part.form, scale)}{f', and moves {shift}' if shift else ''}."


def repair_words(repair: Repair | None, scale: Scale) -> list[str]:
    if repair is None:
        return ["The search gave up without finding a legal layout for these bastions: take some away."]
    total = [f"That is {scale.show(repair.moved)} altogether."] * (sum(bool(each.shift) for each in repair.changes) > 1)
    total += ["The search was cut short, so a nearer layout may exist."] * repair.cut_short
    return [change_words(change, scale) for change in repair.changes] + total or ["Nothing needs to move."]
