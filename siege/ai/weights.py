"""The numbers that set the computer players apart. Worths are in elements: an ordinary loss costs 1."""

from math import inf

from msgspec import Struct
from msgspec.structs import replace


class Weights(Struct, frozen=True):
    # What is at stake.
    general: float = 0.5
    """A general is worth this, and every loss that its command could still bear. `prices` has a besieger's chief."""
    demoralised: float = 0.15
    strongpoint: float = 0.7
    """A bastion, gate or camp, over and above what it counts toward defeat."""
    last_stand: float = 4.0
    """Instead, for the only bastion or gate that is left to the defender."""
    sweep: float = 0.0
    """Added to each bastion and gate, for the chance that all the others fall too."""
    haste: float = 1.0
    """What is left of that for each other that remains, since time may run out."""
    foothold: float = 0.45
    """A wall section."""
    retake: float = 0.3
    """The share of a lost post's worth that the defender sees in winning it back, since it may well fall again."""
    recoil: float = 0.04
    repulse: float = 0.01
    """Being thrown back from a post, which keeps hopeless assaults from seeming free."""
    triumph: float = inf
    """No fight wins more than this, for each loss that the enemy could still bear."""
    ruin: float = inf
    """Nor loses more than this, for each that its own side could."""

    # How bold to be.
    caution: float = 0.9
    """What the attacker makes of its own losses while there is time in hand."""
    lure: float = 0.0
    """A besieger's caution follows the best exchanges on offer. It counts this share of those in the streets."""
    bide: float = 0.0
    """How far a besieger leaves a post to those that can take it in time at no risk."""
    dread: float = 0.0
    """The attacker's elements grow dearer, to both sides, by this power of how few more it can lose."""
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
    pride: float = 1.0
    """What it makes of any other post, so long as it could lose them all and stand unbroken."""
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
    clear_ahead: float = 4.5
    """For how many base widths a line of battle wants good going before it."""
    inward: float = 0.0
    """The share of the way from a bastion to the middle of their front at which besiegers aim each wing."""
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
    """Having something to shoot at. For a besieger, what it makes of the worth of its guns' shots."""
    escort: float = 0.1
    """A general's keeping up with its command."""
    garrison: float = 1.0
    """The share that is counted of what a garrison saves."""
    persistence: int = 6
    """How many assaults a garrison must expect, if none of them settles the matter."""
    outflanked: float = 0.0
    """How many attacks along the wall the garrison of a section must expect besides."""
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
    """How many of its best blows are followed into the next bounds. With none it goes by `exposure` instead."""
    reply: float = 0.6
    """The share that is counted of the blows that the enemy could strike in its next bound."""
    wariness: float = 1.0
    """The share of that which is counted of a blow at its general."""
    promise: float = 0.3
    """The share that is counted of its own blows in the bound after."""
    spread: float = 0.0
    """The share that is counted of a blow that a side would pass over for a better one."""
    rounds: int = 1
    """How many rounds of a fight it follows, while the two stay face to face."""
    besieges: bool = False
    """Whether it goes by `siegecraft` instead of by errands."""
    desperate: float = inf
    """Against a worse blow than this, which it has no good answer to, it tries every plain move nearby."""

    @property
    def looks_ahead(self) -> bool:
        return self.lines > 0


NORMAL = Weights()
EASY = Weights(
    muddle=1.0,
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

_HARD = Weights(lines=3, depth=3, breadth=6, patience=80)
HARD_FIELD = replace(
    _HARD,
    reply=1,
    promise=0.25,
    march=0.2,
    engage=0.35,
    caution=0.85,
    dusk=10,
    general=1,
    strongpoint=0,
    clear_ahead=3,
    least_gain=0.01,
    alone=0.02,
    desperate=0.3,
)
"""It plays for the first blow."""
HARD_STORM = replace(
    _HARD,
    besieges=True,
    general=14,
    bide=0.2,
    strongpoint=0.05,
    last_stand=0,
    sweep=3,
    haste=0.72,
    foothold=0.04,
    recoil=0.02,
    triumph=1.3,
    caution=0.46,
    lure=0.2,
    dread=0.5,
    scent=1.8,
    dusk=9,
    exposure=0.15,
    delay=0.67,
    engage=0.025,
    storm=0.03,
    second_wave=0.65,
    battery=1.7,
    escort=0.15,
    garrison=0.2,
    persistence=9,
    march=0.5,
    least_gain=0.001,
    breadth=5,
    reply=0.3,
    wariness=0.4,
    rounds=2,
    desperate=0.25,
)
"""Against works that are well manned, it spends its men where they buy most."""
HARD_HUNT = replace(
    HARD_STORM,
    general=12,
    sweep=2.4,
    haste=0.6,
    strongpoint=0,
    foothold=0.02,
    bide=0.7,
    inward=0.35,
    triumph=1,
    caution=0.65,
    lure=0.3,
    scent=1.3,
    dusk=7,
    exposure=0.06,
    delay=0.63,
    storm=0.015,
    escort=0.045,
    garrison=0.03,
    march=0.8,
    breadth=8,
    reply=0.12,
    engage=0.17,
    promise=0.55,
    second_wave=0.55,
    rounds=3,
)
"""Where a bastion or gate has been left open, it hurries in, and takes only the better fights."""
HARD_DEFENCE = replace(
    _HARD,
    general=1.5,
    ruin=1.2,
    strongpoint=0.1,
    last_stand=0,
    sweep=2.5,
    foothold=0.02,
    retake=0.8,
    pride=0.04,
    expendable=0,
    thirst=0.2,
    thirst_at_bay=0.08,
    dread=0.5,
    persistence=5,
    outflanked=2,
    reserve=0.03,
    riposte=0.2,
    engage=0.08,
    march=0.15,
    unpaired=0.06,
    reply=0.9,
    promise=0,
    spread=0.3,
    desperate=0.15,
)
"""It holds one strongpoint to the last, and gives up any other sooner than a man, if the score can bear that."""
HARD_AT_BAY = replace(HARD_DEFENCE, sweep=1, foothold=0.01)
