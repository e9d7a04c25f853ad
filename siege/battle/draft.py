"""A position being changed, with the events that tell of it."""

from msgspec.structs import replace

from siege.battle.events import Attacked, Captured, CiviliansLost, Event, How, Lost, Moved
from siege.battle.forces import Element, Fate, Place, Side
from siege.battle.position import Hold, Position
from siege.table.shapes import Line


class Draft:
    """It checks nothing: whoever changes it has already asked the rules."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.events: list[Event] = []

    def __getitem__(self, element: int) -> Element:
        return self.position.elements[element]

    def move(self, element: int, how: How, to: Place, via: Line = (), gate: int | None = None) -> None:
        before = self[element]
        assert before.place is not None
        self.position = self.position.with_elements(replace(before, place=to, attacking=None))
        self.events.append(Moved(element, how, before.place, to, via, gate))
        if isinstance(to, int):
            self.capture(to, before.side)

    def capture(self, post: int, side: Side) -> None:
        """Those who were storming a post stop when it changes hands."""
        if self.position.holds[post].side is not side:
            stopped = [replace(element, attacking=None) for element in self.position.assailants(post)]
            self.position = self.position.with_hold(post, Hold(side, taken=True)).with_elements(*stopped)
            self.events.append(Captured(post, side))

    def attack(self, element: int, post: int) -> None:
        self.position = self.position.with_elements(replace(self[element], attacking=post))
        self.events.append(Attacked(element, post))

    def stop_attacking(self, element: int) -> None:
        self.position = self.position.with_elements(replace(self[element], attacking=None))

    def lose(self, element: int, rule: str, fate: Fate = Fate.DESTROYED) -> None:
        before = self[element]
        assert before.place is not None
        self.position = self.position.with_elements(replace(before, place=None, attacking=None, fate=fate))
        self.events.append(Lost(element, before.place, fate, rule))

    def lose_civilians(self, post: int, surrendered: bool) -> None:
        self.position = self.position.with_hold(post, replace(self.position.holds[post], civilians=False))
        self.events.append(CiviliansLost(post, surrendered))
