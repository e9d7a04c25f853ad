"""What the types of a campaign cannot say, checked as a save is loaded."""

from typing import Any

from msgspec.structs import replace

from siege.battle.armies import army_lists
from siege.battle.troops import TROOPS
from siege.campaign import combat, events, revenue, upkeep
from siege.campaign.cards import PROVINCES, WARS
from siege.campaign.decisions import AtTable, Question, Waiting
from siege.campaign.draft import STEPS, Draft, Waits
from siege.campaign.faults import faults
from siege.campaign.pieces import INTERCEPTION, ITALY
from siege.campaign.state import Campaign, named
from siege.files import rome_soundness, soundness
from siege.files.soundness import need
from siege.game.history import Step
from siege.game.terms import Chance, Lot, Modifier, Over

MOST_DICE = 50
_FOR_A_PROVINCE = (
    *(revenue.quell_disorder, revenue.arm_war_province, revenue.collect_state_income, revenue.offer_personal_income),
    *(revenue.raise_local_forces, revenue.develop, upkeep.collect_rebel_income, combat.choose_provincial_war),
    combat.land_the_province,
)
_FOR_A_REBEL = (upkeep.keep_the_base, upkeep.keep_the_troops, upkeep.raise_rebel_forces)


def _board(campaign: Campaign) -> Campaign:
    return replace(campaign, rome=None, agenda=(), waiting=Over())


def check_campaign(campaign: Campaign, before: Campaign | None) -> None:
    """Looks only at what differs from `before`, which has passed."""
    if before is None or campaign.settings is not before.settings:
        terms = campaign.settings.terms
        soundness.check_text(campaign.settings.name)
        need(terms.works and terms.open_ended, "the fight for Rome is not set up for a campaign")
        assert terms.works
        soundness.check_ground(terms.works)
    if before is None or _board(campaign) != _board(before):
        for name in (*campaign.sides, *(senator.name for senator in campaign.senators)):
            soundness.check_text(name)
        for fault in faults(campaign):
            raise soundness.Unsound(fault.message)
    if campaign.rome and not (before and campaign.rome is before.rome):
        rome_soundness.check_rome(campaign.rome, before.table if before and campaign.table else None)
    _check_waiting(campaign)
    if not campaign.ending:
        _check_agenda(campaign)


def _check_waiting(campaign: Campaign) -> None:
    need(isinstance(campaign.waiting, Over) == bool(campaign.ending) != bool(campaign.agenda), "nothing comes next")
    senators = {"", *(senator.name for senator in campaign.senators)}
    places = {"", ITALY, INTERCEPTION, *PROVINCES, *WARS, *campaign.sides, "land", "sea"}
    for task in campaign.agenda:
        need(task.step in STEPS and task.senator in senators and task.place in places, "the rules have no such step")
    declared = {name for each in campaign.declarations for name in (each.leader, *each.seconds)}
    need(declared <= senators - {""}, "a declaration is nobody's")
    need(not campaign.clash or campaign.clash.commander in senators, "a battle's commander does not exist")
    for slot in campaign.slots:
        known = slot.list in army_lists() and all(code in TROOPS for codes in slot.options for code in codes)
        need(known and slot.options, "the muster has troops that do not exist")
    match campaign.waiting:
        case Question(side, senator) as question:
            need(side in campaign.sides and senator in senators, "the game waits for someone who is not playing")
            need(campaign.table or not isinstance(question, AtTable), "the game waits for a table that is not laid")
        case Chance(dice):
            need(0 < dice <= MOST_DICE, "too many dice are awaited, or none")
        case Lot(items, count):
            need(0 < count <= len(items), "a lot cannot be drawn")


def _check_agenda(campaign: Campaign) -> None:
    """The steps to come must have what they work on, and the first must ask for what the game says that it awaits."""
    steps, clash = [task.step for task in campaign.agenda], campaign.clash
    need(steps[-1] == "close_phase", "the phase never ends")
    need(bool(clash) == ("roll_for_battle" in steps or "settle_clash" in steps), "a battle is only half there")
    need(campaign.declarations or "proclaim" not in steps, "a declaration is missing")
    for task in campaign.agenda:
        need(STEPS[task.step] not in _FOR_A_PROVINCE or named(campaign.provinces, task.place), "a step has no province")
        need(STEPS[task.step] not in _FOR_A_REBEL or task.senator in campaign.rebels, "a step has no rebel")
    if campaign.levies or campaign.slots:
        need(campaign.revolt and campaign.expedition(ITALY), "the fight for Rome lacks one of its sides")
        need(all(levy.elements > 0 for levy in campaign.levies), "a levy has no elements")
    if clash:
        _check_sum(clash.enemy)
        enemies = (ITALY, INTERCEPTION, *(each.name for each in campaign.wars), *(p.name for p in campaign.provinces))
        need(clash.target in enemies and clash.attackers in campaign.stations, "a battle lacks one of its sides")
    asked: Waiting = Over()
    try:
        Draft(campaign).advance()
    except Waits as pause:
        asked = pause.waiting
    except (AssertionError, LookupError, ValueError):
        raise soundness.Unsound("the next step does not fit the board") from None
    need(_unworded(asked) == _unworded(campaign.waiting), "the game waits for what its next step does not ask")


def _unworded(waiting: Waiting) -> object:
    """Without the wording, which may change from one version to the next."""
    match waiting:
        case Chance(dice):
            return dice
        case Lot(items, count):
            return len(items), count
    return waiting


def _check_sum(lines: tuple[Modifier, ...]) -> None:
    for line in lines:
        soundness.check_rule(line.rule)


def check_step(step: Step[Campaign, Any, events.Event], before: Campaign) -> None:
    """The events, which the log will read."""
    own = [event for event in step.events if isinstance(event, events.CampaignEvent)]
    for event in own:
        soundness.check_rule(getattr(event, "rule", "turn"))
        match event:
            case events.Clashed(clash, lines):
                _check_sum(lines + clash.enemy)
            case events.Reckoned(lines=lines) | events.Addressed(lines) | events.Declared(force=lines):
                _check_sum(lines)
            case events.Mustered(_, lines, units):
                _check_sum(lines)
                rome_soundness.check_units(*units)
    told = tuple(event for event in step.events if not isinstance(event, events.CampaignEvent))
    if told:
        need(step.state.rome, "the events of a fight for Rome are told of none")
        assert step.state.rome
        rome_soundness.check_step(Step(step.action, told, step.state.rome), before.rome)
