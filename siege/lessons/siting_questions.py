"""Questions about a layout: whether it is legal, and how its wall is cut."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from siege.lessons.questions import MOST_OPTIONS, Note, Question, card, numbers_round
from siege.rulebook import rule
from siege.table.measures import BW
from siege.table.surface import Table
from siege.table.terrain import TerrainKind
from siege.table.units import Scale
from siege.words.phrases import joined
from siege.words.placement import base_edge_words, form_words
from siege.works.forms import Circle, Rectangle
from siege.works.layout import BIG, STANDARD, Bastion, Feature, Layout, Route
from siege.works.placement import check
from siege.works.posts import Kind

_HILLS = ("Aventine", "Caelian", "Esquiline", "Quirinal")
LEGAL = "It is legal"

Sketch = Callable[[Random], Layout]
"""Draws a layout that may or may not be legal."""


def _sited(*centres: complex, big: bool = False) -> Layout:
    bastions = tuple(Bastion(name, Rectangle(centre)) for name, centre in zip(_HILLS, centres, strict=False))
    return Layout(table=BIG if big else STANDARD, bastions=bastions)


def _sound(chance: Random) -> tuple[complex, complex]:
    """A legal pair."""
    y = chance.randrange(500, 741, 20)
    return complex(chance.randrange(360, 601, 20), y), complex(chance.randrange(1800, 2041, 20), y)


def ends(chance: Random) -> Layout:
    west, east = _sound(chance)
    far = chance.choice((740, 760, 780, 840, 900))
    return chance.choice(
        (
            _sited(complex(far, west.imag), east),
            _sited(west, complex(east.real, far)),
            _sited(west, complex(east.real, 2400 - east.imag)),
            _sited(west, complex(chance.choice((2200, 2300, 2320)), east.imag)),
            _sited(complex(west.real, chance.choice((240, 280, 340))), east),
        )
    )


def middles(chance: Random) -> Layout:
    west, east = _sound(chance)
    shift, y = chance.choice((0, 10, 20, 40, 100)), west.imag * 1j
    apart = chance.choice((440, 460, 520))
    return chance.choice(
        (
            _sited(600 + y, 1800 + shift + y, 3000 + y, 4200 + y, big=True),
            _sited(600 + y, 2400 + y, 4200 + y, big=True),
            _sited(west, (west + east).real / 2 + chance.choice((900j, 1000j, 1120j, 1200j)), east),
            _sited(1200 - apart + y, 1200 + y, 1200 + apart + y),
        )
    )


def sizes(chance: Random) -> Layout:
    layout = _sited(500 + 660j, 1900 + 660j)
    size = chance.choice(((320, 320), (400, 200), (480, 200), (140, 200), (600, 600), (760, 720), (240, 400)))
    return layout.reformed(layout.refs[0], Rectangle(500 + 660j, size))


def roads(chance: Random) -> Layout:
    west, east = _sound(chance)
    middle, tight, flank = chance.randrange(1000, 1401, 20), west.real + 190, west.real - 280
    laid = chance.choice(([(middle, 2400)], [(middle, 1600)], [(tight, 2400)], [(middle, 2400), (flank, 2400)]))
    routes = tuple(Route(f"Road {n}", (complex(x, 0), complex(x, top))) for n, (x, top) in enumerate(laid, 1))
    return replace(_sited(west, east), roads=routes)


def woods(chance: Random) -> Layout:
    west, east = _sound(chance)
    y = chance.choice((200, west.imag + 260, west.imag + 700, west.imag + 1000))
    return replace(_sited(west, east), terrain=(Feature("The wood", Circle(complex(940, y), 280), TerrainKind.WOOD),))


SUSPECTS: dict[Sketch, tuple[str, ...]] = {
    ends: ("near-two-edges", "common-edge", "on-table", "city-room"),
    middles: ("bastion-count", "even-spacing", "own-half", "room-for-gate"),
    sizes: ("bastion-size", "near-two-edges", "city-room"),
    roads: ("road-per-pair", "road-across", "gate-fits"),
    woods: ("clear-ground", "near-two-edges", "road-across"),
}
"""The rules that each kind of sketch may break, or seem to."""


def legality(sketch: Sketch, chance: Random) -> Question | None:
    verdict, suspects = check(sketch(chance)), SUSPECTS[sketch]
    layout, broken = verdict.layout, list(dict.fromkeys(breach.rule for breach in verdict.breaches))
    if len(broken) > 1 or not set(broken) <= set(suspects):
        return None
    names = {suspect: f"It breaks “{rule(suspect).title}”" for suspect in suspects}
    answer = names[broken[0]] if broken else LEGAL
    innocent = chance.sample([name for name in names.values() if name != answer], MOST_OPTIONS - 1 - len(broken))
    shown = sorted([answer] * len(broken) + innocent)
    first = layout.bastions[0]
    size = f" The {first.name} is {form_words(first.form, Scale())}." if sketch is sizes else ""
    working = [Note(breach.message, breach.rule) for breach in verdict.breaches]
    return Question(
        verdict,
        f"The defender has laid out this {'**big**' if layout.is_big else 'standard'} table.{size}",
        "What is your ruling?",
        (LEGAL, *shown),
        answer,
        tuple(working) or (Note(f"Every rule is kept. {base_edge_words(verdict)}"), *card(*suspects)),
        tuple(Note(f"**{rule(note.rule).title}.** {note.words}", note.rule) for note in card(*suspects)),
    )


def sections(chance: Random) -> Question | None:
    width, margin = chance.choice((2400, 2800, 3400)), chance.randrange(200, 701, 20)
    verdict = check(replace(_sited(margin + 600j, width - margin + 600j), table=Table(width, STANDARD.depth)))
    if not verdict.legal:
        return None
    kinds = [post.kind for post in verdict.posts]
    first, gate = kinds.index(Kind.BASTION), kinds.index(Kind.GATE)
    lengths = [post.length for post in verdict.posts[first + 1 : gate]][::-1]
    count, each_side = 2 * len(lengths), sum(lengths)
    cuts = joined([f"{length:.0f} p" for length in lengths])
    return Question(
        verdict,
        f"The bastions are {2 * each_side + BW:.0f} p apart. The gate in the middle takes {BW:.0f} p, which leaves"
        f" **{each_side:.0f} p** of wall on each side of it.",
        "How many wall sections lie between the two bastions?",
        tuple(map(str, numbers_round(chance, count, 1))),
        str(count),
        (Note(f"Each side is cut into {cuts}, so there are {count} in all.", "wall-sections"),),
        card("wall-sections"),
    )
