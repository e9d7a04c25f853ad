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
    """What counts against a command, and how many break it."""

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


def losses(battle: Battle, side: Side, command: int = 0) -> Losses:
    position = battle.position
    army = position.command(side, command)
    lost = [element for element in army if element.fate]
    camps = zip(position.camps, position.holds[len(position.ground.works.posts) :], strict=True)
    camp_lost = any(camp.side is side and hold.side is not side for camp, hold in camps)
    return Losses(
        elements=sum(element.arm is not Arm.SCh for element in lost),
        camp=CAMP_LOSS * camp_lost,
        posts=_post_losses(battle) if side is Side.DEFENDER else 0,
        general=any(element.general for element in lost),
        limit=ceil(len(army) / 3),
    )


class Standing(Struct, frozen=True):
    """How a big battle's army stands.

    `gone` are its elements lost or demoralised, and `half` how many defeat it. `total` adds what its camp and posts
    count against each command, and decides who has lost more.
    """

    gone: int
    half: int
    total: int
    chief_demoralised: bool

    @property
    def is_broken(self) -> bool:
        return self.chief_demoralised or self.gone >= self.half


def standing(battle: Battle, side: Side) -> Standing:
    army = [element for element in battle.position.elements if element.side is side]
    gone = sum(bool(element.fate or element.demoralised) and element.arm is not Arm.SCh for element in army)
    chief = losses(battle, side)
    extra = (chief.camp + chief.posts) * len(battle.army(side).commands)
    return Standing(gone, ceil(len(army) / 2), gone + extra, battle.position.general(side, 0).demoralised)


def post_losses_after_bound(battle: Battle) -> int:
    """What the `cumulative` option has added for good, once this bound is over."""
    adds = battle.options.lost_post is LostPost.CUMULATIVE and battle.bound.side is Side.ATTACKER
    return battle.post_losses + POST_LOSS * bool(adds and taken_strongpoints(battle.position))


def is_defeated(battle: Battle, side: Side) -> bool:
    own, enemy = (standing(battle, each) if battle.is_big else losses(battle, each) for each in (side, side.enemy))
    # Nobody is beaten by an enemy who has nothing left.
    outfought = own.is_broken and own.total > enemy.total and bool(battle.position.army(side.enemy))
    return outfought or not battle.position.army(side)


def losses_to_defeat(battle: Battle, side: Side) -> int:
    """How many more would beat the command of that side's commander in chief, if the enemy's lost none."""
    own, enemy = losses(battle, side), losses(battle, side.enemy)
    return max(max(own.limit, enemy.total + 1) - own.total, 1)


def ending(battle: Battle) -> Ending | None:
    """How the battle ends with this bound, if it does."""
    if is_defeated(battle, Side.ATTACKER):
        return Ending.ATTACKER_DEFEATED
    if is_defeated(battle, Side.DEFENDER):
        return Ending.DEFENDER_DEFEATED
    if battle.bound.side is Side.DEFENDER:
        if 0 < taken_strongpoints(battle.position) == len(strongpoints(battle.position)):
            return Ending.WORKS_TAKEN
        if battle.bound.number >= battle.options.nightfall:
            return Ending.NIGHTFALL
    return None
