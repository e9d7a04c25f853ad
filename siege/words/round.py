"""The fight for Rome in words: each event between battles, what is awaited, and the working of each step."""

from collections.abc import Sequence
from typing import assert_never

from siege.battle.armies import tally
from siege.battle.forces import Side
from siege.battle.odds import ROLLS
from siege.battle.troops import TROOPS
from siege.game.dice import FACES
from siege.game.terms import Chance
from siege.rome import events
from siege.rome.events import Event, RomeEvent
from siege.rome.grain import MOB_LIST, Prospect
from siege.rome.pursuit import Pursuit
from siege.rome.roster import Unit
from siege.rome.state import (
    Course,
    Fall,
    Laying,
    Naming,
    Plunder,
    Plundering,
    Resolving,
    Rome,
    Sallying,
    Stage,
    Starving,
)
from siege.words import banner, ending
from siege.words import log as battle_log
from siege.words.phrases import counted, joined

REASONS: dict[str, str] = {
    **{str(how): reason for how, reason in ending.REASONS.items()},
    Fall.PURSUIT: "the pursuers ride in with the fugitives",
    Fall.STORMED: "the city is stormed",
    Fall.SURRENDER: "nobody is left to man the walls",
    Fall.DRIVEN_OFF: "the attacker is driven off",
    Fall.HELD_OUT: "the city has held out",
}
"""By `Rome.how`."""

COURSES = {
    Course.ASSAULT: "Assault the walls",
    Course.BLOCKADE: "Blockade the grain",
    Course.BOTH: "Blockade, then assault",
    Course.NEITHER: "Do neither",
}

_STAGES = {
    Stage.SORTIE: "Shut in",
    Stage.FIELD: "The battle under the walls",
    Stage.PURSUIT: "The pursuit",
    Stage.CHOICE: "The attacker's choice",
    Stage.STARVATION: "Starvation",
    Stage.ASSAULT: "The assault",
    Stage.SPOILS: "The end",
}


def unit_name(unit: Unit) -> str:
    return f"{TROOPS[unit.code].name} ({unit.code}{', the gunners' if unit.gunners else ''})"


def units(group: Sequence[Unit]) -> str:
    return tally([unit.code for unit in group])


def unfed_name(removed: Sequence[Unit]) -> str:
    """Who it is that a blockade removes."""
    return joined(sorted({"the mob" if unit.list == MOB_LIST else "the freedmen" for unit in removed}, reverse=True))


def company_name(rome: Rome, side: Side, company: int) -> str:
    companies = rome.roster(side).companies
    return f"the {side}" if len(companies) == 1 else f"the {side}'s command {company + 1}"


def verdict(fall: Fall) -> str:
    return f"{ending.headline(fall.winner)}: {REASONS[fall]}."


def sentence(before: Rome, event: Event) -> str:
    """`before` is the game as it stood before the step that the event is part of."""
    if not isinstance(event, RomeEvent):
        assert before.battle
        return battle_log.sentence(before.battle, event)
    match event:
        case events.RoundBegan(number):
            return f"Round {number} begins."
        case events.BattleOpened(field):
            return "The armies draw up under the walls." if field else "The assault is ordered."
        case events.Pursued(pursuit, dice, falls):
            mine, theirs = pursuit.totals(dice)
            result = "That is double: they are in the city" if falls else "The gates are shut in time"
            return f"The pursuit: {mine:g} against {theirs:g}. {result}."
        case events.GeneralNamed(side, _, unit):
            return f"The {side} names a new general, from the {unit_name(unit)}."
        case events.Resolved(course):
            return f"The attacker chooses: {COURSES[course].lower()}."
        case events.Blockaded(number, prestige, removed):
            gone = f" The defender loses {unfed_name(removed)}: {units(removed)}." if removed else ""
            return f"The grain is {'still ' * (number > 1)}cut off, for {-prestige} prestige.{gone}"
        case events.Starved(_, unit):
            return f"Hunger costs the defender an element of {unit_name(unit)}."
        case events.MobRose(mob):
            return f"The mob joins the defence: {units(mob)}."
        case events.Settled(fall):
            return verdict(fall)
        case events.Despoiled(plunder, spoils):
            deed = "The city is sacked" if plunder is Plunder.SACK else "The losers are proscribed"
            return f"{deed}: {spoils.loot} loot and {spoils.prestige} prestige."
        case _:
            assert_never(event)


