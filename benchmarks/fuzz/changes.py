"""Random changes to a file: to its bytes, or to its tree of values, with parts taken from other files of its format."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from random import Random
from typing import Any

from msgspec import inspect

NUMBERS = (0, 1, -1, 2, 3, 6, 7, 12, 13, 25, 64, 99, 600, 999, 2400, 9600, 99_999, 10**6, 2**31, 2**63, -(10**30))
FRACTIONS = (0.0, -0.0, 0.01, 0.5, 1e-9, 1e-300, 359.99, 1e5, 1e308, float("inf"), float("nan"))
WORDS = (
    *("", " ", "\0", "\n", "\x1b[2J", "\u202e", "\ufeff", "\u200b", "e\u0301", "Ρώμη", "羅馬", "🏛", "İß", "²", "٣"),
    *("<b>", "</font>", "<a href=x>", "&", "&#0;", "[red]", "{0}", "%s", "%{x}", "=1+1", "a.b", "\\", '"', "'"),
    *("nan", "-1", "1e9", "con", "x" * 79, "W" * 200, "long " * 39, "x" * 1001),
)
_SCRAPS = (*(bytes([each]) for each in b"[]{}\"'\\#=.,-+_e0 \t\r\n\0\xff"), b'"""', b"[[", b"\\ud800", b"\xc2\xa0")
_OTHER_TYPES = (True, 1, 1.5, "word", [], [[]], [0, 0], ["word"], {}, {"type": "Over"})

_Slot = tuple[Any, Any, str]
"""A table or a list, a key or index in it, and the name under which like values are found."""


def changed_bytes(data: bytes, chance: Random) -> bytes:
    for _ in range(chance.choice((1, 1, 2, 5))):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        length = chance.choice((1, 1, 3, 20, 200))
        match chance.randrange(8):
            case 0:
                data = data[:at] + data[at + length :]
            case 1:
                data = data[:at] + chance.randbytes(1) + data[at + 1 :]
            case 2:
                data = data[:at] + chance.choice(_SCRAPS) * chance.choice((1, 1, 1, 5000)) + data[at:]
            case 3:
                data = data[:at] + data[other : other + length] + data[at:]
            case 4:
                data = data[:at]
            case 5 if digit := re.compile(rb"\d").search(data, at):
                data = data[: digit.start()] + b"%d" % chance.randrange(12) + data[digit.end() :]
            case 6:
                data = data[:at] + data[at : at + length].swapcase() + data[at + length :]
            case _:
                lines = data.split(b"\n")
                moved = lines.pop(chance.randrange(len(lines)))
                for _ in range(chance.randrange(3)):
                    lines.insert(chance.randrange(len(lines) + 1), moved)
                data = b"\n".join(lines)
    return data


def _slots(value: Any, name: str = "") -> Iterator[_Slot]:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        # The keys of a save's diffs are paths, which end in the field's name.
        own = re.sub(r"\.\d+$", "[]", key).rpartition(".")[2] if isinstance(key, str) else f"{name}[]"
        yield value, key, own
        if isinstance(item, dict | list):
            yield from _slots(item, own)


class Parts:
    """What sound files hold under each name, and what the format's type allows, so that many changes get past it."""

    def __init__(self, trees: Iterable[Any], kind: Any = None) -> None:
        self._values: dict[str, list[Any]] = defaultdict(list)
        self._entries: dict[str, list[tuple[str, Any]]] = defaultdict(list)
        for tree in trees:
            self._entries[""] += tree.items()
            for holder, key, name in _slots(tree):
                self._values[name].append(holder[key])
                self._entries[name] += holder[key].items() if isinstance(holder[key], dict) else ()
        self._words = sorted({each for values in self._values.values() for each in values if isinstance(each, str)})
        if kind:
            self._samples(inspect.type_info(kind), "")

    def _samples(self, kind: inspect.Type, name: str) -> list[Any]:
        match kind:
            case inspect.Metadata():
                return self._samples(kind.type, name)
            case inspect.UnionType():
                return [each for option in kind.types for each in self._samples(option, name)]
            case inspect.StructType():
                fields = {each.encode_name: self._samples(each.type, each.encode_name) for each in kind.fields}
                for field, samples in fields.items():
                    self._values[field] += samples
                    self._entries[name] += [(field, each) for each in samples] * (1 + len(self._entries[name]) // 99)
                return [{each.encode_name: fields[each.encode_name][-1] for each in kind.fields if each.required}]
            case inspect.CollectionType():
                return [[each] for each in self._samples(kind.item_type, f"{name}[]")]
            case inspect.TupleType():
                return [[self._samples(each, f"{name}[]")[-1] for each in kind.item_types]]
            case inspect.EnumType():
                return [each.value for each in kind.cls]
            case inspect.LiteralType():
                return list(kind.values)
            case inspect.BoolType():
                return [False, True]
            case inspect.IntType() | inspect.FloatType():
                return [each for each in (kind.ge, kind.le, 1, 3) if each is not None]
            case inspect.NoneType():
                return []
        return self._values[name][:3] or [{} if isinstance(kind, inspect.DictType) else "word"]

    def change(self, tree: Any, chance: Random) -> None:
        """In place, once."""
        holder, key, name = chance.choice([([tree], 0, ""), *_slots(tree)])
        if not name or chance.random() < 0.1:
            holder, key, name = [tree], 0, ""
        value, luck = holder[key], chance.random()
        if isinstance(value, dict) and self._entries[name] and (luck < 0.6 or not name):
            added, item = chance.choice(self._entries[name])
            value[added] = deepcopy(item)
        elif luck < 0.4 and self._values[name]:
            holder[key] = deepcopy(chance.choice(self._values[name]))
        elif luck < 0.87:
            holder[key] = self._like(value, name, chance)
        elif luck < 0.96:
            del holder[key]
        else:
            holder[key] = deepcopy(chance.choice(_OTHER_TYPES))

    def _like(self, value: Any, name: str, chance: Random) -> Any:
        match value:
            case bool():
                return not value
            case int() | float() if chance.random() < 0.6:
                return chance.choice(
                    (-value, value * 2, value + chance.choice((-1, 1)) * chance.choice((1, 1, 40, 500)))
                )
            case int() | float():
                return chance.choice(NUMBERS + FRACTIONS)
            case str():
                word = chance.choice(WORDS)
                return chance.choice((word, value + word, value.upper(), *chance.choices(self._words, k=2)))
            case list():
                others = deepcopy(chance.choices(self._values[f"{name}[]"] or [0], k=chance.choice((1, 1, 3))))
                twice = value + deepcopy(value[-1:])
                return chance.choice((value[::-1], value[1:], value[:-1], [], twice, value + others, value + others))
            case dict() if value:
                return {chance.choice((chance.choice(self._words), key, key)): item for key, item in value.items()}
        return deepcopy(chance.choice(self._values[name] or [0]))
