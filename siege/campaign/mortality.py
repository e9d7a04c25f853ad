"""The cup of chits, and what a death leaves behind."""

from collections.abc import Iterable

from msgspec.structs import replace

from siege.campaign import events as told
from siege.campaign.cards import FAMILIES
from siege.campaign.draft import Draft, step, task
from siege.campaign.events import Change
from siege.campaign.pieces import INTERCEPTION, ITALY, Allegiance
from siege.campaign.state import Finish, Phase, Task
from siege.campaign.troops import CONVOY, REBEL_ARMY, Troops, in_province

FATAL_WARS = 4
BLANK_CHIT, DRAW_TWO = "blank", "draw two"
CUP = (*(str(family.number) for family in FAMILIES.values()), *[BLANK_CHIT] * 4, *[DRAW_TWO] * 2)


def chits(count: int, at_risk: Iterable[str]) -> Task:
    return task(draw_chit, count=count, names=filter(None, at_risk))


@step
def mortality_phase(draft: Draft, _: Task) -> None:
    draft.then(chits(1, (senator.name for senator in draft.now.senators)), task(disperse_the_leaderless))


@step
def draw_chit(draft: Draft, todo: Task) -> None:
    """One at a time, because a "draw two" goes straight back. `chits` are those that are out of the cup."""
    living = [senator for senator in draft.now.senators if senator.alive and senator.name in todo.names]
    cup = [index for index in range(len(CUP)) if index not in todo.chits]
    if not (todo.count and living and CUP[cup[0]] != DRAW_TWO):
        return
    whom = " or ".join(senator.name for senator in living) if len(living) < 3 else "a senator"
    (pick,) = draft.draw([CUP[index] for index in cup], 1, f"a mortality chit ({todo.count} to draw), for {whom}")
    chit = CUP[cup[pick]]
    draft.tell(told.ChitDrawn(chit))
    if chit == DRAW_TWO:
        draft.then(replace(todo, count=todo.count + 1))
        return
    draft.then(replace(todo, count=todo.count - 1, chits=(*todo.chits, cup[pick])))
    for senator in living:
        if str(senator.number) == chit:
            kill(draft, senator.name, "mortality")


@step
def disperse_the_leaderless(draft: Draft, _: Task) -> None:
    """An army that is shut in Rome has nowhere to go."""
    for force in draft.now.expeditions:
        if not force.commander and not (force.target == ITALY and draft.now.shut_in):
            draft.bring_home(force.target, "2.3.52" if force.target == INTERCEPTION else "mortality")


def kill(draft: Draft, name: str, rule: str) -> None:
    if not name or not draft.now.senator(name).alive:
        return
    revolt = draft.now.revolt
    _bury(draft, name, rule)
    if revolt and name == revolt.leader:
        crush(draft, "2.3.7")
        end_revolt(draft, Finish.LEADER_DIED)
    elif revolt and name in revolt.seconds:
        draft.set_revolt(seconds=tuple(second for second in revolt.seconds if second != name))
        if seat := draft.now.seat(name):
            if revolt.convoy and revolt.convoy.province == seat.name and not draft.now.errata:
                draft.give_up(draft.now.troops(CONVOY), CONVOY, "2.3.7")
                draft.set_revolt(convoy=None)
            restore(draft, seat.name, "2.3.7")


def _bury(draft: Draft, name: str, rule: str) -> None:
    draft.tell(told.Died(name, rule))
    draft.pay(name, -draft.now.purse(name), "mortality", "lost at his death")
    draft.set_senator(name, alive=False)
    for station in draft.now.stations:
        if his := draft.now.troops(station).aligned(name.__eq__):
            draft.put(station, draft.now.troops(station) - his + Troops(veterans=("",) * len(his)))
    if force := draft.now.command(name):
        draft.set_expedition(force.target, commander="")
    for province in draft.now.provinces:
        if province.governor == name and province.is_roman:
            vacate(draft, province.name, "mortality")


def vacate(draft: Draft, province: str, rule: str) -> None:
    draft.note(province, Change.VACATED, rule, draft.now.province(province).governor)
    draft.set_province(province, governor="", term=0, legate=False)


def restore(draft: Draft, name: str, rule: str) -> None:
    """Back to the forum, undeveloped and empty."""
    draft.give_up(draft.now.province(name).troops, in_province(name), rule)
    blank = {"governor": "", "term": 0, "legate": False, "war": "", "shipped": False}
    draft.set_province(name, developed=False, allegiance=Allegiance.ROMAN, **blank)
    draft.note(name, Change.RESTORED, rule)


def crush(draft: Draft, rule: str) -> None:
    """Every rebel dies, and all that they held returns to Rome."""
    for rebel in draft.now.rebels:
        if draft.now.senator(rebel).alive:
            _bury(draft, rebel, rule)
    for station in (REBEL_ARMY, CONVOY):
        draft.give_up(draft.now.troops(station), station, rule)
    for province in draft.now.provinces:
        if province.allegiance is Allegiance.REBEL:
            restore(draft, province.name, rule)
    draft.set(revolt=None, crushed=True)


def end_revolt(draft: Draft, ending: Finish) -> None:
    """Whoever has won it, a combat phase that leaves four other wars active ruins him with the rest."""
    ruined = draft.now.phase is Phase.COMBAT and len(draft.now.active_wars) >= FATAL_WARS
    draft.finish(Finish.FOUR_WARS if ruined else ending)


def lose_province(draft: Draft, name: str, rule: str, war: str) -> None:
    """Its governor dies if he is there, its garrison goes home, and it joins that war or, by its own name, is one."""
    kill(draft, draft.now.province(name).resident, rule)
    draft.give_up(draft.now.province(name).troops.roman, in_province(name), rule)
    allegiance = Allegiance.WAR if war == name else Allegiance.ALLY
    draft.set_province(name, allegiance=allegiance, war=war, governor="", term=0, legate=False)
    draft.note(name, Change.ROSE if war == name else Change.ALLIED, rule, war)
