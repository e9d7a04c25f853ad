"""One side's view of a battle: what fights, posts and dangers are worth to it."""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace

from siege.ai.prices import Prices, prices
from siege.ai.prospects import at_post, fights_in_pairs, in_the_open
from siege.ai.routes import Routes
from siege.ai.weights import Weights
from siege.battle.columns import follows
from siege.battle.combat import resolve
from siege.battle.draft import Draft
from siege.battle.engagement import nearby
from siege.battle.events import Captured, Lost, Outcome, Result
from siege.battle.forces import Element, Side
from siege.battle.odds import ROLLS, chances
from siege.battle.pips import in_command
from siege.battle.position import Approach, Position
from siege.battle.posts import approach_of, may_hold
from siege.battle.recoil import drive_down
from siege.battle.state import Battle, Fight
from siege.battle.sums import sums
from siege.battle.troops import Arm
from siege.table.bases import Aspect
from siege.table.measures import BW
from siege.table.shapes import Point
from siege.works.posts import Kind

GIVES_WAY = (Outcome.RECOILS, Outcome.FLEES)
CAMP_ALARM = 5 * BW
"""Nobody leaves the line for the camp while the enemy is further from it than this."""


P = ParamSpec("P")
T = TypeVar("T")


@lru_cache(maxsize=16)
def _notebook(situation: Hashable) -> dict[Hashable, Any]:
    return {}


def remembered(ask: Callable[Concatenate["Outlook", P], T]) -> Callable[Concatenate["Outlook", P], T]:
    """For an answer that does not depend on where our elements stand on the ground: it lasts from order to order."""

    @wraps(ask)
    def recall(outlook: "Outlook", /, *args: P.args, **_: P.kwargs) -> T:
        notes, key = outlook.notes, (ask, args)
        try:
            answer: T = notes[key]
        except KeyError:
            answer = notes[key] = ask(outlook, *args, **_)
        return answer

    return recall


