"""What one side could do on the ground in its next bound: the blows open to it, and the PIPs that they need."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from siege.ai.outlook import GIVES_WAY, Outlook
from siege.ai.prospects import Fighter, exchange, street_fight
from siege.ai.reach import (
    LEFT,
    RIGHT,
    Mover,
    Step,
    fatal_to,
    is_near,
    movers_of,
    spots_about,
    steps_to,
)
from siege.battle.engagement import in_bad_going, nearby, rear_support
from siege.battle.events import Outcome
from siege.battle.forces import Element, Side
from siege.battle.position import Position
from siege.battle.ways import crosses_bad_going
from siege.game.dice import FACES
from siege.table.bases import Aspect, same_way
from siege.table.measures import BW

ABOUT = 2.5 * BW
"""What stands further than this from an element, and cannot attack it, is taken to make no difference to it."""


class Blow(NamedTuple):
    """`worth` is to the side that strikes. The first step is of the element that fights; the rest help it."""

    worth: float
    target: Element
    steps: tuple[Step, ...]

    @property
    def parties(self) -> tuple[int, ...]:
        return self.target.id, *(step.element.id for step in self.steps)


Spent = dict[int, dict[Hashable, int]]
"""By command, the PIPs of each march."""


class Reckoner:
    """Of the blows by one command of ours, and at it.

    It is for the positions that one decision could lead to. They differ little, so it remembers each element's dangers.
    """

    def __init__(self, outlook: Outlook, command: int) -> None:
        self._outlook, self._command = outlook, command
        self._known: dict[Hashable, list[Blow]] = {}
        self._hollow: set[tuple[int, ...]] = set()

    def pass_over_the_present(self) -> None:
        """A blow of ours that could be struck now is no threat for later, or an element would stand and admire it."""
        outlook = self._outlook
        open_now = self._open_to(outlook.position, outlook.side)
        self._hollow = {blow.parties for blow in open_now if set(blow.parties).isdisjoint(outlook.battle.bound.moved)}

    def blows(self, position: Position, side: Side, survival: Mapping[int, float]) -> list[Blow]:
        """At most one against each enemy, best first, each worth as much less as there may not be the PIPs for it.

        `survival` is the chance that an element lives through the fights of this bound.
        """
        left = [
            blow._replace(
                worth=blow.worth * survival.get(blow.target.id, 1) * survival.get(blow.steps[0].element.id, 1)
            )
            for blow in self._open_to(position, side)
            if not self._hollow or blow.parties not in self._hollow
        ]
        # Those that it must pass over count a little, or two in the same danger would each leave it to the other to go.
        spread = self._outlook.weights.spread
        passed_over = [blow._replace(worth=spread * _expected(blow, {})) for blow in left if spread]
        found = {blow.target.id: blow for blow in sorted(passed_over, key=lambda blow: blow.worth)}
        spent: Spent = {}
        while (best := max(left, key=lambda blow: _expected(blow, spent), default=None)) and _expected(best, spent):
            found[best.target.id] = best._replace(worth=_expected(best, spent))
            spent[best.steps[0].element.command] = _with(best, spent)
            busy = [step.element.id for step in best.steps]
            left = [b for b in left if b.target.id != best.target.id and all(s.element.id not in busy for s in b.steps)]
        return sorted(found.values(), key=lambda blow: -blow.worth)

    def peril(self, position: Position, element: Element) -> float:
        """The best blow against one element, were the enemy to think of nothing else."""
        if not element.on_ground:
            return 0.0
        movers = self._movers(position, element.side.enemy)
        return max([_expected(blow, {}) for blow in self._against(position, element, movers)], default=0.0)

    def _open_to(self, position: Position, side: Side) -> list[Blow]:
        movers, targets = self._movers(position, side), self._in_question(position, side.enemy)
        return [blow for target in targets if target.on_ground for blow in self._against(position, target, movers)]

    def _in_question(self, position: Position, side: Side) -> list[Element]:
        return [e for e in position.army(side) if side is not self._outlook.side or e.command == self._command]

    def _movers(self, position: Position, side: Side) -> list[Mover]:
        return list(movers_of(position, self._outlook.routes, self._in_question(position, side)))

    def _against(self, position: Position, target: Element, movers: list[Mover]) -> list[Blow]:
        centre, here = self._outlook.routes.whereabouts(target)
        near = [mover for mover in movers if mover.approach is here and is_near(position, mover, centre)]
        if not near:
            return []
        about = [e for side in position.centres.values() for spot, e in side if abs(spot - centre) < ABOUT]
        key = target, *near, *about
        if key not in self._known:
            self._known[key] = [blow for blow in _blows(self._outlook, position, target, near) if blow.worth > 0]
        return self._known[key]


def _with(blow: Blow, spent: Spent) -> dict[Hashable, int]:
    return spent.get(blow.steps[0].element.command, {}) | {step.march: step.pips for step in blow.steps}


def _expected(blow: Blow, spent: Spent) -> float:
    pips = max(sum(_with(blow, spent).values()), 1)
    return round(blow.worth * len(FACES[pips - 1 :]) / len(FACES), 6)


class _Help(NamedTuple):
    """Any one of `steps` would hold off a neighbour of the target's, or else overlap it or fall on its flank."""

    steps: list[Step]
    holds_off: bool = False
    pins: bool = False


