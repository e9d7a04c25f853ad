"""The combat phase in its order: the crossing, the Senate's forces abroad, the provinces' own wars, and Italy."""

from msgspec.structs import replace

from siege.campaign.clashes import join_battle
from siege.campaign.decisions import Pressing
from siege.campaign.draft import Draft, step, task
from siege.campaign.mortality import FATAL_WARS, disperse_the_leaderless, end_revolt
from siege.campaign.pieces import INTERCEPTION, ITALY, SENATE, Effort, War
from siege.campaign.rebels import change_sides, disembark, fail_without_troops
from siege.campaign.state import Campaign, Clash, Finish, Front, Italy, Task, named
from siege.campaign.strengths import beyond_reach, fleets_needed, naval_strength, senates_clash, targets
from siege.campaign.table import call_the_muster
from siege.campaign.troops import IN_ROME, against, in_province
from siege.campaign.wars import count_wars, wake


def first_roman_province(campaign: Campaign, war: War) -> str:
    provinces = (named(campaign.provinces, name) for name in war.card.attacks)
    return next((province.name for province in provinces if province and province.is_roman), "")


def can_attack(campaign: Campaign, target: str) -> bool:
    """Whether the Senate has a force there that is fit to."""
    force = campaign.expedition(target)
    if not force or beyond_reach(campaign, target) or not (force.commander or target == INTERCEPTION):
        return False
    at_sea = senates_clash(campaign, target).at_sea
    return force.troops.fleets >= fleets_needed(campaign, target) and bool(at_sea or force.troops.all_legions)


@step
def combat_phase(draft: Draft, _: Task) -> None:
    for force in draft.now.expeditions:
        if force.target != ITALY and not can_attack(draft.now, force.target):
            draft.bring_home(force.target, "senate")
    if draft.now.revolt:
        draft.set_revolt(stalemate=False)
    for target in targets(draft.now):
        if named(draft.now.wars, target) and draft.now.expedition(target):
            wake(draft, target, "combat")
    now = draft.now
    fronts = {war.name: first_roman_province(now, war) for war in now.active_wars}
    draft.then(
        task(intercept),
        *(task(approach, target) for target in targets(now) if target not in (INTERCEPTION, ITALY)),
        *(
            task(choose_provincial_war, province.name, names=(war for war in fronts if fronts[war] == province.name))
            for province in now.provinces
            if province.name in fronts.values()
        ),
        task(meet_the_march),
        task(disperse_the_leaderless),
        task(close_combat),
    )


@step
def intercept(draft: Draft, _: Task) -> None:
    if can_attack(draft.now, INTERCEPTION):
        join_battle(draft, senates_clash(draft.now, INTERCEPTION))
    elif draft.now.revolt and draft.revolt.convoy:
        disembark(draft)


@step
def approach(draft: Draft, todo: Task) -> None:
    """A force that set out in order still fights, whatever became of the one before it."""
    now = draft.now
    if now.expedition(todo.place) and todo.place in targets(now):
        draft.then(task(attack, todo.place))
        if not named(now.wars, todo.place):
            change_sides(draft, todo.place)


@step
def attack(draft: Draft, todo: Task) -> None:
    clash = senates_clash(draft.now, todo.place)
    if clash.at_sea:
        draft.then(task(press_on, todo.place))
    if clash.at_sea or draft.now.troops(clash.attackers).all_legions:
        join_battle(draft, clash)


@step
def press_on(draft: Draft, todo: Task) -> None:
    now, force = draft.now, draft.now.expedition(todo.place)
    war = named(now.wars, todo.place)
    cleared = war.beaten_at_sea if war else not now.province(todo.place).troops.all_fleets
    if not (cleared and force and force.commander and force.troops.all_legions and todo.place in targets(now)):
        return
    supported = force.troops.fleets >= fleets_needed(now, todo.place)
    if supported and draft.agrees(Pressing(SENATE, force.commander, todo.place), "combat"):
        join_battle(draft, senates_clash(now, todo.place))


def _provincial_clash(campaign: Campaign, province: str, war: str) -> Clash:
    at_sea = bool(naval_strength(campaign, war))
    return Clash(Front.PROVINCIAL_WAR, in_province(province), war, campaign.province(province).resident, at_sea)


@step
def choose_provincial_war(draft: Draft, todo: Task) -> None:
    """By lot, but never ahead of a lower number of its series."""
    due = [war for war in draft.now.active_wars if war.name in todo.names and not war.checked]
    if not (due and draft.now.province(todo.place).is_roman):
        return
    first = [
        war.name
        for war in due
        if not any(each.card.series == war.card.series and each.card.ordinal < war.card.ordinal for each in due)
    ]
    (pick,) = draft.draw(first, 1, f"the war that {todo.place} attacks next")
    draft.then(replace(todo, names=tuple(name for name in todo.names if name != first[pick])))
    clash = _provincial_clash(draft.now, todo.place, first[pick])
    if clash.at_sea:
        draft.then(task(land_the_province, todo.place, names=[clash.target]))
    join_battle(draft, clash)


@step
def land_the_province(draft: Draft, todo: Task) -> None:
    if draft.now.war(todo.names[0]).beaten_at_sea and draft.now.province(todo.place).is_roman:
        join_battle(draft, _provincial_clash(draft.now, todo.place, todo.names[0]))


@step
def meet_the_march(draft: Draft, _: Task) -> None:
    now, force = draft.now, draft.now.expedition(ITALY)
    if not (now.revolt and now.revolt.in_italy):
        if force:
            draft.bring_home(ITALY, "2.3.52")
        return
    if now.shut_in:
        draft.set_expedition(ITALY)
        draft.move(now.reserve.land, IN_ROME, against(ITALY), "shut-in")
    draft.then(task(fight_for_italy))
    if draft.now.expedition(ITALY):
        change_sides(draft, ITALY)


@step
def fight_for_italy(draft: Draft, _: Task) -> None:
    fail_without_troops(draft)
    if draft.now.ending:
        return
    if not draft.now.troops(against(ITALY)).all_legions:
        end_revolt(draft, Finish.ROME_TAKEN if draft.now.shut_in else Finish.UNOPPOSED)
    elif draft.now.settings.italy is Italy.PRINTED:
        join_battle(draft, senates_clash(draft.now, ITALY))
    else:
        draft.then(task(call_the_muster))


def _is_prosecuted(campaign: Campaign, target: str, effort: Effort) -> bool:
    troops = campaign.troops(against(target))
    if effort is Effort.LAND:
        return bool(troops.all_legions) and troops.fleets >= fleets_needed(campaign, target)
    return effort is Effort.SEA_WON or (effort is Effort.SEA and bool(troops.fleets))


@step
def close_combat(draft: Draft, _: Task) -> None:
    now = draft.now
    for war in now.wars:
        neglected = war.active and not _is_prosecuted(now, war.name, war.effort)
        draft.set_war(war.name, unprosecuted=neglected, effort=Effort.NONE, checked=False, spent=())
    if revolt := now.revolt:
        home = now.seat(revolt.leader)
        faced = revolt.in_italy or (home and _is_prosecuted(now, home.name, revolt.effort))
        draft.set_revolt(unprosecuted=not faced, effort=Effort.NONE)
    if count_wars(now) >= FATAL_WARS:
        draft.finish(Finish.FOUR_WARS)
