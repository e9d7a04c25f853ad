"""What each element and each post is worth, found by asking what its loss would count toward defeat."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from siege.ai.weights import Weights
from siege.battle.forces import Element, Fate, Side
from siege.battle.position import Hold
from siege.battle.state import Battle, Bound
from siege.battle.victory import losses, losses_to_defeat, post_losses_after_bound, strongpoints
from siege.works.posts import Kind


class Stakes(NamedTuple):
    """By element's id, and by post."""

    elements: tuple[float, ...]
    posts: tuple[float, ...]
    at_bay: bool
    """Whether one more loss would break the command of the defender's commander in chief."""
    lives: dict[Side, int]
    """How many more losses would beat that command, on each side."""
    vigour: dict[Side, float]
    """The same, as a share of those that it began with."""
    can_yield: bool
    """Whether it would stand unbroken, however many bastions and gates the attacker held."""


@dataclass(frozen=True)
class _Score:
    """A battle, equal to any other that differs only in where the elements stand."""

    key: Hashable
    battle: Battle = field(compare=False)


def stakes(battle: Battle, weights: Weights) -> Stakes:
    position = battle.position
    roll = tuple([(e.side, e.command, e.code, e.general, e.fate, e.demoralised) for e in position.elements])
    kinds = tuple([post.kind for post in position.posts])
    return _stakes(_Score((roll, kinds, position.holds, battle.options, battle.post_losses), battle), weights)


@lru_cache(maxsize=1024)
def _stakes(score: _Score, weights: Weights) -> Stakes:
    battle = score.battle
    elements = battle.position.elements
    kinds = [(e.side, e.command, e.arm, e.general, e.fate, e.demoralised) for e in elements]
    worths = {kind: _element_stake(battle, e, weights) for kind, e in dict(zip(kinds, elements, strict=True)).items()}
    counts = {side: losses(battle, side) for side in Side}
    lives = {side: losses_to_defeat(battle, side) for side in Side}
    # Two bounds are enough to tell a cost that is paid once from one that mounts.
    yielded = _after_a_bound(_after_a_bound(battle, strongpoints(battle.position), Side.ATTACKER), [], Side.ATTACKER)
    return Stakes(
        tuple(worths[kind] for kind in kinds),
        tuple(_post_stake(battle, post, weights) for post in range(len(battle.position.posts))),
        counts[Side.DEFENDER].total + 1 >= counts[Side.DEFENDER].limit,
        lives,
        {side: lives[side] / max(counts[side].limit, 1) for side in Side},
        not losses(yielded, Side.DEFENDER).is_broken,
    )


def _after_a_bound(battle: Battle, posts: list[int], holder: Side) -> Battle:
    """Of the attacker's, at the end of which that side held those posts."""
    position = battle.position
    for post in posts:
        position = position.with_hold(post, Hold(holder))
    held = replace(battle, position=position, bound=Bound(1, Side.ATTACKER))
    return replace(held, post_losses=post_losses_after_bound(held))


def _element_stake(battle: Battle, element: Element, weights: Weights) -> float:
    if element.demoralised:
        return weights.demoralised
    without = replace(battle, position=battle.position.with_elements(replace(element, fate=Fate.DESTROYED)))
    before, after = (losses(each, element.side, element.command) for each in (battle, without))
    if element.general:
        return max(before.limit - before.total, 1) + weights.general
    return max(after.total - before.total, weights.demoralised)


def _post_stake(battle: Battle, post: int, weights: Weights) -> float:
    position = battle.position
    if position.posts[post].kind is Kind.WALL:
        return weights.foothold
    owner = position.camp_side(post) or Side.DEFENDER

    def counted(holder: Side) -> int:
        held = _after_a_bound(battle, [post], holder)
        return sum(losses(held, owner, command).total for command in range(len(battle.army(owner).commands)))

    others = [number for number in strongpoints(position) if number != post]
    last = not position.camp_side(post) and all(position.holds[number].side is Side.ATTACKER for number in others)
    return counted(owner.enemy) - counted(owner) + (weights.last_stand if last else weights.strongpoint)
