"""Everything that makes a position impossible."""

from collections import Counter
from collections.abc import Iterable, Iterator

from siege.campaign.cards import BLANK, FAMILIES, LEADERS, PROVINCES, WARS
from siege.campaign.pieces import INTERCEPTION, ITALY, MOST_POPULARITY, SENATE, TERM, Allegiance, Province
from siege.campaign.state import Campaign, Phase, named
from siege.campaign.troops import CONVOY, MOST_UNITS, Quarter, total
from siege.game.terms import Refusal

MOST_FACTIONS = 6


def faults(campaign: Campaign) -> list[Refusal]:
    found = (*_names(campaign), *_senators(campaign), *_troops(campaign), *_forces(campaign), *_revolt(campaign))
    provinces = (fault for each in campaign.provinces if each.name in PROVINCES for fault in _province(campaign, each))
    return [Refusal(rule, message) for rule, message in (*found, *provinces)]


Faults = Iterator[tuple[str, str]]


def _twice(names: Iterable[object]) -> list[object]:
    return [name for name, count in Counter(names).items() if count > 1]


def _is_living(campaign: Campaign, name: str) -> bool:
    return bool((senator := named(campaign.senators, name)) and senator.alive)


def _names(campaign: Campaign) -> Faults:
    wars = [war.name for war in campaign.wars]
    cards = [*wars, *campaign.leaders, *campaign.beaten, *campaign.deck, *campaign.next_deck]
    risen = [each.name for each in campaign.provinces if each.allegiance is Allegiance.WAR]
    for kind, names, known in (
        ("province", [each.name for each in campaign.provinces], PROVINCES),
        ("war", wars, [*WARS, *risen]),
        ("war", campaign.beaten, WARS),
        ("leader", campaign.leaders, LEADERS),
        ("card", campaign.deck + campaign.next_deck, [BLANK, *WARS, *LEADERS]),
    ):
        yield from (("umpire", f"There is no {kind} {name!r}.") for name in names if name not in known)
    for name in _twice(card for card in cards if card != BLANK):
        yield "forum", f"There is only one card for {name}."
    for name in _twice(each.name for each in campaign.provinces):
        yield "2.2.2", f"{name} is listed twice."
    for name in _twice(name.casefold() for name in (*campaign.sides, *(each.name for each in campaign.senators))):
        yield "umpire", f"Two of the senators, the factions and the {SENATE} are both called {name!r}."
    if len(campaign.factions) > MOST_FACTIONS or not all(campaign.sides):
        yield "umpire", f"There are at most {MOST_FACTIONS} factions, and each needs a name."
    if campaign.unrest < 0 or (campaign.treasury < 0 and not campaign.ending):
        yield "revenue", "Neither unrest nor the State's treasury can be below 0."
    sums = (*(min(each.treasury, each.income) for each in campaign.factions), *(p.funds for p in campaign.provinces))
    if min(campaign.omens.droughts, campaign.omens.shortages, *sums) < 0:
        yield "umpire", "Droughts, shortages, and the money of factions and provinces cannot be below 0."


def _senators(campaign: Campaign) -> Faults:
    for number in _twice(senator.number for senator in campaign.senators):
        yield "mortality", f"Two senators have the number {number}."
    for senator in campaign.senators:
        if not senator.name or not 1 <= senator.number <= len(FAMILIES):
            yield "mortality", f"Senator {senator.name!r} needs a name, and a family numbered 1 to {len(FAMILIES)}."
        if senator.faction and not named(campaign.factions, senator.faction):
            yield "umpire", f"{senator.name} belongs to {senator.faction!r}, which is not a faction."
        if abs(senator.popularity) > MOST_POPULARITY:
            yield "victory", f"The popularity of {senator.name} must be from -{MOST_POPULARITY} to {MOST_POPULARITY}."
        if min(senator.military, senator.influence, senator.treasury) < 0:
            yield "umpire", f"The rating, influence and treasury of {senator.name} cannot be below 0."
    posts = (*(each.resident for each in campaign.provinces), *(force.commander for force in campaign.expeditions))
    for name in _twice(filter(None, posts)):
        yield "senate", f"{name} cannot be in two places."


def _troops(campaign: Campaign) -> Faults:
    placed = [(station, campaign.troops(station)) for station in campaign.stations]
    in_play, pool = total(troops for _, troops in placed), campaign.pool
    for kind, raised, rest in (("legions", in_play.all_legions, pool.legions), ("fleets", in_play.fleets, pool.fleets)):
        if raised > MOST_UNITS:
            yield "senate", f"There are {raised} {kind} in play, and Rome has only {MOST_UNITS}."
        elif raised + rest != MOST_UNITS:
            yield "senate", f"The {kind} in play and in the pool make {raised + rest}, not {MOST_UNITS}."
    for patron in dict.fromkeys(in_play.veterans):
        if patron and not _is_living(campaign, patron):
            yield "veterans", f"A veteran legion is aligned to {patron!r}, who is not a living senator."
    for home, armies in Counter(in_play.armies).items():
        province = named(campaign.provinces, home)
        if not province:
            yield "2.2.4", f"There are armies of {home!r}, which is not a province in play."
        elif (
            not province.is_roman and not province.war and armies > province.face.armies >= len(province.troops.armies)
        ):
            yield "2.2.4", f"{home} has {armies} armies in all, and its card allows {province.face.armies}."
    for station, troops in placed:
        if min(troops.legions, troops.fleets, troops.local_fleets) < 0:
            yield "umpire", "A count of units cannot be below 0."
        elif station.quarter in (Quarter.ROME, Quarter.FORCE) and troops != troops.roman:
            yield "2.2.4", "Provincial units never serve in Rome or with the Senate's forces."


