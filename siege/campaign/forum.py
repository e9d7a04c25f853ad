"""The forum and population phases: what the year brings, and how the people take it."""

from msgspec.structs import replace

from siege.campaign import events as told
from siege.campaign import wars
from siege.campaign.cards import LEADERS, WARS
from siege.campaign.clashes import join_battle
from siege.campaign.draft import Draft, step, task
from siege.campaign.mortality import chits
from siege.campaign.state import Campaign, Finish, Task
from siege.campaign.strengths import Sum, lines
from siege.campaign.tables import OMENS, Omen, republic_row
from siege.game.terms import Modifier

INITIATIVES = 6
EVENT = 7
MOB_CHITS = 6


@step
def forum_phase(draft: Draft, _: Task) -> None:
    draft.then(*(task(take_initiative, count=number + 1) for number in range(INITIATIVES)))


@step
def take_initiative(draft: Draft, todo: Task) -> None:
    dice = draft.roll(2, f"initiative {todo.count} of {INITIATIVES}: an event on {EVENT}, and otherwise a card")
    draft.then(task(read_the_omens if sum(dice) == EVENT else draw_card))


@step
def read_the_omens(draft: Draft, _: Task) -> None:
    roll, omens = sum(draft.roll(3, "the random event")), draft.now.omens
    draft.tell(told.OmenSeen(roll, OMENS.get(roll)))
    match OMENS.get(roll):
        case Omen.PRETENDER:
            draft.set_omens(pretender=True)
        case Omen.DROUGHT:
            draft.set_omens(droughts=omens.droughts + 1)
        case Omen.INTERNAL_DISORDER:
            draft.set_omens(disorder=True)
        case Omen.MANPOWER_SHORTAGE:
            draft.set_omens(shortages=omens.shortages + 1)


@step
def draw_card(draft: Draft, _: Task) -> None:
    now = draft.now
    if not now.deck:
        now = replace(now, deck=now.next_deck, next_deck=())
    for pick in draft.draw(now.deck, 1, "a card from the deck"):
        card = now.deck[pick]
        draft.set(deck=now.deck[:pick] + now.deck[pick + 1 :], next_deck=now.next_deck)
        draft.tell(told.CardDrawn(card))
        if card in WARS:
            wars.arrive(draft, card)
        elif card in LEADERS:
            draft.set(leaders=(*now.leaders, card))
            wars.wake_the_matched(draft, LEADERS[card].series)
        if now.omens.pretender and len(draft.now.active_wars) > len(now.active_wars):
            draft.then(task(raise_pretender))


@step
def raise_pretender(draft: Draft, _: Task) -> None:
    governed = [province for province in draft.now.provinces if province.is_roman and province.governor]
    for pick in draft.draw([province.name for province in governed], 1, "the province in which a pretender rises"):
        join_battle(draft, wars.pretenders_clash(governed[pick]))
    draft.set_omens(pretender=False)


def grievances(campaign: Campaign) -> Sum:
    """What the next population phase adds to unrest, before its roll."""
    active, revolt = campaign.active_wars, campaign.revolt
    return lines(
        *((war.unprosecuted, "prosecution", f"{war.name}, unprosecuted") for war in active),
        (bool(revolt and revolt.unprosecuted), "2.3.6", "the revolt, unprosecuted"),
        *((war.card.drought, "population", f"the drought of the {war.name}") for war in active),
        (campaign.omens.droughts, "population", "drought"),
        (campaign.blockaded, "shut-in", "the blockade"),
    )


@step
def population_phase(draft: Draft, _: Task) -> None:
    for line in grievances(draft.now):
        draft.stir(line.value, line.rule, line.label)
    draft.then(task(address_the_people))


@step
def address_the_people(draft: Draft, _: Task) -> None:
    now = draft.now
    roll = sum(draft.roll(3, "the state of the Republic"))
    speaker = max(now.in_rome, key=lambda senator: senator.influence, default=None)
    modifiers = lines(
        (-now.unrest, "population", "unrest"),
        *([(speaker.popularity, "population", f"the popularity of {speaker.name}")] if speaker else []),
    )
    row = republic_row(roll + sum(line.value for line in modifiers))
    draft.tell(told.Addressed((Modifier(roll, "population", "the dice"), *modifiers), row))
    if row.people_revolt:
        draft.finish(Finish.PEOPLE_REVOLT if now.revolt else Finish.ANARCHY)
        return
    draft.stir(row.unrest, "population", "the state of the Republic")
    draft.set_omens(shortages=now.omens.shortages + row.shortage, no_recruitment=row.no_recruitment)
    if row.mob:
        draft.then(chits(MOB_CHITS, (senator.name for senator in now.in_rome)))
