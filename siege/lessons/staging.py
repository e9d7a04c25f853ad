"""A position described in a few words, set up on the real engine."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from siege.battle.actions import Change, GiveMove, HandOver, LoadDice, Move, PutDown, TakeOff
from siege.battle.armies import ARMY_SIZE, MusterError, troop_named
from siege.battle.draft import Draft
from siege.battle.forces import Army, Command, People, Place, Side
from siege.battle.moves import move
from siege.battle.play import apply
from siege.battle.position import Approach, Position, own_edge
from siege.battle.posts import flush_poses
from siege.battle.setup import open_battle
from siege.battle.state import Battle, Options
from siege.files.maps import read_ground
from siege.game.terms import Refusal
from siege.reading import InputError, folded, suggestion
from siege.table.bases import fronting
from siege.table.shapes import Point, heading
from siege.works.ground import Ground

Die = Annotated[int, Meta(ge=1, le=6)]
Word = Annotated[str, Meta(max_length=80)]
_Paces = Annotated[float, Meta(ge=-10_000, le=10_000)]
Spot = tuple[_Paces, _Paces]
_Count = Annotated[int, Meta(ge=0, le=ARMY_SIZE)]

ARMY_NAMES = {Side.ATTACKER: "Red army", Side.DEFENDER: "Blue army"}
_UNSEEN = "4Pk"
"""What makes up an army's numbers, off the table."""
_ground = lru_cache(maxsize=8)(read_ground)


class StagingError(ValueError):
    """A description that cannot be set up. The message is for its author."""


class Piece(Struct, frozen=True, kw_only=True):
    """In `post`; attacking the post `storms`, from there or from the ground; or with its front `at` a spot.

    It faces the enemy's base edge, or else so many degrees anticlockwise from east.
    """

    troop: Word
    general: bool = False
    at: Spot | None = None
    facing: Annotated[float, Meta(ge=-360, le=360)] | None = None
    post: Word = ""
    storms: Word = ""
    inside: bool = False


Pieces = Annotated[dict[Word, Piece], Meta(max_length=ARMY_SIZE - 1)]


class Array(Struct, frozen=True, kw_only=True):
    """An assault in which `side` is about to move, in its first bound.

    Each army is made up to twelve with elements that are set aside, or `lost`; its general, if none is named, waits at
    the back. The attacker controls the posts `taken`, and the defender has won back those `regained`.
    """

    attacker: Pieces = {}
    defender: Pieces = {}
    map: Word = "standard"
    side: Side = Side.ATTACKER
    pips: Die = 1
    dice: tuple[tuple[Die, Die], ...] = ()
    taken: tuple[Word, ...] = ()
    regained: tuple[Word, ...] = ()
    lost: tuple[_Count, _Count] = (0, 0)
    people: People = People.ROMAN


class Staged(NamedTuple):
    """`ids` has each piece's element, by name."""

    battle: Battle
    ids: dict[str, int]


def post_named(position: Position, name: str) -> int:
    names = [folded(post.name) for post in position.posts]
    if folded(name) not in names:
        raise StagingError(f"there is no post {name!r}; {suggestion(name, (post.name for post in position.posts))}")
    return names.index(folded(name))


def _ranks(array: Array, side: Side, ground: Ground) -> list[tuple[str, Piece]]:
    """The general first."""
    pieces = array.attacker if side is Side.ATTACKER else array.defender
    ranks = sorted(pieces.items(), key=lambda named: not named[1].general)
    if sum(piece.general for piece in pieces.values()) > 1:
        raise StagingError(f"the {side} has more than one general")
    if not (ranks and ranks[0][1].general):
        edge = own_edge(ground, side)
        spot = ground.table.middle(edge) + edge.inward * (130 - 1080j)
        ranks.insert(0, (f"{side}'s general", Piece(troop="3Cv", general=True, at=(spot.real, spot.imag))))
    return ranks


