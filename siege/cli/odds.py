"""`siege odds`: exact odds, from the code that plays the game."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from siege.cli.options import one_of
from siege.cli.terminal import NO, AsJson, say, say_json
from siege.reading import InputError, folded

if TYPE_CHECKING:
    from siege.battle.odds import Odds
    from siege.battle.troops import Troop

Word = TypeVar("Word", bound=StrEnum)


def fight(
    element: Annotated[str, typer.Argument(metavar="ELEMENT", help="A code or a name: 4Bd, Bd or blades.")],
    opponent: Annotated[str, typer.Argument(metavar="OPPONENT", help="The same; or, in a post, empty or denizens.")],
    post: Annotated[
        str | None, typer.Option(metavar="KIND", help="What OPPONENT holds: wall, gate, open-gate, bastion or camp.")
    ] = None,
    approach: Annotated[
        str, typer.Option("--from", metavar="WHERE", help="Where the post is attacked from: outside, inside or along.")
    ] = "outside",
    held_by: Annotated[str, typer.Option(metavar="SIDE", help="OPPONENT's side: defender or attacker.")] = "defender",
    overlaps: Annotated[
        int, typer.Option(metavar="N", min=0, max=2, help="In the open, how many of OPPONENT's flanks are overlapped.")
    ] = 0,
    general: Annotated[bool, typer.Option("--general", help="ELEMENT is a general's.")] = False,
    opponent_general: Annotated[bool, typer.Option("--opponent-general", help="OPPONENT is a general's.")] = False,
    support: Annotated[str | None, typer.Option(metavar="TYPE", help="What stands behind ELEMENT.")] = None,
    opponent_support: Annotated[str | None, typer.Option(metavar="TYPE", help="What stands behind OPPONENT.")] = None,
    as_json: AsJson = False,
) -> None:
    """The first round of a fight that ELEMENT begins. Exits 1 if the rules forbid it."""
    from siege.battle.forces import Side
    from siege.battle.odds import ROLLS, odds
    from siege.battle.position import Approach
    from siege.battle.trial import MOVED, Stronghold, Trial, Vacancy, stage
    from siege.game.terms import Refusal
    from siege.words.odds import working

    trial = Trial(
        element=_troop("ELEMENT", element),
        opponent=Vacancy(folded(opponent)) if folded(opponent) in list(Vacancy) else _troop("OPPONENT", opponent),
        post=None if post is None else _word("--post", post, Stronghold),
        approach=_word("--from", approach, Approach),
        held_by=_word("--held-by", held_by, Side),
        overlaps=overlaps,
        general=general,
        opponent_general=opponent_general,
        support=None if support is None else _troop("--support", support),
        opponent_support=None if opponent_support is None else _troop("--opponent-support", opponent_support),
    )
    if trial.post is None and isinstance(trial.opponent, Vacancy):
        raise InputError("OPPONENT", "", f"only a post can be {str(trial.opponent)!r}; say which with --post")
    if trial.post is None and trial.approach is not Approach.OUTSIDE:
        raise InputError("--from", "", "only a post is attacked from a side; say which with --post")
    staged = stage(trial)
    if isinstance(staged, Refusal):
        if as_json:
            say_json({"allowed": False, "rule": staged.rule, "message": staged.message})
        else:
            say(f"Not allowed: {staged.message} [{staged.rule}]")
        raise typer.Exit(NO)
    found = odds(*staged, MOVED)
    if as_json:
        say_json({"element": _facts(found, 0), "opponent": _facts(found, 1), "no_result": found.no_result, "of": ROLLS})
    else:
        say(*working(*staged, found))


def pursuit(
    attacker: Annotated[int, typer.Option(metavar="N", min=0, max=99, help="Its cavalry and light horse.")],
    defender: Annotated[int, typer.Option(metavar="N", min=0, max=99, help="The same.")],
    routed: Annotated[bool, typer.Option("--routed", help="Half of the defender is destroyed or demoralised.")] = False,
    as_json: AsJson = False,
) -> None:
    """Whether Rome falls in the pursuit from the field."""
    from siege.battle.odds import ROLLS
    from siege.rome.pursuit import Pursuit
    from siege.words.round import pursuit_working

    chase = Pursuit(attacker, defender, routed)
    if as_json:
        say_json({"falls": chase.falls, "of": ROLLS})
    else:
        say(*pursuit_working(chase))


def war(
    difference: Annotated[
        int, typer.Option(metavar="N", min=-999, max=999, help="The Senate's strength less its enemy's.")
    ],
    as_json: AsJson = False,
) -> None:
    """A battle of the campaign, on the printed combat table."""
    from siege.campaign.tables import ROLLS, Fortune, war_odds

    if as_json:
        odds = war_odds(difference)
        say_json(
            {each.value: odds[each] for each in (Fortune.VICTORY, Fortune.STALEMATE, Fortune.DEFEAT)} | {"of": ROLLS}
        )
    else:
        from siege.words.campaign_choices import war_working

        say(*war_working(difference))


def _word(option: str, word: str, kind: type[Word]) -> Word:
    return kind(one_of(option, word, kind))


def _troop(option: str, spelling: str) -> "Troop":
    from siege.battle.armies import MusterError, troop_named

    try:
        return troop_named(spelling)
    except MusterError as error:
        raise InputError(option, "", str(error)) from None


def _facts(odds: "Odds", who: int) -> dict[str, Any]:
    """`who` is 0 for the element and 1 for its opponent."""
    from siege.battle.events import Outcome

    total = odds.sums[who]
    return {
        "factor": total.factor,
        "modifiers": [{"rule": modifier.rule, "value": modifier.value} for modifier in total.modifiers],
        **{
            outcome.value: odds.rolls(theirs=outcome) if who else odds.rolls(mine=outcome)
            for outcome in (Outcome.DESTROYED, Outcome.FLEES, Outcome.RECOILS)
        },
    }
