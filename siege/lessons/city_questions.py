"""Questions about the city's fate: the count of losses, the pursuit, and the grain."""

from random import Random

from msgspec.structs import replace

from siege.battle.actions import EndMoves
from siege.battle.forces import Side
from siege.battle.play import apply
from siege.battle.state import Battle, Ending
from siege.battle.victory import losses, strongpoints, taken_strongpoints
from siege.game.terms import Refusal
from siege.lessons.fight_questions import COLOURS
from siege.lessons.interludes import Interval
from siege.lessons.questions import Note, Question, card, numbers_round
from siege.lessons.staging import Array, Piece, post_named, stage
from siege.rome.grain import prospect
from siege.rome.pursuit import pursuit_of
from siege.rome.state import Course, Stage
from siege.table.shapes import Point
from siege.words.ending import verdict
from siege.words.phrases import counted, joined
from siege.words.round import prospect_lines, pursuit_sums

_POSTS = {
    "capitoline": "the Capitoline bastion",
    "wall 2": "a wall section",
    "gate 1": "the gate",
    "quirinal": "the Quirinal bastion",
}


def _breached(chance: Random) -> tuple[Battle, str, tuple[tuple[Point, str], ...]]:
    """An assault some way on, what an umpire would be told of it, and labels for the posts that are taken."""
    taken = [name for name in _POSTS if chance.random() < 0.45]
    lost, side = (chance.randint(0, 4), chance.randint(0, 4)), chance.choice(list(Side))
    attacker = {name: Piece(troop="4Bd", post=name) for name in taken if chance.random() < 0.6}
    defender = {"reserve": Piece(troop="4Sp", at=(chance.randrange(600, 1800), 250))}
    battle = stage(Array(attacker=attacker, defender=defender, side=side, taken=tuple(taken), lost=lost)).battle
    position = battle.position
    facts = (
        f"Red has had {counted(lost[0], 'element')} destroyed, and blue {lost[1]}. Both generals live.\n\n"
        f"Red controls {joined([_POSTS[name] for name in taken]) or 'none of the works'}."
    )
    posts = {name: position.posts[post_named(position, name)] for name in _POSTS}
    labels = [(post.centre, f"{'Red' if name in taken else 'Blue'} {post.kind}") for name, post in posts.items()]
    return battle, facts, tuple(labels)


def _count(battle: Battle, side: Side) -> Note:
    lost = losses(battle, side)
    posts = f", and {lost.posts} for a lost bastion or gate" if lost.posts else ""
    words = f"{COLOURS[side]} counts {lost.total}: {lost.elements} destroyed{posts}."
    return Note(words, "lost-post" if side is Side.DEFENDER else "defeat")


def count_of_losses(chance: Random) -> Question:
    battle, facts, labels = _breached(chance)
    total = losses(battle, Side.DEFENDER).total
    options = {n: counted(n, "loss", "losses") for n in numbers_round(chance, total)}
    working, notes = (_count(battle, Side.DEFENDER),), card("defeat", "lost-post")
    asks = "How many losses does blue, the defender, count?"
    return Question(battle.position, facts, asks, tuple(options.values()), options[total], working, notes, labels)


def end_of_a_bound(chance: Random) -> Question | None:
    battle, facts, labels = _breached(chance)
    number = chance.choice((4, 7, 9, 12, battle.options.nightfall))
    battle = replace(battle, bound=replace(battle.bound, number=number))
    outcome = apply(battle, EndMoves())
    assert not isinstance(outcome, Refusal)
    ending = outcome[0].ending
    # No lesson says which comes first when red is defeated with all the works in its hands.
    if ending is Ending.ATTACKER_DEFEATED and taken_strongpoints(battle.position) == len(strongpoints(battle.position)):
        return None
    options = "Rome falls", "Rome holds, and it is over", "The assault goes on"
    reason = Note(verdict(ending), ending.rule) if ending else Note("Nothing ends it yet.", "assault-ends")
    return Question(
        battle.position,
        f"{facts}\n\n{COLOURS[battle.bound.side]} has just finished its own bound {number}.",
        "What is your ruling?",
        options,
        options[2 if not ending else ending.winner is Side.DEFENDER],
        (*(_count(battle, side) for side in Side), reason),
        card("defeat", "lost-post", "works-taken", "assault-ends"),
        labels,
    )


def _survivors(chance: Random, most_horse: int, size: int) -> tuple[str, ...]:
    horse = [chance.choice(("3Cv", "2LH")) for _ in range(chance.randint(0, most_horse))]
    others = chance.sample(("3Kn", "El", "3Cm"), chance.randint(0, 2))
    return (*sorted(horse, reverse=True), *others, *["4Bd"] * (size - len(horse) - len(others) - 1), "2Ps")


def pursuit(chance: Random) -> Question | None:
    routed, dice = chance.random() < 0.5, (chance.randint(1, 6), chance.randint(1, 6))
    # An army that has lost a third is routed, so the survivors must bear out what the question says.
    attacker, defender = _survivors(chance, 5, 10), _survivors(chance, 3, chance.choice((7, 8)) if routed else 9)
    rome = Interval(stage=Stage.PURSUIT, attacker=attacker, defender=defender, routed=routed).rome()
    chase = pursuit_of(rome)
    mine, theirs = chase.totals(dice)
    # A near thing is what tests an umpire.
    if abs(mine - 2 * theirs) > 2:
        return None
    options, (red, blue) = ("Yes, it falls", "No, it stands"), pursuit_sums(chase)
    return Question(
        rome,
        f"Red has won the battle under the walls, and blue was **{'' if routed else 'not '}routed**. These are the"
        f" survivors.\n\nFor the pursuit, red rolls **{dice[0]}** and blue **{dice[1]}**.",
        "Does Rome fall?",
        options,
        options[not chase.takes_rome(dice)],
        (
            Note(f"Red rolls {dice[0]} and adds {red}: **{mine:g}**.", "pursuit"),
            Note(f"Blue rolls {dice[1]} and adds {blue}: **{theirs:g}**.", "pursuit-routed" if routed else "pursuit"),
            Note(f"Red needs {2 * theirs:g}, and {'has enough' if chase.takes_rome(dice) else 'falls short'}."),
        ),
        card("pursuit", "pursuit-routed"),
    )


def grain(chance: Random) -> Question:
    course, blockade = chance.choice(((Course.ASSAULT, 0), (Course.BLOCKADE, 0), (Course.BLOCKADE, 1)))
    freedmen = () if blockade else (f"{chance.randint(1, 5)} 5Wb",)
    defender = ("3Cv", f"{chance.randint(2, 4)} 4Bd", *freedmen, f"{chance.randint(1, 2)} 2Ps")
    attacker = _survivors(chance, 2, chance.randint(8, 10))
    rome = Interval(stage=Stage.CHOICE, attacker=attacker, defender=defender, list="II/45c", blockade=blockade).rome()
    ahead = prospect(rome, course)
    blockades = f"blockades the grain for a {'second' if blockade else 'first'} round"
    deed = blockades if course is Course.BLOCKADE else "assaults. There has never been a blockade"
    return Question(
        rome,
        f"Blue holds Rome with {len(rome.defender.units)} elements.\n\nRed {deed}.",
        "How many elements does blue then have?",
        tuple(counted(left, "element") for left in numbers_round(chance, ahead.defenders_left)),
        counted(ahead.defenders_left, "element"),
        tuple(Note(*line) for line in prospect_lines(ahead)[1:]),
        card("mob", "blockade", "starvation"),
    )
