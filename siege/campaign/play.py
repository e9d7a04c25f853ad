"""The turn in its order, and the one way forward."""

from msgspec.structs import replace

from siege.campaign import events as told
from siege.campaign.actions import Action, Amend, Rearrange
from siege.campaign.combat import combat_phase
from siege.campaign.draft import Draft, Refused, Waits, step, task
from siege.campaign.events import Event
from siege.campaign.forum import forum_phase, population_phase
from siege.campaign.mortality import mortality_phase
from siege.campaign.offers import Offer
from siege.campaign.pieces import Omens
from siege.campaign.revenue import revenue_phase
from siege.campaign.revolution import revolution_phase
from siege.campaign.senate import senate_phase
from siege.campaign.state import Campaign, Phase, Task
from siege.campaign.umpire import amend, refuse_faults
from siege.game.terms import Game, Over, Refusal
from siege.rome.state import Stage

_PHASES = {
    Phase.MORTALITY: mortality_phase,
    Phase.REVENUE: revenue_phase,
    Phase.FORUM: forum_phase,
    Phase.POPULATION: population_phase,
    Phase.SENATE: senate_phase,
    Phase.COMBAT: combat_phase,
    Phase.REVOLUTION: revolution_phase,
}


@step
def open_phase(draft: Draft, _: Task) -> None:
    draft.tell(told.PhaseOpened(draft.now.turn, draft.now.phase))
    draft.then(task(_PHASES[draft.now.phase]), task(close_phase))


@step
def close_phase(draft: Draft, _: Task) -> None:
    now, order = draft.now, list(Phase)
    draft.set(phase=order[(order.index(now.phase) + 1) % len(order)])
    if now.phase is Phase.REVOLUTION:
        draft.set(turn=now.turn + 1, omens=Omens(disorder=now.omens.disorder, pretender=now.omens.pretender))
    draft.then(task(open_phase))


def _from_the_top(position: Campaign) -> Campaign:
    """Whatever was under way is dropped. Of a round at Rome there remain the blockade, the ground and the score."""
    stage = Stage.SORTIE if position.shut_in else Stage.FIELD
    rome = position.rome and replace(position.rome, stage=stage, between=Over(), battle=None, unfed=0, ending=None)
    unfinished = {"clash": None, "slots": (), "levies": (), "declarations": (), "ending": None}
    return replace(position, agenda=(task(open_phase),), rome=rome, **unfinished)


def run_on(draft: Draft) -> Campaign:
    """Raises `Refused` if the draft's answer is."""
    try:
        while not draft.now.ending:
            draft.advance()
    except Waits as pause:
        return replace(draft.now, waiting=pause.waiting)
    return replace(draft.now, agenda=(), clash=None)


def begin(position: Campaign) -> Campaign:
    """Run on from the start of a position's phase to the first thing that it waits for."""
    return run_on(Draft(_from_the_top(position)))


def apply(campaign: Campaign, action: Action) -> tuple[Campaign, tuple[Event, ...]] | Refusal:
    draft = Draft(campaign)
    try:
        if isinstance(action, Rearrange):
            _rearrange(draft, _from_the_top(action.position))
        elif campaign.ending:
            return Refusal("campaign-ends", "The campaign is over.")
        elif isinstance(action, Amend):
            amend(draft, action)
        else:
            draft.answer = action
        return run_on(draft), tuple(draft.events)
    except Refused as refused:
        return refused.refusal


CAMPAIGN: Game[Campaign, Action, Event] = Game(apply)


def _purses(campaign: Campaign) -> dict[str, int]:
    return {name: campaign.purse(name) for name in (*campaign.sides, *(each.name for each in campaign.senators))}


def _rearrange(draft: Draft, position: Campaign) -> None:
    refuse_faults(position)
    if position.sides != draft.now.sides:
        raise Refused(Refusal("umpire", "A position with other factions is a new game."))
    draft.tell(told.Rearranged())
    before, after = _purses(draft.now), _purses(position)
    for purse in before | after:
        if change := after.get(purse, 0) - before.get(purse, 0):
            draft.tell(told.Paid(purse, change, "umpire", "the umpire's change"))
    draft.now = position


def offers(campaign: Campaign) -> tuple[Offer, ...]:
    """The answers to the decision that is awaited, with those that are barred. On the table: what can be typed in."""
    try:
        if not campaign.ending:
            Draft(campaign).advance()
    except Waits as pause:
        return tuple(pause.offers())
    return ()
