"""Frozen Structs as JSON, and the difference between two of them as `{path: new value}`. Nothing here knows a game."""

from collections.abc import Hashable
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

T = TypeVar("T")
Diff = dict[str, Raw]
"""A path is field names and indices joined by dots, such as `position.elements.3.place`."""

FAR = 1e6
"""No point is further than this from the origin, either way."""
MOST_INDEXED = 256
"""A longer tuple is written whole, because a change to one item costs a copy of them all."""


class PatchError(ValueError):
    """A diff does not fit the value that it is applied to."""


def _write_point(point: complex) -> tuple[float, float]:
    return float(point.real), float(point.imag)


def _read_point(_: type, written: Any) -> complex:
    # A point on the x axis may have been held as a plain number, and is then written as one.
    x, y = written if type(written) is list else (written, 0)
    if not (abs(x) < FAR and abs(y) < FAR):
        raise ValueError("This point is nowhere near the table")
    return complex(x, y)


encode = msgspec.json.Encoder(enc_hook=_write_point).encode


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_read_point)


def decode(text: str | Raw, kind: type[T]) -> T:
    value: T = _decoder(cast(Hashable, kind)).decode(text)
    return value


@cache
def _fields(struct: type) -> dict[str, Any]:
    return get_type_hints(struct, include_extras=True)


@cache
def _item(kind: Any) -> Any:
    """The X of `tuple[X, ...]`, and None for any other type."""
    return get_args(kind)[0] if get_origin(kind) is tuple and get_args(kind)[1:] == (...,) else None


def diff(old: Struct, new: Struct) -> Diff:
    """Quick because successive states share whatever did not change."""
    found: Diff = {}

    def compare(old: Any, new: Any, kind: Any, path: str) -> None:
        if old is new:
            return
        if isinstance(new, Struct) and type(old) is type(new):
            for name, field in _fields(type(new)).items():
                compare(getattr(old, name), getattr(new, name), field, f"{path}.{name}")
        elif _item(kind) and new and len(old) == len(new) <= MOST_INDEXED and isinstance(new[0], Struct):
            for index, (was, now) in enumerate(zip(old, new, strict=True)):
                compare(was, now, _item(kind), f"{path}.{index}")
        # Compared as written, because 0.0 equals -0.0 and yet gives another angle.
        elif (written := encode(new)) != encode(old):
            found[path[1:]] = Raw(written)

    compare(old, new, type(new), "")
    return found


def _put(value: Any, kind: Any, keys: list[str], depth: int, written: Raw) -> Any:
    if depth == len(keys):
        return _decoder(kind).decode(written)
    key = keys[depth]
    if type(value) is tuple:
        if key.isdecimal() and (index := int(key)) < len(value) <= MOST_INDEXED and (item := _item(kind)):
            return (*value[:index], _put(value[index], item, keys, depth + 1, written), *value[index + 1 :])
    elif isinstance(value, Struct) and (field := _fields(type(value)).get(key)):
        return replace(value, **{key: _put(getattr(value, key), field, keys, depth + 1, written)})
    raise PatchError(f'there is no "{key}" there')


def patch(value: T, changes: Diff) -> T:
    """Each new value is checked against the type of its field. What is unchanged is shared, with all that it caches."""
    for path, written in changes.items():
        try:
            value = _put(value, type(value), path.split("."), 0, written)
        except (ValueError, msgspec.DecodeError) as error:
            raise PatchError(f"{path[:100]}: {error}") from error
    return value
