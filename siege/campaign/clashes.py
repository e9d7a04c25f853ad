"""One battle on the printed table: the roll, the losses of both sides and the chits. Then comes its aftermath."""

from math import ceil

from msgspec.structs import replace

from siege.campaign import events as told
from siege.campaign.aftermath import settle_clash
from siege.campaign.draft import Draft, step, task
from siege.campaign.mortality import chits
from siege.campaign.state import Campaign, Clash, Front, Task
from siege.campaign.strengths import allies, attack_strength, enemy_strength, perils, worth
from siege.campaign.tables import Fortune, combat_row, fortune
from siege.campaign.troops import POOL, REBEL_ARMY, Quarter, Station, Troops, in_province, total

LAND, SEA = "land", "sea"
_SHARES = {Fortune.DISASTER: 2, Fortune.STANDOFF: 4}


def join_battle(draft: Draft, clash: Clash) -> None:
    draft.set(clash=clash)
    draft.then(task(roll_for_battle))


def title(clash: Clash) -> str:
    match clash.front:
        case Front.INTERCEPTION:
            return "the naval interception"
        case Front.CIVIL_WAR:
            return "the civil war in Italy"
        case Front.PRETENDER:
            return f"the battle against the pretender in {clash.target}"
    who = clash.attackers.name if clash.front is Front.PROVINCIAL_WAR else "Rome"
    return f"the {'sea' if clash.at_sea else 'land'} battle of {who} against {clash.target}"


def _clash(draft: Draft) -> Clash:
    assert draft.now.clash
    return draft.now.clash


def rebels_station(campaign: Campaign, clash: Clash) -> Station | None:
    if clash.front is Front.INTERCEPTION and campaign.revolt and campaign.revolt.convoy:
        port = campaign.province(campaign.revolt.convoy.province)
        return None if port.is_roman else in_province(port.name)
    return {Front.CIVIL_WAR: REBEL_ARMY, Front.REBEL_PROVINCE: in_province(clash.target)}.get(clash.front)


@step
def roll_for_battle(draft: Draft, _: Task) -> None:
    now, clash = draft.now, _clash(draft)
    ours, theirs = attack_strength(now, clash), enemy_strength(now, clash)
    dice = draft.roll(3 if ours else 0, title(clash))
    difference = worth(ours) - worth(theirs)
    result = fortune(sum(dice), difference, *perils(now, clash)) if dice else Fortune.DEFEAT
    if result in _SHARES:
        draft.set_war(clash.target, spent=(*now.war(clash.target).spent, sum(dice)))
    rebels = rebels_station(now, clash)
    clash = replace(
        clash,
        enemy=theirs,
        enemy_had_legion=bool(rebels and now.troops(rebels).all_legions),
        fortune=result,
        losses=combat_row(sum(dice) + difference).losses if dice and result not in _SHARES else 0,
    )
    draft.tell(told.Clashed(clash, ours, dice))
    draft.set(clash=clash)
    losses = (task(each, arm) for each in (lose_own_units, lose_enemy_units) for arm in (LAND, SEA))
    draft.then(*losses, task(draw_battle_chits), task(settle_clash))


def _arm(troops: Troops, arm: str) -> Troops:
    return troops.land if arm == LAND else troops.sea


def _lose(draft: Draft, station: Station, troops: Troops, count: int) -> int:
    """At random. A province's armies fall twice as fast if no legion is left with them (2.2.52)."""
    at_home = station.quarter is Quarter.PROVINCE
    whose = station.name if at_home else "the rebel army" if station == REBEL_ARMY else "the Senate's force"
    lost = draft.draw_units(troops, count, f"the units that {whose} loses")
    draft.move(lost, station, POOL, "2.2.52" if at_home else "combat")
    left = troops - lost
    doubled = Troops(armies=left.armies[: len(lost.armies)]) if at_home and not left.all_legions else Troops()
    draft.move(doubled, station, POOL, "2.2.52")
    return len(lost + doubled)


@step
def lose_own_units(draft: Draft, todo: Task) -> None:
    clash = _clash(draft)
    troops = _arm(draft.now.troops(clash.attackers), todo.place)
    if clash.front is Front.PRETENDER:
        troops = troops.roman
    if clash.fortune in _SHARES:
        count = ceil(len(troops) / _SHARES[clash.fortune])
    else:
        count = len(troops) if clash.losses is None else min(clash.losses, len(troops))
    lost = _lose(draft, clash.attackers, troops, count)
    tolls = {"lost_on_land" if todo.place == LAND else "lost_at_sea": lost}
    draft.set(clash=replace(clash, **tolls))


@step
def lose_enemy_units(draft: Draft, todo: Task) -> None:
    now, clash = draft.now, _clash(draft)
    if station := rebels_station(now, clash):
        intercepted = clash.front is Front.INTERCEPTION
        if (todo.place == SEA) if intercepted else (clash.fortune is not Fortune.DEFEAT):
            _lose(draft, station, _arm(now.troops(station), todo.place), clash.losses or 0)
    elif clash.fortune in (Fortune.STALEMATE, Fortune.STANDOFF):
        risen = [now.province(clash.target)] if clash.front is Front.PRETENDER else allies(now, clash.target)
        count = clash.lost_on_land if todo.place == LAND else clash.lost_at_sea
        units = [
            (province.name, unit)
            for province in risen
            for unit in _arm(province.troops - province.troops.roman, todo.place).units()
        ]
        picks = draft.draw([f"{unit} in {name}" for name, unit in units], count, "the provincial units lost")
        for province in risen:
            lost = total(units[pick][1] for pick in picks if units[pick][0] == province.name)
            draft.move(lost, in_province(province.name), POOL, "2.2.6" if province.name == clash.target else "2.2.521")


@step
def draw_battle_chits(draft: Draft, _: Task) -> None:
    """A commander whom the result kills needs no chit."""
    now, clash = draft.now, _clash(draft)
    at_risk = [clash.commander] if clash.fortune is not Fortune.DEFEAT else []
    if now.revolt and (clash.at_sea or clash.fortune is not Fortune.VICTORY):
        at_risk += [now.revolt.leader] if clash.front is Front.CIVIL_WAR else []
        at_risk += [now.province(clash.target).governor] if clash.front is Front.REBEL_PROVINCE else []
    draft.then(chits(clash.lost_on_land + clash.lost_at_sea, at_risk))
