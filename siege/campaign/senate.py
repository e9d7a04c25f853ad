"""The senate phase: the motions that are open, and what each does."""

from collections.abc import Iterator

from msgspec.structs import replace

from siege.campaign.actions import (
    Adjourn,
    Appoint,
    Disband,
    Dismiss,
    Fund,
    Garrison,
    Recall,
    Recruit,
    Reply,
    Reside,
    Send,
    Withdraw,
)
from siege.campaign.building import UNIT_COST
from siege.campaign.decisions import Residing, Sitting
from siege.campaign.draft import Draft, refuse, step, task
from siege.campaign.events import Change
from siege.campaign.mortality import vacate
from siege.campaign.offers import Field, Offer, choice, troop_fields
from siege.campaign.pieces import INTERCEPTION, ITALY, SENATE, TERM, Allegiance, Province
from siege.campaign.rebels import rally_in_rome, rebel_veterans
from siege.campaign.state import Campaign, Task
from siege.campaign.strengths import beyond_reach, fleets_needed, senates_clash, targets
from siege.campaign.troops import IN_ROME, POOL, Troops, against, in_province
from siege.game.terms import Refusal

_SHUT_IN = Refusal("shut-in", "The Senate is shut in Rome, and can send no force abroad.")
_BLOCKADED = Refusal("shut-in", "Rome is under blockade: nothing is raised, and nothing comes in.")


def recruit_cost(campaign: Campaign) -> int:
    return UNIT_COST * (1 + campaign.omens.shortages)


def _when(barred: object, refusal: Refusal) -> Refusal | None:
    return refusal if barred else None


def _troops_offer(action: Reply, troops: Troops, rule: str, refusal: Refusal | None) -> Iterator[Offer]:
    if troops:
        yield Offer(action, rule, troop_fields(troops, rule), (1, len(troops)), refusal)


def motions(campaign: Campaign) -> Iterator[Offer]:
    yield Offer(Adjourn(), "senate")
    yield _recruiting(campaign)
    free = campaign.reserve - rebel_veterans(campaign, IN_ROME)
    yield from _troops_offer(Disband(), free, "senate" if free == campaign.reserve else "errata-20", None)
    for target in targets(campaign):
        yield _sending(campaign, target)
    for force in campaign.expeditions:
        stays = _when(force.target == ITALY and campaign.shut_in, Refusal("shut-in", "That army is already in Rome."))
        yield Offer(Recall(force.target), "senate", refusal=stays or _when(campaign.blockaded, _BLOCKADED))
    for province in campaign.provinces:
        if province.is_roman:
            yield from _for_province(campaign, province)
        elif province.allegiance is Allegiance.REBEL:
            yield Offer(Dismiss(province.name), "2.3.23", refusal=Refusal("2.3.23", "A rebel cannot be recalled."))