class _Melee(NamedTuple):
    """How a fight would stand, whoever began it. `cover` is how many of the target's neighbours overlap that one."""

    target: Element
    aspect: Aspect
    cover: int
    overlaps: int
    fatal: tuple[Outcome, ...]
    """What would be the end of the target, besides being destroyed."""


def _blows(outlook: Outlook, position: Position, target: Element, near: list[Mover]) -> Iterator[Blow]:
    """On each edge, by each of the two best that can get there: alone, and with more and more help."""
    able = {aspect: steps for aspect in Aspect if (steps := steps_to(position, target, aspect, near))}
    friends = nearby(position, target, target.side)
    for aspect, steps in able.items():
        wings = _wings(position, target, friends, near) if aspect is Aspect.FRONT else []
        flanks = [step for other in able if other not in (aspect, Aspect.FRONT) for step in able[other]]
        fatal = fatal_to(position, target, aspect, friends)
        alone = _Melee(target, aspect, sum(wing.holds_off for wing in wings), 0, fatal)
        blows = [Blow(_worth(outlook, position, step.element, alone), target, (step,)) for step in steps]
        for blow in sorted(blows, key=lambda blow: -round(blow.worth, 6))[:2]:
            yield blow
            lead, team, melee = blow.steps[0], blow.steps, alone
            for others, holds_off, pins in _cheapest_first(lead, wings, flanks):
                step = next((s for s in others if all(s.element is not t.element for t in team)), None)
                if step and melee.overlaps < 2:
                    team, fatal = (*team, step), GIVES_WAY if pins else melee.fatal
                    melee = _Melee(target, aspect, melee.cover - holds_off, melee.overlaps + (not holds_off), fatal)
                    yield Blow(_worth(outlook, position, lead.element, melee), target, team)


def _wings(position: Position, target: Element, friends: list[Element], near: list[Mover]) -> list[_Help]:
    base = target.base
    in_line = [friend.base.front for friend in friends if same_way(friend.base.facing, base.facing)]
    return [
        _Help(
            steps_to(position, target, turn, near),
            holds_off=any(abs(base.front + base.facing * turn * BW - front) < 1 for front in in_line),
        )
        for turn in (LEFT, RIGHT)
    ]


def _cheapest_first(lead: Step, wings: list[_Help], flanks: list[Step]) -> list[_Help]:
    """What comes with the leader's own move, then a flank, then the other overlaps."""
    free = [wing._replace(steps=[s for s in wing.steps if s.march == lead.march or not s.pips]) for wing in wings]
    dear = [wing for wing, given in zip(wings, free, strict=True) if not given.steps]
    return [*free, _Help(flanks, pins=True), *dear]


def _worth(outlook: Outlook, position: Position, lead: Element, melee: _Melee) -> float:
    target = melee.target
    support = rear_support(position, target, lead.troop) if melee.aspect is not Aspect.REAR else None
    friends = nearby(position, lead, lead.side) if lead.on_ground else []
    second = next((friend.code for friend in friends if friend.base.is_behind(lead.base)), None)
    mired = crosses_bad_going(position, (), (spots_about(target.base)[melee.aspect],))
    fight = street_fight if outlook.weights.besieges and lead.side is outlook.side else exchange
    dies, kills = fight(
        Fighter(lead.code, lead.general, mired, second, melee.cover),
        Fighter(
            target.code,
            target.general,
            in_bad_going(position, target),
            support.supporter.code if support else None,
            melee.overlaps,
        ),
        melee.fatal,
    )
    slain = outlook.loss[target.id] + (outlook.loss[support.supporter.id] if support and support.shares_fate else 0)
    if target.general and target.side is outlook.side:
        slain *= outlook.weights.wariness
    return outlook.sign(lead.side) * (dies * outlook.loss[lead.id] + kills * outlook.at_most(slain))
