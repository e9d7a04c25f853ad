"""Rome's grain and the people who live on it: the blockade and the mob, and what each course would mean."""

from msgspec import Struct
from msgspec.structs import replace

from siege.battle.armies import ARMY_SIZE
from siege.game.terms import Refusal
from siege.rome.roster import Roster, Unit
from siege.rome.state import Course, Rome

BLOCKADE_PRESTIGE = -50
MOB_LIST = "II/45b"
FREEDMEN = ("II/45c", "5Wb")
MOB = ("5Wb", "5Wb", "5Wb", "2Ps")
BIG_BATTLE = 3


def lives_on_the_dole(unit: Unit) -> bool:
    return unit.list == MOB_LIST or (unit.list, unit.code) == FREEDMEN


def mob(rome: Rome) -> tuple[Unit, ...]:
    """Those who would join the defender before an assault now."""
    if rome.mob_risen or rome.blockaded:
        return ()
    scale = BIG_BATTLE if rome.is_big else 1
    room = max(ARMY_SIZE * scale - len(rome.defender.units), 0)
    return tuple(Unit(code, MOB_LIST) for code in (MOB * scale)[:room])


def enlist(roster: Roster, units: tuple[Unit, ...]) -> Roster:
    """Each joins whichever company is then smallest."""
    for unit in units:
        number, company = min(enumerate(roster.companies), key=lambda each: len(each[1].units))
        roster = roster.with_company(number, replace(company, units=(*company.units, unit)))
    return roster


class Prospect(Struct, frozen=True):
    """What a course would cost the attacker, and do to the defender. `starves` is how many elements it must give up."""

    course: Course
    prestige: int = 0
    removed: tuple[Unit, ...] = ()
    starves: int = 0
    mob: tuple[Unit, ...] = ()
    defenders_left: int = 0
    concedes: bool = False
    """It ends the last round with Rome still held."""
    refusal: Refusal | None = None


def prospect(rome: Rome, course: Course) -> Prospect:
    strength, last = len(rome.defender.units), rome.is_last_round
    if course is Course.ASSAULT:
        return Prospect(course, mob=mob(rome), defenders_left=strength + len(mob(rome)))
    if course is Course.NEITHER:
        return Prospect(course, defenders_left=strength, concedes=last)
    fed = rome.defender.without(lambda _, unit: lives_on_the_dole(unit))
    starves = len(fed.companies) if rome.blockade else 0
    left = len(fed.units) - starves
    too_late = Refusal("attackers-choice", "This is the last round: there is no next one to open with an assault.")
    return Prospect(
        course,
        BLOCKADE_PRESTIGE,
        tuple(filter(lives_on_the_dole, rome.defender.units)),
        starves,
        defenders_left=left,
        concedes=last and left > 0,
        refusal=too_late if last and course is Course.BOTH else None,
    )