def _recruiting(campaign: Campaign) -> Offer:
    cost = recruit_cost(campaign)
    most = min(campaign.treasury // cost, len(campaign.pool))
    refusal = (
        _when(campaign.blockaded, _BLOCKADED)
        or _when(campaign.omens.no_recruitment, Refusal("population", "Nobody will enlist this turn."))
        or _when(not campaign.pool, Refusal("senate", "Every legion and fleet has been raised."))
        or _when(most < 1, Refusal("senate", f"A unit costs {cost} T, and the State has {campaign.treasury} T."))
    )
    return Offer(
        Recruit(), "senate", troop_fields(campaign.pool & Troops(most, fleets=most), "senate"), (1, most), refusal
    )


def _for_province(campaign: Campaign, province: Province) -> Iterator[Offer]:
    name = province.name
    if province.governor:
        backed = Refusal("senate", f"The faction of {province.governor} keeps him in office until his term ends.")
        yield Offer(Dismiss(name), "senate", refusal=_when(campaign.senator(province.governor).faction, backed))
    else:
        abroad = (each.resident for each in campaign.provinces if each.is_roman and each.resident)
        names = [*(senator.name for senator in campaign.in_rome), *(abroad if campaign.settings.vatinian_law else ())]
        if names:
            yield Offer(Appoint(name, names[0]), "senate", (choice("senator", "governor", names, "senate"),))
    yield from _troops_offer(Garrison(name), campaign.reserve, "2.2.42", _when(campaign.shut_in, _SHUT_IN))
    yield from _troops_offer(Withdraw(name), province.troops.roman, "2.2.42", _when(campaign.blockaded, _BLOCKADED))
    most = min(UNIT_COST * (province.face.armies + province.face.fleets) - province.funds, campaign.treasury)
    if most > 0:
        yield Offer(Fund(name, min(UNIT_COST, most)), "2.2.7", (Field("talents", "talents", 1, most, "2.2.7"),))


def _sending(campaign: Campaign, target: str) -> Offer:
    force, reserve = campaign.expedition(target), campaign.reserve
    needs = fleets_needed(campaign, target)
    short = max(needs - campaign.troops(against(target)).fleets, 0)
    rule = {INTERCEPTION: "2.3.52", ITALY: "civil-war"}.get(target, "senate")
    refusal = (
        _when(campaign.shut_in and target != ITALY, _SHUT_IN)
        or beyond_reach(campaign, target)
        or _when(short > reserve.fleets, Refusal(rule, f"It needs {short} more fleets, and Rome has {reserve.fleets}."))
    )
    least = Troops(fleets=short)
    if target == INTERCEPTION:
        return Offer(Send(target, "", least), rule, troop_fields(reserve.sea, rule, least), refusal=refusal)
    able = sorted(campaign.in_rome, key=lambda senator: -senator.military)
    names = [*([force.commander] if force and force.commander else []), *(senator.name for senator in able)]
    if not names:
        return Offer(Send(target), rule, refusal=refusal or Refusal("senate", "No senator is in Rome to command."))
    fields = troop_fields(reserve.land if target == ITALY else reserve, rule, least)
    return Offer(
        Send(target, names[0], least), rule, (choice("commander", "commander", names, rule), *fields), None, refusal
    )


@step
def senate_phase(draft: Draft, _: Task) -> None:
    rally_in_rome(draft)
    draft.then(task(sit))


@step
def sit(draft: Draft, todo: Task) -> None:
    now = draft.now
    motion = draft.ask(Sitting(SENATE), lambda: motions(now))
    if isinstance(motion, Adjourn):
        governors = dict.fromkeys(province.governor for province in now.provinces if province.legate)
        draft.then(*(task(take_up_residence, senator=governor) for governor in governors))
        return
    _enact(draft, motion)
    rally_in_rome(draft)
    draft.then(todo)


def _enact(draft: Draft, motion: Reply) -> None:
    now = draft.now
    match motion:
        case Appoint(province, senator):
            draft.set_province(province, governor=senator, term=TERM, legate=bool(now.seat(senator)))
            draft.note(senator, Change.APPOINTED, "senate", province)
        case Dismiss(province):
            vacate(draft, province, "senate")
        case Recruit(troops):
            draft.pay(SENATE, -recruit_cost(now) * len(troops), "senate", f"raising {troops}")
            draft.move(troops, POOL, IN_ROME, "senate")
        case Disband(troops):
            draft.move(troops, IN_ROME, POOL, "senate")
        case Garrison(province, troops):
            draft.move(troops, IN_ROME, in_province(province), "2.2.42")
        case Withdraw(province, troops):
            draft.move(troops, in_province(province), IN_ROME, "2.2.42")
        case Fund(province, talents):
            draft.pay(SENATE, -talents, "2.2.7", f"funds for {province}")
            draft.set_province(province, funds=now.province(province).funds + talents)
        case Recall(target):
            draft.bring_home(target, "senate")
        case Send(target, commander, troops):
            if not (now.troops(against(target)) + troops).all_legions and not senates_clash(now, target).at_sea:
                refuse(Refusal("senate", "A force that is to fight on land needs a legion."))
            force = now.expedition(target)
            draft.set_expedition(target, commander=commander)
            if commander and not (force and force.commander == commander):
                draft.note(commander, Change.COMMANDS, "senate", target)
            draft.move(troops, IN_ROME, against(target), "2.3.52" if target == INTERCEPTION else "senate")


@step
def take_up_residence(draft: Draft, todo: Task) -> None:
    """A commander is with his army, and goes on ruling by legate."""
    now, governor = draft.now, draft.now.senator(todo.senator)
    if now.command(governor.name):
        return
    his = sorted((each for each in now.provinces if each.governor == governor.name), key=lambda each: each.legate)
    reply: Reply = Reside(his[0].name)
    if len(his) > 1:
        reply = draft.ask(Residing(governor.side, governor.name), lambda: (Offer(Reside(p.name), "2.3.1") for p in his))
    assert isinstance(reply, Reside)
    if now.province(reply.province).legate:
        draft.note(governor.name, Change.RESIDES, "2.3.1", reply.province)
    draft.set(provinces=tuple(replace(p, legate=p.name != reply.province) if p in his else p for p in now.provinces))
