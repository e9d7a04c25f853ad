"""Reading a campaign's position from TOML. It stands at the start of a phase."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from siege.battle.armies import one_line
from siege.battle.forces import People, Side
from siege.campaign.cards import BLANK, FAMILIES, LEADERS, PROVINCES, WARS
from siege.campaign.faults import faults
from siege.campaign.pieces import (
    INTERCEPTION,
    ITALY,
    Allegiance,
    Convoy,
    Expedition,
    Faction,
    Omens,
    Province,
    Revolt,
    Senator,
    War,
)
from siege.campaign.state import Campaign, Settings, named
from siege.campaign.strengths import targets
from siege.campaign.troops import Troops
from siege.campaign.umpire import with_pool
from siege.files import campaign_format as form
from siege.files.maps import read_ground
from siege.files.shipped import locate, shipped
from siege.game.terms import Over
from siege.reading import Document, InputError, Keys, folded, legible, read_text, suggestion
from siege.rome.grain import BLOCKADE_PRESTIGE
from siege.rome.roster import Roster
from siege.rome.state import Rome, Stage, Terms
from siege.works.layout import Layout

DEFAULT = "julius"
MOST_CAUSES = 40
"""Of a position's faults, no more are looked for."""
_FOLDER = "campaigns"
_ALIASES = {
    **{f"{key}s": key for key in ("senator", "faction", "province", "war", "force")},
    "governer": "governor",
}


def shipped_campaigns() -> tuple[str, ...]:
    return tuple(shipped(_FOLDER))


def is_campaign(name_or_path: str | Path) -> bool:
    """Whether that is meant as a campaign, sound or not."""
    try:
        text = read_text(Path(name_or_path))
    except InputError:
        return folded(str(name_or_path)) in shipped_campaigns()
    document = Document(str(name_or_path), text, _ALIASES)
    return any(document.spelling(key, ("senator", "province", "faction")) for key in document.read(dict[str, Any]))


def read_campaign(name_or_path: str | Path = DEFAULT, map: str | Path | None = None) -> Campaign:
    """A position, for `siege.campaign.play.begin`. Raises `InputError`, with every cause if it is impossible."""
    path = locate(name_or_path, "campaign", _FOLDER)
    return parse_campaign(read_text(path), str(path), map)


def parse_campaign(text: str, file: str = "position", map: str | Path | None = None) -> Campaign:
    reader = _Reader(Document(file, text, _ALIASES))
    position = reader.position(map)
    # What is misnamed has been left out, so these are further causes and not the same ones again.
    causes = [*reader.causes, *(f"{fault.message} [{fault.rule}]" for fault in faults(position))]
    if causes:
        raise _impossible(file, causes)
    return position


def _impossible(file: str, causes: list[str]) -> InputError:
    listed = causes[:MOST_CAUSES] + ["And there are more."] * (len(causes) > MOST_CAUSES)
    return InputError(file, "", "this position is impossible:" + "".join(f"\n  {cause}" for cause in listed))


def _spellings(*cards: Any) -> dict[str, str]:
    return {name: card.name for each in cards for card in each.values() for name in _names(card)}