def _province(campaign: Campaign, province: Province) -> Faults:
    name, troops, face = province.name, province.troops, province.face
    for kind, count, most in (
        ("armies", len(troops.armies), face.armies),
        ("fleets", troops.local_fleets, face.fleets),
    ):
        if count > most:
            side = "developed" if province.developed else "undeveloped"
            yield "2.2.4", f"{name} has {count} provincial {kind}, and its {side} card allows {most}."
    if province.governor and not _is_living(campaign, province.governor):
        yield "senate", f"The governor of {name}, {province.governor!r}, is not a living senator."
    if province.is_roman and province.governor and not 1 <= province.term <= TERM:
        yield "development", f"The governor of {name} must have from 1 to {TERM} revenues left."
    if province.legate and not (campaign.settings.vatinian_law and province.is_roman and province.governor):
        yield "2.3.1", f"Only a loyal governor under the Vatinian Law can rule {name} by legate."
    if (province.allegiance is Allegiance.REBEL) != (province.governor in campaign.rebels):
        yield "2.2.2", f"{name} is a rebel province if, and only if, its governor is a rebel."
    if province.allegiance in (Allegiance.ALLY, Allegiance.WAR):
        if not named(campaign.wars, province.war):
            yield "2.2.521", f"{name} is allied to {province.war!r}, which is not a war in play."
        if province.governor or troops.roman:
            yield "2.2.2", f"{name} is lost to Rome, so it has no governor and no garrison."
    if province.shipped and province.allegiance is not Allegiance.REBEL:
        yield "2.3.51", f"Only a rebel province can have sent its army to Italy, and {name} is not one."


def _forces(campaign: Campaign) -> Faults:
    for target in _twice(force.target for force in campaign.expeditions):
        yield "senate", f"Two forces are sent against {target}; make them one."
    for force in campaign.expeditions:
        known = force.target in (ITALY, INTERCEPTION) or force.target in WARS or force.target in PROVINCES
        if not known:
            yield "senate", f"A force is sent against {force.target!r}, which is no war or province."
        if force.commander and not _is_living(campaign, force.commander):
            yield "senate", f"The commander against {force.target}, {force.commander!r}, is not a living senator."
        if force.target == INTERCEPTION and (force.commander or force.troops.land):
            yield "2.3.52", "An interception is made by fleets alone, with no commander and no legion."
        if force.victorious and campaign.phase not in (Phase.COMBAT, Phase.REVOLUTION):
            yield "revolution", f"The force against {force.target} is victorious only until the end of its turn."
        if force.commander in campaign.rebels:
            yield "2.3.21", f"{force.commander} is a rebel, and cannot command for the Senate."


def _revolt(campaign: Campaign) -> Faults:
    if not (revolt := campaign.revolt):
        return
    if campaign.crushed:
        yield "campaign-ends", "A revolt cannot both stand and have been crushed."
    rebels = [senator for name in revolt.rebels if (senator := named(campaign.senators, name)) and senator.alive]
    for name in revolt.rebels:
        if not _is_living(campaign, name):
            yield "2.3.2", f"The rebel {name!r} is not a living senator."
    if _twice(revolt.rebels) or len({rebel.faction for rebel in rebels}) > 1 or not all(r.faction for r in rebels):
        yield "2.3.21", "The rebels must be different senators of one faction."
    home = campaign.seat(revolt.leader)
    if not revolt.in_italy and (revolt.troops or not home):
        yield "2.3.6", f"{revolt.leader} is not in Italy, so he needs a province, and has no army there."
    if (campaign.shut_in or revolt.stalemate) and not revolt.in_italy:
        yield "shut-in", "There is no siege or stalemate without a rebel in Italy."
    if revolt.convoy:
        source = named(campaign.provinces, revolt.convoy.province)
        if not source or (not revolt.in_italy and source is not home) or campaign.troops(CONVOY).sea:
            yield "2.3.52", "Forces in transit are land forces, of the rebel's own province until he has landed."
        elif source.name in PROVINCES and (source.shipped or not source.face.naval):
            yield "2.3.51", f"Nothing is in transit from {source.name}: its army has landed, or needs no ships."
        elif source.allegiance is not Allegiance.REBEL and not (campaign.errata and source.is_roman):
            yield "2.3.51", f"Forces in transit come from a rebel province, and {source.name} is not one."
