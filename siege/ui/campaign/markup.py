"""Sums, odds and events as markup, with every rule one click away."""

from collections.abc import Iterable, Iterator, Sequence

from pygame import Rect

from siege.battle.forces import Side
from siege.campaign import events
from siege.campaign.clashes import title
from siege.campaign.outlook import Appraisal, Forecast
from siege.campaign.state import Campaign, Front, Italy
from siege.campaign.strengths import worth
from siege.campaign.tables import ROLLS, Fortune
from siege.draw.palette import GOLD, LIVERY, Colour
from siege.game.terms import Modifier, Refusal
from siege.ui.kit import Kit, plain, rule_link, tinted
from siege.ui.theme import ALARM, DIM
from siege.words.campaign import purse_name, rule_of, sentence
from siege.words.phrases import capitalised, signed

FORTUNES: dict[Fortune, Colour] = {
    Fortune.VICTORY: LIVERY[Side.DEFENDER].light,
    Fortune.STALEMATE: (170, 156, 132),
    Fortune.STANDOFF: (226, 176, 84),
    Fortune.DISASTER: (236, 124, 64),
    Fortune.DEFEAT: (240, 96, 84),
}


def cite(rule: str) -> str:
    return rule_link(rule, f"[{rule}]")


def refused(refusal: Refusal) -> str:
    return f"{tinted(plain(refusal.message), ALARM)} {cite(refusal.rule)}"


def column(heading: str, lines: Sequence[Modifier]) -> str:
    """The total, and then each term on a line of its own."""
    terms = (f"<br>  {signed(line.value)}  {tinted(plain(line.label), DIM)} {cite(line.rule)}" for line in lines)
    return f"<b>{plain(heading)}: {signed(worth(lines)).removeprefix('+')}</b>{''.join(terms)}"


def row(heading: str, lines: Sequence[Modifier]) -> str:
    """The same, run on."""
    terms = (
        f"{'−' if line.value < 0 else '+'} {abs(line.value)} {tinted(plain(f'({line.label})'), DIM)} {cite(line.rule)}"
        for line in lines
    )
    total = signed(worth(lines)).removeprefix("+")
    return f"<b>{plain(heading)}: {total}</b> = {' '.join(terms).removeprefix('+ ')}"


def forecast(campaign: Campaign, battle: Forecast) -> str:
    odds = "  ".join(
        tinted(f"{fortune} {ways / ROLLS:.0%}" if ways > 1 else f"{fortune} under 1%", FORTUNES[fortune])
        for fortune, ways in battle.odds.items()
        if ways
    )
    attacker = "Rome" if battle.clash.front is not Front.PROVINCIAL_WAR else "The province"
    lines = [tinted(f"<b>{plain(capitalised(title(battle.clash)))}</b>", GOLD)]
    if battle.elements and campaign.settings.italy is Italy.TABLE:
        muster = "On the table, the rebel fields <b>{}</b> elements against <b>{}</b>".format(*battle.elements)
        lines += [f"{muster} {cite('muster')}", f"The printed table would give {attacker}: {odds}"]
    else:
        lines.append(f"{attacker} at {signed(battle.difference)}: {odds}")
    return "<br>".join((*lines, column(attacker, battle.strength), column("The enemy", battle.enemy)))


def appraisal(campaign: Campaign, found: Appraisal) -> list[str]:
    return [
        *(
            f"{plain(capitalised(purse_name(campaign, paid.purse)))}: <b>{signed(paid.amount)} T</b>, "
            f"{plain(paid.label)} {cite(paid.rule)}"
            for paid in found.payments
        ),
        *(f"{plain(capitalised(what))} on <b>{faces} in 6</b>." for what, faces in found.chances),
        *(forecast(campaign, battle) for battle in found.battles),
    ]


def odds_bar(kit: Kit, box: Rect, battle: Forecast) -> None:
    rolls = 0
    for fortune, ways in battle.odds.items():
        left, right = (box.x + box.w * count // ROLLS for count in (rolls, rolls + ways))
        if right > left:
            kit.plate((left, box.y, right - left, box.h), FORTUNES[fortune], None)
        rolls += ways


def logged(before: Campaign, event: events.CampaignEvent) -> tuple[str, str]:
    """A sentence with its rule, and the same in markup."""
    text, rule = sentence(before, event), rule_of(event)
    html = plain(text)
    if isinstance(event, events.PhaseOpened):
        return text, tinted(f"<b>{html}</b>", GOLD)
    if isinstance(event, events.Died | events.UnrestChanged):
        html = tinted(html, ALARM)
    elif not isinstance(
        event, events.Clashed | events.Declared | events.Changed | events.RoundFought | events.Concluded
    ):
        html = tinted(html, DIM)
    return (f"{text} [{rule}]", f"{html} {cite(rule)}") if rule else (text, html)


def working(before: Campaign, happened: Iterable[object]) -> Iterator[str]:
    """Events in full, with each battle and bill as a sum."""
    for event in happened:
        if isinstance(event, events.Reckoned):
            yield column(event.title, event.lines)
        elif isinstance(event, events.CampaignEvent) and not isinstance(event, events.PhaseOpened):
            yield logged(before, event)[1]
            if isinstance(event, events.Clashed):
                yield column("The attacker", event.strength)
                yield column("The enemy", event.clash.enemy)
