"""The engine's odds for each kind of fight, asked once and remembered."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from siege.battle.combat import verdicts
from siege.battle.events import Outcome, Result
from siege.battle.forces import Element, Side
from siege.battle.odds import ROLLS, chances, odds
from siege.battle.position import Approach, Position
from siege.battle.posts import is_open_gate
from siege.battle.sums import sums
from siege.battle.trial import MOVED, Stronghold, Trial, Vacancy, stage
from siege.battle.troops import TROOPS
from siege.game.terms import Refusal
from siege.table.terrain import Terrain, TerrainKind

CRAMPED = 0.35
"""The chance that one which has been driven back in the streets has no room to go further."""
FURTHER = 1.3
"""How many more rounds such a fight is likely to last."""


class Prospect(NamedTuple):
    """The chances that whoever starts a fight is destroyed or driven back, and that its opponent is."""

    dies: float
    yields: float
    kills: float
    drives: float


def in_the_open(
    element: Element, enemy: Element, overlaps: int = 0, support: Element | None = None, backed: bool = False
) -> Prospect | None:
    """None if the element may not start that fight. An enemy that is `backed` has one of its own kind behind it."""
    return _in_the_open(
        element.code, element.general, enemy.code, enemy.general, overlaps, support and support.code, backed
    )


@cache
def _in_the_open(
    code: str, general: bool, enemy: str, enemy_general: bool, overlaps: int, support: str | None, backed: bool
) -> Prospect | None:
    return _prospect(
        Trial(
            TROOPS[code],
            TROOPS[enemy],
            overlaps=overlaps,
            general=general,
            opponent_general=enemy_general,
            support=TROOPS[support] if support else None,
            opponent_support=TROOPS[enemy] if backed else None,
        )
    )


@cache
def fights_in_pairs(code: str) -> bool:
    """Whether a second of its kind behind it helps against heavy foot."""
    alone, backed = (_in_the_open(code, False, "4Bd", False, 0, support, False) for support in (None, code))
    return alone != backed


def at_post(
    position: Position, element: Element, post: int, approach: Approach, garrison: Element | None
) -> Prospect | None:
    """Were the element to attack the post, against that garrison. None if it cannot win, or need not."""
    kind = Stronghold.OPEN_GATE if is_open_gate(position, post) else position.posts[post].kind
    vacancy = Vacancy.DENIZENS if position.holds[post].civilians else Vacancy.EMPTY
    held = (garrison.code, garrison.general) if garrison else (vacancy, False)
    return _at_post(element.code, element.general, element.side, kind, approach, *held)


@cache
def _at_post(
    code: str, general: bool, side: Side, kind: str, approach: Approach, garrison: str, garrison_general: bool
) -> Prospect | None:
    opponent = TROOPS.get(garrison) or Vacancy(garrison)
    prospect = _prospect(
        Trial(
            TROOPS[code],
            opponent,
            Stronghold(kind),
            approach,
            side.enemy,
            general=general,
            opponent_general=garrison_general,
        )
    )
    return prospect if prospect and prospect.kills + prospect.drives else None


class Fighter(NamedTuple):
    """One side of a fight on the ground."""

    code: str
    general: bool = False
    in_bad_going: bool = False
    support: str | None = None
    overlapped: int = 0


@cache
def minds_bad_going(code: str) -> bool:
    return _duel(Fighter("4Ax"), Fighter(code, in_bad_going=True))[1] < _duel(Fighter("4Ax"), Fighter(code))[1]


def exchange(one: Fighter, other: Fighter, fatal: tuple[Outcome, ...]) -> tuple[float, float]:
    """The chances that the one who begins is destroyed, and that the other is destroyed or meets a `fatal` outcome."""
    return _chances_of(one, other, (Outcome.DESTROYED,), (Outcome.DESTROYED, *fatal))


@cache
def _chances_of(
    one: Fighter, other: Fighter, its: tuple[Outcome, ...], others: tuple[Outcome, ...]
) -> tuple[float, float]:
    mine, theirs, outcomes = _duel(one._replace(overlapped=0), other._replace(overlapped=0))
    results = chances(mine - one.overlapped, theirs - other.overlapped)
    return (
        sum(rolls for result, rolls in results if outcomes[result][0] in its) / ROLLS,
        sum(rolls for result, rolls in results if outcomes[result][1] in others) / ROLLS,
    )


def street_fight(one: Fighter, other: Fighter, fatal: tuple[Outcome, ...]) -> tuple[float, float]:
    """As `exchange`, with a guess at the rounds that follow, since in the city every winner presses on."""
    dies, kills = exchange(one, other, fatal)
    yields, drives = _chances_of(one, other, (Outcome.RECOILS,), () if Outcome.RECOILS in fatal else (Outcome.RECOILS,))
    return dies + FURTHER * yields * (dies + CRAMPED * yields), kills + FURTHER * drives * (kills + CRAMPED * drives)


@cache
def _duel(one: Fighter, other: Fighter) -> tuple[int, int, dict[Result, tuple[Outcome, Outcome]]]:
    """The two factors, and what each result would do."""
    mine, theirs = (TROOPS[each.support] if each.support else None for each in (one, other))
    trial = Trial(TROOPS[one.code], TROOPS[other.code], general=one.general, opponent_general=other.general)
    staged = stage(replace(trial, support=mine, opponent_support=theirs))
    assert not isinstance(staged, Refusal)
    position, fight = staged
    mired = [position.elements[number] for number, each in enumerate((one, other)) if each.in_bad_going]
    terrain = tuple(Terrain(TerrainKind.ROUGH, "", element.base.corners) for element in mired)
    position = replace(position, ground=replace(position.ground, terrain=terrain))
    both = sums(position, fight)
    return both[0].factor, both[1].factor, {result: verdicts(position, fight, result, MOVED) for result in Result}


def _prospect(trial: Trial) -> Prospect | None:
    staged = stage(trial)
    if isinstance(staged, Refusal):
        return None
    found = odds(*staged, MOVED)
    back = (Outcome.RECOILS, Outcome.FLEES)
    return Prospect(
        dies=found.rolls(mine=Outcome.DESTROYED) / ROLLS,
        yields=sum(found.rolls(mine=outcome) for outcome in back) / ROLLS,
        kills=found.rolls(theirs=Outcome.DESTROYED) / ROLLS,
        drives=sum(found.rolls(theirs=outcome) for outcome in back) / ROLLS,
    )
