"""A position in a line or two, played through the real engine with the dice forced.

    scene = stage(attacker={storming("wall 2"): "4Bd"}, defender={"wall 2": "5Wb general"})
    assert scene.factors("wall 2") == (6, 5)
    scene.beat("wall 2")

An element is known for the whole scene by where it was staged: a post's name, or a `Spot` on the ground.

On the standard map the city is to the south, the wall's faces are at y = 560 and 640, and the road is at x = 1200. From
the west the posts are wall 1, capitoline (x 240 to 560), wall 2, gate 1 (x 1120 to 1280), wall 3, quirinal (x 1840 to
2160) and wall 4. The camp is at x 1520 to 1840 on the north edge.
"""

from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from siege.battle.actions import Advance, Choose, EndMoves, Leg, March, Move
from siege.battle.engagement import close_combats
from siege.battle.events import Fought, Result
from siege.battle.forces import Army, Command, Fate, People, Side
from siege.battle.odds import grid, odds
from siege.battle.orders import judge
from siege.battle.play import apply
from siege.battle.position import Hold
from siege.battle.setup import open_battle
from siege.battle.shooting import shots
from siege.battle.state import Choosing, Options, Ordering
from siege.battle.troops import TROOPS
from siege.files.maps import read_ground
from siege.game.terms import Chance, Refusal, Roll
from siege.table.bases import Pose
from siege.table.shapes import heading
from siege.table.terrain import Road, Terrain, TerrainKind

ATTACKER, DEFENDER = Side.ATTACKER, Side.DEFENDER
EAST, NORTH, WEST, SOUTH = 0, 90, 180, 270
STANDARD = read_ground("standard")


class Spot(NamedTuple):
    """The middle of a front edge, the way that it faces, and the name of the post that it is attacking."""

    front: complex
    facing: complex
    attacking: str | None = None

    def go(self, ahead=0, left=0, turn=0):
        """So many paces ahead and to the left, and then so many degrees to the left about the middle of the front."""
        facing = self.facing * heading(turn) if turn else self.facing
        return Spot(self.front + complex(ahead, left) * self.facing, facing)

    @property
    def opposite(self):
        """Front to front with it."""
        return Spot(self.front, -self.facing)

    @property
    def left_flank(self):
        """In contact with its left flank."""
        return self.go(-80, 80, -90)

    @property
    def right_flank(self):
        return self.go(-80, -80, 90)

    def behind(self, code):
        """Lined up against the rear of a base of that code: a second rank, or an enemy's rear attack."""
        return self.go(-TROOPS[code].depth)

    def pose(self, code):
        return Pose(self.front - self.facing * (TROOPS[code].depth / 2), self.facing)


def at(x, y, degrees=NORTH):
    return Spot(complex(x, y), heading(degrees))


HERE = at(1000, 1500)
"""Open ground outside the city, off the road."""
THERE = HERE.opposite


