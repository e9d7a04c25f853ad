"""Every strength as a sum, and what it takes to attack each enemy."""

from collections.abc import Iterable

from msgspec.structs import replace

from siege.campaign.cards import LEADERS, PROVINCES, LeaderCard
from siege.campaign.pieces import INTERCEPTION, ITALY, Allegiance, Declaration, Province, War
from siege.campaign.state import Campaign, Clash, Front, named
from siege.campaign.troops import CONVOY, MOST_UNITS, REBEL_ARMY, Troops, against, total
from siege.game.terms import Modifier, Refusal

Sum = tuple[Modifier, ...]


def worth(lines: Iterable[Modifier]) -> int:
    return sum(line.value for line in lines)


def half(number: int) -> int:
    return -(-number // 2)


def lines(*entries: tuple[int, str, str]) -> Sum:
    """Without those that come to nothing."""
    return tuple(Modifier(int(value), rule, label) for value, rule, label in entries if value)


def led(campaign: Campaign, strength: Sum, commander: str) -> Sum:
    """The commander's rating comes last, and is never more than all the rest."""
    rating = campaign.senator(commander).military if commander else 0
    capped = ", held to the rest of his strength" if rating > worth(strength) else ""
    return strength + lines((min(rating, worth(strength)), "command", f"the military rating of {commander}{capped}"))


def without_commander(strength: Sum) -> int:
    return worth(line for line in strength if line.rule != "command")


def army(troops: Troops, rule: str = "2.2.43") -> Sum:
    armies = len(troops.armies)
    whole = bool(troops.all_legions)
    return lines(
        (armies if whole else half(armies), rule, "provincial armies" if whole else f"{armies} armies at half"),
        (troops.legions, "combat", "legions"),
        (2 * len(troops.veterans), "combat", "veteran legions, 2 each"),
    )


def navy(province: Province, rule: str) -> Sum:
    return lines(
        (province.face.naval, rule, f"the base naval strength of {province.name}"),
        (province.troops.local_fleets, rule, f"provincial fleets of {province.name}"),
        (province.troops.fleets, rule, "Roman fleets"),
    )


def land_strength(campaign: Campaign, province: Province) -> Sum:
    """Of a Roman or rebel province, fighting at home."""
    rule, halving = ("2.2.51", "2.2.43") if province.is_roman else ("2.3.61", "2.3.25")
    base = lines((province.face.land, rule, f"the base strength of {province.name}"))
    return led(campaign, base + army(province.troops, halving), province.resident)


def fleet_support(campaign: Campaign, province: Province) -> Sum:
    if province.is_roman:
        return navy(province, "2.2.51")
    if campaign.errata:
        return navy(province, "errata-8")
    return navy(province, "2.3.61") if province.face.fleets else ()


def marching_strength(campaign: Campaign, troops: Troops | None = None) -> Sum:
    """Of the rebel army in Italy; or, before he lands, of what he would bring."""
    revolt = campaign.revolt
    assert revolt
    if troops is None:
        home = campaign.seat(revolt.leader)
        crossing = campaign.troops(CONVOY) + (home.troops if home else Troops())
        troops = revolt.troops if revolt.in_italy else crossing
    return led(campaign, army(troops, "2.3.5"), revolt.leader)


def revolt_force(campaign: Campaign, declaration: Declaration) -> Sum:
    """What decides between factions that declare in the same phase."""
    rebels = (declaration.leader, *declaration.seconds)
    seats = [seat for rebel in rebels if (seat := campaign.seat(rebel))]
    home = campaign.seat(declaration.leader)
    own = home.troops if home else declaration.followers
    aligned = total(map(campaign.troops, campaign.stations)).aligned(rebels.__contains__)
    return lines(
        (campaign.senator(declaration.leader).military, "2.3.2", f"the military rating of {declaration.leader}"),
        (sum(len(seat.troops.armies) for seat in seats), "2.3.2", "provincial armies"),
        ((own - aligned).legion_strength, "2.3.2", "legions that follow him"),
        (aligned.legion_strength, "2.3.26", "veterans aligned to the rebels, 2 each"),
    )


def matching(campaign: Campaign, war: War) -> list[War]:
    """The active wars of its series, and the war itself, in order."""
    series = war.card.series
    found = [each for each in campaign.wars if each is war or (series and each.active and each.card.series == series)]
    return sorted(found, key=lambda each: each.card.ordinal)


def leaders(campaign: Campaign, war: War) -> list[LeaderCard]:
    return [LEADERS[name] for name in campaign.leaders if LEADERS[name].series == war.card.series]


def allies(campaign: Campaign, war: str) -> list[Province]:
    return [province for province in campaign.provinces if province.war == war]


def _ally_rule(province: Province, at_sea: bool) -> str:
    return "2.2.6" if province.allegiance is Allegiance.WAR else "2.2.522" if at_sea else "2.2.521"


def _printed(campaign: Campaign, war: War, strength: int) -> Sum:
    wars = len(matching(campaign, war))
    return lines(
        (strength, "combat", "the printed strength"),
        (strength * (wars - 1), "matching-wars", f"× {wars} for matching wars"),
        *((leader.bonus, "matching-wars", leader.name) for leader in leaders(campaign, war)),
    )


def _allied_navies(campaign: Campaign, war: War) -> Sum:
    return tuple(line for ally in allies(campaign, war.name) for line in navy(ally, _ally_rule(ally, True)))


def war_strength(campaign: Campaign, war: War) -> Sum:
    strength = _printed(campaign, war, war.card.land)
    for ally in allies(campaign, war.name):
        rule = _ally_rule(ally, False)
        strength += lines(
            (ally.face.land, rule, f"the base strength of {ally.name}"),
            (len(ally.troops.armies), rule, f"armies of {ally.name}"),
        )
    return strength


def war_support(campaign: Campaign, war: War) -> Sum:
    return lines((war.card.support, "combat", "the printed fleet support")) + _allied_navies(campaign, war)


def support(campaign: Campaign, target: str) -> Sum:
    """The fleets that a force needs, to attack that target on land."""
    if war := named(campaign.wars, target):
        return war_support(campaign, war)
    province = named(campaign.provinces, target)
    return fleet_support(campaign, province) if province else ()


def naval_strength(campaign: Campaign, target: str) -> Sum:
    """What must be beaten at sea before that target can be attacked on land, if anything."""
    if war := named(campaign.wars, target):
        if war.beaten_at_sea:
            return ()
        if war.card.fleet:
            return _printed(campaign, war, war.card.fleet) + _allied_navies(campaign, war)
        risen = named(campaign.provinces, target)
        outnumber = risen and risen.troops.local_fleets > worth(war_strength(campaign, war))
        needs = war_support(campaign, war)
        return needs if outnumber or worth(needs) > MOST_UNITS else ()
    province = named(campaign.provinces, target)
    if not province or not province.face.fleets:
        return ()
    troops = province.troops
    limit = province.face.land + len(troops.armies) + troops.all_legions
    if troops.all_fleets <= (PROVINCES[target].undeveloped.land if campaign.errata else limit):
        return ()
    return led(campaign, fleet_support(campaign, province), province.resident)


def fleets_needed(campaign: Campaign, target: str) -> int:
    """A sea battle needs a fleet to fight it, and nothing needs more fleets than there are."""
    if target == INTERCEPTION:
        return 1
    return min(max(worth(support(campaign, target)), bool(naval_strength(campaign, target))), MOST_UNITS)


def beyond_reach(campaign: Campaign, target: str) -> Refusal | None:
    """Why the Senate cannot attack that target at all."""
    revolt = campaign.revolt
    crossing = revolt.convoy.province if revolt and revolt.convoy else ""
    if war := named(campaign.wars, target):
        for earlier in matching(campaign, war):
            if earlier.card.ordinal < war.card.ordinal and not campaign.expedition(earlier.name):
                return Refusal("matching-wars", f"A force must first be sent against the {earlier.name}.")
        return None
    if target == ITALY:
        marching = revolt and (revolt.in_italy or crossing)
        return None if marching else Refusal("2.3.5", "No rebel is marching on Rome.")
    if target == INTERCEPTION:
        return None if crossing else Refusal("2.3.52", "No rebel force is in transit.")
    province = named(campaign.provinces, target)
    if not province or province.allegiance is not Allegiance.REBEL:
        return Refusal("senate", f"There is no enemy called {target}.")
    if province.shipped or crossing == target:
        return Refusal("2.3.61", f"The forces of {target} have left for Italy, so it cannot be attacked.")
    return None


def targets(campaign: Campaign) -> list[str]:
    """In the order in which they are fought. Some may be beyond reach."""
    crossing = [INTERCEPTION] if not beyond_reach(campaign, INTERCEPTION) else []
    wars = [war.name for war in sorted(campaign.wars, key=lambda war: war.card.ordinal)]
    provinces = [province.name for province in campaign.provinces if province.allegiance is Allegiance.REBEL]
    return [*crossing, *wars, *provinces, *([ITALY] if not beyond_reach(campaign, ITALY) else [])]


def senates_clash(campaign: Campaign, target: str) -> Clash:
    """The next battle of the Senate's force against that target."""
    force = campaign.expedition(target)
    front = Front.WAR if named(campaign.wars, target) else Front.REBEL_PROVINCE
    front = {ITALY: Front.CIVIL_WAR, INTERCEPTION: Front.INTERCEPTION}.get(target, front)
    at_sea = target == INTERCEPTION or bool(naval_strength(campaign, target))
    return Clash(front, against(target), target, force.commander if force else "", at_sea)


def attack_strength(campaign: Campaign, clash: Clash) -> Sum:
    troops = campaign.troops(clash.attackers)
    if clash.front is Front.PROVINCIAL_WAR:
        province = campaign.province(clash.attackers.name)
        if not clash.at_sea:
            return land_strength(campaign, province)
        return led(campaign, navy(province, "2.2.51"), clash.commander)
    strength = lines((troops.fleets, "combat", "fleets")) if clash.at_sea else army(troops.roman)
    return led(campaign, strength, clash.commander)


def enemy_strength(campaign: Campaign, clash: Clash) -> Sum:
    match clash.front:
        case Front.INTERCEPTION:
            assert campaign.revolt and campaign.revolt.convoy
            port = campaign.province(campaign.revolt.convoy.province)
            # Once its rebel governor is dead (errata-15), any fleets in the province are the Senate's.
            return navy(replace(port, troops=Troops()) if port.is_roman else port, "2.3.52")
        case Front.CIVIL_WAR:
            return marching_strength(campaign, campaign.troops(REBEL_ARMY))
        case Front.PRETENDER:
            province = campaign.province(clash.target)
            armies = len(province.troops.armies)
            return lines((province.face.land, "pretender", "the base strength"), (armies, "pretender", "armies"))
        case _ if clash.at_sea:
            return naval_strength(campaign, clash.target)
        case Front.REBEL_PROVINCE:
            return land_strength(campaign, campaign.province(clash.target))
    return war_strength(campaign, campaign.war(clash.target))


def perils(campaign: Campaign, clash: Clash) -> tuple[list[int], list[int], bool]:
    """The disaster and standoff numbers still to work, and whether the attacker has the support to win."""
    if clash.front not in (Front.WAR, Front.PROVINCIAL_WAR):
        return [], [], True
    war = campaign.war(clash.target)
    disasters = [war.card.disaster, *(leader.disaster for leader in leaders(campaign, war))]
    standoffs = [*war.card.standoffs, *(leader.standoff for leader in leaders(campaign, war))]
    supported = True
    if clash.front is Front.PROVINCIAL_WAR and not clash.at_sea:
        fleets = fleet_support(campaign, campaign.province(clash.attackers.name))
        supported = worth(fleets) >= worth(war_support(campaign, war))
    unspent = [[roll for roll in rolls if roll and roll not in war.spent] for rolls in (disasters, standoffs)]
    return unspent[0], unspent[1], supported
