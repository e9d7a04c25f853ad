"""One side's view of a battle: what fights, posts and dangers are worth to it."""

from functools import cached_property

from siege.ai.prospects import at_post, in_the_open, minds_bad_going
from siege.ai.routes import Routes
from siege.ai.stakes import stakes
from siege.ai.weights import Weights
from siege.battle.combat import resolve
from siege.battle.engagement import front_opponent, in_bad_going
from siege.battle.events import Captured, Lost, Outcome, Result
from siege.battle.forces import Element, Side
from siege.battle.odds import ROLLS, chances
from siege.battle.pips import in_command
from siege.battle.position import Approach, Position
from siege.battle.posts import approach_of, may_hold
from siege.battle.state import Battle, Fight
from siege.battle.sums import sums
from siege.table.measures import BW
from siege.works.posts import Kind

GIVES_WAY = (Outcome.RECOILS, Outcome.FLEES)
CAMP_ALARM = 5 * BW
"""Nobody leaves the line for the camp while the enemy is further from it than this."""


class Outlook:
    """Every worth is to `side`: what the enemy would gain is negative."""

    def __init__(self, battle: Battle, side: Side, weights: Weights) -> None:
        self.battle, self.position, self.side, self.weights = battle, battle.position, side, weights
        self.army, self.enemies = self.position.army(side), self.position.army(side.enemy)
        self.routes = Routes(self.position, side)
        worths, prizes = stakes(battle, weights)
        self.is_besieged = side is Side.DEFENDER and not self.position.ground.is_field
        self.prizes = [
            prize * weights.retake if self.is_besieged and hold.side is not side else prize
            for prize, hold in zip(prizes, self.position.holds, strict=True)
        ]
        left = battle.options.nightfall - battle.bound.number
        caution = weights.wariness if self.is_besieged else weights.caution * min(left / weights.dusk, 1)
        self.loss = [
            -worth * caution if element.side is side else worth
            for element, worth in zip(self.position.elements, worths, strict=True)
        ]
        """What it is worth that each element be lost."""
        self._menaces: dict[int, tuple[Element, Approach, float] | None] = {}
        self._strays: dict[int, list[Element]] = {}

    @cached_property
    def engaged(self) -> set[int]:
        return _engaged(self.position)

    @cached_property
    def quarry(self) -> list[Element]:
        """The enemies worth marching to meet. The besieged sally only at one that is within a move."""
        return [
            enemy
            for enemy in self.enemies
            if enemy.on_ground and (not self.is_besieged or self.routes.whereabouts(enemy)[1] is Approach.INSIDE)
        ]

    def strays(self, general: Element) -> list[Element]:
        """Those of a general's command that its orders do not reach."""
        if general.id not in self._strays:
            command = [e for e in self.army if e.command == general.command]
            self._strays[general.id] = [e for e in command if not in_command(self.position, general, e)]
        return self._strays[general.id]

    def sign(self, side: Side) -> int:
        return 1 if side is self.side else -1

    def charge(
        self, element: Element, enemy: Element, overlaps: int = 0, support: Element | None = None
    ) -> float | None:
        """That an element of either side start a fight on the ground. None if it may not."""
        prospect = in_the_open(element, enemy, overlaps, support)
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
        taken = (kills + drives) * self.prizes[post] - yields * self.weights.repulse
        slain = kills * self.loss[garrison.id] if garrison else 0
        return dies * self.loss[element.id] + slain + taken * self.sign(element.side)

    def fight(self, position: Position, fight: Fight, moved: tuple[int, ...]) -> float:
        """One round of a fight as it stands, with all that would follow from each result."""
        both = sums(position, fight)
        results = chances(both[0].factor, both[1].factor)
        return sum([rolls * self.result(position, fight, result, moved) for result, rolls in results]) / ROLLS

    def result(self, position: Position, fight: Fight, result: Result, moved: tuple[int, ...]) -> float:
        draft, (mine, theirs), _ = resolve(position, fight, result, moved)
        ground_won = ((theirs in GIVES_WAY) - (mine in GIVES_WAY)) * (fight.post is None or fight.shot)
        worth = ground_won * self.weights.recoil * self.sign(position.elements[fight.element].side)
        for event in draft.events:
            if isinstance(event, Lost):
                worth += self.loss[event.element]
            elif isinstance(event, Captured):
                worth += self.prizes[event.post] * self.sign(event.side)
        return worth

    def menace(self, post: int) -> tuple[Element, Approach, float] | None:
        """The enemy that a post has most to fear from, the side it would come from, and how near it is, up to 1."""
        if post not in self._menaces:
            target, found, most = self.position.posts[post], None, 0.0
            for enemy in self.enemies:
                moves = abs(self.position.centre(enemy) - target.centre) / enemy.troop.move.good
                nearness = self.weights.delay ** max(moves - 2, 0)
                if (danger := nearness * enemy.troop.against.foot) > most and may_hold(enemy, target):
                    approach = self._comes_from(enemy, post)
                    if approach:
                        found, most = (enemy, approach, nearness), danger
            far = found and abs(self.position.centre(found[0]) - target.centre) > CAMP_ALARM
            self._menaces[post] = None if far and target.kind is Kind.CAMP else found
        return self._menaces[post]

    def _comes_from(self, enemy: Element, post: int) -> Approach | None:
        if enemy.post is not None and post in self.position.neighbours(enemy.post):
            return Approach.ALONG
        approach = approach_of(self.position, enemy)
        if self.position.camp_side(post):
            return approach if approach is Approach.OUTSIDE else None
        return Approach.INSIDE if approach is Approach.ALONG else approach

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
        if self.storm(enemy, post, approach, element) is None:
            return 0.0
        saved = self._siege(enemy, post, approach, element) - self._siege(enemy, post, approach, None)
        bare = self.position.posts[post].kind is Kind.WALL and self.side is Side.ATTACKER
        return self.weights.garrison * (min(saved, saved * self.weights.bare_post) if bare else saved)

    def _siege(self, enemy: Element, post: int, approach: Approach, garrison: Element | None) -> float:
        """That an enemy attack a post again and again, until it is in or destroyed."""
        prospect = at_post(self.position, enemy, post, approach, garrison)
        if not prospect:
            return 0.0 if garrison else -self.prizes[post]
        unsettled = 1 - prospect.dies - prospect.kills - prospect.drives
        tries = (1 - unsettled**self.weights.persistence) / (1 - unsettled) if unsettled < 1 else 0
        return tries * (self.storm(enemy, post, approach, garrison) or 0.0)

    def risk(self, position: Position, element: Element) -> float:
        """Of one of ours standing where it does, alone or within the enemy's reach: 0 or less."""
        if not element.on_ground:
            return 0.0
        centre, weights = element.base.centre, self.weights
        near = [e for e in self._on_the_ground if abs(e.base.centre - centre) < e.troop.move.good + BW]
        if not near and not position.ground.is_field:
            return 0.0
        friends = sum([e.side is self.side and abs(e.base.centre - centre) < 1.2 * BW for e in position.on_ground]) - 1
        risk = weights.alone * self.loss[element.id] * (not friends and position.ground.is_field)
        if not near:
            return risk
        if minds_bad_going(element.code) and in_bad_going(position, element):
            risk += weights.mired * self.loss[element.id]
        engaged, approach = _engaged(position), position.approach(centre)
        free = [e for e in near if e.id not in engaged and position.approach(e.base.centre) is approach]
        if not free:
            return risk
        opponent = front_opponent(position, element)
        overlaps = min(max(len(free) - friends - (not opponent), 0), 2)
        worst = min([self.charge(foe, element, overlaps) or 0.0 for foe in ([opponent] if opponent else free)])
        return risk + weights.exposure * min(worst, 0.0)

    @cached_property
    def _on_the_ground(self) -> list[Element]:
        return [enemy for enemy in self.enemies if enemy.on_ground and not enemy.demoralised]


def _engaged(position: Position) -> set[int]:
    """The ids of all that are in close combat."""
    found = {element.id for contact in position.contacts for element in (contact.element, contact.enemy)}
    for element in position.elements:
        if element.attacking is not None:
            found.add(element.id)
            if garrison := position.garrisons.get(element.attacking):
                found.add(garrison.id)
    return found
