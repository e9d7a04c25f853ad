"""A campaign's position as a form to fill in: the tables of its file, and what each key may hold."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec
import tomlkit
from msgspec import Struct
from msgspec.structs import replace

from siege.campaign.cards import FAMILIES, LEADERS, PROVINCES, WARS
from siege.campaign.pieces import INTERCEPTION, ITALY
from siege.campaign.state import Campaign
from siege.files import campaign_format as form
from siege.files.campaigns import parse_campaign
from siege.files.campaigns_writing import campaign_text

Place = tuple[str | int, ...]
"""The keys and indices that lead to something in the file."""

KINDS = ("faction", "senator", "province", "war", "force")
_WORDS = {
    "italy": "the fight in Italy",
    "crushed": "a revolt was crushed this turn",
    "beaten": "wars beaten",
    "leaders": "enemy leaders in play",
    "term": "revenues left of his term",
    "legate": "ruled by legate",
    "funds": "State funds",
    "shipped": "its army is in Italy",
    "seconds": "secondary rebels",
    "blockade": "turns of blockade",
    "stalemate": "stalemate in Italy",
    "vatinian_law": "Vatinian Law",
    "in_italy": "in Italy",
}


class Entry(NamedTuple):
    """A number, a flag or some text; or, with `choices`, one of those, or a tuple of them."""

    place: Place
    label: str
    value: Any
    choices: tuple[str, ...] = ()


def form_of(campaign: Campaign) -> form.File:
    return msgspec.toml.decode(campaign_text(campaign), type=form.File)


def position_of(file: form.File) -> Campaign:
    """Raises `InputError`, with every cause if it is impossible."""
    return parse_campaign(tomlkit.dumps(msgspec.to_builtins(file)))


def empty_board() -> form.File:
    senators = form.Senator("Julius", "Julius", "Rebels"), form.Senator("Cornelius", "Cornelius")
    return form.File(name="Our board", faction=(form.Faction("Rebels"),), senator=senators)


def at(holder: Any, place: Place) -> Any:
    for key in place:
        holder = holder[key] if isinstance(key, int) else getattr(holder, key)
    return holder


def put(holder: Any, place: Place, value: Any) -> Any:
    """With None, an item of a list or a count by name is taken out."""
    if not place:
        return value
    key, rest = place[0], place[1:]
    if isinstance(holder, dict):
        return {name: count for name, count in (holder | {key: value}).items() if count}
    if isinstance(key, int):
        item = put(holder[key], rest, value)
        return (*holder[:key], *([] if item is None else [item]), *holder[key + 1 :])
    return replace(holder, **{key: put(getattr(holder, key), rest, value)})


def tables(file: form.File) -> dict[Place, str]:
    found: dict[Place, str] = {(): "The State and the rules", ("rome",): "Forces in Rome"}
    for kind in KINDS:
        for number, each in enumerate(getattr(file, kind)):
            found[kind, number] = f"Force against {each.against}" if kind == "force" else f"{kind.title()}: {each.name}"
    if file.revolt:
        found["revolt",] = "The revolt"
        if file.revolt.transit:
            found["revolt", "transit"] = "Rebels in transit"
    return found | {("events",): "Events", ("deck",): "The deck", ("next_deck",): "The next era's deck"}


def additions(file: form.File) -> dict[str, tuple[Place, Any]]:
    """By name, what can be added, and the table that it would become."""
    families = [each.family or each.name for each in file.senator]
    enemies = [*(war.name for war in file.war), ITALY, INTERCEPTION, *(each.name for each in file.province)]
    fresh: dict[str, list[Any]] = {
        "province": [form.Province(name=name) for name in PROVINCES if name not in [p.name for p in file.province]],
        "senator": [form.Senator(name, name) for name in FAMILIES if name not in families],
        "war": [form.War(name) for name in WARS if name not in [war.name for war in file.war]],
        "force": [form.Force(against=name) for name in enemies if name not in [f.against for f in file.force]],
        "faction": [form.Faction(f"Faction {len(file.faction) + 1}")],
    }
    found: dict[str, tuple[Place, Any]] = {
        f"A {kind}": ((kind, len(getattr(file, kind))), new[0]) for kind, new in fresh.items() if new
    }
    governors = {each.governor: each.name for each in file.province}
    rebels = sorted((each.name for each in file.senator if each.faction), key=lambda name: name not in governors)
    if not file.revolt and rebels:
        found["A revolt"] = ("revolt",), form.Revolt(leader=rebels[0])
    elif file.revolt and not file.revolt.transit and file.province:
        home = governors.get(file.revolt.leader, file.province[0].name)
        found["Rebels in transit"] = ("revolt", "transit"), form.Transit(province=home)
    return found


def added(file: form.File, place: Place, table: Any) -> form.File:
    if isinstance(place[-1], int):
        place, table = place[:-1], (*at(file, place[:-1]), table)
    changed: form.File = put(file, place, table)
    return changed


def can_go(place: Place) -> bool:
    return bool(place) and place[0] in (*KINDS, "revolt")


def _choices(file: form.File, place: Place, key: str) -> tuple[str, ...]:
    senators, provinces = [each.name for each in file.senator], [each.name for each in file.province]
    wars = [war.name for war in file.war]
    names: dict[Place, list[str]] = {("province",): list(PROVINCES), ("war",): list(WARS)}
    known: dict[str, list[str]] = {
        "name": names.get(place[:1], []),
        "family": list(FAMILIES),
        "faction": ["", *(each.name for each in file.faction)],
        "governor": ["", *senators],
        "commander": ["", *senators],
        "leader": senators,
        "seconds": senators,
        "ally_of": ["", *wars],
        "against": [*wars, *provinces, ITALY, INTERCEPTION],
        "province": provinces,
        "leaders": list(LEADERS),
        "beaten": list(WARS),
        "cards": [*WARS, *LEADERS],
        "veterans": [form.UNALIGNED, *senators],
        "armies": provinces,
    }
    return tuple(dict.fromkeys(known.get(key, ())))


def entries(file: form.File, place: Place) -> list[Entry]:
    """What is set most often comes first."""
    first = "name", "against", "leader", "province", "turn", "phase", "governor", "commander", "treasury", "unrest"
    table = at(file, place)
    keys = sorted(table.__struct_fields__, key=lambda key: (*first, key).index(key) + (key == "veterans"))
    return [entry for key in keys if place or key not in (*KINDS, "blurb") for entry in _entries(file, place, key)]


def _entries(file: form.File, place: Place, key: str) -> Iterator[Entry]:
    table, label, choices = at(file, place), _WORDS.get(key, key.replace("_", " ")), _choices(file, place, key)
    value = getattr(table, key)
    if isinstance(value, dict):
        for name in dict.fromkeys((*choices, *value)):
            words = "unaligned veterans" if name == form.UNALIGNED else f"{key} of {name}"
            yield Entry((*place, key, name), words, value.get(name, 0))
    elif isinstance(value, StrEnum):
        yield Entry((*place, key), label, value, tuple(type(value)))
    elif isinstance(table, form.Senator) and key in ("family", "military", "influence") and not value and value != 0:
        card = FAMILIES.get(table.family or table.name) or next(iter(FAMILIES.values()))
        yield Entry((*place, key), label, card.name if key == "family" else getattr(card, key), choices)
    elif value is not None and not isinstance(value, Struct):
        stray = (value,) if choices and isinstance(value, str) and value not in choices else ()
        yield Entry((*place, key), label, value, () if isinstance(value, int) else choices + stray)
