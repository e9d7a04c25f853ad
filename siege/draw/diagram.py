"""A diagram of the rulebook. Every figure and verdict written on it is the engine's."""

from functools import lru_cache

from msgspec.structs import replace
from pygame import Rect, Surface

from siege.battle.actions import Advance, Move
from siege.battle.events import Fought, Lost, Moved
from siege.battle.forces import Element, Side
from siege.battle.groups import stages
from siege.battle.position import Position
from siege.battle.shooting import arc
from siege.battle.zones import threat_zone
from siege.draw import marks
from siege.draw.camera import Camera
from siege.draw.palette import BACKDROP, GOLD, ILLEGAL, INK, LEGAL, LIVERY, PAPER, REACH, THREAT, Colour, liveried
from siege.draw.plan import paint_layout
from siege.draw.plan_marks import PlanMarks
from siege.draw.scene import Scene, footprint, pose_of
from siege.game.terms import Refusal
from siege.reference.diagrams import Diagram, diagrams
from siege.reference.staging import Staged, Tried, Weighed, staged, verdict_on
from siege.table.shapes import Point
from siege.words.phrases import counted
from siege.works.measures import measures
from siege.works.posts import Kind

SHAPE = 2.5
"""A diagram's width, in heights."""


@liveried
@lru_cache(maxsize=8)
def diagram_picture(name: str, width: int) -> Surface:
    """Where dice are rolled it has two halves: before and after. The surface is shared: do not draw on it."""
    diagram, size = diagrams()[name], round(width / 50)
    surface = Surface((width, round(width / SHAPE)), depth=32)
    surface.fill(BACKDROP)
    if diagram.bastions:
        _layout(surface, diagram, size)
        return surface
    shown, whole = staged(diagram), surface.get_rect()
    half = Rect(0, 0, width // 2 - 2, whole.h)
    camera = Camera(shown.position.ground.table, half if shown.after else whole, *_view(diagram, width))
    _before(Panel(surface, camera, shown.position, size), diagram, shown)
    if shown.after:
        _after(Panel(surface, replace(camera, viewport=half.move(width - half.w, 0)), shown.after, size), shown)
    return surface


def _view(diagram: Diagram, width: int) -> tuple[Point, float]:
    return complex(*diagram.view[:2]), width / diagram.view[2]


def _layout(surface: Surface, diagram: Diagram, size: int) -> None:
    verdict = verdict_on(diagram)
    camera = Camera(verdict.layout.table, surface.get_rect(), *_view(diagram, surface.width))
    paint_layout(surface, camera, verdict)
    notes = PlanMarks(surface, camera, verdict, size)
    notes.breaches(numbered=False)
    sections = [post for post in verdict.posts if diagram.sections and post.kind is Kind.WALL]
    for post in sections:
        notes.label(post.centre, f"{post.length:.0f} p", INK, GOLD, lower=-1)
    # A flank wall's tape would only repeat its length.
    notes.tapes([tape for tape in measures(verdict) if not any(abs(tape.value - p.length) < 1 for p in sections)])
    notes.letter()


class Panel:
    """One position, with its ground painted."""

    def __init__(self, surface: Surface, camera: Camera, position: Position, size: int) -> None:
        self.surface, self.camera, self.position, self.size = surface, camera, position, size
        self.scene = Scene()
        self.scene.size = size / 12
        self.scene.draw_ground(surface, camera, position)

    def elements(self) -> None:
        self.scene.draw_elements(self.surface, self.camera, self.position)

    def zone(self, corners: tuple[Point, ...], colour: Colour) -> None:
        marks.area(self.surface, self.camera, corners, colour, 90)
        marks.dashed(self.surface, self.camera, corners, colour, self.size / 6, self.size * 0.7, closed=True)

    def arrow(self, start: Point, end: Point, colour: Colour) -> None:
        shadow = (1 - 1j) * self.size / 8 / self.camera.scale
        marks.arrow(self.surface, self.camera, (start + shadow, end + shadow), INK, self.size / 4)
        marks.arrow(self.surface, self.camera, (start, end), colour, self.size / 4)

    def beside(self, element: Element, text: str, colour: Colour, ground: Colour) -> None:
        """To the west, east or north of it: the first that hides no other element."""
        base, camera = footprint(self.position, element), self.camera
        pill = complex(*marks.pill(text, colour, ground, self.size).size) / camera.scale
        gap = 0.4 * self.size / camera.scale
        spots = (
            complex(base.west - gap - pill.real / 2, base.centre.imag),
            complex(base.east + gap + pill.real / 2, base.centre.imag),
            complex(base.centre.real, base.north + gap + pill.imag),
        )
        others = [footprint(self.position, other) for other in self.position.elements if other.place is not None]
        clear = (at for at in spots if not any(other.holds(at, pill.imag / 2) for other in others))
        marks.label(self.surface, camera, next(clear, spots[0]), text, colour, ground, self.size)

    def title(self, text: str) -> None:
        sprite = marks.pill(text, PAPER, INK, self.size)
        self.surface.blit(sprite, self.camera.viewport.move(self.size // 2, self.size // 2))


def _before(panel: Panel, diagram: Diagram, shown: Staged) -> None:
    position = shown.position
    for name in diagram.zones:
        panel.zone(threat_zone(position, position.elements[shown.ids[name]]).corners, THREAT)
    for shooter in shown.shots:
        panel.zone(arc(position.elements[shooter]).corners, REACH)
    panel.elements()
    for shooter, fights in shown.shots.items():
        for target in (fight.opponent for fight in fights if fight.opponent is not None):
            panel.arrow(position.centre(position.elements[shooter]), position.centre(position.elements[target]), LEGAL)
    for tried in shown.tried:
        _attempt(panel, tried)
    for weighed in shown.weighed:
        _sums(panel, weighed)


def _ends(position: Position, tried: Tried) -> list[Element]:
    """Where the order would have left them, legal or not."""
    order = tried.order
    if isinstance(order, Move):
        return [replace(position.elements[order.element], place=order.to)]
    assert isinstance(order, Advance)
    members = [position.elements[id] for id in order.elements]
    bases = stages([member.base for member in members], order.legs[0])[-1]
    return [replace(member, place=base.pose) for member, base in zip(members, bases, strict=True)]


def _attempt(panel: Panel, tried: Tried) -> None:
    position, answer = panel.position, tried.answer
    colour = ILLEGAL if isinstance(answer, Refusal) else LEGAL
    ends = _ends(position, tried)
    for end in ends:
        panel.scene.draw_element(panel.surface, panel.camera, end, pose_of(position, end), 190, colour, code=False)
    for end in ends:
        panel.arrow(position.centre(position.elements[end.id]), position.centre(end), colour)
    if isinstance(answer, Refusal):
        panel.beside(ends[0], "Not allowed", PAPER, ILLEGAL)
    else:
        panel.beside(ends[0], counted(answer.pips, "PIP"), INK, LEGAL)


def _sums(panel: Panel, weighed: Weighed) -> None:
    position, fight = panel.position, weighed.fight
    own = position.elements[weighed.element]
    other = fight.opponent if fight.element == own.id else fight.element
    # An empty post has its sum where a garrison would stand.
    enemy = Element(0, Side.DEFENDER, 0, own.code, place=fight.post) if other is None else position.elements[other]
    for element, total in zip((own, enemy), weighed.sums, strict=True):
        first, *rest = (modifier.value for modifier in total.modifiers)
        working = "".join(f" {'−' if value < 0 else '+'} {abs(value)}" for value in rest)
        livery = LIVERY[element.side]
        panel.beside(
            element, f"{first}{working} = {total.factor}" if rest else str(first), livery.letters, livery.badge
        )


def _after(panel: Panel, shown: Staged) -> None:
    before, position = shown.position, panel.position
    panel.elements()
    last = {event.element: event for event in shown.events if isinstance(event, Moved | Lost)}
    for id, event in last.items():
        if isinstance(event, Moved):
            panel.beside(position.elements[id], event.how.replace("-", " "), INK, GOLD)
        elif event.place not in position.garrisons:
            lost = before.elements[id]
            panel.scene.draw_element(panel.surface, panel.camera, lost, pose_of(before, lost), 120, ILLEGAL, code=False)
            panel.beside(lost, event.fate, PAPER, ILLEGAL)
    fought = next(event for event in shown.events if isinstance(event, Fought))
    totals = (f"{total.factor} + {die}" for total, die in zip(fought.sums, fought.dice, strict=True))
    panel.title(f"With the dice: {' against '.join(totals)}")