class Outlook:
    """Every worth is to `side`: what the enemy would gain is negative."""

    def __init__(self, battle: Battle, side: Side, weights: Weights) -> None:
        self.battle, self.position, self.side, self.weights = battle, battle.position, side, weights
        self.army, self.enemies = self.position.army(side), self.position.army(side.enemy)
        self.is_besieged = side is Side.DEFENDER and not self.position.ground.is_field
        self.home = Approach.INSIDE if self.is_besieged else Approach.OUTSIDE
        position = self.position
        armies = [
            e if e.side is not side else (e.code, e.general, e.command, e.post, e.fate, e.demoralised)
            for e in position.elements
        ]
        score = battle.options, battle.post_losses, battle.bound.number, position.holds
        self.notes = _notebook((side, weights, score, position.impassable, *armies))
        self.routes = self._routes()
        self.loss, self.prizes, self._triumph, self._ruin = self._prices()
        """What it is worth that each element be lost, and that each post be won."""
        self.risks: dict[int, float] = {}
        """Of each of ours where it now stands, once asked."""
        self._seconds: dict[int, Element | None] = {}
        self._strays: dict[int, list[Element]] = {}

    @remembered
    def _routes(self) -> Routes:
        return Routes(self.position, self.side)

    @remembered
    def _prices(self) -> Prices:
        return prices(self.battle, self.side, self.weights)

    def at_most(self, worth: float) -> float:
        """Nothing is worth more than the battle."""
        return max(min(worth, self._triumph), self._ruin)

    @cached_property
    def engaged(self) -> frozenset[int]:
        return in_melee(self.position)

    @remembered
    def foes(self) -> list[tuple[Element, Point, Approach]]:
        """Each enemy, with its whereabouts."""
        return [(enemy, *self.routes.whereabouts(enemy)) for enemy in self.enemies]

    @cached_property
    def first_of_its_kind(self) -> dict[tuple[str, bool], int]:
        return {(element.code, element.general): element.id for element in reversed(self.army)}

    @cached_property
    def quarry(self) -> list[Element]:
        """The enemies worth marching to meet. The besieged sally only at one that is within a move."""
        return [
            enemy for enemy, _, side in self.foes() if enemy.on_ground and (not self.is_besieged or side is self.home)
        ]

    def second(self, element: Element) -> Element | None:
        """The friend that is next behind one on the ground, in file."""
        if element.id not in self._seconds:
            others = nearby(self.position, element, self.side) if element.on_ground else []
            self._seconds[element.id] = next((e for e in others if follows(self.position, e.base, element.base)), None)
        return self._seconds[element.id]

    @cached_property
    def pairs(self) -> dict[int, Element]:
        """By the id of each first rank, the second rank that it should keep."""
        found: dict[int, Element] = {}
        doubled = [e for e in self.army if e.on_ground and fights_in_pairs(e.code)]
        behind = {e.id: second for e in doubled if (second := self.second(e)) and second.arm is e.arm}
        ranks = [second.id for second in behind.values()]
        for head in doubled:
            first: Element | None = None if head.id in ranks else head
            while first and first.id not in found and (second := behind.get(first.id)):
                found[first.id], first = second, behind.get(second.id)
        return found

    @cached_property
    def paired(self) -> set[int]:
        return {*self.pairs, *(second.id for second in self.pairs.values())}

    def strays(self, general: Element) -> list[Element]:
        """Those of a general's command that its orders do not reach."""
        if general.id not in self._strays:
            command = [e for e in self.army if e.command == general.command]
            self._strays[general.id] = [e for e in command if not self._hears(general, e)]
        return self._strays[general.id]

    @remembered
    def _hears(self, general: Element, element: Element) -> bool:
        return in_command(self.position, general, element)

    def sign(self, side: Side) -> int:
        return 1 if side is self.side else -1

    def charge(
        self, element: Element, enemy: Element, overlaps: int = 0, support: Element | None = None, backed: bool = False
    ) -> float | None:
        """That an element of either side start a fight on the ground. None if it may not."""
        prospect = in_the_open(element, enemy, overlaps, support, backed)
        if not prospect:
            return None
        dies, yields, kills, drives = prospect
        ground_won = (drives - yields) * self.weights.recoil * self.sign(element.side)
        return dies * self.loss[element.id] + kills * self.loss[enemy.id] + ground_won

    def storm(self, element: Element, post: int, approach: Approach, garrison: Element | None) -> float | None:
        """That an element of either side attack a post with that garrison. None if it may not, or need not."""
        prospect = at_post(self.position, element, post, approach, garrison)
        if not prospect:
            return None
        dies, yields, kills, drives = prospect
        sign = self.sign(element.side)
        prize = self.prizes[post] * sign
        cleared = min(prize + (self.loss[garrison.id] if garrison else 0), self._triumph)
        return dies * self.loss[element.id] + kills * cleared + drives * prize - yields * self.weights.repulse * sign

    def fight(self, position: Position, fight: Fight, moved: tuple[int, ...], fought: int = 0) -> float:
        """A fight as it stands, with all that would follow from each result. `fought` rounds have gone before."""
        both = sums(position, fight)
        results = chances(both[0].factor, both[1].factor)
        return sum([rolls * self.result(position, fight, each, moved, fought) for each, rolls in results]) / ROLLS

    def result(
        self, position: Position, fight: Fight, result: Result, moved: tuple[int, ...], fought: int = 0
    ) -> float:
        draft, (mine, theirs), _ = resolve(position, fight, result, moved)
        ground_won = ((theirs in GIVES_WAY) - (mine in GIVES_WAY)) * (fight.post is None or fight.shot)
        worth = ground_won * self.weights.recoil * self.sign(position.elements[fight.element].side)
        for event in draft.events:
            if isinstance(event, Lost):
                worth += self.loss[event.element]
            elif isinstance(event, Captured):
                worth += self.prizes[event.post] * self.sign(event.side)
        if fought + 1 < self.weights.rounds and fight.opponent is not None and not fight.shot:
            one, other = draft[fight.element], draft[fight.opponent]
            if one.on_ground and other.on_ground and one.base.contacts(other.base) is Aspect.FRONT:
                worth += self.fight(draft.position, Fight(one.id, other.id), (), fought + 1)
        return self.at_most(worth)

    @remembered
    def menace(self, post: int) -> tuple[Element, Approach, float] | None:
        """The enemy that a post has most to fear from, the side it would come from, and how near it is, up to 1."""
        target, found, most = self.position.posts[post], None, 0.0
        for enemy, point, _ in self.foes():
            beside = enemy.post is not None and abs(enemy.post - post) == 1
            moves = 0 if beside else abs(point - target.centre) / enemy.troop.move.good
            nearness = self.weights.delay ** (moves - 2) if moves > 2 else 1.0
            danger = nearness * enemy.troop.against.foot + beside
            if danger > most and may_hold(enemy, target) and (approach := self._comes_from(enemy, post)):
                found, most = (enemy, approach, nearness), danger
        far = found and target.kind is Kind.CAMP and abs(self.position.centre(found[0]) - target.centre) > CAMP_ALARM
        return None if far else found

    def _comes_from(self, enemy: Element, post: int) -> Approach | None:
        if enemy.post is not None and post in self.position.neighbours(enemy.post):
            return Approach.ALONG
        approach = approach_of(self.position, enemy)
        if self.position.camp_side(post):
            return approach if approach is Approach.OUTSIDE else None
        return Approach.INSIDE if approach is Approach.ALONG else approach

    @remembered
    def guard(self, element: Element, post: int) -> float:
        """That one of ours be in a post, against its standing empty."""
        ours, menace = self.position.holds[post].side is self.side, self.menace(post)
        if not menace:
            return 0.0 if ours else self.prizes[post]
        enemy, approach, nearness = menace
        if ours:
            return nearness * self.cover(element, post, enemy, approach)
        return self.prizes[post] + nearness * self._siege(enemy, post, approach, element) * self.is_besieged

    def cover(self, element: Element, post: int, enemy: Element, approach: Approach) -> float:
        """What a garrison saves, if that enemy comes at its post."""
        if not may_hold(enemy, self.position.posts[post]) or enemy.arm is Arm.Art:
            return 0.0
        saved = self._siege(enemy, post, approach, element) - self._siege(enemy, post, approach, None)
        if self.position.posts[post].kind is Kind.WALL:
            if self.side is Side.ATTACKER:
                saved = min(saved, saved * self.weights.bare_post)
            elif self.weights.outflanked and approach is Approach.OUTSIDE:
                saved += self.weights.outflanked * self._along_the_wall(element, post, enemy) * self.loss[element.id]
        # A besieger is only passing through.
        in_full = saved < 0 and element.general and self.weights.looks_ahead and not self.weights.besieges
        return saved if in_full else self.weights.garrison * saved

    def _along_the_wall(self, garrison: Element, post: int, enemy: Element) -> float:
        """The chance that one attack from the next post would destroy it, were no friend in the way below."""
        prospect = at_post(self.position, enemy, post, Approach.ALONG, garrison)
        cleared = self.position.with_elements(*(replace(e, place=None) for e in self.army if e.on_ground))
        return prospect.kills + prospect.drives * is_trapped(cleared, garrison, post) if prospect else 0.0

    def _siege(self, enemy: Element, post: int, approach: Approach, garrison: Element | None) -> float:
        """That an enemy attack a post again and again, until it is in or destroyed."""
        prospect = at_post(self.position, enemy, post, approach, garrison)
        if not prospect:
            return 0.0 if garrison else -self.prizes[post]
        unsettled = 1 - prospect.dies - prospect.kills - prospect.drives
        tries = (1 - unsettled**self.weights.persistence) / (1 - unsettled) if unsettled < 1 else 0
        return tries * (self.storm(enemy, post, approach, garrison) or 0.0)


def in_melee(position: Position) -> frozenset[int]:
    """The ids of all that are in close combat."""
    found = {element.id for contact in position.contacts for element in (contact.element, contact.enemy)}
    for element in position.elements:
        if element.attacking is not None:
            found.add(element.id)
            if garrison := position.garrisons.get(element.attacking):
                found.add(garrison.id)
    return frozenset(found)


def is_trapped(position: Position, garrison: Element, post: int) -> bool:
    """Whether it would be destroyed, were it driven down from that wall."""
    draft = Draft(position.with_elements(replace(garrison, place=post)))
    drive_down(draft, draft[garrison.id], post)
    return draft[garrison.id].fate is not None
