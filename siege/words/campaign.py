"""A sentence for everything that happens in a campaign, and its sums with their rules."""

from collections.abc import Sequence
from typing import assert_never

from siege.battle.armies import tally
from siege.battle.forces import Side
from siege.campaign import events
from siege.campaign.actions import Upshot
from siege.campaign.cards import BLANK
from siege.campaign.clashes import title
from siege.campaign.events import CampaignEvent, Change
from siege.campaign.pieces import INTERCEPTION, ITALY, SENATE
from siege.campaign.state import Campaign, Finish, named
from siege.campaign.strengths import worth
from siege.campaign.tables import Fortune, Omen
from siege.campaign.troops import POOL
from siege.campaign.umpire import station_name
from siege.game.terms import Modifier
from siege.words.phrases import capitalised, joined, signed

REASONS = {
    Finish.ROME_TAKEN: "the rebel has taken Rome",
    Finish.SENATE_DEFEATED: "the rebel has defeated the Senate in Italy",
    Finish.UNOPPOSED: "no army met the rebel's march",
    Finish.BANKRUPTCY: "the State is bankrupt, with a rebel in arms",
    Finish.PEOPLE_REVOLT: "the people have risen for the rebel",
    Finish.CRUSHED: "the revolt is crushed",
    Finish.LEADER_DIED: "the leader of the revolt is dead",
    Finish.ARMY_LOST: "the rebel has no troops left in Italy",
    Finish.LAST_TURN: "the last turn has ended with no revolt",
    Finish.FOUR_WARS: "four wars have overwhelmed the Republic",
    Finish.RUIN: "the State is bankrupt",
    Finish.ANARCHY: "the people have risen",
}
WINNERS = {Side.ATTACKER: "The rebel wins", Side.DEFENDER: "The Senate wins", None: "Everyone loses"}
UPSHOTS = {
    Upshot.REBEL_SLAIN: "the rebel's own element was destroyed",
    Upshot.REBEL_DEFEATED: "the rebel was defeated under the walls",
    Upshot.ROME_FELL: "Rome fell",
    Upshot.FIELD_DRAWN: "the battle under the walls was undecided",
    Upshot.WALLS_HELD: "the Senate is shut in, and holds the walls",
    Upshot.BLOCKADE: "the Senate is shut in, under blockade",
}
_OMENS = {
    Omen.PRETENDER: "a pretender will rise with the next active war",
    Omen.DROUGHT: "drought",
    Omen.INTERNAL_DISORDER: "disorder will strike the undeveloped provinces at the next revenue",
    Omen.MANPOWER_SHORTAGE: "a shortage of recruits",
    None: "one that is left to the umpire",
}
_CHANGES = {
    Change.WOKE: "{subject} is now active",
    Change.BEATEN: "Rome has won against {subject}",
    Change.QUIETED: "{subject} is now inactive",
    Change.SHUFFLED: "{subject} goes back into the deck",
    Change.DISCARDED: "{subject} leaves the game",
    Change.CREATED: "{subject} becomes a province",
    Change.DEVELOPED: "{subject} is now developed",
    Change.VACATED: "{other} no longer governs {subject}",
    Change.RESTORED: "{subject} returns to the forum, undeveloped",
    Change.ROSE: "{subject} becomes a War Province",
    Change.ALLIED: "{subject} goes over to {other}",
    Change.APPOINTED: "{subject} is made governor of {other}",
    Change.RESIDES: "{subject} moves to {other}",
    Change.COMMANDS: "{subject} takes command against {other}",
    Change.JOINED: "{subject} joins the revolt",
    Change.OUTDONE: "{subject} stands down before the stronger revolt of {other}",
    Change.REVOLTED: "{subject} is in revolt",
    Change.LANDED: "{subject} is in Italy",
}


def enemy_name(target: str) -> str:
    return {ITALY: "the march on Rome", INTERCEPTION: "the crossing"}.get(target, target)


def in_a_line(lines: Sequence[Modifier]) -> str:
    """`6 (the base strength of Asia) + 4 (legions) = 10`."""
    terms = " ".join(f"{'−' if line.value < 0 else '+'} {abs(line.value)} ({line.label})" for line in lines)
    return f"{terms.removeprefix('+ ')} = {signed(worth(lines)).removeprefix('+')}" if lines else "0"


def heading(campaign: Campaign) -> str:
    return "The end" if campaign.ending else f"Turn {campaign.turn}: {campaign.phase} phase"


def verdict(ending: Finish) -> str:
    return f"{WINNERS[ending.winner]}: {REASONS[ending]}."


def rule_of(event: CampaignEvent) -> str | None:
    """The rule that a line of the log can link to."""
    if isinstance(event, events.Reckoned):
        return event.lines[0].rule if event.lines else None
    return getattr(event, "rule", None) or _RULES.get(type(event))


