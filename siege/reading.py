"""TOML that people type, read into a Struct, with errors that name the file, the place and the cause."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import islice
from math import isfinite
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import Any, TypeVar
from unicodedata import normalize

import msgspec
from msgspec import inspect

T = TypeVar("T")
Keys = tuple[str | int, ...]
"""The way to a value: `("bastion", 1, "size")` is the size of the second bastion."""

LIMIT = 1024 * 1024
"""The most bytes in a file that people type."""
MOST_KEYS, MOST_DOTS, LONGEST_LIST = 20_000, 12, 1000
"""In any such file. They are beyond what each format allows, and spare the parser work that would only be refused."""


class InputError(Exception):
    """Input that cannot be used. `str()` is the whole message; `place` may be empty."""

    def __init__(self, file: str | Path, place: str, cause: str) -> None:
        super().__init__(str(file), place, cause)
        self.file, self.place, self.cause = str(file), place, cause

    def __str__(self) -> str:
        return legible(": ".join(part for part in (self.file, self.place, self.cause) if part))


class Illegal(InputError):
    """Input that is well formed, but that the rules forbid."""


def legible(name: str | Path) -> str:
    """A file's name may hold bytes that are not text, which no font, PDF or save can take. Each becomes a "?"."""
    return str(name).encode(errors="replace").decode()


def folded(word: str) -> str:
    """A key or fixed word without the differences that mean nothing: letter case, and space, hyphen or underscore."""
    return re.sub(r"[\s_-]+", "-", normalize("NFKC", word).strip().casefold())


def suggestion(word: str, known: Iterable[str]) -> str:
    """The nearest known word as a question, or else all of them."""
    by_fold = {folded(name): name for name in known}
    if near := get_close_matches(folded(word)[:80], by_fold, n=1, cutoff=0.55):
        return f'did you mean "{by_fold[near[0]]}"?'
    return f"choose from {', '.join(by_fold.values())}"


