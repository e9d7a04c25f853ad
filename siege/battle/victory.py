"""Counting losses, and deciding when it is over."""

from math import ceil

from msgspec import Struct

from siege.battle.forces import Side
from siege.battle.position import Position
from siege.battle.state import Battle, Ending, LostPost
from siege.battle.troops import Arm
from siege.works.posts import Kind

POST_LOSS = 2
CAMP_LOSS = 2


class Losses(Struct, frozen=True):
    """What counts against a side, and how many break it."""

    elements: int
    camp: int
    posts: int
    general: bool
    limit: int

    @property
    def total(self) -> int:
        return self.elements + self.camp + self.posts

    @property
    def is_broken(self) -> bool:
        return self.general or self.total >= self.limit


def strongpoints(position: Position) -> list[int]:
    """The bastions and gates."""
    return [number for number, post in enumerate(position.posts) if post.kind in (Kind.BASTION, Kind.GATE)]


def taken_strongpoints(position: Position) -> int:
    return sum(position.holds[post].side is Side.ATTACKER for post in strongpoints(position))


def _post_losses(battle: Battle) -> int:
    match battle.options.lost_post:
        case LostPost.TWO:
            return POST_LOSS * bool(taken_strongpoints(battle.position))
        case LostPost.EACH:
            return POST_LOSS * taken_strongpoints(battle.position)
        case LostPost.CUMULATIVE:
            return battle.post_losses


def losses(battle: Battle, side: Side) -> Losses:
    position = battle.position
    army = [element for element in position.elements if element.side is side]
    lost = [element for element in army if element.fate]
    camp_lost = any(
        position.camp_side(post) is side and hold.side is not side for post, hold in enumerate(position.holds)
    )
    return Losses(
        elements=sum(element.arm is not Arm.SCh for element in lost),
        camp=CAMP_LOSS * camp_lost,
        posts=_post_losses(battle) if side is Side.DEFENDER else 0,
        general=any(element.general for element in lost),
        limit=ceil(len(army) / 3),
    )


def post_losses_after_bound(battle: Battle) -> int:
    """What the `cumulative` option has added for good, once this bound is over."""
    adds = battle.options.lost_post is LostPost.CUMULATIVE and battle.bound.side is Side.ATTACKER
    return battle.post_losses + POST_LOSS * bool(adds and taken_strongpoints(battle.position))


def is_defeated(battle: Battle, side: Side) -> bool:
    own = losses(battle, side)
    return not battle.position.army(side) or (own.is_broken and own.total > losses(battle, side.enemy).total)


def ending(battle: Battle) -> Ending | None:
    """How the battle ends with this bound, if it does."""
    if is_defeated(battle, Side.ATTACKER):
        return Ending.ATTACKER_DEFEATED
    if is_defeated(battle, Side.DEFENDER):
        return Ending.DEFENDER_DEFEATED
    if battle.bound.side is Side.DEFENDER:
        if taken_strongpoints(battle.position) == len(strongpoints(battle.position)):
            return Ending.WORKS_TAKEN
        if battle.bound.number >= battle.options.nightfall:
            return Ending.NIGHTFALL
    return None
