"""The revenue phase: what the provinces yield, what the State pays, and what is built."""

from siege.campaign import events as told
from siege.campaign import upkeep
from siege.campaign.actions import Build
from siege.campaign.building import UNIT_COST, build, build_offer, evenly, room
from siege.campaign.decisions import Building, Taxing
from siege.campaign.draft import Draft, step, task
from siege.campaign.events import Change
from siege.campaign.mortality import vacate
from siege.campaign.pieces import SENATE, Allegiance, Province
from siege.campaign.state import Campaign, Finish, Task
from siege.campaign.strengths import Sum, lines, worth
from siege.campaign.troops import POOL, against, in_province, total
from siege.campaign.wars import count_wars, is_disordered, rise

STATE_INCOME = 100
WAR_COST = 20
DEVELOPS = 6
DEVELOPER = 3
"""The influence that a governor gains."""
QUELLS = 5


def state_bill(campaign: Campaign) -> Sum:
    garrisons = (province.troops for province in campaign.provinces if province.is_roman)
    forces = (campaign.troops(against(force.target)) for force in campaign.expeditions)
    loyal = total((campaign.reserve, *garrisons, *forces))
    wars = count_wars(campaign) - bool(campaign.revolt)
    return lines(
        (WAR_COST * wars, "revenue", f"active wars, {wars} × {WAR_COST}"),
        (WAR_COST * bool(campaign.revolt), "2.3.2", "the revolt"),
        (upkeep.KEEP * loyal.all_legions, "revenue", f"legions, {loyal.all_legions} × {upkeep.KEEP}"),
        (upkeep.KEEP * loyal.fleets, "revenue", f"fleets, {loyal.fleets} × {upkeep.KEEP}"),
    )


def is_restless(campaign: Campaign, province: Province) -> bool:
    """Whether Internal Disorder strikes it at the next revenue."""
    return campaign.omens.disorder and province.is_roman and bool(province.governor) and not province.developed


def yields(campaign: Campaign, province: Province) -> bool:
    governed = province.is_roman and bool(province.governor)
    return governed and not is_disordered(campaign, province) and not is_restless(campaign, province)


@step
def revenue_phase(draft: Draft, _: Task) -> None:
    now = draft.now
    draft.pay(SENATE, STATE_INCOME, "revenue", "the yearly income")
    for faction in now.factions:
        draft.pay(faction.name, faction.income, "revenue", "the faction's income")
    first = []
    for province in now.provinces:
        if yields(now, province):
            first += [task(collect_state_income, province.name), task(offer_personal_income, province.name)]
            continue
        _return_funds(draft, province.name, province.funds)
        if is_restless(now, province):
            first.append(task(quell_disorder, province.name))
        elif province.allegiance is Allegiance.WAR:
            first.append(task(arm_war_province, province.name))
        elif province.allegiance is Allegiance.REBEL:
            first.append(task(upkeep.collect_rebel_income, province.name))
    draft.set_omens(disorder=False)
    draft.then(*first, task(upkeep.pay_the_rebels), task(pay_the_bills), task(end_terms))


def _return_funds(draft: Draft, province: str, unspent: int) -> None:
    draft.pay(SENATE, unspent, "2.2.7", f"funds that {province} did not use")
    draft.set_province(province, funds=0)


@step
def quell_disorder(draft: Draft, todo: Task) -> None:
    garrison = draft.now.province(todo.place).troops.roman
    if not draft.test(f"keeping order in {todo.place}", "internal-disorder", garrison.all_legions, QUELLS):
        draft.move(garrison, in_province(todo.place), POOL, "internal-disorder")
        rise(draft, todo.place, "internal-disorder")


@step
def arm_war_province(draft: Draft, todo: Task) -> None:
    province = draft.now.province(todo.place)
    if any(room(province)):
        income = worth(upkeep.all_taxes(draft, province))
        order = evenly(province, income // UNIT_COST)
        build(draft, province.name, order, "2.2.6")
        if order.local_fleets:
            draft.set_war(province.name, beaten_at_sea=False)


@step
def collect_state_income(draft: Draft, todo: Task) -> None:
    income = draft.now.province(todo.place).face.state
    dice = draft.roll(abs(income.dice), f"the State's income from {todo.place}")
    draft.pay(SENATE, income.of(dice), "revenue", f"the state income of {todo.place}")


@step
def offer_personal_income(draft: Draft, todo: Task) -> None:
    """A governor who rules by legate may have died this phase in another province."""
    if not (governor := draft.now.province(todo.place).governor):
        _return_funds(draft, todo.place, draft.now.province(todo.place).funds)
        return
    takes = draft.agrees(Taxing(draft.now.senator(governor).side, governor, todo.place), "personal-income")
    tax = draft.now.province(todo.place).face.tax
    draft.then(task(develop, todo.place, count=int(not takes)), task(raise_local_forces, todo.place, count=tax))
    if takes:
        draft.then(task(collect_personal_income, todo.place, governor))


@step
def collect_personal_income(draft: Draft, todo: Task) -> None:
    income = draft.now.province(todo.place).face.personal
    talents = income.of(draft.roll(abs(income.dice), f"the personal income of {todo.senator} from {todo.place}"))
    draft.pay(todo.senator if talents > 0 else SENATE, talents, "personal-income", f"personal income from {todo.place}")


@step
def raise_local_forces(draft: Draft, todo: Task) -> None:
    """The local tax, `count`, is spent first, then the State's funds, and the governor's own money if he chooses."""
    province = draft.now.province(todo.place)
    governor, space = draft.now.senator(province.governor), sum(room(province))
    budget = todo.count + province.funds
    least, most = (min(talents // UNIT_COST, space) for talents in (budget, budget + governor.treasury))
    order = evenly(province, least)
    if governor.faction and (least < most or (0 < least < space and all(room(province)))):
        offer = build_offer(province, least, most, "2.2.4")
        reply = draft.ask(Building(governor.side, governor.name, province.name), lambda: [offer])
        assert isinstance(reply, Build)
        order = reply
    cost = build(draft, province.name, order, "2.2.4")
    draft.spend([governor.name], max(cost - budget, 0), "2.2.3", f"adding to the local tax of {province.name}")
    _return_funds(draft, province.name, min(province.funds, max(budget - cost, 0)))


@step
def develop(draft: Draft, todo: Task) -> None:
    province = draft.now.province(todo.place)
    if not province.developed and draft.test(f"developing {province.name}", "development", todo.count, DEVELOPS):
        draft.set_province(province.name, developed=True)
        draft.note(province.name, Change.DEVELOPED, "development")
        draft.honour(province.governor, 0, DEVELOPER, "development")


@step
def pay_the_bills(draft: Draft, _: Task) -> None:
    """A bankrupt State's treasury is left below 0, to show by how much."""
    bill = state_bill(draft.now)
    if bill:
        draft.tell(told.Reckoned("The State's bill", bill))
    draft.pay(SENATE, -worth(bill), "revenue", "wars and forces")
    if draft.now.treasury < 0:
        draft.finish(Finish.BANKRUPTCY if draft.now.revolt else Finish.RUIN)


@step
def end_terms(draft: Draft, _: Task) -> None:
    for province in draft.now.provinces:
        if province.is_roman and province.governor:
            draft.set_province(province.name, term=province.term - 1)
            if province.term <= 1:
                vacate(draft, province.name, "development")