def heading(rome: Rome) -> str:
    if rome.between is None and rome.battle:
        return banner.heading(rome.battle)
    stage = _STAGES[rome.stage]
    when = f"Round {rome.round}" + f" of {rome.terms.rounds}" * (not rome.terms.open_ended)
    return f"{when}: {stage}" if rome.terms.rounds > 1 and not rome.ending else stage


def prompt(rome: Rome) -> str:
    """What to do next, said to the player who must do it."""
    match rome.between:
        case None if rome.battle:
            return banner.prompt(rome.battle)
        case Laying():
            return "Choose the field." if rome.stage is Stage.FIELD else "Lay out your bastions, walls and gates."
        case Chance():
            return "Roll for the pursuit. If the attacker doubles the defender, Rome falls."
        case Naming(side, company):
            return f"Name a new general for {company_name(rome, side, company)}."
        case Starving(side, company):
            return f"The grain has run out. Choose an element for {company_name(rome, side, company)} to give up."
        case Resolving():
            return "Rome still stands. Choose what to do about it."
        case Sallying():
            return "Come out for a new battle under the walls, or stay behind them."
        case Plundering():
            return "Rome is yours. Sack it, or proscribe the losers."
    assert rome.ending
    return verdict(rome.ending)


def prospect_lines(prospect: Prospect) -> list[tuple[str, str]]:
    """What a course would cost and remove, each line with the id of its rule."""
    if prospect.refusal:
        return [(prospect.refusal.message, prospect.refusal.rule)]
    when = {
        Course.ASSAULT: "The assault begins now.",
        Course.BOTH: "The round ends, and the assault opens the next.",
    }.get(prospect.course, "The round ends, and the defender may then come out.")
    lines = [
        ("This is the last round: the defender wins.", "holding-out")
        if prospect.concedes
        else (when, "attackers-choice")
    ]
    if prospect.prestige:
        lines.append((f"It costs {-prospect.prestige} prestige, and any triumph.", "blockade"))
    if prospect.removed:
        lines.append((f"The defender loses {units(prospect.removed)}.", "blockade"))
    if prospect.starves:
        lines.append((f"Hunger takes {counted(prospect.starves, 'element')}.", "starvation"))
    if prospect.mob:
        lines.append((f"The mob joins the defender: {units(prospect.mob)}.", "mob"))
    left = prospect.defenders_left
    upshot = f"The defender will have {counted(left, 'element')}." if left else "Rome opens its gates."
    return [*lines, (upshot, "starvation")]


def pursuit_sums(pursuit: Pursuit) -> tuple[str, str]:
    """What the attacker, and then the defender, adds to its die."""
    halved = f", halved for the rout to {pursuit.defender_modifier:g}" if pursuit.routed else ""
    return f"{pursuit.attacker} for cavalry and light horse", f"{pursuit.defender} for cavalry and light horse{halved}"


def pursuit_working(pursuit: Pursuit) -> list[str]:
    """Laid out for a fixed-width font."""
    mine, theirs = pursuit_sums(pursuit)
    return [
        f"Attacker: a die + {mine}  [pursuit]",
        f"Defender: a die + {theirs}  [{'pursuit-routed' if pursuit.routed else 'pursuit'}]",
        "",
        "Down: the attacker's die. Across: the defender's. X is double or more.",
        "    " + "".join(f"{die:>4}" for die in FACES),
        *(f"{die:>4}" + "".join(f"{'X' if falls else '.':>4}" for falls in pursuit.grid[die - 1]) for die in FACES),
        "",
        f"Rome falls on {pursuit.falls} of {ROLLS} rolls, {pursuit.falls / ROLLS:.0%}.",
    ]
