"""How rebel forces come together: aligned veterans, the march and the crossing; and how a revolt in Italy ends."""

from siege.campaign.decisions import Summoning
from siege.campaign.draft import Draft, step, task
from siege.campaign.events import Change
from siege.campaign.mortality import crush, end_revolt
from siege.campaign.pieces import ITALY, Convoy
from siege.campaign.state import Campaign, Finish, Task
from siege.campaign.troops import CONVOY, IN_ROME, REBEL_ARMY, Station, Troops, against, in_province


def rebel_veterans(campaign: Campaign, station: Station) -> Troops:
    return campaign.troops(station).aligned(campaign.rebels.__contains__)


def loyal_veterans(campaign: Campaign, station: Station) -> Troops:
    return campaign.troops(station).aligned(lambda senator: bool(senator) and senator not in campaign.rebels)


def rally(draft: Draft, station: Station, rule: str) -> None:
    draft.move(rebel_veterans(draft.now, station), station, REBEL_ARMY, rule)


def rally_in_rome(draft: Draft) -> None:
    """Under the errata, in any senate or revolution phase."""
    if draft.now.errata and draft.now.revolt and draft.revolt.in_italy:
        rally(draft, IN_ROME, "errata-2")


def set_out(draft: Draft, name: str, rule: str, unopposed: bool = False) -> None:
    """A province's land forces leave for Italy. Its fleets and base strength stay."""
    province = draft.now.province(name)
    if province.face.naval and not unopposed:
        draft.set_revolt(convoy=Convoy(name))
        draft.move(province.troops.land, in_province(name), CONVOY, rule)
    else:
        _land(draft, name, in_province(name), rule)


def disembark(draft: Draft) -> None:
    assert draft.revolt.convoy
    _land(draft, draft.revolt.convoy.province, CONVOY, "2.3.52")
    draft.set_revolt(convoy=None)


def turn_back(draft: Draft) -> None:
    """Forces whose governor has died have no province to go back to."""
    convoy = draft.revolt.convoy
    assert convoy
    if draft.now.province(convoy.province).is_roman:
        draft.give_up(convoy.troops, CONVOY, "errata-15")
    else:
        draft.move(convoy.troops, CONVOY, in_province(convoy.province), "2.3.52")
    draft.set_revolt(convoy=None)


def _land(draft: Draft, province: str, source: Station, rule: str) -> None:
    draft.set_province(province, shipped=not draft.now.province(province).is_roman)
    draft.move(draft.now.troops(source).land, source, REBEL_ARMY, rule)
    if not draft.revolt.in_italy:
        enter_italy(draft, rule)


def enter_italy(draft: Draft, rule: str) -> None:
    draft.set_revolt(in_italy=True)
    draft.note(draft.revolt.leader, Change.LANDED, rule)
    if not draft.now.errata:
        rally(draft, IN_ROME, "2.3.26")


def _facing(target: str) -> Station:
    return REBEL_ARMY if target == ITALY else in_province(target)


def change_sides(draft: Draft, target: str) -> None:
    """Before a battle with a rebel, veterans go over to their own senator's side."""
    rebels, senate = _facing(target), against(target)
    loyal = loyal_veterans(draft.now, rebels)
    draft.move(rebel_veterans(draft.now, senate), senate, rebels, "2.3.26")
    if draft.now.errata:
        draft.then(*(task(summon_veterans, target, senator) for senator in dict.fromkeys(loyal.veterans)))
    else:
        draft.move(loyal, rebels, senate, "2.3.3")


@step
def summon_veterans(draft: Draft, todo: Task) -> None:
    his = draft.now.troops(_facing(todo.place)).aligned(todo.senator.__eq__)
    if his and draft.agrees(Summoning(draft.now.senator(todo.senator).side, todo.senator, todo.place), "errata-1"):
        draft.move(his, _facing(todo.place), against(todo.place), "errata-1")


def fail_without_troops(draft: Draft) -> None:
    if draft.now.revolt and draft.revolt.in_italy and not draft.revolt.troops.land:
        crush(draft, "civil-war")
        end_revolt(draft, Finish.ARMY_LOST)


@step
def count_the_rebel_army(draft: Draft, _: Task) -> None:
    fail_without_troops(draft)
