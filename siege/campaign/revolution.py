"""The revolution phase: declarations, who follows, which revolt stands, and the march and reinforcements of one."""

from collections.abc import Iterator

from msgspec.structs import replace

from siege.campaign import events as told
from siege.campaign.actions import Answer, Bribe, Declare, Reinforce, Release, Wait
from siege.campaign.cards import Era
from siege.campaign.decisions import Bribing, Declaring, Marching, Reinforcing, Returning, Siding
from siege.campaign.draft import Draft, step, task
from siege.campaign.events import Change
from siege.campaign.mortality import vacate
from siege.campaign.offers import Offer, troop_fields
from siege.campaign.pieces import ITALY, Allegiance, Declaration, Revolt
from siege.campaign.rebels import (
    count_the_rebel_army,
    enter_italy,
    loyal_veterans,
    rally,
    rally_in_rome,
    rebel_veterans,
    set_out,
)
from siege.campaign.state import Campaign, Finish, Task
from siege.campaign.strengths import revolt_force, worth
from siege.campaign.troops import REBEL_ARMY, Troops, against, in_province, total
from siege.game.terms import Refusal

FOLLOWS = {Era.EARLY: 5, Era.MIDDLE: 4, Era.LATE: 3}
_NO_ARMY = Refusal("2.3.5", "He has no army or legion to march with.")


@step
def revolution_phase(draft: Draft, _: Task) -> None:
    now = draft.now
    if now.revolt:
        first = [task(call_reinforcements if now.revolt.in_italy else consider_marching)]
    else:
        first = [*(task(hear_faction, faction.name) for faction in now.factions), task(weigh_declarations)]
    draft.then(*first, task(lay_down_commands))


def declarations(campaign: Campaign, faction: str) -> Iterator[Offer]:
    """Once a revolt has been crushed, only a victorious commander can begin another."""
    for senator in campaign.senators:
        if senator.faction != faction:
            continue
        if (force := campaign.command(senator.name)) and force.victorious:
            yield Offer(Declare(senator.name, march=True), "revolution")
        elif (seat := campaign.seat(senator.name)) and not campaign.crushed:
            yield Offer(Declare(senator.name, march=True), "2.3.5", refusal=None if seat.troops.land else _NO_ARMY)
            yield Offer(Declare(senator.name, march=False), "2.3.6")


@step
def hear_faction(draft: Draft, todo: Task) -> None:
    now = draft.now
    if not (offers := list(declarations(now, todo.place))):
        return
    reply = draft.ask(Declaring(todo.place), lambda: [Offer(Wait(), "2.3.2"), *offers])
    if isinstance(reply, Declare):
        draft.set(declarations=(*now.declarations, Declaration(reply.senator, reply.march)))
        others = [s.name for s in now.senators if s.faction == todo.place and s.alive and s.name != reply.senator]
        bribes = [task(offer_bribes)] if now.command(reply.senator) else []
        draft.then(*(task(choose_sides, senator=name) for name in others), *bribes, task(proclaim))


def _amend(draft: Draft, **changes: object) -> None:
    *earlier, last = draft.now.declarations
    draft.set(declarations=(*earlier, replace(last, **changes)))


@step
def choose_sides(draft: Draft, todo: Task) -> None:
    if draft.agrees(Siding(draft.now.senator(todo.senator).side, todo.senator), "2.3.21"):
        _amend(draft, seconds=(*draft.now.declarations[-1].seconds, todo.senator))


def _command(campaign: Campaign) -> tuple[Troops, Troops]:
    """The troops of the commander who is declaring: those sure to follow, and the doubtful."""
    declaration = campaign.declarations[-1]
    force = campaign.command(declaration.leader)
    assert force
    sure = force.troops.aligned((declaration.leader, *declaration.seconds).__contains__)
    return sure, force.troops - sure


@step
def offer_bribes(draft: Draft, _: Task) -> None:
    """Until the dice are rolled, `followers` are the units that he has paid."""
    leader = draft.now.senator(draft.now.declarations[-1].leader)
    doubtful = _command(draft.now)[1]
    if most := min(len(doubtful), leader.treasury + draft.now.purse(leader.faction)):
        offer = Offer(Bribe(), "revolution", troop_fields(doubtful, "revolution"), (0, most))
        reply = draft.ask(Bribing(leader.side, leader.name), lambda: [offer])
        assert isinstance(reply, Bribe)
        draft.spend([leader.name, leader.faction], len(reply.troops), "revolution", f"the loyalty of {reply.troops}")
        _amend(draft, followers=reply.troops)
    draft.then(task(roll_for_loyalty))


@step
def roll_for_loyalty(draft: Draft, _: Task) -> None:
    sure, doubtful = _command(draft.now)
    paid = draft.now.declarations[-1].followers & doubtful
    needs, unpaid = FOLLOWS[draft.now.settings.era], doubtful - paid
    groups = [f"{troops} on {least} or more" for troops, least in ((paid, needs - 1), (unpaid, needs)) if troops]
    dice = draft.roll(len(doubtful), f"who follows, in this order: {'; '.join(groups)}")
    units = enumerate(zip(paid.units() + unpaid.units(), dice, strict=True))
    _amend(draft, followers=sure + total(unit for index, (unit, die) in units if die + (index < len(paid)) >= needs))


