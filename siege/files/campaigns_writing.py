"""Writing a campaign's position as TOML."""

from collections import Counter
from typing import Any

import msgspec
import tomlkit
from msgspec.structs import replace

from siege.campaign.cards import BLANK, FAMILIES
from siege.campaign.pieces import (
    TERM,
    Allegiance,
    Province,
    Revolt,
)
from siege.campaign.state import Campaign
from siege.campaign.strengths import targets
from siege.campaign.troops import Troops
from siege.files import campaign_format as form


def _units(troops: Troops) -> dict[str, Any]:
    veterans = Counter(patron or form.UNALIGNED for patron in troops.veterans)
    return {"legions": troops.legions, "veterans": dict(veterans), "fleets": troops.fleets}


def _deck(cards: tuple[str, ...]) -> form.Deck:
    return form.Deck(tuple(card for card in cards if card != BLANK), cards.count(BLANK))


def campaign_text(campaign: Campaign) -> str:
    """The board as it stands. It keeps no dice, no dead senator and no battle on the table: a save does."""
    settings, families = campaign.settings, {card.number: card.name for card in FAMILIES.values()}
    file = form.File(
        name=settings.name,
        blurb=settings.blurb,
        map=settings.map,
        **{key: getattr(settings, key) for key in form.SETTINGS},
        **{key: getattr(campaign, key) for key in ("turn", "phase", "unrest", "leaders", "beaten", "crushed")},
        treasury=max(campaign.treasury, 0),
        rome=form.Units(**_units(campaign.reserve)),
        deck=_deck(campaign.deck),
        next_deck=_deck(campaign.next_deck),
        events=msgspec.convert(campaign.omens, form.Events, from_attributes=True),
        faction=tuple(form.Faction(each.name, each.treasury, each.income) for each in campaign.factions),
        senator=tuple(
            form.Senator(s.name, families[s.number], s.faction, s.military, s.influence, s.popularity, s.treasury)
            for s in campaign.senators
            if s.alive
        ),
        province=tuple(map(_province, campaign.provinces)),
        war=tuple(form.War(war.name, war.active, war.unprosecuted, war.beaten_at_sea) for war in campaign.wars),
        force=tuple(
            form.Force(against=each.target, commander=each.commander, victorious=each.victorious, **_units(each.troops))
            for each in campaign.expeditions
            if each.victorious or each.target in targets(campaign)
        ),
        revolt=_revolt(campaign, campaign.revolt) if campaign.revolt else None,
    )
    strays = (
        each.troops for each in campaign.expeditions if not each.victorious and each.target not in targets(campaign)
    )
    file = replace(file, rome=form.Units(**_units(sum(strays, campaign.reserve))))
    return tomlkit.dumps(msgspec.to_builtins(file))


def _province(province: Province) -> form.Province:
    return form.Province(
        **{key: getattr(province, key) for key in ("name", "developed", "governor", "legate", "funds", "shipped")},
        **_units(province.troops),
        term=province.term or TERM,
        armies=len(province.troops.armies),
        provincial_fleets=province.troops.local_fleets,
        war_province=province.allegiance is Allegiance.WAR,
        ally_of=province.war if province.allegiance is Allegiance.ALLY else "",
    )


def _revolt(campaign: Campaign, revolt: Revolt) -> form.Revolt:
    def host(troops: Troops) -> dict[str, Any]:
        return _units(troops) | {"armies": dict(Counter(troops.armies))}

    return form.Revolt(
        **{key: getattr(revolt, key) for key in ("leader", "seconds", "in_italy", "stalemate", "unprosecuted")},
        **host(revolt.troops),
        shut_in=campaign.shut_in,
        blockade=campaign.rome.blockade if campaign.rome else 0,
        transit=form.Transit(province=revolt.convoy.province, **host(revolt.convoy.troops)) if revolt.convoy else None,
    )
