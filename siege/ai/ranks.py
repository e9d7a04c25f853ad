"""Setting elements down in tidy ranks, as near as the engine allows to where they are wanted."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from siege.battle.actions import Deploy
from siege.battle.deployment import STAND_OFF, vacancy
from siege.battle.forces import Element, Place
from siege.battle.play import apply
from siege.battle.state import Battle
from siege.battle.ways import is_on
from siege.game.terms import Refusal
from siege.table.bases import fronting
from siege.table.measures import BW, ranked
from siege.table.shapes import Point, dot

File = Sequence[Element]
"""Elements one behind another, from the front."""

STEP = BW / 2
TURNS = (1, 1j)
"""One element with no room to face the enemy may stand sideways."""


def _nudges(steps: int) -> list[Point]:
    """Shifts ahead (real) and to the left (imaginary), least first. Going back is less of a change than going aside."""
    grid = [complex(ahead, left) * STEP for ahead in range(-steps, steps + 1) for left in range(-steps, steps + 1)]
    return sorted(grid, key=lambda nudge: ranked(abs(nudge + STEP / 4) + abs(nudge.imag) / 4))


_NEAR, _ANYWHERE = _nudges(4), _nudges(60)


def ranked_up(files: Sequence[File], front: Point, facing: Point) -> Iterator[tuple[int, Place]]:
    for number, file in enumerate(files):
        point = front + facing * 1j * BW * ((len(files) - 1) / 2 - number)
        for element in file:
            yield element.id, fronting(point, facing, element.troop.depth)
            point -= facing * element.troop.depth


class Parade:
    """A deployment being built up. Whatever it holds, the engine has accepted."""

    def __init__(self, battle: Battle) -> None:
        """The side that is deploying starts with nothing on the table."""
        self.army = [replace(e, place=None) for e in battle.position.elements if e.side is battle.bound.side]
        self.battle = replace(battle, position=battle.position.with_elements(*self.army))
        self.places: dict[int, Place] = {}

    @property
    def deployment(self) -> Deploy:
        """With any that fitted in no rank wherever there is still room."""
        while spare := vacancy(self.battle.position, self.battle.bound.side):
            self.put(spare)
        return Deploy(tuple(sorted(self.places.items())))

    def put(self, *places: tuple[int, Place]) -> bool:
        outcome = apply(self.battle, Deploy(places))
        if isinstance(outcome, Refusal):
            return False
        self.battle = outcome[0]
        self.places.update(places)
        return True

    def form(self, files: Sequence[File], front: Point, facing: Point) -> None:
        """Files from left to right, about the middle of their front. A body that fits nowhere near is halved."""
        if not files:
            return
        if len(files) == len(files[0]) == 1:
            table = self.battle.position.ground.table
            spots = (front + nudge * facing for nudge in _ANYWHERE)
            on_table = (spot for spot in spots if 0 <= spot.real <= table.width and 0 <= spot.imag <= table.depth)
            if not any(self.put(*ranked_up(files, front + nudge * facing, facing)) for nudge in _NEAR):
                any(self.put(*ranked_up(files, spot, facing * turn)) for spot in on_table for turn in TURNS)
        elif not any(self.put(*ranked_up(files, front + nudge * facing, facing)) for nudge in _NEAR):
            if len(files) == 1:
                for element in files[0]:
                    self.form([[element]], front, facing)
                return
            half, left = len(files) // 2, facing * 1j * BW / 2
            self.form(files[:half], front + left * (len(files) - half), facing)
            self.form(files[half:], front - left * half, facing)

    def form_on_the_road(self, column: File, gate: Point, facing: Point) -> bool:
        """As far forward as is allowed."""
        return any(self.put(*places) for places in self.on_the_road(column, gate, facing))

    def on_the_road(self, column: File, gate: Point, facing: Point) -> Iterator[list[tuple[int, Place]]]:
        """Places for a column on the road to a gate, each further back than the last."""
        for road in self.battle.position.ground.roads:
            if is_on(road, gate):
                mark = road.track.locate(gate)[0]
                track = road.track if dot(road.track.pose(mark, BW).facing, facing) > 0 else road.track.reversed()
                for back in range(8):
                    mark = track.locate(gate)[0] - STAND_OFF - BW / 4 * (1 + 2 * back)
                    places: list[tuple[int, Place]] = []
                    for element in column:
                        places.append((element.id, track.pose(mark, element.troop.depth)))
                        mark -= element.troop.depth
                    yield places