def read_text(path: Path, limit: int = LIMIT) -> str:
    """A UTF-8 file's text, without a byte-order mark. Its lines end in LF, or in CRLF if they did."""
    try:
        # A pipe or a terminal may never end, or never begin.
        if not S_ISREG(mode := path.stat().st_mode):
            raise InputError(path, "", f"this is {'a folder' if S_ISDIR(mode) else 'a device or a pipe'}, not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise InputError(path, "", f"the file is larger than the limit of {limit / LIMIT:g} MB")
        return re.sub(r"\r(?!\n)", "\n", data.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(path, "", f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise InputError(path, f"line {line}", "this is not UTF-8 text; save the file again as UTF-8") from None
    except ValueError:
        raise InputError(path, "", "cannot be read: no file can have that name") from None


@dataclass(frozen=True)
class Document:
    """A file's text. `aliases` gives other spellings of keys and fixed words, as `{"centre": "center"}`."""

    file: str
    text: str
    aliases: Mapping[str, str] = field(default_factory=dict)
    _root: inspect.Type | None = None

    def read(self, kind: type[T]) -> T:
        """Keys, enums and literals match in any case, except the keys of a `dict`, which are kept as typed."""
        self._refuse_excess()
        try:
            data = _parsed(self.with_headers_alike())
        except RecursionError:
            raise InputError(self.file, "", "brackets are nested too deeply") from None
        except ValueError as error:
            raise self._syntax_error(str(error)) from None
        root = inspect.type_info(kind)
        return self._convert(replace(self, _root=root)._tidy(data, root, ()), kind, ())

    def with_headers_alike(self) -> str:
        """The text with each header spelt as it first was, since TOML makes two lists of `[[road]]` and `[[Road]]`."""
        first: dict[Keys, str] = {}

        def respelt(found: re.Match[str]) -> str:
            if not found["keys"]:
                return found[0]
            parts, plain = found["keys"].split("."), tuple(self._dotted(found["keys"]))
            return found["open"] + ".".join(first.setdefault(plain[: n + 1], part) for n, part in enumerate(parts))

        return _LONG_STRING_OR_HEADER.sub(respelt, self.text)

    def error(self, keys: Keys, cause: str) -> InputError:
        """An error about the value that those keys lead to."""
        words = [f" {key + 1}" if isinstance(key, int) else f", {key}" for key in keys]
        if keys and isinstance(keys[-1], int) and len(keys) > 2:
            words[-1] = f", item {keys[-1] + 1}"
        line = self._line(keys)
        return InputError(self.file, "".join([f"line {line}" if line else "", *words]).lstrip(", "), cause)

    def spelling(self, word: str, known: Iterable[str]) -> str | None:
        """The known word that this one is a way of writing."""
        by_fold = {folded(name): name for name in known}
        return by_fold.get(folded(word)) or by_fold.get(self._plain(word))

    def _plain(self, word: str) -> str:
        return folded(self.aliases.get(folded(word), word))

    def _refuse_excess(self) -> None:
        """The parser takes a second over a megabyte of values, and hours over one long dotted key."""
        bare = _STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), self.text)
        # A point has up to three commas.
        lists = (found for found in _LONG_VALUE.finditer(bare) if found[0].count(",") > 3 * LONGEST_LIST)
        for found, cause in (
            (_DEEP_KEY.search(bare), "a key is nested too deeply"),
            (_LONG_NUMBER.search(bare), "a number is far too long"),
            (next(lists, None), f"this list is too long; the limit is never above {LONGEST_LIST:,}"),
            (next(islice(_KEY.finditer(bare), MOST_KEYS, None), None), f"the limit of {MOST_KEYS:,} keys is passed"),
        ):
            if found:
                line = bare.count("\n", 0, found.end(1)) + 1
                raise InputError(self.file, f"line {line}", cause)

    def _syntax_error(self, message: str) -> InputError:
        cause = f"not valid TOML: {message[0].lower()}{message[1:]}"
        found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", cause, re.DOTALL)
        if not found:
            last = self.text.rstrip().count("\n") + 1
            return InputError(self.file, f"line {last}" * cause.endswith("(at end of document)"), cause)
        line = self.text.split("\n")[int(found[2]) - 1].strip(" \t\r")
        hint = '; use straight quotes (")' if re.search("[\u2018\u2019\u201c\u201d]", line) else ""
        hint += "; retype its spaces, as one is a no-break space" if "\xa0" in line else ""
        return InputError(self.file, f"line {found[2]}, column {found[3]}", f"{found[1]} in {line[:60]!r}{hint}")

    def _tidy(self, value: Any, wanted: inspect.Type, keys: Keys) -> Any:
        """The value respelt as its type spells things. What does not fit is left for msgspec to refuse."""
        if isinstance(value, float) and not isfinite(value):
            raise self.error(keys, f"{value} is not a number that can be used")
        options = list(_alternatives(wanted))
        if isinstance(value, str):
            return self._word(value, options, keys)
        for option in options:
            match option, value:
                case inspect.StructType(), dict() if option.tag in (None, value.get(option.tag_field, option.tag)):
                    return self._struct(value, option, keys)
                case inspect.DictType(), dict():
                    return {
                        self._tidy(key, option.key_type, (*keys, key)): self._tidy(
                            item, option.value_type, (*keys, key)
                        )
                        for key, item in value.items()
                    }
                case inspect.CollectionType(item_type=inspect.StructType()), dict() if len(options) == 1:
                    return [self._tidy(value, option.item_type, keys)]
                case inspect.CollectionType(), list():
                    if option.max_length is not None and len(value) > option.max_length:
                        raise self.error(keys, f"there are {len(value):,}, and the limit is {option.max_length:,}")
                    return [self._tidy(item, option.item_type, (*keys, n)) for n, item in enumerate(value)]
                case inspect.TupleType(), list() if len(value) == len(option.item_types):
                    return [self._tidy(item, option.item_types[n], (*keys, n)) for n, item in enumerate(value)]
        return value

    def _word(self, word: str, options: list[inspect.Type], keys: Keys) -> str:
        known: list[str] = []
        for option in options:
            if isinstance(option, inspect.EnumType):
                known += [member.value for member in option.cls if isinstance(member.value, str)]
            elif isinstance(option, inspect.LiteralType):
                known += [value for value in option.values if isinstance(value, str)]
        if spelt := self.spelling(word, known):
            return spelt
        if known and not any(isinstance(option, inspect.StrType) for option in options):
            raise self.error(keys, f"unknown word {word[:60]!r}; {suggestion(word, known)}")
        return word

    def _struct(self, table: dict[str, Any], wanted: inspect.StructType, keys: Keys) -> Any:
        fields = _fields(wanted)
        if wanted.tag_field:
            fields[wanted.tag_field] = inspect.AnyType()
        given: dict[str, Any] = {}
        for key, value in table.items():
            name = self.spelling(key, fields)
            if name is None:
                hint = self._home_of(key) or suggestion(key, fields)
                raise self.error((*keys, key[:60]), f"unknown key {key[:60]!r}; {hint}")
            if name in given:
                # `[attacker]` and `[[Attacker.command]]` are two parts of one table.
                if not (isinstance(value, dict) and isinstance(given[name], dict)) or value.keys() & given[name].keys():
                    raise self.error((*keys, key), f'"{name}" is given twice')
                value = given[name] | value
            given[name] = value
        tidy = {name: self._tidy(value, fields[name], (*keys, name)) for name, value in given.items()}
        return self._convert(tidy, wanted.cls, keys)

    def _home_of(self, key: str) -> str:
        """Where a key belongs, if it is a known one in the wrong part of the file."""
        outermost = _fields(self._root) if self._root else {}
        homes = ["above the first [header]"] if self.spelling(key, outermost) else []
        homes += [f"under [{name}]" for name, kind in outermost.items() if self.spelling(key, _fields(kind))]
        return f"it belongs {' or '.join(homes)}" if homes else ""

    def _convert(self, value: Any, kind: type[T], keys: Keys) -> T:
        try:
            return msgspec.convert(value, kind, strict=False)
        except msgspec.ValidationError as error:
            cause, _, path = str(error).partition(" - at `")
            below = [name or int(index) for name, index in re.findall(r"\.([\w-]+)|\[(\d+)\]", path)]
            for theirs, ours in _PLAIN_WORDS:
                cause = re.sub(theirs, ours, cause)
            raise self.error((*keys, *below), cause) from None

    def _line(self, keys: Keys) -> int | None:
        """The line that comes nearest to naming those keys."""
        sought = tuple(self._plain(key) if isinstance(key, str) else key for key in keys)
        best, depth = None, 0
        for number, here in self._lines:
            shared = min(len(here), len(sought))
            if shared > depth and here[:shared] == sought[:shared]:
                best, depth = number, shared
        return best

    @cached_property
    def _lines(self) -> list[tuple[int, Keys]]:
        """Those that name something. The parser keeps no positions, so this skims the text."""
        found = []
        table: Keys = ()
        counts: dict[Keys, int] = {}
        for number, line in enumerate(self.text.split("\n"), 1):
            if "=" not in line and "[" not in line:
                continue
            if header := _HEADER.match(line):
                *parents, last = self._dotted(header[2])
                table = ()
                for part in parents:
                    table += (part,)
                    table += (counts[table],) if table in counts else ()
                table += (last,)
                if header[1] == "[[":
                    counts[table] = counts.get(table, -1) + 1
                    table += (counts[table],)
                found.append((number, table))
            elif entry := _ENTRY.match(line):
                found.append((number, (*table, *self._dotted(entry[1]))))
        return found

    def _dotted(self, key: str) -> list[str]:
        return [self._plain(part.strip(" \t\"'")) for part in key.split(".", MOST_DOTS)]


def _fields(wanted: inspect.Type) -> dict[str, inspect.Type]:
    structs = (option for option in _alternatives(wanted) if isinstance(option, inspect.StructType))
    return {each.encode_name: each.type for struct in structs for each in struct.fields}


def _alternatives(wanted: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(wanted, inspect.Metadata):
        yield from _alternatives(wanted.type)
    elif isinstance(wanted, inspect.UnionType):
        for each in wanted.types:
            yield from _alternatives(each)
    else:
        yield wanted


_parsed = lru_cache(maxsize=1)(tomllib.loads)
"""A file is read once to tell its format, and again to be used."""
_STRING_OR_COMMENT = re.compile(
    r""""{3}(?:[^"\\]|\\.|"(?!""))*+"{0,5}|'{3}(?:[^']|'(?!''))*+'{0,5}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(\.)(?:[\w \t-]++\.){{{MOST_DOTS}}}")
_LONG_NUMBER = re.compile(r"(\d)(?<![\d_]\d)[\d_]{400}")
_LONG_VALUE = re.compile(rf"(=)[^=]{{{3 * LONGEST_LIST},}}")
_KEY = re.compile(r"(=|\n[ \t]*\[\[?[ \t]*[A-Za-z])")
_HEADER = re.compile(r"\s*(\[\[?)([^\[\],#]+)\]\]?\s*(#|$)")
_LONG_STRING_OR_HEADER = re.compile(
    r"""(?s:("{3}|'{3}).*?\1)|^(?P<open>[ \t]*\[\[?)(?P<keys>[ \t]*[A-Za-z][\w. \t-]{0,200})(?=\]\]?[ \t\r]*(#|$))""",
    re.MULTILINE,
)
_ENTRY = re.compile(r"([^=#\[{]+)=")
_PLAIN_WORDS = (
    (r"Object missing required field `(.*)`", r'"\1" is missing'),
    (r"Invalid enum value", "cannot be"),
    (r" \| null", ""),
    (r"(?<=\w) \| (?=\w)", "` or `"),
    (r"`array` of length (\d+)", r"a list of \1"),
    (r"`array` of length >= (\d+)", r"a list of at least \1"),
    (r"`str` of length <= (\d+)", r"at most \1 characters"),
    ("`float`", "a number"),
    ("`int`", "a whole number"),
    ("`str`", "text"),
    ("`bool`", "true or false"),
    ("`array`", "a list"),
    ("`object`", "a table of keys"),
    (">= ", "of at least "),
    ("<= ", "of at most "),
    ("> ", "above "),
    ("^Expected", "expected"),
)
