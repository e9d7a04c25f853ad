"""Every number that makes a computer player's character. Worths are in elements: an ordinary loss costs 1."""

from msgspec import Struct
from msgspec.structs import replace


class Weights(Struct, frozen=True):
    # What is at stake.
    general: float = 0.5
    """A general is worth this, and every loss that its command could still bear."""
    demoralised: float = 0.15
    strongpoint: float = 0.7
    """A bastion, gate or camp, over and above what it counts toward defeat."""
    last_stand: float = 4.0
    """Instead, for the only bastion or gate that is left to the defender."""
    foothold: float = 0.45
    """A wall section."""
    retake: float = 0.3
    """The share of a lost post's worth that the defender sees in winning it back, since it may well fall again."""
    recoil: float = 0.04
    repulse: float = 0.01
    """Being thrown back from a post, which keeps hopeless assaults from seeming free."""

    # How bold to be.
    caution: float = 0.9
    """What the attacker makes of its own losses while there is time in hand."""
    thirst: float = 0.8
    """What the defender of the works makes of the enemy's. It has only to last, and can wait for better odds."""
    thirst_at_bay: float = 0.3
    """The same, when one more loss would break it."""
    scent: float = 1.6
    """What the attacker makes of the defender's losses then."""
    tenacity: float = 0.1
    """And what it makes of a post that counts for nothing toward defeat."""
    expendable: float = 1.0
    """A wall or bastion that is worth less than this is taken to count for nothing."""
    dusk: int = 12
    """So many bounds before nightfall its caution starts to fade, since night is a defeat too."""
    exposure: float = 0.6
    """The share that is counted of what the enemy could do to an element in its next bound."""
    alarm: float = 0.04
    """An element that risks more than this looks for somewhere safer."""
    nerve: float = 2.5
    """So many times more, outside the city, where stepping back breaks a line."""
    alone: float = 0.08
    """The share of an element that it costs to stand with no friend beside it, in the field."""
    unpaired: float = 0.1
    """And to be parted from a second of its kind, if they fight better in pairs."""
    mired: float = 0.1
    """And to stand near the enemy in bad going, if it fights the worse there."""

    # Who goes where.
    muddle: float = 0.0
    """How far it may misjudge which element suits which post, when it deploys. A third as often it forgets one."""
    pairs: int = 1
    """The most pairs that a besieged command keeps off the wall, of those that would do well in the streets."""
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
    depth: int = 2
    """How many orders it can plan together, to bring help to a fight that it starts."""
    obvious: float = 0.06
    """A blow that gains more than this is struck at once."""
    doubt: float = 0.8
    """An idea is weighed only if this many times its guess would beat the best so far."""
    patience: int = 12
    """How many orders, legal or not, are tried before the best so far is taken."""
    breadth: int = 3
    """How many legal orders are weighed exactly before the best so far is taken."""

    # Looking ahead.
    lines: int = 0
    """How many first orders are followed through to the enemy's reply: half as many in a big battle."""
    reply: float = 0.8
    """The share that is counted of that reply."""
    instinct: float = 0.01
    """What another line must gain over the one that seemed best at first sight."""


NORMAL = Weights()
EASY = Weights(
    muddle=0.9,
    general=0,
    caution=0.3,
    thirst=1,
    thirst_at_bay=1,
    tenacity=1,
    retake=1,
    exposure=0,
    unpaired=0,
    pairs=0,
    depth=1,
    breadth=1,
)
"""It sees no further than the fight that it starts, and sells its men cheaply."""
FORESIGHT = Weights(lines=4, depth=3, breadth=8, patience=40, doubt=3, obvious=9)
HARD_FIELD = replace(FORESIGHT, exposure=0.2, reply=1.2, march=0.12, engage=0.25, caution=1)
"""It is in no hurry to come within the enemy's reach."""
HARD_HUNT = replace(
    FORESIGHT, exposure=0.3, last_stand=1, strongpoint=0.3, foothold=0.2, caution=1, dusk=5, scent=1.5, engage=0.8
)
"""Once the besieged are at bay it wants a kill more than a post, and looks for one in the streets."""
HARD_DEFENCE = replace(FORESIGHT, expendable=3, thirst=0.3, tenacity=0.05, pairs=2, unpaired=0.2, reserve=0.01)
"""It will give up a post sooner than a man."""