def facing_post(name, inside=False, left=0, ground=STANDARD):
    """Flush with the middle of a post's face, without attacking it."""
    post = next(post for post in ground.works.posts if post.name.casefold() == name.casefold())
    line = post.inner if inside else post.outer
    start, end = line[len(line) // 2 - 1], line[len(line) // 2]
    return Spot((start + end) / 2, (end - start) / abs(end - start) * 1j).go(left=left)


def storming(name, inside=False, left=0, ground=STANDARD):
    return facing_post(name, inside, left, ground)._replace(attacking=name)


def patch(kind, west, south, east, north):
    """A rectangle of terrain."""
    corners = complex(west, south), complex(east, south), complex(east, north), complex(west, north)
    return Terrain(TerrainKind(kind), kind, corners)


def stage(
    attacker=None,
    defender=None,
    *,
    ground=STANDARD,
    terrain=(),
    road=None,
    taken=(),
    opened=(),
    lost=(0, 0),
    side=ATTACKER,
    bound=1,
    pips=6,
    people=People.ROMAN,
    size=12,
    **options,
):
    """A battle that waits for `side` to give orders. The first bound is the default, so no order is surcharged.

    Each army maps places to codes; "3Cv general" is the general. An army that names none has one in a far corner. It is
    made up to `size` with elements off the table, of which `lost` (the attacker's, the defender's) are destroyed.
    A post belongs to its garrison. The attacker also controls those `taken`; those `opened` the defender has won back.
    """
    roads = ground.roads if road is None else (Road("Road", tuple(road)),)
    ground = replace(ground, terrain=(*ground.terrain, *terrain), roads=roads)
    corners = {ATTACKER: at(ground.table.width - 80, ground.table.depth - 60, SOUTH), DEFENDER: at(80, 60)}
    lists = {}
    for owner, placed in ((ATTACKER, attacker or {}), (DEFENDER, defender or {})):
        entries = sorted(placed.items(), key=lambda entry: not entry[1].endswith(" general"))
        if not (entries and entries[0][1].endswith(" general")):
            entries.insert(0, (corners[owner], "4Bd"))
        lists[owner] = [(key, text.split()[0]) for key, text in entries] + [(None, "4Bd")] * (size - len(entries))
    armies = [
        Army(owner.title(), folk, (Command("II/49", lists[owner][0][1], tuple(code for _, code in lists[owner][1:])),))
        for owner, folk in ((ATTACKER, people), (DEFENDER, People.ROMAN))
    ]
    scene = Scene(open_battle(ground, *armies, Options(**options)))
    position = scene.battle.position
    for names, owner in ((taken, ATTACKER), (opened, DEFENDER)):
        for name in names:
            position = position.with_hold(scene.post(name), Hold(owner, taken=True))
    dead = dict(zip(Side, lost, strict=True))
    for element, (key, code) in zip(position.elements, lists[ATTACKER] + lists[DEFENDER], strict=True):
        if isinstance(key, Spot):
            element = replace(element, place=key.pose(code), attacking=key.attacking and scene.post(key.attacking))
            assert position.is_free(element.base), f"No room for {code} at {key}"
        elif key:
            element = replace(element, place=scene.post(key))
            if position.holds[element.place].side is not element.side:
                position = position.with_hold(element.place, Hold(element.side, taken=True))
        elif dead[element.side]:
            dead[element.side] -= 1
            element = replace(element, fate=Fate.DESTROYED)
        scene.ids[key] = element.id
        position = position.with_elements(element)
    turn = replace(scene.battle.bound, number=bound, side=side, pips=(pips,))
    scene.battle = replace(scene.battle, position=position, bound=turn, waiting=Ordering(side))
    return scene


class Scene:
    """A battle being played. `events` holds all that has happened since it was staged."""

    def __init__(self, battle):
        self.battle, self.ids, self.events = battle, {}, []

    @property
    def position(self):
        return self.battle.position

    def __getitem__(self, key):
        return self.position.elements[self.ids[key]]

    def post(self, name):
        return [post.name.casefold() for post in self.position.posts].index(name.casefold())

    def hold(self, name):
        return self.position.holds[self.post(name)]

    def place(self, key, where):
        return self.post(where) if isinstance(where, str) else where.pose(self[key].code)

    def stands(self, key, where):
        """Whether that element is now at that spot, or in that post."""
        place, wanted = self[key].place, self.place(key, where)
        if isinstance(place, Pose) and isinstance(wanted, Pose):
            return abs(place.centre - wanted.centre) < 0.1 and abs(place.facing - wanted.facing) < 1e-3
        return place == wanted

    def destroyed(self, key):
        return self[key].fate is Fate.DESTROYED

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def to(self, key, where):
        return Move(self.ids[key], self.place(key, where))

    def advance(self, keys, ahead=0, wheel=0, slide=0):
        return Advance(tuple(self.ids[key] for key in keys), (Leg(wheel, ahead),), slide)

    def march(self, keys, where):
        return March(tuple(self.ids[key] for key in keys), self.place(keys[0], where))

    def play(self, *actions):
        for action in actions:
            outcome = apply(self.battle, action)
            assert not isinstance(outcome, Refusal), outcome
            self.battle = outcome[0]
            self.events += outcome[1]
        return self

    def move(self, key, where):
        return self.play(self.to(key, where))

    def refusal(self, action):
        """The id of the rule that refuses an action, or None if it is legal. Nothing is played."""
        outcome = apply(self.battle, action)
        return outcome.rule if isinstance(outcome, Refusal) else None

    def bars(self, key, where):
        return self.refusal(self.to(key, where))

    def cost(self, order):
        plan = judge(self.battle, order)
        assert not isinstance(plan, Refusal), plan
        return plan.pips

    def end_moves(self):
        return self.play(EndMoves()) if isinstance(self.battle.waiting, Ordering) else self

    def next_bound(self, pips=6):
        """On to the other side's orders. No fight may be left in this bound."""
        return self.end_moves().play(Roll((pips,)))

    def due(self):
        """Ends the moves, and gives the volleys or close combats that could come next."""
        waiting, fight = self.end_moves().battle.waiting, self.battle.bound.fight
        return list(waiting.fights) if isinstance(waiting, Choosing) else [fight] if fight else []

    def fight(self, key):
        """Ends the moves, and gives the first fight due that this element rolls for."""
        return next(fight for fight in self.due() if self.ids[key] in (fight.element, fight.opponent))

    def odds(self, key):
        fight = self.fight(key)
        return odds(self.position, fight, self.battle.bound.moved)

    def sums(self, key):
        """That element's and then its opponent's."""
        both = self.odds(key).sums
        return both if self.fight(key).element == self.ids[key] else both[::-1]

    def factors(self, key):
        return tuple(each.factor for each in self.sums(key))

    def roll(self, key, mine, theirs):
        """Fight with these dice, that element's first."""
        fight = self.fight(key)
        if not isinstance(self.battle.waiting, Chance):
            self.play(Choose(fight))
        self.play(Roll((mine, theirs) if fight.element == self.ids[key] else (theirs, mine)))
        return self.told(Fought)[-1]

    def force(self, key, result):
        """Fight with dice that give that element this result."""
        results = grid(*self.factors(key))
        dice = [(a + 1, b + 1) for a, b in product(range(6), repeat=2) if results[a][b] is result]
        assert dice, f"No dice give {result} at {self.factors(key)}"
        self.roll(key, *dice[0])
        return self

    def beat(self, key):
        """That element loses its fight, but is not doubled."""
        return self.force(key, Result.BEATEN)

    def double(self, key):
        return self.force(key, Result.DOUBLED)

    def win(self, key):
        return self.force(key, Result.BEATS)

    def draw(self, key):
        return self.force(key, Result.EQUAL)

    def combats(self):
        """The close combats that stand on the table now."""
        return close_combats(self.position, self.battle.bound.side, self.battle.bound.moved)

    def can_shoot(self, key, target):
        """`target` is an element, or the name of a post that has none."""
        found = shots(self.position, self[key])
        if target in self.ids:
            return any(shot.opponent == self.ids[target] for shot in found)
        return any(shot.post == self.post(target) for shot in found)
