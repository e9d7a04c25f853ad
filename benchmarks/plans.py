"""Trivial plans, which a sound opponent should punish."""

from functools import partial
from random import Random

from msgspec.structs import replace

from siege.ai.commander import ranked_options
from siege.ai.deploying import draw_up
from siege.ai.errands import Bid, Task
from siege.ai.outlook import Outlook
from siege.ai.players import PLAYERS, Player, thoughtful
from siege.ai.ranks import Parade
from siege.ai.stations import errand_for
from siege.ai.weights import NORMAL
from siege.battle.actions import Action, EndMoves
from siege.battle.position import Approach
from siege.battle.state import Battle, Deploying, Ordering
from siege.works.posts import Kind


def absent(battle: Battle, seed: int) -> Action:
    """A defender that leaves the works empty, and otherwise fights as `normal` does."""
    return thoughtful(replace(NORMAL, garrison=0.0), battle, seed)


def idle(battle: Battle, seed: int) -> Action:
    """It deploys as `normal` does, and never moves."""
    return EndMoves() if isinstance(battle.waiting, Ordering) else PLAYERS["normal"](battle, seed)


def everything_at(kind: Kind, battle: Battle, seed: int) -> Action:
    """An attacker of one command that goes for the middlemost post of a kind at any cost, and then plays `normal`."""
    position, side = battle.position, battle.bound.side
    post = min(
        (n for n, each in enumerate(position.posts) if each.kind is kind),
        key=lambda n: abs(2 * n + 2 - len(position.posts)),
    )
    if isinstance(battle.waiting, Deploying) and not position.army(side):
        parade = Parade(battle)
        draw_up(parade, Outlook(parade.battle, side, NORMAL), parade.army, [post], Random(seed))
        return parade.deployment
    if not isinstance(battle.waiting, Ordering) or position.holds[post].side is side or not battle.bound.pips[0]:
        return PLAYERS["normal"](battle, seed)
    outlook = Outlook(battle, side, replace(NORMAL, caution=0.0))
    bid = Bid(1, Task.STORM, post, 1, Approach.OUTSIDE, None)
    errands = {e.id: errand_for(outlook, e, bid, 0) for e in outlook.army if e.id not in outlook.engaged}
    for option in ranked_options(outlook, outlook.army, errands):
        if all(option.plan.position.elements[mover].attacking in (None, post) for mover in option.plan.ways):
            return option.order
    return EndMoves()


CONTESTANTS: dict[str, Player] = {
    **PLAYERS,
    "absent": absent,
    "idle": idle,
    "gate": partial(everything_at, Kind.GATE),
    "section": partial(everything_at, Kind.WALL),
}
