"""The answers to a decision, in one shape for every decision: an action, and the numbers in it that can be set."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from siege.campaign.actions import Answer, Reply
from siege.campaign.troops import Troops
from siege.game.terms import Refusal


class Field(Struct, frozen=True):
    """A whole number from `low` to `high`, for the action's attribute `name`, or that of its troops.

    `key` is whose veterans, which province's armies, or which entry of a list. With `choices`, the number is an index
    among them.
    """

    name: str
    label: str
    low: int
    high: int
    rule: str
    key: str | int | None = None
    choices: tuple[str, ...] = ()

    def read(self, action: Reply) -> int:
        value = getattr(getattr(action, "troops") if self._in_troops(action) else action, self.name)  # noqa: B009
        if self.choices:
            return self.choices.index(value) if value in self.choices else -1
        if isinstance(self.key, int):
            return int(value[self.key]) if self.key < len(value) else -1
        return int(value if self.key is None else value.count(self.key))

    def write(self, action: Reply, number: int) -> Reply:
        holder = getattr(action, "troops") if self._in_troops(action) else action  # noqa: B009
        old = getattr(holder, self.name)
        if self.choices:
            new: object = self.choices[number]
        elif isinstance(self.key, int):
            new = (*old[: self.key], number, *old[self.key + 1 :])
        elif self.key is None:
            new = type(old)(number)
        else:
            new = tuple(sorted([name for name in old if name != self.key] + [self.key] * number))
        changed = replace(holder, **{self.name: new})
        return replace(action, troops=changed) if self._in_troops(action) else changed

    def _in_troops(self, action: Reply) -> bool:
        return not hasattr(action, self.name)


class Offer(Struct, frozen=True):
    """`action` has a first value in each of its `fields`. With a `refusal` it is listed only to say why not.

    With `units`, the fields must add up to no less than the first figure, and no more than the second.
    """

    action: Reply
    rule: str
    fields: tuple[Field, ...] = ()
    units: tuple[int, int] | None = None
    refusal: Refusal | None = None

    def values(self, action: Reply | None = None) -> list[int]:
        return [field.read(self.action if action is None else action) for field in self.fields]

    def filled(self, values: Sequence[int]) -> Reply:
        """The action with a value, within its bounds, for each field."""
        action = self.action
        for field, value in zip(self.fields, values, strict=True):
            action = field.write(action, value)
        return action

    def concerns(self, action: object) -> bool:
        """Whether the action is this one, whatever is in its fields."""
        free = {"troops", *(field.name for field in self.fields)}
        return type(action) is type(self.action) and all(
            getattr(action, name) == getattr(self.action, name)
            for name in self.action.__struct_fields__
            if name not in free
        )

    def judge(self, action: Reply) -> Refusal | None:
        if self.refusal:
            return self.refusal
        values = self.values(action)
        for field, value in zip(self.fields, values, strict=True):
            if field.choices and value < 0:
                return Refusal(field.rule, f"The {field.label} must be one of {', '.join(field.choices)}.")
            if not field.low <= value <= field.high:
                return Refusal(field.rule, f"The {field.label} must be from {field.low} to {field.high}, not {value}.")
        if self.filled(values) != action:
            return Refusal(self.rule, "That names troops which cannot be chosen here.")
        if self.units and not self.units[0] <= sum(values) <= self.units[1]:
            least, most = self.units
            span = str(least) if least == most else f"from {least} to {most}"
            return Refusal(self.rule, f"The units must come to {span} in all, not {sum(values)}.")
        return None


def yes_or_no(rule: str) -> tuple[Offer, ...]:
    return Offer(Answer(True), rule), Offer(Answer(False), rule)


def troop_fields(troops: Troops, rule: str, least: Troops | None = None) -> tuple[Field, ...]:
    """A field for each kind of unit among those troops."""
    least = least or Troops()
    fields = [
        Field("legions", "legions", least.legions, troops.legions, rule),
        *(
            Field("veterans", f"veterans of {senator}" if senator else "unaligned veterans", 0, count, rule, senator)
            for senator, count in Counter(troops.veterans).items()
        ),
        *(Field("armies", f"armies of {home}", 0, count, rule, home) for home, count in Counter(troops.armies).items()),
        Field("fleets", "fleets", least.fleets, troops.fleets, rule),
        Field("local_fleets", "provincial fleets", 0, troops.local_fleets, rule),
    ]
    return tuple(field for field in fields if field.high)


def choice(name: str, label: str, names: Iterable[str], rule: str) -> Field:
    choices = tuple(names)
    return Field(name, label, 0, len(choices) - 1, rule, choices=choices)
