"""What each side of a fight adds to its die, line by line."""

from siege.battle.engagement import flankers, in_bad_going, nearby, overlapped_flank, rear_support
from siege.battle.events import Sum
from siege.battle.forces import Element
from siege.battle.position import Position
from siege.battle.posts import approach_of, post_modifier
from siege.battle.state import Fight
from siege.battle.troops import Arm, Troop
from siege.game.terms import Modifier
from siege.table.bases import Aspect
from siege.table.measures import TOUCH

GENERAL = Modifier(+1, "general", "the general")


def sums(position: Position, fight: Fight) -> tuple[Sum, Sum]:
    element = position.elements[fight.element]
    opponent = None if fight.opponent is None else position.elements[fight.opponent]
    if fight.shot:
        mine = _in_a_volley(position, element, opponent, len(fight.answered_by))
        theirs = _in_a_volley(position, opponent, element, 1 + len(fight.joined_by)) if opponent else None
    else:
        mine = _in_close_combat(position, element, opponent, at_post=fight.post is not None)
        if fight.post is None:
            assert opponent
            theirs = _in_close_combat(position, opponent, element, at_post=False)
        else:
            theirs = _as_garrison(position, opponent, element) if opponent else None
    theirs = theirs or _without_garrison(position, fight, element)
    return Sum(tuple(filter(None, mine))), Sum(tuple(filter(None, theirs)))


Lines = list[Modifier | None]


def factor(troop: Troop, against: Troop | None, shot: bool = False) -> Modifier:
    """Civilians and an empty post count as foot."""
    if shot and troop.at_a_distance:
        return Modifier(troop.at_a_distance, "factor", f"{troop.name} at a distance")
    if against and against.mounted:
        return Modifier(troop.against.mounted, "factor", f"{troop.name} against mounted")
    return Modifier(troop.against.foot, "factor", f"{troop.name} against foot")


def _joining(shooters: int) -> Lines:
    return [Modifier(-1, "shooting-together", "another shooter")] * (shooters - 1)


def _without_garrison(position: Position, fight: Fight, enemy: Element) -> Lines:
    assert fight.post is not None
    if not position.holds[fight.post].civilians:
        first = Modifier(0, "empty-post", "nobody there")
    elif position.camp_side(fight.post):
        first = Modifier(1, "camp", "camp followers")
    else:
        first = Modifier(1, "denizens", "denizens")
    works = post_modifier(position, fight.post, None, approach_of(position, enemy))
    return [first, works, *_joining(1 + len(fight.joined_by))]


def _as_garrison(position: Position, garrison: Element, enemy: Element, shot: bool = False) -> Lines:
    works = (
        None
        if garrison.post is None
        else post_modifier(position, garrison.post, garrison, approach_of(position, enemy))
    )
    return [factor(garrison.troop, enemy.troop, shot), works, GENERAL if garrison.general else None]


def _in_a_volley(position: Position, element: Element, enemy: Element | None, shot_at_by: int) -> Lines:
    """The general and the works count only for an element that is shot at."""
    if not (shot_at_by and enemy):
        return [factor(element.troop, enemy.troop if enemy else None, shot=True)]
    return [*_as_garrison(position, element, enemy, shot=True), *_joining(shot_at_by)]


def _in_close_combat(position: Position, element: Element, enemy: Element | None, at_post: bool) -> Lines:
    lines: Lines = [factor(element.troop, enemy.troop if enemy else None), GENERAL if element.general else None]
    if not element.on_ground:
        return lines
    if enemy and not at_post:
        support = rear_support(position, element, enemy.troop)
        lines += [support.modifier if support else None, _uphill(position, element, enemy)]
    shaken = Modifier(-2, "demoralised", "demoralised") if element.demoralised else None
    return [*lines, *_beset(position, element, enemy), _bad_going(position, element, enemy), shaken]


def _beset(position: Position, element: Element, opponent: Element | None) -> Lines:
    """One for each flank and one for the rear, however many enemies are there."""
    others = [e for e in nearby(position, element, element.side.enemy) if not opponent or e.id != opponent.id]
    found = {flank: "overlapped" for other in others if (flank := overlapped_flank(position, other, element))}
    found |= {c.aspect: "attacked" for c in flankers(position, element) if not opponent or c.element.id != opponent.id}
    names = {Aspect.LEFT: "left flank", Aspect.RIGHT: "right flank", Aspect.REAR: "rear"}
    return [Modifier(-1, "overlap", f"{name} {found[aspect]}") for aspect, name in names.items() if aspect in found]


def _uphill(position: Position, element: Element, enemy: Element) -> Modifier | None:
    for hill in position.ground.terrain:
        if hill.kind.is_hill and hill.holds(element.base.centre):
            higher = abs(hill.off_crest(element.base.centre)) < abs(hill.off_crest(enemy.base.centre)) - TOUCH
            if higher or not hill.holds(enemy.base.centre):
                return Modifier(+1, "uphill", "uphill")
    return None


def _bad_going(position: Position, element: Element, enemy: Element | None) -> Modifier | None:
    if element.arm not in (Arm.Ax, Arm.Bw, Arm.Wb, Arm.Ps) and in_bad_going(position, element):
        return Modifier(-2, "bad-going", "in bad going")
    if element.troop.mounted and enemy and in_bad_going(position, enemy):
        return Modifier(-2, "bad-going", "enemy in bad going")
    return None
