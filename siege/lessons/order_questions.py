"""Questions about one order: whether it may be given, and what it costs."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from siege.battle.actions import Advance, Leg, Move, Order
from siege.battle.forces import Side
from siege.battle.orders import Plan, judge
from siege.battle.position import Position
from siege.battle.posts import is_open_gate
from siege.battle.troops import TROOPS
from siege.game.terms import Refusal
from siege.lessons.bouts import FOOT, HORSE
from siege.lessons.fight_questions import COLOURS
from siege.lessons.questions import Note, Question, card
from siege.lessons.staging import Array, Piece, Staged, post_named, stage
from siege.table.bases import Pose, fronting
from siege.table.measures import BW
from siege.table.shapes import Point
from siege.words.phrases import counted

_POSTS = {"capitoline": 400, "wall 2": 840, "gate 1": 1200, "wall 3": 1560, "quirinal": 2000}
"""Of the standard map, in order, with how far east each is."""
_SIDES = {Side.ATTACKER: "Red is the attacker.", Side.DEFENDER: "Blue is the defender."}


class Wish(NamedTuple):
    """What the piece called `mover` would do. `rules` are all that could bear on it, the chief of them first."""

    staged: Staged
    order: Order
    words: str
    rules: tuple[str, ...]


def _staged(side: Side, own: dict[str, Piece], enemy: dict[str, Piece], regained: tuple[str, ...] = ()) -> Staged:
    attacker, defender = (own, enemy) if side is Side.ATTACKER else (enemy, own)
    return stage(Array(attacker=attacker, defender=defender, side=side, pips=6, regained=regained))


def _called(position: Position, post: int) -> str:
    garrison, kind = position.garrisons.get(post), position.posts[post].kind
    name = f"{'open' if is_open_gate(position, post) else 'shut'} gate" if post in position.gates else kind
    return (
        f"the {name} held by {COLOURS[garrison.side].lower()} {garrison.troop.name}"
        if garrison
        else f"the empty {name}"
    )


def an_assault(chance: Random) -> Wish:
    post, crowded = chance.choice(list(_POSTS)), chance.random() < 0.4
    code, x = chance.choice(FOOT if crowded else FOOT[1:3] + HORSE), _POSTS[post]
    face = 760 if post in ("capitoline", "quirinal") else 640
    crowded &= post != "gate 1"
    own = {"mover": Piece(troop=code, at=(x + 80 * crowded, face + 130))}
    if crowded:
        own["friend"] = Piece(troop="4Bd", storms=post, at=(x - 100, face + 10))
    staged = _staged(Side.ATTACKER, own, {"garrison": Piece(troop=chance.choice(FOOT), post=post)})
    position = staged.battle.position
    order = Move(staged.ids["mover"], fronting(complex(x + 80 * crowded, face), -1j, TROOPS[code].depth))
    words = f"attack {_called(position, post_named(position, post))}{', beside the blades already at it' * crowded}"
    rules = ("no-mounted-escalade", "assault-contact")
    return Wish(staged, order, words, rules if TROOPS[code].mounted else rules[::-1])


def a_climb(chance: Random) -> Wish:
    post, side = chance.choice(("wall 2", "gate 1", "wall 3")), chance.choice(list(Side))
    outside = side is Side.ATTACKER and chance.random() < 0.5
    code = chance.choice(FOOT if outside else FOOT + HORSE)
    own = {"mover": Piece(troop=code, at=(_POSTS[post], 700 if outside else 500), facing=270 if outside else 90)}
    if not outside and chance.random() < 0.25:
        own["friend"] = Piece(troop="4Sp", post=post)
    staged = _staged(side, own, {})
    number = post_named(staged.battle.position, post)
    words = (
        f"move into {_called(staged.battle.position, number)} from {'outside' if outside else 'inside'}, with no fight"
    )
    rules = ("empty-post", "one-per-post") if side is Side.ATTACKER else ("one-per-post", "empty-post")
    return Wish(staged, Move(staged.ids["mover"], number), words, rules)


def a_walk(chance: Random) -> Wish:
    side, names, start = chance.choice(list(Side)), list(_POSTS), chance.randrange(1, 4)
    end = chance.choice([other for other in range(len(names)) if 0 < abs(other - start) <= 2])
    staged = _staged(side, {"mover": Piece(troop=chance.choice(FOOT), post=names[start])}, {})
    position, post = staged.battle.position, post_named(staged.battle.position, names[end])
    words = f"walk along the wall to {_called(position, post)} that the arrow shows, in one move"
    return Wish(staged, Move(staged.ids["mover"], post), words, ("wall-walk", "one-per-post"))


def a_descent(chance: Random) -> Wish:
    side, post, outside = chance.choice(list(Side)), chance.choice(("wall 2", "wall 3")), chance.random() < 0.65
    staged = _staged(side, {"mover": Piece(troop=chance.choice(FOOT), post=post)}, {})
    pose = Pose(complex(_POSTS[post], 760 if outside else 440), 1j if outside else -1j)
    words = f"come down from the wall on the {'outside' if outside else 'inside'}"
    return Wish(staged, Move(staged.ids["mover"], pose), words, ("up-and-down", "one-per-post"))


def a_passage(chance: Random) -> Wish:
    side, code = chance.choice(list(Side)), chance.choice(("3Cv", "2LH", "4Ax", "2Ps"))
    inward, is_open = side is Side.ATTACKER, chance.random() < 0.5
    own = {"mover": Piece(troop=code, at=(1200, 670 if inward else 530))}
    enemy: dict[str, Piece] = {}
    holder = chance.choice((None, Side.DEFENDER, Side.ATTACKER if is_open else None))
    if holder:
        (own if holder is side else enemy)["keeper"] = Piece(troop="4Bd", post="gate 1")
    staged = _staged(side, own, enemy, ("gate 1",) * is_open)
    position, depth = staged.battle.position, TROOPS[code].depth
    pose = fronting(complex(1200, 540 - depth if inward else 660 + depth), -1j if inward else 1j, depth)
    words = f"pass {'in' if inward else 'out'} through {_called(position, position.gates[0])}"
    return Wish(staged, Move(staged.ids["mover"], pose), words, ("through-the-gate", "pips"))


def an_advance(chance: Random) -> Wish:
    x, y, size = chance.randrange(400, 600), chance.randrange(1300, 1700), chance.randint(2, 4)
    own = {f"file {n}" if n else "mover": Piece(troop=chance.choice(FOOT), at=(x + BW * n, y)) for n in range(size)}
    staged = _staged(Side.ATTACKER, own, {})
    order = Advance(tuple(staged.ids[name] for name in own), (Leg(ahead=150),))
    return Wish(staged, order, f"advance with their neighbours, as one group of {size}", ("pips", "through-the-gate"))


def _question(wish: Wish, asks: str, options: tuple[str, ...], answer: str, working: tuple[Note, ...]) -> Question:
    position = wish.staged.battle.position
    mover = position.elements[wish.staged.ids["mover"]]
    start, name = position.centre(mover), f"{COLOURS[mover.side]} {mover.troop.name}"
    end: Point = start - 150j
    if isinstance(wish.order, Move):
        end = position.posts[wish.order.to].centre if isinstance(wish.order.to, int) else wish.order.to.centre
    kind = "mounted" if mover.troop.mounted else "foot"
    facts = f"{_SIDES[mover.side]} Its {mover.troop.name} ({kind}) want to {wish.words}."
    notes = card(*sorted(wish.rules))
    return Question(position, facts, asks, options, answer, working, notes, ((start, name),), (start, end))


def legality(wishing: Callable[[Random], Wish], chance: Random) -> Question | None:
    """Never one that is refused for its distance, which cannot be judged by eye."""
    wish = wishing(chance)
    plan = judge(wish.staged.battle, wish.order)
    if isinstance(plan, Refusal) and plan.rule not in wish.rules:
        return None
    working = (Note(plan.message, plan.rule),) if isinstance(plan, Refusal) else card(wish.rules[0])
    options = "Yes", "No"
    question = _question(wish, "Is that legal?", options, options[isinstance(plan, Refusal)], working)
    granted = "There are PIPs enough." if wishing is a_walk else "There are PIPs enough, and it is near enough."
    return question._replace(facts=f"{question.facts}\n\n{granted}")


def cost(chance: Random) -> Question | None:
    wish = chance.choice((a_passage, a_passage, a_passage, an_advance))(chance)
    plan = judge(wish.staged.battle, wish.order)
    if not isinstance(plan, Plan):
        return None
    working = tuple(Note(f"{line.value} for {line.label}", line.rule) for line in plan.costs)
    options = tuple(counted(pips, "PIP") for pips in range(1, 5))
    return _question(wish, "What does that move cost, in the first bound?", options, counted(plan.pips, "PIP"), working)
