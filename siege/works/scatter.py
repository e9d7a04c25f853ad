"""Random legal layouts."""

from random import Random

from msgspec.structs import replace

from siege.table.measures import BW
from siege.table.shapes import Point, heading
from siege.table.surface import Edge, Table
from siege.table.terrain import TerrainKind
from siege.works.bastion_rules import least_bastions, size_faults
from siege.works.forms import Circle, Form, Outline, Rectangle, separation
from siege.works.layout import STANDARD, Bastion, Feature, Layout, Route, along, side_edges
from siege.works.placement import check, is_legal
from siege.works.roads import road_through
from siege.works.settling import evened, space_evenly
from siege.works.survey import NEAR
from siege.works.wall import Gate

_HILLS = ("Aventine", "Caelian", "Capitoline", "Esquiline", "Palatine", "Quirinal", "Viminal", "Oppian", "Cispian")
_VIAE = ("Appia", "Aurelia", "Flaminia", "Latina", "Nomentana", "Ostiensis", "Salaria", "Tiburtina")


def random_layout(seed: int, table: Table = STANDARD) -> Layout:
    """Always legal, and always the same for one seed."""
    return scattered(Layout(f"Random layout {seed}", table), seed)


def scattered(like: Layout, seed: int) -> Layout:
    """A random legal layout with that one's name, table and options."""
    chance, table = Random(seed), like.table
    empty = replace(like, bastions=(), roads=(), terrain=())
    base = chance.choice(empty.base_edges)
    count = least_bastions(empty) + (chance.random() < 0.15)
    while not is_legal(layout := replace(empty, bastions=_bastions(chance, table, base, count))):
        # Centres are rounded to whole paces, which is too coarse for so fine a tolerance.
        if like.spacing_tolerance < 2 and is_legal(layout := space_evenly(layout)):
            break
    if chance.random() < 0.5:
        layout = _with_roads(chance, layout)
    for _ in range(chance.choice((0, 0, 2, 4, 6)) * count // 2):
        piece = _terrain(chance, layout, base)
        apart = all(separation(piece.form, other.form)[0] > BW / 2 for other in layout.terrain)
        if apart and is_legal(richer := layout.added(piece)):
            layout = richer
    return layout


def random_form(chance: Random) -> Form:
    """A bastion of a legal size, centred on the origin."""
    while True:
        width, style = chance.randrange(200, 381, 20), chance.random()
        form: Form = Rectangle(0j, (width * chance.choice((1, 1, 1.25, 1.5)), width))
        if style < 0.2:
            form = Circle(0j, width + 40)
        elif style < 0.45:
            sides = chance.randint(3, 8)
            corners = [heading(360 * (n + chance.uniform(-0.2, 0.2)) / sides) * width * 0.65 for n in range(sides)]
            form = Outline.through(corners, convex=True).at(0j)
        if not size_faults(form):
            return form.turned(chance.choice((0, chance.randrange(360))))


def _place(table: Table, base: Edge, across: float, deep: float) -> Point:
    """So far from the first side edge, and so far from the base edge."""
    return table.middle(base) + along(base) * (across - table.length(base) / 2) + base.inward * deep


def _bastions(chance: Random, table: Table, base: Edge, count: int) -> tuple[Bastion, ...]:
    forms = [random_form(chance) for _ in range(count)]
    first, last = (chance.uniform(120, NEAR + 100) for _ in range(2))
    for n, form in enumerate(forms):
        deep = chance.uniform(2 * BW, NEAR + (BW if n in (0, count - 1) else 2.5 * BW))
        forms[n] = form.at(_place(table, base, table.length(base) - last if n else first, deep))
    forms = [form.at(complex(round(form.centre.real), round(form.centre.imag))) for form in evened(forms, along(base))]
    chance.shuffle(forms)
    return tuple(map(Bastion, chance.sample(_HILLS, count), forms))


def _with_roads(chance: Random, layout: Layout) -> Layout:
    """Gates away from the middle of their stretches, if that comes out legal."""
    wall = check(layout).survey.wall
    assert wall
    roads = []
    for gate, name in zip(wall.gates, chance.sample(_VIAE, len(wall.gates)), strict=True):
        points = road_through(wall, Gate(gate.run, gate.mark * chance.uniform(0.5, 1.5), None))
        roads.append(Route(f"Via {name}", points[:: chance.choice((1, -1))]))
    return listed if is_legal(listed := replace(layout, roads=tuple(roads))) else layout


def _terrain(chance: Random, layout: Layout, base: Edge) -> Feature:
    table, kind = layout.table, chance.choice(list(TerrainKind))
    name = layout.fresh_name(kind.replace("-", " ").capitalize())
    if kind is TerrainKind.WATERWAY:
        side = chance.choice(side_edges(base))
        shore = [(0.0, 0.0), *((chance.uniform(70, 130), n / 6) for n in range(7)), (0.0, 1.0)]
        start = table.middle(side) - base.inward * (table.across(base) / 2)
        bank = [start + side.inward * width + base.inward * table.across(base) * share for width, share in shore]
        return Feature(name, Outline.through(bank), kind)
    centre = _place(
        table, base, chance.uniform(320, table.length(base) - 320), table.across(base) * chance.uniform(0.45, 0.7)
    )
    blob = [heading(36 * n) * chance.uniform(200, 260) for n in range(10)]
    form = Outline.through([complex(point.real, point.imag * 0.7) for point in blob])
    return Feature(name, form.turned(chance.randrange(180)).at(centre), kind)
