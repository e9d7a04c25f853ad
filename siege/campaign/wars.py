"""How wars come, wake and go, and the provinces that they leave."""

from siege.campaign.cards import PROVINCES, Start
from siege.campaign.draft import Draft
from siege.campaign.events import Change
from siege.campaign.mortality import lose_province, restore
from siege.campaign.pieces import SENATE, Province, War
from siege.campaign.state import Campaign, Clash, Front, named
from siege.campaign.strengths import allies, leaders
from siege.campaign.troops import in_province

SHORT_DECK = 6


def can_be_active(campaign: Campaign, war: War) -> bool:
    card = war.card
    return card.start is not Start.CONDITIONAL or any(named(campaign.provinces, name) for name in card.attacks)


def is_matched(campaign: Campaign, war: War) -> bool:
    others = (each for each in campaign.wars if each.name != war.name and can_be_active(campaign, each))
    series = war.card.series
    return bool(series and (leaders(campaign, war) or any(each.card.series == series for each in others)))


def is_disordered(campaign: Campaign, province: Province) -> bool:
    return province.is_roman and any(province.name in war.card.attacks for war in campaign.active_wars)


def count_wars(campaign: Campaign) -> int:
    """Active ones, with the revolt."""
    return len(campaign.active_wars) + bool(campaign.revolt)


def wake(draft: Draft, name: str, rule: str) -> None:
    if not draft.now.war(name).active:
        draft.set_war(name, active=True)
        draft.note(name, Change.WOKE, rule)


def wake_the_matched(draft: Draft, series: str) -> None:
    for war in draft.now.wars:
        if war.card.series == series and can_be_active(draft.now, war) and is_matched(draft.now, war):
            wake(draft, war.name, "matching-wars")


def arrive(draft: Draft, name: str) -> None:
    war = War(name, active=False)
    draft.set(wars=(*draft.now.wars, war))
    if war.card.start is not Start.INACTIVE and can_be_active(draft.now, war):
        wake(draft, name, "forum")
    wake_the_matched(draft, war.card.series)
    for other in draft.now.wars if war.card.rouses else ():
        if other.card.ordinal and can_be_active(draft.now, other):
            wake(draft, other.name, "forum")


def rise(draft: Draft, province: str, rule: str) -> None:
    """It becomes a War Province."""
    lose_province(draft, province, rule, war=province)
    draft.set(wars=(*draft.now.wars, War(province)))


def create(draft: Draft, name: str) -> None:
    if named(draft.now.provinces, name):
        return
    dormant = [war for war in draft.now.wars if not can_be_active(draft.now, war)]
    order = list(PROVINCES)
    draft.set(provinces=tuple(sorted((*draft.now.provinces, Province(name)), key=lambda each: order.index(each.name))))
    draft.note(name, Change.CREATED, "victory")
    for war in dormant:
        if can_be_active(draft.now, war):
            wake(draft, war.name, "forum")


def _free_allies(draft: Draft, war: str) -> None:
    for ally in allies(draft.now, war):
        restore(draft, ally.name, "2.2.6" if ally.name == war else "2.2.521")


def _remove(draft: Draft, name: str, change: Change, rule: str) -> None:
    draft.set(wars=tuple(war for war in draft.now.wars if war.name != name))
    draft.note(name, change, rule)


def conquer(draft: Draft, name: str) -> None:
    """Rome has beaten it on land."""
    card = draft.now.war(name).card
    _remove(draft, name, Change.BEATEN, "victory")
    _free_allies(draft, name)
    if not named(draft.now.provinces, card.revolt_of):
        draft.pay(SENATE, card.spoils, "victory", f"the spoils of the {name}")
    if name not in PROVINCES:
        draft.set(beaten=(*draft.now.beaten, name))
    if not card.creates_with or card.creates_with in draft.now.beaten:
        for province in card.creates:
            create(draft, province)
    if card.develops and (won := draft.now.province(card.develops)).is_roman and not won.developed:
        draft.set_province(won.name, developed=True)
        draft.note(won.name, Change.DEVELOPED, "victory")


def repel(draft: Draft, name: str) -> None:
    """A province has beaten it on land (2.2.541)."""
    _free_allies(draft, name)
    now = draft.now
    if not is_matched(now, now.war(name)):
        draft.set_war(name, active=False)
        draft.note(name, Change.QUIETED, "2.2.541")
    elif len(now.deck) < SHORT_DECK and not now.next_deck:
        _remove(draft, name, Change.DISCARDED, "2.2.541")
    else:
        deck = "deck" if len(now.deck) >= SHORT_DECK else "next_deck"
        draft.set(**{deck: tuple(sorted((*getattr(now, deck), name)))})
        _remove(draft, name, Change.SHUFFLED, "2.2.541")


def pretenders_clash(province: Province) -> Clash:
    return Clash(Front.PRETENDER, in_province(province.name), province.name, province.resident)