@step
def proclaim(draft: Draft, _: Task) -> None:
    declaration = draft.now.declarations[-1]
    draft.tell(told.Declared(declaration.leader, declaration.march, revolt_force(draft.now, declaration)))


@step
def weigh_declarations(draft: Draft, _: Task) -> None:
    """A tie goes to the first to declare."""
    now = draft.now
    if now.declarations:
        strongest = max(now.declarations, key=lambda declaration: worth(revolt_force(now, declaration)))
        for outdone in (each for each in now.declarations if each is not strongest):
            draft.note(outdone.leader, Change.OUTDONE, "2.3.2", strongest.leader)
        break_with_rome(draft, strongest)


def break_with_rome(draft: Draft, declaration: Declaration) -> None:
    leader = declaration.leader
    draft.set(revolt=Revolt(leader, declaration.seconds), declarations=(), crushed=False, rome=None)
    for rebel in draft.now.rebels:
        draft.note(rebel, *((Change.REVOLTED, "2.3.2") if rebel == leader else (Change.JOINED, "2.3.21")))
        for province in (each for each in draft.now.provinces if each.governor == rebel):
            if province.legate:
                vacate(draft, province.name, "2.3.1")
            else:
                draft.set_province(province.name, allegiance=Allegiance.REBEL, term=0)
    if force := draft.now.command(leader):
        draft.move(declaration.followers & force.troops, against(force.target), REBEL_ARMY, "revolution")
        draft.bring_home(force.target, "revolution")
    for second in declaration.seconds:
        _join(draft, second, at_once=declaration.march and not draft.now.errata)
    if seat := draft.now.seat(leader):
        if declaration.march:
            set_out(draft, seat.name, "2.3.5", unopposed=True)
    else:
        enter_italy(draft, "revolution")
    draft.then(task(hand_back), task(count_the_rebel_army))
    rally_in_rome(draft)


def _join(draft: Draft, second: str, at_once: bool) -> None:
    """He keeps no Roman units but the rebels' own veterans, who join the march if it begins `at_once`."""
    if force := draft.now.command(second):
        if at_once:
            rally(draft, against(force.target), "2.3.26")
        draft.bring_home(force.target, "2.3.26")
    elif seat := draft.now.seat(second):
        station = in_province(seat.name)
        draft.give_up(seat.troops.roman - rebel_veterans(draft.now, station), station, "2.3.3")
        if at_once:
            rally(draft, station, "2.3.26")


@step
def hand_back(draft: Draft, _: Task) -> None:
    """Loyal senators' veterans (2.3.3), and a commander's fleets (2.3.4)."""
    now, revolt = draft.now, draft.revolt
    seat = now.seat(revolt.leader)
    station = in_province(seat.name) if seat and not revolt.in_italy else REBEL_ARMY
    if fields := troop_fields(loyal_veterans(now, station), "2.3.3") + troop_fields(revolt.troops.sea, "2.3.4"):
        offer = Offer(Release(), "2.3.3", fields)
        reply = draft.ask(Returning(now.senator(revolt.leader).side, revolt.leader), lambda: [offer])
        assert isinstance(reply, Release)
        draft.give_up(reply.troops.land, station, "2.3.3")
        draft.give_up(reply.troops.sea, station, "2.3.4")


@step
def consider_marching(draft: Draft, _: Task) -> None:
    leader = draft.now.senator(draft.revolt.leader)
    seat = draft.now.seat(leader.name)
    if seat and seat.troops.land and not draft.revolt.convoy:
        offers = (Offer(Answer(True), "2.3.5"), Offer(Answer(False), "2.3.6"))
        if draft.ask(Marching(leader.side, leader.name, seat.name), lambda: offers) == Answer(True):
            set_out(draft, seat.name, "2.3.5")


@step
def call_reinforcements(draft: Draft, _: Task) -> None:
    now, revolt = draft.now, draft.revolt
    seats = [seat for second in revolt.seconds if (seat := now.seat(second)) and seat.troops.land and not seat.shipped]
    if seats and not revolt.convoy and (revolt.stalemate or now.errata):
        rule = "errata-9" if now.errata else "2.3.51"
        offers = [Offer(Wait(), rule), *(Offer(Reinforce(seat.name), rule) for seat in seats)]
        reply = draft.ask(Reinforcing(now.senator(revolt.leader).side, revolt.leader), lambda: offers)
        if isinstance(reply, Reinforce):
            set_out(draft, reply.province, rule)


@step
def lay_down_commands(draft: Draft, _: Task) -> None:
    """Victors come home, and so does any force whose enemy is gone."""
    now = draft.now
    enemies = [*(war.name for war in now.wars), *(p.name for p in now.provinces if p.allegiance is Allegiance.REBEL)]
    for force in now.expeditions:
        if force.victorious or not (force.target in enemies or (force.target == ITALY and now.revolt)):
            draft.bring_home(force.target, "revolution")
    rally_in_rome(draft)
    if not now.revolt and (now.crushed or now.turn >= now.settings.last_turn):
        draft.finish(Finish.CRUSHED if now.crushed else Finish.LAST_TURN)
