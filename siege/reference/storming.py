"""The odds of each assailant against each garrison and post, from fights staged on the real table."""

from msgspec import Struct

from siege.battle.events import Outcome
from siege.battle.odds import odds
from siege.battle.position import Approach
from siege.battle.trial import MOVED, Stronghold, Trial, Vacancy, stage
from siege.game.terms import Refusal
from siege.reference.tables import USUAL

ASSAULTS = {
    "A wall, from outside": (Stronghold.WALL, Approach.OUTSIDE),
    "A bastion": (Stronghold.BASTION, Approach.OUTSIDE),
    "A wall, along the wall": (Stronghold.WALL, Approach.ALONG),
    "A wall, from inside": (Stronghold.WALL, Approach.INSIDE),
    "A shut gate": (Stronghold.GATE, Approach.OUTSIDE),
    "An open gate": (Stronghold.OPEN_GATE, Approach.OUTSIDE),
}


class Chances(Struct, frozen=True):
    """On how many rolls the post `falls`, and on how many the assailant is `destroyed`."""

    falls: int
    destroyed: int


def storming(post: Stronghold, approach: Approach) -> dict[str, dict[str, Chances]]:
    """By assailant and then by garrison, for the fights that the rules allow."""
    found: dict[str, dict[str, Chances]] = {}
    for assailant in USUAL:
        for garrison in (*USUAL, *Vacancy):
            staged = stage(Trial(assailant, garrison, post, approach))
            if not isinstance(staged, Refusal):
                chances = odds(*staged, MOVED)
                falls = chances.rolls() - chances.rolls(theirs=Outcome.NOTHING)
                name = garrison if isinstance(garrison, Vacancy) else garrison.arm
                found.setdefault(assailant.arm, {})[name] = Chances(falls, chances.rolls(mine=Outcome.DESTROYED))
    return found
