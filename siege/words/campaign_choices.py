"""What a campaign asks, what each answer is called, and what it would cost and risk."""

from typing import assert_never

from siege.battle.armies import army_lists, tally
from siege.campaign import actions, decisions
from siege.campaign.actions import Reply
from siege.campaign.state import Campaign
from siege.campaign.tables import ROLLS, THREE_DICE, Fortune, combat_row, war_odds
from siege.game.terms import Chance, Lot, Over
from siege.words import round as round_words
from siege.words.campaign import UPSHOTS, enemy_name, verdict
from siege.words.phrases import capitalised, signed

_YES_AND_NO: dict[type, tuple[str, str]] = {
    decisions.Taxing: ("Roll for personal income", "Take nothing"),
    decisions.Pressing: ("Attack on land now", "Wait for next turn"),
    decisions.Summoning: ("Order them over to the Senate", "Leave them with the rebel"),
    decisions.Siding: ("Join the revolt", "Stay loyal"),
    decisions.Marching: ("March on Rome", "Stay in the province"),
}


def prompt(campaign: Campaign) -> str:
    """What to do next, said to the player who must do it."""
    match waiting := campaign.waiting:
        case Over():
            return verdict(campaign.ending) if campaign.ending else "The campaign has not begun."
        case Chance(dice, purpose):
            return f"Roll {dice} {'die' if dice == 1 else 'dice'} for {purpose}."
        case Lot(items, count, purpose):
            return f"Draw {count} of {len(items)}: {purpose}."
        case decisions.Taxing(_, senator, place):
            return f"Will {senator} take personal income from {place}?"
        case decisions.Building(_, senator, place):
            return f"What does {senator} build in {place}?"
        case decisions.Releasing(_, senator):
            return f"{senator} cannot pay for all his forces. Choose what goes."
        case decisions.Sitting():
            return "The Senate is sitting. Pass any motions, and then adjourn."
        case decisions.Residing(_, senator):
            return f"In which of his provinces will {senator} live?"
        case decisions.Pressing(_, senator, place):
            return f"{senator} has cleared the sea. Does he go on to attack {place} on land?"
        case decisions.Summoning(_, senator):
            return f"The rebel army has veterans of {senator}. Does he call them away before the battle?"
        case decisions.Mustering(_, _, place):
            return f"Choose from the list {army_lists()[place].title}."
        case decisions.AtTable():
            assert campaign.rome
            return round_words.prompt(campaign.rome)
        case decisions.Declaring(side):
            return f"Does anyone of the faction {side} revolt?"
        case decisions.Siding(_, senator):
            return f"Does {senator} join the revolt of {campaign.declarations[-1].leader}?"
        case decisions.Bribing(_, senator):
            return f"Which units does {senator} pay 1 T, for +1 on the roll for their loyalty?"
        case decisions.Returning(_, senator):
            return f"What does {senator} hand back to the Senate? He must pay for what he keeps."
        case decisions.Marching(_, senator, place):
            return f"Does {senator} leave {place} and march on Rome?"
        case decisions.Reinforcing(_, senator):
            return f"Does a province send its forces to {senator} in Italy?"
        case _:
            assert_never(waiting)


def label(campaign: Campaign, action: Reply) -> str:
    """The name of an offer, whatever is in its fields."""
    match action:
        case actions.Answer(yes):
            return _YES_AND_NO[type(campaign.waiting)][not yes]
        case actions.Wait():
            return "Stay loyal" if isinstance(campaign.waiting, decisions.Declaring) else "Send nothing"
        case actions.Release():
            return "Hand back" if isinstance(campaign.waiting, decisions.Returning) else "Let them go"
        case actions.Build() | actions.Recruit() | actions.Disband() | actions.Adjourn() | actions.Bribe():
            return type(action).__name__
        case actions.Appoint(province):
            return f"Appoint a governor of {province}"
        case actions.Dismiss(province):
            return f"Recall the governor of {province}"
        case actions.Garrison(province) | actions.Fund(province):
            return f"{type(action).__name__} {province}"
        case actions.Withdraw(province):
            return f"Withdraw from {province}"
        case actions.Send(target):
            return f"{'Reinforce the' if campaign.expedition(target) else 'Send a'} force against {enemy_name(target)}"
        case actions.Recall(target):
            return f"Recall the force against {enemy_name(target)}"
        case actions.Reside(province):
            return f"Live in {province}"
        case actions.Declare(senator, march):
            return f"{senator} revolts and {'marches on Rome' if march else 'stays in his province'}"
        case actions.Reinforce(province):
            return f"Send the forces of {province}"
        case actions.Enrol(codes):
            return tally(codes)
        case actions.Report(upshot):
            return capitalised(UPSHOTS[upshot])
        case _:
            assert_never(action)


def war_working(difference: int) -> list[str]:
    """Each roll on the printed table, laid out for a fixed-width font."""
    rows = ((roll, ways, combat_row(roll + difference)) for roll, ways in THREE_DICE.items())
    odds = war_odds(difference)
    return [
        f"Three dice {signed(difference)}, on the printed table [combat]",
        "",
        "Dice  Total  Rolls  Result     Losses",
        *(
            f"{roll:>4}  {roll + difference:>5}  {ways:>5}  {row.result:<9}  "
            + ("all" if row.losses is None else str(row.losses))
            for roll, ways, row in rows
        ),
        "",
        *(
            f"{capitalised(fortune):<9}  {odds[fortune]:>3}/{ROLLS}  {odds[fortune] / ROLLS:>6.1%}"
            for fortune in (Fortune.VICTORY, Fortune.STALEMATE, Fortune.DEFEAT)
        ),
    ]