def _place(position: Position, number: int, piece: Piece) -> Place:
    element = position.elements[number]
    if piece.post:
        return post_named(position, piece.post)
    if piece.storms:
        post = post_named(position, piece.storms)
        near = complex(*piece.at) if piece.at else position.posts[post].centre + position.posts[post].outward * 200
        poses = flush_poses(position, element, post, Approach.INSIDE if piece.inside else Approach.OUTSIDE, near)
        if not poses:
            raise StagingError(f"there is no room to attack {piece.storms}")
        return poses[0]
    if not piece.at:
        raise StagingError('a piece needs "at", "post" or "storms"')
    facing = position.base_edge(element.side).inward if piece.facing is None else heading(piece.facing)
    return fronting(complex(*piece.at), facing, element.troop.depth)


def _changed(battle: Battle, change: Change, what: str = "") -> Battle:
    outcome = apply(battle, change)
    if isinstance(outcome, Refusal):
        raise StagingError(f"{what}: {outcome.message}" if what else outcome.message)
    return outcome[0]


def stage(array: Array) -> Staged:
    """Raises `StagingError`."""
    if twice := [name for name in array.attacker if name in array.defender]:
        raise StagingError(f"both sides have a piece called {twice[0]!r}")
    try:
        ground = _ground(array.map)
        ranks = {side: _ranks(array, side, ground) for side in Side}
        codes = {side: [troop_named(piece.troop).code for _, piece in ranks[side]] for side in Side}
    except (InputError, MusterError) as error:
        raise StagingError(str(error)) from None
    armies = [
        Army(ARMY_NAMES[side], people, (Command("", general, (*troops, *[_UNSEEN] * (ARMY_SIZE - 1 - len(troops)))),))
        for side, people, (general, *troops) in zip(Side, (array.people, People.ROMAN), codes.values(), strict=True)
    ]
    battle = _changed(open_battle(ground, armies[0], armies[1], Options()), GiveMove(array.side, (array.pips,)))
    battle = _changed(battle, LoadDice(array.dice))
    for names, holder in ((array.taken, Side.ATTACKER), (array.regained, Side.DEFENDER)):
        for name in names:
            battle = _changed(battle, HandOver(post_named(battle.position, name), holder, taken=True))
    ids, pieces = {}, {}
    for side, first, lost in zip(Side, (0, ARMY_SIZE), array.lost, strict=True):
        for number, (name, piece) in enumerate(ranks[side], first):
            ids[name], pieces[name] = number, piece
        if len(ranks[side]) + lost > ARMY_SIZE:
            raise StagingError(f"the {side} has more than {ARMY_SIZE} elements, with those that it has lost")
        for number in range(first + ARMY_SIZE - lost, first + ARMY_SIZE):
            battle = _changed(battle, TakeOff(number, lost=True))
    # Garrisons first, so that whoever stands against their posts attacks them.
    for name in sorted(pieces, key=lambda name: not pieces[name].post):
        battle = _changed(battle, PutDown(ids[name], _place(battle.position, ids[name], pieces[name])), name)
    for name, piece in pieces.items():
        if piece.post and piece.storms:
            assailant = replace(battle.position.elements[ids[name]], attacking=_next_post(battle, ids[name], piece))
            battle = replace(battle, position=battle.position.with_elements(assailant))
    return Staged(battle, ids)


def _next_post(battle: Battle, number: int, piece: Piece) -> int | None:
    """The post that a garrison attacks along the wall, as the engine would allow it to."""
    draft = Draft(battle.position)
    if isinstance(refusal := move(draft, Move(number, post_named(battle.position, piece.storms))), Refusal):
        raise StagingError(refusal.message)
    return draft[number].attacking


def spot_of(staged: Staged, what: str | Spot) -> Point:
    """Of a piece as it was staged, a post, or a spot. Raises `StagingError`."""
    position = staged.battle.position
    if not isinstance(what, str):
        return complex(*what)
    if what in staged.ids:
        return position.centre(position.elements[staged.ids[what]])
    return position.posts[post_named(position, what)].centre
