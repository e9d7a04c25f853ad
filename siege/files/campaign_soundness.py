"""What the types of a campaign cannot say, checked as a save is loaded."""

from typing import Any

from msgspec.structs import replace

from siege.battle.armies import army_lists
from siege.battle.troops import TROOPS
from siege.campaign import events
from siege.campaign.cards import PROVINCES, WARS
from siege.campaign.decisions import AtTable, Question
from siege.campaign.draft import STEPS
from siege.campaign.faults import faults
from siege.campaign.pieces import INTERCEPTION, ITALY
from siege.campaign.state import Campaign
from siege.files import rome_soundness, soundness
from siege.files.soundness import need
from siege.game.history import Step
from siege.game.terms import Chance, Lot, Over
from siege.rulebook import rules

MOST_DICE = 50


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


def _check_waiting(campaign: Campaign) -> None:
    need(isinstance(campaign.waiting, Over) == bool(campaign.ending) != bool(campaign.agenda), "nothing comes next")
    senators = {"", *(senator.name for senator in campaign.senators)}
    places = {"", ITALY, INTERCEPTION, *PROVINCES, *WARS, *campaign.sides, "land", "sea"}
    for task in campaign.agenda:
        need(task.step in STEPS and task.senator in senators and task.place in places, "the rules have no such step")
    need(all(each.leader in senators for each in campaign.declarations), "a declaration is nobody's")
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


def check_step(step: Step[Campaign, Any, events.Event]) -> None:
    """The events, which the log will read."""
    own = [event for event in step.events if isinstance(event, events.CampaignEvent)]
    if cited := {getattr(event, "rule", "turn") for event in own}:
        need(cited <= {rule.id for rule in rules()}, "an event cites a rule that does not exist")
    told = tuple(event for event in step.events if not isinstance(event, events.CampaignEvent))
    if told:
        need(step.state.rome, "the events of a fight for Rome are told of none")
        assert step.state.rome
        rome_soundness.check_step(Step(step.action, told, step.state.rome))
