"""The join: one round of the fight for Rome in each combat phase, played out or typed in, and its result."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from siege.battle.events import Lost
from siege.battle.forces import Fate, Side
from siege.campaign import events as told
from siege.campaign import muster
from siege.campaign.actions import Enrol, Report, Upshot
from siege.campaign.aftermath import settle_italy
from siege.campaign.decisions import AtTable, Mustering, Waiting
from siege.campaign.draft import Draft, Refused, step, task
from siege.campaign.mortality import kill
from siege.campaign.offers import Field, Offer
from siege.campaign.pieces import ITALY
from siege.campaign.rebels import count_the_rebel_army
from siege.campaign.state import Campaign, Finish, Task
from siege.campaign.tables import Fortune
from siege.campaign.troops import POOL, REBEL_ARMY, total
from siege.game.terms import Chance, Decision, Over, Refusal
from siege.rome import play as rome_play
from siege.rome.actions import Action as RomeAction
from siege.rome.events import Event as RomeEvent
from siege.rome.events import Starved
from siege.rome.grain import BLOCKADE_PRESTIGE, MOB_LIST, enlist
from siege.rome.roster import Roster
from siege.rome.state import Fall, Rome, Stage

_FORTUNES = {Upshot.REBEL_DEFEATED: Fortune.VICTORY, Upshot.ROME_FELL: Fortune.DEFEAT}


def keeps_its_garrison(campaign: Campaign) -> bool:
    """Under blockade nobody is mustered afresh, or the city could never be starved out."""
    return campaign.blockaded and bool(campaign.rome and campaign.rome.defender.companies)


@step
def call_the_muster(draft: Draft, _: Task) -> None:
    sides = [Side.ATTACKER] if keeps_its_garrison(draft.now) else list(Side)
    draft.set(slots=tuple(slot for side in sides for slot in muster.slots(draft.now, side)))
    draft.then(task(pick_elements))


@step
def pick_elements(draft: Draft, todo: Task) -> None:
    slots = draft.now.slots
    index = next((index for index, slot in enumerate(slots) if len(slot.options) > 1), None)
    if index is None:
        _open_round(draft)
        return
    slot = slots[index]
    question = Mustering(draft.now.player(slot.side), place=slot.list)
    reply = draft.ask(question, lambda: (Offer(Enrol(codes), "muster") for codes in slot.options))
    assert isinstance(reply, Enrol)
    draft.set(slots=(*slots[:index], replace(slot, options=(reply.codes,)), *slots[index + 1 :]))
    draft.then(todo)


def _open_round(draft: Draft) -> None:
    now, rome = draft.now, draft.now.rome
    attacker = muster.roster(now, Side.ATTACKER, muster.enrolled(now, Side.ATTACKER))
    if rome and keeps_its_garrison(now):
        defender = rome.defender
    else:
        defender = muster.roster(now, Side.DEFENDER, muster.enrolled(now, Side.DEFENDER))
        mob = tuple(replace(u, general=False) for u in (rome.defender.units if rome else ()) if u.list == MOB_LIST)
        defender = enlist(defender, mob[: muster.full_size(now) - len(defender.units)] if now.shut_in else ())
    for side, army in zip(Side, (attacker, defender), strict=True):
        draft.tell(told.Mustered(side, muster.strength(now, side), army.units))
    if rome:
        rome, events = rome_play.resume(rome, attacker, defender)
        draft.events += events
    else:
        rome = rome_play.begin(Rome(terms=now.settings.terms, attacker=attacker, defender=defender, stage=Stage.FIELD))
    levies = muster.levies(Side.ATTACKER, attacker) + muster.levies(Side.DEFENDER, defender)
    draft.set(rome=rome, slots=(), levies=levies)
    draft.then(task(fight_the_round))


def reports(campaign: Campaign) -> Iterator[Offer]:
    """What can be typed in from a real table, at any point of the round."""
    fields = (
        *(
            Field(
                "lost",
                f"{levy.list} elements lost by {campaign.player(levy.side)}",
                0,
                levy.elements,
                "table-losses",
                n,
            )
            for n, levy in enumerate(campaign.levies)
        ),
        Field("commander_fell", "loss of the Senate's general (1 for yes)", 0, 1, "table-losses"),
    )
    for upshot in Upshot:
        yield Offer(Report(upshot, (0,) * len(campaign.levies)), "table-result", fields)


def _waiting(campaign: Campaign, rome: Rome) -> Waiting:
    if isinstance(rome.waiting, Decision):
        return AtTable(campaign.player(rome.waiting.side))
    assert isinstance(rome.waiting, Chance)
    if not rome.battle or rome.between:
        return replace(rome.waiting, purpose="the pursuit: the rebel's die, and then the Senate's")
    return replace(rome.waiting, purpose="a fight on the table" if rome.battle.bound.fight else "PIPs")


def _chief_fell(rome: Rome, events: tuple[RomeEvent, ...], side: Side) -> bool:
    for event in events:
        match event:
            case Lost(element=element, fate=Fate.DESTROYED) if rome.battle:
                lost = rome.battle.position.elements[element]
                if lost.side is side and lost.general and not lost.command:
                    return True
            case Starved(0, unit) if side is Side.DEFENDER and unit.general:
                return True
    return False


@step
def fight_the_round(draft: Draft, todo: Task) -> None:
    now, before = draft.now, draft.now.rome
    assert before
    action = draft.take(_waiting(now, before), lambda: reports(now))
    if isinstance(action, Report):
        draft.accept(action, lambda: reports(now))
        draft.set(rome=_as_reported(now, before, action))
        _bring_back(draft, action, typed_in=True)
        return
    outcome = rome_play.apply(before, cast(RomeAction, action))
    if isinstance(outcome, Refusal):
        raise Refused(outcome)
    rome, events = outcome
    draft.events += events
    draft.set(rome=rome)
    # The Senate's commander counts in this round's strengths, so he is buried only when it is over.
    fell = bool(todo.count) or _chief_fell(before, events, Side.DEFENDER)
    slain = _chief_fell(before, events, Side.ATTACKER)
    if slain or isinstance(rome.waiting, Over):
        upshot = Upshot.REBEL_SLAIN if slain else _upshot(rome)
        _bring_back(draft, Report(upshot, _elements_lost(now, rome), fell), typed_in=False)
    else:
        draft.then(replace(todo, count=int(fell)))


def _upshot(rome: Rome) -> Upshot:
    if rome.ending:
        return Upshot.REBEL_DEFEATED if rome.ending is Fall.DRIVEN_OFF else Upshot.ROME_FELL
    return Upshot.FIELD_DRAWN if rome.stage is Stage.FIELD else Upshot.BLOCKADE if rome.blockade else Upshot.WALLS_HELD


def _elements_lost(campaign: Campaign, rome: Rome) -> tuple[int, ...]:
    """A roster is brought up to date only when its battle ends."""
    battle = rome.battle if rome.battle and not rome.battle.ending else None
    rosters = {side: rome.roster(side).after(battle, side) if battle else rome.roster(side) for side in Side}
    left = Counter((side, unit.list) for side in Side for unit in rosters[side].units)
    return tuple(max(levy.elements - left[levy.side, levy.list], 0) for levy in campaign.levies)


def _garrison_left(campaign: Campaign, garrison: Roster, report: Report) -> Roster:
    """A report gives only numbers, so the last elements are taken to be those lost. The mob must rise again."""
    tolls = zip(campaign.levies, report.lost, strict=True)
    left = sum(
        levy.elements - lost for levy, lost in tolls if (levy.side, levy.list) == (Side.DEFENDER, muster.LEGIONS)
    )
    legions = [number for number, unit in enumerate(garrison.units) if unit.list == muster.LEGIONS]
    return garrison.without(lambda number, _: number not in legions[:left])


def _as_reported(campaign: Campaign, rome: Rome, report: Report) -> Rome:
    upshot = report.upshot
    blockade = upshot is Upshot.BLOCKADE
    return replace(
        rome,
        defender=_garrison_left(campaign, rome.defender, report),
        stage=Stage.SORTIE if blockade or upshot is Upshot.WALLS_HELD else Stage.FIELD,
        between=Over(),
        battle=None,
        blockade=rome.blockade + 1 if blockade else 0,
        blockaded=rome.blockaded or blockade,
        storm_next=False,
        unfed=0,
        ending=None,
        prestige=rome.prestige + BLOCKADE_PRESTIGE * blockade,
    )


def _bring_back(draft: Draft, report: Report, typed_in: bool) -> None:
    now, force = draft.now, draft.now.expedition(ITALY)
    assert force
    draft.tell(told.RoundFought(report.upshot, typed_in))
    draft.set(levies=())
    for levy, lost in zip(now.levies, report.lost, strict=True):
        station = muster.STATIONS[levy.side]
        draft.move(muster.toll(now.troops(station), levy, lost), station, POOL, "table-losses")
    if report.commander_fell:
        kill(draft, force.commander, "table-losses")
    if report.upshot is Upshot.REBEL_SLAIN:
        kill(draft, draft.revolt.leader, "table-result")
        return
    fortune = _FORTUNES.get(report.upshot, Fortune.STALEMATE)
    settle_italy(draft, fortune, muster.strength(now, Side.ATTACKER), Finish.ROME_TAKEN)
    if report.upshot is Upshot.BLOCKADE:
        draft.then(task(roll_for_desertion), task(count_the_rebel_army))


@step
def roll_for_desertion(draft: Draft, _: Task) -> None:
    army = draft.revolt.troops
    legions = army.roman.land - army.aligned(draft.revolt.leader.__eq__)
    dice = draft.roll(len(legions), f"each legion of the blockade, which deserts on a 1: {legions}")
    gone = total(unit for unit, die in zip(legions.units(), dice, strict=True) if die == 1)
    draft.move(gone, REBEL_ARMY, POOL, "shut-in")
