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
from siege.battle.victory import losses, post_losses_after_bound, strongpoints
from siege.works.posts import Kind


class Stakes(NamedTuple):
    """By element's id, and by post."""

    elements: tuple[float, ...]
    posts: tuple[float, ...]
    at_bay: bool
    """Whether one more loss would break the command of the defender's commander in chief."""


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
    return Stakes(
        tuple(worths[kind] for kind in kinds),
        tuple(_post_stake(battle, post, weights) for post in range(len(battle.position.posts))),
        (count := losses(battle, Side.DEFENDER)).total + 1 >= count.limit,
    )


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
        held = replace(battle, position=position.with_hold(post, Hold(holder)), bound=Bound(1, Side.ATTACKER))
        held = replace(held, post_losses=post_losses_after_bound(held))
        return sum(losses(held, owner, command).total for command in range(len(battle.army(owner).commands)))

    others = [number for number in strongpoints(position) if number != post]
    last = not position.camp_side(post) and all(position.holds[number].side is Side.ATTACKER for number in others)
    return counted(owner.enemy) - counted(owner) + (weights.last_stand if last else weights.strongpoint)
