"""Every number that makes a computer player's character. Worths are in elements: an ordinary loss costs 1."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    # What is at stake.
    general: float = 0.5
    """A general is worth this, and every loss that its command could still bear."""
    demoralised: float = 0.15
    strongpoint: float = 0.7
    """A bastion, gate or camp, over and above what it counts toward defeat."""
    foothold: float = 0.45
    """A wall section."""
    retake: float = 0.8
    """The share of a lost post's worth that the defender sees in winning it back, since it may well fall again."""
    recoil: float = 0.04
    repulse: float = 0.01
    """Being thrown back from a post, which keeps hopeless assaults from seeming free."""

    # How bold to be.
    caution: float = 0.9
    """What the attacker makes of its own losses while there is time in hand."""
    wariness: float = 1.0
    """What the defender of the works makes of its own."""
    dusk: int = 12
    """So many bounds before nightfall its caution starts to fade, since night is a defeat too."""
    exposure: float = 0.4
    """The share that is counted of what the enemy could do to an element in its next bound."""
    alone: float = 0.08
    """The share of an element that it costs to stand with no friend beside it, in the field."""
    mired: float = 0.1
    """And to stand near the enemy in bad going, if it fights the worse there."""

    # Who goes where.
    delay: float = 0.8
    """What is left of a worth for each move that it takes to get there."""
    engage: float = 0.3
    """Closing with any enemy, before the odds are counted."""
    storm: float = 0.12
    """Going up to any post that must be fought for, before the odds are counted."""
    second_wave: float = 0.35
    """The share of an errand's worth that is left for each further element sent."""
    reserve: float = 0.08
    """Standing behind a post that the enemy is near."""
    riposte: float = 1.0
    """The share that is added to that of what the element could do to win the post back."""
    battery: float = 0.15
    """Having something to shoot at."""
    escort: float = 0.1
    """A general's keeping up with its command."""
    garrison: float = 1.0
    """The share that is counted of what a garrison saves."""
    persistence: int = 6
    """How many assaults a garrison must expect, if none of them settles the matter."""
    bare_post: float = 0.2
    """The share of a post's worth that a garrison keeps safe when the post gives it no cover."""

    # Which order to give.
    march: float = 0.25
    """The share of an errand's worth that one full move toward it earns."""
    hope: float = 0.08
    """Added to a first guess at a fight, so that the engine is asked about the near things too."""
    least_gain: float = 0.004
    """An order that gains less is not given: nobody shuffles."""
    breadth: int = 5
    """How many legal orders are weighed exactly before the best so far is taken."""


NORMAL = Weights()
