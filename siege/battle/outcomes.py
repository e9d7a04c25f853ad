"""The outcome table: what a lower total means for each troop type."""

from typing import NamedTuple

from siege.battle.events import Outcome, Result
from siege.battle.troops import Arm


def compare(total: int, other: int) -> Result:
    if total == other:
        return Result.EQUAL
    if total < other:
        return Result.DOUBLED if total * 2 <= other else Result.BEATEN
    return Result.DOUBLES if other * 2 <= total else Result.BEATS


class Blow(NamedTuple):
    """What an element lost to, and where.

    `by` is None for civilians, an empty post, and warband who are behind walls and so cannot rush anyone.
    """

    by: Arm | None
    mounted: bool = False
    shot: bool = False
    bad_going: bool = False
    charged: bool = False
    """The loser moved into this fight in this bound."""

    def in_the_open(self, *arms: Arm) -> bool:
        return self.by in arms and not self.bad_going

    @property
    def bombarded(self) -> bool:
        return self.by is Arm.Art and self.shot


def beaten(loser: Arm, blow: Blow) -> Outcome:
    by = blow.by
    otherwise = Outcome.RECOILS
    match loser:
        case Arm.El:
            destroyed = by in (Arm.Ps, Arm.Ax, Arm.LH) or blow.bombarded
        case Arm.Kn:
            rode_onto_bows = by is Arm.Bw and blow.charged and not blow.shot
            destroyed = by in (Arm.El, Arm.SCh, Arm.LH) or rode_onto_bows or blow.bad_going
        case Arm.Cv | Arm.Cm:
            return Outcome.FLEES if by is Arm.SCh or blow.bad_going else Outcome.RECOILS
        case Arm.LH:
            return Outcome.FLEES if by is Arm.SCh or blow.bombarded or blow.bad_going else Outcome.RECOILS
        case Arm.SCh:
            destroyed = True
        case Arm.Bd:
            destroyed = blow.in_the_open(Arm.Kn, Arm.SCh) or by is Arm.Wb
        case Arm.Sp | Arm.Pk:
            destroyed = blow.in_the_open(Arm.El, Arm.Kn, Arm.LH, Arm.SCh) or by is Arm.Wb
        case Arm.Ax:
            destroyed = blow.in_the_open(Arm.Kn)
        case Arm.Bw:
            destroyed = blow.mounted
        case Arm.Ps:
            destroyed = blow.in_the_open(Arm.Kn, Arm.Cv, Arm.Cm)
        case Arm.Wb:
            destroyed = blow.in_the_open(Arm.El, Arm.Kn, Arm.SCh)
        case Arm.Hd:
            destroyed = blow.in_the_open(Arm.El, Arm.Kn, Arm.SCh) or by is Arm.Wb or blow.shot
            otherwise = Outcome.NOTHING
        case Arm.Art:
            destroyed = not blow.shot
    return Outcome.DESTROYED if destroyed else otherwise


def doubled(loser: Arm, blow: Blow) -> Outcome:
    at_the_engines = blow.by is Arm.Art and not blow.shot
    match loser:
        case Arm.Cv:
            escapes = blow.in_the_open(Arm.Pk, Arm.Sp, Arm.Hd) or at_the_engines
        case Arm.LH:
            escapes = not (blow.mounted or blow.bombarded or blow.by in (Arm.Bw, Arm.Ps) or blow.bad_going)
        case Arm.Ps:
            escapes = not (blow.in_the_open(Arm.Kn, Arm.Cv, Arm.Cm, Arm.LH) or blow.by in (Arm.Bw, Arm.Ax, Arm.Ps))
        case Arm.SCh | Arm.Art:
            escapes = False
        case _:
            return Outcome.RECOILS if at_the_engines else Outcome.DESTROYED
    return Outcome.FLEES if escapes else Outcome.DESTROYED


def outcome(arm: Arm, result: Result, blow: Blow) -> Outcome:
    """For an element that had this result, before the ground behind it has its say."""
    match result:
        case Result.BEATEN:
            return beaten(arm, blow)
        case Result.DOUBLED:
            return doubled(arm, blow)
    return Outcome.DESTROYED if result is Result.EQUAL and arm is Arm.SCh else Outcome.NOTHING
