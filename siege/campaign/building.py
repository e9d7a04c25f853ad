"""Raising a province's own armies and fleets."""

from siege.campaign.actions import Build
from siege.campaign.draft import Draft
from siege.campaign.offers import Field, Offer
from siege.campaign.pieces import Province
from siege.campaign.troops import POOL, Troops, in_province

UNIT_COST = 10


def room(province: Province) -> tuple[int, int]:
    """For more armies, and more fleets."""
    face, troops = province.face, province.troops
    return max(face.armies - len(troops.armies), 0), max(face.fleets - troops.local_fleets, 0)


def evenly(province: Province, units: int) -> Build:
    """Half and half, the odd one an army, and all of one kind once the other is full."""
    armies, fleets = room(province)
    units = max(min(units, armies + fleets), 0)
    fleets = max(min(units // 2, fleets), units - armies)
    return Build(units - fleets, fleets)


def build_offer(province: Province, least: int, most: int, rule: str) -> Offer:
    armies, fleets = room(province)
    fields = (
        Field("armies", "armies", 0, min(armies, most), rule),
        Field("local_fleets", "provincial fleets", 0, min(fleets, most), rule),
    )
    return Offer(evenly(province, least), rule, fields, (least, most))


def build(draft: Draft, province: str, order: Build, rule: str) -> int:
    """Returns the cost, for the caller to meet."""
    troops = Troops(armies=(province,) * order.armies, local_fleets=order.local_fleets)
    draft.move(troops, POOL, in_province(province), rule)
    return UNIT_COST * len(troops)
