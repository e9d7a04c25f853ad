"""A good deployment, for the computer and for anyone who would like one offered."""

from collections.abc import Sequence
from random import Random

from siege.ai.arraying import about_the_centre, files_of, likely_foe, take_the_field
from siege.ai.bidding import appetite
from siege.ai.errands import doorstep, frontage
from siege.ai.investing import invest
from siege.ai.outlook import Outlook
from siege.ai.ranks import Parade
from siege.ai.weights import NORMAL, Weights
from siege.battle.actions import Deploy
from siege.battle.deployment import STAND_OFF
from siege.battle.forces import Element, Side
from siege.battle.position import Approach
from siege.battle.posts import may_hold
from siege.battle.state import Battle
from siege.battle.victory import strongpoints
from siege.table.measures import BW, ranked
from siege.table.shapes import dot
from siege.works.posts import Kind

WHIM = 0.15
"""How far the seed may sway the worth of a post, so that two games seldom open alike."""
FIT = 0.65
GATE_FIRST = 1.2
"""A gate is worth a little more than a bastion to hold, since fewer can attack it at once."""
RESERVE = 0.25
"""The least share of a defending command that is kept off the wall."""


def good_deployment(battle: Battle, seed: int, weights: Weights = NORMAL) -> Deploy:
    """Every element of the side that is deploying, wherever any of them stands now."""
    side, position = battle.bound.side, battle.position
    parade, chance = Parade(battle), Random(seed)
    army, outlook = parade.army, Outlook(parade.battle, side, weights)
    commands = [[e for e in army if e.command == number] for number in range(len(battle.army(side).commands))]
    # The commander in chief takes the centre.
    commands.insert(len(commands) // 2, commands.pop(0))
    for place, command in enumerate(commands):
        if position.ground.is_field:
            take_the_field(parade, outlook, command, (place - (len(commands) - 1) / 2) / len(commands), chance)
        else:
            posts = range(len(position.ground.works.posts))
            sector = posts[len(posts) * place // len(commands) : len(posts) * (place + 1) // len(commands)]
            form = _man_the_works if side is Side.DEFENDER else invest if weights.besieges else draw_up
            form(parade, outlook, command, sector or posts, chance)
    return parade.deployment


def _man_the_works(
    parade: Parade, outlook: Outlook, command: list[Element], sector: Sequence[int], chance: Random
) -> None:
    position, foe = outlook.position, likely_foe(outlook)
    general, rest = command[0], list(command)
    whims = {post: 1 + chance.uniform(-WHIM, WHIM) for post in sector}
    if outlook.weights.sweep:
        outlook = _man_the_strongpoints(parade, outlook, rest, sector)
    bids = [(worth * whims[post], element, post) for worth, element, post in _bids(outlook, rest, sector)]
    if muddle := outlook.weights.muddle:
        seen = [post for post in sector if chance.random() > muddle / 3]
        bids = [(worth + muddle * (chance.random() - worth), e, post) for worth, e, post in bids if post in seen]
    pairs = [
        file
        for file in files_of(command[1:], foe)
        if len(file) > 1 and (outlook.charge(file[0], foe, support=file[1]) or 0) > 0
    ]
    kept = [element for pair in pairs[: outlook.weights.pairs] for element in pair]
    for worth, element, post in sorted(bids, key=lambda bid: -ranked(bid[0])):
        spare = len(rest) > RESERVE * len(command) and (
            element not in kept or position.posts[post].kind is not Kind.WALL
        )
        if worth > 0 and spare and element in rest and parade.put((element.id, post)):
            rest.remove(element)

    strong = [post for post in sector if position.posts[post].kind is not Kind.WALL] or sector
    files = files_of(sorted((e for e in rest if not e.general), key=lambda e: -e.troop.against.foot), foe)
    ahead = position.base_edge(outlook.side).inward
    middle = sum(position.posts[post].centre for post in sector) / len(sector)
    stations = sorted(strong, key=lambda post: -ranked(abs(position.posts[post].centre - middle)))
    for number, post in enumerate(stations):
        target = position.posts[post]
        front = doorstep(target, Approach.INSIDE) - target.outward * 0.8 * BW
        parade.form(about_the_centre(files[number :: len(stations)]), front, target.outward)
    behind = min((position.posts[post] for post in sector), key=lambda post: ranked(abs(post.centre - middle)))
    if general in rest:
        parade.form([[general]], doorstep(behind, Approach.INSIDE) - ahead * 1.5 * BW, ahead)


def _bids(outlook: Outlook, elements: list[Element], posts: Sequence[int]) -> list[tuple[float, Element, int]]:
    """What each would save in each post. A general may hold a gate, from which its orders carry, but nothing else."""
    position, foe = outlook.position, likely_foe(outlook)
    return [
        (outlook.cover(element, post, foe, Approach.OUTSIDE), element, post)
        for post in posts
        for element in elements
        if may_hold(element, position.posts[post]) and (not element.general or post in position.gates)
    ]


def _man_the_strongpoints(parade: Parade, outlook: Outlook, rest: list[Element], sector: Sequence[int]) -> Outlook:
    """One at a time, since each that is well held makes the others matter less. Those placed leave `rest`."""
    while True:
        position = outlook.position
        empty = [post for post in strongpoints(position) if post in sector and post not in position.garrisons]
        bids = [bid for bid in _bids(outlook, rest, empty) if bid[0] > 0]
        if not bids:
            return outlook
        _, element, post = max(bids, key=lambda bid: round(bid[0] * (GATE_FIRST if bid[2] in position.gates else 1), 6))
        parade.put((element.id, post))
        rest.remove(element)
        outlook = Outlook(parade.battle, outlook.side, outlook.weights)


def draw_up(parade: Parade, outlook: Outlook, command: list[Element], sector: Sequence[int], chance: Random) -> None:
    """A storming party before each post that is worth attacking, and the general where it can direct them all."""
    position = outlook.position
    ahead = position.base_edge(outlook.side).inward
    general, *rest = command
    parties = _parties(outlook, [e for e in rest if not e.troop.range], sector, chance)
    for post, party in parties.items():
        target = position.posts[post]
        facing = -target.outward if dot(-target.outward, ahead) > 0.7 else ahead
        front = doorstep(target, Approach.OUTSIDE) - facing * STAND_OFF
        abreast = frontage(target, Approach.OUTSIDE)
        if target.kind is Kind.GATE and parade.form_on_the_road(party, target.centre, facing):
            continue
        parade.form([party[file::abreast] for file in range(min(abreast, len(party)))], front, facing)

    posts = [position.posts[post] for post in parties or sector]
    middle = sum(doorstep(post, Approach.OUTSIDE) for post in posts) / len(posts) - ahead * STAND_OFF
    engines = [element for element in rest if element.troop.range]
    parade.form([[engine] for engine in engines], middle + ahead * 2j * BW, ahead)
    escort = [general, *(element for element in rest if element.id not in parade.places)]
    parade.form(about_the_centre([[element] for element in escort]), middle - ahead * 2 * BW, ahead)


def _parties(
    outlook: Outlook, troops: list[Element], sector: Sequence[int], chance: Random
) -> dict[int, list[Element]]:
    position, weights = outlook.position, outlook.weights
    bids = []
    for post in sector:
        whim = 1 + chance.uniform(-WHIM, WHIM)
        for element in troops:
            odds = outlook.storm(element, post, Approach.OUTSIDE, position.garrisons.get(post))
            if odds is not None and not element.troop.mounted:
                bids.append((appetite(weights.storm, odds) * whim, element, post))
    # Those with no fight nearly as good as the best wait with the general.
    least = FIT * max((bid[0] for bid in bids), default=0)
    fit = [element.id for worth, element, _ in bids if worth >= least]
    bids = [bid for bid in bids if bid[1].id in fit]
    parties: dict[int, list[Element]] = {}

    def worth(bid: tuple[float, Element, int]) -> float:
        places = frontage(position.posts[bid[2]], Approach.OUTSIDE)
        # One PIP moves a whole party, so joining one is better than starting another.
        alone = bid[2] not in parties and bid[0] < weights.storm
        return ranked(bid[0] * weights.second_wave ** (len(parties.get(bid[2], ())) // places + 4 * alone) * 1000)

    while bids:
        _, element, post = max(bids, key=worth)
        parties.setdefault(post, []).append(element)
        bids = [bid for bid in bids if bid[1] is not element]
    return parties