def _names(card: Any) -> tuple[str, ...]:
    return (*getattr(card, "aliases", ()), card.name)


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document, self.file = document, document.read(form.File)
        self.causes: list[str] = []
        self.senators = {one_line(each.name): one_line(each.name) for each in self.file.senator}

    def fault(self, keys: Keys, cause: str) -> None:
        error = self.document.error(keys, cause)
        self.causes.append(f"{error.place}: {error.cause}")
        if len(self.causes) > MOST_CAUSES:
            raise _impossible(self.document.file, self.causes)

    def name(self, keys: Keys, word: str, kind: str, known: dict[str, str]) -> str:
        """As the cards spell it, or "" if it is not known."""
        spelt = self.document.spelling(word, known)
        if not spelt:
            self.fault(keys, f"no {kind} {word!r}; {suggestion(word, known) if known else 'none is listed'}")
        return known[spelt] if spelt else ""

    def optional(self, keys: Keys, word: str, kind: str, known: dict[str, str]) -> str:
        return self.name(keys, word, kind, known) if word.strip() else ""

    def names(self, keys: Keys, words: Iterable[str], kind: str, known: dict[str, str]) -> tuple[str, ...]:
        return tuple(filter(None, (self.name(keys, word, kind, known) for word in words)))

    def counts(self, keys: Keys, written: dict[str, int]) -> Iterable[tuple[str, int]]:
        if sum(written.values()) > form.MOST:
            raise self.document.error(keys, f"there are {sum(written.values()):,}, and the limit is {form.MOST}")
        return written.items()

    def units(self, keys: Keys, written: form.Units) -> Troops:
        veterans: list[str] = []
        for patron, count in self.counts((*keys, "veterans"), written.veterans):
            known = self.senators | {form.UNALIGNED: ""}
            veterans += [self.name((*keys, "veterans"), patron, "senator", known)] * count
        return Troops(written.legions, tuple(sorted(veterans)), written.fleets)

    def host(self, keys: Keys, written: form.Host) -> Troops:
        known = _spellings(PROVINCES)
        counts = self.counts((*keys, "armies"), written.armies)
        homes = [(self.name((*keys, "armies"), home, "province", known), n) for home, n in counts]
        return self.units(keys, written) + Troops(armies=tuple(home for home, n in homes if home for _ in range(n)))

    def deck(self, key: str, written: form.Deck) -> tuple[str, ...]:
        cards = self.names((key, "cards"), written.cards, "card", _spellings(WARS, LEADERS))
        return tuple(sorted((*cards, *[BLANK] * written.blanks)))

    def position(self, map: str | Path | None) -> Campaign:
        file = self.file
        if not file.senator:
            self.causes.append("There is no [[senator]].")
        factions = tuple(Faction(one_line(each.name), each.treasury, each.income) for each in file.faction)
        revolt = self.revolt(file.revolt) if file.revolt else None
        provinces = [found for n, each in enumerate(file.province) if (found := self.province(n, each, revolt))]
        wars = [
            War(name, each.active, each.unprosecuted, each.beaten_at_sea)
            for n, each in enumerate(file.war)
            if (name := self.name(("war", n, "name"), each.name, "war", _spellings(WARS, PROVINCES)))
        ]
        wars += [War(each.name) for each in provinces if each.war == each.name and not named(wars, each.name)]
        settings = self.settings(map)
        position = Campaign(
            settings=settings,
            turn=file.turn,
            phase=file.phase,
            treasury=file.treasury,
            unrest=file.unrest,
            reserve=self.units(("rome",), file.rome),
            senators=tuple(filter(None, (self.senator(n, each, factions) for n, each in enumerate(file.senator)))),
            factions=factions,
            provinces=tuple(sorted(provinces, key=lambda each: list(PROVINCES).index(each.name))),
            wars=tuple(wars),
            leaders=self.names(("leaders",), file.leaders, "leader", _spellings(LEADERS)),
            beaten=self.names(("beaten",), file.beaten, "war", _spellings(WARS)),
            deck=self.deck("deck", file.deck),
            next_deck=self.deck("next_deck", file.next_deck),
            omens=msgspec.convert(file.events, Omens, from_attributes=True),
            revolt=revolt,
            crushed=file.crushed,
            rome=_siege(file.revolt, settings.terms) if file.revolt and revolt else None,
        )
        forces = (self.force(n, each, position) for n, each in enumerate(file.force))
        return with_pool(replace(position, expeditions=tuple(force for force in forces if force.target)))

    def settings(self, map: str | Path | None) -> Settings:
        file = self.file
        own = (file.map or ("big" if file.big_battle else "standard")).strip().replace("\\", "/")
        try:
            path = locate(map) if map else locate(own, beside=Path(self.document.file).parent.resolve())
        except InputError as error:
            raise (error if map else self.document.error(("map",), str(error))) from None
        works = read_ground(path)
        if file.big_battle and not Layout(table=works.table).is_big:
            self.fault(("big_battle",), "a big battle needs a map with a big table")
        return Settings(
            name=one_line(file.name) or one_line(legible(Path(self.document.file).stem)),
            terms=Terms(works.table, works=works, rebel=Side.ATTACKER, open_ended=True),
            map=path.stem if path in shipped().values() else legible(path),
            blurb=one_line(file.blurb),
            **{key: getattr(file, key) for key in form.SETTINGS},
        )

    def senator(self, n: int, written: form.Senator, factions: tuple[Faction, ...]) -> Senator | None:
        keys, name = ("senator", n), one_line(written.name)
        family = self.name((*keys, "family"), written.family or name, "family", _spellings(FAMILIES))
        faction = self.optional(
            (*keys, "faction"), written.faction, "faction", {each.name: each.name for each in factions}
        )
        if not family:
            return None
        card = FAMILIES[family]
        military = card.military if written.military is None else written.military
        influence = card.influence if written.influence is None else written.influence
        return Senator(name, card.number, military, influence, written.popularity, written.treasury, faction)

    def province(self, n: int, written: form.Province, revolt: Revolt | None) -> Province | None:
        keys = ("province", n)
        name = self.name((*keys, "name"), written.name, "province", _spellings(PROVINCES))
        governor = self.optional((*keys, "governor"), written.governor, "senator", self.senators)
        ally_of = self.optional((*keys, "ally_of"), written.ally_of, "war", _spellings(WARS))
        troops = self.units(keys, written) + Troops(
            armies=(name,) * written.armies, local_fleets=written.provincial_fleets
        )
        if ally_of and written.war_province:
            self.fault(keys, "a province is an ally of a war or a war itself, and not both")
        allegiance = Allegiance.REBEL if revolt and governor in revolt.rebels else Allegiance.ROMAN
        allegiance = Allegiance.WAR if written.war_province else Allegiance.ALLY if ally_of else allegiance
        term = written.term if governor and allegiance is Allegiance.ROMAN else 0
        war = name if written.war_province else ally_of
        gone = written.shipped or bool(revolt and revolt.in_italy and governor == revolt.leader)
        province = Province(
            name, written.developed, allegiance, governor, term, written.legate, troops, war, written.funds, gone
        )
        return province if name else None

    def revolt(self, written: form.Revolt) -> Revolt | None:
        leader = self.name(("revolt", "leader"), written.leader, "senator", self.senators)
        seconds = self.names(("revolt", "seconds"), written.seconds, "senator", self.senators)
        convoy = None
        if transit := written.transit:
            keys = ("revolt", "transit")
            home = self.name((*keys, "province"), transit.province, "province", _spellings(PROVINCES))
            convoy = Convoy(home, self.host(keys, transit)) if home else None
        troops = self.host(("revolt",), written)
        revolt = Revolt(leader, seconds, written.in_italy, troops, convoy, written.stalemate, written.unprosecuted)
        return revolt if leader else None

    def force(self, n: int, written: form.Force, position: Campaign) -> Expedition:
        keys, known = ("force", n), _spellings(WARS, PROVINCES) | {ITALY: ITALY, INTERCEPTION: INTERCEPTION}
        target = self.name((*keys, "against"), written.against, "enemy", known)
        if target and not written.victorious and target not in targets(position):
            self.fault((*keys, "against"), f"there is no enemy to be fought in {target!r}")
        commander = self.optional((*keys, "commander"), written.commander, "senator", self.senators)
        return Expedition(target, commander, self.units(keys, written), written.victorious)


def _siege(written: form.Revolt, terms: Terms) -> Rome | None:
    if not (written.shut_in or written.blockade):
        return None
    nobody = Roster("", People.ROMAN, ())
    return Rome(
        terms=terms,
        attacker=nobody,
        defender=nobody,
        stage=Stage.SORTIE,
        between=Over(),
        blockade=written.blockade,
        blockaded=bool(written.blockade),
        prestige=BLOCKADE_PRESTIGE * written.blockade,
    )
