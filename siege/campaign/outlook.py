"""What an answer would cost and what its odds are, found by trying it on a scratch copy with the rules' own steps."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from siege.battle.forces import Side
from siege.campaign import muster
from siege.campaign.actions import Answer, Bribe, Declare, Reinforce, Reply, Send
from siege.campaign.decisions import Marching, Pressing, Taxing
from siege.campaign.draft import Draft, Refused, Waits
from siege.campaign.events import Paid
from siege.campaign.pieces import INTERCEPTION, ITALY, Declaration
from siege.campaign.rebels import change_sides, disembark
from siege.campaign.revenue import DEVELOPS
from siege.campaign.revolution import FOLLOWS, break_with_rome
from siege.campaign.senate import recruit_cost
from siege.campaign.state import Campaign, Clash, Front, named
from siege.campaign.strengths import Sum, attack_strength, enemy_strength, fleets_needed, perils, senates_clash, worth
from siege.campaign.table import keeps_its_garrison
from siege.campaign.tables import ROLLS, Fortune, war_odds
from siege.campaign.troops import IN_ROME, POOL, Troops, against
from siege.game.dice import FACES
from siege.game.terms import Refusal


class Forecast(Struct, frozen=True):
    """A battle on the printed table: both sums, and on how many of the 216 rolls the attacker meets each fortune.

    For the civil war, `elements` are what the rebel and the Senate would muster.
    """

    clash: Clash
    strength: Sum
    enemy: Sum
    odds: dict[Fortune, int]
    elements: tuple[int, ...] = ()

    @property
    def difference(self) -> int:
        return worth(self.strength) - worth(self.enemy)


class Appraisal(Struct, frozen=True):
    """`chances` are of single dice: what for, and on how many faces of the six."""

    payments: tuple[Paid, ...] = ()
    battles: tuple[Forecast, ...] = ()
    chances: tuple[tuple[str, int], ...] = ()


def forecast(campaign: Campaign, clash: Clash) -> Forecast:
    ours, theirs = attack_strength(campaign, clash), enemy_strength(campaign, clash)
    odds = war_odds(worth(ours) - worth(theirs), *perils(campaign, clash))
    if not ours:
        odds = dict.fromkeys(Fortune, 0) | {Fortune.DEFEAT: ROLLS}
    elements = tuple(muster.size(campaign, side) for side in Side) if clash.front is Front.CIVIL_WAR else ()
    if elements and campaign.rome and keeps_its_garrison(campaign):
        elements = elements[0], len(campaign.rome.defender.units)
    return Forecast(clash, ours, theirs, odds, elements)


def prospects(campaign: Campaign, target: str) -> tuple[Forecast, ...]:
    """The battles ahead of the Senate's force, once veterans have changed sides and any crossing has landed."""
    draft = Draft(campaign)
    draft.set_expedition(target)
    if target == ITALY and draft.revolt.convoy:
        disembark(draft)
    if target != INTERCEPTION and not named(campaign.wars, target):
        change_sides(draft, target)
    clash = senates_clash(draft.now, target)
    ashore = [replace(clash, at_sea=False)] if clash.at_sea and target != INTERCEPTION else []
    return tuple(forecast(draft.now, each) for each in (clash, *ashore))


def senates_reply(campaign: Campaign) -> tuple[Forecast, ...]:
    """The hardest blow that the Senate could strike at the revolt: every force recalled, as many more raised as the
    treasury can pay for, and its best commander.
    """
    draft, revolt = Draft(campaign), campaign.revolt
    assert revolt
    home = campaign.seat(revolt.leader)
    target = home.name if home and not (revolt.in_italy or revolt.convoy) else ITALY
    for force in campaign.expeditions:
        draft.bring_home(force.target, "senate")
    now, means = draft.now, 0 if campaign.blockaded else max(campaign.treasury, 0) // recruit_cost(campaign)
    fleets = min(max(fleets_needed(now, target) - now.reserve.fleets, 0), means)
    draft.move(now.pool & Troops(means - fleets, fleets=fleets), POOL, IN_ROME, "senate")
    best = max(now.in_rome, key=lambda senator: senator.military, default=None)
    draft.set_expedition(target, commander=best.name if best else "")
    if revolt.convoy:
        draft.move(draft.now.reserve.sea, IN_ROME, against(INTERCEPTION), "senate")
    draft.move(draft.now.reserve, IN_ROME, against(target), "senate")
    return (*(prospects(draft.now, INTERCEPTION) if revolt.convoy else ()), *prospects(draft.now, target))


def could_revolt(campaign: Campaign) -> list[str]:
    """The senators of a faction who govern or command."""
    return [s.name for s in campaign.senators if s.faction and (campaign.seat(s.name) or campaign.command(s.name))]


def if_he_revolts(campaign: Campaign, senator: str, march: bool) -> Campaign | Refusal:
    """The position just after he and all his faction broke with Rome, in whatever phase. A commander is followed by
    the share of his force that the dice give on average. It is to be looked at, or given to the umpire's `Rearrange`.
    """
    leader, force = named(campaign.senators, senator), campaign.command(senator)
    if campaign.revolt:
        return Refusal("2.3.2", "A revolt already stands.")
    if not leader or senator not in could_revolt(campaign):
        return Refusal("2.3.2", f"{senator} is not a governor or commander with a faction behind him.")
    seconds = tuple(s.name for s in campaign.senators if s.alive and s.faction == leader.faction and s is not leader)
    troops, faces = force.troops if force else Troops(), _faces(FOLLOWS[campaign.settings.era])
    followers = Troops(muster.nearest(troops.legions * faces, len(FACES))) + troops.aligned(
        (senator, *seconds).__contains__
    )
    draft = Draft(campaign)
    break_with_rome(draft, Declaration(senator, march or bool(force), seconds, followers))
    return replace(draft.now, agenda=campaign.agenda)


def _faces(needs: int) -> int:
    return sum(die >= needs for die in FACES)


def appraise(campaign: Campaign, action: Reply) -> Appraisal | Refusal:
    """Of an answer to the decision that is awaited, which `apply` refuses if and only if this does."""
    if campaign.ending:
        return Refusal("campaign-ends", "The campaign is over.")
    draft = Draft(campaign, action)
    try:
        with suppress(Waits):
            draft.advance()
    except Refused as refused:
        return refused.refusal
    payments = tuple(event for event in draft.events if isinstance(event, Paid))
    match campaign.waiting, action:
        case _, Send(target):
            return Appraisal(payments, prospects(draft.now, target))
        case Pressing(place=target), Answer(True):
            return Appraisal(payments, (forecast(campaign, senates_clash(campaign, target)),))
        case (Marching(), Answer()) | (_, Reinforce()):
            return Appraisal(payments, senates_reply(draft.now))
        case _, Declare(senator, march) if isinstance(after := if_he_revolts(campaign, senator, march), Campaign):
            return Appraisal(payments, senates_reply(after))
        case Taxing(place=province), Answer(takes) if not campaign.province(province).developed:
            return Appraisal(payments, chances=((f"{province} develops", _faces(DEVELOPS - (not takes))),))
        case _, Bribe():
            needs = FOLLOWS[campaign.settings.era]
            chances = (("a paid unit follows", _faces(needs - 1)), ("an unpaid one follows", _faces(needs)))
            return Appraisal(payments, chances=chances)
    return Appraisal(payments)
