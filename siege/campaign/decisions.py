"""What the campaign can wait for. `siege.campaign.play.offers` lists the answers to each decision."""

from siege.game.terms import Chance, Decision, Lot, Over


class Question(Decision, frozen=True):
    """`side` is the Senate or a faction. `senator` and `place` say whom and what it concerns, where that matters."""

    side: str
    senator: str = ""
    place: str = ""


class Taxing(Question, frozen=True):
    """Whether a governor rolls for personal income. Answered by `Answer`."""


class Building(Question, frozen=True):
    """What a province builds. Answered by `Build`."""


class Releasing(Question, frozen=True):
    """What goes when a rebel cannot pay for all. Answered by `Release`."""


class Sitting(Question, frozen=True):
    """The senate phase. Answered by any number of motions, and then `Adjourn`."""


class Residing(Question, frozen=True):
    """Where a governor lives under the Vatinian Law. Answered by `Reside`."""


class Pressing(Question, frozen=True):
    """Whether the land battle follows a victory at sea. Answered by `Answer`."""


class Summoning(Question, frozen=True):
    """Whether a loyal senator orders his veterans out of the rebel army. Answered by `Answer`."""


class Mustering(Question, frozen=True):
    """A choice that the army list `place` offers. Answered by `Enrol`."""


class AtTable(Question, frozen=True):
    """The fight for Rome waits for this side. Answered by its own actions, or by `Report`."""


class Declaring(Question, frozen=True):
    """Whether one of the faction revolts. Answered by `Declare` or `Wait`."""


class Siding(Question, frozen=True):
    """Whether a senator joins his faction's revolt. Answered by `Answer`."""


class Bribing(Question, frozen=True):
    """Which units a commander pays before the dice for their loyalty. Answered by `Bribe`."""


class Returning(Question, frozen=True):
    """What a new rebel hands back to the Senate. Answered by `Release`."""


class Marching(Question, frozen=True):
    """Whether a rebel who stayed in his province now marches. Answered by `Answer`."""


class Reinforcing(Question, frozen=True):
    """Which province sends its forces to Italy. Answered by `Reinforce` or `Wait`."""


Asked = (
    Taxing
    | Building
    | Releasing
    | Sitting
    | Residing
    | Pressing
    | Summoning
    | Mustering
    | AtTable
    | Declaring
    | Siding
    | Bribing
    | Returning
    | Marching
    | Reinforcing
)
Waiting = Asked | Chance | Lot | Over
