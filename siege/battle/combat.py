"""Carrying out the result of one fight."""

from collections.abc import Container
from typing import NamedTuple

from siege.battle.draft import Draft
from siege.battle.engagement import flankers, in_bad_going, rear_support
from siege.battle.events import How, Outcome, Result
from siege.battle.flight import flee
from siege.battle.following import follow_through, follow_up, is_impetuous, through_the_gate
from siege.battle.forces import Element, Fate
from siege.battle.outcomes import Blow, outcome
from siege.battle.position import Approach, Position
from siege.battle.recoil import drive_down, recoil
from siege.battle.state import Fight, Following
from siege.battle.troops import Arm
from siege.table.bases import Pose
from siege.works.posts import Kind

OPPOSITE = dict(zip(Result, reversed(Result), strict=True))
LOSING = (Result.BEATEN, Result.DOUBLED)


class Aftermath(NamedTuple):
    """`outcomes` is what finally became of the element and of its opponent; `following` a choice still to be made."""

    draft: Draft
    outcomes: tuple[Outcome, Outcome]
    following: Following | None


def _is_sheltered(position: Position, element: Element) -> bool:
    return element.post is not None and position.posts[element.post].kind is not Kind.WALL


def _is_garrison(fight: Fight, element: Element) -> bool:
    """In this fight: an assailant along the wall is in a post too, but is not defending it."""
    return element.post is not None and (fight.shot or element.id == fight.opponent)


def verdicts(position: Position, fight: Fight, result: Result, moved: Container[int] = ()) -> tuple[Outcome, Outcome]:
    """What the tables say for the element and its opponent, before anyone looks for room to recoil."""
    element = position.elements[fight.element]
    opponent = None if fight.opponent is None else position.elements[fight.opponent]

    def verdict(own: Element, enemy: Element | None, result: Result) -> Outcome:
        if result in LOSING and _is_garrison(fight, own) and _is_sheltered(position, own):
            return Outcome.DESTROYED
        by = None if not enemy or (enemy.arm is Arm.Wb and _is_sheltered(position, enemy)) else enemy.arm
        mounted = bool(enemy and enemy.troop.mounted)
        return outcome(own.arm, result, Blow(by, mounted, fight.shot, in_bad_going(position, own), own.id in moved))

    mine = Outcome.NOTHING if fight.shot and not fight.answered_by else verdict(element, opponent, result)
    if opponent:
        return mine, verdict(opponent, element, OPPOSITE[result])
    overrun = result is Result.DOUBLES or (result is Result.BEATS and (not fight.shot or element.arm is Arm.Art))
    return mine, Outcome.DESTROYED if overrun else Outcome.NOTHING


def resolve(position: Position, fight: Fight, result: Result, moved: Container[int] = ()) -> Aftermath:
    """`moved` are the elements that moved in this bound."""
    draft = Draft(position)
    element = position.elements[fight.element]
    opponent = None if fight.opponent is None else position.elements[fight.opponent]
    mine, theirs = verdicts(position, fight, result, moved)
    mine, my_gate = _suffer(draft, position, fight, element, opponent, mine)
    their_gate = following = None
    if opponent:
        theirs, their_gate = _suffer(draft, position, fight, opponent, element, theirs)
    elif theirs is Outcome.DESTROYED:
        _overrun(draft, fight, surrendered=fight.shot and result is Result.BEATS)

    if fight.shot:
        return Aftermath(draft, (mine, theirs), None)
    if fight.post is not None:
        if theirs is not Outcome.NOTHING and mine is Outcome.NOTHING:
            draft.move(element.id, How.STORMS_IN, fight.post)
        elif element.post is not None:
            draft.stop_attacking(element.id)
    elif opponent and mine is Outcome.NOTHING and theirs is not Outcome.NOTHING:
        following = _press_on(draft, element, opponent, their_gate)
    elif opponent and theirs is Outcome.NOTHING and mine is not Outcome.NOTHING:
        following = _press_on(draft, opponent, element, my_gate)
    return Aftermath(draft, (mine, theirs), following)


def _overrun(draft: Draft, fight: Fight, surrendered: bool) -> None:
    assert fight.post is not None
    if draft.position.holds[fight.post].civilians:
        draft.lose_civilians(fight.post, surrendered)
    if surrendered:
        draft.capture(fight.post, draft[fight.element].side)


def _suffer(
    draft: Draft, before: Position, fight: Fight, loser: Element, winner: Element | None, verdict: Outcome
) -> tuple[Outcome, int | None]:
    """What finally becomes of one side, and the gate through which it recoiled, if it did."""
    if verdict is Outcome.NOTHING:
        return verdict, None
    gate = None
    garrison = _is_garrison(fight, loser)
    if draft[loser.id].place is None:
        pass
    elif verdict is Outcome.DESTROYED:
        draft.lose(loser.id, "garrison-stands" if garrison and _is_sheltered(before, loser) else "outcomes")
    elif loser.post is not None:
        verdict = Outcome.RECOILS
        if garrison:
            drive_down(draft, loser, loser.post)
    else:
        if fight.shot and _is_shot_from_behind(before, fight, loser):
            draft.move(loser.id, How.TURNS, Pose(loser.base.centre, -loser.base.facing))
        gate = recoil(draft, loser.id)
        if verdict is Outcome.FLEES and draft[loser.id].on_ground:
            flee(draft, loser.id, -draft[loser.id].base.facing)
            gate = None
    if draft[loser.id].fate is Fate.DESTROYED:
        verdict, gate = Outcome.DESTROYED, None
    if winner and fight.post is None and not fight.shot:
        _share_defeat(draft, before, loser, winner, verdict)
    return verdict, gate


def _share_defeat(draft: Draft, before: Position, loser: Element, winner: Element, verdict: Outcome) -> None:
    support = rear_support(before, loser, winner.troop)
    if verdict is Outcome.DESTROYED and support and support.shares_fate and draft[support.supporter.id].on_ground:
        draft.lose(support.supporter.id, "supporter-lost")
    for contact in flankers(before, winner):
        if contact.element.id != loser.id and draft[contact.element.id].place == contact.element.place:
            recoil(draft, contact.element.id)


def _is_shot_from_behind(position: Position, fight: Fight, target: Element) -> bool:
    shooters = fight.answered_by if target.id == fight.element else (fight.element, *fight.joined_by)
    seen = [target.base.local(position.centre(position.elements[shooter])) for shooter in shooters]
    return all(point.real < -target.troop.depth for point in seen)


def _press_on(draft: Draft, winner: Element, loser: Element, gate: int | None) -> Following | None:
    position = draft.position
    if draft[winner.id].place != winner.place or not winner.base.contacts(loser.base):
        return None
    in_the_streets = all(position.approach(e.base.centre) is Approach.INSIDE for e in (winner, loser))
    must = is_impetuous(winner) or in_the_streets
    if gate is not None and draft[loser.id].on_ground and through_the_gate(position, winner, draft[loser.id], gate):
        if not must:
            return Following(winner.side, winner.id, loser.id, gate)
        follow_through(draft, winner.id, loser.id, gate)
    elif must:
        follow_up(draft, winner, loser.troop)
    return None
