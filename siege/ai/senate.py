"""The computer's senate phase: decide what each front needs, then bring the board to it one motion at a time."""

from msgspec import Struct

from siege.ai.tempers import Temper
from siege.campaign.actions import Adjourn, Appoint, Disband, Garrison, Recall, Recruit, Reply, Send
from siege.campaign.offers import Offer
from siege.campaign.pieces import INTERCEPTION, ITALY
from siege.campaign.revenue import STATE_INCOME, state_bill
from siege.campaign.senate import recruit_cost
from siege.campaign.state import Campaign, named
from siege.campaign.strengths import (
    beyond_reach,
    enemy_strength,
    fleets_needed,
    land_strength,
    marching_strength,
    naval_strength,
    senates_clash,
    targets,
    war_strength,
    worth,
)
from siege.campaign.troops import MOST_UNITS, Troops, against, total
from siege.campaign.upkeep import KEEP
from siege.campaign.wars import is_disordered

SPARE_COMMANDERS = 4


class Aim(Struct, frozen=True):
    target: str
    strength: int
    fleets: int


def _rating(campaign: Campaign) -> int:
    commanders = [campaign.senator(force.commander) for force in campaign.expeditions if force.commander]
    return max((senator.military for senator in (*campaign.in_rome, *commanders)), default=0)


def _enemy(campaign: Campaign, target: str) -> int:
    if target == ITALY:
        return worth(marching_strength(campaign))
    war = named(campaign.wars, target)
    return worth(war_strength(campaign, war) if war else land_strength(campaign, campaign.province(target)))


def _means(campaign: Campaign, temper: Temper) -> int:
    """The units that can be raised and still leave the next bill paid."""
    if campaign.blockaded or campaign.omens.no_recruitment:
        return 0
    cost = recruit_cost(campaign)
    surplus = campaign.treasury + STATE_INCOME - worth(state_bill(campaign)) - temper.cushion
    return max(min(campaign.treasury // cost, surplus // (cost + KEEP)), 0)


def _plan(campaign: Campaign, temper: Temper) -> list[Aim]:
    """The march first, then a rebel's province, then the wars from the weakest up. Each motion leaves it the same."""
    free = campaign.reserve + total(force.troops for force in campaign.expeditions)
    strength, fleets, means, rating = free.legion_strength, free.fleets, _means(campaign, temper), _rating(campaign)
    pool = campaign.pool
    fronts = [t for t in targets(campaign) if t != INTERCEPTION and (campaign.shut_in <= (t == ITALY))]
    fronts = [t for t in fronts if not (war := named(campaign.wars, t)) or war.active]
    aims: list[Aim] = []
    for target in sorted(fronts, key=lambda t: (t != ITALY, bool(named(campaign.wars, t)), _enemy(campaign, t))):
        barred = beyond_reach(campaign, target)
        if barred or _follows_another(campaign, target):
            continue
        afloat = worth(naval_strength(campaign, target))
        ships = max(fleets_needed(campaign, target), min(afloat + temper.ample - rating, MOST_UNITS) if afloat else 0)
        new_ships = max(ships - fleets, 0)
        most = strength + min(means - new_ships, pool.legions)
        enemy = _enemy(campaign, target) - rating
        wanted = most if target == ITALY else min(max(enemy + temper.ample, rating, 1), most)
        if wanted < 1 or new_ships > min(means, pool.fleets) or (target != ITALY and wanted < enemy + temper.least):
            continue
        new_legions = max(wanted - strength, 0)
        aims.append(Aim(target, wanted, ships))
        strength, fleets = max(strength - wanted, 0), max(fleets - ships, 0)
        means, pool = means - new_ships - new_legions, pool - Troops(new_legions, fleets=new_ships)
    if INTERCEPTION in targets(campaign) and not campaign.shut_in:
        ships = fleets + min(means, pool.fleets)
        if ships >= worth(enemy_strength(campaign, senates_clash(campaign, INTERCEPTION))):
            aims.append(Aim(INTERCEPTION, 0, ships))
    return aims


def _follows_another(campaign: Campaign, target: str) -> bool:
    """One war of a series at a time is enough."""
    war = named(campaign.wars, target)
    others = (each.card for each in campaign.active_wars)
    return bool(war and any(card.series == war.card.series and card.ordinal < war.card.ordinal for card in others))


def _draft_for(campaign: Campaign, aim: Aim) -> Troops:
    """From those in Rome. Veterans of a rebel would only desert to him."""
    there, reserve = campaign.troops(against(aim.target)), campaign.reserve
    short = max(aim.strength - there.legion_strength, 0)
    trusted = reserve.aligned(lambda s: bool(named(campaign.wars, aim.target)) or s not in campaign.rebels)
    veterans = trusted.veterans[: max(short // 2, short > reserve.legions)]
    return reserve & Troops(max(short - 2 * len(veterans), 0), veterans, max(aim.fleets - there.fleets, 0))


def motion(campaign: Campaign, offers: tuple[Offer, ...], temper: Temper) -> Reply:
    return next(
        wish for wish in _wishes(campaign, temper) if any(o.concerns(wish) and not o.judge(wish) for o in offers)
    )


def _wishes(campaign: Campaign, temper: Temper) -> list[Reply]:
    """In order. The first that the rules allow is moved."""
    aims = _plan(campaign, temper)
    wishes: list[Reply] = [Recall(f.target) for f in campaign.expeditions if all(a.target != f.target for a in aims)]
    lacks = [
        Troops(aim.strength, fleets=aim.fleets) - _as_regulars(campaign.troops(against(aim.target))) for aim in aims
    ]
    lacking = (total(lacks) - _as_regulars(campaign.reserve)) & campaign.pool
    if lacking := total(lacking.units()[: _means(campaign, temper)]):
        wishes.append(Recruit(lacking))
    for aim in aims:
        force, troops = campaign.expedition(aim.target), _draft_for(campaign, aim)
        best = max(campaign.in_rome, key=lambda s: s.military - bool(s.faction) / 2, default=None)
        commander = force.commander if force and force.commander else best.name if best else ""
        armed = (troops + campaign.troops(against(aim.target))).all_legions
        if aim.target == INTERCEPTION:
            wishes += [Send(aim.target, "", troops)] if troops else []
        elif armed and (troops or not (force and force.commander)):
            wishes.append(Send(aim.target, commander, troops))
    return [*wishes, *_housekeeping(campaign, temper), Adjourn()]


def _as_regulars(troops: Troops) -> Troops:
    return Troops(troops.legion_strength, fleets=troops.fleets)


def _housekeeping(campaign: Campaign, temper: Temper) -> list[Reply]:
    wishes: list[Reply] = []
    idle = sorted(campaign.in_rome, key=lambda senator: (bool(senator.faction), senator.military))
    for province in (each for each in campaign.provinces if each.is_roman):
        if not province.governor and len(idle) > SPARE_COMMANDERS:
            wishes.append(Appoint(province.name, idle[0].name))
        if is_disordered(campaign, province) and province.troops.armies and not province.troops.all_legions:
            wishes.append(Garrison(province.name, Troops(legions=1)))
    if campaign.treasury + STATE_INCOME < worth(state_bill(campaign)) + temper.cushion:
        wishes += [Disband(Troops(fleets=1)), Disband(Troops(legions=1))]
    return wishes
