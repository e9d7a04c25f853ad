"""What the types of the fight for Rome cannot say, checked as a save is loaded."""

from typing import Any

from siege.battle.forces import Side
from siege.battle.troops import TROOPS
from siege.files import battle_soundness, soundness
from siege.files.soundness import need
from siege.game.history import Step
from siege.game.terms import Chance, Over
from siege.rome import events
from siege.rome.actions import Lay
from siege.rome.roster import Roster, Unit
from siege.rome.state import Laying, Naming, Plundering, Rome, Stage, Starving


def check_rome(rome: Rome, before: Rome | None) -> None:
    """Looks only at what differs from `before`, which has passed."""
    if rome.battle and (before is None or rome.battle is not before.battle):
        battle_soundness.check_battle(rome.battle, before.battle if before and before.between is None else None)
    if before and before.between is None and rome.between is None:
        same = all(getattr(rome, name) is getattr(before, name) for name in ("terms", "attacker", "defender", "stage"))
        need(same and rome.battle and not rome.battle.ending, "the round has moved on in the middle of a battle")
        return
    terms = rome.terms
    soundness.check_table(terms.table)
    for ground, field in ((terms.field, True), (terms.works, False), (rome.field, True), (rome.works, False)):
        if ground:
            soundness.check_ground(ground)
            need(ground.is_field is field, "the field and the works are mixed up")
    need(terms.assault.nightfall > 0 and terms.field_nightfall > 0, "night falls before the first bound")
    need(rome.round > 0 and rome.blockade >= 0, "the round's number is out of range")
    for side in Side:
        _check_roster(rome.roster(side))
    need(0 <= rome.unfed <= len(rome.defender.companies) or rome.ending, "a command that does not exist is starving")
    paused = terms.open_ended and isinstance(rome.between, Over)
    need(
        paused or isinstance(rome.between, Over | Plundering) == bool(rome.ending),
        "the game both has and has not ended",
    )
    _check_waiting(rome)


def check_units(*units: Unit) -> None:
    for unit in units:
        need(unit.code in TROOPS, f"there is no troop type {unit.code!r}")


def _check_roster(roster: Roster) -> None:
    soundness.check_text(roster.name)
    need(len(roster.units) <= battle_soundness.MOST_ELEMENTS // 2, "an army is too large")
    check_units(*roster.units)
    for company in roster.companies:
        need(company.units and not any(unit.general for unit in company.units[1:]), "a command is not as mustered")


def _check_waiting(rome: Rome) -> None:
    match rome.between:
        case None:
            battle = rome.battle
            if not battle or battle.ending:
                raise soundness.Unsound("the game waits for a battle that is not being fought")
            need(
                rome.stage is (Stage.FIELD if battle.position.ground.is_field else Stage.ASSAULT),
                "the wrong battle is on",
            )
            for side in Side:
                fielded = sum(element.side is side for element in battle.position.elements)
                need(fielded == len(rome.roster(side).units), f"the {side}'s elements are not those of its roster")
        case Naming(side, company, units) | Starving(side, company, units):
            companies = rome.roster(side).companies
            need(0 <= company < len(companies), "there is no such command")
            need(units and all(0 <= unit < len(companies[company].units) for unit in units), "there is no such element")
            need(isinstance(rome.between, Naming) or (side is Side.DEFENDER and rome.unfed), "nobody is starving")
        case Laying():
            need(rome.stage in (Stage.FIELD, Stage.ASSAULT), "a table is being laid for no battle")
        case Chance(dice):
            need(dice == 2 and rome.stage is Stage.PURSUIT, "dice are awaited for no pursuit")
    need(rome.between is None or not rome.battle or rome.battle.ending, "a battle was left unfinished")


def check_step(step: Step[Rome, Any, events.Event], before: Rome | None) -> None:
    """The action and the events, which the log will read."""
    if isinstance(step.action, Lay):
        soundness.check_ground(step.action.ground)
    for event in step.events:
        match event:
            case events.GeneralNamed(unit=unit) | events.Starved(unit=unit):
                check_units(unit)
            case events.Blockaded(removed=units) | events.MobRose(units=units):
                check_units(*units)
    told = tuple(event for event in step.events if not isinstance(event, events.RomeEvent))
    if before and before.battle and step.state.battle:
        battle_soundness.check_step(Step(step.action, told, step.state.battle), before.battle)
    else:
        need(not told, "a battle's events are told of no battle")
