"""What comes of a battle once its losses are taken, on each of the six fronts."""

from siege.campaign import wars
from siege.campaign.draft import Draft, step, task
from siege.campaign.mortality import crush, end_revolt, kill, lose_province
from siege.campaign.pieces import ITALY, Effort
from siege.campaign.rebels import disembark, fail_without_troops, turn_back
from siege.campaign.state import Campaign, Clash, Finish, Front, Task, named
from siege.campaign.strengths import Sum, allies, half, without_commander, worth
from siege.campaign.tables import Fortune
from siege.campaign.troops import POOL, REBEL_ARMY, Troops, against, in_province

_HARDENING = (Fortune.VICTORY, Fortune.STALEMATE, Fortune.STANDOFF)
_UNREST = {Fortune.VICTORY: -1, Fortune.DISASTER: 1, Fortune.DEFEAT: 2}


@step
def settle_clash(draft: Draft, _: Task) -> None:
    clash = draft.now.clash
    assert clash
    draft.set(clash=None)
    if clash.front is Front.CIVIL_WAR:
        assert clash.fortune
        settle_italy(draft, clash.fortune, clash.enemy, Finish.SENATE_DEFEATED)
        return
    if clash.fortune in _HARDENING and not clash.at_sea:
        draft.promote(clash.attackers, clash.commander)
    match clash.front:
        case Front.WAR:
            _settle_war(draft, clash)
        case Front.PROVINCIAL_WAR:
            _settle_provincial_war(draft, clash)
        case Front.REBEL_PROVINCE:
            _settle_rebel_province(draft, clash)
        case Front.PRETENDER if clash.fortune is Fortune.VICTORY:
            _acclaim(draft, clash.commander, half(draft.now.province(clash.target).face.land), "pretender")
        case Front.PRETENDER:
            wars.rise(draft, clash.target, "pretender")
        case Front.INTERCEPTION:
            draft.bring_home(clash.target, "2.3.52")
            if clash.fortune is Fortune.VICTORY:
                draft.set_revolt(effort=Effort.SEA_WON)
            (turn_back if clash.fortune is Fortune.VICTORY else disembark)(draft)


def _acclaim(draft: Draft, commander: str, gain: int, rule: str) -> None:
    draft.honour(commander, gain, gain, rule)


def _stir(draft: Draft, fortune: Fortune | None, rule: str) -> None:
    if fortune in _UNREST:
        draft.stir(_UNREST[fortune], rule, f"a {fortune}")


def _effort(before: Effort, clash: Clash) -> Effort:
    if before is Effort.SEA_WON or (clash.at_sea and clash.fortune is Fortune.VICTORY):
        return Effort.SEA_WON
    return Effort.SEA if clash.at_sea else Effort.LAND


def _printed(campaign: Campaign, clash: Clash) -> int:
    if risen := named(campaign.provinces, clash.target):
        return risen.face.naval if clash.at_sea else risen.face.land
    card = campaign.war(clash.target).card
    return card.fleet if clash.at_sea else card.land


def _settle_war(draft: Draft, clash: Clash) -> None:
    war = draft.now.war(clash.target)
    drawn = clash.fortune in (Fortune.STALEMATE, Fortune.STANDOFF)
    draft.set_war(war.name, effort=_effort(war.effort, clash), checked=war.checked or drawn)
    _stir(draft, clash.fortune, "disaster" if clash.fortune is Fortune.DISASTER else "victory")
    if war.card.opens:
        wars.create(draft, war.card.opens)
    if clash.fortune is Fortune.DEFEAT:
        kill(draft, clash.commander, "victory")
    elif clash.fortune is Fortune.VICTORY:
        _acclaim(draft, clash.commander, half(_printed(draft.now, clash)), "victory")
        if clash.at_sea:
            draft.set_war(war.name, beaten_at_sea=True)
            for ally in allies(draft.now, war.name):
                draft.move(ally.troops.sea, in_province(ally.name), POOL, "2.2.522")
        else:
            draft.set_expedition(war.name, victorious=True)
            wars.conquer(draft, war.name)


def _settle_provincial_war(draft: Draft, clash: Clash) -> None:
    if clash.fortune is Fortune.DEFEAT:
        lose_province(draft, clash.attackers.name, "2.2.521", clash.target)
    elif clash.fortune is Fortune.VICTORY:
        _acclaim(draft, clash.commander, half(_printed(draft.now, clash)), "2.2.541")
        if clash.at_sea:
            draft.set_war(clash.target, beaten_at_sea=True, effort=Effort.SEA_WON)
        else:
            wars.repel(draft, clash.target)


def _settle_rebel_province(draft: Draft, clash: Clash) -> None:
    """A chit may already have killed its governor, and sent it back to the forum."""
    now, home = draft.now, in_province(clash.target)
    rebel = now.province(clash.target).governor
    if rebel == draft.revolt.leader:
        draft.set_revolt(effort=_effort(draft.revolt.effort, clash))
    if not now.errata:
        _stir(draft, clash.fortune, "2.3.62")
    turncoats = bool(rebel) and clash.enemy_had_legion and not clash.at_sea
    if clash.fortune is Fortune.DEFEAT:
        kill(draft, clash.commander, "victory")
        if turncoats:
            draft.move(Troops(draft.now.troops(clash.attackers).legions), clash.attackers, home, "2.3.62")
    elif clash.fortune is Fortune.STALEMATE:
        if not clash.at_sea:
            draft.promote(home, rebel)
        if turncoats:
            draft.then(task(roll_for_defection, clash.target))
    else:
        gain = without_commander(clash.enemy)
        _acclaim(draft, clash.commander, *((half(gain), "errata-14") if now.errata else (gain, "2.3.62")))
        if clash.at_sea:
            draft.move(now.troops(home).sea, home, POOL, "2.3.61")
            return
        draft.set_expedition(clash.target, victorious=True)
        if rebel == draft.revolt.leader:
            crush(draft, "2.3.62")
        else:
            kill(draft, rebel, "2.3.62")


@step
def roll_for_defection(draft: Draft, todo: Task) -> None:
    force = draft.now.expedition(todo.place)
    assert force
    most, low = (1, "a 1") if force.commander else (3, "1 to 3")
    dice = draft.roll(force.troops.legions, f"each regular legion of the Senate, which defects on {low}")
    draft.move(Troops(sum(die <= most for die in dice)), against(todo.place), in_province(todo.place), "2.3.62")


def settle_italy(draft: Draft, fortune: Fortune, rebels: Sum, rebel_victory: Finish) -> None:
    """`fortune` is the Senate's, on either table, against a rebel army of that strength."""
    force, errata = draft.now.expedition(ITALY), draft.now.errata
    assert force
    if not errata:
        _stir(draft, fortune, "civil-war")
    if fortune is Fortune.DEFEAT:
        if rebel_victory is Finish.SENATE_DEFEATED:
            kill(draft, force.commander, "victory")
        end_revolt(draft, rebel_victory)
    elif fortune is Fortune.VICTORY:
        draft.promote(against(ITALY), force.commander)
        gain = half(without_commander(rebels) if errata else worth(rebels))
        _acclaim(draft, force.commander, gain, "errata-14" if errata else "civil-war")
        draft.set_expedition(ITALY, victorious=True)
        crush(draft, "civil-war")
    else:
        draft.promote(against(ITALY), force.commander)
        draft.promote(REBEL_ARMY, draft.revolt.leader)
        draft.set_revolt(stalemate=True)
        fail_without_troops(draft)
