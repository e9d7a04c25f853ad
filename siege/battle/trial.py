"""One fight, described in a few words, staged as a real position so that the real code can give its odds."""

from enum import StrEnum
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from siege.battle.choices import imagine_assault
from siege.battle.deployment import camp_on
from siege.battle.forces import Element, Place, Side
from siege.battle.moves import miscontact
from siege.battle.position import Approach, Hold, Position
from siege.battle.posts import unfit_to_hold
from siege.battle.state import Fight
from siege.battle.troops import Troop
from siege.game.terms import Refusal
from siege.table.bases import Aspect, Base, Pose
from siege.table.measures import BW
from siege.table.surface import Edge
from siege.works.building import build
from siege.works.forms import Rectangle
from siege.works.ground import Ground
from siege.works.layout import Bastion, Layout, Route
from siege.works.posts import Kind


class Stronghold(StrEnum):
    WALL = "wall"
    GATE = "gate"
    OPEN_GATE = "open-gate"
    BASTION = "bastion"
    CAMP = "camp"


class Vacancy(StrEnum):
    """Who is in a post that has no garrison. In a camp, the denizens are its followers."""

    EMPTY = "empty"
    DENIZENS = "denizens"


class Trial(Struct, frozen=True):
    """The first round of a fight that `element` begins, with the ground behind both clear."""

    element: Troop
    opponent: Troop | Vacancy
    post: Stronghold | None = None
    approach: Approach = Approach.OUTSIDE
    held_by: Side = Side.DEFENDER
    overlaps: int = 0
    general: bool = False
    opponent_general: bool = False
    support: Troop | None = None
    opponent_support: Troop | None = None


MOVED = (0,)
"""The element that began a staged fight, for `odds`."""


@cache
def _ground(long_wall: bool) -> Ground:
    """A long wall has two sections side by side, so that one can be attacked from another and not from the gate."""
    bastions = tuple(Bastion("The bastion", Rectangle(x + 700j)) for x in (400, 2000))
    return build(Layout(bastions=bastions, roads=(Route("The road", (1600 + 0j, 1600 + 2400j)),) * long_wall))


def stage(trial: Trial) -> tuple[Position, Fight] | Refusal:
    """The element is number 0, and its opponent, if it has one, number 1. No overlap reaches a post."""
    ground = _ground(trial.post is Stronghold.WALL and trial.approach is Approach.ALONG)
    camp = camp_on(ground.table, Edge.NORTH, ground.table.centre, trial.held_by)
    holds = (*(Hold(Side.DEFENDER) for _ in ground.works.posts), Hold(trial.held_by))
    position = Position(ground, (camp,), holds, ())
    return _in_the_open(position, trial) if trial.post is None else _at_a_post(position, trial, trial.post)


def _add(position: Position, side: Side, troop: Troop, place: Place | None, general: bool = False) -> Position:
    element = Element(len(position.elements), side, 0, troop.code, general, place)
    return replace(position, elements=(*position.elements, element))


def _backed(position: Position, element: int, support: Troop | None) -> Position:
    front = position.elements[element]
    if not (support and front.on_ground):
        return position
    return _add(position, front.side, support, front.base.contact_pose(Aspect.REAR, support.depth))


def _in_the_open(position: Position, trial: Trial) -> tuple[Position, Fight] | Refusal:
    if isinstance(trial.opponent, Vacancy):
        return Refusal("empty-post", "Only a post can be empty, or held by denizens.")
    side = trial.held_by.enemy
    theirs = Base(Pose(1200 + 1500j, 1j), trial.opponent.depth)
    mine = theirs.contact_pose(Aspect.FRONT, trial.element.depth)
    position = _add(position, side, trial.element, mine, trial.general)
    position = _add(position, trial.held_by, trial.opponent, theirs.pose, trial.opponent_general)
    for shift in (BW, -BW)[: trial.overlaps]:
        position = _add(position, side, trial.element, mine.shifted(shift))
    position = _backed(_backed(position, 0, trial.support), 1, trial.opponent_support)
    return miscontact(position, position.elements[0]) or (position, Fight(0, 1))


def _at_a_post(position: Position, trial: Trial, stronghold: Stronghold) -> tuple[Position, Fight] | Refusal:
    kind = Kind.GATE if stronghold is Stronghold.OPEN_GATE else Kind(stronghold)
    post = next(number for number, post in enumerate(position.posts) if post.kind is kind and number > 0)
    denizens = trial.opponent is Vacancy.DENIZENS
    if denizens and kind is not Kind.CAMP and (kind is not Kind.BASTION or trial.held_by is Side.ATTACKER):
        return Refusal("denizens", "Denizens hold only the defender's bastions.")
    if kind is Kind.CAMP and trial.approach is not Approach.OUTSIDE:
        return Refusal("camp", "A camp is attacked only from outside.")
    taken = stronghold is Stronghold.OPEN_GATE or (trial.held_by is Side.ATTACKER and kind is not Kind.CAMP)
    position = position.with_hold(post, Hold(trial.held_by, taken, denizens))

    side, start = trial.held_by.enemy, position.posts[post]
    away = start.outward * (-2 * BW if trial.approach is Approach.INSIDE else 2 * BW)
    place: Place = post + 1 if trial.approach is Approach.ALONG else Pose(start.centre + away, 1j)
    position = _add(position, side, trial.element, place, trial.general)
    if isinstance(trial.opponent, Troop):
        position = _add(position, trial.held_by, trial.opponent, post, trial.opponent_general)
        if refusal := unfit_to_hold(position, position.elements[1], post):
            return refusal
    staged = imagine_assault(position, position.elements[0], post)
    return staged if isinstance(staged, Refusal) else (_backed(staged[0], 0, trial.support), staged[1])