_RULES: dict[type, str] = {
    events.PhaseOpened: "turn",
    events.ChitDrawn: "mortality",
    events.Promoted: "veterans",
    events.CardDrawn: "forum",
    events.OmenSeen: "forum",
    events.Addressed: "population",
    events.Clashed: "combat",
    events.Declared: "2.3.2",
    events.Mustered: "muster",
    events.RoundFought: "table-result",
    events.Amended: "umpire",
    events.Rearranged: "umpire",
    events.Concluded: "campaign-ends",
}


def purse_name(campaign: Campaign, purse: str) -> str:
    return "the State" if purse == SENATE else f"the faction {purse}" if named(campaign.factions, purse) else purse


def sentence(before: Campaign, event: CampaignEvent) -> str:
    """`before` is the campaign as it stood before the step that the event is part of."""
    return capitalised(_words(before, event)) + "."


def _words(before: Campaign, event: CampaignEvent) -> str:
    match event:
        case events.PhaseOpened(turn, phase):
            return f"Turn {turn}: the {phase} phase"
        case events.Paid(purse, amount, _, label):
            return f"{purse_name(before, purse)} {'gains' if amount > 0 else 'pays'} {abs(amount)} T: {label}"
        case events.Reckoned(what, lines):
            return f"{what}: {in_a_line(lines)} T"
        case events.UnrestChanged(by, now, _, label):
            return f"Unrest {'rises' if by > 0 else 'falls'} by {abs(by)} to {now}: {label}"
        case events.Tested(purpose, _, die, bonus, needs):
            return f"{purpose} needs {needs}: the die is {die}{f' + {bonus}' if bonus else ''}"
        case events.ChitDrawn(chit):
            return f"The chit is {chit}"
        case events.Died(senator):
            return f"{senator} dies"
        case events.Transferred():
            return _transferred(event)
        case events.Promoted(station, senator):
            return f"A legion of {station_name(station)} becomes a veteran{senator and f', aligned to {senator}'}"
        case events.Honoured(senator, popularity, influence):
            return f"{senator} gains {f'{popularity} popularity and ' if popularity else ''}{influence} influence"
        case events.CardDrawn(card):
            return "The card is blank" if card == BLANK else f"A card is drawn: {card}"
        case events.OmenSeen(roll, omen):
            return f"The event on {roll}: {_OMENS[omen]}"
        case events.Addressed(lines, row):
            flags = {"a shortage": row.shortage, "no recruitment": row.no_recruitment, "a mob": row.mob}
            also = joined([name for name, shown in flags.items() if shown])
            return f"The state of the Republic: {in_a_line(lines)}{also and f', with {also}'}"
        case events.Changed(subject, change, _, other):
            return _CHANGES[change].format(subject=subject, other=enemy_name(other))
        case events.Clashed():
            return _clashed(event)
        case events.Declared(senator, march, force):
            return f"{senator} declares, and will {'march' if march else 'stay'}. His force is {in_a_line(force)}"
        case events.Mustered(side, strength, units):
            who = "The rebel" if side is Side.ATTACKER else "The Senate"
            codes = tally([unit.code for unit in units])
            return f"{who}, at strength {worth(strength)}, fields {len(units)} elements: {codes}"
        case events.RoundFought(upshot, typed_in):
            return f"{'Reported from the table' if typed_in else 'The round is over'}: {UPSHOTS[upshot]}"
        case events.Amended(subject, figure, was, now):
            return f"The umpire changes {subject}, {figure}, from {was} to {now}"
        case events.Rearranged():
            return "The umpire sets out a new position"
        case events.Concluded(ending):
            return verdict(ending).removesuffix(".")
        case _:
            assert_never(event)


def _transferred(event: events.Transferred) -> str:
    source, to = station_name(event.source), station_name(event.to)
    troops = str(event.troops).replace(f" of {to if event.source == POOL else source}", "")
    if event.source == POOL:
        return f"{to} raises {troops}"
    if event.to == POOL:
        verb = "disbands" if event.rule in ("senate", "2.3.24") else "loses"
        return f"{source} {verb} {troops}"
    return f"From {source} to {to}: {troops}"


def _clashed(event: events.Clashed) -> str:
    clash, ours, theirs = event.clash, worth(event.strength), worth(event.clash.enemy)
    if not event.dice:
        return f"{title(clash)}: a defeat, with nothing to fight it"
    roll = sum(event.dice)
    if clash.fortune in (Fortune.DISASTER, Fortune.STANDOFF):
        return f"{title(clash)}, {ours} against {theirs}: the roll of {roll} is a {clash.fortune}"
    edge = f"{'−' if ours < theirs else '+'} {abs(ours - theirs)}"
    return f"{title(clash)}, {ours} against {theirs}: {roll} {edge} is a {clash.fortune}"
