"""What a newcomer to a campaign needs to be told: what is at stake in a decision, and what a piece on the map is."""

from collections.abc import Iterator, Sequence

from siege.battle.troops import TROOPS
from siege.campaign import decisions
from siege.campaign.cards import PROVINCES, Income
from siege.campaign.pieces import ITALY, SENATE, Senator
from siege.campaign.state import Campaign, named
from siege.campaign.strengths import beyond_reach, leaders
from siege.words.campaign import enemy_name
from siege.words.campaign_board import province_line
from siege.words.phrases import capitalised, counted, joined, signed

_STAKES: dict[type, str] = {
    decisions.Taxing: "Money pays for a revolt, but a province that is spared is likelier to develop.",
    decisions.Building: "Armies hold the province and can march on Rome. Fleets keep the Senate's ships away.",
    decisions.Releasing: "A rebel must keep all that he can pay for.",
    decisions.Residing: "He can revolt only with the province in which he lives.",
    decisions.Pressing: "Waiting lets the Senate reinforce him first.",
    decisions.Summoning: "They count for whichever side they stand with.",
    decisions.Declaring: "A faction wins only by a revolt. Click an answer to see the Senate's hardest reply.",
    decisions.Siding: "A governor who joins brings his province's income and armies, and shares the leader's fate.",
    decisions.Bribing: "Units that do not follow go back to the Senate.",
    decisions.Returning: "What he hands back will be used against him.",
    decisions.Marching: "At home he can build and has his base strength, but only Italy gives him Rome by arms.",
    decisions.Reinforcing: "One province may send its forces each turn.",
}


def is_unopposed(campaign: Campaign) -> bool:
    """Whether a rebel is marching on Rome with no army sent to meet him."""
    return not beyond_reach(campaign, ITALY) and not campaign.expedition(ITALY)


def _mustering(campaign: Campaign) -> str:
    side = next(slot.side for slot in campaign.slots if len(slot.options) > 1)
    open_ = [len(slot.options) > 1 for slot in campaign.slots if slot.side is side]
    what = "This is the general's own element" if open_[0] else "Foot storm walls, and horse pursue"
    return f"The army is being mustered for the table, with {counted(sum(open_), 'choice')} to make. {what}."


def troop_lines(codes: tuple[str, ...]) -> list[str]:
    return [
        f"{code} is {troop.name}: +{troop.against.foot} against foot, +{troop.against.mounted} against mounted."
        for code, troop in {code: TROOPS[code] for code in codes}.items()
    ]


def stakes(campaign: Campaign) -> str:
    if isinstance(campaign.waiting, decisions.Mustering):
        return _mustering(campaign)
    if isinstance(campaign.waiting, decisions.Taxing) and campaign.province(campaign.waiting.place).developed:
        return "Money pays for a revolt, and this province is already developed."
    if not isinstance(campaign.waiting, decisions.Sitting):
        return _STAKES.get(type(campaign.waiting), "")
    if is_unopposed(campaign):
        return "Send a force against the march on Rome, or the rebel wins when he arrives."
    if idle := [war.name for war in campaign.active_wars if not campaign.expedition(war.name)]:
        return f"Wars left alone raise unrest. No force faces {joined(idle) if len(idle) < 3 else 'several of them'}."
    return "Choose a motion from the list, or click the map."


def briefing(campaign: Campaign, humans: Sequence[str]) -> list[str]:
    """Paragraphs, for those who are about to begin."""
    aims = [
        "You are the Senate. Beat the wars, and crush any revolt."
        if side == SENATE
        else f"You are the {side}: {joined([each.name for each in campaign.senators if each.faction == side])}. "
        "You win if one of them revolts and Rome falls, by arms, by bankruptcy or to its own people."
        for side in humans
    ]
    turn = "Each turn runs through the phases along the top. It stops here whenever you have something to decide."
    return [paragraph for paragraph in (campaign.settings.blurb, *aims, turn) if paragraph]


def _income(income: Income) -> str:
    dice = f"{abs(income.dice)}d6"
    if income.dice < 0:
        return f"{signed(income.plus).removeprefix('+')} − {dice}"
    return dice + signed(income.plus) * bool(income.plus)


def senator_line(senator: Senator) -> str:
    party = f"of the {senator.faction}" if senator.faction else "unaligned"
    return (
        f"{senator.name}, {party}: military {senator.military}, influence {senator.influence}, "
        f"popularity {senator.popularity}, {senator.treasury} T."
    )


def subject_name(subject: str) -> str:
    return "Rome and the State" if subject == SENATE else capitalised(enemy_name(subject))


def particulars(campaign: Campaign, subject: str) -> Iterator[str]:
    """Of the Senate, a province, a war, a rebel or a force's target: all but its sums."""
    if subject == SENATE:
        yield f"In Rome: {campaign.reserve}. Yet to be raised: {campaign.pool}."
    if subject in PROVINCES:
        yield from _province(campaign, subject)
    if (war := named(campaign.wars, subject)) and subject not in PROVINCES:
        card, chiefs = war.card, leaders(campaign, war)
        disasters = [card.disaster, *(chief.disaster for chief in chiefs)]
        standoffs = [*card.standoffs, *(chief.standoff for chief in chiefs)]
        state = "Inactive" if not war.active else "Active, and unprosecuted" if war.unprosecuted else "Active"
        perils = [
            f"{name} on {joined([str(roll) for roll in rolls if roll])}"
            for name, rolls in (("Disaster", disasters), ("Standoff", standoffs))
            if any(rolls)
        ]
        attacks = [f"It attacks {joined(card.attacks)}"] if card.attacks else []
        yield ". ".join((state, f"Spoils {card.spoils} T", *perils, *attacks)) + "."
    if force := campaign.expedition(subject):
        yield f"The Senate has sent {force.troops}{force.commander and f', under {force.commander}'}."
    if (revolt := campaign.revolt) and subject == revolt.leader:
        yield senator_line(campaign.senator(subject))
        if revolt.in_italy:
            yield f"In Italy: {revolt.troops}."
        if revolt.convoy:
            yield f"In transit from {revolt.convoy.province}: {revolt.convoy.troops}."


def _province(campaign: Campaign, name: str) -> Iterator[str]:
    province = named(campaign.provinces, name)
    face = province.face if province else PROVINCES[name].undeveloped
    if province:
        funds = f" State funds: {province.funds} T." * bool(province.funds)
        yield f"{province_line(campaign, province)}. It holds {province.troops}.{funds}"
    else:
        yield f"Not yet Roman. Its base strength would be {face.land} on land and {face.naval} at sea."
    yield (
        f"Income: personal {_income(face.personal)}, State {_income(face.state)}, local tax {face.tax}. "
        f"At most {face.armies} armies and {face.fleets} fleets."
    )
    if province and province.governor:
        yield senator_line(campaign.senator(province.governor))
